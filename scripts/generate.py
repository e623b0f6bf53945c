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
from worksheet.record.fields import shape_of

ROOT = Path(__file__).resolve().parent.parent
INTRODUCTION = """\
# The record

<!-- Written by scripts/generate.py from the models. -->

A record is a YAML file that says what was observed, by whom, and where the data are. `worksheet new DIR` starts one,
and [sample_records](../sample_records) holds finished ones. Keys in bold are required, but those with a * not for IOA.

Every value is read as it was typed, so `Yes` and `1.10` stay as they are. Put text in quotes if it holds `: ` or ` #`,
or starts with a symbol. An editor can check a record against [record.schema.json](../schemas/record.schema.json).
"""
EXPLAINED_ELSEWHERE = {
    "behaviors": "In place of one behavior's keys, a list of them, each with a `name` and any `also_written_as`.",
    "data.map": "See [the map](sheets.md#the-map). An entry may also have `sheet`, `header`, `headings_below`, "
    "`fill_down` and `names_in`, and place a `participant`, `behavior`, `phase`, `condition`, `category` or `code`.",
    "primary_index": "See [the indices](formulas.md#percentage-agreement).",
    "recording": "See [what a cell holds](sheets.md#what-a-cell-holds).",
}


def _schema(title, schema):
    return (
        json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": title}, indent=1)
        + "\n"
    )


def _rows(model, keys, prefix=""):
    """(key, whether it is required, its help, its choices). The keys of a list's entries stand in its own row."""
    for key in keys:
        field, shape = model.model_fields[key], shape_of(model, key)
        inner, text, name = (shape.item or shape).model, field.description or "", prefix + key
        if name in EXPLAINED_ELSEWHERE:
            yield name, field.is_required() and key != "behaviors", EXPLAINED_ELSEWHERE[name], ()
        elif inner and shape.item:
            own = ", ".join(f"`{each}`" for each in inner.model_fields)
            yield name, field.is_required(), f"{text} An entry has {own}.", ()
        else:
            yield name, field.is_required(), text, () if shape.offered == ("yes", "no") else shape.offered
            yield from _rows(inner, inner.model_fields, f"{name}.") if inner else ()


def _reference():
    """A table for the keys of every method, one for those of IOA, and one for the rest."""
    rows = {}
    for method, model in [*((name, each.record) for name, each in METHODS.items()), ("ioa", StudyRecord)]:
        for key, required, text, choices in _rows(model, [key for own in model.sections().values() for key in own]):
            methods, texts, all_choices = rows.setdefault(key, ({}, {}, {}))
            methods[method], texts[method == "ioa"] = required, text
            all_choices.update(dict.fromkeys(choices))
    tables = {"Every method": [], "IOA": [], "Kappa and alpha": []}
    for key, (methods, texts, choices) in rows.items():
        table = "Every method" if len(methods) == len(METHODS) else "IOA" if "ioa" in methods else "Kappa and alpha"
        name = f"**`{key}`**{'' if all(methods.values()) else ' *'}" if any(methods.values()) else f"`{key}`"
        only = f"Only for `{next(iter(methods))}`." if len(methods) == 1 and table != "IOA" else ""
        one_of = f"One of {', '.join(f'`{each}`' for each in choices)}." if choices and key != "data.layout" else ""
        text = " Under IOA: ".join(dict.fromkeys(texts.values()))
        tables[table].append(f"| {name} | {' '.join(filter(None, (text, one_of, only)))} |\n")
    return INTRODUCTION + "".join(
        f"\n## {title}\n\n| Key | Holds |\n|---|---|\n{''.join(lines)}" for title, lines in tables.items()
    )


def _record_schema():
    """What a record takes from shared files is not in it, so with based_on none of its own keys is required."""
    models = [*(method.record for method in METHODS.values()), StudyRecord]
    schema = TypeAdapter(reduce(or_, models)).json_schema()
    for model in models:
        whole = schema["$defs"][model.__name__]
        whole |= {"if": {"required": ["based_on"]}, "else": {"required": whole.pop("required")}}
        # A criterion is merged key by key, so a record may hold only a part of one.
        criterion = whole["properties"]["criterion"]
        whole["else"]["properties"] = {"criterion": {"anyOf": criterion.pop("anyOf")}}
    return schema


def generated():
    results = reduce(or_, (method.result for method in METHODS.values())) | IoaResult | CalcResult | None
    output = create_model("Output", __base__=Output, result=(results, ...))
    return {
        "schemas/record.schema.json": _schema("aba-worksheet record", _record_schema()),
        "schemas/result.schema.json": _schema("aba-worksheet result", output.model_json_schema(mode="serialization")),
        "docs/record.md": _reference(),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
