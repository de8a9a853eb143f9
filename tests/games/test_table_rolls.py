import msgspec
import pytest

from rulewright.engine.modifiers import Modifier
from rulewright.errors import Forbidden, Impossible, Refusal, Stale
from tests.support.odds import close_to
from tests.support.tables import answer, rolls


def fields_asked(sitting):
    return [field.name for field in sitting.view().prompts[0].fields]


def test_a_test_is_rolled_from_the_sheet_with_its_pool_itemised(group, dice):
    dice.show(4, 5, 6, 1, 2, 3)
    entry = group.alice.do("test", ability="persuasion", extra=1, ob=3)
    assert entry.text.startswith("Faisal rolls Persuasion, 6D against Ob 3 [4 5 6 1 2, 3] Passed")
    assert rolls(entry)[0].pool == [
        Modifier(5, "Persuasion", "Faisal’s sheet"),
        Modifier(1, "Extra dice", "p. 20"),
    ]


def test_odds_are_given_without_throwing_or_logging(group, dice):
    revision = group.alice.view().revision
    assert group.alice.odds("test", ability="Will", ob=4).odds.chance == close_to(1 / 16)
    assert (dice.thrown, group.alice.view().revision) == (0, revision)


def test_an_ability_that_two_characters_have_needs_its_owner(group):
    with pytest.raises(Refusal, match="“Faisal: Will” or “Kessel: Will”"):
        group.gm.do("test", ability="Will")
    assert group.gm.do("test", ability="kessel: will").text.startswith("Kessel rolls Will, 2D")


def test_a_misspelt_ability_gets_the_nearest(group):
    with pytest.raises(Refusal, match="Did you mean “Persuasion”"):
        group.alice.do("test", ability="Persuation")


def test_a_closed_pool_of_real_dice_asks_only_for_successes(group, dice):
    group.alice.do("test", ability="Will", ob=2, real_dice=True)
    assert fields_asked(group.alice) == ["successes", "faces"]
    entry = answer(group.alice, successes=3)
    assert "[✓ ✓ ✓ ✗ (real dice)] Passed: 3 successes, margin 1, routine test" in entry.text
    assert dice.thrown == 0


def test_an_open_ended_pool_asks_for_sixes_a_round_at_a_time(group):
    group.alice.do("test", ability="Will", ob=5, open=True, real_dice=True)
    assert fields_asked(group.alice) == ["successes", "again", "faces"]
    with pytest.raises(Refusal, match="even if none"):
        answer(group.alice, successes=3)
    answer(group.alice, successes=3, again=2)
    assert "Throw 2 more dice" in group.alice.view().prompts[0].question
    assert rolls(answer(group.alice, successes=2, again=0))[0].detail.startswith("5 successes")


def test_real_dice_have_the_same_outcome_as_thrown_ones_and_are_marked(group_for, dice, game):
    group = group_for(game)
    group.alice.do("character", name="Odile", abilities="2")
    dice.show(*[3] * 5)
    (thrown,) = rolls(group.alice.do("test", ability="Skill"))
    group.alice.do("test", ability="Skill", real_dice=True)
    (typed,) = rolls(answer(group.alice, faces=[3] * dice.thrown))
    assert (thrown.real_dice, typed.real_dice) == (False, True)
    assert msgspec.structs.replace(typed, real_dice=False, number=thrown.number) == thrown


def test_free_dice_take_real_faces_too(group):
    group.ben.do("roll", notation="2d6!+1", real_dice=True)
    answer(group.ben, faces="6, 2")
    assert rolls(answer(group.ben, faces="3"))[0].verdict == "Total 12"


def test_a_table_can_turn_real_dice_off(group):
    group.gm.do("rule", real_dice="off")
    for typed in ({"real_dice": True}, {"faces": [6]}):
        with pytest.raises(Impossible, match="turned real dice off"):
            group.alice.do("roll", notation="d6", **typed)


def test_the_gm_calls_and_each_player_answers_in_their_own_time(group, dice):
    group.gm.do("call", seats=["Alice", "Ben"], ability="will", ob=2, stakes="keep calm")
    assert [wait.awaited for wait in group.display.view().waiting] == [["Alice"], ["Ben"]]
    dice.show(4, 4)
    assert "Kessel rolls Will, 2D against Ob 2 [4 4] Passed" in answer(group.ben).text
    assert answer(group.alice, decline=True).text == "Alice does not roll."
    assert group.state.procedures == []


def test_a_called_player_cannot_change_the_obstacle(group):
    group.gm.do("call", seats="Alice", ob=5)
    with pytest.raises(Refusal, match="no field “ob”"):
        answer(group.alice, ability="Will", ob=1)


def test_only_the_gm_calls_for_rolls(group):
    with pytest.raises(Forbidden):
        group.alice.do("call", seats="Ben")


def test_no_die_of_a_versus_is_thrown_until_both_have_declared(group, dice):
    group.alice.do("versus", opponent="Ben", ability="Will")
    assert dice.thrown == 0
    assert group.ben.odds("answer", ability="Will").odds.win == close_to(7 / 64)
    dice.show(1, 1, 1, 4, 5, 6)
    first, second = rolls(answer(group.ben, ability="Will"))
    assert (first.verdict, second.verdict) == ("Loses", "Wins")


def test_real_dice_in_a_versus_are_typed_before_the_other_side_is_thrown(group, dice):
    group.alice.do("versus", opponent="Ben", ability="Will")
    answer(group.ben, ability="Will", real_dice=True)
    assert dice.thrown == 0
    dice.show(4, 4, 1, 1)
    assert [roll.verdict for roll in rolls(answer(group.ben, successes=2))] == ["Ties", "Ties"]
    assert group.state.procedures == []  # p. 298: a tie is binding


def test_neither_side_can_take_back_a_versus_once_dice_are_in(group):
    group.alice.do("versus", opponent="Ben", dice=3, real_dice=True)
    answer(group.ben, dice=3, faces=[6, 6, 6])
    with pytest.raises(Refusal, match="Nothing that you began"):
        group.alice.do("call-off")
    with pytest.raises(Forbidden, match="threw dice"):
        group.ben.do("undo")


@pytest.mark.parametrize("roller", ["gm", "alice"])
def test_a_secret_roll_reaches_the_gm_alone(group, dice, roller):
    dice.show(77)
    getattr(group, roller).do("roll", notation="d%", reason="the ambush", secret=True)
    assert "Total 77" in group.gm.log()[-1].text
    for other in (group.alice, group.ben, group.display):
        seen = msgspec.json.encode([other.log(), other.view()]).decode()
        assert "for the GM’s eyes only" in seen
        assert "ambush" not in seen and "Total 77" not in seen


def test_a_secret_roll_of_real_dice_tells_the_others_nothing_while_it_waits(group):
    group.gm.do("roll", notation="3d12!", reason="the ambush", secret=True, real_dice=True)
    answer(group.gm, faces=[12, 1, 1])
    seen = msgspec.json.encode([group.ben.log(), group.ben.view()]).decode()
    assert "ambush" not in seen and "d12" not in seen and "chains" not in seen


def test_a_ruling_leaves_a_declared_roll_as_it_was(group):
    group.alice.do("test", dice=1, real_dice=True)
    group.gm.do("rule", lone_die="difficult")
    assert "routine test" in answer(group.alice, successes=1).text


def test_a_table_keeps_rewords_and_drops_rules_of_its_own(group):
    group.gm.do("table-rule", text="Cocked dice are thrown again.")
    group.gm.do("table-rule", text="No phones in a duel.")
    with pytest.raises(Stale):
        group.gm.do("table-rule", text="No phones in a duel.")
    group.gm.do("table-rule", text="Cocked dice stand.", drop=1)
    assert group.ben.view().table_rules == ("No phones in a duel.", "Cocked dice stand.")
    group.gm.do("table-rule", drop="No phones in a duel.")
    assert group.ben.view().table_rules == ("Cocked dice stand.",)
