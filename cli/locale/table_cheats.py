"""What each cheat of a table's host tries, by its name, and how the honest players stopped it."""

MESSAGES = {
    "false-gift": (
        "The cheater hands on, in secret, a tile that it does not hold.",
        "El tramposo da en secreto una ficha que no tiene.",
    ),
    "gift-from-receiver": (
        "The cheater's secret gift is a disguised copy of a tile in the receiver's own hand.",
        "El regalo secreto del tramposo es una copia disfrazada de una ficha de quien lo recibe.",
    ),
    "league": (
        "The cheater plays five seats against one. They pool their keys to look at the sixth hand, "
        "and then one places a tile from another's hand.",
        "El tramposo juega cinco asientos contra uno. Juntan sus claves para mirar la sexta mano, "
        "y luego uno coloca una ficha de la mano de otro.",
    ),
    "two-chains": (
        "The cheater hosts, and shows each guest a different move.",
        "El tramposo abre la mesa y enseña a cada invitado una jugada distinta.",
    ),
    "two-headers": (
        "The cheater hosts, and seats each guest in a separate match, beside a puppet with the "
        "other's name.",
        "El tramposo abre la mesa y sienta a cada invitado en una partida aparte, junto a un "
        "títere con el nombre del otro.",
    ),
    "header-twice": (
        "The cheater hosts, and starts the same match twice, so that its guest signs two first "
        "entries and looks like a cheat.",
        "El tramposo abre la mesa y empieza dos veces la misma partida, para que su invitado firme "
        "dos primeras entradas y parezca hacer trampa.",
    ),
    "early-resignation": (
        "The cheater hosts, seats the key of someone who is not there, and resigns during the coin "
        "flip, to get a finished record with that key in it.",
        "El tramposo abre la mesa, sienta la clave de alguien que no está y abandona durante el "
        "sorteo, para conseguir un acta terminada con esa clave.",
    ),
    "forged-chat": (
        "The cheater hosts, and writes to one guest in the name of the other.",
        "El tramposo abre la mesa y escribe a un invitado en nombre del otro.",
    ),
    "forged-seal": (
        "The cheater hosts, shows the last entry to one guest alone, and forges the other's seal "
        "on it.",
        "El tramposo abre la mesa, enseña la última entrada a un solo invitado y falsifica el "
        "sello del otro.",
    ),
    "false-score": (
        "The cheater hosts, and offers to play on without one player, with ten more points for "
        "itself.",
        "El tramposo abre la mesa y ofrece seguir sin un jugador, con diez puntos más a su favor.",
    ),
    "hands-swapped": (
        "The guest's record is cut back to before the deal. The cheater then signs its shuffle "
        "anew, with the two hands swapped, so as to be dealt the tiles that the guest holds.",
        "El acta del invitado queda cortada antes del reparto. El tramposo firma entonces otra "
        "mezcla, con las dos manos cambiadas, para recibir las fichas que tiene el invitado.",
    ),
    "stopped.caught": (
        "The {count} honest players each refused entry {entry}, and kept it as evidence.",
        "Los {count} jugadores honrados rechazaron la entrada {entry} y la guardaron como prueba.",
    ),
    "stopped.caught.one": (
        "The one honest player refused entry {entry}, and kept it as evidence.",
        "El único jugador honrado rechazó la entrada {entry} y la guardó como prueba.",
    ),
    "stopped.chains-parted": (
        "{name} refused the next entry, which follows only from the chain that {other} was shown.",
        "{name} rechazó la entrada siguiente, que solo encaja en la cadena que vio {other}.",
    ),
    "stopped.digits-differ": (
        "The check digits were {digits} for {name} and {theirs} for {other}. Said aloud, they give "
        "the cheat away.",
        "Los dígitos de control fueron {digits} para {name} y {theirs} para {other}. Dichos en voz "
        "alta, delatan la trampa.",
    ),
    "stopped.header-refused": (
        "{name} sat down again with a new nonce, refused the old header, and opened that match "
        "only once.",
        "{name} volvió a sentarse con un número aleatorio nuevo, rechazó la cabecera antigua y "
        "abrió esa partida una sola vez.",
    ),
    "stopped.resignation-held": (
        "{name} did not append the resignation. The match has no result until every seat has "
        "signed.",
        "{name} no anotó el abandono. La partida no tiene resultado hasta que firmen todos los "
        "asientos.",
    ),
    "stopped.chat-dropped": (
        "{name} was shown no message, and was warned that {other} had not signed it. The match was "
        "played to its end.",
        "{name} no vio ningún mensaje y recibió el aviso de que {other} no lo había firmado. La "
        "partida se jugó hasta el final.",
    ),
    "stopped.seal-refused": (
        "{name} refused the seal, so that record does not say that {other} confirmed it.",
        "{name} rechazó el sello, así que su acta no dice que {other} la haya confirmado.",
    ),
    "stopped.score-refused": (
        "Each guest's program compared the score with its own record, and did not take the offer.",
        "El programa de cada invitado comparó los puntos con su propia acta y no aceptó la oferta.",
    ),
    "stopped.history-refused": (
        "{name} had already signed shares for the first shuffle, and signed none for the second.",
        "{name} ya había firmado su parte del reparto tras la primera mezcla, y no firmó ninguna "
        "tras la segunda.",
    ),
    "tiles-seen.hands-swapped": (
        "The cheater could read {count} of the tiles in the honest hand.",
        "El tramposo pudo leer {count} de las fichas de la mano honrada.",
    ),
    "tiles-seen.league": (
        "With all their keys together, the cheats could read {count} of the tiles in the honest "
        "hand and in the bag.",
        "Con todas sus claves juntas, los tramposos pudieron leer {count} de las fichas de la mano "
        "honrada y de la bolsa.",
    ),
    "not-stopped": (
        "The honest players' programs did not show that this cheat was stopped. That is a bug: "
        "please report it.",
        "Los programas de los jugadores honrados no mostraron que esta trampa se detuviera. Es un "
        "fallo: avísanos, por favor.",
    ),
    "records": (
        "The verdict rests on these records together:",
        "El veredicto se basa en estas actas juntas:",
    ),
    "told": ("To {name}: {text}", "A {name}: {text}"),
    "guest-2": ("East", "Este"),
    "guest-3": ("West", "Oeste"),
    "guest-4": ("Zenith", "Cenit"),
    "guest-5": ("Nadir", "Nadir"),
}
