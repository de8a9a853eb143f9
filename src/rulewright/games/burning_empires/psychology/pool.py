"""A psychologist's pool, and whom its dice are with (pp. 578, 581)."""

from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.exponents import exponent
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.psychology.record import Connection, Hold


def is_psychologist(character: Character) -> bool:
    """The skill alone gives none of the powers (p. 575)."""
    return character.has_flag("psychologist")


def barrier(character: Character, state: Campaign) -> int:
    """The dice left in the pool."""
    if not is_psychologist(character):
        return 0
    mind = character.mind
    out = len(mind.connections) + sum(hold.dice for hold in mind.holds)
    return max(exponent(state, character, "Will") + mind.pool_change - out, 0)


def connection(psychologist: Character, other: Character) -> Connection | None:
    return next((each for each in psychologist.mind.connections if each.holder == other.id), None)


def is_connected(psychologist: Character, other: Character) -> bool:
    return (found := connection(psychologist, other)) is not None and not found.closed


def in_the_head_of(holder: Character, state: Campaign) -> list[Character]:
    return [c for c in state.characters if c.mind.connections and is_connected(c, holder)]


def holds_on(target: Character, state: Campaign) -> list[tuple[Character, Hold]]:
    return [
        (c, hold) for c in state.characters for hold in c.mind.holds if hold.target == target.id
    ]


def is_locked(character: Character, state: Campaign) -> bool:
    return any(hold.kind == "lock" for _, hold in holds_on(character, state))
