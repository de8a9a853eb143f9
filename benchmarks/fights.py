"""From sending an act in a fight of 20 to the last of 20 viewers having it."""

import asyncio

from benchmarks.client import Watched, on_disk
from benchmarks.live import ACTS, VIEWERS
from benchmarks.measuring import duration, percentile, table
from rulewright import games
from rulewright.dice import seeded
from rulewright.tables import Tables
from tests.support.fights import next_command
from tests.support.servers import server_process

FIGHTERS = [f"Fighter {n}" for n in range(20)]
HEALED = {
    "infinity": {"wounds": 0, "shock": 0},
    "great-crusade": {"scratch": 0, "light": 0, "severe": 0, "deadly": 0, "dead": "no"},
}


def prepare(tables, game):
    made, builder = tables.new(game, "Timing"), games.builder(game, "character")
    tokens = [made.gm.do("invite", name=f"Player {n}").token for n in range(VIEWERS - 1)]
    for n, name in enumerate(FIGHTERS):
        form = builder.as_form(builder.random(seeded(n))) | {"name": name}
        made.gm.do("enrol", **form, player=f"Player {n % (VIEWERS - 1)}")
    return made, [tables.gm_token(made), *tokens]


def commands(made, game):
    """One fight after another, with the GM acting for all. Is sent whether each was accepted."""
    while True:
        yield {"type": "start-fight", "first": FIGHTERS[::2], "second": FIGHTERS[1::2]}
        while not (look := made.gm.look()).board.fight.over:
            if not (yield (command := next_command(look))):
                yield {"type": "end-turn", "character": command["character"]}
        for name in FIGHTERS:
            yield {"type": "adjust", "character": name, **HEALED[game]}


async def play(watched, script):
    accepted, acts = None, []
    async with watched:
        while len(acts) < ACTS:
            taken = await watched.act(script.send(accepted))
            acts += [taken] * (accepted := taken is not None)
    return acts


def row(game):
    with (
        on_disk() as folder,
        Tables(folder) as tables,
    ):
        made, tokens = prepare(tables, game)
        with server_process(folder) as (_, address):
            acts = asyncio.run(
                play(Watched(address, made.id, tokens, "?screen=now"), commands(made, game))
            )
    return [made.game.title, *(duration(percentile(acts, share)) for share in (0.5, 0.99))]


def report():
    title = f"An act in a fight of {len(FIGHTERS)} reaching {VIEWERS} Now screens"
    table(title, ["Game", "Median", "p99"], map(row, HEALED))
