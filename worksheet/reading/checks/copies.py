"""A file or a sheet that is there twice: as a second download, or as a correction beside its original."""

import re
from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...common.text import fold, without_ending
from ...common.wording import Answer, say
from ...record.plan import Plan
from .. import words
from ..files.grid import Grid
from ..pieces import Piece
from ..sheets.tables import Table

FEWEST_SCORES, FEWEST_UNUSUAL = 20, 8
"""In a table, and besides its commonest. With fewer, two sessions can be the same by chance."""
_MARKS = "|".join(sorted(words.LISTS["copy"]))
_MARK_OF_A_COPY = re.compile(
    rf"[ _-]*(\(\d\)|(?<![^\W_])(v\d|\(?({_MARKS})\)?)(?![^\W_])[^/]*)$|(?<![^/])copy of ", re.IGNORECASE
)


def original_name(name: str) -> str:
    """ "Ana (1)", "Copy of Ana" and "Ana FIXED 10-14" are all "Ana"."""
    return _MARK_OF_A_COPY.sub("", name) or name


def _names(grid: Grid) -> tuple[str, str]:
    return fold(without_ending(grid.source.name)), fold(grid.sheet or "")


def _which_counts(original: Grid, copy: Grid, problem: str, plan: Plan) -> Stop:
    def instead(kept: Grid, other: Grid) -> Answer:
        return Answer(f"Read {kept.name}, and not {other.name}.", plan.adding("ignore_files", [other.name]))

    both = Answer("They are different records: read both.", plan.adding("real_units", [copy.name[-200:]]))
    answers = [instead(original, copy), instead(copy, original)]
    answers = [*(reversed(answers) if words.has(copy.name, "correction") else answers), both]
    return Stop(
        "duplicate_rating", copy.place(), say("{problem} {name}.", problem=problem, name=original.name), "", answers
    )


def files_copied(pieces: Sequence[Piece], plan: Plan) -> Iterator[Stop]:
    """By their names. A record that lists a file with what it holds has said which it is."""
    by_name = {_names(piece.grid): piece for piece in pieces}
    stated = {part.path for part in plan.data.parts if part.observer or part.session}
    for (file, sheet), piece in by_name.items():
        original = by_name.get((original_name(file), original_name(sheet)), piece)
        is_settled = piece.grid.source.name in stated or plan.confirms(piece.grid.name[-200:])
        if original is not piece and not is_settled:
            yield _which_counts(original.grid, piece.grid, "By its name, this is a copy or a correction of", plan)


def tables_copied(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """By their scores, where they are read as different sessions. Two observers who are alike get a warning."""
    firsts: dict[object, Table] = {}
    for table in tables if len(tables) > 1 and not plan.has_a_key else ():  # the same videos are scored again
        cells = tuple(table.score_cells())
        first = firsts.setdefault((cells, tuple(table.names.get("observer", ()))), table)
        is_varied = (
            first.grid is not table.grid and len(cells) - max(map(cells.count, set(cells)), default=0) >= FEWEST_UNUSUAL
        )
        if is_varied and len(cells) >= FEWEST_SCORES and not plan.confirms(table.grid.name[-200:]):
            yield _which_counts(first.grid, table.grid, "Every score here is the same as in", plan)
