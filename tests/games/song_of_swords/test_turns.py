"""Pages are the 2015 beta's, unless they are below 77."""

import pytest

from rulewright.errors import Breach, Impossible
from tests.support.bouts import hits


def pool(melee, **shot):
    return sum(
        each.amount for each in melee.gm.odds("shoot", character="Ilse", target="Odo", **shot).pool
    )


@pytest.fixture
def butts(melee):
    return melee.arm("Ilse", "Longbow").arm("Odo")


def test_turns_go_by_adroitness_at_tn_5(duel):  # p. 258
    duel.dice.show(4, 4, 4, 10, 5, 5, 1, 1)
    duel.gm.do("start-fight", first="Ilse", second="Odo")
    assert duel.order == [["Odo"], ["Ilse"]]


def test_one_action_moves_mob_and_two_move_four_times_as_far(duel):  # p. 18
    duel.start(apart=60).do("Ilse", "move", target="Odo")
    assert (duel.fighter("Ilse").at, duel.fighter("Ilse").actions) == (6, 1)
    duel.do("Ilse", "end-turn")
    with pytest.raises(Breach, match="can cover 24"):
        duel.do("Odo", "move", target="Ilse", yards=25)
    duel.do("Odo", "move", target="Ilse", yards=24, away=True)
    assert duel.fighter("Odo").at == 84


def test_a_charge_reaches_three_times_mob(duel):  # p. 259
    duel.start(apart=19)
    with pytest.raises(Breach, match="19 yards, and Ilse can cover 18"):
        duel.do("Ilse", "engage", target="Odo")
    duel.do("Ilse", "set-scene", at=1)
    assert "Ilse charges Odo" in duel.do("Ilse", "engage", target="Odo").text


def test_the_surprised_lose_a_turn_and_half_their_first_pool(duel):  # p. 282
    duel.start(ambushed="second")
    assert duel.order == [["Ilse"]]
    duel.do("Ilse", "engage", target="Odo")
    assert duel.orient(Ilse="cautious", Odo="defensive").pools() == [10, 5]


def test_a_shot_counts_range_aim_and_the_targets_banes(butts):  # pp. 134, 226; 52
    butts.do("Odo", "gain", trait="Arrow Magnet")
    butts.start(apart=60)
    assert pool(butts) == 6 - 2 + 1
    butts.do("Ilse", "act", what="aim", target="Odo")
    assert (pool(butts), pool(butts, shots=2, view="obscured")) == (9, 3)


def test_an_arrow_is_dodged_with_perception_and_placed_by_two_dice(butts):  # pp. 258, 268
    butts.start(apart=20).do("Ilse", "shoot", target="Odo")
    butts.answer("Odo", *hits(2, 6), 10, 9, 9, 9, 2, 4, choice="carry-on")  # voided at TN 10
    assert butts.wounds("Odo") == [("chest", 2, 4, 4)]


def test_meeting_a_shot_before_ones_turn_costs_an_action(butts):  # p. 258
    butts.start(apart=20).do("Ilse", "shoot", target="Odo")
    butts.answer("Odo", *hits(1, 6), *hits(1, 8), choice="guard")
    butts.do("Ilse", "end-turn")
    assert butts.fighter("Odo").actions == 1


def test_a_crossbow_must_be_spanned_again(melee):  # pp. 135, 227
    melee.arm("Ilse", "Light Crossbow").arm("Odo").start(ambushed="second")
    melee.do("Ilse", "shoot", *hits(0, 6), target="Odo")
    with pytest.raises(Impossible, match="reloaded"):
        melee.do("Ilse", "shoot", target="Odo")
    melee.do("Ilse", "act", *[5] * 4, *[4] * 6, what="reload")
    assert pool(melee) == 6


def test_cover_adds_its_av_and_the_successes(butts):  # p. 259, Gizka
    butts.start("Odo", "Ilse").do(
        "Odo", "act", *hits(3, 4), what="guard", cover="tree or wooden wall"
    )
    assert butts.fighter("Odo").cover == 15


@pytest.mark.parametrize(("race", "cp"), [("Human", 5), ("Dwarf", 10)])
def test_poor_light_halves_the_pool_but_not_a_dwarfs(melee, race, cp):  # pp. 271; 24
    melee.arm("Ilse", race=race).arm("Odo").start(light="Poorly Lit", apart=0)
    melee.do("Ilse", "engage", target="Odo")
    assert melee.orient(Ilse="cautious", Odo="defensive").pools()[0] == cp


def test_a_zell_adds_perception_to_a_wheelbow_and_shoots_by_echo(melee):  # p. 27
    melee.arm("Ilse", "Zellish Wheelbow", race="Zell").arm("Odo").start()
    assert pool(melee) == 6 + 6
    melee.gm.do("set-scene", light="Pitch Black")
    assert pool(melee) == 12 // 4
    melee.do("Odo", "set-scene", at=61)
    assert pool(melee) == 0


def test_a_crutch_takes_a_hand_and_rules_out_running(melee):  # p. 58
    melee.arm("Ilse", "Poleaxe").arm("Odo")
    melee.do("Ilse", "gain", trait="Severed Limb", cost=15, detail="left leg")
    melee.do("Ilse", "stance", stance="on a crutch")
    melee.start(apart=7)
    with pytest.raises(Breach, match="can cover 6"):
        melee.do("Ilse", "engage", target="Odo")
    melee.do("Ilse", "set-scene", at=7)
    melee.do("Ilse", "engage", target="Odo")
    melee.orient(Ilse="cautious", Odo="defensive")
    assert "swing" not in melee.asked("Ilse").hints.costs


def test_the_intimidated_cannot_be_aggressive(duel):  # p. 70
    duel.start().do("Ilse", "act", *hits(2, 6), *hits(1, 4), what="intimidate", target="Odo")
    duel.do("Ilse", "engage", target="Odo")
    assert [each.value for each in duel.asked("Odo").fields[0].options] == ["cautious", "defensive"]


def test_a_turn_of_rest_takes_off_endurance_in_fatigue(duel):  # p. 250
    duel.set("Ilse", fatigue=10)
    assert duel.gm.odds("test", character="Ilse", ability="Athletics").roll.startswith("5 dice")
    duel.start().end_round()
    assert duel["Ilse"].fatigue == 6


def test_arc_and_coin_buy_training_and_gear_in_play(duel):
    duel.set("Ilse", arc=5, copper=250)
    duel.do("Ilse", "train", level=8, proficiency="Bow")
    duel.do("Ilse", "equip", buy="mail shirt")
    assert (duel["Ilse"].arc, duel["Ilse"].copper, duel["Ilse"].training.level) == (1, 10, 8)
    with pytest.raises(Breach, match="3 sp, and Ilse has 10 cp"):
        duel.do("Ilse", "equip", buy="Longbow")
