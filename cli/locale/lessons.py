"""What a first practice game teaches. A lesson must fit two rows of 78 columns."""

MESSAGES = {
    "toprench.secret": (
        "Each of you hides the ten colours in some order. Then you take turns to guess the "
        "other's order.",
        "Cada cual esconde los diez colores en un orden. Después, por turnos, intentáis adivinar "
        "el orden del otro.",
    ),
    "toprench.guess": (
        "A guess has one to ten pieces. To win you must be first to find the place of gold, and "
        "also first to get all ten.",
        "Un intento lleva de una a diez piezas. Para ganar hay que acertar antes que el rival el "
        "sitio del dorado, y también las diez piezas.",
    ),
    "toprench.answer": (
        "The answer counts the pieces that are on their right place, without saying which. It "
        "does say whether gold is one of them.",
        "La respuesta cuenta las piezas que están en su sitio, sin decir cuáles. Sí dice si el "
        "dorado es una de ellas.",
    ),
    "toprench.positions": (
        "The answer marks each piece that is on its right place. Keep those, and move the others.",
        "La respuesta señala cada pieza que está en su sitio. Deja esas y mueve las demás.",
    ),
    "toprench.gold": (
        "Nobody has found gold yet. Try it on a new place in each guess: whoever finds it first "
        "cannot lose the game.",
        "Nadie ha encontrado aún el dorado. Pruébalo en otro hueco en cada intento: quien lo "
        "encuentra primero ya no puede perder.",
    ),
    "toprench.gold-ours": (
        "You have gold. Get all ten first and you win. If your opponent does that first, the "
        "game is drawn.",
        "Tienes el dorado. Si aciertas las diez antes que tu rival, ganas. Si se te adelanta, "
        "hay empate.",
    ),
    "toprench.zero": (
        "An answer of 0 is a good one: every piece of that guess is ruled out, and the notebook "
        "has crossed them off.",
        "Un 0 es una buena respuesta: descarta todas las piezas de ese intento, y el cuaderno ya "
        "las ha tachado.",
    ),
    "toprench.notebook": (
        "The notebook has a cell for each colour on each place. It notes what the answers say "
        "outright. The reasoning, and its marks, are yours.",
        "El cuaderno tiene una casilla por color y hueco. Anota lo que dicen sin más las "
        "respuestas. Razonar y marcar el resto es cosa tuya.",
    ),
    "toprench.agree": (
        "A guess can be the secret only if it shares with each earlier guess exactly as many "
        "pieces as that one scored.",
        "Un intento solo puede ser el secreto si comparte con cada intento anterior tantas "
        "piezas como aciertos tuvo aquel.",
    ),
    "tonomi.join": (
        "A tile goes beside another, and the colours must match along every side that touches. "
        "It may be turned, but not flipped.",
        "Una ficha va junto a otra, y los colores deben coincidir en cada lado que toca. Se "
        "puede girar, pero no voltear.",
    ),
    "basic.aim": (
        "Nobody wins here: the tiles make a picture. Each comes from the bag, and you put it "
        "wherever it fits and pleases you.",
        "Aquí nadie gana: las fichas forman un mosaico. Cada una sale de la bolsa, y la pones "
        "donde encaje y más te guste.",
    ),
    "basic.aside": (
        "A tile that fits nowhere is set aside. Keep many colours open at the edge, and fewer "
        "will be. The game ends with the bag.",
        "La ficha que no encaja se aparta. Deja muchos colores abiertos en el borde y se "
        "apartarán menos. La partida acaba con la bolsa.",
    ),
    "penta.aim": (
        "Be the first to run out of tiles. On your turn you must place one if you can, and you "
        "draw one only if you cannot.",
        "Gana quien se queda antes sin fichas. En tu turno debes poner una si puedes, y solo "
        "robas si no puedes.",
    ),
    "penta.draw": (
        "None of your tiles can be placed, so you draw one. That tells the others which colours "
        "you lack.",
        "No puedes poner ninguna ficha, así que robas una. Con eso los demás saben qué colores "
        "te faltan.",
    ),
    "penta.keep": (
        "You may place the tile that you drew, if it fits, or keep it. You draw only one in a "
        "turn.",
        "Puedes poner la ficha robada, si encaja, o quedártela. Solo se roba una por turno.",
    ),
    "penta.pass": (
        "With the bag empty, you pass if you cannot place. If nobody can go on, the smallest "
        "hand wins.",
        "Con la bolsa vacía, pasas si no puedes poner. Si nadie puede seguir, gana quien tenga "
        "menos fichas.",
    ),
    "tabu.taboo": (
        "You may lay a one-colour tile face up. Then nobody, not even you, may place a tile with "
        "that colour until you take it back.",
        "Puedes mostrar una ficha de un solo color. Nadie, ni tú, podrá poner fichas con ese "
        "color hasta que la retires.",
    ),
    "tabu.lift": (
        "A laid taboo still counts in your hand. You may take it back on your turn, and must do "
        "so before you can place it.",
        "Tu tabú sigue contando en tu mano. Puedes retirarlo en tu turno, y debes hacerlo antes "
        "de poner esa ficha.",
    ),
    "tabu.end": (
        "In Tabú you end your turn yourself, since you may still lay or take back a taboo after "
        "your move.",
        "En Tabú terminas tú el turno, porque tras tu jugada aún puedes poner o retirar un tabú.",
    ),
    "tabu.forbidden": (
        "A one-colour tile has been laid face up, and its colour is taboo. Nobody may place a "
        "tile with it until its owner takes it back.",
        "Hay una ficha de un solo color a la vista, y ese color es tabú. Nadie puede poner "
        "fichas con él hasta que su dueño la retire.",
    ),
    "guerra.draw": (
        "Take turns to draw a tile. If it shares a colour with the one before, you take the "
        "pile. If not, it goes on top.",
        "Por turnos se saca una ficha. Si comparte un color con la anterior, te llevas el "
        "montón. Si no, va encima.",
    ),
    "guerra.take": (
        "The tile that takes a pile begins the next. When the bag is empty, whoever has taken "
        "most tiles wins. It is all luck.",
        "La ficha que se lleva un montón empieza el siguiente. Al vaciarse la bolsa, gana quien "
        "se haya llevado más. Todo es suerte.",
    ),
    "limbo.aim": (
        "Collect four to six tiles that join up, and lay them as a limbo. Each turn you get "
        "tiles, may lay or add, and then give one away.",
        "Reúne de cuatro a seis fichas que encajen y bájalas como un limbo. En cada turno "
        "recibes fichas, puedes bajar o añadir, y das una.",
    ),
    "limbo.lay": (
        "You can lay a limbo now, tile by tile. Each of its tiles scores 1 for you, and each "
        "tile left in your hand costs 1.",
        "Ya puedes bajar un limbo, ficha a ficha. Cada una de sus fichas te suma 1, y cada ficha "
        "que quede en tu mano te resta 1.",
    ),
    "limbo.add": (
        "You can add tiles to anyone's limbo, up to six. They leave your hand, but they score "
        "for the owner of that limbo.",
        "Puedes añadir fichas al limbo de cualquiera, hasta seis. Salen de tu mano, pero puntúan "
        "para el dueño de ese limbo.",
    ),
    "limbo.give": (
        "A turn ends with a gift to the next player. A tile that shares no colour with your "
        "others is the easiest to spare.",
        "El turno acaba dando una ficha al siguiente. La que menos falta hace es la que no "
        "comparte color con las demás.",
    ),
    "limbo.end": (
        "The game ends when someone has no tiles, when everyone has a limbo of six, or with the "
        "bag. The highest score wins.",
        "La partida acaba si alguien se queda sin fichas, si todos tienen un limbo de seis, o "
        "con la bolsa. Gana la puntuación más alta.",
    ),
}
