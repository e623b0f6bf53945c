"""Every key of `data` has an effect, or stops."""

from collections.abc import Sequence

from ...common.text import did_you_mean, id_key, listed, quoted
from ...common.wording import Answer, Setting, Text, say
from ...record.checking import Checking
from ...record.parts import Data
from ...record.plan import Plan
from ..sheet import Sheet
from .keys import columns_written_once

_WHAT_IS_MISSING = {
    "ignore_columns": "heads no column that could be left out",
    "ignore_rows": "is no row that a check doubted",
    "real_units": "is no row of the table",
    "real_observers": "is no observer in the table",
    "saw_nothing": "is no record that is wholly empty",
    "did_not_watch": "is no record that is wholly empty",
}


def _remove(key: str, problem: Text, checking: Checking) -> None:
    checking.stop_at("record_field", ("data", key), problem, "", [Answer("It is not needed.", {f"data.{key}": None})])


def _found_names(sheets: Sequence[Sheet], data: Data) -> set[tuple[str, str]]:
    found = set().union(*(sheet.names_found for sheet in sheets))
    found.update(("real_observers", id_key(sheet.given.get("observer", ""))) for sheet in sheets)
    if data.real_units:
        found.update(("real_units", id_key(sheet.key_of(row, "session"))) for sheet in sheets for row in sheet.rows)
    return found


def refuse_idle_keys(sheets: Sequence[Sheet], plan: Plan, checking: Checking) -> None:
    found = _found_names(sheets, plan.data)
    for key, what in _WHAT_IS_MISSING.items():
        names = getattr(plan.data, key, ())
        if idle := [name for name in names if (key, id_key(name)) not in found]:
            advice: list[Text] = [did_you_mean(idle[0], sheets[0].headings) if key == "ignore_columns" else ""]
            advice.append("If it is misspelled, correct it.")
            if key == "ignore_rows":
                advice.append(say("An ordinary unit is left out under {exclusions}, with its reason."))
            checking.stop_at(
                "record_field",
                ("data", key),
                say(
                    "{name}, under {key}, {what}.",
                    name=listed(list(map(quoted, idle)), word="or"),
                    key=Setting(("data", key)),
                    what=what,
                ),
                advice,
                [
                    Answer(
                        "Take that off the list.", {f"data.{key}": [name for name in names if name not in idle] or None}
                    )
                ],
            )


def refuse_keys_for_other_files(sheets: Sequence[Sheet], plan: Plan, checking: Checking) -> None:
    data = plan.data
    if plan.sessions.sessions_start_again and not any(sheet.has("phase") for sheet in sheets):
        _remove("sessions_start_again", say("{data.sessions_start_again} is given, but there are no phases."), checking)
    if plan.sessions.ignore_codes and not any(sheet.has("behavior") for sheet in sheets):
        _remove("ignore_codes", say("{data.ignore_codes} is given, but no column or name gives a behavior."), checking)
    if data.sheet and not any(sheet.grid.sheet for sheet in sheets):
        _remove("sheet", say("{data.sheet} is given, but a text file has no sheets."), checking)
    if data.separator and not any(sheet.grid.separator for sheet in sheets):
        _remove("separator", say("{data.separator} is given, but a workbook has no separator."), checking)
    if data.encoding and not any(sheet.grid.separator for sheet in sheets):
        _remove("encoding", say("{data.encoding} is given, but only a text table has one."), checking)
    if data.fill_down and not any(map(columns_written_once, sheets)):
        _remove(
            "fill_down", say("{data.fill_down} is given, but there is no session or other column to fill."), checking
        )
