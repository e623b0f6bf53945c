"""Whatever computes makes attachments that give the same result: by the strict reader, and once extracted."""

import csv as csv_module
import io

import pytest
from helpers import codes, record, run
from hypothesis import given, settings
from hypothesis import strategies as st

from worksheet.archive.stored import Stored, recalculate

AWKWARD_NAMES = ["unit", "Total", "session", "observer", "Mean", "1", "2", "3", "Example", "Date", "10/5/2026", "Final"]
names = st.text("ab=+-@',;\"\t é1.0", min_size=1, max_size=4) | st.sampled_from(AWKWARD_NAMES)
RECORDINGS = {
    "count": ("total_count", ["0", "1", "2", "1000"]),
    "occurrence": ("scored_interval", ["+", "0", "yes"]),
    "duration": ("total_duration", ["0", "1.234", "1:30", "12,5"]),
}


def as_csv(rows):
    csv_module.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue()


def holds(first):
    stored = recalculate(first.files)
    assert isinstance(stored, Stored), stored
    assert stored.result == first.result
    again = run(first.files["record.yaml"], files=first.files)
    assert (again.stops, again.report_id, again.result) == ([], first.report_id, first.result)


@st.composite
def worksheets(draw):
    method = draw(st.sampled_from(["fleiss", "cohen", "krippendorff", "ioa"]))
    labels, observers = (draw(st.lists(names, min_size=2, max_size=size, unique=True)) for size in (3, 2))
    ids = draw(st.lists(names, min_size=2, max_size=5, unique=True))
    changes = {"ratings_per_unit": 2} if method == "fleiss" else {}
    data = {
        "layout": "ratings",
        "observers": observers,
        "unit_column": "the id",
        "separator": "comma",
        "real_units": ids,
    }
    if method == "ioa":
        recording = draw(st.sampled_from([*RECORDINGS, "trial"]))
        index, values = RECORDINGS.get(recording, ("trial_by_trial", labels))
        changes = {"recording": recording, "primary_index": index, "codes": labels if recording == "trial" else None}
    else:
        values = [*labels, ""] if method == "krippendorff" else labels
    rows = [[draw(st.sampled_from(values)) for _ in observers] for _ in ids]
    headings = observers
    if method in ("fleiss", "krippendorff") and draw(st.booleans()):
        headings, rows = labels, [list(map(row.count, labels)) for row in rows]
        data |= {"layout": "counts", "observers": None}
    if draw(st.booleans()):
        changes["exclusions"] = [{"unit": ids[0], "reason": "Out of view"}]
        rows[0][0] = draw(st.sampled_from([rows[0][0], "", "unreadable"]))
    table = as_csv([["the id", *headings], *([name, *row] for name, row in zip(ids, rows, strict=True))])
    return run(record(method, labels=labels, data=data, **changes), table)


def test_whatever_computes_makes_attachments_that_give_the_same_result():
    computed = []

    @settings(max_examples=400)
    @given(worksheets())
    def check(worksheet):
        if not worksheet.stopped:
            holds(worksheet)
            computed.append(worksheet.method)

    check()
    assert len(computed) > 50 and len(set(computed)) == 4


def test_numbered_labels_and_a_scenario_with_no_ids():
    counts = "1,2,3\n2,0,0\n1,1,0\n0,0,2\n"
    values = record(labels="123", ratings_per_unit=2, scenarios=[{"name": "If", "file": "if.csv"}])
    holds(run(values, counts, {"if.csv": counts}))


def test_a_filed_report_is_not_held_to_later_questions():
    files = run(record(criterion={"measure": "coefficient", "at_least": "80%"})).files
    files["record.yaml"] = files["record.yaml"].replace(b"80%", b"0.8%")
    assert codes(run(files["record.yaml"], files=files)) == ["record_field"]
    assert recalculate(files).result.criterion_met is True


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"2,3,1,0", b"2,3,1"), (b"2,3,1,0", b"1,3,1,0"), (b"2,3,1,0", b"2,3,1,0.0"), (b"unit,A", b"unit,a")],
)
def test_the_strict_reader_takes_only_what_a_report_holds(old, new):
    files = run().files
    (stop,) = recalculate(files | {"data.csv": files["data.csv"].replace(old, new)})
    assert stop.code == "table_unreadable"
