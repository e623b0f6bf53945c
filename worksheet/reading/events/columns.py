"""An event log's header, and the role of each of its columns."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from ...common.stops import MOST_ANSWERS, Place, Stopped
from ...common.text import fold, id_key, quoted
from ...common.wording import Answer, Cell, say
from ...record.map import Where
from ...record.patterns import Ambiguous, keys_in, match
from ...record.plan import Plan
from .. import words
from ..files.grid import Grid
from ..files.session_files import SessionGrid
from ..pieces import Piece
from ..propose.names import pattern_for
from ..sheets.empty_cells import PRIMARY_ROLE
from ..sheets.headings import declared_column, usual_column
from ..sheets.places import joined, names_at
from ..sheets.reader import ignored_columns
from ..sheets.tables import Frame, Table, filled
from .modifiers import with_values
from .pairing import holds

STARTS, STOPS = ("time", "start", "onset", "begin", "timestamp"), ("stop", "end", "offset", "finish")
VIDEO_LENGTHS = ("media duration (s)", "total length")
OBSERVATION_ID = "Observation id"
TIME_OFFSET = "Time offset (s)"
STATUSES = {
    **dict.fromkeys(("start", "on", "onset", "begin", "began", "started"), "start"),
    **dict.fromkeys(("stop", "off", "offset", "end", "ended", "stopped", "finish", "finished"), "stop"),
    "point": "point",
    "state": "state",
}
"""What a row can be, where an episode's start and its end may each have a row."""
ROWS_SEARCHED = 200


def header_of(grid: Grid, names: Sequence[str | None] = ()) -> int | None:
    """The first row that has the most of a log's headings."""
    wanted = {*STARTS, *STOPS, "behavior", "observer", *(id_key(name) for name in names if name)}
    found = [
        len(wanted & {*map(words.plain_heading, cells), *map(id_key, cells)}) if filled(cells) > 1 else 0
        for cells in grid.rows[:ROWS_SEARCHED]
    ]
    return found.index(max(found)) if any(found) else None


def table_under(piece: Piece, row: int, *, has_header: bool = True) -> Table:
    """Its rows are those below, without any note or any repeat of the header."""
    grid = piece.grid
    header = range(row, row + has_header)
    table = Table(
        piece, Frame("", has_header), header, range(len(grid.column_numbers)), range(header.stop, len(grid.rows))
    )
    for below in table.body:
        cells = grid.rows[below]
        is_a_note = filled(cells) == 1 and words.is_prose(cells[0])
        if not (is_a_note or (has_header and cells == grid.rows[row])):
            table.rows.append(below)
    return table


def column_of(table: Table, role: str) -> int | None:
    return table.named(table.places[role][0].column or "")[0] if role in table.places else None


def take(table: Table, role: str, column: int | None) -> None:
    if column is not None:
        table.places.setdefault(role, []).append(Where.model_construct(column=table.reference(column)))
        table.other_columns[column] = role


def _take_headed(
    table: Table, role: str, key: str, usual: Sequence[str], plan: Plan, *, is_needed: bool = False
) -> None:
    names = getattr(plan.sessions, key) or []
    for name in [names] if isinstance(names, str) else names:
        is_shadowed = len(table.named(name)) > 1 and times_of_boris(table)
        column = table.named(name)[-1] if is_shadowed else declared_column(table, key, name)
        if table.other_columns.get(column) in ("start", "stop"):
            problem = say("{column} cannot hold two things at once.", column=table.describe(column))
            raise Stopped(
                "columns", table.place(column), problem, "", [Answer("Take that back.", {f"data.{key}": None})]
            )
        take(table, role, column)
    if not (names or role in table.piece.given or role in table.names):
        take(table, role, usual_column(table, key, usual, is_needed=is_needed))


def times_of_boris(table: Table) -> dict[str, int]:
    """By their very headings, as a project's own variables may be called "Start time" or "End"."""
    if not (table.named("subject") and table.named("behavior") and any(map(table.named, VIDEO_LENGTHS))):
        return {}
    headings = {"start": "Start (s)", "stop": "Stop (s)"} if table.named("Start (s)") else {"start": "Time"}
    return {role: table.named(heading)[-1] for role, heading in headings.items() if table.named(heading)}


def about_the_session(table: Table, column: int) -> str | None:
    """The key for a column that is headed as the session's length or its start."""
    own = set(words.words_in(table.title(column))) - {"s", "sec", "seconds", "of", "the"}
    is_of_the_session = not own.isdisjoint(("session", "observation", "video"))
    if own == {"length"} or (is_of_the_session and own & {"length", "duration"}):
        return "length_column"
    return "start_column" if is_of_the_session and own & {"start", "started", "began"} else None


def _take_times(table: Table, plan: Plan) -> None:
    _take_headed(table, "session_start", "start_column", (), plan)
    if not plan.sessions.time_column and (of_boris := times_of_boris(table)):
        for role, column in of_boris.items():
            take(table, role, column)
    else:
        _take_headed(table, "start", "time_column", STARTS, plan, is_needed=True)
        _take_headed(table, "stop", "stop_column", STOPS, plan)
    _take_headed(table, "length", "length_column", (), plan)
    take(table, "offset", next(iter(table.named(TIME_OFFSET)), None))
    stop = column_of(table, "stop")
    if stop is not None and words.plain_heading(table.title(stop)) == "duration":
        problem = say("{column} holds lengths, and not the times of the ends.", column=table.describe(stop))
        as_lengths = Answer("It is how long each episode lasted.", {"data.stop_column": None})
        raise Stopped("columns", table.place(stop), problem, "If it does hold ends, head it Stop.", [as_lengths])
    if stop is None and plan.timing and any(plan.timing.are_episodes.values()):
        take(table, "lasted", usual_column(table, "stop_column", ["duration"]))
    if plan.sessions.exported_from == "boris" and "length" not in table.places:
        take(table, "video", usual_column(table, "length_column", VIDEO_LENGTHS))


def offsets_in(table: Table) -> list[str]:
    """Each row's. BORIS adds it to the video's times, and its older exports give it above the header."""
    if (column := column_of(table, "offset")) is not None:
        return table.cells(column)
    above = (cells[1] for cells in table.grid.rows[: table.header.start] if cells[0] == TIME_OFFSET and cells[1:])
    return [next(above, "")] * len(table.rows)


def _take_status(table: Table) -> None:
    """A column that says of every event whether it starts or ends an episode."""
    rows = [row for row in table.rows if table.grid.rows[row][table.scores[0]]]
    for column in table.spare:
        texts = {row: fold(table.grid.rows[row][column]) for row in rows}
        said = {STATUSES[text] for text in texts.values() if text in STATUSES}
        others = [row for row, text in texts.items() if text and text not in STATUSES]
        is_named = fold(table.title(column)) in ("status", "behavior type")
        is_plain = {"start", "stop"} <= said or (not others and all(texts.values()))
        if said and (is_named or is_plain):
            if others:
                problem = "This does not say whether the row is a point, a start or a stop."
                raise Stopped(
                    "columns", table.grid.place(others[0], column), problem, "Correct it, or export it again."
                )
            take(table, "status", column)
            return


def as_observation_ids(table: Table, column: int, plan: Plan) -> Answer | None:
    """One BORIS export can hold many observations, with ids such as "Ana 1" that say whose each is, and of what."""
    ids = list(dict.fromkeys(filter(None, table.cells(column))))
    if table.named(OBSERVATION_ID) != [column] or len(ids) < 2:
        return None
    copies = Counter(
        long.replace(short, "{session}", 1) for short, long in permutations(ids[:200], 2) if holds(long, short)
    )
    if len(copies) == 1 and "observer" not in table.piece.given:
        (form,) = copies
        text = say(
            "An id such as {id} is the second observer's record of that session.",
            id=Cell(form.replace("{session}", "…")),
        )
        return Answer(text, {"data.observation_ids": form})
    pattern = pattern_for(ids, plan, observer=table.piece.given.get("observer"))
    if not pattern or not {"observer", "session"} <= set(keys_in(pattern)):
        return None
    meaning = ", ".join(f"{key} {name}" for key, name in (match(pattern, ids[0]) or {}).items())
    text = say("{id} is {meaning}, and so on.", id=Cell(ids[0]), meaning=Cell(meaning))
    return Answer(text, {"data.observation_ids": pattern})


def _meaning_of(text: str, pattern: str, table: Table) -> dict[str, str] | None:
    """Where nothing else names the observers, the ids of this form are the second observer's."""
    found = match(pattern, text)
    if keys_in(pattern) != ["session"] or "observer" in table.piece.given or table.named("observer"):
        return found
    return {"session": text, "observer": PRIMARY_ROLE} if found is None else found | {"observer": "Second observer"}


def _take_observation_ids(table: Table, plan: Plan) -> None:
    pattern, columns = plan.sessions.observation_ids, table.named(OBSERVATION_ID)
    if pattern and not columns:
        problem = say("{data.observation_ids} is given, but no column is headed {name}.", name=quoted(OBSERVATION_ID))
        raise Stopped(
            "columns", table.place(), problem, "", [Answer("It is not needed.", {"data.observation_ids": None})]
        )
    if not pattern:
        has_observers = "observer" in table.piece.given or plan.data.observer_column or table.named("observer")
        if columns and not has_observers and (answer := as_observation_ids(table, columns[0], plan)):
            advice = say("If it is otherwise, give the ids' form under {data.observation_ids}.")
            raise Stopped(
                "columns", table.place(columns[0]), "This export holds several observations.", advice, [answer]
            )
        return
    meanings: dict[str, dict[str, str] | None] = {}
    for row, text in zip(table.rows, table.cells(columns[0]), strict=True):
        with contextlib.suppress(Ambiguous):
            meanings[text] = meanings.get(text) or _meaning_of(text, pattern, table)
        if not meanings.get(text):
            misfit = f"This id does not fit {quoted(pattern)} in just one way."
            raise Stopped(
                "columns", table.grid.place(row, columns[0]), misfit, say("Correct it, or {data.observation_ids}.")
            )
    table.names = {
        key: [(meanings[text] or {})[key] for text in table.cells(columns[0])]
        for key in next(iter(meanings.values()), None) or ()
    }
    table.other_columns[columns[0]] = "names"


def _take_behaviors(table: Table, plan: Plan) -> None:
    _take_headed(table, "behavior", "behavior_column", ["behavior", "behaviour"], plan)
    for column in (column for name in plan.sessions.part_of_the_code for column in table.named(name)):
        take(table, "modifier", column)
    if not plan.behaviors or {"behavior", "modifier"} & {*table.places, *table.piece.given, *table.names}:
        return
    naming = [column for column in table.spare if any(map(plan.behavior_named, set(table.cells(column))))]
    if naming or len(plan.behaviors) > 1:
        answers = [
            Answer(
                say("{column} holds the behaviors.", column=table.describe(at)),
                {"data.behavior_column": table.reference(at)},
            )
            for at in (naming or table.spare)[:MOST_ANSWERS]
        ]
        raise Stopped(
            "columns",
            table.place(),
            "Nothing says which behavior each event is of.",
            'Head a column "Behavior".',
            answers,
        )
    table.piece = Piece(table.grid, table.piece.given | {"behavior": plan.behaviors[0].name})


def _give_names(table: Table, plan: Plan) -> None:
    """An empty behavior has a meaning of its own, so it is never filled down."""
    names = {key: [name] * len(table.rows) for key, name in table.piece.given.items()}
    for key in (
        table.places.keys() & {"observer", "participant", "behavior", "session", "phase", "condition"} - names.keys()
    ):
        fill_down = bool(plan.data.fill_down) and key not in ("behavior", "condition")
        names[key] = joined([names_at(table, where, fill_down=fill_down) for where in table.places[key]])
    table.names = names | table.names
    same = {id_key(name): meant for name, meant in plan.sessions.same_sessions.items()}
    if same and "session" in table.names:
        table.names["session"] = [same.get(id_key(name), name) for name in table.names["session"]]
    if columns := [table.cells(column) for column, role in table.other_columns.items() if role == "modifier"]:
        codes = table.names.get("behavior") or [""] * len(table.rows)
        table.names["behavior"] = [with_values(code, values) for code, *values in zip(codes, *columns, strict=True)]


def log_table(piece: Piece, plan: Plan) -> Table:
    """Its one column of scores is that of the times. Raises Stopped."""
    grid, data = piece.grid, plan.sessions
    header = header_of(grid, [data.time_column, data.behavior_column, data.observer_column])
    table = table_under(piece, header or 0, has_header=data.header is not False)
    table.other_columns = dict.fromkeys(ignored_columns(table, plan), "not data")
    if times_of_boris(table):  # a project's own variable of that name stands before BORIS's column
        table.other_columns |= dict.fromkeys(table.named("subject")[:-1], "not data")
    _take_times(table, plan)
    table.scores = [column_of(table, "start") or 0]
    if isinstance(grid, SessionGrid):
        take(table, "length", table.named("length")[0])
    _take_observation_ids(table, plan)
    _take_headed(table, "observer", "observer_column", ["observer"], plan, is_needed=True)
    _take_headed(table, "participant", "participant_column", (), plan)
    _take_headed(table, "session", "session_column", ["session"], plan)
    _take_headed(table, "phase", "phase_column", ["phase"], plan)
    _take_headed(table, "condition", "condition_column", (), plan)
    _take_behaviors(table, plan)
    _take_status(table)
    for down, across in grid.merged_ranges:
        if (
            down[0] in table.rows
            and len(down) > 1
            and table.other_columns.get(across[0]) in ("start", "stop", "lasted")
        ):
            raise Stopped("columns", grid.place(down[0], across[0]), "These cells are merged.", "Unmerge them.")
    _give_names(table, plan)
    return table


def sheets_with_logs(pieces: Sequence[Piece], plan: Plan) -> list[Piece]:
    """Of a workbook whose sheets the record does not name, the one that has a log's headings. Raises Stopped."""
    by_file: dict[object, list[Piece]] = {}
    for piece in pieces:
        by_file.setdefault((piece.grid.source.name, *piece.given.items()), []).append(piece)
    named = {part.sheet for part in plan.data.parts}
    found = []
    for own in by_file.values():
        logs = [
            piece for piece in own if len(own) == 1 or header_of(piece.grid, [plan.sessions.time_column]) is not None
        ]
        if len(logs) > 1 and None in named:
            sheets = [piece.grid.sheet or "" for piece in logs]
            answers = [
                Answer(f"Each sheet is one {key}.", {"data.sheet": f"{{{key}}}"}) for key in ("session", "observer")
            ]
            answers += [Answer(say("Read the sheet {name}.", name=Cell(name)), {"data.sheet": name}) for name in sheets]
            place = Place(logs[0].grid.source.name, file=logs[0].grid.source.name)
            raise Stopped("columns", place, "More than one sheet could be meant.", "", answers[:MOST_ANSWERS])
        found += logs or own[:1]
    return found
