"""Who chose what of a world, its webs, and what it does to a device or a creature."""

import pytest

from rulewright.games import builder
from rulewright.games.burning_empires.world.web import Web
from rulewright.games.burning_empires.world.wishes import Wishes

WORLDS, DEVICES, CREATURES = (builder("be", kind) for kind in ("world", "device", "life-form"))


def wrong(burner, **choices):
    return [problem.field for problem in burner.check(burner.from_form(choices)).problems]


def test_each_person_adds_one_faction():  # p. 44
    world = {
        "factions": "Organized Crime, Military Junta, Slaves and Serfs",
        "government": "Noble Fief",
    }
    assert wrong(WORLDS, **world) == []
    assert wrong(WORLDS, **world, wishes="Ana: Organized Crime, Slaves and Serfs\nBo: Junta") == []
    assert wrong(WORLDS, **world, wishes="Ana: Organized Crime, Junta\nBo") == ["wishes.1"]
    assert wrong(WORLDS, **world, wishes="Ana: Organized Crime") == ["factions"]


def test_everyone_gets_something_that_they_wanted():  # p. 26
    wishes = "Ana: Void\nBo: Outworld, Organized Crime, Prince\nCy: two moons"
    world = WORLDS.from_form({"location": "Void", "human_invasion": "Prince", "wishes": wishes})
    assert [task.split()[1] for task in Wishes(world).todo] == ["Bo"]


def test_each_phase_has_its_own_web():  # pp. 615-617
    ties = "Ash - Industry\nUsurpation:\nAsh leads Military\nBo ~ Ash\ninvasion\nBo - Industry"
    world = WORLDS.from_form({"ties": ties, "web_phase": "Invasion"})

    def ends(web):
        return [(link.start.name, link.end.name) for link in web.links]

    assert ends(Web(world, "Infiltration")) == [("Ash", "Industry")]
    assert ends(Web(world, "Usurpation")) == [("Military", "Industry"), ("Bo", "Military")]
    assert Web(world, "Usurpation").bodies[1].detail == "Led by Ash"
    printed = WORLDS.sheet(world).diagrams
    assert [web.title.split()[-1] for web in printed] == ["Infiltration", "Usurpation", "Invasion"]
    assert ends(printed[2]) == [("Ash", "Industry"), ("Bo", "Industry")]
    assert wrong(WORLDS, ties="Usurpation\nAsh leads Bo") == ["ties.2"]


def test_the_counts_of_goods_can_be_made_binding():
    world = {"regulation": "Tight", "unavailable_goods": "Music, Slavery"}
    assert wrong(WORLDS, **world) == []
    assert wrong(WORLDS, **world, **{"goods-counts": "binding"}) == ["regulated_goods"]
    everything = WORLDS.from_form(world).under({"goods-counts": "everything"})
    assert len(everything.all_regulated_goods()) == 15 - 2


@pytest.mark.parametrize(
    ("regulation", "added"),
    [
        ("Unregulated", [0, 0, 0]),
        ("Loose", [2, 0, 0]),
        ("Moderate", [3, 2, 0]),
        ("Tight", [3, 2, 1]),
    ],
)
def test_regulation_and_quarantine_raise_a_devices_obstacle(regulation, added):  # pp. 364-365
    def ob(**more):
        device = DEVICES.from_form({"traits": "Enhancement", "regulation": regulation, **more})
        return DEVICES.check(device).derived["resources_ob"]

    assert [ob(priority=code) - 8 for code in (1, 2, 3)] == added
    assert ob(priority=1, bypass=True, quarantined=True) == 9


def test_a_device_is_held_to_what_its_world_can_make():  # pp. 374-376
    assert wrong(DEVICES, tech_index="Low", uses="Fusion power, Ansible") == ["uses.2"]
    assert wrong(DEVICES, tech_index="Low", uses="Fusion power, Ansible", technology="Ansible") == [
        "uses.1"
    ]
    assert wrong(DEVICES, tech_index="Zero", traits="Civilian Interstellar") == ["traits.1"]


def test_a_creatures_speed_and_armor_have_their_effects():  # pp. 596, 602
    form = CREATURES.from_form({"Speed": 5, "traits": "Atmospheric Speed\nNatural Armor 3"})
    facts = {fact.label: fact.value for fact in CREATURES.sheet(form).facts}
    assert facts["As a vehicle"] == "Atmospheric Speed 5"
    assert CREATURES.check(form).derived["obstacle_penalties"] == {"Infiltration": 3}
