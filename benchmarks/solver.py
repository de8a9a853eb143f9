"""Solving a duel of 10 body against 10, beside nashpy's linear program on the same matrices.

nashpy is timed on a sample of the full-sized matrices, and that is scaled to one for each state.
It is given them ready made, and already at the right values of the states that follow.
"""

import random
import statistics
import subprocess
import sys

import nashpy
import numpy as np

from benchmarks.measuring import duration, seconds, table
from rulewright.lab.solver import Position, contender, solve

SIDES = (
    contender("Faisal", 10, Will=6, Steel=7, Persuasion=5, Oratory=4, Intimidation=3),
    contender("Kessel", 10, Will=5, Steel=6, Oratory=5, Command=4),
)
ROUNDS, SAMPLED = 3, 10  # matrices in each round
ALONE = """
from rulewright.games.burning_empires.duel.skills import Pool
from rulewright.lab.solver import *
solve({}).flow
"""
# A child's peak starts at its parent's size, so a small process stands between.
WATCHING = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-c", sys.argv[1]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_megabytes():
    """In a process of its own, without nashpy."""
    peak = subprocess.check_output([sys.executable, "-c", WATCHING, ALONE.format(SIDES)])
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def by_nashpy(solution, position):
    payoffs, found = solution.payoffs(position), []
    taken = seconds(lambda: found.extend(nashpy.Game(payoffs).linear_program()))
    assert abs(np.array(found[0]) @ payoffs @ found[1] - solution.value(0, position)) < 1e-5
    return taken


def report():
    rng, solution, ours, theirs = random.Random(1), solve(SIDES), [], []
    for _ in range(ROUNDS):
        ours.append(seconds(lambda: solve(SIDES).flow))
        sample = [Position((rng.randint(1, 10), rng.randint(1, 10))) for _ in range(SAMPLED)]
        theirs += [by_nashpy(solution, each) for each in sample]
    own, peer = statistics.median(ours), statistics.mean(theirs) * solution.states
    hint = statistics.median(seconds(lambda: solution.script_values(0)) for _ in range(9))
    rows = [
        [f"Rulewright, all {solution.states} states and the chances of winning", f"{own:.2f} s"],
        [f"nashpy, from {len(theirs)} of those states", f"{peer:.1f} s"],
        ["Against nashpy", f"{peer / own:.1f}x"],
        ["Exploitability", f"{solution.exploitability:.0e}"],
        ["Peak memory", f"{peak_megabytes():.0f} MB"],
        ["The worth of all 343 scripts, for a hint", duration(hint)],
    ]
    table("The duel solver", ["10 body against 10", "Measured"], rows)
