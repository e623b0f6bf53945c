"""Lines of text that name the session of the rows below them."""

from collections import Counter

from ...common.stops import Stopped
from ...common.text import fold, is_number, tidy
from ...common.wording import Answer
from ..sheet import Sheet
from .words import shape_of_id

ARE_TITLES = Answer("Each such line of text names the session of the rows below it.", {"data.session_titles": "yes"})


def take_session_titles(sheet: Sheet) -> None:
    """The header may stand again below each title."""
    rows, header = sheet.grid.rows, sheet.header or 0
    shapes = Counter(shape_of_id(sheet.row_id(row)) for row in sheet.rows)
    usual = shapes.most_common(1)[0][0] if shapes else None
    title, kept = tidy(" ".join(rows[header - 1])) if header else "", []
    for row in sheet.rows:
        texts = list(filter(None, rows[row]))
        is_like_an_id = is_number(texts[0]) or (usual is not None and shape_of_id(texts[0]) == usual)
        if len(texts) == 1 and not is_like_an_id:
            title = tidy(texts[0])
        elif list(map(fold, rows[row])) != list(map(fold, rows[header])):
            kept.append(row)
            sheet.row_keys.setdefault(row, {})["session"] = title
    if kept and not sheet.row_keys[kept[0]]["session"]:
        no_titles = Answer("The sessions have no titles.", {"data.session_titles": None})
        raise Stopped("columns", sheet.grid.place(kept[0]), "No title stands above this row.", "Add one.", [no_titles])
    sheet.rows = kept
