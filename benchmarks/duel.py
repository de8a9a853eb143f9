"""From the reveal of a volley, or any other act of a duel, to the last of 20 viewers having it."""

import asyncio
import json
import tempfile
import time
from collections import defaultdict
from http.client import HTTPConnection
from pathlib import Path

from websockets.asyncio.client import connect

from benchmarks.infection import CAST, prepare
from benchmarks.live import VIEWERS
from benchmarks.measuring import duration, percentile, table
from rulewright.tables import Tables
from tests.support.servers import bearer, server_process

ACTS = 900
SCRIPTS = (
    {"first": "Point", "second": "Rebuttal", "third": "Obfuscate"},
    {"first": "Rebuttal", "second": "Point", "third": "Point"},
)


def begin(made):
    speakers = ("Captain 0", "Captain 1")
    made.gm.do("duel", character=speakers[0], opponents=speakers[1], statement="Yield.")
    while not made.now.state.arguments.duel.exchange:
        due = next(each for each in made.now.askings if each.prompt.default)
        made.gm.do("answer", prompt=due.id, stand_in=True, **_stakes(due.prompt))
    for name in speakers:
        made.gm.do("adjust", character=name, what="body of argument", to=999)


def _stakes(prompt):
    return {"statement": "Yield."} if prompt.path.startswith("stakes") else {}


def next_answer(made):
    """What it is, whose it is, and the command."""
    due = [each for each in made.now.askings if each.prompt.default]
    prompt, body = due[0].prompt, {"type": "answer", "prompt": due[0].id}
    if prompt.path.startswith("script"):
        act = "Lock the first script" if len(due) > 1 else "Lock the second, and reveal"
        return act, prompt.seat, body | SCRIPTS[len(due) - 1]
    return "Reveal a volley" if prompt.path.startswith("call") else "Roll", prompt.seat, body


async def play(address, made, tokens):
    api, server = f"/api/tables/{made.id}", HTTPConnection(address.removeprefix("http://"))
    url = f"{address.replace('http', 'ws')}{api}/live?screen=now"
    viewers = [await connect(url, additional_headers=bearer(token), proxy=None) for token in tokens]
    seats = dict(zip((seat.id for seat in made.now.state.people), tokens, strict=True))
    times = defaultdict(list)
    for _ in range(ACTS):
        act, seat, command = next_answer(made)
        start = time.perf_counter()
        server.request("POST", f"{api}/commands", json.dumps(command), bearer(seats[seat]))
        number = json.load(server.getresponse())["number"]
        for viewer in viewers:
            while json.loads(await viewer.recv())["revision"] < number:
                pass
        times[act].append(time.perf_counter() - start)
    await asyncio.gather(*(viewer.close() for viewer in viewers))
    return times


def report():
    with (
        tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder,  # /tmp may be memory
        Tables(folder) as tables,
    ):
        table_id, tokens = prepare(tables)
        begin(made := tables.open(table_id))
        with server_process(folder) as (_, address):
            times = asyncio.run(play(address, made, tokens))
    rows = (
        [act, *(duration(percentile(each, share)) for share in (0.5, 0.99))]
        for act, each in times.items()
    )
    title = f"An act of a duel reaching {VIEWERS} Now screens, with {CAST} characters"
    table(title, ["Act", "Median", "p99"], rows)
