import io
import unicodedata
import zipfile
from fractions import Fraction

import pandas as pd
import pytest
import xlwt
from helpers import BALANCED, COUNTS, codes, csv, numbered, record, result, run, said, xlsx
from hypothesis import given
from hypothesis import strategies as st

from worksheet.pipeline.as_filed import as_filed

KAPPA = Fraction(179, 339)
LABELS = ["Engaged", "Off-task", "Niño fuera"]
OBSERVERS = ["Obs A", "Obs B", "Obs C", "Obs D"]
ROWS = [[label for label, count in zip(LABELS, row, strict=True) for _ in range(count)] for row in BALANCED]
RATINGS = csv(numbered(OBSERVERS, ROWS))
LONG = csv(
    [
        ["unit", "observer", "rating"],
        *([n, o, r] for n, row in enumerate(ROWS, 1) for o, r in zip(OBSERVERS, row, strict=True)),
    ]
)
PAPER = csv([
    ["Reliability probe"], [], ["Unit", "Category A count", "B count", "c", "Row total", "Pair agreement P_i"],
    *([n, *row, 4, "0.5"] for n, row in enumerate(BALANCED, 1)), ["Category totals", 11, 12, 9, 32, ""],
])  # fmt: skip


def rated(table, method="fleiss", **data):
    return run(record(method, labels=LABELS, data={"layout": "ratings"} | data), table)


def in_layout(layout, units, order):
    """`units` maps an id to its ratings by observer."""
    rows = [[name, *(units[name].get(observer) for observer in OBSERVERS)] for name in order]
    if layout == "observer_files":
        turned = {observer: order[::-1] if at % 2 else order for at, observer in enumerate(OBSERVERS)}
        files = {
            o: csv([["unit", "rating"], *([n, units[n][o]] for n in turned[o] if o in units[n])]) for o in OBSERVERS
        }
        return {"file": None, "files": {name: name for name in files}}, "", files
    table = {
        "counts": [["unit", *LABELS], *([row[0], *map(row.count, LABELS)] for row in rows)],
        "ratings": [["unit", *OBSERVERS], *rows],
        "observer_rows": zip(["observer", *OBSERVERS], *rows, strict=True),
        "long": [
            ["unit", "observer", "rating"],
            *([n, o, units[n][o]] for o in OBSERVERS for n in order if o in units[n]),
        ],
    }[layout]
    return {}, csv(table), None


@given(st.data())
def test_the_same_ratings_give_the_same_result_in_every_layout_and_order(data):
    unit = st.dictionaries(st.sampled_from(OBSERVERS), st.sampled_from(LABELS), min_size=3, max_size=3)
    first = dict(zip(OBSERVERS, LABELS, strict=False))
    units = {f"clip{n}": each for n, each in enumerate([first, *data.draw(st.lists(unit, min_size=1, max_size=8))])}
    found = set()
    for layout in ("counts", "ratings", "observer_rows", "long", "observer_files"):
        keys, table, files = in_layout(layout, units, data.draw(st.permutations(list(units))))
        one = result(record(labels=LABELS, ratings_per_unit=3, data={"layout": layout} | keys), table, files)
        found.add((one.coefficient, frozenset((unit.id, tuple(unit.counts)) for unit in one.units)))
    assert len(found) == 1


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down + 2, across + 1, cell)
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods(rows):
    pd.DataFrame(rows).to_excel(out := io.BytesIO(), engine="odf", header=False, index=False)
    return out.getvalue()


SAVED = {
    "semicolons": RATINGS.replace(",", ";"),
    "tabs in UTF-16": RATINGS.replace(",", "\t").encode("utf-16"),
    "bars": RATINGS.replace(",", "|"),
    "Windows": RATINGS.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": RATINGS.replace("\n", "\r"),
    "byte-order mark": RATINGS.encode("utf-8-sig"),
    "Excel's separator line": "sep=;\n" + RATINGS.replace(",", ";"),
    "titles": "Probe, October\nSubject;J.D.\n\n" + RATINGS.replace(",", ";"),
    "empty rows and columns": "\n,,\n" + "".join(f",,{line},,\n\n" for line in RATINGS.splitlines()),
    "case and spaces": RATINGS.upper().replace(",", " , "),
    "decomposed accents": unicodedata.normalize("NFD", RATINGS),
    "no unit column": csv([OBSERVERS, *ROWS]),
    "xlsx": xlsx((5, 3), Notes=[["Ask about clip 3"]], Data=numbered(OBSERVERS, ROWS)),
    "xls": xls(numbered(OBSERVERS, ROWS)),
    "ods": ods(numbered(OBSERVERS, ROWS)),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(how):
    worksheet = rated(SAVED[how])
    assert (worksheet.stops, worksheet.result.coefficient) == ([], KAPPA)
    assert [unit.id for unit in worksheet.result.units] == list("12345678")


@pytest.mark.parametrize("table", [
    PAPER,
    COUNTS.replace(",", " "),
    csv(numbered("ABC", [[f"{count},0" for count in row] for row in BALANCED]), ";"),
    csv(numbered("CAB", [[c, a, b] for a, b, c in BALANCED])),
    csv(numbered([*"ABC", "Notes"], [[*row, "fine; clear"] for row in BALANCED])),
])  # fmt: skip
def test_count_tables(table):
    found = result(record(), table)
    assert (found.unit_count, found.coefficient) == (8, KAPPA)


def test_symbols_and_the_words_for_nothing_are_labels():
    for labels in (["✓", "✗", "?"], ["NA", "None", "null"], ["Engaged", "Not engaged", "Total"]):
        assert result(record(labels=labels), csv(numbered(labels, BALANCED))).coefficient == KAPPA


def test_number_cells_match_text_labels():
    book = xlsx(Data=numbered(OBSERVERS, [[LABELS.index(cell) + 1.0 for cell in row] for row in ROWS]))
    assert result(record(labels="123", data={"layout": "ratings"}), book).coefficient == KAPPA


def test_the_reading_is_accounted_for_and_unused_cells_appear_nowhere():
    rows = [["PRIVATE title"], ["Client", "clip", *OBSERVERS], *(["PRIVATE", n, *row] for n, row in enumerate(ROWS, 1))]
    rows[2][2] = "engaged"
    worksheet = rated(xlsx((2, 2), Data=rows, PRIVATE=[["PRIVATE"]]), observers=OBSERVERS)
    reading = worksheet.readings[0]
    assert (reading.sheet, reading.range, reading.skipped, reading.ignored) == (
        "Data",
        "C3:G11",
        ["row 2"],
        ["column B"],
    )
    assert [(each.written, each.read_as, each.cells) for each in reading.spellings] == [("engaged", "Engaged", 1)]
    assert b"PRIVATE" not in b"".join([*worksheet.files.values(), as_filed(worksheet).to_json().encode()])
    assert "PRIVATE" not in said(rated(csv(rows)))


@pytest.mark.parametrize(("table", "data", "code", "words"), [
    (RATINGS.replace("1,Engaged", "1,Engagd"), {}, "unknown_label", 'Did you mean "Engaged"'),
    (RATINGS.replace("1,Engaged", "1,Engaged/Off-task"), {}, "multiple_selections", "B2"),
    (RATINGS.replace("1,Engaged", "1,#N/A"), {}, "unknown_label", "spreadsheet error"),
    (RATINGS.replace("1,Engaged", "1,"), {}, "row_total", 'none by "Obs A"'),
    (RATINGS.replace("2,", "1,"), {}, "duplicate_unit", "line 2"),
    (RATINGS.replace("2,", ","), {}, "columns", "unit id"),
    (RATINGS.replace("Obs D", "obs a"), {}, "columns", "pasted twice"),
    (RATINGS.replace("unit", "ref"), {}, "columns", "data.unit_column"),
    (RATINGS.replace("unit", ""), {}, "columns", "data.unit_column: column A"),
    (RATINGS.replace("1,Engaged", '1,"Engaged'), {}, "table_unreadable", "line 2"),
    ("\n".join(sorted(RATINGS.splitlines())), {}, "columns", "data.unit_column"),
    (RATINGS, {"observers": ["Obs A", "Obs E"]}, "columns", "Obs E"),
    (RATINGS, {"layout": "counts"}, "columns", "data.layout: ratings"),
    (RATINGS, {"layout": "long"}, "columns", "data.layout: ratings"),
    (RATINGS, {"layout": "observer_rows"}, "columns", "data.layout: ratings"),
    (LONG, {}, "columns", "observer: {column: "),
    (csv(numbered(LABELS, BALANCED)), {}, "columns", "counts"),
    (LONG + "1,obs a,Off-task\n", {"layout": "long"}, "duplicate_rating", "line 2"),
    (xlsx(One=numbered(OBSERVERS, ROWS), Two=numbered(OBSERVERS, ROWS)), {}, "columns", "data.sheet"),
    (xlsx(One=numbered(OBSERVERS, ROWS)), {"sheet": "Two"}, "table_unreadable", "One"),
    (xlsx(One=numbered(OBSERVERS, [["=C2", *ROWS[0][1:]]])), {}, "unknown_label", "B2 The cell holds a formula"),
    (xlsx(One=numbered(OBSERVERS, ROWS))[:900], {}, "table_unreadable", "damaged"),
    (b"", {}, "table_unreadable", "empty"),
    (bytes(range(256)), {}, "table_unreadable", "neither"),
    (RATINGS, {"file": "other.csv"}, "table_unreadable", "other.csv"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "")  # fmt: skip
def test_what_could_change_a_number_stops(table, data, code, words):
    worksheet = rated(table, **data)
    assert codes(worksheet) == [code]
    assert words in said(worksheet)


@pytest.mark.parametrize(("table", "code", "words"), [
    (COUNTS.replace("2,3,1,0", "2,3,1,"), "missing_count", "D3"),
    (COUNTS.replace("2,3,1,0", "2,three,1,0"), "noninteger_count", "three"),
    (COUNTS.replace("2,3,1,0", "2,1e999999999,1,0"), "noninteger_count", "B3"),
    (COUNTS.replace("2,3,1,0", "2,1001,1,0"), "too_large", "1,000"),
    (COUNTS.replace("2,3,1,0", "2,3,2,0"), "row_total", "line 3"),
    (COUNTS.replace("A,B,C", "A,B,D"), "columns", '"C"'),
    (csv(numbered("ABCD", [[*row, 0] for row in BALANCED])), "columns", "ignore_columns"),
    (PAPER.replace("totals,11", "totals,10"), "stated_total", "add up to 11"),
    (PAPER.replace("1,4,0,0,4", "1,4,0,0,5").replace(",32,", ",,"), "stated_total", "E4"),
    (COUNTS.replace("5,0,3,1", "Total,10,5,0"), "stated_total", "add up to 6"),
    ("unit,A,B,C\nA,2,1,1\nB,1,2,1\nC,0,0,4\n", "columns", "cross table"),
    ("unit,A,B,C\n", "no_units", "header"),
    (xlsx((3, 2), Data=numbered("ABC", [[4, "#N/A", 0]])), "noninteger_count", "D4"),
], ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "")  # fmt: skip
def test_count_table_stops(table, code, words):
    worksheet = run(record(), table)
    assert codes(worksheet) == [code]
    assert words in said(worksheet)


def test_a_missing_rating_names_the_file_and_both_ways_forward():
    keys, _, files = in_layout("observer_files", {"1": dict.fromkeys(OBSERVERS[:3], "Engaged")}, ["1"])
    worksheet = run(record(labels=LABELS, data={"layout": "observer_files"} | keys), files=files)
    assert worksheet.stops[0].where == "Obs D"
    assert all(words in said(worksheet) for words in ('unit "1"', "exclusions", "method: krippendorff"))


def test_ids_that_differ_only_in_form_are_not_taken_for_two_units():
    table = "unit,observer,rating\n07,X,Engaged\n7,Y,Engaged\n8,X,Off-task\n8.0,Y,Engaged\n"
    assert codes(rated(table, "krippendorff", layout="long")) == ["duplicate_unit"]


def test_a_lone_decimal_comma_beside_the_label_0_may_be_two_ratings():
    values = record("cohen", labels="01")
    assert result(values, "unit;X;Y\n1;1,0;1,0\n2;0,0;0,0\n").coefficient == 1
    assert codes(run(values, "unit;X;Y\n1;1,0;1\n2;0;0\n")) == ["multiple_selections"]


def test_an_exclusion_is_the_way_past_an_unreadable_unit_whose_cells_are_not_kept():
    worksheet = run(record(exclusions=[{"unit": 9, "reason": "Absent"}]), COUNTS + "9,PRIVATE,,\n")
    assert (worksheet.result.coefficient, worksheet.result.sensitivity.exclusions_restored) == (KAPPA, None)
    assert worksheet.files["data.csv"].endswith(b"9,,,\r\n")
    assert codes(run(record(exclusions=[{"unit": 12, "reason": "Absent"}]))) == ["unknown_exclusion"]


def test_a_scenario_of_ratings_is_its_counts():
    ratings = csv(numbered(["Ana", "Ben", "Cy", "Dee"], ["AAAA", "ABAB", "CCCB", "BBBB"]))
    counts = "unit,A,B,C\n1,4,0,0\n2,2,2,0\n3,0,1,3\n4,0,4,0\n"
    first = run(record(scenarios=[{"name": "If", "file": "if.csv", "holds": "ratings"}]), files={"if.csv": ratings})
    second = run(record(scenarios=[{"name": "If", "file": "if.csv"}]), files={"if.csv": counts})
    assert first.result == second.result is not None and first.report_id == second.report_id


def test_a_scenario_is_held_to_the_same_stops():
    worksheet = run(record(scenarios=[{"name": "If", "file": "if.csv"}]), files={"if.csv": "unit,A,B,C\n1,1,1,1\n"})
    assert [(stop.code, stop.where) for stop in worksheet.stops] == [("row_total", "if.csv, line 2")]


def test_one_cause_gets_one_stop_and_different_causes_are_capped():
    (stop,) = run(record(), csv(numbered("ABC", [[4, 0, 0], *[[1, 1, 1]] * 20_000]))).stops
    assert "The same holds in 19,999 more places: line 4, line 5," in stop.message
    stops = run(record(), csv(numbered("ABC", [[total, 0, 0] for total in range(5, 105)]))).stops
    assert (len(stops), stops[-1].message) == (21, "… and 80 more of this kind.")


def bomb():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 50_000_001)
    return out.getvalue()


@pytest.mark.parametrize("make", [
    bomb,
    lambda: b"1" * 50_000_001,
    lambda: csv(numbered(OBSERVERS, [ROWS[0]] * 100_001)),
    lambda: csv(numbered([f"Obs {n}" for n in range(1001)], [["Engaged"] * 1001])),
])  # fmt: skip
def test_limits(make):
    assert codes(rated(make())) == ["too_large"]
