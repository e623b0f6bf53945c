"""Everything in and around some tables that could say what a score is of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import prod
from pathlib import PurePosixPath
from statistics import median
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ...common.text import distinct, fold, id_key, names_an_answer_key
from ...record.map import Where
from ...record.plan import Plan
from .. import words
from ..checks.copies import original_name
from ..sheets.places import names_at, part_of
from ..sheets.tables import Table, filled
from .clinic import names_beside
from .evidence import BY_ITS_NAMES, evidence_for
from .parts import Part, parts_of, without_common_words

Kind = Literal["given", "file", "tab", "title", "label", "column", "row", "heading"]
OUTSIDE_THE_TABLE = ("given", "file", "tab", "title", "label")
MOST_SPLIT = 200
MOST_TITLES = 3
MOST_MISSING = 0.1
LONG_RUN = 3
MOST_SIDE_BY_SIDE = 4
USUAL_TOTAL = 6


@dataclass(eq=False)
class Facet:
    kind: Kind
    heading: str
    names: list[str]
    """For every score of every table."""
    places: dict[Table, dict[str, Any]] = field(default_factory=dict)
    """As a map has them. A file's or a tab's name has none."""
    said_to_be: str | None = None
    """The key that the record gives it."""
    is_a_part: bool = False
    is_filled_down: bool = False
    are_roles: bool = False
    """In a clinic's log: whether it says only that a score is the technician's or the supervisor's."""
    is_beside: bool = False
    """Whether it names the people in such a role."""
    is_staff: bool = False
    """Whether it names the technician of both of a row's scores."""
    evidence: dict[str, float] = field(default_factory=dict)
    """How much it sounds like each key."""

    @cached_property
    def distinct(self) -> list[str]:
        return distinct(self.names)

    @cached_property
    def codes(self) -> NDArray[np.int64]:
        """A number for each of its names, by which combinations are counted."""
        numbers: dict[str, int] = {}
        code = {name: numbers.setdefault(id_key(name), len(numbers)) for name in dict.fromkeys(self.names)}
        return np.array(list(map(code.__getitem__, self.names)), dtype=np.int64)

    @cached_property
    def runs(self) -> int:
        """How many times its name changes, and one more."""
        return 1 + int(np.count_nonzero(np.diff(self.codes)))

    @property
    def only_describes(self) -> bool:
        """By its heading, such as "Setting" or "Session length". It is the last resort as a key."""
        is_about = (
            self.kind in ("column", "label") and words.is_a_label(self.heading) and words.has(self.heading, "about")
        )
        return is_about and self.evidence["behavior"] < BY_ITS_NAMES

    @property
    def likeliest(self) -> str:
        return max(self.evidence, key=self.evidence.__getitem__)

    def cost_as(self, key: str) -> float:
        return 0 if self.said_to_be == key else self.evidence[self.likeliest] - self.evidence[key]

    @property
    def is_a_clock(self) -> bool:
        """Minutes down the side and seconds across the top name an interval together."""
        return words.has(self.heading, "times") or all(map(words.is_a_time, self.distinct[:5]))


def _at(table: Table, kind: Kind, heading: str, said_to_be: str | None = None, /, **place: Any) -> Facet:
    return Facet(kind, heading, names_at(table, Where.model_construct(**place)), {table: place}, said_to_be)


def _corner(table: Table, plan: Plan) -> int | None:
    """The column whose heading is that of the headings beside it, as "Interval" is of 1, 2, 3 above Ana and Ben."""
    column = next((at for at in reversed(table.stub) if table.header and table.grid.rows[table.header[-1]][at]), None)
    if column is None:
        return None
    corner, beside = table.title(column), list(map(table.title, table.scores))
    key, below = words.key_named(corner), list(filter(None, table.cells(column)))[:20]
    names_those_below = key == words.example_of(below[0] if below else "")
    names_those_below |= key == "observer" and any(title.startswith(f"{corner} ") for title in beside)  # RBT, RBT count
    may_be_names = all(name[0].isalpha() and words.example_of(name) in (None, "observer") for name in below)
    names_those_below |= key == "observer" and len(set(below)) < len(below) and may_be_names
    are_many = len(beside) > len(set(beside)) > max(MOST_SIDE_BY_SIDE, len(set(below)))
    are_units = are_many and may_be_names and not any(map(words.is_a_person, beside))
    may_be_observers = key == "observer" and len(table.header) > 1 and not are_units
    fit = (own == key or (may_be_observers and own != "session") for own in map(words.example_of, beside))
    are_phases = key == "phase" and "phase" in map(words.example_of, beside)
    if not names_those_below and (are_phases or (key in ("session", "observer") and all(fit))):
        return column
    return column if _heads_those_beside(corner, beside, below, plan) else None


def _heads_those_beside(corner: str, beside: list[str], below: list[str], plan: Plan) -> bool:
    """Whether sessions or units stand across the top, and observers below."""
    if any(words.shape_of_id(cell) is not None and words.numbered_as(cell) != "observer" for cell in below):
        return False
    key, are_people = words.key_named(corner), 2 * sum(map(words.is_someone, below)) > len(below)
    numbered = [title for title in beside if words.shape_of_id(title) is not None]
    if 2 * len(numbered) <= len(beside):
        are_many = len(beside) >= 2 * len(below) and not any(map(words.is_a_person, beside))
        are_observers = are_people and (plan.has_sessions or all(map(words.sounds_like_an_observer, below)))
        return key == "unit" and are_observers and are_many  # for kappa, the clips can be named for children
    if key == "session" or words.bare_heading(corner) in ("interval", "trial", "minute", "opportunity"):
        return True
    if "unit" not in (key, *words.keys_hinted(corner)) or words.numbered_as(numbered[0]) == "observer":
        return False
    repeat_the_corner = words.shape_of_id(numbered[0]) == words.words_in(corner)[:1]  # as "Clip 1" does
    are_too_few_for_steps = plan.has_sessions and key == "unit" and len(below) == 2
    are_too_many_for_raters = not plan.has_sessions and len(beside) >= max(10, 3 * len(below))
    by_their_number = numbered[0].isdecimal() and (are_too_few_for_steps or are_too_many_for_raters)
    return (key == "unit" and are_people) or repeat_the_corner or by_their_number


def _is_written_once(table: Table, column: int) -> bool:
    """Only on the first of its rows. Among ids, a rare gap is a slip."""
    cells = [table.grid.rows[row][column] for row in table.rows]
    most_filled = 0.7 if words.key_named(table.title(column)) in ("unit", None) else 1
    is_never_repeated = not any(cell == above != "" for above, cell in pairwise(cells))
    is_a_legend = column > table.scores[-1] and table.grid.follows_an_empty_column(column)
    return bool(cells[0]) and is_never_repeated and not is_a_legend and filled(cells) <= most_filled * len(cells)


def _heads_minutes(table: Table, column: int, plan: Plan) -> bool:
    """ "Min" is no minimum beside a grid's seconds. A record with a layout names its own ids."""
    are_seconds = all(words.is_a_time(table.title(at)) for at in table.scores)
    return words.has(table.title(column), "minutes") and column in table.stub and are_seconds and not plan.layout


def _in_columns(table: Table, plan: Plan) -> Iterator[Facet]:
    said = {at: key for name, key in plan.data.declared_headings().items() for at in table.named(name)}
    corner = _corner(table, plan)
    for column in table.spare:
        title = table.title(column)
        is_a_result = words.is_a_summary(title) or (words.heads_scores(title) and column > table.scores[-1])
        if column not in said and (words.is_remarks(title) or is_a_result) and not _heads_minutes(table, column, plan):
            continue
        is_the_corner = column not in said and (column == corner or table.is_titled(column))
        facet = _at(table, "column", "" if is_the_corner else title, said.get(column), column=table.reference(column))
        if not all(table.cells(column)) and (plan.data.fill_down or _is_written_once(table, column)):
            facet.names, facet.is_filled_down = (
                names_at(table, Where(column=table.reference(column)), fill_down=True),
                True,
            )
        yield facet


def _in_rows(table: Table, plan: Plan) -> Iterator[Facet]:
    """The rows of headings, and any other that holds names."""
    rows, said = table.grid.rows, {id_key(name): key for name, key in plan.data.declared_headings().items()}
    if not table.header:
        yield _at(table, "heading", "", heading=1)
    for level, row in enumerate(table.header, 1):
        corner = next(filter(None, (rows[row][at] for at in reversed(table.stub))), "")
        if row == table.header[-1]:
            is_its_label = _corner(table, plan) is not None
        else:
            is_its_label = words.is_a_key_word(corner) and any(rows[table.header[-1]][at] for at in table.stub)
        said_to_be = said.get(table.grid.address(row)) or (said.get(id_key(corner)) if is_its_label else None)
        yield _at(table, "heading", corner if is_its_label else "", said_to_be, heading=level)
    for row in (row for row, role in table.other_rows.items() if role == "names"):
        yield _at(
            table, "row", table.first_text(row), said.get(id_key(table.first_text(row))), row=table.first_text(row)
        )


def _around(table: Table) -> Iterator[Facet]:
    contexts = table.contexts.values()
    for key, name in table.piece.given.items():
        yield Facet("given", key, [name] * table.size, said_to_be=key)
    for label in dict.fromkeys(label for context in contexts for label in context.labels):
        yield _at(table, "label", label, label=label.capitalize())
    for level in range(min(MOST_TITLES, max((len(context.titles) for context in contexts), default=0))):
        yield _at(table, "title", "", title=level + 1)
    path = PurePosixPath(table.grid.source.name)
    for name in (original_name(path.stem), *reversed(path.parts[-4:-1])):
        yield Facet("file", "", [name] * table.size)
    yield Facet("tab", "", [original_name(table.grid.sheet or "")] * table.size)


def _identity(facet: Facet, table: Table) -> object:
    """What makes it the same facet in another table, where it may be headed otherwise or stand elsewhere."""
    if facet.kind == "heading":
        return "heading", len(table.header) - facet.places[table]["heading"]
    if facet.kind in ("given", "file", "tab", "title"):
        return facet.kind, facet.said_to_be
    is_of_units = words.keys_hinted(facet.heading)[:1] == ("unit",)
    return facet.said_to_be or words.key_named(facet.heading) or ("unit" if is_of_units else fold(facet.heading))


def _of_all(tables: Sequence[Table], plan: Plan) -> list[Facet]:
    facets: dict[object, Facet] = {}
    size = 0
    for table in tables:
        seen: Counter[object] = Counter()
        for own in (*_in_columns(table, plan), *_in_rows(table, plan), *_around(table)):
            seen[identity := _identity(own, table)] += 1
            facet = facets.setdefault((identity, seen[identity]), replace(own, names=[], places={}))
            facet.names += [""] * (size - len(facet.names)) + own.names
            facet.places |= own.places
            facet.is_filled_down |= own.is_filled_down
            facet.said_to_be = facet.said_to_be or own.said_to_be
        size += table.size
    for facet in facets.values():
        facet.names += [""] * (size - len(facet.names))
    return list(facets.values())


def _place_for(part: Part) -> dict[str, Any] | None:
    """What a map adds to a place to get just this part. A date or a number fits next week's too."""
    otherwise = {"otherwise": part.otherwise} if part.otherwise else {}
    listed = [name for name in dict.fromkeys(part.names.values()) if name != part.otherwise]
    options: list[dict[str, Any]] = [{"part": "date"}, {"part": "number"}, {"one_of": listed}]
    for place in (option | otherwise for option in options):
        where = Where.model_construct(None, **place)
        if all(id_key(part_of(text, where)) == id_key(name) for text, name in part.names.items()):
            return place
    return None


def _varying_parts(whole: Facet, plan: Plan) -> list[Part]:
    """Empty where the text is better taken whole."""
    texts = list(filter(None, dict.fromkeys(whole.names)))
    is_a_name = whole.kind in ("file", "tab")
    is_one_thing = whole.kind != "heading" and words.key_named(whole.heading) in ("unit", "observer")
    is_one_thing |= all(map(words.is_a_time, texts))
    are_declared = whole.kind == "heading" and (plan.data.holds_counts or (plan.data.observers and not plan.behaviors))
    if whole.said_to_be or is_one_thing or are_declared or (len(texts) > MOST_SPLIT and not is_a_name):
        return []
    parts = parts_of(texts, plan)
    varying = [
        part for part in parts if len(distinct(part.names.values())) > 1 or (part.heading == "behavior" and parts[1:])
    ]
    if is_a_name:
        return [part if part.heading else without_common_words(part) for part in varying]
    if whole.kind == "column":
        has_people = any(
            part.heading == "observer" or all(map(words.is_a_person, part.names.values())) for part in varying
        )
        return varying if has_people and len(varying) > 1 else []
    if any("" in part.names.values() for part in varying):
        return []
    is_sparse = prod(len(distinct(part.names.values())) for part in varying) > 2 * len(texts)
    people = [part for part in varying if all(map(words.is_a_person, part.names.values()))]
    may_be_steps = whole.kind == "heading" and not people and all(words.shape_of_id(text) is None for text in texts)
    if is_sparse and (may_be_steps or all(map(words.is_prose, texts))) and not any(part.heading for part in varying):
        return []  # sentences that share a word or two, as "Wet hands" and "Dry hands" do
    if len(varying) == 2 and len(people) == 1 and all(text.endswith(")") for text in texts) and not plan.layout:
        is_a_role_each = all(len(distinct(part.names.values())) == len(texts) for part in varying)
        varying = people if is_a_role_each else varying  # "Maria (RBT)" beside "Dana (BCBA)"
    if whole.kind == "title" and len(varying) > 1 and not plan.layout:
        return [part if part.heading else without_common_words(part) for part in varying]
    if len(varying) > 1 or plan.layout:
        return varying * (len(varying) > 1)
    bare = [without_common_words(part) for part in varying]  # "Duration - Ana" beside "Duration - Ben"
    return [
        part
        for part in bare
        if (whole.kind == "title" and part.heading) or all(map(words.is_a_person, part.names.values()))
    ]


def _split(whole: Facet, plan: Plan) -> list[Facet]:
    facets = []
    for part in _varying_parts(whole, plan):
        is_all_of_it = all(text.rstrip(")") == name.rstrip(")") for text, name in part.names.items())
        extra = _place_for(part) if whole.places else {}
        if is_all_of_it or extra is None:
            return [whole]
        names = [part.names.get(text, "") for text in whole.names]
        places = {table: place | extra for table, place in whole.places.items()}
        facets.append(replace(whole, heading=part.heading, names=names, places=places, is_a_part=True))
    return facets or [whole]


def _names_enough(facet: Facet, cells: Sequence[str], width: int) -> bool:
    """A column of ids may lack a few, which the reader will ask about."""
    if facet.said_to_be or "" not in facet.names or not facet.distinct:
        return bool(facet.distinct)
    missing = sum(1 for name, cell in zip(facet.names, cells, strict=True) if cell and not name)
    holds_ids = facet.kind == "column" and words.key_named(facet.heading) in ("unit", "session")
    return missing <= (MOST_MISSING * filled(cells) + 2 * width if holds_ids else 0)


def _add_evidence_of_order(facet: Facet, rows: int, *, may_be_behaviors: bool) -> None:
    """A session's or a learner's name stands in long runs, and a unit's comes again and again."""
    are_words = words.shape_of_id(first := facet.distinct[0]) is None
    are_codes = first[0].isalpha() and words.example_of(first) is None  # such as B1 and B2
    if facet.runs <= len(facet.distinct):
        keys = ["session", "participant"]
    elif may_be_behaviors and (are_words or are_codes):  # so may the parts of a day, so that takes a hint too
        keys = ["behavior"] if "behavior" in words.keys_hinted(facet.heading) else []
    else:
        keys = ["session" if rows >= LONG_RUN * facet.runs and not are_words else "unit"]
    for key in keys if 3 * len(facet.distinct) < rows else ():
        facet.evidence[key] += 1.5


def _is_added_up(facet: Facet, table: Table) -> bool:
    """Whether a total stands where its next name would."""
    if facet.kind == "heading":
        return any("total" in words.words_in(table.title(at)) for at in table.spare)
    return facet.kind == "column" and any("total" in words.words_in(table.first_text(row)) for row in table.other_rows)


def _are_totals(cells: Sequence[str]) -> bool:
    """Counts as large as these are more often of whole sessions than of intervals."""
    counts = [int(cell) for cell in cells[:200] if cell.isdecimal()]
    return bool(counts) and median(counts) >= USUAL_TOTAL


def _explain_by_labels(facets: Sequence[Facet]) -> None:
    """The tab "Aiden" is of a participant, and of no observer, where "Client: Aiden" stands in it."""
    named = [each for each in facets if each.kind in ("label", "column") and words.key_named(each.heading)]
    for facet in (each for each in facets if each.kind in ("file", "tab", "title") and len(each.distinct) > 1):
        for twin in named:
            if twin.distinct == facet.distinct and np.array_equal(twin.codes, facet.codes):
                facet.evidence = dict(twin.evidence)


def _find_the_staff(facets: Sequence[Facet], table: Table) -> None:
    """A clinic's log has dates, and several people in one role."""
    if not any(words.day_of(each.distinct[0]) for each in facets):
        return
    columns = {each.heading: each for each in facets if each.kind == "column"}
    for roles in (each for each in facets if each.kind in ("heading", "column") and len(each.distinct) == 2):
        headings = list(names_beside(roles.distinct, table, is_long=roles.kind == "column").values())
        if headings and (staff := columns.get(headings[0])) and len(staff.distinct) > 1 + (roles.kind == "column"):
            roles.said_to_be, roles.are_roles, staff.is_staff = "observer", True, roles.kind == "heading"
            for facet in filter(None, map(columns.get, headings)):
                facet.is_beside = True
            return


def facets_of(tables: Sequence[Table], cells: Sequence[str], plan: Plan, *, are_amounts: bool) -> list[Facet]:
    wholes = [facet for facet in _of_all(tables, plan) if _names_enough(facet, cells, len(tables[0].scores))]
    facets = [facet for whole in wholes for facet in _split(whole, plan)]
    has_a_key = plan.has_a_key or any(names_an_answer_key(name) for facet in facets for name in facet.distinct[:50])
    has_sessions = any(words.key_named(each.heading) == "session" and len(each.distinct) > 1 for each in facets)
    are_totals = are_amounts and not (plan.layout or has_sessions or plan.times_responses) and _are_totals(cells)
    for facet in facets:
        # What is counted or timed under a name is a behavior, unless the sheet adds those up.
        may_be_behaviors = are_amounts and not (plan.times_responses or _is_added_up(facet, tables[0]))
        place = "outside" if facet.kind in OUTSIDE_THE_TABLE else "column" if facet.kind == "column" else "heading"
        heading = facet.heading
        if has_a_key and words.bare_heading(heading) in ("month", "quarter", "check"):
            heading = "phase"  # against a key, each month's check is a phase
        facet.evidence = evidence_for(heading, facet.distinct[:50], place, plan, may_be_behaviors=may_be_behaviors)
        if facet.kind == "column" and not words.key_named(heading):
            _add_evidence_of_order(facet, len(cells) // len(tables[0].scores), may_be_behaviors=may_be_behaviors)
        is_open = words.key_named(heading) is None and words.keys_hinted(heading) != ("unit",) and not facet.is_a_clock
        if are_totals and is_open and heading and words.shape_of_id(facet.distinct[0]) is not None:
            facet.evidence["session"] = max(facet.evidence["session"], facet.evidence["unit"] + 0.5)
    _explain_by_labels(facets)
    if plan.has_sessions and not plan.layout:
        _find_the_staff(facets, tables[0])
    return facets
