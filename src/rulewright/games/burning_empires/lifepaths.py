"""The lifepaths of all four stocks."""

from rulewright.engine.content import Listed, cached, load
from rulewright.games.burning_empires.requirements import Requirement, Tag
from rulewright.games.burning_empires.terms import Stock
from rulewright.names import series


class Lifepath(Listed, frozen=True, kw_only=True):
    """Names recur between settings with other numbers, so only `id` is unique."""

    stock: Stock
    setting: str
    born: bool = False
    years: int
    resource_points: int
    circles_points: int
    mental_points: int = 0
    physical_points: int = 0
    either_points: int = 0  # to the stat pool of the player's choice
    skill_points: int
    general_points: int
    trait_points: int
    skills: list[str]  # in the book's order, which decides the required one
    traits: list[str]  # likewise
    skills_from: list[str] = []  # settings: it borrows the skills of one lifepath in them
    tags: list[Tag] = []  # our reading of "soldier-type" and the like, which the book leaves open
    requires: Requirement | None = None
    next_settings: list[str] = []  # of a birth: the second lifepath is in one of these
    never_settings: list[str] = []  # of a birth: closed for life

    @property
    def requirement(self) -> str:
        """Its requirements and restrictions as sentences, or "" if it has none."""
        said = [f"Needs {self.requires}."] if self.requires else []
        if self.next_settings:
            said.append(f"The next lifepath must be from {series(self.next_settings, 'or')}.")
        if self.never_settings:
            said.append(f"Closes the {series(self.never_settings)} settings.")
        return " ".join(said)


@cached
def lifepaths() -> list[Lifepath]:
    """In the book's order, which the traits that command troops depend on."""
    return load(__package__, "lifepath", Lifepath)
