"""Measures the product against baseline.py, on the same tables in the same run. Linux only.

Usage: python benchmarks/run.py [GROUP...] [--repeats N] [--reports N]
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import workloads

import worksheet

WORKSHEET = [sys.executable, "-m", "worksheet"]


def measure(command):
    """CPU seconds, and peak memory in MB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def baseline(record):
    return [sys.executable, Path(__file__).parent / "baseline.py", record.parent / "data.csv", record.parent / "b.pdf"]


def report(record):
    record.with_suffix(".pdf").unlink(missing_ok=True)
    return [*WORKSHEET, "report", record]


def medians(repeats, **commands):
    """The commands take turns, so that a slow spell of the machine falls on them all."""
    runs = [{name: measure(command()) for name, command in commands.items()} for _ in range(repeats)]
    cpu = {name: statistics.median(run[name][0] for run in runs) for name in commands}
    return cpu, {name: max(run[name][1] for run in runs) for name in commands}


def show(work, value, against, target, at_least=False):
    ratio = value / against
    met = ratio >= target if at_least else ratio <= target
    bound = f"at {'least' if at_least else 'most'} {target}"
    print(
        f"| {work} | {value:.3g} | {against:.3g} | {ratio:.2f} | {bound} | {'met' if met else 'MISSED'} |", flush=True
    )


def small(folder, options):
    record, note = workloads.counts(folder / "40", 40), workloads.sessions(folder / "note", 1, 60)
    cpu, _ = medians(
        options.repeats,
        baseline=lambda: baseline(record),
        report=lambda: report(record),
        verify=lambda: [*WORKSHEET, "verify", record.with_suffix(".pdf")],
        check=lambda: [*WORKSHEET, "check", record],
        calc=lambda: [*WORKSHEET, "calc", record.parent / "data.csv", "--layout", "counts"],
        note=lambda: report(note),
    )
    for name, target in (("report", 0.6), ("check", 0.2), ("calc", 0.2), ("verify", 0.35)):
        show(f"`{name}`, Fleiss' kappa of 40 units (s)", cpu[name], cpu["baseline"], target)
    show("The one-page IOA note, 60 intervals (s)", cpu["note"], cpu["baseline"], 0.5)


def page(folder, options):
    """The server's CPU time, with a workbook of 10,000 ratings loaded. A mean takes in the rare garbage collection."""
    from worksheet.__main__ import set_up
    from worksheet.common.sources import Source
    from worksheet.web.app import create_app
    from worksheet.web.draft import Draft
    from worksheet.web.opening import with_uploads

    record, data = workloads.counts(folder / "40", 40), workloads.workbook(folder / "book", 10_000).parent / "data.xlsx"
    against = medians(options.repeats, baseline=lambda: baseline(record))[0]["baseline"]
    client, draft = create_app().test_client(), with_uploads(Draft(), [Source(data.name, data.read_bytes())])
    draft.recorded, sheet = "categories", 'data.xlsx, sheet "Sheet"'

    def timed(action, **fields):
        start = time.process_time()
        response = client.post("/", data={"draft": draft.model_dump_json(), "action": json.dumps(action), **fields})
        if "Is this what was done" not in response.text:
            sys.exit("Failed: the page has no reading")
        return time.process_time() - start

    set_up()  # as `worksheet serve` is
    timed(["update"])
    changes = {
        "that leaves the figure as it is": [timed(["update"]) for _ in range(3)],
        "to a column's mark": [timed(["mark", sheet, "not_data"], selection=f"{each}:{each}") for each in "CDE"],
        "to a cell": [
            timed(["update"], sheet=sheet, edits=json.dumps([[f"C{row}", "Off-task"]])) for row in range(5, 25)
        ],
    }
    for change, times in changes.items():
        show(f"A change on the page, with 10,000 cells, {change} (s)", statistics.mean(times), against, 0.1)


def browser(folder, options):
    """Wall time, from opening the built file until its first page is there."""
    from playwright.sync_api import sync_playwright

    times = []
    for _ in range(options.repeats):
        with sync_playwright() as playwright:
            tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            start = time.perf_counter()
            tab.goto((Path(__file__).resolve().parent.parent / "dist" / "aba-worksheet.html").as_uri())
            tab.locator("form").wait_for()
            times.append(time.perf_counter() - start)
    show("The browser edition's start in Chromium, against the limit (s)", statistics.median(times), 8, 1)


def large(folder, options):
    thousand, most = workloads.counts(folder / "1000", 1000, 8), workloads.counts(folder / "10000", 10_000, 8)
    few, many = workloads.workbook(folder / "few", 10_000), workloads.workbook(folder / "many", 100_000)
    cpu, memory = medians(
        options.repeats,
        baseline=lambda: baseline(thousand),
        thousand=lambda: report(thousand),
        most=lambda: report(most),
        few=lambda: [*WORKSHEET, "check", few],
        many=lambda: [*WORKSHEET, "check", many],
    )
    show(
        "`report`, 1,000 units of 8 categories, against the baseline on them (s)",
        cpu["thousand"],
        cpu["baseline"],
        0.15,
    )
    show("`report`, 10,000 units, against 1,000 (s)", cpu["most"], cpu["thousand"], 10)
    show("`report`, 10,000 units, peak memory against the limit (MB)", memory["most"], 200, 1)
    show("`check`, a workbook of 100,000 ratings, against 10,000 (s)", cpu["many"], cpu["few"], 10)


def studies(folder, options):
    record = workloads.counts(folder / "40", 40)
    for kind, make, target in (("intervals", workloads.study, 1.1), ("events", workloads.events, 1.4)):
        few, many = (partial(report, make(folder / f"{kind}{count}", count)) for count in (30, 300))
        cpu, memory = medians(options.repeats, baseline=lambda: baseline(record), few=few, many=many)
        show(f"A study of 3 clients' 3 behaviors in 30 sessions, as {kind} (s)", cpu["few"], cpu["baseline"], target)
        show("The same in 300 sessions, peak memory against the limit (MB)", memory["many"], 300, 1)
    long, year = workloads.study(folder / "long", 370), workloads.clinic_log(folder / "year")
    cpu, memory = medians(
        options.repeats,
        baseline=lambda: baseline(record),
        long=lambda: [*WORKSHEET, "check", long],
        year=lambda: report(year),
    )
    show("`check`, a study of 100,000 intervals (s)", cpu["long"], cpu["baseline"], 1.5)
    show("The roster of a year's log, 30,000 rows in a workbook (s)", cpu["year"], cpu["baseline"], 3)
    show("That roster, peak memory against the limit (MB)", memory["year"], 300, 1)


def timed_batch(folder):
    start = time.perf_counter()
    measure([*WORKSHEET, "batch", folder / "in", "-o", folder / "out", "--jobs", "2", "--json"])
    return time.perf_counter() - start


def baseline_rate(records):
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(measure, map(baseline, records)))
    return len(records) / (time.perf_counter() - start)


def batch(folder, options):
    records = [workloads.counts(folder / "in" / str(n), (8, 40)[n % 2], seed=n) for n in range(options.reports)]
    before = baseline_rate(records[:12])
    first, second = timed_batch(folder), timed_batch(folder)
    rate = (before + baseline_rate(records[:12])) / 2
    show(
        f"`batch` of {len(records):,}, against the baseline two at a time (reports/s)",
        len(records) / first,
        rate,
        6,
        True,
    )
    show("`batch`, an unchanged second run, against the first (s)", second, first, 0.2)


def main():
    groups = {"small": small, "large": large, "studies": studies, "page": page, "browser": browser, "batch": batch}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(groups), metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--reports", type=int, default=60)
    options = parser.parse_args()
    # Only the tests' libraries bring defusedxml, with which openpyxl reads a workbook at half the speed.
    os.environ["OPENPYXL_DEFUSEDXML"] = "False"
    compileall.compile_dir(Path(worksheet.__file__).parent, quiet=1)  # as an install does
    print("| Work | Measured | Against | Ratio | Target | Outcome |\n|---|---|---|---|---|---|")
    for name in options.groups:
        with tempfile.TemporaryDirectory() as folder:
            groups[name](Path(folder), options)


if __name__ == "__main__":
    main()
