"""Adding, replacing and removing a draft's tables."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from ..archive.canonical import RECORD_FILE
from ..common.limits import MAX_FILES
from ..common.sources import Source
from ..common.stops import Stopped
from ..common.text import fold, listed, natural_key, quoted, tidy, without_ending
from ..reading.checks.copies import original_name
from ..reading.files import read_grids
from ..reading.files.session_files import is_a_session_file, is_named_as_a_session_file
from ..record.layouts import SAID_BY_A_MAP
from ..workspace.storage import numbered_copies
from .draft import Draft, Table
from .proposing import list_pieces, propose

STATE_FILE = "page.json"
LONGEST_NAME = 150
ABOUT_THESE_DATA = ("title", "sampling_period", "data_version", "design", "exclusions", "sessions_conducted")


def safe_name(path: str) -> str:
    """A relative path that is safe in a zip file on any system, and that cannot be taken for a pattern."""
    parts = (re.sub(r'[<>:"|?*{}]', "_", tidy(part)).strip(". ")[-LONGEST_NAME:] for part in re.split(r"[/\\]", path))
    name = "/".join(filter(None, parts))
    return f"_{name}" if name.lower() in ("", RECORD_FILE, STATE_FILE) else name


def without_the_top_folder(uploads: Sequence[Source]) -> list[Source]:
    """A dropped folder's own name often holds a client's, and says nothing about its files."""
    tops = {each.name.partition("/")[0] if "/" in each.name else None for each in uploads}
    is_one_folder = len(tops) == 1 and None not in tops
    return [Source(each.name.partition("/")[2], each.content) for each in uploads] if is_one_folder else list(uploads)


def as_table(source: Source, notices: list[str]) -> Table | None:
    """None, with a notice, where it cannot be read."""
    table = Table(name=safe_name(source.name), content=source.content)
    if is_named_as_a_session_file(source.name):
        if is_a_session_file(source.content):
            return table
        notices.append(f"{table.name} was not added. It is no session file of DataTracker or cometrics.")
        return None
    try:
        grids = read_grids(source)
    except Stopped as stopped:
        notices.append(f"{table.name} was not added. {stopped.stop.message} {stopped.stop.fix}")
        return None
    table.tabs = [grid.sheet for grid in grids if grid.sheet and grid.rows]
    return table


def _original_name(name: str) -> str:
    return original_name(fold(without_ending(name)))


def may_be_copies(first: Table, second: Table) -> bool:
    return _original_name(first.name) == _original_name(second.name)


def _free_name(name: str, tables: Sequence[Table]) -> str:
    path, taken = PurePosixPath(name), {fold(table.name) for table in tables}
    names = (str(path.with_stem(stem)) for stem in numbered_copies(path.stem))
    return next(each for each in names if fold(each) not in taken)


def _after_new_data(draft: Draft, carried: Sequence[str]) -> None:
    draft.roles_are_confirmed, draft.step = False, "data"
    draft.carried = list(dict.fromkeys([*draft.carried, *(key for key in carried if draft.record.get(key))]))


def add(draft: Draft, tables: Sequence[Table], *, are_from_a_folder: bool = False) -> None:
    """The first to arrive are used. A later one waits until the user says what it is.

    One with a used file's name replaces it, unless it came in a folder, which may be another observer's.
    """
    if len(draft.tables) + len(tables) > MAX_FILES:
        draft.notices.append(f"That is above the limit of {MAX_FILES:,} files, so none was added.")
        return
    are_the_first, earlier = not draft.used, {table.name: table for table in draft.tables}
    for table in sorted(tables, key=lambda each: natural_key(each.name)):
        same = earlier.pop(table.name, None)
        if same and same.origin == table.origin == "file" and same.status == "used" and not are_from_a_folder:
            table.status, table.said, draft.tables[draft.tables.index(same)] = "used", same.said, table
            has_changed = same.content != table.content
            draft.notices.append(
                f"The new {table.name} has replaced the one of that name."
                if has_changed
                else f"{table.name} is the same as before."
            )
            _after_new_data(draft, ABOUT_THESE_DATA if has_changed else [])
            continue
        table.name = _free_name(table.name, draft.tables)
        draft.tables.append(table)
    if are_the_first and tables:
        originals = {_original_name(each.name): each for each in sorted(tables, key=lambda each: -len(each.name))}
        for table in originals.values():
            table.status = "used"
        propose(draft)
        _after_new_data(draft, ABOUT_THESE_DATA)
    draft.step = "data" if tables else draft.step


def add_pasted(draft: Draft, text: str) -> None:
    if table := as_table(Source("Pasted cells.txt", text.encode()), draft.notices):
        table.origin = "pasted"
        add(draft, [table])


def edit_pasted(draft: Draft, name: str, text: str) -> None:
    """Where most lines have changed it is another table, for which the earlier answers do not hold."""
    table = draft.table(name)
    before, after = (each.strip("\r\n").splitlines() for each in (table.content.decode(), text))
    if before != after:
        table.content = text.encode()
        if before[:1] != after[:1] or 2 * len(set(before) & set(after)) <= len(set(after)):
            propose(draft)
            _after_new_data(draft, ABOUT_THESE_DATA)
        elif len(before) != len(after):  # with no ids, the rows below have other numbers now
            _after_new_data(draft, ["exclusions"])


def say_what_a_piece_is(draft: Draft, changes: Sequence[tuple[int, str, str]]) -> None:
    """Each change has a piece's position, one of its keys, and the name."""
    entries = list_pieces(draft)
    for at, key, name in changes:
        entries[at][key] = name
        draft.table(entries[at]["path"]).said.setdefault(entries[at].get("sheet", ""), {})[key] = name


def _has_a_recording(draft: Draft) -> bool:
    return any("recording" in each for each in draft.behaviors)


def replace(draft: Draft, new: str, old: str) -> None:
    """A correction takes the place, and the roles, of the file that it corrects."""
    corrected, table = draft.table(old), draft.table(new)
    for what_if in (each for each in draft.record.get("scenarios", ()) if each.get("file") == old):
        what_if["file"], table.status, corrected.status = new, "used", "unused"
        return
    is_alone = all(each.name in (new, old) for each in draft.observed)
    has_other_tabs = table.tabs != corrected.tabs and max(len(table.tabs), len(corrected.tabs)) > 1
    entries = [] if is_alone or has_other_tabs else list_pieces(draft)
    table.status, table.said, corrected.status = "used", corrected.said, "unused"
    for entry in (each for each in entries if each["path"] == old):
        entry |= {"path": new, "sheet": entry.get("sheet") if len(table.tabs) > 1 else None}
    if not entries:
        propose(draft, is_ioa=None if is_alone and not _has_a_recording(draft) else draft.is_ioa)
    _after_new_data(draft, ABOUT_THESE_DATA)


def use_with_the_rest(draft: Draft, names: Sequence[str]) -> None:
    """All are looked at anew, and the answers about their rows and their values stay."""
    for name in names:
        draft.table(name).status = "used"
    _after_new_data(draft, ())
    # A closed list of observers would leave out a new one.
    answers = {key: value for key, value in draft.data.items() if key not in (*SAID_BY_A_MAP, "map", "observers")}
    propose(draft, is_ioa=draft.is_ioa, **answers)


def use_alone(draft: Draft, names: Sequence[str]) -> None:
    for table in draft.observed:
        table.status = "unused"
    for name in names:
        draft.table(name).status = "used"
    propose(draft)
    _after_new_data(draft, ABOUT_THESE_DATA)


def use_as_a_what_if(draft: Draft, name: str) -> None:
    draft.table(name).status = "used"
    draft.record.setdefault("scenarios", []).append({"name": PurePosixPath(name).stem, "file": name})


def leave_unused(draft: Draft, names: Sequence[str]) -> None:
    for name in names:
        draft.table(name).status = "unused"


def remove(draft: Draft, name: str) -> None:
    table, what_ifs = draft.table(name), draft.record.get("scenarios", [])
    others = [each for each in list_pieces(draft) if each["path"] != name] if table.status == "used" else []
    draft.tables.remove(table)
    draft.record["scenarios"] = [each for each in what_ifs if each.get("file") != name]
    if table.status == "used" and draft.record["scenarios"] == what_ifs:
        if len(others) > 1:
            draft.data["file"] = others
        else:
            propose(draft, is_ioa=draft.is_ioa)
        draft.roles_are_confirmed = False


def names_of(tables: Sequence[Table]) -> str:
    return listed([quoted(table.name) for table in tables], 6)
