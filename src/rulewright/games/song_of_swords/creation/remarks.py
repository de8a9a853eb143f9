"""What there is to say about a draft."""

from msgspec import Struct

from rulewright.errors import Problem
from rulewright.names import counted


class Remarks(Struct):
    problems: list[Problem] = []
    warnings: list[Problem] = []
    todo: list[str] = []

    def fault(self, field: str, message: str, source: str) -> None:
        self.problems.append(Problem(message, source, field))

    def warn(self, field: str, message: str, source: str) -> None:
        self.warnings.append(Problem(message, source, field))

    def balance(self, field: str, left: int | None, point: str, source: str) -> None:
        """A budget may be left unspent, but not overspent."""
        if left and left < 0:
            self.fault(field, f"That is {counted(-left, point)} too many.", source)
        elif left:
            self.warn(field, f"{counted(left, point)} unspent.", source)
