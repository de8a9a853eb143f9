"""What the planet does to a price (pp. 359, 363-368)."""

from rulewright.engine.play import Play
from rulewright.games.burning_empires.play.state import Campaign


def enforce(state: Campaign, play: Play) -> None:
    """What a Take Action, Pin or Inundate wins, if that was its intent."""
    state.market.enforced = True
    play.say("Regulation is enforced: regulated goods are +1 Ob for the phase.", source="p. 368")
