"""Running out, and reloading."""

import pytest

from tests.support.campaign import hits, said
from tests.support.firefights import Skirmish


@pytest.fixture
def war(group_for, dice):
    return Skirmish(group_for("be"), dice)


def test_a_unit_with_nothing_to_fire_hesitates(war):  # pp. 511, 524
    war.arm("Ada", "Handgun")
    war.arm("Abe", "Knife")
    war.start()
    assert "Red hesitates: it has nothing to fire" in said(war.script("Suppressive Fire", "Flank"))


def test_a_unit_that_has_run_dry_sits_out_a_volley(war):  # pp. 524, 526
    war.muster("Red", members=[], troops=2)
    war.start()
    war.script(["Observe", "Observe", "Suppressive Fire"], ["Observe"] * 3)
    for _ in range(2):
        war.roll(0, 0)
        war.reveal()
    war.dice.show(*hits(2, 4))  # Ada’s one check, at Ob 3
    assert "Red runs dry" in war.roll(1, 0)
    assert "nothing to fire" in said(war.script(["Suppressive Fire"] * 3, ["Observe"] * 3))
    war.roll(0)
    war.reveal()
    assert not war["Red"].turn.hesitates


def test_ammunition_is_carried_runs_out_and_is_reloaded(war):  # pp. 523-526
    war.arm("Ada", "Jack Laser", traits=["Tough as Nails"])
    war.start()
    war.script(["Suppressive Fire", "Observe", "Direct Fire"], ["Observe"] * 3)
    war.roll(1, 0)
    war.reveal()
    war.roll(2, 0)
    war.reveal()
    war.dice.show(*hits(3, 6), *hits(4, 4))  # the two checks
    told = war.roll(1, 0)
    assert "Assault Weapons, 6D against Ob 4" in told and "4D against Ob 4" in told
    assert (war.member("Ada").empty, war["Ada"].health.penalty) == (["Jack Laser"], 1)
    war.script("Suppressive Fire", "Observe")
    war.roll(1, 0)
    assert (war.member("Ada").ammo, war.member("Abe").ammo) == ({}, {"Assault Gun": 5})


def test_youre_out_buddy(war):  # p. 526
    war.gm.do("adjust", character="Abe", what="fate", to=1)
    war.start()
    war.script("Suppressive Fire", "Suppressive Fire")
    war.roll(1, 1)
    war.dice.show(*hits(3, 4) * 3, *hits(2, 4))
    war.reply("buddy")
    assert [bool(m.empty) for u in war.fight.units for m in u.members] == [0, 0, 0, 1]
    assert (war["Abe"].points("fate"), war.fight.volleys) == (0, 1)
