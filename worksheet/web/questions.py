"""Whatever stands between the user and a figure, in the page's words."""

from collections.abc import Iterator, Sequence

from ..common.stops import Stop, Stopped
from ..common.text import closest, id_key, is_number, label_key, listed, quoted
from ..common.wording import Cell, Sentence, value_at
from ..pipeline.worksheet import Worksheet
from ..reading.checks.labels import doubt_amounts
from ..reading.events.recognizing import as_a_log, looks_like_a_log
from ..reading.propose import contents
from ..reading.propose.contents import with_skipped_points
from ..record.document import Document
from ..record.validation import validate
from . import earlier
from .asking import Button, Question, answer, as_a_button
from .derived import Derived
from .draft import AddedFile, Draft
from .fields import Fields
from .files import may_be_copies, name_in_its_folder, names_of
from .meanings import OWN, still_labels
from .names import NAME
from .own_record import order_of
from .words import KINDS, PageWords, choice_in_words, title_of

MOST_ASKED_SINGLY, LIKELIEST_TO_REPLACE = 3, 2
_CAN_BE_EXCLUDED = ("missing_rating", "missing_count", "row_total")
_CHOOSE_AGAIN: Button = ("Choose again what was recorded.", ["recorded", None])
_MARK_IT = "If none of these is right, select cells on the sheet and say what they are."


def _about_one_file(derived: Derived, file: AddedFile) -> Question:
    used = derived.draft.used
    nearest = closest(file.name, [each.name for each in used])
    likeliest = sorted(used, key=lambda each: (not may_be_copies(each, file), each.name != nearest))
    replacing: list[Button] = [
        (f"It replaces {quoted(each.name)}.", ["replace", file.name, each.name]) for each in likeliest
    ]
    answers = replacing[:LIKELIEST_TO_REPLACE]
    if not derived.draft.is_typed:
        answers.append(("It is more data, to be read with the rest.", ["more", [file.name]]))
    if len(used) != 1:
        answers.append(("Use this one alone.", ["alone", [file.name]]))
    if takes_what_ifs(derived):
        answers.append(("It is a what-if table.", ["what-if", file.name]))
    answers.append(("Leave it unused.", ["leave", [file.name]]))
    message = "This is not being used yet. What is it?"
    return Question(file.name, message, answers=answers, more_answers=replacing[LIKELIEST_TO_REPLACE:])


def takes_what_ifs(derived: Derived) -> bool:
    """Wherever Fleiss' kappa is shown."""
    return derived.draft.recorded == "categories" and derived.method != "krippendorff" and not derived.draft.is_ordered


def about_files(derived: Derived) -> Iterator[Question]:
    used = derived.draft.used
    waiting = [each for each in derived.draft.files if each.status == "waiting"]
    names = [each.name for each in waiting]
    has_the_same_names = any(name_in_its_folder(new) == old.name for new in waiting for old in used)
    are_copies = any(may_be_copies(first, second) for first in waiting for second in used)
    if len(waiting) > 1 or has_the_same_names:
        answers: list[Button] = []
        if has_the_same_names:
            answers.append(("They replace the files of the same name, and the others are new.", ["update-with", names]))
        answers.append(("They replace all the earlier data.", ["alone", names]))
        if not are_copies:
            answers.append(("They are more data, to be read with the rest.", ["more", names]))
        answers.append(("Leave them unused.", ["leave", names]))
        yield Question(names_of(waiting), "These are not being used yet. What are they?", answers=answers)
    if (len(waiting) <= MOST_ASKED_SINGLY or are_copies) and not has_the_same_names:
        yield from (_about_one_file(derived, file) for file in waiting[: 4 * MOST_ASKED_SINGLY])


def _about_what_was_recorded(derived: Derived) -> Iterator[Question]:
    """Where the cells look like something else."""
    draft, seen = derived.draft, derived.seen
    if f"recorded: {draft.recorded}" in draft.confirmed or draft.own_data or draft.has_events or draft.is_typed:
        return
    as_said = answer("No, it is as I said.", confirms=[f"recorded: {draft.recorded}"])
    answers = [_CHOOSE_AGAIN, as_said]
    if seen.sheets and all(looks_like_a_log(as_a_log(sheet.piece, seen.plan.sessions)) for sheet in seen.sheets):
        answers[0] = ("Yes, they are event times.", ["recorded", "events"])
        yield Question("What was recorded", "Is each row an event, with its time?", answers=answers)
    elif draft.recorded == "categories" and not (seen.stops or seen.scores.is_tally):
        of_units = [where.column or "" for table in derived.tables for where in table.places.get("unit", ())]
        is_timed = any("interval" in heading.lower() for heading in of_units)
        try:
            doubts = list(doubt_amounts(contents.scores_of(seen.scores, seen.plan), is_timed=is_timed))
        except Stopped:
            return
        yield from (Question("What was recorded", each.message, answers=answers) for each in doubts)


def _about_the_reading(derived: Derived) -> Iterator[Question]:
    """Of the readings that are worded alike, the likeliest is offered."""
    words, codes = PageWords(derived.draft, derived.model), dict[str, str]()
    for code, sentence in derived.seen.readings.items():
        codes.setdefault(words.words(sentence), code)
    if codes:
        answers: list[Button] = [(text, ["reading", code]) for text, code in codes.items()]
        yield Question("The sheet", derived.seen.stops[0].message_in(words), _MARK_IT, answers)


def _unused_points(derived: Derived) -> list[str]:
    """Those of the scale as it was put in order, and the whole numbers that a scale of whole numbers skips."""
    labels, draft = derived.labels, derived.draft
    there = set(map(label_key, labels))
    points = dict.fromkeys([*draft.orders.get("", ()), *with_skipped_points(labels)])
    return [each for each in still_labels(draft, points) if label_key(each) not in there]


def _in_this_order(words: str, labels: list[str], behavior: str = "") -> Button:
    return answer(words, orders={id_key(behavior): labels}, confirms=[order_of(labels)])


def _about_the_order(derived: Derived) -> Iterator[Question]:
    draft = derived.draft
    scale_before = value_at(draft.earlier.record if draft.earlier else {}, "design.scale")
    was_ordered = scale_before in ("ordinal", "interval") or draft.record.get("weights") in ("linear", "quadratic")
    if was_ordered and not (draft.is_ioa or value_at(draft.record, "design.scale")):
        scales = ("ordinal", "interval", "nominal")
        answers = [answer(f"{choice_in_words(each)}.", record={"design.scale": each}) for each in scales]
        message = "These categories had an order in the earlier report. What are they now?"
        yield Question("The scale", message, answers=answers)
    if draft.is_ordered and order_of(derived.labels) not in draft.confirmed:
        answers = [_in_this_order("That is the whole scale, in its order.", derived.labels)]
        if points := _unused_points(derived):
            words = f"Add {listed(points)}, which nobody used."
            answers.append(answer(words, keeps=points, meanings=dict.fromkeys(points, OWN)))
        advice = "Move the categories into order, and add any point that nobody used, as both change the result."
        yield Question("The scale", f"Is this its order? {', '.join(derived.labels)}.", advice, answers)
    ratings = [] if draft.own_data else [each for each in derived.behaviors if each.get("recording") == "rating"]
    advice = "Under the sheet, add any point that nobody used, and move them into order. Both change the result."
    for behavior in ratings:
        codes, name = behavior["codes"], behavior.get("name", "")
        if not all(map(is_number, codes)) and order_of(codes) not in draft.confirmed:
            answers = [_in_this_order("That is the whole scale, from lowest to highest.", codes, name)]
            yield Question("The scale", f"Is this the whole scale, in its order? {', '.join(codes)}.", advice, answers)


def before_any_stop(derived: Derived) -> list[Question]:
    """The page's own. Only the first kind is asked, as its answers can change everything after it."""
    for about in (about_files, _about_what_was_recorded, _about_the_reading):
        if found := list(about(derived)):
            return found
    if derived.seen.stops:
        return []
    if derived.reference.get("supervisors") == []:
        return [Question("Supervisors", "Who checks the others?", "Tick their names under the sheet.")]
    if len(derived.labels) == 1 and not derived.doubts:
        advice = "Kappa needs at least two. Check the sheet, or add a category that nobody used."
        return [Question("Labels", f"There is only one category, {quoted(derived.labels[0])}.", advice)]
    if any("codes" in each and len(each["codes"]) < 2 for each in derived.behaviors) and not derived.doubts:
        message = "Trials and ratings need at least two codes, and the scores hold fewer."
        return [Question("What was recorded", message, "Check which cells are read as scores.", [_CHOOSE_AGAIN])]
    return [*earlier.questions(derived), *([] if derived.figure.observations is None else _about_the_order(derived))]


def _leave_it_out(stop: Stop, worksheet: Worksheet, words: PageWords) -> list[Button]:
    if stop.code not in _CAN_BE_EXCLUDED or not worksheet.observations or stop.place.row is None:
        return []
    entries, units = worksheet.observations.entries, worksheet.observations.units
    at_the_cell = [entry.unit for entry in entries if entry.value is None and entry.origin.place == stop.place]
    row = (stop.place.table, stop.place.row)
    in_the_row = [unit for unit in units if (unit.origin.place.table, unit.origin.place.row) == row]
    if not (found := at_the_cell or (in_the_row if len(in_the_row) == 1 else [])):
        return []
    keys = found[0].keys._replace(phase=None).given()
    return [(f"Leave out {words.words(found[0].name)}. I will give the reason.", ["exclude", keys])]


def _as_one_more(stop: Stop, draft: Draft) -> list[Button]:
    """For an opened record. In its file a category needs a definition first, so the stop does not offer this."""
    parts = stop.problem.parts if isinstance(stop.problem, Sentence) else ()
    cells = [part for part in parts if isinstance(part, Cell)]
    if stop.code != "unknown_label" or draft.is_ioa or not (draft.own_data and cells and stop.answers):
        return []
    return [answer(f"{quoted(cells[0].text)} is a category of its own.", meanings={cells[0].text: OWN})]


def _every_stop(derived: Derived, worksheet: Worksheet) -> list[Stop]:
    """A terminal gets only the first few empty fields, and a form needs them all."""
    if all(stop.code != "record_field" or stop.place.key for stop in worksheet.stops):
        return worksheet.stops
    _, faults = validate(derived.model, Document("", worksheet.typed))
    keys = {(), *(stop.place.key for stop in faults)}
    return [*faults, *(stop for stop in worksheet.stops if stop.code != "record_field" or stop.place.key not in keys)]


def _as_a_question(stop: Stop, derived: Derived, worksheet: Worksheet, words: PageWords) -> Question:
    answers = [as_a_button(words.words(each.text), each.set, worksheet.typed) for each in stop.answers_in(words)]
    answers += [*_as_one_more(stop, derived.draft), *_leave_it_out(stop, worksheet, words)]
    where = (title_of(stop.place.key, derived.model) or "The data") if stop.place.key else stop.where
    places = [place for place in (stop.place, *stop.also) if place.file]
    return Question(words.place(where), words.message(stop), stop.advice_in(words), answers, places=places)


def hints(derived: Derived, asked: Sequence[Question]) -> Iterator[Question]:
    """At causes that no single stop can see."""
    draft, stops = derived.draft, derived.figure.stops
    unreadable = sum(1 + len(stop.also) for stop in stops if stop.code in ("noninteger_count", "unknown_label"))
    if 2 * unreadable > sum(map(bool, derived.seen.scores.cells)) > 0 and draft.recorded:
        message = f"Most of the scores do not look like {KINDS[draft.recorded].name.lower()}."
        yield Question("What was recorded", message, answers=[_CHOOSE_AGAIN])
    yield from asked
    are_named = len(derived.seen.sheets) > 1 and any(sheet.piece.given for sheet in derived.seen.sheets)
    if are_named and any(stop.code in ("columns", "missing_rating", "duplicate_rating") for stop in stops):
        message = "If a file is taken for the wrong observer or session, type the right one beside its name."
        yield Question(NAME, "", message, [(f"Open {NAME}.", ["show", "", 0, 0, NAME])])


def from_stops(derived: Derived, worksheet: Worksheet, fields: Fields) -> list[Question]:
    """In the order of the page."""
    order, found = list(fields), []
    for stop in _every_stop(derived, worksheet):
        key = stop.place.key
        nearest = next((key[:size] for size in range(len(key), 0, -1) if key[:size] in fields), None)
        step = fields[nearest][0] if nearest else "data"
        words = PageWords(derived.draft, derived.model, [key for key, (own, *_) in fields.items() if own == step])
        question = _as_a_question(stop, derived, worksheet, words)
        if nearest:
            question.step, question.target, question.where = fields[nearest]
        found.append(((order.index(nearest) if nearest else -1, stop.place.table, stop.place.row or 0), question))
    return [question for _, question in sorted(found, key=lambda each: each[0])]
