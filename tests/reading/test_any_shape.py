"""Known observations, with each key in a random place, come back at once or by one of a question's answers."""

import io
import random
from dataclasses import dataclass
from itertools import groupby, product

import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

from worksheet.common.sources import Source
from worksheet.pipeline.from_table import calculate_tables

IN_THE_TABLE, AROUND_IT = ("column", "heading"), ("label", "title", "tab", "file")
HEADINGS = {"participant": "Client", "behavior": "Behavior", "session": "Date", "observer": "Observer"}
NAMES = {
    "participant": [["Client A", "Client B"]],
    "behavior": [["Aggression", "Elopement"], ["Screaming", "Hitting", "Biting"]],
    "session": [["2026-10-05", "2026-10-07", "2026-10-12"], ["Session 1", "Session 2"]],
    "observer": [["KM", "AR"], ["Primary", "Secondary"], ["Observer 1", "Observer 2"], ["Maria Diaz", "Tom Reed"]],
}
CELLS = {"occurrence": ["-", "+"], "count": [0, 1, 2, 3, 4], "trial": ["I", "V", "G", "FP"]}
EXTRAS = ("title", "totals", "notes", "legend", "merged", "across")


@dataclass
class Shape:
    recording: str
    places: dict
    """Where each key stands. The unit is the last."""
    scores: list
    """Each is its keys' names, and its cell under "score"."""
    extras: set

    def keys_in(self, *places):
        return [key for key, place in self.places.items() if place in places]

    def heading(self, key):
        return HEADINGS.get(key, "Trial" if self.recording == "trial" else "Interval")


@st.composite
def shapes(draw):
    recording, rng = draw(st.sampled_from(sorted(CELLS))), draw(st.integers().map(random.Random))
    keys = [key for key in NAMES if key == "observer" or draw(st.booleans())]
    names = {key: draw(st.sampled_from(NAMES[key])) for key in keys} | {"unit": range(1, draw(st.integers(7, 13)))}
    places = {key: draw(st.sampled_from(IN_THE_TABLE * 2 + AROUND_IT)) for key in keys}
    places["unit"] = draw(st.sampled_from(IN_THE_TABLE))
    scores, truths = [], {}
    for each in product(*names.values()):
        score = dict(zip(names, each, strict=True))
        truth = truths.setdefault(str(score | {"observer": None}), rng.choice(CELLS[recording]))
        scores.append(score | {"score": truth if rng.random() < 0.85 else rng.choice(CELLS[recording])})
    return Shape(recording, places, scores, draw(st.sets(st.sampled_from(EXTRAS))))


def split(scores, keys):
    groups = {}
    for score in scores:
        groups.setdefault(tuple(score[key] for key in keys), []).append(score)
    return groups


def header_of(shape, columns):
    down, across = shape.keys_in("column"), shape.keys_in("heading")
    rows = []
    for names in zip(*columns, strict=True) if across else [["Score"]]:
        is_merged = "merged" in shape.extras and len(rows) < len(across) - 1
        runs = [list(run) for _, run in groupby(names)] if is_merged else [[name] for name in names]
        rows.append([None] * len(down) + [cell for run in runs for cell in [run[0], *[None] * (len(run) - 1)]])
    if not down:
        return [[shape.heading(key), *row] for key, row in zip(across, rows, strict=True)]
    rows[-1][: len(down)] = map(shape.heading, down)
    return rows


def block(shape, scores):
    down, across = shape.keys_in("column"), shape.keys_in("heading")
    rows = [[scores[0][key]] for key in shape.keys_in("title")]
    rows += [[f"{shape.heading(key)}:", scores[0][key]] for key in shape.keys_in("label")]
    rows += header_of(shape, split(scores, across))
    body = [[*(names or ["Score"]), *(score["score"] for score in own)] for names, own in split(scores, down).items()]
    if "totals" in shape.extras and down == ["unit"] and shape.recording != "trial":
        totals = [sum(map(CELLS[shape.recording].index, cells)) for cells in list(zip(*body, strict=True))[1:]]
        body.append(["Total", *totals])
    return rows + body


def side_by_side(blocks):
    width = max(map(len, blocks[0])) + 1
    return [
        [cell for row in rows for cell in [*row, *[None] * (width - len(row))]] for rows in zip(*blocks, strict=True)
    ]


def sheet(shape, scores):
    blocks = [block(shape, own) for own in split(scores, shape.keys_in("title", "label")).values()]
    rows = [["Interobserver agreement data sheet"], []] if "title" in shape.extras else []
    rows += [*side_by_side(blocks), []] if "across" in shape.extras else [row for own in blocks for row in [*own, []]]
    rows += [["Key:", "1 = occurred", "0 = did not occur"]] if "legend" in shape.extras else []
    return rows + ([["Notes:", "The room was noisy after lunch."]] if "notes" in shape.extras else [])


def files_of(shape):
    for file, in_file in split(shape.scores, shape.keys_in("file")).items():
        book, saved = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for tab, in_tab in split(in_file, shape.keys_in("tab")).items():
            page = book.create_sheet(" ".join(tab)[:31] or "Data")
            for row in sheet(shape, in_tab):
                page.append(row)
        book.save(saved)
        yield Source(f"{' '.join(file) or 'ioa'}.xlsx", saved.getvalue())


def in_pairs(scores):
    """What the figures rest on, whatever the keys are called: each session's pairs of scores, unit by unit."""
    sessions = split(scores, [key for key in scores[0] if key not in ("observer", "unit", "score")]).values()
    return sorted(
        [sorted(score["score"] for score in pair) for pair in split(own, ["unit"]).values()] for own in sessions
    )


def is_right(worksheet, shape):
    if worksheet.stops:
        return False
    found = [
        each.unit.keys._asdict() | {"observer": each.observer, "score": int(each.value)}
        for each in worksheet.observations.entries
    ]
    return in_pairs(found) == in_pairs(
        [score | {"score": CELLS[shape.recording].index(score["score"])} for score in shape.scores]
    )


def readings(shape):
    """What is read at once, and what each answer to a question leads to."""
    files, said = list(files_of(shape)), {"method": "ioa", "recording": shape.recording}
    said |= {"codes": CELLS["trial"]} if shape.recording == "trial" else {}
    first = calculate_tables(files, said)
    yield first
    for answer in (answer for stop in first.stops[:1] for answer in stop.answers if "reading" in answer.set):
        yield calculate_tables(files, said | answer.set)


@settings(max_examples=60)
@given(shapes())
def test_the_observations_come_back_or_are_among_the_answers(shape):
    assert any(is_right(worksheet, shape) for worksheet in readings(shape))
