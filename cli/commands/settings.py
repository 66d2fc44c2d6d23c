"""`toprench settings`: save the values given, and show them all."""

from dataclasses import replace

from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.export.palette import load_palette, palette_file
from toprench.cli.settings import Settings
from toprench.cli.text.explain import shown
from toprench.peer.store import Home
from toprench.protocol.crypto.signing import fingerprint
from toprench.protocol.games.options import Options
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits


def run(env: Environment) -> int:
    if changes := _changes(env):
        # A flawed file is about to be set aside, so its flaws need no telling.
        env.settings = replace(Settings.load(env.home), **changes)
        if copy := env.settings.save(env.home):
            env.warn(env.words("given.settings.kept", path=shown(copy)))
    values = {
        "name": env.name,
        "language": env.words.language,
        "palette": env.settings.palette,
        "shape": env.settings.shape,
        "home": env.home,
        "fingerprint": fingerprint(Home(env.home).identity().key),
    }
    env.emit("settings", **values)
    for name, value in values.items():
        env.say(env.words(f"play.settings.{name}", value=shown(value)))
    return Status.DONE


def _changes(env: Environment) -> dict[str, str]:
    """An empty name or palette brings back the default."""
    args = env.args
    given = {"language": args.lang, "shape": args.shape}
    if args.name is not None:
        given["name"] = clean_text(args.name, limits.NAME)
    if args.palette is not None:
        given["palette"] = _palette_to_keep(args.palette or Settings().palette, env)
    return {name: value for name, value in given.items() if value is not None}


def _palette_to_keep(text: str, env: Environment) -> str:
    load_palette(text, Options().colours, env.words)
    # A file must be found again from any folder.
    path = palette_file(text)
    return str(path.absolute()) if path else text
