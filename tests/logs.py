"""One fictional study of events, as each program would write it."""

import json

from helpers import behaviors, csv, study_record

# By session and observer: the hits, and the episodes of crying. Only Ana has session 3.
LOGS = {
    (1, "Ana"): ([5, 9.8, 41], [(10, 30)]),
    (1, "Ben"): ([5.5, 10.2, 50], [(15, 35)]),
    (2, "Ana"): ([20], [(50, 60)]),
    (2, "Ben"): ([], []),
    (3, "Ana"): ([1, 2], []),
}
BEHAVIORS = [*behaviors("Hit", index="time_window"), *behaviors("Cry", recording="duration", index="duration_overlap")]
NAME = "Xanthe"


def event_record(data=None, observed=BEHAVIORS, **changes):
    own = {"interval_length": 10, "session_length": 60, "tolerance": 1, "sessions_conducted": "from_data"} | changes
    data = {"layout": "events", "file": "data.csv"} | (data or {})
    return study_record(observed, data=data, **{key: value for key, value in own.items() if value is not None})


def entries(hits, cries):
    return sorted([*((time, "Hit", None) for time in hits), *((start, "Cry", stop) for start, stop in cries)])


def presses(hits, cries):
    ends = [(stop, "Cry", "STOP") for _, stop in cries]
    return sorted([*((time, code, "START" if stop else "POINT") for time, code, stop in entries(hits, cries)), *ends])


def table(write=str):
    rows = [["Session", "Observer", "Behavior", "Start", "Stop", "Notes"]]
    for (session, name), own in LOGS.items():
        found = [[code, write(start), write(stop) if stop else "", NAME] for start, code, stop in entries(*own)]
        rows += [[session, name, *row] for row in found or [["", "", "", ""]]]
    return rows


def boris_tabular(*own):
    head = [
        "Observation id",
        "Observation duration",
        "Media duration (s)",
        "Subject",
        "Behavior",
        "Behavior type",
        "Time",
    ]
    return csv([head, *([NAME, 44, "60.000", NAME, code, kind, f"{time:.3f}"] for time, code, kind in presses(*own))])


def boris_older(*own):
    above = [["Observation id", NAME], [], ["Time offset (s)", 0], [], ["variable", "value"], []]
    head = ["Time", "Media file path", "Total length", "FPS", "Subject", "Behavior", "Comment", "Status"]
    return csv(
        [*above, head, *([time, f"{NAME}.mp4", 60, 25, NAME, code, "", kind] for time, code, kind in presses(*own))]
    )


def boris_aggregated(*own):
    head = ["Observation id", "Total length", "Subject", "Behavior", "Behavior type", "Start (s)", "Stop (s)"]
    rows = ([NAME, 60, NAME, code, "STATE" if stop else "POINT", at, stop or at] for at, code, stop in entries(*own))
    return csv([head, *rows], "\t")


def role(name):
    return "Primary" if name == "Ana" else "Reliability"


def datatracker(session, name, hits, cries, length=60, keys=("Hit",), **settings):
    def pressed(code, times):
        return [{"KeyDescription": code, "TimeIntoSession": time} for time in times]

    about = {"Therapist": NAME, "Initials": name, "Role": role(name), "Session": session, "Condition": "Baseline"}
    frequency = [{"KeyDescription": key} for key in keys]
    return json.dumps({
        "SessionSettings": about | settings,
        "Keyset": {"FrequencyKeys": frequency, "DurationKeys": [{"KeyDescription": "Cry"}]},
        "FrequencyKeyPresses": pressed("Hit", hits),
        "DurationKeyPresses": pressed("Cry", [time for episode in cries for time in episode if time != length]),
        "TimerMain": length,
    })  # fmt: skip


def cometrics(session, name, hits, cries):
    return json.dumps({
        "Condition Name": "Baseline", "Primary Therapist": NAME, "Data Recorder": name, "Primary Data": role(name),
        "Session Number": str(session), "Session Time": 60,
        "Event History": [[code, [at, stop] if stop else at, None, None] for at, code, stop in entries(hits, cries)],
        "KSF": {"Frequency": [["h", "Hit"]], "Duration": [["c", "Cry"]]},
    })  # fmt: skip


def session_files(write):
    return {
        f"{NAME}/{role(name)}/{NAME}{session}.json": write(session, name, *own) for (session, name), own in LOGS.items()
    }


def exports(write):
    return {f"{name}/{session}.csv": write(*own) for (session, name), own in LOGS.items()}


_BORIS = event_record({"file": "{observer}/{session}.csv", "exported_from": "boris"})
FORMS = {
    "a table": (event_record(), {"data.csv": csv(table())}),
    "a table of m:ss under a title": (
        event_record(),
        {"data.csv": csv([["Log"], [], *table(lambda time: f"{int(time // 60)}:{time % 60:04.1f}")], ";")},
    ),
    "BORIS, tabular": (_BORIS, exports(boris_tabular)),
    "BORIS, older": (_BORIS, exports(boris_older)),
    "BORIS, aggregated": (_BORIS, exports(boris_aggregated)),
    "DataTracker": (
        event_record({"file": NAME, "exported_from": "datatracker"}, session_length=None),
        session_files(datatracker) | {f"{NAME}/settings.json": "{}"},
    ),
    "cometrics": (
        event_record({"file": NAME, "exported_from": "cometrics"}, session_length=None),
        session_files(cometrics),
    ),
}
