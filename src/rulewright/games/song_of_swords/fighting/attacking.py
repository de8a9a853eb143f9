"""A fighter is asked for an attack, and perhaps later for a feint."""

from msgspec import structs

from rulewright.engine.fields import Field, Number, Option, Pick, Several, Values
from rulewright.engine.modifiers import Modifier, total
from rulewright.engine.play import Play
from rulewright.engine.steps import Forecast, Prompt
from rulewright.errors import Problem, Refusal
from rulewright.games.song_of_swords.arms.body import ZONES
from rulewright.games.song_of_swords.arms.maneuvers import MANEUVERS
from rulewright.games.song_of_swords.arms.missiles import Missile
from rulewright.games.song_of_swords.arms.reach import attack_cost
from rulewright.games.song_of_swords.fates import spend_divinity
from rulewright.games.song_of_swords.fighting.attacks import (
    AIMS,
    RULES_OF_NATURE,
    SOARING_CHARGE,
    Attack,
    Hand,
    attack_rules,
    loose,
    zone_of,
)
from rulewright.games.song_of_swords.fighting.blows import forecast, impact
from rulewright.games.song_of_swords.fighting.declaring import (
    MOST,
    Footing,
    able,
    aimed,
    at_the_body,
    bounded,
    dice_field,
    draw,
    further_fields,
    may_attack,
    price_tag,
    told,
)
from rulewright.games.song_of_swords.fighting.defenses import best_defense
from rulewright.games.song_of_swords.fighting.pools import grip_of, missile_parts
from rulewright.games.song_of_swords.fighting.scene import Combatant, if_fighting
from rulewright.games.song_of_swords.fighting.state import THROUGH_NEXT_MOVE, Plan
from rulewright.games.song_of_swords.fighting.tasks import Question, Tasks, choice
from rulewright.games.song_of_swords.kit import BETA, beta
from rulewright.games.song_of_swords.state import AnyCampaign

HOLD = "hold"
FEINT, DOUBLE, STEAL = "Keep a feint ready", "Double Attack", "Steal Initiative"


class Attacking(Question, kw_only=True):
    who: str
    second: bool = False  # of a Double Attack
    doubles: bool = False

    def _weapon(self, me: Combatant) -> str:
        kit = me.who.kit
        return kit.off_hand if self.second or not kit.in_hand else kit.in_hand

    def ask(self, state: AnyCampaign) -> Prompt | None:
        me = able(state, self.who)
        if not (me and may_attack(me)):
            return None
        foes, hand = me.foes, Hand(me, me.other(me.now.target), self._weapon(me))
        options, costs, worths = [], {}, {}
        for attack in (Attack(hand, rule) for rule in attack_rules()):
            rule, why = attack.rule, attack.barred or ("" if foes[1:] else attack.barred_by_foe)
            if not why:
                costs[rule.id] = total(attack.costs())
                worths[rule.id] = attack.worth(me.now.cp - costs[rule.id])
            note = "" if why else price_tag(attack.tn, costs[rule.id])
            options.append(Option(rule.id, rule.name, note=note, barred=why))
        payable = [name for name, cost in costs.items() if cost < me.now.cp]
        if not (payable or me.stowed):
            return None
        wounding = [name for name in payable if worths[name]]
        usual = max(wounding, key=worths.__getitem__, default=HOLD)
        bound = me.now.fresh and me.now.orientation == "aggressive" and me.bout.move == 1
        must = "the aggressive must attack" * (bound and usual != HOLD and not self.second)
        spare = me.now.cp - costs.get(usual, 0)
        spare = spare if me.bout.moves_left == 1 else spare * 3 // 5
        fields = [
            Pick(
                "maneuver",
                "Maneuver",
                usual,
                hint=BETA,
                options=[*options, Option(HOLD, "Hold", barred=must)],
            ),
            *self._aiming(me, hand, foes),
            dice_field(me, min(spare, _most_shot(me)) if usual == "melee-shoot" else spare),
            Number(
                "against",
                "Show the odds against",
                optional=True,
                hint="Dice. Otherwise, as many as yours.",
                low=0,
                high=MOST,
                usual=range(hand.foe.now.cp + 1),
            ),
            Number(
                "damage", "Further damage", 0, hint="By hand.", low=-20, high=20, usual=range(3)
            ),
            *further_fields(me),
        ]
        lead = "has the initiative over" if me.has_initiative else "may attack"
        return Prompt(
            path=f"attack/{me.id}/{me.bout.declared}",
            seat=me.who.seat,
            whom=me.name,
            question=f"{me.name} {lead} {hand.foe.name}.",
            fields=fields,
            take=lambda values, play: self._take(me, values, play),
            default="no attack is made",
            take_default=lambda play: setattr(self, "answered", True),
            button="Attack",
            form="attack",
            hints=lambda: Footing(
                me.now.cp,
                me.bout.move,
                hand.foe.now.cp,
                str(hand.distance),
                costs,
                _armor(hand, usual),
                most_shot=_most_shot(me),
            ),
            forecast=lambda values: self._forecast(me, values),
        )

    def _aiming(self, me: Combatant, hand: Hand, foes: list[Combatant]) -> list[Field]:
        aimed_at = any(p.foe == me.id and p.who == me.now.target for p in me.bout.attacks())
        extras = [
            *[STEAL] * (aimed_at and not me.has_initiative),
            *[FEINT] * bool(hand.grip),
            *[DOUBLE]
            * bool(hand.grip and not self.second and grip_of(me.who, me.who.kit.off_hand)),
            *hand.gifts(),
        ]
        aims = [Option(aim, aim.capitalize()) for aim in (*AIMS, "shield")]
        return [
            Pick("target", "Target", me.now.target, options=[Option(f.id, f.name) for f in foes]),
            Pick("aim", "Aim", "chest", options=aims),
            Several(
                "extras", "With", (), options=[Option(each, each) for each in extras], fewest=0
            ),
            Pick(
                "side",
                "Their side",
                "right",
                options=[Option(s, s.capitalize()) for s in ("right", "left")],
            ),
            Number(
                "power",
                "CP for more damage",
                0,
                hint="On a swing or a kick.",
                low=0,
                high=2,
                usual=range(3),
            ),
            *[
                Number(
                    "haste",
                    "Dice to steal with",
                    0,
                    hint="3 CP each.",
                    low=0,
                    high=9,
                    usual=range(3),
                )
            ]
            * (STEAL in extras),
        ]

    def _declared(
        self, me: Combatant, values: Values
    ) -> tuple[Plan, list[Modifier], list[Problem]]:
        foe, extras, dice = me.other(values["target"]), values["extras"], values["dice"]
        hand = Hand(me, foe, self._weapon(me), extras)
        attack = Attack(
            hand, MANEUVERS[values["maneuver"]], values["aim"], values["side"], values["power"]
        )
        riposte = me.now.riposte * ("riposte" in me.now.lasting and attack.rule.uses == "weapon")
        plan = bounded(attack.plan(dice + values["extra"] + riposte), values["tn_change"])
        if plan.blow:
            plan.blow = structs.replace(plan.blow, damage=plan.blow.damage + values["damage"])
        plan.may_feint = FEINT in extras
        plan.stealing = values["haste"] if STEAL in extras else None
        theft = 0 if plan.stealing is None else foe.who.attribute("PER") + 3 * plan.stealing
        turning = foe.id != me.now.target and foe.id not in me.now.held_off
        double = self.second and not me.who.has("ambidextrous")
        more = [
            Modifier(int(turning), "Target Change", beta(223)),
            Modifier(theft, STEAL, beta(235)),
            Modifier(int(double), DOUBLE, beta(224)),
        ]
        costs = [*attack.costs(), *(each for each in more if each.amount)]
        most = _most_shot(me) if attack.rule.id == "melee-shoot" else dice
        breaches = [Problem(f"The missile pool is {most}.", beta(210))] * (dice > most)
        return plan, costs, breaches

    def _forecast(self, me: Combatant, values: Values) -> Forecast | None:
        if values["maneuver"] == HOLD:
            return None
        plan, costs, breaches = self._declared(me, values)
        foe, dice = (
            me.other(plan.foe),
            plan.dice if values["against"] is None else values["against"],
        )
        way = best_defense(foe, plan, dice)
        met = bounded(way.plan(min(dice, foe.now.cp - total(way.costs()))), 0) if way else None
        breaches += me.overspent(values["dice"], total(costs))
        return forecast(
            at_the_body(plan), met, foe, [Modifier(values["dice"], "Dice"), *costs], breaches
        )

    def _take(self, me: Combatant, values: Values, play: Play) -> None:
        self.answered = True
        draw(me, values, play)
        if values["maneuver"] == HOLD:
            play.say(f"{me.name} holds back.")
            return
        plan, costs, breaches = self._declared(me, values)
        play.breach(*breaches)
        me.pay(values["dice"], total(costs), play)
        foe, extras = me.other(plan.foe), values["extras"]
        if foe.id != me.now.target:
            me.turn_on(foe)
        plan.first, me.now.rising, self.doubles = me.has_initiative, False, DOUBLE in extras
        me.now.lasting["attacked"] = THROUGH_NEXT_MOVE
        me.now.lasting.pop("riposte", None)
        me.bout.add(plan)
        shown = "".join(f", {each}" for each in extras if each not in (FEINT, STEAL, DOUBLE))
        play.say(
            f"{me.name}: {aimed(plan, foe)}{shown}{told(costs, values)}.", source=plan.rule.source
        )
        if plan.rule.uses == "missile":
            loose(me)
        if RULES_OF_NATURE in extras and plan.blow:
            me.who.health_lost += 1
        if SOARING_CHARGE in extras:
            spend_divinity(me.who, 1, me.state, play)
            me.now.lasting["soaring"] = me.bout.moves_left

    def run(self, state: AnyCampaign, play: Play) -> Tasks:
        return [Attacking(who=self.who, second=True)] * self.doubles


def _most_shot(me: Combatant) -> int:
    if not isinstance(held := me.who.kit.held, Missile):
        return 0
    return max(total(missile_parts(me.who, held, me.state.rulings)), 1)


def _armor(hand: Hand, maneuver: str) -> dict[str, int]:
    if maneuver not in ("swing", "thrust"):
        return {}
    blow, found = Attack(hand, MANEUVERS[maneuver]).blow(), {}
    assert blow
    for aim in AIMS:
        zone = ZONES[zone_of(aim, swung=maneuver == "swing")]
        likeliest, there = (
            max(zone.faces, key=zone.faces.count),
            structs.replace(blow, zone=zone.id),
        )
        found[aim] = impact(there, likeliest, hand.foe.who, hand.foe.now).protection.av
    return found


class Feinting(Question, kw_only=True):
    """Once the defense is named, the attack may become another (pp. 208, 217)."""

    who: str
    attack: int
    fooled: bool = False

    def ask(self, state: AnyCampaign) -> Prompt | None:
        me = if_fighting(state, self.who)
        if not (me and me.in_bout and (old := me.bout.plan(self.attack)) and old.blow):
            return None
        hand = Hand(me, me.other(old.foe), old.weapon)
        fluid = ZONES[old.blow.zone].swung or old.blow.qualities.fluid_thrusts
        prices = {"swing": 2, "thrust": 2} if fluid else {}
        prices["shield-bash"] = 1
        options = []
        for name in prices:
            attack = Attack(hand, MANEUVERS[name])
            prices[name] += attack_cost(attack.reach, hand.distance) * (name == "shield-bash")
            if not attack.barred and prices[name] <= me.now.cp:
                options.append(
                    Option(name, attack.rule.name, note=price_tag(attack.tn, prices[name]))
                )

        def take(values: Values, play: Play) -> None:
            self.answered = True
            if (name := values["maneuver"]) == HOLD:
                play.say(f"{me.name} follows through.")
                return
            new = bounded(Attack(hand, MANEUVERS[name], values["aim"]).plan(old.dice), 0)
            if new.blow and old.blow and new.blow.zone == old.blow.zone and name == old.maneuver:
                raise Refusal("A feint changes the attack, or where it is aimed.")
            me.pay(0, prices[name], play)
            old.maneuver, old.tn, old.blow, old.at = name, new.tn, new.blow, new.at
            old.weapon, old.reach, self.fooled = new.weapon, new.reach, True
            play.say(f"{me.name} feints: {aimed(old, hand.foe)}.", source=beta(208))

        prompt = Prompt(
            path=f"feint/{old.id}",
            seat=me.who.seat,
            whom=me.name,
            question=f"{hand.foe.name} has answered. Does {me.name} feint?",
            fields=[
                Pick("maneuver", "Into", HOLD, options=[*options, Option(HOLD, "No feint")]),
                Pick("aim", "Aim", "head", options=[Option(a, a.capitalize()) for a in AIMS]),
            ],
            take=take,
            default="there is no feint",
            take_default=lambda play: setattr(self, "answered", True),
            form="buttons",
        )
        return prompt if options else None

    def run(self, state: AnyCampaign, play: Play) -> Tasks:
        return [Fooled(who=self.who, attack=self.attack)] * self.fooled


class Fooled(Question, kw_only=True):
    """The defense is at +1 TN, unless 2 CP are paid. Against a shield, only a weapon's is."""

    who: str  # the attacker
    attack: int
    paid: bool = False

    def _met(self, state: AnyCampaign) -> tuple[Combatant, Plan, Plan] | None:
        me = if_fighting(state, self.who)
        attack = me.bout.plan(self.attack) if me and me.engaged else None
        defense = me.bout.defense_against(attack) if me and attack else None
        return (me.other(defense.who), attack, defense) if me and attack and defense else None

    def ask(self, state: AnyCampaign) -> Prompt | None:
        if not (met := self._met(state)) or met[0].now.cp < 2 or met[1].rule.uses == "shield":
            return None
        foe = met[0]

        def take(chosen: str, play: Play) -> None:
            self.answered, self.paid = True, chosen == "pay"
            foe.pay(0, 2 * self.paid, play)
            play.say(f"{foe.name} {'pays 2 CP to keep up' if self.paid else 'is at +1 TN'}.")

        options = [Option("suffer", "Defend at +1 TN"), Option("pay", "Pay 2 CP")]
        return choice("fooled", foe.who, f"It was a feint, {foe.name}.", options, take)

    def run(self, state: AnyCampaign, play: Play) -> Tasks:
        if (met := self._met(state)) and not self.paid:
            _, attack, defense = met
            bounded(defense, attack.rule.uses != "shield" or defense.rule.uses == "weapon")
        return []
