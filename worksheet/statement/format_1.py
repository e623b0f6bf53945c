"""The statement of a report of format 1, on which the later formats build for the kappas and alpha."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..record.base import Record
from .claims import Claim, Statement, as_a_paragraph
from .digits import Digits, ten
from .verdicts import OUTCOMES, comparison, judged_name, start_of_its_name
from .words import Verdict

_REST_OF_A_NAME = re.compile(r"\D{0,60}?")
_OF_A_KAPPA = {"observed agreement": "observed_agreement", "expected by chance": "expected_agreement"}
_LARGE_FIGURES = {
    "fleiss": _OF_A_KAPPA | {"kappa": "coefficient"},
    "cohen": _OF_A_KAPPA | {"kappa": "coefficient"},
    "krippendorff": {
        "observed disagreement": "observed_disagreement",
        "expected by chance": "expected_disagreement",
        "alpha": "coefficient",
    },
}


def tile(name: str, figure: str, whose: str = "") -> Claim:
    """`name` need only be a part of the figure's name."""
    words = f"{name[0].upper()}{name[1:]}: {figure}" + (f" ({whose})" if whose else "")
    return Claim(words, [name, _REST_OF_A_NAME, figure, *filter(None, [whose])])


def other_verdicts(met: bool | None, judged: str = "") -> Iterator[str]:
    for other in OUTCOMES.keys() - {met}:
        yield f"{judged} criterion {OUTCOMES[other]}".strip().capitalize()
        if other is not None:
            yield f") was {OUTCOMES[other]}"


def _lesser_figures(method: str, result: Any) -> dict[str, Fraction | None]:
    figures = {}
    if method == "fleiss":
        for category in result.categories:
            figures[f"the proportion of {category.label}"] = category.proportion
            figures[f"the kappa of {category.label}"] = category.kappa
        figures |= {f"the scenario {each.name}": each.coefficient for each in result.sensitivity.scenarios}
        figures["the even shares view"] = result.sensitivity.even_shares.coefficient
        figures["the most concentrated view"] = result.sensitivity.most_concentrated.coefficient
    elif method == "cohen":
        figures |= {f"kappa with weights {each.weights}": each.coefficient for each in result.sensitivity.weightings}
        figures["Scott's pi"] = result.sensitivity.scott_pi.coefficient
    elif method == "ioa" and not (result.primary_index == "total_count" and result.unit_count == len(result.sessions)):
        figures |= {f"{index.replace('_', ' ')} agreement": mean for index, mean in result.indices.items()}
    return figures


def statement_of(record: Record, result: Any, show: Digits) -> Statement:
    if record.method == "ioa":
        large = {"IOA": result.indices[result.primary_index]}
    else:
        large = {name: getattr(result, key) for name, key in _LARGE_FIGURES[record.method].items()}
    tiles = []
    for name, value in large.items():
        is_a_share = record.method != "krippendorff" and name != "kappa"
        own = start_of_its_name(record, result) if name in ("kappa", "alpha") else name
        tiles.append(tile(own, show.percent(value) if is_a_share else show.coefficient(value)))
    verdict = None
    if record.criterion:
        compared = f"{comparison(record, result, show, 'the record asks for')}."
        verdict = as_a_paragraph(
            [Verdict("", f"Criterion {OUTCOMES[result.criterion_met]}", compared)], judged_name(record, result)
        )
    exact = dict(reversed(large.items())) | _lesser_figures(record.method, result)
    anywhere = {name: ten(value) for name, value in exact.items()}
    return Statement(tiles, verdict, anywhere=anywhere, other_verdicts=list(other_verdicts(result.criterion_met)))
