"""The figures that only a study against an answer key has."""

from fractions import Fraction

from ...results import Exact, Figures
from ..fields import StandingName


class Confusion(Figures):
    in_key: str
    given: str
    times: int


class Errors(Figures):
    """In responses, intervals or seconds. For trials, `in_key` is their number, and only the confusions count."""

    in_key: Exact
    missed: Exact
    added: Exact
    confusions: list[Confusion]
    """The commonest first."""


class Standing(Figures):
    """One observer's line of the roster."""

    observer: str
    by_check: dict[str, Exact | None]
    """Those that they took, the earliest first."""
    mean: Exact | None
    judged_by: Exact | None
    """The lowest of the figures that must reach a criterion."""
    criterion_met: bool | None
    standing: StandingName | None
    """By the latest check, as in a round."""
    has_slipped: bool
    missed_the_latest: bool
    errors: Errors
    latest_errors: Errors

    @property
    def urgency(self) -> tuple[int, Fraction]:
        """The order in which those who need retraining come first."""
        lowest = Fraction(1) if self.judged_by is None else self.judged_by
        if self.criterion_met is False:
            return 0, lowest
        if self.has_slipped:
            return 1, lowest
        return (2 if self.missed_the_latest else 3), lowest

    @property
    def latest(self) -> str:
        return list(self.by_check)[-1]


class Dispute(Figures):
    """An item on which most of those who scored it differ from the key."""

    session: str
    unit: str
    in_key: str
    commonest: str
    """Among those who differ."""
    differing: int
    observers: int


class Accuracy(Figures):
    checks: list[str]
    """The phases in which anyone was compared or, where the data have none, the sessions. The earliest first."""
    judges_the_latest: bool
    """Sessions are checks of their own only where their names are dates."""
    roster: list[Standing]
    """The most urgent first."""
    disputes: list[Dispute]
    """The most widely disputed first."""
