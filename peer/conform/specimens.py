"""Every record that the kit feeds to a client, or that stands among the vectors."""

from toprench.peer.conform import chains, edits, headers, matches, moves

SPECIMENS = tuple(
    specimen
    for module in (matches, headers, chains, edits, moves)
    for specimen in module.specimens()
)
