"""Where the checks of one record put what they find."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from ..common.stops import Advice, Code, Stops
from ..common.text import label_key, quoted
from ..common.wording import Answer, KeyPath, Setting, Text, say, value_at
from .document import Document


@dataclass
class Checking:
    document: Document
    stops: Stops = field(default_factory=Stops)
    warnings: Stops = field(default_factory=Stops)

    def stop_at(self, code: Code, key: KeyPath, problem: Text, advice: Advice, answers: Sequence[Answer] = ()) -> None:
        self.stops.add(code, self.document.place(*key), problem, advice, answers)

    def refuse_given(self, keys: Iterable[str], why: Text, advice: Advice = "") -> None:
        """Each of these dotted keys that the record gives would have no effect. `why` follows the key's name."""
        for key in (key for key in keys if value_at(self.document.values, key)):
            setting, remove = Setting(tuple(key.split("."))), Answer("It is not needed.", {key: None})
            self.stop_at("record_field", setting.key, say("{key} {why}.", key=setting, why=why), advice, [remove])

    def refuse_repeats(
        self, names: Iterable[tuple[KeyPath, object, str]], what: str, compared_as: Callable[[str], object] = label_key
    ) -> None:
        """Each name comes with its key and its owner. Two owners may not have names that read the same."""
        seen: dict[object, tuple[object, str]] = {}
        for key, owner, name in names:
            first_owner, first = seen.setdefault(compared_as(name), (owner, name))
            if first_owner != owner:
                problem = f"The {what} {quoted(first)} and {quoted(name)} read the same."
                self.stop_at(
                    "record_field", key, problem, "Make them differ by more than letter case, spaces or zeros."
                )
