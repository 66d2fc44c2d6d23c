import random

import pytest

from toprench.protocol.wire.code import COUNT, BadCode, JoinCode

CODES = [
    JoinCode.from_number(n) for n in (0, COUNT - 1, *random.Random(0).sample(range(COUNT), 30))
]


def problem(text):
    with pytest.raises(BadCode) as caught:
        JoinCode.parse(text)
    return caught.value.problem


def test_a_code_reads_back_as_it_is_shown():
    for code in CODES:
        assert JoinCode.parse(str(code)) == code
        assert [len(group) for group in str(code).split("-")] == [3, 3, 3]
        assert (code.public, code.password) == (str(code)[:2], code.digits.encode())
        assert code.digits[2:8] not in repr(code)


def test_every_wrong_digit_and_every_swap_of_neighbours_is_caught():
    for digits in (code.digits for code in CODES):
        typos = {digits[:at] + d + digits[at + 1 :] for at in range(9) for d in "0123456789"}
        swaps = {digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :] for at in range(8)}
        assert {problem(text) for text in (typos | swaps) - {digits}} == {"check"}


@pytest.mark.parametrize("between", ["", " ", "\t", "–", "\N{MINUS SIGN}", "\xa0", "\u200b"])
def test_any_dash_or_space_may_separate(between):
    assert JoinCode.parse(f" {str(CODES[2]).replace('-', between)}\n") == CODES[2]


def test_digits_of_other_scripts_are_digits():
    assert JoinCode.parse("".join(chr(0xFF10 + int(d)) for d in CODES[2].digits)) == CODES[2]


def test_other_text_is_told_apart():
    assert {problem(text) for text in ("", "12345678", "1234567890", "1" * 9999)} == {"length"}
    assert {problem(text) for text in ("48O-913-057", "12345678²", "\x1b[0m")} == {"characters"}
