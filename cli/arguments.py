"""The commands and their options. This module imports little, so that --help is quick."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from toprench.cli.errors import Failure, Status
from toprench.cli.folding import fold
from toprench.cli.locale import LANGUAGES, Words, game_title
from toprench.cli.settings import SHAPES
from toprench.protocol.text import clean_text

LEVELS = ("easy", "normal", "strong")
GAME_OPTIONS = (
    "games", "feedback", "equal-turns", "colours", "board", "open-draws", "limbo-shape",
)  # fmt: skip

_PLAYING = ("--name", "--plain", "--delay", "--palette", "--shape", "--trace")
_WEB = ("--web", "--web-port", "--no-open")
_RULES = ("game", *(f"--{name}" for name in GAME_OPTIONS))
_COMMANDS: dict[str, tuple[str, ...]] = {
    "menu": ("--port", "--bind", "--no-discovery", "--web-port", *_PLAYING),
    "web": (
        "--port", "--bind", "--no-discovery", "--web-port", "--no-open", "--name", "--delay",
        "--palette", "--shape", "--trace",
    ),
    "host": (
        *_RULES, "--players", "--bots", "--level", "--clock", "--spectators", "--continue",
        "--hints", "--port", "--bind", "--no-discovery", "--bot", "--stay", "--phones", *_WEB,
        *_PLAYING,
    ),
    "join": (
        "code", "--address", "--bind", "--no-discovery", "--bot", "--stay", "--phones", *_WEB,
        *_PLAYING,
    ),
    "watch": (
        "code", "--address", "--no-discovery", "--stay", "--plain", "--palette", "--shape",
        "--trace", *_WEB,
    ),
    "play": (
        *_RULES, "--players", "--clock", "--level", "--no-discovery", "--bot", *_WEB, *_PLAYING,
    ),
    "demo": (*_RULES, "--players", "--cheat", "--level", "--no-discovery", "--bot", *_PLAYING),
    "resume": (
        "match", "--address", "--bind", "--no-discovery", "--bot", "--stay", *_WEB, *_PLAYING,
    ),
    "matches": (),
    "abandon": ("abandoned",),
    "resign": ("resigned",),
    "verify": ("records",),
    "standings": ("paths", "--forfeit", "--keys", "--csv", "--force"),
    "replay": ("file", "--plain", "--palette", "--shape"),
    "review": ("file", "--game"),
    "inspect": ("file",),
    "export": ("file", "--output", "--game", "--palette", "--shape", "--letters", "--force"),
    "print": (
        "--output", "--palette", "--blank", "--paper", "--board", "--colours", "--letters",
        "--rules", "--force",
    ),
    "oracle": ("--palette",),
    "rules": ("game", "--palette"),
    "games": (),
    "settings": ("--name", "--palette", "--shape"),
    "doctor": ("--port",),
    "conform": ("--case", "--list", "--vectors", "--report", "--timeout", "client"),
}  # fmt: skip
_EVERYWHERE = ("--home", "--lang", "--json", "--help")
# Accepted by every command, so that a script can pass one set of options to all.
_HARMLESS = ("--name", "--plain", "--no-discovery")


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise ValueError
        return kind(text)

    return number


def _board(text: str) -> int | str:
    return fold(text) if fold(text) in ("none", *SHAPES) else int(text)


_FLAG: dict[str, Any] = {"action": "store_true"}
_OPTIONS: dict[str, dict[str, Any]] = {
    "game": {"nargs": "?", "metavar": "GAME"},
    "code": {"nargs": "*", "metavar": "CODE"},
    "abandoned": {"metavar": "MATCH"},
    "resigned": {"metavar": "MATCH"},
    "match": {"nargs": "?", "metavar": "MATCH"},
    "file": {"type": Path, "metavar": "FILE"},
    "records": {"nargs": "+", "type": Path, "metavar": "FILE"},
    "paths": {"nargs": "+", "type": Path, "metavar": "PATH"},
    "client": {"nargs": "*", "metavar": "COMMAND"},
    "--home": {"metavar": "DIR"},
    "--lang": {"type": fold, "choices": LANGUAGES},
    "--name": {},
    "--port": {"type": _within(int, 0, 65535), "metavar": "N"},
    "--web-port": {"type": _within(int, 0, 65535), "metavar": "N"},
    "--bind": {"type": lambda text: text.strip().strip("[]"), "metavar": "ADDR"},
    "--address": {"metavar": "HOST[:PORT]"},
    "--bot": {"type": fold, "choices": LEVELS},
    "--level": {"type": fold, "choices": LEVELS},
    "--players": {"type": int, "metavar": "N"},
    "--bots": {"type": int, "metavar": "K"},
    "--clock": {"type": int, "metavar": "SECONDS"},
    "--continue": {"dest": "continued", "metavar": "MATCH"},
    "--delay": {"type": _within(float, 0, 3600), "metavar": "SECONDS"},
    "--cheat": {"type": fold, "metavar": "NAME"},
    "--trace": {"type": Path, "metavar": "FILE"},
    "--palette": {"metavar": "P"},
    "--shape": {"type": fold, "choices": SHAPES},
    "--game": {"type": _within(int, 1, 100), "dest": "number", "metavar": "N"},
    "--games": {"type": int, "metavar": "N"},
    "--feedback": {"type": fold, "choices": ("count", "positions")},
    "--colours": {"type": int, "metavar": "N"},
    "--board": {"type": _board, "metavar": "K"},
    "--limbo-shape": {"type": fold, "choices": ("any", "fan")},
    "--output": {"type": Path, "required": True, "metavar": "OUT"},
    "--csv": {"type": Path, "metavar": "FILE"},
    "--forfeit": {"action": "append", "default": [], "metavar": "MATCH:KEY"},
    "--keys": {"type": Path, "metavar": "FILE"},
    "--paper": {"type": fold, "choices": ("a4", "letter"), "default": "a4"},
    "--case": {"action": "append", "metavar": "NAME"},
    "--vectors": {"type": Path, "metavar": "DIR"},
    "--report": {"type": Path, "metavar": "FILE"},
    "--timeout": {"type": _within(float, 0.1, 3600), "metavar": "SECONDS"},
}
_ALIASES = {"--output": ("-o",), "--colours": ("--colors",)}


class HelpWanted(Exception):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class _Parser:
    """Reads one command's arguments, and words each mistake in the language of `words`.

    argparse's own gettext has one language for the whole process, so its wording is never used.
    Each mistake is found through a hook of argparse, or in what it has parsed.
    """

    def __init__(self, words: Words, advice: str, **described: Any) -> None:
        self._words = words
        # What follows a complaint.
        self._advice = advice
        self._parser = argparse.ArgumentParser(
            add_help=False, allow_abbrev=False, exit_on_error=False, **described
        )
        self._group = self._parser.add_argument_group(words("usage.options"))
        # Each argument, by the name that argparse gives it in an error.
        self._arguments: dict[str, argparse.Action] = {}

    def add(self, name: str, text: str = "") -> None:
        option = _OPTIONS.get(name, _FLAG)
        names = ("-h", name) if name == "--help" else (name, *_ALIASES.get(name, ()))
        what = "/".join(names) if name.startswith("-") else option["metavar"]
        if "type" in option:
            option = option | {"type": partial(self._value, what, option)}
        self._arguments[what] = self._group.add_argument(*names, help=text, **option)

    def read(self, argv: Sequence[str], args: argparse.Namespace) -> argparse.Namespace:
        """Raises `Failure` or `HelpWanted`."""
        needed = {what: action for what, action in self._arguments.items() if action.required}
        for action in needed.values():
            action.required = False
        try:
            _, unknown = self._parser.parse_known_intermixed_args(argv, args)
        except argparse.ArgumentError as error:
            if (what := error.argument_name) is None:
                self._refuse("unknown-arguments", " ".join(argv))
            # All that is left for argparse to refuse in an option is the number of its values.
            self._refuse("flag" if self._arguments[what].nargs == 0 else "no-value", what)
        finally:
            for action in needed.values():
                action.required = True
        if getattr(args, "help", False):
            text = self._parser.format_help().replace("usage:", self._words("usage.usage"), 1)
            raise HelpWanted(text.rstrip())
        if missing := [what for what, each in needed.items() if getattr(args, each.dest) is None]:
            self._refuse("required", ", ".join(missing))
        if unknown:
            self._refuse("unknown-arguments", " ".join(unknown))
        return args

    def _value(self, what: str, option: dict[str, Any], text: str) -> object:
        try:
            value = option["type"](text)
        except ValueError:
            self._refuse("value", what, value=repr(text))
        if "choices" in option and value not in option["choices"]:
            choices = ", ".join(map(repr, option["choices"]))
            self._refuse("choice", what, value=repr(value), all=choices)
        return value

    def _refuse(self, mistake: str, what: str, **fields: str) -> NoReturn:
        message = self._words(f"usage.{mistake}", what=what, **fields)
        raise Failure(f"{clean_text(message, 400)} {self._advice}", Status.USAGE)


def early_options(argv: Sequence[str]) -> argparse.Namespace:
    """The options that choose the language and the output, which parsing the rest already needs."""
    split = (each.split("=", 1) if each.startswith("--") else [each] for each in argv)
    found = dict(pairwise(part for parts in split for part in parts))
    language, home = fold(found.get("--lang", "")), found.get("--home")
    return argparse.Namespace(lang=language, home=home, json="--json" in argv)


def _command_parser(command: str, words: Words) -> _Parser:
    described: dict[str, Any]
    if command == "menu":
        listing = "\n".join(f"  {name:10}{words(f'usage.{name}')}" for name in list(_COMMANDS)[1:])
        described = {
            "prog": "toprench",
            "description": words("usage.about", commands=listing),
            "usage": "toprench [COMMAND] [...]",
            "formatter_class": argparse.RawDescriptionHelpFormatter,
        }
    else:
        described = {"prog": f"toprench {command}", "description": words(f"usage.{command}")}
    parser = _Parser(words, words("usage.try-help", command=described["prog"]), **described)
    listed = (*_COMMANDS[command], *_EVERYWHERE, *(["--version"] if command == "menu" else []))
    for name in listed:
        key = f"usage.option.{name.lstrip('-')}"
        parser.add(name, words.get(f"{key}.{command}", words(key)))
    for name in _HARMLESS:
        if name not in listed:
            parser.add(name, argparse.SUPPRESS)
    return parser


def _split(argv: Sequence[str]) -> tuple[str, list[str]]:
    """The command, which options may precede, and all the rest."""
    valued = {alias for name in _OPTIONS for alias in (name, *_ALIASES.get(name, ()))}
    at = 0
    while at < len(argv) and argv[at].startswith("-"):
        at += 2 if argv[at] in valued else 1
    if at >= len(argv):
        return "menu", list(argv)
    rest = [*argv[:at], *argv[at + 1 :]]
    return _split(["--help", *rest]) if fold(argv[at]) in ("help", "ayuda") else (argv[at], rest)


def parse(argv: Sequence[str], words: Words) -> argparse.Namespace:
    """Raises `Failure` or `HelpWanted`."""
    typed, rest = _split(argv)
    if (command := fold(typed)) not in _COMMANDS:
        raise Failure(words("usage.unknown-command", name=clean_text(typed, 40)), Status.USAGE)
    parser = _command_parser(command, words)
    client: list[str] = []
    if command == "conform" and "--" in rest:
        rest, client = rest[: rest.index("--")], rest[rest.index("--") + 1 :]
    args = parser.read(rest, argparse.Namespace(command=command))
    if command == "conform":
        args.client += client
    if hasattr(args, "game") and args.game is not None:
        args.game = game_named(args.game, words)
    return args


def parse_next(argv: Sequence[str], words: Words) -> argparse.Namespace:
    """What follows the word `next` in line mode. Raises `Failure`."""
    advice = words("table.next-usage")
    parser = _Parser(words, advice, prog="next")
    for name in (*_RULES, "--players", "--clock", "--no-clock", "--hints", "--no-hints"):
        parser.add(name)
    args = parser.read(argv, argparse.Namespace())
    if args.game is None:
        raise Failure(advice, Status.USAGE)
    args.game = game_named(args.game, words)
    return args


def game_named(text: str, words: Words) -> str:
    """A game's own name, from that name or its title in either language."""
    from toprench.protocol.games.registry import GAMES

    for name in GAMES:
        titles = (fold(game_title(name, Words(lang))) for lang in LANGUAGES)
        if fold(text).removeprefix("juego ") in (
            name,
            *(title.removeprefix("juego ") for title in titles),
        ):
            return name
    fields = {"name": clean_text(text, 40), "games": ", ".join(GAMES)}
    raise Failure(words("usage.unknown-game", **fields), Status.USAGE)
