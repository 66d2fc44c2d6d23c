"""What `--trace` leaves out."""

from toprench.cli.text.readable import readable_message
from toprench.protocol import Identity
from toprench.protocol.wire.messages import Roster, Sitter


def test_a_join_code_that_is_shown_to_spectators_stays_out_of_a_trace():
    lobby = Roster(3, (Sitter("Ana", Identity(bytes(32)).key, False),), code="482913057")
    traced = readable_message(lobby.encode())
    assert b"482913057" in lobby.encode()
    assert traced["wanted"] == 3 and "482913057" not in str(traced)
