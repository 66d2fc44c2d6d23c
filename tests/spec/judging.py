"""Whether our verifier says of a record, or of a set of copies, all that its vector says."""

from io import BytesIO

from tests.clubs import files_of
from tests.spec.vector_files import records
from toprench.protocol import verify, verify_pair
from toprench.protocol.match.comparison import compare


def check_record(case):
    files = [BytesIO(data) for data in records()[case["name"]]]
    verdict, about = verify_pair(*files) if len(files) > 1 else (verify(*files), None)
    referee = verdict.referee
    assert (verdict.outcome, verdict.reason) == (case["verdict"], case.get("reason"))
    assert (verdict.head and verdict.head.hex(), about) == (case["head"], case.get("about"))
    assert verdict.seat == case.get("seat")
    if "seat" in case:
        assert verdict.entry == case["entry"]
    if len(files) > 1:
        found = compare([verify(BytesIO(data)) for data in records()[case["name"]]])
        assert (found.verdict.outcome, found.verdict.reason) == (verdict.outcome, verdict.reason)
        assert (found.verdict.head, found.record) == (verdict.head, about)
    if "totals" in case:
        assert list(referee.totals) == case["totals"]
        assert referee.winners == (tuple(case["winners"]) if "winners" in case else None)
    if "check" in case:
        assert referee.coin.check_digits(referee.header.match_id) == case["check"]
    if "confirmed" in case:
        assert sorted(referee.seals) == case["confirmed"]


def check_comparison(found, case):
    verdict = found.verdict
    assert (verdict.outcome, verdict.reason) == (case["verdict"], case.get("reason"))
    assert (verdict.seat, verdict.entry) == (case.get("seat"), case.get("entry"))
    assert (found.record, list(found.confirmed)) == (case["about"], case["confirmed"])
    check_series(found, case)


def check_series(found, case):
    """What does not depend on the order of the records."""
    seats = [seat for verdict in found.verdicts for seat in verdict.referee.header.seats]
    names = {seat.key: seat.name for seat in seats}
    waits = {new.hex(): sorted(keys) for new, keys in found.waits_for.items()}
    assert {key.hex(): state for key, state in found.continuations.items()} == case["carried"]
    assert waits == case["waits_for"]
    placings = {(names[k], p) for series in found.series for k, p in series.placings().items()}
    assert placings == set(case["placings"].items())


def check_copies(case):
    """Each copy is verified in full, with none of the shortcuts that `verify_copies` takes."""
    check_comparison(compare([verify(BytesIO(data)) for data in files_of(case["name"])]), case)
