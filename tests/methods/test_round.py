"""A clinic's round, from a log with a row for each session and behavior."""

import io
import json
import zipfile
from datetime import date
from fractions import Fraction as F

import openpyxl
import pytest
import yaml
from helpers import SAMPLES, behaviors, codes, command, csv, pages_of, run, said, settled, study_record
from sheets import COUNTED, SHOW, result_of
from visit import Visit

import worksheet
from worksheet.cli.stops import stop_lines
from worksheet.common.sources import Source
from worksheet.common.stops import Stopped
from worksheet.pipeline.from_record import of_each_participant
from worksheet.reading.new_record import Wishes
from worksheet.render.documents import report_pdf
from worksheet.render.workbook import figures_workbook
from worksheet.verify import attachments_of, verify
from worksheet.workspace.earlier_report import keys_to_carry
from worksheet.workspace.starter import record_from_files

HEAD = ["Date", "Client", "RBT", "Supervisor", "Behavior", "RBT Count", "Supervisor Count"]
LOG = [
    ["2026-10-01", "Kestrel", "Ana", "Park", "Hits", 10, 10],
    ["2026-10-01", "Kestrel", "Ana", "Park", "Mands", 9, 10],
    ["2026-10-01", "Kestrel", "Ben", "", "Hits", 3, ""],
    ["2026-10-01", "Kestrel", "Ben", "", "Mands", 7, ""],
    ["2026-10-02", "Plover", "Cam", "Ruiz", "Mands", 5, 10],
    ["2026-10-20", "Plover", "Ana", "Ruiz", "Mands", 10, 10],
    ["2026-10-20", "Kestrel", "Ana", "Park", "Hits", 6, 10],
    ["2026-10-20", "Kestrel", "Ana", "Park", "Mands", 8, ""],
    ["2026-11-05", "Plover", "Dee", "", "Mands", 4, ""],
    ["2026-11-06", "Plover", "Eve", "Ruiz", "Mands", 8, 10],
]
NOVEMBER = [
    ["2026-12-01", "Plover", "Cam", "Shah", "Mands", 10, 10],
    ["2026-12-01", "Kestrel", "Fay", "", "Hits", 2, ""],
]
SAMPLE_MAP = yaml.safe_load((SAMPLES / "round" / "record.yaml").read_text(encoding="utf-8"))["data"]["map"]


def values(**changes):
    keys = {"supervisors": ["Park", "Ruiz"], "check_every": 30, "criterion": {"at_least": "80%"}}
    data = {"layout": None} | changes.pop("data", {})
    return study_record(behaviors("Hits", "Mands", index="total_count"), data=data, **keys | changes)


def made(rows=LOG, **changes):
    return run(values(**changes), csv([HEAD, *rows]))


def roster(sheet):
    assert sheet.stops == [], said(sheet)
    return {each.name: (each.standing, each.overdue, each.check_count, each.latest) for each in sheet.result.staff}


EXPECTED = {
    "Ana": ("slipping", False, 2, F(6, 10)),
    "Ben": ("not_checked", True, 0, None),
    "Cam": ("below", True, 1, F(1, 2)),
    "Dee": ("not_checked", False, 0, None),
    "Eve": ("meets", False, 1, F(8, 10)),
}


def test_a_check_is_its_lowest_comparison_and_an_empty_cell_is_none():
    sheet = made()
    assert roster(sheet) == EXPECTED
    ana = sheet.result.staff[0]
    assert (ana.mean, ana.session_count, ana.last_checked) == (F(35, 40), 3, date(2026, 10, 20))
    assert [(each.behavior, each.participant) for each in ana.shortfalls] == [("Hits", "Kestrel")]
    assert roster(made(data={"empty_means_none": True})) == EXPECTED


@pytest.mark.parametrize(("as_of", "is_overdue"), [("2026-11-19", False), ("2026-11-20", True)])
def test_overdue_is_more_days_than_are_allowed(as_of, is_overdue):
    assert roster(made(as_of=as_of))["Ana"][1] is is_overdue


def test_a_day_before_the_end_of_the_data_stops():
    assert "the data go on until 2026-11-06" in said(made(as_of="2026-10-31"))


def test_with_no_criterion_and_no_interval_nobody_is_judged():
    assert roster(made(criterion=None, check_every=None))["Ana"][:2] == (None, None)


@pytest.mark.parametrize("form", ["%m/%d/%Y", "%d.%m.%y", "%b %d, %Y", "%d-%b-%y", "%a %m/%d/%Y", "%Y/%m/%d"])
def test_dates_are_read_as_they_are_written(form):
    assert (
        roster(made([[date.fromisoformat(day).strftime(form).replace(",", ""), *rest] for day, *rest in LOG]))
        == EXPECTED
    )


def test_dates_that_can_be_read_two_ways_or_have_no_year_are_asked_about():
    rows = [[day, *row[1:]] for day, row in zip(("1/2/2026", "3/2/2026"), LOG[4:6], strict=True)]
    rows += [["3/2/2026", *LOG[0][1:]]]
    sheet = settled(values(), csv([HEAD, *rows]), "The day comes first")
    assert sheet.result.round.as_of == date(2026, 2, 3)
    assert "with its year" in said(made([[f"10/{row[0][-2:]}", *row[1:]] for row in LOG]))
    assert "long after every other" in said(made([*LOG, ["2062-11-06", *LOG[0][1:]]]))


def test_a_new_supervisor_is_not_taken_for_staff():
    assert "Shah" in said(made(LOG + NOVEMBER))
    assert roster(settled(values(), csv([HEAD, *LOG, *NOVEMBER]), "are supervisors"))["Cam"][0] == "meets"


def test_two_sessions_on_a_day_keep_the_check_with_its_own():
    rows = [
        *LOG,
        ["2026-11-06", "Kestrel", "Dee", "", "Hits", 2, ""],
        ["2026-11-06", "Kestrel", "Dee", "Park", "Hits", 9, 10],
    ]
    assert roster(settled(values(), csv([HEAD, *rows]), "order"))["Dee"] == ("meets", False, 1, F(9, 10))
    mapped = values(data={"map": [entry | {"file": "data.csv"} for entry in SAMPLE_MAP]})
    assert roster(settled(mapped, csv([HEAD, *rows]), "of its own"))["Dee"] == ("meets", False, 1, F(9, 10))


def test_a_long_log_with_only_dates_asks_who_was_checked():
    rows = [["2026-10-01", name, behavior, 4] for name in ("Ana", "Ben", "Park") for behavior in ("Hits", "Mands")]
    rows += [["2026-10-02", name, "Hits", 5] for name in ("Ana", "Ruiz")]
    assert "nothing says who was checked" in said(
        run(values(), csv([["Date", "Observer", "Behavior", "Count"], *rows]))
    )


def test_intervals_work_as_totals_do_and_a_part_of_a_session_can_be_compared():
    pairs = {"Ana": [(1, 1), (2, 1), (0, 0), (3, "")], "Ben": [(1, "")] * 4}
    rows = [
        ["2026-10-01", "Kestrel", name, "Park" * (name == "Ana"), behavior, at, *pair]
        for name, own in pairs.items()
        for behavior in ("Hits", "Mands")
        for at, pair in enumerate(own, 1)
    ]
    table, record = csv([[*HEAD[:5], "Interval", *HEAD[5:]], *rows]), values()
    record["behaviors"] = behaviors("Hits", "Mands", index="exact_count_per_interval")
    assert codes(run(record, table)) == ["missing_rating"]
    assert roster(settled(record, table, "that person's comparison"))["Ana"][3] == F(2, 3)


def test_page_one_puts_those_who_need_action_first_with_two_marks():
    first = pages_of(report_pdf(made()))[0]
    lines = ["Cam ▼ Below ◆ Overdue 2026-10-02 35 1 50.0% 50.0% Mands, Plover: 50.0%.", "Ana ▼ Slipping 2026-10-20 17"]
    lines += ["Ben Not checked ◆ Overdue Never 36 0", "Dee Not checked Never 1 0", "Eve ✓ Meets 2026-11-06 0 1 80.0%"]
    places = [first.index(line) for line in lines]
    assert places == sorted(places)
    assert "Never checked: Ben and Dee." in first
    assert "Kestrel Hits Park 2 of 3 (66.7%) 80.0% 60.0% to 100.0%" in first
    assert "ccuracy" not in first


def test_the_workbook_has_the_roster():
    sheet = openpyxl.load_workbook(io.BytesIO(figures_workbook(made())))["Roster"]
    first = [cell.value for cell in sheet[2]]
    assert [*first[:3], first[3].date(), *first[4:9]] == ["Cam", "Below", "yes", date(2026, 10, 2), 35, 1, 1, 0.5, 0.5]


def test_each_clients_report_verifies_and_holds_nothing_of_another():
    left_out = [{"participant": "Kestrel", "session": "2026-10-01 Ben", "reason": "Ill"}]
    corrected = {
        "file": "Kestrel and Plover.csv",
        "corrections": [{"file": "Kestrel and Plover.csv", "cell": "F2", "was": "10", "now": "77"}],
    }
    whole = run(values(exclusions=left_out, data=corrected), files={"Kestrel and Plover.csv": csv([HEAD, *LOG])})
    parts = of_each_participant(whole)
    pdf = report_pdf(parts["Plover"])
    everything = " ".join([*pages_of(pdf), *(each.decode() for each in attachments_of(pdf).values())])
    assert [word for word in ("Kestrel", "Hits", "Ben", "Ill", "F2") if word in everything] == []
    assert "3 of 4 sessions (75.0%)" in everything
    assert verify(Source("p.pdf", pdf)).status == "verified"
    assert "F2 from “10” to “77”" in " ".join(pages_of(report_pdf(parts["Kestrel"])))


def test_a_title_that_names_one_client_is_kept_from_the_others_reports():
    with pytest.raises(Stopped) as stopped:
        of_each_participant(made(title="Checks of Kestrel's team"))
    assert "Plover" in stopped.value.stop.message


def test_the_command_writes_one_for_a_client_who_was_never_checked_too(tmp_path):
    command("report", SAMPLES / "round", "--each", "participant", "-o", tmp_path, check=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"ioa-C0{number}.pdf" for number in (1, 2, 3, 4)]
    assert "4 verified" in command("verify", tmp_path, check=True).stdout
    assert "No session had a second observer" in pages_of((tmp_path / "ioa-C04.pdf").read_bytes())[0]
    assert "still give this report" in command("verify", tmp_path / "ioa-C02.pdf", "--record", SAMPLES / "round").stdout


def test_a_studys_participants_get_their_own_reports_too():
    rows = [["P1", 1, 4, 3], ["P1", 2, 5, 5], ["P2", 1, 6, ""]]
    record = study_record(behaviors("Hits", index="total_count"), data={"participant_column": "Child"})
    parts = of_each_participant(run(record, csv([["Child", "Session", "Ana", "Ben"], *rows])))
    assert [each.result.series[0].overall.mean for each in parts.values()] == [F(7, 8), None]
    assert {verify(Source("p.pdf", report_pdf(each))).status for each in parts.values()} == {"verified"}


def test_next_months_log_and_this_months_pdf_need_nothing_typed(tmp_path):
    (tmp_path / "october.pdf").write_bytes(report_pdf(made()))
    (tmp_path / "log.csv").write_text(csv([HEAD, *LOG, *NOVEMBER]), encoding="utf-8")
    command("new", tmp_path / "nov", "--from", tmp_path / "log.csv", tmp_path / "october.pdf", check=True)
    sheet = worksheet.check(tmp_path / "nov")
    assert roster(sheet)["Cam"] == ("meets", False, 2, 1)
    changes = ["Changed since the earlier roster: Cam, from “Below” to “Meets”.", "New on the roster: Fay."]
    assert sheet.summary().findings == changes
    assert json.loads(sheet.to_json())["result"]["staff"][0]["last_checked"] == "2026-10-20"


def test_the_page_does_the_round_and_the_next():
    page = Visit().paste(csv([HEAD, *LOG])).press(COUNTED).type("Criterion", "80").type("Days between", "30").update()
    assert "Cam▼ Below◆ Overdue" in result_of(page)
    pdf = page.fill_in_the_report("Total count").press("Download the PDF").file
    with zipfile.ZipFile(io.BytesIO(page.press("A PDF for each client").file)) as archive:
        assert archive.namelist() == ["ioa-Kestrel.pdf", "ioa-Plover.pdf"]
    page = Visit().drop({"october.pdf": pdf}).paste(csv([HEAD, *LOG, *NOVEMBER])).press(COUNTED).press("That is right")
    assert "Cam, from “Below” to “Meets”" in result_of(page)
    assert page.press("Make it a report").tick("I have gone over").press("Next").said("title") == "The report"


def test_on_the_page_the_supervisors_of_a_long_log_are_ticked():
    rows = [
        [1, "2026-10-01", "Ana", 4],
        [1, "2026-10-01", "Park", 5],
        [2, "2026-10-02", "Ben", 3],
        [3, "2026-10-03", "Ben", 6],
        [3, "2026-10-03", "Park", 6],
    ]
    page = Visit().paste(csv([["Session", "Date", "Observer", "Count"], *rows])).press(COUNTED)
    page.choose("Everyone is compared with", "Supervisors").tick("Park")
    assert "The lowest IOA in a last check is 80.0%" in result_of(page.press(SHOW))


def started(rows, folder, **wishes):
    (folder / "data.csv").write_text(csv(rows))
    record = yaml.load(record_from_files([folder / "data.csv"], folder, Wishes(**wishes))[0], yaml.BaseLoader)
    return run(values(data=record["data"], supervisors=record["supervisors"]), csv(rows))


@pytest.mark.parametrize("head", [
    ["DOS", "Learner", "Tech", "BCBA", "Target", "Count", "IOA count"],
    ["Date", "Client", "BT", "Supervising BCBA", "Behavior", "BT Frequency", "BCBA Frequency"],
    ["Date", "Client", "RBT", "IOA by", "Bx", "RBT count", "IOA count"],
    ["Date of Service", "Kiddo", "Staff", "Observed by", "Behavior", "Tally", "Reli tally"],
], ids=str)  # fmt: skip
def test_a_log_under_other_headings_gives_the_same_roster(head, tmp_path):
    assert started([head, *LOG], tmp_path).result.staff == run(values(), csv([HEAD, *LOG])).result.staff != []


def test_a_log_with_a_row_for_each_score_names_the_people_and_not_their_roles(tmp_path):
    rows = [["Date", "Client", "Staff name", "Role", "Behavior", "Frequency"]]
    for day, client, staff, supervisor, behavior, own, checked in (row for row in LOG if row[2] != "Ben"):
        rows.append([day, client, staff, "RBT", behavior, own])
        rows += [[day, client, supervisor, "BCBA", behavior, checked]] * (checked != "")
    made = started(rows, tmp_path, recording="count")
    assert {each.name for each in made.result.staff} == {"Ana", "Cam", "Dee", "Eve"}


@pytest.mark.parametrize("heading", ["Time in", "Time", "Start time"])
def test_two_sessions_at_two_times_of_a_day_are_never_added_up(heading, tmp_path):
    rows = [
        ["2026-10-19", "Kestrel", "Ana", "Park", "Hits", 5, 10, "9:00 AM"],
        ["2026-10-19", "Kestrel", "Ana", "Park", "Hits", 10, 5, "1:30 PM"],
        ["2026-10-20", "Plover", "Ben", "Ruiz", "Mands", 9, 10, "9:00 AM"],
    ]
    assert started([[*HEAD, heading], *rows], tmp_path, recording="count").result.staff[0].mean == F(1, 2)


def test_the_workbook_and_the_page_keep_each_figure_under_its_own_heading():
    made = run(values(), csv([HEAD, *LOG]))
    head, *body = next(iter(openpyxl.load_workbook(io.BytesIO(figures_workbook(made))))).values
    ana = dict(zip(head, next(row for row in body if row[0] == "Ana"), strict=True))
    assert (ana["Latest"], ana["Mean"]) == (0.6, 0.875)
    assert "Ana Kestrel Hits Park 6 10 6 ÷ 10" in " ".join("".join(pages_of(report_pdf(made))).split())


def test_each_name_may_stand_beside_its_own_count(tmp_path):
    rows = [[row[at] for at in (0, 1, 2, 5, 3, 6, 4)] for row in (HEAD, *LOG)]
    assert started(rows, tmp_path).result.staff == made().result.staff


def test_a_roster_is_never_made_of_two_headings_while_a_column_names_the_people():
    entry = {key: value for key, value in SAMPLE_MAP[0].items() if key != "names_in"} | {"file": "data.csv"}
    record = values(
        data={"file": None, "map": [entry | {"session": {"column": "Date"}}]}, supervisors=["Supervisor Count"]
    )
    table = csv([HEAD, *(row for row in LOG if row[2] != "Ben")])
    assert "the roster would know only" in said(run(record, table))
    staff = settled(record, table, "whoever").result.staff
    assert [each.name for each in staff] == ["Ana", "Cam", "Dee", "Eve"]


def test_the_only_supervisor_misspelled_is_put_right():
    log = [["Date", "Observer", "Hits", "Mands"], ["2026-10-01", "Ana", 4, 5], ["2026-10-01", "Park", 5, 5]]
    stopped = run(values(supervisors=["Parc"]), csv(log))
    assert "They are one person." in " ".join(stop_lines(stopped)) and "two people" not in " ".join(stop_lines(stopped))
    assert roster(settled(values(supervisors=["Parc"]), csv(log), "one person"))["Ana"][0] == "meets"


def test_one_clients_pdf_does_not_narrow_next_months_record_to_that_client():
    own = report_pdf(of_each_participant(made())["Plover"])
    assert "only_participant" not in keys_to_carry(Source("Plover.pdf", own))


def test_excluding_a_date_offers_the_sessions_of_that_date():
    left_out = [{"participant": "Kestrel", "session": "2026-10-01", "reason": "Ill"}]
    assert 'Did you mean session "2026-10-01 Ana" or "2026-10-01 Ben"?' in made(exclusions=left_out).stops[0].fix


def test_a_technicians_empty_cell_beside_a_supervisors_count_is_named():
    findings = made([[*LOG[0][:5], "", 10], *LOG[1:]]).summary().findings
    assert "In 1 session, a behavior had only a supervisor's record, which is no check." in findings
