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
    # What one can do. A step's words follow "to", and its control is a typed word or a key.
    "advice.wait": ("You can wait for {names}.", "Puedes esperar a {names}."),
    "advice.wait-for-offer": (
        "{host} can offer to play on without {names}, with the score.",
        "{host} puede proponer seguir sin {names}, con la puntuación.",
    ),
    "advice.host-continuation": (
        "The rest of you can play on without {names}, with the score.",
        "Los demás podéis seguir sin {names}, con la puntuación.",
    ),
    "advice.others-may-play-on": (
        "The others may play on at a new table.",
        "Puede que los demás sigan en otra mesa.",
    ),
    "advice.host-picks": ("{host} picks the next game.", "{host} elige el siguiente juego."),
    "step.chat": ("write to them", "escribirle"),
    "step.leave": ("leave, and resume later", "irte y continuar más tarde"),
    "step.play-on": (
        "play on without {names}, with the score",
        "seguir sin {names}, con la puntuación",
    ),
    "step.host-continuation": (
        "open the new table (only one of you)",
        "abrir la mesa nueva (solo una persona)",
    ),
    "step.join-continuation": ("join it by its code", "entrar en ella con su código"),
    "step.watch-continuation": ("watch it by its code", "verla con su código"),
    "step.rematch": ("play this again", "repetir"),
    "step.wish": ("ask for this one again", "pedir que se repita"),
    "step.other-game": ("pick another game", "elegir otro juego"),
    "step.review": ("see what each move was worth", "ver lo que valió cada jugada"),
    "by-typing": ("Type '{control}' to {purpose}.", "Escribe '{control}' para {purpose}."),
    "by-pressing": ("Press {control} to {purpose}.", "Pulsa {control} para {purpose}."),
    "typed.next": ("next GAME", "siguiente JUEGO"),
    "typed.say": ("say TEXT", "decir TEXTO"),
    "typed.host-continuation": (
        "Everyone quits. Then one of you runs this, and the others join with its code:",
        "Salid todos. Luego uno ejecuta esto, y los demás entran con su código:",
    ),
    "continue-command": (
        "toprench host --continue {id} --players {players}",
        "toprench host --continue {id} --players {players}",
    ),
    # Questions.
    "ask.sit-down": ("Sit down and play?", "¿Te sientas a jugar?"),
    "ask.reopen": (
        "The table is closed after {count} wrong codes: someone may be guessing. Open it again "
        "with a new code?",
        "La mesa se ha cerrado tras {count} códigos erróneos: puede que alguien esté probando "
        "suerte. ¿Abrirla otra vez con un código nuevo?",
    ),
    "ask.resign": (
        "Resign the match? This cannot be undone.",
        "¿Abandonar el encuentro? No tiene vuelta atrás.",
    ),
    "ask.resign-or-not": (
        "Before you go: resign, so that the others' game counts? If you do, you lose this match. "
        "If not, it is saved, and you can resume it or resign later.",
        "Antes de irte: ¿abandonas, para que cuente la partida de los demás? Si abandonas, pierdes "
        "este encuentro. Si no, queda guardado, y puedes continuarlo o abandonarlo más tarde.",
    ),
    "ask.resign-or-play-on": (
        "If you are leaving to play on at the new table, do not resign. Otherwise: resign, so "
        "that the others' game counts?",
        "Si sales para seguir en la mesa nueva, no abandones. Si no: ¿abandonas, para que cuente "
        "la partida de los demás?",
    ),
    "ask.keys": (
        "This is your first table with {names}. Ask them for their check digits: are they "
        "{digits} on their screens too?",
        "Es tu primera mesa con {names}. Pregunta por sus dígitos de control: ¿son también "
        "{digits} en sus pantallas?",
    ),
    "distrusted": (
        "You have left before the deal. If the check digits differ, a seat may not be held by the "
        "person whose name it has. Ask for a new table, and compare them again.",
        "Te has ido antes del reparto. Si los dígitos de control no coinciden, puede que un "
        "asiento no sea de quien dice su nombre. Pide otra mesa, y comparadlos de nuevo.",
    ),
    # Whether a continuation counts.
    "counts": (
        "This continuation counts: nobody who was left out is still in the match.",
        "Esta continuación cuenta: nadie de quienes quedaron fuera sigue en el encuentro.",
    ),
    "friendly": (
        "This continuation is only friendly: it counts once {names} have resigned.",
        "Esta continuación solo es amistosa: contará cuando {names} hayan abandonado.",
    ),
    "friendly.one": (
        "This continuation is only friendly: it counts once {names} has resigned.",
        "Esta continuación solo es amistosa: contará cuando {names} haya abandonado.",
    ),
    "unknown-player": ("player #{key}", "jugador #{key}"),
    "resigned": (
        "You have resigned. If no other player was within reach, this tells them while their "
        "table is open: toprench resume {id}",
        "Has abandonado. Si no había nadie al alcance, esto se lo comunica mientras su mesa "
        "siga abierta: toprench resume {id}",
    ),
    "left-out": (
        "Your record of the match that you played is {record}",
        "Tu acta del encuentro que jugaste es {record}",
    ),
    "resign-later": (
        "If you play no more of it, resign, so that the others' game counts: toprench resign {id}\n"
        "While their table is open, this then delivers it: toprench resume {id}",
        "Si no vas a seguirlo, abandona, para que cuente la partida de los demás: "
        "toprench resign {id}\n"
        "Mientras su mesa siga abierta, esto se lo entrega: toprench resume {id}",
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
