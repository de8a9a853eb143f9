"""A default comparison of each scenario, what a second core gains, and the waits in practice."""

from functools import partial

from benchmarks.measuring import duration, seconds, table
from rulewright.lab.comparison import compare
from rulewright.lab.practice import Practice, lessons
from rulewright.lab.scenario import all_scenarios
from rulewright.lab.simulation import Runner, Trial, simulate


def row(scenario):
    trial, asked = Trial.of(scenario.game, scenario.name, seed=1), scenario.questions[0]
    whole = seconds(lambda: compare(trial, asked.rule, asked.readings))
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


def practice_rows():
    """In a server, the first is paid for while the list of lessons is being read."""
    for name, (_, lesson) in lessons().items():
        begin = partial(Practice.begin, name, list(lesson.strengths)[-1])
        times = [seconds(begin), seconds(begin), seconds(begin().hint)]
        yield [name, *map(duration, times)]


def report():
    headings = ["Scenario", "Games", "Compare", "Simulate, one job", "Two jobs", "Gain"]
    table("Practice", ["Lesson", "First begun", "Begun again", "Hint"], practice_rows())
    table("The lab", headings, map(row, all_scenarios()))
