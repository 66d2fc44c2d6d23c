"""Resigning a saved match."""

MESSAGES = {
    "signed": (
        "You have resigned match {id}. Nothing was sent. So that it counts, hand this record to "
        "the other players or the organiser: {path}",
        "Has abandonado el encuentro {id}. No se ha enviado nada. Para que cuente, entrega esta "
        "acta a los demás jugadores o a quien organiza: {path}",
    ),
}
