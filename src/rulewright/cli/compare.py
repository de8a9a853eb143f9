from typing import Any

import click

from rulewright.cli.lab import lab_options, put_out, runner_of, trial_of
from rulewright.cli.output import assignments
from rulewright.errors import Refusal
from rulewright.lab import comparison


@click.command()
@lab_options
@click.option("--measure", help="The one that the verdict is about.")
def compare(measure: str | None, **given: Any) -> None:
    """Play a scenario under two readings of one rule, and report the difference.

    Example: rulewright compare infinity fight --rule initiative=extra-action,extra-turn
    """
    rules = assignments(given["rule"])
    varied = [name for name, readings in rules.items() if "," in readings]
    if len(varied) != 1:
        raise Refusal("Give exactly one rule two readings, as in --rule NAME=A,B.")
    readings = [each.strip() for each in rules.pop(varied[0]).split(",")]
    with runner_of(given) as runner:
        result = comparison.compare(trial_of(given, rules), varied[0], readings, measure, runner)
    put_out(result, [run.trial for run in result.results], given)
