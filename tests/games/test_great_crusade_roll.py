import pytest
from icepool import Die, Vector

from rulewright.games.great_crusade import Roll
from tests.support.odds import assert_same, brute_force, of_icepool
from tests.support.tables import rolls


def level_and_sum(rolled, sixes, tn, attribute):
    if rolled >= tn:
        return 1 + sixes, rolled
    return (1 if rolled + attribute >= tn else 0), rolled + attribute


@pytest.mark.parametrize(
    ("faces", "total", "level"),
    [
        ([8, 2, 3, 1], 14, 1),  # reaching the TN passes, and the attribute stays out
        ([5, 6, 6, 1], 18, 3),  # each 6 is an Extra
        ([6, 3, 3, 2], 14, 1),  # a 6 on the Fate Die is not
        ([1, 6, 1, 1], 15, 1),  # the attribute makes it up, and the Extra is lost
        ([1, 2, 2, 2], 13, 0),
    ],
)
def test_the_sum_and_success_level(faces, total, level):
    result = Roll(3, tn=14, attribute=6).read(faces)
    assert (result.sum, result.success_level, result.passed) == (total, level, level > 0)


def test_the_result_says_when_the_attribute_was_added():
    assert "attribute’s 6 added" in str(Roll(1, attribute=6).read([7, 1]))
    assert "attribute" not in str(Roll(1, attribute=6).read([12, 2]))


@pytest.mark.parametrize(
    ("picked", "roll"),
    [
        ({"ability": "Precision"}, "d12 + 3d6 (attribute 6)"),
        ({"ability": "Dex", "paired": "Precision"}, "d12 + 3d6 (attribute 6)"),
        ({"ability": "Dex"}, "d12 + 6"),
        ({"attribute": 4}, "d12 + 4"),
    ],
)
def test_a_skill_brings_its_attribute_and_an_attribute_alone_has_no_d6(group_for, picked, roll):
    alice = group_for("great-crusade").alice
    alice.do("character", name="Odile", abilities="Strength 9, Precision 3, Dex 6")
    assert alice.odds("test", **picked).roll == f"{roll} against TN 14"


def test_a_table_may_rule_that_the_tn_must_be_exceeded(group_for):
    group = group_for("great-crusade")
    assert rolls(group.alice.do("test", skill=1, faces=[12, 2]))[0].passed
    group.gm.do("rule", passing="exceed")
    assert not rolls(group.alice.do("test", skill=1, faces=[12, 2]))[0].passed


@pytest.mark.parametrize(
    ("skill", "tn", "attribute"), [(0, 14, 6), (1, 7, 0), (3, 14, 6), (4, 25, 3)]
)
def test_odds_match_brute_force(skill, tn, attribute):
    expected = brute_force(
        [12] + [6] * skill, lambda f: level_and_sum(sum(f), f[1:].count(6), tn, attribute)[0]
    )
    assert_same(Roll(skill, tn, attribute).odds().distribution, expected)


def test_odds_of_a_large_pool_match_icepool():
    d6 = Die([Vector((face, int(face == 6))) for face in range(1, 7)])
    pool = 12 @ d6 + Die([Vector((face, 0)) for face in range(1, 13)])
    expected = pool.map(lambda rolled, sixes: level_and_sum(rolled, sixes, 50, 5)[0], star=True)
    assert_same(Roll(12, 50, 5).odds().distribution, of_icepool(expected))


def test_opposed_odds_compare_success_level_and_then_sum():
    def sign(f):
        mine = level_and_sum(f[0] + f[1], f[1] == 6, 10, 4)
        theirs = level_and_sum(f[2] + f[3], f[3] == 6, 10, 0)
        return (mine > theirs) - (mine < theirs)

    odds = Roll(1, 10, 4).versus(Roll(1, 10)).odds()
    assert_same({1: odds.win, 0: odds.tie, -1: odds.lose}, brute_force([12, 6, 12, 6], sign))
