"""Measures the product against baseline.py, on the same tables in the same run. Linux only.

Usage: python benchmarks/run.py [GROUP...] [--repeats N] [--reports N]
"""

import argparse
import compileall
import json
import os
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
    record, ioa = workloads.counts(folder / "40", 40), workloads.sessions(folder / "ioa", 60, 60)
    cpu, _ = medians(
        options.repeats,
        baseline=lambda: baseline(record),
        report=lambda: report(record),
        verify=lambda: [*WORKSHEET, "verify", record.with_suffix(".pdf")],
        check=lambda: [*WORKSHEET, "check", record],
        calc=lambda: [*WORKSHEET, "calc", record.parent / "data.csv", "--layout", "counts"],
        ioa=lambda: report(ioa),
    )
    for name, target in (("report", 0.6), ("check", 0.2), ("calc", 0.2), ("verify", 0.35)):
        show(f"`{name}`, 40 units, against the baseline (s)", cpu[name], cpu["baseline"], target)
    show("IOA `report`, 60 sessions of 60, against 40 units of Fleiss (s)", cpu["ioa"], cpu["report"], 3)
    preview, role = on_the_page(record, workloads.workbook(folder / "ratings", 160))
    show("The page's preview, 40 units, against the baseline (s)", preview, cpu["baseline"], 0.1)
    show("A mark on a column, on the page, a workbook of 160 ratings (s)", role, cpu["baseline"], 0.1)


def on_the_page(*records):
    """The server's CPU time for the preview of the first, and for a mark on a column of the second."""
    from worksheet.common.sources import Source
    from worksheet.web.app import create_app
    from worksheet.web.draft import Draft
    from worksheet.web.opening import with_uploads
    from worksheet.web.page import Page

    client = create_app().test_client()
    actions = (["go", "report"], ["mark", 'data.xlsx, sheet "Sheet"', "not_data"])
    for record, action, sign in zip(records, actions, ("srcdoc", "Is this what was done"), strict=True):
        files = [record, *record.parent.glob("data.*")]
        draft = with_uploads(Draft(), [Source(each.name, each.read_bytes()) for each in files])
        draft.confirmed.append(Page(draft).statement)
        draft.view.selection, times = "E:E", []
        if "mark" in action:
            del draft.record["ratings_per_unit"]
        for _ in range(11):
            start = time.process_time()
            response = client.post("/", data={"draft": draft.model_dump_json(), "action": json.dumps(action)})
            times.append(time.process_time() - start)
            if sign not in response.text:
                sys.exit("Failed: the page shows no figure")
        yield statistics.median(times[1:])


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
    show("`report`, 1,000 units of 8 categories, against the baseline (s)", cpu["thousand"], cpu["baseline"], 0.2)
    show("`report`, 10,000 units, against 1,000 (s)", cpu["most"], cpu["thousand"], 10)
    show("`report`, 10,000 units, peak memory against the limit (MB)", memory["most"], 200, 1)
    show("`check`, a workbook of 100,000 ratings, against 10,000 (s)", cpu["many"], cpu["few"], 10)


def studies(folder, options):
    record = workloads.counts(folder / "40", 40)
    for kind, make in (("intervals", workloads.study), ("events", workloads.events)):
        few, many = (partial(report, make(folder / f"{kind}{count}", count)) for count in (30, 300))
        cpu, memory = medians(options.repeats, baseline=lambda: baseline(record), few=few, many=many)
        show(
            f"9 series of 30 sessions, as {kind}, against the baseline's 40 units (s)", cpu["few"], cpu["baseline"], 2.5
        )
        show("The same with 300 sessions, against 30 (s)", cpu["many"], cpu["few"], 6)
        show("The same with 300 sessions, peak memory against the limit (MB)", memory["many"], 500, 1)


def rounds(folder, options):
    record, year = workloads.counts(folder / "40", 40), workloads.clinic_log(folder / "year")
    note = workloads.sessions(folder / "note", 1, 60)
    cpu, memory = medians(
        options.repeats, baseline=lambda: baseline(record), year=lambda: report(year), note=lambda: report(note)
    )
    show("The one-page note, 60 intervals, against the baseline's 40 units (s)", cpu["note"], cpu["baseline"], 0.5)
    show("The roster of a year's log, 30,000 rows, against the same (s)", cpu["year"], cpu["baseline"], 3)
    show("That roster, peak memory against the limit (MB)", memory["year"], 300, 1)


def workers_memory(pid):
    """Resident MB of a process's children."""
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return sum(int(Path(f"/proc/{child}/statm").read_text().split()[1]) for child in children) * 4 / 1024
    except OSError:
        return 0


def timed_batch(folder):
    start, memory = time.perf_counter(), []
    command = [*WORKSHEET, "batch", folder / "in", "-o", folder / "out", "--jobs", "2"]
    process = subprocess.Popen([*command, "--json"], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        memory.append(workers_memory(process.pid))
        time.sleep(0.1)
    if process.returncode:
        sys.exit("Failed: batch")
    return time.perf_counter() - start, memory


def baseline_rate(records):
    start = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(measure, map(baseline, records)))
    return len(records) / (time.perf_counter() - start)


def batch(folder, options):
    records = [workloads.counts(folder / "in" / str(n), (8, 40)[n % 2], seed=n) for n in range(options.reports)]
    before = baseline_rate(records[:12])
    first, memory = timed_batch(folder)
    second, _ = timed_batch(folder)
    rate = (before + baseline_rate(records[:12])) / 2
    show(
        f"`batch` of {len(records):,}, against the baseline two at a time (reports/s)",
        len(records) / first,
        rate,
        4,
        True,
    )
    show("`batch`, an unchanged second run, against the first (s)", second, first, 0.2)
    fifth = len(memory) // 5
    show(
        "`batch`, workers' peak memory, last fifth against second (MB)",
        max(memory[-fifth:]),
        max(memory[fifth : 2 * fifth]),
        1.1,
    )


def main():
    groups = {"small": small, "large": large, "studies": studies, "rounds": rounds, "batch": batch}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(groups), metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--reports", type=int, default=1000)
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
