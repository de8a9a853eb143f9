"""Bots at real tables, and how well they play."""

from math import sqrt

import pytest

from rulewright.errors import Forbidden
from rulewright.games.burning_empires.duel.views import duel_view
from rulewright.lab.autopilot import npcs, play_on
from rulewright.lab.scenario import by_default, weighted
from rulewright.lab.simulation import Runner, Trial, simulate
from rulewright.lab.solver import contender, solve

ALONE = Runner(jobs=1)


def hand_over(table, style, *names):
    for name in names or [name for _, name, _ in table.gm.look().consult(npcs)]:
        table.gm.do("bot", character=name, bot=style)
    play_on(table)


def test_bots_that_follow_the_solver_fare_as_it_predicts():
    solution = solve(
        (
            contender("Orator", 10, Will=4, Steel=6, Oratory=6),
            contender("Interrogator", 9, Will=4, Steel=6, Interrogation=5),
        )
    )
    trial = Trial.of("be", "duel", games=200, seed=1, rules={"duel-edge": "skill"})
    measures, flow = simulate(trial, ALONE).measures, solution.flow
    for name, p in ("first_wins", flow.wins(0)), ("second_wins", flow.wins(1)), ("ties", flow.tie):
        assert measures[name].mean == pytest.approx(p, abs=3 * sqrt(p * (1 - p) / 200))
    assert measures["score"].low < solution.value() < measures["score"].high
    assert measures["exchanges"].low < flow.exchanges < measures["exchanges"].high


def test_a_capable_opponent_beats_a_beginner():
    trial = Trial.of("be", "duel", games=30, seed=1, styles=["steady", "green"])
    assert simulate(trial, ALONE).measures["score"].low > 0


def test_singularity_bots_of_different_styles_come_to_terms():
    trial = Trial.of("singularity", "game", games=3, seed=1, styles=["steady", "bold"] * 4)
    assert simulate(trial, ALONE).finished == 3


def test_a_weighted_choice_keeps_to_its_weights():
    def picked(share):
        return weighted(lambda faces: round(share * faces) or 1, {"a": 1, "never": 0, "b": 3})

    assert [picked(share) for share in (0, 0.24, 0.26, 1)] == ["a", "a", "b", "b"]


@pytest.mark.parametrize("game", ["infinity", "great-crusade"])
def test_bots_fight_for_the_npcs_that_they_are_handed(tables, game):
    table = tables.new(game, "The quay", sample=True)
    hand_over(table, "bold")
    assert table.gm.view().board.fight.over and table.gm.log()[-1].by == "Bold bot"


def test_bots_play_a_cycle_and_leave_its_closing_to_the_gm(tables):
    table = tables.new("singularity", "Throne", sample=True)
    hand_over(table, "steady", "Docker", "Smith")
    board = table.gm.view().board
    acted = {each.name for each in board.cast if any(stat.die.spent for stat in each.stats)}
    assert acted == {"Docker", "Smith"} and board.phase == "open" and not table.gm.look().waiting
    assert any("if Smith will help" in e.text or "if Docker will" in e.text for e in table.gm.log())


def test_a_gm_hands_over_a_duelist_and_takes_them_back(group):
    group.gm.do("character", name="Gorm", abilities="Will 4, Oratory 4")
    with pytest.raises(Forbidden):
        group.alice.do("bot", character="Gorm", bot="sharp")
    group.alice.do("duel", opponent="Gorm", statement="Let me in.", size="not-a-big-deal")
    group.gm.do("answer", statement="Go home.")
    group.alice.do("answer")
    hand_over(group.table, "sharp", "Gorm")
    assert [side.ready for side in group.gm.look().consult(duel_view).sides] == [False, True]
    assert group.gm.look().consult(npcs)[0][1:] == ("Gorm", "sharp")

    group.gm.do("bot", character="Gorm")
    assert group.gm.look().consult(npcs)[0][1:] == ("Gorm", "")
    assert group.gm.look().waiting[0].secret is None
    assert "/change" in group.gm.look().prompts[0].id
    group.gm.do("undo")
    assert group.gm.look().consult(npcs)[0][1:] == ("Gorm", "sharp")


def test_a_sharp_bot_plays_on_in_a_duel_that_the_solver_refuses(tables):
    table = tables.new("be", "Tessaly", sample=True)
    three = {"character": "Iset", "opponents": ["Father Quill", "Sethka"], "statement": "Confess."}
    table.gm.do("duel", **three)
    hand_over(table, "sharp")
    assert table.gm.look().consult(duel_view).outcome


def test_a_bot_rolls_its_npcs_maneuver_and_never_chooses_one(tables):
    table = tables.new("be", "Tessaly", sample=True)
    table.gm.do("begin-phase", human=20, vaylen=20)
    hand_over(table, "steady", "Father Quill", "Sethka")
    table.gm.do("seal-maneuver", maneuver="Assess")
    revision = table.now.revision
    play_on(table)
    assert table.now.revision == revision
    table.gm.do("maneuver", maneuver="Assess")
    table.gm.do("reveal-maneuvers", override=True)
    while not table.now.state.infection.turns:
        play_on(table)
        if body := by_default(table.gm.look()):
            table.gm.send(body)
    log = table.gm.log()
    assert any(e.by == "Steady bot" for e in log) and any("Quill rolls" in e.text for e in log)
