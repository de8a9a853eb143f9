"""The Song of Swords builder, on random characters. A recheck should take under 5 ms."""

from functools import partial

from benchmarks.burners import row
from benchmarks.measuring import table
from rulewright.dice import seeded
from rulewright.games.song_of_swords.creation.builder import BUILDER


def report():
    made = [BUILDER.random(seeded(seed)) for seed in range(40)]
    works = {"Recheck a draft": BUILDER.check, "List its offers": BUILDER.shelves}
    rows = [row(name, [partial(work, each) for each in made]) for name, work in works.items()]
    table("Song of Swords", ["Work", "Median", "Worst"], rows)
