"""Adding, replacing and removing a draft's files."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from ..archive.canonical import RECORD_FILE
from ..common.limits import MAX_FILES
from ..common.sources import Source
from ..common.stops import Stopped
from ..common.text import counted, fold, listed, natural_key, quoted, tidy, without_ending
from ..reading.checks.copies import original_name
from ..reading.files.grid import Spot, spot_named
from ..reading.files.session_files import is_a_session_file, is_named_as_a_session_file
from ..workspace.earlier_report import ABOUT_THESE_DATA
from ..workspace.storage import numbered_copies
from . import memory, own_record
from .draft import AddedFile, Draft, View

STATE_FILE = "page.json"
LONGEST_NAME = 150


def safe_name(path: str) -> str:
    """A relative path that is safe in a zip file on any system, and that cannot be taken for a pattern."""
    parts = (re.sub(r'[<>:"|?*{}]', "_", tidy(part)).strip(". ")[-LONGEST_NAME:] for part in re.split(r"[/\\]", path))
    name = "/".join(filter(None, parts))
    return f"_{name}" if name.lower() in ("", RECORD_FILE, STATE_FILE) else name


def top_folder(uploads: Sequence[Source]) -> str:
    """The one that holds them all. Its name is often a client's, so it is no part of theirs."""
    tops = {each.name.partition("/")[0] if "/" in each.name else "" for each in uploads}
    return tops.pop() if len(tops) == 1 else ""


def without_the_top_folder(uploads: Sequence[Source]) -> list[Source]:
    folder = top_folder(uploads)
    return [Source(each.name.removeprefix(f"{folder}/"), each.content) for each in uploads]


def as_a_file(source: Source, notices: list[str]) -> AddedFile | None:
    """None, with a notice, where it cannot be read."""
    file = AddedFile(name=safe_name(source.name), content=source.content)
    if is_named_as_a_session_file(source.name):
        if is_a_session_file(source.content):
            return file
        notices.append(f"{file.name} was not added. It is no session file of DataTracker or cometrics.")
        return None
    try:
        memory.parsed(file.source, None, None)
    except Stopped as stopped:
        notices.append(f"{file.name} was not added. {stopped.stop.message} {stopped.stop.fix}")
        return None
    return file


def _original_name(name: str) -> str:
    return original_name(fold(without_ending(name)))


def may_be_copies(first: AddedFile, second: AddedFile) -> bool:
    return _original_name(first.name) == _original_name(second.name)


def free_name(name: str, files: Sequence[AddedFile]) -> str:
    path, taken = PurePosixPath(name), {fold(each.name) for each in files}
    names = (str(path.with_stem(stem)) for stem in numbered_copies(path.stem))
    return next(each for each in names if fold(each) not in taken)


def names_of(files: Sequence[AddedFile]) -> str:
    return listed([quoted(each.name) for each in files], 6)


def _after_more_data(draft: Draft) -> None:
    draft.step, draft.view = "data", View()
    own_record.release_unless_it_fits(draft)


def _after_other_data(draft: Draft) -> None:
    """What was said of the earlier rows and cells is asked again if these raise it. Every other choice stays."""
    draft.answers = [each for each in draft.answers if each.data.keys() == {"ignore_codes"}]
    draft.marks = [each for each in draft.marks if not each.is_of_rows]
    if not draft.own_data:
        draft.record.pop("ratings_per_unit", None)
    draft.mark_as_carried(key for key in (*ABOUT_THESE_DATA, "session_length") if draft.record.get(key))
    _after_more_data(draft)


def _cells_down_to(correction: dict[str, str], file: AddedFile) -> dict[Spot, str]:
    last_row = spot_named(correction["cell"])[0]
    grids = (grid for grid in memory.parsed(file.source, None, None) if grid.sheet == correction.get("sheet"))
    return {spot: text for grid in grids for spot, text in grid.by_spot().items() if spot[0] <= last_row}


def _corrections_that_hold(old: AddedFile, new: AddedFile) -> list[dict[str, str]]:
    """Only where the sheet is the same down to the corrected cell is it surely the same cell."""
    if is_named_as_a_session_file(new.name):
        return []
    return [each for each in old.corrections if _cells_down_to(each, old) == _cells_down_to(each, new)]


def _take_the_place(draft: Draft, old: AddedFile, new: AddedFile) -> None:
    new.status, new.corrections = "used", _corrections_that_hold(old, new)
    if lost := len(old.corrections) - len(new.corrections):
        draft.notices.append(f"{old.name} has changed, so your {counted(lost, 'correction')} of it no longer applies.")
    draft.files = [new if each is old else each for each in draft.files if each is not new]


def _is_outdated(new: AddedFile, here: AddedFile) -> bool:
    """Whether it is the file that the user replaced, or the one that they replaced it with, under its own name."""
    has_the_name = without_ending(new.name) == without_ending(here.name)
    is_the_old = has_the_name and new.source.sha256 == here.replaces
    return is_the_old or (new.name, new.content) == (here.own_name, here.content)


def _update(draft: Draft, files: Sequence[AddedFile]) -> None:
    """None of them is among the draft's yet. One with a known name takes that file's place, and another is added."""
    here, replaced, added = {each.name: each for each in draft.files}, [], []
    for file in files:
        if kept := next((each for each in here.values() if _is_outdated(file, each)), None):
            draft.notices.append(f"{file.name} is passed over, as {kept.own_name} stays in place of {kept.name}.")
        elif file.name not in here:
            file.status = "waiting" if any(may_be_copies(file, each) for each in here.values()) else "used"
            added.append(file)
        elif file.content != here[file.name].content:
            _take_the_place(draft, here[file.name], file)
            file.status = here[file.name].status
            replaced.append(file)
    draft.files += added
    news = [f"{verb}: {names_of(own)}." for verb, own in (("Replaced", replaced), ("Added", added)) if own]
    dropped = {each.name for each in files}
    if files[0].folder and (absent := [each for each in draft.observed if each.folder and each.name not in dropped]):
        news.append(f"Still in use, though not in this folder: {names_of(absent)}.")
    draft.notices.append(" ".join(news) or "That is the same as what is here.")
    if replaced or added:
        _after_other_data(draft)


def add(draft: Draft, files: Sequence[AddedFile]) -> None:
    """The first to arrive are used, and so is an update of them. Any other waits until the user says what it is."""
    if len(draft.files) + len(files) > MAX_FILES:
        draft.notices.append(f"That is above the limit of {MAX_FILES:,} files, so none was added.")
        return
    files, are_the_first = sorted(files, key=lambda each: natural_key(each.name)), not draft.used
    same = [(new, old) for new in files for old in draft.used if (new.name, "file") == (old.name, old.origin)]
    is_the_same_folder = any(new.folder == old.folder != "" for new in files[:1] for old in draft.used)
    if is_the_same_folder or (same and all(not new.folder for new, _ in same)):
        _update(draft, files)
        return
    for file in files:
        # Another folder with the same names may be an update, or another observer's.
        file.name = free_name(safe_name(f"{file.folder}/{file.name}") if same else file.name, draft.files)
        draft.files.append(file)
    if are_the_first and files:
        # Of several copies, the one with the shortest name comes last, and is kept.
        longest_first = sorted(files, key=lambda each: len(each.name), reverse=True)
        originals = {_original_name(each.name): each for each in longest_first}
        for file in originals.values():
            file.status = "used"
        _after_more_data(draft)
    draft.step = "data" if files else draft.step


def add_pasted(draft: Draft, text: str) -> None:
    if file := as_a_file(Source("Pasted cells.txt", text.encode()), draft.notices):
        file.origin = "pasted"
        add(draft, [file])


def name_in_its_folder(file: AddedFile) -> str:
    return file.name.removeprefix(f"{safe_name(file.folder)}/") if file.folder else file.name


def update_with(draft: Draft, names: Sequence[str]) -> None:
    files = list(map(draft.file, names))
    draft.files = [each for each in draft.files if each.name not in names]
    for file in draft.used:
        file.folder = files[0].folder if file.folder else ""
    for file in files:
        file.name = name_in_its_folder(file)
    _update(draft, files)


def replace(draft: Draft, new: str, old: str) -> None:
    """Among several, a file's name may say whose it is, so the new one takes that too."""
    replaced, file = draft.file(old), draft.file(new)
    _take_the_place(draft, replaced, file)
    if old in draft.what_ifs:
        draft.record["scenarios"][draft.what_ifs.index(old)]["file"] = new
        return
    if len(draft.observed) > 1 and file.origin == "file":
        others = [each for each in draft.files if each is not file]
        file.name = free_name(without_ending(old) + PurePosixPath(new).suffix, others)
        file.folder, file.own_name, file.replaces = replaced.folder, new, replaced.replaces or replaced.source.sha256
        draft.notices.append(f"{new} has taken the place and the name of {old}.")
    _after_other_data(draft)


def use_with_the_rest(draft: Draft, names: Sequence[str]) -> None:
    files = list(map(draft.file, names))
    if any(name_in_its_folder(file) != file.name for file in files):  # it takes the folders to tell them apart
        for file in draft.observed:
            if file.folder and name_in_its_folder(file) == file.name:
                file.name = safe_name(f"{file.folder}/{file.name}")
    for file in files:
        file.status = "used"
    _after_more_data(draft)


def use_alone(draft: Draft, names: Sequence[str]) -> None:
    if corrected := [each for each in draft.observed if each.corrections]:
        draft.notices.append(f"Your corrections of {names_of(corrected)} have gone with the earlier data.")
    draft.files = [each for each in draft.files if each.status != "used" or each.name in draft.what_ifs]
    for file in list(map(draft.file, names)):
        file.status, file.name = "used", name_in_its_folder(file)
    draft.marks, draft.names = [], {}
    _after_other_data(draft)


def use_as_a_what_if(draft: Draft, name: str) -> None:
    draft.file(name).status = "used"
    draft.record.setdefault("scenarios", []).append({"name": PurePosixPath(name).stem, "file": name})


def leave_unused(draft: Draft, names: Sequence[str]) -> None:
    for name in names:
        draft.file(name).status = "unused"


def ask_again(draft: Draft, name: str) -> None:
    draft.file(name).status = "waiting"


def remove(draft: Draft, name: str) -> None:
    file, was_observed = draft.file(name), draft.file(name) in draft.observed
    draft.files.remove(file)
    draft.record["scenarios"] = [each for each in draft.record.get("scenarios", ()) if each.get("file") != name]
    if was_observed and not draft.observed:
        draft.marks, draft.names, draft.meanings, draft.kept, draft.recorded = [], {}, {}, [], None
        _after_other_data(draft)
    elif was_observed:
        _after_more_data(draft)
