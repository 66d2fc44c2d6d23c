"""Past and open matches, to replay or to resume, with the tally against each opponent."""

from functools import partial

from toprench.cli.client.menu import item_title
from toprench.cli.client.past.history import PastMatch, past_matches, tallies
from toprench.cli.client.past.resigning import (
    can_be_resigned,
    delivery_text,
    resign_saved,
    resigning_question,
)
from toprench.cli.client.start.plans import can_be_continued, dials_its_host
from toprench.cli.locale import game_title
from toprench.cli.menu_options import route_of
from toprench.cli.screen.pages.menu.address_page import AddressPage
from toprench.cli.screen.pages.menu.files import offer_saving
from toprench.cli.screen.pages.menu.launch import launch
from toprench.cli.screen.pages.menu.statistics_page import show_statistics
from toprench.cli.screen.pages.review.opening import open_replay, open_review
from toprench.cli.screen.ui.page import Key, Page, heading
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.widgets import Cursor, Dialog
from toprench.cli.text.explain import problem_failure
from toprench.peer.addresses import Address
from toprench.peer.analysis import can_review
from toprench.peer.errors import PeerError
from toprench.peer.store import Home, SavedMatch, abandon

_STYLES = {"won": "good", "cheated": "bad", "forked": "bad", "unfinished": "accent"}


class MatchesPage(Page):
    """The matches in the home folder, for the menu's `item`: "matches", "resume" or "save"."""

    def __init__(self, shell: Shell, item: str) -> None:
        super().__init__(shell)
        self._item = item
        self._only_open = item == "resume"
        self._cursor = Cursor(0)
        self._load()

    def _load(self) -> None:
        matches, self._unreadable = Home(self.shell.env.home).matches()
        self._past = {past.saved.record: past for past in past_matches(matches)}
        self._tallies = tallies(self._past.values())
        self._matches = [m for m in matches if not self._only_open or m.is_open]
        count = len(self._matches)
        self._cursor = Cursor(count, min(self._cursor.at, max(count - 1, 0)))

    def _abandon(self, match: SavedMatch) -> None:
        def confirmed() -> None:
            try:
                abandon(Home(self.shell.env.home), match.record.name)
            except PeerError as error:
                self._report(error)
            self._load()

        question = self.words("screen_lobby.ask-abandon")
        self.shell.push(Dialog(self.shell, question, confirmed, grave=True))

    def _resign(self, past: PastMatch) -> None:
        def confirmed() -> None:
            try:
                resigned = resign_saved(self.shell.env.home, past)
            except PeerError as error:
                self._report(error)
            else:
                self._offer_delivery(resigned)
            self._load()

        question = resigning_question(past, self.words)
        self.shell.push(Dialog(self.shell, question, confirmed, grave=True))

    def _offer_delivery(self, resigned: PastMatch) -> None:
        text, match = delivery_text(resigned, self.words), resigned.saved
        resume = partial(self._resume, match) if match.is_open else None
        self.shell.push(Dialog(self.shell, text, resume))

    def _report(self, error: PeerError) -> None:
        message = problem_failure(error, self.words).message
        self.shell.push(Dialog(self.shell, message, grave=True))

    def _resume(self, match: SavedMatch, address: Address | None = None) -> None:
        launch(self.shell, route_of(self.shell.env).resume(match, address))

    def _ask_address(self, match: SavedMatch) -> None:
        self.shell.push(AddressPage(self.shell, partial(self._resume, match)))

    def _host_continuation(self, match: SavedMatch) -> None:
        launch(self.shell, route_of(self.shell.env).continuation(match))

    def keys(self) -> list[Key]:
        if not self._matches:
            return [self.back_key(), Key("enter", self.close)]
        words = self.words
        match = self._matches[self._cursor.at]
        replay = partial(open_replay, self.shell, match.record)
        resume = partial(self._resume, match)
        save = partial(offer_saving, self.shell, match)
        if self._item == "save":
            keys = [Key("enter e", save, words("screen.key.save"))]
            keys.append(Key("r", replay, words("screen.key.replay")))
        elif self._only_open:
            keys = [Key("enter c", resume, words("screen.key.resume"))]
            keys.append(Key("r", replay, words("screen.key.replay")))
        else:
            keys = [Key("enter r", replay, words("screen.key.replay"))]
            if match.is_open:
                keys.append(Key("c", resume, words("screen.key.resume")))
            if can_review(match.header.game, seated=match.notes.seat is not None):
                review = partial(open_review, self.shell, match.record)
                keys.append(Key("a", review, words("review.key")))
            statistics = partial(show_statistics, self.shell, self._matches)
            keys.append(Key("s", statistics, words("review.key.statistics")))
            keys.append(Key("e", save, words("screen.key.save")))
        if can_be_continued(match):
            play_on = partial(self._host_continuation, match)
            keys.append(Key("o", play_on, words("screen_lobby.key.play-on")))
        if can_be_resigned(past := self._past[match.record]):
            keys.append(Key("!", partial(self._resign, past), words("resigning.key")))
        if dials_its_host(match):
            label = words("start.key.address") if self._only_open else ""
            keys.append(Key("m", partial(self._ask_address, match), label))
        if match.is_open:
            label = words("screen_lobby.key.abandon") if self._only_open else ""
            keys.append(Key("x", partial(self._abandon, match), label))
        return [*keys, *self._cursor.keys(words("screen.key.choose")), self.back_key()]

    def draw(self, s: Surface) -> None:
        words = self.words
        cursor = self._cursor
        body = self.frame(s, item_title(self._item, words))
        notes = [(problem_failure(error, words).message, "bad") for error in self._unreadable[:1]]
        if self._matches:
            caveats = self._past[self._matches[cursor.at].record].caveats(words)
            notes += [(caveat[:1].upper() + caveat[1:], "accent") for caveat in caveats]
        selected = {seat.key for seat in self._matches[cursor.at].others} if self._matches else ()
        # The selected opponents first, since there may not be room for all.
        in_order = sorted(self._tallies, key=lambda tally: tally.opponent.key not in selected)
        for tally in in_order[: body.height]:
            notes += zip(tally.lines(words), ("", "bad"), strict=False)
        lines = [(line, style) for text, style in notes for line in s.wrap(text, body.width, "  ")]
        lines = lines[: body.height // 3]
        rows = body.height - len(lines) - 3
        if not self._matches:
            body.centre(rows // 2, words(f"screen.none-{'open' if self._only_open else 'past'}"))
        for y, at in enumerate(cursor.window(rows)):
            match = self._matches[at]
            here = at == cursor.at
            past = self._past[match.record]
            row = body.part(0, y, body.width, 1, "chosen" if here else "")
            row.put(1, 0, f"{match.changed:%Y-%m-%d %H:%M}", "" if here else "quiet")
            row.put(19, 0, s.fit(game_title(match.header.game.name, words), 13))
            row.put(33, 0, s.fit(past.opponents, 22))
            row.put(57, 0, past.state(words), "" if here else _STYLES.get(past.result, ""))
            row.clickable(partial(self.press, "enter") if here else partial(cursor.go, at))
        if self._matches and can_be_continued(self._matches[cursor.at]):
            body.put(1, rows, words("screen_lobby.how-to-play-on"), "quiet")
        if lines:
            heading(body, rows + 1, words("screen.tally"))
        if cursor.count > rows:
            body.right(rows, f"{cursor.at + 1}/{cursor.count}", "quiet")
        for y, run in enumerate(lines, rows + 2):
            body.put(0, y, *run)
