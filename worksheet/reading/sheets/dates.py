"""Each session's date, for a clinic's round. It is never completed from the computer's clock."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from datetime import date

from ...common.stops import Place, Stopped
from ...common.text import MONTH, fold
from ...common.wording import Answer, Cell, say
from ...observations.model import Observations, Origin
from ...record.plan import Plan
from .. import words
from .tables import Table, filled_down

LONGEST_SILENCE = 200
"""In days. A last date that follows a longer one is likely mistyped, and would make everyone overdue."""
LONGEST_MONTH = 31
_HEADINGS = ("date", "session date", "date of service", "dos", "service date")
_DAY_OR_MONTH_FIRST = re.compile(r"(\d\d?)[-/._](\d\d?)[-/._](\d\d){1,2}")
_YEAR_FIRST = "2026-10-21"
Session = tuple[str | None, str | None]


def _column_of_dates(table: Table, plan: Plan) -> int | None:
    headings = [plan.sessions.date_column] if plan.sessions.date_column else _HEADINGS
    return next((at for heading in headings for at in table.named(heading)), None)


def _no_dates(tables: Sequence[Table], place: Place) -> Stopped:
    table = tables[0]
    dated = (at for at in table.columns if table.title(at) and all(map(words.DATE.search, table.cells(at)[:5])))
    answers = [
        Answer(say("The dates are under {name}.", name=Cell(table.title(at))), {"data.date_column": table.title(at)})
        for at in dated
    ]
    advice = f'Give every session one, such as {_YEAR_FIRST}, in a column headed "Date".'
    return Stopped("columns", place, "This session has no date, and a roster of staff needs one.", advice, answers)


def _as_written(
    observations: Observations, tables: Sequence[Table], plan: Plan
) -> Iterator[tuple[Session, str, Origin]]:
    """From the column of dates or, with none, from the session's own name."""
    cells: dict[tuple[object, int | None], tuple[str, int]] = {}
    for table in tables:
        if (column := _column_of_dates(table, plan)) is not None:
            table.other_columns.setdefault(column, "date")
            texts = zip(table.rows, filled_down(table.cells(column)), table.cells(column), strict=True)
            is_written_once = plan.data.fill_down or any(entry.fill_down for entry in plan.data.map)
            cells |= {(table.grid, row): (above if is_written_once else own, column) for row, above, own in texts}
        elif plan.sessions.date_column:
            problem = say("Nothing is headed {name}.", name=Cell(plan.sessions.date_column))
            raise Stopped("columns", table.place(), problem, say("Correct {data.date_column}."))
    for unit in observations.units:
        text, column = cells.get(unit.origin[:2], ("", None))
        if not text and (in_its_name := words.DATE.search(unit.keys.session or "")):
            text = in_its_name[0]
        yield (unit.keys.participant, unit.keys.session), text, Origin(*unit.origin[:2], column)


def _day_comes_first(texts: dict[str, Origin], plan: Plan) -> bool:
    if plan.sessions.date_order:
        return plan.sessions.date_order == "day_first"
    numbers = {text: (int(found[1]), int(found[2])) for text in texts if (found := _DAY_OR_MONTH_FIRST.search(text))}
    numbers = {text: pair for text, pair in numbers.items() if not re.match(r"\d{4}", text) and pair[0] != pair[1]}
    shown = {first > 12 for first, second in numbers.values() if max(first, second) > 12}
    if len(shown) == 1 or not numbers:
        return True in shown
    text = next(iter(numbers))
    answers = [
        Answer("The month comes first.", {"data.date_order": "month_first"}),
        Answer("The day comes first.", {"data.date_order": "day_first"}),
    ]
    problem = say("It is not plain whether {date} starts with its month or with its day.", date=Cell(text))
    raise Stopped("columns", texts[text].place, problem, "", answers)


def _parsed(text: str, origin: Origin, *, day_first: bool) -> date:
    found = words.DATE.search(fold(text))
    written = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", found[0]) if found else ""
    with contextlib.suppress(ValueError):
        first, second, third = words.numbers_in(written)
        if first > LONGEST_MONTH:
            return date(first, second, third)
        starts_with_the_day = written[0].isdigit() if MONTH.search(written) else day_first
        day, month = (first, second) if starts_with_the_day else (second, first)
        return date(third + 2000 * (third < 100), month, day)
    problem = say("{date} is not a whole date, with its year, in the order of the others.", date=Cell(text))
    raise Stopped("columns", origin.place, problem, f"Write it as {_YEAR_FIRST}.")


def _doubt_the_last(days: dict[date, Origin], plan: Plan) -> None:
    *earlier, last = sorted(days)
    if earlier and (last - earlier[-1]).days > LONGEST_SILENCE and not plan.confirms(str(last)):
        problem = f"The date {last} is long after every other, of which the last is {earlier[-1]}."
        answer = Answer("That date is right.", plan.adding("real_units", [str(last)]))
        raise Stopped("columns", days[last].place, problem, "If it was mistyped, correct it.", [answer])


def read_dates(observations: Observations, tables: Sequence[Table], plan: Plan) -> None:
    """A date can stand on any of its session's rows. Raises Stopped."""
    written = list(_as_written(observations, tables, plan))
    texts = {text: origin for _, text, origin in reversed(written) if text}
    day_first = _day_comes_first(texts, plan)
    days = {text: _parsed(text, origin, day_first=day_first) for text, origin in reversed(texts.items())}
    for session, text, origin in (each for each in written if each[1]):
        if (before := observations.dates.setdefault(session, days[text])) != days[text]:
            problem = f"This session's date is {days[text]} here, and {before} before."
            raise Stopped("columns", origin.place, problem, "A session has one date. Give each its own name or number.")
    for session, _, origin in written:
        if session not in observations.dates:
            raise _no_dates(tables, origin.place)
    if days and not plan.data.every_id_is_a_unit:
        _doubt_the_last({days[text]: origin for text, origin in texts.items()}, plan)
