"""The full-screen client's help. A list is its title, and then rows of `key | use`."""

MESSAGES = {
    "title": ("Help: {game}", "Ayuda: {game}"),
    "joins": (
        "A tile fits where both halves of every touching side match. Each colour has a letter, "
        "and ● marks the last move.",
        "Una ficha encaja si coinciden las dos mitades de cada lado que toca. Cada color tiene "
        "su letra, y ● señala la última jugada.",
    ),
    "toprench": (
        "Your secret and your guesses\n"
        "0 to 9 | put that colour here; if it is elsewhere, the two swap\n"
        "← →   ↑ ↓ | go to another place; try the unused colours here\n"
        "Space | pick up a piece, and swap it with another\n"
        "Enter | send the guess, or hide the secret\n"
        "Backspace, e | take a piece off; empty all but the sure ones\n"
        "r | fill the gaps at random, or shuffle all but the sure ones\n"
        "s, x | mark this piece as sure here, or as ruled out\n"
        "n | the notebook: arrows move, s and x mark, Enter uses a piece\n"
        "v | show your own secret, or cover it",
        "Tu secreto y tus intentos\n"
        "0 a 9 | pone aquí ese color; si está en otro hueco, los cambia\n"
        "← →   ↑ ↓ | va a otro hueco; prueba aquí los colores libres\n"
        "Espacio | levanta una pieza y la cambia por otra\n"
        "Intro | envía el intento, o esconde el secreto\n"
        "Retroceso, e | quita una pieza; quita todas menos las seguras\n"
        "r | llena los huecos al azar, o mezcla las no seguras\n"
        "s, x | marca esta pieza como segura aquí, o como descartada\n"
        "n | el cuaderno: flechas mueven, s y x marcan, Intro usa la pieza\n"
        "v | muestra tu secreto, o lo tapa",
    ),
    "lists": (
        "The board\n"
        "Tab | give more room to the other list of guesses\n"
        "PgUp, PgDn | scroll that list\n"
        "b | line or circle",
        "El tablero\n"
        "Tab | da más sitio a la otra lista de intentos\n"
        "RePág, AvPág | desplaza esa lista\n"
        "b | línea o círculo",
    ),
    "tiles": (
        "Your move\n"
        "← → | choose a tile; the spots where it fits light up\n"
        "Home, End | the first or last tile of a long hand\n"
        "Space, ↑ ↓ | step through those spots\n"
        "Enter | do what the line under your hand says\n"
        "Mouse | click a tile, then a lit spot, then that spot again\n"
        "k | keep a tile that you drew, though it fits\n"
        "t | Tabú: lay this one-colour tile, or take it back\n"
        "d, g | Limbo: lay what you have built; give this tile\n"
        "u | take a tile back off a limbo, or a move in solitaire\n"
        "a | auto: moves with no choice play themselves",
        "Tu jugada\n"
        "← → | elige una ficha; se iluminan los sitios donde encaja\n"
        "Inicio, Fin | la primera o la última ficha de una mano larga\n"
        "Espacio, ↑ ↓ | recorre esos sitios\n"
        "Intro | hace lo que dice la línea bajo tu mano\n"
        "Ratón | pulsa una ficha, un sitio iluminado y otra vez ese sitio\n"
        "k | te quedas la ficha robada, aunque encaje\n"
        "t | Tabú: muestra esta ficha de un color, o la retira\n"
        "d, g | Limbo: baja lo que has montado; da esta ficha\n"
        "u | quita una ficha del limbo, o una jugada del solitario\n"
        "a | auto: las jugadas forzadas se hacen solas",
    ),
    "table": (
        "The table\n"
        "z | see the whole table, or come close again\n"
        "+ - | larger or smaller tiles\n"
        "Shift + arrows | scroll; so do capital W, A, S and D, and the wheel",
        "La mesa\n"
        "z | muestra toda la mesa, o vuelve a acercarla\n"
        "+ - | fichas más grandes o más pequeñas\n"
        "Mayús + flechas | desplaza; también W, A, S y D mayúsculas, y la rueda",
    ),
    "match": (
        "The match\n"
        "c | chat\n"
        "m | the whole move list and chat\n"
        "h | a hint, in practice\n"
        ": | type a move or an order, as in line mode\n"
        "! | resign\n"
        "n, r | after the match: a rematch; the review\n"
        "q | leave; the match is saved",
        "El encuentro\n"
        "c | charla\n"
        "m | todas las jugadas y la charla\n"
        "h | una pista, al practicar\n"
        ": | escribe una jugada o una orden, como en el modo de líneas\n"
        "! | abandona\n"
        "n, r | al acabar: la revancha; el análisis\n"
        "q | sale; el encuentro queda guardado",
    ),
    "replay": (
        "The replay\n"
        "← → | one step back or forward\n"
        "↑ ↓ | ten steps\n"
        "Home, End | the start, or the end\n"
        "Space | play or pause\n"
        "r | Toprench: the review of this game\n"
        "n, p | Tonomi: the next or previous marked move\n"
        "v | the verdict on this record\n"
        "m | the move list so far\n"
        "q | leave",
        "El repaso\n"
        "← → | un paso atrás o adelante\n"
        "↑ ↓ | diez pasos\n"
        "Inicio, Fin | el principio, o el final\n"
        "Espacio | reproduce o pausa\n"
        "r | Toprench: el análisis de esta partida\n"
        "n, p | Tonomi: la jugada señalada siguiente o anterior\n"
        "v | el veredicto sobre esta acta\n"
        "m | las jugadas hasta aquí\n"
        "q | sale",
    ),
    "orders": ("Orders to type after :", "Órdenes que se escriben tras :"),
}
