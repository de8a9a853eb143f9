import pytest

from tests.support.fights import PASS, Brawl


@pytest.fixture
def table(group_for, dice):
    """Every skill is 1. Odile has 3 Actions and 2 2 2 1 boxes, and so has Kurt, who is slower."""
    sheet = "Skill 1, Int 2, Str 2, Dex 2, Pre 2, End 4, Wlp 2, Per 2"
    return Brawl(group_for("great-crusade"), dice).add(
        Odile=f"{sheet}, Spd 8", Kurt=f"{sheet}, Spd 7"
    )


@pytest.fixture
def fight(table):
    table.dice.show(*PASS, *PASS)
    table.gm.do("start-fight", first="Odile", second="Kurt")
    return table
