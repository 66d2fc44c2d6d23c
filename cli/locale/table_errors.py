"""The part of `errors` that is about tables, spectators and clocks."""

_OVER_TIME = (
    "By your clock, {name} has had twice the time allowed. No clock can be enforced.",
    "Según tu reloj, {name} lleva el doble del tiempo permitido. Ningún reloj puede imponerse.",
)

MESSAGES = {
    "table-full": (
        "Every seat at that table is taken.",
        "Todos los asientos de esa mesa están ocupados.",
    ),
    "removed": (
        "The host has removed you from the table.",
        "El anfitrión te ha quitado de la mesa.",
    ),
    "same-key": (
        "Someone at that table has your key, so you share a home folder. Give each player a "
        "folder of their own, with --home.",
        "Alguien de esa mesa tiene tu clave, así que compartís carpeta. Dad a cada jugador su "
        "propia carpeta, con --home.",
    ),
    "left-out": ("The match goes on without you.", "El encuentro sigue sin ti."),
    "faulty-host": (
        "The host's program sent something wrong ({reason}), so you have not sat down. Nothing "
        "was signed.",
        "El programa del anfitrión envió algo incorrecto ({reason}), así que no te has sentado. "
        "No se firmó nada.",
    ),
    "not-open-to-watch": (
        "That table is not open to spectators. Ask the host to open it, and for the watch code.",
        "Esa mesa no admite espectadores. Pide al anfitrión que la abra y te dé el código para "
        "mirar.",
    ),
    "not-found-to-watch": (
        "No match with that watch code is in sight. It is not the code with which players join. "
        "If it is right, use the host's address: toprench watch CODE --address HOST:PORT",
        "No se ve ningún encuentro con ese código para mirar. No es el código con el que se unen "
        "los jugadores. Si es correcto, usa la dirección del anfitrión: "
        "toprench watch CODE --address HOST:PORT",
    ),
    "no-room-to-watch": (
        "That table has as many spectators as it can take.",
        "Esa mesa ya tiene todos los espectadores que admite.",
    ),
    "not-in-that-match": (
        "That table continues an earlier match, which is not in this home folder. Only its "
        "players can sit down.",
        "Esa mesa continúa un encuentro anterior, que no está en esta carpeta. Solo pueden "
        "sentarse sus jugadores.",
    ),
    "cannot-continue": (
        "You cannot play on from that match. It must be an unfinished table with two players "
        "left, and whoever resigned or cheated is not one of them.",
        "No puedes seguir a partir de ese encuentro. Debe ser una mesa sin terminar con dos "
        "jugadores, y quien abandonó o hizo trampa no cuenta.",
    ),
    "too-few-remain": (
        "That match can go on with 2 to {count} players.",
        "Ese encuentro puede seguir con entre 2 y {count} jugadores.",
    ),
    "notice.code-retired": (
        "The code has had five wrong tries and no longer works. Those who are seated stay, and "
        "you can ask for a new code.",
        "El código ha tenido cinco intentos fallidos y ya no vale. Los que están sentados se "
        "quedan, y puedes pedir un código nuevo.",
    ),
    "notice.guest-lost": (
        "Someone who was reading the offer has lost their connection.",
        "Alguien que estaba leyendo la propuesta ha perdido la conexión.",
    ),
    "notice.host-lost": (
        "The connection to the host is lost. Trying to reconnect...",
        "Se perdió la conexión con el anfitrión. Intentando reconectar...",
    ),
    "notice.host-back": ("The host is back.", "El anfitrión ha vuelto."),
    "notice.newcomer": (
        "{name} was not in the last match. Their key is {fingerprint}.",
        "{name} no estaba en el encuentro anterior. Su clave es {fingerprint}.",
    ),
    "notice.forged-word": (
        "A message came in the name of {name}, who did not sign it. It was not shown.",
        "Llegó un mensaje a nombre de {name}, que no lo firmó. No se ha mostrado.",
    ),
    "notice.false-score": (
        "The host offered to play on from another score than your record has. It was refused.",
        "El anfitrión propuso seguir con una puntuación distinta de la de tu acta. Se rechazó.",
    ),
    "notice.left-out": (
        "The others have begun another match without you.",
        "Los demás han empezado otro encuentro sin ti.",
    ),
    "notice.wrong-watch-code": (
        "Someone at {origin} gave a wrong watch code. Tries left: {count}.",
        "Alguien desde {origin} dio un código para mirar incorrecto. Intentos restantes: {count}.",
    ),
    "notice.watch-code-retired": (
        "The watch code no longer works. Those who are watching stay. Open the match to "
        "spectators again for a new one.",
        "El código para mirar ya no vale. Los que están mirando se quedan. Abre otra vez el "
        "encuentro a espectadores para tener uno nuevo.",
    ),
    "notice.over-time": _OVER_TIME,
    "notice.over-time-at-table": _OVER_TIME,
    "notice.only-the-host": ("Only the host can do that.", "Eso solo puede hacerlo el anfitrión."),
    "notice.cannot-rename": (
        "A name can be changed only in a lobby, before a new game.",
        "El nombre solo se puede cambiar en la sala de espera, antes de un juego nuevo.",
    ),
    "notice.only-watching": ("You are only watching.", "Solo estás mirando."),
    "notice.no-match-yet": ("No match has begun yet.", "Aún no ha empezado ningún encuentro."),
    "notice.no-offer": ("No match is on offer.", "No hay ningún encuentro propuesto."),
    "notice.no-hint": (
        "Hints are for practice and solitaire, on your turn.",
        "Las pistas son para la práctica y el solitario, en tu turno.",
    ),
    "notice.nothing-to-confirm": (
        "There is no key to confirm.",
        "No hay ninguna clave que confirmar.",
    ),
    "notice.match-over": ("This match is over.", "Este encuentro ya ha terminado."),
    "notice.nobody-gone": (
        "Everyone is here, so the match simply goes on.",
        "No falta nadie, así que el encuentro sigue sin más.",
    ),
    "notice.opponent-gone": (
        "Whoever you would play again with has left.",
        "Se ha ido la persona con quien repetirías.",
    ),
    "notice.table-left": ("You are no longer at that table.", "Ya no estás en esa mesa."),
    "notice.no-lobby": (
        "That is for a table that is waiting for players.",
        "Eso es para una mesa que espera jugadores.",
    ),
    "notice.too-few-to-start": (
        "Too few are seated to start.",
        "Aún no hay bastantes jugadores sentados para empezar.",
    ),
    "notice.no-seat-for-bot": ("There is no seat for a bot.", "No hay asiento para un bot."),
    "notice.match-not-over": ("This match is not over yet.", "Este encuentro aún no ha terminado."),
    "notice.not-for-these-seats": (
        "That game is not for this number of players.",
        "Ese juego no es para este número de jugadores.",
    ),
    "notice.only-a-rematch": (
        "The other program cannot change games, so only a rematch can be offered.",
        "El otro programa no sabe cambiar de juego, así que solo se puede ofrecer la revancha.",
    ),
    "notice.cannot-continue": (
        "You cannot play on from here. That needs an unfinished table with two players present, "
        "and a host who has not resigned.",
        "No se puede seguir desde aquí. Hace falta una mesa sin terminar con dos jugadores "
        "presentes, y un anfitrión que no haya abandonado.",
    ),
    "notice.seated-to-play-on": (
        "You have agreed to play on, so this match is on hold. You can resign in the new one.",
        "Has aceptado seguir, así que este encuentro está en pausa. Puedes abandonar en el nuevo.",
    ),
    "notice.nobody-can-watch": (
        "Nobody can watch a practice match.",
        "Nadie puede mirar un encuentro de práctica.",
    ),
}
