"""Verify a record, and say who won or who cheated."""

import sys

from toprench.protocol import Outcome, verify

with open(sys.argv[1], "rb") as file:
    verdict = verify(file)

print(verdict.outcome)
if verdict.outcome is Outcome.VALID:
    print("winners:", verdict.referee.winners, "head:", verdict.head.hex())
elif verdict.seat is not None:
    seat = verdict.referee.header.seats[verdict.seat]
    print(seat.name, seat.fingerprint, "at entry", verdict.entry, verdict.reason)
