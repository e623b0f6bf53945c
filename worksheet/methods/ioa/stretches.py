"""How a series' phases follow each other: in stretches, as in ABAB, or in alternation, as in a functional analysis."""

from collections.abc import Sequence
from datetime import date
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from .result import Recorded

LONGEST_TURN = 2
"""Of one condition's sessions in a row, where conditions alternate."""
FEWEST_TURNS = 5
"""Fewer can be a reversal design of which only a few sessions are in the data."""


class Block(NamedTuple):
    """The sessions between two phase lines."""

    sessions: list[Recorded]
    alternates: bool


def in_time_order(sessions: Sequence[Recorded]) -> list[Recorded]:
    """By date, or by number where every session has one, as a file sorted as text would put 10 before 2."""
    if all(session.date for session in sessions):
        return sorted(sessions, key=lambda session: session.date or date.min)
    numbered = all(session.id.isdecimal() for session in sessions)
    return sorted(sessions, key=lambda session: int(session.id)) if numbered else list(sessions)


def _alternate(turns: Sequence[list[Recorded]]) -> bool:
    phases, ids = {turn[0].phase for turn in turns}, [session.id for turn in turns for session in turn]
    if len(turns) >= FEWEST_TURNS:
        return len(phases) < len(turns) or len(ids) == len(turns)
    has_gaps = all(map(str.isdecimal, ids)) and any(int(b) - int(a) > 1 for a, b in pairwise(ids))
    return len(ids) == len(turns) > 2 and not has_gaps


def blocks(sessions: Sequence[Recorded]) -> list[Block]:
    runs = [list(run) for _, run in groupby(sessions, key=lambda session: session.phase)]
    if any(session.condition for session in sessions):  # then it is they that alternate, and not the phases
        return [Block(run, alternates=False) for run in runs]

    def is_a_turn(at: int) -> bool:
        """A random order now and then gives a condition three times in a row."""
        between_turns = 0 < at < len(runs) - 1 and max(len(runs[at - 1]), len(runs[at + 1])) <= LONGEST_TURN
        return len(runs[at]) <= (LONGEST_TURN + 1 if between_turns else LONGEST_TURN)

    found = []
    for are_turns, positions in groupby(range(len(runs)), key=is_a_turn):
        own = [runs[at] for at in positions]
        if are_turns and _alternate(own):
            found.append(Block(list(chain.from_iterable(own)), alternates=True))
        else:
            found += [Block(run, alternates=False) for run in own]
    return found
