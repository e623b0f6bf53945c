"""A table with nothing wrong in it should get no question."""

import random

import pytest
from helpers import calc, csv, record, run

LABELS = [["Yes", "No"], ["0", "1"], ["1", "2", "3"], list("12345"), ["On task", "Off task", "Away"], list("ABCD")]
NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"]
TABLES = 600
NOT_QUESTIONS = {"expected_agreement_one", "no_units"}


def ratings(rng, values, observers):
    """Small or large, even or skewed, poor or nearly perfect, and with observers of unequal skill."""
    weights = [rng.choice([1, 4, 20]) if rng.random() < 0.5 else 1 for _ in values]
    accuracy = rng.choice([0.5, 0.7, 0.85, 0.95, 0.99])
    skills = [min(1, accuracy + rng.uniform(-0.05, 0.05)) for _ in range(observers)]
    truths = rng.choices(values, weights, k=rng.choice([3, 4, 5, 6, 8, 10, 15, 20, 30, 60]))
    return [[truth if rng.random() < skill else rng.choice(values) for skill in skills] for truth in truths]


def with_ids(rng, headings, rows):
    form = rng.choice([None, "{}", "{}", "Clip {}"])
    if form is None:
        return [headings, *rows]
    return [["Clip", *headings], *([form.format(number), *row] for number, row in enumerate(rows, 1))]


def in_categories(rng, method):
    labels = rng.choice(LABELS)
    names = NAMES[: 2 if method == "cohen" else rng.randint(2, 6)]
    rows = ratings(rng, labels, len(names))
    layout = rng.choice(["ratings", "ratings", "long", "observer_rows", "counts"][: 4 if method == "cohen" else 5])
    if method == "krippendorff":
        rows = [[cell if rng.random() < 0.85 or at < 2 else "" for at, cell in enumerate(row)] for row in rows]
    if method == "calc" and layout != "counts":
        layout = "ratings"
    if layout == "counts":
        headings = [f"Code {label}" for label in labels]
        table, labels = with_ids(rng, headings, [list(map(row.count, labels)) for row in rows]), headings
    elif layout == "long":
        table = [["Clip", "Observer", "Rating"]]
        table += [
            [n, name, cell] for n, row in enumerate(rows, 1) for name, cell in zip(names, row, strict=True) if cell
        ]
    elif layout == "observer_rows":
        table = zip(["Observer", *names], *([f"Clip {n}", *row] for n, row in enumerate(rows, 1)), strict=True)
    else:
        table = with_ids(rng, names, rows)
    if method == "calc":
        return calc(csv(table), layout)
    size = {"ratings_per_unit": len(names)} if method == "fleiss" else {}
    return run(record(method, labels=labels, data={"layout": layout}, **size), csv(table))


def in_sessions(rng, _method):
    recording, index, values = rng.choice([
        ("count", "total_count", range(rng.choice([2, 4, 15]))),
        ("occurrence", "scored_interval", rng.choice(["+-", "10"])),
        ("duration", "total_duration", range(0, 200, 5)),
    ])  # fmt: skip
    sessions = [ratings(rng, values, 2) for _ in range(rng.choice([1, 1, 3, 8]))]
    table = [["Session", "Interval", "Ana", "Ben"]]
    table += [[session, n, *row] for session, rows in enumerate(sessions, 1) for n, row in enumerate(rows, 1)]
    kept = rng.choice([(0, 1, 2, 3), (0, 2, 3)] if len(sessions) > 1 else [(1, 2, 3), (2, 3)])
    return run(record("ioa", recording=recording, primary_index=index), csv([row[at] for at in kept] for row in table))


@pytest.mark.parametrize("method", ["fleiss", "cohen", "krippendorff", "calc", "ioa"])
def test_at_most_2_in_100_clean_tables_get_a_question(method):
    rng, make = random.Random(method), in_sessions if method == "ioa" else in_categories
    worksheets = [make(rng, method) for _ in range(TABLES)]
    asked = [each.stops[0].message for each in worksheets if {stop.code for stop in each.stops} - NOT_QUESTIONS]
    assert sum(not each.stopped for each in worksheets) > 0.8 * TABLES
    assert len(asked) <= 0.02 * TABLES, asked
