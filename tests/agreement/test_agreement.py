"""The arithmetic against independent libraries, plain recalculation and properties."""

import itertools
import random
from fractions import Fraction

import krippendorff
import numpy as np
import pytest
from helpers import codes, csv, numbered, record, result, run, said
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import fleiss_kappa

from worksheet.agreement import fleiss
from worksheet.agreement.chance import landis_koch_label

OBSERVERS = ["Obs 1", "Obs 2", "Obs 3", "Obs 4"]
ratings = st.lists(st.lists(st.sampled_from("ABC"), min_size=4, max_size=4), min_size=2, max_size=9).filter(
    lambda rows: len({cell for row in rows for cell in row}) > 1
)


def tally(rows):
    return [[row.count(label) for label in "ABC"] for row in rows]


def from_ratings(rows, **changes):
    return result(record(data={"layout": "ratings"}, **changes), csv(numbered(OBSERVERS, rows)))


def kappa(rows):
    return fleiss.agreement(tally(rows)).coefficient


def extremes(tables):
    defined = [each for each in map(kappa, tables) if each is not None]
    return min(defined, default=None), max(defined, default=None)


@given(ratings)
def test_fleiss_agrees_with_statsmodels(rows):
    found = from_ratings(rows)
    assert float(found.coefficient) == pytest.approx(fleiss_kappa(tally(rows)))
    assert float(found.sensitivity.even_shares.coefficient) == pytest.approx(fleiss_kappa(tally(rows), "randolph"))


@given(ratings)
def test_kappa_lies_between_its_bounding_views_and_is_the_weighted_mean_of_the_categories(rows):
    found = from_ratings(rows)
    lowest = found.sensitivity.most_concentrated.coefficient
    assert (-1 if lowest is None else lowest) <= found.coefficient <= found.sensitivity.even_shares.coefficient
    weights = [(each.proportion * (1 - each.proportion), each.kappa or 0) for each in found.categories]
    assert sum(weight * own for weight, own in weights) / sum(weight for weight, _ in weights) == found.coefficient


@given(ratings)
def test_the_ranges_equal_a_recalculation_of_every_case(rows):
    views = from_ratings(rows).sensitivity
    without = (rows[:at] + rows[at + 1 :] for at in range(len(rows)))
    changed = (
        [*rows[:at], [*row[:cell], label, *row[cell + 1 :]], *rows[at + 1 :]]
        for at, row in enumerate(rows)
        for cell, label in itertools.product(range(4), "ABC")
        if label != row[cell]
    )
    assert (views.without_one_unit.lowest, views.without_one_unit.highest) == extremes(without)
    assert (views.one_rating_changed.lowest, views.one_rating_changed.highest) == extremes(changed)


@given(ratings)
def test_observer_figures_equal_a_plain_count(rows):
    found, columns = from_ratings(rows), list(zip(*rows, strict=True))
    pairs = list(itertools.combinations(range(4), 2))
    agreeing = {pair: Fraction(sum(row[pair[0]] == row[pair[1]] for row in rows), len(rows)) for pair in pairs}
    assert [pair.agreement for pair in found.observer_pairs] == list(agreeing.values())
    for at, observer in enumerate(found.observers):
        assert observer.agreement_with_others == sum(share for pair, share in agreeing.items() if at in pair) / 3
        assert observer.coefficient_without == kappa([row[:at] + row[at + 1 :] for row in rows])
    products = sum(columns[a].count(label) * columns[b].count(label) for a, b in pairs for label in "ABC")
    chance = Fraction(products, 6 * len(rows) ** 2)
    assert found.sensitivity.conger_kappa == (found.observed_agreement - chance) / (1 - chance)


@given(ratings)
def test_nominal_alpha_is_kappa_with_a_small_sample_correction(rows):
    alpha, n = result(record("krippendorff"), csv(numbered(OBSERVERS, rows))).coefficient, 4 * len(rows)
    assert alpha == 1 - (1 - kappa(rows)) * Fraction(n - 1, n)


@pytest.mark.parametrize("scale", ["nominal", "ordinal", "interval"])
@pytest.mark.parametrize("seed", range(5))
def test_alpha_agrees_with_the_krippendorff_package(scale, seed):
    rng, domain = random.Random(seed), [0, 1, 2.5, 4, 7]
    rows = [[rng.choice([*domain[: 4 + seed % 2], None]) for _ in OBSERVERS] for _ in range(30)]
    values = record("krippendorff", labels=list(map(str, domain)), design={"scale": scale})
    theirs = krippendorff.alpha(np.array(rows, dtype=float).T, value_domain=domain, level_of_measurement=scale)
    assert float(result(values, csv(numbered(OBSERVERS, rows))).coefficient) == pytest.approx(theirs)


@pytest.mark.parametrize("weights", ["none", "linear", "quadratic"])
@pytest.mark.parametrize("seed", range(5))
def test_cohen_agrees_with_scikit_learn_even_with_an_unused_level(weights, seed):
    rng = random.Random(seed)
    rows = [[rng.choice("ABDE"), rng.choice("ABDE")] for _ in range(40)]
    values = record(
        "cohen", labels="ABCDE", weights=weights, design={"scale": "nominal" if weights == "none" else "ordinal"}
    )
    found = result(values, csv(numbered("XY", rows)))
    theirs = cohen_kappa_score(
        *zip(*rows, strict=True), labels=list("ABCDE"), weights=None if weights == "none" else weights
    )
    assert float(found.coefficient) == pytest.approx(theirs)
    pooled = fleiss_kappa([[row.count(label) for label in "ABCDE"] for row in rows])
    assert float(found.sensitivity.scott_pi.coefficient) == pytest.approx(pooled)


@given(ratings, st.integers(0, 8))
def test_an_exclusion_is_the_table_without_the_unit_and_its_view_is_the_whole(rows, at):
    assume(at < len(rows) and kappa(rows[:at] + rows[at + 1 :]) is not None)
    found = from_ratings(rows, exclusions=[{"unit": at + 1, "reason": "Out of view"}])
    assert found.coefficient == kappa(rows[:at] + rows[at + 1 :])
    assert found.sensitivity.exclusions_restored.coefficient == kappa(rows)


def test_boundaries_are_compared_exactly():
    criterion = {"measure": "coefficient", "at_least": "0.6"}
    table = csv(numbered("AB", [[2, 0], [2, 0], [1, 1], [0, 2], [0, 2]]))
    found = result(record(labels="AB", ratings_per_unit=2, criterion=criterion), table)
    assert (found.coefficient, found.criterion_met) == (Fraction(3, 5), True)
    assert found.sensitivity.one_rating_changed.crosses_criterion
    tiny = Fraction(1, 10**30)
    labels = [landis_koch_label(each) for each in (-tiny, 0, Fraction(3, 5), Fraction(3, 5) + tiny, 1)]
    assert labels == ["poor", "slight", "moderate", "substantial", "almost perfect"]


@pytest.mark.parametrize("method", ["fleiss", "cohen", "krippendorff"])
def test_one_category_throughout_is_undefined_and_not_perfect(method):
    values = record(method, data={"layout": "ratings"}, ratings_per_unit=2 if method == "fleiss" else None)
    worksheet = run(values, "unit,X,Y\n1,A,A\n2,A,A\n")
    assert codes(worksheet) == ["expected_agreement_one"]
    assert "100%" in said(worksheet)


def test_large_sums_do_not_overflow():
    table = csv(numbered("AB", [[999, 1], [1, 999]] * 3000))
    assert result(record(labels="AB", ratings_per_unit=1000), table).coefficient == Fraction(249, 250)


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ([list("AABC")], "single_unit"),
        ([list("ABAB"), list("BBAA"), list("AABB")], "unused_category"),
        ([list("AABC"), list("BBBA"), list("CCAC")], "identical_observers"),
    ],
)
def test_warnings(rows, code):
    worksheet = run(record(data={"layout": "ratings"}), csv(numbered(OBSERVERS, rows)))
    assert [warning.code for warning in worksheet.warnings] == [code]
    assert worksheet.result.coefficient == kappa(rows)
