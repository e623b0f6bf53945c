"""Gives a draft the roles that its tables seem to have, for the user to confirm."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..common.stops import Stopped, Trouble
from ..common.text import id_key, label_key
from ..methods.ioa.fields import LONGEST_SESSION
from ..observations.views import rows
from ..pipeline.worksheet import Worksheet
from ..reading.files.session_files import is_named_as_a_session_file
from ..reading.new_record import Proposal, Wishes, propose_record
from ..reading.pieces import Piece
from ..reading.sheets.reader import read_tables
from ..record.layouts import LAYOUTS
from .draft import Draft

_WRITTEN_BY_THE_USER = ("definition", "operational_definition", "primary_index")


def _name_of(entry: dict[str, Any]) -> str:
    return id_key(entry.get("label") or entry.get("name") or "")


def replace_entries(draft: Draft, key: str, entries: list[dict[str, Any]]) -> None:
    """Of the categories or the behaviors. Each keeps what was ever written about it."""
    for each in draft.record.get(key, ()):
        if written := {own: each[own] for own in _WRITTEN_BY_THE_USER if own in each}:
            draft.set_aside[f"{key} {_name_of(each)}"] = written
    draft.record[key] = [draft.set_aside.get(f"{key} {_name_of(each)}", {}) | each for each in entries]
    if not entries:
        del draft.record[key]


def has_definitions(draft: Draft) -> bool:
    entries = [*draft.record.get("categories", ()), *draft.behaviors]
    return any(key in each for each in entries for key in _WRITTEN_BY_THE_USER)


def _names(draft: Draft) -> list[str]:
    # A folder of session files also holds the tables that their program made of them.
    sessions = [table.name for table in draft.observed if is_named_as_a_session_file(table.name)]
    return sessions or [table.name for table in draft.observed]


def _proposal(draft: Draft, wishes: Wishes) -> Proposal:
    try:
        return propose_record(draft.files(), wishes)
    except (Stopped, Trouble):  # the figure stops for the same reason
        names: Sequence[str | None] = wishes.behaviors or [None]
        behaviors = [{"name": name, "recording": wishes.recording} for name in names if wishes.recording]
        return Proposal(wishes.data, bool(wishes.has_sessions), behaviors)


def _take_categories(draft: Draft, labels: list[str]) -> None:
    """A scale that was defined stays whole and in its order, unless the table shares nothing with it."""
    own = draft.record.get("categories", ())
    spellings = {label_key(text) for each in own for text in (each.get("label", ""), *each.get("also_written_as", ()))}
    if not (has_definitions(draft) and spellings.intersection(map(label_key, labels))):
        replace_entries(draft, "categories", [{"label": label} for label in labels])
        draft.record.get("design", {}).pop("scale", None)


def _take_behaviors(draft: Draft, found: list[dict[str, Any]]) -> None:
    record, is_defined = draft.record, has_definitions(draft)
    if found and found[0].get("name"):
        own = {_name_of(each): each for each in record.get("behaviors", ()) if is_defined}
        replace_entries(draft, "behaviors", [own.get(_name_of(each), each) for each in found])
        return
    replace_entries(draft, "behaviors", [])
    if not (is_defined and "recording" in record):
        record.pop("codes", None)
        record.pop("recording", None)
        record |= {key: value for each in found for key, value in each.items() if key != "name"}


def propose(draft: Draft, *, is_ioa: bool | None = None, **said: Any) -> None:
    """Every earlier answer about the tables goes, as it was about other tables. `said` are keys of the data."""
    record, names = draft.record, _names(draft)
    record.pop("data", None)
    if not names:
        return
    if is_ioa is None and has_definitions(draft):
        is_ioa = draft.is_ioa
    data = {"file": names if len(names) > 1 else names[0]} | {key: value for key, value in said.items() if value}
    wishes = Wishes({True: "ioa", False: "fleiss", None: None}[is_ioa], data=data)
    if is_ioa and has_definitions(draft):
        wishes.behaviors = [each["name"] for each in record.get("behaviors", ()) if "name" in each]
    recordings = {each.get("recording") for each in draft.behaviors}
    wishes.recording = recordings.pop() if is_ioa and len(recordings) == 1 else None
    found = _proposal(draft, wishes)
    if found.has_sessions != draft.is_ioa or not has_definitions(draft):
        record["method"], draft.keeps_its_method = "ioa" if found.has_sessions else "fleiss", False
        record.pop("missing_ratings_rule", None)
    if len(found.ratings_per_unit) == 1:
        record["ratings_per_unit"] = str(min(found.ratings_per_unit))
    record["data"] = found.data
    if found.has_sessions:
        _take_behaviors(draft, found.behaviors)
    else:
        _take_categories(draft, found.labels)
    _take_the_reference(draft, found)
    if any(table.said for table in draft.used):
        _keep_what_was_said(draft)


def say_what_was_recorded(draft: Draft, recording: str) -> None:
    """Of every behavior for which nobody has said it. The sheets are looked at anew, knowing what a score is."""
    for behavior in draft.behaviors:
        behavior.setdefault("recording", recording)
    propose(draft, is_ioa=True, **draft.data)


def _take_the_reference(draft: Draft, found: Proposal) -> None:
    """Whom the user chose stays, if they are still there. A report against a key stays one, and asks for its key."""
    record, names = draft.record, set(map(id_key, found.observers))
    own: dict[str, str] = {key: record.pop(key) for key in ("primary_observer", "answer_key") if key in record}
    kept = {key: name for key, name in own.items() if id_key(name) in names or not names}
    if not (kept or "answer_key" in found.reference) and "answer_key" in own and has_definitions(draft):
        kept = own
    record |= kept or found.reference


def pieces_read(figure: Worksheet) -> list[Piece]:
    """Each with all that its name was taken to say."""
    return list({table.grid: table.piece for table in figure.tables}.values()) or list(figure.pieces)


def list_pieces(draft: Draft) -> list[dict[str, Any]]:
    """Rewrites the files and sheets that are read as one entry each, so that any one of them can be changed."""
    entries = [each.grid.as_an_entry | each.given for each in pieces_read(fitted_figure(draft))]
    if entries:
        draft.record["data"] = {key: each for key, each in draft.data.items() if key not in ("files", "sheet", "map")}
        draft.data["file"] = entries
    return entries


def keys_of_a_piece(draft: Draft) -> list[str]:
    """What can be said of a whole file or sheet."""
    keys = ["session", "phase", "participant"] if draft.is_ioa else []
    return keys if draft.layout and LAYOUTS[draft.layout].observers_across else ["observer", *keys]


def _keep_what_was_said(draft: Draft) -> None:
    for entry in list_pieces(draft):
        said = draft.table(entry["path"]).said.get(entry.get("sheet", ""), {})
        entry |= {key: said[key] for key in keys_of_a_piece(draft) if key in said}


def fitted_figure(draft: Draft) -> Worksheet:
    """The figure by the coefficient that fits the observers, the scale and the gaps, unless the user named one."""
    worksheet, record = draft.figure(), draft.record
    observations, before = worksheet.observations, (draft.method, record.get("ratings_per_unit"))
    if draft.layout == "events" and not worksheet.pieces:  # the roles can be shown before the lengths are known
        needed = ["interval_length"] if draft.has_lengths_in_its_data else ["interval_length", "session_length"]
        lengths = dict.fromkeys(needed, str(LONGEST_SESSION))
        preview = draft.model_copy(update={"record": lengths | record}).figure()
        worksheet.pieces, worksheet.tables = preview.pieces, preview.tables
    if any("recording" not in each for each in draft.behaviors):  # the sheets can be shown before that is said
        found = _proposal(draft, Wishes("ioa", data=draft.data)).proposed
        worksheet.tables = read_tables(found.mapped, found.best.choice.plan)[0] if found else []
    if draft.is_ioa:
        return worksheet
    if observations and observations.included:
        totals = Counter(
            sum(entry.times for entry in row.entries if entry.value is not None)
            for row in rows(observations, observations.included)
        )
        if observations.observers and not all(unit.sound for unit in observations.included):
            totals = Counter([len(observations.observers)])  # a cell that cannot be read yet is still a rating
        if not (draft.keeps_its_method and "ratings_per_unit" in record):
            record["ratings_per_unit"] = str(max(totals, key=lambda total: (total > 0, totals[total], total)))
        if not draft.keeps_its_method:
            is_a_pair = len(observations.observers) == 2
            record["method"] = "cohen" if is_a_pair else "krippendorff" if draft.is_ordered else "fleiss"
    return worksheet if before == (draft.method, record.get("ratings_per_unit")) else draft.figure()
