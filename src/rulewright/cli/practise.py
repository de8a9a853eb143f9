import click

from rulewright.cli.output import json_option
from rulewright.cli.terminal import Conversation
from rulewright.lab import practice
from rulewright.tables import Tables


@click.command()
@click.argument("lesson", required=False)
@click.option("--strength", help="Of the opponent. Default: the weakest.")
@json_option
def practise(lesson: str | None, strength: str | None, as_json: bool) -> None:
    """Play against a bot in the terminal. Nothing is saved. With no lesson, list them.

    Example: rulewright practise first-duel
    """
    if lesson is None:
        for name, (_, each) in practice.lessons().items():
            click.echo(f"{name}: {each.about} ({', '.join(each.strengths.values())})")
        return
    with Tables(in_memory=True) as shelf:
        Conversation(practice.begin(shelf, lesson, strength).gm, "", as_json).run()
