"""The rules of every game. cli/client/play/rulebook.py puts these in order."""

MESSAGES = {
    "contents": (
        "Here are Toprench, a duel of guessing, and the six games that are played with Tonomi "
        "tiles: basic, solitaire, penta, tabu, guerra and limbo. For one game alone, name it: "
        "toprench rules penta. Where the published rules leave a point open, a * marks how we "
        "settled it.",
        "Aquí están Toprench, un duelo de adivinar, y los seis juegos de las fichas Tonomi: "
        "basic, solitaire, penta, tabu, guerra y limbo. Para ver uno solo, nómbralo: toprench "
        "rules penta. Donde las reglas publicadas dejan algo abierto, un * señala cómo lo hemos "
        "resuelto.",
    ),
    "ruling": ("Our ruling: {text}", "Decisión nuestra: {text}"),
    "toprench.secret": (
        "Each of two players hides a secret: these ten colours, in any order, on ten places.",
        "Cada uno de los dos jugadores esconde un secreto: estos diez colores, en el orden que "
        "quiera, en diez casillas.",
    ),
    "toprench.guess": (
        "You take turns to guess each other's secret. A guess puts one to ten pieces on the "
        "places, and no colour twice.",
        "Por turnos, cada cual intenta adivinar el secreto del otro. Un intento pone de una a "
        "diez piezas en las casillas, sin repetir color.",
    ),
    "toprench.answer": (
        "The answer says how many pieces are on their right place, and adds 'gold' if the gold "
        "piece is one of them. Leave what seems right, move the rest, and guess again.",
        "La respuesta dice cuántas piezas están en su sitio, y añade «dorado» si la dorada es una "
        "de ellas. Deja lo que parezca bien, mueve el resto y vuelve a intentarlo.",
    ),
    "toprench.win": (
        "There are two objectives: be the first to hit gold, and be the first to get all ten. The "
        "game ends when someone gets all ten. That player wins if they were also first to gold, "
        "even in that very guess. If not, the game is drawn and you play again with new secrets.",
        "Hay dos objetivos: acertar el dorado antes que el rival y acertar los diez antes que el "
        "rival. La partida acaba cuando alguien acierta los diez. Gana si también fue el primero "
        "con el dorado, aunque sea en ese mismo intento. Si no, hay empate y se juega de nuevo "
        "con otros secretos.",
    ),
    "toprench.shapes": (
        "The board is a line with the score box beside it, or a circle with the box in its centre "
        "and place 1 at the top, counting clockwise. The game is the same on both.",
        "El tablero es una línea con el marcador al lado, o un círculo con el marcador en el "
        "centro y la casilla 1 arriba, contando en el sentido del reloj. El juego es el mismo en "
        "los dos.",
    ),
    "toprench.typing": (
        "To type a guess, name the colours in order, with - for an empty place: gold - red. The "
        "published form, D | | R, works too.",
        "Para escribir un intento, nombra los colores en orden, con - en las casillas vacías: "
        "dorado - rojo. También vale la forma publicada, D | | R.",
    ),
    "toprench.ruling.hits": (
        "apart from gold, the answer does not say which pieces are right.",
        "salvo la dorada, la respuesta no dice qué piezas están bien.",
    ),
    "toprench.ruling.purple": (
        "the published rules call one piece both purple and indigo, so either name means it.",
        "las reglas publicadas llaman a una misma pieza morado y añil, así que valen los dos "
        "nombres.",
    ),
    "toprench.ruling.match": (
        "a win scores 1. A game is drawn after 200 guesses each. After 100 games the match goes "
        "to whoever has won more, or to nobody.",
        "cada victoria vale 1. Tras 200 intentos de cada uno, la partida es un empate. Tras 100 "
        "partidas, el encuentro es de quien haya ganado más, o de nadie.",
    ),
    "toprench.option.games": (
        "--games N: the first to win N games takes the match (default 1).",
        "--games N: gana el encuentro quien llegue antes a N victorias (por defecto, 1).",
    ),
    "option.feedback": (
        "--feedback positions: the answer also says which places are right.",
        "--feedback positions: la respuesta dice también qué casillas están bien.",
    ),
    "option.equal-turns": (
        "--equal-turns: if the starter gets all ten, the other has one last guess. An objective "
        "reached in the same round is shared. To win you need both, and at least one of them "
        "alone.",
        "--equal-turns: si quien empezó acierta los diez, el otro tiene un último intento. Un "
        "objetivo logrado en la misma ronda se comparte. Para ganar hacen falta los dos, y al "
        "menos uno sin compartir.",
    ),
    "toprench.credit": (
        "Toprench is by Mike Resnick and Mike Nelson.",
        "Toprench es obra de Mike Resnick y Mike Nelson.",
    ),
    "tonomi.title": ("Tonomi: the tiles", "Tonomi: las fichas"),
    "tonomi.tiles": (
        "A tile is a triangle in two halves, and there is one for every ordered pair of colours: "
        "81 tiles with nine colours. Each colour has a letter. Held point up, tile AB has A on "
        "the left and B on the right. You may turn a tile, but not flip it.",
        "Una ficha es un triángulo de dos mitades, y hay una por cada par ordenado de colores: 81 "
        "fichas con nueve colores. Cada color tiene una letra. Con la punta hacia arriba, la "
        "ficha AB tiene A a la izquierda y B a la derecha. Las fichas se pueden girar, pero no "
        "voltear.",
    ),
    "tonomi.join": (
        "The basic rule: a new tile must share a side with a tile on the table, and its colours "
        "must match along every side that it shares.",
        "La regla básica: cada ficha nueva debe compartir un lado con otra de la mesa, y sus "
        "colores deben coincidir a lo largo de todos los lados que comparta.",
    ),
    "tonomi.ruling.cut": (
        "we could not see the published pictures. Our tiles are divided from one corner to the "
        "middle of the opposite side.",
        "no pudimos ver las imágenes publicadas. Nuestras fichas se dividen desde un vértice "
        "hasta el centro del lado opuesto.",
    ),
    "tonomi.ruling.board": (
        "the play area is a hexagon, and the first tile goes at its centre.",
        "la zona de juego es un hexágono, y la primera ficha va en su centro.",
    ),
    "tonomi.ruling.deal": (
        "two to six can play, and the turn goes round in the order of the seats. Hands are dealt "
        "a tile at a time, beginning with the starter. Equal best scores share the win.",
        "juegan de dos a seis, y el turno sigue el orden de los asientos. Se reparte "
        "ficha a ficha, desde quien empieza. Si hay empate en cabeza, la victoria se comparte.",
    ),
    "tonomi.ruling.secret": (
        "a tile drawn into your hand is secret.",
        "la ficha que robas para tu mano es secreta.",
    ),
    "option.colours": (
        "--colours N: play with 3 to 12 colours (default 9). Penta, Tabú and Limbo need at least "
        "4.",
        "--colours N: juega con entre 3 y 12 colores (por defecto, 9). Penta, Tabú y Limbo "
        "necesitan al menos 4.",
    ),
    "option.games": (
        "--games N: play N games, up to 100, and add up the scores.",
        "--games N: juega N partidas, hasta 100, y suma los puntos.",
    ),
    "option.board": (
        "--board K: a hexagon of side 2 to 12 (default 5, or more with over nine colours). "
        "--board none is a bare table.",
        "--board K: un hexágono de lado 2 a 12 (por defecto, 5, o más con más de nueve colores). "
        "--board none es una mesa sin tablero.",
    ),
    "option.open-draws": (
        "--open-draws: everyone sees a drawn tile until the next move, as a test of memory. The "
        "first five stay secret.",
        "--open-draws: todos ven la ficha robada hasta la jugada siguiente, para poner a prueba "
        "la memoria. Las cinco primeras siguen siendo secretas.",
    ),
    "option.limbo-shape": (
        "--limbo-shape fan: all the tiles of a limbo must meet at one point, which makes for a "
        "longer game.",
        "--limbo-shape fan: todas las fichas de un limbo deben tocar un mismo punto, lo que "
        "alarga la partida.",
    ),
    "tonomi.credit": (
        "Tonomi and its games were published on the blog cosasquequierocontar-fbm.blogspot.com.",
        "Tonomi y sus juegos se publicaron en el blog cosasquequierocontar-fbm.blogspot.com.",
    ),
    "basic.play": (
        "Take turns to draw a tile for all to see. If it fits, put it wherever you like it best. "
        "If it fits nowhere, it is set aside.",
        "Por turnos, se saca una ficha a la vista de todos. Si encaja, ponla donde más te guste. "
        "Si no encaja en ningún sitio, se aparta.",
    ),
    "basic.end": (
        "The game ends when the bag is empty. Nobody wins: you make a picture together, and "
        "toprench export keeps it.",
        "La partida acaba al vaciarse la bolsa. Nadie gana: se trata de crear un mosaico en "
        "compañía, y toprench export lo guarda.",
    ),
    "solitaire.play": (
        "The basic game for one. Draw a tile, and put it wherever it fits and pleases you. A tile "
        "that fits nowhere is set aside.",
        "El juego básico para una persona. Saca una ficha y ponla donde encaje y más te guste. La "
        "que no encaja en ningún sitio se aparta.",
    ),
    "solitaire.end": (
        "The game ends when the bag is empty. There is no score, but you may try to leave no tile "
        "aside; 'undo' takes a move back, and 'hint' suggests one.",
        "La partida acaba al vaciarse la bolsa. No hay puntos, pero puedes intentar no apartar "
        "ninguna ficha; «deshacer» retira una jugada, y «pista» sugiere una.",
    ),
    "penta.deal": (
        "Each player gets five tiles, and the next one from the bag starts the table.",
        "Cada jugador recibe cinco fichas, y la siguiente de la bolsa abre la mesa.",
    ),
    "penta.turn": (
        "On your turn you must place a tile if you can. Only if you cannot, draw one: you may "
        "place it at once, or keep it.",
        "En tu turno debes colocar una ficha si puedes. Solo si no puedes, robas una: puedes "
        "colocarla en el acto o quedártela.",
    ),
    "penta.end": (
        "The first to run out of tiles wins. Your score is the number left in your hand, so over "
        "several games the lowest total wins.",
        "Gana quien se queda antes sin fichas. Tus puntos son las fichas que te quedan, así que a "
        "varias partidas gana la suma más baja.",
    ),
    "penta.ruling.blocked": (
        "once the bag is empty, a player who cannot place passes. The game is blocked when "
        "everyone has passed in a row, or when no remaining tile fits anywhere. Then the smallest "
        "hand wins.",
        "con la bolsa vacía, quien no puede colocar pasa. La partida se bloquea cuando todos "
        "pasan seguidos, o cuando ninguna ficha restante encaja. Gana entonces quien tenga menos "
        "fichas.",
    ),
    "tabu.play": (
        "Play Penta, with one more weapon. On your turn you may lay a one-colour tile of yours "
        "face up. Its colour is then taboo: nobody, not even you, may place a tile that has it, "
        "until you take yours back on one of your turns.",
        "Se juega como Penta, con un arma más. En tu turno puedes poner boca arriba una ficha "
        "tuya de un solo color. Ese color pasa a ser tabú: nadie, ni siquiera tú, puede colocar "
        "fichas que lo lleven hasta que la recojas en uno de tus turnos.",
    ),
    "tabu.ruling.turn": (
        "in a turn you place, draw or pass once, and then say that you have finished. You may lay "
        "or take back taboos before and after, but each tile changes only once a turn. After "
        "drawing, first place or keep the drawn tile.",
        "en cada turno colocas, robas o pasas una vez, y luego dices que has terminado. Puedes "
        "poner o recoger tabúes antes y después, pero cada ficha cambia solo una vez por turno. "
        "Tras robar, primero coloca o quédate la ficha robada.",
    ),
    "tabu.ruling.forced": (
        "whether you can place depends on the taboos of that moment. You never have to take one "
        "back, and may lay one that makes you draw.",
        "que puedas colocar depende de los tabúes de ese momento. Nunca tienes que recoger uno, y "
        "puedes poner uno que te obligue a robar.",
    ),
    "tabu.ruling.hand": (
        "a laid tile still counts as in your hand, and you must take it back before placing it. "
        "Placing your last tile ends the game at once.",
        "la ficha puesta como tabú sigue contando en tu mano, y hay que recogerla antes de "
        "colocarla. Colocar la última ficha acaba la partida en el acto.",
    ),
    "tabu.ruling.blocked": (
        "the game is blocked after two full rounds of passes with an empty bag, or when no "
        "remaining tile would fit even without taboos.",
        "la partida se bloquea tras dos rondas enteras de pases con la bolsa vacía, o cuando "
        "ninguna ficha restante encajaría ni siquiera sin tabúes.",
    ),
    "guerra.play": (
        "Take turns to draw a tile for all to see. If it shares a colour with the tile drawn just "
        "before, you take the pile, and your tile begins a new one. If not, it goes on top of the "
        "pile.",
        "Por turnos, se saca una ficha a la vista de todos. Si comparte un color con la que salió "
        "justo antes, te llevas el montón y tu ficha empieza otro. Si no, va encima del montón.",
    ),
    "guerra.end": (
        "When the bag is empty, whoever has taken most tiles wins. It is all luck.",
        "Al vaciarse la bolsa, gana quien se haya llevado más fichas. Todo es suerte.",
    ),
    "guerra.ruling.pile": ("nobody gets the last pile.", "el último montón no es de nadie."),
    "limbo.what": (
        "A limbo is a little table of its own: four to six tiles, joined by the basic rule.",
        "Un limbo es una mesita aparte: de cuatro a seis fichas unidas según la regla básica.",
    ),
    "limbo.deal": (
        "Each player gets five tiles. The very first turn begins by drawing two. Every later turn "
        "begins by taking the tile that was passed to you, and drawing one.",
        "Cada jugador recibe cinco fichas. El primer turno de la partida empieza robando dos. Los "
        "demás empiezan tomando la ficha que te han pasado y robando una.",
    ),
    "limbo.lay": (
        "Then you may do one thing: lay a new limbo of your own, or add tiles to anyone's limbo, "
        "up to six in all.",
        "Después puedes hacer una sola cosa: bajar un limbo nuevo, o añadir fichas al limbo de "
        "cualquiera, hasta seis en total.",
    ),
    "limbo.pass": (
        "End your turn by passing a tile from your hand to the next player. Nobody else sees it.",
        "Termina el turno pasando una ficha de tu mano al siguiente jugador. Nadie más la ve.",
    ),
    "limbo.end": (
        "The game ends when someone has no tiles, or when everyone has a limbo of six. You score "
        "the tiles in your limbos less those in your hand. The highest score wins, no matter who "
        "went out.",
        "La partida acaba cuando alguien se queda sin fichas, o cuando todos tienen un limbo de "
        "seis. Sumas las fichas de tus limbos y restas las de tu mano. Gana la puntuación más "
        "alta, cierre quien cierre.",
    ),
    "limbo.ruling.own": (
        "you may own several limbos, and they score for you whoever added to them.",
        "puedes tener varios limbos, y puntúan para ti aunque otro les haya añadido fichas.",
    ),
    "limbo.ruling.pass": (
        "you must pass a tile, which may be the one you were just given. The end is checked after "
        "laying and again after passing. The game also ends when the bag cannot supply the next "
        "turn.",
        "es obligatorio pasar una ficha, que puede ser la que acabas de recibir. El final se "
        "comprueba tras bajar y otra vez tras pasar. La partida acaba también cuando la bolsa no "
        "da para el turno siguiente.",
    ),
    "limbo.ruling.games": (
        "games are short, so a match for two is six of them. With more players it is one game for "
        "each, and limbos are fans. --games and --limbo-shape change that.",
        "las partidas son cortas, así que un encuentro entre dos tiene seis. Con más jugadores hay "
        "una por cabeza, y los limbos son abanicos. --games y --limbo-shape lo cambian.",
    ),
    "match.title": ("In every match", "En todo encuentro"),
    "match.ruling.start": (
        "a coin decides who starts the first game. After that you take turns to start.",
        "una moneda decide quién empieza la primera partida. Después se empieza por turnos.",
    ),
    "match.ruling.resign": (
        "you may resign at any time. With two players the other then wins the match, if the game "
        "has winners. With more, nobody wins it, and the rest may play on with their scores. The "
        "open game is not scored, and nothing is revealed.",
        "puedes abandonar en cualquier momento. Entre dos, tu rival gana entonces el encuentro, "
        "si el juego tiene ganador. Con más, nadie lo gana, y los demás pueden seguir con su "
        "puntuación. La partida en curso no puntúa y no se revela nada.",
    ),
    "caption.secret": ("the secret", "el secreto"),
    "caption.hits": ("answer: {count}", "respuesta: {count}"),
    "caption.gold": ("answer: {count}, gold", "respuesta: {count}, dorado"),
    "caption.tile": ("tile AB", "ficha AB"),
    "caption.mirror": ("BA, its mirror image", "BA, su reflejo"),
    "caption.one-colour": ("AA, of one colour", "AA, de un solo color"),
    "caption.plain-side": (
        "B meets B: any tile with B fits here",
        "B toca B: encaja toda ficha con B",
    ),
    "caption.split-side": (
        "Only the mirror image fits a two-colour side",
        "En un lado de dos colores solo encaja el reflejo",
    ),
    "caption.mosaic": ("A picture after six tiles", "Un mosaico tras seis fichas"),
    "caption.table": ("The table", "La mesa"),
    "caption.fits": ("AD fits, beside A", "AD encaja, junto a A"),
    "caption.fits-too": ("CE fits, beside C", "CE encaja, junto a C"),
    "caption.no-fit": ("DF fits nowhere", "DF no encaja"),
    "caption.laid": ("CC is laid: C is taboo", "CC a la vista: C es tabú"),
    "caption.forbidden": ("CE may not be placed", "CE no se puede colocar"),
    "caption.pile-1": ("AB begins the pile", "AB empieza el montón"),
    "caption.pile-2": ("CD goes on the pile", "CD va al montón"),
    "caption.pile-3": ("So does EF", "EF también"),
    "caption.taker": ("FA shares F: it takes those three", "FA comparte F: se lleva las tres"),
    "caption.limbo": (
        "A limbo of four, with room for two more",
        "Un limbo de cuatro, que admite otras dos",
    ),
    "caption.fan": (
        "A limbo of six, which is also a fan",
        "Un limbo de seis, que además es un abanico",
    ),
}
