"""The commands and their options. This module imports little, so that --help is quick."""

import argparse
import re
from collections.abc import Callable, Sequence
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
_RULES = ("game", *(f"--{name}" for name in GAME_OPTIONS))
_COMMANDS: dict[str, tuple[str, ...]] = {
    "menu": ("--port", "--bind", "--no-discovery", *_PLAYING),
    "host": (
        *_RULES, "--players", "--bots", "--level", "--clock", "--spectators", "--continue",
        "--port", "--bind", "--no-discovery", "--bot", "--stay", *_PLAYING,
    ),
    "join": ("code", "--address", "--no-discovery", "--bot", "--stay", *_PLAYING),
    "watch": (
        "code", "--address", "--no-discovery", "--stay", "--plain", "--palette", "--shape",
        "--trace",
    ),
    "play": (*_RULES, "--players", "--clock", "--level", "--no-discovery", "--bot", *_PLAYING),
    "demo": (*_RULES, "--players", "--cheat", "--level", "--no-discovery", "--bot", *_PLAYING),
    "resume": ("match", "--address", "--bind", "--no-discovery", "--bot", "--stay", *_PLAYING),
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
        "--force",
    ),
    "oracle": ("--palette",),
    "rules": ("game", "--palette"),
    "games": (),
    "settings": ("--name", "--palette", "--shape"),
    "doctor": ("--port",),
    "conform": ("--case", "--list", "--report", "--timeout", "client"),
}  # fmt: skip
_EVERYWHERE = ("--home", "--lang", "--json")
# Accepted by every command, so that a script can pass one set of options to all.
_HARMLESS = ("--name", "--plain", "--no-discovery")

# argparse words its errors in English.
_COMPLAINTS = {
    "unknown-arguments": r"unrecognized arguments: (?P<what>.*)",
    "required": r"the following arguments are required: (?P<what>.*)",
    "no-value": r"argument (?P<what>\S+): expected one argument",
    "flag": r"argument (?P<what>\S+): ignored explicit argument .*",
    "choice": r"argument (?P<what>\S+): invalid choice: (?P<value>.*) \(choose from (?P<all>.*)\)",
    "value": r"argument (?P<what>\S+): invalid \S+ value: (?P<value>.*)",
}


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
    "--report": {"type": Path, "metavar": "FILE"},
    "--timeout": {"type": _within(float, 0.1, 3600), "metavar": "SECONDS"},
}
_ALIASES = {"--output": ("-o",), "--colours": ("--colors",)}


class HelpWanted(Exception):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class _Parser(argparse.ArgumentParser):
    words: Words
    # What follows a complaint.
    advice: str

    def error(self, message: str) -> NoReturn:
        for key, pattern in _COMPLAINTS.items():
            if found := re.fullmatch(pattern, message, re.DOTALL):
                message = self.words(f"usage.{key}", **found.groupdict())
                break
        raise Failure(f"{clean_text(message, 400)} {self.advice}", Status.USAGE)

    def print_help(self, file: object = None) -> NoReturn:
        text = self.format_help().replace("usage:", self.words("usage.usage"), 1)
        raise HelpWanted(text.rstrip())


def early_options(argv: Sequence[str]) -> argparse.Namespace:
    """The options that choose the language and the output, which parsing the rest already needs."""
    words = [part for argument in argv for part in argument.split("=", 1)]
    found = dict(pairwise(words))
    language, home = fold(found.get("--lang", "")), found.get("--home")
    return argparse.Namespace(lang=language, home=home, json="--json" in argv)


def _parser(prog: str, description: str, words: Words, **more: Any) -> _Parser:
    parser = _Parser(prog, description=description, add_help=False, allow_abbrev=False, **more)
    parser.words = words
    parser.advice = words("usage.try-help", command=prog)
    return parser


def _command_parser(command: str, words: Words) -> _Parser:
    if command == "menu":
        listing = "\n".join(f"  {name:10}{words(f'usage.{name}')}" for name in list(_COMMANDS)[1:])
        parser = _parser(
            "toprench",
            words("usage.about", commands=listing),
            words,
            usage="toprench [COMMAND] [...]",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    else:
        parser = _parser(f"toprench {command}", words(f"usage.{command}"), words)
    group = parser.add_argument_group(words("usage.options"))
    listed = (*_COMMANDS[command], *_EVERYWHERE)
    for name in dict.fromkeys((*listed, *_HARMLESS)):
        key = f"usage.option.{name.lstrip('-')}"
        text = words.get(f"{key}.{command}", words(key)) if name in listed else argparse.SUPPRESS
        group.add_argument(name, *_ALIASES.get(name, ()), help=text, **_OPTIONS.get(name, _FLAG))
    group.add_argument("-h", "--help", action="help", help=words("usage.option.help"))
    if command == "menu":
        group.add_argument("--version", action="store_true", help=words("usage.option.version"))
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
    args = parser.parse_intermixed_args(rest, argparse.Namespace(command=command))
    if command == "conform":
        args.client += client
    if hasattr(args, "game") and args.game is not None:
        args.game = game_named(args.game, words)
    return args


def parse_next(argv: Sequence[str], words: Words) -> argparse.Namespace:
    """What follows the word `next` in line mode. Raises `Failure`."""
    parser = _parser("next", "", words)
    parser.advice = words("table.next-usage")
    for name in (*_RULES, "--players", "--clock", "--no-clock"):
        parser.add_argument(name, *_ALIASES.get(name, ()), **_OPTIONS.get(name, _FLAG))
    args = parser.parse_intermixed_args(argv)
    if args.game is None:
        raise Failure(parser.advice, Status.USAGE)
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
