"""Reading keys: a terminal's escape sequences, each taken whole and given one name.

prompt_toolkit's parser reads a sequence that is not in its table as Esc and then characters, and
Alt with a letter as Esc and that letter. On our pages those are commands. So `KeyParser` finds
where each sequence ends by their grammar (ECMA-48), and prompt_toolkit's table only names them.

A name is a character, or a word such as "left", after any of "m-" for Alt, "c-" for Ctrl and
"s-" for Shift, in that order.
"""

import os
import re
from collections.abc import Callable

from prompt_toolkit.input import Input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events
from prompt_toolkit.keys import Keys

# No field takes more, so the rest of a paste is dropped as it comes.
LONGEST_PASTE = 16 * 1024

_ESC = "\x1b"
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_LONGEST_SEQUENCE = 4096

# Some terminals send Alt as one more Esc ahead of the key's own sequence.
_SEQUENCE = re.compile(
    r"""\x1b{1,2} (?:
        \[ \[ [A-E]                               # F1 to F5 on the Linux console
      | \[ M ...                                  # the mouse, in its oldest form
      | \[ [0-9]+ \$                              # Shift with an editing key in rxvt
      | \[ (?![\[M]) [0-?]* [ -/]* [@-~]          # a control sequence
      | O [0-9;]* [ @-~]                          # arrows, F1 to F4 and the keypad
      | [\]PX^_] [^\x00-\x1f]* (?:\x07|\x1b\\)    # a terminal's answer, as a string
    )""",
    re.VERBOSE | re.DOTALL,
)
# As much of a sequence as has come, or as came before something that cannot continue it.
_BEGUN = re.compile(
    r"\x1b{1,2}(?:\[\[|\[M.{0,2}|\[[0-?]*[ -/]*|O[0-9;]*|[\]PX^_][^\x00-\x1f]*(?:\x1b\Z)?)?",
    re.DOTALL,
)
# No key ends like this, so the rest is on its way over a slow line.
_DELAYED = re.compile(r"\x1b{1,2}\[[0-?]+")
_MOUSE = re.compile(r"\x1b\[(?:<?[0-9]{1,5};[0-9]{1,5};[0-9]{1,5}[Mm]|M(?P<button>.)..)", re.DOTALL)
# Windows sends a character beyond the first 65,536 as the two surrogates of UTF-16.
_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_HIGH_SURROGATE = re.compile("[\ud800-\udbff]")

_NAMES = {
    "c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space",
    "<scroll-up>": "wheel-up", "<scroll-down>": "wheel-down",
}  # fmt: skip
# Keys of rxvt and old versions of tmux that prompt_toolkit's table lacks.
_MORE_SEQUENCES = {
    "\x1b[a": "s-up", "\x1b[b": "s-down", "\x1b[c": "s-right", "\x1b[d": "s-left",
    "\x1b[3^": "c-delete",
    "\x1b\x1b[C": "m-right", "\x1b\x1b[D": "m-left", "\x1b\x1b[3~": "m-delete",
}  # fmt: skip


class KeyParser:
    """Turns what a terminal sends into key presses, in place of prompt_toolkit's `Vt100Parser`.

    A sequence is passed on as one press of `Keys.Ignore`, with its text for `key_name` to read.
    """

    def __init__(self, emit: Callable[[KeyPress], None]) -> None:
        self._emit = emit
        # What has come, and may yet prove to be the start of something longer.
        self._pending = ""
        # The text of a paste that has not ended.
        self._paste: str | None = None

    def feed(self, data: str) -> None:
        self._pending = _SURROGATE_PAIR.sub(_joined, self._pending + data)
        while self._pending and (length := self._take(self._pending)):
            self._pending = self._pending[length:]

    def flush(self) -> None:
        """Nothing has come for a moment, so a lone Esc is that key."""
        is_unfinished = _DELAYED.fullmatch(self._pending) or _HIGH_SURROGATE.match(self._pending)
        if self._paste is None and self._pending and not is_unfinished:
            self._press(self._pending)
            self._pending = ""

    def _take(self, text: str) -> int:
        """Deal with the start of `text`. Gives its length, or 0 to wait for more."""
        if self._paste is not None:
            return self._take_pasted(self._paste, text)
        length = _key_length(text)
        if length:
            self._press(text[:length])
        return length

    def _take_pasted(self, before: str, text: str) -> int:
        pasted, end, _ = text.partition(_PASTE_END)
        if not end:
            # The last few characters may be the start of the end mark.
            pasted = text[: -len(_PASTE_END)]
        self._paste = before + pasted[: LONGEST_PASTE - len(before)]
        if end:
            self._emit(KeyPress(Keys.BracketedPaste, self._paste))
            self._paste = None
        return len(pasted) + len(end)

    def _press(self, text: str) -> None:
        if len(text) == 1:
            self._emit(KeyPress(_key_of(text), text))
        elif text == _PASTE_START:
            self._paste = ""
        elif _is_mouse(text):
            self._emit(KeyPress(Keys.Vt100MouseEvent, text))
        else:
            self._emit(KeyPress(Keys.Ignore, text))


def _joined(pair: re.Match[str]) -> str:
    return pair[0].encode("utf-16", "surrogatepass").decode("utf-16")


def _key_length(text: str) -> int:
    """The length of the key that `text` begins with, or 0 if more of it may follow."""
    if whole := _SEQUENCE.match(text):
        # Alt does not go with these, so an Esc ahead of one is a key of its own.
        after_escape = whole[0][1:]
        return 1 if after_escape == _PASTE_START or _is_mouse(after_escape) else whole.end()
    begun = _BEGUN.match(text)
    if begun is None:
        return 0 if _HIGH_SURROGATE.fullmatch(text) else 1
    if begun.end() == len(text) < _LONGEST_SEQUENCE:
        return 0
    alt_with_character = begun[0] == _ESC
    return 2 if alt_with_character else begun.end()


def _is_mouse(text: str) -> bool:
    """prompt_toolkit raises on a report that is malformed, or is of a button that it lacks."""
    report = _MOUSE.fullmatch(text)
    if report and report["button"]:
        return ord(report["button"]) in typical_mouse_events
    return report is not None


def _key_of(char: str) -> str:
    key = ANSI_SEQUENCES.get(char)
    return key if isinstance(key, Keys) else char


def read_whole_keys(source: Input) -> None:
    """Put a `KeyParser` in the place of prompt_toolkit's parser, which it has no hook for."""
    # The first is where it stands on POSIX, and the second on Windows.
    places = {
        "vt100_parser": source,
        "_vt100_parser": getattr(source, "console_input_reader", None),
    }
    for name, owner in places.items():
        if parser := getattr(owner, name, None):
            setattr(owner, name, KeyParser(parser.feed_key_callback))


def key_name(event: KeyPressEvent) -> str | None:
    """The name by which pages know a key. None for one that no page has a use for."""
    press = event.key_sequence[0]
    if press.key == Keys.Ignore:
        return _sequence_name(press.data)
    if _stands_for_alt(press):
        return None
    name = _plain_name(press.key)
    return f"m-{name}" if any(map(_stands_for_alt, event.previous_key_sequence)) else name


def _stands_for_alt(press: KeyPress) -> bool:
    """The old Windows console has no sequences. Its Alt comes as an Esc with no text."""
    return press.key == Keys.Escape and not press.data


def _plain_name(key: str) -> str:
    name = key.value if isinstance(key, Keys) else key
    return _NAMES.get(name, name)


def _sequence_name(text: str) -> str | None:
    if text == "\x1b\t" and os.environ.get("TERM") == "linux":
        return "s-tab"
    if len(text) == 2:
        return f"m-{_plain_name(_key_of(text[1]))}"
    match ANSI_SEQUENCES.get(text):
        case (Keys.Escape, Keys() as key):
            return f"m-{_plain_name(key)}"
        # The table takes Enter with Ctrl or Shift for Enter, which makes a move.
        case Keys() as key if key not in (Keys.Enter, Keys.Ignore):
            return _plain_name(key)
    return _MORE_SEQUENCES.get(text)
