import pytest

from rulewright.errors import Stale
from rulewright.games.infinity import Roll
from rulewright.games.infinity.harm import attack_odds
from tests.support.odds import assert_same, brute_force, close_to
from tests.support.tables import answer, rolls

EVEN = (4, 4)  # a Bonus of 0


def cr(fight, **fields):
    pool = fight.gm.odds("attack", character="Tiana", target="Firth", **fields).pool
    return sum(part.amount for part in pool if part.name.startswith("CR"))


@pytest.mark.parametrize(
    ("faces", "harm", "points"),
    [((9, 5), (0, 0), 0), ((9, 4), (0, 1), 1), ((5, 9), (3, 4), 1)],
)
def test_damage_is_a_wound_for_each_sr_and_one_shock_more(fight, faces, harm, points):
    # A sword in Tiana's hand does 16, against Toughness 12. The margin of the hit adds nothing.
    fight.do("Tiana", "attack", 9, 10, *faces, target="Firth", weapon="Sword")
    assert (fight["Firth"].wounds, fight["Firth"].shock) == harm
    assert fight.fight.points.get("Heroes", 0) == points


def test_reaching_the_defense_hits_and_a_miss_rolls_no_damage(fight):  # 9 against Melee 7
    fight.set("Tiana", weapons="Club")
    assert len(rolls(fight.do("Tiana", "attack", 9, 2, *EVEN, target="Firth"))) == 2
    assert "A miss" in fight.do("Tiana", "attack", 9, 3, target="Firth", extra_action=True).text


def test_a_table_may_score_every_hit(fight):
    fight.gm.do("rule", damaging="hit")
    fight.do("Tiana", "attack", *EVEN, 9, 5, target="Firth", weapon="Club")
    assert (fight["Firth"].shock, fight.fight.points) == (0, {"Heroes": 1})


def test_dodge_counts_against_a_shot_only_when_running_or_concealed(fight):
    assert cr(fight, weapon="Pistol") == 0
    assert cr(fight, weapon="Pistol", concealed=True, harder=4, called_shot="the hand") == 10
    fight.do("Tiana", "end-turn")
    fight.do("Firth", "move", *EVEN, push="run")
    fight.end_round()
    assert cr(fight, weapon="Pistol") == 6
    fight.do("Tiana", "end-turn")
    assert cr(fight, weapon="Pistol") == 0


def test_the_defense_against_a_blow_is_a_ruling(fight):
    assert cr(fight) == 7
    fight.gm.do("rule", close_defense="same")
    assert cr(fight) == 3  # Untrained in Unarmed


@pytest.mark.parametrize(
    ("values", "ruling", "injury", "down"),
    [
        ({"wounds": 2}, {}, "Impaired", ""),
        ({"wounds": 4}, {}, "Incapacitated", ""),
        ({"wounds": 6}, {}, "dying", "dying"),
        ({"wounds": 6}, {"wounds": "heroic"}, "Incapacitated", ""),
        ({"shock": 10}, {}, "", ""),
        ({"shock": 11}, {}, "", "unconscious"),
        ({"shock": 10}, {"knockout": "at-endurance"}, "", "unconscious"),
    ],
)
def test_harm_thresholds(fight, values, ruling, injury, down):
    fight.gm.do("rule", real_dice="off", **ruling)
    fight.set("Jack", **values)
    jack = fight.gm.look().board.cast[fight["Jack"].id]
    assert (jack.injury, jack.fallen) == (injury, down)
    assert ("Jack" in fight.order[1]) == (not down)


def test_the_odds_of_a_whole_attack_match_brute_force(fight):
    def bonus(hot, cold):
        return 0 if hot == cold else hot if hot < cold else -cold

    def shock(faces):
        damage = 16 + bonus(*faces[2:]) - 12
        return damage // 3 + 1 if 9 + bonus(*faces[:2]) >= 7 and damage >= 0 else 0

    expected = brute_force([10] * 4, shock)
    assert_same(attack_odds(Roll(9, 7), Roll(16, 12)).distribution, expected)
    assert fight.gm.odds("attack", target="Firth", weapon="Sword").odds.chance == close_to(
        1 - expected[0]
    )


def test_real_dice_are_asked_for_roll_by_roll_and_the_fight_waits(fight):
    fight.do("Tiana", "attack", target="Firth", weapon="Sword", real_dice=True)
    with pytest.raises(Stale, match="First settle this"):
        fight.do("Tiana", "end-turn")
    answer(fight.gm, faces=EVEN)
    assert rolls(answer(fight.gm, faces=[5, 9]))[0].real_dice
    assert (fight["Firth"].wounds, fight.dice.thrown) == (3, 0)


def test_a_seat_can_throw_all_its_own_dice(table):
    table.gm.do("own-dice", always=True)
    table.do("Jack", "damage", rating=13)
    answer(table.gm, faces=EVEN)
    assert (table["Jack"].wounds, table["Jack"].shock, table.dice.thrown) == (1, 2, 0)


def test_a_combat_interaction_scores_and_tells_for_one_round(fight):
    fight.do("Tiana", "interact", 9, 5, target="Firth", skill="Taunt")  # 14 - 5 - 2 is 2 SR
    assert (fight.fight.points, cr(fight)) == ({"Heroes": 1}, 7)
    fight.end_round()
    assert cr(fight) == 5
    fight.end_round()
    assert cr(fight) == 7


def test_four_sr_may_make_the_target_flee(fight):
    fight.do("Tiana", "interact", *EVEN, target="Firth", skill="Taunt")
    answer(fight.gm, effect="flee")
    assert (fight.fight.points, fight.fight.winner) == ({"Heroes": 2}, "Heroes")


def test_a_tables_own_weapon(fight):
    fight.gm.do("add-weapon", name="Ray gun", skill="firearms", damage=21, ranged=True)
    fight.do("Tiana", "attack", *EVEN, *EVEN, target="Firth", weapon="ray gun")
    assert fight["Firth"].wounds == 3
