"""The Python and JavaScript bots against each other, with no kit between them.

These take too long for the suite, so pytest does not find them. scripts/check-clients names them.
"""

import subprocess

import pytest

from tests.peer.conformance.clients import (
    SECONDS,
    SEEDED_PYTHON,
    events,
    finished,
    seeded_javascript,
)

# Feedback by position keeps games short, and two bots draw often.
OPTIONS = {"toprench": ["--feedback", "positions"], "penta": ["--colours", "5"]}


@pytest.mark.parametrize("python_hosts", [True, False], ids=["python-hosts", "javascript-hosts"])
@pytest.mark.parametrize("game", OPTIONS)
def test_both_finish_with_one_head_and_verify_the_others_record(game, python_hosts, tmp_path):
    clients = SEEDED_PYTHON, seeded_javascript()
    host, joiner = clients if python_hosts else reversed(clients)
    where = ["--port", "0", "--bind", "127.0.0.1", "--no-discovery"]
    bot = ["--bot", "normal", "--json", "--home"]
    hosting = [*host, "host", game, *where, *bot, tmp_path / "0", *OPTIONS[game]]
    with subprocess.Popen(hosting, stdout=subprocess.PIPE, bufsize=0) as table:
        try:
            while not (listening := events(line := table.stdout.readline()).get("listening")):
                assert line, "the host has gone"
            address = f"127.0.0.1:{listening['port']}"
            joining = [*joiner, "join", listening["code"], "--address", address]
            second = finished([*joining, *bot, tmp_path / "1"])["finished"]
            first = events(table.communicate(timeout=SECONDS)[0])["finished"]
            assert table.returncode == 0
        finally:
            table.kill()
    for field in "head", "winners", "totals":
        assert first[field] == second[field]
    for client, theirs in (host, second), (joiner, first):
        verdict = finished([*client, "verify", theirs["record"], "--json"])["verdict"]
        assert (verdict["verdict"], verdict["head"]) == ("valid", first["head"])
