"""What a hit may lead on to, and how one fighter keeps clear of several (pp. 212, 223, 235)."""

from msgspec import structs

from rulewright.engine.fields import Option
from rulewright.engine.modifiers import Modifier, itemise
from rulewright.engine.play import Play
from rulewright.engine.steps import Prompt
from rulewright.games.song_of_swords.arms.reach import Reach
from rulewright.games.song_of_swords.character import Character
from rulewright.games.song_of_swords.fighting.declaring import able, aimed
from rulewright.games.song_of_swords.fighting.scene import Combatant, combatant
from rulewright.games.song_of_swords.fighting.state import MOVES_A_ROUND, Plan
from rulewright.games.song_of_swords.fighting.tasks import Check, Question, Tasks, choice, rolled
from rulewright.games.song_of_swords.kit import beta
from rulewright.games.song_of_swords.state import AnyCampaign
from rulewright.games.song_of_swords.testing.test import Test
from rulewright.names import counted

NO, ACTIVATION = "no", 2


class Following(Question, kw_only=True):
    """A short weapon may thrust again, and a swing may cleave on into another foe."""

    attack: Plan
    bonus: int

    def _ways(self, me: Combatant) -> dict[str, tuple[str, Plan, int]]:
        """Each with its name, and its whole cost."""
        attack, foe = self.attack, me.other(self.attack.foe)
        again = structs.replace(attack, sudden=True, sure=0, stealing=None, may_feint=False)
        if attack.maneuver == "thrust" and attack.reach <= Reach.SHORT and foe.in_bout:
            return {
                str(n): (
                    f"Thrust again, {counted(n, 'die', 'dice')}",
                    structs.replace(again, dice=n),
                    ACTIVATION + n,
                )
                for n in range(1, me.now.cp + 1)
            }
        return {
            each.id: (
                f"Cleave into {each.name}",
                structs.replace(again, foe=each.id, dice=self.bonus),
                ACTIVATION + abs(me.distance_to(each) - attack.reach),
            )
            for each in me.foes
            if attack.maneuver == "swing" and not attack.sudden and each.id != foe.id
        }

    def ask(self, state: AnyCampaign) -> Prompt | None:
        if not (me := able(state, self.attack.who)):
            return None
        ways = {key: way for key, way in self._ways(me).items() if way[2] <= me.now.cp}

        def take(chosen: str, play: Play) -> None:
            self.answered = True
            if chosen == NO:
                play.say(f"{me.name} leaves it at that.")
                return
            _, plan, cost = ways[chosen]
            me.pay(0, cost, play)
            me.bout.add(plan)
            play.say(f"{me.name} follows up: {aimed(plan, me.other(plan.foe))}.", source=beta(223))

        options = [Option(key, name, about=f"{cost} CP") for key, (name, _, cost) in ways.items()]
        question = f"{me.name} has hit, and has {me.now.cp} CP left."
        return (
            choice("follow", me.who, question, [Option(NO, "Leave it"), *options], take)
            if ways
            else None
        )

    def run(self, state: AnyCampaign, play: Play) -> Tasks:
        return []


class Threading(Question, kw_only=True):
    """Thread the Needle, against all who beset them but their own target."""

    who: str
    tries: bool = False

    def ask(self, state: AnyCampaign) -> Prompt | None:
        me = able(state, self.who)
        if not me or me.now.prone or not (crowd := me.beset_by)[1:]:
            return None
        cost = ACTIVATION * len(crowd) + me.who.burden.level

        def take(chosen: str, play: Play) -> None:
            self.answered, self.tries = True, chosen != NO
            if self.tries:
                me.pay(0, cost, play)
                me.who.fatigue += state.counts_fatigue
            play.say(
                f"{me.name} {'tries to face one at a time' if self.tries else 'faces them all'}."
            )

        about = f"{cost} CP, and a MOB contest to face only your target"
        options = [Option(NO, "Face them all"), Option("thread", "Thread the Needle", about=about)]
        question = f"{me.name} has {len(crowd)} foes, and {me.now.cp} CP."
        return choice("thread", me.who, question, options, take) if cost <= me.now.cp else None

    def run(self, state: AnyCampaign, play: Play) -> Tasks:
        return [Weaving(who=self.who)] * self.tries


def _footwork(me: Combatant, *, tn: int, rs: int = 1) -> Test:
    pool = itemise(Modifier(me.pace, "MOB", beta(236)))
    return rolled(me.who, "for footwork", pool, me.state, tn=me.fight.terrain + tn, rs=rs)


class Weaving(Check, kw_only=True):
    def set_up(self, who: Character, state: AnyCampaign) -> list[Test]:
        return [_footwork(combatant(state, who.id), tn=0)]

    def land(self, who: Character, state: AnyCampaign, play: Play) -> Tasks:
        me, successes = combatant(state, who.id), self.tests[0].successes
        others = [each for each in me.beset_by if each.id != me.now.target]
        return [Pursuing(who=each.id, rs=successes) for each in others if successes]


class Pursuing(Check, kw_only=True):
    rs: int

    def set_up(self, who: Character, state: AnyCampaign) -> list[Test]:
        return [_footwork(combatant(state, who.id), tn=1, rs=self.rs)]

    def land(self, who: Character, state: AnyCampaign, play: Play) -> Tasks:
        if self.lead < 0:
            combatant(state, who.id).now.lasting["shaken off"] = MOVES_A_ROUND
            play.say(f"{who.name} is shaken off for this round.", source=beta(236))
        return []
