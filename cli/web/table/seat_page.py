"""The page of one seat."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

import msgspec

from toprench.cli.client.confirmations import Confirmation
from toprench.cli.client.past.opened_record import read_record
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.start.routes import HostingRoute
from toprench.cli.client.table.advice import counting_text
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Refusal
from toprench.cli.export.palette import PALETTES
from toprench.cli.locale import PageWords, Words
from toprench.cli.settings import Settings
from toprench.cli.text.explain import problem_failure
from toprench.cli.text.names import names_of
from toprench.cli.text.seating import date_lines, progress_text
from toprench.cli.web import emblems
from toprench.cli.web.review import review_html
from toprench.cli.web.server.page import WebPage
from toprench.cli.web.table import lobby, orders, players
from toprench.cli.web.table.choices import choice_parts, take_choice
from toprench.cli.web.table.ending import save_button
from toprench.cli.web.table.hosting import TableOrders
from toprench.cli.web.table.parts import Button, Part
from toprench.cli.web.table.prompts import Prompts
from toprench.cli.web.table.seat import WebSeat
from toprench.cli.web.table.table_page import Extra, WebTablePage
from toprench.peer.analysis import can_review
from toprench.protocol.wire.header import HOST_SEAT, Header

_LATEST_CHAT = 50


class Rights(Enum):
    """Whose page it is. Only the owner's own is told of this computer's files."""

    OWNER = auto()
    OWNERS_PHONE = auto()
    GUEST = auto()


class SeatPage(WebTablePage):
    """Shows a seat all that it may see, and takes its orders.

    Once the seat has ended and the person has read why, the tabs go to the page that `afterwards`
    gives. With a `route`, the owner can go on to a new table: see the seat's `next_plan`.
    """

    def __init__(
        self,
        seat: WebSeat,
        rights: Rights,
        settings: Settings,
        *,
        afterwards: Callable[[], WebPage] | None = None,
        phones: Extra | None = None,
        route: HostingRoute | None = None,
    ) -> None:
        super().__init__(seat, settings, phones)
        self._rights = rights
        self._afterwards = afterwards
        self._route = route if rights is Rights.OWNER else None

    @property
    def table(self) -> TableState:
        return self.seat.controller.public_table if self._is_moved else self.seat.table

    @property
    def _is_moved(self) -> bool:
        """Whether this is the computer's screen, and the seat has moved to a phone."""
        return self._rights is Rights.OWNER and self.seat.controller.is_on_phone

    @property
    def sees_files(self) -> bool:
        return self._rights is Rights.OWNER

    def seat_changed(self) -> None:
        seat = self.seat
        if seat.has_ended and not seat.next_plan and not self._why_ended(Words("en")):
            self._go_on()
        self.changed()

    def _go_on(self) -> None:
        if self._afterwards and self.current is self:
            self.hand_on(self._afterwards())

    def set_visible(self, visible: bool) -> None:
        if self._rights is not Rights.OWNER and not self.seat.has_ended:
            self.seat.controller.set_screen_off(not visible)

    # Parts.

    def _parts(self, words: Words) -> Part:
        seat = self.seat
        seat.speak(words)
        if seat.has_ended:
            return {"goodbye": self._goodbye(words)}
        table = self.table
        question = None if self._is_moved else seat.controller.confirmation
        invitation = seat.invitation if question and question.kind == "sit-down" else None
        offer = invitation or table.status.offer
        shows_offer = offer and not (table.status.is_practice and table.match is None)
        parts: Part = {
            "stage": lobby.stage_of(table),
            "name": seat.controller.profile.name,
            "look": {"shape": self._shape, "palette": self._own_palette},
            "game": self._game_part(offer, words) if offer and shows_offer else None,
            "seating": lobby.seating_part(table, words, is_seated=True),
            "codes": lobby.codes_part(table, words),
            "hosting": lobby.host_buttons(table, words),
            "chat": self._chat(),
            "note": seat.note,
            "warnings": self._warnings(words),
            "question": _question_part(question, words) if question and not invitation else None,
        }
        if question and question.kind == "keys" and table.match:
            parts["question"]["digits"] = players.spaced(table.match.digits)
        if question and invitation:
            return parts | {"lobby": _invitation(invitation, question, words)}
        if table.match is None:
            return parts | {"lobby": self._lobby(words)}
        return parts | self._playing(table.match, words)

    @property
    def _own_palette(self) -> str | None:
        """Any other may be the name of one of this computer's files."""
        return self._palette if self._palette in PALETTES else None

    def _warnings(self, words: Words) -> list[tuple[int, str]]:
        instead = words("touch.computer-trouble")
        return [
            (number, instead if names_file and not self.sees_files else text)
            for number, text, names_file in self.seat.warnings
        ]

    def _chat(self) -> Part | None:
        said = self.table.chat
        status = self.table.status
        if status.is_practice or not (said or status.allows("chat")):
            return None
        return {"count": len(said), "said": said[-_LATEST_CHAT:], "isOpen": status.allows("chat")}

    def _lobby(self, words: Words) -> Part:
        table = self.table
        seats = table.lobby.seats if table.lobby else ()
        title = words("touch.lobby.own") if table.is_host and not table.status.is_practice else ""
        if seats and not table.is_host:
            title = words("touch.lobby.guest", name=names_of(seats)[HOST_SEAT])
        has_guests = table.is_host and any(not sitter.bot for sitter in seats[1:])
        asks = words("screen_lobby.ask-close") if has_guests else None
        progress = progress_text(table.progress, words) if table.progress else ""
        return {
            "title": title,
            "text": progress or self.seat.lobby_news or lobby.waiting_text(table, words),
            "leave": Button(words("touch.leave"), {"do": "leave"}, icon="leave", asks=asks),
            "buttons": lobby.start_buttons(table, words),
        }

    def _playing(self, match: MatchState, words: Words) -> Part:
        controller = self.seat.controller
        draft = None if self._is_moved else controller.draft
        parts = self._match_parts(match, words, draft.built if draft else None)
        prompts = Prompts(controller, self.table, words, can_move_on=self._route is not None)
        lines = parts["story"]["lines"]
        dock = prompts.dock(lines[-1].text if lines else "")
        banner = prompts.banner(self.seat.overdue)
        if counting := counting_text(match, words):
            parts["company"]["notes"].append(counting)
        if match.seat is not None:
            drawings = self._drawings(match.header.options.colours, words)
            parts |= choice_parts(self.seat, match, drawings, words)
        return parts | {
            "turn": players.turn_part(match, words, is_asked=draft is not None),
            "held": prompts.held(),
            "dock": dock and dock._asdict(),
            "banner": banner and banner._asdict(),
            "offer": prompts.offer_lines() if self.table.offer and match.live else None,
            "review": self._may_review(match),
            "auto": controller.auto if match.seat is not None else None,
            "menu": self._menu(match, words),
        }

    def _may_review(self, match: MatchState) -> bool:
        # A tab's orders wait for a review, which would hold up a move.
        is_time = match.over or not match.live
        return is_time and can_review(match.header.game, seated=match.seat is not None)

    def _menu(self, match: MatchState, words: Words) -> list[Button]:
        """The seat's own orders."""
        table = self.table
        status = table.status
        buttons = []
        is_playing = match.live and not match.over and not match.stopped_by
        if is_playing and match.header.clock and status.allows("pause"):
            is_paused = status.paused_by is not None
            order = {"do": "switch", "what": "pause", "on": not is_paused}
            label = words("touch.unpause" if is_paused else "touch.pause")
            buttons.append(Button(label, order, icon="play" if is_paused else "pause"))
        if is_playing and status.allows("away") and not self.seat.controller.away:
            order = {"do": "switch", "what": "bot", "on": True}
            buttons.append(Button(words("touch.play-for-me"), order, icon="bot"))
        if match.live and status.allows("resign"):
            order = lobby.table_order("resign", table)
            buttons.append(Button(words("touch.resign"), order, icon="flag", kind="danger"))
        # The controller has a question of its own for someone who could resign first.
        is_asked = is_playing and match.seat is not None
        is_asked = is_asked and not self.seat.controller.asks_before_leaving
        asks = words("screen.ask-leave") if is_asked else None
        return [*buttons, Button(words("touch.leave"), {"do": "leave"}, icon="leave", asks=asks)]

    def _why_ended(self, words: Words) -> list[str]:
        """What the person must read before going on, if anything."""
        failure = self.seat.failure
        if failure and failure.problem != "declined":
            if "path" in failure.details and not self.sees_files:
                return [words("touch.computer-trouble")]
            spoken = words if self.sees_files else PageWords(words.language)
            return [problem_failure(failure, spoken).message]
        return [words("table.distrusted")] if self.seat.table.is_distrusted else []

    def _goodbye(self, words: Words) -> Part:
        buttons = [save_button("record", words)] if self.table.match else []
        if self._afterwards:
            buttons.append(Button(words("touch.label.continue"), {"do": "leave"}, kind="primary"))
        return {"lines": self._why_ended(words) or [words("touch.left")], "buttons": buttons}

    # Orders.

    async def _carry_out(self, order: Mapping[str, Any], words: Words) -> object:
        seat = self.seat
        seat.speak(words)
        typed: orders.PageOrder = msgspec.convert(order, orders.PageOrder)
        try:
            return await self._take(typed, words)
        finally:
            seat.changed()

    async def _take(self, order: orders.PageOrder, words: Words) -> object:
        seat = self.seat
        match order:
            case orders.ReadRules() if seat.invitation and not self.table.game_to_read:
                return self._rules(seat.invitation.game.name, words)
            case orders.ReadRules() | orders.ReadMoves() | orders.Save():
                return await self._read(order, words)
            case orders.Review():
                return await self._review(words)
            case orders.Leave() if seat.has_ended:
                self._go_on()
            case _ if seat.has_ended:
                raise Refusal(words("errors.notice.table-left"))
            case _ if isinstance(order, orders.ChoiceOrder):
                if self._is_moved:
                    raise Refusal(words("play.too-late.choice"))
                return take_choice(seat, order, words)
            case _ if isinstance(order, orders.HostOrder):
                look = self._drawings(emblems.COLOURS, words).look
                return TableOrders(seat, self._route, words).take(order, look)
            case _:
                self._take_own(order)
        return None

    def _take_own(self, order: orders.PageOrder) -> None:
        seat = self.seat
        controller = seat.controller
        match = seat.table.match
        match order:
            case orders.GoOn(game, unasked) if match and match.held and match.held.number == game:
                controller.go_on(unasked=unasked)
            case orders.Reply(asked, None) if asked == controller.asked("confirmation"):
                controller.dismiss()
            case orders.Reply(asked, bool(yes)):
                controller.answer(yes, asked)
            case orders.SendChat(text):
                controller.say(text)
            case orders.Rename(text):
                controller.rename(text)
            case orders.Switch(what, on):
                self._switch(what, on)
            case orders.SetLook(shape, palette):
                self._shape = shape or self._shape
                self._palette = palette if palette and palette in PALETTES else self._palette
            case orders.DismissWarning(warning):
                seat.warnings = [each for each in seat.warnings if each.number != warning]
            case orders.Leave() if controller.asks_before_leaving and match and match.live:
                controller.quit()
            case orders.Leave():
                seat.leave()

    def _switch(self, what: str, on: bool) -> None:
        controller = self.seat.controller
        if what in ("away", "bot"):
            controller.set_away(on, bot=on and what == "bot")
        elif what == "pause":
            controller.set_paused(on)
        elif what == "auto" and on != controller.auto:
            controller.toggle_auto()
        elif what == "sharing" and on != self.table.status.shares_code:
            controller.toggle_sharing()

    async def _review(self, words: Words) -> Part:
        match = self._open_match(words)
        record = match.record
        if record is None or not self._may_review(match):
            raise Refusal(words("review.not-yet"))
        home = self.seat.controller.profile.home
        look = self._drawings(match.header.options.colours, words).look

        def review() -> str:
            return review_html(read_record(home, record, lambda done, total: None), look, words)

        return {"html": await self._read_record(review, words)}


def _invitation(offer: Header, question: Confirmation, words: Words) -> Part:
    host = offer.seats[HOST_SEAT]
    invites = "touch.offer.host.playing-on" if offer.carried else "touch.lobby.invites"
    key = words("screen_lobby.host-key", name=host.name, fingerprint=host.fingerprint)
    return {
        "title": words(invites, name=host.name),
        "notes": [key, *date_lines(offer, words)],
        "buttons": _question_part(question, words)["buttons"],
    }


def _question_part(question: Confirmation, words: Words) -> Part:
    def answer(yes: bool | None) -> Part:
        return {"do": "answer", "asked": question.number, "yes": yes}

    kind = question.kind
    is_grave = kind in ("resign", "resign-before-leaving", "leave")
    agree = words(f"touch.question.{kind}.yes")
    return {
        "number": question.number,
        "title": words(f"touch.question.{kind}"),
        "text": question.text,
        "dismiss": None if question.must_be_answered else answer(None),
        "buttons": [
            Button(words(f"touch.question.{kind}.no"), answer(False)),
            Button(agree, answer(True), kind="danger" if is_grave else "primary"),
        ],
    }
