"""What the field calls each index, each way of recording, and an observer's own result."""

from fractions import Fraction

from ...agreement.ioa import Index, Recording
from ...common.rounding import decimal, percent
from ...common.text import plural
from ...display.summary import name_of

INDEX_NAMES: dict[Index, str] = {
    "total_count": "Total count",
    "mean_count_per_interval": "Mean count-per-interval",
    "exact_count_per_interval": "Exact count-per-interval",
    "interval_by_interval": "Interval-by-interval",
    "scored_interval": "Scored-interval",
    "unscored_interval": "Unscored-interval",
    "trial_by_trial": "Trial-by-trial",
    "total_duration": "Total duration",
    "mean_duration_per_occurrence": "Mean duration-per-occurrence",
    "mean_duration_per_interval": "Mean duration-per-interval",
    "time_window": "Time-window",
    "duration_overlap": "Duration overlap",
}
FORMULAS: dict[Index, str] = {
    "total_count": "smaller total ÷ larger total",
    "mean_count_per_interval": "sum of (smaller count ÷ larger count) ÷ intervals; two zeros count as 1",
    "exact_count_per_interval": "intervals with equal counts ÷ intervals",
    "interval_by_interval": "intervals that both or neither scored ÷ intervals",
    "scored_interval": "intervals that both scored ÷ those that either scored",
    "unscored_interval": "intervals that neither scored ÷ those that either left unscored",
    "trial_by_trial": "trials with the same code ÷ trials",
    "total_duration": "shorter total ÷ longer total",
    "mean_duration_per_occurrence": "sum of (shorter ÷ longer) ÷ occurrences; two zeros are no occurrence",
    "mean_duration_per_interval": "sum of (shorter ÷ longer) ÷ intervals; two zeros count as 1",
    "time_window": (
        "pairs ÷ (pairs + events with no partner); a pair is one event of each observer's, no more than the "
        "tolerance apart, and as many are made as can be"
    ),
    "duration_overlap": "seconds that both scored ÷ seconds that either scored",
}
FORMULAS_IN_PROSE: dict[Index, str] = {
    "total_count": "dividing the smaller total count by the larger",
    "mean_count_per_interval": "dividing the smaller count by the larger in each interval (two zeros counted as full "
    "agreement), averaging across intervals",
    "exact_count_per_interval": "dividing the number of intervals in which both observers recorded the same count by "
    "the number of intervals",
    "interval_by_interval": "dividing the number of intervals in which the observers agreed on occurrence or "
    "nonoccurrence by the number of intervals",
    "scored_interval": "dividing the number of intervals in which both observers scored the behavior by the number in "
    "which either did",
    "unscored_interval": "dividing the number of intervals in which neither observer scored the behavior by the number "
    "in which at least one did not",
    "trial_by_trial": "dividing the number of trials that both observers coded alike by the number of trials",
    "total_duration": "dividing the shorter total duration by the longer",
    "mean_duration_per_occurrence": "dividing the shorter duration by the longer for each occurrence, averaging across "
    "occurrences",
    "mean_duration_per_interval": "dividing the shorter duration by the longer in each interval (two zeros counted as "
    "full agreement), averaging across intervals",
    "time_window": (
        "pairing as many of the two observers' events as possible, one to one, within the tolerance, dividing "
        "the number of pairs by the number of pairs plus unpaired events"
    ),
    "duration_overlap": "dividing the time that both observers scored by the time that either did",
}
RECORDING_NAMES: dict[Recording, str] = {
    "count": "count",
    "occurrence": "occurrence",
    "trial": "trial",
    "duration": "duration",
    "duration_per_interval": "seconds-per-interval",
}


def is_a_share(recording: Recording) -> bool:
    """Of an observer's own result."""
    return recording in ("occurrence", "trial")


def level_name(recording: Recording, first_code: str | None) -> str:
    """What an observer's own result in one session is."""
    if recording == "trial":
        return f"trials coded {name_of(first_code or '')}"
    return {"count": "responses", "occurrence": "intervals scored"}.get(recording, "seconds")


def level_text(recording: Recording, level: Fraction | None) -> str:
    if level is None:
        return "–"
    return percent(level) if is_a_share(recording) else decimal(level, int(level.denominator > 1), [0])


def level_in_words(recording: Recording, first_code: str | None, level: Fraction | None) -> str:
    """Follows an observer's name."""
    text = level_text(recording, level)
    words = {
        "count": f"counted {text} {plural('response', 1 if level == 1 else 0)}",
        "occurrence": f"scored {text} of the intervals",
        "trial": f"coded {text} of the trials as {name_of(first_code or '')}",
    }
    return words.get(recording, f"timed {text} seconds")


WHAT_A_CELL_HOLDS: dict[Recording, str] = {
    "count": "how often the behavior occurred",
    "occurrence": "a mark for whether it occurred",
    "trial": "a trial's code",
    "duration": "how long one occurrence, or a whole session's, lasted",
    "duration_per_interval": "the seconds of behavior in an interval",
}
