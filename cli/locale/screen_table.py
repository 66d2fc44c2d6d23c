"""The full screen at a table: its seats, its clock, its spectators, and what follows a match."""

MESSAGES = {
    # Seats. A tag has at most eight letters.
    "tag.next": ("next", "luego"),
    "tag.away": ("away", "ausente"),
    "tag.lost": ("offline", "sin red"),
    "tag.left": ("left", "se fue"),
    "tag.resigned": ("resigned", "abandonó"),
    "tag.cheated": ("cheated", "trampa"),
    "tag.bot": ("bot", "bot"),
    "tag.no-clock": ("no clock", "sin reloj"),
    "tag.winner": ("★", "★"),
    "tag.you": ("you", "tú"),
    "tag.host": ("host", "invita"),
    "tag.new-key": (" NEW KEY ", " OTRA CLAVE "),
    "seats": ("Seats and their keys", "Asientos y sus claves"),
    "out": ("Dropped out: {names}", "Ya no juega: {names}"),
    "counts": ("Counts without {names}", "Cuenta sin {names}"),
    "friendly": ("Friendly: awaits {names}", "Amistoso: falta {names}"),
    "bots-are-known": (
        "The host's machine plays the bots, and knows their hands.",
        "Los bots juegan en el equipo de quien invita, que conoce sus fichas.",
    ),
    # Check digits.
    "check": (
        "Check digits {digits}: say them aloud. If they are the same on every screen, you are all "
        "in one match, and nobody is posing as a friend.",
        "Dígitos de control {digits}: decidlos en voz alta. Si coinciden en todas las pantallas, "
        "estáis en el mismo encuentro y nadie suplanta a nadie.",
    ),
    "check-short": ("check {digits}", "control {digits}"),
    # Limbo.
    "small-limbo": ("{number}. {name}", "{number}. {name}"),
    "gift-to": ("Gift → {name}", "Regalo → {name}"),
    "gift": ("gift", "regalo"),
    "secretly": (" Nobody else sees it.", " Nadie más la ve."),
    "add-for-you": (
        "Enter adds {tile} here. It scores for you.",
        "Intro añade {tile} aquí, y puntúa para ti.",
    ),
    "add-for": (
        "Enter adds {tile} here. It scores for {name}.",
        "Intro añade {tile} aquí, y puntúa para {name}.",
    ),
    # The move list, in short.
    "told.dealt": ("The tiles were dealt", "Se repartieron las fichas"),
    "told.gave": ("{name} → {to}: {tile}", "{name} → {to}: {tile}"),
    "told.limbo": ("{name} → limbo {limbo}: {tile}", "{name} → limbo {limbo}: {tile}"),
    "told.a-tile": ("gift", "regalo"),
    "told.timed-out": ("{name} ran out of time", "{name} agotó su tiempo"),
    # Waiting, and the clock.
    "is-next": ("{name} is next.", "Luego va {name}."),
    "you-are-next": ("You are next.", "Luego vas tú."),
    "time-left": ("{time} left", "quedan {time}"),
    "has-no-clock": ("Their program has no clock.", "Su programa no tiene reloj."),
    "clock-stopped": ("The clock is stopped.", "El reloj está parado."),
    "hurry": (
        "{count} s left: then your program chooses at random.",
        "Quedan {count} s: después, tu programa elige al azar.",
    ),
    "hurry-guess": (
        "{count} s left: then your guess is sent as it stands.",
        "Quedan {count} s: después, tu intento se envía tal cual.",
    ),
    "timed-out": (
        "Your time ran out, so your program moved for you.",
        "Se te acabó el tiempo, y tu programa jugó por ti.",
    ),
    "clock-is-own": (
        "Each program keeps its own player's clock, so it binds only honest ones.",
        "Cada programa lleva el reloj de su jugador: solo obliga a los honrados.",
    ),
    "away": ("AWAY", "AUSENTE"),
    "while-away": (
        "You are away, and your program plays at random. Press f when you are back.",
        "Estás ausente y tu programa juega al azar. Pulsa f cuando vuelvas.",
    ),
    "new-game": ("Enter: a new game.", "Intro: otra partida."),
    "next-game-soon": ("The next game follows in a moment.", "Enseguida viene la siguiente."),
    "progress.resuming": (
        "Checking the match so far: {share}%",
        "Comprobando lo jugado: {share} %",
    ),
    "progress.catching-up": ("Catching up: {share}%", "Poniéndose al día: {share} %"),
    # Spectators.
    "watching": ("{count} watching", "{count} mirando"),
    "tell-watch-code": (
        'A spectator chooses "Watch a match" and types it, or runs:',
        "Para mirar, se escribe en «Ver un encuentro», o se ejecuta:",
    ),
    "watchers-see": (
        "Spectators may come at any time. They check every move, and see no hand and no chat. "
        "This code takes no seat.",
        "El público puede llegar en cualquier momento. Comprueba cada jugada, y no ve ni las manos "
        "ni la charla. Este código no da asiento.",
    ),
    "stays-for-more": (
        "If the table plays another match, it appears here.",
        "Si la mesa juega otro encuentro, aparecerá aquí.",
    ),
    # Playing on.
    "missing": ("{name} is missing", "Falta {name}"),
    "how-to-come-back": (
        "i shows how they can come back.",
        "Con i se ve cómo pueden volver.",
    ),
    "come-back-with": (
        'Someone who has dropped off comes back with "Resume a match", or else runs:',
        "Quien se ha caído vuelve con «Continuar un encuentro», o si no ejecuta:",
    ),
    "several-left": ("{names} have left.", "Se han ido {names}."),
    "cheat.others-go-on": (
        "The rest of you can play on with your scores, by the keys below.",
        "Los demás podéis seguir con vuestros puntos, con las teclas de abajo.",
    ),
    # The next match.
    "offer.you.game": ("You offer {game}", "Propones {game}"),
    "offer.host.game": ("{name} offers {game}", "{name} propone {game}"),
    "offer.you.playing-on": ("You offer to play on", "Propones seguir"),
    "offer.host.playing-on": ("{name} offers to play on", "{name} propone seguir"),
    "yet-to-say": ("Yet to say: {names}", "Faltan por decir: {names}"),
    "free-seat": ("Free seat, by code {code}", "Asiento libre, con el código {code}"),
    "ask.accept": (
        "Press n to accept, or q to leave the table.",
        "Pulsa n para aceptar, o q para dejar la mesa.",
    ),
    "ask.accepted": ("You have accepted.", "Has aceptado."),
    "ask.offered": (
        "Play starts when they accept.",
        "Se empieza en cuanto acepten.",
    ),
    "ask.offered-at-table": (
        "Play starts when all have answered, or with s now.",
        "Se empieza cuando todos respondan, o ya mismo con s.",
    ),
    "ask.hold": (
        "Press h to keep the free seat for a newcomer, or s to start now.",
        "Pulsa h para guardar el asiento libre a alguien, o s para empezar ya.",
    ),
    "ask.seat-is-free": (
        "Play starts when every seat is taken, or with s now.",
        "Se empieza al llenarse la mesa, o ya mismo con s.",
    ),
    "ask.wished": (
        "You have asked for this game again. {name} decides.",
        "Has pedido repetir este juego. Decide {name}.",
    ),
    "ask.wishes": (
        "Again, please: {names}. Press n for that, or g for another game.",
        "Piden repetir: {names}. Pulsa n para eso, o g para otro juego.",
    ),
    "withdrawn": ("The offer has been withdrawn.", "Se ha retirado la propuesta."),
    "evening": ("This evening: {count} matches", "Esta velada: {count} encuentros"),
    "evening.one": ("This evening: 1 match", "Esta velada: 1 encuentro"),
    "key.away": ("away", "ausente"),
    "key.back": ("I am back", "ya he vuelto"),
    "key.table": ("table", "mesa"),
    "key.lobby": ("seats", "asientos"),
    "key.accept": ("accept", "aceptar"),
    "key.play-on": ("play on", "seguir"),
    "key.host-continuation": ("open a new table", "abrir mesa nueva"),
    "key.join-continuation": ("join it", "entrar en ella"),
    "key.watch-continuation": ("watch a new table", "ver otra mesa"),
    "key.another-game": ("another game", "otro juego"),
    "key.resign-and-leave": ("resign and leave", "abandonar y salir"),
    "key.only-leave": ("only leave", "solo salir"),
    "key.stay": ("stay", "quedarme"),
    "key.they-differ": ("no: leave the table", "no: dejar la mesa"),
    "key.hold": ("keep the seat", "guardar asiento"),
    "key.withdraw": ("withdraw", "retirar"),
    # Help: a list is its title, and then rows of `key | use`.
    "help.company": (
        "The company\n"
        "i | seats, keys, check digits and the evening's score\n"
        "f | away: your program plays at random until you press it again\n"
        "w | the host lets spectators in, and sees their code\n"
        "n | accept an offer; the host plays on without someone\n"
        "g | after the match, the host picks another game\n"
        "o, j | without the host: open the new table; join it",
        "La compañía\n"
        "i | asientos, claves, dígitos de control y marcador de la velada\n"
        "f | ausente: tu programa juega al azar hasta que lo pulses otra vez\n"
        "w | quien invita deja entrar al público, y ve su código\n"
        "n | acepta una propuesta; quien invita sigue sin alguien\n"
        "g | al acabar, quien invita elige otro juego\n"
        "o, j | sin quien invitó: abre la mesa nueva; entra en ella",
    ),
    "help.watching": (
        "Watching\n"
        "Enter | after a game, go on to the next at once\n"
        "i | seats, keys, check digits and the evening's score\n"
        "m | the whole move list\n"
        "q | leave; the record is kept",
        "Como público\n"
        "Intro | tras una partida, pasa ya a la siguiente\n"
        "i | asientos, claves, dígitos de control y marcador de la velada\n"
        "m | todas las jugadas\n"
        "q | sale; el acta se guarda",
    ),
}
