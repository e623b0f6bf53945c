"""Do the attached record and data, calculated again, give the attached result?"""

import json
import math
from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..archive.seal import RESULT_FILE
from ..archive.stored import Stored
from ..common.stops import Stop
from ..common.text import shorten
from ..display.digits import ten
from .filed import Filed
from .findings import Finding, conclude

_ABSENT = "absent"


def _shown(value: Any) -> str:
    return shorten(str(value["exact"]) if isinstance(value, dict) and "exact" in value else json.dumps(value))


def _differences(path: str, stored: Any, found: Any) -> Iterator[tuple[str, Any, Any]]:
    """Only stored keys are compared, so that a later release can add to a result."""
    if isinstance(stored, dict) and isinstance(found, dict):
        if "exact" in found and stored.get("exact") != found["exact"]:
            yield path, stored, found
            return
        for key, value in stored.items():
            yield from _differences(f"{path}.{key}", value, found.get(key, _ABSENT))
    elif isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        for index, pair in enumerate(zip(stored, found, strict=True)):
            yield from _differences(f"{path}.{index}", *pair)
    elif isinstance(stored, float) and isinstance(found, float):
        # z and p may differ in their last digits from one machine to another.
        if not math.isclose(stored, found, rel_tol=1e-9, abs_tol=1e-300):
            yield path, stored, found
    elif stored != found:
        yield path, stored, found


def stored_output(filed: Filed) -> dict[str, Any]:
    try:
        return TypeAdapter(dict[str, Any]).validate_json(filed.attachments.get(RESULT_FILE, b""))
    except ValidationError:
        return {}


def check_calculation(filed: Filed, again: Stored | list[Stop]) -> list[Finding]:
    if not isinstance(again, Stored):
        stops = [f"The attached record and data do not calculate. {stop.where}: {stop.message}" for stop in again]
        return conclude("calculation", stops, "")
    stored, found = stored_output(filed), again.result.model_dump(mode="json")
    differences = [] if stored.get("result") else [f"The attached {RESULT_FILE} is missing, or holds no result."]
    changed = list(_differences("result", stored.get("result") or {}, found))
    # The headline first, then the shallower figures.
    changed.sort(key=lambda each: (each[0] != "result.coefficient", each[0].count(".")))
    differences += [
        f"{RESULT_FILE} has {shorten(path)} = {_shown(old)}, but the attached record and data give {_shown(new)}."
        for path, old, new in changed
    ]
    name, value = list(again.result.main_figures().items())[-1]
    same = f"The attached record and data, calculated again, give the attached result ({name}: {ten(value)})."
    return conclude("calculation", differences, same, most=5)
