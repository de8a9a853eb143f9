import click

from rulewright.cli.completion import game_argument, offering
from rulewright.cli.output import echo_json, json_option
from rulewright.games import lookup as content


@click.command()
@game_argument
@click.argument("kind", shell_complete=offering(lambda given: content.kinds(given["game"])))
@click.argument("name", nargs=-1)
@json_option
def lookup(game: str, kind: str, name: tuple[str, ...], as_json: bool) -> None:
    """List a game's content or our rulings, with where each comes from.

    \b
    Examples:
      rulewright lookup singularity ability firebrand
      rulewright lookup great-crusade ruling
    """
    entries = content.lookup(game, kind, " ".join(name))
    if as_json:
        echo_json(entries)
        return
    for entry in entries:
        click.echo(f"{click.style(entry.name, bold=True)} ({entry.source})\n  {entry.summary}")
        for fact in content.details(entry):
            click.echo(f"    {fact.label}: {fact.value}")
