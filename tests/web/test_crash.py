import os
import random
import subprocess
import sys
import threading
from itertools import count

import httpx

from tests.support.servers import bearer, served, server_process

KILLS = int(os.environ.get("KILLS", 3))
ROLL = {"type": "roll", "notation": "8d20"}


def test_a_kill_in_mid_play_loses_no_acknowledged_act_and_a_retry_rolls_once(group, data_folder):
    path, keys, acknowledged = f"/api/tables/{group.table.id}/commands", count(), {}
    rng = random.Random(1)
    began_at, key = group.table.now.revision, next(keys)

    def roll(http, key):
        return http.post(path, json=ROLL, headers=bearer(group.tokens["GM"], f"{key}")).json()

    for life in [rng.uniform(0.05, 0.2) for _ in range(KILLS)]:
        with (
            server_process(data_folder) as (server, address),
            httpx.Client(base_url=address, trust_env=False) as http,
        ):
            assert all(roll(http, old) == acknowledged[old] for old in [*acknowledged][-40:])
            acknowledged[key], key = roll(http, key), next(keys)  # so that the kill meets play
            threading.Timer(life, server.kill).start()
            try:
                for _ in range(5000):
                    acknowledged[key] = roll(http, key)  # the one cut off is sent again
                    key = next(keys)
            except httpx.TransportError:
                pass
    logged = [entry.text for entry in group.gm.log(began_at, most=20_000)]
    assert len(acknowledged) > 3
    assert logged[: len(acknowledged)] == [entry["text"] for entry in acknowledged.values()]
    assert len(logged) - len(acknowledged) in (0, 1)


def test_a_port_in_use_is_explained(site):
    port = site.reach.port
    command = [sys.executable, "-m", "rulewright", "serve", "--no-browser", f"--port={port}"]
    failed = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert failed.returncode == 1
    assert failed.stderr.startswith(f"Error: Cannot open port {port}")


def test_two_servers_on_one_file_each_see_the_others_acts(send, group, data_folder, dice):
    path = f"/api/tables/{group.table.id}/commands"
    with (
        served(data_folder, dice) as second,
        httpx.Client(base_url=second.reach.local, trust_env=False) as http,
    ):
        numbers = [
            response.json()["number"]
            for _ in range(5)
            for response in (
                send("Alice", ROLL),
                http.post(path, json=ROLL, headers=bearer(group.tokens["Ben"])),
            )
        ]
    assert numbers == list(range(numbers[0], numbers[0] + 10))
