"""From a step of a Firefight between four units of 20, to the last of 20 viewers having it."""

import asyncio
import random
from collections import defaultdict

from benchmarks.client import Watched, on_disk
from benchmarks.live import VIEWERS
from benchmarks.measuring import duration, percentile, table
from rulewright.games.burning_empires.injury.chapter import COUNTS
from rulewright.tables import Tables
from tests.support.firefights import SOLDIER
from tests.support.servers import server_process

UNITS, STRENGTH, CHARACTERS, STEPS = 4, 20, 5, 1500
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
    """Its stage and its command. The GM stands in for everyone, and heals them between fights."""
    fight = made.now.state.battles.fight
    due = [each for each in made.now.askings if each.prompt.blocks]
    if not due:
        for each in (each for each in made.now.state.characters if each.health.wounds):
            what = "dead" if each.health.dead else COUNTS[each.health.wounds[0].kind]
            return "", {"type": "adjust", "character": each.id, "what": what, "to": 0}
        return "set-up", {"type": "firefight", "override": True}
    body = {"type": "answer", "prompt": due[0].id, "stand_in": True}
    if due[0].prompt.path.startswith("script/"):
        body |= {field.name: rng.choice(SCRIPTED) for field in due[0].prompt.fields}
    else:
        body["take_default"] = True
    return fight.stage if fight and fight.volleys else "set-up", body


async def play(address, made, tokens):
    times, rng = defaultdict(list), random.Random(1)
    async with Watched(address, made.id, tokens, "?screen=now") as watched:
        for _ in range(STEPS):
            stage, body = next_step(made, rng)
            seconds = await watched.act(body)
            assert seconds, body
            if stage:
                times[stage].append(seconds)
    return times


def report():
    with on_disk() as folder, Tables(folder) as tables:
        made, tokens = prepare(tables)
        with server_process(folder) as (_, address):
            times = asyncio.run(play(address, made, tokens))
    times["every step"] = [seconds for each in times.values() for seconds in each]
    rows = (
        [stage, len(each), *(duration(percentile(each, share)) for share in (0.5, 0.99))]
        for stage, each in times.items()
    )
    title = f"A step of a Firefight reaching {VIEWERS} Now screens, {UNITS} units of {STRENGTH}"
    table(title, ["Stage", "Steps", "Median", "p99"], rows)
