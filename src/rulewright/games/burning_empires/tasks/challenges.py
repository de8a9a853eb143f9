"""What a challenge of Etiquette or Streetwise is worth in a Duel of Wits (pp. 230, 243)."""

from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.state import Campaign


def edge(character: Character, rival: Character, state: Campaign) -> int:
    pair = (character.id, rival.id)
    return sum(each.margin for each in state.traces.edges if (each.winner, each.loser) == pair)
