"""The readers of what comes from this machine: the home folder, and all that is typed or pasted."""

import os
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

from tests.support import ROOT
from toprench.cli.arguments import parse_next
from toprench.cli.client.start.game_terms import check_clock, check_seats, options_from
from toprench.cli.client.start.invitation import find_address, read_invitation
from toprench.cli.errors import Failure, Refusal
from toprench.cli.export.palette import load_palette
from toprench.cli.locale import Words
from toprench.cli.screen.ui.keys import KeyParser
from toprench.cli.settings import SettingsFile
from toprench.cli.text.notebook import read_pieces
from toprench.peer import PeerError
from toprench.peer.analysis.marks import MarksFile
from toprench.peer.net.adverts import read_advert
from toprench.peer.store.home import Home
from toprench.peer.store.open_match import OpenMatch
from toprench.protocol import GAMES
from toprench.protocol.text import clean_text

WORDS = Words("en")
SAMPLES = ROOT / "tests" / "samples"
_MATCH = "2026-12-25-guerra-94c80cfc-0"
_STORED = [
    "identity.json",
    "matches.index",
    f"matches/{_MATCH}.toprench",
    f"private/{_MATCH}.json",
    f"private/{_MATCH}.signed",
]
_OPTIONAL = {
    "settings.json": SAMPLES / "home-1" / "settings.json",
    "sample.marks": SAMPLES / "marks-1" / "sample.marks",
}
_FILES = {name: SAMPLES / "home-2" / name for name in _STORED} | _OPTIONAL


def home_samples():
    return [bytes([number]) + path.read_bytes() for number, path in enumerate(_FILES.values())]


def read_home(data):
    """With any content in any one file, the home folder opens or says what is wrong."""
    changed = list(_FILES)[sum(data[:1]) % len(_FILES)]
    with tempfile.TemporaryDirectory() as folder, patch.object(os, "fsync", lambda _: None):
        home = Path(folder)
        for name in [changed] if changed in _OPTIONAL else _STORED:
            (home / name).parent.mkdir(exist_ok=True)
            shutil.copyfile(_FILES[name], home / name)
        (home / changed).write_bytes(data[1:])
        if changed == "settings.json":
            settings = SettingsFile.read(home)
            assert not settings.flaws or settings.complaint(WORDS)
        elif changed == "sample.marks":
            assert len(MarksFile(home / changed).marks(0)) <= 100
        else:
            _open_everything(Home(home))


def _open_everything(home):
    home.matches()
    with suppress(PeerError):
        saved = home.find(_MATCH)[0]
        home.has_new_key(saved.header.seats[1])
        with closing(OpenMatch(saved, home.identity())) as match:
            assert match.verdict.seat is None


def typing_samples():
    texts = [
        "Run: toprench join 482-913-057 --address [fe80::1%eth0]:7381.",
        "{name: 'Añá', // mine\n language: \"ES\",}",
        "\x1b[1;3D\x1bb\x1b[200~pasted\x1b[201~\x1b[<0;3;4M\x1b]11;rgb:0/0/0\x07",
        "Ana 👩‍🔧 🇪🇸 क्‍ष",
        "3 red, gold",
        "v=1\nid=" + "0" * 32 + "\nW=48\ng=penta\nn=Ana",
    ]
    return [text.encode() for text in texts]


def _keys_of(*chunks):
    presses = []
    parser = KeyParser(presses.append)
    for chunk in chunks:
        parser.feed(chunk)
    parser.flush()
    return [(press.key, press.data) for press in presses]


def read_typing(data):
    text = data.decode(errors="replace")
    with suppress(Failure):
        read_invitation(text, WORDS)
    with suppress(Failure):
        find_address(text, WORDS)
    with suppress(Refusal):
        read_pieces("sure", text, WORDS)
    read_advert(dict(line.partition(b"=")[::2] for line in data.splitlines()))
    name = clean_text(text, 64)
    assert clean_text(name, 64) == name and len(name.encode()) <= 64
    assert _keys_of(text) == _keys_of(text[:3], text[3:])


def terms_samples():
    lines = ["limbo --players 4 --colours 6 --clock 30", "TABÚ --board none --no-clock"]
    return [text.encode() for text in (*lines, "#a03020, #205080\n0a0 # mine", "a03020 205080 0a0")]


def read_terms(data):
    """What follows `next`, and a palette in a text file, are taken or refused in words."""
    with suppress(Failure):
        args = parse_next(data.decode(errors="replace").split(), WORDS)
        game = GAMES[args.game]
        seats = check_seats(game, 2 if args.players is None else args.players, WORDS)
        assert options_from(vars(args), game, seats, WORDS).games >= 1
        check_clock(args.clock, WORDS)
    with tempfile.TemporaryDirectory() as folder, suppress(Failure):
        path = Path(folder, "palette.txt")
        path.write_bytes(data)
        assert len(load_palette(str(path), 3, WORDS)) == 3
