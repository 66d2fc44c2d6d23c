"""Tables, spectators, clocks and the match that follows, in the shared client and line mode."""

MESSAGES = {
    # Terms that cannot be played.
    "seats-range": (
        "{game} is for {low} to {high} players.",
        "{game} es para entre {low} y {high} jugadores.",
    ),
    "seats-fixed": (
        "{game} is for {count} players. Penta, Tabú, Guerra and Limbo seat up to six.",
        "{game} es para {count} jugadores. En Penta, Tabú, Guerra y Limbo caben hasta seis.",
    ),
    "seats-fixed.one": ("{game} is for one player.", "{game} es para una sola persona."),
    "few-tiles": (
        "{game} for {seats} players needs {needed} tiles, and {colours} colours make only "
        "{tiles}. Use more colours, or fewer players.",
        "{game} para {seats} jugadores necesita {needed} fichas, y con {colours} colores solo hay "
        "{tiles}. Usa más colores, o menos jugadores.",
    ),
    "bots-range": (
        "With {seats} seats, --bots goes from 0 to {most}. --players counts the host and the bots "
        "too.",
        "Con {seats} asientos, --bots va de 0 a {most}. --players cuenta también al anfitrión y a "
        "los bots.",
    ),
    "clock-range": ("--clock goes from 5 to 3600 seconds.", "--clock va de 5 a 3600 segundos."),
    "continue-has-game": (
        "With --continue the game is that of the old match, so leave its name out.",
        "Con --continue el juego es el del encuentro anterior, así que no pongas su nombre.",
    ),
    # Orders that are refused.
    "remove-host": (
        "The host cannot be removed. Leaving closes the table.",
        "No se puede quitar al anfitrión. Si sales, se cierra la mesa.",
    ),
    "next-usage": (
        "Type 'next', a game and any of its options, such as: next limbo --games 2 --clock 30",
        "Escribe 'siguiente', un juego y sus opciones, como: siguiente limbo --games 2 --clock 30",
    ),
    "no-offer": ("No match is on offer.", "No hay ningún encuentro propuesto."),
    "nobody-gone": (
        "Everyone is here, so the match simply goes on.",
        "No falta nadie, así que el encuentro sigue sin más.",
    ),
    "no-such-level": ("A bot's level is one of {levels}.", "Los niveles de un bot son {levels}."),
    "remove-whom": (
        "Say whom to remove: a number from the list, or a name that only one has.",
        "Di a quién quitar: un número de la lista, o un nombre que solo tenga uno.",
    ),
    "in-lobby": (
        "Play has not begun. 'help' lists what you can type.",
        "Aún no se ha empezado. 'ayuda' lista lo que puedes escribir.",
    ),
    "still-away": (
        "You are away. Type 'back' to play again.",
        "Estás ausente. Escribe 'volver' para seguir jugando.",
    ),
    # Terms and seats.
    "terms.seats": ("A table for {count}.", "Una mesa para {count}."),
    "terms.clock": (
        "Clock: {seconds} seconds for each choice. At zero, the program chooses.",
        "Reloj: {seconds} segundos por decisión. Al llegar a cero, decide el programa.",
    ),
    "terms.carried": (
        "It carries on an earlier match, and deals the open game again. Games decided: {count}.",
        "Continúa un encuentro anterior, y repite la partida abierta. Partidas decididas: {count}.",
    ),
    "terms.date": ("Date, by the host's word: {date}", "Fecha, según el anfitrión: {date}"),
    "totals": ("Totals: {scores}", "Totales: {scores}"),
    "host": ("Host: {name}, key {fingerprint}", "Anfitrión: {name}, clave {fingerprint}"),
    "seat": ("{name}, key {fingerprint}", "{name}, clave {fingerprint}"),
    "bot": ("{name} (bot)", "{name} (bot)"),
    "mark.host": ("host", "anfitrión"),
    "mark.you": ("you", "tú"),
    "mark.bot": ("bot", "bot"),
    "mark.new-key": ("NEW KEY", "CLAVE NUEVA"),
    "mark.absent": ("not connected", "sin conexión"),
    "mark.away": ("away", "ausente"),
    "mark.resigned": ("resigned", "abandonó"),
    "mark.cheated": ("caught cheating", "hizo trampa"),
    "mark.clockless": ("no clock", "sin reloj"),
    "mark.clock": ("{time} left", "quedan {time}"),
    "mark.turn": ("to move", "le toca"),
    "mark.next": ("next", "después"),
    "bots-known": (
        "The host's machine plays the bots, and knows their hands.",
        "Los bots juegan en el equipo del anfitrión, que conoce sus manos.",
    ),
    # The lobby.
    "join-with": ("Each player runs:", "Cada persona ejecuta:"),
    "watch-with": (
        "Spectators have a code of their own. They run:",
        "Los espectadores tienen su propio código. Ejecutan:",
    ),
    "lobby": ("Seated, {taken} of {wanted}:", "Sentados, {taken} de {wanted}:"),
    "lobby-orders": (
        "Play starts when all are seated. 'start' begins sooner, and 'bot' fills a seat.",
        "Se empieza al llenarse la mesa. 'empezar' no espera más, y 'bot' ocupa un asiento.",
    ),
    "starts-in": (
        "Play starts in {seconds} seconds, unless a newcomer takes the free seat first.",
        "Se empieza en {seconds} segundos, si antes nadie ocupa el asiento libre.",
    ),
    "begun": ("Play begins.", "Empieza el juego."),
    "resumed": ("The match goes on.", "El encuentro sigue."),
    "about-to-watch": (
        "The match is shown here from its first move, as soon as it begins.",
        "El encuentro se verá aquí desde su primera jugada, en cuanto empiece.",
    ),
    "watching": (
        "You are watching. Every proof is checked here too.",
        "Estás mirando. Aquí también se comprueban todas las pruebas.",
    ),
    "watchers": ("{count} are watching.", "Hay {count} espectadores."),
    "watchers.one": ("One spectator is watching.", "Hay un espectador."),
    "no-watchers": ("Nobody is watching now.", "Ya no mira nadie."),
    "watched-so-far": (
        "That match has no result here. Its record so far is {record}",
        "Ese encuentro no tiene resultado aquí. Su acta hasta ahora es {record}",
    ),
    # The board.
    "board.gift": ("The tile that you give goes to {name}.", "La ficha que des es para {name}."),
    "board.adding": (
        "A tile added to limbo {number} scores for {name}.",
        "Una ficha añadida al limbo {number} puntúa para {name}.",
    ),
    "board.adding-own": (
        "A tile added to limbo {number} scores for you.",
        "Una ficha añadida al limbo {number} puntúa para ti.",
    ),
    # Waiting.
    "awaited": ("Waiting for {names}, for {time} now.", "Esperando a {names} desde hace {time}."),
    "clock.left": ("(Your clock: {time})", "(Tu reloj: {time})"),
    "clock.near-end": (
        "{count} seconds left. Then your program chooses for you.",
        "Quedan {count} segundos. Después tu programa decide por ti.",
    ),
    "clock.near-end.one": (
        "1 second left. Then your program chooses for you.",
        "Queda 1 segundo. Después tu programa decide por ti.",
    ),
    "clockless": (
        "{name} has no clock: their program cannot keep one.",
        "{name} no tiene reloj: su programa no sabe llevarlo.",
    ),
    "away": (
        "{name} is away. Their program plays meanwhile, at random.",
        "{name} está ausente. Mientras, su programa juega al azar.",
    ),
    "away.own": (
        "You are away, and your program plays at random. Type 'back' to return.",
        "Estás ausente, y tu programa juega al azar. Escribe 'volver' para regresar.",
    ),
    "back": ("{name} is no longer away.", "{name} ya no está ausente."),
    "back.own": ("You make your own moves again.", "Vuelves a jugar tú."),
    "progress.resuming": ("Checking the saved match", "Comprobando el encuentro guardado"),
    "progress.catching-up": ("Catching up", "Poniéndose al día"),
    # What one can do.
    "can.wait": (
        "You can wait, or type 'quit' and resume later.",
        "Puedes esperar, o escribir 'salir' y continuar más tarde.",
    ),
    "can.wait-for-offer": (
        "You can wait. The host can also offer to play on without them, with the score.",
        "Puedes esperar. El anfitrión también puede proponer seguir sin ellos, con la puntuación.",
    ),
    "can.wait-or-play-on": (
        "You can wait, or type 'continue' to play on without {names}, with the score.",
        "Puedes esperar, o escribir 'continuar' para seguir sin {names}, con la puntuación.",
    ),
    "can.play-on": (
        "Type 'continue' to play on without {names}, with the score, or else 'quit'.",
        "Escribe 'continuar' para seguir sin {names}, con la puntuación, o bien 'salir'.",
    ),
    "can.host": (
        "To play on without the host, everyone quits. Then one of you runs this, and the others "
        "join with its code:",
        "Para seguir sin el anfitrión, salid todos. Luego uno ejecuta esto, y los demás entran "
        "con su código:",
    ),
    "continue-command": (
        "toprench host --continue {id} --players {players}",
        "toprench host --continue {id} --players {players}",
    ),
    "can.next": (
        "For another game, type 'next' and its name, with any options.",
        "Para otro juego, escribe 'siguiente' y su nombre, con sus opciones.",
    ),
    "can.review": (
        "'review' shows what each move was worth.",
        "'análisis' muestra lo que valió cada jugada.",
    ),
    # The match that follows.
    "offer.next": ("{name} offers another match:", "{name} propone otro encuentro:"),
    "offer.continuation": (
        "{name} offers to play on, with the score:",
        "{name} propone seguir, con la puntuación:",
    ),
    "offer.answer": (
        "Type 'rematch' to accept, or 'quit'.",
        "Escribe 'revancha' para aceptar, o 'salir'.",
    ),
    "offer.orders": (
        "'start' begins with those who have accepted, and 'withdraw' takes the offer back.",
        "'empezar' arranca con los que hayan aceptado, y 'anular' retira la propuesta.",
    ),
    "offer.accepted": ("{name} accepts.", "{name} acepta."),
    "offer.withdrawn": ("The offer is withdrawn.", "Se ha retirado la propuesta."),
    "carried-on": (
        "That match goes on in a new one. Its record is {record}",
        "Ese encuentro sigue en uno nuevo. Su acta es {record}",
    ),
    "list.won-by": ("won by {names}", "victoria de {names}"),
    "list.continues": ("carries on {id}", "continúa {id}"),
    "list.continued-by": ("goes on as {id}", "sigue en {id}"),
    # The evening's score.
    "evening": (
        "Won at this table, in {count} matches:",
        "Victorias en esta mesa, en {count} encuentros:",
    ),
    "evening.one": ("Won at this table, in one match:", "Victorias en esta mesa, en un encuentro:"),
    "shared": ("{game} (shared)", "{game} (compartido)"),
}
