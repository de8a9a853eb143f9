"""A party of three, and someone to stand in their way."""

from collections.abc import Sequence

from rulewright.games.song_of_swords.creation.choices import CATEGORIES
from rulewright.games.song_of_swords.creation.fields import form_name
from rulewright.games.song_of_swords.terms import CORE


def _built(
    name: str, race: str, pcp: Sequence[int], core: Sequence[int], **rest: object
) -> dict[str, object]:
    spread = dict(zip(map(form_name, CATEGORIES), pcp, strict=True))
    return {
        "type": "enrol",
        "name": name,
        "race": race,
        **spread,
        **dict(zip(CORE, core, strict=True)),
        **rest,
    }


def sample() -> list[dict[str, object]]:
    return [
        _built(
            "Sellsword",
            "Human",
            (1, 5, 3, 4, 2, 3),
            (6, 6, 5, 5, 4, 5, 4, 4),
            packets=["Soldier: Athletics", "Guard"],
            skills=["Athletics 3", "Intimidation 3", "Riding 2", "Climbing 2"],
            boons=["Berserker (8)"],
            banes=["Hothead", "Honorable", "Wanted (5)"],
            Saga="Bring the salt caravan through the Marches",
            Epic="Buy back a captain’s commission",
            Belief="A contract is kept",
            Glory="Hold a bridge alone",
            Flaw="Answers every insult",
        ),
        _built(
            "Scout",
            "Zell",
            (2, 4, 4, 3, 1, 4),
            (4, 5, 4, 4, 4, 5, 4, 5),
            packets=["Scout: Athletics", "Hunter: Stealth", "Sailor"],
            skills=["Stealth 3", "Observation 3", "Climbing 2", "Swimming 2"],
            boons=["Good Eyes", "Direction Sense"],
            banes=["Skinny", "Braggart"],
            Epic="Find the ship that sailed without her",
            Belief="The crew comes first",
            Glory="Go unseen where nobody could",
        ),
        _built(
            "Smith",
            "Dwarf",
            (2, 4, 4, 2, 3, 3),
            (6, 4, 4, 4, 5, 4, 5, 3),
            packets=["Tradesman: Smith", "Surgeon"],
            skills=["Crafting (Smith) 5", "Engineering 4", "Surgery 2", "Cooking 3"],
            boons=["Hale and Hearty (2)", "Literate: Dwarvish"],
            banes=["Lasting Pain (4): back", "Debt (4)"],
            Epic="Forge a blade that outlives its name",
            Belief="Good work speaks",
            Glory="Be sought out by a king",
        ),
        {"type": "npc", "name": "Toll guard", "packet": "Guard"},
    ]
