"""What terminals send, through prompt_toolkit's own key handling, to the names that pages get."""

import random
import re
import string

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from tests.cli.screen.bench import new_shell
from toprench.cli.screen.ui.keys import LONGEST_PASTE, KeyParser
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.text_field import TextField

ESC = "\x1b"
PAUSE = None
MEANINGS = {
    "a": "a", "ñ": "ñ", " ": "space", "\r": "enter", "\t": "tab", "\x7f": "backspace",
    "\x17": "c-w", ESC: "escape",
    "\x1b[A": "up", "\x1bOB": "down", "\x1b[1~": "home", "\x1bOF": "end", "\x1b[6~": "pagedown",
    "\x1bOP": "f1", "\x1b[11~": "f1", "\x1b[[A": "f1", "\x1b[Z": "s-tab", "\x1b[3~": "delete",
    "\x1b[1;2A": "s-up", "\x1b[a": "s-up", "\x1b[1;5D": "c-left", "\x1bOd": "c-left",
    "\x1b[1;3D": "m-left", "\x1b[1;9D": "m-left", "\x1b\x1b[D": "m-left",
    "\x1b[1;8C": "m-c-s-right",
    "\x1bb": "m-b", "\x1b\x7f": "m-backspace", "\x1b\r": "m-enter", "\x1b[3;5~": "c-delete",
}  # fmt: skip
UNBOUND = [
    *(ESC + chr(code) for code in range(128)),
    *(f"{ESC}{key}" for key in ANSI_SEQUENCES if len(key) > 2 and key != "\x1b[200~"),
    *(f"\x1b[1;{held}{key}" for held in range(3, 17) for key in "ABCDEFHPQRS"),
    *(f"\x1b[{key};{held}~" for held in range(2, 17) for key in range(1, 25)),
    *(f"\x1b[{key}~" for key in (2, *range(12, 35), 201)),
    # rxvt, the keypad, the Linux console and the SCO keyboard.
    *(f"\x1b[{key}{held}" for key in range(2, 25) for held in "$^@"),
    *(f"\x1bO{key}" for key in [*" EIMXab", *string.ascii_lowercase[9:], "2P", "5Q"]),
    *(f"\x1b[{key}" for key in ("[B", "[E", "E", "G", "I", "O", "L", "M", "N")),
    # modifyOtherKeys, kitty's protocol, and the input mode of Windows Terminal.
    *("\x1b[27;5;13~", "\x1b[27;3;113~", "\x1b[13;2u", "\x1b[113;5:3u", "\x1b[81;16;113;1;0;1_"),
    # Answers to another program's questions, and mouse reports that are cut or unheard of.
    *("\x1b[?62;22c", "\x1b[?1;2$y", "\x1b]11;rgb:00/00/00\x07", "\x1bP>|xterm(390)\x1b\\"),
    *("\x1b[12;40R", "\x1b[0m", "\x1b[<0;5M", "\x1b[M~!!", "\x1bñ"),
]


class Recorder(Page):
    def __init__(self, shell):
        super().__init__(shell)
        self.got = []

    def draw(self, s):
        pass

    def press(self, name):
        self.got.append(name)

    def paste(self, text):
        self.got.append(("paste", text))


@pytest.fixture
def names(tmp_path, monkeypatch):
    """For each list of reads and pauses, what the page was given."""
    monkeypatch.setenv("TERM", "xterm-256color")

    def run(*cases):
        shell = new_shell(tmp_path)
        page = Recorder(shell)
        shell.push(page)
        results = []

        def feed():
            app = shell._app
            for reads in cases:
                for read in (*reads, PAUSE):
                    if isinstance(read, KeyPress):
                        app.key_processor.feed(read)
                    elif read is PAUSE:
                        app.key_processor.feed_multiple(app.input.flush_keys())
                    else:
                        app.input.vt100_parser.feed(read)
                app.key_processor.process_keys()
                results.append(page.got)
                page.got = []
            shell.stop()

        shell.after_drawing(feed)
        with create_pipe_input() as source, create_app_session(source, DummyOutput()):
            assert shell.run() == 0
        return results

    return run


def test_each_key_has_its_name_however_its_bytes_arrive(names):
    expected = [[name] for name in MEANINGS.values()]
    assert names(*([sent] for sent in MEANINGS)) == expected
    assert names(*(list(sent) for sent in MEANINGS)) == expected


def test_no_unbound_key_acts_as_another(names):
    results = names(*([sent, PAUSE, "z"] for sent in UNBOUND))
    bound_with_shift = {"s-up", "s-down", "s-left", "s-right", "s-tab"}
    for sent, (*got, after) in zip(UNBOUND, results, strict=True):
        assert after == "z" and len(got) <= 1, ascii(sent)
        assert all(re.fullmatch(r"[cms]-.+|f[2-9]|f\d\d|insert", n) for n in got), ascii(sent)
        assert bound_with_shift.isdisjoint(got), ascii(sent)


@pytest.mark.parametrize(
    ("reads", "expected"),
    [
        (["\x1bbhi"], ["m-b", "h", "i"]),
        ([ESC, PAUSE, "q"], ["escape", "q"]),
        (["\x1b[1;", PAUSE, "3D"], ["m-left"]),
        (["\x1b[1;\r"], ["enter"]),
        (["\x1b\x1b[<35;9;9M"], ["escape"]),
        (["\x1b[200~q\x1b", PAUSE, "[A\r\x1b[2", "01~x"], [("paste", "q\x1b[A\r"), "x"]),
        ([KeyPress(Keys.Escape, ""), KeyPress("q"), KeyPress("n")], ["m-q", "n"]),
        (["\ud83d", PAUSE, "\ude00", "\ud83d", "a"], ["😀", "\ud83d", "a"]),
        ([*"\x1b[200~\ud83d\ude00 and so on\x1b[201~"], [("paste", "😀 and so on")]),
    ],
    ids=[
        *("alt", "escape", "slow line", "cut", "mouse moves", "paste", "old Windows console"),
        *("emoji on Windows", "pasted emoji on Windows"),
    ],
)
def test_keys_in_a_row(names, reads, expected):
    assert names(reads) == [expected]


def test_a_long_paste_is_cut_as_it_comes():
    presses = []
    parser = KeyParser(presses.append)
    parser.feed("\x1b[200~")
    for _ in range(4096):
        parser.feed("x" * 1024)
        assert len(parser._paste + parser._pending) < LONGEST_PASTE + 10
    parser.feed("\x1b[201~")
    assert [press.data for press in presses] == ["x" * LONGEST_PASTE]


def test_junk_never_stops_the_screen(names):
    rng = random.Random(0)
    junk = (rng.choices("\x1b\x1b[[O<M0123;;~$m]P\\\x07ñ\udc80", k=12) for _ in range(500))
    results = names(*([*chars, PAUSE, "\r"] for chars in junk))
    assert {got[-1] for got in results} == {"enter"}


@pytest.mark.parametrize(
    ("text", "keys", "edited"),
    [
        ("good game, Ana", "m-b X", "good game, XAna"),
        ("good game, Ana", "c-left m-left X", "good Xgame, Ana"),
        ("good game, Ana", "home m-f c-right X", "good game,X Ana"),
        ("good game, Ana ", "m-backspace", "good game, "),
        ("good game, Ana", "home m-d c-delete", " Ana"),
        ("good game", "m-b c-k home right c-u", "ood "),
        ("a🇪🇸👩\u200d🔧", "backspace", "a🇪🇸"),
        ("a🇪🇸b", "left left delete", "ab"),
        ("", "👩 \u200d 🔧 \u202e left X", "X👩\u200d🔧"),
        ("", "left backspace delete m-b m-d m-f", ""),
    ],
)
def test_a_field_edits_by_words_and_graphemes(text, keys, edited):
    field = TextField(text, most=20)
    assert all(field.press(name) for name in keys.split())
    assert field.text == edited
