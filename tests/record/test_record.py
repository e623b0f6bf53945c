import pytest
from helpers import COUNTS, as_bytes, categories, codes, record, run, said

from worksheet.record.design import CONDITIONS

TEXT = as_bytes(record()).decode()
COMPARISON = "further_analysis: {requests: comparison, selected_by: S, rationale: x}"


def edited(old, new):
    assert old in TEXT
    return run(TEXT.replace(old, new))


def test_every_scalar_stays_as_typed():
    text = TEXT.replace(
        "data_version: d1", "data_version: 1.10  # second export\ncase_code: 0012\nsource_records: 10:30"
    )
    text = text.replace("label: A", "label: Yes").replace("label: B", "label: No").replace("label: C", "label: null")
    found = run(text, COUNTS.replace("A,B,C", "Yes,No,null")).record
    assert (found.data_version, found.case_code, found.source_records) == ("1.10", "0012", "10:30")
    assert found.labels == ["Yes", "No", "null"]


@pytest.mark.parametrize(("old", "new"), [
    ("method: fleiss", "method: Fleiss"),
    ("unnested: yes", "unnested: TRUE"),
    ("ratings_per_unit: 4", "ratings_per_unit: 4 # four of them"),
    ("title:", "case_code:\ntitle:"),
    ("record_version", "---\nrecord_version"),
    ("\n", "\r\n"),
])  # fmt: skip
def test_ordinary_typing_gives_the_same_report(old, new):
    assert edited(old, new).report_id == run().report_id


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert run(TEXT.replace("Test probe", "Atención “niño”").encode(encoding)).record.title == "Atención “niño”"


@pytest.mark.parametrize(("old", "new", "code", "words"), [
    ("One clip", "Examples: reading, writing", "record_unreadable", "line 7"),
    ("One clip", "Count the # of prompts", "record_unreadable", "quotes"),
    ("One clip", "!urgent clip", "record_unreadable", "quotes"),
    ("One clip", '"One clip', "record_unreadable", "line"),
    ("One clip", "#1 clip", "record_field", "comment"),
    ("One clip", "[a, b]", "record_field", "quotes"),
    ("One clip", "One\x07 clip", "record_unreadable", "line 7"),
    ("  scale", "\tscale", "record_unreadable", "tabs"),
    ("title:", "ratings_per_unit: 4\ntitle:", "record_unreadable", "ratings_per_unit"),
    ("rater_pool", "rater_pol", "record_field", 'Did you mean "rater_pool"'),
    ("method: fleiss", "method: fliess", "record_field", 'Did you mean "fleiss"'),
    ("method: fleiss\n", "", "record_field", "krippendorff"),
    ("record_version: 1", "record_version: 2\nsomething_new: x", "record_version", "Upgrade"),
    ("ratings_per_unit: 4", "ratings_per_unit: 1_0", "record_field", "whole number"),
    ("ratings_per_unit: 4", "ratings_per_unit: 1e999999999", "record_field", "whole number"),
    ("ratings_per_unit: 4", "ratings_per_unit: 1001", "too_large", "1,000"),
    ("unnested: yes", "unnested: maybe", "record_field", "yes or no"),
    ("  unnested: yes\n", "", "record_field", "design.unnested"),
    ("label: B", "label: ' a'", "record_field", "read the same"),
    ("Verifier 1", "analyst  1", "verifier_not_independent", "second person"),
    ("independent_units: yes", "independent_units: no", "dependent_units", "recording and primary_index"),
    ("scale: nominal", "scale: ordinal", "ordered_categories", "method: cohen"),
    ("title:", "criterion: {measure: coefficient, at_least: 8}\ntitle:", "record_field", "80%"),
    ("title:", "further_analysis: {requests: null_test, rationale: x}\ntitle:", "record_field", "selected_by"),
    ("title:", COMPARISON + "\ntitle:", "unsupported_analysis", "comparison"),
    ("  file: data.csv\n", "", "record_field", "data.file"),
    ("missing_ratings_rule: stop", "missing_ratings_rule: use_available", "record_field", "stop"),
])  # fmt: skip
def test_a_fault_is_named_with_its_way_forward(old, new, code, words):
    worksheet = edited(old, new)
    assert set(codes(worksheet)) == {code}
    assert words in said(worksheet)


@pytest.mark.parametrize("key", CONDITIONS)
def test_each_design_answer_of_no_stops(key):
    worksheet = run(record(design={key: False}))
    assert codes(worksheet) == [CONDITIONS[key].code]
    assert f"{key}: no" in worksheet.source.content.decode().split("\n")[int(worksheet.stops[0].where.split()[-1]) - 1]


def test_one_run_reports_the_record_the_design_and_the_table():
    values = record(title=None, design={"unnested": False, "original_ratings": "TODO"})
    del values["categories"][0]["definition"]
    found = codes(run(values, "unit,A,B,C\n1,4,1,0\n2,5,-1,0\n3,2.5,1.5,0\n4,4,0,\n"))
    assert found.count("record_field") == 3
    assert {"nested_design", "row_total", "negative_count", "noninteger_count", "missing_count"} < set(found)


@pytest.mark.parametrize(("method", "changes", "code"), [
    ("fleiss", {"ratings_per_unit": 1}, "too_few_ratings"),
    ("fleiss", {"categories": categories(*map(str, range(101)))}, "too_large"),
    ("cohen", {"design": {"scale": "ordinal"}}, "ordered_categories"),
    ("cohen", {"weights": "linear"}, "record_field"),
    ("cohen", {"data": {"layout": "counts"}}, "columns"),
    ("krippendorff", {"design": {"scale": "interval"}}, "record_field"),
    ("krippendorff", {"criterion": {"measure": "observed_agreement", "at_least": "80%"}}, "record_field"),
    ("krippendorff", {"missing_ratings_rule": "stop"}, "missing_rating"),
    ("cohen", {}, "missing_rating"),
])  # fmt: skip
def test_each_methods_own_stops(method, changes, code):
    assert code in codes(run(record(method, **changes), "unit,X,Y\n1,A,B\n2,A,\n3,C,C\n"))


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(b"", "record_unreadable", id="empty"),
        pytest.param(bytes(range(256)) * 10, "record_unreadable", id="binary"),
        pytest.param(COUNTS, "record_unreadable", id="a table"),
        pytest.param("a: " + "[" * 400_000, "record_unreadable", id="nested"),
        pytest.param(ALIASES, "record_unreadable", id="aliases"),
        pytest.param(TEXT + "---\n" + TEXT, "record_unreadable", id="two records"),
        pytest.param(TEXT + "#" * 1_000_000, "too_large", id="oversized"),
    ],
)
def test_what_is_no_record_gets_one_short_refusal(content, code):
    worksheet = run(content)
    assert codes(worksheet) == [code]
    assert len(said(worksheet)) < 400


@pytest.mark.parametrize("method", ["fleiss", "cohen", "krippendorff", "ioa"])
@pytest.mark.parametrize("wrong", ["", "x", ["x"], [{"x": "y"}], {"x": "y"}, [["x"]], {"x": ["y"]}])
def test_any_key_with_any_wrong_shape_stops_or_computes_without_raising(method, wrong):
    for holder in (None, "data", "design"):
        model = run(record(method), "unit,X,Y\n1,1,1\n").record
        for key in type(getattr(model, holder) if holder else model).model_fields:
            values = record(method)
            (values[holder] if holder else values)[key] = wrong
            worksheet = run(values)
            assert worksheet.stopped == bool(worksheet.stops)
            assert worksheet.to_json()


def test_a_criterion_of_80_is_80_percent():
    plain, with_its_sign = (run(record(criterion={"measure": "coefficient", "at_least": each})) for each in (80, "80%"))
    assert plain.report_id == with_its_sign.report_id is not None and plain.result.criterion_met is False
