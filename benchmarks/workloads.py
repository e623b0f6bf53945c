"""Seeded, fictional records for the benchmark."""

import datetime
import itertools
import random
from pathlib import Path

import openpyxl
import yaml

SAMPLES = Path(__file__).parent.parent / "sample_records"
LABELS = ["Engaged", "Off-task", "Disruptive", "Waiting", "Transition", "Play", "Request", "Other"]


def _record(folder, sample, **changes):
    record = yaml.load((SAMPLES / sample / "record.yaml").read_text(), yaml.BaseLoader) | changes
    folder.mkdir(parents=True)
    (folder / "record.yaml").write_text(yaml.safe_dump({key: value for key, value in record.items() if value}))
    return folder / "record.yaml"


def _ratings(units, labels, seed):
    """Four observers, each of whom gives the unit's true category seven times in ten, and otherwise any."""
    rng = random.Random(seed)
    for _ in range(units):
        truth = rng.choice(labels)
        yield [truth if rng.random() < 0.7 else rng.choice(labels) for _ in range(4)]


def _fleiss(folder, labels, data):
    categories = [{"label": label, "definition": f"Meets the written rule for {label}. " * 4} for label in labels]
    return _record(folder, "fleiss", categories=categories, data=data, scenarios=None)


def counts(folder, units, categories=3, seed=0):
    labels = LABELS[:categories]
    record = _fleiss(folder, labels, {"layout": "counts", "file": "data.csv"})
    rows = [[unit, *map(row.count, labels)] for unit, row in enumerate(_ratings(units, labels, seed), 1)]
    (folder / "data.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in [["unit", *labels], *rows]))
    return record


def workbook(folder, ratings):
    record = _fleiss(folder, LABELS[:3], {"layout": "ratings", "file": "data.xlsx"})
    book = openpyxl.Workbook()
    book.active.append(["unit", "Obs A", "Obs B", "Obs C", "Obs D"])
    for unit, row in enumerate(_ratings(ratings // 4, LABELS[:3], 0), 1):
        book.active.append([unit, *row])
    book.save(folder / "data.xlsx")
    return record


def sessions(folder, count, intervals):
    data = {"layout": "ratings", "file": "data.csv"}
    record = _record(folder, "ioa", data=data, exclusions=None, sessions_conducted={"Baseline": 60, "DRL": 120})
    rng, lines = random.Random(0), ["session,phase,interval,Primary,Secondary"]
    for session in range(1, count + 1):
        for interval in range(1, intervals + 1):
            seen = rng.randrange(4)
            phase = "Baseline" if session <= count // 3 else "DRL"
            lines.append(f"{session},{phase},{interval},{seen},{seen + (rng.random() < 0.15)}")
    (folder / "data.csv").write_text("\n".join(lines))
    return record


def study(folder, sessions):
    """3 participants and 3 behaviors, in sessions of 30 intervals, a third of which have a second observer."""
    data = {"layout": "long", "file": "data.csv", "participant_column": "Learner"}
    record = _record(folder, "study", data=data, interval_length=10)
    rng, lines = random.Random(0), ["Learner,Session,Phase,Observer,Interval,Aggression,Self-injury,Crying"]
    for learner, session in itertools.product(("P1", "P2", "P3"), range(1, sessions + 1)):
        start = f"{learner},{session},{('Baseline', 'Treatment')[(session - 1) * 4 // sessions % 2]}"
        rows = [[rng.randrange(4), rng.randrange(3), rng.randrange(10)] for _ in range(30)]
        lines += [f"{start},Ana,{at},{a},{b},{c}" for at, (a, b, c) in enumerate(rows, 1)]
        for at, row in enumerate(rows if session % 3 == 0 else (), 1):
            a, b, c = (value + (rng.random() < 0.3) for value in row)
            lines.append(f"{start},{('Ben', 'Cy')[session % 2]},{at},{a},{b},{c}")
    (folder / "data.csv").write_text("\n".join(lines))
    return record


def events(folder, sessions):
    """The same study, as 20 events of each behavior in sessions of 10 minutes."""
    data = {"layout": "events", "file": "data.csv", "participant_column": "Learner"}
    behaviors = [
        {"name": name, "operational_definition": f"The rule for {name}", "recording": recording, "primary_index": index}
        for name, recording, index in (
            ("Aggression", "count", "mean_count_per_interval"),
            ("Self-injury", "count", "time_window"),
            ("Crying", "duration", "mean_duration_per_interval"),
        )
    ]
    record = _record(folder, "events", data=data, behaviors=behaviors, session_length=600)
    rng, lines = random.Random(0), ["Learner,Session,Phase,Observer,Behavior,Start,Stop"]
    for learner, session in itertools.product(("P1", "P2", "P3"), range(1, sessions + 1)):
        start = f"{learner},{session},{('Baseline', 'Treatment')[(session - 1) * 4 // sessions % 2]}"
        times = [(each, 30 * at + rng.uniform(3, 15)) for each in behaviors for at in range(20)]
        for observer in ["Ana", ("Ben", "Cy")[session % 2]][: 1 + (session % 3 == 0)]:
            for each, time in times:
                own = time + (0 if observer == "Ana" else rng.uniform(-2.4, 2.4))
                stop = f"{own + 9:.2f}" if each["recording"] == "duration" else ""
                lines.append(f"{start},{observer},{each['name']},{own:.2f},{stop}")
    (folder / "data.csv").write_text("\n".join(lines))
    return record


def clinic_log(folder, staff=60, clients=40, days=250):
    """A workbook with a row for each session and behavior. A supervisor also counts in one session of 15."""
    rng, behaviors = random.Random(1), ["Aggression", "Mands", "Elopement"]
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Date", "Client", "RBT", "Supervisor", "Behavior", "RBT Count", "Supervisor Count"])
    for day, client in itertools.product(range(days), range(clients)):
        when = datetime.date(2026, 1, 5) + datetime.timedelta(day // 5 * 7 + day % 5)
        who, checker = rng.randrange(staff), rng.randrange(6) if rng.random() < 1 / 15 else None
        for behavior in behaviors:
            count = rng.randrange(8, 30)
            other = None if checker is None else count + rng.choice([0, 0, 1, -1, who % 7])
            names = [f"Technician {who + 1}", None if checker is None else f"Analyst {checker + 1}"]
            sheet.append([when, f"C{client + 1:02}", *names, behavior, count, other])
    folder.mkdir(parents=True)
    book.save(folder / "data.xlsx")
    entry = {
        "file": "data.xlsx",
        "table_at": "Date",
        "scores": ["RBT Count", "Supervisor Count"],
        "participant": {"column": "Client"},
        "behavior": {"column": "Behavior"},
        "session": [{"column": "Date"}, {"column": "RBT"}],
        "observer": {"heading": 1},
        "names_in": {"RBT Count": "RBT", "Supervisor Count": "Supervisor"},
    }
    how = {"recording": "count", "primary_index": "total_count"}
    values = {
        "record_version": 1,
        "method": "ioa",
        "analyst": "Analyst 1",
        "behaviors": [{"name": name, "operational_definition": f"The rule for {name}", **how} for name in behaviors],
        "supervisors": [f"Analyst {number}" for number in range(1, 7)],
        "check_every": 30,
        "design": {"independent_observers": True, "original_ratings": True},
        "data": {"map": [entry]},
        "criterion": {"at_least": "80%"},
    }
    (folder / "record.yaml").write_text(yaml.safe_dump(values), encoding="utf-8")
    return folder / "record.yaml"
