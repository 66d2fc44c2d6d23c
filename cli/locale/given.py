"""What can be wrong with what a person gives us: a paste, the settings file, an option."""

MESSAGES = {
    "several-codes": (
        "That text has more than one code. Give only the one for your table.",
        "Ese texto tiene más de un código. Indica solo el de tu mesa.",
    ),
    "no-home": (
        "There is no home folder to keep matches in. Name one with --home or TOPRENCH_HOME.",
        "No hay carpeta personal donde guardar las partidas. Indica una con --home o "
        "TOPRENCH_HOME.",
    ),
    "not-utf8": (
        "Line {line} of the input is not UTF-8. Save or pipe it as UTF-8.",
        "La línea {line} de la entrada no está en UTF-8. Guárdala o envíala en UTF-8.",
    ),
    "settings.flawed": (
        "{path}: {flaws} Defaults stand in for what was not read, and the file is left as it is.",
        "{path}: {flaws} Lo que no se ha leído toma su valor inicial, y el archivo queda como "
        "está.",
    ),
    "settings.unreadable": ("It cannot be read: {cause}.", "No se puede leer: {cause}."),
    "settings.empty": (
        "It is empty. Delete it, or save your settings again.",
        "Está vacío. Bórralo, o guarda de nuevo tus ajustes.",
    ),
    "settings.large": (
        "It is over {most} KiB, which no settings need. Delete it.",
        "Ocupa más de {most} KiB, y ningún ajuste necesita tanto. Bórralo.",
    ),
    "settings.encoding": (
        "It is not in UTF-8. Save it again as UTF-8.",
        "No está en UTF-8. Guárdalo de nuevo en UTF-8.",
    ),
    "settings.syntax": (
        'Line {line} cannot be understood. The file must be strict JSON, like {{"name": "Ana"}}: '
        "straight double quotes, no comments, no comma at the end, and each backslash doubled.",
        'No se entiende la línea {line}. El archivo debe ser JSON estricto, como {{"name": '
        '"Ana"}}: comillas dobles rectas, sin comentarios, sin coma final y con cada barra '
        "invertida duplicada.",
    ),
    "settings.backslash": (
        "In the path of '{key}', each backslash must be doubled.",
        "En la ruta de «{key}», hay que duplicar cada barra invertida.",
    ),
    "settings.newer": (
        "A later release of Toprench wrote it. Update this one.",
        "Es de un Toprench más reciente. Actualiza este.",
    ),
    "settings.value": (
        "'{key}' needs a value such as {allowed}.",
        "«{key}» necesita un valor como {allowed}.",
    ),
    "settings.key": (
        "'{key}' is not a setting. Try '{meant}'.",
        "«{key}» no es un ajuste. Prueba con «{meant}».",
    ),
    "settings.kept": (
        "The earlier settings file is kept as {path}.",
        "El archivo de ajustes anterior se conserva como {path}.",
    ),
    "cheat.game": (
        "The cheat {name} is shown in {game}. Leave the game out.",
        "La trampa {name} se muestra en {game}. No indiques el juego.",
    ),
    "cheat.option": (
        "The cheat {name} sets up its own match, so it cannot take {option}. Leave that out.",
        "La trampa {name} prepara su propia partida, así que no admite {option}. Quítalo.",
    ),
    "two-shapes": (
        "--board and --shape ask for different boards. Give only one of them.",
        "--board y --shape piden tableros distintos. Indica solo uno de los dos.",
    ),
}
