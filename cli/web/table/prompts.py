"""What a page tells a player who has no move to make, and the buttons that go with it."""

from typing import NamedTuple

from toprench.cli.client.controller import Controller
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.advice import (
    NextStep,
    advice_for,
    bench_text,
    counting_text,
    pause_text,
)
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words
from toprench.cli.text.names import names_of
from toprench.cli.text.narration import listed
from toprench.cli.web.table.ending import save_button
from toprench.cli.web.table.lobby import start_buttons, table_order
from toprench.cli.web.table.parts import Button, Part
from toprench.protocol.wire.header import HOST_SEAT

# How long a finished game stays in view: with nobody at the page, and with a clock that waits.
UNATTENDED_SECONDS = 8
_CLOCKED_SECONDS = 20
_MOST_ADDRESSES = 2


class Prompt(NamedTuple):
    text: str
    buttons: list[Button]


def held_part(match: MatchState, seconds: int | None) -> Part | None:
    """The finished game in view, and the seconds after which the page lets go of it."""
    return {"game": match.held.number, "seconds": seconds} if match.held else None


def absence_lines(match: MatchState, words: Words) -> list[str]:
    if not match.live or match.over or match.status.phase in ("over", "left-out"):
        return []
    keys = {"lost": "play.lost", "left": "play.left", "awaited": "play.waiting-for"}
    lines = []
    for link, key in keys.items():
        seats = [seat for seat in match.absent if match.status.seats[seat].link == link]
        if len(seats) > 1 and link == "left":
            lines.append(words("screen_table.several-left", names=match.named(seats)))
        elif seats:
            lines.append(words(key, name=match.named(seats)))
    return lines


class Prompts:
    """For one seat, as its table stands now. `can_move_on` says that it may go to a new table."""

    def __init__(
        self, controller: Controller, table: TableState, words: Words, *, can_move_on: bool
    ) -> None:
        assert table.match is not None
        self._controller = controller
        self._table = table
        self._match = table.match
        self._status = table.status
        self._words = words
        self._can_move_on = can_move_on

    def held(self) -> Part | None:
        match = self._match
        if match.is_spectator or self._controller.away:
            return held_part(match, UNATTENDED_SECONDS)
        return held_part(match, _CLOCKED_SECONDS if match.header.clock else None)

    def dock(self, result: str) -> Prompt | None:
        """What takes the place of the controls for a move. `result` is that of the game in view."""
        match = self._match
        words = self._words
        if self._table.offer and match.live:
            return self._on_offer()
        if match.over or match.stopped_by or not match.live or self._status.phase == "left-out":
            return self._at_end()
        if match.held:
            order = {"do": "go-on", "game": match.held.number}
            text = f"{result} {match.board.result_note(match.held)}".strip()
            return Prompt(text, [Button(words("touch.next-game"), order, kind="primary")])
        if match.seat is None:
            return Prompt(bench_text(match, words), []) if match.is_benched else None
        if self._controller.away:
            key = "touch.away.bot" if match.status.seats[match.seat].away_bot else "touch.away"
            order = {"do": "switch", "what": "away", "on": False}
            return Prompt(words(key), [Button(words("touch.back"), order, kind="primary")])
        return None

    def banner(self, overdue: str) -> Prompt | None:
        """What holds up the match, and what can be done about it."""
        match = self._match
        words = self._words
        if self._table.offer or match.stopped_by:
            return None
        lines = absence_lines(match, words) or ([overdue] if overdue and not match.over else [])
        buttons = []
        advice = advice_for(match, words)
        if advice and self._status.advice != "play-again" and not match.over:
            buttons = self._step_buttons("play-on", "host-continuation", "join-continuation")
            if self._status.advice != "wait" and advice.text:
                lines.append(advice.text)
        addresses = self._status.addresses[:_MOST_ADDRESSES]
        if lines and addresses and match.absent and self._can_move_on:
            lines.append(words("touch.way-back", addresses=", ".join(map(str, addresses))))
        if paused := pause_text(match, words):
            lines.append(paused)
            if self._status.allows("pause"):
                order = {"do": "switch", "what": "pause", "on": False}
                buttons.append(Button(words("touch.unpause"), order, icon="play"))
        return Prompt(" ".join(lines), buttons) if lines or buttons else None

    def offer_lines(self) -> list[str]:
        """Who offers the next match, whether it counts, and who has yet to answer."""
        match = self._match
        offer = self._table.offer
        assert offer is not None
        who = "you" if self._table.is_host else "host"
        what = "playing-on" if offer.carried else "game"
        host = names_of(offer.seats)[HOST_SEAT]
        lines = [self._words(f"touch.offer.{who}.{what}", name=host)]
        if offer.carried:
            lines.append(counting_text(match, self._words))
        own = None if match.seat is None else match.narrator.labels[match.seat]
        if silent := [label for label in self._table.yet_to_answer if label != own]:
            names = listed(list(map(str, silent)), self._words)
            lines.append(self._words("screen_table.yet-to-say", names=names))
        return lines

    def _on_offer(self) -> Prompt:
        table = self._table
        words = self._words
        if table.is_host:
            withdraw = Button(words("touch.withdraw"), table_order("withdraw", table))
            return Prompt(words("touch.offer.made"), [withdraw, *start_buttons(table, words)])
        if not self._status.allows("rematch") or table.has_accepted:
            return Prompt(words("screen_table.ask.accepted") if table.has_accepted else "", [])
        order = {"do": "accept", "asked": self._controller.asked("offer") or 0}
        return Prompt("", [Button(words("touch.accept"), order, kind="primary")])

    def _at_end(self) -> Prompt:
        match = self._match
        words = self._words
        advice = advice_for(match, words) if match.live else None
        buttons = self._step_buttons(
            "other-game", "rematch", "play-on", "host-continuation", "join-continuation"
        )
        text = bench_text(match, words) or (advice.text if advice else "")
        wishers = [match.names[seat] for seat in match.wishers if seat != match.seat]
        if match.seat in match.wishers:
            text = f"{words('touch.wished')} {text}".strip()
        elif wishers and match.live:
            text = words("touch.wishes", names=listed(wishers, words), count=len(wishers))
        elif match.is_spectator and match.live and not text:
            text = words("screen_table.stays-for-more")
        elif not buttons and not text and match.absent:
            text = words("touch.gone", names=match.named(match.absent), count=len(match.absent))
        if match.resigned is not None:
            text = f"{words('events.resigned', name=match.names[match.resigned])} {text}".strip()
        elif match.over and not match.header.game.aim:
            text = f"{words('events.game_over.picture')} {text}".strip()
            buttons.insert(0, save_button("picture", words))
        is_idle = self._status.phase == "left-out" or not match.live or bool(match.absent)
        if is_idle and not any(button.kind for button in buttons):
            buttons.append(Button(words("touch.leave"), {"do": "leave"}, kind="primary"))
        return Prompt(text, buttons)

    def _step_buttons(self, *wanted: NextStep) -> list[Button]:
        """Those of these steps that the status advises, and that this page can take."""
        match = self._match
        table = self._table
        words = self._words
        advice = advice_for(match, words) if match.live else None
        steps = set(advice.steps if advice else ())
        if "watch-continuation" in steps:
            steps.add("join-continuation")
        if not self._can_move_on:
            steps -= {"host-continuation", "join-continuation"}
        if match.seat in match.wishers:
            steps.discard("rematch")
        play_on = words("touch.play-on", names=match.named(self._status.holding_up))
        hosting = table_order("host-continuation", table)
        buttons: dict[NextStep, Button] = {
            "other-game": Button(words("touch.label.other-game"), opens="games"),
            "rematch": Button(words("touch.again"), table_order("again", table), kind="primary"),
            "play-on": Button(play_on, table_order("play-on", table), kind="primary"),
            "host-continuation": Button(words("touch.host-continuation"), hosting),
            "join-continuation": Button(words("touch.label.join-continuation"), opens="code"),
        }
        return [buttons[step] for step in wanted if step in steps]
