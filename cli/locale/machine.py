"""What the machine itself denies the program."""

MESSAGES = {
    "no-sodium": (
        "Cannot unpack the cryptography library in {path}: {cause}. It needs 3 MB free, on a disk "
        "that lets programs run. Set TMPDIR to such a folder.",
        "No se puede desempaquetar la biblioteca de criptografía en {path}: {cause}. Necesita 3 MB "
        "libres, en un disco que permita ejecutar programas. Indica una carpeta así en TMPDIR.",
    ),
    "sodium-refused": (
        "This system does not load the cryptography library: {cause}. It needs at least glibc 2.33 "
        "on Linux, macOS 13 on an Intel Mac, or macOS 15 on Apple silicon.",
        "Este sistema no carga la biblioteca de criptografía: {cause}. Necesita al menos glibc "
        "2.33 en Linux, macOS 13 en un Mac con Intel o macOS 15 con un chip de Apple.",
    ),
    "no-discovery": (
        "Discovery cannot start on this machine: {cause}. Use the command on the host's screen: "
        "toprench join CODE --address HOST:PORT",
        "El descubrimiento no arranca en este equipo: {cause}. Usa la orden que muestra la mesa: "
        "toprench join CÓDIGO --address EQUIPO:PUERTO",
    ),
    "notice.no-discovery": (
        "Discovery cannot start on this machine: {cause}. The other player needs the --address "
        "command.",
        "El descubrimiento no arranca en este equipo: {cause}. La otra persona necesita la orden "
        "con --address.",
    ),
    "blind": (
        "Discovery cannot start on this machine: {cause}. Give the table's address too.",
        "El descubrimiento no arranca en este equipo: {cause}. Indica también la dirección de la "
        "mesa.",
    ),
    "exhausted": (
        "This machine has run out of something that Toprench needs: {cause}. Free some, or raise "
        "the limit, and try again ('toprench resume' for a match).",
        "A este equipo se le ha agotado algo que Toprench necesita: {cause}. Libera recursos o "
        "sube el límite, y vuelve a intentarlo ('toprench resume' para un encuentro).",
    ),
}
