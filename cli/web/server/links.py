"""Every link that is open, from its handshake to its last answer. Nothing here knows HTTP."""

import hmac
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from toprench.cli.locale import LANGUAGES, PageWords, Words
from toprench.cli.web.server import messages
from toprench.cli.web.server.admission import Admission, HttpCaller, WrongCode
from toprench.cli.web.server.crowd import first_to_go
from toprench.cli.web.server.messages import Malformed, pack_answer
from toprench.cli.web.server.sealing import Sealing
from toprench.cli.web.server.tab import LinkedTab, Services
from toprench.cli.web.server.tokens import OWNER

MOST_HANDSHAKES = 64
MOST_TABS = 64

_ID_BYTES = 16


class UnknownLink(Exception):
    """The link was pushed out, or was made with an earlier run. Its page makes a new one."""


@dataclass
class _Link:
    name: str
    address: str
    sealing: Sealing
    tab: LinkedTab | None = None
    # The answer to its request to enter, which is repeated if that is resent.
    verdict: bytes | None = None


class Links:
    """The links of one server. Both kinds are kept in the order in which they were last heard."""

    def __init__(self, admission: Admission, services: Services, words: Words) -> None:
        self._admission = admission
        self._services = services
        self._words = words
        self._handshakes: dict[str, _Link] = {}
        self._admitted: dict[str, _Link] = {}

    @property
    def tabs(self) -> list[LinkedTab]:
        return [link.tab for link in self._admitted.values() if link.tab]

    def is_admitted(self, name: str) -> bool:
        return name in self._admitted

    def has_tab_at(self, address: str) -> bool:
        return any(link.address == address for link in self._admitted.values())

    def greet(self, page_key: bytes, address: str) -> bytes:
        """Answer a page's public key with a new link's id and ours. Raises `BadSeal`."""
        link = _Link(secrets.token_hex(_ID_BYTES), address, Sealing(page_key))
        self._handshakes[link.name] = link
        if len(self._handshakes) > MOST_HANDSHAKES:
            del self._handshakes[first_to_go(list(self._handshakes.values())).name]
        return bytes.fromhex(link.name) + link.sealing.public_key

    async def answer(
        self, name: str, sealed: bytes, caller: HttpCaller, on_admitted: Callable[[], None]
    ) -> bytes:
        """Answer a request, after calling `on_admitted` if it is a tab's that has been let in.

        Raises `UnknownLink`, `BadSeal` or `Malformed`.
        """
        link = self._admitted.get(name) or self._handshakes.get(name)
        if link is None or (link.tab and link.tab.is_unlinked):
            raise UnknownLink
        counter, contents = link.sealing.open(sealed)
        request = messages.read_request(contents)
        if link.tab and link.tab.farewell is None:
            self._admitted[name] = self._admitted.pop(name)
            on_admitted()
        match request:
            case messages.Recognise():
                answer = self._recognise(link, request, caller)
            case messages.Enter():
                answer = link.verdict = link.verdict or self._enter(link, request, caller)
            case messages.Poll() if link.tab:
                answer = await link.tab.poll(request)
            case messages.NumberedOrder() if link.tab:
                answer = await link.tab.obey(request)
            case _:
                raise Malformed
        return link.sealing.seal(counter, answer)

    def _recognise(self, link: _Link, request: messages.Recognise, caller: HttpCaller) -> bytes:
        """A page looks for its program by itself, and must not hand a token to some other."""
        known = self._admission.recognise(request, caller)
        if known is None:
            return pack_answer({})
        proof = hmac.digest(bytes.fromhex(known.sha256), link.sealing.binding, "sha256")
        return pack_answer({"label": known.label, "proof": proof.hex()})

    def _enter(self, link: _Link, request: messages.Enter, caller: HttpCaller) -> bytes:
        words = PageWords(_language_among(request.languages) or self._words.language)
        tab = LinkedTab(self._services, caller.address, words, gunzips=request.gunzips)
        try:
            page = self._admission.page_for(tab, request, caller)
        except Exception as error:
            return tab.answer(
                refused=tab.sentence_for(error),
                language=words.language,
                takes_code=self._admission.takes_code,
                wrong_code=isinstance(error, WrongCode),
                code_form={"field": words("link.code-field"), "go": words("link.code-go")},
            )
        if tab.holder == OWNER:
            # They name the owner's home folder, which is no guest's business.
            tab.words = PageWords(words.language, self._words.kept_options)
        tab.show(page)
        link.tab = tab
        self._admitted[link.name] = self._handshakes.pop(link.name)
        if len(self._admitted) > MOST_TABS:
            self._push_one_out()
        lost = tab.words("link.lost-own" if tab.holder == OWNER else "link.lost")
        return tab.answer(language=words.language, lost=lost, unsent=words("link.unsent"))

    def _push_one_out(self) -> None:
        link = self._admitted.pop(first_to_go(list(self._admitted.values())).name)
        assert link.tab is not None
        link.tab.dismiss(link.tab.words("link.too-many"))


def _language_among(tags: Sequence[str]) -> str | None:
    """The first of a browser's languages, such as "es-MX", that we speak."""
    languages = (tag.partition("-")[0].lower() for tag in tags)
    return next((language for language in languages if language in LANGUAGES), None)
