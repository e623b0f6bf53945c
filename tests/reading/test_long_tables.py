"""Tables with a row for each score, under headings that do not plainly say what they name."""

from fractions import Fraction as F
from itertools import product

import pytest
from helpers import by_first_answers, calc_rows, first_answer, headline, xlsx

from worksheet.common.sources import Source
from worksheet.common.wording import with_changes
from worksheet.pipeline.from_table import calculate_tables

MARKS = [(1, 1), (0, 0), (1, 0), (1, 1), (0, 0), (0, 0), (1, 1)]
RATINGS = ["HHH", "NUU", "NNN", "UHH", "NNN", "UUU", "HHN", "NNN", "HHH", "UUU"]
KAPPA = F(209, 299)


def every_way(rows, **settings):
    """The one worksheet, or each that one answer leads to."""
    first = calc_rows(rows, **settings)
    answers = [answer.set for stop in first.stops for answer in stop.answers]
    made = [calc_rows(rows, **with_changes(settings, changes)) for changes in answers] or [first]
    return [each for each in made if each.result]


def shape(worksheet):
    """How many sessions each series has."""
    headline(worksheet)
    return [len(each.sessions) for each in worksheet.result.series]


def table(names, observers=("Primary", "Secondary"), scores=MARKS):
    """A row for each combination of the names, which are given by their headings."""
    rows = ([*own, *scores[at % len(scores)]] for at, own in enumerate(product(*names.values())))
    return [[*names, *observers], *rows]


@pytest.mark.parametrize("second", ["IOA", "IOA obs", "IOA observer", "I.O.A."])
def test_an_observer_who_is_called_ioa_is_kept(second):
    across = table({"Interval": range(1, 8)}, ("Primary", second))
    down = [["Interval", "Role", "Score"]]
    for at, (first, other) in enumerate(MARKS, 1):
        down += [[at, "Primary", first], [at, second, other]]
    for rows in (across, down):
        assert headline(calc_rows(rows, method="ioa", recording="occurrence")) == F(6, 7)


@pytest.mark.parametrize(
    ("heading", "names"), [("Youth", ["Liam", "Noah"]), ("Code name", ["Wren", "Jay"]), ("Initials", ["AB", "CD"])]
)
def test_sessions_that_fall_under_names_are_not_pooled(heading, names):
    rows = table({"Session": range(1, 7), "Trial": range(1, 6)})
    rows = [[heading, *rows[0]], *([names[row[0] > 3], *row] for row in rows[1:])]
    assert shape(by_first_answers(rows, method="ioa", recording="trial")) == [3, 3]


@pytest.mark.parametrize("heading", ["Obs #", "Meal", "Lesson"])
def test_numbers_under_which_the_intervals_start_again_are_sessions(heading):
    rows = table({heading: range(1, 4), "Interval": range(1, 8)})
    assert shape(by_first_answers(rows, method="ioa", recording="occurrence")) == [3]


def test_words_under_target_are_behaviors_where_they_are_counted():
    names = {"Session": range(1, 5), "Target": ["Grabbing", "Out of area"]}
    rows = table(names, scores=[(9, 8), (3, 3), (12, 14), (5, 4), (7, 7)])
    assert shape(by_first_answers(rows, method="ioa", recording="count")) == [4, 4]


def test_a_setting_is_no_behavior():
    rows = table({"Session": range(1, 5), "Interval": range(1, 8)})
    rows = [["Setting", *rows[0]], *([["Home", "Clinic"][row[0] % 2], *row] for row in rows[1:])]
    assert shape(calc_rows(rows, method="ioa", recording="occurrence")) == [4]


def test_a_behavior_that_only_describes_each_clip_takes_one_answer():
    behaviors = ["Aggression", "SIB", "Elopement"]
    rows = ([at + 1, behaviors[at % 3], *row] for at, row in enumerate(RATINGS))
    assert headline(by_first_answers([["Clip", "Behavior", "Ana", "Ben", "Cy"], *rows])) == KAPPA


def test_a_heading_that_ends_in_id_heads_the_ids():
    rows = ([f"N-{at + 1}", *row] for at, row in enumerate(RATINGS))
    assert headline(calc_rows([["Note ID", "Ana", "Ben", "Cy"], *rows])) == KAPPA


def test_a_verdict_beside_three_observers_is_not_a_fourth():
    rows = ([at + 1, *row, row[1]] for at, row in enumerate(RATINGS))
    assert headline(by_first_answers([["Clip", "Ana", "Ben", "Cy", "Verdict"], *rows])) == KAPPA


@pytest.mark.parametrize("third", ["Tertiary", "Kofi"])
def test_a_third_observer_is_not_taken_for_a_part_of_the_ids(third):
    rows = ([1 + at // 5, 1 + at % 5, *row] for at, row in enumerate(RATINGS))
    worksheet = calc_rows([["Session", "Trial", "Primary", "Secondary", third], *rows])
    assert headline(worksheet) == KAPPA if third == "Tertiary" else third in str(worksheet.stops[0].answers)


def test_questions_that_name_a_role_do_not_push_out_the_others():
    questions = [f"{who} {does}" for who in ("A parent", "An RBT") for does in ("is late", "is early", "is away")]
    questions += ["Data are lost", "Services end early", "Bills are late", "Plans are old"]
    rows = zip(["Ana", "Ben", "Cy"], *RATINGS, strict=True)
    assert headline(by_first_answers([["Name", *questions], *rows])) == KAPPA


def test_the_minutes_of_several_videos_are_not_one_session():
    rows = table({"Video": ["V1", "V2", "V3"], "Minute": range(1, 8)}, scores=[(2, 1), (0, 0), (3, 3), (1, 2)])
    assert shape(by_first_answers(rows, method="ioa", recording="count")) == [3]


def test_ids_under_which_the_sessions_run_are_no_intervals():
    rows = table({"ID": ["P01", "P02"], "Lesson": range(1, 5)}, scores=[(9, 8), (7, 7), (12, 14), (15, 14), (7, 9)])
    assert shape(by_first_answers(rows, method="ioa", recording="count")) == [4, 4]


def test_a_numbered_series_of_headings_is_no_list_of_behaviors():
    rows = [["Date", "Observer", "Call 1", "Call 2", "Call 3"]]
    for day, seconds in ((13, [12, 30, 7]), (14, [25, 9, 14]), (15, [4, 18, 21])):
        rows += [[f"10/{day}/2026", "Ana", *seconds], [f"10/{day}/2026", "Ben", *(each + 1 for each in seconds)]]
    assert shape(by_first_answers(rows, method="ioa", recording="latency")) == [3]


def test_max_can_be_an_observer():
    rows = table({"Session": range(1, 4), "Interval": range(1, 8)}, ("Max", "Tomasz"))
    assert headline(by_first_answers(rows, method="ioa", recording="occurrence")) == F(6, 7)


def test_questions_that_all_start_with_rate_are_no_rates():
    questions = [f"Rate the feedback [Role play {number}]" for number in range(1, 11)]
    assert headline(calc_rows([["Observer", *questions], *zip(["Ana", "Ben", "Cy"], *RATINGS, strict=True)])) == KAPPA


def test_percentages_beside_an_observer_called_ioa_are_passed_over():
    rows = [["Session", "Primary time", "IOA time", "Total duration IOA"], [1, "1:40", "1:20", "80%"]]
    rows += [[2, "2:07", "-", "-"], [3, "2:00", "-", "-"], [4, "1:00", "1:00", "100%"]]
    assert headline(by_first_answers(rows, method="ioa", recording="duration")) == F(9, 10)


def test_latencies_under_named_headings_are_first_read_as_one_session():
    rows = [["Date", "Observer", "Arrival", "To circle", "To lunch"]]
    for day, seconds in ((13, [12, 30, 7]), (14, [25, 9, 14]), (15, [4, 18, 21])):
        rows += [[f"10/{day}/2026", "Ana", *seconds], [f"10/{day}/2026", "Ben", *(each + 1 for each in seconds)]]
    assert shape(by_first_answers(rows, method="ioa", recording="latency")) == [3]


def test_user_names_beside_a_rating_are_no_second_observer():
    users = ["mgarcia", "jlee", "pnair"]
    rows = ([at, *pair] for at, row in enumerate(RATINGS, 1) for pair in zip(users, map("HNU".index, row), strict=True))
    assert headline(calc_rows([["record_id", "reviewer", "rating"], *rows])) == KAPPA


def test_observers_side_by_side_under_times_are_no_log_of_events():
    rows = table({"Behavior": ["Hit", "Kick"], "Time": [f"{minute}:30" for minute in range(7)]})
    assert shape(calc_rows(rows, method="ioa", recording="occurrence")) == [1, 1]


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Client initials", ["JD", "MK"]),
        ("Initials", ["JD", "MK"]),
        ("ID", [1041, 1052]),
        ("Behavior type", ["Aggression", "SIB"]),
        ("Incident", ["Aggression", "SIB"]),
    ],
)
@pytest.mark.parametrize("days", [[13, 14, 15, 16, 17, 18], [13, 13, 14, 14, 15, 15]])
def test_series_that_take_turns_are_not_pooled(heading, names, days):
    counts = [(4, 4), (12, 11), (5, 4), (20, 22), (2, 3), (9, 9)]
    rows = ([f"3/{day}/2026", names[at % 2], *counts[at]] for at, day in enumerate(days))
    assert [3, 3] in map(shape, every_way([["Date", heading, "Ana", "Ben"], *rows], method="ioa", recording="count"))


@pytest.mark.parametrize(
    "top", ["Name:,{client},Date:,{day}", "{client} - {day}", "IOA for {client} on {day}", "Session {at}: {behavior}"]
)
def test_nor_are_those_that_are_named_above_each_block(top):
    rows = []
    for at, (client, behavior) in enumerate([("Liam", "Aggression"), ("Aisha", "SIB"), ("Liam", "Aggression")], 1):
        line = top.format(client=client, behavior=behavior, day=f"3/{12 + at}/2026", at=at)
        rows += [line.split(","), *table({"Interval": range(1, 8)}), []]
    assert shape(by_first_answers(rows, method="ioa", recording="occurrence")) == [2, 1]


def test_a_row_of_hours_is_no_third_observer():
    rows = [["Date", *(f"3/{day}/2026" for day in range(13, 17))], ["Hours observed", 2, 3, 2, 4]]
    rows += [["Primary", 4, 6, 5, 2], ["Secondary", 4, 3, 4, 3]]
    assert headline(by_first_answers(rows, method="ioa", recording="count")) == F(89, 120)


@pytest.mark.parametrize("heading", ["Tier", "Grade"])
def test_a_column_that_describes_the_units_is_no_rater(heading):
    rows = ([at, "HNU"[at % 3], *row] for at, row in enumerate(RATINGS, 1))
    rows = [["Clip", heading, "Ana", "Wei", "Kofi"], *rows]
    assert KAPPA in map(headline, every_way(rows)) and calc_rows(rows).stops


def test_comments_that_are_counted_are_a_behavior():
    rows = table({"Session": [1, 2], "Observer": ["Ana", "Ben"]}, ("Requests", "Comments"), [(4, 5), (3, 4), (6, 2)])
    assert shape(calc_rows(rows, method="ioa", recording="count")) == [2, 2]


def test_trials_that_were_not_run_are_no_agreements():
    scores = [("I", "I"), ("V", "P"), ("P", "P"), ("I", "I"), ("not run", "not run"), ("not run", "not run")]
    rows = table({"Trial": range(1, 7)}, scores=scores)
    assert headline(by_first_answers(rows, method="ioa", recording="trial")) == F(3, 4)


def test_a_last_row_of_sums_is_no_session_whatever_it_is_called():
    rows = table({"Session": [1, 2, 3, 4, "YTD"]}, scores=[(4, 4), (6, 3), (5, 4), (2, 3), (17, 14)])
    assert headline(calc_rows(rows, method="ioa", recording="count")) == F(89, 120)


def test_a_column_called_ioa_can_mark_the_agreements():
    rows = table({"Trial": range(1, 8)}, ("Ana", "Ben", "IOA"), [(*pair, int(pair[0] == pair[1])) for pair in MARKS])
    assert headline(by_first_answers(rows, method="ioa", recording="trial")) == F(6, 7)


def test_one_of_three_observers_can_be_said_to_be_none():
    scores = [(10, 4, 4), (10, 6, 3), (12, 5, 4), (9, 2, 3)]
    rows = list(zip(*table({"Session": range(1, 5)}, ("Opportunities", "Ana", "Ben"), scores), strict=True))
    assert F(89, 120) in map(headline, every_way(rows, method="ioa", recording="count"))


def test_a_supervisors_row_can_say_that_she_was_not_there():
    rows = [
        ["Date", *(f"3/{day}/2026" for day in range(13, 17))],
        ["RBT", 80, 47, 69, 50],
        ["BCBA", 64, "N/A", "N/A", 50],
    ]
    assert headline(by_first_answers(rows, method="ioa", recording="duration")) == F(9, 10)


def test_a_mark_among_the_points_of_a_scale_is_asked_about():
    rows = table({"Item": range(1, 6)}, scores=[(2, 1), (3, 3), (2, 2), (1, 1), ("N/A", "N/A")])
    assert headline(by_first_answers(rows, method="ioa", recording="rating")) == F(3, 4)


def test_tabs_can_name_a_client_and_a_short_date():
    book = xlsx(**dict.fromkeys(["Liam 3-13", "Liam 3-14", "Aisha 3-17"], table({"Interval": range(1, 8)})))
    sources, settings = [Source("t.xlsx", book)], {"method": "ioa", "recording": "occurrence"}
    answer = first_answer(calculate_tables(sources, settings))
    assert shape(calculate_tables(sources, settings | answer.set)) == [2, 1]


def test_participants_can_be_the_raters():
    rows = [
        ["Participant", *(f"Video {at}" for at in range(1, 11))],
        *zip(["Ana", "Wei", "Tom"], *RATINGS, strict=True),
    ]
    assert headline(by_first_answers(rows)) == KAPPA


def test_the_parts_of_a_day_are_added_up_as_the_sheet_adds_them():
    rows = [["Date", "Class period", "Mrs. Diaz", "Mr. Ito (para)"]]
    for day in ("10/21/2026", "10/22/2026", "10/23/2026"):
        rows += [[day, "Circle", 4, 4], ["", "Math", 2, 1], ["", "Art", 3, 5], ["", "Daily total", 9, 10]]
    worksheet = calc_rows(rows, method="ioa", recording="count")
    assert shape(worksheet) == [3] and "Mr. Ito (para)" in worksheet.what_was_read


def test_times_of_day_across_the_top_are_not_taken_apart():
    rows = [["Day", "Staff", *(f"{hour}:{minute}" for hour in (8, 9) for minute in ("00", "20", "40"))]]
    for day in ("Monday", "Tuesday"):
        rows += [[day, "Ana", 1, 0, 1, 1, 0, 0], [day, "Ben", 1, 0, 1, 0, 0, 0]]
    assert shape(calc_rows(rows, method="ioa", recording="occurrence")) == [2]


def test_a_consensus_with_only_an_upper_heading_is_asked_about():
    rows = [["Clip", "Coders", "", "", "Consensus"], ["", "Oksana", "Jamal", "Priyanka", ""]]
    rows += [[at, *row, row[1]] for at, row in enumerate(RATINGS, 1)]
    assert headline(by_first_answers(rows)) == KAPPA


@pytest.mark.parametrize("heading", ["# Unhappy", "CVR"])
def test_a_column_that_is_worked_out_from_the_ratings_is_first_left_out(heading):
    rows = ([at, *row, row.count("U")] for at, row in enumerate(RATINGS * 2, 1))
    assert headline(by_first_answers([["Clip", "Ana", "Ben", "Cy", heading], *rows])) == KAPPA
