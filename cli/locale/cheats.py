"""What each cheat of the gallery tries, by its name."""

MESSAGES = {
    "coin-flipped": (
        "The cheater opens its coin the other way, to choose who starts.",
        "El tramposo destapa su moneda por la otra cara, para elegir quién empieza.",
    ),
    "repeated-colour": (
        "The cheater hides a secret that has one colour twice.",
        "El tramposo esconde un secreto con un color repetido.",
    ),
    "no-gold": (
        "The cheater hides a secret with no gold in it.",
        "El tramposo esconde un secreto sin dorado.",
    ),
    "negative-pieces": (
        "The cheater hides a secret with two pieces here and minus one there, so that the sums "
        "look right.",
        "El tramposo esconde un secreto con dos piezas aquí y menos una allá, para que las sumas "
        "cuadren.",
    ),
    "commitment-copied": (
        "The cheater hands in a copy of the opponent's sealed secret as its own.",
        "El tramposo presenta como suya una copia del secreto sellado de su rival.",
    ),
    "gold-everywhere": (
        "The cheater guesses gold on all ten places at once.",
        "El tramposo prueba el dorado en las diez casillas a la vez.",
    ),
    "wrong-count": (
        "The cheater answers a guess with a false number of hits.",
        "El tramposo responde a un intento con un número falso de aciertos.",
    ),
    "gold-denied": (
        "The cheater says that the gold piece is wrong when it is right.",
        "El tramposo niega el dorado cuando su rival lo ha acertado.",
    ),
    "gold-invented": (
        "The cheater says that the gold piece is right when it is wrong.",
        "El tramposo da por acertado el dorado cuando no lo está.",
    ),
    "secret-changed": (
        "The cheater swaps two pieces of its secret in mid-game, keeping every earlier answer "
        "true.",
        "El tramposo intercambia dos piezas de su secreto a media partida, sin contradecir "
        "ninguna respuesta anterior.",
    ),
    "reveal-hash-only": (
        "The cheater seals two different secrets, and reveals the one that it did not play with.",
        "El tramposo sella dos secretos distintos y revela aquel con el que no jugó.",
    ),
    "reveal-cells-only": (
        "The cheater seals two different secrets, and reveals one that does not open its hash.",
        "El tramposo sella dos secretos distintos y revela uno que no corresponde a su hash.",
    ),
    "identity-key": (
        "The cheater locks the bag with a key that locks nothing.",
        "El tramposo cierra la bolsa con una clave que no cierra nada.",
    ),
    "rogue-key": (
        "The cheater picks a key that cancels the opponent's, so as to see every tile.",
        "El tramposo elige una clave que anula la de su rival, para ver todas las fichas.",
    ),
    "proof-other-seat": (
        "The cheater hands in the opponent's key and proof as its own.",
        "El tramposo presenta como suyas la clave y la prueba de su rival.",
    ),
    "proof-other-game": (
        "The cheater uses its key and proof from the game before.",
        "El tramposo reutiliza su clave y su prueba de la partida anterior.",
    ),
    "proof-other-match": (
        "The cheater uses a proof that was made for another match.",
        "El tramposo usa una prueba hecha para otro encuentro.",
    ),
    "tile-duplicated": (
        "The cheater copies one tile over another while shuffling.",
        "El tramposo copia una ficha encima de otra al barajar.",
    ),
    "tile-dropped": (
        "The cheater takes a tile out of the bag while shuffling, and leaves a blank.",
        "El tramposo saca una ficha de la bolsa al barajar y deja una en blanco.",
    ),
    "tile-swapped": (
        "The cheater swaps a tile for one from another set while shuffling.",
        "El tramposo cambia una ficha por otra de un juego distinto al barajar.",
    ),
    "tiles-marked": (
        "The cheater marks two tiles while shuffling, with marks that cancel out.",
        "El tramposo marca dos fichas al barajar, con marcas que se anulan entre sí.",
    ),
    "short-bag": (
        "The cheater hands back a well shuffled bag that is one tile short.",
        "El tramposo devuelve una bolsa bien barajada a la que le falta una ficha.",
    ),
    "false-share": (
        "The cheater deals with a false share, to change a tile that the opponent gets.",
        "El tramposo reparte con una parte de descifrado falsa, para cambiar una ficha de su "
        "rival.",
    ),
    "weak-challenge": (
        "The cheater deals false shares with a forged proof that a careless checker would accept.",
        "El tramposo reparte con partes de descifrado falsas y una prueba falsificada que un "
        "verificador descuidado aceptaría.",
    ),
    "share-withheld": (
        "The cheater deals one tile fewer than is due.",
        "El tramposo reparte una ficha menos de las que debe.",
    ),
    "invalid-point": (
        "The cheater sends a key that is not a point of the group.",
        "El tramposo envía una clave que no es un punto del grupo.",
    ),
    "second-point-encoding": (
        "The cheater disguises a forbidden key by writing it in a second way.",
        "El tramposo disfraza una clave prohibida escribiéndola de otra manera.",
    ),
    "second-scalar-encoding": (
        "The cheater writes a number of a proof in a second way.",
        "El tramposo escribe de otra manera un número de una prueba.",
    ),
    "tile-not-held": (
        "The cheater places a tile that it does not hold.",
        "El tramposo coloca una ficha que no tiene.",
    ),
    "tile-played-twice": (
        "The cheater places a tile that it has already played.",
        "El tramposo coloca una ficha que ya había jugado.",
    ),
    "no-match": (
        "The cheater places a tile where its colours do not match.",
        "El tramposo coloca una ficha donde sus colores no casan.",
    ),
    "tile-on-tile": (
        "The cheater places a tile on top of another.",
        "El tramposo coloca una ficha encima de otra.",
    ),
    "two-tiles": (
        "The cheater places two tiles in one turn.",
        "El tramposo coloca dos fichas en un solo turno.",
    ),
    "draw-while-fits": (
        "The cheater draws although a hidden tile in its hand fits.",
        "El tramposo roba aunque le encaja una ficha oculta de su mano.",
    ),
    "pass-while-fits": (
        "The cheater passes although a hidden tile in its hand fits.",
        "El tramposo pasa aunque le encaja una ficha oculta de su mano.",
    ),
    "early-pass": (
        "The cheater passes while there are still tiles to draw.",
        "El tramposo pasa cuando aún quedan fichas por robar.",
    ),
    "taboo-colour": (
        "The cheater places a tile with a colour that is taboo.",
        "El tramposo coloca una ficha con un color que es tabú.",
    ),
    "false-taboo": (
        "The cheater lays a two-colour tile as a taboo.",
        "El tramposo pone como tabú una ficha de dos colores.",
    ),
    "broken-limbo": (
        "The cheater lays a limbo whose last tile does not match.",
        "El tramposo baja un limbo cuya última ficha no casa.",
    ),
    "small-limbo": (
        "The cheater lays a limbo of only three tiles.",
        "El tramposo baja un limbo de solo tres fichas.",
    ),
    "out-of-turn": (
        "The cheater guesses twice in a row.",
        "El tramposo hace dos intentos seguidos.",
    ),
    "answer-skipped": (
        "The cheater makes a guess of its own instead of answering.",
        "El tramposo hace su propio intento en vez de responder.",
    ),
    "not-msgpack": (
        "The cheater signs a move that cannot be read.",
        "El tramposo firma una jugada ilegible.",
    ),
    "second-body-encoding": (
        "The cheater signs a move that two programs could read in two ways.",
        "El tramposo firma una jugada que dos programas podrían leer de dos maneras.",
    ),
    "extra-field": (
        "The cheater slips an answer of its own into its guess.",
        "El tramposo cuela en su intento una respuesta inventada.",
    ),
    "forged-resignation": (
        "The cheater forges the opponent's resignation.",
        "El tramposo falsifica el abandono de su rival.",
    ),
    "fork": (
        "The cheater signs two different guesses for the same turn, to keep the better one.",
        "El tramposo firma dos intentos distintos para el mismo turno, para quedarse con el mejor.",
    ),
    "walk-away": (
        "The cheater pulls the cable when it is about to lose.",
        "El tramposo se desconecta cuando está a punto de perder.",
    ),
    "framing": (
        "The cheater plays fairly, then edits the record to make the opponent look like a liar.",
        "El tramposo juega limpio y luego retoca el registro para que parezca que su rival mintió.",
    ),
}
