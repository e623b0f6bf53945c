"""The page that comes back for a draft, or the file to download."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..common.sources import Source
from ..common.stops import Trouble
from ..common.wording import KeyPath
from ..methods import METHODS
from ..pipeline.worksheet import Worksheet
from ..record.layouts import LAYOUTS
from ..render import documents, html
from ..render.pdf import Unprintable
from ..render.workbook import figures_workbook
from . import labels, questions, result, roles, steps, typed_counts
from .draft import Draft, Step, Table
from .fields import field_at
from .proposing import fitted_figure, keys_of_a_piece, pieces_read
from .questions import Question
from .saving import stem_of
from .values import set_at, without_blanks
from .words import RECORDINGS, PageWords, choice_in_words

_SHOWN_BY_THE_ROLES = ("observers", "ignore_columns", "not_rated")


@dataclass
class FileLine:
    """A file, or one of its sheets, and what it was taken for."""

    table: Table
    tab: str | None
    taken_for: str
    piece: int | None = None
    given: dict[str, str] | None = None


def _file_lines(draft: Draft, figure: Worksheet) -> Iterator[FileLine]:
    what_ifs = {each.get("file") for each in draft.values().get("scenarios", ())}
    for table in draft.tables:
        own = [(at, piece) for at, piece in enumerate(pieces_read(figure)) if piece.grid.source.name == table.name]
        yield from (FileLine(table, piece.grid.sheet, "Used", at, piece.given) for at, piece in own)
        if own:
            read = {piece.grid.sheet for _, piece in own}
            yield from (FileLine(table, tab, "Not used") for tab in table.tabs if tab not in read)
        elif table.status == "unused":
            yield FileLine(table, None, "Not used")
        else:
            yield FileLine(table, None, "A what-if table" if table.name in what_ifs else "Not read yet")


def _reference_choices(draft: Draft, figure: Worksheet) -> dict[str, Any]:
    names = list(figure.observations.observers) if figure.observations else []
    key = next((key for key in ("answer_key", "primary_observer") if key in draft.record), None)
    chosen = f"{key}:{draft.record[key]}" if key else f"primary_observer:{names[0]}" if len(names) == 2 else ""
    names = list(dict.fromkeys([*names, *([draft.record[key]] if key else [])]))
    choices = {f"primary_observer:{name}": f"{name}, the primary observer" for name in names}
    choices |= {f"answer_key:{name}": f"{name}, an answer key" for name in names}
    return {
        "is_carried": key in draft.carried,
        "chosen": chosen,
        "choices": choices and ({} if chosen else {"": "Not settled"}) | choices,
    }


def _data_step(draft: Draft, figure: Worksheet) -> dict[str, Any]:
    is_typed = draft.has_typed_counts
    excerpts = [] if is_typed else roles.excerpts(draft, figure)
    settings = [] if is_typed else steps.table_settings(draft)
    in_force = [
        each for each in settings if each.value and not str(each.key[-1]).endswith(("_column", *_SHOWN_BY_THE_ROLES))
    ]
    layouts = [
        name for name, each in LAYOUTS.items() if (name != "counts" if draft.is_ioa else not each.needs_sessions)
    ]
    marked = {(place.row, place.column) for stop in figure.stops for place in (stop.place, *stop.also)}
    return {
        "file_lines": list(_file_lines(draft, figure)),
        "piece_keys": _piece_keys(draft, figure),
        "excerpts": excerpts,
        "by_role": roles.by_role(excerpts),
        "counts": typed_counts.cells_of(draft) if is_typed else None,
        "marked_counts": marked,
        "layouts": {"": "As the page finds it"} | {name: choice_in_words(name) for name in layouts},
        "recordings": {
            name: words
            for name, words in RECORDINGS.items()
            if draft.layout != "events" or name in ("count", "duration")
        },
        "labels": labels.labels_by_behavior(draft, figure),
        "reference": _reference_choices(draft, figure),
        "methods": {name: each.record.NAME for name, each in METHODS.items() if name != "ioa"},
        "scale": None if draft.is_ioa else field_at(draft, "design", "scale"),
        "weights": field_at(draft, "weights", among=("linear", "quadratic"))
        if draft.method == "cohen" and draft.is_ordered
        else None,
        "gaps": field_at(draft, "missing_ratings_rule") if draft.method == "krippendorff" else None,
        "indices": [steps.index_field(draft, at) for at in range(len(draft.behaviors))]
        if "answer_key" in draft.record
        else [],
        "timing": list(steps.timing_fields(draft)),
        "exclusions": steps.exclusions(draft, figure),
        "in_force": in_force,
        "other_settings": [each for each in settings if each not in in_force],
    }


def _piece_keys(draft: Draft, figure: Worksheet) -> list[str]:
    """What the user can say of each file or sheet."""
    keys = [key for key in keys_of_a_piece(draft) if not any(key in table.places for table in figure.tables)]
    given = [key for piece in pieces_read(figure) for key in piece.given]
    return list(dict.fromkeys([*(keys if len(pieces_read(figure)) > 1 else []), *given]))


class Page:
    def __init__(self, draft: Draft) -> None:
        if not draft.used and draft.step != "verify":
            draft.step = "data"
        if draft.step == "report":  # a stop counts the entries as the record has them
            set_at(draft.record, ("exclusions",), without_blanks(draft.record.get("exclusions", [])))
        self.draft = draft
        self.figure = fitted_figure(draft) if draft.used else Worksheet(Source("", b""))
        self.items = {step: list(stage.items(draft, self.figure)) for step, stage in steps.REPORT_STEPS.items()}

    @cached_property
    def report(self) -> Worksheet | None:
        draft = self.draft
        return draft.report() if draft.used and draft.step not in ("data", "verify") else None

    def _fields(self) -> dict[KeyPath, Step]:
        return {key: step for step, items in self.items.items() for item in items for key in steps.keys_of(item)}

    def carried_in(self, step: Step) -> list[str]:
        keys = {key[0] for key, own in self._fields().items() if own == step}
        return [key for key in self.draft.carried if key in keys and self.draft.values().get(key)]

    def about_the_data(self) -> list[Question]:
        draft = self.draft
        shown: dict[KeyPath, Step] = {each.key: "data" for each in steps.timing_fields(draft)}
        if len(draft.labels) < 2 and draft.has_typed_counts:
            return [Question("Counts", "Name at least two categories, and type their counts.")]
        return questions.before_any_figure(draft, self.figure) or questions.from_stops(draft, self.figure, shown)

    def about_the_report(self) -> list[Question]:
        assert self.report
        found = self.about_the_data()
        if not (found or self.draft.roles_are_confirmed):
            found = [Question("The data", "The roles of the columns have not been confirmed.")]
        about_fields = questions.from_stops(self.draft, self.report, self._fields())
        found += [each for each in about_fields if each.step != "data" or not found]
        for step in (step for step in self.items if self.carried_in(step)):
            message = "Some of this was written for other data, and has not been gone over."
            found.append(
                Question(
                    steps.TITLES[step],
                    message,
                    "Check each marked field, then tick the box.",
                    step=step,
                    target="reviewed",
                )
            )
        return sorted(found, key=lambda each: list(steps.TITLES).index(each.step))

    def go_on(self) -> bool:
        """To the next step, unless something in this one is still to be put right."""
        if any(each.step == self.draft.step for each in self.about_the_report()):
            return False
        order = list(steps.TITLES)
        self.draft.step = order[order.index(self.draft.step) + 1]
        return True

    def download(self, kind: str) -> Source | None:
        """None where the page has something to say instead."""
        worksheet, stem = self.report if kind in ("pdf", "figures", "notice") else None, stem_of(self.draft)
        if worksheet is None:
            return None
        try:
            if kind == "pdf" and not self.about_the_report():
                return Source(f"{stem}-{worksheet.report_id}.pdf", documents.report_pdf(worksheet))
            if kind == "figures" and not self.about_the_report():
                return Source(f"{stem}-{worksheet.report_id}.xlsx", figures_workbook(worksheet))
            if kind == "notice" and worksheet.stopped:
                return Source(f"{stem}.stopped.pdf", documents.notice_pdf(worksheet))
        except Unprintable as unprintable:
            worksheet.stop(unprintable.stop)
        except Trouble as trouble:
            self.draft.notices.append(str(trouble))
        return None

    def html(self, *, shows_problems: bool = False, **more: object) -> str:
        draft, shown = self.draft, dict[str, Any](questions=[])
        if draft.step == "data" and draft.tables:
            shown = _data_step(draft, self.figure) | {"questions": self.about_the_data(), "worksheet": self.figure}
            has_a_figure = draft.roles_are_confirmed and not shown["questions"] and not self.figure.stopped
            shown["figure"] = result.figure_of(draft, self.figure) if has_a_figure else None
        elif draft.step == "report" and self.report:
            shown = {"questions": self.about_the_report(), "worksheet": self.report}
            shown["report"] = None if shown["questions"] else result.report_of(self.report)
        elif draft.step in self.items:
            shown = {
                "items": self.items[draft.step],
                "carried": self.carried_in(draft.step),
                "conducted": steps.conducted_choice(draft),
            }
            problems = self.about_the_report() if shows_problems else []
            shown["questions"] = [each for each in problems if each.step == draft.step]
        template = (
            "step" if draft.step in self.items else "start" if draft.step == "data" and not draft.tables else draft.step
        )
        words = PageWords(draft.model)
        return html.fill(
            f"web/{template}.html",
            draft=draft,
            state=draft.model_dump_json(),
            titles=steps.TITLES,
            words=words,
            **shown,
            **more,
        )
