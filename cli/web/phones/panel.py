"""The part `phones` of a table's page, which static/phones/panel.js draws."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import msgspec

from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.web.phones import qr
from toprench.cli.web.phones.kept_seat import KeptSeat
from toprench.cli.web.phones.news import News
from toprench.cli.web.phones.service import Service
from toprench.cli.web.server.page import Tab

LABELS = (
    "title", "serve", "scan", "qr", "next-address", "unreachable", "remove", "bot", "move-seat",
    "private", "take-back", "close", "same-digits", "other-digits", "join-code", "give-code",
    "cancel", "play",
)  # fmt: skip
# The rest is plain to see on the page.
_TOLD = ("arrived", "shut-out", "needs-code", "seat-moved")


class _PanelOrder(msgspec.Struct):
    """`what` is a guest's fingerprint, a claim's digits or a join code, as the order needs."""

    do: Literal[
        "phones-serve",
        "phones-next-address",
        "phones-remove",
        "phones-bot",
        "phones-grant",
        "phones-refuse",
        "phones-join-code",
        "phones-move-seat",
        "phones-hide-private",
        "phones-take-back",
    ]
    what: str = ""


class WatchersPanel:
    """For a television or any other watcher: the QR code while seats are free, and a way to sit."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def state(self, words: Words) -> Mapping[str, object]:
        keeper = self._service.keeper
        return {
            "labels": _labels(words),
            "link": _link(self._service),
            "has_free_seat": keeper.has_free_seat,
            "can_sit": keeper.can_seat,
        }

    async def obey(self, order: Mapping[str, Any], tab: Tab) -> None:
        if order.get("do") != "phones-sit":
            raise Refusal(tab.words("link.bad-order"))
        self._service.door.show_own_page(tab)


class OwnersPanel:
    """For the owner. Only on the computer itself is there a way to `serve`, or to move the seat."""

    def __init__(
        self, service: Callable[[], Service | None], serve: Callable[[], None] | None = None
    ) -> None:
        self._service = service
        self._serve = serve

    def state(self, words: Words) -> Mapping[str, object]:
        service = self._service()
        part: dict[str, object] = {"owner": True, "labels": _labels(words)}
        part["can_serve"] = self._serve is not None
        if service is None:
            return part
        number, news = service.latest or (0, None)
        # The sentence of a trouble may name this computer's files.
        told = (*_TOLD, "trouble") if self._serve else _TOLD
        waiting = service.keeper.needs_code
        part |= {
            "news": {"number": number, "text": news.text(words)}
            if news and news.kind in told
            else None,
            "guests": [_guest(service, kept, words) for kept in service.keeper.present],
            "needs_code": waiting and News("needs-code", {"name": waiting.name}).text(words),
            "claims": [
                {
                    "digits": claim.digits,
                    "text": words("phones.panel.claim", name=service.keeper.label_of(claim.kept)),
                }
                for claim in service.door.claims.open
            ],
        }
        if service.is_open:
            part["link"] = _link(service)
            part["has_free_seat"] = service.keeper.has_free_seat
            part["has_more_addresses"] = len(service.addresses) > 1
            part["is_local_only"] = service.is_local_only
            part["causes"] = service.causes(words)
        if self._serve:
            private = service.private_link
            part["can_move"] = service.is_open and service.keeper.owner_has_seat
            part["is_moved"] = service.own_seat.is_moved
            part["private"] = private and {"url": private, "svg": qr.as_svg(private)}
        return part

    async def obey(self, order: Mapping[str, Any], tab: Tab) -> None:
        typed = msgspec.convert(order, _PanelOrder)
        service = self._service()
        if typed.do == "phones-serve" and self._serve:
            self._serve()
            return
        if service is None or not service.is_open:
            raise Refusal(tab.words("phones.not-serving"))
        match typed.do:
            case "phones-next-address":
                service.next_address()
            case "phones-remove":
                service.keeper.remove(_guest_with(service, typed.what, tab.words))
            case "phones-bot":
                service.keeper.hand_to_bot(_guest_with(service, typed.what, tab.words))
            case "phones-grant" | "phones-refuse":
                service.door.answer_claim(typed.what, typed.do == "phones-grant")
            case "phones-join-code":
                service.give_join_code(typed.what)
            case "phones-move-seat" if self._serve:
                service.own_seat.offer()
            case "phones-hide-private" if self._serve:
                service.own_seat.withdraw()
            case "phones-take-back" if self._serve:
                service.own_seat.take_back()
            case _:
                raise Refusal(tab.words("link.bad-order"))
        service.changed()


def panels_of(service: Service) -> tuple[WatchersPanel, OwnersPanel]:
    """For the pages that the service itself makes."""
    return WatchersPanel(service), OwnersPanel(lambda: service)


def _labels(words: Words) -> dict[str, str]:
    return {name: words(f"phones.panel.{name}") for name in LABELS}


def _link(service: Service) -> Mapping[str, str]:
    return {"url": service.link, "svg": qr.as_svg(service.link)}


def _guest(service: Service, kept: KeptSeat, words: Words) -> Mapping[str, object]:
    name = service.keeper.label_of(kept)
    return {
        "seat": kept.fingerprint,
        "name": name,
        "standing": words(f"phones.standing.{kept.standing}"),
        "can_bot": service.keeper.can_hand_to_bot(kept),
        "ask_remove": not kept.is_removed and service.ask_remove(kept, words),
    }


def _guest_with(service: Service, fingerprint: str, words: Words) -> KeptSeat:
    for kept in service.keeper.present:
        if kept.fingerprint == fingerprint:
            return kept
    raise Refusal(words("phones.no-such-guest"))
