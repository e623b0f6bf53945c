"""Records that strain the page: long text, many categories, many units, other scripts."""

import itertools
import random

from helpers import behaviors, csv, numbered, record, run, study_record

LONG_LABELS = [f"Category {n} with an exceedingly long label, WWWWWWWWWWWWWWWWWWWWWWWW and more" for n in range(12)]
PROSE = "A long sentence about the procedure, written out in full so that nothing is left to memory. "
FURTHER = {"requests": ["null_test", "landis_koch_label"], "selected_by": "Statistician 1", "rationale": "Protocol"}
WORDY = {
    "title": ("A very long title for a report " * 7)[:200],
    "case_code": "C" * 60,
    "sampling_period": PROSE * 3,
    "decision_consequence": PROSE * 12,
    "rater_pool": PROSE * 100,
    "analyst": "Analyst " * 20,
    "criterion": {"measure": "coefficient", "at_least": "0.6"},
    "paper": "a4",
}


def ratings(labels, observers, units, blank=0.0):
    rng = random.Random(1)
    truths = [rng.choice(labels[:-1]) for _ in range(units)]
    rows = [[t if rng.random() < 0.7 else rng.choice(labels[:-1]) for _ in observers] for t in truths]
    return csv(numbered(observers, [["" if rng.random() < blank else cell for cell in row] for row in rows]), "\t")


def sessions(count, intervals, value):
    rng = random.Random(1)
    phases = ["Baseline", "A treatment phase with a long name", "Baseline", "Follow-up"]
    rows = [
        [s + 1, phases[s * 4 // count], i + 1, seen, seen if rng.random() < 0.85 else value(rng)]
        for s in range(count)
        for i, seen in enumerate(value(rng) for _ in range(intervals))
    ]
    return csv([["session", "phase", "interval", "Primary observer with a long name", "Secondary"], *rows])


def _observers(count):
    return [f"Observer with a long name {n}" for n in range(count)]


_RATINGS = {"data": {"layout": "ratings"}}
_NUMBERS = list(map(str, range(20)))
_SCRIPTS = ["Ωμέγα", "Привет", "שלום 2", "<b>&amp;</b>"]


def study(participants, names, phases, intervals=12, **changes):
    """A second observer has every third session. `phases` has one for each session."""
    rng, rows = random.Random(1), [["Learner", "Behavior", "Session", "Phase", "Interval", "Ana", "Ben", "Cy"]]
    for who, name, (session, phase) in itertools.product(participants, names, enumerate(phases, 1)):
        for interval in range(1, intervals + 1):
            seen = rng.randrange(1 + len(phase) % 4)
            other = seen + (rng.random() < 0.15)
            rows.append(
                [who, name, session, phase, interval, seen, *(other if session % 6 == at else "" for at in (1, 4))]
            )
    values = study_record(
        behaviors(*names),
        data={"participant_column": "Learner", "behavior_column": "Behavior"},
        primary_observer="Ana",
        sessions_conducted="from_data",
        **{"criterion": {"measure": "observed_agreement", "at_least": "80%"}} | changes,
    )
    return run(values, csv(rows, "\t"))


REVERSAL = [phase for phase in ("Baseline", "Functional communication training") * 2 for _ in range(6)]
_IOA_WORDY = WORDY | {"criterion": {"measure": "observed_agreement", "at_least": "90%", "in_each": "phase"}}

AWKWARD = {
    "reversal": lambda: study(["P1"], ["Hitting"], REVERSAL),
    "long-study": lambda: study(
        [f"Participant with a long code {n}" for n in range(5)],
        LONG_LABELS[:3],
        ["Baseline"] * 4 + LONG_LABELS[:3] * 2 + ["Maintenance at home"] * 4,
        3,
        **_IOA_WORDY,
    ),
    "four-rows": lambda: run(record("ioa"), "interval,Ana,Ben\n1,3,2\n2,0,0\n3,2,2\n4,1,0\n"),
    "long-fleiss": lambda: run(
        record(labels=LONG_LABELS, further_analysis=FURTHER, **_RATINGS, **WORDY),
        ratings(LONG_LABELS, _observers(4), 25),
    ),
    "long-cohen": lambda: run(
        record("cohen", labels=LONG_LABELS, weights="quadratic", design={"scale": "ordinal"}, **WORDY),
        ratings(LONG_LABELS, _observers(2), 30),
    ),
    "wide-alpha": lambda: run(
        record("krippendorff", labels=_NUMBERS, design={"scale": "ordinal"}), ratings(_NUMBERS, _observers(7), 20, 0.5)
    ),
    "many-units": lambda: run(record(labels="ABCDE", **_RATINGS), ratings("ABCDE", _observers(4), 600)),
    "paradox": lambda: run(record(labels="AB", ratings_per_unit=3), csv(numbered("AB", [[3, 0]] * 9 + [[2, 1]]))),
    "one-unit": lambda: run(record(labels="AB", ratings_per_unit=5), csv(numbered("AB", [[4, 1]]))),
    "perfect": lambda: run(record(labels="AB", ratings_per_unit=3), csv(numbered("AB", [[3, 0], [0, 3]]))),
    "scripts": lambda: run(record(labels=_SCRIPTS, title="مرحبا 12 ﬁne İ", **_RATINGS), ratings(_SCRIPTS, "WXYZ", 6)),
    "many-sessions": lambda: run(
        record(
            "ioa",
            **WORDY | {"criterion": {"measure": "observed_agreement", "at_least": "80%"}},
            recording="occurrence",
            primary_index="interval_by_interval",
        ),
        sessions(24, 40, lambda rng: rng.choice("+---")),
    ),
    "durations": lambda: run(
        record("ioa", recording="duration", primary_index="mean_duration_per_occurrence"),
        sessions(1, 14, lambda rng: rng.randrange(2000) / 10),
    ),
    "no-behavior": lambda: run(record("ioa"), "interval,P,S\n1,0,0\n2,0,0\n"),
}
