from typing import Any

import click

from rulewright.cli.lab import lab_options, put_out, runner_of, trial_of
from rulewright.cli.output import assignments
from rulewright.lab import simulation


@click.command()
@lab_options
def simulate(**given: Any) -> None:
    """Have bots play a scenario many times, and measure how it goes.

    Example: rulewright simulate infinity fight --games 200 --seed 1
    """
    trial = trial_of(given, assignments(given["rule"]))
    with runner_of(given) as runner:
        result = simulation.simulate(trial, runner)
    put_out(result, [trial], given)
