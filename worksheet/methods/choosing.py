"""The plain questions that lead to a method."""

from collections.abc import Callable

QUESTIONS = {
    "sessions": ("Did observers record intervals, trials or durations within sessions?", "ioa"),
    "missing": ("Are any ratings missing, or do some units have more ratings than others?", "krippendorff"),
    "pair": ("Did the same two observers, and no others, rate every unit?", "cohen"),
    "ordered": ("Do the categories have an order, such as mild, moderate, severe?", "krippendorff"),
}
"""Asked in order. The first yes gives the method."""


def choose_method(answer: Callable[[str, str], bool]) -> str:
    """`answer` is given a question's key and its text."""
    return next((method for key, (question, method) in QUESTIONS.items() if answer(key, question)), "fleiss")
