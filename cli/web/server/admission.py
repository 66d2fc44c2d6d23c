"""Who is let in, and to which page: by a secret that works once, by a token, or by the code."""

import math
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address

import trio

from toprench.cli.errors import Refusal
from toprench.cli.web.server.local_user import is_another_user
from toprench.cli.web.server.messages import Enter, Recognise
from toprench.cli.web.server.page import Tab, WebPage
from toprench.cli.web.server.tokens import OWNER, KnownToken, Tokens, digest_of

MOST_WRONG_CODES = 5
SHUT_OUT_SECONDS = 60

_CODE = re.compile(r"[0-9]{9}")
_SECRET_BYTES = 24
_MOST_ADDRESSES = 4096

# Chooses the page for a tab that has shown its right to come in. It may raise `Refusal`.
Admit = Callable[[Tab], WebPage]


class WrongCode(Refusal):
    """A page must not try these digits again by itself, or it would shut its address out."""


@dataclass(frozen=True)
class HttpCaller:
    """The two ends of the connection that a request came by."""

    address: str
    port: int
    server_port: int

    @property
    def may_be_owner(self) -> bool:
        is_local = ip_address(self.address).is_loopback
        return is_local and not is_another_user(self.address, self.port, self.server_port)


@dataclass(frozen=True)
class _Secret:
    admit: Admit
    for_owner: bool


@dataclass(frozen=True)
class _RoomCode:
    digits: str
    admit: Admit
    on_shut_out: Callable[[str], None]


@dataclass
class _WrongCodes:
    # A page that comes back with an old table's code repeats it, which is no new guess.
    tried: set[str] = field(default_factory=set)
    forgotten_at: float = -math.inf


def new_code() -> str:
    return f"{secrets.randbelow(10**9):09}"


class Admission:
    """The ways in that are open now. At first there is none."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        # By their digests, so that the time of a look-up says nothing of a secret.
        self._secrets: dict[str, _Secret] = {}
        self._kinds: dict[str, Admit] = {}
        self._code: _RoomCode | None = None
        self._wrong: dict[str, _WrongCodes] = {}

    def offer_secret(self, admit: Admit, *, for_owner: bool = False) -> str:
        """A long secret that lets one tab in. One that is `for_owner` works on loopback alone."""
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        self._secrets[digest_of(secret)] = _Secret(admit, for_owner)
        return secret

    def withdraw_secret(self, secret: str) -> None:
        self._secrets.pop(digest_of(secret), None)

    def accept_tokens(self, kind: str, admit: Admit) -> None:
        """Let in the holders of one kind. `admit` finds which one it is in `tab.holder`."""
        self._kinds[kind] = admit

    def refuse_tokens(self, kind: str) -> None:
        """Stop letting them in. Their tokens stay good for another time."""
        self._kinds.pop(kind, None)

    def accept_code(self, code: str, admit: Admit, on_shut_out: Callable[[str], None]) -> None:
        """Let in all who have these nine digits. `on_shut_out` is given an address that guesses."""
        self._code = _RoomCode(code, admit, on_shut_out)

    def refuse_code(self) -> None:
        self._code = None

    @property
    def takes_code(self) -> bool:
        return self._code is not None

    def recognise(self, request: Recognise, caller: HttpCaller) -> KnownToken | None:
        """The first of a browser's tokens that would let it in."""
        by_label = {known.label: known for known in self._tokens.known()}
        named = filter(None, map(by_label.get, request.labels))
        good = [known for known in named if self._is_good(known, caller)]
        owners = [known for known in good if known.holder == OWNER]
        guests = [known for known in good if known.holder != OWNER]
        # With the code, the owner's browser is a guest or the television, and must show no hand.
        return next(iter(guests if request.has_code else owners + guests), None)

    def page_for(self, tab: Tab, request: Enter, caller: HttpCaller) -> WebPage:
        """Raises `Refusal`, or whatever an `Admit` does."""
        secret = self._secrets.get(digest_of(request.fragment))
        if secret and (not secret.for_owner or caller.may_be_owner):
            self.withdraw_secret(request.fragment)
            return secret.admit(tab)
        digest = digest_of(request.token)
        for known in self._tokens.known():
            if known.sha256 == digest and self._is_good(known, caller):
                tab.holder = known.holder
                if _CODE.fullmatch(request.fragment):
                    with suppress(Refusal):
                        self._check_code(tab, request.fragment)
                return self._kinds[known.holder.kind](tab)
        if _CODE.fullmatch(request.fragment):
            return self._check_code(tab, request.fragment).admit(tab)
        if self._code and 0 < len(request.fragment) < _SECRET_BYTES:
            # It is no guess, since it cannot be right.
            raise Refusal(tab.words("link.wrong-code"))
        if request.fragment:
            raise Refusal(tab.words("link.spent"))
        raise Refusal(tab.words("link.needs-code" if self._code else "link.needs-secret"))

    def _is_good(self, known: KnownToken, caller: HttpCaller) -> bool:
        return known.holder.kind in self._kinds and (known.holder != OWNER or caller.may_be_owner)

    def _check_code(self, tab: Tab, digits: str) -> _RoomCode:
        """Mark the tab as one that has the code, or count a guess and raise `Refusal`."""
        if self._code is None:
            raise Refusal(tab.words("link.no-phones"))
        now = trio.current_time()
        wrong = self._wrong.get(tab.address)
        if wrong is None or now >= wrong.forgotten_at:
            wrong = _WrongCodes()
        if len(wrong.tried) >= MOST_WRONG_CODES:
            raise WrongCode(tab.words("link.shut-out"))
        if secrets.compare_digest(digits, self._code.digits):
            tab.has_code = True
            return self._code
        wrong.tried.add(digits)
        wrong.forgotten_at = now + SHUT_OUT_SECONDS
        self._wrong.pop(tab.address, None)
        self._wrong[tab.address] = wrong
        if len(self._wrong) > _MOST_ADDRESSES:
            del self._wrong[next(iter(self._wrong))]
        if len(wrong.tried) == MOST_WRONG_CODES:
            self._code.on_shut_out(tab.address)
            raise WrongCode(tab.words("link.shut-out"))
        raise WrongCode(tab.words("link.wrong-code"))
