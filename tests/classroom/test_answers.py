"""What a student types, and the code that carries it."""

import pytest
from sample_files import SAMPLES

from chalklab import InputError
from chalklab.classroom.answers import Solution, read_answer
from chalklab.formats.hand_ins import codes_in


@pytest.mark.parametrize(
    "typed",
    [
        *("9.81", "9,81", "981 cm/s²", "9.81m/s2", "9.81 N/kg", "9.81 m s^-2", "g ≈ 9.81 m/s^2."),
        *("9.81 +/- 0.05 m/s²", "9.81 m/s^2 ± 5 cm/s^2", "981 cm/s2 ± 2 %", "9 810 mm/s²"),
        *("(981 ± 5) cm/s²", "0,981 × 10^1 m/s²", "9,81e0", "９．８１", "9,810.0 mm/s²"),
    ],
)
def test_ways_to_write_it(typed):
    assert read_answer(typed, "m/s^2") == pytest.approx(9.81)


@pytest.mark.parametrize(
    "typed", ["9,810", "9.8 or 9.9", "9.8 kg", "nan", "1e999", "9" * 99, "9 8"]
)
def test_what_is_not_guessed_at(typed):
    with pytest.raises(InputError):
        read_answer(typed, "m/s^2")


def test_the_edge_of_a_tolerance_is_right():
    near = Solution(-10.0, 0.3).accepts
    assert [*map(near, (-10.31, -10.3, -9.7, -9.69, 10))] == [False, True, True, False, False]


def test_no_slip_in_a_code_changes_what_it_says():
    code = (SAMPLES / "code-1.txt").read_text().strip()
    [(_, whole)] = codes_in(code)
    refused = 0
    for at in range(len("CHALK1-"), len(code) - len("-END")):
        other = "B" if code[at] == "A" else "A"
        for slip in (code[:at], code[:at] + code[at + 1 :], code[:at] + other + code[at + 1 :]):
            [(_, read)] = codes_in(slip)
            assert read == whole or "cut short" in str(read)
            refused += read != whole
    assert refused > 1300
