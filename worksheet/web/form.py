"""The form's fields, from the record models, each with its value and its stops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..common.stops import Stop
from ..common.wording import KeyPath
from ..record.fields import Part, Shape
from ..record.layouts import LAYOUTS
from . import values as convert
from .draft import CARRIED, GRID_FILE, Draft
from .words import PageWords, choice_in_words

_PAIR_TITLES = {"files": ("Observer", "File"), "sessions_conducted": ("Phase", "Sessions")}


@dataclass
class Problem:
    """A stop in the form's own words, and the id of what it stands beside."""

    where: str
    message: str
    fix: str
    target: str
    answers: list[tuple[str, str]]


@dataclass
class Field:
    key: KeyPath
    title: str
    help: str
    kind: str
    required: bool
    value: Any
    choices: dict[str, str] = field(default_factory=dict)
    children: list["Field"] = field(default_factory=list)
    rows: list[list["Field"]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str:
        return ".".join(map(str, ("r", *self.key)))

    @property
    def in_use(self) -> bool:
        return not convert.is_blank(self.value) or any(each.problems for each in self.walk())

    @property
    def classes(self) -> str:
        """Lets the stylesheet hide a field under the layouts that have no use for it."""
        unused = [
            name for name, layout in LAYOUTS.items() if self.key[0] == "data" and self.key[-1] in layout.unused_keys
        ]
        return " ".join(f"not-{layout}" for layout in unused)

    def walk(self) -> Iterator["Field"]:
        yield self
        for child in (*self.children, *(cell for row in self.rows for cell in row)):
            yield from child.walk()


def _member(model: type[Part], key: KeyPath, shape: Shape, value: Any, draft: Draft) -> Field:
    info = model.model_fields[str(key[-1])]
    made = Field(key, info.title or "", info.description or "", shape.kind, info.is_required(), value)
    return _filled(made, shape, draft)


def _filled(made: Field, shape: Shape, draft: Draft) -> Field:
    key, value = made.key, made.value
    if shape.model:
        made.children = [_member(shape.model, (*key, k), s, value[k], draft) for k, s in convert.members(shape)]
    elif columns := convert.row_shapes(shape):
        made.kind = "rows"
        for at, row in enumerate(value):
            if shape.item and shape.item.model:
                cells = [_member(shape.item.model, (*key, at, k), s, row[k], draft) for k, s in columns.items()]
            else:
                titled = zip(columns.items(), _PAIR_TITLES[str(key[-1])], strict=True)
                cells = [
                    _filled(Field((*key, at, k), title, "", s.kind, True, row[k]), s, draft) for (k, s), title in titled
                ]
            made.rows.append(cells)
    elif len(shape.choices) == 1:
        made.kind = "fixed"  # nothing to ask under this method, but the value is kept for another
    elif shape.kind == "file":
        made.choices, made.help = {name: name for name in draft.files}, "One of the files added above."
        if value and value not in draft.files:
            made.choices[value] = f"{value} (not added yet)"
    elif choices := shape.offered:
        if key == ("criterion", "measure"):
            choices = draft.model.MEASURES
        elif key == ("data", "layout"):
            layouts = tuple(layout for layout in LAYOUTS if layout != "counts" or draft.takes_counts)
            choices, made.help = layouts, "How the table is arranged. It is never guessed."
        # A value that an opened record misspelled stays on show, so that it gets its stop and is not lost.
        offered = (*choices, *filter(None, value if shape.item else [value]))
        made.choices = {each: choice_in_words(each) for each in offered}
    return made


class Form:
    def __init__(self, draft: Draft, stops: Sequence[Stop]) -> None:
        values, model = draft.values, draft.model
        while "categories" in values and len(values["categories"]) < 2:
            draft.add_row("r.categories")
        shapes = dict(convert.members(draft.shape))
        self.sections = {
            heading: [
                _member(model, (key,), shapes[key], values[key], draft)
                for key in keys
                if key not in ("record_version", "method")
            ]
            for heading, keys in model.sections().items()
        }
        self.fields = {each.key: each for fields in self.sections.values() for top in fields for each in top.walk()}
        labels = {key: each.title for key, each in self.fields.items()} | {("method",): "Method"}
        # Typed counts have no table to say anything about.
        self.words = PageWords(labels, lambda key, _: draft.source != "grid" or not key.startswith("data."))
        self.grid_problems: dict[int, list[Problem]] = {}
        self.problems = [self._place(number, stop) for number, stop in enumerate(stops)]

    def _place(self, number: int, stop: Stop) -> Problem:
        place, key, words = stop.place, stop.place.key, self.words
        problem = Problem(
            stop.where, stop.message_in(words), stop.advice_in(words), f"stop-{number}", words.buttons(stop)
        )
        beside = next((self.fields[key[:size]] for size in range(len(key), 0, -1) if key[:size] in self.fields), None)
        if beside:
            problem.where = beside.title
            problem.target = beside.name
            beside.problems.append(problem)
        elif key == (CARRIED,):
            problem.target = CARRIED
        elif place.file == GRID_FILE and place.row:
            problem.where = f"Counts, row {place.row}"
            problem.target = f"grid-{place.row - 1}-{place.column or 0}"
            self.grid_problems.setdefault(place.row - 1, []).append(problem)
        elif place.row is None:
            problem.target = "the-data"
        return problem
