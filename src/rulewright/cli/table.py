"""`rulewright table`: the tables that the server shows, from the host's terminal."""

from typing import Any, BinaryIO

import click

from rulewright.cli import terminal
from rulewright.cli.files import document_in
from rulewright.cli.output import assignments, echo_json, json_option
from rulewright.cli.sheet import format_option, output_option, put_out
from rulewright.engine.referee import Body
from rulewright.tables import Receipt, Sitting, Tables
from rulewright.tables.keys import join_link

table_argument = click.argument("table_name", metavar="TABLE")
seat_option = click.option("--as", "seat", default="GM", metavar="SEAT", help="Default: the GM.")
reveal_option = click.option(
    "--reveal", is_flag=True, help="Show the seat's sealed choices. The log says that you looked."
)


def _tables() -> Tables:
    return click.get_current_context().with_resource(Tables())


def _report(tables: Tables, receipt: Receipt, sitting: Sitting, as_json: bool) -> None:
    if as_json:
        echo_json(receipt.as_json(tables.address))
        return
    terminal.echo_entry(receipt)
    if receipt.token:
        click.echo(f"Link for {receipt.seat}: {join_link(tables.address, receipt.token)}")
    for prompt in sitting.look().prompts:
        if prompt.blocks:
            terminal.echo_prompt(prompt)


def _send(table_name: str, seat: str, body: Body, as_json: bool) -> None:
    tables = _tables()
    sitting = tables.open(table_name).seat(seat)
    _report(tables, sitting.send(body), sitting, as_json)


@click.group()
def table() -> None:
    """Make, play and read tables. TABLE is an id or a name.

    \b
    Example:
      rulewright table new be Agra --sample
      rulewright table do Agra test ability=Oratory ob=2
    """


@table.command()
@click.argument("game")
@click.argument("name")
@click.option("--sample", is_flag=True, help="Start with a cast, ready to roll.")
@click.option("--rule", multiple=True, metavar="NAME=READING", help="Read a rule another way.")
@json_option
def new(game: str, name: str, sample: bool, rule: tuple[str, ...], as_json: bool) -> None:
    """Start a table.

    Example: rulewright table new be Agra
    """
    tables = _tables()
    made = tables.new(game, name, sample=sample, rulings=assignments(rule))
    token = tables.gm_token(made)
    link = join_link(tables.address, token)
    if as_json:
        echo_json({"table": made.id, "token": token, "link": link})
    else:
        click.echo(f"{made.name} ({made.game.title}) is table {made.id}.\nLink for the GM: {link}")
        for ruling in made.game.state.rulings_on_offer():
            if ruling.decisive and not rule:
                click.echo(f"One of our rulings can decide this game. {ruling.question}")
                for reading, text in ruling.readings.items():
                    click.echo(
                        f"  {text}: rulewright table do {made.id} rule {ruling.name}={reading}"
                    )


@table.command(name="list")
@json_option
def list_(as_json: bool) -> None:
    """List the tables, the last played first.

    Example: rulewright table list
    """
    summaries = _tables().summaries()
    if as_json:
        echo_json({"tables": summaries})
        return
    for each in summaries:
        click.echo(
            f"{each.table}  {each.played.astimezone():%Y-%m-%d}  {each.game:<15}  {each.name}"
        )
    if not summaries:
        click.echo("No tables yet. Start one with: rulewright table new GAME NAME")


@table.command()
@table_argument
@click.argument("name")
@json_option
def invite(table_name: str, name: str, as_json: bool) -> None:
    """Add a player's seat, and print its link.

    Example: rulewright table invite Agra Alice
    """
    _send(table_name, "GM", {"type": "invite", "name": name}, as_json)


@table.command()
@table_argument
@click.argument("command")
@click.argument("fields", nargs=-1, metavar="[KEY=VALUE]...")
@seat_option
@click.option(
    "--file", type=click.File("rb"), help="Take further fields from a character or world file."
)
@click.option("--odds", is_flag=True, help="Give the odds of its roll, and do nothing.")
@json_option
def do(
    table_name: str,
    command: str,
    fields: tuple[str, ...],
    seat: str,
    file: BinaryIO | None,
    odds: bool,
    as_json: bool,
) -> None:
    """Send one command. `table show` lists them.

    \b
    Examples:
      rulewright table do Agra roll notation=2d6 --as Alice
      rulewright table do Agra call seats=Alice,Ben ability=Will ob=3
      rulewright table do Agra answer --as Alice
    """
    chosen = document_in(file).as_form() if file else {}
    body = {**chosen, **assignments(fields), "type": command}
    if not odds:
        _send(table_name, seat, body, as_json)
        return
    forecast = _tables().open(table_name).seat(seat).forecast(body)
    if as_json:
        echo_json(forecast.as_json())
    else:
        click.echo(f"{forecast.roll}: {forecast.odds}")
        for note in forecast.notes:
            click.echo(f"  {note.label} {note.value}")


@table.command()
@table_argument
@seat_option
@click.option("--entry", type=int, help="Its number in the log. Default: the latest act.")
@json_option
def undo(table_name: str, seat: str, entry: int | None, as_json: bool) -> None:
    """Take an act back. It stays in the log, marked.

    Example: rulewright table undo Agra
    """
    _send(table_name, seat, {"type": "undo", "entry": entry}, as_json)


@table.command()
@table_argument
@seat_option
@reveal_option
@json_option
def show(table_name: str, seat: str, reveal: bool, as_json: bool) -> None:
    """Show a table as one seat sees it.

    Example: rulewright table show Agra --as Alice
    """
    sitting = _tables().open(table_name).seat(seat)
    view = (sitting.peek() if reveal else sitting).view()
    if as_json:
        echo_json(view)
    else:
        terminal.echo_view(view)


@table.command()
@table_argument
@click.argument("character")
@format_option
@output_option
@json_option
def sheet(table_name: str, character: str, **options: Any) -> None:
    """Print a character as they are now.

    Example: rulewright table sheet Agra Faisal --format pdf
    """
    put_out(_tables().open(table_name).gm.look().sheet(character), **options)


@table.command()
@table_argument
@seat_option
@click.option("--after", default=0, type=click.IntRange(0), help="Start after this entry.")
@json_option
def log(table_name: str, seat: str, after: int, as_json: bool) -> None:
    """Print the log as one seat knows it.

    Example: rulewright table log Agra --as Alice
    """
    look = _tables().open(table_name).seat(seat).look()
    entries = look.log(after, most=look.revision)
    if as_json:
        echo_json({"entries": entries})
        return
    for entry in entries:
        terminal.echo_entry(entry)


@table.command()
@table_argument
@seat_option
@json_option
def play(table_name: str, seat: str, as_json: bool) -> None:
    """Play a seat in the terminal, a question at a time.

    Example: rulewright table play Agra --as Alice
    """
    tables = _tables()
    terminal.Conversation(tables.open(table_name).seat(seat), tables.address, as_json).run()
