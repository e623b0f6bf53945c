"""Where the checks of one record put what they find."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from ..common.stops import Advice, Code, Stops
from ..common.text import label_key, quoted
from ..common.wording import Answer, KeyPath, Sentence, Setting, Text, say, value_at
from .document import Document

Meaning = tuple[KeyPath, Sequence[str]]
"""The key at which one thing stands, and the ways in which it is spelled."""


@dataclass
class Checking:
    document: Document
    stops: Stops = field(default_factory=Stops)
    warnings: Stops = field(default_factory=Stops)

    def stop_at(self, code: Code, key: KeyPath, problem: Text, advice: Advice, answers: Sequence[Answer] = ()) -> None:
        self.stops.add(code, self.document.place(*key), problem, advice, answers)

    def refuse(
        self, problem: Sentence, advice: Advice, answers: Sequence[Answer] = (), code: Code = "record_field"
    ) -> None:
        """Stops at the first key that the problem names."""
        named = next(part for part in problem.parts if isinstance(part, Setting))
        self.stop_at(code, named.key, problem, advice, answers)

    def refuse_given(self, keys: Iterable[str], why: Text, advice: Advice = "") -> None:
        """Each of these dotted keys that the record gives would have no effect. `why` follows the key's name."""
        for key in keys:
            if value_at(self.document.values, key):
                problem = say("{key} {why}.", key=Setting(tuple(key.split("."))), why=why)
                self.refuse(problem, advice, [Answer("It is not needed.", {key: None})])

    def refuse_repeats(
        self, meanings: Iterable[Meaning], what: str, compared_as: Callable[[str], object] = label_key
    ) -> None:
        """Two meanings may not have spellings that read the same."""
        advice = "Make them differ by more than letter case, spaces or zeros."
        seen: dict[object, tuple[int, str]] = {}
        for meaning, (key, spellings) in enumerate(meanings):
            for name in filter(None, spellings):
                first_meaning, first = seen.setdefault(compared_as(name), (meaning, name))
                if first_meaning != meaning:
                    problem = f"The {what} {quoted(first)} and {quoted(name)} read the same."
                    self.stop_at("record_field", key, problem, advice)
