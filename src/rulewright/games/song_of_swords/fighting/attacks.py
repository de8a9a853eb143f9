"""An attack in a bout: whether it can be made, its cost, and what it would do (pp. 205-217)."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from rulewright.engine.modifiers import Modifier
from rulewright.errors import Impossible
from rulewright.games.song_of_swords.arms import missiles
from rulewright.games.song_of_swords.arms.body import ZONES, Location
from rulewright.games.song_of_swords.arms.maneuvers import MANEUVERS, Maneuver
from rulewright.games.song_of_swords.arms.missiles import Missile, Shot
from rulewright.games.song_of_swords.arms.reach import Reach, attack_cost
from rulewright.games.song_of_swords.arms.weapons import Grip, Qualities, Strike
from rulewright.games.song_of_swords.fighting.pools import grip_of, limb_tn, lost_limbs, shield_of
from rulewright.games.song_of_swords.fighting.scene import Combatant
from rulewright.games.song_of_swords.fighting.state import Blow, Plan
from rulewright.games.song_of_swords.fighting.wounding import MOONSTRIKE, SMITE
from rulewright.games.song_of_swords.injuries import Side
from rulewright.games.song_of_swords.kit import beta

# Where to aim, and the zone that it is to a swing and to a thrust.
AIMS = {
    "head": ("downward-head", "face"),
    "face": ("upward-head", "face"),
    "neck": ("neck", "neck"),
    "chest": ("torso", "chest"),
    "belly": ("torso", "belly"),
    "groin": ("groin", "groin"),
    "upper arm": ("upper-arm", "upper-arm"),
    "lower arm": ("lower-arm", "lower-arm"),
    "upper leg": ("upper-leg", "upper-leg"),
    "lower leg": ("lower-leg", "lower-leg"),
}
BELOW_THE_WAIST = ("groin", "upper leg", "lower leg")
RULES_OF_NATURE, SOARING_CHARGE = "Rules of Nature", "Soaring Charge"
HALF_SWORD, OTHER_HEAD = "Half-Sword", "Other head"
# What an unarmed blow is made with, the damage that metal there adds, and its cost out of its way.
_LIMBS: dict[str, tuple[Location, int, int]] = {
    "straight-punch": ("hand", 2, 1),
    "hook-punch": ("hand", 2, 1),
    "elbow": ("elbow", 1, 1),
    "headbutt": ("upper head", 1, 0),
    "shoulder-charge": ("shoulder", 1, 0),
    "kick": ("foot", 1, 1),
    "knee": ("knee", 1, 2),
}
_WITH_A_LEG = ("kick", "knee")
_BY_HAND = ("dacian-rush",)


def attack_rules() -> list[Maneuver]:
    return [each for each in MANEUVERS() if each.role == "attack" and each.id not in _BY_HAND]


def zone_of(aim: str, *, swung: bool) -> str:
    swing, thrust = AIMS.get(aim, AIMS["chest"])
    return f"{swing}-swing" if swung else f"{thrust}-thrust"


def loaded(me: Combatant, *, braced: bool = False) -> Shot | None:
    """Their missile weapon's numbers, if one is in hand and ready."""
    weapon, kit = me.who.kit.held, me.who.kit
    if not isinstance(weapon, Missile) or (weapon.span and me.now.span is not None):
        return None
    now, head = me.who.attributes(), None if weapon.flung else next(iter(kit.ammunition), None)
    return missiles.shot(weapon, head, strength=now["STR"], sdb=now["SDB"], braced=braced)


def loose(me: Combatant) -> None:
    """A crossbow must be spanned again, and a thrown weapon is gone."""
    weapon = me.who.kit.held
    assert isinstance(weapon, Missile)
    if weapon.span:
        me.now.span = 0
    elif weapon.proficiency == "throwing":
        me.drop(weapon.name)
        if weapon.name in me.stowed:
            me.who.kit = me.who.kit.holding(weapon.name, me.who.kit.off_hand)


@dataclass(frozen=True)
class Hand:
    """What a fighter has to attack with. It is the same for every maneuver."""

    me: Combatant
    foe: Combatant
    weapon: str
    extras: Collection[str] = ()

    @cached_property
    def grip(self) -> Grip | None:
        grip = grip_of(self.me.who, self.weapon) if self.me.usable(self.weapon) else None
        if grip and grip.other_swing and OTHER_HEAD in self.extras:
            return structs.replace(grip, swing=grip.other_swing)
        if grip and HALF_SWORD in self.extras:  # p. 208
            return structs.replace(
                grip,
                reach=Reach(max(grip.reach - 1, 1)),
                swing=structs.replace(grip.swing, damage=grip.swing.damage - 2),
            )
        return grip

    @cached_property
    def shot(self) -> Shot | None:
        return loaded(self.me)

    @cached_property
    def strikes(self) -> dict[str, Strike]:
        grip, shield, shot = self.grip, shield_of(self.me.who), self.shot
        found = {
            "swing": grip and grip.swing,
            "thrust": grip and grip.thrust,
            "defense": grip and Strike(grip.defense_tn, 0, "bludgeoning"),
            "bash": shield.bash if shield and self.me.usable(shield.name) else None,
            "missile": shot and Strike(shot.tn, shot.damage, shot.type),
        }
        return {name: strike for name, strike in found.items() if strike}

    @cached_property
    def distance(self) -> Reach:
        return self.me.distance_to(self.foe)

    @cached_property
    def attributes(self) -> dict[str, int]:
        return self.me.who.attributes()

    @cached_property
    def load(self) -> int:
        return self.me.who.burden.level

    @cached_property
    def lost(self) -> list[str]:
        return lost_limbs(self.me.who)

    def gifts(self) -> list[str]:
        """What may be added to an attack just now."""
        me, grip = self.me, self.grip
        opening = me.now.fresh and me.bout.move == 1 and me.now.orientation == "aggressive"
        blade = grip and not grip.qualities.light_blade and not me.who.kit.off_hand
        open_to_them = {
            OTHER_HEAD: grip and grip.other_swing,
            HALF_SWORD: grip and blade and me.knows(MANEUVERS["half-sword"], grip.proficiencies),
            RULES_OF_NATURE: me.who.has("rules-of-nature"),
            SMITE: me.who.has("smite"),
            MOONSTRIKE: me.who.has("moonstrike"),
            SOARING_CHARGE: opening and me.who.has("soaring-charge") and me.who.divinity > 1,
        }
        return [name for name, holds in open_to_them.items() if holds]


@dataclass(frozen=True)
class Attack:
    hand: Hand
    rule: Maneuver
    aim: str = "chest"
    side: Side = "right"
    power: int = 0

    @property
    def barred(self) -> str:
        """By what they hold and know, whoever the foe."""
        hand, rule = self.hand, self.rule
        me, grip, held = hand.me, hand.grip, hand.me.who.kit.held
        typed = rule.damage_of in hand.strikes if rule.damage_of else rule.damage_type
        if (
            (rule.uses == "weapon" and not grip)
            or not self._tns
            or not (typed or rule.damage is None)
        ):
            return "nothing in hand can do it"
        if not me.knows(rule, grip.proficiencies if grip else ()):
            return "it has not been taught for this weapon"
        thrown = isinstance(held, Missile) and held.flung
        opening = me.now.fresh and me.now.orientation == "aggressive"
        poled = grip and not {"spear", "polearm"}.isdisjoint(grip.proficiencies)
        cuts = grip and grip.swing.type == "cutting"
        needs = {
            "beat": opening,
            "butt-strike": poled or HALF_SWORD in hand.extras,
            "deep-draw-cut": cuts,
            "push-cut": cuts,
            "hook": grip and grip.qualities.hook,
            "joint-thrust": grip and grip.thrust and grip.thrust.type == "piercing",
            "melee-shoot": not thrown,
            "weapon-throw": thrown,
            **dict.fromkeys(("straight-punch", "hook-punch", "elbow"), self._whole("arm") > 0),
            **dict.fromkeys(_WITH_A_LEG, self._whole("leg") > 1 or me.now.prone),
        }
        return "" if needs.get(rule.id, True) else "the weapon or the moment does not allow it"

    def _whole(self, limb: str) -> int:
        return 2 - len({each for each in self.hand.lost if limb in each})

    @property
    def barred_by_foe(self) -> str:
        foe, distance = self.hand.foe, self.hand.distance
        if self.at in ("weapon", "shield") and not self.item:
            return f"{foe.name} has no {self.at}"
        if self.at == "weak spot" and not any(each.weak_spots for each in foe.who.kit.armor):
            return f"{foe.name}’s armor has no weak spot"
        if self.rule.id == "shoulder-charge" and distance < Reach.MEDIUM:
            return "they are too close"
        return "they are too far" * (self.rule.id == "blind-toss" and distance == max(Reach))

    @property
    def at(self) -> str:
        targets = self.rule.targets or ["body"]
        return self.aim if self.aim in targets else targets[0]

    @property
    def item(self) -> str:
        return item_at(self.hand.foe, self.at)

    @property
    def _tns(self) -> list[int]:
        strikes = self.hand.strikes
        return (
            [self.rule.tn]
            if self.rule.tn
            else [strikes[n].tn for n in self.rule.tn_of if n in strikes]
        )

    @property
    def _qualities(self) -> Qualities:
        rule, grip, shot = self.rule, self.hand.grip, self.hand.shot
        if rule.uses == "missile" and shot:
            return shot.qualities
        if not (grip and rule.uses == "weapon" and rule.damage_of):
            return Qualities()
        if rule.id == "push-cut":
            return Qualities(draw=grip.qualities.draw)
        thin = rule.id == "joint-thrust" and HALF_SWORD in self.hand.extras
        return structs.replace(grip.qualities, thin_blade=True) if thin else grip.qualities

    @property
    def tn(self) -> int:
        me, rule = self.hand.me, self.rule
        thin = rule.id == "joint-thrust" and self._qualities.thin_blade
        limb = (
            "leg"
            if rule.id in _WITH_A_LEG
            else "left arm"
            if rule.uses == "shield"
            else "right arm"
        )
        crippled = me.changes["limb_tn"] and limb_tn(me.who, limb)
        return min(self._tns) + rule.tn_change - thin + crippled + me.ease(rule)

    @cached_property
    def reach(self) -> Reach:
        rule, hand = self.rule, self.hand
        if rule.uses in ("missile", "nothing"):
            return hand.distance
        own = rule.reach or (hand.grip.reach if hand.grip else Reach.HAND)
        return hand.me.reach(hand.weapon, Reach(max(own + rule.reach_change, 1)))

    def costs(self) -> list[Modifier]:
        hand, rule = self.hand, self.rule
        steps = attack_cost(self.reach, hand.distance) * (rule.id != "break")
        awkward = (self.aim in BELOW_THE_WAIST) != (rule.id in _WITH_A_LEG)
        tossed = hand.foe.who.attribute("PER") // 2 if rule.id == "blind-toss" else 0
        costs = [
            Modifier(rule.cost(hand.load) + tossed, "Activation", rule.source),
            Modifier(steps // 2 if rule.id == "beat" else steps, "Reach", beta(256)),
            Modifier(min(self.power, rule.power), "Power", beta(212)),
            Modifier(_LIMBS[rule.id][2] * awkward if rule.id in _LIMBS else 0, "Aim", rule.source),
            Modifier(hand.me.changes["weapon_cost"] * (rule.uses == "weapon"), "Balance", "p. 58"),
            Modifier(int(HALF_SWORD in hand.extras), HALF_SWORD, beta(208)),
            Modifier((2 + hand.load) * (SOARING_CHARGE in hand.extras), SOARING_CHARGE, "p. 42"),
        ]
        return [each for each in costs if each.amount]

    def _weak_spot(self, zone: str) -> Location:
        foe = self.hand.foe
        spots = dict.fromkeys(spot for each in foe.who.kit.armor for spot in each.weak_spots)
        faces = ZONES[zone].faces
        if not (here := [spot for spot in spots if spot in faces]):
            raise Impossible(f"{foe.name}’s weak spots are elsewhere: {', '.join(spots)}.")
        return max(here, key=faces.count)

    def _damage(self) -> int:
        hand, rule = self.hand, self.rule
        who, melee = hand.me.who, rule.uses != "missile"
        now, half_sword = hand.attributes, HALF_SWORD in hand.extras
        sdb = now["SDB"] // 2 if rule.id == "joint-thrust" and not half_sword else now["SDB"]
        power = min(self.power, rule.power)
        damage = (rule.damage or 0) + sdb * melee + power
        damage += bool(power and self._qualities.tight_grip) + (
            half_sword and rule.id == "pommel-strike"
        )
        if rule.damage_of:
            damage += hand.strikes[rule.damage_of].damage
        if rule.id in _LIMBS:
            location, more, _ = _LIMBS[rule.id]
            damage += more * any(a.metal and location in a.covers for a in who.kit.armor)
        soaring = SOARING_CHARGE in hand.extras and rule.id != "melee-shoot"
        return damage + 2 * soaring + now["WIL"] * (RULES_OF_NATURE in hand.extras)

    def worth(self, dice: int) -> tuple[float, ...]:
        """For picking the usual attack: a plain one if there is any, by its damage to expect."""
        plain = self.rule.id in ("swing", "thrust", "melee-shoot", "weapon-throw")
        if self.rule.damage is None or self.at != "body" or self.barred_by_foe:
            return ()
        return plain, dice * (11 - self.tn) / 10 + self._damage() / 2

    def blow(self) -> Blow | None:
        hand, rule = self.hand, self.rule
        if rule.damage is None:
            return None
        swung = rule.zones == ["swing"] or (
            "swing" in rule.zones and bool(self.power and rule.power)
        )
        zone, shot = zone_of(self.aim, swung=swung), hand.shot if rule.uses == "missile" else None
        if rule.id == "headbutt" and zone not in ("face-thrust", "chest-thrust"):
            raise Impossible("A Headbutt goes to the face or the chest.")
        return Blow(
            damage=self._damage(),
            type=rule.damage_type or hand.strikes[rule.damage_of or ""].type,
            zone=zone,
            side=self.side,
            qualities=self._qualities,
            weak_spot=self._weak_spot(zone) if self.at == "weak spot" else None,
            draw_at=rule.draw_at,
            missile=bool(shot),
            catch_chance=shot.catch_chance if shot else 0,
            cover=hand.foe.cover if shot else 0,
            gifts=() if shot else tuple(g for g in (SMITE, MOONSTRIKE) if g in hand.extras),
        )

    def plan(self, dice: int) -> Plan:
        if why := self.barred or self.barred_by_foe:
            raise Impossible(f"{self.rule.name} cannot be chosen: {why}.")
        hand, rule, me = self.hand, self.rule, self.hand.me
        return Plan(
            who=me.id,
            foe=hand.foe.id,
            maneuver=rule.id,
            dice=dice,
            tn=self.tn,
            sure=me.sure_dice(rule, dice),
            weapon={"weapon": hand.weapon, "shield": me.who.kit.off_hand}.get(rule.uses, ""),
            reach=self.reach,
            at=self.at,
            blow=self.blow(),
            haste=rule.initiative_dice + 2 * (SOARING_CHARGE in hand.extras),
        )


def item_at(foe: Combatant, at: str) -> str:
    """The name of their weapon or their shield, if they have one."""
    shield = shield_of(foe.who)
    return {"weapon": foe.who.kit.in_hand, "shield": shield.name if shield else ""}.get(at, "")
