"""A candidate reading, written as a map."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, groupby
from typing import Any

from pydantic import ValidationError

from ...common.limits import MAX_NAME_LENGTH
from ...common.stops import Stopped
from ...common.text import distinct, fold, id_key, without_ending
from ...record.fields import PLACEHOLDER
from ...record.files import parts_of
from ...record.map import EVERY_OTHER_COLUMN, KEYS, TableMap
from ...record.patterns import MOST_OPEN_PARTS, NAMED_KEYS, open_parts
from ...record.plan import Plan
from .. import words
from ..files import Shelf
from ..files.grid import Grid
from ..pieces import Piece, find_pieces
from ..sheets.lines import row_references
from ..sheets.reader import is_one_more, is_one_too_many, looks_like_scores
from ..sheets.tables import Table
from .candidate import Candidate
from .choices import holds_codes
from .clinic import names_beside
from .facets import Facet
from .names import comparable, pattern_of

Entry = dict[str, Any]


def _facets_for(candidate: Candidate, key: str) -> list[Facet]:
    is_said = candidate.choice.plan.sessions.sessions_start_again
    takes_the_phase = key == "session" and candidate.sessions_start_again and not is_said
    facets = [*(candidate.facets("phase") if takes_the_phase else ()), *candidate.facets(key)]
    if facets or not candidate.choice.plan.layout:
        return facets
    # A plain table's usual roles hold beside those that the record gives, and stored records' ids depend on that.
    declared = [facet for facet in candidate.facets("session") if facet.said_to_be]
    if key == "unit":
        return [facet for facet in declared if facet.kind == "heading"]
    return [facet for facet in declared if key == fold(facet.heading) == "phase"]


def _names_beside(candidate: Candidate, table: Table) -> dict[str, str]:
    """Where "Primary" and "Reli" head columns of names as well as of scores. The primary must be one person,
    unless this is a clinic's log."""
    roles = [name for facet in candidate.facets("observer") if facet.kind == "heading" for name in facet.distinct]
    for facet in (each for each in candidate.facets("observer") if each.are_roles):
        return names_beside(facet.distinct, table, is_long=facet.kind == "column")
    spare = [at for at in table.spare if table.title(at) and any(map(words.is_a_person, set(table.cells(at))))]
    found = {
        role: table.reference(at)
        for role in roles
        for at in spare
        if f"{id_key(role)} ".startswith(f"{id_key(table.title(at))} ")
    }
    if len(set(found.values())) < max(2, len(roles)) or candidate.choice.plan.layout:
        return {}
    primaries = distinct(
        cell for each in candidate.choice.tables for at in each.named(found[roles[0]]) for cell in each.cells(at)
    )
    return found if len(primaries) == 1 else {}


def _places(candidate: Candidate, table: Table, key: str) -> list[Entry]:
    places = [facet.places[table] for facet in _facets_for(candidate, key) if table in facet.places]
    if not table.header and key == "unit" and any("heading" in place for place in places):
        return [{"position": "column"}]
    if candidate.in_order == key:
        places.append({"position": "row" if key == "observer" and not table.header else "order"})
    return [{name: str(value) if isinstance(value, int) else value for name, value in each.items()} for each in places]


def _heading_of(table: Table, column: int, alike: Collection[int]) -> str:
    """One that several columns share will do, if they are all among those `alike`."""
    title = table.title(column)
    return (
        title if 0 < len(title) < MAX_NAME_LENGTH and set(table.named(title)) <= set(alike) else table.reference(column)
    )


def _no_data(candidate: Candidate, table: Table, naming: set[int], *, is_open: bool) -> Iterator[Entry]:
    """What the sheet itself shows to be no data. The reader asks about the rest."""
    choice, plan = candidate.choice, candidate.choice.plan
    is_asked = not plan.layout or (plan.layout.observers_across and not plan.data.observers)
    spare = set(table.spare) - naming - (choice.tables[table].in_doubt if is_asked else set())
    for column in sorted(spare):
        would_be_read = looks_like_scores(table, column, plan) or (is_open and is_one_more(table, column))
        if would_be_read and not (words.is_a_total(table.title(column)) or is_one_too_many(table, column)):
            yield {"column": _heading_of(table, column, spare)}
    moments = choice.tables[table].spare_moments.difference(table.scores)
    yield from ({"column": table.reference(column)} for column in sorted(moments))
    rows = {row: name for row, name in choice.sure_rows[table].items() if not words.is_a_total(name)}
    is_alone = len({each.grid for each in choice.tables}) == 1
    yield from ({"row": name} for name in row_references(table, rows, is_alone=is_alone))
    used = {facet.places.get(table, {}).get("row") for facet in candidate.roles}
    of_names = (row for row, role in table.other_rows.items() if role == "names" and table.first_text(row) not in used)
    yield from ({"row": table.first_text(row)} for row in of_names if not holds_codes(table, row, plan))
    yield from (
        {"table": each.frame.at} for each in choice.left_out if each.grid is table.grid and each.frame != table.frame
    )


def _phase_and_condition(candidate: Candidate) -> dict[str, Facet]:
    """Where a sheet has a column of each, and each only describes a session. Either alone is taken for the phase."""
    columns = {words.bare_heading(each.heading): each for each in candidate.choice.facets if each.kind == "column"}
    found: dict[str, Facet] = {key: columns[key] for key in ("phase", "condition") if key in columns}
    plan = candidate.choice.plan
    if len(found) < 2 or plan.layout or plan.sessions.phase_column or candidate.sessions_start_again:
        return {}
    sessions = list(zip(candidate.column("participant"), candidate.column("session"), strict=True))
    are_free = all(candidate.roles.get(each, "phase") == "phase" for each in found.values())
    only_describe = all(
        len(set(zip(sessions, each.names, strict=True))) == len(set(sessions)) for each in found.values()
    )
    return found if are_free and only_describe and all(found["phase"].names) and "session" in candidate.names else {}


def _entry_for(candidate: Candidate, table: Table) -> Entry:
    """Without its files."""
    frame, names_in = table.frame, _names_beside(candidate, table)
    keys = {key: places for key in KEYS if (places := _places(candidate, table, key))}
    describing = _phase_and_condition(candidate)
    keys |= {key: [dict(facet.places[table])] for key, facet in describing.items() if table in facet.places}
    if declared := candidate.choice.plan.sessions.condition_column:
        keys["condition"] = [{"column": declared}]
    headings = [*(place["column"] for own in keys.values() for place in own if "column" in place), *names_in.values()]
    # Where the units or the sessions stand across the top, next week's sheet may have more.
    goes_on = any("heading" in place for key in ("unit", "session") for place in keys.get(key, ()))
    is_open = (
        goes_on and all(is_one_more(table, at) for at in table.scores) and not candidate.choice.tables[table].in_doubt
    )
    entry = {
        "table_at": frame.at,
        "header": "" if frame.has_header else "no",
        "headings_above": str(frame.above or ""),
        "headings_below": str(frame.below or ""),
        "scores": [EVERY_OTHER_COLUMN] if is_open else [_heading_of(table, at, table.scores) for at in table.scores],
        **{key: places if len(places) > 1 else places[0] for key, places in keys.items()},
        "names_in": names_in,
        "fill_down": "yes" * any(facet.is_filled_down for facet in (*candidate.roles, *describing.values())),
    }
    no_data = _no_data(candidate, table, {at for name in headings for at in table.named(name)}, is_open=is_open)
    return {key: value for key, value in entry.items() if value} | {"not_data": list(no_data)}


def _merge(entry: Entry, other: Entry) -> bool:
    """Whether the two differ only in their lists, which the first then has both of."""
    lists = dict.fromkeys(("scores", "not_data"))
    if entry | lists != other | lists:
        return False
    for key in lists:
        entry[key] += [value for value in other[key] if value not in entry[key]]
    return True


def _entries_by_sheet(candidate: Candidate) -> list[tuple[Piece, Entry]]:
    """Each sheet has what the names of its file and its tab say."""
    found: list[tuple[Piece, Entry]] = []
    starts = dict(
        zip(
            candidate.choice.tables,
            accumulate((each.size for each in candidate.choice.tables), initial=0),
            strict=False,
        )
    )
    for piece, on_one_sheet in groupby(candidate.choice.tables, key=lambda table: table.piece):
        tables = sorted(on_one_sheet, key=lambda table: not table.rows)
        given = dict(piece.given)
        for key in NAMED_KEYS if tables[0].rows else ():
            if names := [
                each.names[starts[tables[0]]] for each in _facets_for(candidate, key) if each.kind in ("file", "tab")
            ]:
                given[key] = " ".join(names)
        entries: dict[object, Entry] = {}
        for table in tables:
            entry = _entry_for(candidate, table)
            _merge(entries.setdefault(table.frame, entry | {"scores": [], "not_data": []}), entry)
        named = Piece(piece.grid, given)
        found += ((named, entry) for entry in entries.values())
    return found


def mapped_by(candidate: Candidate) -> list[tuple[Piece, TableMap]]:
    """As the reader takes it. Raises Stopped."""
    try:
        return [
            (piece, TableMap.model_validate({"file": [{"path": ".", **piece.given}], **entry}))
            for piece, entry in _entries_by_sheet(candidate)
        ]
    except ValidationError:
        advice = f"Give each column a short heading that does not start with {PLACEHOLDER}."
        raise Stopped("columns", candidate.choice.whole_place, "A heading here cannot be used.", advice) from None


def _patterns(candidate: Candidate, pieces: Sequence[Piece]) -> Iterator[Entry]:
    """Which may or may not give each file and sheet what its name says."""
    first, paths = pieces[0], list(dict.fromkeys(piece.grid.source.name for piece in pieces))

    def pattern(kind: str, name: str) -> str:
        keys = {key for facet, key in candidate.roles.items() if facet.kind == kind}
        return pattern_of(name, {key: given for key, given in first.given.items() if key in keys})

    file, sheet = pattern("file", paths[0]), pattern("tab", first.grid.sheet or "")
    files = [file, f"{without_ending(file)}.*"] if open_parts(file) else [paths if len(paths) > 1 else paths[0]]
    sheets = [{"sheet": sheet}] if open_parts(sheet) else [{}, {"sheet": sheet}]
    if len(open_parts(file)) < MOST_OPEN_PARTS:
        yield from ({"file": each} | own for each in files for own in sheets)


def _where(candidate: Candidate, pieces: Sequence[Piece], shelf: Shelf, plan: Plan) -> Entry:
    """By a pattern where one fits just these files, so that next week's are read too."""
    wanted = {piece.grid: comparable(piece.given) for piece in pieces}
    paths = {grid.source.name for grid in wanted}
    for where in _patterns(candidate, pieces):
        found = find_pieces(parts_of(where["file"], where.get("sheet")), plan, shelf)
        meant = {piece.grid: comparable(piece.given) for piece in found.pieces}
        others = [grid for grid in meant if grid not in wanted]
        are_asides = "{" in where.get("sheet", "") and all(grid.source.name in paths for grid in others)
        if (
            not found.stops
            and all(meant.get(grid) == own for grid, own in wanted.items())
            and (are_asides or not others)
        ):
            return where | {"not_data": [{"sheet": name} for name in dict.fromkeys(grid.sheet for grid in others)]}
    return {"file": [_as_an_entry(piece.grid, shelf, plan) | piece.given for piece in pieces], "not_data": []}


def _as_an_entry(grid: Grid, shelf: Shelf, plan: Plan) -> dict[str, str]:
    has_others = sum(bool(each.rows) for each in shelf.grids(grid.source.name, plan.data)) > 1
    return grid.as_an_entry if has_others else {"path": grid.source.name}


def map_of(candidate: Candidate, shelf: Shelf, plan: Plan) -> list[Entry]:
    """Sheets that follow each other and are alike share an entry."""
    groups: list[tuple[list[Piece], Entry]] = []
    for piece, entry in _entries_by_sheet(candidate):
        if groups and piece not in groups[-1][0] and _merge(groups[-1][1], entry):
            groups[-1][0].append(piece)
        else:
            groups.append(([piece], entry))
    entries = []
    for pieces, entry in groups:
        where = _where(candidate, pieces, shelf, plan)
        not_data = [*entry.pop("not_data"), *where.pop("not_data")]
        entries.append(where | entry | ({"not_data": not_data} if not_data else {}))
    return entries
