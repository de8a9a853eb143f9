import click

from rulewright.tables import Tables

table_argument = click.argument("table_name", metavar="TABLE")
seat_option = click.option("--as", "seat", default="GM", metavar="SEAT", help="Default: the GM.")
reveal_option = click.option(
    "--reveal", is_flag=True, help="Show the seat's sealed choices. The log says that you looked."
)


def open_tables() -> Tables:
    return click.get_current_context().with_resource(Tables())


@click.group()
def table() -> None:
    """Make, play and read tables. TABLE is an id or a name.

    \b
    Example:
      rulewright table new be Agra --sample
      rulewright table do Agra test ability=Psychology ob=2
    """
