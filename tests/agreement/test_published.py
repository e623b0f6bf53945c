"""The arithmetic against published figures."""

from fractions import Fraction

import pytest
from helpers import BALANCED, csv, numbered, record, result

# Fleiss (1971), table 1: 30 patients, each diagnosed by 6 psychiatrists.
FLEISS_1971 = (
    "00060 03003 01401 00006 03030 20400 00402 20310 20040 00006 10050 11040 03300 10050 02031 "
    "00501 30012 51000 02040 10203 00006 01050 02013 20040 10041 05010 40002 02040 10500 00006"
)
# Krippendorff (2011), Computing Krippendorff's Alpha-Reliability, example C: a unit's four ratings, . for none.
KRIPPENDORFF_2011 = "11.1 2232 3333 3333 2222 1234 4444 1121 2222 .555 ..11 .3.."
COHEN_1960 = [[88, 14, 18], [10, 40, 10], [2, 6, 12]]
FEINSTEIN_CICCHETTI_1990 = [[80, 10], [5, 5]]
TESTED = {"requests": ["null_test", "landis_koch_label"], "selected_by": "Statistician 1", "rationale": "Protocol"}


def test_fleiss_1971():
    values = record(labels="ABCDE", ratings_per_unit=6, further_analysis=TESTED)
    found = result(values, csv(numbered("ABCDE", FLEISS_1971.split())))
    assert round(float(found.coefficient), 3) == 0.430
    assert [round(float(each.kappa), 3) for each in found.categories] == [0.245, 0.245, 0.520, 0.471, 0.566]
    assert found.null_test.z == pytest.approx(17.651830583)
    assert found.null_test.p == pytest.approx(9.851070941e-70, rel=1e-8, abs=0)
    assert found.null_test.categories[2].z == pytest.approx(11.030865787)
    assert found.label == "moderate"


def test_the_worked_example_and_its_views():
    concentrated = [[4, 0, 0], [3, 1, 0], [3, 1, 0], [4, 0, 0], [3, 1, 0], [3, 1, 0], [4, 0, 0], [3, 0, 1]]
    values = record(scenarios=[{"name": "Concentrated", "file": "c.csv"}])
    found = result(values, csv(numbered("ABC", BALANCED)), {"c.csv": csv(numbered("ABC", concentrated))})
    views = found.sensitivity
    assert (found.observed_agreement, found.expected_agreement) == (Fraction(11, 16), Fraction(173, 512))
    assert found.coefficient == Fraction(179, 339)
    assert (views.scenarios[0].coefficient, views.scenarios[0].keeps_row_patterns) == (Fraction(-21, 139), True)
    assert (views.even_shares.coefficient, views.most_concentrated.coefficient) == (Fraction(17, 32), Fraction(-5, 27))
    assert (views.without_one_unit.lowest_units, views.gwet_ac1) == (["7"], Fraction(73, 137))
    assert (found.null_test, found.label) == (None, None)


@pytest.mark.parametrize(("scale", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)])
def test_krippendorff_2011(scale, published):
    rows = [[cell.strip(".") for cell in unit] for unit in KRIPPENDORFF_2011.split()]
    found = result(record("krippendorff", labels="12345", design={"scale": scale}), csv(numbered("WXYZ", rows)))
    assert round(float(found.coefficient), 3) == published
    assert (found.unit_count, [unit.id for unit in found.unpairable_units]) == (11, ["12"])


@pytest.mark.parametrize(("table", "published"), [(COHEN_1960, 0.492), (FEINSTEIN_CICCHETTI_1990, 0.318)])
def test_cohen(table, published):
    labels = "ABC"[: len(table)]
    pairs = [(labels[a], labels[b]) for a, row in enumerate(table) for b, count in enumerate(row) for _ in range(count)]
    found = result(record("cohen", labels=labels), csv(numbered("XY", pairs)))
    assert round(float(found.coefficient), 3) == published
    assert found.cross_table == table
