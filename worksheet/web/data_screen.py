"""What the data screen shows: the sheet, what has been said about it, and the choices that apply to these data."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

from ..agreement.indices import INDICES
from ..common.text import distinct, label_key, natural_key, shorten
from ..common.wording import PLAIN
from ..methods import METHODS
from ..observations.model import Keys
from ..observations.sentence import describe
from ..reading.sheets.named import NamedByMap
from ..reading.sheets.nouns import nouns_of
from . import grid, labels, steps
from .asking import Button, Question
from .derived import REFERENCES, Derived
from .draft import Recorded
from .fields import Field, field_at
from .grid import Tab
from .meanings import NO_OPPORTUNITY, NOT_RATED, SAME_AS
from .own_record import recorded_in
from .seeing import UNKNOWN
from .words import KINDS, Kind, in_plain_words, role_titles


def kinds_to_choose_from(derived: Derived) -> dict[Recorded, Kind]:
    """That of the earlier report comes first."""
    draft = derived.draft
    before = recorded_in(draft.earlier.record) if draft.earlier else None
    offered = [name for name in KINDS if not (draft.is_typed and name == "events")]
    return {name: KINDS[name] for name in sorted(offered, key=lambda name: name != before)}


def sentence(derived: Derived) -> str:
    """Of what is read, also while something still stands in the way of a figure."""
    draft, scores = derived.draft, NamedByMap(derived.tables)
    said = derived.figure.what_was_read
    observers = scores.column("observer")
    if not (said or draft.has_events or scores.is_tally or UNKNOWN in observers) and any(scores.cells):
        named = zip(map(Keys, *map(scores.column, Keys._fields)), observers, strict=True)
        nouns = nouns_of(derived.tables[0])
        said = f"{PLAIN.words(describe(compress(named, scores.cells), nouns, has_sessions=draft.is_ioa))}."
    return in_plain_words(said or "", draft)


def not_used(derived: Derived, tabs: Sequence[Tab]) -> list[str]:
    """The sheets, and the columns and rows with a heading, of which nothing is read."""
    columns, rows = list[str](), list[str]()
    for table in derived.tables:
        others = [at for at in table.columns if table.title(at) and at not in table.scores]
        columns += [table.title(at) for at in others if table.other_columns.get(at, "not data") == "not data"]
        rows += [table.first_text(row) for row, role in table.other_rows.items() if role == "not data"]
    found = [tab.title for tab in tabs if not tab.is_read]
    found += [f"the column “{shorten(title, 30)}”" for title in dict.fromkeys(columns)]
    found += [f"the row “{shorten(title, 30)}”" for title in dict.fromkeys(rows)]
    return found


def _meanings_in_use(derived: Derived) -> Iterator[tuple[str, str]]:
    """Each text in these data that is not read as it stands, with a sentence that says so."""
    there = {label_key(cell) for table in derived.tables for cell in set(table.score_cells())}
    for text, meaning in derived.draft.meanings.items():
        if label_key(text) in there and meaning == NOT_RATED:
            yield text, f"“{text}” means that the observer did not score."
        elif label_key(text) in there and meaning == NO_OPPORTUNITY:
            yield text, f"“{text}” means that there was no opportunity."
        elif label_key(text) in there and meaning.startswith(SAME_AS):
            yield text, f"“{text}” is read as “{meaning.removeprefix(SAME_AS)}”."


def statement(derived: Derived) -> str:
    """Of how the data are read, which the user agrees to before any figure."""
    meanings = [words for _, words in _meanings_in_use(derived)]
    return f"{derived.draft.recorded}: {sentence(derived)} {not_used(derived, grid.tabs_of(derived))} {meanings}"


def _said(derived: Derived) -> Iterator[Button]:
    """All that the user has said about the sheets, each with the action that takes it back."""
    draft = derived.draft
    yield from ((each.words, ["take-back-mark", at]) for at, each in enumerate(draft.marks))
    yield from ((each.words, ["take-back-answer", at]) for at, each in enumerate(draft.answers))
    if derived.seen.is_picked:
        yield "You picked one of several ways to read the sheet.", ["reading", ""]
    yield from ((words, ["meaning", text, ""]) for text, words in _meanings_in_use(derived))
    for at, each in enumerate(draft.record.get("exclusions", ())):
        if what := grid.in_words({key: name for key, name in each.items() if key != "reason"}, draft):
            yield f"Left out, for a reason that goes under Exclusions: {what}.", ["remove-exclusion", at]
    if draft.record.get("reliability_sample") == "yes" and not draft.is_ioa:
        undo = ["answer", "", {"record": {"reliability_sample": None}}]
        yield "The first observer rated everything, and the others a planned sample.", undo
    if draft.record.get("missing_ratings_rule") == "use_available" and draft.is_ioa:
        undo = ["answer", "", {"record": {"missing_ratings_rule": None}}]
        yield "A blank is left out of that person's comparison.", undo
    if draft.names:
        yield "You typed names under Files and tabs.", ["take-back-names"]
    for file in draft.observed:
        for at, each in enumerate(file.corrections):
            was, now = (f"“{text}”" if text else "empty" for text in (each["was"], each["now"]))
            name = file.name if len(draft.observed) > 1 else ""
            where = ", ".join(filter(None, [name, each.get("sheet"), each["cell"]]))
            yield f"{where} is corrected from {was} to {now}.", ["take-back-correction", file.name, at]


def _observers(derived: Derived) -> list[str]:
    return list(derived.figure.observations.observers) if derived.figure.observations else derived.observers


def _reference(derived: Derived) -> dict[str, Any]:
    """Each choice is a record's key and its value, with a colon between them."""
    names, reference = _observers(derived), derived.reference
    if "supervisors" in reference:
        chosen = "supervisors:"
    elif reference:
        chosen = next(f"{key}:{reference[key]}" for key in REFERENCES if key in reference)
        names = [*names, *reference.values()]
    else:
        chosen = f"primary_observer:{names[0]}" if len(names) == 2 else ""
    names = [name for name in names if name != UNKNOWN]
    choices = {} if chosen else {"": "Not settled"}
    if not derived.draft.has_events:
        choices["supervisors:"] = "Supervisors, who check the staff"
    choices |= {f"primary_observer:{name}": f"{name}, the primary observer" for name in names}
    choices |= {f"answer_key:{name}": f"{name}, an answer key" for name in names}
    return {"chosen": chosen, "choices": choices if names else {}}


def _recordings(derived: Derived) -> dict[str, str]:
    if derived.draft.has_events:
        return {"count": "Each event is counted", "duration": "Each episode is timed"}
    return {name: kind.name for name, kind in KINDS.items() if name not in ("events", "categories")}


def _has_two_totals_of_zero(derived: Derived) -> bool:
    summaries = (pair for each in derived.series for pair in each.summaries.items())
    return any(own.undefined_sessions and INDICES[index].form == "totals" for index, own in summaries)


def _supervisors(derived: Derived) -> Field:
    chosen, about = derived.reference["supervisors"], "Everyone else is staff."
    choices = {name: name for name in sorted(distinct([*chosen, *_observers(derived)]), key=natural_key)}
    return Field(("supervisors",), "Supervisors", "ticks", "\n".join(chosen), about, choices=choices)


def fields_of(derived: Derived) -> list[Field]:
    """Those that change the figure, and so stand on this screen."""
    draft, method = derived.draft, derived.method
    fields = [] if draft.is_ioa else [field_at(derived, "design", "scale")]
    if method == "cohen" and draft.is_ordered:
        fields.append(field_at(derived, "weights", among=("linear", "quadratic")))
    if method == "krippendorff":
        fields.append(field_at(derived, "missing_ratings_rule"))
    if draft.is_ioa and ("when_both_are_zero" in draft.record or _has_two_totals_of_zero(derived)):
        fields.append(field_at(derived, "when_both_are_zero"))
    if "supervisors" in derived.reference:
        fields += [_supervisors(derived), field_at(derived, "check_every"), field_at(derived, "as_of")]
        fields.append(field_at(derived, "criterion", "at_least", title="Criterion"))
        fields[-1].is_optional = True
    if derived.reference.keys() & {"answer_key", "supervisors"}:
        indices = (steps.index_field(derived, at) for at in range(len(derived.behaviors)))
        fields += (each for each in indices if len(each.choices) > 1)
    return fields


def shown(derived: Derived, questions: Sequence[Question]) -> dict[str, Any]:
    draft, tabs = derived.draft, grid.tabs_of(derived)
    places = [place for question in questions for place in question.places]
    tab = grid.tab_on_show(draft, tabs, places)
    values = {"tabs": tabs, "tab": tab, "window": tab and grid.window_on(derived, tab, places), "kinds": KINDS}
    if not draft.recorded or draft.is_choosing_again:
        return values | {"to_choose_from": kinds_to_choose_from(derived)}
    methods = {name: each.record.NAME for name, each in METHODS.items() if name != "ioa"}
    return values | {
        "to_choose_from": None,
        "sentence": sentence(derived),
        "not_used": not_used(derived, tabs),
        "meanings": [words for _, words in _meanings_in_use(derived)],
        "roles": role_titles(draft),
        "name_keys": derived.name_table.keys,
        "said": list(_said(derived)),
        "labels": list(labels.labels_of(derived)),
        "recordings": _recordings(derived),
        "reference": _reference(derived),
        "methods": {"": f"The one that fits: {methods.get(derived.fitting_method)}"} | methods,
        "fields": fields_of(derived),
        "timing": list(steps.timing_fields(derived)),
        "exclusions": steps.exclusions(derived),
        "text_file_fields": steps.text_file_fields(derived),
    }
