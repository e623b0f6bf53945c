"""Rows that are each an event or an episode become each observer's log of each session."""

from collections.abc import Sequence
from functools import cache

from ...common.rounding import milliseconds
from ...common.stops import Advice, Place, Stops
from ...common.text import fold, id_key, listed, quoted, tidy
from ...common.wording import Answer, Cell, for_typists, say
from ...observations.binning import bin_logs
from ...observations.model import Event, Keys, Log, Observations, Origin
from ...record.plan import Plan
from ...record.scales import Duration, Problem
from ..files.session_files import SessionGrid
from ..sheet import Sheet
from .gatherer import Gatherer

STATUSES = {
    **dict.fromkeys(("start", "on", "onset", "begin", "began", "started"), "start"),
    **dict.fromkeys(("stop", "off", "offset", "end", "ended", "stopped", "finish", "finished"), "stop"),
    "point": "point",
    "state": "state",
}
"""What a row can be, where an episode's start and its end may each have a row."""
PRIMARY_ROLE = "Primary observer"
_OF_A_SESSION = ("participant", "session", "phase")


class _Logs:
    def __init__(self, plan: Plan, stops: Stops, place: Place) -> None:
        self.plan, self.stops, self.gatherer = plan, stops, Gatherer(plan, stops, place)
        self.by_owner: dict[tuple[Keys, str], Log] = {}
        self.watched_in: dict[Log, dict[str | None, Sheet]] = {}
        """For each behavior that an observer could record in a session, the sheet that says so."""
        self._scale = Duration(plan.sessions.time_cells, plan.sessions.plain_numbers)
        self._behavior_named = cache(plan.behavior_named)
        self._ignored_codes = set(map(id_key, plan.sessions.ignore_codes))
        self._is_excluded = cache(lambda keys: bool(plan.excluded.covering(keys.identity())))
        self._open: dict[tuple[Log, str | None], int] = {}
        """Where the start stands that waits for its end."""

    def _watched_for(self, sheet: Sheet) -> list[str | None]:
        codes = sheet.grid.codes if isinstance(sheet.grid, SessionGrid) else None
        codes = [sheet.given["behavior"]] if "behavior" in sheet.given else codes
        if not self.plan.behaviors:
            return [None]
        found = self.plan.behaviors if codes is None else filter(None, map(self._behavior_named, codes))
        return [behavior.name for behavior in found]

    def log(self, sheet: Sheet, row: int) -> Log | None:
        name, keys = self.gatherer.name_in(sheet, row, "observer"), self.gatherer.keys(sheet, row, _OF_A_SESSION)
        if name is None or keys is None:
            return None
        origin = Origin(sheet.grid, row)
        observer = self.gatherer.observer(name, origin)
        log = self.by_owner.setdefault((keys, observer), Log(keys, observer, origin))
        for behavior in self._watched_for(sheet):
            first = self.watched_in.setdefault(log, {}).setdefault(behavior, sheet)
            if first is not sheet:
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

    def time(self, sheet: Sheet, row: int, column: int | None) -> int | None:
        """None where there is none, and also where it cannot be read."""
        text = "" if column is None else sheet.grid.rows[row][column]
        value = self._scale.read(text) if text else None
        if isinstance(value, Problem):
            cause = str(value.advice) if value.is_about_all_cells else fold(text)
            self.stops.add(value.code, sheet.grid.place(row, column), value.text, value.advice, value.answers, cause)
            return None
        return None if value is None else milliseconds(value)

    def _read_length(self, log: Log, sheet: Sheet, row: int, columns: dict[str, int]) -> None:
        cells = sheet.grid.rows[row]
        # BORIS gives no one length for a live observation, or for several videos.
        has_video = "video" in columns and not isinstance(self._scale.read(cells[columns["video"]]), Problem)
        length = self.time(sheet, row, columns["video"] if has_video else columns.get("length"))
        if length is not None and log.length not in (None, length):
            problem = "The session has another length here than in an earlier row of this observer's."
            self.stops.add("columns", sheet.grid.place(row), problem, "Correct it, or the session.", cause=log)
        log.length = length if log.length is None else log.length

    def _add(self, log: Log, behavior: str | None, event: Event, status: str | None) -> None:
        events, started = log.events.setdefault(behavior, []), self._open.pop((log, behavior), None)
        if status != "stop":
            events.append(event)
        elif started is not None:
            events[started] = events[started]._replace(stop=event.start)
        else:
            self.stops.add(
                "missing_rating", event.origin.place, "This ends an episode that has no start.", "Add its start."
            )
        if status == "start":
            self._open[log, behavior] = len(events) - 1

    def _read_event(self, log: Log, sheet: Sheet, row: int, columns: dict[str, int]) -> None:
        cells, code = sheet.grid.rows[row], sheet.key_of(row, "behavior")
        behavior = self._behavior_named(code)
        name = behavior and behavior.name
        if id_key(code) in self._ignored_codes or self._is_excluded(log.keys._replace(behavior=name)):
            return
        has_time, has_code = bool(cells[columns["start"]]), bool(code)
        if (
            not has_time
            and not (has_code and "behavior" in sheet.keys)
            and not ("stop" in columns and cells[columns["stop"]])
        ):
            return  # it says only that the observer watched
        if not has_time or (sheet.has("behavior") and not has_code):
            problem = f"This row has no {'behavior' if has_time else 'time'}."
            advice = "Fill it in. A row with neither a behavior nor a time says that the observer watched the session."
            self.stops.add("missing_rating", sheet.grid.place(row), problem, advice, cause=problem)
            return
        status = STATUSES.get(fold(cells[columns["status"]])) if "status" in columns else None
        stop = None if status == "point" else self.time(sheet, row, columns.get("stop"))
        if (start := self.time(sheet, row, columns["start"])) is not None:
            if (lasted := self.time(sheet, row, columns.get("lasted"))) is not None:
                stop = start + lasted
            self._add(log, name, Event(start, stop, Origin(sheet.grid, row)), status)

    def read(self, sheet: Sheet) -> None:
        columns = {role: column for column, role in sheet.values.items()}
        naming = [column for key in ("observer", *_OF_A_SESSION) for column in sheet.keys.get(key, ())]
        logs: dict[tuple[str, ...], Log | None] = {}
        if not (sheet.rows or naming):  # its name alone says whose record it is
            self.log(sheet, sheet.header or 0)
        for row in sheet.rows:
            owner = tuple(sheet.grid.rows[row][column] for column in naming)
            if owner not in logs:
                logs[owner] = self.log(sheet, row)
            if log := logs[owner]:
                self._read_length(log, sheet, row, columns)
                self._read_event(log, sheet, row, columns)

    def account_for_other_participants(self) -> None:
        """One file is one observation. Someone with no event in it may still have been watched."""
        present: dict[str | None, list[Keys]] = {}
        for keys, _ in self.by_owner:
            present.setdefault(keys.session, []).append(keys)
        for log in list(self.by_owner.values()):
            sheet = next(iter(self.watched_in[log].values()), None)
            is_one_observation = sheet and (sheet.row_keys or {"observer", "session"} <= sheet.given.keys())
            if not (
                sheet and is_one_observation and sheet.keys.get("participant") not in (None, sheet.keys.get("session"))
            ):
                continue
            for keys in (each for each in present[log.keys.session] if (each, log.observer) not in self.by_owner):
                self._settle_absent(Log(keys, log.observer, log.origin), log, sheet)

    def _settle_absent(self, absent: Log, beside: Log, sheet: Sheet) -> None:
        name = ", ".join([absent.observer, *absent.keys._replace(phase=None).given().values()])
        said = self.plan.said_of_an_empty_record(name)
        sheet.names_found.update((key, id_key(name)) for key in said)
        if said == ["saw_nothing"]:
            self.by_owner[absent.keys, absent.observer], absent.length = absent, beside.length
            self.watched_in[absent] = self.watched_in[beside]
        elif not said:
            problem = say(
                "{name} has a record here, but nothing of {keys}.", name=Cell(absent.observer), keys=absent.keys.name
            )
            answers = [
                Answer("They watched that participant too, and saw nothing.", self.plan.adding("saw_nothing", [name])),
                Answer("They did not watch that participant.", self.plan.adding("did_not_watch", [name])),
            ]
            self.stops.add("missing_rating", sheet.grid.place(), problem, "", answers, cause=name)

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


def read_logs(sheets: Sequence[Sheet], plan: Plan, stops: Stops, place: Place) -> Observations | None:
    assert plan.timing, "the record met its conditions"
    logs, before = _Logs(plan, stops, place), len(stops)
    for sheet in sheets:
        logs.read(sheet)
    logs.account_for_other_participants()
    logs.require_every_behavior()
    observations = logs.gatherer.observations
    observations.logs = list(logs.by_owner.values())
    if not plan.primary_observer:
        observations.primary = _primary_by_role(observations.logs, observations)
        _refuse_two_primaries(observations.logs, stops)
    return observations if len(stops) == before and bin_logs(observations, plan.timing, plan.excluded, stops) else None
