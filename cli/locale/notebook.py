"""The Toprench notebook, the aids of practice, and the reasons for a hint."""

MESSAGES = {
    "title": ("Notebook", "Cuaderno"),
    "none": (
        "The notebook is for the players of a game of Toprench.",
        "El cuaderno es para quienes juegan una partida de Toprench.",
    ),
    "legend": (
        "Y sure, x ruled out: by the answers. (Y), (x): your marks. -: what follows.\n"
        "To mark: sure 3 red, out 3 red blue, unmark 3 red.",
        "S seguro, x descartado: por las respuestas. (S), (x): tus marcas. -: se deduce.\n"
        "Para marcar: seguro 3 rojo, descartar 3 rojo azul, desmarcar 3 rojo.",
    ),
    "sure-sign": ("Y", "S"),
    "how-to-mark": (
        "Give a place from 1 to 10 and then a colour, as in: {order} 3 red",
        "Escribe un hueco del 1 al 10 y luego un color, como en: {order} 3 rojo",
    ),
    "one-sure": (
        "Only one colour can be sure on a place.",
        "Solo un color puede ser seguro en un hueco.",
    ),
    "known.sure": (
        "The answers already show that {colour} is on place {place}.",
        "Las respuestas ya dicen que el {colour} está en el hueco {place}.",
    ),
    "known.out": (
        "The answers have already ruled out {colour} on place {place}.",
        "Las respuestas ya han descartado el {colour} en el hueco {place}.",
    ),
    "marks.set-aside": (
        "Your notebook marks were damaged, so you start without them. The file is now {path}",
        "Las marcas de tu cuaderno estaban dañadas, y empiezas sin ellas. El archivo es ahora "
        "{path}",
    ),
    "marks.left": (
        "This version cannot read your notebook marks, and will save no new ones over {path}",
        "Esta versión no puede leer las marcas de tu cuaderno, y no guardará otras sobre {path}",
    ),
    "marks.unsaved": (
        "Your notebook marks could not be saved, and last only until you leave: {path}",
        "Las marcas de tu cuaderno no se han podido guardar, y durarán hasta que salgas: {path}",
    ),
    "gold.theirs": (
        "{name} has gold first. A draw is now your best result: get all ten first.",
        "{name} tiene el dorado. Ya solo puedes empatar: acierta antes las diez.",
    ),
    "gold.sharable": (
        "{name} has hit gold. Hit it with this guess, or a draw is your best result.",
        "{name} tiene el dorado. Aciértalo en este intento, o solo podrás empatar.",
    ),
    "standing.ours": ("You have gold: you cannot lose.", "Tienes el dorado: no puedes perder."),
    "standing.shared": (
        "Gold is shared: all ten decide.",
        "Dorado compartido: deciden las diez.",
    ),
    "standing.sharable": (
        "Hit gold now to share it.",
        "Acierta ya el dorado para compartirlo.",
    ),
    "standing.theirs": (
        "Gold is lost: a draw is the best result.",
        "Sin el dorado, lo mejor es el empate.",
    ),
    "ask-repeat": (
        "This is your guess {number} again, and it will get the same answer. Send it anyway?",
        "Este es otra vez tu intento {number}, y tendrá la misma respuesta. ¿Lo envías igualmente?",
    ),
    "left": ("{orders} orders left", "quedan {orders} secretos"),
    "left.one": ("{orders} order left", "queda {orders} secreto"),
    "against": ("contradicts answers {numbers}", "contradice las respuestas {numbers}"),
    "against.one": ("contradicts answer {numbers}", "contradice la respuesta {numbers}"),
    "fits": ("fits every answer", "cuadra con todo"),
    "sent-against": (
        "That guess cannot be the secret: it {against}.",
        "Ese intento no puede ser el secreto: {against}.",
    ),
    "ask.mark": (
        "Arrows move; s marks sure, x rules out. Enter puts this piece in the guess.",
        "Flechas: mover. s: seguro. x: descartado. Intro pone la pieza en el intento.",
    ),
    "key.open": ("notebook", "cuaderno"),
    "key.close": ("back", "volver"),
    "key.all-sure": ("use all sure", "usar seguras"),
    "key.put": ("use", "usar"),
    # Hints.
    "hint.guess": ("Hint: this guess.", "Pista: este intento."),
    "hint.secret": ("Hint: this secret.", "Pista: este secreto."),
    "hint.place": ("Hint: {tile} where it is framed.", "Pista: {tile} en el marco."),
    "hint.lay": ("Hint: this limbo, with {tile} last.", "Pista: este limbo, con {tile} al final."),
    "hint.add": ("Hint: add this, with {tile} last.", "Pista: añade esto, con {tile} al final."),
    "hint.give": ("Hint: give {tile}, with g.", "Pista: da {tile}, con g."),
    "hint.taboo": ("Hint: lay {tile} as a taboo, with t.", "Pista: haz tabú {tile}, con t."),
    "hint.lift": ("Hint: take back {tile}, with t.", "Pista: retira {tile}, con t."),
    "hint.with": ("Hint: {move} {tile}.", "Pista: {move} {tile}."),
    "hint.other": ("Hint: {move}.", "Pista: {move}."),
    "merit.random-secret": (
        "A random order gives nothing away.",
        "Un orden al azar no da ninguna pista.",
    ),
    "merit.opening": (
        "At first, any guess of ten pieces is as good as another.",
        "Al principio, da igual un intento de diez piezas que otro.",
    ),
    "merit.only-order": (
        "It is the only order that fits every answer.",
        "Es el único orden que cuadra con todas las respuestas.",
    ),
    "merit.narrows": (
        "It should leave about {expected} of {before} orders.",
        "Debería dejar unos {expected} de {before} secretos.",
    ),
    "merit.gold-chance": ("Its chance of gold is {share}.", "Probabilidad de dorado: {share}."),
    "merit.may-solve": ("It could be the secret.", "Podría ser el secreto."),
    "merit.cannot-solve": ("It cannot win, but tells more.", "No puede ganar, pero informa más."),
    "merit.forced": ("There is no other move.", "No hay otra jugada."),
    "merit.last-tile": ("It empties your hand.", "Te deja sin fichas."),
    "merit.sheds-plain": (
        "A one-colour tile is the hardest to place.",
        "La ficha de un color es la más difícil de poner.",
    ),
    "merit.blocks": (
        "The chance that {name} then cannot place is {share}.",
        "Probabilidad de que luego {name} no pueda poner: {share}.",
    ),
    "merit.keeps-fitting": (
        "It leaves a spot for {count} of your other {held}.",
        "Deja sitio a {count} de tus otras {held}.",
    ),
    "merit.one-fewer": (
        "It sheds a tile, and leaves you the best prospects that the bot found.",
        "Quita una ficha y deja el mejor panorama que ha visto el bot.",
    ),
    "merit.frees": (
        "That frees its colour for your own tiles.",
        "Así su color queda libre para tus fichas.",
    ),
    "merit.taboo": (
        "The chance that {name} cannot place goes from {was} to {share}.",
        "La probabilidad de que {name} no pueda poner pasa del {was} al {share}.",
    ),
    "merit.no-taboo": (
        "No change of taboo would hinder the next player much.",
        "Ningún cambio de tabú estorbaría mucho al siguiente.",
    ),
    "merit.keeps-open": (
        "Then {count} of the {coming} tiles to come have a spot.",
        "Así tienen sitio {count} de las {coming} fichas que faltan.",
    ),
    "merit.scores": (
        "It gains {points} points: {count} laid, and {count} fewer in hand.",
        "Gana {points} puntos: {count} en la mesa y {count} menos en la mano.",
    ),
    "merit.scores-other": (
        "It scores {count} for {name}, but you hold {count} fewer.",
        "Suma {count} a {name}, pero te quedan {count} menos en la mano.",
    ),
    "merit.completes": ("It makes a limbo of six.", "Completa un limbo de seis."),
    "merit.lonely-gift": (
        "It shares no colour with your other tiles.",
        "No comparte color con tus demás fichas.",
    ),
    "merit.safest-gift": (
        "It best weighs what you keep against what {name} could use.",
        "Es el mejor equilibrio entre lo que guardas y lo que le sirve a {name}.",
    ),
}
