"""What the three methods for ratings in categories share."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import ClassVar

from pydantic import Field

from ...agreement import observers as among
from ...agreement.chance import Counts, column_totals, ratio
from ...agreement.fleiss import Sums, unit_agreement
from ...common.stops import MAX_CATEGORIES, KeyPath, Place
from ...common.text import listed, quoted
from ...reading.table import Table, Unit
from ...record.parts import Category, Exclusion, FurtherAnalysis, RatingDesign, Request
from ...record.scales import Labels
from ..base import Record, Run
from ..results import Confusion, Observer, ObserverPair, Review, Share

MAX_OBSERVERS_PAIRED = 20


class CategoryRecord(Record):
    SUPPORTED_REQUESTS: ClassVar[tuple[Request, ...]] = ()

    categories: list[Category] = Field(
        title="Categories",
        description="Every category that an observer could choose, in order.",
        min_length=2,
        max_length=MAX_CATEGORIES,
    )
    exclusions: list[Exclusion] = Field(
        [], title="Exclusions", description="Each unit left out, and why. Its row stays in the table."
    )
    design: RatingDesign = Record.model_fields["design"]  # type: ignore[assignment]
    further_analysis: FurtherAnalysis | None = Field(
        None, title="Further analysis", description="A test or a label, only where a statistician has asked for it."
    )

    @property
    def labels(self) -> list[str]:
        return [category.label for category in self.categories]

    @property
    def ordered(self) -> bool:
        return self.design is not None and self.design.scale in ("ordinal", "interval")

    def requested(self, request: Request) -> bool:
        return self.further_analysis is not None and request in (self.further_analysis.requests or ())

    def scale(self) -> Labels:
        return Labels([[category.label, *category.also_written_as] for category in self.categories])

    def left_out(self) -> Sequence[tuple[None, str]]:
        return [(None, exclusion.unit) for exclusion in self.exclusions]

    def criterion_met(self, coefficient: Fraction, observed: Fraction | None = None) -> bool | None:
        if self.criterion is None:
            return None
        return self.criterion.met_by(coefficient if self.criterion.measure == "coefficient" else observed)

    def check(self, run: Run) -> None:
        super().check(run)
        spellings: list[tuple[KeyPath, object, str]] = [
            (("categories", index, "label"), index, text)
            for index, category in enumerate(self.categories or ())
            for text in (category.label, *category.also_written_as)
            if text
        ]
        spellings += [(("data", "not_rated"), None, mark) for mark in (self.data.not_rated if self.data else ())]
        run.refuse_repeats(spellings, "labels")
        for request in (self.further_analysis and self.further_analysis.requests) or ():
            if request not in self.SUPPORTED_REQUESTS:
                run.stop(
                    "unsupported_analysis",
                    ("further_analysis", "requests"),
                    f"This worksheet does not give a {request.replace('_', ' ')} for {self.NAME}.",
                    f"Remove {request} from the requests. "
                    "The statistician can work from the data attached to the report.",
                )


def check_variation(units: Sequence[Unit], labels: Sequence[str], place: Place, run: Run) -> None:
    """The stop and the warnings that follow from the category totals, once every unit is sound."""
    if not units or not all(unit.sound for unit in units):
        return
    totals = column_totals([unit.counts for unit in units])
    used = [label for label, total in zip(labels, totals, strict=True) if total]
    if len(used) == 1:
        run.stops.add(
            "expected_agreement_one",
            place,
            f"Every rating is {quoted(used[0])}. Pair agreement is 100%, but so is the agreement expected by chance, "
            "and the coefficient is 0 divided by 0: undefined.",
            "Report the 100% agreement in words, with the fact that only one category occurred. To learn whether "
            "observers can tell the categories apart, sample units in which the others occur too.",
        )
    elif unused := [quoted(label) for label in labels if label not in used]:
        run.warnings.add(
            "unused_category",
            place,
            f"Nobody used {listed(unused)}.",
            "The result says nothing about agreement on a category that did not occur.",
        )
    if len(units) == 1:
        run.warnings.add(
            "single_unit",
            place,
            "There is only one unit, so the coefficient says nothing about the observers.",
            "Rate more units before drawing a conclusion.",
        )


def shares(labels: Sequence[str], counts: Counts) -> list[Share]:
    totals = column_totals(counts)
    return [
        Share(label=label, total=total, proportion=Fraction(total, sum(totals)))
        for label, total in zip(labels, totals, strict=True)
    ]


def review(labels: Sequence[str], units: Sequence[Unit], distance: Sequence[Fraction] | None = None) -> Review:
    """`distance` ranks the units where some disagreements are worse than others."""
    split = [(index, unit) for index, unit in enumerate(units) if max(unit.counts) < sum(unit.counts)]
    split.sort(key=lambda each: -float(distance[each[0]]) if distance else float(unit_agreement(each[1].counts)))
    confused = among.confusions([unit.counts for unit in units])
    disagreeing = sum(pairs for *_, pairs in confused)
    return Review(
        split_unit_count=len(split),
        units_to_review=[unit.id for _, unit in split[:10]],
        confusions=[
            Confusion(categories=(labels[a], labels[b]), pairs=pairs, share=Fraction(pairs, disagreeing))
            for a, b, pairs in confused[:5]
        ],
    )


def ratings_of(table: Table, units: Sequence[Unit]) -> among.Ratings:
    rows = [{observer: int(value) for observer, value in unit.ratings.items()} for unit in units]
    return among.Ratings(rows, len(table.observers), [unit.counts for unit in units])


def observer_figures(names: Sequence[str], ratings: among.Ratings, whole: Sums | None = None) -> list[Observer]:
    return [
        Observer(
            name=name,
            units_rated=ratings.units_rated(observer),
            agreement_with_others=ratings.agreement_with_others(observer),
            coefficient_without=ratings.kappa_without(observer, whole) if whole else None,
        )
        for observer, name in enumerate(names)
    ]


def observer_pairs(names: Sequence[str], ratings: among.Ratings) -> list[ObserverPair]:
    pairs = []
    for first, second in combinations(range(len(names) if len(names) <= MAX_OBSERVERS_PAIRED else 0), 2):
        agreeing, units = ratings.pair(first, second)
        pair = (names[first], names[second])
        pairs.append(ObserverPair(observers=pair, agreeing=agreeing, units=units, agreement=ratio(agreeing, units)))
    return pairs
