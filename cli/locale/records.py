"""Several records at once: copies, seals, continuations and the standings."""

MESSAGES = {
    "bot": ("{name} (bot)", "{name} (bot)"),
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
    "bad-carry": (
        "This record does not count: {why} [{reason}]. That blames no one seat.",
        "Esta acta no cuenta: {why} [{reason}]. Eso no culpa a ningún asiento en particular.",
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
        "No seat's seal is here. That accuses nobody, and the result stands.",
        "Aquí no hay ningún sello. Eso no acusa a nadie, y el resultado vale.",
    ),
    "continues": (
        "Match {match} continues {old} (games decided: {games}; totals: {totals}).",
        "El encuentro {match} continúa {old} (partidas decididas: {games}; totales: {totals}).",
    ),
    "continues.brief": (
        "Match {match} continues {old}.",
        "El encuentro {match} continúa {old}.",
    ),
    "carried.proved": (
        "The earlier record proves those totals.",
        "El acta anterior demuestra esos totales.",
    ),
    "carried.agreed": (
        "The totals that it carries were agreed, not proved: that takes the earlier record, as it "
        "stood then.",
        "Los totales que arrastra se acordaron, pero no están demostrados: para eso hace falta el "
        "acta anterior, tal como estaba entonces.",
    ),
    "carried.barred": (
        "It seats someone who resigned or was caught in the earlier match, and who cannot win.",
        "Sienta a alguien que abandonó o fue pillado en el encuentro anterior, y que no puede "
        "ganar.",
    ),
    "carried.false": (
        "An earlier record contradicts what it carries, so it does not count.",
        "Un acta anterior contradice lo que arrastra, así que no cuenta.",
    ),
    "carried.rival": (
        "Another match continues the same one, so neither counts and that one stays unfinished.",
        "Otro encuentro continúa el mismo, así que ninguno cuenta y aquel queda sin terminar.",
    ),
    "carried.overtaken": (
        "The earlier match has a result of its own, which prevails.",
        "El encuentro anterior tiene su propio resultado, que prevalece.",
    ),
    "carried.idle": (
        "It never began, or it follows a match that does not count.",
        "No llegó a empezar, o sigue a un encuentro que no cuenta.",
    ),
    "column.name": ("Name", "Nombre"),
    "column.key": ("Key", "Clave"),
    "column.played": ("Played", "Jug."),
    "column.won": ("Won", "Gan."),
    "column.drawn": ("Drawn", "Emp."),
    "column.lost": ("Lost", "Perd."),
    "column.unfinished": ("Unfinished", "Sin terminar"),
    "column.cheated": ("Cheated", "Trampas"),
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
    "heading.unreadable": (
        "Files that could not be read, or not to their end:",
        "Archivos que no se han podido leer, o no hasta el final:",
    ),
}
