from typing import ClassVar

from rulewright.engine.game import Game
from rulewright.games.burning_empires import gear
from rulewright.games.burning_empires.aliens.lists import alien_traits
from rulewright.games.burning_empires.characters.enrolling import Enrol, SaveDraft
from rulewright.games.burning_empires.characters.party import BurnedState, sheet
from rulewright.games.burning_empires.lifepaths import lifepaths
from rulewright.games.burning_empires.npcs import COMMANDS as NPC_COMMANDS
from rulewright.games.burning_empires.npcs.ready_made import npcs
from rulewright.games.burning_empires.quick import QUICK
from rulewright.games.burning_empires.roll import Roll
from rulewright.games.burning_empires.skills import skills
from rulewright.games.burning_empires.technology.lists import devices, technology_traits
from rulewright.games.burning_empires.traits import traits
from rulewright.games.burning_empires.world import lists
from rulewright.games.burning_empires.world.recording import BurnWorld, board
from rulewright.games.common.game import COMMON_COMMANDS, CommonStep, sample_cast


class State(BurnedState[CommonStep[Roll]], kw_only=True):
    quick: ClassVar = QUICK


GAME = Game(
    id="burning-empires",
    title="Burning Empires",
    credit="by Luke Crane, from Christopher Moeller’s Iron Empires",
    state=State,
    commands=[*COMMON_COMMANDS, BurnWorld, Enrol, SaveDraft, *NPC_COMMANDS],
    sample=lambda: sample_cast(
        Envoy="Persuasion 5, Oratory 4, Will 5, Perception 4, Steel 5",
        Sergeant="Command 4, Assault Weapons 5, Will 4, Forte 5, Steel 7",
    ),
    lists={
        "option": lists.options,
        "faction": lambda: list(lists.factions().values()),
        "lifepath": lifepaths,
        "skill": skills,
        "trait": traits,
        "weapon": gear.weapons,
        "armor": gear.armor,
        "vehicle": gear.vehicles,
        "price": gear.prices,
        "device": devices,
        "technology-trait": technology_traits,
        "alien-trait": alien_traits,
        "npc": npcs,
    },
    board=board,
    sheet=sheet,
)
