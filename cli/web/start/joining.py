"""The view that asks for a code, to sit down or to watch, with the tables that are in sight."""

from collections.abc import Mapping
from typing import Any

import msgspec

from toprench.cli.client.menu import item_title
from toprench.cli.client.start.invitation import LONGEST
from toprench.cli.client.start.sighted import BadField, SightedTables, plan_for_code
from toprench.cli.locale import Words, game_title
from toprench.cli.menu_options import route_of
from toprench.cli.text.explain import shown
from toprench.cli.web import emblems
from toprench.cli.web.start.view import Navigator, StartView
from toprench.protocol.games.registry import GAMES


class _Code(msgspec.Struct, tag_field="do", tag="code"):
    code: str
    address: str = ""


class CodeView(StartView):
    """Discovery runs only while this view is in front and on a screen."""

    kind = "code"
    needs_watching = True

    def __init__(self, page: Navigator, words: Words, *, watching: bool) -> None:
        super().__init__(page, words, item_title("watch" if watching else "join", words))
        self._watching = watching
        self._discovery = route_of(self.env).discovery
        self._tables = SightedTables(self._list_tables, watching=watching)
        self.content = {
            "code": "",
            "address": "",
            "about": words("start.watch.about" if watching else "screen.join.code.about"),
            "button": words("start.watch" if watching else "start.join"),
            "sight": None,
        }

    async def run(self) -> None:
        if self._discovery:
            self._tables = SightedTables(self._list_tables, watching=self._watching)
            self._list_tables()
            await self._tables.look()

    async def obey(self, order: Mapping[str, Any]) -> object:
        typed = msgspec.convert(order, _Code)
        code, address = typed.code[:LONGEST], typed.address[:LONGEST]
        self.content |= {"code": code, "address": address}
        try:
            plan = plan_for_code(
                code, address, self.words, watching=self._watching, discovery=self._discovery
            )
        except BadField as bad:
            return {"errors": {bad.field: bad.message}}
        self.page.launch(plan, self.words)
        return None

    def _list_tables(self) -> None:
        words, tables = self.words, self._tables
        palette = self.palette(emblems.COLOURS)
        listed = [
            {
                "key": advert.table.hex(),
                "name": shown(advert.name),
                "game": game_title(shown(advert.game), words),
                "digits": tables.digits(advert),
                "begins": words("start.code-begins", digits=tables.digits(advert)),
                "emblem": emblems.emblem(
                    advert.game if advert.game in GAMES else "", palette, words
                ),
            }
            for advert in tables.adverts.values()
        ]
        self.content["sight"] = {
            "title": tables.title(words).rstrip(":"),
            "tables": listed,
            "none": tables.why_none(words),
            "looking": tables.is_looking,
        }
        self.page.changed()
