"""Names that are a summary, a key or a result in one sheet, and someone's in another."""

from fractions import Fraction as F

import pytest
from helpers import by_first_answers, calc_rows, csv, headline, record, run, said

from worksheet.common.wording import RECORD_KEYS

COUNTS = [["Red", 2, 3], ["Blue", 4, 4], ["Green", 1, 1], ["Pink", 3, 1]]
OF_COUNTS = {"method": "ioa", "recording": "count"}


@pytest.mark.parametrize(
    "footer", [[["Max", 4, 4]], [["Max score", 4, 4]], [["Max", 9, 9]], [["Min", 1, 1], ["Max", 4, 4]]]
)
def test_a_row_of_the_highest_scores_is_not_counted(footer):
    assert headline(by_first_answers([["Clip", "Ana", "Ben"], *COUNTS, *footer], **OF_COUNTS)) == F(9, 10)


@pytest.mark.parametrize("possible", [[10, 10, 10, 10], [3, 5, 4, 3]])
@pytest.mark.parametrize("is_turned", [False, True])
def test_the_points_possible_are_no_observer(possible, is_turned):
    rows = [["Session", "Primary", "Secondary", "Max"]]
    rows += ([f"S{at + 1}", *row[1:], possible[at]] for at, row in enumerate(COUNTS))
    assert headline(by_first_answers(list(zip(*rows, strict=True)) if is_turned else rows, **OF_COUNTS)) == F(3, 4)


def test_the_longest_time_possible_is_no_observer():
    rows = [["Session", "Primary", "Secondary", "Max"], [1, "1:00", "2:00", "5:00"], [2, "1:40", "1:40", "5:00"]]
    assert headline(by_first_answers(rows, method="ioa", recording="duration")) == F(3, 4)


@pytest.mark.parametrize("headings", [["Correct", "Max"], ["Ana", "Max score"]])
def test_one_observers_scores_are_not_compared_with_the_points_possible(headings):
    rows = ([at, row[1], 10] for at, row in enumerate(COUNTS, 1))
    assert calc_rows([["Session", *headings], *rows], **OF_COUNTS).result is None


@pytest.mark.parametrize("name", ["Max", "Max S"])
def test_one_of_two_observers_can_be_a_max_who_always_counts_more(name):
    rows = ([at, whose, count] for at in (1, 2, 3) for whose, count in (("Ana", at), (name, at + 1)))
    assert headline(calc_rows([["Interval", "Observer", "Count"], *rows], **OF_COUNTS)) == F(2, 3)


def test_a_rater_called_min_or_max_is_not_left_out_unasked():
    ratings = [(2, 2, 3), (4, 4, 4), (1, 2, 1), (3, 3, 1)]
    down = ([at, *each] for at, own in enumerate(ratings, 1) for each in zip(["Ana", "Ben", "Min"], own, strict=True))
    across = ([at, *own] for at, own in enumerate(ratings, 1))
    assert "named like a total" in said(calc_rows([["Clip", "Rater", "Rating"], *down]))
    assert "what look like scores" in said(calc_rows([["Clip", "Rater 1", "Rater 2", "Max"], *across]))


@pytest.mark.parametrize("other", ["Liam", "Tomasz"])
def test_a_client_called_max_is_kept(other):
    rows = ([[other, "Max"][at // 2], 1 + at % 2, *row[1:]] for at, row in enumerate(COUNTS))
    worksheet = calc_rows([["Client", "Session", "Ana", "Ben"], *rows], **OF_COUNTS)
    assert [len(each.sessions) for each in worksheet.result.series] == [2, 2]


def test_a_total_after_every_row_is_still_a_total():
    rows = [["Session", "Interval", "Ana", "Ben"], [1, 1, 2, 3], [1, "Total", 2, 3], [2, 1, 4, 4], [2, "Total", 4, 4]]
    assert "one score each" in calc_rows(rows, **OF_COUNTS).what_was_read


def test_initials_can_be_those_of_a_technical_term():
    rows = [["Observer", "3/1", "3/2", "3/3"], ["DV", 3, 4, 5], ["KM", 3, 4, 4]]
    assert headline(calc_rows(rows, **OF_COUNTS)) == F(14, 15)


def test_obs_id_can_number_the_observers():
    rows = ([at, whose, row[whose]] for at, row in enumerate(COUNTS, 1) for whose in (1, 2))
    assert headline(by_first_answers([["Interval", "Obs ID", "Count"], *rows], **OF_COUNTS)) == F(9, 10)


def test_two_settled_ratings_beside_one_observer_are_no_panel():
    rows = ([at, *row] for at, row in enumerate(["AAA", "BBB", "ABB", "CCC", "AAA", "BCB"], 1))
    assert "does not sound like an observer" in said(calc_rows([["Clip", "Ana", "Final rating", "Consensus"], *rows]))


@pytest.mark.parametrize("heading", ["Behavior", "DV", "Type"])
@pytest.mark.parametrize("labels", [("Yes", "No", "Unsure"), ("Present", "Absent", "Unsure"), (1, 2, 3)])
def test_behaviors_are_not_pooled_whatever_their_ratings(heading, labels):
    pairs = [(0, 0), (1, 1), (1, 1), (0, 2), (0, 1), (0, 0)]
    rows = ([at + 1, ["Aggression", "Crying"][at % 2], *(labels[each] for each in own)] for at, own in enumerate(pairs))
    assert "should not be pooled" in said(calc_rows([["Clip", heading, "Ana", "Ben"], *rows]))


@pytest.mark.parametrize("sessions", [2, 8])
def test_codes_such_as_b1_may_be_behaviors(sessions):
    rows = ([1 + at // 2, f"B{1 + at % 2}", *COUNTS[at % 4][1:]] for at in range(2 * sessions))
    stop = calc_rows([["Session", "Code", "Ana", "Ben"], *rows], **OF_COUNTS).stops[0]
    assert any('for "B1" and "B2"' in RECORD_KEYS.words(answer.text) for answer in stop.answers)


@pytest.mark.parametrize(("one", "other", "therapist"), [("Ana", "Ben", "Kim"), ("Tomasz", "Kwame", "Oksana")])
def test_two_columns_of_staff_names_leave_a_log_a_log(one, other, therapist):
    rows = [[time, "Hit", scorer, therapist] for time, scorer in (("0:05", one), ("0:20", one), ("0:06", other))]
    assert "a log of events" in said(calc_rows([["Time", "Behavior", "Scorer", "Therapist"], *rows], **OF_COUNTS))


@pytest.mark.parametrize("names", [["Tomasz", "Tomasz", "Oksana"], ["Tomasz", "Oksana"] * 2])
def test_names_that_recur_in_titles_may_be_clients(names):
    rows = []
    for at, name in enumerate(names, 1):
        rows += [[f"Session {at}: {name}"], ["Interval", "Ana", "Ben"], [1, 1 + at, 3], [2, 4, 4], []]
    assert "of 2 participants" in said(calc_rows(rows, **OF_COUNTS))


def test_spaced_tally_strokes_are_one_count():
    rows = ([at, *(" ".join("|" * count) for count in pair)] for at, pair in enumerate([(5, 5), (6, 5), (2, 2)], 1))
    assert headline(calc_rows([["Session", "Ana", "Ben"], *rows], **OF_COUNTS)) == F(17, 18)


def test_a_numbered_line_does_not_take_the_place_of_the_title_that_a_map_names():
    rows = []
    for at, day in enumerate(["October 5", "October 6"], 1):
        rows += [[day], [f"Session {at}: morning"], ["Interval", "Ana", "Ben"], [1, 1, 1], [2, 0, 1], [3, 0, 0], []]
    table = {"file": "data.csv", "table_at": "Interval", "scores": ["Ana", "Ben"], "observer": {"heading": 1}}
    table |= {"unit": {"column": "Interval"}, "session": {"title": 1}}
    worksheet = run(record("ioa", data={"map": [table]}), csv(rows))
    assert [each.id for each in worksheet.result.series[0].sessions] == ["October 5", "October 6"]


@pytest.mark.parametrize("name", ["April", "Sun"])
def test_a_client_who_is_named_like_a_date_is_not_pooled_unasked(name):
    rows = ([[name, "Kwame"][at // 4], 1 + at % 4, *COUNTS[at % 4][1:]] for at in range(8))
    assert "of 2 participants" in said(calc_rows([["Pseud", "Session", "Ana", "Ben"], *rows], **OF_COUNTS))


def test_a_first_author_is_no_first_observer():
    authors = ["Alder", "Brandt", "Jovic", "Moss", "Alder", "Ruiz", "Haas", "Quan"]
    rows = (
        [at + 1, name, *pair] for at, (name, pair) in enumerate(zip(authors, ["YY", "NN", "YN", "YY"] * 2, strict=True))
    )
    worksheet = calc_rows([["#", "First author", "Reviewer 1", "Reviewer 2"], *rows])
    assert worksheet.what_was_read == "8 units, each rated by Reviewer 1 and Reviewer 2."


def test_observer_1_and_observer_2_can_hold_names_beside_their_counts():
    rows = ([at, ["Bianca", "Sanjay"][at % 2], row[1], "Noelle", row[2]] for at, row in enumerate(COUNTS, 1))
    header = ["Session", "Observer 1", "Count 1", "Observer 2", "Count 2"]
    assert headline(by_first_answers([header, *rows], **OF_COUNTS)) == F(3, 4)


def test_a_column_for_an_index_that_is_still_empty_is_no_observer():
    rows = ([at, *row[1:], ""] for at, row in enumerate(COUNTS, 1))
    assert headline(calc_rows([["Session", "Ana", "Ben", "Total count IOA"], *rows], **OF_COUNTS)) == F(3, 4)


def test_a_description_with_the_raters_codes_is_asked_about_among_unfamiliar_names():
    ratings = ["AAAB", "BBBA", "AAAA", "BBBB", "AAAB", "BBBA", "ABAA", "BBBB", "AAAB", "BBBA", "AAAA", "BBBB"]
    rows = ([at, *row] for at, row in enumerate(ratings, 1))
    assert '"Form" agrees with the others far less' in said(
        calc_rows([["Clip", "Kofi", "Tunde", "Xiu", "Form"], *rows])
    )
