"""Every template's output, against a copy that was read and found right.

After a change that is meant, run `python3 scripts/test.py --renew-references`, and read the diff before committing.
"""

import re
import tempfile
from pathlib import Path

import pytest
from awkward import AWKWARD, FURTHER, sessions
from helpers import COUNTS, ROOT, SAMPLE_NAMES, SAMPLES, csv, numbered, record, run
from visit import Visit

import worksheet
from worksheet.render import html
from worksheet.version import VERSION
from worksheet.workspace.batch.entry import Entry
from worksheet.workspace.batch.index import write_index

REFERENCE = ROOT / "tests" / "reference"
AT_LEAST_HALF = {"measure": "coefficient", "at_least": "0.5"}
IOA_80 = {"measure": "observed_agreement", "at_least": "80%"}


def sample(name):
    return worksheet.check(SAMPLES / name / "record.yaml")


def ioa(rows, **changes):
    return run(record("ioa", **changes), csv(numbered(["Ana", "Ben"], rows)))


REPORTS = {name: lambda name=name: sample(name) for name in SAMPLE_NAMES} | {
    "fleiss-met": lambda: run(
        record(criterion=AT_LEAST_HALF, further_analysis=FURTHER, exclusions=[{"unit": 9, "reason": "Glare"}]),
        COUNTS + "9,4,0,0\n",
    ),
    "fleiss-grouped": AWKWARD["many-units"],
    "cohen-unweighted": lambda: run(
        record("cohen", labels="AB", criterion=AT_LEAST_HALF),
        csv(numbered(["Ana", "Ben"], ["AA"] * 4 + ["AB"] * 3 + ["BA"] + ["BB"] * 2)),
    ),
    "alpha-counts": lambda: run(
        record("krippendorff", data={"layout": "counts"}), "unit,A,B,C\n1,2,0,0\n2,1,2,0\n3,0,0,3\n4,0,1,0\n"
    ),
    "ioa-reversal": AWKWARD["reversal"],
    "ioa-one-session": lambda: ioa([(3, 2), (0, 0), (2, 2), (1, 0), (0, 3)], criterion=IOA_80),
    "ioa-durations": lambda: ioa(
        [("1:30", 75), (12.5, 10), (40, 55), (0, 0)], recording="duration", primary_index="total_duration"
    ),
    "ioa-trials": lambda: ioa(["II", "PP", "EP"], recording="trial", primary_index="trial_by_trial", codes=list("IPE")),
    "ioa-compact": lambda: run(
        record("ioa", recording="occurrence", primary_index="scored_interval", criterion=IOA_80),
        sessions(8, 32, lambda rng: rng.choice("+--")),
    ),
}


def index_page():
    with tempfile.TemporaryDirectory() as name:
        out = Path(name)
        stopped = Entry(record="a.yaml", status="stopped", reason="No table.", output=out / "a.stopped.pdf")
        computed = Entry(
            record="b.yaml", status="computed", title="Probe", method="Fleiss' kappa", size="8 units",
            figures={"Observed agreement": "68.8%", "Fleiss' kappa": "0.528"}, criterion="Criterion met",
            warnings=["Nobody used C."], report_id="1234", output=out / "b.pdf",
        )  # fmt: skip
        write_index(out, [stopped, computed], ["old.pdf"])
        return (out / "index.html").read_text(encoding="utf-8")


def reported():
    return Visit().drop({"r.yaml": record(), "data.csv": COUNTS}).press("Yes, show the agreement")


PAGES = {
    **{f"report-{name}": lambda made=made: html.report_html(made()) for name, made in REPORTS.items()},
    "notice": lambda: html.notice_html(run(record(design={"unnested": False}), COUNTS.replace("2,3,1,0", "2,3,2,0"))),
    "blank-counts": lambda: html.blank_html(run(), 3),
    "blank-ioa": lambda: html.blank_html(sample("ioa"), 3),
    "index": index_page,
    "web-start": lambda: Visit().page,
    "web-recorded": lambda: Visit().paste(COUNTS).page,
    "web-figure": lambda: Visit().paste(COUNTS).press("For kappa").press("Yes, show the agreement").page,
    "web-question": lambda: Visit().paste("Clip,X,Y\nExample,A,A\n1,A,A\n2,B,B\n3,A,B\n").press("For kappa").page,
    "web-counts": lambda: Visit().press("Type counts for kappa").page,
    "web-step": lambda: reported().press("The design").page,
    "web-report": lambda: reported().press("The report").page,
    "web-verify": lambda: (
        Visit("/verify").drop({"r.pdf": (ROOT / "tests/fixtures/format-1-fleiss.pdf").read_bytes()}).page
    ),
    "web-quit": lambda: Visit().press("Quit").page,
    "web-error": lambda: Visit("/nowhere").page,
}


def comparable(page):
    """Without the embedded fonts and the running release's number, which are not the templates' work."""
    page = re.sub(r"<style>.*?</style>", "<style></style>", page, flags=re.DOTALL)
    return page.replace(f"aba-worksheet {VERSION}", "aba-worksheet VERSION") + "\n"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_as_its_reference(name, request):
    page, path = comparable(PAGES[name]()), REFERENCE / f"{name}.html"
    if request.config.getoption("--renew-references"):
        path.write_text(page, encoding="utf-8", newline="\n")
    assert page.splitlines() == path.read_text(encoding="utf-8").splitlines()


def test_every_template_is_behind_some_reference():
    jinja = html.environment()
    jinja.cache.clear()
    for make in PAGES.values():
        make()
    assert {template.name for template in jinja.cache.values()} == set(jinja.list_templates(["html"]))
