"""From a burn to a sheet in play, whose numbers are its own from then on."""

from rulewright.games.burning_empires.characters.body import HOSTS
from rulewright.games.burning_empires.characters.burned import Burned
from rulewright.games.burning_empires.play.character import (
    HUMAN_MAXIMA,
    Character,
    Conviction,
    Held,
    Item,
    Tie,
)
from rulewright.games.burning_empires.play.holdings import change_standing, gain_trait
from rulewright.games.burning_empires.terms import STATS
from rulewright.games.burning_empires.traits import Body, traits


def fill_from(burned: Burned, character: Character) -> None:
    burn, paths = burned.burn, burned.career.paths
    character.stock, character.figure_of_note = (
        burned.career.stock,
        burn.reserves and not burn.serves,
    )
    character.lifepaths = [path.name for path in paths]
    character.settings = list(dict.fromkeys(path.setting for path in paths))
    character.beliefs = list(map(Conviction, burn.beliefs))
    character.instincts = list(map(Conviction, burn.instincts))
    for name in burned.traits.held:
        gain_trait(character, name)
    for name, dice in burn.affiliations.items():
        change_standing(character, "affiliation", name, dice)
    for name, dice in burn.reputations.items():
        change_standing(character, "reputation", name, dice)
    character.ties = [Tie(line.partition(":")[0]) for line in burn.relationships]
    character.gear = list(map(Item, burn.gear))
    character.artha = {"fate": 0, "persona": 0, "deeds": 0}
    for kind in character.artha:
        character.earn(kind, burned.artha[kind])
    character.reserve = max(burned.circles_left, 0) * burn.reserves
    character.maxima = maxima(character, burned.body.host)
    if burn.mangled in STATS and (loss := character.adjustment("physical stat")):
        character.maxima[burn.mangled] = (HUMAN_MAXIMA | character.maxima)[burn.mangled] + loss


def give_stock(character: Character, stock: str) -> None:
    character.stock = stock
    character.traits += [Held(trait.name) for trait in traits() if trait.common_to == stock]


def maxima(character: Character, host: str = "") -> dict[str, int]:
    """Those of their body that are not a human's."""
    found = dict(zip(STATS, HOSTS[host][1], strict=True)) if host in HOSTS else {}
    for trait, _, body in character.effects(Body):
        if not body.when or (host and trait.name.startswith(host)):
            found.update(body.maxima.items())
    return {stat: most for stat, most in found.items() if most != HUMAN_MAXIMA[stat]}
