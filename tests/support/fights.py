"""A table with a fight on it, and a fighter who sees only the board."""

from contextlib import suppress

from rulewright.errors import Breach

# In Great Crusade, what the Fate Die and one d6 show for success level 0, 1 and 2 against TN 14.
FAIL, PASS, EXTRA = (1, 1), (11, 5), (11, 6)


class Brawl:
    """The GM acts for everyone, by name."""

    def __init__(self, group, dice):
        self.group, self.dice, self.gm = group, dice, group.gm

    def add(self, **sheets):
        for name, abilities in sheets.items():
            self.gm.do("character", name=name, abilities=abilities)
        return self

    def do(self, name, command, *faces, **fields):
        self.dice.lined_up.clear()
        self.dice.show(*faces)
        entry = self.gm.do(command, character=name, **fields)
        assert not self.dice.lined_up, f"Fewer dice were thrown than expected: {entry.text}"
        return entry

    def test(self, name, skill, *faces, **fields):
        self.dice.show(*faces)
        return self.gm.do("test", ability=f"{name}: {skill}", **fields)

    def roll(self, name, skill, **fields):
        return self.gm.odds("test", ability=f"{name}: {skill}", **fields).roll

    def set(self, name, **values):
        return self.do(name, "adjust", **values)

    def end_round(self):
        number = self.fight.round
        while self.fight.round == number and not self.fight.over:
            self.do(self.up[0], "end-turn")

    def __getitem__(self, name):
        return next(each for each in self.group.state.characters if each.name == name)

    def fighter(self, name):
        return next(each for each in self.fight.fighters if each.id == self[name].id)

    @property
    def fight(self):
        return self.group.state.fight

    @property
    def order(self):
        return [[self.group.state.character(each).name for each in t] for t in self.fight.queue]

    @property
    def up(self):
        return self.order[0]


def next_command(look):
    """Answer with the first option, or else attack the first enemy who is standing."""
    if prompts := look.prompts or look.stand_ins:
        field = prompts[0].fields[0]
        chosen = {field.name: field.options[0].value} if field.required else {}
        return {"type": "answer", "prompt": prompts[0].id, "stand_in": True} | chosen
    fight = look.board.fight
    me = next(each for each in fight.fighters if each.up)
    foes = [each for each in fight.fighters if each.side != me.side and not each.down]
    if not foes:
        return {"type": "end-turn", "character": me.id}
    return {"type": "attack", "character": me.id, "target": foes[0].id}


def fight_it_out(gm):
    while not (look := gm.look()).board.fight.over:
        command = next_command(look)
        with suppress(Breach):
            gm.send(command)
            continue
        gm.do("end-turn", character=command["character"])
    return look.board.fight
