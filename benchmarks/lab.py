"""A default comparison of each scenario, and what a second core gains."""

from functools import partial

from benchmarks.measuring import seconds, table
from rulewright import games
from rulewright.lab.comparison import compare
from rulewright.lab.scenario import scenarios_of
from rulewright.lab.simulation import Runner, Trial, simulate, switchable


def row(scenario):
    trial, rule = Trial.of(scenario.game, scenario.name, seed=1), scenario.rests_on[0]
    whole = seconds(lambda: compare(trial, rule, switchable(scenario.game)[rule][:2]))
    trial.play(0)  # so that neither pays for loading the game
    one, two = (seconds(partial(simulate, trial, Runner(jobs))) for jobs in (1, 2))
    name = f"{scenario.game} {scenario.name}"
    return [
        name,
        trial.games,
        f"{whole:.1f} s",
        f"{one:.1f} s",
        f"{two:.1f} s",
        f"{one / two:.2f}x",
    ]


def report():
    scenarios = [each for game in games.IDS for each in scenarios_of(game).values()]
    headings = ["Scenario", "Games", "Compare", "Simulate, one job", "Two jobs", "Gain"]
    table("The lab", headings, map(row, scenarios))
