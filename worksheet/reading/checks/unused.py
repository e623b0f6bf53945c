"""Cells that the map does not use, and that say that the scores are not of what they are read as."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...common.stops import Place, Stop
from ...common.text import id_key, number
from ...common.wording import Answer, Cell, say
from ...record.map import Where
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence
from .. import words
from ..sheets.formulas import columns_as_lines, formula_of
from ..sheets.lines import row_names
from ..sheets.places import names_at, said_at
from ..sheets.reader import MISFIT
from ..sheets.tables import Table, filled
from . import chance
from .partners import may_be_one_date

_WIDER_KEYS = {"participant": (), "behavior": ("participant",), "session": ("participant", "behavior")}


class _Source(NamedTuple):
    """A column or a label that names a participant, a behavior or a session."""

    key: str
    heading: str
    where: Where

    def place(self, table: Table, index: int) -> Place:
        row = table.spot(index)[0]
        said = said_at(table, self.where, row) if self.where.label else None
        return table.grid.place(*said[1:]) if said else table.grid.place(row, table.named(self.where.column or "")[0])

    def leave_out(self, meaning: str, plan: Plan) -> Answer:
        return Answer(
            f"Pass over it: {meaning}.",
            plan.adding("ignore_columns" if self.where.column else "ignore_rows", [self.heading]),
        )


def _are_side_by_side(tables: Sequence[Table]) -> bool:
    return any(where.heading for where in tables[0].places.get("observer", ()))


def _sources(table: Table, plan: Plan) -> Iterator[_Source]:
    for column in table.spare:
        if (key := words.key_named(table.title(column))) in _WIDER_KEYS:
            yield _Source(key or "", table.reference(column), Where(column=table.reference(column)))
    used = {id_key(where.label) for places in table.places.values() for where in places if where.label}
    ignored = set(map(id_key, plan.data.ignore_rows))
    for label, said in next((context.labels for context in table.contexts.values()), {}).items():
        is_settled = label in used | ignored or ignored & row_names(table, said.row)
        if (key := words.key_named(label)) in _WIDER_KEYS and not is_settled:
            yield _Source(key or "", label, Where(label=label))


def of_different_things(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Two scores of one unit that are of different days, learners or behaviors, as their own sheets say."""
    seen: dict[object, tuple[str, Table, int]] = {}
    for table in tables if len(tables) > 1 or len(tables[0].scores) == 1 else ():
        # Separate items can be rated on any day.
        for source in (
            each for each in _sources(table, plan) if plan.has_sessions or not words.has(each.heading, "days")
        ):
            keys = [table.names[key] for key in ("participant", "behavior", "session", "unit") if key in table.names]
            texts = names_at(table, source.where, fill_down=True)
            for index, (text, *unit) in enumerate(zip(texts, *keys, strict=True)):
                other, first, at = seen.setdefault((source.heading.lower(), *unit), (text, table, index))
                if text and other and id_key(text) != id_key(other) and not _is_one_day(text, other):
                    problem = say(
                        "The {heading} is {text} here, but {other} in {place}, which is read as the same.",
                        heading=Cell(source.heading, is_slip=True),
                        text=Cell(text),
                        other=Cell(other),
                        place=source.place(first, at).text,
                    )
                    advice = (
                        "If the observers watched different learners or sessions, use the records that belong together."
                    )
                    answer = source.leave_out("the observers scored the same thing", plan)
                    yield Stop("columns", source.place(table, index), problem, advice, [answer])
                    break


def _is_one_day(first: str, second: str) -> bool:
    return may_be_one_date(first, second) or (words.day_of(first) or first) == (words.day_of(second) or second)


def unlike_its_name(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """A column that repeats what the file's name says has to agree with it."""
    for table in tables:
        for source in _sources(table, plan):
            given = table.piece.given.get(source.key, "")
            for index, text in enumerate(names_at(table, source.where) if given.isdecimal() else ()):
                if text.isdecimal() and int(text) != int(given) and words.bare_heading(source.heading) == source.key:
                    problem = say(
                        "The {key} is {text} here, but {given} by the name of the file or the sheet.",
                        key=source.key,
                        text=Cell(text),
                        given=Cell(given),
                    )
                    answer = source.leave_out("go by the name", plan)
                    yield Stop("columns", source.place(table, index), problem, "If it is a slip, correct it.", [answer])
                    break


def keys_lacking(tables: Sequence[Table], _plan: Plan) -> Iterator[Stop]:
    for key in ("participant", "session", "phase"):
        having = [table for table in tables if key in table.names]
        if having and (lacking := [table.place() for table in tables if key not in table.names and table.rows]):
            problem = f"Nothing gives the {key} here, as it does for {having[0].grid.name}."
            advice = f"Give every file or sheet its {key}, in a column or by its name."
            yield Stop("columns", lacking[0], problem, advice, also=lacking[1:])


def several_participants(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """A map that was made for one learner's sheet would add a second learner's sessions to the first's."""
    first: dict[str, str] = {}
    for table in tables if plan.data.map and plan.has_sessions else ():
        for source in (
            each for each in _sources(table, plan) if each.key == "participant" and each.key not in table.names
        ):
            for index, text in enumerate(names_at(table, source.where)):
                if text and id_key(first.setdefault(source.heading, text)) != id_key(text):
                    problem = say(
                        "{text} and {other} are read as one participant.",
                        text=Cell(text),
                        other=Cell(first[source.heading]),
                    )
                    yield Stop(
                        "columns", source.place(table, index), problem, MISFIT, [source.leave_out("they are one", plan)]
                    )
                    return


def observers_passed_over(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """A column beside the observers' that holds no known score, but is named like one of them or rates as they do."""
    for table in tables if _are_side_by_side(tables) and not plan.data.observers else ():
        # With one for each column of scores, "Observer 1" and "Observer 2" hold the names.
        numbered = [at for at in table.spare if words.numbered_as(table.title(at)) == "observer"]
        for column in (
            column for column in table.spare if column > table.scores[0] or words.is_a_person(table.title(column))
        ):
            title, cells = table.title(column), table.cells(column)
            if (
                words.is_a_label(title)
                or words.is_remarks(title)
                or words.is_a_summary(title)
                or words.has(title, "measures")
                or 2 * filled(cells) < len(cells)
            ):
                continue
            is_named_so = words.is_a_person(title) or (column in numbered and len(numbered) != len(table.scores))
            if (is_named_so and not any(map(words.is_a_person, cells))) or chance.goes_with(
                cells, table.cells(table.scores[0])
            ):
                answers = [
                    Answer(
                        "It is an observer's, in codes of their own.",
                        plan.adding("real_observers", [table.reference(column)]),
                    ),
                    Answer(
                        "Leave it out: it is no observer's.", plan.adding("ignore_columns", [table.reference(column)])
                    ),
                ]
                problem = say("{column} holds no known score, but may be an observer's.", column=table.describe(column))
                kinds = set(map(words.words_in, cells))  # whatever their spelling
                has_more_values = len(kinds) > len(set(table.score_cells()))  # as a tally of the others has
                yield Stop("columns", table.place(column), problem, "", answers[::-1] if has_more_values else answers)


def frequencies(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Each combination of ratings stands once, beside the number of units that got it."""
    for table in tables if isinstance(plan.scale, Labels | Occurrence) and _are_side_by_side(tables) else ():
        has_ids = any(where.column for where in table.places.get("unit", ()))
        rows = {tuple(table.grid.rows[row][at] for at in table.scores) for row in table.rows[:200]}
        for column in table.spare if len(rows) == len(table.rows) > 2 and len(table.scores) > 1 and not has_ids else ():
            cells = table.cells(column)
            if all(map(str.isdigit, cells)) and not chance.counts_up(cells, 3) and not set(cells) <= {"0", "1"}:
                problem = say("{column} may say how many units each row stands for.", column=table.describe(column))
                advice = "If it does, this is a cross table in another form. List each unit on a row of its own."
                answer = Answer(
                    "Leave it out: each row is just one unit.", plan.adding("ignore_columns", [table.reference(column)])
                )
                yield Stop("columns", table.place(column), problem, advice, [answer])


def totals_among_counts(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Where the categories were found in the headings, and not written down beforehand."""
    are_found = plan.data.map or not plan.has_record
    for table in tables if "category" in tables[0].places and are_found else ():
        columns = columns_as_lines(table, table.scores)
        rows = set(zip(*(line.cells for line in columns), strict=True))
        if (
            len(rows) > 1
            and all(sum(number(cell) or 0 for cell in row) == 100 for row in rows)
            and not plan.confirms("100")
        ):
            answer = Answer("Each unit has 100 ratings.", plan.adding("real_units", ["100"]))
            problem = "Every row adds up to 100, so these may be percentages."
            yield Stop("columns", table.place(), problem, "If so, type the numbers of observers.", [answer])
        for line in columns if len(rows) > 2 else ():
            others = [each for each in columns if each is not line]
            if formula_of(line, others, plan) == "sum" and not plan.confirms(name := table.reference(line.at)):
                is_a_sum = say("{column} is the sum of the others in every row.", column=table.describe(line.at))
                answers = [
                    Answer("Leave it out: it is no category.", plan.adding("ignore_columns", [name])),
                    Answer("It is a category.", plan.adding("real_units", [name])),
                ]
                yield Stop("columns", table.place(line.at), is_a_sum, "", answers)


def observer_left(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Where an empty cell means none, only a remark can show that nobody was watching."""
    for table in tables if plan.data.empty_means_none and not plan.excluded else ():
        names = {word for name in set(table.names.get("observer", ())) for word in words.words_in(name)} | {"observer"}
        remarks = (at for at in table.columns if at not in table.scores and words.has(table.title(at), "remarks"))
        for row, column in ((row, at) for at in remarks for row in table.rows):
            remark, address = table.grid.rows[row][column], table.grid.address(row)
            who = [word for word in words.words_in(remark) if word in names and not word.isdigit()]
            if who and words.has(remark, "absent") and not plan.confirms(address):
                problem = say(
                    "This remark suggests that {who} was not watching, but an empty cell counts as no behavior.",
                    who=Cell(who[0].title()),
                )
                advice = say("List what they did not watch under {exclusions}, or delete those rows.")
                answer = Answer("They watched throughout.", plan.adding("real_units", [address]))
                yield Stop("missing_rating", table.grid.place(row, column), problem, advice, [answer])


def exclusions_by_position(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    for table in tables if plan.excluded.name_units else ():
        gaps = [row for row in table.rows[1:] if table.grid.follows_an_empty_row(row) or row - 1 in table.other_rows]
        if gaps and all(where.position for where in table.places.get("unit", ())) and table.places.get("unit"):
            problem = "The units have no ids, and a row above this is no unit, so an exclusion's number is unclear."
            yield Stop("columns", table.grid.place(gaps[0]), problem, 'Add a column of ids, headed "unit".')


CHECKS = (
    keys_lacking,
    of_different_things,
    unlike_its_name,
    several_participants,
    observers_passed_over,
    frequencies,
    totals_among_counts,
    observer_left,
    exclusions_by_position,
)
