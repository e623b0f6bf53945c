"""One small study, as people keep it. Every form gives the same figures."""

import json
from fractions import Fraction as F

import pytest
import yaml
from helpers import behaviors, codes, command, csv, headline, record, run, said, settled, study_record, xlsx

import worksheet
from worksheet.reading.new_record import Wishes
from worksheet.record.writing import to_yaml
from worksheet.render.documents import report_pdf
from worksheet.verify import attachments_of
from worksheet.workspace.starter import record_from_files

# By session and observer: hits, then kicks, in four intervals. Only Ana has session 9.
DATA = {
    (1, "Ana"): ([2, 0, 1, 3], [0, 1, 0, 0]), (1, "Ben"): ([1, 0, 1, 3], [0, 1, 0, 0]),
    (9, "Ana"): ([0, 0, 2, 1], [2, 2, 1, 0]),
    (10, "Ana"): ([0, 4, 0, 2], [1, 0, 3, 3]), (10, "Ben"): ([0, 4, 1, 2], [1, 0, 3, 0]),
}  # fmt: skip
PHASES = {1: "Baseline", 9: "Baseline", 10: "FCT"}
HITS, KICKS = (F(7, 8) + F(3, 4)) / 2, (1 + F(3, 4)) / 2
MEAN_COUNT = {"primary_index": "mean_count_per_interval"}
BOTH = behaviors("Hits", "Kicks")


def intervals(session, name):
    return list(zip(range(1, 5), *DATA.get((session, name), [[None] * 4] * 2), strict=True))


def wide(session, behavior=0):
    return [
        [a[0], a[1 + behavior], b[1 + behavior]]
        for a, b in zip(intervals(session, "Ana"), intervals(session, "Ben"), strict=True)
    ]


def of_one_observer(name):
    rows = [[s, PHASES[s], *row] for s, own in DATA if own == name for row in intervals(s, name)]
    return csv([["Session", "Phase", "Interval", "Hits", "Kicks"], *rows])


def grid(session, name):
    hits = DATA[session, name][0]
    return [["Hits per interval"], [], ["Minute", "0-30", "31-60"], [1, *hits[:2]], [2, *hits[2:]]]


SIDE_BY_SIDE = [[s, *hits, *kicks[1:]] for s in PHASES for hits, kicks in zip(wide(s), wide(s, 1), strict=True)]
STACKED = [
    ["Session", "Phase", "Observer", 1, 2, 3, 4],
    *([s, PHASES[s], name, *own[0]] for (s, name), own in DATA.items()),
]
BY_DAY = csv(STACKED).replace("Session", "Day").replace("Phase", "Notes")
WITH_TITLES = [row for s in PHASES for row in [[f"Session {s}"], ["Interval", "Ana", "Ben"], *wide(s)]]
BY_BEHAVIOR = [
    ["Session", "Behavior", "Interval", "Ana", "Ben"],
    *([s, name, *row] for s in PHASES for at, name in enumerate(["Hits", "Kicks"]) for row in wide(s, at)),
]
FILE_EACH = {
    f"s/{s}_{PHASES[s]}_{name}.csv": csv([["Interval", "Hits", "Kicks"], *intervals(s, name)]) for s, name in DATA
}
BENS_FIRST = FILE_EACH["s/1_Baseline_Ben.csv"]
SHEET_EACH = xlsx(
    Notes=[["How to score"]], **{f"Session {s}": [["Interval", "Ana", "Ben"], *wide(s)] for s in (10, 1, 9)}
)
GRIDS = {
    f"{name}.xlsx": xlsx(**{f"Session {s}": grid(s, name) for s, own in DATA if own == name}) for name in ("Ana", "Ben")
}
TWO_BEHAVIORS = {
    "a file for each observer": (
        {"layout": "observer_files", "file": None, "files": {"Ben": "Ben.csv", "Ana": "Ana.csv"}},
        {f"{name}.csv": of_one_observer(name) for name in ("Ana", "Ben")},
    ),
    "a file for each session": ({"layout": "long", "file": "s/{session}_{phase}_{observer}.csv"}, FILE_EACH),
    "a column of behaviors": ({"behavior_column": "Behavior"}, {"data.csv": csv(BY_BEHAVIOR)}),
    "both in the headings": (
        {},
        {"data.csv": csv([["Session", "Interval", "Hits Ana", "Hits Ben", "Kicks Ana", "Kicks Ben"], *SIDE_BY_SIDE])},
    ),
    "two rows of headings": (
        {},
        {
            "data.csv": csv(
                [["", "", "Hits", "", "Kicks", ""], ["Session", "Interval", *["Ana", "Ben"] * 2], *SIDE_BY_SIDE]
            )
        },
    ),
}
ONE_BEHAVIOR = {
    "a sheet for each session": ({"file": "data.xlsx", "sheet": "Session {session}"}, {"data.xlsx": SHEET_EACH}),
    "intervals across the top": ({"layout": "observer_rows"}, {"data.csv": csv(STACKED)}),
    "the paper grid": ({"layout": "grid", "file": "{observer}.xlsx", "sheet": "Session {session}"}, GRIDS),
    "a title above each session": ({"session_titles": True}, {"data.csv": csv(WITH_TITLES)}),
    "files listed": (
        {"file": [{"path": f"{s}.csv", "session": s} for s in PHASES]},
        {f"{s}.csv": csv([["Interval", "Ana", "Ben"], *wide(s)]) for s in PHASES},
    ),
}


def figures(made):
    assert made.stops == []
    return [(series.overall.mean, len(series.sessions), len(series.all_sessions)) for series in made.result.series]


@pytest.mark.parametrize("form", TWO_BEHAVIORS)
def test_two_behaviors(form):
    data, files = TWO_BEHAVIORS[form]
    made = run(study_record(BOTH, data=data, primary_observer="Ana"), files=files)
    assert figures(made) == [(HITS, 2, 3), (KICKS, 2, 3)]
    assert [each.id for each in made.result.series[0].sessions] == ["1", "10"]


@pytest.mark.parametrize("form", ONE_BEHAVIOR)
def test_one_behavior(form):
    data, files = ONE_BEHAVIOR[form]
    assert figures(run(record("ioa", data=data, **MEAN_COUNT), files=files)) == [(HITS, 2, 3)]


@pytest.mark.parametrize("form", [*TWO_BEHAVIORS, *ONE_BEHAVIOR])
def test_new_from_proposes_it(form, tmp_path):
    _, files = (TWO_BEHAVIORS | ONE_BEHAVIOR)[form]
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    proposed = yaml.load(record_from_files([tmp_path], tmp_path / "new", Wishes(recording="count"))[0], yaml.BaseLoader)
    own = {key: proposed[key] for key in ("data", "primary_observer") if key in proposed}
    if "behaviors" in proposed:
        values = study_record(
            [each | MEAN_COUNT | {"operational_definition": each["name"]} for each in proposed["behaviors"]]
        )
    else:
        values = record("ioa", recording=proposed["recording"], **MEAN_COUNT)
    (tmp_path / "new").mkdir()
    assert "map" in own["data"]
    (tmp_path / "new" / "record.yaml").write_text(to_yaml(values | own))
    assert (
        figures(worksheet.check(tmp_path / "new" / "record.yaml"))
        == [(HITS, 2, 3), (KICKS, 2, 3)][: 1 + (form in TWO_BEHAVIORS)]
    )


@pytest.mark.parametrize(("data", "files", "behavior_count"), [
    ({}, {"data.csv": csv(BY_BEHAVIOR)}, 2),
    ({}, TWO_BEHAVIORS["two rows of headings"][1], 2),
    ({"file": "data.xlsx"}, {"data.xlsx": SHEET_EACH}, 1),
    ({}, {"data.csv": csv(WITH_TITLES)}, 1),
    ({"layout": "observer_rows"}, {"data.csv": BY_DAY}, 1),
])  # fmt: skip
def test_the_first_answer_is_the_study(data, files, behavior_count):
    made = settled(record("ioa", data=data, **MEAN_COUNT), "", "", files=files)
    assert figures(made) == [(HITS, 2, 3), (KICKS, 2, 3)][:behavior_count]


def test_what_a_pattern_does_not_fit_is_named_but_stays_out_of_the_report():
    data, files = TWO_BEHAVIORS["a file for each session"]
    made = run(study_record(BOTH, data=data), files=files | {"s/Xanthe.csv": "", "s/film.mp4": ""})
    assert json.loads(made.to_json())["not_read"] == ["s/Xanthe.csv"]
    assert b"Xanthe" not in b"".join(attachments_of(report_pdf(made)).values())
    data, files = ONE_BEHAVIOR["a sheet for each session"]
    assert run(record("ioa", data=data), files=files).not_read == ['data.xlsx, sheet "Notes"']


@pytest.mark.parametrize(("files", "words"), [
    ({}, "No file fits"),
    (FILE_EACH | {"s/2_No_demand_Ana.csv": FILE_EACH["s/1_Baseline_Ana.csv"]}, "in two ways"),
    (FILE_EACH | {"s/1_FCT_Ana.csv": FILE_EACH["s/1_Baseline_Ana.csv"]}, "start again in each phase"),
    (FILE_EACH | {"s/1_Baseline_Ben.csv": BENS_FIRST.replace("Kicks", "Kiks")}, '"Kiks" is "Kicks"'),
    (FILE_EACH | {"s/1_Baseline_Ben.csv": "Interval,Hits,Kicks\n1,1,0\n2,0,1\n"}, "Ben.csv There is no rating"),
    (FILE_EACH | {"s/9_Baseline_Ben.csv": "Session,Interval,Hits,Kicks\n8,1,1,0\n"}, 'but "9" by the name'),
])  # fmt: skip
def test_faults_in_a_folder_of_sessions(files, words):
    assert words in said(run(study_record(BOTH, data=TWO_BEHAVIORS["a file for each session"][0]), files=files))


def test_an_unknown_behavior_is_asked_about():
    values, table = study_record(BOTH, data={"behavior_column": "Behavior"}), csv([*BY_BEHAVIOR, [1, "Bites", 1, 0, 5]])
    assert codes(run(values, table)) == ["unknown_label"]
    assert figures(settled(values, table, "no behavior of this report")) == [(HITS, 2, 3), (KICKS, 2, 3)]


def test_working_beside_and_below_intervals_across_the_top():
    table = [[*STACKED[0], "Total", "Rate"], *([*row, sum(row[3:]), 2] for row in STACKED[1:])]
    table.insert(3, [1, "Baseline", "Agreement", 0, 1, 1, 1, 3, ""])
    values = record("ioa", data={"layout": "observer_rows"}, **MEAN_COUNT)
    assert figures(run(values, csv(table))) == [(HITS, 2, 3)]


X_OR_NOTHING = "Session,Interval,Ana,Ben\n1,1,X,X\n1,2,,\n1,3,X,\n2,1,X,\n2,2,,\n2,3,,\n"


def test_x_or_nothing_and_a_session_that_is_wholly_empty():
    values = record(
        "ioa", recording="occurrence", primary_index="interval_by_interval", data={"marks": {"occurred": "X"}}
    )
    assert "Ben in session 2" in said(settled(values, X_OR_NOTHING, "left the cell empty"))
    assert figures(settled(values, X_OR_NOTHING, "left the cell empty", "did not watch")) == [(F(2, 3), 1, 2)]
    assert figures(settled(values, X_OR_NOTHING, "left the cell empty", "saw nothing")) == [(F(2, 3), 2, 2)]


@pytest.mark.parametrize("table", [
    "Observer,Mon,Tue\nAna,12,3\nBen,4,9\n", "Observer,Session 1,Session 2\nAna,12,3\nBen,4,9\n",
])  # fmt: skip
def test_days_across_the_top_are_not_pooled(table):
    assert headline(settled(record("ioa", data={"layout": "observer_rows"}), table, "2 sessions")) == F(1, 3)


def test_session_totals_with_a_row_for_each_observer():
    table = "Date,Observer,Count\n10/5/2026,Ana,12\n10/5/2026,Ben,4\n10/6/2026,Ana,3\n10/6/2026,Ben,9\n"
    values = record("ioa", data={"layout": "long", "rating_column": "Count"})
    assert "2 dates" in run(values, table).stops[0].fix
    assert headline(settled(values, table, "")) == F(1, 3)


def calc(table, *options):
    return json.loads(command("calc", "-", *options, "--json", input=table).stdout)


def test_calc_asks_about_counts_and_its_answer_leads_to_every_index():
    table, options = "Interval,Ana,Ben\n1,12,10\n2,3,3\n3,0,0\n4,5,4\n", ["--layout", "ratings"]
    options += calc(table, *options)["stops"][0]["answers"][0]["options"]
    assert options[2:] == ["--method", "ioa", "--recording", "count"]
    found = calc(table, *options)
    assert (found["result"]["indices"]["total_count"]["exact"], len(found["result"]["indices"])) == ("17/20", 6)
    assert (found["record"], found["report_id"]) == (None, None)


def test_calc_takes_trials_and_behaviors():
    trials = calc("Trial,Ana,Ben\n1,+,+\n2,P,-\n3,P,P\n4,-,-\n", "--method", "ioa", "--recording", "trial")
    assert trials["result"]["indices"]["trial_by_trial"]["exact"] == "3/4"
    options = ["--method", "ioa", "--recording", "count"]
    series = calc(csv(BY_BEHAVIOR), *options)["result"]["series"]
    assert [F(each["indices"]["mean_count_per_interval"]["exact"]) for each in series] == [HITS, KICKS]


def proposed_from(tmp_path, content, **wishes):
    (tmp_path / "data.xlsx").write_bytes(content)
    text, _ = record_from_files([tmp_path / "data.xlsx"], tmp_path, Wishes(**wishes))
    return yaml.load(text, yaml.BaseLoader)


LEARNERS = xlsx(**{name: [["Trial", "Ana", "Ben"], *([n, "+", "+-"[n == odd]] for n in range(1, 6))]
                   for name, odd in (("Liam", 0), ("Zoe", 2))})  # fmt: skip


def test_new_takes_observers_where_the_names_agree_and_learners_from_the_tabs(tmp_path):
    data = proposed_from(tmp_path, LEARNERS, recording="occurrence", data={"observers": ["Ana", "Ben"]})["data"]
    values = record("ioa", data=data, recording="occurrence", primary_index="interval_by_interval")
    made = run(values, files={"data.xlsx": LEARNERS})
    assert [(each.participant, each.overall.mean) for each in made.result.series] == [("Liam", 1), ("Zoe", F(4, 5))]


def test_new_asks_whether_the_tabs_or_the_columns_are_the_observers(tmp_path):
    data = proposed_from(tmp_path, LEARNERS, recording="occurrence")["data"]
    values = record("ioa", data=data | {"layout": None}, recording="occurrence", primary_index="interval_by_interval")
    fix = run(values, files={"data.xlsx": LEARNERS}).stops[0].fix
    assert data == {"file": "data.xlsx"} and '"Ana" and "Ben"' in fix and '"Liam" and "Zoe"' in fix


def test_the_keys_may_stand_in_the_upper_of_two_header_rows_and_no_recording_is_guessed(tmp_path):
    rows = [["Session", "Hits", None, "Crying (s)", None], [None, "Obs 1", "Obs 2", "Obs 1", "Obs 2"]]
    content = xlsx(Data=[*rows, [1, 2, 2, 65, 65], [2, 3, 4, 80, 80], [3, 1, 1, 45, 50]])
    proposed = proposed_from(tmp_path, content)
    names = [(each["name"], each["recording"]) for each in proposed["behaviors"]]
    assert names == [("Hits", "TODO"), ("Crying (s)", "TODO")]
    values = study_record(behaviors("Hits", "Crying (s)", index="total_count"), data=proposed["data"])
    made = run(values, files={"data.xlsx": content})
    assert [each.overall.mean for each in made.result.series] == [F(11, 12), F(29, 30)]


def test_new_never_leaves_out_an_interval_that_is_empty_throughout(tmp_path):
    grid = [["Minute", "0-20", "21-40", "41-60"], [1, None, "X", None], [2, None, "X", "X"]]
    book = xlsx(Ana=grid, Ben=grid)
    data = proposed_from(tmp_path, book, recording="occurrence")["data"]
    values = record("ioa", data=data, recording="occurrence", primary_index="interval_by_interval")
    assert settled(values, "", "an empty cell that it did not", files={"data.xlsx": book}).result.unit_count == 6


def test_a_step_that_no_observer_rated_can_be_left_out_by_one_answer():
    table = "Step,Ana,Ben\n1,+,+\n2,N/A,N/A\n3,+,-\n4,N/A,N/A\n"
    data = {"unit_column": "Step", "not_rated": ["N/A"]}
    values = record("ioa", data=data, recording="occurrence", primary_index="interval_by_interval")
    made = settled(values, table, "did not apply")
    assert (headline(made), len(made.observations.excluded)) == (F(1, 2), 2)
