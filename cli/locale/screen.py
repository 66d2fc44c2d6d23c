"""The full-screen client outside a match: menus, forms and dialogs."""

MESSAGES = {
    "language": ("English", "Español"),
    "motto": (
        "Games of colour for two to six. No server, and every move is proved.",
        "Juegos de colores, de dos a seis. Sin servidor, y cada jugada se demuestra.",
    ),
    "you-are": ("Playing as {name}", "Juegas como {name}"),
    "too-small": (
        "This window is too small ({size}). Make it at least {least}, or use --plain.",
        "La ventana es demasiado pequeña ({size}). Agrándala a {least} o usa --plain.",
    ),
    "cap.enter": ("Enter", "Intro"),
    "cap.space": ("Space", "Espacio"),
    "cap.end": ("End", "Fin"),
    "letter.yes": ("y", "s"),
    "key.yes": ("yes", "sí"),
    "key.no": ("no", "no"),
    "key.ok": ("close", "cerrar"),
    "key.back": ("back", "volver"),
    "key.quit": ("quit", "salir"),
    "key.leave": ("leave", "salir"),
    "key.cancel": ("cancel", "cancelar"),
    "key.open": ("open", "abrir"),
    "key.choose": ("choose", "elegir"),
    "key.change": ("change", "cambiar"),
    "key.scroll": ("scroll", "desplazar"),
    "key.page": ("next page", "página siguiente"),
    "key.rules": ("rules", "reglas"),
    "key.send": ("send", "enviar"),
    "key.save": ("save", "guardar"),
    "key.start": ("start", "empezar"),
    "key.host": ("open the table", "abrir la mesa"),
    "key.close": ("close the table", "cerrar la mesa"),
    "key.join": ("join", "entrar"),
    "key.sit": ("sit down", "sentarse"),
    "key.decline": ("no, thank you", "no, gracias"),
    "key.resume": ("resume", "continuar"),
    "key.replay": ("replay", "repasar"),
    "key.see-board": ("see the board", "ver el tablero"),
    "menu.host": (
        "Pick a game and get a code for the others on your network.",
        "Elige un juego y obtén un código para la gente de tu red.",
    ),
    "menu.join": (
        "Someone has given you a code of nine digits.",
        "Alguien te ha dado un código de nueve cifras.",
    ),
    "menu.play": (
        "New here? Start with this: it tells you what to do at each move.",
        "¿Es tu primera vez? Empieza aquí: te dice qué hacer en cada jugada.",
    ),
    "menu.resume": (
        "Every match is saved as you play. Carry on where you left off.",
        "Cada encuentro se guarda solo. Sigue donde lo dejaste.",
    ),
    "menu.matches": (
        "Replay a match, and see your tally against each opponent.",
        "Repasa un encuentro y mira tu balance con cada rival.",
    ),
    "menu.watch": (
        "Follow a match by its watch code, perhaps on a big screen.",
        "Sigue un encuentro con el código del público, quizá en una pantalla grande.",
    ),
    "menu.rules": ("How each game is played.", "Cómo se juega a cada juego."),
    "menu.settings": (
        "Your name, language (español), palette and board.",
        "Tu nombre, idioma (English), paleta y tablero.",
    ),
    "which-game": ("Which game?", "¿Qué juego?"),
    "about.toprench": (
        "Each of you hides ten colours in a row. Guess the other's order from how many pieces "
        "are right. To win, be first to find the gold's place and first to get all ten.",
        "Cada cual esconde diez colores en fila. Adivina el orden de tu rival sabiendo cuántas "
        "piezas aciertas. Gana quien antes da con el dorado y antes acierta las diez.",
    ),
    "about.penta": (
        "Dominoes with triangles. Start with five tiles, place one if you can, and draw if you "
        "cannot. The first with an empty hand wins.",
        "Un dominó de triángulos. Empiezas con cinco fichas: pon una si puedes y, si no, roba. "
        "Gana quien antes se queda sin ninguna.",
    ),
    "about.tabu": (
        "Penta with a sting: lay a one-colour tile face up, and nobody may place that colour "
        "until you take it back. The first with an empty hand wins.",
        "Penta con picardía: muestra una ficha de un solo color y nadie podrá poner ese color "
        "hasta que la retires. Gana quien antes se queda sin fichas.",
    ),
    "about.limbo": (
        "Join four to six of your tiles into a limbo, or add to one, then give a tile away. "
        "Tiles in your limbos score, and tiles in your hand count against you.",
        "Une de cuatro a seis fichas en un limbo, o amplía uno, y luego da una ficha. Las de tus "
        "limbos suman y las de tu mano restan.",
    ),
    "about.guerra": (
        "Pure luck. Draw a tile: if it shares a colour with the one before, you take the pile. "
        "Whoever takes most tiles wins.",
        "Pura suerte. Roba una ficha: si comparte un color con la anterior, te llevas el montón. "
        "Gana quien se lleva más.",
    ),
    "about.basic": (
        "Make a mosaic together. Take turns to place the tile that comes from the bag. Nobody "
        "wins: the picture is the point.",
        "Un mosaico en común. Por turnos, se pone la ficha que sale de la bolsa. Nadie gana: lo "
        "que importa es el dibujo.",
    ),
    "about.solitaire": (
        "Make a mosaic by yourself, placing each tile as it comes from the bag. You can take "
        "moves back.",
        "Haz un mosaico a solas, poniendo cada ficha según sale de la bolsa. Puedes deshacer "
        "jugadas.",
    ),
    "level.easy": ("easy", "fácil"),
    "level.normal": ("normal", "normal"),
    "level.strong": ("strong", "fuerte"),
    "option.games": ("Length", "Duración"),
    "option.games.about": (
        "The players take turns to start a game.",
        "Cada partida la empieza una persona, por turnos.",
    ),
    "option.feedback": ("Answers", "Respuestas"),
    "option.feedback.about": (
        "Being told which pieces are right makes a short, easy game.",
        "Saber qué piezas aciertas hace la partida corta y fácil.",
    ),
    "option.equal-turns": ("Equal turns", "Turnos iguales"),
    "option.equal-turns.about": (
        "If the starter solves it, the other player has one last guess.",
        "Si resuelve quien empezó, su rival tiene un último intento.",
    ),
    "option.colours": ("Colours", "Colores"),
    "option.colours.about": (
        "Fewer colours make fewer tiles and a shorter game.",
        "Con menos colores hay menos fichas y la partida es más corta.",
    ),
    "option.board": ("Table", "Mesa"),
    "option.board.about": (
        "How much room there is for tiles.",
        "Cuánto sitio hay para las fichas.",
    ),
    "option.open-draws": ("Open draws", "Robos a la vista"),
    "option.open-draws.about": (
        "Everyone sees a drawn tile until the next move: a test of memory.",
        "La ficha robada se ve hasta la jugada siguiente: hay que recordarla.",
    ),
    "option.limbo-shape": ("Shape", "Forma"),
    "option.limbo-shape.about": (
        "In a fan, all the tiles share one corner. That makes a longer game.",
        "En abanico, todas las fichas comparten un vértice. Dura más.",
    ),
    "opening": ("Setting the table…", "Preparando la mesa…"),
    "connecting": ("Connecting…", "Conectando…"),
    "tell-code": (
        'The other player chooses "Join a table" and types it, or runs:',
        "La otra persona elige «Entrar en una mesa» y lo escribe, o ejecuta:",
    ),
    "waiting-for-guest": ("Waiting for the other player…", "Esperando a la otra persona…"),
    "invites": ("{name} invites you to play", "{name} te invita a jugar a"),
    "ask-sit": ("Press Enter to sit down and play.", "Pulsa Intro para sentarte a jugar."),
    "ask-leave": (
        "Leave the table? The match is saved, and you can resume it.",
        "¿Salir de la mesa? El encuentro queda guardado y podrás continuarlo.",
    ),
    "join.code": ("Code", "Código"),
    "join.code.about": (
        "The nine digits on the host's screen.",
        "Las nueve cifras de la pantalla de quien abrió la mesa.",
    ),
    "join.address": ("Address", "Dirección"),
    "join.address.about": (
        "What follows --address on the host's screen.",
        "Lo que sigue a --address en la pantalla de quien abrió la mesa.",
    ),
    "join.optional": ("only if the code alone fails", "solo si el código no basta"),
    "join.needs-address": (
        "Discovery is off, so the address is needed too.",
        "El descubrimiento está desactivado: hace falta la dirección.",
    ),
    "join.looking": ("None yet. Still looking…", "Aún ninguna. Buscando…"),
    "join.blind": (
        "Discovery does not work on this network, so give the address too.",
        "El descubrimiento no funciona en esta red: indica también la dirección.",
    ),
    "settings.name": ("Name", "Nombre"),
    "settings.name.about": ("What your opponent sees.", "Lo que ve tu rival."),
    "settings.language": ("Language", "Idioma"),
    "settings.language.about": (
        "Each player can use their own.",
        "Cada cual puede usar el suyo.",
    ),
    "settings.palette": ("Palette", "Paleta"),
    "settings.palette.about": (
        "The colours of the tiles. The safe one suits colour-blind players.",
        "Los colores de las fichas. La accesible es para personas daltónicas.",
    ),
    "settings.shape": ("Toprench board", "Tablero de Toprench"),
    "settings.shape.about": (
        "Only the look changes. In a match, b switches it.",
        "Solo cambia el aspecto. En un encuentro se cambia con b.",
    ),
    "no-palette": (
        "Your palette cannot be used, so the tiles have the {name} one.\n\n{why}",
        "Tu paleta no se puede usar, así que las fichas llevan la paleta {name}.\n\n{why}",
    ),
    "shape.line": ("line", "línea"),
    "shape.circle": ("circle", "círculo"),
    "none-open": ("No match is waiting to be resumed.", "No hay ningún encuentro por continuar."),
    "none-past": ("No matches yet.", "Aún no hay encuentros."),
    "tally": ("Tally", "Balance"),
    "checking-record": (
        "Checking every proof in the record…",
        "Comprobando cada demostración del acta…",
    ),
}
