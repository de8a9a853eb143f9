"""Each game's heaviest play, from sending an act to the last of 20 Now screens having it.

A module's `script` yields commands, for the GM to send, and is told whether each was accepted.
With each it may name a kind of act, which is then also reported alone.
"""

import asyncio
from collections import defaultdict
from functools import partial

from benchmarks.client import Watched, on_disk
from benchmarks.live import ACTS, VIEWERS
from benchmarks.measuring import duration, percentile, table
from benchmarks.play import bout, duel, fights, firefight, infection
from rulewright.tables import Tables
from tests.support.servers import server_process

SITUATIONS = {
    "The Infection, 40 characters": (infection.prepare, infection.script),
    "A Duel of Wits, 40 characters": (duel.prepare, duel.script),
    "A Firefight, four units of 20": (firefight.prepare, firefight.script),
    "Song of Swords, three against four": (bout.prepare, bout.script),
    "Infinity, 20 fighters": (partial(fights.prepare, game="infinity"), fights.script),
    "Great Crusade, 20 fighters": (partial(fights.prepare, game="great-crusade"), fights.script),
}


async def play(watched, script):
    accepted, times = None, defaultdict(list)
    async with watched:
        while len(times[""]) < ACTS:
            kind, body = script.send(accepted)
            taken = await watched.act(body)
            for each in {"", kind} if (accepted := taken is not None) else ():
                times[each].append(taken)
    return times


def rows(name):
    prepare, script = SITUATIONS[name]
    with on_disk() as folder, Tables(folder) as tables:
        made, tokens = prepare(tables)
        with server_process(folder) as (_, address):
            watched = Watched(address, made.id, tokens, "?screen=now")
            times = asyncio.run(play(watched, script(made)))
    for kind, each in times.items():
        shares = (duration(percentile(each, share)) for share in (0.5, 0.99))
        yield [f"{name}: {kind}" if kind else name, *shares]


def report():
    found = (row for name in SITUATIONS for row in rows(name))
    table(f"Play, to {VIEWERS} Now screens", ["Acts of", "Median", "p99"], found)
