"""Columns that have no role. One is passed over only if no named check finds that it could change a figure."""

from collections.abc import Iterator, Sequence

from ...common.stops import Advice, Stop
from ...common.text import fold, id_key, is_number
from ...common.wording import Answer, Cell, say
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence
from ..sheet import Sheet
from .column_answers import (
    are_different_days,
    as_a_key,
    as_behaviors,
    distinct_texts,
    divides_a_session,
    is_an_observer,
    leave_out,
    row_identities,
    says_whether_they_agree,
)
from .structure import counts_up, filled_down, has_unlikely_runs, is_in_runs, is_prose
from .words import (
    describes_an_observer,
    names_a_behavior,
    names_a_check,
    names_a_participant,
    names_a_phase,
    names_a_result,
    names_a_session,
    names_remarks,
    numbers_in,
    sounds_like_sessions,
)

MOST_CODES = 12
"""With more rows than this, a column that never repeats itself holds no observer's codes."""


def _question(sheet: Sheet, column: int, finding: str, answers: Sequence[Answer], advice: Advice = "") -> Stop:
    problem = say("{column} {finding}.", column=sheet.describe(column), finding=finding)
    return Stop("columns", sheet.place(column), problem, advice, answers)


def _is_remarks(sheet: Sheet, column: int) -> bool:
    cells = sheet.cells(column)
    return names_remarks(sheet.headings[column]) or (not all(cells) and is_prose(cells))


def _one_record_each(sheet: Sheet, column: int) -> str:
    heading = sheet.headings[column]
    if names_a_behavior(heading) or names_a_participant(heading):
        return "Different behaviors or learners should not be pooled. Give each its own table and record."
    return ""


def beyond_the_last_heading(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    """It is a second label, or half of a number that was split at its comma."""
    if any(sheet.headings[column:]):
        return None
    for row, cell in zip(sheet.rows, sheet.cells(column), strict=True):
        if cell and plan.is_value(cell):
            return Stop(
                "columns",
                sheet.grid.place(row, column),
                say(
                    "{cell} stands beyond the last heading, so the row has more values than columns.",
                    cell=Cell(cell, is_slip=True),
                ),
                "Keep one value in each cell; a comma in a CSV file starts a new one.",
                [leave_out(sheet, plan, column, ": that column holds no ratings")],
            )
    return None


def tells_repeated_ids_apart(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    if "unit" not in sheet.keys or _is_remarks(sheet, column):
        return None
    keys = row_identities(sheet, ("session", "unit", "observer"))
    cells = filled_down(sheet.cells(column))
    # A timestamp tells any two rows apart, and so does a rating.
    is_a_grouping = len(set(cells)) < len(cells) and not (all(map(plan.is_value, cells)) and not is_in_runs(cells))
    repeats_left = len(keys) - len(set(zip(keys, cells, strict=True)))
    if (
        is_a_grouping
        and 2 * repeats_left < len(keys) - len(set(keys)) - 1
        and (answers := as_a_key(sheet, plan, column))
    ):
        finding = "has no role, and tells apart the rows whose ids repeat"
        return _question(sheet, column, finding, answers, "" if plan.has_sessions else _one_record_each(sheet, column))
    return None


def as_frequencies(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    """Each combination of ratings stands once, beside the number of units that got it."""
    cells = sheet.cells(column)
    if (
        len(sheet.values) < 2
        or not isinstance(plan.scale, Labels | Occurrence)
        or "unit" in sheet.keys
        or sheet.column_keys
    ):
        return None
    if (
        len(cells) < 3
        or not all(map(str.isdigit, cells))
        or counts_up(cells)
        or cells == ["1", "2", "3"]
        or set(cells) <= {"0", "1"}
    ):
        return None
    if len({tuple(sheet.grid.rows[row][at] for at in sheet.values) for row in sheet.rows}) < len(cells):
        return None
    return _question(
        sheet,
        column,
        "may say how many units each row stands for",
        [leave_out(sheet, plan, column, ": each row is just one unit")],
        "If it does, this is a cross table in another form. List each unit on a row of its own.",
    )


def numbers_beside_counts(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    if plan.layout.value_columns != "categories" or _is_remarks(sheet, column):
        return None
    beside_ids = "unit" in sheet.keys and fold(sheet.headings[column]) in ("session", "phase")
    if beside_ids or ("unit" in sheet.keys and not any(map(is_number, sheet.cells(column)))):
        return None
    ids = [] if "unit" in sheet.keys else as_a_key(sheet, plan, column)
    advice = say("If it is a category, add it under {categories}.")
    return _question(sheet, column, "is not a declared category", [*ids, leave_out(sheet, plan, column)], advice)


def names_the_checks(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    """Against a key, an observer is judged by their latest month."""
    if not (plan.has_a_key and sheet.has("session") and names_a_check(sheet.headings[column])) or sheet.has("phase"):
        return None
    if len(set(filter(None, sheet.cells(column)))) < 2:
        return None
    name, sessions = sheet.reference(column), [sheet.reference(at) for at in sheet.keys.get("session", ())]
    changes: dict[str, object] = {"data.phase_column": name}
    if divides_a_session(sheet, column):
        changes["data.session_column"] = [name, *sessions]
    if not all(sheet.cells(column)):
        changes["data.fill_down"] = "yes"
    answers = [Answer(say("Each {name} is a check.", name=Cell(name)), changes), leave_out(sheet, plan, column)]
    return _question(sheet, column, "seems to name the checks, and has no role", answers)


def divides_the_sessions(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    """Percentage agreement is worked out within a session, so whatever else divides the rows changes it."""
    cells, heading = sheet.cells(column), sheet.headings[column]
    if not plan.has_sessions or _is_remarks(sheet, column) or not cells[0] or len(set(filter(None, cells))) < 2:
        return None
    values = filled_down(cells)
    is_named = any(
        sounds(heading) for sounds in (names_a_session, names_a_phase, names_a_behavior, names_a_participant)
    )
    is_amounts = all(plan.is_value(cell) or is_number(cell.rstrip("%")) for cell in set(values))
    numbers_rows = not ("unit" in sheet.keys or sheet.has_units_across) and counts_up(values)
    is_a_result = names_a_result(heading) or (says_whether_they_agree(sheet, column) and not is_in_runs(values))
    if not is_named and (is_a_result or (is_amounts and not (numbers_rows or has_unlikely_runs(values)))):
        return None
    if "observer" in sheet.keys and len(set(zip(row_identities(sheet, ("observer",)), values, strict=True))) == len(
        set(row_identities(sheet, ("observer",)))
    ):
        return None  # it only describes the observers
    if divides_a_session(sheet, column):
        is_one_for_each_unit = len(set(values)) >= len(set(row_identities(sheet, ("unit",))))
        only_describes_units = "unit" in sheet.keys and is_one_for_each_unit and not are_different_days(values)
        if only_describes_units or (describes_an_observer(heading) and not is_in_runs(values)):
            return None
        meaning = (
            ": the rows of a session belong together" if sheet.has("session") else ": all the rows are one session"
        )
    else:
        groups_sessions = len(set(values)) < len(set(row_identities(sheet, ("session",))))
        says_when = are_different_days(values) or names_a_session(heading)
        is_who_or_what = names_a_behavior(heading) or names_a_participant(heading)
        if not is_who_or_what and (says_when or sheet.has("phase") or not (groups_sessions or is_named)):
            return None
        meaning = ": the sessions are one series"
    answers = [*as_a_key(sheet, plan, column), leave_out(sheet, plan, column, meaning)]
    return _question(sheet, column, "divides the rows, and has no role", answers)


def groups_behaviors_or_learners(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    cells = filled_down(sheet.cells(column))
    units = len(set(row_identities(sheet, ("unit",)))) if "unit" in sheet.keys else len(cells)
    advice = _one_record_each(sheet, column)
    if plan.has_sessions or not advice or not 1 < len(set(cells)) <= units / 2 or all(map(plan.is_value, cells)):
        return None
    answers = [leave_out(sheet, plan, column, ": the units are one sample, rated by one set of rules")]
    return _question(sheet, column, "divides the units into groups, and has no role", answers, advice)


def may_be_ids_or_an_observer(sheet: Sheet, plan: Plan, column: int) -> Stop | None:
    """Unless the record names its observers, a column of other words could be one who uses other codes."""
    if plan.layout.value_columns != "observers" or plan.data.observers or _is_remarks(sheet, column):
        return None
    cells, heading = sheet.cells(column), sheet.headings[column]
    is_distinct = len(set(cells)) == len(cells) > 1
    if "unit" not in sheet.keys and not sheet.has("session") and is_distinct and all(cells):
        answers = [*as_a_key(sheet, plan, column), leave_out(sheet, plan, column)]
        return _question(sheet, column, "differs from row to row, as ids do", answers)
    is_named = any(sounds(heading) for sounds in (names_a_session, names_a_phase, names_a_participant))
    is_no_rating = is_named or is_prose(cells) or are_different_days(cells) or (is_distinct and len(cells) > MOST_CODES)
    if plan.ratings_needed or is_no_rating:
        return None
    finding = "holds nothing that is a rating" if plan.labels_are_declared else "shares no value with the others"
    return _question(sheet, column, finding, [leave_out(sheet, plan, column), is_an_observer(sheet, plan, column)])


SPARE_CHECKS = (
    beyond_the_last_heading,
    names_the_checks,
    tells_repeated_ids_apart,
    as_frequencies,
    numbers_beside_counts,
    divides_the_sessions,
    groups_behaviors_or_learners,
    may_be_ids_or_an_observer,
)


def doubt_spare_columns(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    for column in sheet.spare:
        doubts = (check(sheet, plan, column) for check in SPARE_CHECKS) if any(sheet.cells(column)) else ()
        if stop := next(filter(None, doubts), None):
            yield stop


def doubt_unit_column(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """Days, learners or behaviors that are read as the intervals of one session."""
    if not plan.has_sessions or len(sheet.keys.get("unit", ())) != 1 or sheet.has_units_across:
        return
    (column,) = sheet.keys["unit"]
    ids = distinct_texts(sheet.key_of(row, "unit") for row in sheet.rows)
    is_settled = plan.data.every_id_is_a_unit or set(map(id_key, ids)) <= set(map(id_key, plan.data.real_units))
    if len(ids) < 2 or is_settled:
        return
    heading, name = (
        sheet.headings[column],
        sheet.grid.address(None, column) if sheet.grid.turned else sheet.reference(column),
    )
    no_ids = {"data.unit_column": None} if plan.data.unit_column else {}
    are_people = not plan.data.unit_column and names_a_participant(heading)
    # Counts are of intervals, which are numbered. Steps and trials, which may have names, get marks or codes.
    are_words = not isinstance(plan.scale, Labels | Occurrence) and not any(map(numbers_in, ids))
    answers = []
    if not sheet.has("session") and (are_people or are_words or are_different_days(ids) or sounds_like_sessions(ids)):
        answers.append(Answer("Each is a session.", {"data.session_column": name, **no_ids}))
    if are_people and not sheet.has("participant"):
        answers.insert(0, Answer("Each is a participant.", {"data.participant_column": name}))
    if are_words and not (plan.behaviors or are_people or sounds_like_sessions(ids)):
        answers.insert(
            0, Answer("Each is its own behavior.", {"data.behavior_column": name, **as_behaviors(plan, ids), **no_ids})
        )
    if answers:
        finding = "is read as the intervals of one session, but may name different days, learners or behaviors"
        yield _question(
            sheet, column, finding, [*answers, Answer("They are one session.", plan.adding("real_units", ids))]
        )
