"""`toprench doctor`: prints what the checks of the network found, and what to do about it."""

import sys
from collections.abc import Sequence
from textwrap import fill

import trio

from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.locale import Words, game_title
from toprench.cli.text.explain import shown
from toprench.cli.web.server.web_server import DEFAULT_PORT as PAGES_PORT
from toprench.peer.addresses import DEFAULT_PORT
from toprench.peer.net import Echo, Finding, Report, SightedTable, examine

_WIDTH = 79
_SYSTEMS = {"linux": "Linux", "darwin": "macOS", "win32": "Windows"}
_FIREWALL_FINDINGS = {"multicast", "no-tables", "table-blocked"}


def run(env: Environment) -> int:
    env.say(env.words("doctor.checking"))
    report = trio.run(examine, DEFAULT_PORT if env.args.port is None else env.args.port)
    _interfaces(env, report)
    _port(env, report)
    if not report.blind_because:
        _tables(env, report.tables)
    findings = report.findings
    _advice(env, findings, report.discovery_cause)
    if _FIREWALL_FINDINGS.intersection(findings):
        blocked = [table for table in report.tables if table.answers_at is None]
        _firewalls(env, blocked[0].sighting.addresses[0].port if blocked else report.port.number)
    _phones(env)
    env.emit("diagnosis", findings=findings)
    return Status.DONE


def _interfaces(env: Environment, report: Report) -> None:
    words = env.words
    env.say("\n" + words("doctor.interfaces" if report.addresses else "doctor.no-interfaces"))
    for name in dict.fromkeys(own.interface for own in report.addresses):
        its = [own for own in report.addresses if own.interface == name]
        addresses = [f"{own.ip}/{own.network.prefixlen}" for own in its]
        kind = its[0].kind
        echo = report.echoes.get(name)
        env.emit(
            "interface",
            name=name,
            kind=kind,
            addresses=addresses,
            multicast=echo.heard if echo else None,
            cause=echo.cause if echo else None,
        )
        env.say(f"  {shown(name)} ({words(f'doctor.kind.{kind}')}): {_echo_text(echo, words)}")
        for address in addresses:
            env.say(f"    {address}")


def _echo_text(echo: Echo | None, words: Words) -> str:
    if echo is None:
        return words("doctor.multicast.untested")
    if echo.cause:
        return words("doctor.multicast.refused", cause=shown(echo.cause))
    return words("doctor.multicast.works" if echo.heard else "doctor.multicast.fails")


def _port(env: Environment, report: Report) -> None:
    port = report.port
    env.emit("port", port=port.number, state=port.state, cause=port.cause)
    env.say(env.words(f"doctor.port.{port.state}", port=port.number, cause=shown(port.cause)))


def _tables(env: Environment, tables: Sequence[SightedTable]) -> None:
    words = env.words
    env.say(words("doctor.tables" if tables else "doctor.no-tables"))
    for table in tables:
        advert = table.sighting.advert
        addresses = table.sighting.addresses
        env.emit(
            "table",
            name=advert.name,
            game=advert.game,
            digits=advert.digits,
            watch_digits=advert.watch,
            addresses=addresses,
            answers_at=table.answers_at,
            cause=table.cause,
        )
        title = game_title(advert.game, words)
        if advert.digits:
            env.say("  " + words("play.table", name=advert.name, game=title, digits=advert.digits))
        elif advert.watch:
            env.say("  " + words("doctor.watchable", name=advert.name, game=title))
        else:
            env.say("  " + words("doctor.waiting"))
        if table.answers_at:
            env.say("    " + words("doctor.answers", address=table.answers_at))
        elif table.cause:
            cause = shown(table.cause)
            env.say("    " + words("doctor.unreachable", address=addresses[0], cause=cause))
        else:
            env.say("    " + words("doctor.silent", address=addresses[0]))


def _advice(env: Environment, findings: Sequence[Finding], cause: str | None) -> None:
    for finding in findings:
        message = env.words(f"doctor.advice.{finding}", cause=shown(cause))
        env.emit("advice", finding=finding, message=message)
        env.say("\n" + fill(message, _WIDTH, break_on_hyphens=False))
    if not findings:
        env.say("\n" + fill(env.words("doctor.well"), _WIDTH))


def _phones(env: Environment) -> None:
    message = env.words("phones.doctor", port=PAGES_PORT)
    env.emit("phone", kind="advice", message=message)
    env.say("\n" + fill(message, _WIDTH, break_on_hyphens=False))


def _firewalls(env: Environment, port: int) -> None:
    """The machine at fault may be the other one, so every system is shown, this one first."""
    env.say("\n" + env.words("doctor.firewalls"))
    for system in sorted(_SYSTEMS, key=lambda system: system != sys.platform):
        message = env.words(f"doctor.firewall.{system}", port=port)
        env.emit("cure", system=_SYSTEMS[system], message=message)
        env.say(f"  {_SYSTEMS[system]}")
        for line in message.splitlines():
            env.say(f"    {line}")
