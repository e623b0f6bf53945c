import json
import re
from fractions import Fraction

import pytest
from click.testing import CliRunner
from helpers import BALANCED, COUNTS, calc, codes, csv, numbered, said, xlsx

from worksheet.cli.commands import commands

ROWS = [[label for label, count in zip("ABC", row, strict=True) for _ in range(count)] for row in BALANCED]
NAMED = [[f"ref{n}", *row] for n, row in enumerate(ROWS)]


@pytest.mark.parametrize(("table", "layout", "options"), [
    (COUNTS, "counts", {}),
    (csv(BALANCED), "counts", {}),
    (csv(BALANCED, " "), "counts", {}),
    ("October probe\n\n" + csv(BALANCED), "counts", {}),
    ("Date,October\n" + COUNTS + "Total,11,12,9\n", "counts", {}),
    (csv([[1, 2, 3], *BALANCED]), "counts", {"header": "yes"}),
    (xlsx((3, 2), Notes=[["Hello"]], Data=numbered("ABC", BALANCED)), "counts", {}),
    (csv(ROWS, "\t"), "ratings", {}),
    (csv(numbered("WXYZ", ROWS)).replace("1,A", "1,a "), "ratings", {}),
    (csv([[*"WXYZ", "Notes"], *([*row, "ok"] for row in ROWS)]), "ratings", {"ignore_columns": ["notes"]}),
    (csv(NAMED), "ratings", {"unit_column": "A"}),
    (csv([["ref", *"WXYZ"], *NAMED]), "ratings", {"unit_column": "REF"}),
], ids=lambda value: "")  # fmt: skip
def test_tables_with_and_without_headers(table, layout, options):
    worksheet = calc(table, layout, **options)
    assert worksheet.stops == []
    found = worksheet.result
    assert (found.unit_count, found.coefficient, found.label) == (8, Fraction(179, 339), "moderate")
    assert found.null_test.z == pytest.approx(5.16, abs=0.01)


def test_two_raters_get_cohens_kappa_beside_scotts_pi():
    found = calc(csv(["YY"] * 20 + ["YN"] * 5 + ["NY"] * 10 + ["NN"] * 15), "ratings").result
    assert (found.cohen_kappa, found.coefficient) == (Fraction(2, 5), Fraction(13, 33))


@pytest.mark.parametrize(("table", "layout", "code", "words"), [
    ("3,0\n1,1\n0,3\n", "counts", "row_total", "line 2"),
    ("x,3,0\ny,2,1\n", "counts", "columns", "--unit-column"),
    ("ref,A,B\nx,3,0\ny,2,1\n", "counts", "columns", "--unit-column"),
    ("unit,A,B\nA,20,5\nB,10,15\n", "counts", "columns", "cross table"),
    (",A,B\nA,20,5\nB,10,15\n", "counts", "columns", "cross table"),
    ("1,0\n0,1\n", "counts", "too_few_ratings", "fewer than two"),
    ("A,B\n", "counts", "no_units", "no units"),
    (csv([list("WXYZ"), *ROWS]), "counts", "columns", "--layout ratings"),
    (csv([["ref", *"WXYZ"], *NAMED]), "ratings", "columns", "--unit-column"),
    (csv([["n", "X", "Y"], *([n, n % 3 + 1, n % 2 + 1] for n in range(1, 6))]), "ratings", "columns",
     "--ignore-column n"),
    ("A,Q\nA,B\nB,B\n", "ratings", "columns", "--no-header"),
    ('X,Y\nA,B\n"A, B",B\nA,A\n', "ratings", "multiple_selections", "A3"),
    ("X,Y\nA,B\n#N/A,B\nA,A\n", "ratings", "unknown_label", "spreadsheet error"),
    ("X,Y\nEngaged,Engaged\nEngagd,Engaged\nOff,Off\n", "ratings", "unknown_label", 'mean "Engaged"'),
    ("X,Y\nOn,On\nOn.,On\nOff,Off\n", "ratings", "unknown_label", "A3"),
    ("unit,A,B,N\n1,3,1,4\n2,0,4,4\n3,2,2,4\n", "counts", "columns", "sum of the others"),
    ("idx,x,y\n0,1,1\n1,2,2\n2,4,5\n3,3,3\n4,1,1\n5,1,1\n6,2,2\n", "ratings", "columns", "--unit-column"),
    ("Case,x,y\n1,1,1\n3,2,2\n2,1,2\n4,3,3\n4,3,3\n5,1,1\n", "ratings", "columns", "Case"),
    ("X,Y\nA,B\n,B\nA,A\n", "ratings", "row_total", "Krippendorff"),
], ids=lambda value: value if len(value) < 18 and "\n" not in value else "")  # fmt: skip
def test_it_stops_and_asks(table, layout, code, words):
    worksheet = calc(table, layout)
    assert codes(worksheet) == [code]
    assert words in said(worksheet)


@pytest.mark.parametrize(
    "labels", [("Typical", "Atypical"), ("Correct", "Incorrect"), ("Level A", "Level B"), ("A+", "A-"), ("1.5", "15")]
)
def test_labels_that_are_only_alike_stay_apart(labels):
    usual, rare = labels
    assert len(calc(csv(["XY", (usual, usual), (usual, rare), (usual, usual)]), "ratings").result.categories) == 2


def test_total_can_be_a_rating():
    assert calc("x,y\npartial,partial\nnone,none\nnone,partial\ntotal,total\n", "ratings").result.unit_count == 4


@pytest.mark.parametrize(("table", "layout"), [("1,1\n2,2\n3,3\n4,3\n1,1\n", "ratings"), ("2,0,2\n" * 3, "counts")])
def test_a_small_regular_table_is_not_mistaken_for_ids_or_totals(table, layout):
    assert calc(table, layout).stops == []


PAIRS = [["Yes", "Yes"]] * 6 + [["No", "No"]] * 5 + [["Yes", "No"]] * 2 + [["No", "Yes"]]
TRIOS = [["o", "A", "A"], ["B", "o", "B"], ["A", "B", "o"], ["o", "B", "B"], ["A", "o", "A"]]


def after_answers(table, layout, *choices):
    """As the command line would run it, with each chosen answer's options added."""
    arguments = ["calc", "-", "--layout", layout, "--json"]
    for words in (*choices, None):
        output = json.loads(CliRunner().invoke(commands, arguments, input=table).output)
        assert not re.search(r"data\.\w", json.dumps(output["stops"])), "calc takes no record keys"
        if words is not None:
            arguments += next(each for each in output["stops"][0]["answers"] if words in each["text"])["options"]
    return output["result"]["coefficient"]["exact"]


def kappa(rows, layout="ratings"):
    return str(calc(csv(rows), layout).result.coefficient)


@pytest.mark.parametrize(("rows", "choices"), [
    ([["X", "Y"], *PAIRS, ["n/a", "n/a"]], ["did not rate", "Leave"]),
    ([["X", "Y"], *PAIRS[:7], ["X", "Y"], *PAIRS[7:]], ["14 units"]),
    ([["X", "Y"], *PAIRS, ["57%", "50%"]], []),
    ([["X", "Y", "OK"], *([a, b, "Yes" if a == b else "No"] for a, b in PAIRS)], ["Leave"]),
    ([["Ref", "X", "Y"], *([f"r{n}", *row] for n, row in enumerate(PAIRS))], ["each rated by"]),
])  # fmt: skip
def test_its_answers_lead_to_the_clean_figure(rows, choices):
    assert after_answers(csv(rows), "ratings", *choices) == kappa(PAIRS)


def test_a_mark_for_sitting_out_is_no_category():
    paired = [[cell for cell in row if cell != "o"] for row in TRIOS]
    assert after_answers(csv(["XYZ", *TRIOS]), "ratings", "did not rate") == kappa(paired)


def test_counts_under_numbered_headings_or_beside_their_total():
    counts = [[3, 0, 0], [0, 2, 1], [0, 0, 3], [1, 2, 0], [0, 3, 0]]
    assert after_answers(csv([[0, 1, 2], *counts]), "counts", "is a header") == kappa(counts, "counts")
    assert after_answers(csv([["N", *"ABC"], *([3, *row] for row in counts)]), "counts", "Leave") == kappa(
        counts, "counts"
    )


@pytest.mark.parametrize("slip", ["Noo", "Yes*", "Yes (late)", "Yse", "Ye", "n", "Nio"])
def test_a_short_typo_is_asked_about_and_can_be_a_category(slip):
    table = csv([["X", "Y"], *PAIRS, [slip, "No"]])
    assert f'"{slip}" is rare' in said(calc(table))
    assert len(calc(table, labels=["Yes", "No", slip]).result.categories) == 3
    assert codes(calc(table, labels=["Yes", "No"])) == ["unknown_label"]


@pytest.mark.parametrize(("rows", "words"), [
    ([[a, b[0]] for a, b in PAIRS], "one observer's code"),
    ([[a, b.replace("No", "Absent")] for a, b in PAIRS], "one observer's code"),
    ([["2.2", "2.20"], ["2.2", "2.2"], ["3", "3"], ["2.20", "2.20"]], "another code"),
])  # fmt: skip
def test_codes_that_the_observers_may_not_share(rows, words):
    assert words in said(calc(csv([["X", "Z"], *rows])))


def test_named_observers_are_the_only_ones_read():
    rows = [["X", "Y", "Z"], *([*row, "No"] for row in PAIRS)]
    assert str(calc(csv(rows), observers=["x", "y"]).result.coefficient) == kappa(PAIRS)
