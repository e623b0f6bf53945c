"""Each IOA index on a small table that was worked by hand, and the keys that change what is compared."""

from fractions import Fraction as F

import pytest
from helpers import codes, command, csv, headline, numbered, record, result, run, said, settled
from sklearn.metrics import cohen_kappa_score

from worksheet.agreement.indices import INDICES

COUNTS = [(3, 2), (0, 0), (2, 2), (1, 0), (0, 4)]
TIMES = [(10, 8), (0, 0), (6, 0), ("0:30", 30)]
POINTS = [(1, 1), (2, 3), (5, 3), (4, 4)]
BY_HAND = {
    "total_count": ("count", COUNTS, F(6, 8)),
    "mean_count_per_interval": ("count", COUNTS, (F(2, 3) + 1 + 1) / 5),
    "exact_count_per_interval": ("count", COUNTS, F(2, 5)),
    "interval_by_interval": ("count", COUNTS, F(3, 5)),
    "scored_interval": ("count", COUNTS, F(2, 4)),
    "unscored_interval": ("count", COUNTS, F(1, 3)),
    "trial_by_trial": ("rating", POINTS, F(2, 4)),
    "within_tolerance": ("rating", POINTS, F(3, 4)),
    "total_duration": ("duration", TIMES, F(38, 46)),
    # The episode that only one observer timed counts, as 0. The two zeros are no episode.
    "mean_duration_per_occurrence": ("duration", TIMES, (F(8, 10) + 0 + 1) / 3),
    "mean_duration_per_interval": ("duration_per_interval", TIMES, (F(8, 10) + 1 + 0 + 1) / 4),
    "mean_latency_per_response": ("latency", TIMES, (F(8, 10) + 1 + 0 + 1) / 4),
    "mean_irt_per_response": ("interresponse_time", TIMES, (F(8, 10) + 1 + 0 + 1) / 4),
}
CHECKLIST = {"recording": "trial", "primary_index": "trial_by_trial", "codes": ["Y", "N"]}


def table(pairs):
    return csv(numbered(["Ana", "Ben"], pairs))


def rated(**changes):
    return record("ioa", **{"recording": "rating", "codes": list("12345"), "tolerance": 1} | changes)


@pytest.mark.parametrize("index", [name for name, each in INDICES.items() if each.form != "times"])
def test_an_index_gives_what_was_worked_by_hand_whoever_is_primary(index):
    recording, pairs, expected = BY_HAND[index]
    values = (
        rated(primary_index=index) if recording == "rating" else record("ioa", recording=recording, primary_index=index)
    )
    assert headline(run(values, table(pairs))) == headline(run(values, table(pair[::-1] for pair in pairs))) == expected


@pytest.mark.parametrize(("tolerance", "expected"), [("1.9", F(2, 4)), ("2", F(3, 4)), ("0:06", 1)])
def test_a_difference_of_just_the_tolerance_agrees(tolerance, expected):
    values = record("ioa", recording="latency", primary_index="within_tolerance", tolerance=tolerance)
    found = result(values, table(TIMES))
    assert (found.overall.mean, found.disagreements) == (expected, 4 - 4 * expected)


def test_a_tolerance_has_no_default_and_needs_an_even_scale():
    assert "needs a tolerance" in said(run(rated(primary_index="within_tolerance", tolerance=None), table(POINTS)))
    uneven = rated(primary_index="within_tolerance", codes=["1", "2", "3", "4", "5", "40"])
    assert "not evenly spaced" in said(run(uneven, table(POINTS)))


def test_an_observers_own_rating_is_the_mean_of_the_scales_numbers():
    (series,) = result(rated(primary_index="trial_by_trial", codes=list("012345")), table(POINTS)).series
    assert (series.primary_level, series.second_level) == (3, F(11, 4))


def test_no_opportunity_is_left_out_where_both_say_so_and_is_a_disagreement_where_one_does():
    pairs = [("Y", "Y")] * 5 + [("Y", "N"), ("N", "N"), ("N/A", "n/a"), ("N/A", "N/A"), ("N/A", "Y")]
    (series,) = result(record("ioa", **CHECKLIST, not_applicable=["N/A"]), table(pairs)).series
    (comparison,) = series.sessions[0].comparisons
    assert (series.overall.mean, comparison.no_opportunity, comparison.one_sided) == (F(6, 8), 2, 1)
    assert (series.primary_level, series.second_level) == (F(6, 7), F(6, 8))
    assert headline(settled(record("ioa", **CHECKLIST), table(pairs), "opportunity")) == F(6, 8)


def test_each_step_has_its_disagreements_and_its_share_of_the_graphed_code():
    rows = [
        [1, "Wet hands", "Y", "Y"],
        [1, "Use soap", "N", "Y"],
        [2, "wet hands", "Y", "Y"],
        [2, "Use soap", "N", "N"],
    ]
    sheet = csv([["Session", "Step", "Ana", "Ben"], *rows])
    (series,) = result(record("ioa", **CHECKLIST, data={"unit_column": "Step"}), sheet).series
    found = [(each.name, each.disagreements, each.primary_level, each.second_level) for each in series.steps]
    assert found == [("Wet hands", 0, 1, 1), ("Use soap", 1, 0, F(1, 2))]


def test_conditions_are_averaged_within_their_phase():
    rows = [[1, "FA", "Play", 4, 2], [2, "FA", "Demand", 4, 4], [3, "FA", "Play", 4, 3], [4, "FCT", "Demand", 5, 1]]
    sheet = csv([["Session", "Phase", "Condition", "Ana", "Ben"], *rows])
    (series,) = result(record("ioa", data={"condition_column": "Condition"}), sheet).series
    found = [(each.phase, each.name, each.mean) for each in series.conditions]
    assert found == [("FA", "Play", F(5, 8)), ("FA", "Demand", 1), ("FCT", "Demand", F(1, 5))]


SAMPLE = [("A", "A"), ("B", ""), ("B", "B"), ("A", "B"), ("A", ""), ("B", "B"), ("A", "A"), ("B", "")]


def test_a_reliability_sample_is_of_the_units_with_a_second_rating():
    found = settled(record("cohen", labels="AB"), table(SAMPLE), "reliability_sample").result
    first, second = zip(*(pair for pair in SAMPLE if pair[1]), strict=True)
    assert (float(found.coefficient), found.coverage) == (pytest.approx(cohen_kappa_score(first, second)), F(5, 8))


def test_a_unit_that_the_first_observer_missed_stops_a_sample_too():
    values = record("cohen", labels="AB", reliability_sample=True)
    assert codes(run(values, table([*SAMPLE, ("", "A")]))) == ["missing_rating"]


def test_a_scale_of_words_is_never_taken_in_the_order_in_which_it_was_found(tmp_path):
    sheet = tmp_path / "mood.csv"
    sheet.write_text(table([("Upset", "Calm"), ("Tense", "Tense"), ("Calm", "Tense")] * 2), encoding="utf-8")
    calc = ["calc", sheet, "--recording", "rating", "--tolerance", "1"]
    assert "--label" in command(*calc).stdout
    assert "66.7%" in command(*calc, "--label", "Calm", "--label", "Tense", "--label", "Upset", check=True).stdout
    command("new", tmp_path / "new", "--from", sheet, "--recording", "rating", check=True)
    assert "listed as they were found" in command("check", tmp_path / "new").stdout


def test_a_mark_for_no_opportunity_does_not_drop_the_empty_intervals_of_events():
    log = csv([["Observer", "Time"], ["Ana", 5], ["Ana", 15], ["Ben", 5], ["Ben", 25]])
    lengths = {"interval_length": 10, "session_length": 60}
    values = record("ioa", primary_index="interval_by_interval", data={"layout": "events"}, **lengths)
    assert result(values, log).overall.mean == F(4, 6)
    (stop,) = run(values | {"not_applicable": ["N/A"]}, log).stops
    assert (stop.code, stop.answers[0].set) == ("record_field", {"not_applicable": None})
