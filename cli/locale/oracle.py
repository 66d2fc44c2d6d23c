"""The oracle. A reading is an opening, a sentence on how the halves stand, and advice."""

MESSAGES = {
    "title": ("The oracle draws three tiles.", "El oráculo saca tres fichas."),
    "place.0": ("Behind you", "Lo que dejas"),
    "place.1": ("With you", "Lo que vives"),
    "place.2": ("Before you", "Lo que viene"),
    "pair.0": (
        "You set out with {a}, and came home with {b}.",
        "Saliste con {a} y volviste con {b}.",
    ),
    "pair.1": (
        "You have {a} in one hand, and {b} in the other.",
        "Llevas {a} en una mano y {b} en la otra.",
    ),
    "pair.2": ("Look out for {a}: it will bring you {b}.", "Busca {a}: te traerá {b}."),
    "single.0": (
        "One colour, and no doubt: it all began with {a}.",
        "Un solo color y ninguna duda: todo empezó con {a}.",
    ),
    "single.1": (
        "One colour fills the tile: today there is room only for {a}.",
        "Un solo color llena la ficha: hoy solo hay sitio para {a}.",
    ),
    "single.2": (
        "One colour, twice as strong: expect {a}, and then some more.",
        "Un solo color, con el doble de fuerza: te espera {a}, y con propina.",
    ),
    "omen.0": ("a spark of courage", "una chispa de valor"),
    "omen.1": ("a stroke of luck", "un golpe de suerte"),
    "omen.2": ("a little patience", "un poco de paciencia"),
    "omen.3": ("a quiet afternoon", "una tarde tranquila"),
    "omen.4": ("a well-kept secret", "un secreto bien guardado"),
    "omen.5": ("an unplanned journey", "un viaje imprevisto"),
    "omen.6": ("a shared meal", "una comida en compañía"),
    "omen.7": ("a fresh idea", "una idea nueva"),
    "omen.8": ("an old friendship", "una vieja amistad"),
    "advice.0": ("Say the thing that you keep rehearsing.", "Di eso que no dejas de ensayar."),
    "advice.1": (
        "Check the pockets of last winter's coat.",
        "Mira en los bolsillos del abrigo del invierno pasado.",
    ),
    "advice.2": (
        "Let it grow without digging it up to look.",
        "Déjalo crecer sin desenterrarlo para ver cómo va.",
    ),
    "advice.3": ("Leave one hour of the week empty.", "Deja vacía una hora de la semana."),
    "advice.4": ("Listen longer than you talk.", "Escucha más de lo que hablas."),
    "advice.5": ("Take the long way home.", "Vuelve a casa por el camino largo."),
    "advice.6": ("Lay one more place at the table.", "Pon un plato más en la mesa."),
    "advice.7": ("Keep a pencil within reach.", "Ten un lápiz a mano."),
    "advice.8": ("Be the one who calls first.", "No esperes a que te llamen: llama tú."),
    "links.0": (
        "No two of these tiles share a colour: you are free to begin anywhere.",
        "Ninguna de estas fichas comparte color con otra: puedes empezar por donde quieras.",
    ),
    "links.1": (
        "Two of the tiles share a colour: something comes back, so greet it well.",
        "Dos de las fichas comparten color: algo vuelve, así que recíbelo bien.",
    ),
    "links.2": (
        "The three tiles link up: one thing leads to another, if you let it.",
        "Las tres fichas se enlazan: una cosa lleva a la otra, si la dejas.",
    ),
    "links.3": (
        "Every tile shares a colour with both the others: it all fits, so stop turning it over.",
        "Cada ficha comparte color con las otras dos: todo encaja, no le des más vueltas.",
    ),
    "fun": (
        "This is just for fun: the tiles are random, and know nothing about you.",
        "Esto es solo por diversión. Las fichas salen al azar y no saben nada de ti.",
    ),
}
