"""The lobby: from an offer to a header that every seat has stored (spec/table.md).

There is a state machine for the host and one for a guest. Like the Replica, each is told what has
happened, and answers with what to do. Neither has I/O, a clock or randomness of its own.
"""
