"""Plain tables with no record and no layout. Few of them could be thought of one by one."""

import pytest
from drawn_tables import for_ioa, for_kappa
from helpers import by_first_answers, calc_rows, headline

TABLES = 150


@pytest.mark.parametrize("draw", [for_kappa, for_ioa])
def test_an_honest_table_gives_its_own_figure_and_nine_in_ten_do_so_at_once(draw):
    drawn = [each for each in map(draw, range(TABLES)) if each.figure is not None]
    asked = [each for each in drawn if calc_rows(each.rows, **each.settings).stops]
    assert len(asked) < 0.1 * len(drawn)
    assert [each.rows for each in drawn if headline(by_first_answers(each.rows, **each.settings)) != each.figure] == []
