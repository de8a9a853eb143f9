import click

from rulewright import games
from rulewright.cli.completion import game_argument, offering
from rulewright.cli.output import echo_json, json_option
from rulewright.dice import seeded, system_dice
from rulewright.errors import Refusal
from rulewright.games import documents
from rulewright.games.documents import Document
from rulewright.names import fold


@click.command()
@game_argument
@click.argument("kind", shell_complete=offering(lambda given: games.builders(given["game"])))
@click.option("--random", "at_random", is_flag=True, help="A finished, legal one.")
@click.option("--seed", type=int, help="With --random: the same seed gives the same one.")
@json_option
def new(game: str, kind: str, at_random: bool, seed: int | None, as_json: bool) -> None:
    """Print a file to fill in.

    Example: rulewright new singularity character --random > vesper.toml
    """
    if seed is not None and not at_random:
        raise Refusal("--seed goes with --random.")
    if at_random:
        choices = games.builder(game, kind).random(system_dice if seed is None else seeded(seed))
        text = str(Document(games.load(game).id, fold(kind), choices))
    else:
        text = documents.starter(game, kind)
    if as_json:
        echo_json(Document.read(text).as_json())
    else:
        click.echo(text, nl=False)
