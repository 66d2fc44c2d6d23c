"""The system's errors read the same everywhere, and in both languages."""

import errno
import socket

import pytest

from tests.messages import messages_in
from toprench.cli.locale import Words
from toprench.cli.text.explain import problem_failure
from toprench.peer import Address, causes
from toprench.peer.causes import cause_of
from toprench.peer.errors import PeerError


def held_on_windows():
    error = PermissionError(errno.EACCES, "El proceso no tiene acceso al archivo")
    error.winerror = 32
    return error


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ECONNREFUSED, "Error connecting to ('::1', 9)"), "Connection refused"),
        (OSError(10061, "Error connecting: Unknown error"), "Connection refused"),
        (OSError(10065, "Unknown error"), "No route to host"),
        (OSError(10049, "Unknown error"), "This machine has no such address"),
        (OSError(10107, "Unknown error"), "Error 10107"),
        (held_on_windows(), "Another program is using it"),
        # Linux, macOS and Windows, in that order.
        *((socket.gaierror(n, "?"), "No machine is known by that name") for n in (-2, 8, 11001)),
        (OSError(errno.EXDEV, "A rare one"), "A rare one"),
        (OSError("No number"), "No number"),
    ],
)
def test_each_system_gets_the_same_words(error, cause):
    assert cause_of(error) == cause


def test_every_cause_is_translated():
    named = {causes.IN_USE, causes.UNKNOWN_NAME, causes.DISCOVERY_PORT_BUSY}
    assert messages_in("causes").keys() == named | set(causes.BY_ERRNO.values())


@pytest.mark.parametrize(
    ("language", "cause", "start"),
    [
        ("en", "Connection refused", "Cannot reach ana:7381: Connection refused. "),
        ("es", "Connection refused", "No se llega a ana:7381: Conexión rechazada. "),
        ("es", "A {rare} one", "No se llega a ana:7381: A {rare} one. "),
    ],
)
def test_a_cause_is_told_in_the_players_language(language, cause, start):
    error = PeerError("unreachable", address=Address("ana"), cause=cause)
    assert problem_failure(error, Words(language)).message.startswith(start)
