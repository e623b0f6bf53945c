"""The doubts about an event log's rows, and about the columns that have no role and could change a figure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from ...common.rounding import milliseconds
from ...common.stops import Stop, once_each
from ...common.text import distinct, fold, id_key, is_number, number
from ...common.wording import Answer, Cell, names_of, say
from ...record.moments import Moment
from ...record.plan import Plan
from ...record.scales import Duration, Problem
from .. import words
from ..checks.names import misspelled_observers_of_events
from ..checks.unused import keys_lacking, unlike_its_name
from ..files.session_files import SessionGrid
from ..sheets.naming import with_behaviors
from ..sheets.tables import Table
from .columns import OBSERVATION_ID, about_the_session, as_observation_ids, column_of, offsets_in, times_of_boris
from .modifiers import unread_values
from .pairing import named_differently

FEWEST_DOUBLED = 3
FEWEST_BUNCHED = 6
LONGEST_USUAL_SESSION = 3_600_000
_NO_ONE = ("", "no focal subject")  # as BORIS writes it


def _records(table: Table) -> list[list[int]]:
    """The rows of each observer's record of each session."""
    keys = [table.names[key] for key in ("observer", "participant", "session") if key in table.names]
    records: defaultdict[object, list[int]] = defaultdict(list)
    for row, *names in zip(table.rows, *keys, strict=True):
        records[tuple(map(id_key, names))].append(row)
    return list(records.values())


def _keep(table: Table, are_kept: Sequence[bool]) -> None:
    table.rows = [row for row, is_kept in zip(table.rows, are_kept, strict=True) if is_kept]
    for key, names in table.names.items():
        table.names[key] = [name for name, is_kept in zip(names, are_kept, strict=True) if is_kept]


def _concealed_rows(table: Table, plan: Plan, is_alone: bool) -> Iterator[Stop]:
    """Leaves out those that the user has said are no events."""
    grid, names = table.grid, {}
    for row in table.rows if grid.formatting.hidden_rows or grid.formatting.struck else ():
        if grid.is_hidden(row) or any(grid.is_struck(row, column) for column in table.other_columns):
            names[row] = grid.address(row) if is_alone else f"{grid.name}, {grid.address(row)}"
    ignored = set(map(id_key, plan.data.ignore_rows))
    table.other_rows = {row: "not data" for row, name in names.items() if id_key(name) in ignored}
    _keep(table, [row not in table.other_rows for row in table.rows])
    if doubted := {row: name for row, name in names.items() if row not in table.other_rows and not plan.confirms(name)}:
        first, *others = map(grid.place, doubted)
        answers = [
            Answer("Leave them out.", plan.adding("ignore_rows", doubted.values())),
            Answer("They count.", plan.adding("real_units", doubted.values())),
        ]
        answers = answers[::-1] if grid.is_hidden(min(doubted)) else answers
        yield Stop("columns", first, "This row is hidden, filtered out or struck through.", "", answers, also=others)


def _empty_file(table: Table, plan: Plan) -> Iterator[Stop]:
    """BORIS exports only an observation that was made. Any other empty table may be a form that nobody used."""
    name = table.grid.name
    if "observer" in table.piece.given and not (plan.said_of_an_empty_record(name) or plan.sessions.exported_from):
        answers = [
            Answer("The observer watched, and saw nothing.", plan.adding("saw_nothing", [name])),
            Answer("The observer did not watch.", plan.adding("did_not_watch", [name])),
        ]
        yield Stop("columns", table.grid.place(), "This record has headings, but no events.", "", answers)


def _pasted_twice(table: Table, plan: Plan) -> Iterator[Stop]:
    """Two key presses can share a second, but not every one of a record."""
    grid = table.grid
    for rows in () if plan.data.every_id_is_a_unit or isinstance(grid, SessionGrid) else _records(table):
        times, name = Counter(tuple(grid.rows[row]) for row in rows), f"{grid.name}, {grid.address(rows[0])}"
        if len(times) >= FEWEST_DOUBLED and min(times.values()) > 1 and not plan.confirms(name):
            problem, advice = (
                "Every row of the record that starts here stands twice.",
                "If it was pasted twice, delete the copy.",
            )
            counts = Answer("Each row is an event of its own.", plan.adding("real_units", [name]))
            yield Stop("duplicate_rating", grid.place(rows[0]), problem, advice, [counts])


def doubt_rows(table: Table, plan: Plan, *, is_alone: bool) -> list[Stop]:
    if not table.rows:
        return list(_empty_file(table, plan))
    return [*_concealed_rows(table, plan, is_alone), *_pasted_twice(table, plan)]


def _clock_starts_again(table: Table, column: int, rows: Sequence[int]) -> bool:
    """Whether time runs back exactly where the column changes, for one behavior, as it does between two sessions."""
    cells, scale, codes = table.grid.rows, Duration("h:mm:ss"), column_of(table, "behavior")
    own = (row for row in rows if codes is None or cells[row][codes] == cells[rows[0]][codes])
    times = ((cells[row][column], scale.read(cells[row][table.scores[0]])) for row in own)
    timed = [(text, time) for text, time in times if text and not isinstance(time, Problem)]
    steps = {(before[0] != after[0], after[1] < before[1]) for before, after in pairwise(timed)}
    return steps == {(True, True), (False, False)}


def _divides_a_session(table: Table, column: int) -> bool:
    is_named = words.key_named(table.title(column)) == "session" or column in table.named(OBSERVATION_ID)
    for rows in _records(table):
        texts = {table.grid.rows[row][column] for row in rows} - {""}
        days = {words.day_of(text) or id_key(text) for text in texts}
        if len(days) > 1 and (is_named or _clock_starts_again(table, column, rows)):
            return True
    return False


def _may_matter(key: str, texts: set[str], plan: Plan) -> bool:
    """Of a column of lengths or of starts: whether it says something else than the record does."""
    assert plan.timing
    typed = plan.timing.session_length if key == "length_column" else plan.timing.session_start
    times = [Moment("h:mm:ss").read(text) for text in texts]
    differs = any(not isinstance(time, Problem) and milliseconds(time) != (typed or 0) for time in times)
    return differs and not (getattr(plan.sessions, key) or plan.sessions.exported_from)


def _name_of(table: Table, column: int) -> str:
    """A column's letter would not do for BORIS, whose exports of one study differ in their columns."""
    return table.title(column) if times_of_boris(table) else table.reference(column)


def _finding(table: Table, column: int, texts: set[str], plan: Plan) -> tuple[str, Answer | None] | None:
    """`texts` are its values, in every file where it may name participants or phases."""
    heading, name = table.title(column), _name_of(table, column)
    key = "participant" if fold(heading) == "subject" else words.key_named(heading)
    if any(words.has(text, "withdrawn") for text in texts):
        return "seems to withdraw some rows, which are counted unless they are deleted", None
    if (words.has(heading, "amounts") or heading.startswith("# of")) and texts - {"1"} and all(map(is_number, texts)):
        return "seems to hold counts, but each row is read as one event", None
    if (own := about_the_session(table, column)) and texts and _may_matter(own, texts, plan):
        what = "how long each session lasted" if own == "length_column" else "when each session started"
        replaced = "session_length" if own == "length_column" else "session_start"
        return f"seems to say {what}", Answer("It does. Go by it.", {f"data.{own}": name, replaced: None})
    if len(texts) < 2 or words.has(heading, "remarks"):
        return None
    if key == "participant" and key not in table.names:
        return "names several people", Answer("Each is a participant.", {"data.participant_column": name})
    if key == "phase" and key not in table.names and "session" in table.names:
        return "seems to name phases", Answer("It holds the phases.", {"data.phase_column": name})
    if not _divides_a_session(table, column):
        return None
    if answer := as_observation_ids(table, column, plan):
        return "seems to name both the observer and the session", answer
    together = [*(where.column for where in table.places.get("session", ())), name]
    as_sessions = Answer("Each is a session.", {"data.session_column": together if len(together) > 1 else name})
    return "seems to divide what is read as one session", None if "session" in table.piece.given else as_sessions


def spare_columns(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    spare = {
        (table, at): set(map(fold, set(table.cells(at)))).difference(_NO_ONE) for table in tables for at in table.spare
    }
    everywhere: defaultdict[str, set[str]] = defaultdict(set)
    for (table, column), texts in spare.items():
        everywhere[fold(table.title(column))] |= texts
    for (table, column), texts in spare.items():
        heading = fold(table.title(column))
        is_about_all = heading == "subject" or words.key_named(heading) in ("participant", "phase")
        if found := _finding(table, column, everywhere[heading] if is_about_all else texts, plan):
            problem = say("{column} {finding}.", column=table.describe(column), finding=found[0])
            leave = Answer(
                "Leave it out, and count every row as it is.", plan.adding("ignore_columns", [_name_of(table, column)])
            )
            yield Stop("columns", table.place(column), problem, "", [*filter(None, [found[1]]), leave])


def _fit_only_as_milliseconds(times: Sequence[Fraction], plan: Plan) -> bool:
    """Most lie far past the session's end as seconds, and all are whole numbers."""
    assert plan.timing
    end = (plan.timing.session_start or 0) + (plan.timing.session_length or LONGEST_USUAL_SESSION)
    are_far = 2 * sum(1_000 * time > 10 * end for time in times) > len(times)
    return are_far and all(time.denominator == 1 for time in times) and min(times) <= end


def times_in_another_unit(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """By their heading, or because as minutes they would all still fit in the session."""
    if plan.sessions.plain_numbers or plan.sessions.exported_from or plan.data.every_id_is_a_unit:
        return
    plain = {
        (table, column): [time for cell in set(table.cells(column)) if (time := number(cell))]
        for table in tables
        for column, role in table.other_columns.items()
        if role in ("start", "stop", "lasted")
    }
    named = [(table, at) for (table, at), times in plain.items() if times and words.has(table.title(at), "other_times")]
    starts = [time for (table, column), times in plain.items() if column in table.scores for time in times]
    length = plan.timing and plan.timing.session_length
    are_bunched = length and len(starts) >= FEWEST_BUNCHED and 60_000 * max(starts) <= length
    are_thousandths = any(
        words.has(table.title(at), "milliseconds") for table, at in named
    ) or _fit_only_as_milliseconds(starts, plan)
    if named or are_bunched or are_thousandths:
        table, column = (named or list(plain))[0]
        answers = [Answer("They are seconds.", {"data.plain_numbers": "seconds"})]
        if are_thousandths:
            answers.insert(0, Answer("They are milliseconds.", {"data.plain_numbers": "milliseconds"}))
        elif are_bunched or len(named) == sum(map(bool, plain.values())):
            answers.insert(0, Answer("They are minutes, so 1.5 is 90 seconds.", {"data.plain_numbers": "minutes"}))
        problem = say("The times in {column} may not be seconds.", column=table.describe(column))
        advice = "If they are in any other form, such as 1.30 for 1:30 or a fraction of a day, write them as m:ss."
        yield Stop("columns", table.place(column), problem, advice, answers)


def shifted_times(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    for table in () if plan.sessions.time_offset else tables:
        if offset := next(filter(number, dict.fromkeys(offsets_in(table))), None):
            problem = say("BORIS has added a time offset of {offset} seconds to these times.", offset=Cell(offset))
            answers = [
                Answer("Take it off, so that the times are those of the video.", {"data.time_offset": "subtract"}),
                Answer("Keep it. It is what makes the observers' times line up.", {"data.time_offset": "keep"}),
            ]
            yield Stop("columns", table.place(), problem, "", answers)


def several_codes(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """In the data of a record of one behavior."""
    ignored = set(map(id_key, plan.sessions.ignore_codes))
    codes = distinct(
        code for table in tables for code in table.names.get("behavior", ()) if id_key(code) not in ignored
    )
    if len(codes) > 1 and not plan.behaviors:
        problem = say("The events are of {codes}, but the record is of one behavior.", codes=names_of(codes))
        each = Answer("Each is its own behavior.", with_behaviors(plan, codes))
        advice = say("Any that is no behavior of this report goes under {data.ignore_codes}.")
        yield Stop("unknown_label", tables[0].place(), problem, advice, [each])


def doubt_logs(tables: Sequence[Table], plan: Plan) -> list[Stop]:
    checks = (
        keys_lacking,
        unlike_its_name,
        spare_columns,
        times_in_another_unit,
        shifted_times,
        several_codes,
        misspelled_observers_of_events,
    )
    stops = once_each(stop for check in checks for stop in check(tables, plan))
    return stops or [*named_differently(tables, plan), *unread_values(tables, plan)]
