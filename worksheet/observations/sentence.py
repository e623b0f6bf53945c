"""What was read, in one sentence, such as: 3 dates, each scored by KM and AR, on 8 steps."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from ..common.text import counted
from ..common.wording import Cell, Sentence, names_of, say
from .model import Keys, Observations
from .views import rows

MOST_NAMES = 6


def _how_many(sizes: Collection[int], noun: str) -> str:
    return counted(max(sizes), noun) if min(sizes) == max(sizes) else f"{min(sizes):,} to {counted(max(sizes), noun)}"


def _scored_by(teams: Collection[Mapping[str, None]], verb: str) -> Sentence:
    """`teams` are the observers of each session, or of each unit."""
    everyone = list(dict.fromkeys(name for team in sorted(teams, key=len) for name in team))
    compared = [team for team in teams if len(team) > 1] or list(teams)
    always = [name for name in everyone if all(name in team for team in compared)]
    others = [name for name in everyone if name not in always and any(name in team for team in compared)]
    if not others:
        who = names_of(always, MOST_NAMES)
    elif always and all(len(team) == len(always) + 1 for team in compared):
        either = names_of(others, MOST_NAMES, "or")
        who = say("{always} and by {either}", always=names_of(always, MOST_NAMES), either=either)
    elif always:
        some = names_of(others, MOST_NAMES)
        who = say("{always}, and some also by {some}", always=names_of(always, MOST_NAMES), some=some)
    else:
        who = say(
            "{some} of {others}",
            some=_how_many(list(map(len, compared)), "").removesuffix("s").strip(),
            others=names_of(others, MOST_NAMES),
        )
    which = "each " if len(compared) == len(teams) else f"{len(compared):,} of them "
    return say("{which}{verb} by {who}", which=which if len(teams) > 1 else "", verb=verb, who=who)


def describe(
    scores: Iterable[tuple[Keys, str]], nouns: Mapping[str, str], *, has_sessions: bool, with_an_example: bool = False
) -> Sentence:
    """`scores` are what each score is of, and whose it is."""
    teams: defaultdict[object, dict[str, None]] = defaultdict(dict)
    of_sessions: defaultdict[tuple[str | None, str | None, str | None], set[str]] = defaultdict(set)
    for keys, observer in scores:
        teams[(keys.participant, keys.session) if has_sessions else keys.unit][observer] = None
        of_sessions[keys[:3]].add(keys.unit)
    units = {Keys(*session): own for session, own in of_sessions.items()}
    if not teams:
        return say("No scores")
    first, unit = next(iter(units)), nouns.get("unit", "unit")
    example = first.session if has_sessions else next(iter(teams))
    such_as = (
        say(" (such as {name})", name=Cell(str(example))) if with_an_example and example and len(teams) > 1 else ""
    )
    if not has_sessions:
        return say(
            "{units}{such_as}, {by}",
            units=counted(len(teams), unit),
            such_as=such_as,
            by=_scored_by(teams.values(), "rated"),
        )
    compared = [own for keys, own in units.items() if len(teams[keys.participant, keys.session]) > 1]
    sizes = list(map(len, compared or units.values()))
    participants = {keys.participant for keys in units}
    behaviors = list(dict.fromkeys(keys.behavior for keys in units if keys.behavior))
    return say(
        "{sessions}{such_as}{of}, {by}, {on}{behaviors}",
        sessions=counted(len(teams), nouns.get("session", "session")),
        such_as=such_as,
        of=f" of {counted(len(participants), 'participant')}" if len(participants) > 1 else "",
        by=_scored_by(teams.values(), "scored"),
        on=f"on {_how_many(sizes, unit)}" if max(sizes) > 1 else "with one score each",
        behaviors=say(", for {names}", names=names_of(behaviors, MOST_NAMES)) if len(behaviors) > 1 else "",
    )


def describe_counts(units: int, categories: int, noun: str) -> Sentence:
    return say(
        "{units}, each with how many observers chose each of {n} categories", units=counted(units, noun), n=categories
    )


def what_was_read(
    observations: Observations, part_of_a_session: str | None, checking: Collection[str] = ()
) -> Sentence:
    """`part_of_a_session` is what a score is of, unless the sheet has its own word. None for separate items."""
    if observations.is_tally:
        categories = len({entry.value for entry in observations.entries})
        return describe_counts(len(observations.included), categories, observations.nouns.get("unit", "unit"))
    # In the order of a report's attached data, from which the sentence is made again.
    order = {name: at for at, name in enumerate(observations.observers)}
    scored = rows(observations, observations.included)
    scores = ((row.unit.keys, name) for row in scored for name in sorted(row.ratings, key=order.__getitem__))
    if checking:  # a round's supervisors
        scores = ((keys, name if name in checking else "staff") for keys, name in list(scores))
    nouns = {"unit": part_of_a_session or "unit"} | observations.nouns
    return describe(scores, nouns, has_sessions=part_of_a_session is not None)
