"""The manual against the product: its commands run, its buttons exist, and its worked fixes give its figures."""

import re
import shlex
import shutil

import pytest
from helpers import ROOT, SAMPLES, command, csv, numbered, record, run, xlsx

import worksheet
from worksheet.cli.stops import stop_lines
from worksheet.methods.ioa.record import SessionRecord

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = [page for page in PAGES if page.parent.name == "guides"]
TYPED_FOR_A_TODO = {
    "verifier": "Someone else", "scale": "nominal", "weights": "none", "primary_index": "interval_by_interval",
    "interval_length": "10", "session_length": "5:00", "missing_ratings_rule": "stop",
}  # fmt: skip


def text_of(page):
    return page.read_text(encoding="utf-8")


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", text_of(page), re.DOTALL)
    lines = (shlex.split(line, comments=True) for block in blocks for line in block.splitlines())
    return [words[1:] for words in lines if words[:1] == ["worksheet"]]


def a_users_files(folder, page, sample_pdf):
    """Those that the manual calls by name, and does not make itself."""
    ratings = xlsx(Sheet1=numbered(["Ana", "Ben", "Cy"], ["AAA", "ABB", "BBB", "BAB", "AAB"]))
    week = xlsx(Sheet1=[line.split(",") for line in text_of(SAMPLES / "weekly" / "week.csv").splitlines()])
    for name, content in {"data.xlsx": ratings, "ratings.xlsx": ratings, "week.xlsx": week}.items():
        (folder / name).write_bytes(content)
    for table in (*SAMPLES.glob("study/*.csv"), *SAMPLES.glob("events/*.csv")):
        shutil.copy(table, folder)
    for name in ("records", "case"):
        shutil.copytree(SAMPLES / "fleiss", folder / name)
    if "verify report.pdf" in text_of(page):
        (folder / "reports").mkdir()
        for name in ("report.pdf", "reports/report.pdf"):
            (folder / name).write_bytes(sample_pdf("fleiss"))


def fill_in(path):
    lines = text_of(path).splitlines()
    typed = (line.replace("TODO", TYPED_FOR_A_TODO.get(line.split(":")[0].strip(), "yes")) for line in lines)
    path.write_text("\n".join(typed), encoding="utf-8")


@pytest.mark.parametrize("page", list(filter(commands_in, PAGES)), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_commands_run_in_their_order(page, tmp_path, sample_pdf):
    a_users_files(tmp_path, page, sample_pdf)
    printed = ""
    for words in (each for each in commands_in(page) if each != ["serve"]):  # it never ends, and has tests of its own
        printed += command(*words, cwd=tmp_path, check=True).stdout
        if {"--from", "--based-on"} & set(words):
            fill_in(tmp_path / words[1] / "record.yaml")
        if "--based-on" in words:
            shutil.copy(SAMPLES / "clinic" / "client-a" / "intervals.csv", tmp_path / words[1])
    for figure in re.findall(r"\d+\.\d%|0\.\d{3}", text_of(page)) if page in GUIDES else ():
        assert figure in printed


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_what_a_guide_says_to_press_is_on_the_page(guide):
    page = " ".join(map(text_of, (*(ROOT / "templates" / "web").iterdir(), *(ROOT / "worksheet" / "web").glob("*.py"))))
    page += " ".join(field.title or "" for field in SessionRecord.model_fields.values())
    names = [" ".join(each.split()) for each in re.findall(r"\*\*(.*?)\*\*", text_of(guide), re.DOTALL)]
    assert names and [name for name in names if name not in page] == []


def printed_stops(sheet):
    return " ".join(" ".join(stop_lines(sheet)).split())


def is_quoted_in_the_fixes(sheet):
    quoted = re.findall(r"```text\n(.*?)```", text_of(ROOT / "docs" / "fixing.md"), re.DOTALL)
    return any(" ".join(block.split()) in printed_stops(sheet) for block in quoted)


EXCLUDED = "exclusions:\n  - unit: 5\n    reason: The BCBA was called to the door\n"
FIXES = [
    ("record.yaml", "October 6, 2026", "Week 6: mornings", ("Week 6: mornings", '"Week 6: mornings"'), "86.7%"),
    ("record.yaml", "analyst:", "analist:", ("analist:", "analyst:"), "86.7%"),
    ("record.yaml", "original_ratings: yes", "original_ratings: no", None, None),
    ("week.csv", "10,3,3\n", "10,3,3\nRetest,2,2\n",
     ("week.csv\n", "week.csv\n  ignore_rows: [Retest]\n"), "86.7%"),
    ("week.csv", "3,3,2", "3,3,two", None, None),
    ("week.csv", "5,0,1", "5,0,", ("design:", f"{EXCLUDED}design:"), "96.3%"),
]  # fmt: skip


@pytest.mark.parametrize(("file", "right", "wrong", "fix", "figure"), FIXES)
def test_a_worked_fix_quotes_the_real_stop_and_leads_to_its_figure(file, right, wrong, fix, figure, tmp_path):
    folder = shutil.copytree(SAMPLES / "weekly", tmp_path / "week")
    (folder / file).write_text(text_of(folder / file).replace(right, wrong), encoding="utf-8")
    path = folder / "record.yaml"
    assert is_quoted_in_the_fixes(worksheet.check(path))
    if fix:
        path.write_text(text_of(path).replace(*fix), encoding="utf-8")
        assert worksheet.check(path).summary().figures[-1].text == figure


def test_the_undefined_kappa_is_quoted_as_it_is_printed():
    values = record("cohen", labels=["On task", "Off task"], data={"file": "ratings.csv"})
    table = csv(numbered(["Ana", "Ben"], [["On task"] * 2] * 5))
    assert is_quoted_in_the_fixes(run(values, files={"ratings.csv": table}))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
