"""Runs the checks on rows, applies the answers that the user has given, and asks about the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from ...common.limits import MAX_NAME_LENGTH
from ...common.stops import Stop
from ...common.text import fold, id_key, shorten
from ...common.wording import Answer, Cell, names_of, say
from ...observations.model import Selection
from ...record.plan import Plan
from ..sheet import Sheet
from .rows import HEADER_AGAIN, NOTE, REPEATED_QUESTION, ROW_CHECKS, TOTALS, Line, Lines, RowCheck
from .titles import ARE_TITLES
from .words import is_a_form_field, is_timestamp, names_a_person, names_remarks

MOST_ROWS_OFFERED_SINGLY = 4


def _is_about_the_form(lines: Lines, line: Line) -> bool:
    """A download's timestamps, addresses and comments: they hold no rating, so they cannot change a figure."""
    cells = list(filter(None, line.values))
    if fold(line.id) == "id" and len(set(cells)) == len(cells):  # the service's number for each response
        return True
    if any(map(lines.can_be_read, cells)) or lines.is_numbered_as_usual(line):
        return False
    return names_remarks(line.id) or names_a_person(line.id) or (bool(cells) and all(map(is_timestamp, cells)))


def _without_the_form(lines: Lines) -> list[Line]:
    own_fields = {line for line in lines.all if is_a_form_field(line.id)}
    # One such heading could be a question. Several, or one beside a timestamp, show a service's download.
    has_times = any(all(map(is_timestamp, line.values)) for line in own_fields)
    passed_over = own_fields if has_times or len(own_fields) > 1 else set()
    return [line for line in lines.all if line not in passed_over and not _is_about_the_form(lines, line)]


def _doubted_lines(lines: Lines) -> dict[Line, RowCheck]:
    plan = lines.plan
    doubted: dict[Line, RowCheck] = {}
    for check in ROW_CHECKS:
        if lines.all and not (plan.data.every_id_is_a_unit and check.is_by_content):
            found = dict.fromkeys(check.doubts(lines), check)
            doubted |= found
            if found:  # the later checks judge the rest without them
                lines = Lines(lines.sheet, plan, [line for line in lines.all if line not in found], list(doubted))
    return doubted


def _take_total_row(lines: Lines, doubted: dict[Line, RowCheck]) -> list[Line]:
    """One row named Total, with no unit below it, is checked against the cells. Gives it and any notes below it."""
    totals = [line for line, check in doubted.items() if check is TOTALS]
    if len(totals) != 1:
        return []
    below = [line for line in lines.all if line.row > totals[0].row]
    notes = [line for line in below if not any(line.values)]
    if any(line not in doubted and line not in notes for line in below):
        return []
    lines.sheet.total_row = totals[0].row
    return [*totals, *notes]


def _references(lines: Lines, group: Sequence[Line]) -> dict[Line, str]:
    """How a record can name just these rows: by id where no other row has it, and otherwise by address."""
    grid, members = lines.sheet.grid, set(group)
    elsewhere = {id_key(line.id) for line in lines.all if line not in members}
    references = {}
    for line in group:
        address = grid.address(line.row)
        # A note may name the client, and its words would be printed with the record.
        is_a_good_name = line.id and len(line.id) <= MAX_NAME_LENGTH and any(line.values)
        if is_a_good_name and id_key(line.id) not in elsewhere and not (grid.turned and lines.sheet.named(line.id)):
            references[line] = line.id
        else:
            references[line] = f"{grid.name}, {address}" if lines.sheet.is_one_of_several else address
    return references


def _ids_start_again(lines: Lines) -> bool:
    identities = [(line.group, line.id) for line in lines.all]
    return not lines.sheet.grid.turned and len(set(identities)) < len(identities)


def _question(lines: Lines, check: RowCheck, group: Sequence[Line]) -> Stop:
    sheet, plan = lines.sheet, lines.plan
    references = _references(lines, group)
    names = list(dict.fromkeys(references.values()))
    word, ignore_key = ("column", "ignore_columns") if sheet.grid.turned else ("row", "ignore_rows")
    these = say("{names}", names=names_of(names)) if len(names) > 1 or group[0].id in names else "it"
    answers = []
    if check.may_be_left_out:
        answers.append(Answer(say("Leave {these} out: no unit.", these=these), plan.adding(ignore_key, names)))
    if check.may_count:
        answers.append(Answer(say("Count {these}.", these=these), plan.adding("real_units", names)))
    if check.may_count and 1 < len(names) <= MOST_ROWS_OFFERED_SINGLY:
        answers += [
            Answer(
                say("Count {name}, and ask again about the rest.", name=Cell(name)), plan.adding("real_units", [name])
            )
            for name in names
        ]
    if check is HEADER_AGAIN and not plan.labels_are_declared:
        answers.append(Answer("The table has no header: these are ratings.", {"data.header": "no"}))
    if check is REPEATED_QUESTION and len(group) == len(lines.all):
        answers = answers[1:]
    if check in (NOTE, HEADER_AGAIN) and plan.has_sessions and not sheet.has("session") and _ids_start_again(lines):
        answers.insert(0, ARE_TITLES)
    first, *others = (sheet.grid.place(line.row) for line in group)
    own_id = say(" ({id})", id=Cell(group[0].id)) if group[0].id in names else ""
    problem = say("This {word}{own_id} {finding}.", word=word, own_id=own_id, finding=check.finding)
    return Stop(check.code, first, problem, check.advice, answers, also=others)


def _named_under(key: str, names: Mapping[str, str], lines: Lines, line: Line) -> str | None:
    """`names` are those of a key of `data`, by their `id_key`."""
    found = sorted(names.keys() & lines.sheet.row_names(line.row)) if names else []
    lines.sheet.names_found.update((key, name) for name in found)
    return names[found[0]] if found else None


def doubt_rows(sheet: Sheet, plan: Plan) -> list[Stop]:
    """Leaves in the sheet only the rows that count."""
    lines = Lines.of(sheet, plan)
    if sheet.grid.turned:
        lines = Lines(sheet, plan, _without_the_form(lines))
    real, ignored = ({id_key(name): name for name in names} for names in (plan.data.real_units, plan.data.ignore_rows))
    confirmed = {line for line in lines.all if _named_under("real_units", real, lines, line)}
    doubted = _doubted_lines(lines)
    passed_over = set(_take_total_row(lines, doubted))
    open_doubts: defaultdict[RowCheck, list[Line]] = defaultdict(list)
    for line, check in doubted.items():
        name = _named_under("ignore_rows", ignored, lines, line) if check.may_be_left_out else None
        is_excluded = plan.excluded.covering(Selection(*line.group[:3], line.id).comparable())
        if name:
            sheet.left_out[line.row] = name
        elif line in confirmed and check is REPEATED_QUESTION:
            sheet.row_keys.setdefault(line.row, {})["unit"] = (
                f"{shorten(line.id, MAX_NAME_LENGTH - 20)} ({sheet.grid.address(line.row)})"
            )
        elif line not in passed_over and not (check.may_count and (line in confirmed or is_excluded)):
            open_doubts[check].append(line)
    if sheet.total_row in sheet.left_out:
        sheet.total_row = None
    gone = {line.row for line in chain(passed_over, *open_doubts.values())} | sheet.left_out.keys()
    sheet.rows = [line.row for line in lines.all if line.row not in gone]
    return [_question(lines, check, group) for check, group in open_doubts.items()]
