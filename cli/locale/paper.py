"""Printed sheets and exported pictures. What goes on a PDF must keep to Latin-1."""

MESSAGES = {
    "ruler": ("{length} mm, if printed at 100%", "{length} mm, si se imprime al 100 %"),
    "score": ("score", "aciertos"),
    "tiles.title": ("Tonomi", "Tonomi"),
    "tiles.detail": (
        "{tiles} tiles, page {page} of {pages}",
        "{tiles} fichas, página {page} de {pages}",
    ),
    "tiles.note": (
        "Print on photo paper or thick card, at 100% and not 'fit to page': each side of a tile "
        "is {side} mm. Cut along a ruler from mark to mark.",
        "Imprime en papel fotográfico o cartulina gruesa, al 100 % y sin «ajustar a la página»: "
        "cada lado de una ficha mide {side} mm. Corta con regla de marca a marca.",
    ),
    "blank.title": ("Tonomi template", "Plantilla de Tonomi"),
    "blank.note": (
        "Dashed lines divide the colours and are not cut. Paint one tile for each ordered pair of "
        "your colours; --letters prints which goes where.",
        "Las líneas de trazos separan los colores y no se cortan. Pinta una ficha por cada par "
        "ordenado de tus colores; --letters imprime cuál va en cada sitio.",
    ),
    "blank.lettered": (
        "Dashed lines divide the colours and are not cut. Choose a colour for each letter, and "
        "paint.",
        "Las líneas de trazos separan los colores y no se cortan. Elige un color para cada letra "
        "y pinta.",
    ),
    "board.title": ("Tonomi board", "Tablero de Tonomi"),
    "board.detail": (
        "side {side}, sheet {name} ({page} of {pages})",
        "lado {side}, hoja {name} ({page} de {pages})",
    ),
    "board.note": (
        "Print at 100%. Cut off the margins along the dashed lines. Glue each cut edge onto the "
        "margin of the sheet named beside it, so that the diamonds are whole. The first tile goes "
        "on the dot.",
        "Imprime al 100 %. Corta los márgenes por las líneas de trazos. Pega cada borde cortado "
        "sobre el margen de la hoja que se indica, completando los rombos. La primera ficha va en "
        "el punto.",
    ),
    "toprench.line": ("line board, player {player}", "tablero en línea, jugador {player}"),
    "toprench.circle": ("circle board, player {player}", "tablero en círculo, jugador {player}"),
    "toprench.secret": ("My secret", "Mi secreto"),
    "toprench.guess": ("My guess", "Mi intento"),
    "toprench.note": (
        "Print on photo paper or thick card, and cut out the pieces from mark to mark: one set is "
        "for your secret and one for your guesses. Keep your secret out of sight. Pencil each "
        "answer in the score box.",
        "Imprime en papel fotográfico o cartulina gruesa y recorta las piezas de marca a marca: "
        "un juego es para tu secreto y otro para tus intentos. Mantén tu secreto tapado. Apunta a "
        "lápiz cada respuesta en el marcador.",
    ),
    "printed": (
        "Wrote {path}: {count} pages. Print it at 100%, best on photo paper or thick card.",
        "Se ha escrito {path}: {count} páginas. Imprímelo al 100 %, mejor en papel fotográfico o "
        "cartulina gruesa.",
    ),
    "printed.one": (
        "Wrote {path}: one page. Print it at 100%, best on photo paper or thick card.",
        "Se ha escrito {path}: una página. Imprímelo al 100 %, mejor en papel fotográfico o "
        "cartulina gruesa.",
    ),
    "bad-board": (
        "That board cannot be printed. Give --board a side from 2 to 12, or line or circle for "
        "Toprench.",
        "Ese tablero no se puede imprimir. Indica en --board un lado de 2 a 12, o line o circle "
        "para Toprench.",
    ),
    "bad-colours": (
        "A set has 3 to 12 colours. Give --colours one of those numbers.",
        "Un juego de fichas tiene entre 3 y 12 colores. Indica en --colours uno de esos números.",
    ),
    "unused": ("{option} changes nothing here.", "{option} no cambia nada aquí."),
    "exported": ("Wrote {path}.", "Se ha escrito {path}."),
    "output.exists": (
        "{path} already exists. Choose another name, or add --force to replace it.",
        "{path} ya existe. Elige otro nombre o añade --force para sustituirlo.",
    ),
    "output.not-a-file": (
        "{path} is a folder or a device. Give the name of a file.",
        "{path} es una carpeta o un dispositivo. Indica el nombre de un archivo.",
    ),
    "output.source": (
        "{path} is a file that this is made from. Choose another name.",
        "{path} es un archivo del que sale esto. Elige otro nombre.",
    ),
    "output.record": (
        "{path} is the record of a match, which is never written over. Choose another name.",
        "{path} es el acta de un encuentro, y nunca se sobrescribe. Elige otro nombre.",
    ),
    "output.home": (
        "{path} is where Toprench keeps keys, settings or matches. Choose another place.",
        "{path} es donde Toprench guarda claves, ajustes o encuentros. Elige otro sitio.",
    ),
    "output.ending": (
        "Cannot write {path}: the file would not be what its name says. Use the ending {endings}.",
        "No se puede escribir {path}: el archivo no sería lo que dice su nombre. Usa la "
        "terminación {endings}.",
    ),
    "output.no-folder": (
        "Cannot write {path}: its folder does not exist. Create it, or choose another.",
        "No se puede escribir {path}: su carpeta no existe. Créala o elige otra.",
    ),
    "output.denied": (
        "Cannot write {path}: permission denied. Choose another folder, or close the file if it "
        "is open.",
        "No se puede escribir {path}: no hay permiso. Elige otra carpeta, o cierra el archivo si "
        "está abierto.",
    ),
    "output.full": (
        "Cannot write {path}: the disk is full. Make room, or choose another.",
        "No se puede escribir {path}: el disco está lleno. Haz sitio o elige otro.",
    ),
    "output.failed": (
        "Cannot write {path}: {cause}. Try another name or folder.",
        "No se puede escribir {path}: {cause}. Prueba con otro nombre u otra carpeta.",
    ),
    "export.damaged": (
        "{path} is damaged or is not a record, so nothing was drawn. toprench verify says more.",
        "{path} está dañado o no es un registro, así que no se ha dibujado nada. toprench verify "
        "da más detalles.",
    ),
    "export.too-large": (
        "{path} is over {most} MiB, which no record is. Check that it is the right file.",
        "{path} pasa de {most} MiB, más que cualquier acta. Comprueba que es el archivo correcto.",
    ),
    "export.unsupported": (
        "{path} needs something that this program lacks ({needs}). Try a newer version.",
        "{path} necesita algo que este programa no tiene ({needs}). Prueba con una versión más "
        "reciente.",
    ),
    "export.unfinished": (
        "Unfinished: the record ends at this position.",
        "Sin terminar: el registro acaba en esta posición.",
    ),
    "export.cheated": (
        "{name} cheated at entry {entry} ({reason}).",
        "{name} hizo trampa en la entrada {entry} ({reason}).",
    ),
    "export.forked": (
        "{name} signed two versions of entry {entry}, which a restored or copied folder can also "
        "cause.",
        "{name} firmó dos versiones de la entrada {entry}, algo que también puede causar una "
        "carpeta restaurada o copiada.",
    ),
    "export.last-sound": ("This is the last sound position.", "Esta es la última posición válida."),
    "export.unfinished-later": (
        "Unfinished: the record ends before the match does.",
        "Sin terminar: el acta acaba antes que el encuentro.",
    ),
    "export.carried": (
        "The totals include those carried from an earlier match, which were agreed, not proved.",
        "Los totales incluyen los de un encuentro anterior, acordados pero no demostrados.",
    ),
    "export.no-such-game": (
        "There is no game {number} in {path}, which has games {first} to {last}.",
        "No hay partida {number} en {path}, que tiene las partidas {first} a {last}.",
    ),
    "export.no-such-game.one": (
        "There is no game {number} in {path}, which has only game {first}.",
        "No hay partida {number} en {path}, que solo tiene la partida {first}.",
    ),
    "export.no-games": (
        "There is no game {number} in {path}: it ends before any game began.",
        "No hay partida {number} en {path}: acaba antes de que empiece ninguna.",
    ),
    "export.drawing": ("Drawing", "Dibujando"),
    "export.imperfect": (
        "No typeface on this machine has some of the letters. SVG and HTML keep them all.",
        "A las fuentes de este equipo les faltan algunas letras. SVG y HTML las conservan todas.",
    ),
    "export.resigned": ("{name} resigned.", "{name} abandonó."),
    "export.wins": ("{name} wins the match.", "{name} gana el encuentro."),
    "export.shared": ("The win is shared: {names}.", "Victoria compartida: {names}."),
    "export.drawn": ("Nobody wins.", "No gana nadie."),
    "export.no-game": ("No game had begun.", "No había empezado ninguna partida."),
    "export.game": ("Game {number}", "Partida {number}"),
    "export.scores": ("Score: {scores}", "Puntos: {scores}"),
    "export.game-scores": ("Game {number}: {scores}", "Partida {number}: {scores}"),
    "export.totals": ("Total: {scores}", "Total: {scores}"),
    "export.head": ("toprench · record {head}", "toprench · registro {head}"),
    "export.bag": ("Left in the bag: {count}", "Quedan en la bolsa: {count}"),
    "export.aside": ("Set aside: {count}", "Apartadas: {count}"),
    "export.face-up": ("Waiting to be placed", "Pendiente de colocar"),
    "export.pile": ("On the pile: {count}", "En el montón: {count}"),
    "export.taken": ("Taken by {name}: {count}", "Ganadas por {name}: {count}"),
    "export.hand": ("In {name}'s hand: {count}", "En la mano de {name}: {count}"),
    "export.taboos": ("Laid as taboo by {name}: {count}", "Tabúes de {name}: {count}"),
    "export.limbos": ("{name}'s limbos: {count}", "Limbos de {name}: {count}"),
    "export.secret": ("{name}'s secret", "Secreto de {name}"),
    "export.unrevealed": ("{name}'s secret, not revealed", "Secreto de {name}, sin revelar"),
    "export.guesses": ("{name}'s guesses: {count}", "Intentos de {name}: {count}"),
    "export.gold": ("First to hit gold", "Primer acierto del dorado"),
    "export.solved": ("Guessed all ten", "Acertó los diez"),
}
