"""Event logs become observations: each session is cut into intervals, with each observer's count or seconds in each."""

from collections.abc import Sequence

from ..agreement.events import Span, interval_of, intervals_in, per_interval, without
from ..common.limits import MAX_INTERVALS
from ..common.rounding import in_seconds
from ..common.stops import Stopped, Stops
from ..common.wording import say
from .log_checks import Timing, check_events, check_lengths, in_order_of_time, length_of
from .model import Exclusions, Keys, Log, Observation, Observations, Timeline, Unit


def sessions_in(logs: Sequence[Log]) -> list[list[Log]]:
    """Each session's logs: by the sessions' numbers where all have one, and otherwise as they first appear."""
    sessions: dict[Keys, list[Log]] = {}
    for log in logs:
        sessions.setdefault(log.keys, []).append(log)
    if not all((keys.session or "").isdecimal() for keys in sessions):
        return list(sessions.values())
    participants = {name: at for at, name in enumerate(dict.fromkeys(keys.participant for keys in sessions))}
    in_order = sorted(sessions, key=lambda keys: (participants[keys.participant], int(keys.session or "")))
    return [sessions[keys] for keys in in_order]


def _kept(spans: list[Span], timeline: Timeline) -> list[Span]:
    if timeline.are_episodes:
        return without(spans, timeline.left_out)
    gone = {start // timeline.interval for start, _ in timeline.left_out}
    return [span for span in spans if interval_of(span[0], timeline.length, timeline.interval) not in gone]


class _Binner:
    def __init__(self, observations: Observations, timing: Timing, excluded: Exclusions) -> None:
        self.observations, self.timing, self.excluded = observations, timing, excluded

    def is_excluded(self, keys: Keys) -> bool:
        return bool(self.excluded and self.excluded.covering(keys.identity()))

    def interval_for(self, logs: Sequence[Log]) -> int:
        """Of a session that is compared with nothing, only the total is needed."""
        is_cut = len(logs) > 1 or self.excluded.name_units
        return self.timing.interval if is_cut else length_of(logs, self.timing) or self.timing.interval

    def check(self, logs: Sequence[Log], stops: Stops) -> None:
        """An exclusion is the way past a session that cannot be used, and its events are not kept."""
        behaviors = self.timing.are_episodes
        kept = [name for name in behaviors if not self.is_excluded(logs[0].keys._replace(behavior=name))]
        for log in logs:
            log.events = {name: in_order_of_time(log.events.get(name, ())) for name in kept}
        if kept and check_lengths(logs, self.timing, stops):
            for name, events in (each for log in logs for each in log.events.items()):
                check_events(events, length_of(logs, self.timing), stops, are_episodes=behaviors[name])

    def add(self, logs: Sequence[Log], behavior: str | None) -> None:
        keys, are_episodes = logs[0].keys._replace(behavior=behavior), self.timing.are_episodes[behavior]
        length, interval = length_of(logs, self.timing) or 1, self.interval_for(logs)
        own_keys = (Keys(*keys[:4], str(at + 1)) for at in range(intervals_in(length, interval)))
        units = [Unit(each, logs[0].origin, self.is_excluded(each)) for each in own_keys]
        left_out = [(at * interval, min(length, (at + 1) * interval)) for at, unit in enumerate(units) if unit.excluded]
        timeline = self.observations.timelines[keys] = Timeline(length, interval, are_episodes, {}, left_out)
        self.observations.units += units
        for log in (log for log in logs if behavior in log.events):
            spans = [(start, (stop or 0) if are_episodes else start) for start, stop, _ in log.events[behavior]]
            timeline.spans[log.observer] = _kept(spans, timeline)
            amounts = per_interval(spans, length, interval, are_episodes=are_episodes)
            self.observations.entries += [
                Observation(unit, log.observer, in_seconds(amount) if are_episodes else amount, log.origin)
                for unit, amount in zip(units, amounts, strict=True)
            ]


def bin_logs(observations: Observations, timing: Timing, excluded: Exclusions, stops: Stops) -> bool:
    """Gives the observations their units and entries, and says whether the logs allowed that."""
    binner, sessions, before = _Binner(observations, timing, excluded), sessions_in(observations.logs), len(stops)
    intervals = sum(intervals_in(length_of(logs, timing), binner.interval_for(logs)) for logs in sessions)
    if intervals * len(timing.are_episodes) > MAX_INTERVALS:
        problem = f"This is above the limit of {MAX_INTERVALS:,} intervals, over all behaviors and compared sessions."
        advice = say("Check that {interval_length} is in seconds. If it is, split the work into several records.")
        raise Stopped("too_large", observations.place, problem, advice)
    for logs in sessions:
        binner.check(logs, stops)
    if len(stops) > before:
        return False
    for logs in sessions:
        for behavior in timing.are_episodes:
            binner.add(logs, behavior)
    return True
