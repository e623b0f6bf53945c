"""A statement, as things that must stand on the pages together."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import EllipsisType

from .words import FEW, ITS_NAME, LOW, MET, Verdict

Part = str | re.Pattern[str] | EllipsisType
"""Words, a pattern of words in lower case and without spaces, or `...` for anything that does not matter."""
_OTHER_SCRIPTS = re.compile("[\\u0590-\\u109f\\u1780-\\u18af\\ufb1d-\\ufefc]")
A_FIGURES_NAME = re.compile(r"\D{0,80}?")


@dataclass(frozen=True)
class Claim:
    words: str
    """As `verify` shows it."""
    parts: Sequence[Part]
    rival: Sequence[Part] = ()
    """Wherever this stands, a true claim must."""
    times: int | None = None
    """How often it stands on the pages, where that is fixed."""


def is_an_ornament(character: str) -> bool:
    """An accent, an invisible mark, or a symbol that one computer draws as a letter and another as a picture."""
    return unicodedata.category(character) in ("Mn", "Cf", "Sk", "So") and character not in (MET, LOW, FEW)


@lru_cache(maxsize=4096)
def squeezed(text: str) -> str:
    """As a page's text is compared: in lower case, and without spaces, accents or emoji."""
    parts = unicodedata.normalize("NFKD", text).casefold()
    return "".join(each for each in parts if not (each.isspace() or is_an_ornament(each)))


def can_be_found(text: str) -> bool:
    """Scripts that are reordered or reshaped on the page do not come back out as they went in."""
    return _OTHER_SCRIPTS.search(text) is None


def any_of(texts: Sequence[str]) -> re.Pattern[str]:
    longest_first = sorted(texts, key=len, reverse=True)
    return re.compile(f"(?:{'|'.join(re.escape(squeezed(text)) for text in longest_first)})")


def as_a_paragraph(verdicts: Sequence[Verdict], name: str = "", then: str = "") -> Claim:
    """`name` is how the figure's name starts. `then` follows on the page, so that nothing can be put between."""
    whole = " ".join(f"{each.mark} {each.outcome}. {each.detail}".strip() for each in verdicts)
    before, has_a_name, after = f"{whole} {then}".partition(ITS_NAME)
    parts: list[Part] = [before + name, A_FIGURES_NAME, after] if has_a_name else [before]
    return Claim(whole, [*parts, ...] if then else parts)


@dataclass
class Statement:
    tiles: list[Claim]
    """Page 1's large figures: each one's name, the figure, and then whose it is."""
    verdict: Claim | None
    rows: list[Claim] = field(default_factory=list)
    """Each name with its figure and standing, as the cells of one line of a table."""
    frame: list[Claim] = field(default_factory=list)
    """What gives those lines their meaning, such as their headings."""
    anywhere: dict[str, str] = field(default_factory=dict)
    """By their names, the figures that some page must show."""
    other_verdicts: Sequence[str] = ()
    """Words that the pages may not have, unless they are the user's own."""

    def with_names(self, judged: str, of_the_tiles: Sequence[str]) -> "Statement":
        """Its words, with the figures' whole names."""
        tiles = list(self.tiles)
        for at, (tile, name) in enumerate(zip(self.tiles, of_the_tiles, strict=False)):
            tiles[at] = replace(tile, words=f"{name}:{tile.words.partition(':')[2]}")
        verdict = self.verdict and replace(self.verdict, words=self.verdict.words.replace(ITS_NAME, judged))
        return replace(self, tiles=tiles, verdict=verdict)

    @property
    def claims(self) -> list[Claim]:
        return list(filter(None, (*self.tiles, self.verdict, *self.rows)))

    def lines(self) -> list[str]:
        return list(dict.fromkeys(claim.words for claim in self.claims))
