from pathlib import Path

import click

from rulewright import games
from rulewright.cli.completion import game_argument
from rulewright.cli.output import json_option
from rulewright.cli.sheet import format_option, output_option, put_out


@click.command()
@game_argument
@click.argument("kind")
@format_option
@output_option
@json_option
def blank(game: str, kind: str, name: str | None, output: Path | None, as_json: bool) -> None:
    """Make a script sheet, for playing a conflict on paper.

    Example: rulewright blank be duel -o duel.pdf
    """
    put_out(games.blank(game, kind), name, output, as_json)
