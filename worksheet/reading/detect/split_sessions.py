"""One observer's session in two tables, with no ids to say whether the second goes on with it or is another."""

from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...common.text import id_key, without_ending
from ...common.wording import Answer, Cell, say
from ...record.plan import Plan
from ..sheet import Sheet


def _each_its_own(sheets: Sequence[Sheet]) -> list[Answer]:
    """A session's name can start again only in a new phase, so each table becomes one."""
    if any(sheet.has("phase") for sheet in sheets):
        return []
    is_one_file = len({sheet.grid.source.name for sheet in sheets}) == 1
    entries = [
        sheet.grid.as_an_entry
        | sheet.given
        | {"phase": sheet.grid.sheet if is_one_file else without_ending(sheet.grid.source.name)}
        for sheet in sheets
    ]
    changes = {"data.file": entries, "data.sessions_start_again": "yes"}
    return [] if "observer" in sheets[0].given else [Answer("Each file or sheet has sessions of its own.", changes)]


def sessions_in_two_tables(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    first: dict[tuple[str, ...], Sheet] = {}
    keys = ["participant", "behavior", "session", "observer", *["phase"] * bool(plan.sessions.sessions_start_again)]
    for sheet in (each for each in sheets if plan.has_sessions and not ("unit" in each.keys or each.has_units_across)):
        for row, name in ((row, name) for row in sheet.rows for name in sheet.values.values()):
            other = first.setdefault((*(id_key(sheet.key_of(row, key)) for key in keys), id_key(name)), sheet)
            if other is not sheet:
                problem = say(
                    "{session} also stands in {other}, and their rows would be added together.",
                    session=say("Session {name}", name=Cell(own))
                    if (own := sheet.key_of(row, "session"))
                    else "This session",
                    other=other.grid.name,
                )
                advice = (
                    "If it is a repeat, delete one. If it is one session, put its rows in one table, or number them."
                )
                answers = _each_its_own(sheets) if sheet.has("session") else []
                yield Stop("duplicate_unit", sheet.grid.place(row), problem, advice, answers)
                return
