"""Each reason code in plain words, and the verdicts."""

MESSAGES = {
    "bad-encoding": ("it is not well-formed msgpack", "no es msgpack bien formado"),
    "bad-field": (
        "a field is missing, unknown or out of range",
        "falta o sobra un campo, o no vale",
    ),
    "wrong-length": ("a list has the wrong length", "una lista no tiene la longitud debida"),
    "bad-point": ("a point is not validly encoded", "un punto no está bien codificado"),
    "bad-scalar": ("a number is not validly encoded", "un número no está bien codificado"),
    "bad-key": ("a signing key is invalid", "una clave de firma no es válida"),
    "bad-magic": ("it is not the Toprench protocol", "no es el protocolo de Toprench"),
    "bad-frame-size": ("a frame is empty or too large", "una trama está vacía o es enorme"),
    "bad-seal": ("a frame was altered on the way", "una trama se alteró por el camino"),
    "unexpected-message": ("a message came out of order", "un mensaje llegó fuera de orden"),
    "wrong-code": ("the code is wrong", "el código es erróneo"),
    "bad-introduction": ("the players' introductions differ", "las presentaciones no coinciden"),
    "unknown-version": ("it needs version {needs}", "necesita la versión {needs}"),
    "unknown-feature": ("it needs the feature '{needs}'", "necesita la función '{needs}'"),
    "unknown-game": ("it is of the game '{needs}'", "es del juego '{needs}'"),
    "unknown-seats": ("it has {needs} seats", "tiene {needs} asientos"),
    "unknown-option": ("it needs the option '{needs}'", "necesita la opción '{needs}'"),
    "twin-seats": (
        "two seats have one key or one nonce",
        "dos asientos tienen la misma clave o el mismo número aleatorio",
    ),
    "bad-carry": (
        "it does not continue the earlier match as that stood",
        "no continúa el encuentro anterior tal como estaba",
    ),
    "not-a-record": ("it is not a Toprench record", "no es un acta de Toprench"),
    "bad-item": ("part of the file is cut or garbled", "parte del archivo está cortada o alterada"),
    "too-large": ("it is larger than the limit", "supera el tamaño máximo"),
    "bad-evidence": ("its evidence shows no fault", "sus pruebas no muestran ninguna falta"),
    "other-match": (
        "the records are of different matches",
        "las actas son de encuentros distintos",
    ),
    "bad-envelope": ("an entry has an impossible size", "una entrada tiene un tamaño imposible"),
    "bad-signature": ("a signature does not match", "una firma no corresponde"),
    "bad-link": ("an entry does not follow the one before", "una entrada no sigue a la anterior"),
    "fork": (
        "two different entries were signed for the same moment",
        "se firmaron dos entradas distintas para el mismo momento",
    ),
    "out-of-turn": ("the move was made out of turn", "la jugada se hizo fuera de turno"),
    "wrong-kind": ("it is not the step that was due", "no es el paso que tocaba"),
    "forged-resignation": ("the resignation is forged", "el abandono está falsificado"),
    "bad-coin": (
        "the coin was not opened as it was promised",
        "la moneda no se descubrió como se había prometido",
    ),
    "not-a-permutation": (
        "the secret is not proved to hold each of the ten colours once",
        "no se demuestra que el secreto tenga los diez colores una vez cada uno",
    ),
    "bad-guess": (
        "a guess has from one to ten colours, none twice",
        "un intento lleva de uno a diez colores, sin repetir",
    ),
    "false-answer": (
        "the answer does not agree with the hidden secret",
        "la respuesta no concuerda con el secreto escondido",
    ),
    "false-reveal": (
        "the secret shown is not the one that was hidden",
        "el secreto mostrado no es el que se escondió",
    ),
    "bad-bag-key": (
        "the key to the bag is not proved to be a real one",
        "no se demuestra que la clave de la bolsa sea auténtica",
    ),
    "bad-shuffle": (
        "the shuffle is not proved to keep the same tiles",
        "no se demuestra que la mezcla conserve las mismas fichas",
    ),
    "false-share": ("a tile was dealt falsely", "una ficha se repartió con engaño"),
    "tile-not-held": ("that tile is not in the hand", "esa ficha no está en la mano"),
    "tile-fits": (
        "drawing or passing is allowed only when no tile in hand fits",
        "solo se puede robar o pasar si no encaja ninguna ficha de la mano",
    ),
    "false-gift": (
        "the gift is not proved to be a tile from the giver's hand",
        "no se prueba que el regalo sea una ficha de la mano de quien lo da",
    ),
    "bad-move": ("this game has no such move", "esa jugada no existe en este juego"),
    "not-now": ("that move is not allowed at this point", "esa jugada no se permite ahora"),
    "bad-cell": (
        "a tile goes on a free cell of the board, beside another tile",
        "una ficha va en una casilla libre del tablero, junto a otra ficha",
    ),
    "bad-turn": (
        "the turn is 0, 1 or 2, and 0 for a first or one-colour tile",
        "el giro es 0, 1 o 2, y 0 para la primera ficha o una de un solo color",
    ),
    "no-match": (
        "the colours do not match along every shared side",
        "los colores no coinciden en todos los lados compartidos",
    ),
    "taboo-colour": ("that tile has a taboo colour", "esa ficha tiene un color tabú"),
    "bad-taboo": (
        "a taboo is a one-colour tile of one's own, changed at most once a turn",
        "un tabú es una ficha propia de un solo color, y cambia como mucho una vez por turno",
    ),
    "bad-limbo": (
        "a limbo is four to six joined tiles, in the shape that the match allows",
        "un limbo son de cuatro a seis fichas unidas, con la forma que permita el encuentro",
    ),
    "illegal": ("Not allowed: {why}.", "No se permite: {why}."),
    "verdict": ("Verdict: {verdict}", "Veredicto: {verdict}"),
    "outcome.valid": ("valid", "válida (valid)"),
    "outcome.unfinished": ("unfinished", "sin terminar (unfinished)"),
    "outcome.unsupported": ("unsupported", "no admitida (unsupported)"),
    "outcome.damaged": ("damaged", "dañada (damaged)"),
    "outcome.forked": ("forked", "bifurcada (forked)"),
    "outcome.cheated": ("cheated", "con trampa (cheated)"),
    "checked": (
        "All {count} entries check, signatures and proofs alike.",
        "Las {count} entradas son correctas, con sus firmas y demostraciones.",
    ),
    "checked.one": ("Its one entry checks.", "Su única entrada es correcta."),
    "no-reveal": (
        "A last reveal is missing, which changes nothing: every answer was proved.",
        "Falta mostrar un último secreto, lo que no cambia nada: cada respuesta se demostró.",
    ),
    "due": (
        "Games decided: {games}. The next entry was due from {name}. That accuses nobody, since "
        "anyone can cut a record short.",
        "Partidas decididas: {games}. La siguiente entrada le tocaba a {name}. Eso no acusa a "
        "nadie, pues cualquiera puede acortar un acta.",
    ),
    "pending": (
        "{name} has signed a resignation, which is not yet on the chain.",
        "{name} ha firmado su abandono, que aún no está en la cadena.",
    ),
    "cut": (
        "The file ends in the middle of an entry.",
        "El archivo acaba en mitad de una entrada.",
    ),
    "cheated": (
        "{name} (seat {seat}, key {fingerprint}) signed a wrong entry, number {entry}: {why} "
        "[{reason}, {requirement}].",
        "{name} (asiento {seat}, clave {fingerprint}) firmó una entrada incorrecta, la número "
        "{entry}: {why} [{reason}, {requirement}].",
    ),
    "forked": (
        "{name} (seat {seat}, key {fingerprint}) signed two different entries with the number "
        "{entry} [{reason}, {requirement}]. A restored or copied folder also causes this.",
        "{name} (asiento {seat}, clave {fingerprint}) firmó dos entradas distintas con el número "
        "{entry} [{reason}, {requirement}]. Una carpeta recuperada o copiada también lo provoca.",
    ),
    "damaged": (
        "This cannot be checked: {why} [{reason}]. That blames nobody; try the other player's "
        "record.",
        "No se puede comprobar: {why} [{reason}]. Eso no culpa a nadie; prueba con la otra acta.",
    ),
    "unsupported": (
        "This program cannot judge the record: {why}. Try a newer one.",
        "Este programa no puede juzgar el acta: {why}. Prueba con uno más reciente.",
    ),
    "evidence": (
        "The evidence is in {record}. Anyone can check it with 'toprench verify'.",
        "Las pruebas están en {record}. Cualquiera puede comprobarlas con 'toprench verify'.",
    ),
    "unsigned": (
        "  No entry here is signed by that key, so nothing shows that its owner took part.",
        "  Ninguna entrada lleva esa firma, así que nada muestra que su dueño participara.",
    ),
    "apart": (
        "The two records are of different matches: this one says nothing of the other, and a "
        "name in it may stand for another key.",
        "Las dos actas son de encuentros distintos: esta no dice nada de la otra, y un mismo "
        "nombre puede tener aquí otra clave.",
    ),
    "agree": ("The two records agree.", "Las dos actas coinciden."),
    "seat": (
        "Seat {seat}: {name}, key {fingerprint}",
        "Asiento {seat}: {name}, clave {fingerprint}",
    ),
    "head": ("Head: {head}", "Cabeza: {head}"),
    "progress": ("Checking", "Comprobando"),
}
