"""What a host puts on the network, and where."""

import re

from tests.peer.net.lan import impostor, sniffer
from tests.peer.net.lan.namespaces import BOT, HOST, Machine, finish
from toprench.peer.net.browsing import MOST_TABLES

WATCHER = """
import dataclasses, json, trio
from toprench.peer.net.discovery import browse

def tell(event, **fields):
    fields["table"] = fields["table"].hex()
    print(json.dumps({"event": event, **fields}, default=str), flush=True)

def seen(sighting):
    tell("seen", addresses=sighting.addresses, **dataclasses.asdict(sighting.advert))

trio.run(browse, seen, lambda table: tell("gone", table=table))
"""


def sniff(machine, *addresses):
    process = machine.python(sniffer.__file__, *addresses)
    process.event("ready")
    return process


def test_an_advertisement_holds_nothing_secret_and_is_withdrawn_when_play_starts(ana, bob):
    heard = sniff(bob, "192.168.7.2")
    host = ana.toprench("host", digits="42135790")
    watcher = bob.python("-c", WATCHER)
    seen = watcher.event("seen")
    joiner = bob.toprench("join", host.event("listening")["code"])
    joiner.event("asked")
    table = heard.event("withdrawn")["alias"].partition(".")[0]
    assert re.fullmatch("[0-9a-f]{32}", table)
    assert seen["table"] == watcher.event("gone")["table"] == table

    service, server = f"{table}._toprench._tcp.local.", f"{table}.local."
    strings = [b"v=1", b"id=" + table.encode(), b"d=42", b"g=toprench", b"n=ana"]
    expected = [
        {"name": "_toprench._tcp.local.", "alias": service},
        {"name": service, "server": server, "port": 7381},
        {"name": service, "text": list(b"".join(bytes([len(s)]) + s for s in strings))},
        {"name": server, "address": [192, 168, 7, 1]},
    ]
    # NSEC, which says that there is no IPv6 address, has none of the fields that are printed.
    records = [record for record in heard.events("record") if len(record) > 2]
    assert {str(record) for record in records} == {str({"event": "record"} | r) for r in expected}

    direct = sniff(bob, "192.168.7.2", "192.168.7.1")
    assert (direct.status(), direct.events("record")) == (0, [])
    assert not host.events("disconnected")


def test_a_table_that_can_be_watched_stays_listed_when_its_last_seat_fills(ana, bob):
    heard = sniff(bob, "192.168.7.2")
    host = ana.toprench("host", "--spectators")
    watcher = bob.python("-c", WATCHER)
    before = watcher.event("seen")
    bob.toprench("join", host.event("listening")["code"]).event("asked")
    assert watcher.event("seen") == before | {"digits": None}
    # By now any goodbye has been said.
    assert bob.python("-c", WATCHER).event("seen") == before | {"digits": None}
    assert watcher.events("gone") == heard.events("withdrawn") == []


def test_two_links_with_one_link_local_address_each_get_a_sender(lan):
    ana = Machine(lan, "ana")
    ana.set("ipv6/conf/default/addr_gen_mode", 1)
    ana.add_decoy("eth0", "fe80::7/64")
    lan.plug(ana, "eth1", "fe80::7/64")
    bob = lan.machine("bob")
    host = ana.toprench("host")
    assert bob.python("-c", WATCHER).event("seen")["addresses"] == ["[fe80::7%eth0]:7381"]
    host.kill()
    bound = "from toprench.peer.net.interfaces import usable_addresses as at\n"
    bound += "print('zones', *(own.zone for own in at('fe80::7%eth1')))"
    assert ana.python("-c", bound).line("zones") == "zones eth1"


def test_bind_limits_advertising(lan, bob):
    ana = lan.machine("ana", "192.168.7.1/24", ipv6=False)
    ana.add_decoy("eth1", "192.168.5.1/24")
    heard = sniff(bob, "192.168.7.2")
    host = ana.toprench(*HOST, "--bind", "192.168.5.1")
    listening = host.event("listening")
    assert listening["addresses"] == ["192.168.5.1:7381"]
    watcher = ana.python("-c", WATCHER)
    assert watcher.event("seen")["addresses"] == ["192.168.5.1:7381"]
    # It shares the host's port, and could be handed the questions below.
    watcher.kill()

    # A question put directly is answered on the network that is served, and on no other.
    served, other = (
        sniff(ana, "192.168.5.1", "192.168.7.1"),
        sniff(bob, "192.168.7.2", "192.168.7.1"),
    )
    assert (served.status(), other.status()) == (0, 0)
    assert served.events("record") and not other.events("record")
    assert not heard.events("record")


def test_a_host_bound_to_loopback_is_found_from_its_own_machine_alone(ana, bob):
    heard = sniff(bob, "192.168.7.2")
    host = ana.toprench(*HOST, "--bind", "127.0.0.1")
    finish(host, ana.toprench("join", host.event("listening")["code"], *BOT, player="eva"))
    assert not heard.events("record")


def test_a_host_with_no_network_is_seen_on_its_machine_and_follows_a_new_interface(lan, bob):
    ana = Machine(lan, "ana")
    host = ana.toprench(*HOST)
    listening = host.event("listening")
    assert listening["addresses"] == ["127.0.0.1:7381"]
    assert ana.python("-c", WATCHER).event("seen")["addresses"] == ["127.0.0.1:7381"]
    lan.plug(ana, "eth0", "192.168.7.1/24")
    finish(host, bob.toprench("join", listening["code"], *BOT))


def test_an_impostors_tables_are_cleaned_dropped_or_capped(ana, bob):
    ana.python(impostor.__file__, "192.168.7.1").line("ready")
    watcher = bob.python("-c", WATCHER)
    watcher.event("gone")
    names = [table["name"] for table in watcher.events("seen")]
    assert sorted(names) == ["[2Jloud"] + ["flood"] * (MOST_TABLES - 1)
    assert watcher.errors == ""
