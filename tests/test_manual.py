"""The manual against the product: its commands run, its buttons exist, and its examples give their figures."""

import re
import shlex
import shutil

import pytest
import yaml
from helpers import ROOT, SAMPLES, codes, command, numbered, record, run, xlsx
from sheets import PICTURED

import worksheet
from worksheet.cli.stops import stop_lines
from worksheet.methods.ioa.record import SessionRecord

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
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


def block_in(page, kind):
    return re.search(rf"```{kind}\n(.*?)```", text_of(ROOT / "docs" / page), re.DOTALL)[1]


def weekly_with(folder, right, wrong):
    table = shutil.copytree(SAMPLES / "weekly", folder / "week") / "week.csv"
    table.write_text(text_of(table).replace(right, wrong), encoding="utf-8")
    return table.with_name("record.yaml")


def test_the_quoted_stop_is_real_and_its_answer_gives_the_figure(tmp_path):
    path = weekly_with(tmp_path, "10,3,3\n", "10,3,3\nRetest,2,2\n")
    assert " ".join(block_in("stops.md", "text").split()) in " ".join(
        " ".join(stop_lines(worksheet.check(path))).split()
    )
    path.write_text(text_of(path).replace("week.csv\n", "week.csv\n  ignore_rows: [Retest]\n"), encoding="utf-8")
    assert worksheet.check(path).summary().figures[-1].text == "86.7%"


def test_the_quoted_exclusion_gets_past_a_missing_score(tmp_path):
    path = weekly_with(tmp_path, "5,0,1", "5,0,")
    assert codes(worksheet.check(path)) == ["missing_rating"]
    path.write_text(text_of(path) + block_in("stops.md", "yaml"), encoding="utf-8")
    assert worksheet.check(path).summary().figures[-1].text == "96.3%"


def test_the_quoted_map_reads_the_pictured_sheet():
    values = record("ioa", recording="trial", codes=["I", "P"], primary_index="trial_by_trial")
    made = run(values | yaml.safe_load(block_in("sheets.md", "yaml")), files={"handwashing.csv": PICTURED["across"]})
    assert [each.indices["trial_by_trial"] for each in made.result.sessions] == [0.75, 1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
