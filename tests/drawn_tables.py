"""Honest tables drawn at random, in plain shapes, each with its figure worked out apart from the program."""

import random
from collections import Counter
from fractions import Fraction as F
from itertools import combinations
from statistics import mean
from typing import NamedTuple

NAMES = [
    ["Ana", "Ben", "Cy", "Dee", "Eli"],
    ["Kofi", "Tunde", "Xiu", "Oksana", "Thandiwe"],
    ["KM", "JT", "RL", "DS", "WB"],
    [f"Rater {number}" for number in range(1, 6)],
    ["Okafor", "Nguyen", "Smith", "Haddad", "Kowalski"],
]
LABELS = [
    ["Yes", "No"],
    ["0", "1"],
    ["1", "2"],
    ["1", "2", "3"],
    ["Escape", "Attention", "Tangible"],
    list("ABCD"),
    "xo",
]
MARKS = ["+-", "10", "YN", ("Yes", "No")]


class Drawn(NamedTuple):
    rows: list
    settings: dict
    figure: F | None


def judged(rng, values, observers, units):
    weights = [rng.choice([1, 1, 4, 12]) for _ in values]
    accuracy = rng.choice([0.7, 0.85, 0.95])
    truths = rng.choices(values, weights, k=units)
    return [[truth if rng.random() < accuracy else rng.choice(values) for _ in range(observers)] for truth in truths]


def fleiss_kappa(rows):
    observed = mean(F(one == other) for row in rows for one, other in combinations(row, 2))
    totals = Counter(cell for row in rows for cell in row)
    expected = sum(F(count, totals.total()) ** 2 for count in totals.values())
    return (observed - expected) / (1 - expected) if expected < 1 else None


def laid_out(shape, heading, ids, names, rows):
    if shape == "long":
        each = ((unit, *pair) for unit, row in zip(ids, rows, strict=True) for pair in zip(names, row, strict=True))
        return [[heading, "Observer", "Score"], *each]
    wide = [[heading, *names], *([unit, *row] for unit, row in zip(ids, rows, strict=True))]
    return wide if shape == "wide" else list(zip(*wide, strict=True))


def for_kappa(seed):
    rng = random.Random(seed)
    labels, names = rng.choice(LABELS), rng.choice(NAMES)[: rng.randint(3, 5)]
    rows = judged(rng, labels, len(names), rng.choice([6, 10, 15, 25, 40]))
    heading, form = rng.choice(["Clip", "Video", "Item"]), rng.choice(["{1}", "{0} {1}"])
    ids = [form.format(heading, number) for number in range(1, len(rows) + 1)]
    shape = rng.choice(["wide", "wide", "turned", "long", "counts"])
    if shape == "counts":
        table = laid_out("wide", heading, ids, labels, [list(map(row.count, labels)) for row in rows])
    else:
        table = laid_out(shape, heading, ids, names, rows)
    return Drawn(table, {}, fleiss_kappa(rows))


def for_ioa(seed):
    rng = random.Random(seed)
    recording, names = rng.choice(["count", "trial"]), rng.choice(NAMES)[:2]
    if recording == "count":
        rows = judged(rng, range(1, rng.choice([5, 20])), 2, rng.choice([4, 6, 10, 20]))
        heading, figure = "Session", mean(F(min(row), max(row)) for row in rows)
    else:
        rows = judged(rng, rng.choice(MARKS), 2, rng.choice([5, 10, 20]))
        heading, figure = "Trial", mean(F(one == other) for one, other in rows)
    table = laid_out(rng.choice(["wide", "turned", "long"]), heading, range(1, len(rows) + 1), names, rows)
    return Drawn(table, {"method": "ioa", "recording": recording}, figure)
