"""The keys that event logs need, and those that have no effect with or without them."""

from ...common.wording import Text, say
from ...record.checking import Checking
from .record import SessionRecord

DATA_KEYS_OF_EVENTS = (
    "exported_from", "time_column", "stop_column", "length_column", "start_column", "observation_ids",
    "part_of_the_code", "same_sessions", "time_offset", "time_both_watched", "only_within_session",
    "watched_throughout",
)  # fmt: skip
_ONLY_FOR_EVENTS = ("session_length", "session_start", *(f"data.{key}" for key in DATA_KEYS_OF_EVENTS))
_SAID_BY_A_SESSION_FILE = (
    "session_length", "data.time_column", "data.stop_column", "data.length_column", "data.session_column",
    "data.phase_column", "data.condition_column", "data.participant_column", "data.behavior_column",
    "data.observer_column", "data.header", "data.time_cells", "data.plain_numbers",
    "data.fill_down", "data.observation_ids", "session_start", "data.start_column", "data.part_of_the_code",
)  # fmt: skip


def check_event_keys(record: SessionRecord, checking: Checking) -> None:
    typed, data = checking.document.values, record.data
    if not record.has_events:
        if data.layout or not typed["data"].get("layout"):  # a misspelled layout has its own stop
            checking.refuse_given(_ONLY_FOR_EVENTS, say("is only for {data.layout=events}"))
        return
    if not typed.get("interval_length"):
        add_it = "Add it, in seconds. There is no default, and it is chosen in advance."
        checking.refuse(say("Events need an {interval_length}."), add_it)
    if data.has_session_files:
        checking.refuse_given(_SAID_BY_A_SESSION_FILE, "has no effect, as each file says that itself")
    elif not (typed.get("session_length") or data.length_column):
        ways: list[Text] = [
            "Add it, in seconds. It cannot be told from the events.",
            say("If sessions differ in length, give each one's in a column, and name that with {data.length_column}."),
        ]
        checking.refuse(say("Events need a {session_length}."), ways)
    if typed.get("session_start"):
        checking.refuse_given(["data.start_column"], say("and {session_start} are both given"))
