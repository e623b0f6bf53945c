"""Do the attached record and data, calculated again, give the attached result?"""

import json
import math
from collections.abc import Iterator
from typing import Any

from ..archive.canonical import RECORD_FILE
from ..archive.stored import Stored, stored_output
from ..common.sources import Source
from ..common.text import counted, shorten
from ..pipeline.worksheet import Worksheet
from .filed import Filed
from .findings import Finding, conclude

_ABSENT = "absent"


def _shown(value: Any) -> str:
    if isinstance(value, dict) and "exact" in value:
        return shorten(str(value["exact"]))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return counted(len(value), "entry", "entries") if isinstance(value, list) else shorten(json.dumps(value))


def _in_words(path: str) -> str:
    steps = [
        f"no. {int(step) + 1}" if step.isdecimal() and len(step) < 9 else step.replace("_", " ")
        for step in path.split(".")[1:]
    ]
    return shorten(f"the {', '.join(steps)}", 100)


def as_worksheet(stored: Stored) -> Worksheet:
    return Worksheet(
        Source(RECORD_FILE, b""),
        warnings=stored.warnings,
        method=stored.record.method,
        record=stored.record,
        observations=stored.observations,
        result=stored.result,
    )


def stored_differences(path: str, stored: Any, found: Any) -> Iterator[tuple[str, Any, Any]]:
    """Only stored keys are compared, so that a later release can add to a result."""
    if isinstance(stored, dict) and isinstance(found, dict):
        if "exact" in found and stored.get("exact") != found["exact"]:
            yield path, stored, found
            return
        for key, value in stored.items():
            yield from stored_differences(f"{path}.{key}", value, found.get(key, _ABSENT))
    elif isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        for index, pair in enumerate(zip(stored, found, strict=True)):
            yield from stored_differences(f"{path}.{index}", *pair)
    elif isinstance(stored, float) and isinstance(found, float):
        # z and p may differ in their last digits from one machine to another.
        if not math.isclose(stored, found, rel_tol=1e-9, abs_tol=1e-300):
            yield path, stored, found
    elif stored != found:
        yield path, stored, found


def check_calculation(filed: Filed) -> list[Finding]:
    again = filed.recalculated
    if not isinstance(again, Stored):
        stops = [f"The attached record and data do not calculate. {stop.where}: {stop.message}" for stop in again]
        return conclude("calculation", stops, "")
    stored, found = stored_output(filed.attachments), again.result.model_dump(mode="json")
    if not (stored.get("result") and isinstance(stored["result"], dict)):
        return conclude("calculation", ["The attached result is missing or damaged."], "")
    changed = list(stored_differences("result", stored["result"], found))
    # The headline first, then the shallower figures.
    changed.sort(key=lambda each: (each[0] != "result.coefficient", each[0].count(".")))
    differences = [
        f"For {_in_words(path)}, the attached result has {_shown(old)}, but the data give {_shown(new)}."
        for path, old, new in changed
    ]
    same = "The attached record and data, calculated again, give the attached result."
    return conclude("calculation", differences, same, most=5)
