"""The keys whose check digits have been compared."""

import pytest

from toprench.peer import PeerError
from toprench.peer.store.confirmed import MOST_KEYS
from toprench.peer.store.home import Home

KEYS = [number.to_bytes(32) for number in range(MOST_KEYS + 1)]


def test_the_keys_confirmed_last_are_kept(tmp_path):
    assert Home(tmp_path).confirmed_keys() == set()
    Home(tmp_path).confirm_keys(KEYS[:-1])
    Home(tmp_path).confirm_keys([KEYS[0], KEYS[-1]])
    assert Home(tmp_path).confirmed_keys() == set(KEYS) - {KEYS[1]}


def test_a_changed_key_confirms_nobody_and_the_file_is_kept(tmp_path):
    path = tmp_path / "confirmed.json"
    Home(tmp_path).confirm_keys(KEYS[:2])
    damaged = path.read_text().replace("AAAA", "ABAA", 1)
    path.write_text(damaged)
    assert Home(tmp_path).confirmed_keys() == set()
    Home(tmp_path).confirm_keys(KEYS[2:3])
    assert Home(tmp_path).confirmed_keys() == {KEYS[2]}
    assert (tmp_path / "confirmed.json.damaged").read_text() == damaged


def test_a_later_format_is_left(tmp_path):
    path = tmp_path / "confirmed.json"
    path.write_text('{"format": 99}')
    with pytest.raises(PeerError, match="newer-format"):
        Home(tmp_path).confirm_keys(KEYS[:1])
    assert path.read_text() == '{"format": 99}'
