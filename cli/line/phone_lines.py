"""What line mode prints of the phones: the QR code, and the news."""

import sys
from typing import TYPE_CHECKING

from toprench.cli.client.controller import Controller
from toprench.cli.client.start.plans import Plan
from toprench.cli.colour_depth import colour_depth
from toprench.cli.environment import Environment, locale_is_utf8
from toprench.cli.web.phones.news import News
from toprench.cli.web.phones.phones import Phones
from toprench.cli.web.phones.site import Site

if TYPE_CHECKING:
    from toprench.cli.web.phones.service import Service

# A theme can change the first sixteen colours, and not these.
_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"
_GROUNDS = {True: "\x1b[48;5;16m", False: "\x1b[48;5;231m"}
_RESET = "\x1b[0m"


def phones_in_lines(env: Environment, controller: Controller, plan: Plan) -> Phones:
    phones: Phones = Phones(
        controller, plan, Site.of(env), lambda news: tell(env, phones.service, news)
    )
    return phones


def tell(env: Environment, service: "Service | None", news: News) -> None:
    words = env.words
    if service and news.kind in ("link", "serving"):
        env.emit("phones", links=service.links)
        env.say("\n".join(_link_lines(env, service)) if news.kind == "link" else news.text(words))
    elif service and (link := service.private_link) and news.kind == "private-link":
        env.emit("phone", kind=news.kind, message=news.text(words), link=link)
        env.say("\n".join([news.text(words), *qr_lines(link), f"  {link}"]))
    elif news.kind not in ("seat-moved", "seat-back"):
        # The controller has told of those two.
        answer = words.get(f"phones.answer.{news.kind}", "", **news.fields)
        env.emit("phone", kind=news.kind, message=news.text(words), **news.fields)
        env.say(f"{news.text(words)} {answer}".strip())


def _link_lines(env: Environment, service: "Service") -> list[str]:
    """The code comes last, so that all of it is in a small window."""
    words = env.words
    keeper = service.keeper
    guests = [
        f"  {keeper.label_of(kept)}: {words(f'phones.standing.{kept.standing}')}"
        for kept in keeper.present
    ]
    others = [f"  {link}" for link in service.links if link != service.link]
    return [
        *([words("phones.lines.guests"), *guests] if guests else []),
        service.causes(words),
        *([words("phones.lines.other-links"), *others] if others else []),
        words("phones.news.link"),
        *qr_lines(service.link),
        f"  {service.link}",
    ]


def qr_lines(link: str) -> list[str]:
    """Black on white. Without colours, that holds where the terminal's own ground is dark."""
    from toprench.cli.web.phones import qr

    has_colours = sys.stdout.isatty() and colour_depth() > 1
    if locale_is_utf8():
        rows = ["".join(map(qr.light_block, row)) for row in qr.as_half_blocks(link)]
        return [f"{_WHITE_ON_BLACK}{row}{_RESET}" for row in rows] if has_colours else rows
    if has_colours:
        modules = qr.as_modules(link)
        return ["".join(f"{_GROUNDS[dark]}  " for dark in row) + _RESET for row in modules]
    return []
