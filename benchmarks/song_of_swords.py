"""Song of Swords: a recheck should take under 5 ms, and an act in a fight under 25 at p99."""

import asyncio
from functools import partial

from benchmarks.burners import row
from benchmarks.client import Watched, on_disk
from benchmarks.fights import play
from benchmarks.live import VIEWERS
from benchmarks.measuring import duration, percentile, table
from rulewright.dice import seeded
from rulewright.engine.seats import Actor
from rulewright.games.song_of_swords.creation.builder import BUILDER
from rulewright.lab.scenarios.song_of_swords_bout import STEADY
from rulewright.tables import Sitting, Tables
from tests.support.servers import server_process


def commands(made):
    """The sample fight again and again, as bots would play it. The GM sends each seat's act."""
    tactics, start = seeded(1), made.game.sample()[-1]
    while True:
        while not made.gm.look().board.fight.over:
            seats = dict.fromkeys(each.seat for each in made.now.state.characters)
            moves = (STEADY.move(Sitting(made, Actor(seat)).look(), tactics) for seat in seats)
            body = next(filter(None, moves))
            yield body | {"stand_in": True} if body["type"] == "answer" else body
        for who in made.now.state.characters:
            for name in {each.name for each in who.wounds}:
                yield {"type": "adjust", "character": who.id, "end": name}
            well = {"health_lost": 0, "fatigue": 0, "revive": True}
            yield {"type": "adjust", "character": who.id, **well}
        yield start


def fight():
    with on_disk() as folder, Tables(folder) as tables:
        made = tables.new("sos", "Timing", sample=True)
        tokens = [made.gm.do("invite", name=f"Player {n}").token for n in range(VIEWERS - 1)]
        for n, name in enumerate(("Sellsword", "Scout", "Smith")):
            made.gm.do("edit-character", character=name, player=f"Player {n}")
        with server_process(folder) as (_, address):
            watched = Watched(address, made.id, [tables.gm_token(made), *tokens], "?screen=now")
            acts = asyncio.run(play(watched, commands(made)))
    return ["Three against four", *(duration(percentile(acts, share)) for share in (0.5, 0.99))]


def report():
    made = [BUILDER.random(seeded(seed)) for seed in range(40)]
    works = {"Recheck a draft": BUILDER.check, "List its offers": BUILDER.shelves}
    rows = [row(name, [partial(work, each) for each in made]) for name, work in works.items()]
    table("Song of Swords", ["Work", "Median", "Worst"], rows)
    title = f"A Song of Swords act reaching {VIEWERS} Now screens"
    table(title, ["Fight", "Median", "p99"], [fight()])
