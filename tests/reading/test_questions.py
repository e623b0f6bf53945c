"""Each kind of sheet that allows two readings: it asks once, and the answer leads to the clean table's figure."""

import random
from datetime import date
from fractions import Fraction as F
from statistics import median_low

import pytest
from helpers import codes, csv, headline, numbered, record, run, said, settled, xlsx

_rng = random.Random(3)
SCORES = [
    [truth if _rng.random() < 0.7 else _rng.randint(1, 5) for _ in "XYZ"] for truth in _rng.choices(range(1, 6), k=24)
]
NAMES = ["Ivy", "Joe", "Kim"]
ALPHA = record("krippendorff", labels="12345", design={"scale": "interval"})
CLEAN = numbered(NAMES, SCORES)
CLEAN_ALPHA = headline(run(ALPHA, csv(CLEAN)))
LONG = [
    ["Clip", "Observer", "Rating"],
    *([n, name, row[at]] for n, row in enumerate(SCORES, 1) for at, name in enumerate(NAMES)),
]
DAYS = [["3 Nov", 9, 3], ["4 Nov", 2, 8], ["5 Nov", 6, 6]]
BY_DAY = (F(1, 3) + F(1, 4) + 1) / 3


def alpha(**data):
    return ALPHA | {"data": ALPHA["data"] | data}


def with_column(heading, cell_of):
    return csv([[*CLEAN[0], heading], *([*row, cell_of(at, row[1:])] for at, row in enumerate(CLEAN[1:]))])


def asks(values, table, words, files=None):
    worksheet = run(values, table, files)
    assert len(codes(worksheet)) == 1, said(worksheet)
    assert words in said(worksheet)
    assert "every_id_is_a_unit" not in said(worksheet)


@pytest.mark.parametrize(("heading", "cell_of", "finding"), [
    ("Flag", lambda at, row: 1 if len(set(row)) == 1 else 2, "whether the others agree"),
    ("Check", lambda at, row: 5 if row[0] == row[1] else 1, "whether the others agree"),
    ("Used", lambda at, row: max(row, key=row.count), "always sides with"),
    ("Middle", lambda at, row: median_low(row), "always sides with"),
    ("Talked over", lambda at, row: row[0] if len(set(row)) > 1 else "", "only where the others differ"),
    ("Wave", lambda at, row: at // 6 + 1, "as ids do"),
    ("Wave", lambda at, row: (2, 5, 1)[at // 8], "into runs"),
    ("Take", lambda at, row: at % 3 + 1, "runs 1, 2, 3"),
    ("Site", lambda at, row: 2, "one value throughout"),
    ("Gold", lambda at, row: at * 7 % 5 + 1, "does not sound like an observer"),
    ("Lee", lambda at, row: "abcde"[row[0] - 1], "may be an observer's"),
    ("Z", lambda at, row: "abcde"[row[0] - 1], "may be an observer's"),
])  # fmt: skip
def test_a_column_is_not_taken_for_an_observer(heading, cell_of, finding):
    table = with_column(heading, cell_of)
    asks(ALPHA, table, finding)
    assert headline(settled(ALPHA, table, "Leave it out")) == CLEAN_ALPHA


def test_an_answer_about_one_column_waives_nothing_for_another():
    rows = [[*row, at // 6 + 1, max(row[1:], key=row[1:].count)] for at, row in enumerate(CLEAN[1:])]
    table = csv([[*CLEAN[0], "Wave", "Final"], *rows])
    assert "Final" in said(settled(ALPHA, table, "real_observers"))
    assert list(settled(ALPHA, table, "real_observers", "Leave").observations.observers) == [*NAMES, "Wave"]


def test_a_consensus_among_the_names_of_a_long_table():
    table = csv([*LONG, *([n, "Team", max(row, key=row.count)] for n, row in enumerate(SCORES, 1))])
    asks(alpha(layout="long"), table, '"Team" always sides with')
    assert headline(settled(alpha(layout="long"), table, "Leave it out")) == CLEAN_ALPHA


def with_rows(rows, layout):
    table = [*CLEAN, *([*row, "", "", ""][:4] for row in rows)]
    return csv(zip(*table, strict=True) if layout == "observer_rows" else table)


@pytest.mark.parametrize(("rows", "finding"), [
    ([["Floor", 1, 1, 1], ["Top", 5, 5, 5]], "not numbered as the others"),
    ([["Warm-up", 3, 3, 3]], "not numbered as the others"),
    ([["Practice 1", 3, 3, 3], ["Practice 2", 2, 2, 2], ["Practice 3", 1, 1, 1]], "example"),
    ([["", 3, 3, 3]], "no unit id"),
])  # fmt: skip
@pytest.mark.parametrize("layout", ["ratings", "observer_rows"])
def test_a_row_is_not_taken_for_a_unit(rows, finding, layout):
    asks(alpha(layout=layout), with_rows(rows, layout), finding)
    assert headline(settled(alpha(layout=layout), with_rows(rows, layout), "Leave")) == CLEAN_ALPHA


@pytest.mark.parametrize("rows", [
    [["Lowest", 1, 1, 1], ["Highest", 5, 5, 5]], [["Share", "40%", "35%", "50%"]], [CLEAN[0]],
    [["Ask Kim about the light in clip 4"]],
])  # fmt: skip
@pytest.mark.parametrize("layout", ["ratings", "observer_rows"])
def test_a_row_that_the_sheet_shows_to_be_no_unit_needs_no_question(rows, layout):
    assert headline(run(alpha(layout=layout), with_rows(rows, layout))) == CLEAN_ALPHA


def test_a_second_table_keeps_its_own_observers():
    made = run(alpha(real_observers=["Lee"]), csv([*CLEAN, ["unit", "Kim", "Joe", "Lee"], [25, 1, 2, 3]]))
    last = [(entry.observer, entry.value) for entry in made.observations.entries if entry.unit.id == "25"]
    assert last == [("Kim", 0), ("Joe", 1), ("Lee", 2)]


def test_an_answer_about_one_row_waives_nothing_for_another_and_the_worksheet_lists_what_was_left_out():
    table = "Item,Ana,Ben\nWave 1,3,3\nLowest,2,4\nClap 1,1,1\nJump 2,4,3\nWhole,10,11\n"
    values = record("ioa", primary_index="exact_count_per_interval")
    assert "Whole" in said(settled(values, table, "real_units"))
    worksheet = settled(values, table, "real_units", "ignore_rows")
    assert (headline(worksheet), worksheet.readings[0].not_units) == (F(1, 2), ["line 6 (“Whole”)"])


def test_an_ordinary_unit_cannot_be_listed_as_no_unit():
    asks(alpha(ignore_rows=["3"]), csv(CLEAN), "exclusions")


@pytest.mark.parametrize("name", ["Total", "Tally", ""])
def test_sums_under_each_session(name):
    table = csv([
        ["Session", "Interval", "Ana", "Ben"],
        [1, 1, 1, 2], [1, 2, 3, 3], [1, 3, 2, 1], [1, name, 6, 6],
        [2, 1, 2, 2], [2, 2, 1, 0], [2, 3, 1, 2], [2, name, 4, 4],
    ])  # fmt: skip
    values = record("ioa", primary_index="exact_count_per_interval")
    assert headline(run(values, table)) == F(1, 3)


def test_totals_are_still_checked_above_a_row_of_percentages():
    table = "Interval,Ana,Ben\n1,2,1\n2,0,3\n3,4,1\nTotal,6,{}\nIOA,83%,\n"
    assert headline(run(record("ioa"), table.format(5))) == F(5, 6)
    assert codes(run(record("ioa"), table.format(4))) == ["stated_total"]


@pytest.mark.parametrize("declared", [None, ["RBT", "BCBA"]])
@pytest.mark.parametrize(("heading", "names"), [
    ("Date", [day for day, *_ in DAYS]), ("When", ["Mon", "Tue", "Wed"]), ("Week", [1, 2, 3]), ("", ["a", "b", "c"]),
    ("Subject", ["P1", "P2", "P3"]),
])  # fmt: skip
def test_daily_totals_are_never_pooled_unasked(heading, names, declared):
    table = csv([[heading, "RBT", "BCBA"], *([name, *row[1:]] for name, row in zip(names, DAYS, strict=True))])
    values = record("ioa", data={"observers": declared})
    asks(values, table, "data.session_column")
    assert headline(settled(values, table, "session_column")) == BY_DAY


def test_dates_named_as_the_units_are_asked_about_and_the_likeliest_answer_is_right():
    values, table = record("ioa", data={"unit_column": "Date"}), csv([["Date", "RBT", "BCBA"], *DAYS])
    assert headline(settled(values, table, "")) == headline(settled(record("ioa"), table, "")) == BY_DAY


@pytest.mark.parametrize("restarts", [True, False])
@pytest.mark.parametrize("written_once", [True, False])
def test_a_column_that_divides_the_intervals_into_days(restarts, written_once):
    rows = [[day, at + 1, cell, other] for day, a, b in DAYS for at, (cell, other) in enumerate([(a, 0), (0, b)])]
    rows = [
        ["" if written_once and at % 2 else day, n if restarts else at + 1, *rest]
        for at, (day, n, *rest) in enumerate(rows)
    ]
    table = csv([["Visit", "Interval", "RBT", "BCBA"], *rows])
    asks(record("ioa"), table, '"Visit"')
    assert headline(settled(record("ioa"), table, "session_column")) == BY_DAY


@pytest.mark.parametrize("heading", ["Phase", "Condition"])
def test_sessions_whose_numbers_start_again(heading):
    table = csv([[heading, "Session", "Ana", "Ben"], ["A", 1, 9, 3], ["A", 2, 2, 8], ["B", 1, 6, 6]])
    worksheet = run(record("ioa", data={"layout": None}), table)
    assert (headline(worksheet), [phase.name for phase in worksheet.result.phases]) == (BY_DAY, ["A", "B"])


def test_behaviors_are_not_pooled_under_a_kappa():
    table = csv(
        [["Clip", "Behavior", "X", "Y"], *([n, "Hit" if n < 4 else "Kick", "A", "AB"[n % 2]] for n in range(8))]
    )
    asks(record("cohen"), table, "should not be pooled")


def in_files(changed):
    files = {
        name: [["Clip", "Rating"], *([n, row[at]] for n, row in enumerate(SCORES, 1))] for at, name in enumerate(NAMES)
    }
    values = alpha(layout="observer_files", files={name: name for name in NAMES})
    del values["data"]["file"]
    return values, {name: csv(changed(name, at, row) for at, row in enumerate(rows)) for name, rows in files.items()}


@pytest.mark.parametrize(("written", "words"), [
    ("Video {}", '"Kim" rated unit "Video 1"'), ("{:03}", '"Kim" rated unit "001"'), ("{}00", "Nobody else rated"),
])  # fmt: skip
def test_an_observer_whose_ids_are_written_another_way(written, words):
    values, files = in_files(lambda name, at, row: [written.format(row[0]), row[1]] if at and name == "Kim" else row)
    asks(values, "", words, files)


def test_some_ids_that_a_spreadsheet_turned_into_dates():
    def book(as_dates):
        ids = [date(2026, 3, n) if as_dates and n < 5 else f"3-{n}" for n in range(1, 25)]
        return xlsx(Data=[["Clip", "Rating"], *zip(ids, (row[0] for row in SCORES), strict=True)])

    values, _ = in_files(lambda name, at, row: row)
    asks(values, "", "3 more places", {name: book(name == "Kim") for name in NAMES})


def test_one_session_written_as_a_date_and_as_text():
    rows = [["Session", "Interval", "Ana", "Ben"], [date(2026, 11, 3), 1, 9, 0], ["11/3/2026", 2, 0, 3]]
    asks(record("ioa"), xlsx(Data=rows), "written in two ways")


def test_files_about_different_learners_are_asked_about_and_files_with_the_observers_names_are_not():
    values, files = in_files(lambda name, at, row: [*row, ("C4" if name == "Kim" else "C3") if at else "Learner"])
    asks(values, "", '"Learner" is "C4" here', files)
    assert headline(settled(values, "", "Pass over", files=files)) == CLEAN_ALPHA
    values, files = in_files(lambda name, at, row: [*row, name if at else "Who"])
    assert headline(run(values, "", files)) == CLEAN_ALPHA


@pytest.mark.parametrize(("written", "listed"), [("Jo", NAMES), ("J. Park", NAMES), ("Joee", None)])
def test_a_misspelled_observer(written, listed):
    table = csv([n, written if name == "Joe" and n in (2, 9) else name, rating] for n, name, rating in LONG)
    values = alpha(layout="long", **({"observers": listed} if listed else {}))
    asks(values, table, f'"{written}" may be another spelling of "Joe"')
    assert settled(values, table, "real_observers").stops == []


OCCURRENCE = record("ioa", recording="occurrence", primary_index="interval_by_interval")


def test_a_dash_among_other_marks():
    table = csv(numbered(["Ana", "Ben"], ["yy", "-n", "nn", "y-"]))
    asks(OCCURRENCE, table, "dash")
    assert headline(settled(OCCURRENCE, table, "did not occur")) == F(3, 4)
    assert codes(settled(OCCURRENCE, table, "did not rate")) == ["missing_rating"] * 2
    asks(OCCURRENCE, csv(numbered(["Ana", "Ben"], ["1-", "0-"])), "dash")
    assert headline(run(OCCURRENCE, csv(numbered(["Ana", "Ben"], ["1+", "0-", "1-"])))) == F(2, 3)


def test_unknown_marks_are_declared_by_their_answers():
    table = csv(numbered(["Ana", "Ben"], ["XX", "XO", "OO"]))
    assert headline(settled(OCCURRENCE, table, '"X" means that the behavior')) == F(2, 3)


def durations(**data):
    return record("ioa", recording="duration", primary_index="total_duration", data=data)


@pytest.mark.parametrize(("cells", "expected"), [(["25:00:00", "12:30"], F(1, 2)), (["01:30:00", "00:45:00"], F(1, 2))])
def test_minutes_that_a_spreadsheet_saved_as_hours(cells, expected):
    table = csv(numbered(["Ana", "Ben"], [cells]))
    asks(durations(), table, "hour and a half")
    assert headline(settled(durations(), table, "as minutes")) == expected


@pytest.mark.parametrize(("table", "data", "words"), [
    ("unit,Ana,Ben\n1,1:02:00,59:30\n", {"time_cells": "m:ss"}, "has three parts"),
    ("unit;Ana;Ben\n1;1.200;12,5\n", {}, "thousands"),
    ("unit;Ana;Ben\n1;1.200;1150\n", {}, "thousands"),
    ("unit,Ana,Ben\n1,-1:30,90\n", {}, "below zero"),
])  # fmt: skip
def test_durations_that_could_be_misread(table, data, words):
    asks(durations(**data), table, words)


@pytest.mark.parametrize("typed", ["0.9%", "1%", ".85%"])
def test_a_proportion_typed_with_a_percent_sign(typed):
    values = ALPHA | {"criterion": {"measure": "coefficient", "at_least": typed}}
    asks(values, csv(CLEAN), "nearly any result")
    assert settled(values, csv(CLEAN), "is meant").result.criterion_met is False
    assert settled(values, csv(CLEAN), "really").result.criterion_met is True


def test_a_scale_out_of_order_or_with_uneven_steps():
    table = csv(numbered("XY", [row[:2] for row in SCORES]))
    ordinal = {"weights": "linear", "design": {"scale": "ordinal"}}
    asks(record("cohen", labels="12435", **ordinal), table, "out of order")
    in_order = headline(run(record("cohen", labels="12345", **ordinal), table))
    assert headline(settled(record("cohen", labels="12435", **ordinal), table, "order of its")) == in_order
    assert headline(run(record("cohen", labels="54321", **ordinal), table)) == in_order
    assert (
        headline(run(record("krippendorff", labels="12435", design={"scale": "interval"}), csv(CLEAN))) == CLEAN_ALPHA
    )
    uneven = record("cohen", labels="123459", weights="linear", design={"scale": "interval"})
    asks(uneven, table, "uneven")
    assert settled(uneven, table, "alpha").method == "krippendorff"


@pytest.mark.parametrize(("table", "values"), [
    (",A,B,Total\nA,9,2,11\nB,3,6,9\nTotal,12,8,20\n", record("cohen", labels="AB")),
    ("X,Y,n\nA,A,9\nA,B,2\nB,A,3\nB,B,6\n", record("cohen", labels="AB")),
])  # fmt: skip
def test_a_cross_table_is_named_as_one(table, values):
    asks(values, table, "cross table")


@pytest.mark.parametrize("data", [
    {"ignore_columns": ["Remarks"]}, {"sheet": "Data"}, {"rating_column": "Ivy"},
])  # fmt: skip
def test_a_key_that_would_have_no_effect_stops(data):
    asks(alpha(**data), csv(CLEAN), f"data.{min(data)}")
    assert headline(settled(alpha(**data), csv(CLEAN), "")) == CLEAN_ALPHA


def test_alpha_does_not_say_that_every_rating_is_one_label_when_a_lone_one_is_not():
    table = "unit,X,Y\n1,1,1\n2,1,1\n3,3,\n"
    assert 'Every rating that can be compared with another is "1"' in said(run(ALPHA, table))


def test_a_misspelled_label_gets_one_stop_whose_answer_declares_it():
    table = csv(numbered("XY", [["Engaged", "Engagd"], ["Off", "Off"], ["Engagd", "Engagd"], ["Off", "Engaged"]]))
    values = record("cohen", labels=["Engaged", "Off"])
    asks(values, table, "2 more places")
    assert headline(settled(values, table, 'means "Engaged"')) == F(1, 2)


QUESTION = "The learner is at the table with two classmates, and the aide has asked the group to line up. " * 3


@pytest.mark.parametrize(("front", "heading", "back"), [
    (["Timestamp", "Email Address"], "Clip {}: What is the learner doing?", []),
    (["ID", "Start time", "Completion time", "Email", "Name"], "Clip {}", ["Comments"]),
    (["Timestamp", "Your name"], QUESTION + "[Clip {}]", []),
    (["Observer"], "Scene {}: " + QUESTION, []),
])  # fmt: skip
def test_a_form_services_download_is_simply_read(front, heading, back):
    def about(name, at):
        return {"ID": 100 + at, "Comments": "hard to see" * at} | dict.fromkeys(
            ["Timestamp", "Start time", "Completion time"], f"3/4/2026 9:0{at}:00"
        )

    rows = [[*front, *(f'"{heading.format(n)}"' for n in range(1, 25)), *back]]
    for at, name in enumerate(NAMES):
        cells = [about(name, at).get(each, name) for each in (*front, *back)]
        rows.append([*cells[: len(front)], *(row[at] for row in SCORES), *cells[len(front) :]])
    worksheet = run(alpha(layout="observer_rows"), csv(rows))
    assert (headline(worksheet), list(worksheet.observations.observers)) == (CLEAN_ALPHA, NAMES)


def test_a_form_that_asks_one_question_of_every_clip():
    table = csv(
        [["Observer", *["What level?"] * 24], *([name, *(row[at] for row in SCORES)] for at, name in enumerate(NAMES))]
    )
    assert headline(run(alpha(layout="observer_rows"), table)) == CLEAN_ALPHA


@pytest.mark.parametrize(
    ("table", "data"),
    [
        (csv(CLEAN).replace("unit", "Clip No."), {}),
        (csv(CLEAN).replace("unit", "#"), {}),
        (with_column("Issues", lambda at, row: "camera was blocked" * (at % 5 == 0)), {}),
        (with_column("Comments", lambda at, row: '"dark, noisy\n"' * (at % 5 == 0)), {}),
        (csv(SCORES), {"header": "no"}),
        (csv(CLEAN[1:]), {"header": "no", "unit_column": "A"}),
        (csv(zip(*SCORES, strict=True)), {"header": "no", "layout": "observer_rows"}),
        (
            csv([["Day", "Take", *NAMES], *([at // 2, at % 2, *row] for at, row in enumerate(SCORES))]),
            {"unit_column": ["Day", "Take"]},
        ),
        (
            csv([n if name != "Joe" and name != "Kim" else "", name, cell] for n, name, cell in LONG),
            {"layout": "long", "fill_down": "yes"},
        ),
    ],
    ids=lambda value: "",
)
def test_an_ordinary_file_is_simply_read(table, data):
    assert headline(run(alpha(**data), table)) == CLEAN_ALPHA
