"""Specialists, weapon traits, armor and vehicles."""

import pytest

from rulewright.errors import Breach
from rulewright.games.burning_empires import gear
from rulewright.games.burning_empires.firefight import blows, vehicles
from rulewright.games.burning_empires.injury.tolerances import suit_of
from tests.support.campaign import hits, said
from tests.support.firefights import Skirmish

IRON = ["Corvus and Crucis", "Iron Trained", "Tough as Nails"]


@pytest.fixture
def war(group_for, dice):
    war = Skirmish(group_for("be"), dice)
    for name in ("Bo", "Bea"):
        war.arm(name, "Assault Gun", traits=["Tough as Nails"])
    return war


def teach(war, name, **skills):
    for skill, rating in skills.items():
        war.gm.do("adjust", character=name, what=skill.replace("_", " "), to=rating)


def shoot(war, successes, of, *faces, **start):
    """Abe has one shot at Blue."""
    if not war.fight:
        war.start(**start)
    war.gm.do("adjust-unit", unit="Red", observed=["Blue"])
    war.script("Direct Fire", "Observe")
    if war.asking("orders"):
        war.reply("orders", push=True)
    war.roll(2, 0)
    war.dice.show(*hits(successes, of), *faces)
    entries = [war.reply(buy="Shot")]
    while (asking := war.asking()) and ("/which" in asking.id or "/test/" in asking.id):
        entries.append(war.reply())
    return " ".join(map(said, entries))


def causes(character):
    return [each.cause for each in character.health.wounds]


@pytest.mark.parametrize(
    ("kit", "power", "pool"),
    [
        (["Heavy Laser"], 6, "4D against Ob 7"),  # Heavy 8, and Wave makes the cover 1
        (["Assault Laser"], 4, "4D against Ob 6"),
        (["Assault Laser", "Index 4 Iron"], 4, "5D against Ob 4"),  # Power Assist and Targeter
        (["MPIML"], 6, "5D against Ob 4"),  # Intelligent
    ],
)
def test_what_bears_on_a_shot(war, kit, power, pool):  # pp. 520-522, 545
    war.arm("Abe", *kit, traits=IRON)
    teach(war, "Abe", Power=power)
    war.muster("Blue", near="Tower", inside=True)
    assert pool in shoot(war, 0, 4)


def test_blast_and_devastator(war):  # pp. 519, 545
    war.arm("Abe", "Fusor")
    war.arm("Bo", "Index 4 Iron", traits=IRON)
    war.gm.do("adjust", character="Bo", what="Index 4 Iron foam used", to=6)
    shoot(war, 2, 4, 3)
    war.reply("victim", choice="Bo")
    assert (causes(war["Bo"]), causes(war["Bea"])) == (["Fusor, V10"], ["Fusor, H5"])
    assert (war["Bo"].health.penalty, suit_of(war["Bo"]).tolerance) == (1, 3)


def test_a_disrupter_and_an_effector(war):  # p. 519
    war.arm("Abe", "Infrasonic Disrupter")
    shoot(war, 2, 4, 3, *hits(2, 4))
    war.reply("victim", choice="Bo")
    assert [str(each) for each in war["Bo"].lingering] == ["Disrupted: +3 Ob, until the scene ends"]
    war.gm.do("end-firefight")
    war.arm("Abe", "Effector")
    war.arm("Bea", "Scope (+3D Observation)")
    shoot(war, 2, 4, 3)
    war.reply("victim", choice="Bea")
    war.gm.do("end-firefight")
    assert "7D against" in said(war.gm.do("test", ability="Bea: Observation"))


@pytest.mark.parametrize(
    ("weapon", "die", "expected"),
    [
        ("Chemical Projector", 3, "Bo is on fire"),
        ("Stet Gun", 3, "Steel, 6D open-ended against Ob 11"),
    ],
)
def test_fire_and_needles(war, weapon, die, expected):  # pp. 520-521
    war.arm("Ada", weapon)
    war.arm("Bo", "Anvil Armor", traits=["Anvil Trained"])
    war.alice.do("corner", character="Ada", quarry="Bo", intent="Stop him")
    war.reply("melee")
    war.dice.show(*hits(3, 4), *hits(0, 4), die)
    entries = [war.reply("melee", action="Overbear")]
    entries += [war.reply()] if war.fight else []
    assert expected in " ".join(map(said, entries))


def test_a_pushed_weapon_burns_out(war):  # p. 526
    war.arm("Ada", traits=["Tough as Nails"])
    war.arm("Abe", "Jack Laser", traits=["Tough as Nails"])
    war.start()
    for _ in range(2):
        shoot(war, 0, 4 - war["Abe"].health.penalty)
        war.reveal()
        war.roll(0, 0)
        war.reveal()
        war.dice.show(*[1] * (6 - war["Abe"].health.penalty))
        war.roll(0, 0)
    assert causes(war["Abe"]) == ["an overheated Jack Laser, H5", "a pushed Jack Laser, H7"]
    assert war["Abe"].gear[0].condition == {"destroyed": 1}


@pytest.mark.parametrize(
    ("traits", "kit", "ability", "apply", "pool"),
    [
        ([], "Anvil Armor", "Will", ["Cumbersome"], "4D against Ob 2"),
        (
            ["Anvil Trained"],
            "Anvil Armor",
            "Observation",
            ["Constrained View", "VISE"],
            "7D against Ob 2",
        ),
        (IRON, "Index 5 Iron", "Speed", ["Clumsy", "Power Assist"], "5D against Ob 2"),
    ],
)
def test_armor_is_offered_outside_a_fight(war, traits, kit, ability, apply, pool):  # pp. 542-546
    war.arm("Bo", kit, traits=traits)
    assert pool in said(war.gm.do("test", ability=f"Bo: {ability}", apply=apply))


def specialist(war, buy, *faces, choice=None):
    """Red has one extra success from Take Cover."""
    war.script("Take Cover", "Rally") if war.asking("script") else war.reveal()
    war.roll(2, *[0] * (war.fight.volley > 1))
    war.dice.show(*faces)
    war.reply(buy=buy)
    if war.asking("which"):
        war.reply("which", **{"choice": choice} if choice else {})


@pytest.mark.parametrize(
    ("successes", "bonuses", "jammed"), [(3, [0, 0], False), (4, [1, 0], False), (5, [1, 0], True)]
)
def test_signals_warfare(war, successes, bonuses, jammed):  # pp. 499-500
    war.arm("Abe", "Signals tools")
    teach(war, "Abe", Signals=4)
    war.muster("Blue", tech_index="Sub")
    war.start(bonuses=([], ["Superior Communications"]))
    specialist(war, "Signals Warfare", *hits(successes, 6))  # two dice are for the index
    assert ([len(u.bonuses) for u in war.fight.units], war["Blue"].jammed) == (bonuses, jammed)


def test_a_medic_gives_a_die_back_in_the_fight(war):  # pp. 499, 534
    war.arm("Ada", traits=["Tough as Nails"])
    teach(war, "Abe", Field_Dressing=4)
    war.gm.do("hurt", character="Ada", wound="Superficial")
    war.gm.do("hurt", character="Ada", wound="Superficial")
    teach(war, "Ada", Command=8)
    war.start()
    specialist(war, "Medic!")
    war.dice.show(*hits(2, 4))
    war.roll(3)
    assert causes(war["Ada"]) == []


def test_a_specialist_needs_the_skill_or_a_machine_that_has_it(war):  # pp. 499-500, 534
    war.arm("Ada", traits=["Tough as Nails"])
    war.arm("Abe", "Signals tools", "HE")
    war.gm.do("hurt", character="Ada", wound="Injury")
    with pytest.raises(Breach, match="Treatment takes Surgery"):
        war.alice.do("treat", character="Abe")
    teach(war, "Ada", Command=8)
    war.muster("Red", near="Gate", inside=True)
    war.start()
    war.script("Take Cover", "Rally")
    war.roll(2)
    assert war.options("spend") == ["Dig in", "Done"]
    war.arm("Abe", "Index 4 Iron", traits=IRON)
    assert war.options("spend") == ["Dig in", "Signals Warfare", "Done"]


def test_mines_and_demolitions(war):  # pp. 500-501
    war.arm("Abe", "HE")
    teach(war, "Abe", Explosives=6)
    war.muster("Red", near="Tower", inside=True)
    war.start()
    war.script(["Take Cover"] * 3, ["Rally", "Advance", "Rally"])
    war.roll(3)
    war.dice.show(*hits(5, 6))
    war.reply(buy="Mining")
    war.reply(buy="Done")
    war.reveal()
    war.reply("orders", goal="Tower")
    war.roll(2, 4)
    assert war.pools[1] == "6D against Ob 5"
    war.dice.show(*hits(4, 6), 1)
    war.reply(buy="Demolitions")
    war.reply("victim", choice="Bea")
    assert causes(war["Bea"]) == ["HE, H5"]
    war.reveal()
    war.roll(0)
    assert ([p.name for p in war.fight.positions], war["Red"].position) == (["Gate"], "")
    assert war.asking("victim")


def test_a_vehicles_tolerances():  # pp. 562-563
    sled, damage = gear.gear_named("Attack Sled", gear.Vehicle), {}
    hits_taken = ("H4", "H8", "H12", "V4", "V7", "V11")
    assert [vehicles.level_of(sled, each) for each in hits_taken] == [
        "nothing",
        "Surface",
        "Breach",
        "Breach",
        "Damaged",
        "Destroyed",
    ]
    for hit, part in [("H8", "hull"), ("H8", "engine"), ("V7", "hull"), ("V7", "control")]:
        vehicles.take_damage(sled, damage, hit, part)
    assert (vehicles.integrity(sled, damage), vehicles.speed(sled, damage)) == (2, 8)
    assert vehicles.control(sled, damage).effect == "+2 Ob"


@pytest.fixture
def sleds(war):
    """Red has a cannon on a sled. Blue rides in Bo’s own."""
    war.arm("Bo", "Anvil Attack Sled", traits=["Tough as Nails"])
    for name in ("Ada", "Abe", "Bo"):
        teach(war, name, Pilot=4, Vehicular_Weapons=4)
    war.muster("Red", vehicle="Anvil Attack Sled", ordnance="Cannon")
    war.muster("Blue", vehicle="Anvil Attack Sled")
    return war


def test_an_aimed_hit_stays_on_the_sheet_until_it_is_repaired(sleds):  # pp. 240, 562-564
    shoot(sleds, 4, 4, 1)
    assert sleds.options("aim") == ["hull", "engine", "control", "weapon"]
    sleds.reply("aim", choice="hull")
    assert (sleds["Bo"].gear[0].condition, sleds["Red"].recoil) == ({"hull": 3}, 2)
    with pytest.raises(Breach, match="building scene"):
        sleds.gm.do("mend", character="Bo")
    sleds.gm.do("end-firefight")
    teach(sleds, "Bea", Repair=6)
    sleds.gm.do("mend", character="Bea", fault="Bo’s Anvil Attack Sled: hull")
    sleds.roll(6)
    assert (sleds.pools, sleds["Bo"].gear[0].condition) == (["6D against Ob 6"], {"hull": 2})


def test_sensors_have_the_profile_and_speed_takes_cover(sleds):  # pp. 550, 558
    sleds.start()
    sleds.script("Observe", "Take Cover")
    sleds.reply("who/0", choice="Anvil Attack Sled: Sensors")
    told = said(sleds.reply("who/1", choice="Anvil Attack Sled: Speed"))
    assert "Sled rolls Sensors, 4D" in told and "Sled rolls Speed, 9D" in told


@pytest.mark.parametrize(("aim", "cover", "left"), [("cover", 0, 12), ("position", 2, 10)])
def test_an_effector_negates_cover_or_a_position(war, aim, cover, left):  # p. 383
    war.start()
    war.gm.do("adjust-unit", unit="Blue", position="Tower")
    war.gm.do("harden", character="Abe", item="Leveller", traits=[f"Effector 2: {aim}"], by="given")
    war.dice.show(3)
    war.alice.do("device", device="Leveller", target="Bo")
    assert (war.fight.position("Tower").cover, war.dispositions[1]) == (cover, left)


def test_a_wreck_crashes(sleds):  # p. 565
    shoot(sleds, 2, 4, 5, *hits(3, 5), 1, 3)
    assert (causes(sleds["Bo"]), causes(sleds["Bea"])) == ([], ["a crash"])
    assert (sleds["Blue"].vehicles, sleds.dispositions) == ([], (10, 9))


def test_ramming_hurts_both(sleds):  # pp. 559-560
    sleds.start()
    sleds.script("Close Combat", "Observe")
    sleds.roll(2, 0)
    sleds.reply("melee", action="Ramming")
    sleds.dice.show(*hits(3, 5), *hits(0, 4), 3)
    told = said(sleds.reply("melee"))
    assert "Pilot, 5D against Ob 3" in told and "against Ob 1" in told
    assert [u.crafts[0].damage["hull"] for u in sleds.fight.units] == [3, 3]  # V9, and V5


def test_the_close_combat_matrices():  # pp. 497, 559-560
    def row(craft, action, others):
        moves = [blows.Move("", "", craft, each, "", "", "") for each in (action, *others)]
        return [blows.blow_ob(moves[0], each) for each in moves[1:]]

    afoot = ("Hand-to-Hand", "Weapons Fire", "Grenades", "Overbear")
    assert [row("", each, afoot) for each in afoot] == [
        [None, 3, None, None],
        [2, None, None, 2],
        [None, None, 3, None],
        [None, 0, None, None],
    ]
    aboard = ("Ramming", "Weapons Fire", "Under the Guns", "Torch")
    assert [row("v", each, aboard) for each in aboard] == [
        [None, 3, None, 2],
        [1, 2, None, 1],
        [None] * 4,
        [4, 4, None, None],
    ]


def test_a_race_across_speed_grades(war):  # pp. 551, 557
    race = {"character": "Bo", "aim": "race", "rival": "Bea", "vehicle": "Ground Car"}
    assert "Bea wins" in said(war.gm.do("drive", their_vehicle="Shuttle", **race))
    war.gm.do("drive", their_vehicle="Grav Sled", **race)
    assert "Bo wins" in war.roll(4, 1)
    assert war.pools == ["6D at 2× Ob", "7D"]


def test_fortifying_and_blowing_up(war):  # pp. 230, 232
    teach(war, "Ada", Fortifications=6, Explosives=4)
    for work, value in [("position", 2), ("cover", 3)]:
        war.alice.do("engineer", character="Ada", work=work, place="Bunker", value=value)
        war.roll(6)
        assert war.pools == ["6D against Ob 6"]
    built = war.group.state.battles.positions[-1]
    assert (built.value, built.cover, built.held_for) == (2, 3, "Human")
    war.alice.do("engineer", character="Ada", work="raze", place="Tower")
    war.roll(2)
    war.alice.do("engineer", character="Ada", work="bomb", target="Bo", explosive="HE")
    war.dice.show(2)
    war.roll(4)
    assert [p.name for p in war.group.state.battles.positions] == ["Gate", "Bunker"]
    assert causes(war["Bo"]) == ["HE, H7"]
