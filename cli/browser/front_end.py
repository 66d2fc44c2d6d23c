"""`toprench web` and `--web`: the program's run while the owner is in a browser."""

import os
import traceback
from collections.abc import Callable
from functools import partial

import trio

from toprench.cli import play_options
from toprench.cli.browser.entrance import let_owner_in
from toprench.cli.browser.stay import Stay
from toprench.cli.client.controller import OpenPeer, open_peer
from toprench.cli.client.start.plans import Join, Plan, Resume, Watch, takes_a_name
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Refusal, Status
from toprench.cli.line.signals import until_interrupted
from toprench.cli.locale import Words
from toprench.cli.naming import is_unnamed
from toprench.cli.text.explain import problem_failure, shown
from toprench.cli.web.server.page import WebPage
from toprench.cli.web.server.web_server import WebServer
from toprench.cli.web.start import NameOnlyPage, StartPage
from toprench.peer.errors import PeerError

# For the tabs to fetch how the stay, or the program, has ended.
_PARTING_SECONDS = 0.5


def run(env: Environment, plan: Plan | None) -> int:
    """Open the start page, or go straight to the plan. Gives the exit status."""
    with play_options.tracing(env) as trace:
        return trio.run(until_interrupted, _Run(env, plan, partial(open_peer, trace=trace)).serve)


class _Run:
    def __init__(self, env: Environment, plan: Plan | None, open_peer: OpenPeer) -> None:
        self._env = env
        self._plan = plan
        self._open_peer = open_peer
        self._server = WebServer(
            env.home,
            env.words,
            self._report_fault,
            port=env.args.web_port,
            resuming=isinstance(plan, Resume),
        )
        self._is_seated = False
        self._nursery: trio.Nursery

    async def serve(self) -> int:
        plan = self._plan
        status: int = Status.DONE
        if damaged := self._server.tokens.damaged:
            self._env.warn(self._env.words("link.signed-out", path=shown(damaged)))
        async with trio.open_nursery() as self._nursery:
            await self._nursery.start(self._server.run)
            if plan is None or (isinstance(plan, Join | Watch) and plan.code is None):
                await self._show_start_page(plan)
            else:
                status = await self._follow(plan)
            self._nursery.cancel_scope.cancel()
        return status

    async def _follow(self, plan: Plan) -> int:
        env = self._env
        asking = None
        # A script is not kept waiting for a name.
        if takes_a_name(plan) and is_unnamed(env) and not env.json:
            asking = NameOnlyPage(env)
            await self._nursery.start(let_owner_in, env, self._server, asking)
            await asking.answered.wait()
        stay = Stay(env, self._server, self._open_peer, plan, env.words)
        if asking:
            asking.hand_on(stay.page)
        else:
            await self._nursery.start(let_owner_in, env, self._server, stay.page)
        try:
            return await stay.run()
        finally:
            if stay.page.current.tabs:
                await trio.sleep(_PARTING_SECONDS)

    async def _show_start_page(self, opening: Join | Watch | None) -> None:
        """Until the person quits there."""
        page = StartPage(self._env, self._nursery, self._begin, opening)
        await self._nursery.start(let_owner_in, self._env, self._server, page)
        await page.has_quit.wait()
        await trio.sleep(_PARTING_SECONDS)

    def _begin(self, plan: Plan, words: Words, afterwards: Callable[[], WebPage]) -> WebPage:
        if self._is_seated:
            raise Refusal(words("link.seated"))
        stay = Stay(self._env, self._server, self._open_peer, plan, words, afterwards)
        self._is_seated = True
        self._nursery.start_soon(self._see_out, stay)
        return stay.page

    async def _see_out(self, stay: Stay) -> None:
        """The start page outlives a stay that fails."""
        try:
            await stay.run()
        except PeerError as error:
            self._env.warn(problem_failure(error, self._env.words).message)
        except Failure as failure:
            self._env.warn(failure.message)
        finally:
            self._is_seated = False

    def _report_fault(self, error: Exception) -> None:
        self._env.warn(self._env.words("errors.internal", cause=ascii(error)))
        if os.environ.get("TOPRENCH_DEBUG"):
            self._env.warn("".join(traceback.format_exception(error)))
