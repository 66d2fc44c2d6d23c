"""The start page itself: a stack of views, which gives way to a table and then comes back."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec
import trio

from toprench.cli.client.start.plans import Join, Plan, Watch
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure
from toprench.cli.locale import Words
from toprench.cli.naming import is_unnamed
from toprench.cli.text.explain import problem_failure
from toprench.cli.web.server.page import Tab, WebPage
from toprench.cli.web.start.home import HomeView
from toprench.cli.web.start.labels import labels
from toprench.cli.web.start.name import NameView, name_question, take_name
from toprench.cli.web.start.view import StartView
from toprench.peer.errors import PeerError

# Starts a stay at a table and gives its page. The last argument gives the page that follows it.
Begin = Callable[[Plan, Words, Callable[[], WebPage]], WebPage]


class _Addressed(msgspec.Struct):
    """Every order names the view that it was given on, so a second tap does nothing."""

    do: str
    at: int


class StartPage(WebPage):
    """It opens at the first view, or at the form for the code that `opening` lacks."""

    def __init__(
        self,
        env: Environment,
        nursery: trio.Nursery,
        begin: Begin,
        opening: Join | Watch | None = None,
    ) -> None:
        super().__init__()
        self.env = env
        self.has_quit = trio.Event()
        self._nursery = nursery
        self._begin = begin
        self._opening = opening
        # There are no views until a tab has said what its language is.
        self._views: list[StartView] = []
        self._number = 0
        self._is_away = False
        self._running: StartView | None = None
        self._scope = trio.CancelScope()

    def state(self, words: Words) -> Mapping[str, object]:
        if not self._views:
            self._start(words)
        view = self._views[-1]
        return {
            "screen": "start",
            "labels": labels(view.words),
            "view": {
                "at": self._number,
                "kind": view.kind,
                "title": view.title,
                "depth": len(self._views) - 1,
                "problem": view.problem,
            },
            "content": view.content,
            "work": view.work,
        }

    async def obey(self, order: Mapping[str, Any], tab: Tab) -> object:
        addressed = msgspec.convert(order, _Addressed)
        if addressed.at != self._number or not self._views:
            return None
        if addressed.do == "back":
            self.back()
            return None
        return await self._views[-1].obey(order)

    def set_visible(self, visible: bool) -> None:
        if visible and self._views and all(self._is_foreign(tab) for tab in self.visible_tabs):
            self._start(next(iter(self.visible_tabs)).words)
        self._tend()

    def open(self, view: StartView) -> None:
        self._show(*self._views, view)

    def replace(self, old: StartView, new: StartView) -> None:
        if self._views[-1] is old:
            self._show(*self._views[:-1], new)

    def quit(self) -> None:
        for tab in list(self.tabs):
            tab.dismiss(tab.words("start.has-quit"))
        self.has_quit.set()

    def back(self) -> None:
        if len(self._views) > 1:
            self._show(*self._views[:-1])

    def launch(self, plan: Plan, words: Words) -> None:
        if is_unnamed(self.env) and not isinstance(plan, Watch):
            self.open(NameView(self, words, partial(self._sit_down, plan, words)))
        else:
            self._sit_down(plan, words)

    def _sit_down(self, plan: Plan, words: Words) -> None:
        table = self._begin(plan, words, self._come_back)
        self._is_away = True
        self._show(self._views[0])
        self.hand_on(table)

    def _come_back(self) -> WebPage:
        self._is_away = False
        self._tend()
        return self

    def _start(self, words: Words) -> None:
        home = HomeView(self, words)
        self._show(home)
        if opening := self._opening:
            self._opening = None
            home.ask_for_code(opening)

    def _is_foreign(self, tab: Tab) -> bool:
        return tab.words.language != self._views[0].words.language

    def _show(self, *views: StartView) -> None:
        self._views = list(views)
        self._number += 1
        self._tend()
        self.changed()

    def _tend(self) -> None:
        """Let the view in front run, and no other."""
        front = self._views[-1] if self._views and not self._is_away else None
        if front and front.needs_watching and not self.visible_tabs:
            front = None
        if front is not self._running:
            self._scope.cancel()
            self._running, self._scope = front, trio.CancelScope()
            if front:
                self._nursery.start_soon(self._run, front, self._scope)

    async def _run(self, view: StartView, scope: trio.CancelScope) -> None:
        """No fault in a view may end the program, which the person cannot start again from here."""
        view.problem = ""
        try:
            with scope:
                await view.run()
        except Failure as failure:
            view.problem = failure.message
        except PeerError as error:
            view.problem = problem_failure(error, view.words).message
        except Exception as error:
            view.problem = view.words("errors.internal", cause=ascii(error))
        self.changed()


class NameOnlyPage(WebPage):
    """Only asks a person's name, for a command that goes straight to a table."""

    def __init__(self, env: Environment) -> None:
        super().__init__()
        self.answered = trio.Event()
        self._env = env

    def state(self, words: Words) -> Mapping[str, object]:
        view = {"at": 0, "kind": NameView.kind, "title": words("table.name.ask"), "depth": 0}
        content = name_question(words)
        return {"screen": "start", "labels": labels(words), "view": view, "content": content}

    async def obey(self, order: Mapping[str, Any], tab: Tab) -> object:
        note = take_name(self._env, order, tab.words)
        self.answered.set()
        return note
