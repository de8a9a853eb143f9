"""Making and ending connections, which players consent to (pp. 577-580)."""

from collections.abc import Callable

from rulewright.engine.play import Play
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.state import Campaign
from rulewright.games.burning_empires.psychology.pool import barrier, connection
from rulewright.games.burning_empires.psychology.record import Connection, Hold


def connect(psychologist: Character, other: Character, state: Campaign, play: Play) -> None:
    if not connection(psychologist, other):
        psychologist.mind.connections.append(Connection(other.id))
    left = barrier(psychologist, state)
    said = f"{other.name} holds a connection die from {psychologist.name}, whose barrier is {left}."
    play.say(said, source="p. 577")


def disconnect(psychologist: Character, other: Character, state: Campaign, play: Play) -> None:
    mind = psychologist.mind
    mind.connections = [each for each in mind.connections if each.holder != other.id]
    let_go(psychologist, state, lambda hold: hold.target == other.id)
    left = barrier(psychologist, state)
    said = f"{other.name}’s connection die goes back to {psychologist.name}: barrier {left}."
    play.say(said, source="p. 579")


def let_go(psychologist: Character, state: Campaign, is_over: Callable[[Hold], bool]) -> None:
    for hold in list(filter(is_over, psychologist.mind.holds)):
        psychologist.mind.holds.remove(hold)
        if hold.kind == "transference":
            state.character(hold.target).mind.lent.pop(hold.skill, None)
