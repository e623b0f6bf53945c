"""The groups of keys that the methods' records share. A field's title and help stand here, once."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from ..common.text import fold, label_key
from ..common.wording import as_list
from .fields import (
    CellName,
    FileName,
    Headings,
    Name,
    Names,
    OneOrMore,
    Option,
    Part,
    Prose,
    Threshold,
    YesNo,
    threshold_value,
)
from .files import FilePart, OneOrSeveralFiles, parts_of
from .layouts import LAYOUTS, LayoutName
from .map import TableMap

Separator = Literal["comma", "semicolon", "tab", "bar", "space"]
Encoding = Literal["utf_8", "utf_16", "windows_1252", "mac_roman"]
Program = Literal["boris", "datatracker", "cometrics"]
Request = Literal["null_test", "landis_koch_label", "confidence_interval", "comparison"]
MissingRatingsRule = Annotated[Literal["stop", "use_available"], Option]
"""Of a method that can do without some."""


class Category(Part):
    label: Name = Field(title="Label", description="The category's name, as observers write it.")
    definition: Prose = Field(title="Definition", description="The written rule, with examples and non-examples.")
    also_written_as: Names = Field([], title="Also written as", description="Short codes that mean this category.")


class Exclusion(Part):
    unit: Name = Field(title="Unit", description="The unit's id, as it stands in the table.")
    reason: Prose = Field(title="Reason", description="Why it falls under the exclusion rule.")


class Criterion(Part):
    measure: Annotated[Literal["coefficient", "observed_agreement"], Option] = Field(
        title="Applies to", description="The figure that must reach the criterion."
    )
    at_least: Threshold = Field(
        title="At least", description="A percentage, as 80 or 80%, or a proportion such as 0.8."
    )

    @property
    def threshold(self) -> Fraction:
        return threshold_value(self.at_least) or Fraction(0)

    def met_by(self, figure: Fraction | None) -> bool | None:
        return None if figure is None else figure >= self.threshold

    @property
    def least_coverage(self) -> Fraction | None:
        return None


class ObserverDesign(Part):
    independent_observers: YesNo = Field(
        title="Observers worked independently",
        description="Did each observer record alone, under the same coding rules, without seeing another's record?",
    )
    original_ratings: YesNo = Field(
        title="Ratings are the originals",
        description="Are these the observers' own judgments, from before any discussion or consensus? "
        "Correcting a typing error changes no judgment.",
    )


class RatingDesign(ObserverDesign):
    scale: Annotated[Literal["nominal", "ordinal", "interval"], Option] = Field(
        title="Scale",
        description="Do the categories have no order (nominal), an order (ordinal), or equal numeric steps (interval)?",
    )
    exclusive_categories: YesNo = Field(
        title="Categories do not overlap", description="Does whatever is observed fit exactly one category?"
    )
    one_category_per_rating: YesNo = Field(
        title="One category per rating", description="Did each observer choose just one category for each unit?"
    )
    independent_units: YesNo = Field(
        title="Units are independent",
        description="Is each unit a separate observation? Consecutive intervals of one session are not.",
    )
    unnested: YesNo = Field(
        title="Units are not nested",
        description="Are the units one sample, and not clusters such as several clips from each of several clients?",
    )
    pool_matches_use: YesNo = Field(
        title="Observers and sampling match the use",
        description="Are the observers and the sampled units like those that the result will be applied to?",
    )


class Correction(Part):
    model_config = ConfigDict(frozen=True)

    file: FileName = Field(title="File", description="As the record names it.")
    sheet: Name | None = Field(None, title="Sheet", description="Needed where the file has several.")
    cell: CellName = Field(title="Cell", description="Its address, such as B4.")
    was: str = Field("", title="Was", description="What the file holds there. Leave it out for an empty cell.")
    now: str = Field("", title="Now", description="What is read in its place.")


class Data(Part):
    map: list[TableMap] = Field(
        [],
        title="Map",
        description="Which cells hold scores, and where each says what it is of. It takes the place of the layout, "
        "the files and the columns.",
    )
    layout: Annotated[LayoutName, Option] | None = Field(
        None,
        title="Layout",
        description="For a plain table. " + "; ".join(f"{name}: {each.words}" for name, each in LAYOUTS.items()) + ".",
    )
    file: OneOrSeveralFiles | None = Field(
        None,
        title="File",
        description="A CSV, TSV, text, xlsx, xls or ods file. Paths start from the record's folder. For several, "
        "give a list, or a pattern such as sessions/{session}_{observer}.csv.",
    )
    files: dict[Name, FileName] = Field(
        {}, title="Observers' files", description="With a file per observer: each observer's name and file."
    )
    sheet: Name | None = Field(
        None,
        title="Sheet",
        description=(
            'Needed where more than one sheet could be meant. For several, give a pattern such as "Session {session}".'
        ),
    )
    header: YesNo | None = Field(
        None, title="Has a header", description="No for a table with none. Its columns are then called A, B, C."
    )
    unit_column: Headings = Field(
        [],
        title="Unit column",
        description="The heading of the ids, unless it is unit, id, subject, item, clip, interval or trial. "
        "Several headings name a unit together.",
    )
    observers: Names = Field(
        [], title="Observers", description="The observers to read, where the table holds anything else as well."
    )
    observer_column: Name | None = Field(
        None,
        title="Observer column",
        description='With a row per rating or per observer: the heading of the observers, unless it is "observer".',
    )
    rating_column: Name | None = Field(
        None,
        title="Rating column",
        description='With a row per rating or a file per observer: the heading of the ratings, unless it is "rating".',
    )
    corrections: list[Correction] = Field(
        [],
        title="Corrected cells",
        description="Typing errors that are put right without changing the file. The report lists each.",
    )
    not_rated: Names = Field(
        [], title="Marks for not rated", description='Marks that mean "did not rate", besides an empty cell.'
    )
    read_as: dict[Name, Name] = Field(
        {},
        title="Other spellings of codes",
        description="Each other spelling, with the code or the label that it means.",
    )
    labels_as_found: YesNo | None = Field(
        None,
        title="Labels are as found",
        description="Yes until someone has put the categories in order. On an ordered scale, the order is then asked.",
    )
    ignore_columns: Names = Field(
        [], title="Columns to ignore", description="Headings of columns that hold neither ids nor ratings."
    )
    ignore_rows: Names = Field(
        [], title="Rows that are no units", description="The ids of rows that a check doubted, and that are no units."
    )
    ignore_files: Annotated[list[FileName], OneOrMore] = Field(
        [],
        title="Copies to leave out",
        description="Files or sheets that a check doubted, and that are not to be read.",
    )
    real_units: Names = Field(
        [], title="Rows that count", description="The ids of rows that a check doubted, and that are real units."
    )
    real_observers: Names = Field(
        [], title="Real observers", description="Names that a check doubted, and that are observers in their own right."
    )
    empty_means_none: YesNo | None = Field(
        None,
        title="Empty means none",
        description="Yes where an empty cell means that the behavior did not occur or, in counts, that none chose it.",
    )
    unscored_is_not_run: YesNo | None = Field(
        None, title="Unscored was not run", description="Yes where what nobody scored was not run."
    )
    fill_down: YesNo | None = Field(
        None, title="Fill down", description="Yes where a session, phase or id is written only on its first row."
    )
    every_id_is_a_unit: YesNo | None = Field(
        None,
        title="Every id is a unit",
        description=(
            "For the data attached to a report. It switches off the checks on rows, so do not use it on a sheet."
        ),
    )
    separator: Annotated[Separator, Option] | None = Field(
        None, title="Separator", description="Needed only if a text file is split in the wrong places."
    )
    encoding: Annotated[Encoding, Option] | None = Field(
        None,
        title="Encoding",
        description="Needed only if a text file's accents come out wrong. Excel's Macintosh CSV is in Mac Roman.",
    )

    @property
    def parts(self) -> list[FilePart]:
        """Every file or pattern that is named, each with its sheet."""
        by_observer = [FilePart.model_construct(path=path, observer=name) for name, path in self.files.items()]
        return [part for each in self.map for part in each.parts] or parts_of(by_observer or self.file, self.sheet)

    def declared_headings(self) -> dict[str, str]:
        """Each heading that is given for a key, with that key."""
        keys = ("participant", "behavior", "session", "phase", "unit", "observer")
        return {name: key for key in keys for name in as_list(getattr(self, f"{key}_column", None))}

    def about_its_cells(self) -> dict[str, Any]:
        """The keys that say what kind of data these are, and name no file, row or session."""
        keys = ("layout", "not_rated", "empty_means_none", "marks", "time_cells", "plain_numbers", "length_column")
        return {key: getattr(self, key) for key in keys if hasattr(self, key)}

    def spellings_of(self, label: str) -> list[str]:
        return [text for text, meant in self.read_as.items() if label_key(meant) == label_key(label)]

    @property
    def holds_counts(self) -> bool:
        return self.layout == "counts" or any(each.category for each in self.map)


class Marks(Part):
    occurred: Names = Field(title="Occurred", description="The marks that mean the behavior occurred.", min_length=1)
    did_not_occur: Names = Field(
        [], title="Did not occur", description="The marks that mean it did not occur, unless an empty cell does."
    )


class SessionData(Data):
    session_column: Headings = Field(
        [],
        title="Session column",
        description='The heading of the sessions, unless it is "session". Several headings name a session together.',
    )
    phase_column: Name | None = Field(
        None, title="Phase column", description='The heading of the phases, unless it is "phase".'
    )
    condition_column: Name | None = Field(
        None, title="Condition column", description="The heading of each session's condition, within its phase."
    )
    date_column: Name | None = Field(
        None, title="Date column", description='With supervisors: the heading of the dates, unless it is "date".'
    )
    date_order: Annotated[Literal["month_first", "day_first"], Option] | None = Field(
        None, title="Order in dates", description="Needed only where the dates could be read either way."
    )
    participant_column: Name | None = Field(
        None, title="Participant column", description="The heading of the participants, where there are several."
    )
    behavior_column: Name | None = Field(
        None,
        title="Behavior column",
        description="The heading of the behaviors. Without it, each behavior's name heads its own columns.",
    )
    ignore_codes: Names = Field(
        [], title="Behaviors to leave out", description="Names in the data that are no behavior of this report."
    )
    session_titles: YesNo | None = Field(
        None,
        title="Sessions have titles",
        description="Yes where a line of text names the session of the rows below it.",
    )
    sessions_start_again: YesNo | None = Field(
        None,
        title="Session numbers start again",
        description="Yes where each phase has its own session 1. The phase then becomes part of a session's name.",
    )
    first_is_primary: YesNo | None = Field(
        None,
        title="The first of each session is primary",
        description='Yes where the first observer of each session is its primary one, called "Primary observer".',
    )
    saw_nothing: Names = Field(
        [], title="Watched and saw nothing", description="Wholly empty records that a check doubted, and that count."
    )
    did_not_watch: Names = Field(
        [], title="Did not watch", description="Wholly empty records that a check doubted, and that were never made."
    )
    marks: Marks | None = Field(
        None, title="Occurrence marks", description="Needed unless the marks are +/-, 1/0, yes/no, y/n or TRUE/FALSE."
    )
    time_cells: Annotated[Literal["m:ss", "h:mm:ss"], BeforeValidator(lambda value: fold(str(value)))] | None = Field(
        None,
        title="How times were typed",
        description="A workbook stores a typed 1:30 as an hour and a half, so say which was meant.",
    )
    plain_numbers: Annotated[Literal["seconds", "minutes", "milliseconds"], Option] | None = Field(
        None,
        title="Plain durations are in",
        description="What a duration such as 2 means. It is seconds unless you say.",
    )
    in_minutes: Annotated[list[FileName], OneOrMore] = Field(
        [], title="Columns in minutes", description="The columns that are in minutes, where others are in seconds."
    )
    exported_from: Annotated[Program, Option] | None = Field(
        None, title="Exported from", description="For events: the program that wrote the files."
    )
    time_column: Name | None = Field(
        None,
        title="Time column",
        description="For events: the heading of the times, unless it is time, start or onset.",
    )
    stop_column: Name | None = Field(
        None, title="Stop column", description="For events: the heading of the ends, unless it is stop, end or offset."
    )
    length_column: Name | None = Field(
        None, title="Length column", description="For events: the heading of the sessions' lengths, where they differ."
    )
    start_column: Name | None = Field(
        None, title="Start column", description="For events: the heading of the sessions' starts, where they differ."
    )
    part_of_the_code: Headings = Field(
        [], title="Part of the code", description="For events: the columns, such as modifiers, that must agree too."
    )
    same_sessions: dict[Name, Name] = Field(
        {}, title="Other names of sessions", description="For events: each other name, with the session that it means."
    )
    time_offset: Annotated[Literal["subtract", "keep"], Option] | None = Field(
        None, title="BORIS's time offset", description="Whether to take it off the times, so that they are the video's."
    )
    time_both_watched: YesNo | None = Field(
        None, title="Compare the time that both watched", description="For events: where the records' lengths differ."
    )
    only_within_session: YesNo | None = Field(
        None, title="Only within the session", description="For events: yes to leave out what lies before or after it."
    )
    watched_throughout: YesNo | None = Field(
        None, title="Watched throughout", description="For events: yes where they all lie in a small part of a session."
    )
    observation_ids: Name | None = Field(
        None,
        title="Form of the observation ids",
        description='For a BORIS export of many observations: what their ids say, such as "{observer} {session}".',
    )

    @property
    def has_session_files(self) -> bool:
        """Whether each file is one observer's session, and says all about it."""
        return self.exported_from in ("datatracker", "cometrics")


class FurtherAnalysis(Part):
    requests: Annotated[list[Annotated[Request, Option]], OneOrMore] = Field(
        title="Requests", description="What is to be added to the worksheet.", min_length=1
    )
    selected_by: Name = Field(title="Selected by", description="The statistician who chose the method.")
    rationale: Prose = Field(title="Rationale", description="Why it suits this design and this decision.")
