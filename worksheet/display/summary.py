"""A result in a few figures and sentences, for page 1, the terminal and the web page alike."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..statement.words import Verdict


class Figure(NamedTuple):
    name: str
    text: str
    detail: str


@dataclass
class Summary:
    method: str
    size: str
    figures: list[Figure]
    """The headline last."""
    findings: list[str]
    observed_agreement: Figure | None = None
    """The one that a criterion on observed agreement is about, where that is not the headline."""
    explanation: str = ""
    tables: list[list[list[str]]] = field(default_factory=list)
    """For the terminal, each with its headings first. The first is also page 1's chart of bars."""
    notes: list[str] = field(default_factory=list)
    """For the terminal, below the tables."""
    has_plot: bool = False
    """Whether page 1 has a chart across its whole width."""
    noun: str = "unit"
    """What one rating is of."""
    observers: str = ""
    """Who they were, where a list of names does not say enough."""
    shortfall: str = ""
    """What falls short of the criterion, beyond the headline figure."""
    gaps: str = ""
    """Where the checks were too few."""
    sample: str = ""
    """Where a coefficient is of only some of the units: how many."""
    verdicts: list[Verdict] = field(default_factory=list)

    @property
    def verdict_in_full(self) -> str:
        return " ".join(f"{each.outcome}. {each.detail}" for each in self.verdicts)
