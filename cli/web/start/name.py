"""Asking a person's name, the first time that they play."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from toprench.cli.client.start.profile import read_name
from toprench.cli.environment import Environment
from toprench.cli.locale import Words
from toprench.cli.naming import remember_name
from toprench.cli.web.start.view import Navigator, StartView


class _Named(msgspec.Struct, tag_field="do", tag="name"):
    name: str


def name_question(words: Words) -> dict[str, str]:
    return {"about": words("table.name.about")}


def take_name(env: Environment, order: Mapping[str, Any], words: Words) -> dict[str, str]:
    """Use the order's name from now on. The reply has a `note` if it could not be saved."""
    name = read_name(msgspec.convert(order, _Named).name, words)
    return {"note": remember_name(env, name)}


class NameView(StartView):
    """It stands between a person with no name and their table, to which `then` goes on."""

    kind = "name"

    def __init__(self, page: Navigator, words: Words, then: Callable[[], None]) -> None:
        super().__init__(page, words, words("table.name.ask"))
        self.content = name_question(words)
        self._then = then

    async def obey(self, order: Mapping[str, Any]) -> object:
        reply = take_name(self.env, order, self.words)
        self._then()
        return reply
