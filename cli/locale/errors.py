"""What stops a command, and what a peer has to say on the way."""

from toprench.cli.locale import table_errors

MESSAGES = {
    **table_errors.MESSAGES,
    "internal": (
        "Toprench has a fault: {cause}. Any match is saved; run it with TOPRENCH_DEBUG=1 for "
        "details.",
        "Toprench tiene un fallo: {cause}. El encuentro está guardado; usa TOPRENCH_DEBUG=1 para "
        "ver los detalles.",
    ),
    "no-output": (
        "Cannot write the output: {cause}. Make room, or send it somewhere else.",
        "No se puede escribir la salida: {cause}. Haz sitio, o envíala a otro lugar.",
    ),
    "no-answer": ("no answer", "sin respuesta"),
    "damaged-file": ("its content is damaged", "su contenido está dañado"),
    "port-busy": (
        "Port {port} is in use. Choose another, or leave out --port.",
        "El puerto {port} está ocupado. Elige otro, o quita --port.",
    ),
    "cannot-listen": (
        "Cannot listen on {bind}, port {port}: {cause}. Check --bind and --port.",
        "No se puede escuchar en {bind}, puerto {port}: {cause}. Revisa --bind y --port.",
    ),
    "table-closed": (
        "The table is closed after {count} wrong codes: someone may be guessing. Host again to "
        "get a new code.",
        "La mesa se ha cerrado tras {count} códigos erróneos: puede que alguien esté probando. "
        "Ábrela de nuevo para tener otro código.",
    ),
    "unreachable": (
        "Cannot reach {address}: {cause}. Check the address and that the table is open, or run "
        "'toprench doctor' here while it is.",
        "No se llega a {address}: {cause}. Revisa la dirección y que la mesa esté abierta, o "
        "ejecuta 'toprench doctor' aquí mientras lo esté.",
    ),
    "not-toprench": (
        "What answers at {address} does not speak the Toprench protocol. Check the port.",
        "Lo que responde en {address} no habla el protocolo de Toprench. Revisa el puerto.",
    ),
    "not-found": (
        "No table with that code is in sight; the network may block discovery. Use the command "
        "on the host's screen: toprench join CODE --address HOST:PORT",
        "No se ve ninguna mesa con ese código; puede que la red bloquee el descubrimiento. Usa "
        "la orden que muestra la mesa: toprench join CÓDIGO --address EQUIPO:PUERTO",
    ),
    "no-discovery": (
        "Discovery does not work on this network. Use the command on the host's screen: "
        "toprench join CODE --address HOST:PORT",
        "El descubrimiento no funciona en esta red. Usa la orden que muestra la mesa: "
        "toprench join CÓDIGO --address EQUIPO:PUERTO",
    ),
    "wrong-code": (
        "Wrong code for that table. Compare it with the host's screen.",
        "Código erróneo para esa mesa. Compáralo con la pantalla de quien la abrió.",
    ),
    "busy": (
        "That table already has its second player. If that was you, use 'toprench resume'.",
        "Esa mesa ya tiene a su segunda persona. Si eras tú, usa 'toprench resume'.",
    ),
    "closed": (
        "That table has closed after too many wrong codes. Ask the host for a new one.",
        "Esa mesa se cerró tras demasiados códigos erróneos. Pide un código nuevo.",
    ),
    "version": (
        "This program speaks protocol version {ours}, and the host's speaks {theirs}. Update the "
        "older one.",
        "Este programa habla la versión {ours} del protocolo, y el de la mesa la {theirs}. "
        "Actualiza el más antiguo.",
    ),
    "refused": (
        "The host refused the connection ({cause}). Check that both programs are up to date.",
        "La mesa rechazó la conexión ({cause}). Comprueba que los dos programas están al día.",
    ),
    "unsupported": (
        "That table needs '{needs}', which this program lacks. Update it, or ask for another game.",
        "Esa mesa necesita '{needs}', que este programa no tiene. Actualízalo, o pide otro juego.",
    ),
    "declined": ("You did not join.", "No has entrado en la mesa."),
    "host-gone": (
        "The host has been out of reach for a minute, and no match had begun here. If they open "
        "the table again, ask for the new code.",
        "El anfitrión lleva un minuto sin responder, y aquí no había empezado ningún encuentro. "
        "Si vuelve a abrir la mesa, pide el código nuevo.",
    ),
    "host-left": (
        "The host closed the table. Ask for a new code.",
        "La mesa se ha cerrado. Pide un código nuevo.",
    ),
    "cannot-write": (
        "Cannot write {path}: {cause}. Nothing unsaved was sent; make room or mend the "
        "permissions, then try again ('toprench resume' for a match).",
        "No se puede escribir {path}: {cause}. No se envió nada sin guardar; libera espacio o "
        "corrige los permisos y vuelve a intentarlo ('toprench resume' para un encuentro).",
    ),
    "cannot-read": (
        "Cannot read {path}: {cause}. Check the name, or restore the file from a copy.",
        "No se puede leer {path}: {cause}. Revisa el nombre, o recupera el archivo de una copia.",
    ),
    "too-large": (
        "{path} is over its limit of {mebibytes} MiB, so Toprench did not write it. Move it away, "
        "or restore it from a copy.",
        "{path} supera su límite de {mebibytes} MiB, así que no lo escribió Toprench. Llévalo a "
        "otra carpeta, o recupéralo de una copia.",
    ),
    "newer-format": (
        "{path} needs a later release: a newer Toprench wrote it. Update this one. If you have "
        "never used a newer one, the file is damaged.",
        "{path} necesita una versión posterior: es de un Toprench más reciente. Actualiza este. Si "
        "nunca has usado uno más reciente, el archivo está dañado.",
    ),
    "in-use": (
        "Match {name} is already open in another process. Close that one first.",
        "El encuentro {name} ya está abierto en otro proceso. Ciérralo primero.",
    ),
    "nothing-to-resume": (
        "There is no unfinished match. 'toprench matches' lists them all.",
        "No hay ningún encuentro sin terminar. 'toprench matches' los lista todos.",
    ),
    "unknown-match": (
        "There is no match '{name}' in this home folder. 'toprench matches' lists them.",
        "No hay ningún encuentro '{name}' en esta carpeta. 'toprench matches' los lista.",
    ),
    "ambiguous-match": (
        "Several matches begin with '{name}'. Type more of the id.",
        "Varios encuentros empiezan por '{name}'. Escribe más del identificador.",
    ),
    "wrong-secrets": (
        "The identity or the secrets in {path} are not those that played this match. Restore "
        "the whole home folder.",
        "La identidad o los secretos de {path} no son los de este encuentro. Recupera la carpeta "
        "entera.",
    ),
    "stored-twice": (
        "Match {name} was offered a second time, and playing it again could make you look like "
        "a cheat. Ask the host for a new table.",
        "Se ha ofrecido el encuentro {name} por segunda vez, y jugarlo de nuevo podría hacer que "
        "parezca que haces trampa. Pide que abran otra mesa.",
    ),
    "match-continued": (
        "Match {name} is closed, because match {next} carries it on: toprench resume {next}",
        "El encuentro {name} está cerrado, porque sigue en el {next}: toprench resume {next}",
    ),
    "moved-on": (
        "Match {name} has changed since you agreed to play on from it, so this continuation "
        "cannot go ahead.",
        "El encuentro {name} ha cambiado desde que aceptaste continuarlo, así que esta "
        "continuación no puede seguir.",
    ),
    "cannot-resign": (
        "You cannot resign match {name}: it is already decided, or you only watched it.",
        "No puedes abandonar el encuentro {name}: ya está decidido, o solo lo miraste.",
    ),
    "match-abandoned": (
        "Match {name} was abandoned on this machine. To see its record: toprench replay {name}",
        "El encuentro {name} se abandonó en este equipo. Para ver su acta: toprench replay {name}",
    ),
    "bot-gone": (
        "The bot's side of this match is no longer in {path}. Restore that folder, or close the "
        "match with 'toprench abandon'.",
        "La parte del bot de este encuentro ya no está en {path}. Recupera esa carpeta, o cierra "
        "el encuentro con 'toprench abandon'.",
    ),
    "notice.port-changed": (
        "Port {wanted} is busy, so this table uses port {port}.",
        "El puerto {wanted} está ocupado, así que esta mesa usa el {port}.",
    ),
    "notice.no-discovery": (
        "Discovery does not work on this network, so the other player needs the --address command.",
        "El descubrimiento no funciona en esta red: la otra persona necesita la orden con "
        "--address.",
    ),
    "notice.wrong-code": (
        "Someone at {origin} tried a wrong code. Attempts left: {count}.",
        "Alguien en {origin} probó un código erróneo. Intentos restantes: {count}.",
    ),
    "notice.other-version": (
        "Someone tried to join with protocol version {theirs}, and this program speaks {ours}. "
        "Update the older one.",
        "Alguien intentó entrar con la versión {theirs} del protocolo, y este programa habla la "
        "{ours}. Actualiza el más antiguo.",
    ),
    "notice.guest-deciding": (
        "Someone gave the right code and is looking at the table.",
        "Alguien dio el código correcto y está mirando la mesa.",
    ),
    "notice.guest-declined": (
        "They did not sit down. The table is still open.",
        "No se ha sentado. La mesa sigue abierta.",
    ),
    "notice.guest-unsupported": (
        "Their program needs a later release for this match. The table is still open.",
        "Su programa necesita una versión posterior para este encuentro. La mesa sigue abierta.",
    ),
    "notice.searching": ("Looking for the table...", "Buscando la mesa..."),
    "notice.new-key": (
        "Careful: {name} comes with a new key ({fingerprint}). It may be a new machine, or "
        "someone else.",
        "Cuidado: {name} viene con una clave nueva ({fingerprint}). Puede ser otro equipo, u otra "
        "persona.",
    ),
    "notice.record-mended": (
        "The record was damaged, and has been rebuilt from all that is sound. A copy of the "
        "damaged file is in {path}",
        "El acta estaba dañada, y se ha rehecho con todo lo que sigue bien. Hay copia del archivo "
        "dañado en {path}",
    ),
    "notice.record-short": (
        "The end of {path} is missing. What you signed comes back from your private copy, and the "
        "rest from whoever you play with.",
        "Falta el final de {path}. Lo que firmaste se recupera de tu copia privada, y el resto, de "
        "quien juega contigo.",
    ),
    "notice.record-missing": (
        "{path} had been moved or deleted, and has been made again. What you signed comes back "
        "from your private copy, and the rest from whoever you play with.",
        "{path} se había movido o borrado, y se ha rehecho. Lo que firmaste se recupera de tu "
        "copia privada, y el resto, de quien juega contigo.",
    ),
    "notice.identity-changed": (
        "Careful: you have a new key, because {path} was deleted or replaced. Others will be "
        "warned of it, and it cannot resume your earlier matches. To keep the old key, leave now "
        "and restore that file from a copy.",
        "Cuidado: tienes una clave nueva, porque {path} se borró o se sustituyó. Los demás verán "
        "un aviso, y con ella no puedes reanudar tus encuentros anteriores. Para conservar la "
        "clave antigua, sal ahora y recupera ese archivo de una copia.",
    ),
    "notice.journal-mended": (
        "The private copy of what you signed was damaged, and has been made again. A copy of the "
        "damaged file is in {path}",
        "La copia privada de lo que firmaste estaba dañada, y se ha rehecho. Hay copia del archivo "
        "dañado en {path}",
    ),
    "notice.other-history": (
        "The other side shows a different history from the one in which you played. Your program "
        "signs nothing more in this match, since that could give your secrets away.",
        "La otra parte muestra una historia distinta de la que jugaste. Tu programa no firma nada "
        "más en este encuentro, porque podría revelar tus secretos.",
    ),
    "notice.no-second-copy": (
        "This computer has no second copy of your moves in {path}. That is harmless after an "
        "upgrade, a move or a cleared cache. But if this home folder was restored from a backup, "
        "playing on can reveal your secrets or get you accused of a fork.",
        "Este equipo no tiene una segunda copia de tus jugadas en {path}. No importa tras una "
        "actualización, un traslado o un borrado de la caché. Pero si esta carpeta se restauró de "
        "una copia de seguridad, seguir jugando puede revelar tus secretos o hacer que te acusen "
        "de bifurcar.",
    ),
    "notice.closed-before": (
        "This match was finished or closed on this computer, and this home folder is an older "
        "copy. You can fetch the rest of the record, but make no more moves.",
        "Este encuentro se terminó o se cerró en este equipo, y esta carpeta es una copia "
        "anterior. Puedes recibir el resto del acta, pero no hacer más jugadas.",
    ),
    "notice.resignation-pending": (
        "Your resignation is saved, and takes effect when your opponent is back.",
        "Tu abandono está guardado, y valdrá cuando vuelva tu rival.",
    ),
    "notice.nothing-to-undo": ("There is nothing to undo.", "No hay nada que deshacer."),
    "notice.chat-not-sent": (
        "Not sent: nobody is connected, or you are writing too fast.",
        "No se envió: no hay nadie conectado, o escribes demasiado rápido.",
    ),
    "notice.no-such-match": (
        "The host answers, but is not waiting for this match. Ask them to run: toprench resume. "
        "If they have opened a new table, leave and join it by its code.",
        "El anfitrión responde, pero no espera este encuentro. Pídele que ejecute: "
        "toprench resume. Si ha abierto una mesa nueva, sal y únete con su código.",
    ),
    "notice.not-let-in": (
        "Something else answers at the host's address. If the host has moved, leave and run: "
        "toprench resume --address HOST:PORT",
        "Otra cosa responde en la dirección del anfitrión. Si ha cambiado, sal y ejecuta: "
        "toprench resume --address HOST:PORT",
    ),
    "notice.two-copies": (
        "The seat of {name} is being played from two copies of one folder, which keep pushing "
        "each other out. Close one of them.",
        "El asiento de {name} se está jugando desde dos copias de una carpeta, que se echan la una "
        "a la otra. Cierra una de ellas.",
    ),
    "notice.protocol-error": (
        "The other program sent something that breaks the protocol ({reason}), but nothing that "
        "proves a cheat. The match is saved.",
        "El otro programa envió algo que incumple el protocolo ({reason}), pero nada que demuestre "
        "una trampa. El encuentro está guardado.",
    ),
    "notice.accused": (
        "The other program refused what this one sent ({reason}) and has left. Ask for its "
        "record, and give both to 'toprench verify'.",
        "El otro programa rechazó lo que envió este ({reason}) y se ha ido. Pide su acta y da las "
        "dos a 'toprench verify'.",
    ),
}
