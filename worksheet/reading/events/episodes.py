"""Episodes that cannot be used: all of them in one list, with the exclusions that would leave just those out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...common.stops import Code, Stop
from ...common.text import counted, listed
from ...common.wording import PLAIN, Answer, say
from ...observations.binning import sessions_in
from ...observations.log_checks import Fault, Timing, faults_of_episodes, in_order_of_time
from ...observations.model import Keys, Log
from ...record.plan import Plan

MOST_LISTED = 100


class Found(NamedTuple):
    log: Log
    behavior: str | None
    fault: Fault

    @property
    def keys(self) -> Keys:
        return self.log.keys._replace(behavior=self.behavior, phase=None)


def _exclusions(found: Sequence[Found], logs: Sequence[Log], plan: Plan) -> list[Answer]:
    """None where that would leave a behavior with nothing to compare."""
    reasons = {each.keys: f"{each.log.observer}'s record has an episode that {each.fault.kind}." for each in found}
    compared = [own[0].keys._replace(phase=None) for own in sessions_in(logs) if len(own) > 1]
    for behavior in {each.behavior for each in found}:
        if all(keys._replace(behavior=behavior) in reasons for keys in compared):
            return []
    new = [keys.given() | {"reason": reason} for keys, reason in reasons.items()]
    text = f"Exclude just that behavior from that session, with the reason: {counted(len(new), 'exclusion')} in all."
    return [Answer(text, {"exclusions": [*plan.typed.get("exclusions", ()), *new]})]


def unusable_episodes(logs: Sequence[Log], unstarted: Sequence[Found], plan: Plan, timing: Timing) -> Iterator[Stop]:
    found = list(unstarted)
    for log in logs:
        for behavior, events in log.events.items():
            if timing.are_episodes[behavior]:
                found += (Found(log, behavior, fault) for fault in faults_of_episodes(in_order_of_time(events)))
    by_kind: dict[tuple[Code, str], list[Found]] = {}
    for each in found:
        by_kind.setdefault((each.fault.code, each.fault.kind), []).append(each)
    answers = _exclusions(found, logs, plan) if found else []
    for (code, kind), (first, *others) in by_kind.items():
        where = [f"{each.fault.origin.place.text} ({PLAIN.words(each.keys.name)})" for each in others[:MOST_LISTED]]
        rest = f" and {len(others) - MOST_LISTED:,} others" * (len(others) > MOST_LISTED)
        more = f" There is also an episode that {kind} in {listed(where, MOST_LISTED)}{rest}." if others else ""
        problem = say("{problem}{more}", problem=first.fault.problem, more=more)
        yield Stop(code, first.fault.origin.place, problem, first.fault.advice, answers)
