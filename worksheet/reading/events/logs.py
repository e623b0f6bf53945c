"""Rows that are each an event or an episode become each observer's log of each session."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from ...common.rounding import milliseconds
from ...common.stops import Advice, Stops
from ...common.text import fold, id_key, listed, number, quoted, tidy
from ...common.wording import Answer, Cell, for_typists, say
from ...observations.binning import bin_logs
from ...observations.log_checks import Fault
from ...observations.model import Event, Keys, Log, Observations, Origin
from ...record.moments import Moment
from ...record.plan import Plan
from ...record.scales import Problem
from ..files.session_files import SessionGrid
from ..sheets.empty_cells import PRIMARY_ROLE
from ..sheets.gather import place_of
from ..sheets.naming import Naming
from ..sheets.tables import Table
from .columns import STATUSES, VIDEO_LENGTHS, offsets_in
from .episodes import Found, unusable_episodes
from .settling import AN_HOUR, settle

_OF_A_RECORD = ("observer", "participant", "session", "phase", "condition")


class _Logs:
    def __init__(self, plan: Plan, stops: Stops, observations: Observations) -> None:
        self.plan, self.stops, self.naming = plan, stops, Naming(plan, stops, observations)
        self.by_owner: dict[tuple[Keys, str], Log] = {}
        self.watched_in: dict[Log, dict[str | None, Table]] = {}
        """For each behavior that an observer could record in a session, the table that says so."""
        self.unstarted: list[Found] = []
        self._start = plan.timing.session_start if plan.timing else None
        are_times_of_day = (self._start or 0) >= AN_HOUR
        time_cells = plan.sessions.time_cells or ("h:mm:ss" if are_times_of_day else None)
        self._scale = Moment(time_cells, plan.sessions.plain_numbers)
        self._behavior_named = cache(plan.behavior_named)
        self._listed = set(map(id_key, plan.data.observers))
        self._is_excluded = cache(lambda keys: bool(plan.excluded.covering(keys.identity())))
        self._open: dict[tuple[Log, str | None], int] = {}
        """Where the start stands that waits for its end."""

    def _watched_for(self, table: Table) -> list[str | None]:
        codes = table.grid.codes if isinstance(table.grid, SessionGrid) else None
        codes = [table.piece.given["behavior"]] if "behavior" in table.piece.given else codes
        if not self.plan.behaviors:
            return [None]
        found = self.plan.behaviors if codes is None else filter(None, map(self._behavior_named, codes))
        return [behavior.name for behavior in found]

    def log(self, table: Table, row: int, names: Mapping[str, str]) -> Log | None:
        origin, is_listed = Origin(table.grid, row), not self._listed or id_key(names["observer"]) in self._listed
        if not (self.naming.are_names(names, origin) and is_listed):
            return None
        keys = self.naming.keys({key: name for key, name in names.items() if key != "observer"}, origin)
        if keys is None:
            return None
        observer = self.naming.observer(names["observer"], origin)
        log = self.by_owner.setdefault((keys, observer), Log(keys, observer, origin, start=self._start))
        for behavior in self._watched_for(table):
            first = self.watched_in.setdefault(log, {}).setdefault(behavior, table)
            if first is not table:
                problem = say(
                    "{name} has two records of {session}, here and in {first}.",
                    name=Cell(observer),
                    session=keys.name,
                    first=first.grid.name,
                )
                advice: Advice = [
                    "Keep the original, or correct the session.",
                    say("If they are of two learners, give each file's participant under {data.file}."),
                    for_typists("Name a folder for each, and write {participant} in its place in the path."),
                ]
                self.stops.add("duplicate_rating", origin.place, problem, advice)
                return None
        return log

    def time(self, table: Table, row: int, column: int | None) -> int | None:
        """None where there is none, and also where it cannot be read."""
        text = "" if column is None else table.grid.rows[row][column]
        value = self._scale.read(text) if text else None
        if isinstance(value, Problem):
            cause = str(value.advice) if value.is_about_all_cells else fold(text)
            self.stops.add(value.code, table.grid.place(row, column), value.text, value.advice, value.answers, cause)
            return None
        return None if value is None else milliseconds(value)

    def _read_length(self, log: Log, table: Table, row: int, columns: dict[str, int]) -> None:
        cells = table.grid.rows[row]
        # BORIS gives no one length for a live observation, or for several videos.
        has_video = "video" in columns and not isinstance(self._scale.read(cells[columns["video"]]), Problem)
        length = self.time(table, row, columns["video"] if has_video else columns.get("length"))
        if length is not None and log.length not in (None, length):
            problem = "The session has another length here than in an earlier row of this observer's."
            self.stops.add("columns", table.grid.place(row), problem, "Correct it, or the session.", cause=log)
        if log.length is None and length is not None:
            heading = fold(table.title(columns["video" if has_video else "length"]))
            is_timed = isinstance(table.grid, SessionGrid)
            log.length, log.measured_by = length, "timer" if is_timed else "video" if heading in VIDEO_LENGTHS else None

    def _read_start(self, log: Log, table: Table, row: int, column: int | None) -> None:
        start = self.time(table, row, column)
        if start is not None and log.start not in (None, start):
            problem = "The session has another start here than in an earlier row of this observer's."
            self.stops.add("columns", table.grid.place(row), problem, "Correct it, or the session.", cause=log)
        log.start = start if log.start is None else log.start

    def _add(self, log: Log, behavior: str | None, event: Event, status: str | None) -> None:
        events, started = log.events.setdefault(behavior, []), self._open.pop((log, behavior), None)
        if status != "stop":
            events.append(event)
        elif started is not None:
            events[started] = events[started]._replace(stop=event.start)
        else:
            problem = "This ends an episode that has no start."
            fault = Fault("missing_rating", "has no start", event.origin, problem, "Add its start.")
            self.unstarted.append(Found(log, behavior, fault))
        if status == "start":
            self._open[log, behavior] = len(events) - 1

    def _read_event(self, log: Log, table: Table, row: int, code: str, columns: dict[str, int], offset: int) -> None:
        cells, behavior = table.grid.rows[row], self._behavior_named(code)
        name = behavior and behavior.name
        if self.naming.is_ignored(code) or self._is_excluded(log.keys._replace(behavior=name)):
            return
        if not any(cells[columns[role]] for role in ("start", "stop", "behavior") if role in columns):
            return  # it says only that the observer watched
        if code and self.plan.behaviors and not behavior:
            self.naming.refuse_behavior(code, Origin(table.grid, row, columns.get("behavior")))
            return
        has_time = bool(cells[columns["start"]])
        if not has_time or ("behavior" in table.names and not code):
            problem = f"This row has no {'behavior' if has_time else 'time'}."
            advice = "Fill it in. A row with neither a behavior nor a time says that the observer watched the session."
            self.stops.add("missing_rating", table.grid.place(row), problem, advice, cause=problem)
            return
        status = STATUSES.get(fold(cells[columns["status"]])) if "status" in columns else None
        stop = None if status == "point" else self.time(table, row, columns.get("stop"))
        if (start := self.time(table, row, columns["start"])) is not None:
            if (lasted := self.time(table, row, columns.get("lasted"))) is not None:
                stop = start + lasted
            self._add(
                log,
                name,
                Event(start - offset, None if stop is None else stop - offset, Origin(table.grid, row)),
                status,
            )

    def read(self, table: Table) -> None:
        columns = {role: column for column, role in table.other_columns.items()}
        keys, given = [key for key in _OF_A_RECORD if key in table.names], table.piece.given
        was_made = "did_not_watch" not in self.plan.said_of_an_empty_record(table.grid.name)
        if not table.rows and was_made and given.keys() >= set(keys):  # its name alone says whose record it is
            self.log(table, table.header.start, {key: given[key] for key in keys})
        logs: dict[tuple[str, ...], Log | None] = {}
        owners = zip(*(table.names[key] for key in keys), strict=True)
        codes = table.names.get("behavior") or [""] * len(table.rows)
        offsets = offsets_in(table) if self.plan.sessions.time_offset == "subtract" else [""] * len(table.rows)
        for row, owner, code, offset in zip(table.rows, owners, codes, offsets, strict=True):
            if owner not in logs:
                logs[owner] = self.log(table, row, dict(zip(keys, owner, strict=True)))
            if log := logs[owner]:
                self._read_length(log, table, row, columns)
                self._read_start(log, table, row, columns.get("session_start"))
                self._read_event(log, table, row, code, columns, milliseconds(number(offset) or 0))

    def account_for_other_participants(self) -> None:
        """One file is one observation. Someone with no event in it may still have been watched."""
        present: dict[str | None, list[Keys]] = {}
        for keys, _ in self.by_owner:
            present.setdefault(keys.session, []).append(keys)
        for log in list(self.by_owner.values()):
            table = next(iter(self.watched_in[log].values()), None)
            if table is None or table.places.get("participant") in (None, table.places.get("session")):
                continue
            if not (self.plan.sessions.observation_ids or {"observer", "session"} <= table.piece.given.keys()):
                continue
            for keys in (each for each in present[log.keys.session] if (each, log.observer) not in self.by_owner):
                self._settle_absent(replace(log, keys=keys, events={}, adjusted=Counter()), log, table)

    def _settle_absent(self, absent: Log, beside: Log, table: Table) -> None:
        name = ", ".join([absent.observer, *absent.keys._replace(phase=None).given().values()])
        said = self.plan.said_of_an_empty_record(name)
        if said == ["saw_nothing"]:
            self.by_owner[absent.keys, absent.observer] = absent
            self.watched_in[absent] = self.watched_in[beside]
        elif not said:
            problem = say(
                "{name} has a record here, but nothing of {keys}.", name=Cell(absent.observer), keys=absent.keys.name
            )
            answers = [
                Answer("They watched that participant too, and saw nothing.", self.plan.adding("saw_nothing", [name])),
                Answer("They did not watch that participant.", self.plan.adding("did_not_watch", [name])),
            ]
            self.stops.add("missing_rating", table.grid.place(), problem, "", answers, cause=name)

    def require_every_behavior(self) -> None:
        for log in self.by_owner.values():
            watched = self.watched_in.get(log, {})
            names = (each.name for each in self.plan.behaviors if each.name not in watched)
            if absent := [name for name in names if not self._is_excluded(log.keys._replace(behavior=name))]:
                problem = say(
                    "{name} had no key or file for {absent} in {session}, so could not have recorded it.",
                    name=Cell(log.observer),
                    absent=listed(list(map(quoted, absent))),
                    session=log.keys.name,
                )
                advice = say(
                    "That is never taken for a zero. If it has another name there, give that under {behaviors}, as "
                    "“also written as”. Otherwise list the session and the behavior under {exclusions}."
                )
                self.stops.add("missing_rating", log.origin.place, problem, advice, cause=tuple(map(tidy, absent)))


def _primary_by_role(logs: Sequence[Log], observations: Observations) -> str | None:
    """By the files themselves. Where the role passes between people, it stands in place of their names."""
    primaries = [log for log in logs if isinstance(grid := log.origin.source, SessionGrid) and grid.is_primary]
    names, seconds = {log.observer for log in primaries}, {log.observer for log in set(logs) - set(primaries)}
    if len(names) > 1 or names & seconds:
        for log in primaries:
            log.observer = PRIMARY_ROLE
        observations.observers = {log.observer: log.origin for log in logs}
    return primaries[0].observer if primaries else None


def _refuse_two_primaries(logs: Sequence[Log], stops: Stops) -> None:
    first: dict[tuple[Keys, str], Log] = {}
    for log in logs:
        if (other := first.setdefault((log.keys, log.observer), log)) is not log:
            problem = say(
                "This and {other} are both the primary record of {session}.",
                other=other.origin.place.text,
                session=log.keys.name,
            )
            stops.add("duplicate_rating", log.origin.place, problem, say("Say who that is, with {primary_observer}."))


def _share_starts(logs: Sequence[Log], stops: Stops) -> None:
    """An observer who gives none began with the other."""
    starts = {log.keys: log.start for log in reversed(logs) if log.start is not None}
    for log in (log for log in logs if log.start is None):
        log.start = starts.get(log.keys)
        if log.start is None and any(log.events.values()):
            stops.add("columns", log.origin.place, "Nothing says when this session started.", "Fill that in.")


def read_logs(tables: Sequence[Table], plan: Plan, stops: Stops) -> Observations | None:
    assert plan.timing, "the record met its conditions"
    observations = Observations(place_of(tables), is_tally=False)
    logs, before = _Logs(plan, stops, observations), len(stops)
    for table in tables:
        logs.read(table)
    logs.account_for_other_participants()
    logs.require_every_behavior()
    observations.logs = list(logs.by_owner.values())
    if not plan.primary_observer:
        observations.primary = _primary_by_role(observations.logs, observations)
        _refuse_two_primaries(observations.logs, stops)
    if plan.sessions.start_column:
        _share_starts(observations.logs, stops)
    if len(stops) == before:
        settle(observations.logs, plan, plan.timing, stops)
        stops.extend(unusable_episodes(observations.logs, logs.unstarted, plan, plan.timing))
    return observations if len(stops) == before and bin_logs(observations, plan.timing, plan.excluded, stops) else None
