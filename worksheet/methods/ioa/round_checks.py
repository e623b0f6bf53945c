"""The conditions that a clinic's round puts on its record and its data."""

from ...common.text import id_key, is_slip, quoted
from ...common.wording import Answer, Cell, names_of, say
from ...observations.model import Observations
from ...record.checking import Checking
from .record import SessionRecord
from .study import supervisors_of

_ONLY_FOR_A_ROUND = ("check_every", "as_of", "earlier_roster", "data.date_column", "data.date_order")
_NOT_FOR_A_ROUND = ("primary_observer", "answer_key", "data.first_is_primary", "criterion.in_each")


def check_round_keys(record: SessionRecord, checking: Checking) -> None:
    if checking.document.values.get("supervisors"):
        checking.refuse_given(_NOT_FOR_A_ROUND, say("has no meaning with {supervisors}"))
    else:
        checking.refuse_given(_ONLY_FOR_A_ROUND, say("needs {supervisors}"))
    if record.supervisors and record.has_events:
        problem = say("{supervisors} is for a table of sessions, and these data are event logs.")
        checking.refuse(problem, say("Name a {primary_observer} instead."))
    if record.check_every == 0:
        checking.refuse(say("{check_every} is zero."), "Write a number of days.")
    if record.missing_ratings_rule == "use_available" and not (record.supervisors or record.answer_key):
        why = say("compares records with gaps only for {supervisors}, or against an {answer_key}")
        checking.refuse_given(["missing_ratings_rule"], why)
    checking.refuse_repeats([(("supervisors",), [name]) for name in record.supervisors], "observers", id_key)


def _check_supervisors(record: SessionRecord, observations: Observations, checking: Checking) -> None:
    """One who is not in the data may have left, or may have checked another participant."""
    found = supervisors_of(record, observations)
    others = [name for name in observations.observers if name not in found]
    for typed in (name for name in record.supervisors if id_key(name) not in map(id_key, found)):
        for name in [name for name in others if is_slip(typed, name)][:1]:
            problem = say("{supervisors} has {typed}, and the data have {name}.", typed=quoted(typed), name=Cell(name))
            respelled = [name if each == typed else each for each in record.supervisors]
            answers = [Answer("They are one person.", {"supervisors": respelled})]
            if without := [each for each in record.supervisors if each != typed]:
                answers.append(Answer("They are two people.", {"supervisors": without}))
            checking.refuse(problem, "", answers)
    if not (found and others):
        problem = say(
            "The data have {names}, and need both staff and {supervisors}.",
            names=names_of(list(observations.observers)),
        )
        checking.refuse(problem, "List just those who check, as the data spell them.")


def check_round_data(record: SessionRecord, observations: Observations, checking: Checking) -> None:
    if not record.only_participant:
        _check_supervisors(record, observations, checking)
    last = max(observations.dates.values(), default=None)
    if last is None:
        checking.stops.add("columns", observations.place, "The sessions have no dates.", "Give each its date.")
    elif record.as_of_date and record.as_of_date < last:
        problem = say("{as_of} is {day}, but the data go on until {last}.", day=record.as_of or "", last=str(last))
        answer = Answer("Judge it on the last date in the data.", {"as_of": None})
        checking.refuse(problem, "Write that day or a later one.", [answer])
