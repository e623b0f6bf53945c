"""`new --from`: a record that, once its TODOs are filled in, reads the user's files as they are."""

import pytest
import yaml
from click.testing import CliRunner
from helpers import BALANCED, COUNTS, SAMPLES, csv, numbered, record, said

import worksheet
from worksheet.cli.commands import commands
from worksheet.common.wording import with_changes
from worksheet.record.writing import to_yaml

ROWS = [
    [label for label, count in zip(["On", "Off", "Away"], row, strict=True) for _ in range(count)] for row in BALANCED
]
NAMES = ["Ivy", "Joe", "Kim", "Lee"]
WIDE = csv([["Clip ID", *NAMES, "Notes"], *([n, *row, ""] for n, row in enumerate(ROWS, 1))])


def started(folder, files, *options):
    for name, content in files.items():
        (folder / name).write_text(content)
    done = CliRunner().invoke(
        commands, ["new", str(folder / "new"), *options, "--from", *(str(folder / name) for name in files)]
    )
    assert done.exit_code == 0, done.output
    return yaml.load((folder / "new" / "record.yaml").read_text(), yaml.BaseLoader), done.output


def filled_in(folder, values):
    def fill(value, usual):
        if isinstance(value, dict):
            return (
                {key: fill(each, usual.get(key, "Some words")) for key, each in value.items()}
                if isinstance(usual, dict)
                else value
            )
        return usual if value == "TODO" else value

    values = fill(values, record(values["method"]))
    for category in values.get("categories", ()):
        category["definition"] = "The written rule"
    (folder / "new" / "record.yaml").write_text(to_yaml(values))
    return worksheet.check(folder / "new" / "record.yaml")


@pytest.mark.parametrize(
    ("files", "layout"),
    [
        ({"t.csv": WIDE}, "ratings"),
        ({"t.csv": COUNTS}, "counts"),
        ({"t.csv": csv(zip(["Rater", *NAMES], *numbered([], ROWS)[1:], strict=True))}, "observer_rows"),
        (
            {
                "t.csv": csv(
                    [
                        ["Clip", "Rater", "Code"],
                        *([n, *pair] for n, row in enumerate(ROWS) for pair in zip(NAMES, row, strict=True)),
                    ]
                )
            },
            "long",
        ),
        (
            {
                f"{name}.csv": csv([["Clip", "Code"], *([n, row[at]] for n, row in enumerate(ROWS))])
                for at, name in enumerate(NAMES)
            },
            "observer_files",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_layout_is_proposed_and_calculates(files, layout, tmp_path):
    values, _ = started(tmp_path, files)
    assert (values["method"], values["ratings_per_unit"]) == ("fleiss", "4") and "map" in values["data"], layout
    assert str(filled_in(tmp_path, values).result.coefficient) == "179/339"


def test_the_map_is_written_out_and_said(tmp_path):
    values, output = started(tmp_path, {"t.csv": WIDE}, "--method", "krippendorff")
    assert values["data"]["map"] == [
        {"file": "../t.csv", "table_at": "Clip ID", "scores": NAMES, "unit": {"column": "Clip ID"},
         "observer": {"heading": "1"}},
    ]  # fmt: skip
    assert "Read as: 8 clips (such as 1), each rated by Ivy, Joe, Kim and Lee." in output


def test_daily_totals_are_proposed_as_sessions_and_what_was_recorded_is_left_to_say(tmp_path):
    values, _ = started(tmp_path, {"t.csv": "Date,RBT,BCBA\n10/5/2026,12,4\n10/12/2026,3,9\n"})
    assert (values["method"], values["recording"], values["primary_index"]) == ("ioa", "TODO", "TODO")
    assert str(filled_in(tmp_path, values).result.indices["total_count"]) == "1/3"


def test_the_order_of_a_scale_of_words_is_asked_for(tmp_path):
    pairs = ["Cold Cold", "Hot Hot", "Warm Hot", "Cold Warm", "Warm Warm", "Hot Warm"]
    values, _ = started(tmp_path, {"t.csv": csv(numbered(["Ana", "Ben"], map(str.split, pairs)))})
    values["weights"], values["design"]["scale"] = "linear", "ordinal"
    (stop,) = filled_in(tmp_path, values).stops
    (answer,) = (each for each in stop.answers if "Cold, Warm, Hot" in each.text)
    # By hand: the weighted agreement is 3/4, and that expected by chance 7/12.
    assert str(filled_in(tmp_path, with_changes(values, answer.set)).result.coefficient) == "2/5"


def test_a_table_above_the_limit_is_refused(tmp_path):
    (tmp_path / "t.csv").write_text("Ana,Ben\n" + "1,2\n" * 100_200)
    done = CliRunner().invoke(commands, ["new", str(tmp_path / "new"), "--from", str(tmp_path / "t.csv")])
    assert "100,000 units" in str(done.exception) and not (tmp_path / "new").exists()


def test_a_doubtful_row_or_label_is_left_for_the_record_to_ask_about(tmp_path):
    values, _ = started(tmp_path, {"t.csv": WIDE.replace("2,On", "2,Onn") + "Example,On,On,On,On,\n"})
    assert [category["label"] for category in values["categories"]] == ["On", "Off", "Away"]
    assert "Example" in said(filled_in(tmp_path, values))


def test_a_file_that_is_no_table_gets_a_stop(tmp_path):
    done = CliRunner().invoke(commands, ["new", str(tmp_path / "new"), "--from", str(SAMPLES / "absent.csv")])
    assert done.exit_code == 1 and not (tmp_path / "new").exists()


def test_a_new_alpha_record_lists_its_observers(tmp_path):
    CliRunner().invoke(commands, ["new", str(tmp_path), "--method", "krippendorff"])
    assert "\n  observers: [TODO]\n" in (tmp_path / "record.yaml").read_text()
