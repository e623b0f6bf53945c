"""The one place where an exact figure becomes digits."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

UNDEFINED = "undefined"


def _rounded(value: Fraction, places: int) -> Fraction:
    """Half up, that is, away from zero."""
    scale = 10**places
    size = (2 * abs(value.numerator) * scale + value.denominator) // (2 * value.denominator)
    return Fraction(-size if value < 0 else size, scale)


def decimal(value: Fraction | None, places: int, landmarks: Iterable[Fraction | int] = ()) -> str:
    """The value to `places` decimals, or to as many more as keep it on its own side of every landmark."""
    if value is None:
        return UNDEFINED
    sides = [(mark, value < mark, value > mark) for mark in landmarks]
    shown = _rounded(value, places)
    while any((shown < mark, shown > mark) != (below, above) for mark, below, above in sides):
        places += 1
        shown = _rounded(value, places)
    whole, part = divmod(int(abs(shown) * 10**places), 10**places)
    return ("-" if value < 0 else "") + str(whole) + (f".{part:0{places}d}" if places else "")


def percent(value: Fraction | None, places: int = 1, landmarks: Iterable[Fraction | int] = (0, 1)) -> str:
    if value is None:
        return UNDEFINED
    return decimal(value * 100, places, [mark * 100 for mark in landmarks]) + "%"


def plain(value: Fraction | int) -> str:
    """A typed quantity, which always has a finite decimal form, in full."""
    return str(value.numerator) if value.denominator == 1 else decimal(Fraction(value), 0, [value])


def exact(value: Fraction | int) -> str:
    # Decimal, because str() refuses integers of more than 4,300 digits, which a mean of many ratios can reach.
    numerator = f"{Decimal(value.numerator):f}"
    return numerator if value.denominator == 1 else f"{numerator}/{Decimal(value.denominator):f}"


def probability(p: float) -> str:
    if p < 1e-300:
        return "< 1e-300"
    return f"{p:.2e}" if p < 0.0001 else f"{p:.4f}"


def milliseconds(seconds: Fraction | int) -> int:
    """Half up."""
    return (2000 * seconds.numerator + seconds.denominator) // (2 * seconds.denominator)


def in_seconds(milliseconds: int) -> Fraction | int:
    return Fraction(milliseconds, 1000) if milliseconds % 1000 else milliseconds // 1000


def clock(milliseconds: int) -> str:
    """As a video player shows it: 1:05.2, or 1:01:05."""
    whole, rest = divmod(milliseconds, 1000)
    hours, minutes, seconds = whole // 3600, whole // 60 % 60, whole % 60
    start = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{start}:{seconds:02}" + f".{rest:03}".rstrip("0.")


def seconds_in_words(time: int) -> str:
    """Of milliseconds."""
    return f"{plain(in_seconds(time))} seconds"
