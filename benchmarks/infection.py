"""From a reveal, or any other act of the Infection, to the last of 20 viewers having it."""

import asyncio
import json
import tempfile
import time
from collections import defaultdict
from http.client import HTTPConnection
from pathlib import Path

from websockets.asyncio.client import connect

from benchmarks.live import VIEWERS
from benchmarks.measuring import duration, percentile, table
from rulewright.tables import Tables
from tests.support.servers import bearer, server_process

CAST, MANEUVERS = 40, 200


def prepare(tables):
    made = tables.new("be", "Timing", sample=True)
    tokens = [made.gm.do("invite", name=f"Player {n}").token for n in range(VIEWERS - 1)]
    for n in range(CAST - len(made.gm.look().characters)):
        made.gm.do("ready-made", npc="anvil-captain", name=f"Captain {n}")
        if n < VIEWERS - 1:
            made.gm.do("edit-character", character=f"Captain {n}", player=f"Player {n}")
    made.gm.do("begin-phase", human=999, vaylen=999)
    return made.id, [tables.gm_token(made), *tokens]


def commands():
    for _ in range(MANEUVERS):
        yield {"type": "end", "period": "session"}
        yield {"type": "seal-maneuver", "maneuver": "Assess"}
        yield {"type": "maneuver", "maneuver": "Flak"}
        yield {"type": "scene", "kind": "building", "character": "Father Quill"}
        yield {
            "type": "scene",
            "kind": "conflict",
            "character": "Captain 0",
            "partner": "Captain 1",
        }
        yield {"type": "reveal-maneuvers"}
        yield {"type": "deadline"}


async def play(address, table_id, tokens):
    api, server = f"/api/tables/{table_id}", HTTPConnection(address.removeprefix("http://"))
    url = f"{address.replace('http', 'ws')}{api}/live?screen=now"
    viewers = [await connect(url, additional_headers=bearer(token), proxy=None) for token in tokens]
    times = defaultdict(list)
    for command in commands():
        start = time.perf_counter()
        server.request("POST", f"{api}/commands", json.dumps(command), bearer(tokens[0]))
        number = json.load(server.getresponse())["number"]
        for viewer in viewers:
            while json.loads(await viewer.recv())["revision"] < number:
                pass
        times[command["type"]].append(time.perf_counter() - start)
    await asyncio.gather(*(viewer.close() for viewer in viewers))
    return times


def report():
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:  # /tmp may be memory
        with Tables(folder) as tables:
            table_id, tokens = prepare(tables)
        with server_process(folder) as (_, address):
            times = asyncio.run(play(address, table_id, tokens))
    rows = (
        [act, *(duration(percentile(each, share)) for share in (0.5, 0.99))]
        for act, each in times.items()
    )
    title = f"An act of the Infection reaching {VIEWERS} Now screens, with {CAST} characters"
    table(title, ["Act", "Median", "p99"], rows)
