"""Duels at a `Campaign`, with the dice lined up."""

from contextlib import suppress

from rulewright.errors import Stale
from tests.support.campaign import hits

TALKER = "Will 4, Steel 5, Oratory 4, Intimidation 4"
ORDINALS = ("first", "second", "third")


class Dueling:
    """Alice's Ana and the GM's Gorm roll 4 dice for everything but Steel, and have no artha."""

    def __init__(self, campaign):
        self.campaign, self.gm = campaign, campaign.gm
        self.seats = {"Ana": "Alice", "Gorm": "GM", "Bo": "Ben"}
        for name in self.seats:
            self.sitting(name).do("character", name=name, abilities=TALKER)

    def sitting(self, name):
        return getattr(self.campaign, self.seats[name].lower())

    @property
    def duel(self):
        return self.campaign.state.arguments.duel

    def side(self, name):
        return self.duel.side(self.campaign[name].id)

    @property
    def bodies(self):
        return tuple(side.body for side in self.duel.sides)

    @property
    def carried(self):
        return tuple(side.carry for side in self.duel.sides)

    def asked(self, part=""):
        return [a for a in self.campaign.table.now.askings if a.prompt.blocks and part in a.id]

    def reply(self, name, part="", /, **values):
        return self.campaign.reply(self.seats[name], part, **values)

    def challenge(self, opponents=("Gorm",), claims=None, **fields):
        """Up to the body rolls. Unless the fields differ, it is a Big Deal: 8 against 8."""
        fields = {"size": "big-deal", "statement": "Let me in."} | fields
        self.gm.do("duel", character="Ana", opponents=list(opponents), **fields)
        while due := self.asked("stakes"):
            name = due[0].prompt.whom
            values = {} if name == "Ana" else {"statement": f"{name} is obeyed."}
            values |= (claims or {}).get(name, {})
            self.gm.do("answer", prompt=due[0].id, stand_in=True, **values)
        return self

    def script(self, name, moves):
        moves = moves.split()
        values = dict(zip(ORDINALS[-len(moves) :], moves, strict=True))
        return self.reply(name, f"script/{self.duel.exchange}/{self.campaign[name].id}/", **values)

    def scripts(self, *scripts):
        """A single word is played throughout."""
        for side, moves in zip(list(self.duel.standing), scripts, strict=True):
            name = self.campaign.state.character(side.character).name
            self.script(name, moves if " " in moves else f"{moves} {moves} {moves}")

    def roll(self, *faces, **declared):
        """Each test that is asked for: (successes, of dice), or a list of those for a split."""
        for pools in faces:
            for pool in pools if isinstance(pools, list) else [pools]:
                self.campaign.dice.show(*hits(*pool))
        due = self.asked("/test/")
        assert len(due) == len(faces)
        for asking in due:
            name = asking.prompt.question.split()[0].removesuffix("’s")
            self.reply(name, asking.place + "@", **declared.get(name, {}))
        self.campaign.accept()
        assert not self.campaign.dice.lined_up

    def call(self):
        return self.gm.do("answer", prompt=self.asked("/call/")[0].id, stand_in=True)

    def set_bodies(self, **bodies):
        for name, body in bodies.items():
            self.gm.do("adjust", character=name, what="body of argument", to=body)

    def rule(self, name, reading):
        with suppress(Stale):  # it is the default
            self.gm.do("rule", **{name: reading})
