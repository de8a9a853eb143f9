"""Real dice, paper characters and second thoughts."""

import pytest

from tests.support.bouts import CHEST, hits
from tests.support.tables import answer


@pytest.fixture
def paper(group_for):
    group = group_for("sos")
    group.alice.do("character", name="Ilse", abilities="END 5, Climbing 2, CP 11")
    group.alice.do("adjust", luck=1)
    return group


def test_real_dice_are_marked_and_draw_none_of_the_tables(paper, dice):
    paper.alice.do("test", ability="Climbing", rs=3, real_dice=True)
    entry = answer(paper.alice, successes=3)
    assert "(real dice)] Passed" in entry.text
    assert dice.thrown == 0


def test_a_forgotten_die_joins_the_others_until_the_next_act(paper, dice):
    dice.show(*hits(2, 7), 9)
    paper.alice.do("test", ability="Climbing", rs=3)
    assert "Passed: 3 successes" in answer(paper.alice, forgotten=1).text
    paper.alice.do("test", ability="END", rs=1)
    assert paper.alice.look().prompts == []


def test_a_paper_character_is_marked_unchecked_and_fights_with_the_cp_written(melee):
    melee.add(Ilse="END 5, Climbing 2, CP 11").arm("Odo")
    assert "unchecked" in melee.gm.look().sheet("ilse").tagline
    assert melee.square_up().pools() == [11, 10]


def test_an_npc_of_one_number_joins_at_once_and_is_filled_out_with_their_wounds(duel):
    duel.arm("Bo").start(second="Bo").add(Thug="Brawling 7")
    duel.gm.do("join-fight", characters="Thug")
    duel.do("Ilse", "engage", target="Thug")
    duel.do("Bo", "end-turn")
    duel.orient(Ilse="cautious", Thug="defensive")
    assert duel.fighter("Thug").cp == 7
    duel.answer("Ilse", maneuver="swing", dice=1)
    duel.answer("Thug", 10, CHEST, maneuver="nothing")
    duel.gm.do("edit-character", character="Thug", name="Gerd", abilities="STR 6, Brawling 7")
    assert (duel.wounds("Gerd")[0][:2], duel["Gerd"].attribute("SDB")) == (("chest", 1), 3)


def test_a_bout_is_set_by_hand_and_ended_by_agreement_in_the_open(duel):
    duel.square_up()
    assert "cp 3 (was 10)" in duel.do("Odo", "set-scene", cp=3).text
    assert "By agreement: A toll" in duel.gm.do("end-fight", terms="A toll").text
    assert (duel.fight.over, duel.gm.look().prompts) == (True, [])


def test_a_new_ruling_leaves_past_results_alone(duel):
    duel.square_up().land(1, CHEST)
    before = [each.text for each in duel.gm.log()], duel.wounds("Odo")
    duel.gm.do("rule", fatigue="ignored")
    assert ([each.text for each in duel.gm.log()][:-1], duel.wounds("Odo")) == before


def test_an_undefended_blow_shows_its_successes_and_no_rs(duel):
    text = duel.square_up().land(2, CHEST).text
    assert "Swing, 2 dice at TN 7 [10 10] 2 successes" in text
    assert "with 2 BS" in text


def test_the_sheet_gives_the_av_of_each_place(melee):  # 2015 beta, p. 159
    melee.arm("Ilse", "Dirk", "Armet")
    facts = {each.label: each.value for each in melee.gm.look().sheet("Ilse").facts}
    assert facts["AV, cut/pierce/blunt"] == "Upper head, face, lower head, neck 8/7/6"
