"""Proposes a layout, and what the names of the files and sheets say."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from ...common.sources import Source
from ...common.stops import Trouble
from ...common.text import listed, quoted
from ...record.layouts import LAYOUTS, LayoutName
from ...record.patterns import keys_in, without_a_named
from ..detect.file_names import named_by_month, named_for_the_same_people, pattern_for
from ..detect.sheet_answers import key_by_the_names, sheet_pattern
from ..sheet import Sheet
from . import events
from . import first_look as look_at
from .model import ObserversInDoubt, Wishes


def _several_files(paths: Sequence[str], needs_observer: bool, wishes: Wishes) -> dict[str, Any]:
    if wishes.has_sessions is not False and (by_month := named_by_month(paths, needs_observer)):
        return {"file": by_month}
    if wishes.has_sessions is not False and needs_observer and (by_person := named_for_the_same_people(paths)):
        return {"file": by_person}
    pattern = pattern_for(paths, needs_observer) if wishes.has_sessions is not False else None
    if pattern and keys_in(pattern) != ["observer"]:
        return {"file": pattern}
    stems = [PurePosixPath(path).stem for path in paths]
    names = stems if len(set(stems)) == len(stems) else list(paths)
    if not needs_observer:
        by_session = [{"path": path, "session": name} for path, name in zip(paths, names, strict=True)]
        return {"file": list(paths) if wishes.has_sessions is False else by_session}
    return {"files": dict(zip(wishes.observers if len(wishes.observers) == len(paths) else names, paths, strict=True))}


def _name_their_own_observers(several: Sequence[Sheet], wishes: Wishes) -> bool:
    """Or else each file or sheet is one observer's."""
    first = several[0]
    if look_at.is_a_form(first):
        return True
    if wishes.layout and not LAYOUTS[wishes.layout].names_observers_by_row:
        return True
    if wishes.layout or look_at.observer_column(first) is not None:
        return wishes.layout in (None, "long") and look_at.observer_column(first) is not None
    if wishes.observers:
        return any(map(first.named, wishes.observers))
    are_columns = False if any(map(first.named, wishes.behaviors)) else look_at.are_columns_observers(several)
    if are_columns is None:
        columns = listed([quoted(first.headings[at]) for at in look_at.value_columns(first)])
        raise ObserversInDoubt(
            f"It is not plain whether the columns {columns} are the observers, or each file or sheet is one "
            f"observer's. "
            "Name each observer with --observer, and run this again."
        )
    return are_columns


def where_the_data_are(sources: Mapping[str, Source], looks: Sequence[Sheet], wishes: Wishes) -> dict[str, Any]:
    """The layout, and the files and sheets with what their names say."""
    first, (tabs, other_tabs) = looks[0], look_at.first_looks(next(iter(sources.values())))
    several = looks if len(looks) > 1 else tabs
    if look_at.has_sessions_across(first):
        raise Trouble(
            "The sessions seem to stand across the top, which is not read. Put them one below the other, with a "
            'column headed "Session".'
        )
    needs_observer = len(several) > 1 and not _name_their_own_observers(several, wishes)
    own_layout: LayoutName = "grid" if look_at.has_units_across(first) else "long"
    layout = wishes.layout or (own_layout if needs_observer else look_at.layout_of(first, wishes.has_sessions))
    data = _several_files(list(sources), needs_observer, wishes) if len(sources) > 1 else {"file": next(iter(sources))}
    if len(sources) > 1 and "file" in data and any(map(look_at.has_its_own_sessions, looks)):
        data = {"file": without_a_named(data["file"], "session")}
    if len(tabs) > 1:
        names = [look.grid.sheet or "" for look in tabs]
        taken = ["observer"] if "files" in data or not needs_observer else keys_in(str(data["file"]))
        key = "observer" if needs_observer and len(sources) == 1 else key_by_the_names(names, wishes.behaviors)
        can_be = key not in taken and (key == "observer" or wishes.has_sessions is not False)
        if key and can_be and (pattern := sheet_pattern(key, names, other_tabs)):
            data["sheet"] = pattern  # without one, the record asks
    return {"layout": "observer_files" if "files" in data and layout == "long" else layout, **data}


def where_the_events_are(sources: Mapping[str, Source], first: Sheet, wishes: Wishes) -> dict[str, Any]:
    observers = look_at.observer_column(first)
    data: dict[str, Any] = {"layout": "events", "file": next(iter(sources))}
    if len(sources) > 1:
        says_its_sessions = observers is not None and first.named("session")
        data = {"layout": "events"} | (
            {"file": list(sources)} if says_its_sessions else _several_files(list(sources), observers is None, wishes)
        )
    data["behavior_column"] = first.reference(events.code_column(first))
    if observers is not None:
        data["observer_column"] = first.reference(observers)
    return data | ({"exported_from": "boris"} if events.is_from_boris(first) else {})
