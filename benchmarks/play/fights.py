"""Fights of 20, in Infinity or Great Crusade."""

from benchmarks.live import VIEWERS
from rulewright import games
from rulewright.dice import seeded
from tests.support.fights import next_command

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


def script(made):
    while True:
        yield "", {"type": "start-fight", "first": FIGHTERS[::2], "second": FIGHTERS[1::2]}
        while not (look := made.gm.look()).board.fight.over:
            if not (yield "", (command := next_command(look))):
                yield "", {"type": "end-turn", "character": command["character"]}
        for name in FIGHTERS:
            yield "", {"type": "adjust", "character": name, **HEALED[made.game.id]}
