import pytest

from tests.support.campaign import hits, said
from tests.support.firefights import Skirmish


@pytest.fixture
def war(group_for, dice):
    return Skirmish(group_for("be"), dice)


def test_a_mini_firefight_and_overbearing(war):  # pp. 497-498
    war.alice.do("corner", character="Ada", quarry="Bo", intent="Get the key", mini=True)
    war.roll(3, 3)
    war.reply("bonuses")
    war.reply("cover")
    assert war.options("script") == ["Advance", "Withdraw", "Close Combat"]
    war.script("Close Combat", "Close Combat")
    for margin, floored in [(1, 1), (3, 4)]:
        war.reveal()
        war.roll(3, 2)
        war.reply("melee", action="Overbear")
        war.dice.show(*hits(margin + 1, 4), *hits(1 + (floored > 1), 4))
        war.reply("melee", action="Hand-to-Hand: Fist")
        assert war.fight is None or war.member("Bo").floored == floored
        assert margin > 1 or war.dispositions == (3, 2)
    assert (war.group.state.battles.winners, war.group.state.battles.captives) == (
        ["Ada"],
        [war["Bo"].id],
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "faces", "winner"),
    [
        ("Hand-to-Hand: Knife", "Hand-to-Hand: Fist", [*hits(2, 5), *hits(1, 4), 2], "Ada"),
        ("Hand-to-Hand: Knife", "Overbear", [*hits(0, 5), *hits(1, 4)], "Bo"),
        ("Hand-to-Hand: Knife", "Weapons Fire: Assault Gun", [*hits(2, 5), *hits(3, 4)], None),
    ],
)
def test_one_roll(war, mine, theirs, faces, winner):  # pp. 497-498
    war.arm("Ada", "Knife")
    war.arm("Bo", "Assault Gun", traits=["Tough as Nails"])
    war.alice.do("corner", character="Ada", quarry="Bo", intent="Silence him")
    war.reply("melee", action=mine)
    war.dice.show(*faces)
    war.reply("melee", action=theirs)
    if war.fight:
        war.reply("test/1@")
    assert (war.fight, war.group.state.battles.winners) == (None, [winner] * bool(winner))


def test_a_mukhadish_claws_and_a_psychologist_strikes_back(war):  # pp. 217, 587
    war.arm("Ada", stock="Mukhadish", traits=["Krav Magah Trained"])
    war.arm("Bo", traits=["Bright Mark", "Tough as Nails"])
    for action in ("Overbear", "Strike with the mind"):
        war.alice.do("corner", character="Ada", quarry="Bo", intent="Seize him")
        war.reply("melee", action="Overbear")
        war.dice.show(*hits(2, 4), *hits(1, 4), 1)  # 1, +2 for doubling, +1 Power, +1 training
        war.reply("melee", action=action)
    assert [each.cause for each in war["Bo"].health.wounds] == ["fist, H6"]
    assert "psychic duel" in war.group.state.bindings[-1].outcome


def test_a_psychologist_who_wins_in_a_mini_firefight_may_duel_after_the_blows(war):  # p. 587
    war.arm("Bo", traits=["Bright Mark"])
    war.alice.do("corner", character="Ada", quarry="Bo", intent="Seize him", mini=True)
    war.until("scripts", (5, 5))
    war.script("Close Combat", "Close Combat")
    war.roll(1, 2)
    war.reply("melee", action="Hand-to-Hand: Fist")
    war.dice.show(*hits(0, 8))
    war.reply("melee", action="Hand-to-Hand: Fist")
    assert "Bo may now force a psychic duel" in said(war.reply("mind", choice="duel"))
    assert (war.fight, war.group.state.procedures) == (None, [])
