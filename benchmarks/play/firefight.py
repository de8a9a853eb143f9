"""Firefights between four units of 20."""

import random

from benchmarks.live import VIEWERS
from rulewright.games.burning_empires.injury.chapter import COUNTS
from tests.support.firefights import SOLDIER

UNITS, STRENGTH, CHARACTERS = 4, 20, 5
SCRIPTED = ["Observe", "Direct Fire", "Suppressive Fire", "Flank", "Advance", "Close Combat"]


def prepare(tables):
    """Every viewer plays one of the soldiers."""
    made = tables.new("be", "Timing")
    players = [f"Player {n}" for n in range(VIEWERS - 1)]
    tokens = [tables.gm_token(made), *(made.gm.do("invite", name=each).token for each in players)]
    for name in ("Gate", "Yard", "Tower", "Wall"):
        made.gm.do("position", name=name, cover=1)
    seats = iter(["GM", *players])
    for unit in range(UNITS):
        names = [f"Soldier {unit}.{n}" for n in range(CHARACTERS)]
        for name in names:
            made.gm.do("character", name=name, abilities=SOLDIER, player=next(seats))
            made.gm.do("rewrite", character=name, gear=["Assault Gun", "Ballistic Body Armor"])
        made.gm.do(
            "unit",
            leader=names[0],
            members=names,
            objective=f"Objective {unit}",
            side=("Human", "Vaylen")[unit % 2],
            troops=STRENGTH - CHARACTERS,
            armor="Ballistic Body Armor",
        )
    return made, tokens


def next_step(made, rng):
    """The GM stands in for everyone, and heals them between fights."""
    due = [each for each in made.now.askings if each.prompt.blocks]
    if not due:
        for each in (each for each in made.now.state.characters if each.health.wounds):
            what = "dead" if each.health.dead else COUNTS[each.health.wounds[0].kind]
            return {"type": "adjust", "character": each.id, "what": what, "to": 0}
        return {"type": "firefight", "override": True}
    body = {"type": "answer", "prompt": due[0].id, "stand_in": True}
    if due[0].prompt.path.startswith("script/"):
        body |= {field.name: rng.choice(SCRIPTED) for field in due[0].prompt.fields}
    else:
        body["take_default"] = True
    return body


def script(made):
    rng = random.Random(1)
    while True:
        assert (yield "", next_step(made, rng))
