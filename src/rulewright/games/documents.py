"""Character and world files: TOML that starts with `game` and `kind`."""

import re
import textwrap
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import tomli_w
from msgspec import Struct

from rulewright import games
from rulewright.engine.builders import Builder, Report
from rulewright.engine.fields import Field, Group, Pick, Values
from rulewright.engine.sheets import Sheet
from rulewright.errors import Refusal
from rulewright.names import find, fold, quote

LONGEST_FILE = 256 * 1024
BLANKS: dict[str, object] = {"number": 0, "flag": False, "several": [], "lines": [], "ratings": []}


@dataclass(frozen=True)
class Document:
    game: str
    kind: str
    choices: Struct
    unopened: tuple[str, ...] = ()  # the files that it names, which it was read without

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", kind_of(self.game, self.kind))

    @classmethod
    def read(
        cls, text: str, beside: Callable[[str], "Document"] | None = None, *, alone: bool = False
    ) -> "Document":
        """`beside` opens a file that this one names, such as a character's world.

        With `alone`, such files are passed over.
        """
        if len(text) > LONGEST_FILE:
            raise Refusal(f"A file of choices may be {LONGEST_FILE // 1024} kB at most.")
        try:
            given = tomllib.loads(re.sub("\r\n?", "\n", text).replace("\xa0", " "))
        except (ValueError, RecursionError) as error:
            raise Refusal(f"That is not TOML: {error}.") from None
        heading = {
            fold(key): given.pop(key) for key in list(given) if fold(key) in ("game", "kind")
        }
        if len(heading) < 2:
            raise Refusal('The file must start with its game and kind, as in kind = "character".')
        game, kind = games.id_of(str(heading["game"])), fold(str(heading["kind"]))
        made = games.builder(game, kind)
        links, unopened = {fold(link): link for link in made.links}, []
        for key in [key for key in given if fold(key) in links]:
            link, name = links[fold(key)], str(given.pop(key)).strip()
            if not name or alone:
                unopened += [name] * bool(name)
                continue
            if beside is None:
                raise Refusal(
                    f"This file takes its {link} from {quote(name)}, which is out of reach here."
                    " Remove that line."
                )
            other = beside(name)
            if (other.game, other.kind) != (game, link):
                raise Refusal(f"{quote(name)} is not a {link} of this game.")
            taken = other.gives(made, name)
            if twice := [key for key in given if fold(key) in map(fold, taken)]:
                raise Refusal(f"{quote(twice[0])} comes from the {link}, so leave it out.")
            given |= taken
        return cls(game, kind, made.from_file(given), tuple(unopened))

    def gives(self, builder: Builder[Any], name: str) -> Values:
        """The choices that another kind of document takes from this one, which must be legal."""
        if problems := self.check().problems:
            raise Refusal(f"Its {self.kind} is not legal. {problems[0]} Check {quote(name)} first.")
        return builder.taken_from(self.kind, self.choices)

    @property
    def builder(self) -> Builder[Any]:
        return games.builder(self.game, self.kind)

    def check(self) -> Report:
        return self.builder.check(self.choices)

    def sheet(self) -> Sheet:
        return self.builder.sheet(self.choices)

    def as_form(self) -> Values:
        """The choices as the fields of a command."""
        return self.builder.as_form(self.choices)

    def as_json(self) -> Values:
        return {"game": self.game, "kind": self.kind} | self.builder.choices(self.choices)

    def __str__(self) -> str:
        return tomli_w.dumps(self.as_json())


def kind_of(game: str, name: str) -> str:
    """As the game spells it."""
    return find(name, {kind: kind for kind in games.builders(game)}, "kind of file")


def starter(game: str, kind: str) -> str:
    """A file to fill in, with each choice explained."""
    made = games.builder(game, kind)
    heading = tomli_w.dumps({"game": games.id_of(game), "kind": kind_of(game, kind)})
    lines = [line for field in made.fields() for line in _explained(field, made.starter)]
    return heading + "\n".join(lines) + "\n"


def _explained(field: Field, values: Values) -> Iterator[str]:
    def line(each: Field) -> str:
        blank = BLANKS.get(each.kind, "")
        value = values.get(each.name, blank)  # None is for a key whose absence means something
        return "# " * (value is None) + tomli_w.dumps({each.name: value or blank}).rstrip()

    yield f"\n# {field.label}. {field.hint}".rstrip()
    if isinstance(field, Pick):
        offered = ", ".join(option.value for option in field.options)
        yield from textwrap.wrap(offered, 96, initial_indent="#   ", subsequent_indent="#   ")
    if isinstance(field, Group) and all(isinstance(each, Pick) for each in field.fields):
        for each in field.fields:
            *notes, blank = _explained(each, values)
            yield from (note.lstrip() for note in notes)
            yield f"# {field.name}.{blank.removeprefix('# ')}"
    elif isinstance(field, Group):
        yield f"{field.name} = {{ {', '.join(map(line, field.fields))} }}"
    else:
        yield line(field)
