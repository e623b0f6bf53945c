"""The columns of an event log that have no role, and could change a figure."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...common.stops import Stop
from ...common.text import fold, id_key, is_number
from ...common.wording import Answer, say
from ...record.plan import Plan
from ...record.scales import Duration, Problem
from ..sheet import Sheet
from .column_answers import leave_out
from .observation_ids import as_observation_ids
from .words import (
    day_of,
    names_a_number_of_events,
    names_a_participant,
    names_a_phase,
    names_a_session,
    names_remarks,
    withdraws_a_row,
)

_NO_ONE = ("", "no focal subject")  # as BORIS writes it


def _clock_starts_again(sheet: Sheet, column: int, rows: Sequence[int]) -> bool:
    """Whether time runs back exactly where the column changes, for one behavior, as it does between two sessions."""
    (start,) = (at for at, role in sheet.values.items() if role == "start")
    cells, scale = sheet.grid.rows, Duration("h:mm:ss")
    behavior = sheet.key_of(rows[0], "behavior")
    own = (
        (cells[row][column], scale.read(cells[row][start])) for row in rows if sheet.key_of(row, "behavior") == behavior
    )
    timed = [(text, time) for text, time in own if text and not isinstance(time, Problem)]
    steps = [(before[0] != after[0], after[1] < before[1]) for before, after in pairwise(timed)]
    return (
        (True, True) in steps and (False, False) in steps and all(changes == runs_back for changes, runs_back in steps)
    )


def _divides_a_session(sheet: Sheet, column: int) -> bool:
    heading, cells = sheet.headings[column], sheet.grid.rows
    is_named = names_a_session(heading) or fold(heading) == "observation id"
    for rows in sheet.rows_by_record():
        texts = {cells[row][column] for row in rows} - {""}
        if len(texts) > 1 and (
            len({day_of(text) or id_key(text) for text in texts}) > 1
            if is_named
            else _clock_starts_again(sheet, column, rows)
        ):
            return True
    return False


def _finding(sheet: Sheet, column: int, texts: set[str]) -> tuple[str, Answer | None] | None:
    """`texts` are its values in every file."""
    heading, name = sheet.headings[column], sheet.reference(column)
    if any(map(withdraws_a_row, texts)):
        return "seems to withdraw some rows, which are counted unless they are deleted", None
    if names_remarks(heading):
        return None
    if (
        (names_a_number_of_events(heading) or heading.startswith("# of"))
        and texts - {"1"}
        and all(map(is_number, texts))
    ):
        return "seems to hold counts, but each row is read as one event", None
    if len(texts) < 2:
        return None
    if names_a_participant(heading) and not sheet.has("participant"):
        return "names several people", Answer("Each is a participant.", {"data.participant_column": name})
    if names_a_phase(heading) and not sheet.has("phase") and sheet.has("session"):
        return "seems to name phases", Answer("It holds the phases.", {"data.phase_column": name})
    if not _divides_a_session(sheet, column):
        return None
    if answer := as_observation_ids(sheet, column):
        return "seems to name both the observer and the session", answer
    together = [*map(sheet.reference, sheet.keys.get("session", ())), name]
    as_sessions = Answer("Each is a session.", {"data.session_column": together if len(together) > 1 else name})
    return "seems to divide what is read as one session", None if "session" in sheet.given else as_sessions


def doubt_spare_event_columns(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    spare = [(sheet, column) for sheet in sheets for column in sheet.spare]
    texts: dict[str, set[str]] = {}
    for sheet, column in spare:
        texts.setdefault(fold(sheet.reference(column)), set()).update(map(fold, set(sheet.cells(column))))
    for own in texts.values():
        own.difference_update(_NO_ONE)
    for sheet, column in spare:
        own = set(map(fold, set(sheet.cells(column)))).difference(_NO_ONE)
        is_about_all = names_a_participant(sheet.headings[column]) or names_a_phase(sheet.headings[column])
        if found := _finding(sheet, column, texts[fold(sheet.reference(column))] if is_about_all else own):
            problem = say("{column} {finding}.", column=sheet.describe(column), finding=found[0])
            answers = [*filter(None, [found[1]]), leave_out(sheet, plan, column, ", and count every row as it is")]
            yield Stop("columns", sheet.place(column), problem, "", answers)
