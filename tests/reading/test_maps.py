"""From a sheet as it is kept, by way of the map that `new` writes, to a figure and a report. All data are fictional."""

from fractions import Fraction

import pytest
import yaml
from helpers import codes, command, csv, headline, pages_of, record, run, said, settled, xlsx

from worksheet.common.sources import Source
from worksheet.pipeline.from_table import calculate_tables
from worksheet.workspace.starter import Wishes, record_from_files

STEPS = ["Turn on water", "Wet hands", "Get soap", "Rub hands", "Rinse", "Turn off water", "Dry hands", "Hang towel"]
SCORED = {
    "10/5/2026": ("IVVGIIPI", "IVGGIIPI"),
    "10/7/2026": ("IIVGIIVI", "IIVGIIVI"),
    "10/12/2026": ("IIIVIIVI", "IIIVIGVV"),
}
FILLED = {"recording": "trial", "primary_index": "trial_by_trial", "scale": "nominal", "verifier": "Someone else"}


def task_analysis(scored=SCORED):
    columns = [own for both in scored.values() for own in both]
    return [
        ["Hand washing"],
        ["Client:", "Sam Fictional"],
        [],
        ["", *(cell for date in scored for cell in (date, ""))],
        ["Step", *["KM", "AR"] * len(scored)],
        *zip(STEPS, *columns, strict=True),
        [],
        ["Key: I = independent, V = verbal, G = gesture, P = physical"],
    ]


def calc(rows, recording="trial", **settings):
    return calculate_tables(
        [Source("t.csv", csv(rows).encode())], {"method": "ioa", "recording": recording, **settings}
    )


def report_from(folder, *files):
    """As a user would: start the record, replace each TODO, make the report and verify it."""
    command("new", folder, "--from", *files, check=True)
    lines = (folder / "record.yaml").read_text(encoding="utf-8").splitlines()
    filled = [line.replace("TODO", FILLED.get(line.split(":")[0].strip(" -"), "yes")) for line in lines]
    (folder / "record.yaml").write_text("\n".join(filled), encoding="utf-8")
    command("report", folder / "record.yaml", check=True)
    (pdf,) = folder.rglob("*.pdf")
    command("verify", pdf, check=True)
    return pages_of(pdf)


def test_a_task_analysis_with_dates_across_becomes_a_report_that_verifies(tmp_path):
    (tmp_path / "ta.xlsx").write_bytes(xlsx(Data=task_analysis()))
    pages = report_from(tmp_path / "job", tmp_path / "ta.xlsx")
    assert "3 dates, each scored by KM and AR, on 8 steps" in pages[0] and "87.5%" in pages[0]
    assert "Sam Fictional" not in " ".join(pages)


def test_four_observers_own_files_become_a_report_that_verifies(tmp_path):
    words = {"E": "Engaged", "O": "Off-task", "D": "Disruptive"}
    rated = {"Ana": "EEOODDEO", "Ben": "EEOODEEO", "Cy": "EOOODDEO", "Dee": "EEODDDEO"}
    for name, own in rated.items():
        rows = [["Observer:", name], [], ["Clip", "Rating"], *((at, words[each]) for at, each in enumerate(own, 1))]
        (tmp_path / f"{name}.csv").write_text(csv(rows))
    first_page = report_from(tmp_path / "job", *sorted(tmp_path.glob("*.csv")))[0]
    # P-bar is 13/16, and the pooled shares are 12, 12 and 8 of 32, so kappa is 5/7.
    assert "8 clips, each rated by Ana, Ben, Cy and Dee" in first_page and "0.714" in first_page


def test_counts_with_the_categories_down_the_side_become_a_report_that_verifies(tmp_path):
    counts = zip(["Calm", "Upset"], [3, 0], [0, 3], [2, 1], [3, 0], [0, 3], [2, 1], strict=True)
    (tmp_path / "votes.csv").write_text(csv([["Stage", *(f"Clip {at}" for at in range(1, 7))], *counts]))
    # P-bar is 7/9 and the shares are 5/9 and 4/9, so kappa is 11/20.
    assert "0.550" in report_from(tmp_path / "job", tmp_path / "votes.csv")[0]


@pytest.fixture
def mapped(tmp_path):
    (tmp_path / "data.csv").write_text(csv(task_analysis()))
    started = record_from_files([tmp_path / "data.csv"], tmp_path, Wishes(recording="trial"))[0]
    values = yaml.load(started, yaml.BaseLoader)
    assert "map" in values["data"]
    return record("ioa", recording="trial", primary_index="trial_by_trial", codes=values["codes"], data=values["data"])


def test_a_map_fits_next_weeks_longer_sheet(mapped):
    longer = [["A new title"], *task_analysis(SCORED | {"10/14/2026": ("IIIIIIII", "IIIIVVVV")})]
    assert headline(run(mapped, csv(task_analysis()))) == Fraction(21, 24)
    assert headline(run(mapped, csv(longer))) == Fraction(25, 32)


def test_a_map_that_no_longer_fits_stops_and_offers_one_that_does(mapped):
    renamed = csv(task_analysis()).replace("Step,", "Task,")
    assert codes(run(mapped, renamed)) == ["columns"] and '"Step"' in said(run(mapped, renamed))
    assert headline(settled(mapped, renamed, "3 dates")) == Fraction(21, 24)


def test_scores_that_the_map_does_not_account_for_are_a_question():
    where = {"file": "data.csv", "table_at": "Interval", "unit": {"column": "Interval"}, "observer": {"heading": 1}}
    values = record("ioa", data={"map": [where | {"scores": ["Ana", "Ben"]}]})
    worksheet = run(values, csv([["Interval", "Ana", "Ben", "Cy"], [1, 2, 2, 1], [2, 0, 1, 1], [3, 4, 4, 3]]))
    assert codes(worksheet) == ["columns"] and '"Cy"' in said(worksheet)


def test_a_column_of_scores_takes_its_observers_name_from_another():
    rows = [
        ["Date", "Who", "With", "First", "Second"],
        ["10/5/2026", "Ana", "Ben", 4, 5],
        ["10/6/2026", "Ana", "Cy", 7, 7],
    ]
    where = {"file": "data.csv", "table_at": "Date", "scores": ["First", "Second"], "session": {"column": "Date"}}
    where |= {"observer": {"heading": 1}, "names_in": {"First": "Who", "Second": "With"}}
    worksheet = run(record("ioa", primary_observer="Ana", data={"map": [where]}), csv(rows))
    assert headline(worksheet) == Fraction(9, 10) and "Ana and by Ben or Cy" in worksheet.what_was_read


def test_a_tick_stands_for_the_code_above_it():
    ticks = {"Y": ["x", ""], "N": ["", "x"]}
    rows = [["", "Ana", "", "Ben", ""], ["Step", "Yes", "No", "Yes", "No"]]
    rows += [[step, *ticks[a], *ticks[b]] for step, a, b in zip(STEPS, "YYNNYYNY", "YYNYYYNN", strict=True)]
    assert headline(calc(rows)) == Fraction(6, 8)


def test_dates_across_the_top_need_no_column_of_steps():
    worksheet = calc([row[1:] for row in task_analysis()[3:-2]])
    assert "3 dates, each scored by KM and AR" in worksheet.what_was_read


def test_an_observer_who_comes_twice_in_a_row_is_a_question():
    assert codes(calc([row[1:] for row in task_analysis()[4:-2]])) == ["columns"]


COUNTS = [["Interval", "Ana", "Ben"], [1, 2, 2], [2, 0, 1], [3, 3, 3]]


def test_the_unused_end_of_a_form_is_named():
    worksheet = calc([*COUNTS, [4, "", ""], [5, "", ""]], "count")
    assert "3 intervals" in worksheet.what_was_read and worksheet.readings[0].unscored == ["B5:B6", "C5:C6"]


@pytest.mark.parametrize(("rows", "recording", "words"), [
    ([COUNTS[0], *([at, at % 4, ""] for at in range(1, 11))], "count", 'no rating of unit "1" by "Ben"'),
    ([["Interval", "Ana"], *([at, at % 4] for at in range(1, 11))], "count", 'Only "Ana" holds scores'),
    ([["Episode", "Ana min", "Ana sec", "Ben min", "Ben sec"], [1, 1, 30, 1, 28], [2, 0, 45, 0, 50]], "duration",
     "minutes and seconds"),
    ([["Session", "Observer", "Min", "Sec"], [1, "Ana", 2, 30], [1, "Ben", 2, 25], [2, "Ana", 1, 10],
      [2, "Ben", 1, 15]], "duration", "minutes and seconds"),
    ([["Session", "Observer 1", "Observer 2", "IOA"], *([at, 7 + at % 3, "", ""] for at in range(1, 5))], "count",
     '"Observer 2"'),
    ([*task_analysis()[3:9], ["Prompts", "I - Independent", "V - Verbal", "G - Gesture"]], "trial", "nowhere else"),
    ([["Trial", "Ana", "Ben"], [1, "V", "V"], [2, "G", "G"], [3, "V/G", "G/V"], [4, "G", "V"]], "trial",
     "several codes"),
    ([["Trial", "Ana", "Ben"], [1, "A", "A"], [2, "D", "D"], [3, '"A,D"', '"D,A"'], [4, "D", "A"]], "trial",
     "several codes in one cell"),
])  # fmt: skip
def test_what_no_map_can_read_stops_with_its_cause(rows, recording, words):
    worksheet = calc(rows, recording)
    assert worksheet.result is None and words in said(worksheet)


def test_ratings_of_1_and_2_that_mostly_add_up_alike_are_no_counts():
    rows = [["Officer1", "Officer2"], *[[1, 1]] * 17, [1, 2], [2, 2], [2, 2]]
    assert "rated by Officer1 and Officer2" in calculate_tables([Source("t.csv", csv(rows).encode())], {}).what_was_read


def test_an_answer_that_no_option_can_give_is_left_out_of_the_calculator(tmp_path):
    (tmp_path / "t.csv").write_text("Interval,Ana,Ben\n1,+,+\n2,-,+\n3,+,+\n4,,\n")
    done = command("calc", tmp_path / "t.csv", "--recording", "occurrence", "--layout", "ratings")
    assert 'no rating of unit "4"' in done.stdout + done.stderr
