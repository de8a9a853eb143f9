"""A Burning Empires table with two characters who have enough on their sheets to test with."""

from tests.support.tables import Group

FAISAL = (
    "Will 4, Perception 5, Agility 4, Speed 3, Power 4, Forte 4, Steel 6, Circles 3, Resources 5,"
    " Persuasion 5, Falsehood 3, Etiquette 2, Court-wise 3"
)
KESSEL = (
    "Will 3, Perception 4, Agility 5, Speed 4, Power 5, Forte 5, Steel 5, Circles 1, Resources 2,"
    " Oratory 5, Repair 2, Command 4"
)


def hits(successes, of):
    """Faces for a pool, with no 6s."""
    return [4] * successes + [1] * (of - successes)


def said(entry):
    return " ".join(line.text for line in entry.lines)


class Campaign(Group):
    """Alice plays Faisal, who has 2 fate and 2 persona. Ben plays Kessel, who has no artha."""

    def __init__(self, tables, dice):
        super().__init__(tables, "be")
        self.dice = dice
        self.alice.do("character", name="Faisal", abilities=FAISAL)
        self.ben.do("character", name="Kessel", abilities=KESSEL)
        self.give("Faisal", fate=2, persona=2, beliefs=["I will see my father crowned."])

    def __getitem__(self, name):
        return next(each for each in self.state.characters if each.name == name)

    def give(self, character, **values):
        """Set numbers and lists by hand."""
        for what, value in values.items():
            if isinstance(value, int):
                self.gm.do("adjust", character=character, what=what, to=value)
            else:
                self.gm.do("rewrite", character=character, **{what: value})

    def reply(self, seat, part="", /, **values):
        """Answer the seat's first prompt whose id has that part."""
        sitting = getattr(self, seat.lower())
        prompt = next(each for each in sitting.look().prompts if part in each.id)
        return sitting.do("answer", prompt=prompt.id, **values)

    def accept(self):
        """Every roll that is waiting to be accepted."""
        while due := [a for a in self.table.now.askings if "/accept/" in a.id]:
            self.gm.do("answer", prompt=due[0].id, stand_in=True)

    def test(self, seat, **fields):
        entry = getattr(self, seat.lower()).do("test", **fields)
        self.accept()
        return entry
