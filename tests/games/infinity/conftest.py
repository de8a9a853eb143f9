import pytest

from tests.support.fights import Brawl


@pytest.fixture
def table(group_for, dice):
    """The designer's example: Tiana and Jack against the ogre Firth."""
    return Brawl(group_for("infinity"), dice).add(
        Tiana="Dexterity 12, Strength 11, Intellect 11, Melee 9, Firearms 8, Taunt 14, Athletics 4",
        Jack="Dexterity 10, Melee 8",
        Firth="Dexterity 10, Endurance 12, Melee 7, Dodge 6, Taunt 2",
    )


@pytest.fixture
def fight(table):
    table.gm.do("start-fight", first="Tiana, Jack", second="Firth")
    return table
