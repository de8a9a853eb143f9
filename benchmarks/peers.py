"""Rolling notation beside d20, and a stored act beside boardgame.io.

Each peer is installed for the run, in a folder of its own. That takes the internet, and Node.js.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import time
import venv
from pathlib import Path

from websockets.asyncio.client import connect

from benchmarks.client import Watched, on_disk
from benchmarks.live import ACTS, VIEWERS, memory_of
from benchmarks.measuring import duration, percentile, table
from rulewright.tables import Tables
from tests.support.servers import server_process

NOTATIONS = {
    "2d6+1": "2d6+1",
    "4d6kh3": "4d6kh3",
    "3d6!": "3d6e6",
    "40d10": "40d10",
    "(1d8+2)*3": "(1d8+2)*3",
}
# The same text again, as both cache it. Then new text each time, by adding a number to it.
TIMING = """
import sys, timeit
{set_up}
again = min(timeit.repeat(lambda: roll(sys.argv[1]).total, number=500, repeat=7)) / 500
texts = (f"{{sys.argv[1]}}+{{n}}" for n in range(10**6))
print(again, min(timeit.repeat(lambda: roll(next(texts)).total, number=500, repeat=7)) / 500)
"""
OURS = "from rulewright.dice.notation import Notation\nroll = lambda text: Notation(text).throw()"
BOARDGAME = """
const { Server, FlatFile, Origins } = require("boardgame.io/server");
const roll = ({ G, random }) => { G.last = random.D6(2); };
const game = { name: "timing", setup: () => ({ last: [] }), moves: { roll }, disableUndo: true };
Server({ games: [game], db: new FlatFile({ dir: "saved" }), origins: [Origins.LOCALHOST] })
  .run({ port: { port: 0, host: "127.0.0.1" } })
  .then(({ appServer }) => console.log(appServer.address().port));
"""


def notation_rows(folder):
    venv.create(folder, with_pip=True)
    python = Path(folder, "Scripts/python" if os.name == "nt" else "bin/python")
    subprocess.run([python, "-m", "pip", "install", "-qq", "d20==1.1.2"], check=True)

    def times(python, set_up, text):
        command = [python, "-c", TIMING.format(set_up=set_up), text]
        return map(float, subprocess.check_output(command).split())

    for ours, theirs in NOTATIONS.items():
        pairs = zip(
            times(sys.executable, OURS, ours),
            times(python, "from d20 import roll", theirs),
            strict=True,
        )
        yield [
            f"`{ours}`",
            *(c for a, b in pairs for c in (duration(a), duration(b), f"{b / a:.1f}x")),
        ]


async def _heard(socket, event):
    while not (message := await socket.recv()).startswith(f'42/timing,["{event}"'):
        if message == "2":  # Socket.IO's ping
            await socket.send("3")
    return json.loads(message.partition(",")[2])


async def play_theirs(port):
    viewers, times = [], []
    for seat in map(str, range(VIEWERS)):
        viewer = await connect(
            f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket", proxy=None
        )
        await viewer.recv()
        await viewer.send("40/timing,")
        await viewer.recv()
        await viewer.send("42/timing," + json.dumps(["sync", "match", seat, None, VIEWERS]))
        await _heard(viewer, "sync")
        viewers.append(viewer)
    move = {"type": "MAKE_MOVE", "payload": {"type": "roll", "args": [], "playerID": "0"}}
    for turn in range(ACTS):
        start = time.perf_counter()
        await viewers[0].send("42/timing," + json.dumps(["update", move, turn, "match", "0"]))
        for viewer in viewers:
            await _heard(viewer, "update")
        times.append(time.perf_counter() - start)
    await asyncio.gather(*(viewer.close() for viewer in viewers))
    return times


async def play_ours(watched):
    async with watched:
        return [await watched.act({"type": "roll", "notation": "2d6"}) for _ in range(ACTS)]


def act_rows(folder):
    def row(name, times, process):
        rate = f"{len(times) / sum(times):.0f}"
        return [
            name,
            *(duration(percentile(times, p)) for p in (0.5, 0.99)),
            rate,
            memory_of(process),
        ]

    with Tables(folder) as tables:
        made = tables.new("be", "Timing")
        tokens = [made.gm.do("invite", name=f"Player {n}").token for n in range(VIEWERS)]
    with server_process(folder) as (process, address):
        yield row("Rulewright", asyncio.run(play_ours(Watched(address, made.id, tokens))), process)
    # Later releases of its store hold each write for up to a second, which would flatter us.
    packages = ["boardgame.io@0.50.2", "node-persist@3.1.0"]
    subprocess.run(
        [shutil.which("npm"), "install", "--silent", "--prefix", folder, *packages], check=True
    )
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(
        ["node", "-e", BOARDGAME], cwd=folder, env=environment, stdout=subprocess.PIPE
    ) as node:
        try:
            yield row("boardgame.io", asyncio.run(play_theirs(int(node.stdout.readline()))), node)
        finally:
            node.kill()


def report():
    with on_disk() as folder:
        headings = ["Dice", "Rulewright", "d20", "Ratio", "New text: Rulewright", "d20", "Ratio"]
        table("Rolling notation", headings, notation_rows(folder))
    with on_disk() as folder:
        table(
            "A stored act", ["Server", "Median", "p99", "Acts a second", "Memory"], act_rows(folder)
        )
