"""What verifying a report can find."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, computed_field

from ..common.text import listed, plural

Check = Literal["file", "calculation", "pages", "alterations", "signatures", "originals"]
Outcome = Literal["match", "differs", "unconfirmed", "not_checked"]

OUTCOME_WORDS: dict[Outcome, str] = {
    "match": "OK",
    "differs": "Differs",
    "unconfirmed": "Not confirmed",
    "not_checked": "Not checked",
}
NOT_PROVED = (
    "A match does not prove that the observers were independent, that the record was written in advance or, "
    "without a signature, who made the report."
)


@dataclass
class Finding:
    check: Check
    outcome: Outcome
    message: str


SIGNATURE_NOT_CHECKED = Finding(
    "signatures",
    "not_checked",
    "It has a digital signature, which only the installed aba-worksheet can check. "
    "Nothing here shows who signed, or that the signature is unbroken.",
)


class Verification(BaseModel):
    file: str
    report_id: str | None = None
    recalculated: str | None = None
    """The verdict and the main figure that the attached data give, whatever the pages say."""
    title: str | None = None
    period: str | None = None
    statement: list[str] = []
    """All that the attached data give: the large figures, the verdict, and each name with its figure and standing."""
    signed_as: list[str] = []
    """The names in the certificates of its digital signatures."""
    added_text: list[str] = []
    """What was typed into the sign-off boxes."""
    findings: list[Finding]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def status(self) -> Literal["verified", "not_verified"]:
        return "verified" if holds(self.findings) else "not_verified"

    @property
    def holds_but_for_its_signature(self) -> bool:
        return holds(self.findings) and SIGNATURE_NOT_CHECKED in self.findings


def pages_named(numbers: list[int]) -> str:
    return f"{plural('page', len(numbers))} {listed(list(map(str, numbers)))}"


def holds(findings: list[Finding]) -> bool:
    return all(finding.outcome in ("match", "not_checked") for finding in findings)


def conclude(check: Check, differences: list[str], otherwise: str, most: int = 12) -> list[Finding]:
    if not differences:
        return [Finding(check, "match", otherwise)]
    if len(differences) > most:
        differences = [*differences[:most], f"… and {len(differences) - most:,} more differences."]
    return [Finding(check, "differs", message) for message in differences]
