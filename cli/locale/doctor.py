"""What `toprench doctor` finds, and what to do about it."""

_UFW = "  sudo ufw allow {port}/tcp && sudo ufw allow 5353/udp\n"
_FIREWALLD = "  sudo firewall-cmd --add-port={port}/tcp --add-service=mdns"
_NETSH = (
    "  netsh advfirewall firewall add rule name=Toprench dir=in action=allow profile=private"
    " protocol=TCP localport={port}\n"
    "  netsh advfirewall firewall add rule name=Toprench dir=in action=allow profile=private"
    " protocol=UDP localport=5353"
)
_UNBLOCK = (
    "  Get-NetFirewallApplicationFilter -Program *python* | Get-NetFirewallRule"
    " | Where-Object Action -eq Block | Remove-NetFirewallRule"
)

MESSAGES = {
    "checking": (
        "Checking the network, which takes a few seconds...",
        "Revisando la red; tardará unos segundos...",
    ),
    "interfaces": ("Interfaces, the likeliest first:", "Interfaces, la más probable primero:"),
    "no-interfaces": ("No interface is up.", "No hay ninguna interfaz activa."),
    "kind.lan": ("local network", "red local"),
    "kind.vpn": ("VPN", "VPN"),
    "kind.virtual": ("containers or virtual machines", "contenedores o máquinas virtuales"),
    "kind.loopback": ("this machine only", "solo este equipo"),
    "multicast.works": (
        "sends multicast and hears its own",
        "envía multidifusión y oye la propia",
    ),
    "multicast.fails": ("multicast does not work", "la multidifusión no funciona"),
    "multicast.refused": (
        "multicast cannot be tried: {cause}",
        "no se puede probar la multidifusión: {cause}",
    ),
    "multicast.untested": ("multicast not tested", "multidifusión sin probar"),
    "port.free": ("TCP port {port} is free.", "El puerto TCP {port} está libre."),
    "port.table": (
        "TCP port {port} is in use by a Toprench table.",
        "El puerto TCP {port} lo usa una mesa de Toprench.",
    ),
    "port.busy": (
        "TCP port {port} is in use by another program.",
        "El puerto TCP {port} lo usa otro programa.",
    ),
    "port.refused": (
        "TCP port {port} cannot be used: {cause}.",
        "El puerto TCP {port} no se puede usar: {cause}.",
    ),
    "tables": ("Tables in sight:", "Mesas a la vista:"),
    "no-tables": ("No table is in sight.", "No se ve ninguna mesa."),
    "waiting": (
        "A host that waits for its opponent to come back",
        "Una mesa que espera a que vuelva su rival",
    ),
    "watchable": (
        "{name}, {game}: open to spectators",
        "{name}, {game}: admite público",
    ),
    "unreachable": (
        "does not answer at {address}: {cause}",
        "no responde en {address}: {cause}",
    ),
    "answers": ("answers at {address}", "responde en {address}"),
    "silent": ("does not answer at {address}", "no responde en {address}"),
    "well": (
        "Nothing is wrong as seen from here. If the table is on this machine, leave it open and "
        "run 'toprench doctor' on the other one too: only that tests the way in.",
        "Desde aquí no se ve ningún problema. Si la mesa está en este equipo, déjala abierta y "
        "ejecuta también 'toprench doctor' en el otro: solo así se prueba la entrada.",
    ),
    "advice.no-network": (
        "This machine does not seem to be on a network. Connect it to the same Wi-Fi or router as "
        "the other one.",
        "Este equipo no parece estar en ninguna red. Conéctalo a la misma wifi o al mismo router "
        "que el otro.",
    ),
    "advice.link-local": (
        "No router has given this machine an address. That is fine for a cable between two "
        "machines; otherwise connect to the network again.",
        "Ningún router ha dado una dirección a este equipo. Es normal con un cable entre dos "
        "equipos; si no es el caso, vuelve a conectarte a la red.",
    ),
    "advice.port": (
        "'toprench host' takes another port when its own is busy, and a firewall may not allow "
        "that one. Choose a free port with --port, and allow it.",
        "'toprench host' toma otro puerto si el suyo está ocupado, y puede que el cortafuegos no "
        "lo admita. Elige uno libre con --port, y permítelo.",
    ),
    "advice.discovery-port": (
        "Another program holds UDP port 5353 and does not share it, so a code alone will not find "
        "a table. Close that program, or join with the --address command that the host shows. If "
        "it is Avahi, set disallow-other-stacks=no in avahi-daemon.conf.",
        "Otro programa ocupa el puerto UDP 5353 y no lo comparte, así que el código solo no "
        "encontrará la mesa. Ciérralo, o entra con la orden con --address que muestra la mesa. Si "
        "es Avahi, pon disallow-other-stacks=no en avahi-daemon.conf.",
    ),
    "advice.discovery-refused": (
        "Discovery cannot start on this machine: {cause}. A code alone will not find a table, so "
        "join with the --address command that the host shows.",
        "El descubrimiento no arranca en este equipo: {cause}. El código solo no encontrará la "
        "mesa, así que entra con la orden con --address que muestra la mesa.",
    ),
    "advice.multicast": (
        "This machine blocks multicast, so a code alone will not find a table. Allow UDP port "
        "5353 in its firewall, or join with the --address command that the host shows.",
        "Este equipo bloquea la multidifusión, así que el código solo no encontrará la mesa. "
        "Permite el puerto UDP 5353 en su cortafuegos, o entra con la orden con --address que "
        "muestra la mesa.",
    ),
    "advice.table-blocked": (
        "A table is in sight but does not answer. Most likely the firewall on the host's machine "
        "blocks its TCP port: allow it there, or let the other player host.",
        "Se ve una mesa, pero no responde. Lo más probable es que el cortafuegos de ese equipo "
        "bloquee su puerto TCP: permítelo allí, o que abra la mesa la otra persona.",
    ),
    "advice.no-tables": (
        "To test the way between the two machines, run 'toprench host' on one and 'toprench "
        "doctor' on the other. If a table is open now, the network or a firewall drops multicast: "
        "join with the --address command that the host shows. Guest, hotel and campus Wi-Fi "
        "often keep machines apart altogether; a phone's hotspot usually does not.",
        "Para probar el camino entre los dos equipos, ejecuta 'toprench host' en uno y 'toprench "
        "doctor' en el otro. Si ya hay una mesa abierta, la red o un cortafuegos descarta la "
        "multidifusión: entra con la orden con --address que muestra la mesa. Las wifis de "
        "invitados, hoteles y campus suelen aislar los equipos; la zona wifi de un móvil, no.",
    ),
    "advice.vpn": (
        "A VPN is up. If the other player is on it too, join with --address and the host's VPN "
        "address. If they are next to you, allow local network access in the VPN's settings.",
        "Hay una VPN activa. Si la otra persona también está en ella, entra con --address y la "
        "dirección de la mesa en la VPN. Si está a tu lado, permite el acceso a la red local en "
        "los ajustes de la VPN.",
    ),
    "firewalls": (
        "To let Toprench through a firewall:",
        "Para que un cortafuegos deje pasar a Toprench:",
    ),
    "firewall.linux": (
        f"With ufw (Ubuntu, Debian):\n{_UFW}With firewalld (Fedora, openSUSE):\n{_FIREWALLD}",
        f"Con ufw (Ubuntu, Debian):\n{_UFW}Con firewalld (Fedora, openSUSE):\n{_FIREWALLD}",
    ),
    "firewall.darwin": (
        "In System Settings > Network > Firewall > Options, allow Python.\n"
        "From macOS 15, also allow your terminal in Privacy & Security >\n"
        "Local Network. Apple's own Terminal is exempt, and is not listed there.",
        "En Ajustes del Sistema > Red > Firewall > Opciones, permite Python.\n"
        "Desde macOS 15, permite también tu terminal en Privacidad y seguridad >\n"
        "Red local. El Terminal de Apple está exento, y no aparece ahí.",
    ),
    "firewall.win32": (
        "In Settings > Network & internet, make this network Private, and allow\n"
        f"Python when Windows asks. Or, as administrator:\n{_NETSH}\n"
        "If that question was ever cancelled, Windows made rules that block Python,\n"
        "and they beat any rule that allows it. Delete them in wf.msc > Inbound\n"
        f"Rules, or in PowerShell as administrator:\n{_UNBLOCK}",
        "En Configuración > Red e Internet, marca esta red como privada, y permite\n"
        f"Python cuando Windows lo pregunte. O bien, como administrador:\n{_NETSH}\n"
        "Si alguna vez se canceló esa pregunta, Windows creó reglas que bloquean\n"
        "Python y ganan a las que lo permiten. Bórralas en wf.msc > Reglas de\n"
        f"entrada, o en PowerShell como administrador:\n{_UNBLOCK}",
    ),
}
