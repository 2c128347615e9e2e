"""What the checker says."""

from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    NOT_ATTEMPTED = "not attempted"
    CANNOT_BE_CHECKED = "cannot be checked"


HEADINGS = {
    Outcome.RIGHT: "✓ Exercise {}: right",
    Outcome.WRONG: "✗ Exercise {}: not right yet.",
    Outcome.NOT_ATTEMPTED: "○ Exercise {}: not attempted yet.",
    Outcome.CANNOT_BE_CHECKED: "○ Exercise {} cannot be checked here.",
}


@dataclass(frozen=True, repr=False)
class Text:
    """A notebook shows this as it is, with no quotes."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Report(Text):
    """It is true if the answer is right."""

    outcome: Outcome

    @classmethod
    def of(cls, number: str, outcome: Outcome, detail: str) -> "Report":
        text = f"{HEADINGS[outcome].format(number)} {detail}".strip()
        return cls(text.encode(errors="backslashreplace").decode(), outcome)

    @property
    def passed(self) -> bool:
        return self.outcome is Outcome.RIGHT

    def __bool__(self) -> bool:
        return self.passed
