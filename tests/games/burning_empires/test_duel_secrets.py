"""Nobody learns a script before its volley, and the GM is an opponent."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rulewright.errors import Forbidden, Stale
from rulewright.games.burning_empires.duel.views import own_scripts
from rulewright.tables import Tables
from tests.support.campaign import Campaign
from tests.support.duels import Dueling
from tests.support.tables import ScriptedDice, noon
from tests.support.twins import attempt, received


@pytest.fixture
def d(campaign):
    return Dueling(campaign)


@pytest.fixture
def twins(tmp_path):
    with (
        Tables(tmp_path / "one", dice=(first := ScriptedDice()), clock=noon) as one,
        Tables(tmp_path / "two", dice=(second := ScriptedDice()), clock=noon) as two,
    ):
        yield [Dueling(Campaign(one, first)), Dueling(Campaign(two, second))]


def alike(twins, keeper, act):
    """`act` gives what the seat that acted was answered."""
    seen = []
    for d in twins:
        answer, group = act(d), d.campaign
        others = [each for each in group.everyone if each is not d.sitting(keeper)]
        seen.append([received(group, each, answer) for each in others])
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("keeper", "rival"), [("Ana", "Gorm"), ("Gorm", "Ana")])
def test_changing_a_script_leaves_every_other_seats_bytes_identical(twins, keeper, rival):
    def differently(*scripts):
        alike(twins, keeper, lambda d: d.script(keeper, scripts[twins.index(d)]))

    def tries(part, **values):
        def act(d):
            body = {"type": "answer", "prompt": d.asked(part)[0].id, **values}
            return attempt(d.sitting(rival), body)

        alike(twins, keeper, act)

    def odds(d):
        own = d.sitting(rival).look().prompts[0]
        return d.sitting(rival).odds("answer", prompt=own.id).as_json()

    for d in twins:
        d.challenge()
    differently("Incite Point Feint", "Dismiss Avoid Obfuscate")
    differently("Incite Point Feint", "Dismiss Point Feint")  # one of them changes nothing
    alike(twins, keeper, lambda d: d.gm.do("undo"))
    differently("Dismiss Incite Obfuscate", "Dismiss Avoid Feint")
    tries("script", first="Nonsense")
    alike(twins, keeper, lambda d: d.script(rival, "Rebuttal Avoid Point"))
    alike(twins, keeper, odds)
    alike(twins, keeper, lambda d: d.gm.do("deadline", procedure=d.asked()[0].procedure.id))
    alike(twins, keeper, lambda d: d.campaign.accept())
    alike(twins, keeper, lambda d: d.call())  # the second action is lost, and stays unseen
    assert twins[0].duel.recent[-1].moves[twins[0].campaign[keeper].id] == "Hesitate"
    alike(twins, keeper, lambda d: d.gm.do("undo"))
    alike(twins, keeper, lambda d: d.gm.do("edit-character", character=keeper, player="Ben"))
    alike(twins, keeper, lambda d: d.gm.do("duel-give-up", character=keeper))
    assert twins[0].campaign.stored == twins[1].campaign.stored


def test_taking_over_a_seat_or_a_character_opens_nothing(twins):
    for d, script in zip(twins, ("Point Point Point", "Avoid Feint Dismiss"), strict=True):
        d.challenge().script("Ana", script)
    assert twins[0].campaign.alice.look().consult(own_scripts) == [("Ana", ["Point"] * 3)]
    newcomers = [d.campaign.sit(d.gm.do("link", seat="Alice").token) for d in twins]
    assert [each.look().consult(own_scripts) for each in newcomers] == [[], []]
    assert [wait.secret for wait in newcomers[0].look().waiting] == [None]
    for d in twins:
        d.gm.do("edit-character", character="Ana", player="GM")
    one, two = (received(d.campaign, d.gm, None) for d in twins)
    assert b"Uncover" not in one and one.count(b"Feint") == two.count(b"Feint")


def test_a_stand_ins_script_is_hidden_from_the_seat_itself(twins):
    def stand_in(d):
        moves = dict.fromkeys(("first", "second", "third"), ("Point", "Feint")[twins.index(d)])
        return d.gm.do("answer", prompt=d.asked("script")[0].id, stand_in=True, **moves)

    for d in twins:
        d.challenge()
    alike(twins, "Gorm", stand_in)


def test_a_target_is_secret_until_all_are_chosen(twins):
    for d in twins:
        d.challenge(opponents=["Gorm", "Bo"]).scripts("Point", "Point", "Avoid")
    alike(twins, "Ana", lambda d: d.reply("Ana", "target", target=("Gorm", "Bo")[twins.index(d)]))


def test_undoing_past_a_reveal_lets_both_sides_choose_again(d):
    d.challenge().scripts("Avoid Point Point", "Avoid Feint Point")
    d.call()
    assert "cannot be made secret" in d.gm.do("undo").text
    assert [[f.name for f in a.prompt.fields] for a in d.asked()] == [["second", "third"]] * 2
    d.scripts("Feint Avoid", "Rebuttal Avoid")
    assert [side.turn.move for side in d.duel.sides] == ["Feint", "Rebuttal"]
    while d.duel.recent:
        d.gm.do("undo")
    assert len(d.asked("script")) == 2


def test_a_player_cannot_undo_a_reveal(d):
    d.challenge().script("Gorm", "Point Point Point")
    d.script("Ana", "Feint Feint Feint")
    with pytest.raises(Forbidden, match="revealed a secret"):
        d.campaign.alice.do("undo")


def test_two_commits_at_once_succeed_and_late_or_repeated_ones_are_refused(d):
    moves = {"first": "Avoid", "second": "Avoid", "third": "Avoid"}
    bodies = [{"type": "answer", "prompt": a.id, **moves} for a in d.challenge().asked()]
    sittings = [d.sitting("Ana"), d.sitting("Gorm")]
    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(lambda sitting, body: sitting.send(body).lines, sittings, bodies))
    called = d.asked("/call/")[0].id
    for _ in range(2):
        d.call()
        for body in (bodies[0], {"type": "answer", "prompt": called}):
            with pytest.raises(Stale, match="no longer open"):
                sittings[0].send(body)
    assert d.duel.exchange == 2


def test_a_helper_who_may_change_sides_sees_no_script(twins):  # pp. 458-459
    for d in twins:
        d.challenge()
    scripts = ("Point Point Point", "Avoid Feint Dismiss")
    for d, script in zip(twins, scripts, strict=True):
        d.script("Ana", script)
    first, second = (received(d.campaign, d.sitting("Bo"), None) for d in twins)
    assert first == second
