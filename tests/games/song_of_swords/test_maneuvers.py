"""The rarer maneuvers, and their superior forms. Pages are the 2015 beta's."""

from collections import Counter
from itertools import product
from math import comb

import pytest

from rulewright.errors import Breach, Impossible
from tests.support.bouts import CHEST, SWORD, hits


def chance(successes, dice, p):
    return comb(dice, successes) * p**successes * (1 - p) ** (dice - successes)


def teach(melee, name, **lesson):
    melee.do(name, "train", free=True, **lesson)
    return melee


def test_slipping_about_leaves_a_void_at_the_attackers_perception(melee):  # pp. 235, 268
    melee.arm("Ilse").arm("Odo", shield="Heater Shield").square_up()
    shown = melee.odds("Ilse", maneuver="slip-about", footwork=1).odds.chance
    ahead = (chance(a, 7, 0.7) * chance(b, 6, 0.7) for a in range(8) for b in range(a))
    assert shown == pytest.approx(sum(ahead))
    melee.answer("Ilse", *hits(4, 7), *hits(3, 6), maneuver="slip-about", footwork=1)
    assert (melee.pools()[0], melee["Ilse"].fatigue) == (10 - 6 - 1, 1)
    melee.answer("Ilse", maneuver="swing", dice=1)
    assert melee.asked("Odo").hints.costs == {"void": 4, "flee": 4}
    melee.answer("Odo", 10, CHEST, maneuver="nothing")
    assert (melee.wounds("Odo")[0][:2], melee.fighter("Ilse").behind) == (("upper back", 1), "")


def test_outmaneuvering_lasts_and_turns_the_foe_on_the_ally(beset):  # p. 234
    beset.orient(Ilse="cautious", Ann="cautious", Odo="defensive").answer("Odo", choice="no")
    beset.answer("Ilse", maneuver="outmaneuver")
    beset.answer("Odo", *hits(5, 6), *hits(4, 8), choice="2")
    assert (beset.pools(), beset.fighter("Odo").target) == ([8, 10, 8], beset["Ann"].id)
    for name in ("Ilse", "Ann"):
        beset.answer(name, maneuver="hold")
    for name in ("Ilse", "Ann"):
        beset.answer(name, maneuver="hold")
    with pytest.raises(Impossible, match="Ilse is behind them"):
        beset.answer("Odo", maneuver="swing", target="Ilse")


@pytest.mark.parametrize("face", [5, 4])
def test_a_rapid_rise_is_in_time_to_attack_or_else_too_slow(duel, face):  # p. 235
    duel.start().do("Ilse", "engage", target="Odo")
    duel.do("Ilse", "set-scene", stance="prone")
    duel.orient(Ilse="cautious", Odo="defensive")
    entry = duel.answer("Ilse", face, 1, 1, maneuver="rapid-rise")  # half of MOB 6, at TN 5
    assert (duel.pools()[0], duel.fighter("Ilse").prone) == (5 - 3, False)
    assert ("up at once" in entry.text, duel.fight.bouts[0].move) == (face == 5, 1 + (face < 5))


@pytest.mark.parametrize(("successes", "held"), [(2, SWORD), (1, "Longbow")])
def test_a_quickdraw_takes_an_rs_for_each_step_past_hand(melee, successes, held):  # p. 211
    melee.arm("Ilse").arm("Odo", "Longbow", SWORD).square_up()
    melee.answer("Ilse", maneuver="swing", dice=1)
    melee.answer("Odo", *hits(successes, 4), maneuver=f"quickdraw {SWORD}")
    assert melee["Odo"].kit.in_hand == held
    assert (melee.pools()[1], "parry" in melee.asked("Odo").hints.costs) == (9, held == SWORD)


def test_a_murder_strike_makes_a_hammer_of_a_longsword(melee):  # p. 210
    melee.arm("Ilse", "Longsword").arm("Odo").square_up()
    melee.answer("Ilse", *hits(3, 4), maneuver="murder-strike")
    entry = melee.land(1, CHEST)
    assert "5 bludgeoning against TOU 4" in entry.text
    assert melee.pools()[0] == 10 - 2 - 1


def test_a_slow_murder_strike_ties_up_the_sword_for_the_move(melee):  # p. 210
    melee.arm("Ilse", "Longsword").arm("Odo").square_up()
    melee.answer("Ilse", *hits(2, 4), maneuver="murder-strike")
    assert "swing" not in melee.asked("Ilse").hints.costs
    melee.answer("Ilse", maneuver="hold")
    assert melee["Ilse"].kit.reversed


def test_a_dacian_rush_stuns_and_spoils_a_quickdraw(melee):  # pp. 206-207, Vlatko
    melee.arm("Ilse", "Dirk").arm("Odo", "Dirk", SWORD).square_up()
    melee.answer("Ilse", maneuver="dacian-rush", rush=3, dice=4)
    melee.answer("Odo", *hits(2, 3), *hits(1, 4), maneuver=f"quickdraw {SWORD}")
    assert (melee.pools(), melee["Odo"].kit.in_hand) == ([10 - 2 - 3 - 4, 10 - 1 - 1], "Dirk")
    entry = melee.answer("Odo", *hits(4, 4), 9, 9, 4, maneuver="void", dice=2)
    assert "Void, 2 dice at TN 10" in entry.text
    assert melee.wounds("Odo")[0][:2] == ("chest", 2)


def test_a_one_two_punch_meets_the_first_defenses_successes(duel):  # p. 215
    teach(duel, "Ilse", proficiency="Pugilism").square_up()
    duel.answer("Ilse", maneuver="straight-punch", dice=3)
    duel.answer("Odo", *hits(1, 3), *hits(1, 2), maneuver="void", dice=2)
    assert [o.value for o in duel.asked("Ilse").fields[0].options] == ["no", "1", "2", "3"]
    duel.answer("Ilse", choice="3")
    assert duel.odds("Odo", maneuver="nothing").odds.chance == pytest.approx(0.648)  # 2 of 3
    assert "with 2 BS" in duel.answer("Odo", *hits(3, 3), 4, maneuver="nothing").text


def test_a_thrown_weapon_can_be_caught(melee):  # p. 220
    melee.arm("Ilse", "Thrown Axe").arm("Odo").square_up()
    melee.answer("Ilse", maneuver="weapon-throw", dice=2)
    melee.answer("Odo", 8, 1, 9, 8, maneuver="missile-catch", dice=2)
    assert (melee["Ilse"].kit.gear, melee["Odo"].kit.off_hand) == ((), "Thrown Axe")
    assert melee.pools()[1] == 10 - 2 - 2


def test_a_double_shot_costs_two_and_empties_both_crossbows(melee):  # p. 224
    melee.arm("Ilse", "Hand Crossbow", "Hand Crossbow").arm("Odo")
    melee.do("Ilse", "wield", weapon="Hand Crossbow", off_hand="Hand Crossbow")
    melee.square_up().answer("Ilse", maneuver="melee-shoot", dice=3, extras="Double Attack")
    melee.answer("Ilse", maneuver="melee-shoot", dice=3)
    ilse = melee.fighter("Ilse")
    assert (ilse.cp, ilse.span, ilse.off_span, melee["Ilse"].quiver) == (2, 0, 0, 18)


def test_a_double_fling_is_two_throws_at_half_the_pool_less_one(melee):  # p. 228
    melee.arm("Ilse", "Thrown Axe", "Thrown Axe", level=9).arm("Odo", "Longsword")
    melee.do("Ilse", "wield", weapon="Thrown Axe", off_hand="Thrown Axe")
    melee.start(apart=11, ambushed="second")
    entry = melee.do("Ilse", "shoot", *[1] * 4, target="Odo", way="double-fling")
    assert entry.text.count("rolls Fling, 2 dice") == 2  # and 1 for the second band
    assert melee.fighter("Ilse").dropped == ["Thrown Axe"] * 2


def test_superior_maneuvers_come_at_every_third_level(duel):
    for name in ("Kick", "Hew"):
        duel.do("Ilse", "train", superior=name)
    with pytest.raises(Breach, match="Level 6 earns 2"):
        duel.do("Ilse", "train", superior="Knee")


@pytest.mark.parametrize(
    ("name", "faces", "aim", "told"),
    [
        ("Knee", [4], "chest", "6 unarmed"),  # p. 215: SDB 2, +1, +2 and 1 BS
        ("Hook Punch", [CHEST], "chest", "takes 2 stun"),  # p. 214
        ("Pommel Strike", [4], "face", "takes 3 stun"),  # p. 210
        ("Hew", [], "chest", "has 7 durability"),  # p. 209
        ("Shield Bash", [4, *hits(1, 4)], "chest", "for stability"),  # p. 216
    ],
)
def test_what_a_superior_attack_adds(melee, name, faces, aim, told):
    melee.arm("Ilse", shield="Buckler").arm("Odo", shield="Heater Shield")
    teach(melee, "Ilse", superior=name).square_up()
    assert told in melee.land(1, *faces, maneuver=name, aim=aim).text


def test_a_superior_arm_parry_is_at_tn_6(duel):  # p. 219
    teach(duel, "Odo", superior="Arm Parry").square_up().answer("Ilse", maneuver="swing", dice=1)
    odds = duel.odds("Odo", maneuver="arm-parry", dice=1).odds
    assert odds.chance == pytest.approx(0.4 * 0.5)


def test_a_masterstrike_adds_the_parrys_bs_to_the_blow(duel):  # p. 225
    teach(duel, "Odo", superior="Simultaneous Parry/Attack")
    duel.square_up(Ilse="aggressive", Odo="cautious").answer("Ilse", maneuver="swing", dice=10)
    duel.answer("Odo", maneuver="strike-back")
    duel.answer("Odo", maneuver="swing", dice=3)
    entry = duel.answer("Odo", *hits(1, 10), *hits(3, 5), *hits(0, 5), maneuver="parry", dice=5)
    assert "Odo rolls Swing, 5 dice" in entry.text


def test_superior_aim_and_rapid_shot(melee):  # pp. 226-227
    melee.arm("Ilse", "Longbow").arm("Odo")
    teach(teach(melee, "Ilse", superior="Aim"), "Ilse", superior="Rapid Shot").start(apart=35)
    melee.do("Ilse", "act", what="aim", target="Odo")
    odds = melee.gm.odds("shoot", character="Ilse", target="Odo", shots=3)
    assert odds.roll.startswith("Shoot, 8 dice")  # 6 + PER 4 - 2, and still in the first band


def test_attachments_give_an_axe_a_point_and_a_second_head(melee):  # p. 126
    heads = ("Arming Spike (one-handed blunt)", "Reverse Hammer (one-handed blunt)")
    melee.arm("Ilse", "Hand Axe/Hatchet", *heads).arm("Odo").square_up()
    assert "3 piercing" in melee.land(1, 4, maneuver="thrust").text
    melee.answer("Ilse", choice="no")
    assert "3 bludgeoning" in melee.land(1, CHEST, extras="Other head").text
    with pytest.raises(Breach, match="No weapon has a slot"):
        melee.do("Odo", "equip", buy=heads[0], free=True)


def test_a_raised_visor_bares_the_face_and_a_nod_lowers_it(melee):  # p. 160
    melee.arm("Ilse").arm("Odo", SWORD, "Armet").do("Odo", "visor")
    assert "TOU 4 and AV 0" in melee.square_up().land(1, 4, maneuver="thrust", aim="face").text
    melee.answer("Ilse", maneuver="thrust", aim="face", dice=1)
    melee.answer("Odo", maneuver="visor")
    assert melee.pools()[1] == 9
    assert "TOU 4 and AV 7" in melee.answer("Odo", 10, 4, maneuver="nothing").text


def test_arrows_run_out_a_sheaf_at_a_time(melee):  # p. 138
    melee.arm("Ilse", "Longbow", "Bodkin", "Broadhead").arm("Odo").set("Ilse", arrows=1)
    melee.start(ambushed="second").do("Ilse", "shoot", *[1] * 6, target="Odo")
    assert (melee["Ilse"].kit.gear, melee["Ilse"].quiver) == (("Longbow", "Broadhead"), 20)
    melee.set("Ilse", arrows=1)
    with pytest.raises(Breach, match="has 1 arrow left"):
        melee.do("Ilse", "shoot", target="Odo", shots=2)


def test_a_dropped_weapon_is_picked_up_for_four_cp(duel):  # p. 251
    duel.square_up().land(2, *hits(1, 4), maneuver="barehanded-disarm")
    duel.answer("Ilse", maneuver="hold")
    duel.do("Odo", "set-scene", cp=4)
    duel.answer("Odo", *hits(2, 6), maneuver=f"pick up {SWORD}")
    assert duel["Odo"].kit.in_hand == SWORD


def test_fatigue_buys_a_better_void_and_fleeing_costs_three(duel):  # pp. 221, 223
    duel.square_up().answer("Ilse", maneuver="swing", dice=1)
    assert "Void holds" in duel.answer("Odo", 10, 7, maneuver="void", dice=1, strain=True).text
    duel.answer("Ilse", maneuver="swing", dice=1)
    duel.answer("Odo", 10, 5, maneuver="flee", dice=1)
    assert duel["Odo"].fatigue == 2 + 3 + 1


def test_each_blind_toss_at_one_foe_costs_one_more(duel):  # p. 217
    duel.square_up().land(1, maneuver="blind-toss")
    assert duel.asked("Ilse").hints.costs["blind-toss"] == 4 // 2 + 1


def test_a_feint_buys_dice_at_two_cp_each(duel):  # p. 208
    duel.square_up().answer("Ilse", maneuver="swing", dice=2, extras="Keep a feint ready")
    duel.answer("Odo", maneuver="parry", dice=3)
    assert "Swing, 4 dice" in duel.answer("Ilse", maneuver="swing", aim="neck", added=2).text
    assert duel.pools()[0] == 10 - 2 - 2 - 4


def test_intimidation_takes_a_move_of_a_bout(duel):  # 2019 book, p. 70
    duel.square_up().answer("Ilse", *hits(3, 6), *hits(2, 4), maneuver="intimidate")
    assert (duel.fighter("Odo").cowed, duel.fight.bouts[0].move) == (True, 2)


def test_a_kick_from_a_crutch_is_harder(duel):  # 2019 book, p. 59
    duel.do("Ilse", "gain", trait="Severed Limb", cost=18, detail="left leg")
    duel.do("Ilse", "stance", stance="on a crutch")
    duel.start(apart=1).do("Ilse", "engage", target="Odo")
    duel.orient(Ilse="cautious", Odo="defensive")
    odds = duel.odds("Ilse", maneuver="kick", aim="lower leg", dice=1, against=0)
    assert (odds.odds.chance, duel.asked("Ilse").hints.costs["kick"]) == (pytest.approx(0.2), 4)


@pytest.mark.parametrize(
    ("weapon", "defense", "holds"),
    [("Light Flail", "block", 0.4), ("Scimitar", "closing-void", 0.3)],
)
def test_the_odds_shown_are_those_of_playing_every_throw(melee, weapon, defense, holds):
    melee.arm("Ilse", weapon, attributes=6).arm("Odo", SWORD, "Mail Shirt", shield="Heater Shield")
    melee.square_up().answer("Ilse", maneuver="swing", aim="neck", side="left", dice=3)
    shown, levels = melee.odds("Odo", maneuver=defense, dice=2), Counter()
    for struck, held, place in product(range(4), range(3), (1, 4, 7, 9)):
        melee.dice.lined_up.clear()
        melee.dice.show(*hits(struck, 3), *hits(held, 2), place)
        text = melee.gm.do("answer", maneuver=defense, dice=2).text
        if "is hit on" in text:
            level = max((each.level for each in melee["Odo"].wounds), default=0)
            faces = 3 if place < 7 else 2
            levels[level] += chance(struck, 3, 0.4) * chance(held, 2, holds) * faces / 10
        melee.gm.do("undo")
    told = [float(note.value.strip("<%")) / 100 for note in shown.notes]
    assert shown.odds.chance == pytest.approx(levels.total())
    assert told == pytest.approx([levels[n] for n in range(6)], abs=0.0006)


def test_a_bare_head_shares_the_stun_of_a_headbutt(duel):  # p. 214
    duel.square_up().land(2, 4, maneuver="headbutt")
    assert duel.pools() == [10 - 1 - 3 - 2 - 1, 10 - 2]  # activation, reach, dice and stun


def test_a_bare_fist_takes_its_own_damage_from_plate(melee):  # p. 214
    melee.arm("Ilse", attributes=12).arm("Odo", SWORD, "Cuirass").square_up()
    melee.land(1, CHEST, maneuver="hook-punch")  # SDB 6 - 1, against her own TOU 4
    assert [wound[:2] for wound in melee.wounds("Ilse")] == [("right hand", 1)]


def test_a_swing_cleaves_through_a_third_foe_but_not_back(melee):  # p. 223
    for name in ("Ilse", "Ann", "Eli", "Odo"):
        melee.arm(name, level=12)
    melee.start("Ilse, Ann, Eli", "Odo")
    for name in ("Ilse", "Ann", "Eli"):
        melee.do(name, "engage", target="Odo")
    melee.orient(Ilse="defensive", Ann="defensive", Eli="defensive", Odo="cautious")
    for name in ("Ilse", "Ann", "Eli"):
        melee.do(name, "set-scene", cp=0)
    melee.answer("Odo", choice="no")
    melee.answer("Odo", 10, CHEST, maneuver="swing", dice=1, damage=-4)
    melee.answer("Odo", 10, CHEST, choice="Cleave into Ann")
    ways = melee.asked("Odo").fields[0].options
    assert [each.label for each in ways] == ["Leave it", "Cleave into Eli"]


@pytest.mark.parametrize(("superior", "place"), [("Aim", "belly"), ("Shoot", "face")])
def test_two_dice_move_a_shot_by_two_or_a_superior_one_by_three(melee, superior, place):  # p. 227
    teach(melee.arm("Ilse", "Longbow").arm("Odo"), "Ilse", superior=superior)
    melee.start(ambushed="second").dice.show(*hits(1, 4), 4, 5)
    entry = melee.gm.do("shoot", character="Ilse", target="Odo", toward="face", placing=2)
    assert f"Odo is hit on the {place}" in entry.text


def test_darting_out_past_the_longest_reach_may_leave_the_bout(duel):  # p. 221
    duel.square_up().answer("Ilse", maneuver="swing", dice=1)
    duel.answer("Odo", 1, *hits(5, 5), maneuver="dart-out", dice=5)  # from medium, 4 steps and 1
    duel.answer("Odo", choice="leave")
    assert duel.fight.bouts == []
