"""A duel as a file: TOML with `kind = "duel"` and two `[[sides]]`."""

import re
import tomllib
from collections.abc import Callable, Mapping
from typing import NamedTuple

from rulewright import games
from rulewright.engine.fields import Number, Option, Ratings, Several, Text, read_all
from rulewright.engine.seats import GM
from rulewright.errors import Breach, Refusal
from rulewright.games.burning_empires.characters.burned import Burned
from rulewright.games.burning_empires.characters.choices import Burn
from rulewright.games.burning_empires.duel.actions import ACTIONS, Action
from rulewright.games.burning_empires.game import GAME
from rulewright.games.burning_empires.play.character import Character
from rulewright.games.burning_empires.play.entering import fill_from
from rulewright.games.burning_empires.skills import skill_named, skills
from rulewright.games.common.quick import Ability
from rulewright.games.documents import Document
from rulewright.lab.solver.sides import Contender, Sides, from_sheet
from rulewright.names import fold, quote, suggest

Beside = Callable[[str], Document]

HEADING = [
    Text("game", "The game"),
    Text("kind", "The kind"),
    Several("actions", "Actions", list(ACTIONS), options=[Option(a, a) for a in ACTIONS]),
]
SIDE = [
    Text("name", "Name", optional=True, longest=60),
    Text("character", "Character file", optional=True, longest=1000),
    Number("body", "Body", low=1, high=9999),
    Number("will", "Will", optional=True, low=1, high=99),
    Number("steel", "Steel", optional=True, low=0, high=99),
    Number("hesitation", "Hesitation", optional=True, low=1, high=99),
    Ratings("skills", "Skills", {}, usual=-1, high=99),
]


class DuelFile(NamedTuple):
    sides: Sides
    actions: list[Action]

    @classmethod
    def read(cls, text: str, beside: Beside) -> "DuelFile":
        """`beside` opens a character file that this one names."""
        try:
            given = tomllib.loads(re.sub("\r\n?", "\n", text).replace("\xa0", " "))
        except (ValueError, RecursionError) as error:
            raise Refusal(f"That is not TOML: {error}.") from None
        heading = {fold(key): str(value) for key, value in given.items() if isinstance(value, str)}
        if (
            fold(heading.get("kind", "")) != "duel"
            or games.id_of(heading.get("game", GAME.id)) != GAME.id
        ):
            raise Refusal(f'The file must start with game = "{GAME.id}" and kind = "duel".')
        listed = [given.pop(key) for key in list(given) if fold(key) == "sides"]
        actions = read_all(HEADING, given)["actions"]
        sides = [side for each in listed for side in (each if isinstance(each, list) else [each])]
        if len(sides) != 2 or not all(isinstance(side, dict) for side in sides):
            raise Refusal("A duel to solve has exactly two [[sides]].")
        return cls((_side(1, sides[0], beside), _side(2, sides[1], beside)), actions)


def _side(number: int, given: Mapping[str, object], beside: Beside) -> Contender:
    """Numbers that are given take the place of a character file's."""
    try:
        values = read_all(SIDE, given)
        character = Character("contender", "", GM, [])
        if values["character"]:
            _fill(character, values["character"], beside)
        elif values["will"] is None:
            raise Refusal("Will is missing (will), and so is a character file to take it from.")
        for name in values["skills"]:
            if not skill_named(name):
                nearest = suggest(name, [each.name for each in skills()])
                raise Refusal(f"The book has no skill {quote(name)}.{nearest}")
    except Refusal as refusal:
        refusal.args = (f"sides.{number}: {refusal}",)
        raise
    character.name = values["name"] or character.name or f"Side {number}"
    for name, rating in {
        "Will": values["will"],
        "Steel": values["steel"],
        **values["skills"],
    }.items():
        if rating is not None:
            character.set_rating(name, rating)
    if values["hesitation"]:
        character.given["hesitation"] = values["hesitation"]
    return from_sheet(character, values["body"])


def _fill(character: Character, file: str, beside: Beside) -> None:
    document = beside(file)
    if not isinstance(document.choices, Burn):
        raise Refusal(f"{quote(file)} is not a character of this game.")
    if problems := document.check().problems:
        raise Breach(problems)
    burned = Burned(document.choices)
    character.name = document.choices.name
    character.abilities = [Ability(*each) for each in burned.abilities().items()]
    fill_from(burned, character)
