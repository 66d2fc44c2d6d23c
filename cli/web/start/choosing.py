"""The views that choose a game or fill in a form: practice, hosting, settings and printing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Generic, Literal, TypeVar

import msgspec
import trio

from toprench.cli.client.choice_form import ChoiceForm, Picked, Value
from toprench.cli.client.menu import item_title
from toprench.cli.client.play.rulebook import PICTURE_COLOURS
from toprench.cli.client.printing import PrintForm
from toprench.cli.client.start.hosting import hosting_complaint, last_hosted, remember
from toprench.cli.client.start.profile import read_name
from toprench.cli.client.start.routes import practice
from toprench.cli.client.start.settings_form import SettingsForm
from toprench.cli.client.start.terms import TermsForm, games_on_offer
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words, game_title
from toprench.cli.menu_options import palette_of, route_of, save_settings, shape_of
from toprench.cli.naming import is_unnamed
from toprench.cli.web import emblems
from toprench.cli.web.forms import described, game_cards
from toprench.cli.web.rules import rules_html
from toprench.cli.web.start.view import Navigator, StartView, download
from toprench.protocol.games.game import Game

_F = TypeVar("_F", bound=ChoiceForm)


class _Game(msgspec.Struct, tag_field="do", tag="game"):
    game: str


class _Filled(msgspec.Struct):
    """`name` is what was typed, in a form that has a box for one."""

    do: Literal["form", "submit"]
    picked: dict[str, Value] | None = None
    name: str = ""


class _Games(StartView):
    """The games for the menu's `item`. The one that is named `first` leads them."""

    kind = "games"

    def __init__(
        self, page: Navigator, words: Words, item: str, seats: int = 1, first: str | None = None
    ) -> None:
        super().__init__(page, words, item_title(item, words))
        self._games = sorted(games_on_offer(seats), key=lambda game: game.name != first)
        self.content = {"games": game_cards(self._games, self.palette(emblems.COLOURS), words)}

    def view_of(self, game: type[Game]) -> StartView:
        raise NotImplementedError

    async def obey(self, order: Mapping[str, Any]) -> None:
        name = msgspec.convert(order, _Game).game
        game = next((each for each in self._games if each.name == name), None)
        if game is None:
            raise Refusal(self.words("start.no-such-game"))
        self.page.open(self.view_of(game))


class PracticeGames(_Games):
    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, "play")

    def view_of(self, game: type[Game]) -> StartView:
        return _TermsView(self.page, self.words, game, "play", {})


class HostGames(_Games):
    def __init__(self, page: Navigator, words: Words) -> None:
        self._last = last_hosted(page.env.home)
        super().__init__(page, words, "host", 2, self._last.game)

    async def run(self) -> None:
        self.problem = hosting_complaint(self.env.home, self.words)

    def view_of(self, game: type[Game]) -> StartView:
        return _TermsView(self.page, self.words, game, "host", self._last.picked(game))


class RulesGames(_Games):
    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, "rules")

    def view_of(self, game: type[Game]) -> StartView:
        return _RulesView(self.page, self.words, game)


class _RulesView(StartView):
    kind = "rules"

    def __init__(self, page: Navigator, words: Words, game: type[Game]) -> None:
        super().__init__(page, words, item_title("rules", words))
        html = rules_html(game.name, self.appearance(PICTURE_COLOURS), words)
        self.content = {"game": game_title(game.name, words), "html": html}


class _FormView(StartView, Generic[_F]):
    """A form of choices. It keeps its picks, so they outlast a reload or a look at the rules."""

    kind = "form"

    def __init__(self, page: Navigator, words: Words, title: str, button: str) -> None:
        super().__init__(page, words, title)
        self.picked: Picked = {}
        self.content = {"button": button}

    def make(self, picked: Picked) -> _F:
        raise NotImplementedError

    def preview(self, form: _F) -> list[str]:
        """Drawings that follow the picks."""
        return []

    async def take(self, form: _F, name: str) -> object:
        raise NotImplementedError

    async def obey(self, order: Mapping[str, Any]) -> object:
        filled = msgspec.convert(order, _Filled)
        if filled.picked is not None:
            self.picked = filled.picked
        form = self.make(self.picked)
        if filled.do == "submit":
            return await self.take(form, filled.name)
        return described(form) | {"preview": self.preview(form)}


class _TermsView(_FormView[TermsForm]):
    def __init__(
        self,
        page: Navigator,
        words: Words,
        game: type[Game],
        purpose: Literal["host", "play"],
        picked: Picked,
    ) -> None:
        button = words("start.open-table" if purpose == "host" else "start.begin")
        super().__init__(page, words, item_title(purpose, words), button)
        if game.seat_counts[-1] == 1:
            self.title = game_title(game.name, words)
        self.picked = picked
        self._game = game
        self._purpose = purpose
        (self.content["game"],) = game_cards([game], self.palette(emblems.COLOURS), words)

    def make(self, picked: Picked) -> TermsForm:
        form = TermsForm(self._game, self._purpose, picked, self.words)
        # It is what most families come for, and a phone shows only the first few fields.
        form.fields.sort(key=lambda field: field.name != "phones")
        return form

    async def take(self, form: TermsForm, name: str) -> None:
        terms = form.terms()
        if self._purpose == "play":
            self.page.launch(practice(terms), self.words)
        else:
            remember(self.env.home, form)
            self.page.launch(route_of(self.env).open_table(terms), self.words)

    async def obey(self, order: Mapping[str, Any]) -> object:
        if order["do"] == "rules":
            self.page.open(_RulesView(self.page, self.words, self._game))
            return None
        return await super().obey(order)


class SettingsView(_FormView[SettingsForm]):
    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, item_title("settings", words), words("start.save"))
        env = self.env
        self._present = replace(env.settings, palette=palette_of(env), shape=shape_of(env))
        name = "" if is_unnamed(env) else env.name
        self.content["name"] = {"value": name, "about": words("screen.settings.name.about")}

    def make(self, picked: Picked) -> SettingsForm:
        form = SettingsForm(self._present, picked, self.words, asks_language=False)
        # The full screen's words on the shape name one of its keys.
        about = self.words("start.shape.about")
        form.fields = [f._replace(about=about) if f.name == "shape" else f for f in form.fields]
        form.note = self.words("start.language")
        return form

    def preview(self, form: SettingsForm) -> list[str]:
        return [emblems.frieze(self.palette(emblems.COLOURS, form.settings.palette), self.words)]

    async def take(self, form: SettingsForm, name: str) -> object:
        name = read_name(name, self.words) if name.strip() else ""
        save_settings(self.env, replace(form.settings, name=name))
        self.page.back()
        return {"note": self.words("start.saved")}


class PrintView(_FormView[PrintForm]):
    def __init__(self, page: Navigator, words: Words) -> None:
        super().__init__(page, words, item_title("print", words), words("start.save-pdf"))
        self.content["about"] = words("start.print.about")

    def make(self, picked: Picked) -> PrintForm:
        return PrintForm(palette_of(self.env), picked, self.words)

    async def take(self, form: PrintForm, name: str) -> object:
        return download(await trio.to_thread.run_sync(form.job.download, self.words))
