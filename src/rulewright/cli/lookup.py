import click

from rulewright import games
from rulewright.cli.completion import game_argument, offering
from rulewright.cli.files import pack_option
from rulewright.cli.output import echo_json, json_option
from rulewright.engine.content import Packs
from rulewright.errors import Refusal
from rulewright.games import lookup as content
from rulewright.games.packs import Pack, content_of, of_game
from rulewright.games.packs.starter import entry_text


def _house_content(game: str, packs: tuple[Pack, ...], table: str | None) -> Packs:
    if table is None:
        return content_of(of_game(game, packs))
    if packs:
        raise Refusal("Give --pack or --table, not both.")
    from rulewright.tables import Tables

    with Tables() as tables:
        found = tables.open(table)
        if found.game.id != games.id_of(game):
            raise Refusal(f"{found.name} is a table of {found.game.title}.")
        return found.content


@click.command()
@game_argument
@click.argument("kind", shell_complete=offering(lambda given: content.kinds(given["game"])))
@click.argument("name", nargs=-1)
@pack_option
@click.option("--table", help="Use that table's house packs.")
@click.option("--toml", "as_toml", is_flag=True, help="Print entries as a house pack has them.")
@json_option
def lookup(
    game: str,
    kind: str,
    name: tuple[str, ...],
    packs: tuple[Pack, ...],
    table: str | None,
    as_toml: bool,
    as_json: bool,
) -> None:
    """List a game's content or our rulings, with where each comes from.

    \b
    Examples:
      rulewright lookup singularity ability firebrand
      rulewright lookup great-crusade ruling
    """
    with _house_content(game, packs, table).in_use():
        entries = content.lookup(game, kind, " ".join(name))
    if as_toml:
        click.echo(
            "\n".join(entry_text(content.kind_named(game, kind), e) for e in entries), nl=False
        )
        return
    if as_json:
        echo_json(entries)
        return
    for entry in entries:
        click.echo(f"{click.style(entry.name, bold=True)} ({entry.source})\n  {entry.summary}")
        for fact in content.details(entry):
            click.echo(f"    {fact.label}: {fact.value}")
