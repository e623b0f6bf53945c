"""What a table seems to be, before anything is known of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from ...agreement.ioa import Recording
from ...common.sources import Source
from ...common.text import fold, is_number, label_key
from ...record.layouts import LayoutName
from ...record.scales import USUAL_MARKS, Duration, Occurrence, Problem
from ..detect.header import full_width_row
from ..detect.labels import distinct_labels, shared_labels
from ..detect.structure import counts_up, filled, is_prose
from ..detect.words import (
    TOTAL_HEADINGS,
    UNIT_HEADINGS,
    bare_heading,
    is_a_form_field,
    is_timestamp,
    names_a_key,
    names_a_result,
    names_an_observer,
    names_minutes,
    names_remarks,
    shape_of_id,
)
from ..files import read_grids
from ..sheet import Sheet

HIGHEST_LIKELY_LABEL = 7
"""Whole numbers beyond this are more likely counts of behavior than the points of a scale."""
FEWEST_ACROSS = 3
TICKS = ("x", "✓", "✔", "√", "/")
_OBSERVER_HEADINGS = ("observer", "rater", "coder", "staff")
_RATING_HEADINGS = ("rating", "code", "score", "value", "category")
_UNIT_WORDS = {*UNIT_HEADINGS, "int", "min", "minute", "s", "sec", "step", "t"}


def first_looks(source: Source) -> tuple[list[Sheet], list[str]]:
    """The fullest sheet, after it any with the same header, each under its first full row; and the others' names."""
    looks = [Sheet.under_header(grid, full_width_row(grid)) for grid in read_grids(source, None, None)]
    fullest = max(looks, key=lambda look: sum(filled(row) > 1 for row in look.grid.rows))
    own = set(map(fold, filter(None, fullest.headings)))
    alike = [look for look in looks if look is not fullest and 2 * len(own & set(map(fold, look.headings))) > len(own)]
    return [fullest, *alike], [look.grid.sheet or "" for look in looks if look not in (fullest, *alike)]


def headed(look: Sheet, sounds: Callable[[str], bool]) -> list[int]:
    return [column for column in look.columns if sounds(look.headings[column])]


def is_figure(text: str) -> bool:
    return not isinstance(Duration("m:ss").read(text), Problem)


def observer_column(look: Sheet) -> int | None:
    return next(iter(headed(look, lambda heading: bare_heading(heading) in _OBSERVER_HEADINGS)), None)


def _is_no_value(heading: str) -> bool:
    """ "Observer" heads a column of names, and "Observer 2" a column of values."""
    is_a_key = names_a_key(heading) and not (
        names_an_observer(heading) and bare_heading(heading) not in _OBSERVER_HEADINGS
    )
    is_ids = bare_heading(heading) in (*UNIT_HEADINGS, "minute", "step")
    return is_a_key or is_ids or fold(heading) in TOTAL_HEADINGS or names_remarks(heading) or names_a_result(heading)


def value_columns(look: Sheet) -> list[int]:
    """Those that could hold ratings, counts or marks."""
    columns = [
        at
        for at in headed(look, lambda heading: not _is_no_value(heading))
        if not is_prose(look.cells(at)) or len(set(look.cells(at))) < len(look.rows)
    ]
    if len(columns) > 1 and columns[0] == look.columns[0]:
        first = look.cells(columns[0])
        are_names = len(set(first)) == len(first) and not any(map(is_figure, first)) and all(first)
        if counts_up(first) or first == ["1", "2", "3"] or are_names:
            return columns[1:]
    return columns


def rating_column(look: Sheet) -> int:
    named = headed(look, lambda heading: bare_heading(heading) in _RATING_HEADINGS)
    return (named or [at for at in value_columns(look) if not is_a_form_field(look.headings[at])] or look.columns)[-1]


def has_one_rating(look: Sheet) -> bool:
    return bool(headed(look, lambda heading: bare_heading(heading) in _RATING_HEADINGS)) or len(value_columns(look)) < 2


def has_units_across(look: Sheet) -> bool:
    shapes = (shape_of_id(look.headings[at]) for at in look.columns)
    fewest = 2 if headed(look, names_minutes) else FEWEST_ACROSS
    return sum(shape is not None and _UNIT_WORDS.issuperset(shape) for shape in shapes) >= fewest


def is_timed(look: Sheet) -> bool:
    return bool(
        headed(look, lambda heading: bare_heading(heading) in ("interval", "trial", "session", "date", "day", "minute"))
    )


def _holds_counts(look: Sheet) -> bool:
    """Every row adds up to the same number of ratings."""
    columns = [look.cells(at) for at in value_columns(look)]
    rows = list(zip(*(cells for cells in columns if all(map(str.isdecimal, cells))), strict=True))
    totals = Counter(sum(map(int, row)) for row in rows)
    return (
        len(rows) > 2
        and len(rows[0]) > 1
        and max(totals.values()) >= len(rows) - (len(rows) > 4)
        and len(set(rows)) > 1
    )


def layout_of(look: Sheet, has_sessions: bool | None) -> LayoutName:
    """Of a table that names its own observers."""
    observer = observer_column(look)
    if observer is not None and len(set(look.cells(observer))) < len(look.rows) and not has_units_across(look):
        return "long"
    if observer is not None or any(all(map(is_timestamp, look.cells(at)[-2:])) for at in look.columns[:2] if look.rows):
        return "observer_rows"
    return "counts" if not (has_sessions or is_timed(look)) and _holds_counts(look) else "ratings"


def share_alike(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> float:
    """Of the cells of these pairs of columns, leaving out those in which neither has anything."""
    cells = [(label_key(a), label_key(b)) for first, second in pairs for a, b in zip(first, second, strict=False)]
    cells = [(a, b) for a, b in cells if a or b]
    return sum(a == b for a, b in cells) / max(1, len(cells))


def columns_are_observers(looks: Sequence[Sheet]) -> bool:
    """Of several tables. Observers agree with each other, which two behaviors or two sessions do not."""
    if observer_column(looks[0]) is not None:
        return False
    columns = [{fold(look.headings[at]): look.cells(at) for at in value_columns(look)} for look in looks[:2]]
    if has_one_rating(looks[0]) or has_units_across(looks[0]) or len(columns) < 2:
        return False
    within = share_alike([pair for own in columns for pair in combinations(list(own.values())[:2], 2)])
    between = share_alike([(cells, columns[1][name]) for name, cells in columns[0].items() if name in columns[1]])
    return within > between or all(map(names_an_observer, columns[0]))


def behaviors_in_headings(look: Sheet) -> list[str]:
    """Of headings such as "Hits Ana", "Hits Ben", "Kicks Ana" and "Kicks Ben"."""
    columns = value_columns(look)
    for split in (str.rpartition, str.partition):
        pairs = {at: split(look.headings[at].replace("_", " "), " ")[::2] for at in columns}
        sides = [list(dict.fromkeys(pair[side] for pair in pairs.values())) for side in (0, 1)]
        if all(map(all, sides)) and min(map(len, sides)) > 1 and len(sides[0]) * len(sides[1]) == len(columns):
            alike = [
                share_alike(
                    [
                        (look.cells(a), look.cells(b))
                        for a, b in combinations(columns, 2)
                        if pairs[a][side] == pairs[b][side]
                    ]
                )
                for side in (0, 1)
            ]
            return [name.strip(" :-") for name in sides[alike[1] > alike[0]]]
    return []


def value_texts(looks: Sequence[Sheet], layout: LayoutName, has_behaviors: bool) -> list[str]:
    if layout in ("long", "observer_files") and not has_behaviors:
        return distinct_labels(cell for look in looks for cell in look.cells(rating_column(look)))
    if layout == "counts":
        return [looks[0].headings[at] for at in value_columns(looks[0]) if any(map(is_number, looks[0].cells(at)))]
    columns = [look.cells(at) for look in looks for at in value_columns(look) if not is_a_form_field(look.headings[at])]
    shared = shared_labels(columns)
    figures = (cell for cells in columns for cell in set(cells) if is_figure(cell))
    return distinct_labels([*shared, *sorted(figures)]) if all(map(is_figure, shared)) or has_behaviors else shared


def recording_of(texts: Sequence[str]) -> Recording:
    marks = Occurrence(*USUAL_MARKS)
    if all(fold(text) in TICKS or not isinstance(marks.read(text), Problem) for text in texts):
        return "occurrence"
    if 2 * sum(map(is_figure, texts)) <= len(texts):
        return "trial"
    return "count" if all(text.isdigit() or not is_figure(text) for text in texts) else "duration"


def is_beyond_a_scale(texts: Sequence[str]) -> bool:
    return any(is_figure(text) and not (text.isdecimal() and int(text) <= HIGHEST_LIKELY_LABEL) for text in texts)
