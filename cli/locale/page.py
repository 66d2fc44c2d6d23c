"""The page to send."""

MESSAGES = {
    "no-proof": (
        "Anyone could edit this page. Only 'toprench verify' on its record is proof.",
        "Cualquiera puede editar esta página. Solo 'toprench verify' sobre su acta es una prueba.",
    ),
    "no-proof.link": ("Get the record.", "Consigue el acta."),
    "record": ("The record", "El acta"),
    "only-verify": (
        "Only 'toprench verify' on this record is proof. It checks every signature and every proof "
        "on your own machine, with no network. This page only repeats what it said to the sender.",
        "La única prueba es 'toprench verify' sobre esta acta. Comprueba cada firma y cada "
        "demostración en tu propio equipo, sin red. Esta página solo repite lo que le dijo a quien "
        "la envía.",
    ),
    "download": ("Download the record", "Descargar el acta"),
    "names": (
        "Anyone can take any name. Ask each player for the key that 'toprench settings' shows.",
        "Cualquiera puede ponerse cualquier nombre. Pide a cada persona la clave que muestra "
        "'toprench settings'.",
    ),
    "cheated": (
        "{name} broke the rules in entry {entry}: {why}.",
        "{name} se saltó las reglas en la entrada {entry}: {why}.",
    ),
    "claimed.move": ("The move was: {move}.", "La jugada fue: {move}."),
    "claimed.answer": (
        "The guess was {guess}, and the answer given was: {answer}",
        "El intento fue {guess}, y la respuesta dada fue: {answer}",
    ),
    "cheated.so": (
        "The entry bears that player's signature, so it cannot be denied. It was refused, and the "
        "position here is the one before it.",
        "La entrada lleva su firma, así que no puede negarla. Se rechazó, y esta es la posición "
        "anterior a ella.",
    ),
    "forked": (
        "{name} signed two different versions of entry {entry}.",
        "{name} firmó dos versiones distintas de la entrada {entry}.",
    ),
    "forked.so": (
        "Both bear that player's signature. This can be a try at taking a move back, but a "
        "restored or copied folder also causes it. The position here is the one before that entry.",
        "Las dos llevan su firma. Puede ser un intento de deshacer una jugada, pero una carpeta "
        "recuperada o copiada también lo provoca. Esta es la posición anterior a esa entrada.",
    ),
    "place": ("Place", "Puesto"),
    "player": ("Player", "Jugador"),
    "total": ("Total", "Total"),
    "total.lowest-wins": ("Total (lowest wins)", "Total (gana el menor)"),
    "moves": ("Moves", "Jugadas"),
    "step": ("Step", "Paso"),
    "button.first": ("First step", "Primer paso"),
    "button.back": ("Step back", "Paso anterior"),
    "button.next": ("Next step", "Paso siguiente"),
    "button.last": ("Last step", "Último paso"),
    "keys": (
        "Step with ← and →, Home and End, or swipe across the board. Pick a move to go to it.",
        "Avanza con ← y →, Inicio y Fin, o desliza el dedo por el tablero. Elige una jugada para "
        "ir a ella.",
    ),
    "no-script": (
        "To step through the moves, open this file in a browser that runs scripts.",
        "Para recorrer las jugadas, abre este archivo en un navegador que ejecute scripts.",
    ),
    "letters": ("Put each colour's letter on it", "Poner a cada color su letra"),
    "table": ("The table", "La mesa"),
    "hidden-tile": ("a hidden tile", "una ficha oculta"),
    "row.face-up": ("Waiting to be placed", "Pendiente de colocar"),
    "row.pile": ("On the pile: {count}", "En el montón: {count}"),
    "row.aside": ("Set aside: {count}", "Apartadas: {count}"),
    "row.taken": ("Taken: {count}", "Ganadas: {count}"),
    "row.taboos": ("Taboo: {count}", "Tabúes: {count}"),
    "row.hand": ("In hand: {count}", "En la mano: {count}"),
    "row.limbos": ("Limbos: {count}", "Limbos: {count}"),
    "row.guesses": ("Guesses: {count}", "Intentos: {count}"),
}
