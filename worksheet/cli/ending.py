"""How a command ends: with lines or one JSON document, and its exit status."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn

import click

from ..common.wording import RECORD_KEYS, Vocabulary
from ..pipeline.worksheet import Worksheet

if TYPE_CHECKING:
    from ..workspace.filing import Filing

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")


def finish(document: dict[str, Any] | None, lines: Iterable[str], failed: bool) -> NoReturn:
    if document is None:
        click.echo("\n".join(lines))
    else:
        click.echo(json.dumps(document, indent=1))
    sys.exit(int(failed))


def show(
    worksheet: Worksheet, as_json: bool, filing: "Filing | None" = None, vocabulary: Vocabulary = RECORD_KEYS
) -> NoReturn:
    from . import terminal

    if as_json:
        document = worksheet.output(vocabulary).model_dump(mode="json")
        finish(document | {"output": filing.describe()} if filing else document, (), worksheet.stopped)
    filed = ["", *filing.lines()] if filing else []
    finish(None, [*terminal.worksheet_lines(worksheet, vocabulary), *filed], worksheet.stopped)
