"""Palettes, and what can be wrong with one."""

MESSAGES = {
    "name.autumn": ("autumn", "otoño"),
    "name.safe": ("safe", "accesible"),
    "name.bright": ("bright", "viva"),
    "unknown": (
        "There is no palette called '{text}'. Give a name ({names}), hex colours with commas "
        "between them, or the path of a photograph.",
        "No hay ninguna paleta llamada «{text}». Indica un nombre ({names}), colores "
        "hexadecimales separados por comas o la ruta de una fotografía.",
    ),
    "not-hex": (
        "'{text}' is not a hex colour. Write the palette like b31b18,f0b80a,165a2c.",
        "«{text}» no es un color hexadecimal. Escribe la paleta así: b31b18,f0b80a,165a2c.",
    ),
    "not-rgb": (
        "'{text}' is not a colour. Write three numbers up to 255 on a line or in brackets, like "
        "(255,179,186), or hex with its #, like #ffb3ba.",
        "«{text}» no es un color. Escribe tres números hasta 255 en una línea o entre paréntesis, "
        "como (255,179,186), o en hexadecimal con su #, como #ffb3ba.",
    ),
    "in-file": (
        "{path}, line {line}: {problem} Begin a title or a note with '# '.",
        "{path}, línea {line}: {problem} Empieza los títulos y las notas con «# ».",
    ),
    "no-colours": (
        "{path} is no photograph, and has no colours in it. Write one a line, like #ffb3ba, or as "
        "whole numbers, like 255,179,186.",
        "{path} no es una fotografía ni contiene colores. Escribe uno por línea, como #ffb3ba, o "
        "con números enteros, como 255,179,186.",
    ),
    "not-utf-8": (
        "{path} is neither text in UTF-8 nor a photograph that can be read. Save a list of colours "
        "as UTF-8, or a photograph as JPEG or PNG.",
        "{path} no es texto en UTF-8 ni una fotografía que se pueda leer. Guarda la lista de "
        "colores como UTF-8, o la fotografía como JPEG o PNG.",
    ),
    "too-long": (
        "{path} is not a photograph that can be read, and a list of colours may have up to {most} "
        "kB. Use a JPEG or PNG file, or a shorter list.",
        "{path} no es una fotografía que se pueda leer, y una lista de colores puede tener hasta "
        "{most} kB. Usa un archivo JPEG o PNG, o una lista más corta.",
    ),
    "heavy": (
        "{path} is too large. Use a smaller copy, of under {most} MB.",
        "{path} es demasiado grande. Usa una copia de menos de {most} MB.",
    ),
    "cannot-open": (
        "Cannot read {path}: {cause}. Check the file, or use another.",
        "No se puede leer {path}: {cause}. Comprueba el archivo o usa otro.",
    ),
    "too-few": (
        "The palette has {count} colours, and {needed} are needed. Add more, or use a named one.",
        "La paleta tiene {count} colores y hacen falta {needed}. Añade más o usa una con nombre.",
    ),
    "too-few.one": (
        "The palette has one colour, and {needed} are needed. Add more, or use a named one.",
        "La paleta tiene un solo color y hacen falta {needed}. Añade más o usa una con nombre.",
    ),
    "alike": (
        "The colours {one} and {other} are too alike to tell apart. Change one of them.",
        "Los colores {one} y {other} se parecen demasiado para distinguirlos. Cambia uno.",
    ),
    "missing": (
        "There is no photograph or list of colours at {path}. Check the path.",
        "No hay ninguna fotografía ni lista de colores en {path}. Comprueba la ruta.",
    ),
    "unreadable": (
        "{path} cannot be read as a photograph. Use a JPEG, PNG, WebP, GIF, BMP or TIFF file, "
        "or a text file of colours.",
        "No se puede leer {path} como fotografía. Usa un archivo JPEG, PNG, WebP, GIF, BMP o "
        "TIFF, o uno de texto con colores.",
    ),
    "enormous": (
        "The photograph {path} is too large. Use a smaller copy, of under {most} megapixels.",
        "La fotografía {path} es demasiado grande. Usa una copia de menos de {most} megapíxeles.",
    ),
    "heic": (
        "{path} is a HEIC, AVIF or video file, which Toprench cannot read. Export it as a JPEG.",
        "{path} es un archivo HEIC, AVIF o de vídeo, que Toprench no lee. Expórtalo como JPEG.",
    ),
    "dull": (
        "The photograph {path} does not have {needed} colours that can be told apart. "
        "Try a more colourful one, or fewer colours.",
        "La fotografía {path} no tiene {needed} colores que se distingan bien. "
        "Prueba con otra más colorida o con menos colores.",
    ),
}
