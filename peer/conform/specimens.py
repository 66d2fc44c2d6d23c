"""Every record that the kit feeds to a client, or that stands among the vectors."""

from toprench.peer.conform import chains, edits, headers, matches

SPECIMENS = (*matches.specimens(), *headers.specimens(), *chains.specimens(), *edits.specimens())
