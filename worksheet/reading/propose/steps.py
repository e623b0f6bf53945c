"""Named steps or items across the top. With a cell for each observer, one can have a code that no other got."""

from collections import Counter

from ...common.text import is_number, label_key
from ...record.plan import Plan
from ...record.scales import Labels
from .. import words
from ..sheets.tables import Table
from .likely import LikelyLabels

MOST_OBSERVERS_USUALLY = 5


def _may_name_a_step(title: str) -> bool:
    is_something_else = words.is_a_heading_word(title) or words.is_a_summary(title) or words.is_remarks(title)
    is_someone = words.is_someone(title) and not words.is_prose(title)  # "Therapist gives praise" is a step
    return bool(title) and words.shape_of_id(title) is None and not (is_something_else or is_someone)


def values_in(cells: list[str]) -> set[object]:
    """All numbers are alike."""
    return {0 if is_number(cell) else label_key(cell) for cell in set(cells) if cell}


def steps_in(table: Table, cells: dict[int, list[str]], plan: Plan) -> tuple[list[int], list[int]]:
    """The columns from the first step with a usual code to the last. And any like them just before or after."""
    if not isinstance(plan.scale, Labels) or (plan.layout and not plan.layout.units_across):
        return [], []
    named = [at for at in table.columns[1:] if _may_name_a_step(table.title(at)) and all(cells[at])]
    uses = Counter(value for at in named for value in values_in(cells[at]))
    known = plan.scale.sure if isinstance(plan.scale, LikelyLabels) else plan.scale
    usual = {value for value in uses if uses[value] > 1} | values_in(known.labels)
    sharing = [at for at in named if usual & values_in(cells[at])]
    if len(sharing) <= min(MOST_OBSERVERS_USUALLY, max(2, len(table.rows))):
        return [], []
    longest = max(len(cell) for at in sharing for cell in cells[at])
    alike = [at for at in named if max(map(len, cells[at])) <= 2 * longest + 1]
    inner = [at for at in alike if sharing[0] <= at <= sharing[-1]]
    outer = [at for at in alike if at in (sharing[0] - 1, sharing[-1] + 1) and len(set(cells[at])) <= 2]
    return inner, outer
