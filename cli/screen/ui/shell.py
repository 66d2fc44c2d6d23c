"""The terminal: prompt_toolkit on asyncio, trio as its guest, and a stack of pages."""

import asyncio
import gc
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Protocol

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, RGB, load_palette
from toprench.cli.play_options import check_palette
from toprench.cli.screen.ui.keys import key_name, read_whole_keys
from toprench.cli.screen.ui.surface import Action, Surface
from toprench.cli.screen.ui.theme import Theme

if TYPE_CHECKING:
    from toprench.cli.screen.ui.trio_guest import TrioGuest

LEAST_WIDTH = 80
LEAST_HEIGHT = 24
# Drawing holds the interpreter lock, and so holds up a proof: news is drawn this seldom,
# and a move after only the pause that lets one drawing serve it and the turn that follows.
NEWS_SECONDS = 0.5
MOVE_SECONDS = 0.03
# A key that comes this soon after a page was meant for the page before it.
REACTION_SECONDS = 0.5

_FEWEST_COLOURS = 3
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}


class Stacked(Protocol):
    """What the shell needs of a page. `Page` says what each member means."""

    overlay: bool
    is_home: bool
    interrupts: bool
    stays_on_top: bool

    def draw(self, s: Surface) -> None: ...

    def draw_while_covered(self, s: Surface) -> None: ...

    def press(self, name: str) -> None: ...

    def paste(self, text: str) -> None: ...

    def click(self, action: Action) -> None: ...

    def takes_mouse(self) -> bool: ...


class Shell:
    """The terminal and its stack of pages. It runs until the last page closes.

    `dialog` makes the page for a message of the shell's own. `farewell` is printed once the
    terminal is restored.
    """

    def __init__(
        self,
        env: Environment,
        dialog: Callable[["Shell", str], Stacked],
        theme: Theme | None = None,
    ) -> None:
        self.env = env
        self.theme = theme or Theme.detect()
        # The first use of the settings may print, which must happen before the screen opens.
        settings = env.settings
        self.shape = str(env.option("shape") or settings.shape)
        check_palette(env, _FEWEST_COLOURS)
        self.pages: list[Stacked] = []
        # Makes the home page, for when the program began without it.
        self.home: Callable[[], Stacked] | None = None
        self.status: int = Status.DONE
        self.farewell: list[str] = []
        self.last_key = monotonic()
        self._dialog = dialog
        self._palettes: dict[tuple[str, int], tuple[RGB, ...]] = {}
        self._told: set[str] = set()
        self._app: Application[None] | None = None
        self._guest: TrioGuest | None = None
        self._surface: Surface | None = None
        self._after_drawing: list[Action] = []
        self._news: asyncio.TimerHandle | None = None
        self._error: BaseException | None = None
        self._stopping = False
        self._interrupted = False
        self._modules = 0
        self._is_taking_input = False
        self._ignores_keys_until = 0.0
        if complaint := env.settings_complaint:
            self.after_drawing(lambda: self.push(dialog(self, complaint)))

    # For pages.

    def push(self, page: Stacked) -> None:
        if self.pages and self.pages[-1].stays_on_top:
            self.pages.insert(-1, page)
        else:
            self.pages.append(page)
            if page.interrupts:
                self.ignore_keys_briefly()
        self.redraw()

    def remove(self, page: Stacked, *instead: Stacked) -> None:
        """Close a page, and all that lie over it."""
        if page in self.pages:
            top = self.pages[-1]
            self.pages[self.pages.index(page) :] = instead
            swept_away = top is not page and top not in instead
            if swept_away or (instead and instead[-1].interrupts):
                self.ignore_keys_briefly()
            self.redraw()
        if not self.pages:
            self.stop()

    def ignore_keys_briefly(self) -> None:
        """For when the keys change their meaning. A change that the player made is no surprise."""
        is_typing = bool(self.pages) and self.pages[-1].stays_on_top
        if not (self._is_taking_input or is_typing):
            self._ignores_keys_until = monotonic() + REACTION_SECONDS

    @property
    def pages_in_sight(self) -> list[Stacked]:
        """The topmost page that fills the screen, and the overlays on it."""
        whole = max((at for at, page in enumerate(self.pages) if not page.overlay), default=0)
        return self.pages[whole:]

    def toggle_shape(self) -> None:
        self.shape = "line" if self.shape == "circle" else "circle"

    def palette(self, colours: int) -> tuple[RGB, ...]:
        """A palette that has too few colours, or has gone, must not keep anyone from a match."""
        key = str(self.env.option("palette") or self.env.settings.palette), colours
        if key not in self._palettes:
            try:
                self._palettes[key] = load_palette(*key, self.env.words)
            except Failure as failure:
                self._palettes[key] = PALETTES[DEFAULT_PALETTE][:colours]
                self.after_drawing(partial(self._tell_once, failure.message))
        return self._palettes[key]

    def _tell_once(self, why: str) -> None:
        if self.pages and why not in self._told:
            self._told.add(why)
            name = self.env.words(f"palette.name.{DEFAULT_PALETTE}")
            self.push(self._dialog(self, self.env.words("screen.no-palette", why=why, name=name)))

    def redraw(self) -> None:
        if self._app:
            self._app.invalidate()

    def redraw_soon(self, seconds: float = NEWS_SECONDS) -> None:
        if self._app and (loop := self._app.loop):
            when = loop.time() + seconds
            if self._news:
                self._news.cancel()
                when = min(when, self._news.when())
            self._news = loop.call_at(when, self.redraw)

    def call_later(self, seconds: float, action: Action) -> None:
        """Call an action after a time, and then draw."""

        def call() -> None:
            action()
            self.redraw()

        if self._app and (loop := self._app.loop):
            loop.call_later(seconds, call)

    def after_drawing(self, action: Action) -> None:
        """For something slow, such as an import, that a person should see the reason for."""
        self._after_drawing.append(action)
        self.redraw()

    def ring(self) -> None:
        if self._app:
            self._app.output.bell()

    def spawn(self, job: Callable[[], Awaitable[object]]) -> None:
        """Run a job on trio. An error in it ends the program."""
        from toprench.cli.screen.ui.trio_guest import TrioGuest

        if not self._stopping:
            self._guest = self._guest or TrioGuest(self._guest_done)
            self._guest.spawn(job)

    def stop(self, error: BaseException | None = None) -> None:
        """Cancel every job, which leaves a match ready to be resumed, and then exit."""
        self._stopping = True
        self._error = self._error or error
        if self._guest:
            self._guest.cancel()
        elif self._app and self._app.future and not self._app.future.done():
            self._app.exit()

    # For the terminal.

    def run(self) -> int:
        asyncio.run(self._run())
        with suppress(OSError):
            for line in self.farewell:
                self.env.say(line)
        if self._error:
            raise self._error
        return Status.INTERRUPTED if self._interrupted else self.status

    async def _run(self) -> None:
        keys = KeyBindings()
        keys.add(Keys.Any)(self._key)
        keys.add(Keys.ControlC)(self._interrupt)
        keys.add(Keys.SIGINT)(self._interrupt)
        app: Application[None] = Application(
            Layout(Window(_Control(self), always_hide_cursor=True)),
            key_bindings=keys,
            full_screen=True,
            mouse_support=Condition(lambda: bool(self.pages) and self.pages[-1].takes_mouse()),
            color_depth=ColorDepth(f"DEPTH_{self.theme.depth}_BIT"),
            include_default_pygments_style=False,
            after_render=self._drawn,
        )
        self._app = app
        read_whole_keys(app.input)
        # How long a lone Escape waits to see whether it begins a sequence.
        app.ttimeoutlen = 0.05
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(lambda _, context: self.stop(context.get("exception")))
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(NotImplementedError, AttributeError):
                loop.add_signal_handler(getattr(signal, name), self._interrupt)
        try:
            await app.run_async(set_exception_handler=False)
        except EOFError:
            self._interrupted = True
        finally:
            self.stop()
            if self._guest:
                await self._guest.done.wait()

    def _guest_done(self, error: BaseException | None) -> None:
        self._guest = None
        self.stop(error)

    def _interrupt(self, _: object = None) -> None:
        self._interrupted = True
        self.stop()

    def _drawn(self, _: object) -> None:
        # prompt_toolkit leaves each frame in a cycle of few but large objects, which would pile
        # up to 40 MB before the collector came. With the modules frozen, collecting takes 1 ms.
        if self._modules != len(sys.modules):
            self._modules = len(sys.modules)
            gc.freeze()
        gc.collect()
        for action in self._after_drawing:
            asyncio.get_running_loop().call_soon(action)
        self._after_drawing.clear()

    def _key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key == Keys.ControlL:
            event.app.renderer.clear()
        elif key == Keys.ControlZ:
            event.app.suspend_to_background()
        elif key == Keys.BracketedPaste and self._listens:
            self.take_input(partial(self.pages[-1].paste, event.data))
        elif name := key_name(event):
            self.take_input(partial(self.press, name))

    def take_input(self, action: Action) -> None:
        """Act on a key, a paste or a click from the terminal, unless it came too soon."""
        if monotonic() >= self._ignores_keys_until:
            self._is_taking_input = True
            try:
                action()
            finally:
                self._is_taking_input = False

    @property
    def _listens(self) -> bool:
        """No move is made blind, in a window too small to show it."""
        return bool(self.pages) and not self._stopping and not _too_small(self._surface)

    def press(self, name: str) -> None:
        self.last_key = monotonic()
        if self._surface:
            self._surface.forget_clicks()
        if self._listens:
            self.pages[-1].press(name)

    def click(self, index: int, y: int) -> None:
        self.last_key = monotonic()
        if self._listens and self._surface and (action := self._surface.click_at(index, y)):
            # What was drawn is out of date until the next drawing.
            self._surface.forget_clicks()
            self.pages[-1].click(action)

    def draw(self, width: int, height: int) -> Surface:
        if self._news:
            self._news.cancel()
            self._news = None
        self._surface = s = Surface(width, height, self.theme, self.env.words)
        if not self._error:
            try:
                self._draw_pages(s)
            except Exception as error:
                if self._app is None:
                    raise
                # Out of prompt_toolkit's first drawing, it would leave the terminal unrestored.
                self.stop(error)
        return s

    def _draw_pages(self, s: Surface) -> None:
        if _too_small(s):
            least = f"{LEAST_WIDTH}×{LEAST_HEIGHT}"
            text = s.words("screen.too-small", size=f"{s.width}×{s.height}", least=least)
            top = max(0, (s.height - len(s.wrap(text, s.width))) // 2)
            s.prose(top, text, "accent", centred=True)
            covered = self.pages
        else:
            for page in self.pages_in_sight:
                s.forget_clicks()
                page.draw(s)
            covered = self.pages[:-1]
        for page in covered:
            page.draw_while_covered(s)


def _too_small(s: Surface | None) -> bool:
    return s is not None and (s.width < LEAST_WIDTH or s.height < LEAST_HEIGHT)


class _Control(UIControl):
    """The one control that prompt_toolkit sees, which hands everything to the shell."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        surface = self._shell.draw(width, height)
        return UIContent(lambda y: [*surface.fragments(y)], line_count=height, show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        if mouse_event.event_type == MouseEventType.MOUSE_DOWN:
            self._shell.take_input(partial(self._shell.click, *mouse_event.position))
        elif mouse_event.event_type in _WHEEL:
            self._shell.press(_WHEEL[mouse_event.event_type])
        else:
            return NotImplemented
        return None
