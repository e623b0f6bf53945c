"""When something happened: so long into a session or a video, or at a time of day."""

import re
from fractions import Fraction

from ..observations.model import Value
from .scales import Duration, Problem

_WITH_MILLISECONDS = re.compile(r"(\d{2}):([0-5]\d):([0-5]\d):(\d{3})", re.ASCII)  # as Datavyu shows a time
_ON_THE_CLOCK = re.compile(
    r"(?P<date>\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T])?"
    r"(?P<hours>\d{1,2}):(?P<minutes>[0-5]\d)(:(?P<seconds>[0-5]\d(\.\d{1,6})?))?"
    r"( ?(?P<half>[ap])\.?m\.?)?",
    re.ASCII | re.IGNORECASE,
)


class Moment(Duration):
    """In seconds. Those of a time of day count from midnight."""

    def read(self, text: str) -> Value | Problem:
        if found := _WITH_MILLISECONDS.fullmatch(text):
            hours, minutes, seconds, thousandths = map(int, found.groups())
            return 3600 * hours + 60 * minutes + seconds + Fraction(thousandths, 1000)
        if (found := _ON_THE_CLOCK.fullmatch(text)) and (found["date"] or found["half"]):
            hours = int(found["hours"])
            if found["half"]:
                hours = hours % 12 + (12 if found["half"].lower() == "p" else 0)
            return 3600 * hours + 60 * int(found["minutes"]) + Fraction(found["seconds"] or 0)
        return super().read(text)
