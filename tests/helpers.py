"""Small records and tables for the tests. All data here are fictional unless a source is named."""

import io
import subprocess
import sys
from pathlib import Path

import openpyxl
import pypdfium2

from worksheet.cli.options import Options
from worksheet.common.sources import InMemory, Source
from worksheet.common.wording import RECORD_KEYS, with_changes
from worksheet.pipeline.from_record import calculate
from worksheet.pipeline.from_table import calculate_tables
from worksheet.record.writing import to_yaml

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_records"
SAMPLE_NAMES = ["fleiss", "observer_files", "cohen", "krippendorff", "ioa", "study", "events", "staff", "round"]
COMMAND = [sys.executable, "-m", "worksheet"]
NO_PANGO = "A PDF needs the Pango library"

BALANCED = [[4, 0, 0], [3, 1, 0], [3, 1, 0], [0, 4, 0], [0, 3, 1], [0, 3, 1], [0, 0, 4], [1, 0, 3]]
RATING_DESIGN = dict.fromkeys(
    ["exclusive_categories", "one_category_per_rating", "independent_units", "unnested", "pool_matches_use"], True
)


def categories(*labels):
    return [{"label": label, "definition": f"The written rule for {label}"} for label in labels]


def record(method="fleiss", *, labels="ABC", design=None, data=None, **changes):
    """A valid record. A change to None removes the key."""
    values = {
        "record_version": 1,
        "method": method,
        "title": "Test probe",
        "analyst": "Analyst 1",
        "verifier": "Verifier 1",
        "observable_construct": "Engagement",
        "unit_of_analysis": "One clip",
        "coding_rule_version": "r2",
        "rater_pool": "Trained technicians",
        "independence_procedure": "Each codes alone",
        "sampling_period": "October 2026",
        "inclusion_rule": "Drawn at random",
        "exclusion_rule": "Out of view",
        "missing_ratings_rule": "use_available" if method == "krippendorff" else "stop",
        "data_version": "d1",
        "decision_consequence": "Review the split clips",
        "design": {"independent_observers": True, "original_ratings": True},
        "data": {"layout": "counts" if method == "fleiss" else "ratings", "file": "data.csv"} | (data or {}),
    }
    if method == "ioa":
        values |= {"operational_definition": "A raised hand", "recording": "count", "primary_index": "total_count"}
    else:
        values["categories"] = categories(*labels)
        values["design"] |= RATING_DESIGN | {"scale": "nominal"}
    values |= {"fleiss": {"ratings_per_unit": 4}, "cohen": {"weights": "none"}}.get(method, {})
    values["design"] |= design or {}
    values["data"] = data if "map" in values["data"] else values["data"]
    values["data"] = {key: value for key, value in values["data"].items() if value is not None}
    return {key: value for key, value in (values | changes).items() if value is not None}


def behaviors(*names, recording="count", index="mean_count_per_interval", **more):
    how = {"recording": recording, "primary_index": index, **more}
    return [{"name": name, "operational_definition": f"The rule for {name}", **how} for name in names]


def study_record(observed, **changes):
    at_the_top = dict.fromkeys(["observable_construct", "operational_definition", "recording", "primary_index"])
    return record("ioa", behaviors=observed, **at_the_top, **changes)


def csv(rows, separator=","):
    return "".join(separator.join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)


def numbered(headings, rows):
    return [["unit", *headings], *([number, *row] for number, row in enumerate(rows, 1))]


COUNTS = csv(numbered("ABC", BALANCED))


def as_bytes(content):
    if isinstance(content, dict):
        content = to_yaml(content)
    return content.encode() if isinstance(content, str) else content


def run(values=None, table=COUNTS, files=None):
    every = {"data.csv": table, **(files or {})}
    files = {name: as_bytes(content) for name, content in every.items() if content is not None}
    return calculate(Source("record.yaml", as_bytes(record() if values is None else values)), InMemory(files))


def result(*args, **kwargs):
    worksheet = run(*args, **kwargs)
    assert worksheet.stops == []
    return worksheet.result


def codes(worksheet):
    assert worksheet.result is None
    return [stop.code for stop in worksheet.stops]


def said(worksheet):
    words = Options({}) if worksheet.source.name == "t.csv" else RECORD_KEYS
    return " ".join(f"{stop.where} {stop.message_in(words)} {stop.fix_in(words)}" for stop in worksheet.stops)


def calc(table, layout="ratings", labels=(), **data):
    data |= {"layout": layout} if layout else {}
    return calculate_tables([Source("t.csv", as_bytes(table))], {"data": data, "labels": list(labels)})


def save(folder, values=None, table=COUNTS, name="record.yaml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "data.csv").write_bytes(as_bytes(table))
    (folder / name).write_bytes(as_bytes(record() if values is None else values))
    return folder / name


def xlsx(at=(1, 1), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.cell(at[0] + down, at[1] + across, cell)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def command(*args, check=False, needs_pango=True, **options):
    done = subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True, timeout=120, **options)
    assert "Traceback" not in done.stderr
    assert not (needs_pango and NO_PANGO in done.stdout + done.stderr), NO_PANGO
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().replace("\ufffe", "-").split()) for page in document]


def settled(values, table, *choices, files=None):
    """The worksheet after each question in turn has had the answer whose text or change holds these words."""
    for words in choices:
        (stop,) = [each for each in run(values, table, files).stops if each.answers][:1]
        answer = next(each for each in stop.answers if words in f"{RECORD_KEYS.words(each.text)} {each.set}")
        values = with_changes(values, answer.set)
    return run(values, table, files)


def headline(worksheet):
    assert worksheet.stops == [], said(worksheet)
    return list(worksheet.result.main_figures().values())[-1]


def calc_rows(rows, **settings):
    return calculate_tables([Source("t.csv", csv(rows).encode())], settings)


def first_answer(worksheet):
    return worksheet.stops[0].answers[0]


def by_first_answers(rows, **settings):
    for _ in range(2):
        if (worksheet := calc_rows(rows, **settings)).stops:
            settings = with_changes(settings, first_answer(worksheet).set)
    return calc_rows(rows, **settings)
