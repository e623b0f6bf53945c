"""The record, its figure and its report. All follow afresh from the draft, so no guess outlasts its cause."""

import contextlib
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..agreement.indices import fitting
from ..agreement.recordings import RECORDINGS
from ..archive.canonical import RECORD_FILE
from ..common.sources import Source
from ..common.stops import Stop, Stopped
from ..common.text import distinct, id_key, is_number, label_key, tidy
from ..methods import METHODS
from ..methods.ioa.result import Series, StudyResult
from ..pipeline.from_record import calculate
from ..pipeline.worksheet import Worksheet
from ..reading.checks.labels import doubt_labels, doubted_labels
from ..reading.files.session_files import PROGRAMS
from ..reading.new_record import Wishes
from ..reading.propose import contents
from ..reading.sheets.tables import Table
from ..reading.words import in_likely_order
from ..record.base import RECORD_VERSION, Record
from ..record.writing import to_yaml
from . import memory, seeing
from .draft import Draft
from .meanings import NO_OPPORTUNITY, OWN, SAME_AS, meaning_of, still_labels, texts_that_mean
from .names import NameTable, keys_to_name
from .values import fitted_to

REFERENCES = ("answer_key", "primary_observer", "supervisors")


def _in_order(labels: Sequence[str], order: Sequence[str]) -> list[str]:
    """Those that the user has put in order come first, as they were spelled. A new number goes in its place."""
    there = set(map(label_key, labels))
    ordered = distinct([*(label for label in order if label_key(label) in there), *labels], label_key)
    is_rising = all(map(is_number, [*order, *labels])) and list(order) == sorted(order, key=label_key)
    return sorted(ordered, key=label_key) if is_rising else ordered


class Derived:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.seen = draft, seeing.see(draft)
        self.doubts: dict[str | Fraction, Stop] = {}
        """About each label that may be a slip, or a mark for something else."""

    def _found(self, behaviors: Sequence[str] = ("",)) -> list[str]:
        """A label in doubt is left out, and so asked about, until the user has said that it is one."""
        scores, plan = self.seen.scores, self.seen.plan
        if scores.is_tally:
            return contents.labels_of(scores, plan)
        accepted, labels = set(map(label_key, texts_that_mean(self.draft, OWN))), list[str]()
        for found in (contents.scores_of(scores, plan, name) for name in behaviors):
            try:
                doubts = zip(map(label_key, doubted_labels(found)), doubt_labels(found), strict=True)
            except Stopped as stopped:
                self.seen.stops = self.seen.stops or [stopped.stop]
                return []
            self.doubts |= {key: stop for key, stop in doubts if key not in accepted}
            labels += (label for label in found.labels if label_key(label) not in self.doubts)
        return in_likely_order(distinct(labels, label_key))

    def _declared(self, owner: str) -> list[str]:
        """By an opened record, and by the user since."""
        draft = self.draft
        listed = {label_key(label) for order in draft.orders.values() for label in order}
        added = [text for text in texts_that_mean(draft, OWN) if label_key(text) not in listed]
        return still_labels(draft, [*draft.orders.get(owner, ()), *added])

    @cached_property
    def labels(self) -> list[str]:
        draft = self.draft
        if draft.is_ioa:
            return []
        if draft.own_data:
            return self._declared("")
        labels = distinct([*self._found(), *still_labels(draft, draft.kept)], label_key)
        return _in_order(labels, draft.orders.get("", ()))

    def _category(self, label: str) -> dict[str, Any]:
        written = self.draft.written("categories", label)
        spellings = written.get("also_written_as", ())
        others = [each for each in spellings if meaning_of(self.draft, each) == SAME_AS + label]
        return written | {"label": label, "also_written_as": others}

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """Each behavior's name, with those under which the data have it."""
        draft, written = self.draft, self.draft.record.get("behaviors", {}).values()
        if draft.own_data:
            return {each["name"]: [] for each in written if "name" in each} or {"": []}
        meant = {id_key(text): each["name"] for each in written for text in each.get("also_written_as", ())}
        names: dict[str, str] = {}
        spellings: dict[str, list[str]] = {}
        for text in self.seen.behaviors:
            name = meant.get(id_key(text), text)
            spellings.setdefault(names.setdefault(id_key(name), name), []).append(text)
        if "" not in spellings:
            spellings |= {name: [] for name in draft.kept if id_key(name) not in names}
        return spellings or {"": []}

    @cached_property
    def left_out(self) -> list[str]:
        """Of the behaviors."""
        there = set(map(id_key, self.spellings))
        return [name for name in self.seen.data.get("ignore_codes", ()) if self.draft.own_data or id_key(name) in there]

    def _codes(self, name: str, recording: str) -> dict[str, Any]:
        """With the keys that go with them."""
        draft, order = self.draft, self.draft.orders.get(id_key(name), ())
        if draft.own_data:
            codes = self._declared(id_key(name))
        else:
            found = self._found(self.spellings[name])
            found = found if len(found) > 1 else self._found()
            if recording == "rating":
                found = in_likely_order(distinct([*found, *still_labels(draft, draft.points)], label_key))
            codes = _in_order(contents.as_keys(found, recording)["codes"], order)
        if recording != "trial":
            return {"codes": codes}
        graphed, written = draft.graphed.get(id_key(name)), draft.written("behaviors", name)
        if graphed is None or (graphed and label_key(graphed) not in map(label_key, codes)):
            graphed = contents.plainly_graphed(codes) or ""
        own_marks = written.get("not_applicable", ()) if name and draft.own_data else ()
        return {
            "codes": sorted(codes, key=lambda code: label_key(code) != label_key(graphed)),
            "graphs_first_code": "no" if not graphed else "yes" if written.get("graphs_first_code") == "yes" else None,
            "not_applicable": [text for text in own_marks if meaning_of(draft, text) == NO_OPPORTUNITY],
        }

    def _behavior(self, name: str) -> dict[str, Any]:
        draft, written = self.draft, self.draft.written("behaviors", name)
        behavior: dict[str, Any] = {key: written.get(key) for key in ("operational_definition", "primary_index")}
        if name:
            behavior |= {"name": name, "also_written_as": written.get("also_written_as")}
        shown = [self.seen.behaviors[text] for text in self.spellings[name]]
        if draft.has_events:
            behavior["recording"] = written.get("recording") or ("duration" if "duration" in shown else "count")
            return behavior
        recording = behavior["recording"] = (name and written.get("recording")) or draft.recorded
        if recording not in RECORDINGS:
            return behavior
        indices = [each.name for each in fitting(recording, has_a_tolerance=bool(draft.record.get("tolerance")))]
        if not draft.own_data and behavior["primary_index"] not in indices:
            behavior["primary_index"] = indices[0] if len(indices) == 1 else None
        return behavior | (self._codes(name, recording) if RECORDINGS[recording].has_codes else {})

    @cached_property
    def behaviors(self) -> list[dict[str, Any]]:
        left_out = set(map(id_key, self.left_out))
        names = [name for name in self.spellings if id_key(name) not in left_out] or [""]
        return [self._behavior(name) if name in self.spellings else {} for name in names] if self.draft.is_ioa else []

    @property
    def recordings(self) -> list[str]:
        return [each.get("recording", "") for each in self.behaviors]

    @cached_property
    def observers(self) -> list[str]:
        return list(filter(None, contents.observers_of(self.seen.scores)))

    @cached_property
    def reference(self) -> dict[str, Any]:
        """Whom the user chose, if they are still there. A report against a key stays one, and asks for its key."""
        if not self.draft.is_ioa:
            return {}
        chosen = {key: self.draft.record[key] for key in REFERENCES if key in self.draft.record}
        if "supervisors" in chosen:  # the log's own column may name new ones
            found = [] if self.draft.own_data else self.seen.reference.get("supervisors", [])
            return {"supervisors": distinct([*chosen["supervisors"], *found])}
        there = set(map(id_key, self.observers))
        kept = {key: name for key, name in chosen.items() if id_key(name) in there or not there}
        if not (kept or "answer_key" in self.seen.reference) and "answer_key" in chosen:
            return chosen
        return kept or ({} if self.draft.own_data else self.seen.reference)

    @property
    def fitting_method(self) -> str:
        if self.draft.is_ioa:
            return "ioa"
        if len(self.observers) == 2 and not self.draft.what_ifs:
            return "cohen"
        return "krippendorff" if self.draft.is_ordered else "fleiss"

    @property
    def method(self) -> str:
        chosen: str = self.draft.record.get("method", "ioa")
        return self.fitting_method if self.draft.is_ioa or chosen == "ioa" else chosen

    @property
    def model(self) -> type[Record]:
        record: type[Record] = METHODS[self.method].record
        return record.model_for({"behaviors": [each for each in self.behaviors if "name" in each]})

    def _ratings_per_unit(self) -> str:
        totals = contents.ratings_per_unit(self.seen.scores, self.seen.plan)
        return str(max(totals, key=lambda total: (totals[total], total), default=2))

    def _what_if(self, scenario: dict[str, Any]) -> dict[str, Any]:
        files = [each for each in self.draft.used if each.name == scenario.get("file") and each.origin != "report"]
        if files and files[0].origin != "typed counts" and not scenario.keys() & {"holds", "sheet"}:
            wishes = Wishes("fleiss", self.labels, data={"file": files[0].name})
            with contextlib.suppress(Stopped, ValueError):  # the figure stops for the same reason
                return scenario if memory.proposed(files, wishes).best.is_tally else scenario | {"holds": "ratings"}
        return scenario

    def _data(self) -> dict[str, Any]:
        """Without what the user has said of labels, behaviors and sheets that these data do not have."""
        data = dict(self.seen.data)
        codes = [code for each in self.behaviors for code in each.get("codes", ())]
        labels = set(map(label_key, [*self.labels, *codes]))
        written = {text for label in self.labels for text in self._category(label)["also_written_as"]}
        data["read_as"] = {
            text: meant
            for text, meant in data.get("read_as", {}).items()
            if label_key(meant) in labels and text not in written
        }
        if self.seen.scores.is_tally or data.get("layout") in ("counts", "events"):
            data.pop("not_rated", None)
        if "occurrence" not in self.recordings:
            data.pop("marks", None)
        if read := {sheet.piece.grid.source.name for sheet in self.seen.sheets if sheet.entries}:
            data["corrections"] = [each for each in data.get("corrections", ()) if each["file"] in read]
        return data | ({"ignore_codes": self.left_out} if self.draft.is_ioa else {})

    def _keys_passed_over(self) -> list[str]:
        """Of what was typed: those that are derived, and those that do not apply to these data."""
        keys = [*REFERENCES, "behaviors"]
        if not self.draft.has_events:
            keys += ["session_length", "session_start"]
        if not (self.draft.has_events or self.takes_a_tolerance):
            keys.append("tolerance")
        if "supervisors" not in self.reference:
            keys += ["check_every", "as_of", "earlier_roster"]
        return keys

    def _keys_of_the_behaviors(self) -> dict[str, Any]:
        """One with no name has its keys at the top of the record."""
        keys: dict[str, Any] = {}
        if any("name" in each for each in self.behaviors):
            keys["behaviors"] = self.behaviors
        elif self.behaviors:
            keys = {"primary_index": None} | self.behaviors[0]
        if "trial" in self.recordings:
            of_one = {text for each in self.behaviors for text in each.get("not_applicable", ())}
            of_any = texts_that_mean(self.draft, NO_OPPORTUNITY)
            keys["not_applicable"] = [text for text in of_any if text not in of_one]
        return keys

    def _missing_ratings_rule(self) -> str | None:
        chosen = self.draft.record.get("missing_ratings_rule")
        takes_gaps = self.method == "krippendorff" or "supervisors" in self.reference or "answer_key" in self.reference
        if chosen == "use_available" and takes_gaps:
            return "use_available"
        return "stop" if chosen or not self.draft.is_ioa else None

    @cached_property
    def values(self) -> dict[str, Any]:
        """The record as it would be typed. Only the keys that the method's record has are kept."""
        draft, method, passed_over = self.draft, self.method, self._keys_passed_over()
        values = {key: value for key, value in draft.record.items() if key not in passed_over}
        values |= {"record_version": str(RECORD_VERSION), "method": method, "data": self._data()}
        values |= self.reference | self._keys_of_the_behaviors()
        values["categories"] = list(map(self._category, self.labels))
        values["missing_ratings_rule"] = self._missing_ratings_rule()
        values["weights"] = values.get("weights", "none") if draft.is_ordered else "none"
        if method == "fleiss":
            values["ratings_per_unit"] = values.get("ratings_per_unit") or self._ratings_per_unit()
            values["scenarios"] = list(map(self._what_if, values.get("scenarios", ())))
        values = {"design": {}} | fitted_to(self.model, values)
        if "criterion" in values and len(self.model.MEASURES) == 1 and method != "ioa":
            values["criterion"].setdefault("measure", self.model.MEASURES[0])
        return self.model.in_order(values)

    @property
    def takes_a_tolerance(self) -> bool:
        every = (fitting(each, has_events=self.draft.has_events, has_a_tolerance=True) for each in self.recordings)
        return any(index.needs_a_tolerance for indices in every for index in indices)

    @property
    def has_session_files(self) -> bool:
        """They say themselves when a session began and how long it lasted."""
        return self.seen.data.get("exported_from") in PROGRAMS

    def record_file(self) -> Source:
        comments = "".join(f"# {tidy(line)}".rstrip() + "\n" for line in self.draft.notes.strip().splitlines())
        return Source(RECORD_FILE, (comments + to_yaml(self.values)).encode())

    def _figure(self, *without: str) -> Worksheet:
        # The values come first, as finding their labels can add a stop or a doubt.
        values = {key: each for key, each in self.values.items() if key not in without}
        if self.seen.stops or not (self.draft.recorded and self.draft.observed):
            return Worksheet(Source(RECORD_FILE, b""), self.seen.stops)
        figure = memory.figure(self.draft.used, values)
        if self.doubts and (figure.observations or not figure.tables):  # the questions about rows come first
            figure.stops, figure.result, figure.what_was_read = list(self.doubts.values()), None, None
        elif figure.stopped and "sessions_conducted" in values:  # that is put right in its own step
            return self._figure(*without, "sessions_conducted")
        return figure

    @cached_property
    def with_its_what_ifs(self) -> Worksheet:
        return self._figure()

    @cached_property
    def figure(self) -> Worksheet:
        """A what-if table that is half typed does not hide it."""
        whole = self.with_its_what_ifs
        return self._figure("scenarios") if whole.stopped and "scenarios" in self.values else whole

    @property
    def series(self) -> Sequence[Series]:
        """Of the figure, where that is an IOA."""
        return self.figure.result.series if isinstance(self.figure.result, StudyResult) else []

    @cached_property
    def report(self) -> Worksheet:
        return calculate(self.record_file(), memory.shelf_of(self.draft.used))

    @cached_property
    def tables(self) -> Sequence[Table]:
        """As far as they can be read."""
        if self.draft.has_events:
            read = {table.grid.name: table for table in (*seeing.log_tables(self.seen), *self.figure.tables)}
            return list(read.values())
        with contextlib.suppress(Stopped, ValueError):
            return self.figure.tables or seeing.tables_in(self.seen)[0]
        return []

    @cached_property
    def name_table(self) -> NameTable:
        pieces = {sheet.piece.grid.name: sheet.piece for sheet in self.seen.sheets}
        pieces = pieces or {table.grid.name: table.piece for table in self.tables}
        left_out = seeing.left_out(self.draft)
        return NameTable([piece for name, piece in pieces.items() if name not in left_out], keys_to_name(self.draft))

    def tables_on(self, sheet: str) -> list[Table]:
        return [table for table in self.tables if table.grid.name == sheet]

    def bare_tables(self, name: str) -> list[Table]:
        """Those of one sheet that cannot be read as it is marked, with only their headings."""
        sheets = (sheet for sheet in self.seen.sheets if sheet.piece.grid.name == name)
        return [table for sheet in sheets for entry in sheet.entries for table in sheet.tables_of(entry)]
