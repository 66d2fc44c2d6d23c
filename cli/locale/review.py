"""Reviews of a match, and the statistics of past ones."""

MESSAGES = {
    "key": ("review", "análisis"),
    "title": ("Review: {game}", "Análisis: {game}"),
    "title-of": (
        "Review: {game}, game {number} of {games}",
        "Análisis: {game}, partida {number} de {games}",
    ),
    "progress": ("Reviewing", "Analizando"),
    "not-yet": (
        "The review comes when the match is over.",
        "El análisis llega al acabar el encuentro.",
    ),
    "in-play": (
        "This match is still open against a person, and a review would be help during play. "
        "Finish it or abandon it first.",
        "Este encuentro sigue abierto contra una persona, y analizarlo sería una ayuda para "
        "jugar. Termínalo o déjalo antes.",
    ),
    "no-such-game": (
        "There is no game {number}: this record has {count} games.",
        "No hay partida {number}: esta acta tiene {count} partidas.",
    ),
    "no-such-game.one": (
        "There is no game {number}: this record has one game.",
        "No hay partida {number}: esta acta tiene una sola.",
    ),
    "no-game": ("No game was begun.", "No llegó a empezar ninguna partida."),
    "no-guesses": ("No guess was answered.", "No se respondió ningún intento."),
    "no-opinion": (
        "The strong bot has no opinion on the moves of this game.",
        "El bot fuerte no opina sobre las jugadas de este juego.",
    ),
    "no-hand": (
        "A record holds no hands, so only a match played from this home folder can be reviewed.",
        "Un acta no guarda las manos, así que solo se analiza lo jugado desde esta carpeta.",
    ),
    # Toprench.
    "column.left": ("left", "quedan"),
    "column.expected": ("expected", "esperado"),
    "bot": ("bot", "bot"),
    "grade.best": ("best", "óptimo"),
    "grade.good": ("good", "bueno"),
    "grade.weak": ("weak", "flojo"),
    "grade.poor": ("poor", "malo"),
    "grade.missed": ("missed", "fallo"),
    "legend": (
        "left: the orders that fit every answer so far. expected: the mean of that over all the "
        "answers that the guess could have had. ★: gold. +: it could have won.",
        "quedan: los secretos que cuadran con todas las respuestas. esperado: su media entre "
        "todas las respuestas que pudo tener el intento. ★: dorado. +: pudo ganar.",
    ),
    "narrowed": (
        "It left {after} of {before} orders, and could expect {expected}.",
        "Dejó {after} de {before} secretos, y podía esperar {expected}.",
    ),
    "could-win": ("It could have won.", "Pudo ganar."),
    "could-not-win": ("It could not win.", "No podía ganar."),
    "was-right": ("It was right.", "Acertó."),
    "lucky": ("The answer was a lucky one.", "La respuesta fue afortunada."),
    "unlucky": ("The answer was an unlucky one.", "La respuesta fue desafortunada."),
    "bots-guess": ("The strong bot's guess", "El intento del bot fuerte"),
    "panel.title": ("{name}, guess {number}", "{name}, intento {number}"),
    "panel.before": ("before", "antes"),
    "panel.after": ("after", "después"),
    "panel.bot": ("bot's guess", "el del bot"),
    "chart": ("Orders left after each guess", "Secretos que quedan tras cada intento"),
    "gold-first": (
        "{name} hit gold first, with guess {number}.",
        "{name} acertó antes el dorado, con su intento {number}.",
    ),
    "gold-shared": (
        "Both hit gold with guess {number}.",
        "Ambos acertaron el dorado con su intento {number}.",
    ),
    "solved": (
        "{name} got all ten with guess {number}.",
        "{name} acertó las diez con su intento {number}.",
    ),
    "unsolved": ("{name} had {orders} orders left.", "A {name} le quedaban {orders} secretos."),
    "unsolved.one": ("{name} had one order left.", "A {name} le quedaba un solo secreto."),
    "form": (
        "{name}: skill {skill}. Choices cost {wasted} guesses, and {luck}.",
        "{name}: destreza {skill}. Perdió {wasted} intentos al elegir, y {luck}.",
    ),
    "luck.good": ("luck saved {guesses}", "ganó {guesses} por suerte"),
    "luck.bad": ("bad luck cost {guesses}", "{guesses} por mala suerte"),
    "costliest": (
        "Guess {number} cost most: it would leave {expected} on average, the bot's {best}.",
        "El peor fue el {number}: dejaría {expected} de media, y el del bot, {best}.",
    ),
    "missed": (
        "One order was left after guess {number}, but the next guess was another.",
        "Tras el intento {number} quedaba un solo secreto, pero el siguiente fue otro.",
    ),
    "balance": (
        "In guesses, {skill}, and {luck}.",
        "En intentos, {skill}, y {luck}.",
    ),
    "skill-favoured": ("skill favoured {name} by {guesses}", "la destreza dio {guesses} a {name}"),
    "skill-level": ("skill was level", "la destreza fue pareja"),
    "luck-favoured": ("luck favoured {name} by {guesses}", "la suerte dio {guesses} a {name}"),
    "luck-level": ("luck was level", "la suerte fue pareja"),
    "tab.summary": ("Summary", "Resumen"),
    "key.tab": ("page", "página"),
    "key.guess": ("guess", "intento"),
    "key.game": ("next game", "otra partida"),
    # Tonomi.
    "questioned": (
        "{name} played {move}. The strong bot would play {best}.",
        "{name} jugó {move}. El bot fuerte jugaría {best}.",
    ),
    "questioned-at": ("Game {number}, step {step}:", "Partida {number}, paso {step}:"),
    "instead": (
        "{name} went on to {move}. The strong bot would {best}.",
        "{name} decidió {move}. El bot fuerte prefiere {best}.",
    ),
    "move.shown": ("{move}, as shown", "{move}, como se ve"),
    "move.elsewhere": ("{move} elsewhere, as shown", "{move} en otro sitio, como se ve"),
    "marked": (
        "Of {moves} moves, the strong bot would clearly have changed {count}.",
        "De {moves} jugadas, el bot fuerte habría cambiado claramente {count}.",
    ),
    "marks": ("{count} marked", "{count} señaladas"),
    "marks.one": ("1 marked", "1 señalada"),
    "no-marks": ("no move marked", "nada que señalar"),
    "key.mark": ("next mark", "otra señal"),
    # Statistics.
    "statistics": ("Statistics", "Estadísticas"),
    "by-game": ("Results by game", "Resultados por juego"),
    "column.played": ("played", "jugados"),
    "column.won": ("won", "ganados"),
    "column.drawn": ("drawn", "empates"),
    "column.lost": ("lost", "perdidos"),
    "column.unfinished": ("unfinished", "sin acabar"),
    "solves.count": ("Guesses to solve", "Intentos para acertar"),
    "solves.positions": (
        "Guesses to solve, with answers by position",
        "Intentos para acertar, con respuestas por posición",
    ),
    "solves.summary": (
        "{count} secrets solved, in {mean} guesses on average and {best} at best.",
        "{count} secretos acertados, en {mean} intentos de media y {best} el mejor.",
    ),
    "solves.summary.one": (
        "1 secret solved, in {best} guesses.",
        "1 secreto acertado, en {best} intentos.",
    ),
    "solves.trend": (
        "The last {count} took {late} on average, and those before {early}.",
        "Los últimos {count} llevaron {late} de media, y los anteriores, {early}.",
    ),
    "solves.latest": ("Oldest first: {list}", "Del más antiguo al último: {list}"),
    "solves.none": (
        "Solve a Toprench secret, and its guesses will be counted here.",
        "Acierta un secreto de Toprench y aquí se contarán tus intentos.",
    ),
    "key.statistics": ("statistics", "estadísticas"),
}
