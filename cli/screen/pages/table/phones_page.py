"""The phones on the full screen: their QR code, who has come, and what the owner can do."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.client.controller import Controller
from toprench.cli.client.start.plans import Plan
from toprench.cli.errors import Refusal
from toprench.cli.screen.ui.page import Key, Page, key_bar, title_bar
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Action, Surface
from toprench.cli.screen.ui.widgets import Cursor, Dialog, LinePrompt
from toprench.cli.web.phones.news import News
from toprench.cli.web.phones.phones import Phones
from toprench.cli.web.phones.site import Site

if TYPE_CHECKING:
    from toprench.cli.web.phones.kept_seat import KeptSeat
    from toprench.cli.web.phones.service import Service

# At 256 colours these are taken from the colour cube, which no theme changes.
_WHITE_ON_BLACK = "bg:#000000 #ffffff"
_LONGEST_INVITATION = 400


class PhonesOnScreen:
    """Shows each piece of news of the `phones`. `flash` says something in passing."""

    def __init__(
        self, shell: Shell, controller: Controller, plan: Plan, flash: Callable[[str], None]
    ) -> None:
        self.phones = Phones(controller, plan, Site.of(shell.env), self._tell)
        self.phones.watchers.append(shell.redraw_soon)
        self._shell = shell
        self._flash = flash
        self._page: PhonesPage | None = None

    def _tell(self, news: News) -> None:
        shell = self._shell
        service = self.phones.service
        text = news.text(shell.env.words)
        is_up = self._page in shell.pages
        if service and news.kind in ("link", "private-link") and not is_up:
            self._page = PhonesPage(shell, self.phones, service)
            shell.push(self._page)
        elif news.kind in ("claim", "needs-code") and shell.pages[-1:] == [self._page]:
            # That page puts the question itself.
            shell.ignore_keys_briefly()
        elif service and news.kind == "claim":
            answer = partial(self._answer_claim, service, news.fields["digits"])
            shell.push(Dialog(shell, text, partial(answer, True), partial(answer, False)))
            shell.ring()
        elif news.kind == "seat-moved" and self._page:
            shell.remove(self._page)
        elif news.kind in ("trouble", "shut-out", "playing-on"):
            shell.push(Dialog(shell, text, grave=news.kind == "trouble"))
        elif news.kind == "needs-code":
            shell.push(Dialog(shell, f"{text} {shell.env.words('phones.screen.how-to-give-code')}"))
        elif news.kind in ("arrived", "serving"):
            self._flash(text)
        shell.redraw()

    def _answer_claim(self, service: "Service", digits: str, is_granted: bool) -> None:
        _attempt(self._shell, partial(service.door.answer_claim, digits, is_granted))


class PhonesPage(Page):
    """The QR code on the left, and beside it the guests. It fits 80 columns by 24 rows."""

    interrupts = True

    def __init__(self, shell: Shell, phones: Phones, service: "Service") -> None:
        super().__init__(shell)
        self._phones = phones
        self._service = service
        self._cursor = Cursor(0)

    @property
    def _chosen(self) -> "KeptSeat | None":
        guests = self._service.keeper.present
        self._cursor.count = len(guests)
        return guests[self._cursor.at] if guests else None

    def takes_mouse(self) -> bool:
        return False

    def press(self, name: str) -> None:
        _attempt(self.shell, partial(super().press, name))

    def keys(self) -> list[Key]:
        service = self._service
        if self._phones.service is not service:
            return [self.back_key()]
        keys = []
        if len(service.addresses) > 1:
            keys.append(Key("a", service.next_address, self._label("address")))
        if service.private_link:
            return [*keys, Key("escape q m", service.own_seat.withdraw, self._label("hide"))]
        if service.door.claims.open:
            answer = partial(service.door.answer_claim, service.door.claims.open[0].digits)
            yes = self.words("screen.letter.yes")
            keys.append(Key(yes, partial(answer, True), self.words("screen.key.yes")))
            keys.append(Key("n", partial(answer, False), self.words("screen.key.no")))
        if service.keeper.needs_code:
            keys.append(Key("c", self._ask_for_code, self._label("code")))
        if kept := self._chosen:
            keys += self._cursor.keys("")
            if not kept.is_removed:
                keys.append(Key("x", partial(self._ask_remove, kept), self._label("remove")))
            if service.keeper.can_hand_to_bot(kept):
                keys.append(Key("b", partial(service.keeper.hand_to_bot, kept), self._label("bot")))
        if service.keeper.owner_has_seat:
            keys.append(Key("m", service.own_seat.offer, self._label("move-seat")))
        return [*keys, self.back_key(), Key("l enter", self.close)]

    def _label(self, name: str) -> str:
        return self.words(f"phones.screen.key.{name}")

    def _ask_remove(self, kept: "KeptSeat") -> None:
        remove = partial(_attempt, self.shell, partial(self._service.keeper.remove, kept))
        question = self._service.ask_remove(kept, self.words)
        self.shell.push(Dialog(self.shell, question, remove, grave=True))

    def _ask_for_code(self) -> None:
        def take(text: str) -> None:
            _attempt(self.shell, partial(self._service.give_join_code, text))

        label = self.words("phones.panel.join-code")
        self.shell.push(LinePrompt(self.shell, label, take, _LONGEST_INVITATION))

    def draw(self, s: Surface) -> None:
        service = self._service
        words = self.words
        link = service.private_link or service.link
        title_bar(s).put(1, 0, s.fit(link, s.width - 2), "strong")
        key_bar(s, self.keys())
        body = s.part((s.width - 80) // 2, 1 + (s.height - 24) // 2, 80, 22)
        x = _draw_code(body, link) + 2
        side = body.part(x, 1, body.width - x - 1, body.height - 1)
        if service.private_link:
            side.prose(0, words("phones.news.private-link"), "accent")
            return
        y = side.prose(0, words("phones.news.link"), "strong") + 1
        if question := self._question():
            y = side.prose(y, question, "accent") + 1
        y = self._draw_guests(side, y)
        causes = service.causes(words)
        side.prose(max(y, side.height - 2 - len(side.wrap(causes, side.width))), causes, "quiet")

    def _question(self) -> str:
        keeper = self._service.keeper
        for claim in self._service.door.claims.open:
            fields = {"name": keeper.label_of(claim.kept), "digits": claim.digits}
            return News("claim", fields).text(self.words)
        waiting = keeper.needs_code
        return News("needs-code", {"name": waiting.name}).text(self.words) if waiting else ""

    def _draw_guests(self, s: Surface, y: int) -> int:
        keeper = self._service.keeper
        chosen = self._chosen
        for number in self._cursor.window(6):
            kept = keeper.present[number]
            room = s.right(y, self.words(f"phones.standing.{kept.standing}"), "quiet") - 1
            s.put(0, y, s.fit(keeper.label_of(kept), room), "chosen" if kept is chosen else "")
            y += 1
        return y + 1


def _draw_code(s: Surface, link: str) -> int:
    """Gives its width. A terminal without block characters gets the link alone."""
    from toprench.cli.web.phones import qr

    rows = qr.as_half_blocks(link)
    if not s.theme.utf8 or len(rows) > s.height:
        return 0
    top = (s.height - len(rows)) // 2
    for y, row in enumerate(rows, top):
        for x, cell in enumerate(row, 1):
            s.set(x, y, qr.light_block(cell), _WHITE_ON_BLACK if s.theme.coloured else "")
    return 1 + len(rows[0])


def _attempt(shell: Shell, action: Action) -> None:
    try:
        action()
    except Refusal as refusal:
        shell.push(Dialog(shell, refusal.message))
