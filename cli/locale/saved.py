"""Saved matches: the list of them, and closing one."""

MESSAGES = {
    "state.watched": ("watched", "visto"),
    "state.continued": ("continued", "continuado"),
    "state.abandoned": ("abandoned", "abandonado"),
    "state.empty": ("never began", "sin empezar"),
    "abandoned": (
        "Match {id} is closed on this machine. Its record stays in {path}",
        "El encuentro {id} queda cerrado en este equipo. Su acta sigue en {path}",
    ),
    "was-closed": (
        "Match {id} was already closed. Its record is {path}",
        "El encuentro {id} ya estaba cerrado. Su acta es {path}",
    ),
}
