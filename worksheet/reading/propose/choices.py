"""The ways to choose which tables, and which of their columns, hold the scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import PurePosixPath

from ...common.stops import Place, Stopped
from ...common.text import fold, is_slip
from ...common.wording import Text, names_of, say
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence
from .. import words
from ..pieces import Piece
from ..sheets import lines
from ..sheets.counts import category_of
from ..sheets.formulas import rows_as_lines
from ..sheets.gather import place_of
from ..sheets.reader import ignored_columns
from ..sheets.tables import TICKS, UNTICKED, Table, find_tables
from ..sheets.text_rows import read_contexts, rows_of_data
from .columns import ROWS_SAMPLED, Columns
from .evidence import CLEARLY_AHEAD
from .facets import Facet, facets_of
from .frames import frames_in
from .parts import parts_of

MOST_OFFERED_SINGLY = 8
MANY_STEPS = 30
FEWEST_SCORES = 7
"""In a table of another kind, for it to be more than a summary."""

Pick = Callable[[Columns], list[int]]


@dataclass(eq=False)
class Choice:
    """Some tables, each with its columns of scores."""

    picked: dict[Columns, list[int]]
    left_out: list[Table]
    plan: Plan
    cost: float
    doubts: list[Text]
    sure_rows: dict[Table, dict[int, str]] = field(default_factory=dict)
    """Those that the sheet itself shows to be no data, each with its name."""

    @cached_property
    def tables(self) -> dict[Table, Columns]:
        tables = {self._with_rows(columns, scores): columns for columns, scores in self.picked.items()}
        for _, on_one_sheet in groupby(tables, key=lambda table: table.grid):
            read_contexts(list(on_one_sheet))
        return tables

    def _with_rows(self, columns: Columns, scores: list[int]) -> Table:
        """A row in doubt is no evidence here, and the reader will ask about it."""
        plan, table = self.plan, replace(columns.table, scores=scores, other_rows={}, contexts={})
        no_data = ignored_columns(table, plan) | columns.spare_moments
        table.other_columns = dict.fromkeys(no_data.difference(scores), "not data")
        table.rows = rows_of_data(table, plan)
        table.set_aside(list(_rows_of_names(table, plan)), "names")
        found = lines.findings_in(rows_as_lines(table), plan, are_rows=True)
        doubted = {row: each for row, each in found.items() if not lines.is_confirmed(table, row, each, plan)}
        self.sure_rows[table] = {row: each.name for row, each in doubted.items() if each.is_sure}
        table.set_aside(lines.rows_named(table, plan.data.ignore_rows), "not data")
        table.set_aside(doubted if len(doubted) < len(table.rows) else (), "not data")
        return table

    @cached_property
    def cells(self) -> list[str]:
        return [cell for table in self.tables for cell in table.score_cells()]

    @cached_property
    def are_amounts(self) -> bool:
        texts = set(self.cells) - {""}
        are_figures = 2 * sum(text[0].isdigit() or text[0] == "|" for text in texts) >= len(texts)
        return are_figures and not isinstance(self.plan.scale, Labels | Occurrence)

    def _has_one_tick_a_row(self) -> bool:
        rows = [[table.grid.rows[row][at] for at in table.scores] for table in self.tables for row in table.rows]
        return len(rows) >= FEWEST_SCORES and all(sum(fold(cell) in TICKS for cell in row) == 1 for row in rows)

    @cached_property
    def are_ticks(self) -> bool:
        """Where codes are wanted, and the cells hold one mark or nothing: then each column is a code."""
        marks = Counter(map(fold, filter(None, self.cells)))
        if marks.keys() <= TICKS | UNTICKED and self._has_one_tick_a_row():  # check boxes
            marks = Counter({mark: times for mark, times in marks.items() if mark in TICKS})
        mark, times = marks.most_common(1)[0] if marks else ("", 0)
        return (
            isinstance(self.plan.scale, Labels)
            and mark in TICKS
            and 0.8 * marks.total() < times < 0.6 * len(self.cells)
        )

    @cached_property
    def facets(self) -> list[Facet]:
        return facets_of(list(self.tables), self.cells, self.plan, are_amounts=self.are_amounts)

    @property
    def whole_place(self) -> Place:
        return place_of(list(self.tables))


def holds_codes(table: Table, row: int, plan: Plan) -> bool:
    """Whether it holds what the table's rows with another name do."""
    rows, label = table.grid.rows, table.first_text(row)
    others = (each for each in table.rows[:ROWS_SAMPLED] if table.first_text(each) != label)
    cells = [rows[row][at] for at in table.scores if rows[row][at]]
    return lines.are_the_same_codes(cells, ([rows[each][at] for at in table.scores] for each in others), plan)


def _is_an_observers_own(table: Table, row: int, label: str, plan: Plan) -> bool:
    """Under "Therapist", FP and PP are codes, and no initials, if the other observers write them too."""
    cells = filter(None, (table.grid.rows[row][at] for at in table.scores))
    are_scores = all((plan.is_score(cell) and not words.is_a_person(cell)) or words.is_a_gap(cell) for cell in cells)
    return are_scores or (not words.is_a_key_word(label) and holds_codes(table, row, plan))


def _rows_of_names(table: Table, plan: Plan) -> Iterator[int]:
    """Such as a last row of "Initials"."""
    stub, by_label = slice(table.stub.start, table.stub.stop), defaultdict[str, list[int]](list)
    for row in table.rows:
        label = next(filter(None, table.grid.rows[row][stub]), "0")
        if not label[0].isdigit() and words.is_a_label(label) and not plan.is_a_unit(label):
            by_label[label].append(row)
    for label, rows in by_label.items():
        key = words.key_named(label)
        others = [row for row in rows if key != "observer" or not _is_an_observers_own(table, row, label, plan)]
        if key not in (None, "unit") and 2 * len(others) >= len(rows):  # fewer are an observer's, with rare codes
            yield from others


def _kind_of(columns: Columns) -> str | None:
    """What its rows are, by the headings of their ids."""
    titles = [columns.table.title(at) for at in columns.cells if at < columns.scores[-1] and at not in columns.scores]
    keys = {words.key_named(title) or next(iter(words.keys_hinted(title)), None) for title in titles}
    return next((key for key in ("unit", "session") if key in keys), None)


def _size(*tables: Columns) -> int:
    return sum(bool(cell) for each in tables for column in each.scores for cell in each.cells[column])


def _words_of_an_aside(columns: Columns) -> frozenset[str]:
    grid = columns.table.grid
    return words.LISTS["aside"].intersection(words.words_in(f"{PurePosixPath(grid.source.name).stem} {grid.sheet}"))


def _titles(columns: Columns) -> set[str]:
    return {fold(columns.table.title(at)) for at in columns.cells}


def _heads_an_aside(title: str) -> bool:
    return words.is_a_summary(title) or (words.has(title, "aside") and not words.has(title, "notes"))


def _is_more_of(main: Columns, columns: Columns) -> bool:
    """The same form on a tab such as "Following Directions", or more of the same codes below the same headings."""
    grid = columns.table.grid
    if grid is not main.table.grid:
        is_a_program = words.is_a_phrase(grid.sheet or "") and _words_of_an_aside(columns).isdisjoint(
            ("summary", "graph")
        )
        return is_a_program and _titles(columns) == _titles(main)
    codes = [cell for at in columns.scores for cell in columns.cells[at] if cell]
    are_the_same = lines.are_the_same_codes(codes, (main.cells[at] for at in main.scores), main.plan)
    return columns.scores == main.scores and are_the_same and not any(map(_heads_an_aside, _titles(columns)))


def _without_asides(every: Sequence[Columns]) -> list[Columns]:
    """A summary, a legend or a graph's numbers. It takes two signs: its name, its form, its size or its headings."""
    main = min(every, key=lambda each: (not _size(each), len(_words_of_an_aside(each)), -_size(each)))
    size = _size(*(each for each in every if _kind_of(each) == _kind_of(main)))

    def is_an_aside(columns: Columns) -> bool:
        is_named_so = bool(_words_of_an_aside(columns) - _words_of_an_aside(main))
        is_unlike = _kind_of(columns) != _kind_of(main)
        sums_up = _size(columns) < size and any(map(_heads_an_aside, _titles(columns)))
        is_small = _size(columns) < min(FEWEST_SCORES, _size(main))
        return is_named_so + is_unlike + (sums_up or is_small) > 1 and not _is_more_of(main, columns)

    return [each for each in every if not is_an_aside(each)]


def _sets_of_tables(every: Sequence[Columns]) -> Iterator[list[Columns]]:
    for kind in dict.fromkeys(map(_kind_of, every)):
        alike = [each for each in every if _kind_of(each) == kind]
        yield alike
        yield [each for each in alike if not _words_of_an_aside(each)]
        sheets = list(dict.fromkeys(each.table.grid for each in alike))
        if len(sheets) <= MOST_OFFERED_SINGLY and len({grid.source.name for grid in sheets}) == 1:
            yield from ([each for each in alike if each.table.grid is grid] for grid in sheets)
    yield list(every)


def _declared_scores(columns: Columns, plan: Plan) -> list[int]:
    """Those that the record names, by their observers, their categories, their behaviors or their heading."""
    table, data, layout = columns.table, plan.data, plan.layout
    if named := {
        at for name in ([data.rating_column] if data.rating_column else data.observers) for at in table.named(name)
    }:
        return sorted(named)
    ids = {at for name in data.declared_headings() for at in table.named(name)}
    free = sorted(set(table.columns) - ids - ignored_columns(table, plan))
    if data.layout == "counts":
        categories = [at for at in free if category_of(table.title(at), plan.categories) is not None]
        return sorted({*categories, *columns.scores}) if categories else []
    if not layout or layout.units_across:
        return []
    if layout.observers_across:
        spellings = [fold(text) for each in plan.behaviors for text in each.spellings]
        return [at for at in columns.scores if any(text in fold(" ".join(table.headings[at])) for text in spellings)]
    names = [behavior.name for behavior in plan.behaviors]
    slips = [at for at in columns.scores if any(is_slip(table.title(at), name) for name in names)]
    of_behaviors = [at for at in free if plan.behavior_named(table.title(at)) or at in slips]
    return of_behaviors or [at for at in free if words.bare_heading(table.title(at)) == "rating"]


def _all_scores(columns: Columns, plan: Plan) -> list[int]:
    """In a plain table an empty column is an unused heading, unless the design needs it as an observer."""
    table = columns.table
    in_use = [at for at in columns.scores if any(table.grid.rows[row][at] for row in table.body)]
    is_plain = plan.data.layout in ("ratings", "observer_rows") and not (plan.has_a_key or plan.data.empty_means_none)
    return in_use if is_plain and len(in_use) >= (plan.ratings_needed or 2) else columns.scores


def _headed(titles: Sequence[str], level: int = -1) -> Pick:
    def heading(table: Table, column: int) -> str:
        return fold(table.title(column) if level < 0 else "".join(table.headings[column][:1]))

    return lambda columns: [at for at in columns.scores if heading(columns.table, at) in map(fold, titles)]


def _measures(first: Columns, titles: Sequence[str], plan: Plan) -> Iterator[Pick]:
    """A kappa is of one measure, where the headings cross several with the observers."""
    for part in parts_of(titles, plan):
        names = list(dict.fromkeys(part.names.values()))
        for name in names[:MOST_OFFERED_SINGLY] if 1 < len(names) < len(titles) else ():
            yield _headed([title for title in titles if part.names[title] == name])
    uppers = dict.fromkeys(first.table.headings[at][0] for at in first.scores if len(first.table.header) > 1)
    yield from (_headed([name], level=0) for name in list(uppers)[:MOST_OFFERED_SINGLY])


def _picks(tables: Sequence[Columns], plan: Plan) -> Iterator[tuple[Pick, float]]:
    """Each with how unlikely it is."""
    if any(_declared_scores(each, plan) for each in tables):
        yield lambda columns: _declared_scores(columns, plan), 0
        return
    first = max(tables, key=lambda each: len(each.scores))
    titles = list(dict.fromkeys(map(first.table.title, first.scores)))
    named = list(dict.fromkeys(map(first.table.title, filter(first.is_named, first.scores))))
    of_scores = [title for title in titles if title not in named and words.heads_scores(title)]
    loners = [at for at in first.scores if first.table.title(at) not in named and not first.has_a_twin(at)]
    is_mixed = 0 < len(of_scores) < len(titles) or (len(named) > 1 and bool(loners))
    by_role = list(filter(words.sounds_like_an_observer, titles))
    # Such as Left and Right beside Obs 1 and Obs 2.
    has_strangers = len(by_role) > 1 and len(named) < len(titles) and not all(map(words.is_prose, titles))
    yield lambda columns: _all_scores(columns, plan), 0 if plan.layout else max(1.5 * is_mixed, 4.5 * has_strangers)
    if first.may_count:
        yield lambda columns: sorted([*columns.scores, *columns.may_count]), CLEARLY_AHEAD + 0.1
    if outer := [each.table.title(at) for each in tables for at in each.steps.outer]:
        cost = 2.1 if all(map(words.is_a_phrase, outer)) else 4.5  # below, or above, that of leaving them out
        yield lambda columns: sorted({*columns.scores, *columns.steps.outer}), cost
    if plan.layout and plan.labels_are_declared and (plan.layout.observers_across or plan.layout.units_across):
        return
    if not plan.has_sessions:
        yield lambda columns: columns.tallies, 0
        yield from ((pick, 0) for pick in _measures(first, titles, plan))
    yield _headed(list(map(first.table.title, first.headed_alike))), 0
    if len(named) < len(titles):
        if len(first.steps.inner) < max(MANY_STEPS, 2 * len(named)):  # of many, a few sound like names by chance
            yield _headed(named), 0
        for group in [] if plan.labels_are_declared else first.by_vocabulary[:MOST_OFFERED_SINGLY]:
            yield _headed(list(map(first.table.title, group))), 0.5 * (len(group) < 2)
        for title in titles if len(titles) <= MOST_OFFERED_SINGLY else of_scores:
            yield _headed([title]), 0 if title in of_scores else 1.5


def _has_only_ids_and_moments(columns: Columns) -> bool:
    first_or_moments = {columns.table.columns.start, *columns.moments}
    titles = (columns.table.title(at) for at in columns.scores if at not in first_or_moments)
    return all(words.key_named(title) in ("unit", "session") for title in titles)


def _refuse_moments_alone(every: Sequence[Columns]) -> None:
    timed = next((each for each in every if each.moments), None)
    if timed and all(map(_has_only_ids_and_moments, every)):
        problem = "The sheet gives the times of starts and stops, and not the time between them."
        advice = (
            "Add a column for each observer, headed with their name, that subtracts the start from the stop. "
            'If a column names the observers, add just one, headed "Duration".'
        )
        raise Stopped("columns", timed.table.place(min(timed.moments)), problem, advice)


def _tables_with_scores(tables: Sequence[Table], plan: Plan) -> list[Columns]:
    """With the unused parts of a form. Beside a table with headings, a few numbers with none are no table."""
    every = [Columns(table, plan) for table in tables]
    _refuse_moments_alone(every)
    every = [each for each in every if each.scores]
    headed = any(each.table.header for each in every)
    in_use = [
        each for each in every if _size(each) and (each.table.header or not headed or _size(each) >= FEWEST_SCORES)
    ]
    corners = {each.table.title(each.table.columns.start) for each in in_use if each.table.header}
    return [
        each for each in every if each in in_use or not in_use or each.table.title(each.table.columns.start) in corners
    ]


def _leaves_out_what_is_named(
    kept: Sequence[Columns], pieces: Sequence[Piece], left: Sequence[Columns], plan: Plan
) -> bool:
    """A record with a layout means every file, and every sheet that fits its pattern."""
    grids = {each.table.grid for each in kept}
    lacks_a_file = {piece.grid.source.name for piece in pieces} > {grid.source.name for grid in grids}
    lacks_a_sheet = plan.data.sheet and any(each.table.grid not in grids for each in left)
    return bool(plan.layout and (lacks_a_file or lacks_a_sheet))


def choices_in(pieces: Sequence[Piece], plan: Plan) -> list[Choice]:
    """The likeliest first."""
    tables = [table for piece in pieces for table in find_tables(piece, frames_in(piece, plan))]
    usable = _tables_with_scores(tables, plan)
    usable = usable and _without_asides(usable)
    choices: dict[object, Choice] = {}
    for kept in filter(None, _sets_of_tables(usable)):
        left = [each for each in usable if each not in kept and _size(each)]
        if _leaves_out_what_is_named(kept, pieces, left, plan):
            continue
        doubted = [each.table.grid for each in left if not plan.layout or _kind_of(each) == _kind_of(kept[0])]
        names = list(dict.fromkeys(grid.sheet or grid.name for grid in doubted))
        doubts: list[Text] = [say("There may be more scores in {names}.", names=names_of(names, 4))] if names else []
        cost = (2 + 3 * _size(*left) / _size(*usable) if left else 0) + 2 * (len(set(map(_kind_of, kept))) - 1)
        spots = {(each.table.grid, each.table.header) for each in kept}
        left_out = [table for table in tables if (table.grid, table.header) not in spots]
        for pick, unlikely in _picks(kept, plan):
            picked = {each: pick(each) for each in kept}
            if all(picked.values()):
                key = tuple((each, *scores) for each, scores in picked.items())
                choices.setdefault(key, Choice(picked, left_out, plan, cost + unlikely, doubts))
    return sorted(choices.values(), key=lambda choice: choice.cost)
