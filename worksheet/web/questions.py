"""Whatever stands between the user and a figure, in the page's words, with each answer as a button."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..archive.canonical import DATA_FILE
from ..common.stops import Stop
from ..common.text import closest, listed, quoted
from ..common.wording import KeyPath, value_at
from ..pipeline.worksheet import Worksheet
from ..record.document import Document
from ..record.validation import validate
from .draft import Draft, Step, Table
from .fields import id_of
from .labels import unused_points
from .tables import may_be_copies, names_of
from .words import RECORDINGS, PageWords, choice_in_words, title_of

MOST_ASKED_SINGLY, MOST_TO_REPLACE = 3, 4
_CAN_BE_EXCLUDED = ("missing_rating", "missing_count", "row_total")
Button = tuple[str, list[Any]]
"""Its words, and its action."""


@dataclass
class Question:
    where: str
    message: str
    advice: str = ""
    answers: list[Button] = field(default_factory=list)
    step: Step = "data"
    target: str = ""
    """The id of the field that it is about."""


def _about_one_file(draft: Draft, table: Table, read: Sequence[Table]) -> Question:
    nearest = closest(table.name, [each.name for each in read])
    likeliest = sorted(read, key=lambda each: (not may_be_copies(each, table), each.name != nearest))
    answers: list[Button] = [
        (f"It replaces {quoted(each.name)}.", ["replace", table.name, each.name])
        for each in likeliest[:MOST_TO_REPLACE]
    ]
    if not any(each.origin == "typed" for each in read):
        answers.append(("It is more data, to be read with the rest.", ["more", [table.name]]))
    if len(read) != 1:
        answers.append(("Use this one alone.", ["alone", [table.name]]))
    if draft.method == "fleiss":
        answers.append(("It is a what-if table of counts.", ["what-if", table.name]))
    answers.append(("Leave it unused.", ["leave", [table.name]]))
    return Question(table.name, "This is not being used yet. What is it?", answers=answers)


def _about_files(draft: Draft, figure: Worksheet) -> Iterator[Question]:
    opened = {piece.grid.source.name for piece in figure.pieces} | {stop.place.file for stop in figure.stops}
    opened |= {each.get("file") for each in draft.values().get("scenarios", ())}
    # Until the reading has begun, it is not known which files it will pass over.
    read = [table for table in draft.used if table.name in opened or not figure.pieces]
    waiting = [table for table in draft.tables if table.status != "unused" and table not in read]
    are_copies = any(may_be_copies(first, second) for first in waiting for second in read)
    if len(waiting) > 1:
        names = [table.name for table in waiting]
        answers: list[Button] = [
            ("They replace all the earlier data.", ["alone", names]),
            *([] if are_copies else [("They are more data, to be read with the rest.", ["more", names])]),
            ("Leave them unused.", ["leave", names]),
        ]
        yield Question(names_of(waiting), "These are not being used yet. What are they?", answers=answers)
    if len(waiting) <= MOST_ASKED_SINGLY or are_copies:
        yield from (_about_one_file(draft, table, read) for table in waiting[: 4 * MOST_ASKED_SINGLY])


def _about_the_recording(draft: Draft) -> Iterator[Question]:
    if any("recording" not in each for each in draft.behaviors):
        answers: list[Button] = [(f"{words}.", ["recorded", name]) for name, words in RECORDINGS.items()]
        yield Question("What was recorded", "What does a cell hold?", answers=answers)


def _about_the_earlier_one(draft: Draft, figure: Worksheet) -> Iterator[Question]:
    if "exclusions" in draft.carried and draft.record.get("exclusions"):
        answers: list[Button] = [
            ("Remove them.", ["answer", {"exclusions": None}]),
            ("They still hold.", ["reviewed", ["exclusions"]]),
        ]
        yield Question("Exclusions", "These were written before the data changed.", answers=answers)
    # Below the headings, as the observers may have other names.
    now, before = (
        files.get(DATA_FILE, b"").partition(b"\n")[2]
        for files in (figure.files, draft.earlier.attachments if draft.earlier else {})
    )
    if draft.earlier and now and now == before:
        message = "These are the very data that the earlier report holds."
        advice = "If you meant newer data, add those, or choose their sheet."
        yield Question(draft.earlier.name, message, advice, [("I am correcting that report.", ["same-data"])])


def _about_the_order(draft: Draft) -> Iterator[Question]:
    earlier = value_at(draft.earlier.record if draft.earlier else {}, "design.scale")
    was_ordered = earlier in ("ordinal", "interval") or draft.record.get("weights") in ("linear", "quadratic")
    if was_ordered and not (draft.is_ioa or value_at(draft.record, "design.scale")):
        scales: list[Button] = [
            (f"{choice_in_words(each)}.", ["answer", {"design.scale": each}])
            for each in ("ordinal", "interval", "nominal")
        ]
        yield Question(
            "The scale", "These categories had an order in the earlier report. What are they now?", answers=scales
        )
    if draft.is_ordered and draft.confirmed_order != draft.labels:
        answers: list[Button] = [("That is the whole scale, in its order.", ["confirm-order"])]
        if points := unused_points(draft):
            answers.insert(0, (f"Add {listed(points)}, which nobody used.", ["add-points", points]))
        advice = "Move the labels into order, and add any point that nobody used, as both change the figure."
        yield Question("The scale", f"Is this its order? {', '.join(draft.labels)}.", advice, answers)


def before_any_figure(draft: Draft, figure: Worksheet) -> list[Question]:
    """The page's own. Those about files come alone, as their answers can change everything else."""
    about_files = [*_about_files(draft, figure)] or [*_about_the_recording(draft)]
    return about_files or [
        *_about_the_earlier_one(draft, figure),
        *([] if figure.observations is None else _about_the_order(draft)),
    ]


def _leave_it_out(stop: Stop, worksheet: Worksheet) -> list[Button]:
    if stop.code not in _CAN_BE_EXCLUDED or not worksheet.observations or stop.place.row is None:
        return []
    entries, units = worksheet.observations.entries, worksheet.observations.units
    found = (
        *(entry.unit for entry in entries if entry.value is None and entry.origin.place == stop.place),
        *(
            unit
            for unit in units
            if (unit.origin.place.table, unit.origin.place.row) == (stop.place.table, stop.place.row)
        ),
    )
    if not found or (
        len(set(found)) > 1 and not any(entry.value is None for entry in entries if entry.unit is found[0])
    ):
        return []
    keys = found[0].keys._replace(phase=None).given()
    return [(f"Leave out {PageWords().words(found[0].name)}. I will give the reason.", ["exclude", keys])]


def _every_stop(draft: Draft, worksheet: Worksheet) -> list[Stop]:
    """A terminal gets only the first few empty fields, and a form needs them all."""
    if all(stop.code != "record_field" or stop.place.key for stop in worksheet.stops):
        return worksheet.stops
    _, faults = validate(draft.model, Document("", worksheet.typed))
    keys = {(), *(stop.place.key for stop in faults)}
    return [*faults, *(stop for stop in worksheet.stops if stop.code != "record_field" or stop.place.key not in keys)]


def from_stops(draft: Draft, worksheet: Worksheet, fields: Mapping[KeyPath, Step]) -> list[Question]:
    """In the order of the page. `fields` are in that order, each with its step."""
    words, order, found = PageWords(draft.model), list(fields), []
    for stop in _every_stop(draft, worksheet):
        key = stop.place.key
        nearest = next((key[:size] for size in range(len(key), 0, -1) if key[:size] in fields), None)
        question = Question(
            (title_of(key, draft.model) or "The record") if key else stop.where.replace("record.yaml", "The record"),
            stop.message_in(words),
            stop.advice_in(words),
            [(words.words(each.text), ["answer", dict(each.set)]) for each in stop.answers],
        )
        question.answers += _leave_it_out(stop, worksheet)
        if nearest:
            question.step, question.target = fields[nearest], id_of(nearest)
        found.append(((order.index(nearest) if nearest else -1, stop.place.table, stop.place.row or 0), question))
    return [question for _, question in sorted(found, key=lambda each: each[0])]
