"""The peer's notices, by how much they matter."""

# These wait to be read.
WARNINGS = (
    "new-key", "protocol-error", "accused", "record-mended", "record-short", "journal-mended",
    "forged-word", "false-score", "left-out", "record-missing", "identity-changed",
    "other-history", "no-second-copy", "closed-before",
)  # fmt: skip
OVER_TIME = ("over-time", "over-time-at-table")
# These are no cause for concern.
NEWS = (
    "newcomer", "guest-deciding", "guest-declined", "guest-unsupported", "searching",
    "port-changed", "no-discovery", "guest-lost", "host-back",
)  # fmt: skip
