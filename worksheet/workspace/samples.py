"""The fictional samples that come with the product."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from ..common.stops import Trouble
from ..record.document import read_document

JOB_SAMPLES = {name: name for name in ("weekly", "study", "events", "staff", "round", "clinic")} | {
    "kappa": "observer_files"
}
_BY_LAYOUT = {
    ("fleiss", "observer_files"): "observer_files",
    ("ioa", "observer_files"): "study",
    ("ioa", "events"): "events",
}


def _contents(folder: Traversable, path: str = "") -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _contents(each, f"{path}{each.name}/")
        elif each.name.endswith((".yaml", ".csv", ".xlsx")):
            yield path + each.name, each.read_bytes()


def sample_files(name: str) -> dict[str, bytes]:
    return dict(sorted(_contents(files("worksheet_sample_records") / name)))


def sample_for(method: str, layout: str | None) -> str:
    name = _BY_LAYOUT.get((method, layout or ""), method)
    own = read_document("record.yaml", sample_files(name)["record.yaml"]).values["data"]["layout"]
    if layout not in (None, own):
        raise Trouble(
            f"There is no {method} sample with the layout {layout}. Leave --layout out, or leave --sample out."
        )
    return name
