"""One verdict on many records, and the placings that they give (spec/results.md)."""

from io import BytesIO

import pytest

from tests.clubs import SCENES, files_of
from tests.spec.judging import check_comparison, check_series
from tests.spec.vector_files import records
from toprench.protocol import verify_copies, verify_pair
from toprench.protocol.match.comparison import compare


@pytest.mark.parametrize("name", SCENES)
def test_vector(name):
    found = verify_copies(map(BytesIO, files_of(name)))
    check_comparison(found, SCENES[name])
    check_series(compare(found.verdicts[::-1]), SCENES[name])


@pytest.mark.parametrize("name", [name for name, files in records().items() if len(files) == 2])
def test_two_records_keep_the_verdict_of_verify_pair(name):
    verdict, about = verify_pair(*map(BytesIO, records()[name]))
    found = verify_copies(map(BytesIO, records()[name]))
    assert found.record == about
    for field in ("outcome", "reason", "seat", "entry", "head"):
        assert getattr(found.verdict, field) == getattr(verdict, field)
