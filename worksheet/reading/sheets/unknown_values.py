"""The answers to a cell that cannot be read: what the record could say that it means."""

from ...common.cells import is_error
from ...common.limits import MAX_NAME_LENGTH
from ...common.text import is_slip, listed, quoted, tidy
from ...common.wording import Answer, Cell, as_list, say
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence, Problem
from .. import words

MOST_LABELS_OFFERED = 6
LONGEST_MARK = 12


def not_rated_answer(plan: Plan, text: str) -> Answer:
    return Answer(
        say("{text} means that the observer did not rate.", text=Cell(text)), plan.adding("not_rated", [text])
    )


def no_opportunity_answers(plan: Plan, text: str) -> list[Answer]:
    marks = [*as_list(plan.typed.get("not_applicable")), text]
    answer = Answer(say("{text} means that there was no opportunity.", text=Cell(text)), {"not_applicable": marks})
    return [answer] if plan.are_trials else []


def spelled_also(plan: Plan, scale: Labels, position: int, text: str) -> Answer:
    """That the text means one of the labels."""
    means = say("{text} means {label}.", text=Cell(text), label=quoted(scale.labels[position]))
    if "categories" not in plan.typed:
        return Answer(means, {"data.read_as": plan.data.read_as | {text: scale.labels[position]}})
    categories = [dict(category) for category in plan.typed["categories"]]
    categories[position]["also_written_as"] = [*as_list(categories[position].get("also_written_as")), text]
    return Answer(means, {"categories": categories})


def _codes_of(plan: Plan, scale: Labels) -> list[str]:
    """Without the mark for no opportunity, which stands last."""
    owners = (plan.typed, *(each for each in plan.typed.get("behaviors", ()) if isinstance(each, dict)))
    marks = [mark for owner in owners for mark in as_list(owner.get("not_applicable"))]
    return [label for label in scale.labels if label not in marks]


def _as_one_more(plan: Plan, scale: Labels, cell: Cell) -> list[Answer]:
    """Of the lists that need no definition."""
    one_more, more = say("{text} is one more of them.", text=cell), [*_codes_of(plan, scale), cell.text]
    if not plan.has_record or "codes" in plan.typed:
        return [Answer(one_more, {"codes" if plan.has_sessions else "labels": more})]
    behaviors = [dict(each) for each in plan.typed.get("behaviors", ())]
    for typed, behavior in zip(behaviors, plan.behaviors, strict=True):
        if behavior.scale is scale:
            typed["codes"] = more
    return [Answer(one_more, {"behaviors": behaviors})] if behaviors else []


def _unknown_label(problem: Problem, text: str, plan: Plan, scale: Labels) -> Problem:
    nearest = scale.nearest(text)
    cell = Cell(text, is_slip=nearest is not None and is_slip(text, scale.labels[nearest]))
    hint = "" if nearest is None else f"Did you mean {quoted(scale.labels[nearest])}?"
    meant = (
        range(len(scale.labels) if len(scale.labels) <= MOST_LABELS_OFFERED else 0) if nearest is None else [nearest]
    )
    as_spellings = [spelled_also(plan, scale, position, text) for position in meant]
    others = [*_as_one_more(plan, scale, cell), not_rated_answer(plan, text)]
    if words.means_no_opportunity(text):
        answers = [*no_opportunity_answers(plan, text), *reversed(others), *as_spellings]
    elif words.means_not_rated(text):
        answers = [*reversed(others), *no_opportunity_answers(plan, text), *as_spellings]
    else:
        answers = [*as_spellings, *others] if cell.is_slip else [*others, *as_spellings]
    return problem._replace(
        text=say("{text} is not one of the labels.", text=cell),
        advice=[
            hint,
            f"The labels are {listed(list(map(quoted, scale.labels)))}. If this is a slip, correct the cell.",
        ],
        answers=answers,
    )


def _as_a_mark(scale: Occurrence, text: str) -> list[Answer]:
    occurred = {"occurred": [*scale.occurred, text]} | (
        {"did_not_occur": scale.did_not_occur} if scale.did_not_occur else {}
    )
    did_not = {"occurred": scale.occurred, "did_not_occur": [*scale.did_not_occur, text]}
    answers = [
        Answer(say("{text} means that the behavior occurred.", text=Cell(text)), {"data.marks": occurred}),
        Answer(say("{text} means that it did not occur.", text=Cell(text)), {"data.marks": did_not}),
    ]
    return answers[::-1] if text.lower() in words.LISTS["not_occurred"] else answers


def with_answers(problem: Problem, cell: str, plan: Plan) -> Problem:
    text, scale = tidy(cell), plan.scale
    if problem.answers or is_error(text) or len(text) > MAX_NAME_LENGTH:
        return problem
    if problem.code == "unknown_label" and isinstance(scale, Labels):
        return _unknown_label(problem, text, plan, scale)
    if problem.code == "multiple_selections" and isinstance(scale, Labels) and plan.has_sessions:
        return problem._replace(answers=_as_one_more(plan, scale, Cell(text)))
    if isinstance(scale, Occurrence):
        answers = _as_a_mark(scale, text)
        answers.insert(0 if words.means_not_rated(text) else len(answers), not_rated_answer(plan, text))
        return problem._replace(answers=answers)
    if problem.code == "noninteger_count" and len(text) <= LONGEST_MARK and not any(map(str.isdigit, text)):
        return problem._replace(answers=[not_rated_answer(plan, text)])
    return problem
