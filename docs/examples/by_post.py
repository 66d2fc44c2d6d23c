"""A match of Guerra carried by two queues, with toprench.protocol alone."""

import secrets
import sys
from queue import Queue
from threading import Thread

from toprench.protocol import GAMES, Header, Identity, Item, ItemType, Player, Seat, begin_record


def play(player: Player, inbox: Queue, outbox: Queue, path: str) -> None:
    with open(path, "wb", buffering=0) as record:
        record.write(begin_record(player.referee.header))
        while player.referee.due:
            if player.wants:
                player.choose(player.view().moves()[0])
            if ours := player.ready:
                entry, _events = player.step()
            else:
                player.accept(entry := inbox.get())  # Raises Rejected at a wrong entry.
            record.write(Item(ItemType.ENTRY, entry).encode())
            if ours:
                outbox.put(entry)


guerra = GAMES["guerra"]
identities = [Identity(secrets.token_bytes(32)) for _ in range(2)]
host, guest = (Seat(f"Seat {n}", i.key, secrets.token_bytes(32)) for n, i in enumerate(identities))
offer = Header.create(guerra, guerra.configure({"colours": 3}), [host])
header = Header.decode(offer.data, offer=True).with_seat(guest)

post = [Queue(), Queue()]
for seat in (0, 1):
    player = Player(header, seat, identities[seat], seed=secrets.token_bytes(32))
    Thread(target=play, args=(player, post[seat], post[1 - seat], sys.argv[1 + seat])).start()
