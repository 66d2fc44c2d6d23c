"""--help, and mistakes on the command line."""

MESSAGES = {
    "about": (
        "Toprench and the Tonomi games, for friends on a LAN, with every move proved.\n"
        "With no command it shows a menu. Each command has its own "
        "--help.\n\ncommands:\n{commands}",
        "Toprench y los juegos Tonomi, para jugar en una red local, con cada\n"
        "jugada demostrada. Sin orden, muestra un menú. Cada orden tiene su --help.\n\n"
        "órdenes:\n{commands}",
    ),
    "usage": ("usage:", "uso:  "),
    "options": ("arguments", "argumentos"),
    "host": ("open a table and show its code", "abre una mesa y muestra su código"),
    "join": ("join a table by its code", "entra en una mesa con su código"),
    "watch": ("follow a match as a spectator", "sigue un encuentro como espectador"),
    "play": ("practise against a bot, or play solitaire", "practica contra un bot, o en solitario"),
    "demo": (
        "watch two bots play, or one of them cheat",
        "mira jugar a dos bots, o a uno trampear",
    ),
    "resume": ("carry on an unfinished match", "continúa un encuentro sin terminar"),
    "matches": ("list past and open matches", "lista los encuentros pasados y abiertos"),
    "abandon": (
        "close an open match here, and keep its record",
        "cierra aquí un encuentro abierto y conserva su acta",
    ),
    "resign": (
        "sign your resignation into your record, with no network",
        "firma tu rendición en tu acta, sin red",
    ),
    "verify": ("check a record, or that copies agree", "comprueba un acta, o que varias coinciden"),
    "standings": ("make a league table from records", "crea una clasificación a partir de actas"),
    "replay": ("step through a record", "repasa un acta jugada a jugada"),
    "review": ("show what each move was worth", "muestra lo que valió cada jugada"),
    "inspect": ("print a record's entries", "muestra las entradas de un acta"),
    "export": (
        "make a picture of a record, or a page to send",
        "crea una imagen de un acta, o una página para enviar",
    ),
    "print": ("make tiles and boards to cut out, as PDF", "crea fichas y tableros en PDF"),
    "oracle": ("a fortune from three tiles, for fun", "tu suerte en tres fichas, por diversión"),
    "rules": ("explain the games", "explica los juegos"),
    "games": ("list the games", "lista los juegos"),
    "settings": (
        "show the settings, and save those given",
        "muestra los ajustes y guarda los dados",
    ),
    "doctor": ("find why two machines do not meet", "averigua por qué dos equipos no se ven"),
    "conform": (
        "test another client against the spec",
        "prueba otro cliente con la especificación",
    ),
    "option.help": ("show this help", "muestra esta ayuda"),
    "option.version": ("show the version", "muestra la versión"),
    "option.game": (
        "toprench, basic, solitaire, penta, tabu, guerra or limbo",
        "toprench, basic, solitaire, penta, tabu, guerra o limbo",
    ),
    "option.code": (
        "the host's nine digits; or set TOPRENCH_CODE, or type them when asked",
        "las nueve cifras de la mesa; o usa TOPRENCH_CODE, o escríbelas cuando se pidan",
    ),
    "option.abandoned": (
        "its id in 'toprench matches', or its record",
        "su identificador en 'toprench matches', o su acta",
    ),
    "option.resigned": (
        "its id in 'toprench matches', or its record",
        "su identificador en 'toprench matches', o su acta",
    ),
    "option.match": (
        "its id in 'toprench matches' (default: the latest)",
        "su identificador en 'toprench matches' (por defecto, el último)",
    ),
    "option.game.export": (
        "this game of the match, counting from 1 (default: the last)",
        "esta partida del encuentro, contando desde 1 (por defecto, la última)",
    ),
    "option.output.export": (
        "the file to write: .html, .png or .pdf, and SVG for any other ending",
        "el archivo que se escribe: .html, .png o .pdf, y SVG con cualquier otra terminación",
    ),
    "option.game.review": (
        "only this game of the match, counting from 1",
        "solo esta partida del encuentro, contando desde 1",
    ),
    "option.file": (
        "a record, or its id in 'toprench matches'",
        "un acta, o su identificador en 'toprench matches'",
    ),
    "option.records": (
        "copies of one match and of its continuations: files, or ids in 'toprench matches'",
        "copias de un encuentro y sus continuaciones: archivos, o identificadores de 'toprench "
        "matches'",
    ),
    "option.paths": ("records, and folders of records", "actas, y carpetas de actas"),
    "option.csv": ("also write the table here, as CSV", "escribe también la tabla aquí, en CSV"),
    "option.forfeit": (
        "rule that this key resigned this match; a unique start of each will do; can be repeated",
        "da por rendida a esta clave en este encuentro; basta un comienzo único de cada parte; "
        "se puede repetir",
    ),
    "option.keys": (
        "count only matches whose people all have their fingerprint in this text file",
        "cuenta solo los encuentros cuyas personas tienen todas su huella en este archivo de texto",
    ),
    "option.client": ("the client's command, after --", "la orden del cliente, después de --"),
    "option.home": (
        "where identity, settings and matches are kept (or TOPRENCH_HOME)",
        "dónde se guardan identidad, ajustes y encuentros (o TOPRENCH_HOME)",
    ),
    "option.lang": ("the language", "el idioma"),
    "option.json": ("one JSON object a line", "un objeto JSON por línea"),
    "option.name": ("your name", "tu nombre"),
    "option.plain": ("line mode instead of full screen", "modo de líneas, sin pantalla completa"),
    "option.port": (
        "the TCP port (default 7381; 0 for any)",
        "el puerto TCP (7381; 0: cualquiera)",
    ),
    "option.bind": ("listen and advertise on this address only", "usa solo esta dirección"),
    "option.address": ("where the host is", "dónde está la mesa"),
    "option.no-discovery": ("no multicast for this match", "sin multidifusión en este encuentro"),
    "option.bot": ("a bot takes your seat", "un bot ocupa tu asiento"),
    "option.level": ("the opposing bot (default normal)", "el bot rival (por defecto, normal)"),
    "option.level.host": ("the level of those bots", "el nivel de esos bots"),
    "option.players": (
        "Tonomi: 2 to 6 seats, with yours and the bots' (default 2)",
        "Tonomi: de 2 a 6 asientos, con el tuyo y los de los bots (2)",
    ),
    "option.bots": (
        "so many of the seats go to bots on this machine",
        "tantos asientos son para bots de este equipo",
    ),
    "option.clock": ("5 to 3600 seconds for each choice", "de 5 a 3600 segundos por decisión"),
    "option.spectators": (
        "open the match to spectators, with a code of their own",
        "abre el encuentro a espectadores, con un código propio",
    ),
    "option.continue": (
        "play on from this match of a table, with its score and --players of its players",
        "sigue desde este encuentro de una mesa, con su puntuación y --players de sus jugadores",
    ),
    "option.stay": (
        "stay after the match although the input is a pipe, until 'quit' or the input's end",
        "sigue en la mesa al acabar aunque la entrada sea una tubería, hasta 'salir' o su final",
    ),
    "option.code.watch": (
        "the host's watch code; or set TOPRENCH_CODE, or type it when asked",
        "el código para mirar; o usa TOPRENCH_CODE, o escríbelo cuando se pida",
    ),
    "option.delay": ("a bot's pause before each move", "pausa del bot antes de cada jugada"),
    "option.cheat": (
        "one bot cheats; 'list' names the ways",
        "un bot hace trampa; 'list' las lista",
    ),
    "option.trace": ("add every message to this log", "añade cada mensaje a este registro"),
    "option.palette": (
        "autumn, safe, bright, a list of hex colours, or a photograph",
        "autumn, safe, bright, una lista de colores hexadecimales o una fotografía",
    ),
    "option.shape": ("how the Toprench board is drawn", "cómo se dibuja el tablero de Toprench"),
    "option.games": (
        "games to play; in Toprench, games to win (1 to 100)",
        "partidas que se juegan; en Toprench, las que hay que ganar (de 1 a 100)",
    ),
    "option.feedback": (
        "Toprench: an answer says how many pieces are right, or which",
        "Toprench: la respuesta dice cuántas piezas aciertan, o cuáles",
    ),
    "option.equal-turns": (
        "Toprench: both get the same number of guesses",
        "Toprench: los dos tienen los mismos intentos",
    ),
    "option.colours": ("Tonomi: 3 to 12 colours (default 9)", "Tonomi: de 3 a 12 colores (9)"),
    "option.board": (
        "Tonomi: a hexagon of side 2 to 12, or none",
        "Tonomi: un hexágono de lado 2 a 12, o none",
    ),
    "option.board.print": (
        "a board instead: a hexagon of side 2 to 12, line or circle",
        "un tablero: un hexágono de lado 2 a 12, line o circle",
    ),
    "option.open-draws": ("drawn tiles can be glimpsed", "las fichas robadas se ven un momento"),
    "option.limbo-shape": (
        "Limbo: any shape, or fans only (the long game)",
        "Limbo: cualquier forma, o solo abanicos (el juego largo)",
    ),
    "option.output": ("the file to write", "el archivo que se escribe"),
    "option.letters": ("put each colour's letter on it", "pone a cada color su letra"),
    "option.force": ("overwrite an existing file", "sobrescribe un archivo existente"),
    "option.blank": ("a template to colour in", "una plantilla para colorear"),
    "option.paper": ("the size of the paper", "el tamaño del papel"),
    "option.case": (
        "only the cases that match this name or pattern",
        "solo los casos que coinciden con este nombre o patrón",
    ),
    "option.list": ("list the cases and run none", "lista los casos sin ejecutarlos"),
    "option.report": ("also write the report here, as JSON", "escribe también el informe en JSON"),
    "option.timeout": ("how long the client may stay silent", "cuánto puede callar el cliente"),
    "try-help": ("See '{command} --help'.", "Consulta '{command} --help'."),
    "unknown-arguments": ("Not understood here: {what}.", "Esto no se entiende aquí: {what}."),
    "required": ("{what} is missing.", "Falta {what}."),
    "flag": ("{what} takes no value.", "{what} no lleva valor."),
    "no-value": ("{what} needs a value.", "{what} necesita un valor."),
    "choice": (
        "{what} cannot be {value}; it is one of {all}.",
        "{what} no puede ser {value}; las opciones son {all}.",
    ),
    "value": ("{what} cannot be {value}.", "{what} no puede ser {value}."),
    "unknown-command": (
        "There is no command '{name}'. See 'toprench --help'.",
        "No existe la orden '{name}'. Consulta 'toprench --help'.",
    ),
    "unknown-game": (
        "There is no game '{name}'. The games are {games}.",
        "No existe el juego '{name}'. Los juegos son {games}.",
    ),
    "foreign-option": (
        "--{option} makes no sense for {game}. Its options are {options}.",
        "--{option} no tiene sentido en {game}. Sus opciones son {options}.",
    ),
    "range.games": ("--games goes from 1 to 100.", "--games va de 1 a 100."),
    "range.colours": ("--colours goes from 3 to 12.", "--colours va de 3 a 12."),
    "range.board": (
        "--board is a number from 2 to 12, or none.",
        "--board es un número de 2 a 12, o none.",
    ),
    "few-tiles": (
        "{game} needs {needed} tiles, and {colours} colours make only {tiles}. Use more colours.",
        "{game} necesita {needed} fichas, y con {colours} colores solo hay {tiles}. Usa más "
        "colores.",
    ),
    "alone": (
        "{game} is for one player. Use 'toprench play {name}'.",
        "{game} es para una sola persona. Usa 'toprench play {name}'.",
    ),
    "bad-address": (
        "'{text}' is not an address. Write it like 192.168.1.20, laptop:7381 or "
        "[fe80::1%eth0]:7381.",
        "'{text}' no es una dirección. Escríbela como 192.168.1.20, portatil:7381 o "
        "[fe80::1%eth0]:7381.",
    ),
    "needs-address": (
        "Without discovery the table cannot be found. Give its --address.",
        "Sin descubrimiento no se puede encontrar la mesa. Indica su --address.",
    ),
    "no-code": (
        "No code was given. Ask the host for its nine digits.",
        "No se ha dado ningún código. Pide las nueve cifras a quien abrió la mesa.",
    ),
    "code.characters": (
        "A code has only digits, like 482-913-057.",
        "Un código solo tiene cifras, como 482-913-057.",
    ),
    "code.length": (
        "A code has nine digits, like 482-913-057.",
        "Un código tiene nueve cifras, como 482-913-057.",
    ),
    "code.check": (
        "That code has a typing mistake. Compare it with the host's screen.",
        "Ese código tiene una errata. Compáralo con la pantalla de quien abrió la mesa.",
    ),
    "unknown-cheat": (
        "There is no cheat '{name}'. 'toprench demo --cheat list' names them.",
        "No existe la trampa '{name}'. 'toprench demo --cheat list' las enumera.",
    ),
}
