"""Every record that the kit feeds to a client, or that stands among the vectors."""

from toprench.peer.conformance.records import (
    chains,
    edits,
    headers,
    matches,
    moves,
    options,
    precedence,
    table_chains,
    table_header_edges,
    tables,
)
from toprench.peer.conformance.records.scenes import (
    basic,
    candidates,
    carrying,
    gifts,
    guerra,
    limbo,
    oddities,
    penta,
    seats,
    tabu,
    toprench,
)

# A vector may begin as an earlier one does, so new modules go last.
_MODULES = (
    *(matches, headers, chains, edits, moves, tables, options, precedence),
    *(toprench, basic, penta, tabu, guerra, limbo, seats, gifts, candidates, oddities, carrying),
    *(table_header_edges, table_chains),
)
RECORD_CASES = tuple(record_case for module in _MODULES for record_case in module.record_cases())
