"""Writes what comes from the models: the JSON Schemas and the record's reference page."""

import json
from functools import reduce
from operator import or_
from pathlib import Path

from pydantic import TypeAdapter, create_model

from worksheet.methods import METHODS
from worksheet.methods.ioa.record import StudyRecord
from worksheet.methods.ioa.result import IoaResult
from worksheet.pipeline.from_table import CalcResult
from worksheet.pipeline.output import Output
from worksheet.record.base import SECTIONS
from worksheet.record.fields import shape_of

ROOT = Path(__file__).resolve().parent.parent
INTRODUCTION = """\
# The record

<!-- Written by scripts/generate.py from the models. -->

A record is a YAML file that says what was observed, by whom, under which rules, and where the data are.
`worksheet new DIR` starts one; [sample_records](../sample_records) holds finished ones.

- Every value is read as the text that was typed, so `Yes`, `1.10` and `0012` stay as they are.
- Put text in quotes if it holds `: ` or ` #`, or starts with a symbol. After unquoted text, a comment needs two spaces
  before its `#`.
- An unknown key, a repeated key, a YAML alias or tag, and the placeholder `TODO` all stop.
- No key asks for a client's name. The report prints the record's values and the names of its files and sheets.
  Comments and the names of folders stay out of it.
- For completion and checking in an editor with the YAML language server, make the first line
  `# yaml-language-server: $schema=PATH`, where PATH leads to [record.schema.json](../schemas/record.schema.json).
"""


def _schema(title, schema):
    return (
        json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": title}, indent=1)
        + "\n"
    )


def _rows(model, keys, prefix=""):
    """(key, whether it is required, its help, its choices) for each key and all below it."""
    first_of_its_kind = {}
    for key in keys:
        field, shape = model.model_fields[key], shape_of(model, key)
        inner, choices = shape.item or shape, shape.offered
        kind = {"list": "A list. ", "pairs": "Names with values. "}.get(shape.kind, "")
        like = first_of_its_kind.setdefault(inner.model, key) if inner.model else key
        same = f" It takes the same keys as `{like}`." if like != key else ""
        yield prefix + key, field.is_required(), kind + (field.description or "") + same, choices
        if inner.model and not same:
            yield from _rows(inner.model, inner.model.model_fields, f"{prefix}{key}{'[]' if shape.item else ''}.")


def _reference():
    lines = [INTRODUCTION]
    for heading in SECTIONS:
        merged = {}
        for method, model in [*((name, each.record) for name, each in METHODS.items()), ("ioa", StudyRecord)]:
            for key, required, text, choices in _rows(model, model.sections()[heading]):
                methods, all_choices = merged.setdefault((key, text), ({}, {}))
                methods[method] = required
                all_choices.update(dict.fromkeys(choices))
        lines += [f"## {heading}\n", "| Key | Methods | Holds |", "|---|---|---|"]
        for (key, text), (methods, choices) in merged.items():
            one_of = f" Values: {', '.join(f'`{each}`' for each in choices)}." if choices else ""
            which = "all" if len(methods) == len(METHODS) else ", ".join(methods)
            optional = (
                "" if all(methods.values()) else " (optional for ioa)" if any(methods.values()) else " (optional)"
            )
            lines.append(f"| `{key}`{optional} | {which} | {(text + one_of).strip()} |")
        lines.append("")
    return "\n".join(lines)


def generated():
    results = reduce(or_, (method.result for method in METHODS.values())) | IoaResult | CalcResult | None
    output = create_model("Output", __base__=Output, result=(results, ...))
    return {
        "schemas/record.schema.json": _schema(
            "aba-worksheet record",
            TypeAdapter(reduce(or_, (method.record for method in METHODS.values())) | StudyRecord).json_schema(),
        ),
        "schemas/result.schema.json": _schema("aba-worksheet result", output.model_json_schema(mode="serialization")),
        "docs/record.md": _reference(),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
