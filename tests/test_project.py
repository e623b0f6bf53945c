"""The schemas and the docs against the product."""

import json
import re
import runpy
import shutil
from typing import get_args

import jsonschema
import pytest
import yaml
from helpers import ROOT, SAMPLE_NAMES, SAMPLES, record, run

import worksheet
from worksheet.common.stops import Code
from worksheet.methods import METHODS
from worksheet.methods.ioa.record import StudyRecord


def schema(name):
    return json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text(encoding="utf-8"))


def test_what_is_generated_is_current():
    for name, text in runpy.run_path(ROOT / "scripts" / "generate.py")["generated"]().items():
        assert (ROOT / name).read_text(encoding="utf-8") == text, f"{name} is stale: run scripts/generate.py"


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_the_samples_and_their_results_fit_the_schemas(name):
    path = SAMPLES / name / "record.yaml"
    jsonschema.validate(yaml.safe_load(path.read_text(encoding="utf-8")), schema("record"))
    jsonschema.validate(json.loads(worksheet.check(path).to_json()), schema("result"))


def test_the_schema_takes_a_record_whose_other_keys_are_in_shared_files():
    own = yaml.safe_load((SAMPLES / "clinic" / "client-a" / "record.yaml").read_text(encoding="utf-8"))
    jsonschema.validate(own, schema("record"))
    jsonschema.validate(own | {"criterion": {"in_each": "phase"}}, schema("record"))
    for wrong in (own | {"analist": "x"}, {key: each for key, each in own.items() if key != "based_on"}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema("record"))


def test_the_schemas_refuse_a_misspelled_key_and_allow_a_stopped_result():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record(rater_pol="x"), schema("record"))
    jsonschema.validate(json.loads(run(table="").to_json()), schema("result"))


@pytest.mark.parametrize("model", [StudyRecord, *(method.record for method in METHODS.values())])
def test_every_field_has_its_place_in_the_starter_the_form_and_the_worksheet(model):
    assert {key for keys in model.sections().values() for key in keys} == set(model.model_fields)


def test_the_documented_python_example_runs(tmp_path, monkeypatch, capsys):
    shutil.copytree(SAMPLES / "fleiss", tmp_path / "demo")
    monkeypatch.chdir(tmp_path)
    exec(re.search("```python(.*?)```", (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), re.DOTALL)[1])
    assert capsys.readouterr().out.startswith("179/339\nout.pdf True")


def test_every_stop_code_is_documented():
    page = (ROOT / "docs" / "stops.md").read_text(encoding="utf-8")
    assert [code for code in get_args(Code) if f"`{code}`" not in page] == []
