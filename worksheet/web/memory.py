"""What is kept from one request to the next: the cells of the files, and the readings and figures that they give."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..archive.canonical import RECORD_FILE
from ..common.limits import MAX_FILES
from ..common.sources import InMemory, Source
from ..common.stops import Stopped
from ..pipeline.figure_only import calculate_figure, measurement_in
from ..pipeline.worksheet import Worksheet
from ..reading.files import Shelf, read_grids
from ..reading.files.corrections import with_corrections
from ..reading.new_record import Wishes, plan_for
from ..reading.pieces import find_pieces
from ..reading.propose import Proposed, propose
from .draft import AddedFile

parsed = lru_cache(MAX_FILES)(read_grids)
CORRECTED_KEPT = PROPOSALS_KEPT = 8
FIGURES_KEPT = 3
corrected = lru_cache(CORRECTED_KEPT)(with_corrections)


def shelf_of(files: Sequence[AddedFile] | Sequence[Source]) -> Shelf:
    return Shelf(InMemory({each.name: each.content for each in files}), parsed, corrected)


@lru_cache(PROPOSALS_KEPT)
def _proposed(sources: tuple[Source, ...], wishes_as_json: str, left_out: frozenset[str]) -> Proposed:
    wishes, shelf = Wishes(**json.loads(wishes_as_json)), shelf_of(sources)
    plan = plan_for(wishes, has_sessions=bool(wishes.has_sessions))
    found = find_pieces(plan.data.parts, plan, shelf)
    for stop in found.stops:
        raise Stopped.by(stop)
    return propose([piece for piece in found.pieces if piece.grid.name not in left_out], plan, shelf)


def proposed(files: Sequence[AddedFile], wishes: Wishes, left_out: frozenset[str] = frozenset()) -> Proposed:
    """Raises Stopped."""
    return _proposed(tuple(each.source for each in files), json.dumps(vars(wishes)), left_out)


@lru_cache(FIGURES_KEPT)
def _figure(sources: tuple[Source, ...], values_as_json: str) -> Worksheet:
    return calculate_figure(Source(RECORD_FILE, b""), json.loads(values_as_json), shelf_of(sources))


def figure(files: Sequence[AddedFile], values: dict[str, Any]) -> Worksheet:
    """A copy, which the caller may change."""
    return replace(_figure(tuple(each.source for each in files), json.dumps(measurement_in(values))))


def forget() -> None:
    for each in (parsed, corrected, _proposed, _figure):
        each.cache_clear()
