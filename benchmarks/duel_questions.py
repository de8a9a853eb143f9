"""Two questions about the Duel of Wits, answered by the solver. It takes a minute or two."""

from benchmarks.measuring import table
from rulewright.games.burning_empires.duel.actions import ACTIONS
from rulewright.lab.solver import contender, solve


def speaker(body=10, will=5, steel=6, skill=5, threats=None):
    """Oratory serves every action but Avoid and Incite."""
    return contender("", body, Will=will, Steel=steel, Oratory=skill, Intimidation=threats or skill)


MATCHES = {
    "Even: skill 5, Will 5, body 10": (speaker(), speaker()),
    "Even, at body 5": (speaker(5), speaker(5)),
    "Even, at skill 3": (speaker(skill=3), speaker(skill=3)),
    "Even, at skill 8": (speaker(skill=8), speaker(skill=8)),
    "Skill 7 against 4": (speaker(skill=7), speaker(skill=4)),
    "Skill 4 against 7": (speaker(skill=4), speaker(skill=7)),
    "Will 8 and skill 3, against skill 4": (speaker(will=8, skill=3), speaker(skill=4)),
    "Against Will 2 and Steel 3": (speaker(), speaker(will=2, steel=3)),
    "Intimidation 8, against Will 3": (speaker(threats=8), speaker(will=3, steel=4)),
}


def shares(sides):
    plays = solve(sides).flow.plays[0]
    whole = sum(plays[action] for action in ACTIONS)
    return ["never" if plays[a] < 1e-9 else f"{plays[a] / whole:.2%}" for a in ACTIONS]


def worth_of_a_die(skill, body):
    """The extra body at which the weaker speaker draws level, between two whole points."""
    extra, value = 0, solve((speaker(body, skill=skill + 1), speaker(body, skill=skill))).value()
    while True:
        after = solve((speaker(body, skill=skill + 1), speaker(body + extra + 1, skill=skill)))
        if after.value() <= 0:
            return extra + value / (value - after.value())
        extra, value = extra + 1, after.value()


def report():
    rows = ([name, *shares(sides)] for name, sides in MATCHES.items())
    table("The first side’s actions", ["Match", *ACTIONS], rows)
    rows = (
        [f"{n + 1} against {n}", *(f"{worth_of_a_die(n, b):.1f}" for b in (6, 10))]
        for n in (3, 5, 7)
    )
    table("A die of skill, in points of body", ["Skill", "At body 6", "At body 10"], rows)


if __name__ == "__main__":
    report()
