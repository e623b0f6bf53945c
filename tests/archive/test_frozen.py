"""What filed reports depend on. A failure here means that a change would alter a stored record's report id."""

import json

import pytest
from helpers import ROOT, run

from worksheet.archive.canonical import canonical_files
from worksheet.archive.stored import recalculate
from worksheet.methods import METHODS
from worksheet.methods.ioa.record import StudyRecord
from worksheet.record.fields import shape_of
from worksheet.verify import attachments_of

FIXTURES = ROOT / "tests" / "fixtures"
MODELS = {model.__name__: model for model in (StudyRecord, *(method.record for method in METHODS.values()))}


def keys_of(model, names, prefix=""):
    """In the order in which the canonical record writes them, each with the default that it leaves out."""
    for name in (name for name in names if prefix + name != "data"):
        field, shape = model.model_fields[name], shape_of(model, name)
        yield f"{prefix}{name}" if field.is_required() else f"{prefix}{name} = {field.default!r}"
        if inner := (shape.item or shape).model:
            yield from keys_of(inner, inner.model_fields, f"{prefix}{name}.")


@pytest.mark.parametrize("released", ["record-version-1-keys.json", "record-keys-1.3.0.json"])
@pytest.mark.parametrize("name", MODELS)
def test_a_record_may_gain_keys_but_keeps_the_order_and_the_defaults_of_those_it_had(name, released):
    frozen = json.loads((FIXTURES / released).read_text(encoding="utf-8"))[name]
    now = keys_of(MODELS[name], [key for keys in MODELS[name].sections().values() for key in keys])
    # A key that was required may become optional, as every stored record gives it.
    as_frozen = (key if key in frozen else key.removesuffix(" = None") for key in now)
    assert [key for key in as_frozen if key in frozen] == frozen


def paired_sessions(events):
    rows = [line for line in events.splitlines() if line[:1] in b"2468"]
    assert len(rows) > 40
    return rows


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.pdf")), ids=lambda path: path.stem)
def test_a_filed_report_gives_its_own_attachments_again_to_the_byte(path):
    filed = {name: each for name, each in attachments_of(path.read_bytes()).items() if name.endswith((".csv", ".yaml"))}
    stored, again = recalculate(filed), run(filed["record.yaml"], files=filed)
    assert canonical_files(stored.record, stored.observations) == again.files
    assert again.result == stored.result
    if path.stem == "format-2-events":  # it holds times of the sessions that only one observer recorded
        assert paired_sessions(again.files.pop("data.csv")) == paired_sessions(filed.pop("data.csv"))
    assert again.files == filed


def test_an_attached_record_with_a_key_for_sheets_is_refused():
    files = run().files
    files["record.yaml"] = files["record.yaml"].replace(b"  separator:", b"  ignore_rows: ['1']\n  separator:")
    assert [stop.code for stop in recalculate(files)] == ["record_field"]
