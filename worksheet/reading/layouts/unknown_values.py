"""The answers to a cell that cannot be read: what the record could say that it means."""

from ...common.cells import is_error
from ...common.limits import MAX_NAME_LENGTH
from ...common.text import is_slip, listed, quoted, tidy
from ...common.wording import Answer, Cell, say
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence, Problem

MOST_LABELS_OFFERED = 6
LONGEST_MARK = 12


def not_rated_answer(plan: Plan, text: str) -> Answer:
    return Answer(
        say("{text} means that the observer did not rate.", text=Cell(text)), plan.adding("not_rated", [text])
    )


def spelled_also(plan: Plan, scale: Labels, position: int, text: str) -> Answer:
    categories = [dict(category) for category in plan.typed["categories"]]
    others = categories[position].get("also_written_as") or []
    categories[position]["also_written_as"] = [*([others] if isinstance(others, str) else others), text]
    words = say("{text} means {label}.", text=Cell(text), label=quoted(scale.labels[position]))
    return Answer(words, {"categories": categories})


def _unknown_label(problem: Problem, text: str, plan: Plan, scale: Labels) -> Problem:
    nearest = scale.nearest(text)
    cell = Cell(text, is_slip=nearest is not None and is_slip(text, scale.labels[nearest]))
    hint = "" if nearest is None else f"Did you mean {quoted(scale.labels[nearest])}?"
    answers = [not_rated_answer(plan, text)]
    if "categories" in plan.typed and nearest is not None:
        answers.insert(0, spelled_also(plan, scale, nearest, text))
    elif "categories" in plan.typed and len(scale.labels) <= MOST_LABELS_OFFERED:
        answers += [spelled_also(plan, scale, position, text) for position in range(len(scale.labels))]
    for key in ("codes", "labels"):  # lists that need no definition
        if key in plan.typed:
            answers.append(Answer(say("{text} is one more of them.", text=cell), {key: [*scale.labels, text]}))
    if "behaviors" in plan.typed and plan.has_record:
        behaviors = [dict(each) for each in plan.typed["behaviors"]]
        for typed, behavior in zip(behaviors, plan.behaviors, strict=True):
            if behavior.scale is scale:
                typed["codes"] = [*scale.labels, text]
        answers.append(Answer(say("{text} is one more of them.", text=cell), {"behaviors": behaviors}))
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
    return [
        Answer(say("{text} means that the behavior occurred.", text=Cell(text)), {"data.marks": occurred}),
        Answer(say("{text} means that it did not.", text=Cell(text)), {"data.marks": did_not}),
    ]


def with_answers(problem: Problem, cell: str, plan: Plan) -> Problem:
    text, scale = tidy(cell), plan.scale
    if problem.answers or is_error(text) or len(text) > MAX_NAME_LENGTH:
        return problem
    if problem.code == "unknown_label" and isinstance(scale, Labels):
        return _unknown_label(problem, text, plan, scale)
    if isinstance(scale, Occurrence):
        return problem._replace(answers=[*_as_a_mark(scale, text), not_rated_answer(plan, text)])
    if problem.code == "noninteger_count" and len(text) <= LONGEST_MARK and not any(map(str.isdigit, text)):
        return problem._replace(answers=[not_rated_answer(plan, text)])
    return problem
