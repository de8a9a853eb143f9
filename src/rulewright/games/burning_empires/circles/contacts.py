"""Named contacts and enemies (pp. 349-351, 355-356)."""

from rulewright.games.burning_empires.circles.record import Known
from rulewright.games.burning_empires.play.character import Character


def known_to(character: Character, other: str) -> Known | None:
    return next((each for each in character.contacts.known if each.character == other), None)


def acquaint(character: Character, other: str) -> Known:
    if not (known := known_to(character, other)):
        character.contacts.known.append(known := Known(other))
    return known


def enmity(enemy: Character, against: Character) -> bool:
    """Worth +4 to a body of argument (p. 350). It holds of a false friend too."""
    known = known_to(against, enemy.id)
    return known is not None and known.feeling != "friendly"
