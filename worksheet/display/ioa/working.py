"""An index's formula with the numbers in, in figures short enough to follow with a calculator."""

from collections.abc import Sequence
from fractions import Fraction

from ...agreement.ioa import Index
from ...common.rounding import decimal, exact, plain
from ...methods.ioa.result import Series
from ...observations.model import Value

LONGEST_AMOUNT = 7
MOST_TERMS = 12


def amount(value: Fraction) -> str:
    """A total of counts or seconds as it would be typed, and a sum of ratios as a short fraction or four decimals."""
    if 10**4 % value.denominator == 0:
        return plain(value)
    return exact(value) if len(exact(value)) <= LONGEST_AMOUNT else f"≈{decimal(value, 4)}"


def quotient_text(quotient: tuple[Fraction, Fraction]) -> str:
    return " ÷ ".join(map(amount, quotient))


def with_the_numbers(series: Series, index: Index, pairs: Sequence[tuple[Value, Value]]) -> str:
    """`pairs` are the two records, where the series has only one comparison."""
    if len(series.sessions) > 1:
        values = [value for session in series.sessions if (value := session.indices[index]) is not None]
        if all(len(exact(value)) <= LONGEST_AMOUNT for value in values):
            terms = f"({' + '.join(map(exact, values))})"
        else:
            terms = f"≈({' + '.join(decimal(value, 4) for value in values)})"
        total = terms if 0 < len(values) <= MOST_TERMS else amount(series.summaries[index].total)
        return f"{total} ÷ {len(values):,}"
    top, bottom = series.sessions[0].quotients[index]
    if index.startswith("mean_") and 0 < len(pairs) <= MOST_TERMS and bottom:
        in_mean = [sorted(pair) for pair in pairs if any(pair) or index != "mean_duration_per_occurrence"]
        return f"({' + '.join(f'{plain(a)}/{plain(b)}' if b else '1' for a, b in in_mean)}) ÷ {amount(bottom)}"
    return quotient_text((top, bottom))
