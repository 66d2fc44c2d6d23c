"""The full screen before a match: the form of its terms, the invitation and the lobby."""

MESSAGES = {
    "menu.watch": ("Watch a match", "Ver un encuentro"),
    "next-game": ("The next game", "El siguiente juego"),
    # The form.
    "row.players": ("Players", "Jugadores"),
    "row.players.about": (
        "How many seats there are, counting yours and the bots'.",
        "Cuántos asientos hay, contando el tuyo y los de los bots.",
    ),
    "row.bots": ("Bots", "Bots"),
    "row.bots.about": (
        "Bots play on this machine, so it knows their hands.",
        "Los bots juegan en este equipo, que por eso conoce sus fichas.",
    ),
    "row.level": ("Bot level", "Nivel de los bots"),
    "row.level.about": ("How well the bots play.", "Lo bien que juegan los bots."),
    "row.clock": ("Clock", "Reloj"),
    "row.clock.about": (
        "When a player's time is up, their own program makes a move at random.",
        "Si a alguien se le acaba el tiempo, su propio programa juega al azar.",
    ),
    "row.spectators": ("Spectators", "Público"),
    "row.spectators.about": (
        "They get a code of their own, and see no hand and no chat.",
        "Tiene su propio código, y no ve ni las manos ni la charla.",
    ),
    "players": ("{count} players", "{count} jugadores"),
    "players.one": ("1 player", "1 jugador"),
    "players-from-to": ("{fewest} to {most} players", "de {fewest} a {most} jugadores"),
    "no-bots": ("no bots", "sin bots"),
    "bots": ("{count} bots", "{count} bots"),
    "bots.one": ("1 bot", "1 bot"),
    "guests": ("{count} guests", "{count} invitados"),
    "guests.one": ("1 guest", "1 invitado"),
    "no-clock": ("no clock", "sin reloj"),
    "clock.seconds": ("{count} seconds a move", "{count} segundos por jugada"),
    "clock.minutes": ("{count} minutes a move", "{count} minutos por jugada"),
    "clock.minutes.one": ("1 minute a move", "1 minuto por jugada"),
    "few-colours": (
        "{players} players need {needed} tiles, and {colours} colours make too few. Choose "
        "{least} colours or more, or fewer players.",
        "Para {players} jugadores hacen falta {needed} fichas, y {colours} colores no dan tantas. "
        "Elige {least} colores o más, o menos jugadores.",
    ),
    # Joining and watching.
    "watch.code.about": (
        "The watch code. The host's screen shows it after w.",
        "El código del público. Quien abrió la mesa lo ve al pulsar w.",
    ),
    "watch.tables": ("Matches that can be watched:", "Encuentros que se pueden ver:"),
    "join-continuation": ("Join the continuation", "Entrar en la continuación"),
    # The invitation.
    "invites-to-play-on": ("{name} invites you to carry on with", "{name} te invita a seguir con"),
    "carried": (
        "The scores stand as they were after {count} games. The open game is dealt again.",
        "Los puntos siguen como estaban tras {count} partidas. La abierta se reparte de nuevo.",
    ),
    "carried.one": (
        "The scores stand as they were after one game. The open game is dealt again.",
        "Los puntos siguen como estaban tras una partida. La abierta se reparte de nuevo.",
    ),
    "carried-nothing": ("The open game is dealt again.", "La partida abierta se reparte de nuevo."),
    "dated": ("The date is {date}, says the host.", "La fecha es {date}, según quien invita."),
    "host-key": ("{name}'s key: {fingerprint}", "Clave de {name}: {fingerprint}"),
    # The lobby.
    "playing-on": ("Playing on", "Continuación"),
    "tell-code": (
        'Code {code}. The others choose "Join a table" and type it, or run:',
        "Código {code}. Se escribe en «Entrar en una mesa», o se ejecuta:",
    ),
    "tell-new-code": (
        "New code {code}. The others press j and type it, or run:",
        "Código nuevo {code}. Los demás pulsan j y lo escriben, o ejecutan:",
    ),
    "no-code": ("No code lets anyone in just now.", "Ahora no hay código para entrar."),
    "seated": ("Seated: {taken} of {wanted}", "En la mesa: {taken} de {wanted}"),
    "free": ("(free)", "(libre)"),
    "seat-a-bot": ("b seats a bot here: ← {level} →", "b sienta aquí a un bot: ← {level} →"),
    "ask-remove": (
        "Send {name} away? They cannot sit down again for this match.",
        "¿Sacar a {name} de la mesa? No podrá volver a sentarse en este encuentro.",
    ),
    "ask-close": (
        "Close the table? Those who have sat down are sent away.",
        "¿Cerrar la mesa? Quienes se han sentado tendrán que irse.",
    ),
    "you-sit": ("You have a seat at {name}'s table.", "Ya tienes asiento en la mesa de {name}."),
    "you-watch": ("You are watching {name}'s table.", "Estás viendo la mesa de {name}."),
    "starts-when-full": (
        "Play starts when every seat is taken, or when the host says.",
        "Se empieza al llenarse la mesa, o cuando diga quien la abrió.",
    ),
    "starts-in": ("Play starts in {count} s.", "Se empieza en {count} s."),
    "starting": ("Everyone is here. Starting…", "Ya estáis todos. Empezando…"),
    "waiting-for-match": (
        "Connecting, and waiting for the match to begin…",
        "Conectando, y esperando a que empiece el encuentro…",
    ),
    "watch-code": ("Spectators' code: {code}", "Código del público: {code}"),
    "how-to-play-on": (
        "o opens a new table, to play on without someone. Scores are kept.",
        "o abre una mesa nueva, para seguir sin alguien y con los puntos.",
    ),
    "ask-abandon": (
        "Close this match on this machine? You cannot resume it afterwards. Its record stays.",
        "¿Cerrar este encuentro en este equipo? Ya no podrás continuarlo. Su acta se conserva.",
    ),
    "key.abandon": ("close it", "cerrarlo"),
    "key.offer": ("offer it", "proponerlo"),
    "key.watch": ("watch", "ver"),
    "key.start": ("start now", "empezar ya"),
    "key.bot": ("bot", "bot"),
    "key.remove": ("remove", "quitar"),
    "key.new-code": ("new code", "otro código"),
    "key.spectators": ("spectators", "público"),
    "key.close": ("close", "cerrar"),
    "key.play-on": ("new table", "mesa nueva"),
}
