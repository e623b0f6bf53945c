"""What a table seems to be, before anything is known of it."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from pathlib import PurePosixPath
from typing import Any

from ...agreement.ioa import Recording
from ...common.sources import Source
from ...common.text import MONTH, fold, is_number, names_an_answer_key
from ...record.layouts import LayoutName
from ...record.scales import USUAL_MARKS, Occurrence, Problem
from ..detect.crossed import behaviors_in_headings, share_alike, under_two_header_rows
from ..detect.header import full_width_row
from ..detect.labels import distinct_labels, shared_labels
from ..detect.structure import counts_up, filled, filled_down, is_figure, is_prose
from ..detect.words import (
    TOTAL_HEADINGS,
    UNIT_HEADINGS,
    bare_heading,
    is_a_form_field,
    is_timestamp,
    names_a_check,
    names_a_key,
    names_a_person,
    names_a_result,
    names_a_video,
    names_an_observer,
    names_minutes,
    names_remarks,
    names_seconds,
    shape_of_id,
    sounds_like_sessions,
)
from ..files import read_grids
from ..sheet import Sheet

HIGHEST_LIKELY_LABEL = 7
"""Whole numbers beyond this are more likely counts of behavior than the points of a scale."""
FEWEST_ACROSS = 3
AS_OBSERVERS_AGREE, CLEAR_DIFFERENCE = 0.5, 0.2
"""Shares of cells that are alike."""
TICKS = ("x", "✓", "✔", "√", "/")
_OBSERVER_HEADINGS = ("observer", "rater", "coder", "staff")
_STAFF_HEADINGS = ("technician", "rbt", "trainee", "name")
_RATING_HEADINGS = ("rating", "code", "score", "value", "category")
_UNIT_WORDS = {*UNIT_HEADINGS, "int", "min", "minute", "s", "sec", "step", "t"}


def first_looks(source: Source) -> tuple[list[Sheet], list[str]]:
    """The fullest sheet, after it any with the same header, each under its first full row; and the others' names."""
    looks = [
        under_two_header_rows(grid) or Sheet.under_header(grid, full_width_row(grid))
        for grid in read_grids(source, None, None)
    ]
    fullest = max(looks, key=lambda look: sum(filled(row) > 1 for row in look.grid.rows))
    own = set(map(fold, filter(None, fullest.headings)))
    alike = [look for look in looks if look is not fullest and 2 * len(own & set(map(fold, look.headings))) > len(own)]
    return [fullest, *alike], [look.grid.sheet or "" for look in looks if look not in (fullest, *alike)]


def headed(look: Sheet, sounds: Callable[[str], bool]) -> list[int]:
    return [column for column in look.columns if sounds(look.headings[column])]


def observer_column(look: Sheet) -> int | None:
    """ "Technician" can head one person's ratings, so it names the observers only beside a column of scores."""
    found = headed(look, lambda heading: bare_heading(heading) in _OBSERVER_HEADINGS)
    if not found and headed(look, lambda heading: fold(heading) in _RATING_HEADINGS) and not is_a_form(look):
        found = headed(look, lambda heading: bare_heading(heading) in _STAFF_HEADINGS)
    return next(iter(found), None)


def is_a_form(look: Sheet) -> bool:
    """A form service's download, with a row for each response."""
    fields = headed(look, is_a_form_field)
    return bool(look.rows) and any(all(map(is_timestamp, look.cells(at)[-2:])) for at in fields)


def answer_key(looks: Sequence[Sheet], names: Sequence[str]) -> str | None:
    """By its name: as a heading, among the observers' names, or in `names`, which files and sheets give."""
    look = looks[0]
    people = [at for at in look.columns if at == observer_column(look) or names_a_person(look.headings[at])]
    texts = [*names, *(cell for at in people for cell in look.cells(at))]
    if not (people or names):
        texts = [look.headings[at] for at in value_columns(look)]
    found = distinct_labels(filter(names_an_answer_key, texts))
    return found[0] if len(found) == 1 else None


def columns_of_checks(look: Sheet, given: Collection[str]) -> dict[str, Any]:
    """Against a key, the months are the phases, or else the sessions. `given` are what the files' names say."""
    checks = headed(look, lambda heading: names_a_check(heading) and len(heading.split()) < 3)
    sessions = headed(look, lambda heading: names_a_video(heading) and len(heading.split()) < 3)
    if not checks or given:
        return {}
    check = look.reference(checks[0])
    if not sessions:
        return {"session_column": check}
    own = filled_down(look.cells(sessions[0]))
    starts_again = len(set(zip(filled_down(look.cells(checks[0])), own, strict=True))) > len(set(own))
    session = look.reference(sessions[0])
    return {"session_column": [check, session] if starts_again else session, "phase_column": check}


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


def _are_named_as_sessions(looks: Sequence[Sheet]) -> bool:
    """Most are such as "Session 2", "Mon" or "October", with no room in the name for an observer."""
    paths = [(*PurePosixPath(look.grid.source.name).with_suffix("").parts, look.grid.sheet or "") for look in looks]
    differing = [parts for parts in zip(*map(reversed, paths), strict=False) if len(set(parts)) > 1]
    if len(differing) != 1 or len(set(differing[0])) < len(looks):
        return False
    months = [name for name in differing[0] if MONTH.fullmatch(fold(name).rstrip(" -0123456789"))]
    shapes = Counter(shape_of_id(name) for name in differing[0] if sounds_like_sessions([name]))
    return 2 * max(len(months), *shapes.values(), 0) > len(looks)


def has_its_own_sessions(look: Sheet) -> bool:
    """So that its name cannot stand for one session."""
    columns = headed(look, lambda heading: bare_heading(heading) in ("session", "date", "day"))
    return any(len(set(filter(None, look.cells(at)))) > 1 for at in columns)


def are_columns_observers(looks: Sequence[Sheet]) -> bool | None:
    """Of several tables. Observers agree with each other, which two behaviors do not. None where it is not plain."""
    columns = [{fold(look.headings[at]): look.cells(at) for at in value_columns(look)} for look in looks[:2]]
    if has_one_rating(looks[0]) or has_units_across(looks[0]) or len(columns) < 2:
        return False
    if any(map(names_an_answer_key, columns[0])) or _are_named_as_sessions(looks):
        return True
    if all(map(names_an_observer, columns[0])) or behaviors_in_headings(looks[0], value_columns(looks[0])):
        return True
    if len(set(map(names_seconds, (name.replace("'s", "") for name in columns[0])))) > 1:  # one is timed, one is not
        return False
    within = share_alike([pair for own in columns for pair in combinations(list(own.values())[:2], 2)])
    between = share_alike([(cells, columns[1][name]) for name, cells in columns[0].items() if name in columns[1]])
    if between >= within >= AS_OBSERVERS_AGREE or abs(within - between) < CLEAR_DIFFERENCE:
        return None
    return within > between


def has_sessions_across(look: Sheet) -> bool:
    return sum(sounds_like_sessions([heading]) and bool(shape_of_id(heading)) for heading in look.headings) > 1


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
