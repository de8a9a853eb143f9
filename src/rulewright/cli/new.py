import tomllib

import click

from rulewright import games
from rulewright.cli.completion import game_argument, offering
from rulewright.cli.files import pack_option
from rulewright.cli.output import echo_json, json_option
from rulewright.dice import seeded, system_dice
from rulewright.errors import Refusal
from rulewright.games import documents
from rulewright.games.documents import DUEL, Document
from rulewright.games.packs import KIND, Pack, content_of, of_game
from rulewright.games.packs.starter import starter
from rulewright.names import fold


def _written_by_hand(game: str, kind: str) -> str | None:
    """The starter of a kind of file that has no builder."""
    if (games.id_of(game), kind) == ("burning-empires", DUEL):
        from rulewright.lab.solver.files import STARTER

        return STARTER
    return starter(game) if kind == KIND else None


@click.command()
@game_argument
@click.argument(
    "kind", shell_complete=offering(lambda given: [*games.builders(given["game"]), KIND])
)
@click.option("--random", "at_random", is_flag=True, help="A finished, legal one.")
@click.option("--seed", type=int, help="With --random: the same seed gives the same one.")
@pack_option
@json_option
def new(
    game: str, kind: str, at_random: bool, seed: int | None, packs: tuple[Pack, ...], as_json: bool
) -> None:
    """Print a file to fill in: a character, a world, a duel, a house pack and so on.

    Example: rulewright new singularity character --random > vesper.toml
    """
    if seed is not None and not at_random:
        raise Refusal("--seed goes with --random.")
    if by_hand := _written_by_hand(game, fold(kind)):
        if at_random:
            raise Refusal(f"A {fold(kind)} is written by hand, so there is no random one.")
        text = by_hand
    elif at_random:
        with content_of(of_game(game, packs)).in_use():
            made = games.builder(game, kind).random(system_dice if seed is None else seeded(seed))
        text = str(Document(games.load(game).id, fold(kind), made, packs=packs))
    else:
        text = documents.starter(game, kind, of_game(game, packs))
    if as_json and by_hand:
        echo_json(tomllib.loads(text))
    elif as_json:
        echo_json(Document.read(text, alone=True, packs=packs).as_json())
    else:
        click.echo(text, nl=False)
