"""The words that are typed about a table, and their help."""

MESSAGES = {
    "heading": ("At a table:", "En una mesa:"),
    "order.seats": ("seats", "asientos"),
    "order.away": ("away", "ausente"),
    "order.back": ("back", "volver"),
    "order.start": ("start", "empezar"),
    "order.bot": ("bot", "bot"),
    "order.remove": ("remove", "quitar"),
    "order.code": ("code", "código"),
    "order.spectators": ("spectators", "público"),
    "order.continue": ("continue", "continuar"),
    "order.next": ("next", "siguiente"),
    "order.withdraw": ("withdraw", "anular"),
    "help.seats": (
        "who is here, who is awaited, and the evening's score",
        "quién está, a quién se espera, y el marcador de la velada",
    ),
    "help.away": (
        "let your program play your seat, at random",
        "deja que tu programa juegue por ti, al azar",
    ),
    "help.back": ("take your seat again", "vuelve a tu asiento"),
    "help.start": (
        "host: begin with those who are seated",
        "anfitrión: empieza con los que están sentados",
    ),
    "help.bot": (
        "host: give a seat to a bot (easy, normal or strong)",
        "anfitrión: da un asiento a un bot (easy, normal o strong)",
    ),
    "help.remove": (
        "host: and a name or a number: send them out of the lobby",
        "anfitrión: y un nombre o un número: lo quita de la mesa",
    ),
    "help.code": ("host: replace the join code", "anfitrión: cambia el código de la mesa"),
    "help.spectators": (
        "host: let people watch, and show their code",
        "anfitrión: admite espectadores, y muestra su código",
    ),
    "help.continue": (
        "host: offer to play on without those who have gone",
        "anfitrión: propone seguir sin los que se han ido",
    ),
    "help.next": (
        "host: and a game with its options: offer it after the match",
        "anfitrión: y un juego con sus opciones: lo propone al acabar",
    ),
    "help.withdraw": ("host: take back that offer", "anfitrión: retira esa propuesta"),
}
