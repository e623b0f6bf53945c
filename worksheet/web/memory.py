"""The cells of the files, and the readings proposed for them, which are kept from one request to the next."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..common.limits import MAX_FILES
from ..common.sources import InMemory, Source
from ..common.stops import Stopped
from ..reading.files import Shelf, read_grids
from ..reading.new_record import Wishes, plan_for
from ..reading.pieces import find_pieces
from ..reading.propose import Proposed, propose
from .draft import AddedFile

parsed = lru_cache(MAX_FILES)(read_grids)
PROPOSALS_KEPT = 8


def shelf_of(files: Sequence[AddedFile] | Sequence[Source]) -> Shelf:
    return Shelf(InMemory({each.name: each.content for each in files}), parsed)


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
    as_json: dict[str, Any] = vars(wishes)
    return _proposed(tuple(Source(each.name, each.content) for each in files), json.dumps(as_json), left_out)


def forget() -> None:
    parsed.cache_clear()
    _proposed.cache_clear()
