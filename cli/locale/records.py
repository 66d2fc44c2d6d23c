"""Several records at once: copies, seals, continuations and the standings."""

MESSAGES = {
    "agree": ("All {count} records agree.", "Las {count} actas coinciden."),
    "apart": (
        "The records are not all of one match: this one says nothing of the others, and a name in "
        "it may stand for another key.",
        "Las actas no son todas del mismo encuentro: esta no dice nada de las demás, y un mismo "
        "nombre puede tener aquí otra clave.",
    ),
    "other-match": (
        "These cannot be compared: {why} [{reason}]. That blames nobody.",
        "No se pueden comparar: {why} [{reason}]. Eso no culpa a nadie.",
    ),
    "try-standings": (
        "To check several matches and count their results, use 'toprench standings'.",
        "Para comprobar varios encuentros y contar sus resultados, usa 'toprench standings'.",
    ),
    "longer": (
        "Another copy goes further. {record} has {count} entries.",
        "Otra copia llega más lejos. {record} tiene {count} entradas.",
    ),
    "longer.one": (
        "Another copy goes further. {record} has one entry.",
        "Otra copia llega más lejos. {record} tiene una entrada.",
    ),
    "each": ("Each record alone:", "Cada acta por separado:"),
    "chain": (
        "match {match}, {count} entries, head {head}",
        "encuentro {match}, {count} entradas, cabeza {head}",
    ),
    "chain.one": (
        "match {match}, one entry, head {head}",
        "encuentro {match}, una entrada, cabeza {head}",
    ),
    "sealed.all": (
        "Every seat has confirmed this ending with its seal.",
        "Todos los asientos han confirmado este final con su sello.",
    ),
    "sealed.some": (
        "Confirmed by the seal of {names}. There is none here from {others}, which accuses nobody.",
        "Confirmado con el sello de {names}. Aquí falta el de {others}, lo que no acusa a nadie.",
    ),
    "sealed.none": (
        "No seat's seal is here. That accuses nobody.",
        "Aquí no hay ningún sello. Eso no acusa a nadie.",
    ),
    "unconfirmed": (
        "Nobody else has confirmed this win. It counts, but the others may not have seen it.",
        "Nadie más ha confirmado esta victoria. Cuenta, pero puede que los demás no la hayan "
        "visto.",
    ),
    "continues": (
        "Match {match} continues {old} (games decided: {games}; totals: {totals}).",
        "El encuentro {match} continúa {old} (partidas decididas: {games}; totales: {totals}).",
    ),
    "continues.brief": (
        "Match {match} continues {old}.",
        "El encuentro {match} continúa {old}.",
    ),
    "carried.counted": ("It counts.", "Cuenta."),
    "carried.waits": (
        "It is a friendly, and scores nothing: it waits for {names}. It counts once they have "
        "resigned the earlier match (with the command 'resign'), or an organiser rules a forfeit.",
        "Es un amistoso y no puntúa: espera a {names}. Contará cuando abandonen el encuentro "
        "anterior (con la orden 'resign'), o si la organización se lo da por perdido.",
    ),
    "carried.waits.one": (
        "It is a friendly, and scores nothing: it waits for {names}. It counts once that player "
        "has resigned the earlier match (with the command 'resign'), or an organiser rules a "
        "forfeit.",
        "Es un amistoso y no puntúa: espera a {names}. Contará cuando abandone el encuentro "
        "anterior (con la orden 'resign'), o si la organización se lo da por perdido.",
    ),
    "carried.friendly": (
        "It is a friendly, and scores nothing: everyone is out of the match before it.",
        "Es un amistoso y no puntúa: todos han quedado fuera del encuentro anterior.",
    ),
    "carried.alone": (
        "Without the earlier records it is a friendly, and the totals that it carries were agreed, "
        "not proved.",
        "Sin las actas anteriores es un amistoso, y los totales que arrastra se acordaron, pero no "
        "están demostrados.",
    ),
    "keyed": ("{name} (key {key})", "{name} (clave {key})"),
    "ground.both-branches": (
        "{name} (seat {seat}, key {fingerprint}) signed on both branches of the fork at entry "
        "{entry} [{reason}, {requirement}]. A restored or copied folder also causes this.",
        "{name} (asiento {seat}, clave {fingerprint}) firmó en las dos ramas de la bifurcación de "
        "la entrada {entry} [{reason}, {requirement}]. Una carpeta recuperada o copiada también lo "
        "provoca.",
    ),
    "ground.entered-twice": (
        "{name} (seat {seat}, key {fingerprint}) entered two continuations of one match "
        "[{reason}, RESULT-1]. A restored or copied folder also causes this.",
        "{name} (asiento {seat}, clave {fingerprint}) entró en dos continuaciones de un mismo "
        "encuentro [{reason}, RESULT-1]. Una carpeta recuperada o copiada también lo provoca.",
    ),
    "ground.bot": (
        "{name} (seat {seat}, key {fingerprint}) was the host, and answers for what its bot signed "
        "[{reason}, RESULT-1].",
        "{name} (asiento {seat}, clave {fingerprint}) era quien alojaba la mesa, y responde de lo "
        "que firmó su bot [{reason}, RESULT-1].",
    ),
    "placings": ("In standings: {placings}.", "En la clasificación: {placings}."),
    "placing.won": ("{name} won", "{name} gana"),
    "placing.drawn": ("{name} drew", "{name} empata"),
    "placing.unfinished": ("{name} has no result", "{name} queda sin resultado"),
    "placing.lost": ("{name} lost", "{name} pierde"),
    "placing.forked": ("{name} forked", "{name} bifurcó"),
    "placing.cheated": ("{name} cheated", "{name} hizo trampa"),
    "due": (
        "Match {match}: {name} is due on the longest chain (entries: {entries}).",
        "Encuentro {match}: le toca a {name} en la cadena más larga (entradas: {entries}).",
    ),
    "due.nobody": (
        "Match {match}: nobody is due, since the longest chain is complete (entries: {entries}).",
        "Encuentro {match}: no le toca a nadie, pues la cadena más larga está completa (entradas: "
        "{entries}).",
    ),
    "forfeit": (
        "Match {match}: {name} has forfeited.",
        "Encuentro {match}: se le da por perdido a {name}.",
    ),
    "forfeit.form": (
        "--forfeit {given}: write the match's id, a colon and the player's key, as in "
        "--forfeit 3fa9c2d1:7f3a.",
        "--forfeit {given}: escribe el identificador del encuentro, dos puntos y la clave de quien "
        "pierde, como en --forfeit 3fa9c2d1:7f3a.",
    ),
    "forfeit.no-match": (
        "--forfeit {given}: no match that is counted here has an id that starts so.",
        "--forfeit {given}: ningún encuentro de los que se cuentan tiene un identificador que "
        "empiece así.",
    ),
    "forfeit.many-matches": (
        "--forfeit {given}: several matches have an id that starts so. Give more of it.",
        "--forfeit {given}: hay varios encuentros cuyo identificador empieza así. Escribe más.",
    ),
    "forfeit.no-key": (
        "--forfeit {given}: nobody in that match has a key that starts so.",
        "--forfeit {given}: en ese encuentro nadie tiene una clave que empiece así.",
    ),
    "forfeit.many-keys": (
        "--forfeit {given}: several keys of that match start so. Give more of it.",
        "--forfeit {given}: en ese encuentro hay varias claves que empiezan así. Escribe más.",
    ),
    "left-out": ("Match {match}: {names}.", "Encuentro {match}: {names}."),
    "keys.unreadable": (
        "The list of keys {path} cannot be read: {cause}",
        "No se puede leer la lista de claves {path}: {cause}",
    ),
    "keys.too-large": (
        "{path} has over 1 MB, which is too much for a list of keys.",
        "{path} ocupa más de 1 MB, demasiado para una lista de claves.",
    ),
    "keys.none": (
        "No key was found in {path}. It must be plain text or CSV, with each key as its player's "
        "command 'settings' prints it.",
        "No se ha encontrado ninguna clave en {path}. Debe ser texto sin formato o CSV, con cada "
        "clave tal como se la muestra a cada cual la orden 'settings'.",
    ),
    "keys.shortened": (
        "The keys in {path} are cut short. Each needs all its eight groups, as its player's "
        "command 'settings' prints it.",
        "Las claves de {path} están recortadas. Cada una necesita sus ocho grupos, tal como se la "
        "muestra a cada cual la orden 'settings'.",
    ),
    "missing": (
        "There is no file, folder or saved match called {path}, so nothing was counted.",
        "No hay ningún archivo, carpeta ni encuentro guardado que se llame {path}, así que no se "
        "ha contado nada.",
    ),
    "kept-table": (
        "{path} was left as it is, since the new table is empty.",
        "{path} se ha dejado como estaba, porque la tabla nueva está vacía.",
    ),
    "solitaire": (
        "Solitaire is not ranked. Records passed over: {records}.",
        "El solitario no se clasifica. Actas omitidas: {records}.",
    ),
    "list.friendly": ("friendly", "amistoso"),
    "list.counted": ("it counts", "cuenta"),
    "list.waits": (
        "does not count: it waits for {names} to resign",
        "no cuenta: espera el abandono de {names}",
    ),
    "list.alone": ("does not count without the earlier record", "no cuenta sin el acta anterior"),
    "list.unconfirmed": (
        "unconfirmed: nobody else has sealed it",
        "sin confirmar: nadie más lo ha sellado",
    ),
    "column.name": ("Name", "Nombre"),
    "column.key": ("Key", "Clave"),
    "column.played": ("Played", "Jug."),
    "column.won": ("Won", "Gan."),
    "column.drawn": ("Drawn", "Emp."),
    "column.lost": ("Lost", "Perd."),
    "column.unfinished": ("Unfinished", "Sin fin"),
    "column.cheated": ("Cheated", "Trampas"),
    "column.forked": ("Forked", "Bifurc."),
    "empty": (
        "No match was found that anyone has signed.",
        "No se ha encontrado ningún encuentro firmado por alguien.",
    ),
    "counted": (
        "Matches: {matches}. Records: {records}.",
        "Encuentros: {matches}. Actas: {records}.",
    ),
    "namesakes": (
        "More than one key goes by the name {name}. Each has a line of its own.",
        "Hay más de una clave con el nombre {name}. Cada una tiene su propia línea.",
    ),
    "heading.accusations": ("Cheats and forks:", "Trampas y bifurcaciones:"),
    "heading.continuations": ("Continuations:", "Continuaciones:"),
    "heading.unfinished": (
        "Unfinished (being due accuses nobody):",
        "Sin terminar (que le toque a alguien no lo acusa):",
    ),
    "heading.forfeits": ("Forfeits:", "Dados por perdidos:"),
    "heading.left-out": (
        "Not counted, because these players are not on the list of keys:",
        "No se cuentan, porque estas personas no están en la lista de claves:",
    ),
    "heading.unreadable": (
        "Files that could not be read, or not to their end:",
        "Archivos que no se han podido leer, o no hasta el final:",
    ),
}
