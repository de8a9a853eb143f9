import pytest

from rulewright.engine.seats import Actor
from rulewright.errors import Refusal
from rulewright.tables import Sitting, Tables
from tests.support.tables import Group, ScriptedDice, answer, noon
from tests.support.twins import received


def engaged(group, race="Human"):
    """Alice's Ilse against the GM's Odo and Bo."""
    for name in ("Ilse", "Odo", "Bo"):
        group.gm.do("npc", name=name, weapon="Dirk", race=race if name == "Ilse" else "Human")
    group.gm.do("edit-character", character="Ilse", player="Alice")
    group.gm.do("start-fight", first="Odo, Bo", second="Ilse", ambushed="second")
    for _ in range(2):
        group.gm.do("engage", target="Ilse")
    return group


def declare(sitting, orientation):
    for prompt in sitting.look().prompts:
        sitting.do("answer", prompt=prompt.id, orientation=orientation)


@pytest.mark.parametrize("keeper", ["alice", "gm"])
@pytest.mark.parametrize("real", [False, True])
def test_nobody_else_gets_a_byte_of_a_sealed_orientation(tmp_path, keeper, real):
    seen = []
    for secret in ("aggressive", "cautious"):
        with Tables(tmp_path / secret, dice=ScriptedDice(), clock=noon) as tables:
            group = engaged(Group(tables, "sos"))
            for sitting in (group.gm, group.alice) * real:
                declare(sitting, "defensive")
            declare(own := getattr(group, keeper), secret)
            assert secret in own.look().waiting[0].secret[0]
            newcomer = Sitting(group.table, Actor(own.actor.seat, device=99))
            others = [each for each in (*group.everyone, newcomer) if each is not own]
            seen.append([received(group, each, None) for each in others])
    assert seen[0] == seen[1]


def test_what_was_ruled_out_is_told_and_cannot_be_taken(group_for):
    group = engaged(group_for("sos"))
    declare(group.alice, "aggressive")
    declare(group.gm, "defensive")
    assert "Odo and Bo are not defensive" in group.alice.look().prompts[0].question
    with pytest.raises(Refusal):
        answer(group.alice, orientation="aggressive")


def test_an_ohanedin_rules_nothing_out(group_for):  # p. 34
    group = engaged(group_for("sos"), "Ohanedin")
    assert group.alice.look().prompts == []
    declare(group.gm, "defensive")
    assert len(group.alice.look().prompts[0].fields[0].options) == 3


def test_undoing_a_reveal_has_everyone_choose_again(group_for):
    group = engaged(group_for("sos"))
    declare(group.gm, "defensive")
    declare(group.alice, "aggressive")
    group.gm.do("undo")
    assert sorted(group.display.look().waiting[0].awaited) == ["Bo", "Ilse", "Odo"]
