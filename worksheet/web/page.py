"""The page that comes back for a draft, or the file to download."""

from functools import cached_property
from typing import Any

from ..common.sources import Source
from ..common.stops import Stopped, Trouble
from ..render import html
from ..render.pdf import Unprintable
from ..verify.fresh_copy import worksheet_in
from . import data_screen, questions, result, steps
from .asking import Question
from .derived import Derived
from .draft import Draft, Step
from .fields import Fields, Group, fields_in
from .own_record import recorded_in
from .saving import report_as, saved_work, shared_text, stem_of
from .values import set_at, without_blanks
from .words import PageWords


class Page:
    def __init__(self, draft: Draft) -> None:
        if not (draft.observed and draft.recorded) and draft.step != "verify":
            draft.step = "data"
        self.titles = steps.titles(draft)
        if draft.step not in (*self.titles, "verify"):  # it was another method's
            draft.step = "observed"
        if draft.step == "report":  # a stop counts the entries as the record has them
            set_at(draft.record, ("exclusions",), without_blanks(draft.record.get("exclusions", [])))
        self.draft = draft

    @cached_property
    def derived(self) -> Derived:
        return Derived(self.draft)

    @cached_property
    def fields(self) -> Fields:
        found: Fields = {}
        for step, stage in steps.stages(self.draft).items():
            found |= fields_in(step, [*stage.items(self.derived), *stage.folded(self.derived)])
        return found

    def carried_in(self, step: Step) -> list[str]:
        keys = {key[0] for key, (own, *_) in self.fields.items() if own == step}
        return [key for key in self.draft.carried if key in keys and self.derived.values.get(key)]

    @cached_property
    def about_the_data(self) -> list[Question]:
        derived = self.derived
        if not self.draft.recorded:
            return list(questions.about_files(derived))
        if self.draft.is_typed and not any(derived.seen.scores.cells):
            message = "Type the names over the headings, and then the numbers or codes below them."
            return [Question("The sheet", message)]
        fields = fields_in("data", [*steps.timing_fields(derived), *data_screen.fields_of(derived)])
        own = questions.before_any_stop(derived)
        return own or list(questions.hints(derived, questions.from_stops(derived, derived.figure, fields)))

    @cached_property
    def statement(self) -> str:
        """What the user has still to agree to, if anything."""
        statement = data_screen.statement(self.derived)
        return "" if self.draft.is_typed or statement in self.draft.confirmed else statement

    def about_the_report(self) -> list[Question]:
        found = list(self.about_the_data)
        if not found and self.statement:
            found = [Question("The data", "You have not yet said that the sheet is read rightly.")]
        about_fields = questions.from_stops(self.derived, self.derived.report, self.fields)
        found += [each for each in about_fields if each.step != "data" or not found]
        for step in filter(self.carried_in, steps.stages(self.draft)):
            message = "Some of this was written for other data, and has not been gone over."
            advice = "Check each marked field, then tick the box."
            found.append(Question(self.titles[step], message, advice, step=step, target="reviewed"))
        return sorted(found, key=lambda each: list(self.titles).index(each.step))

    def go_on(self) -> bool:
        """To the next step, unless something in this one is still to be put right."""
        if any(each.step == self.draft.step for each in self.about_the_report()):
            return False
        order = list(self.titles)
        self.draft.step = order[order.index(self.draft.step) + 1]
        return True

    def _fresh_copy(self) -> Source | None:
        try:
            for each in self.draft.report.items():
                return report_as("pdf", worksheet_in(Source(*each)), "fresh-copy")
        except (Stopped, Trouble) as trouble:
            self.draft.notices.append(str(trouble))
        return None

    def download(self, action: str) -> Source | None:
        """None where the action is no download, or the page has something to say instead."""
        if action == "save":
            return saved_work(self.derived)
        if action == "save-shared":
            return shared_text(self.derived)
        if action == "fresh-copy":
            return self._fresh_copy()
        if action not in ("pdf", "each", "figures", "notice") or self.draft.step != "report":
            return None
        worksheet = self.derived.report
        is_ready = worksheet.stopped if action == "notice" else not self.about_the_report()
        try:
            return report_as(action, worksheet, stem_of(self.draft)) if is_ready else None
        except Unprintable as unprintable:
            worksheet.stop(unprintable.stop)
        except Stopped as stopped:
            self.draft.notices.append(f"{stopped.stop.message} {stopped.stop.fix}")
        except Trouble as trouble:
            self.draft.notices.append(str(trouble))
        return None

    def _data(self) -> dict[str, Any]:
        derived, asked = self.derived, self.about_the_data
        is_ready = self.draft.recorded and not (asked or derived.figure.stopped)
        about_what_ifs = questions.from_stops(derived, derived.with_its_what_ifs, {}) if is_ready else []
        return data_screen.shown(derived, [*asked, *about_what_ifs]) | {
            "about_what_ifs": about_what_ifs,
            "questions": asked,
            "worksheet": derived.figure,
            "statement": self.statement if is_ready else "",
            "figure": result.figure_of(derived) if is_ready and not self.statement else None,
            "recorded_before": self.draft.earlier and recorded_in(self.draft.earlier.record),
            "takes_what_ifs": questions.takes_what_ifs(derived),
        }

    def _report(self) -> dict[str, Any]:
        asked, worksheet = self.about_the_report(), self.derived.report
        return {"questions": asked, "worksheet": worksheet, "report": None if asked else result.report_of(worksheet)}

    def _step(self, *, shows_problems: bool) -> dict[str, Any]:
        step = self.draft.step
        stage = steps.stages(self.draft)[step]
        folded = list(stage.folded(self.derived))
        asked = [each for each in self.about_the_report() if each.step == step] if shows_problems else []
        fields = [field for item in folded for field in (item.every_field if isinstance(item, Group) else [item])]
        return {
            "items": list(stage.items(self.derived)),
            "folded": folded,
            "is_unfolded": any(each.value or each.id in (own.target for own in asked) for each in fields),
            "carried": self.carried_in(step),
            "conducted": steps.conducted_choice(self.derived),
            "questions": asked,
        }

    def html(self, *, shows_problems: bool = False, **more: object) -> str:
        draft = self.draft
        if draft.step in steps.stages(draft):
            template, shown = "step", self._step(shows_problems=shows_problems)
        elif draft.step == "report":
            template, shown = "report", self._report()
        elif draft.step == "data" and draft.files:
            template, shown = "data", self._data()
        else:
            template, shown = "start" if draft.step == "data" else "verify", {}
        if shown:
            shown |= {"derived": self.derived, "words": PageWords(draft, self.derived.model)}
        state = draft.model_dump_json()
        return html.fill(f"web/{template}.html", draft=draft, state=state, titles=self.titles, **shown, **more)
