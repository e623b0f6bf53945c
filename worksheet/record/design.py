"""What follows when a design question is answered no."""

from typing import NamedTuple

from ..common.stops import Advice, Code
from ..common.wording import for_typists, say

ASK = "ask a statistician for a method that fits."


class Condition(NamedTuple):
    code: Code
    problem: str
    advice: Advice


CONDITIONS = {
    "exclusive_categories": Condition(
        "overlapping_categories",
        "the categories overlap, so two observers can both be right and still differ.",
        f"Rewrite the definitions so that exactly one fits, and collect new ratings. Otherwise {ASK}",
    ),
    "one_category_per_rating": Condition(
        "multiple_selections",
        "an observer could choose several categories, and this method needs exactly one.",
        f"Have each category rated on its own as present or absent, with a record for each, or {ASK}",
    ),
    "independent_units": Condition(
        "dependent_units",
        "the units depend on each other, as consecutive intervals of one session do.",
        [
            say("If two observers recorded intervals or trials, use percentage agreement, {method=ioa}."),
            for_typists(
                '"worksheet new DIR --method ioa" starts such a record. It has operational_definition, recording and '
                "primary_index in place of the categories and their keys, and only the two design questions about "
                "observers."
            ),
            f"Otherwise {ASK}",
        ],
    ),
    "independent_observers": Condition(
        "dependent_observers",
        "the observers could influence each other, or did not use the same rules.",
        "Collect new ratings, made separately and under one version of the coding rules.",
    ),
    "unnested": Condition(
        "nested_design",
        "the units come in clusters, such as several from each client.",
        f"Make a record for each cluster if its units are independent, or {ASK}",
    ),
    "original_ratings": Condition(
        "consensus_ratings",
        "ratings that were discussed or corrected show the consensus, not the agreement.",
        "Use each observer's first ratings. If those were not kept, collect new ones.",
    ),
    "pool_matches_use": Condition(
        "pool_mismatch",
        "agreement among other observers, or on other material, says little about the intended use.",
        f"Sample observers and units like those that the decision is about, or {ASK}",
    ),
}
