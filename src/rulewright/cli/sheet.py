import sys
from pathlib import Path
from typing import BinaryIO

import click

from rulewright.cli.files import document_in, file_argument, pack_option
from rulewright.cli.output import echo_json, json_option, write
from rulewright.engine.sheets import Sheet
from rulewright.errors import Refusal
from rulewright.games.packs import Pack
from rulewright.sheets.formats import FORMATS

format_option = click.option(
    "--format",
    "name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="Default: by the output's suffix, or else markdown.",
)
output_option = click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@file_argument
@pack_option
@format_option
@output_option
@json_option
def sheet(
    file: BinaryIO, packs: tuple[Pack, ...], name: str | None, output: Path | None, as_json: bool
) -> None:
    """Make the sheet of a character or a world, to print or to post.

    Example: rulewright sheet vesper.toml --format pdf -o vesper.pdf
    """
    document = document_in(file, packs)
    for problem in document.check().problems:
        click.echo(f"Not legal: {problem}", err=True)
    if output and output.exists() and Path(file.name).exists() and output.samefile(file.name):
        raise Refusal(f"That would write over {file.name} itself.")
    put_out(document.sheet(), name, output, as_json)


def put_out(made: Sheet, name: str | None, output: Path | None, as_json: bool) -> None:
    suffix = output.suffix.lower() if output else ""
    name = name or next(
        (n for n, each in FORMATS.items() if suffix == f".{each.suffix}"), "markdown"
    )
    if output:
        write(output, FORMATS[name].write(made))
    if as_json:
        echo_json(made)
    elif not output:
        if name == "pdf" and sys.stdout.isatty():
            raise Refusal("A PDF cannot be shown here. Name a file with -o.")
        click.echo(FORMATS[name].write(made), nl=False)
