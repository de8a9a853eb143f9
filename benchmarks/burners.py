"""The Burning Empires burners, on random choices that nothing was tuned to."""

import tempfile
from pathlib import Path

import httpx

from benchmarks.measuring import duration, percentile, seconds, table
from rulewright import games
from rulewright.dice import seeded
from rulewright.games.burning_empires.characters.burned import Burned
from rulewright.games.burning_empires.characters.career import Homeworld, full_name, of_stock
from rulewright.games.burning_empires.characters.choices import Burn
from rulewright.games.burning_empires.characters.routes import routes, routes_to_goal
from rulewright.games.burning_empires.lifepaths import lifepaths
from rulewright.sheets.formats import pdf
from tests.support.servers import server_process


def row(work, jobs):
    times = [min(seconds(job) for _ in range(3)) for job in jobs]
    return work, duration(percentile(times, 0.5)), duration(max(times))


def rows_for(kind, http):
    builder = games.builder("be", kind)
    made = [builder.random(seeded(seed)) for seed in range(40)]

    def over_http(choices):
        path = f"/build/burning-empires/{kind}/report"
        http.post(path, json=builder.as_form(choices)).raise_for_status()

    yield row(f"Check a {kind}", [lambda c=c: builder.check(c) for c in made])
    yield row("The same with its offers, over HTTP", [lambda c=c: over_http(c) for c in made[:15]])
    yield row("Make its PDF", [lambda c=c: pdf(builder.sheet(c)) for c in made[:5]])


def rows():
    with (
        tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder,
        server_process(folder) as (_, address),
        httpx.Client(base_url=address, trust_env=False) as http,
    ):
        for kind in ("world", "character", "device", "life-form"):
            yield from rows_for(kind, http)
    world = Homeworld(Burn())
    yield row("Routes to each lifepath", [lambda g=g: routes(g, world) for g in lifepaths()])
    yield row("Routes to each, onward from 12 random careers", onward_routes())


def onward_routes():
    """Most of these careers suit the goal badly, and some have put it out of reach."""
    for seed in range(12):
        career = Burned(games.builder("be", "character").random(seeded(seed))).career
        for goal in of_stock(career.stock):
            yield lambda c=career, g=goal: routes_to_goal(c, full_name(g))


def report():
    table("Burners", ["Work", "Median", "Worst"], rows())
