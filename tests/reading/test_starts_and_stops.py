"""When an episode started and stopped is not how long it lasted."""

from fractions import Fraction as F

import pytest
from helpers import by_first_answers, calc_rows, headline, said

DURATIONS = {"method": "ioa", "recording": "duration"}
ANA, BEN = [(5, 46), (75, 120), (310, 466)], [(3, 38), (75, 150), (313, 470)]
TOTAL_DURATION = F(41 + 45 + 156, 35 + 75 + 157)
CLOCKS = [str, lambda at: f"{at // 60}:{at % 60:02}", lambda at: f"9:{at // 60:02}:{at % 60:02} AM"]
HEADINGS = [
    [["Episode", "Ana start", "Ana stop", "Ben start", "Ben stop"]],
    [["Episode", "Onset 1", "Offset 1", "Onset 2", "Offset 2"]],
    [["Episode", "Start time (Ana)", "End time (Ana)", "Start time (Ben)", "End time (Ben)"]],
    [["", "Ana", "", "Ben", ""], ["Episode", "Start", "End", "Start", "End"]],
    [["", "Ana", "Ana", "Ben", "Ben"], ["Episode", "Start", "Stop", "Start", "Stop"]],
]


def episodes(clock):
    return [[at, *map(clock, (*ana, *ben))] for at, (ana, ben) in enumerate(zip(ANA, BEN, strict=True), 1)]


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("headings", HEADINGS)
def test_they_are_refused_and_the_advice_leads_to_the_figure(headings, clock):
    refused = calc_rows([*headings, *episodes(clock)], **DURATIONS)
    assert "subtracts the start from the stop" in said(refused)
    assert not refused.stops[0].answers
    *upper, lowest = headings
    rows = ([*row, ana[1] - ana[0], ben[1] - ben[0]] for row, ana, ben in zip(episodes(clock), ANA, BEN, strict=True))
    assert headline(calc_rows([*upper, [*lowest, "Ana", "Ben"], *rows], **DURATIONS)) == TOTAL_DURATION


@pytest.mark.parametrize("heading", ["Duration", "Seconds", "Time"])
def test_with_a_column_of_observers_one_more_column_is_enough(heading):
    rows = [[name, at, *own] for name, times in (("Ana", ANA), ("Ben", BEN)) for at, own in enumerate(times, 1)]
    headings = ["Observer", "Episode", "Start", "Stop"]
    assert "starts and stops" in said(calc_rows([headings, *rows], **DURATIONS))
    timed = ([*row, row[3] - row[2]] for row in rows)
    assert headline(by_first_answers([[*headings, heading], *timed], **DURATIONS)) == TOTAL_DURATION


def test_the_times_of_an_instruction_and_a_response_are_no_latencies():
    headings = ["Trial", "Ana SD time", "Ana response time", "Ben SD time", "Ben response time"]
    assert "starts and stops" in said(calc_rows([headings, *episodes(CLOCKS[1])], method="ioa", recording="latency"))


def test_latencies_to_start_and_to_finish_are_both_kept():
    headings = ["Trial", *(f"Latency to {what} {who}" for who in ("Ana", "Ben") for what in ("start", "finish"))]
    worksheet = by_first_answers([headings, *episodes(CLOCKS[1])], method="ioa", recording="latency")
    assert len(worksheet.result.series) == 2


@pytest.mark.parametrize("anas, bens", [(["9:05", "9:05"], ["9:05", "9:06"]), (["12:50", "12:59"], ["12:51", "1:00"])])
def test_an_odd_episode_does_not_make_one_observers_start_and_stop_two_observers(anas, bens):
    rows = [[1, *anas, *bens], [2, "2:55", "2:58", "2:56", "2:58"], [3, "3:10", "3:12", "3:11", "3:12"]]
    assert "starts and stops" in said(calc_rows([*HEADINGS[0], *rows], **DURATIONS))


def test_the_starts_may_stand_together():
    headings = ["Tantrum", *(f"{who} {what}" for what in ("start", "stop") for who in ("Ana", "Ben", "Cy"))]
    rows = (
        [at, ana[0], ben[0], ben[0], ana[1], ben[1], ana[1]]
        for at, (ana, ben) in enumerate(zip(ANA, BEN, strict=True), 1)
    )
    assert "starts and stops" in said(calc_rows([headings, *rows], **DURATIONS))


@pytest.mark.parametrize("inner", ["IOA", "Tantrum"])
def test_a_sessions_start_still_tells_one_days_sessions_apart(inner):
    rows = [
        ["Date", "Session start", "Session end", f"{inner} start", f"{inner} end", "Ana", "Ben"],
        ["3/1", "9:00", "11:00", "9:05", "9:35", 120, 110],
        ["3/1", "13:00", "15:00", "13:05", "13:35", 10, 50],
        ["3/2", "9:00", "11:00", "9:10", "9:40", 80, 80],
    ]
    assert headline(calc_rows(rows, **DURATIONS)) == (F(11, 12) + F(1, 5) + 1) / 3


def test_times_on_a_stopwatch_are_latencies():
    rows = [[1, "0:00", "0:05", "0:06"], [2, "0:00", "0:07", "0:07"], [3, "0:00", "0:04", "0:05"]]
    sheet = [["Trial", "Start", "Ana response time", "Ben response time"], *rows]
    assert headline(calc_rows(sheet, method="ioa", recording="latency")) == (F(5, 6) + 1 + F(4, 5)) / 3


def test_latencies_to_a_tasks_start_can_stand_beside_the_sessions_times():
    rows = [[1, "9:00", "9:30", 12, 11], [2, "10:00", "10:30", 6, 6], [3, "9:30", "10:00", 18, 17]]
    sheet = [["Session", "Start", "End", "Task start (Ana)", "Task start (Ben)"], *rows]
    assert headline(calc_rows(sheet, method="ioa", recording="latency")) == (F(11, 12) + 1 + F(17, 18)) / 3


def test_the_delay_of_a_cue_is_no_start():
    rows = [[1, "0:00", "0:04", "0:05"], [2, "0:02", "0:03", "0:03"], [3, "0:01", "0:08", "0:08"]]
    sheet = [["Trial", "Cue delay", "Response (Ana)", "Response (Ben)"], *rows]
    assert "starts and stops" not in said(calc_rows(sheet, method="ioa", recording="latency"))
