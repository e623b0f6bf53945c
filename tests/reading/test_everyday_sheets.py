"""Sheets with no record and no layout, in which something looks like what it is not."""

from fractions import Fraction as F

import pytest
from helpers import by_first_answers, calc_rows, csv, first_answer, headline, numbered, record, run, said, xlsx

from worksheet.common.sources import Source
from worksheet.common.wording import RECORD_KEYS, with_changes
from worksheet.pipeline.from_table import calculate_tables

RATINGS = ["HHH", "NUU", "NNN", "UHH", "NNN", "UUU", "HHN", "NNN", "HHH", "UUU"]
PLAIN = calculate_tables([Source("plain.csv", csv(numbered(["Ana", "Ben", "Cy"], RATINGS)).encode())], {})


def of_each_observer(*headings):
    return [[name, *own] for name, own in zip(headings, zip(*RATINGS, strict=True), strict=True)]


def test_a_legend_of_two_columns_below_the_table_is_no_observer():
    legend = [[], ["Codes"], ["H", "Happy"], ["N", "Neutral"], ["U", "Unhappy"], ["X", "Cannot tell"]]
    worksheet = calc_rows([["Rater", *range(1, 11)], *of_each_observer("AB", "CJ", "DM"), *legend])
    assert headline(worksheet) == headline(PLAIN)
    assert worksheet.readings[0].not_units == ["line 7", "line 8", "line 9", "line 10"]


def test_a_survey_with_no_names_is_first_read_with_a_row_for_each_observer():
    questions = [f"Graph {number} - Which face is this?" for number in range(1, 11)]
    codes = [f"Q{number}" for number in range(1, 11)]
    rows = [
        ["StartDate", "ResponseId", *codes],
        ["Start Date", "Response ID", *questions],
        [f'{{"ImportId":"{name}"}}' for name in ("startDate", "_recordId", *codes)],
        *([f"2025-02-0{at} 10:54:00", *row] for at, row in enumerate(of_each_observer("R_ab", "R_cd", "R_ef"), 1)),
    ]
    assert headline(by_first_answers(rows)) == headline(PLAIN)


def test_a_step_that_is_named_with_a_word_for_remarks_counts():
    steps = [f"{verb} {what}" for verb in ("Follows", "Gives") for what in ("instruction", "a ball", "me", "it", "up")]
    rows = [["Item", "Ana", "Ben", "Cy"], *([step, *row] for step, row in zip(steps, RATINGS, strict=True))]
    assert headline(calc_rows(rows)) == headline(PLAIN)


def test_a_column_named_like_a_behavior_can_number_the_rows():
    bites = ([1 + at // 10, 1 + at % 10, *row] for at, row in enumerate(RATINGS * 3))
    assert headline(calc_rows([["Meal", "Bite", "SLT", "OT", "Analyst"], *bites])) == headline(PLAIN)


def test_min_heads_the_minutes_of_a_grid():
    def grid(last):
        return [["Min", "0-20 s", "21-40 s", "41-60 s"], *([at, at % 2, 0, 1] for at in range(1, 5)), [5, 1, 0, last]]

    rows = [["Observer: Ana"], *grid(1), [], ["Observer: Ben"], *grid(0)]
    worksheet = calc_rows(rows, method="ioa", recording="occurrence")
    assert worksheet.result.series[0].indices["interval_by_interval"] == F(14, 15)
    assert worksheet.what_was_read.startswith("1 session")


def test_a_plain_table_with_minutes_keeps_its_report_id():
    pairs = [(1, 1), (2, 1), (0, 0), (3, 3), (1, 2)]
    with_minutes = [["Min", "P", "S"], *([at, *pair] for at, pair in enumerate(pairs, 1))]
    assert run(record("ioa"), csv(with_minutes)).report_id == run(record("ioa"), csv(numbered("PS", pairs))).report_id


def test_a_tab_that_is_named_for_its_client_is_no_observer():
    def tab(name, behaviors):
        days = [[f"10/{day}/2026", day, day + 1, 2 * day, 2 * day] for day in range(5, 9)]
        return [
            ["Client:", name],
            [],
            ["Date", behaviors[0], None, behaviors[1]],
            [None, *["Obs 1", "Obs 2"] * 2],
            *days,
        ]

    book = xlsx(Aiden=tab("Aiden", ["Hitting", "Mands"]), Zoe=tab("Zoe", ["SIB", "Flopping"]))
    worksheet = calculate_tables([Source("t.xlsx", book)], {"method": "ioa", "recording": "count"})
    assert [each.name for each in worksheet.result.series] == [
        "Aiden, Hitting",
        "Aiden, Mands",
        "Zoe, SIB",
        "Zoe, Flopping",
    ]


def test_a_rare_code_on_which_observers_agree_is_first_offered_as_a_code():
    rows = [["DEN"] * 3] * 7 + [["ATT"] * 3] * 5 + [["DEM"] * 3, ["DEM", "DEM", "ATT"]]
    asked = calc_rows(numbered(["Ana", "Ben", "Cy"], rows))
    assert RECORD_KEYS.words(first_answer(asked).text) == "It is one of the labels."


def test_sessions_that_only_the_primary_observer_counted_are_no_legend():
    table = "Session,P,S\n1,5,5\n2,6,6\n3,7,\n4,8,\n5,9,\n6,10,\n"
    values = record("ioa", primary_index="total_count", primary_observer="P", sessions_conducted="from_data")
    assert run(values, table).result.overall.coverage == F(1, 3)


@pytest.mark.parametrize("name", ["Notes", "Session notes", "Further notes"])
def test_a_row_of_remarks_is_no_step(name):
    rows = [["Step", "Ana", "Ben"], ["Wash", *"++"], ["Dry", *"+-"], ["Sit", *"--"], [name, "tired", "late"]]
    assert headline(calc_rows(rows, method="ioa", recording="trial")) == F(2, 3)


def test_an_observer_called_therapist_whose_codes_look_like_initials_counts():
    def table(first):
        own = of_each_observer(first, "Ben", "Cy")
        return [["Trial", *range(1, 11)], *([name, *(f"{code}P" for code in codes)] for name, *codes in own)]

    assert headline(calc_rows(table("Therapist"))) == headline(calc_rows(table("Ana"))) == headline(PLAIN)


def test_timestamps_can_be_the_ids_of_what_named_observers_rated():
    rows = ([f"2026-10-05 10:0{at}:00", *row] for at, row in enumerate(RATINGS))
    assert headline(calc_rows([["Timestamp", "Kofi", "Tunde", "Xiu"], *rows])) == headline(PLAIN)


def counted(rows, **settings):
    """After at most two answers: one that keeps what is in doubt, or else the first."""
    for _ in range(2):
        answers = [answer.set for stop in calc_rows(rows, **settings).stops for answer in stop.answers]
        keeping = [each for each in answers if each.keys() & {"data.real_units", "data.real_observers"}]
        settings = with_changes(settings, next(iter(keeping or answers), {}))
    return calc_rows(rows, **settings)


STEPS = ["Wet hands", "Get soap", "Rub hands", "Rinse", "Dry hands", "Hang towel"]
LIKE_SOMETHING_ELSE = [
    "Give instruction",
    "Pay total",
    "Feedback",
    "Match",
    "End session",
    "Name",
    "Age",
    "Date of birth",
]


@pytest.mark.parametrize("codes", ["+-", "10", ["I", "VP"]])
@pytest.mark.parametrize("at", [0, 3, 5])
@pytest.mark.parametrize("name", LIKE_SOMETHING_ELSE)
def test_no_step_is_left_out_for_its_name(name, at, codes):
    pairs = [(0, 0), (1, 0), (1, 1), (0, 0), (0, 1), (1, 1), (0, 0)]
    steps = [*STEPS[:at], name, *STEPS[at:]]
    rows = [["Step", "Ana", "Ben"], *([step, codes[a], codes[b]] for step, (a, b) in zip(steps, pairs, strict=True))]
    assert headline(counted(rows, method="ioa", recording="trial")) == F(5, 7)


@pytest.mark.parametrize("at", [0, 5])
@pytest.mark.parametrize("name", LIKE_SOMETHING_ELSE)
def test_nor_is_one_that_stands_across(name, at):
    rows = [["Observer", *STEPS[:at], name, *STEPS[at:]], ["Ana", *"+--++-+"], ["Ben", *"++-+--+"]]
    assert headline(counted(rows, method="ioa", recording="trial")) == F(5, 7)


@pytest.mark.parametrize("codes", ["HNU", "123"])
@pytest.mark.parametrize("names", [("Student", "Ben", "Cy"), ("Ana", "Ben", "Behavior analyst"), ("SD", "JM", "KL")])
def test_no_observer_is_left_out_for_their_name(names, codes):
    ratings = [row.translate(str.maketrans("HNU", codes)) for row in RATINGS]
    across = [["Observer", *range(1, 11)], *zip(names, *ratings, strict=True)]
    for rows in (across, numbered(names, ratings)):
        assert headline(counted(rows)) == headline(PLAIN)


@pytest.mark.parametrize("name", ["Negative comments", "Questions", "Incidents"])
def test_no_behavior_is_left_out_for_its_name(name):
    counts = zip(["Ana", "Ben"] * 3, [2, 7, 4, 9, 1, 3], [5, 5, 3, 3, 6, 6], strict=True)
    rows = [["Date", "Observer", name, "Mands"], *([f"10/{5 + at // 2}/2026", *row] for at, row in enumerate(counts))]
    worksheet = counted(rows, method="ioa", recording="count")
    assert [each.overall.mean for each in worksheet.result.series] == [F(67, 189), 1]


@pytest.mark.parametrize(
    ("table", "agreement"),
    [
        ("Observer,1,2,3,4,5,6,7,8,9,10/Ana,M,V,V,P,G,I,I,I,M,G/Ben,M,V,V,P,M,I,I,I,M,V", F(8, 10)),
        ("Step,Ana,Ben/Wash,I,I/Rinse,VP,I/Dry,VP,VP//Give instruction,VP,VP/Leave,I,I", F(4, 5)),
        ("Trial,Ana,Ben/1,+,+/2,+,-/3,-,-/4,+,+/5,+,-/6,-,-/7,+,+/8,+,+/9,-,-/10,0,0", F(8, 10)),
    ],
)
def test_no_trial_is_left_out_for_a_rare_code_or_an_empty_row(table, agreement):
    rows = [row.split(",") for row in table.split("/")]
    assert headline(counted(rows, method="ioa", recording="trial")) == agreement


def test_a_tab_named_like_an_aside_is_read_if_it_is_like_the_others():
    def tab(count):
        return [["Trial", "Ana", "Ben", "Notes"], *([at, "+", "+-"[at == 2]] for at in range(1, count + 1))]

    book = xlsx(**{"Imitation": tab(10), "Following Directions": tab(5)})
    worksheet = calculate_tables([Source("t.xlsx", book)], {"method": "ioa", "recording": "trial"})
    assert [each.overall.mean for each in worksheet.result.series] == [F(9, 10), F(4, 5)]


def test_a_form_with_no_names_is_not_taken_to_have_its_videos_as_raters():
    answers = (["Good"] * 5 + ["Fair"], ["Poor"] * 5 + ["Fair"], ["Good"] * 4 + ["Fair", "Good"], ["Fair"] * 6)
    rows = ([f"10/5/2026 10:1{at}:00", *own] for at, own in enumerate(answers))
    (stop,) = calc_rows([["Timestamp", *(f"Video {letter}" for letter in "ABCDEF")], *rows]).stops
    assert any(RECORD_KEYS.words(answer.text).startswith("6 videos") for answer in stop.answers)


def test_a_lower_row_of_headings_that_repeats_its_words_is_no_step():
    headings = [["Episode", "Ana", "", "", "Ben", "", ""], ["", *["Start", "Stop", "Duration"] * 2]]
    rows = [[1, 10, 30, 20, 11, 29, 18], [2, 50, 90, 40, 50, 86, 36], [3, 100, 140, 40, 101, 137, 36]]
    assert headline(calc_rows([*headings, *rows], method="ioa", recording="duration")) == F(9, 10)


@pytest.mark.parametrize(
    ("table", "agreement"),
    [
        ("Step,Ana,Ben/Wash,+,+/Rinse,+,-/Dry,-,-//Special instructions,-,-", F(2, 3)),
        ("Trial,Ana,Ben,Agree/1,1,1,1/2,1,0,0/3,0,0,1/4,1,1,1", F(3, 4)),
    ],
)
def test_a_footer_or_a_last_column_of_working_needs_no_question(table, agreement):
    assert (
        headline(calc_rows([row.split(",") for row in table.split("/")], method="ioa", recording="trial")) == agreement
    )


@pytest.mark.parametrize(
    "table",
    [
        "Step,Ana,Ben/Wash,I,I/Rinse,VP,I/Dry,VP,VP//Hang,FP,PP/Leave,I,I",
        "Step,AM,BK/Wash,1,1/Rinse,1,0/Dry,0,0//Toothbrushing,JT,RW/Get brush,1,1/Brush,0,0",
        "Step,Ana,Ben/Target,1,1/Wash,1,1/Rinse,1,0/Dry,0,0",
        "Step,Ana,Ben/Wash,+,+/Rinse,-,+/Dry,-,-/Hang,+,+/Take notes,-,-",
        "Step,Ana,Ben/Look,1,1/Point,0,1/Pick up,1,1/Match,1,1",
    ],
)
def test_a_row_that_may_be_a_step_or_a_heading_is_asked_about(table):
    worksheet = calc_rows([row.split(",") for row in table.split("/")], method="ioa", recording="trial")
    assert worksheet.result is None
    assert first_answer(worksheet)


def test_a_summary_tab_with_the_same_observers_is_not_read():
    def tab(heading, names):
        return [[heading, "Ana", "Ben", "IOA %"], *([name, 4, 5, 80] for name in names)]

    book = xlsx(Data=tab("Date", [f"10/{day}/2026" for day in range(5, 13)]), Summary=tab("Week", range(1, 5)))
    worksheet = calculate_tables([Source("t.xlsx", book)], {"method": "ioa", "recording": "count"})
    assert worksheet.what_was_read.startswith("8 dates")


@pytest.mark.parametrize("trials", [range(1, 6), ["Sit", "Wave", "Clap", "Point", "Stand"]])
def test_observers_in_rows_below_two_rows_of_headings(trials):
    rows = [["", "3/2/2026", *[""] * 4, "3/3/2026", *[""] * 4], ["Observer", *trials, *trials]]
    rows += [["Kofi", *"++-+-+++--"], ["Tunde", *"++---+++--"]]
    worksheet = calc_rows(rows, method="ioa", recording="trial")
    assert (headline(worksheet), "2 dates, each scored by Kofi and Tunde" in worksheet.what_was_read) == (
        F(9, 10),
        True,
    )


def test_session_1_interval_2_and_a_count_of_3_are_no_headings():
    rows = [["Behavior", "Session", "Interval", "Observer", "Count"]]
    for behavior in ("Aggression", "Elopement"):
        scores = ([1, at, name, count] for at in (1, 2, 3) for name, count in (("KM", 3), ("JT", 4)))
        rows += ([behavior * (at == 0), *row] for at, row in enumerate(scores))
    worksheet = by_first_answers(rows, method="ioa", recording="count")
    assert list(worksheet.result.main_figures().values()) == [F(3, 4)] * 2


def test_counts_that_all_differ_are_no_ids_beside_an_observer_who_came_every_other_day():
    rows = (
        [f"Session {at}", 4 * own, 3 * own if at % 2 else ""]
        for at, own in enumerate([5, 2, 7, 1, 4, 9, 3, 8, 6, 11], 1)
    )
    assert headline(by_first_answers([["Session", "Kofi", "Tunde"], *rows], method="ioa", recording="count")) == F(3, 4)


def test_a_score_of_n_makes_no_row_a_summary():
    rows = []
    for name in ("Ana", "Ben"):
        rows += [
            ["Observer:", name],
            ["Step", "Score"],
            *zip(["Wet", "Soap", "Rub", "Rinse", "Dry"], "NNYNN", strict=True),
            [],
        ]
    assert headline(by_first_answers(rows, method="ioa", recording="trial")) == 1


@pytest.mark.parametrize("raters", ["P{}", "Rater {}", "{}"])
@pytest.mark.parametrize("clips", [["Snack", "Circle", "Recess", "Art"], ["Liam", "Emma", "Noah", "Mia"]])
def test_a_panel_with_more_raters_than_clips_is_not_turned_on_its_side_unasked(raters, clips):
    ratings = ["YYYYYYNY", "NNNNYNNN", "YYYNYYYY", "NNNNNNNY"]
    header = ["Clip", *map(raters.format, range(1, 9))]
    worksheet = calc_rows([header, *([name, *row] for name, row in zip(clips, ratings, strict=True))])
    assert worksheet.stops or headline(worksheet) == F(1, 2)


def test_a_first_rater_who_abbreviates_is_kept():
    own = ["Esc", "Attn", "avoid", "Att", "Escape", "Attn", "Esc", "Att"]
    rows = ([at + 1, cell, *[["Escape", "Attention"][at % 2]] * 2] for at, cell in enumerate(own))
    assert '"Esc" is rare' in said(calc_rows([["Clip", "Rater 1", "Rater 2", "Rater 3"], *rows]))


@pytest.mark.parametrize("corner", ["3/{}/2026", "Session {}"])
@pytest.mark.parametrize("between", [[], [[]]])
def test_blocks_with_their_session_in_the_corner(corner, between):
    rows = []
    for day, pairs in enumerate([["++", "+-", "--", "++"], ["--", "++", "++", "--"]], 1):
        rows += [[corner.format(day), "Ana", "Ben"], *([at, *pair] for at, pair in enumerate(pairs, 1)), *between]
    worksheet = calc_rows(rows, method="ioa", recording="trial")
    assert (headline(worksheet), worksheet.what_was_read) == (
        F(7, 8),
        "2 sessions, each scored by Ana and Ben, on 4 trials.",
    )
