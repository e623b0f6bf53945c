"""The record fields and the checks that every method has.

The checks also run on a record that failed validation, in which an unsound required field is None.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from ..common.sources import Opener
from ..common.stops import MAX_OBSERVERS, Code, KeyPath, Stops
from ..common.text import did_you_mean, fold, id_key, label_key, listed, quoted
from ..reading.layouts.collector import Plan
from ..reading.table import Table
from ..reading.tables import read_table
from ..record.design import CONDITIONS
from ..record.document import Document
from ..record.fields import Name, Option, Part, Prose, Whole
from ..record.parts import Criterion, Data, ObserverDesign
from ..record.scales import Scale
from .results import Result

RECORD_VERSION = 1
SECTIONS = {
    "The report": ("record_version", "method", "title", "case_code", "analyst", "verifier", "paper"),
    "What was observed": (
        "observable_construct", "operational_definition", "unit_of_analysis", "categories", "weights",
        "recording", "codes", "primary_index", "coding_rule_version",
    ),
    "Observers and sampling": (
        "ratings_per_unit", "rater_pool", "independence_procedure", "sampling_period", "sessions_conducted",
        "inclusion_rule", "exclusion_rule", "exclusions", "missing_ratings_rule",
    ),
    "The design": ("design",),
    "The data": ("data", "data_version", "source_records", "scenarios"),
    "The decision": ("criterion", "decision_consequence", "further_analysis"),
}  # fmt: skip
UNUSED_DATA_KEYS = {
    "counts": ("files", "observers", "observer_column", "rating_column", "not_rated"),
    "ratings": ("files", "observer_column", "rating_column"),
    "observer_rows": ("files", "rating_column"),
    "long": ("files",),
    "observer_files": ("file", "observers", "observer_column"),
}
MissingRule = Field(
    title="Missing ratings", description="What happens when a rating is missing. None is ever filled in."
)
EXCLUDE_IT = "list the unit under exclusions, with the reason"


@dataclass
class Run:
    """One pass over a record: where its files come from, and what has been found."""

    document: Document
    open_file: Opener
    stops: Stops = field(default_factory=Stops)
    warnings: Stops = field(default_factory=Stops)
    scenarios: list[Table] = field(default_factory=list)

    def stop(self, code: Code, key: KeyPath, message: str, fix: str) -> None:
        self.stops.add(code, self.document.place(*key), message, fix)

    def refuse_repeats(self, names: Iterable[tuple[KeyPath, object, str]], what: str, key: Any = label_key) -> None:
        """Each name comes with its key and its owner. Two owners may not have names that read the same."""
        seen: dict[object, tuple[object, str]] = {}
        for path, owner, name in names:
            first_owner, first = seen.setdefault(key(name), (owner, name))
            if first_owner != owner:
                message = f"The {what} {quoted(first)} and {quoted(name)} read the same."
                self.stop("record_field", path, message, "Make them differ by more than letter case, spaces or zeros.")


class Record(Part):
    NAME: ClassVar[str]
    TAKES_COUNTS: ClassVar[bool] = False
    MEASURES: ClassVar[tuple[str, ...]] = ("coefficient", "observed_agreement")

    record_version: Whole = Field(title="Record version", description="The format of this record.")
    method: str
    title: Name = Field(title="Title", description="What this check is. Leave the client's name out.")
    case_code: Name | None = Field(None, title="Case code", description="A code that stands in for the client's name.")
    analyst: Name = Field(title="Analyst", description="Who prepared this record.")
    verifier: Name = Field(title="Verifier", description="A second person, who will check the worksheet.")
    paper: Annotated[Literal["letter", "a4"], Option] = Field("letter", title="Paper", description="The page size.")
    observable_construct: Prose = Field(title="What is observed", description="The behavior or event that is recorded.")
    unit_of_analysis: Prose = Field(
        title="Unit of analysis", description="What one rating is of, such as one 30-second clip or one trial."
    )
    coding_rule_version: Name = Field(
        title="Coding rule version", description="The version or date of the definitions that observers used."
    )
    rater_pool: Prose = Field(title="Observer pool", description="Who the observers are, and how they were trained.")
    independence_procedure: Prose = Field(
        title="Independence procedure", description="How observers were kept from influencing each other."
    )
    sampling_period: Prose = Field(title="Sampling period", description="When the observations were made.")
    inclusion_rule: Prose = Field(title="Inclusion rule", description="How the units were chosen.")
    exclusion_rule: Prose = Field(
        title="Exclusion rule", description="The rule, set in advance, by which a unit is left out."
    )
    missing_ratings_rule: Annotated[Literal["stop"], Option] = MissingRule
    design: ObserverDesign = Field(title="Design", description="Answer for what was done, not for what was planned.")
    data: Data = Field(title="Data", description="Where the table is, and how it is laid out.")
    data_version: Name = Field(title="Data version", description="The version or export date of the table.")
    source_records: Prose | None = Field(
        None, title="Source records", description="Where the observers' own sheets are kept."
    )
    criterion: Criterion | None = Field(
        None, title="Criterion", description="Your own standard, set in advance. There is no default."
    )
    decision_consequence: Prose = Field(title="Planned action", description="What will be done with this result.")

    @classmethod
    def sections(cls) -> dict[str, list[str]]:
        return {heading: [key for key in keys if key in cls.model_fields] for heading, keys in SECTIONS.items()}

    @classmethod
    def in_order(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {key: values[key] for keys in cls.sections().values() for key in keys if key in values}

    def as_typed(self) -> dict[str, Any]:
        """The keys that were given, in reading order."""
        return self.in_order(self.model_dump(exclude_defaults=True))

    def scale(self) -> Scale:
        raise NotImplementedError

    def left_out(self) -> Sequence[tuple[str | None, str | None]]:
        """(session, unit) for each exclusion."""
        raise NotImplementedError

    def check_table(self, table: Table, run: Run) -> None:
        raise NotImplementedError

    def analyse(self, table: Table, run: Run) -> Result:
        raise NotImplementedError

    def check(self, run: Run) -> None:
        if self.analyst and self.verifier and fold(self.analyst) == fold(self.verifier):
            message = f"{quoted(self.verifier)} is both the analyst and the verifier."
            run.stop("verifier_not_independent", ("verifier",), message, "Name a second person to check the worksheet.")
        for key, condition in CONDITIONS.items():
            if getattr(self.design, key, None) is False:
                run.stop(condition.code, ("design", key), f"design.{key} is no: {condition.problem}", condition.fix)
        criterion = self.criterion
        if criterion and criterion.measure and criterion.measure not in self.MEASURES:
            message = f"criterion.measure is {criterion.measure}, and {self.NAME} has only {self.MEASURES[0]}."
            fix = "A standard for one measure does not carry over to another. Remove it, or choose one anew."
            run.stop("record_field", ("criterion", "measure"), message, fix)
        elif criterion and criterion.at_least and criterion.measure == "observed_agreement" and criterion.threshold < 0:
            message = "criterion.at_least is below zero, which an agreement cannot be."
            run.stop("record_field", ("criterion", "at_least"), message, "Write a figure such as 80%.")
        if self.data and self.data.layout:
            self._check_data(run)

    def _check_data(self, run: Run) -> None:
        data = self.data
        needed = "files" if data.layout == "observer_files" else "file"
        if not getattr(data, needed) and not run.document.values["data"].get(needed):
            fix = f"Add it. {Data.model_fields[needed].description}"
            run.stop("record_field", ("data", needed), f"The layout {data.layout} needs data.{needed}.", fix)
        for key in UNUSED_DATA_KEYS[data.layout]:
            if getattr(data, key):
                message = f"data.{key} has no meaning under the layout {data.layout}."
                run.stop("record_field", ("data", key), message, "Remove it, or correct data.layout.")
        # From the document, because validation has already merged names that differ only in their spaces.
        names = run.document.values["data"]["files"] if data.files else data.observers
        path = ("data", "files" if data.files else "observers")
        run.refuse_repeats(((path, index, name) for index, name in enumerate(names)), "observers", id_key)
        if len(names) > MAX_OBSERVERS:
            run.stop("too_large", path, f"This is above the limit of {MAX_OBSERVERS:,} observers.", "Use fewer.")

    def plan(self) -> Plan:
        excluded = frozenset((s and id_key(s), u and id_key(u)) for s, u in self.left_out())
        return Plan(self.data, self.scale(), excluded, observers_needed=getattr(self, "ratings_per_unit", None) or 2)

    def read(self, run: Run) -> Table | None:
        before = len(run.stops)
        table = read_table(self.plan(), run.open_file, run.stops)
        if table is None:
            return None
        self._check_exclusions(table, run)
        if table.included:
            self.check_table(table, run)
        elif table.units or len(run.stops) == before:
            message = "Every unit is excluded." if table.units else "The table has a header but no units."
            run.stops.add(
                "no_units", table.place, message, "Enter the observations, a row for each, and save the file."
            )
        return table

    def _check_exclusions(self, table: Table, run: Run) -> None:
        keys = {(unit.session and id_key(unit.session), id_key(unit.id)) for unit in table.excluded}
        present = keys | {(session, None) for session, _ in keys} | {(None, unit) for _, unit in keys}
        several_sessions = len({unit.session for unit in table.units}) > 1
        seen = set()
        for index, (session, unit) in enumerate(self.left_out()):
            key, path = (session and id_key(session), unit and id_key(unit)), ("exclusions", index)
            name = " of ".join(
                f"{word} {quoted(text)}" for word, text in (("unit", unit), ("session", session)) if text
            )
            if key in seen:
                run.stop("record_field", path, f"There are two exclusions of {name}.", "Give both reasons in one.")
            elif session is None and several_sessions:
                run.stop("record_field", path, f"The exclusion of {name} does not name its session.", "Add session.")
            elif key not in present:
                near = unit and not unit.isdigit() and run.stops.has_room("unknown_exclusion")
                hint = did_you_mean(unit or "", (each.id for each in table.units[:1000])) if near else ""
                run.stop(
                    "unknown_exclusion",
                    path,
                    f"The record excludes {name}, which is not in the table.",
                    f"{hint}Correct the id. An excluded unit keeps its row in the table, even if the row is empty.",
                )
            seen.add(key)


def require_every_rating(table: Table, run: Run, fix: str) -> None:
    for unit in table.included:
        if unit.sound and len(unit.ratings) < len(table.observers):
            absent = listed([quoted(name) for name in table.absent_observers(unit)])
            run.stops.add(
                "missing_rating", table.gap_place(unit), f"There is no rating of {unit.name} by {absent}.", fix
            )


def require_two_observers(table: Table, run: Run, method: str, with_more: str) -> bool:
    count = len(table.observers)
    if count != 2:
        names = listed([quoted(name) for name in table.observers])
        run.stops.add(
            "columns",
            table.place,
            f"{method} compares exactly two observers, and the table has {count}: {names}.",
            f"Name the two under data.observers. {with_more}" if count > 2 else "Add the second observer's record.",
        )
    return count == 2


def warn_of_identical_observers(table: Table, run: Run) -> None:
    records: list[list[tuple[int, object]]] = [[] for _ in table.observers]
    for row, unit in enumerate(table.included):
        for observer, value in unit.ratings.items():
            records[observer].append((row, value))
    names_by_record: dict[tuple[tuple[int, object], ...], list[str]] = {}
    for name, record in zip(table.observers, records, strict=True):
        # Two records of one value throughout, such as no behavior, are alike without being copies.
        if len({value for _, value in record}) > 1:
            names_by_record.setdefault(tuple(record), []).append(quoted(name))
    for shared, names in (entry for entry in names_by_record.items() if len(entry[1]) > 1):
        run.warnings.add(
            "identical_observers",
            table.place,
            f"The records of {listed(names)} are identical on all {len(shared):,} units.",
            "That can happen, but a record pasted twice looks the same and inflates agreement. Check the originals.",
        )
