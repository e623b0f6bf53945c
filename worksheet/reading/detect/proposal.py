"""Proposes a record's `data` keys and labels from the user's files, for the user to check."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import PurePosixPath
from typing import Any

from ...agreement.ioa import Recording
from ...common.sources import Source
from ...common.stops import Stop, Stopped, Trouble
from ...common.text import fold, is_number, label_key, number
from ...common.wording import RECORD_KEYS, with_changes
from ...record.layouts import LAYOUTS, LayoutName
from ...record.parts import Data, SessionData
from ...record.plan import Plan
from ...record.scales import USUAL_MARKS, Count, Duration, Labels, Occurrence, Problem, Scale
from ..files import read_grids
from ..files.grid import Grid
from ..sheet import Sheet
from . import doubt_sheet
from .header import find_table, full_width_row
from .labels import LABEL_CHECKS, Found, distinct_labels, shared_labels
from .roles import propose
from .structure import filled
from .words import (
    TOTAL_HEADINGS,
    UNIT_HEADINGS,
    bare_heading,
    describes_an_observer,
    is_timestamp,
    names_a_participant,
    names_a_phase,
    names_a_session,
    names_remarks,
)

MOST_ROUNDS = 6
HIGHEST_LIKELY_LABEL = 7
"""Whole numbers beyond this are more likely counts of behavior than the points of a scale."""
_ROLE_KEYS = {"data.unit_column", "data.session_column", "data.phase_column", "data.fill_down", "data.header"}


@dataclass
class Proposal:
    data: dict[str, Any]
    recording: Recording | None = None
    labels: list[str] = field(default_factory=list)
    observers: list[str] = field(default_factory=list)
    ratings_per_unit: set[int] = field(default_factory=set)
    roles: list[str] = field(default_factory=list)
    """Each column's, in words."""


def _first_look(source: Source) -> Sheet:
    """The fullest sheet, under its first full row. If another could be meant, the record will ask."""
    grid = max(read_grids(source, None, None), key=lambda grid: sum(filled(row) > 1 for row in grid.rows))
    return Sheet.under_header(grid, full_width_row(grid))


def _headed(look: Sheet, sounds: Callable[[str], bool]) -> list[int]:
    return [column for column in look.columns if sounds(look.headings[column])]


def _is_a_key(heading: str) -> bool:
    others = (names_a_session, names_a_phase, names_a_participant, names_remarks, describes_an_observer)
    return (
        bare_heading(heading) in UNIT_HEADINGS
        or fold(heading) in TOTAL_HEADINGS
        or any(sounds(heading) for sounds in others)
    )


def _observer_column(look: Sheet) -> int | None:
    named = _headed(look, lambda heading: bare_heading(heading) in ("observer", "rater", "coder", "staff"))
    return named[0] if named else None


def _rating_column(look: Sheet) -> int:
    named = _headed(look, lambda heading: bare_heading(heading) in ("rating", "code", "score", "value", "category"))
    return (named or _headed(look, lambda heading: not _is_a_key(heading)) or look.columns)[-1]


def _holds_counts(look: Sheet) -> bool:
    """Every row adds up to the same number of ratings."""
    columns = [look.cells(at) for at in _headed(look, lambda heading: not _is_a_key(heading))]
    rows = list(zip(*(cells for cells in columns if all(map(str.isdigit, cells))), strict=True))
    totals = Counter(sum(map(int, row)) for row in rows)
    return len(rows) > 2 and len(rows[0]) > 1 and max(totals.values()) >= len(rows) - 1 and len(set(rows)) > 1


def _layout(look: Sheet) -> LayoutName:
    observer = _observer_column(look)
    if observer is not None and len(set(look.cells(observer))) < len(look.rows):
        return "long"
    if observer is not None or any(all(map(is_timestamp, look.cells(at))) for at in look.columns[:2] if look.rows):
        return "observer_rows"
    return "counts" if _holds_counts(look) else "ratings"


def _value_texts(looks: Sequence[Sheet], layout: LayoutName) -> list[str]:
    if LAYOUTS[layout].value_columns == "one":
        return distinct_labels(cell for look in looks for cell in look.cells(_rating_column(look)))
    look = looks[0]
    keys = _headed(look, lambda heading: bare_heading(heading) in (*UNIT_HEADINGS, "session", "phase", "observer"))
    columns = [at for at in look.columns if at not in keys and not names_remarks(look.headings[at])]
    if layout == "counts":
        return [
            look.headings[at]
            for at in columns
            if not _is_a_key(look.headings[at]) and any(map(is_number, look.cells(at)))
        ]
    shared = shared_labels(look.cells(at) for at in columns)
    numbers = [
        cell for at in columns for cell in look.cells(at) if not isinstance(Duration("m:ss").read(cell), Problem)
    ]
    return distinct_labels([*shared, *numbers]) if all(map(is_figure, shared)) else shared


def is_figure(text: str) -> bool:
    return not isinstance(Duration("m:ss").read(text), Problem)


def _recording(texts: Sequence[str]) -> Recording:
    marks = Occurrence(*USUAL_MARKS)
    if not any(isinstance(marks.read(text), Problem) for text in texts):
        return "occurrence"
    if 2 * sum(map(is_figure, texts)) <= len(texts):
        return "trial"
    return "count" if all(text.isdigit() or not is_figure(text) for text in texts) else "duration"


def _looks_like_sessions(look: Sheet, texts: Sequence[str]) -> bool:
    is_timed = _headed(look, lambda heading: bare_heading(heading) in ("interval", "trial", "session", "date", "day"))
    is_beyond_a_scale = any(
        is_figure(text) and not (text.isdigit() and int(text) <= HIGHEST_LIKELY_LABEL) for text in texts
    )
    return bool(is_timed) or is_beyond_a_scale


def _scale(recording: Recording | None, texts: Sequence[str]) -> Scale:
    scales: dict[Recording | None, Scale] = {
        "count": Count(),
        "duration": Duration("m:ss"),
        "occurrence": Occurrence(*USUAL_MARKS),
    }
    return scales.get(recording) or Labels([[text] for text in texts])


def _likeliest_role(stop: Stop, is_about_an_observer: bool) -> Mapping[str, Any] | None:
    """Only a column's role is proposed. No row is left out or pooled before the user has been asked."""
    changes = stop.answers[0].set if stop.answers else {}
    leaves_out_a_column = is_about_an_observer and set(changes) == {"data.ignore_columns"}
    return changes if changes and (_ROLE_KEYS.issuperset(changes) or leaves_out_a_column) else None


def _settled(grid: Grid, values: dict[str, Any], scale: Scale, has_sessions: bool) -> tuple[Sheet, Plan, list[Stop]]:
    """The sheet once its questions about columns have had their likeliest answers, which go into `values`."""
    for _ in range(MOST_ROUNDS):
        data = (SessionData if has_sessions else Data).model_validate(values["data"])
        plan = Plan(data, scale, ratings_needed=2 if has_sessions else None)
        sheet, doubted = find_table(grid, plan), set()
        sheet.given = {"observer": next(iter(data.files))} if data.files else {}
        try:
            propose(sheet, plan)
            would_be_observers = set(sheet.values)
            stops = doubt_sheet(sheet, plan)
            doubted = {sheet.place(column) for column in would_be_observers - sheet.values.keys()}
        except Stopped as stopped:
            stops = [stopped.stop]
        changes = next(filter(None, (_likeliest_role(stop, stop.place in doubted) for stop in stops)), None)
        if changes is None:
            break
        values.update(with_changes(values, changes))
    return sheet, plan, stops


def _write_out_roles(sheet: Sheet, stops: Sequence[Stop], proposal: Proposal) -> None:
    data = proposal.data
    roles: dict[int, str] = {}
    for key, columns in sheet.keys.items() if not sheet.grid.turned else ():
        references = list(map(sheet.reference, columns))
        data[f"{key}_column"] = references if len(references) > 1 else references[0]
        roles |= dict.fromkeys(columns, f"the {key}s")
    kind = LAYOUTS[data["layout"]].value_columns
    roles |= dict.fromkeys(
        sheet.values, {"observers": "an observer", "categories": "a category's counts", "one": "the ratings"}[kind]
    )
    roles |= dict.fromkeys(sheet.total_columns, "totals, which are checked")
    in_doubt = {stop.place for stop in stops}
    for column in sheet.columns:
        if sheet.place(column) in in_doubt and column not in roles:
            roles[column] = "in doubt, so the record will ask"
        elif column not in roles and not (sheet.grid.turned and column == 0):
            roles[column] = "left out"
            data["ignore_columns"] = list(dict.fromkeys([*data.get("ignore_columns", ()), sheet.reference(column)]))
    proposal.roles += [f"{RECORD_KEYS.words(sheet.describe(column))}: {roles[column]}." for column in sorted(roles)]
    if sheet.grid.turned and sheet.header is not None and "unit" in sheet.keys and sheet.headings[0]:
        data["observer_column"] = sheet.headings[0]


def _count_ratings(sheets: Sequence[Sheet], plan: Plan) -> set[int]:
    per_unit: Counter[object] = Counter()
    for sheet in sheets:
        for row in sheet.rows:
            cells = [sheet.grid.rows[row][column] for column in sheet.values]
            is_tally = plan.layout.value_columns == "categories"
            per_unit[sheet.key_of(row, "unit") or row] += (
                int(sum(number(cell) or 0 for cell in cells)) if is_tally else filled(cells)
            )
    return set(per_unit.values()) - {0}


def _labels(sheets: Sequence[Sheet], plan: Plan) -> list[str]:
    """A value in doubt stays out of the list, so that the record will ask about it."""
    if plan.layout.value_columns == "categories":
        return list(sheets[0].values.values())
    rows = [row for sheet in sheets for row in Found.of(sheet, plan).rows]
    labels = distinct_labels(chain.from_iterable(Found.of(sheet, plan).labels for sheet in sheets))
    found = Found(sheets[0], plan, rows, sorted(labels, key=label_key) if all(map(is_number, labels)) else labels)
    doubted = {label for check in LABEL_CHECKS for label, _ in check.doubts(found)}
    return [label for label in found.labels if label not in doubted]


def propose_record(
    sources: Mapping[str, Source],
    layout: LayoutName | None,
    has_sessions: bool | None,
    recording: Recording | None,
    observers: Sequence[str],
) -> Proposal:
    """`sources` are by the path that the record is to give. Whatever is None is proposed too."""
    looks = list(map(_first_look, sources.values()))
    layout = layout or ("observer_files" if len(looks) > 1 else _layout(looks[0]))
    data: dict[str, Any] = {"layout": layout}
    if layout == "observer_files":
        stems = [PurePosixPath(path).stem for path in sources]
        names = observers if len(observers) == len(stems) else stems if len(set(stems)) == len(stems) else list(sources)
        data["files"] = dict(zip(names, sources, strict=True))
    elif len(looks) > 1:
        raise Trouble(f"The layout {layout} is for one file. Several files have to be one for each observer.")
    else:
        data["file"] = next(iter(sources))
        data |= {"observers": list(observers)} if observers else {}
    if LAYOUTS[layout].value_columns == "one":
        data["rating_column"] = looks[0].reference(_rating_column(looks[0]))
    if layout == "long" and (column := _observer_column(looks[0])) is not None:
        data["observer_column"] = looks[0].reference(column)
    texts = _value_texts(looks, layout)
    if has_sessions is None:
        has_sessions = bool(recording) or (layout != "counts" and _looks_like_sessions(looks[0], texts))
    recording = recording or (_recording(texts) if has_sessions else None)
    values = {"data": data}
    settled = [_settled(look.grid, values, _scale(recording, texts), has_sessions) for look in looks]
    sheets, (first, plan, stops) = [sheet for sheet, _, _ in settled], settled[0]
    proposal = Proposal(values["data"], recording)
    if not first.values:
        proposal.roles = ["The columns' roles are not plain, so the record will ask."]
        return proposal
    _write_out_roles(first, stops, proposal)
    if layout == "long":
        proposal.observers = distinct_labels(first.key_of(row, "observer") for row in first.rows)
    elif layout != "counts":
        proposal.observers = list(data.get("files", ())) or list(map(first.reference, first.values))
    # With a list of observers, no column or name would be asked about any more.
    if layout in ("ratings", "observer_rows", "long") and not any(
        "data.real_observers" in answer.set for stop in stops for answer in stop.answers
    ):
        proposal.data["observers"] = proposal.observers
    proposal.ratings_per_unit = _count_ratings(sheets, plan)
    if recording in (None, "trial"):
        proposal.labels = _labels(sheets, plan)
    return proposal
