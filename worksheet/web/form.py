"""The form's fields, from the record models, each with its value and its stops."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..common.stops import KeyPath, Stop
from ..methods.base import UNUSED_DATA_KEYS
from ..methods.ioa.result import INDEX_NAMES
from ..record.fields import Part, Shape
from ..record.parts import LAYOUTS, Category
from ..record.validation import key_name
from . import values as convert
from .draft import CARRIED, GRID_FILE, Draft

_PAIR_TITLES = {"files": ("Observer", "File"), "sessions_conducted": ("Phase", "Sessions")}
_CHOICE_WORDS: dict[Any, str] = {
    **INDEX_NAMES,
    **{name: words.capitalize() for name, words in LAYOUTS.items()},
    **{name: name for name in ("m:ss", "h:mm:ss")},
    "a4": "A4",
    "coefficient": "The coefficient (kappa or alpha)",
    "landis_koch_label": "Landis and Koch label",
    "use_available": "Use the ratings that are available",
}


@dataclass
class Problem:
    """A stop in the form's own words, and the id of what it stands beside."""

    where: str
    message: str
    fix: str
    target: str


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
        unused = [layout for layout, keys in UNUSED_DATA_KEYS.items() if self.key[0] == "data" and self.key[-1] in keys]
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
    elif choices := ("yes", "no") if shape.kind == "answer" else (shape.item or shape).choices:
        if key == ("criterion", "measure"):
            choices = draft.model.MEASURES
        elif key == ("data", "layout"):
            layouts = tuple(layout for layout in LAYOUTS if layout != "counts" or draft.takes_counts)
            choices, made.help = layouts, "How the table is arranged. It is never guessed."
        # A value that an opened record misspelled stays on show, so that it gets its stop and is not lost.
        offered = (*choices, *filter(None, value if shape.item else [value]))
        made.choices = {each: _CHOICE_WORDS.get(each, each.replace("_", " ").capitalize()) for each in offered}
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
        # Only what cannot be an ordinary word is swapped for its title.
        titles = {
            key_name(key): each.title for key, each in self.fields.items() if not any(isinstance(s, int) for s in key)
        }
        self._titles = {name: title for name, title in titles.items() if "_" in name or "." in name}
        self._titles["also_written_as"] = Category.model_fields["also_written_as"].title or ""
        self.grid_problems: dict[int, list[Problem]] = {}
        self.problems = [self._place(number, stop) for number, stop in enumerate(stops)]

    def in_words(self, text: str) -> str:
        """The record's keys as the form's titles. What is in quotes is the user's, and is left alone."""
        text = re.sub(r"(?:[,;]? and remove|\. In both cases remove) \w+(?=\.)| \(\"worksheet new[^)]*\)", "", text)
        return re.sub(
            r'"[^"]*"|\w+(?:\.\w+)*', lambda m: f"“{self._titles[m[0]]}”" if m[0] in self._titles else m[0], text
        )

    def _place(self, number: int, stop: Stop) -> Problem:
        place, key = stop.place, stop.place.key
        problem = Problem(stop.where, self.in_words(stop.full_message), self.in_words(stop.fix), f"stop-{number}")
        beside = next((self.fields[key[:size]] for size in range(len(key), 0, -1) if key[:size] in self.fields), None)
        if beside:
            problem.where = beside.title
            if stop.message.startswith(f"{key_name(key)} "):
                subject = "The answer" if beside.kind == "answer" else "This"
                problem.message = self.in_words(subject + stop.message.removeprefix(key_name(key)))
            if problem.fix.startswith("Fill it in."):
                problem.fix = "Fill it in."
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
