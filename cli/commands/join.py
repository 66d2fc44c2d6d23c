"""`toprench join`: take a seat at the table that has a code."""

import os

import trio

from toprench.cli import play_options
from toprench.cli.client.start import plans
from toprench.cli.client.start.invitation import Invitation, read_invitation
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.front_ends import carry_out
from toprench.cli.line.keyboard import KEYBOARD
from toprench.cli.locale import game_title
from toprench.cli.text.explain import shown
from toprench.peer.addresses import Address
from toprench.peer.net import discovery
from toprench.protocol.wire.code import JoinCode

_LOOK_SECONDS = 3


def run(env: Environment) -> int:
    return carry_out(env, plans.Join(*find_table(env), phones=env.args.phones))


def find_table(env: Environment) -> tuple[JoinCode | None, Address | None]:
    """The code and the address for `join` or `watch`. With no code, a screen or a page asks."""
    address = plans.read_address(env.args.address, env.words)
    play_options.check_palette(env)
    invitation = _given(env)
    if invitation is None and env.plain and not env.option("web"):
        if address is None and not env.args.no_discovery and env.args.command == "join":
            _list_tables(env)
        invitation = _asked_for(env)
    if invitation is None:
        return None, address
    address = address or invitation.address
    if address is None and env.args.no_discovery:
        raise Failure(env.words("usage.needs-address"), Status.USAGE)
    return invitation.code, address


def _given(env: Environment) -> Invitation | None:
    text = " ".join(env.args.code) or os.environ.get("TOPRENCH_CODE", "")
    return read_invitation(text, env.words, env.args.command) if text.strip() else None


def _list_tables(env: Environment) -> None:
    seen: dict[bytes, discovery.Sighting] = {}

    def note(sighting: discovery.Sighting) -> None:
        if sighting.advert.digits:
            seen[sighting.advert.table] = sighting
        else:
            forget(sighting.advert.table)

    def forget(table: bytes) -> None:
        seen.pop(table, None)

    async def look() -> None:
        with trio.move_on_after(_LOOK_SECONDS):
            await discovery.browse(note, gone=forget)

    words = env.words
    try:
        trio.run(look)
    except discovery.DiscoveryFailed as failure:
        if failure.cause:
            env.say(words("machine.blind", cause=shown(failure.cause)))
            return
    env.say(words("play.tables" if seen else "play.no-tables"))
    for sighting in seen.values():
        table = sighting.advert
        addresses = [str(address) for address in sighting.addresses]
        env.emit(
            "table", name=table.name, game=table.game, digits=table.digits, addresses=addresses
        )
        title = game_title(table.game, words)
        env.say("  " + words("play.table", name=table.name, game=title, digits=table.digits))


def _asked_for(env: Environment) -> Invitation:
    failure = Failure(env.words("usage.no-code"), Status.USAGE)
    while True:
        env.say(env.words("play.ask-code"))
        if (line := KEYBOARD.read_line()) is None:
            raise failure
        try:
            return read_invitation(line, env.words, env.args.command)
        except Failure as mistake:
            # No event asks for a code, so a script would wait for ever.
            if env.json:
                raise
            failure = mistake
            env.say(mistake.message)
