"""What the Technology Burner and the Alien Life-Form Burner bring to a fight."""

import pytest

from rulewright.games.burning_empires.firefight.actions import is_versus
from rulewright.games.burning_empires.firefight.arms import carried_arms
from rulewright.games.burning_empires.injury.damage import damages
from rulewright.games.burning_empires.injury.tolerances import armored_tolerance
from tests.support.campaign import hits
from tests.support.firefights import Skirmish, causes, shoot, teach


@pytest.fixture
def war(group_for, dice):
    war = Skirmish(group_for("be"), dice)
    war.arm("Abe")
    war.arm("Bo", traits=["Tough as Nails"])
    return war


def give(war, item, *traits):
    war.gm.do("harden", character="Abe", item=item, traits=list(traits), by="given")


@pytest.mark.parametrize(
    ("index", "traits", "skill", "damage"),
    [
        ("Sub", ["Assault Weapon: Rifle"], "Assault Weapons", "H5 H8 H13"),
        ("Low", ["Assault Weapon"], "Assault Weapons", "H5 H10 H14"),
        ("Sub", ["Close Combat Weapon"], "Close Combat", "H4 H7 H10"),
        ("Low", ["Close Combat Weapon", "Hand to Hand"], "Close Combat", "H5 H10 H15"),
        ("Low", ["Improvised Weapon"], "Close Combat", "H3 H6 H9"),
        ("Sub", ["Vehicular Weapon", "Explosive"], "Explosives", "V4 V7 V11"),
    ],
)
def test_a_burned_weapon_is_one_of_its_class_and_index(war, index, traits, skill, damage):
    war.gm.do("world", tech_index=index)  # pp. 382, 516-518
    give(war, "Old Betsy", *traits)
    (arm,) = carried_arms(war["Abe"], war.group.state)
    assert (arm.name, arm.skill, damages(arm.weapon)) == ("Old Betsy", skill, damage.split())


def test_a_burned_weapon_fires_under_its_own_name_and_limitations(war):  # pp. 520-521
    give(war, "Old Betsy", "Assault Weapon: Rifle", "Heavy 7", "Heater", "Short")
    (arm,) = carried_arms(war["Abe"], war.group.state)
    assert arm.traits == ["Long Range", "Heavy", "Heater", "Short"]
    assert "4D against Ob 4" in shoot(war, 4, 4, 1)  # Power 6 is a point short
    war.reply("victim", choice="Bo")
    assert causes(war["Bo"]) == ["Old Betsy, H5"]


def test_burned_explosives_mine_a_position(war):  # pp. 382, 501
    give(war, "Satchel", "Squad Support Weapon: Mortar", "Explosive")
    teach(war, "Abe", Explosives=4)
    war.muster("Red", near="Tower", inside=True)
    war.start()
    war.script("Take Cover", "Rally")
    war.roll(2)
    war.dice.show(*hits(4, 4))
    war.reply(buy="Mining")
    mines = war.fight.position("Tower").mines
    assert (mines.explosive, mines.damages, mines.ob) == ("Satchel", ["H5", "H7", "H11"], 1)


@pytest.mark.parametrize(("trait", "tolerance"), [("Armor 2", 2), ("Substitution: Anvil Armor", 3)])
def test_burned_armor_protects(war, trait, tolerance):  # pp. 383, 390
    give(war, "Duelling Coat", trait)
    assert armored_tolerance(war["Abe"]) == tolerance


@pytest.mark.parametrize(
    ("red", "blue", "versus"), [("Direct Fire", "Observe", True), ("Advance", "Flank", False)]
)
def test_a_substitution_changes_a_pairings_kind(war, red, blue, versus):  # p. 390
    assert is_versus(red, blue) != versus
    give(war, "Dazzler", f"Substitution: {red} against {blue}")
    war.start()
    war.gm.do("adjust-unit", unit="Red", observed=["Blue"])
    war.script(red, blue)
    war.until("unit tests")
    assert [unit.now.versus for unit in war.fight.units] == [versus] * 2


def test_a_tweak_lets_a_skill_serve_for_a_unit_action(war):  # p. 604
    war.arm("Abe", traits=["Tweak (condition): Close Combat for Direct Fire"])
    teach(war, "Abe", Close_Combat=8)
    war.start()
    war.gm.do("adjust-unit", unit="Red", observed=["Blue"])
    war.script("Direct Fire", "Observe")
    war.roll(0, 0)
    assert war.pools[0] == "8D against Ob 2"
