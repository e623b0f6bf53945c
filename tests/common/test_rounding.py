from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from worksheet.common.rounding import decimal, percent, probability
from worksheet.common.text import guard_formula, unguard_formula


@pytest.mark.parametrize(("value", "places", "text"), [
    (F(1, 8), 2, "0.13"), (F(-1, 8), 2, "-0.13"), (F(5, 2), 0, "3"), (F(179, 339), 10, "0.5280235988"),
    (None, 3, "undefined"),
])  # fmt: skip
def test_half_up(value, places, text):
    assert decimal(value, places) == text


@given(st.fractions(-1, 1), st.integers(-10_000, 10_000))
def test_a_figure_never_seems_to_be_on_the_wrong_side_of_a_landmark(offset, step):
    mark = F(step, 10_000)
    value = mark + offset / 1000
    shown = F(decimal(value, 2, [mark]))
    assert (shown < mark, shown > mark) == (value < mark, value > mark)


def test_nearly_all_is_not_100_percent_and_a_tiny_p_is_not_0():
    assert percent(F(9999, 10000)) == "99.99%"
    assert [probability(p) for p in (0.0, 6.16e-53, 0.25)] == ["< 1e-300", "6.16e-53", "0.2500"]


@given(st.text("'=+-@a1.", max_size=5))
def test_guarding_a_formula_can_be_undone(text):
    assert unguard_formula(guard_formula(text)) == text
