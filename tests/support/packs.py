from pathlib import Path

from msgspec.structs import replace

from rulewright import games
from rulewright.engine.content import built_in
from rulewright.games.packs.starter import entry_text

ASHFALL = (Path(__file__).parents[2] / "examples/ashfall.toml").read_text("utf-8")


def pack(game, entries, name="Homebrew"):
    return f'game = "{game}"\nkind = "pack"\nname = "{name}"\n{entries}'


def the_books(game):
    for kind, rules in games.packing(game).kinds.items():
        yield kind, rules, built_in(games.package_of(game), kind, rules.entry)


def house_name(kind):
    return f"Zoic {kind.replace('_', ' ').replace('-', ' ')}"


def one_of_each(game):
    """A pack that adds a renamed copy of an entry of every kind that can be added to."""
    copies = [
        entry_text(kind, replace(entry, name=house_name(kind), aliases=[]))
        for kind, rules, entries in the_books(game)
        for entry in entries
        if entry.id == rules.example and not rules.closed
    ]
    return pack(game, "\n".join(copies))
