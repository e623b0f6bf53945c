"""Which behavior each column or row of a study's sheet is of."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from ...common.stops import MOST_ANSWERS, Place, Stop, Stopped
from ...common.text import closest, id_key, listed, quoted, tidy
from ...common.wording import Answer, Cell, Text, say
from ...record.plan import Behavior, Plan
from ..sheet import Sheet
from .column_answers import leave_out
from .structure import filled_down
from .words import names_remarks

_MEASURE = re.compile(r"\s*(\([^)]*\)|\b(count|frequency|freq|duration|seconds))$", re.IGNORECASE)


def behavior_in(heading: str, plan: Plan) -> Behavior | None:
    """Of a heading such as "Tantrum" or "Tantrum (s)"."""
    return plan.behavior_named(heading) or plan.behavior_named(_MEASURE.sub("", heading))


def _behavior_and_observer(heading: str, plan: Plan) -> tuple[Behavior, str] | None:
    """Of a heading such as "Tantrum Ana" or "Ana: Tantrum"."""
    for gap in re.finditer(r"[\s_:/,(–-]+", heading):
        left, right = heading[: gap.start()], heading[gap.end() :]
        for own, rest in ((left, right), (right, left)):
            if (behavior := behavior_in(own, plan) or plan.behavior_named(own.rstrip(")"))) and rest:
                return behavior, rest.rstrip(")")
    return None


def join_two_row_header(sheet: Sheet, plan: Plan) -> None:
    """Behaviors above their observers, or observers above their behaviors."""
    rows, header = sheet.grid.rows, sheet.header
    for upper in (header - 1, header) if header is not None else ():
        if upper < 0 or upper + 1 >= len(rows) or any(map(plan.is_value, filter(None, rows[upper + 1]))):
            continue
        pairs = list(zip(filled_down(rows[upper]), rows[upper + 1], strict=True))
        are_joined = [
            bool(above and below and (behavior_in(above, plan) or behavior_in(below, plan))) for above, below in pairs
        ]
        if sum(are_joined) > 1:
            sheet.headings = [
                tidy(" ".join(pair) if is_joined else pair[1] or own)
                for pair, is_joined, own in zip(pairs, are_joined, rows[upper], strict=True)
            ]
            sheet.header, sheet.rows = upper + 1, list(range(upper + 2, len(rows)))
            return


def take_behavior_columns(sheet: Sheet, plan: Plan) -> None:
    """Where each behavior has columns of its own."""
    listed_observers = set(map(id_key, plan.data.observers))
    for column in sheet.spare:
        heading, kind = sheet.headings[column], plan.layout.value_columns
        if kind == "one" and (behavior := behavior_in(heading, plan)):
            sheet.values[column], sheet.column_keys[column] = "", {"behavior": behavior.name}
        found = _behavior_and_observer(heading, plan) if kind == "observers" else None
        if found and (not listed_observers or id_key(found[1]) in listed_observers):
            sheet.values[column], sheet.column_keys[column] = found[1], {"behavior": found[0].name}


def _spelled_also(plan: Plan, name: str, text: str) -> Answer:
    behaviors = [dict(each) for each in plan.typed["behaviors"]]
    for typed, behavior in zip(behaviors, plan.behaviors, strict=True):
        if behavior.name == name:
            typed["also_written_as"] = [*behavior.spellings[1:], text]
    return Answer(say("{text} is {name}.", text=Cell(text), name=quoted(name)), {"behaviors": behaviors})


def _columns_of_values(sheet: Sheet, plan: Plan) -> list[int]:
    spare = (at for at in sheet.spare if sheet.headings[at] and not names_remarks(sheet.headings[at]))
    return [at for at in spare if any(map(plan.is_value, set(filter(None, sheet.cells(at)))))]


def columns_naming_behaviors(sheet: Sheet, plan: Plan) -> list[int]:
    return [
        at
        for at in sheet.spare
        if not names_remarks(sheet.headings[at]) and any(map(plan.behavior_named, set(sheet.cells(at))))
    ]


def no_behavior_named(sheet: Sheet, plan: Plan) -> Stopped:
    answers = [
        Answer(
            say("{column} names the behaviors.", column=sheet.describe(at)),
            {"data.behavior_column": sheet.reference(at)},
        )
        for at in columns_naming_behaviors(sheet, plan)
    ]
    names = listed([quoted(each.name) for each in plan.behaviors], word="or")
    advice: list[Text] = [
        say('Head each column with its behavior, and its observer where it has one, as "Tantrum Ana".'),
        say("A heading that is spelled otherwise can be given under {behaviors}, as “also written as”."),
    ]
    return Stopped(
        "columns", sheet.place(), f"Nothing says which values are of {names}.", "" if answers else advice, answers
    )


def unknown_behaviors(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """Leaves in the sheet only the rows of the record's behaviors."""
    if not (plan.behaviors and sheet.has("behavior")):
        return
    left_out = set(map(id_key, plan.sessions.ignore_codes))
    is_known = cache(lambda name: not name or plan.behavior_named(name) is not None)
    unknown: dict[str, list[int]] = {}
    for row in sheet.rows:
        if not is_known(name := sheet.key_of(row, "behavior")):
            unknown.setdefault(id_key(name), []).append(row)
    for key, rows in unknown.items():
        if key not in left_out:
            first, *others = (sheet.grid.place(row, sheet.keys.get("behavior", [None])[0]) for row in rows)
            yield replace(unknown_behavior(sheet.key_of(rows[0], "behavior"), first, plan), also=others)
    sheet.rows = [row for row in sheet.rows if is_known(sheet.key_of(row, "behavior"))]


def unknown_behavior(text: str, place: Place, plan: Plan) -> Stop:
    names = [behavior.name for behavior in plan.behaviors]
    nearest = closest(text, names)
    answers = [Answer("It is no behavior of this report.", plan.adding("ignore_codes", [text]))]
    if plan.has_record:
        as_one = [_spelled_also(plan, name, text) for name in ([nearest] if nearest else names[: MOST_ANSWERS - 1])]
        answers = [*as_one, *answers] if nearest else [*answers, *as_one]
    problem = say("{text} is not one of the behaviors.", text=Cell(text, is_slip=nearest is not None))
    return Stop("unknown_label", place, problem, say("If it is one more, add it under {behaviors}."), answers)


def behaviors_without_a_column(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """A behavior that another file of the same participant has, or that no file has, is not taken to be absent."""
    own = {sheet: {keys.get("behavior") for keys in sheet.column_keys.values()} - {None} for sheet in sheets}
    anywhere = set().union(*own.values())
    of_participant: defaultdict[str, set[str | None]] = defaultdict(set)
    for sheet, names in own.items():
        of_participant[id_key(sheet.given.get("participant", ""))] |= names
    for sheet in (sheet for sheet in sheets if own[sheet] and "behavior" not in sheet.given):
        expected = of_participant[id_key(sheet.given.get("participant", ""))]
        for name in (each.name for each in plan.behaviors if each.name not in own[sheet]):
            if name in expected or name not in anywhere:
                others = [sheet.headings[at] for at in _columns_of_values(sheet, plan)]
                others.sort(key=lambda heading: heading != closest(name, others))
                is_one_column = plan.layout.value_columns == "one" and plan.has_record
                answers = [_spelled_also(plan, name, heading) for heading in others[:MOST_ANSWERS] if is_one_column]
                advice = "If it was not recorded here, give it a column that is empty or marked as not rated."
                yield Stop("columns", sheet.place(), f"There is no column for {quoted(name)}.", advice, answers)


def repeated_behavior_columns(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    seen = set()
    for column, keys in sheet.column_keys.items() if plan.layout.value_columns == "one" else ():
        if keys["behavior"] in seen:
            problem = say("{column} is a second column for that behavior.", column=sheet.describe(column))
            yield Stop("columns", sheet.place(column), problem, "", [leave_out(sheet, plan, column)])
        seen.add(keys["behavior"])


def by_behavior(sheet: Sheet, plan: Plan) -> Iterator[tuple[str | None, Sheet]]:
    """The part of the sheet that each behavior has, after its name."""
    if not plan.behaviors:
        yield None, sheet
        return
    named = cache(plan.behavior_named)
    for behavior in plan.behaviors:
        rows, values = sheet.rows, sheet.values
        if sheet.has("behavior"):
            rows = [row for row in rows if named(sheet.key_of(row, "behavior")) is behavior]
        else:
            values = {at: name for at, name in values.items() if sheet.column_keys[at]["behavior"] == behavior.name}
        if rows and values:
            yield behavior.name, replace(sheet, rows=rows, values=values)
