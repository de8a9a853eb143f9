"""A character on paper."""

from typing import get_args

from rulewright.engine.rulings import Chosen
from rulewright.engine.sheets import Fact, Grid, Sheet
from rulewright.games.song_of_swords.arms.body import DamageType, Location
from rulewright.games.song_of_swords.arms.damage import Hit, armor_at
from rulewright.games.song_of_swords.arms.missiles import Missile
from rulewright.games.song_of_swords.arms.money import coins
from rulewright.games.song_of_swords.character import Character
from rulewright.games.song_of_swords.creation.outfit import numbers
from rulewright.games.song_of_swords.fighting.pools import combat_pool
from rulewright.games.song_of_swords.kit import BETA, RELEASED, weight
from rulewright.games.song_of_swords.lists import BOONS, Skill, read_skill
from rulewright.games.song_of_swords.rulings import CLIMBING
from rulewright.games.song_of_swords.terms import COMPOUND, CORE


def usual_attribute(skill: Skill, rulings: Chosen) -> str:
    return CLIMBING.of(rulings).upper() if skill.name == "Climbing" else skill.attributes[0]


def purse(character: Character) -> str:
    parts = [
        coins(character.copper),
        f"{character.wealth} W" * bool(character.wealth),
        f"owes {coins(character.debt)}" * bool(character.debt),
    ]
    return ", ".join(filter(None, parts))


def languages(character: Character) -> int:
    """Beyond their own, and those learnt since (p. 51)."""
    costs = [held.cost for held in character.traits if held.name == "Languages"]
    return sum(character.base("INT") + 2 if cost == 3 else 1 for cost in costs)


def tagline(character: Character) -> list[str]:
    build = character.build
    rank = build.bought("wealth") if build else None
    parts = [character.race, rank and rank.social_class, build.concept if build else "unchecked"]
    return [part for part in parts if part]


def armor_by_place(who: Character) -> list[list[str]]:
    """Places that are alike share a row, with their AV against a cut, a point and a blow."""
    alike: dict[str, list[str]] = {}
    for location in get_args(Location):
        hits = (
            Hit(location=location, type=each) for each in get_args(DamageType) if each != "unarmed"
        )
        if any(values := [armor_at(who.kit.armor, hit).av for hit in hits]):
            alike.setdefault("/".join(map(str, values)), []).append(location)
    return [[", ".join(places).capitalize(), av] for av, places in alike.items()]


def arms_of(who: Character, rulings: Chosen) -> list[Fact]:
    kit, training = who.kit, who.training
    load = f"Weight {weight(kit):g}, {who.burden.name}"
    shoots = any(isinstance(each, Missile) and not each.flung for each in kit.weapons)
    facts = [
        Fact("School", str(training), RELEASED),
        Fact("School bonuses", "; ".join(map(str, training.bonuses))),
        Fact("Talents", ", ".join(training.talents), "applied by hand"),
        Fact("Combat pool", f"CP {combat_pool(who, rulings)}, {load}", BETA),
        *(
            Fact("In hand", f"{each.name}: {numbers(each)}")
            for each in (kit.held, kit.second)
            if each
        ),
        Fact("AV, cut/pierce/blunt", ". ".join(map(" ".join, armor_by_place(who)))),
        Fact("Arrows", str(who.quiver) * shoots),
        Fact("Gear", ", ".join(kit.gear), BETA),
    ]
    return [each for each in facts if each.value]


def sheet_of(character: Character, saga: str, rulings: Chosen) -> Sheet:
    now, arcs = character.attributes(), {"Saga": saga} | character.arcs
    kit = character.kit
    facts = {
        "Skills": ", ".join(f"{name} {level}" for name, level in character.skills.items()),
        "Compound": ", ".join(f"{name} {now[name]}" for name in COMPOUND),
        "Grit and Luck": f"Grit {character.grit}, Luck {character.luck}",
        "Divinity": str(character.divinity) * character.is_ascendant,
        "Arc": f"{character.arc} unspent, {character.arc_spent} spent"
        + f", {character.arc_debt} owed" * bool(character.arc_debt),
        "Money": purse(character),
        f"Wounds ({BETA})": "; ".join(map(str, character.wounds)),
        "Further languages": str(languages(character) or ""),
        "Learnt": ", ".join(character.learnt),
    }

    def skill_row(name: str, level: int) -> list[str]:
        skill = read_skill(name)[0]
        attribute = usual_attribute(skill, rulings) if skill and character.has_attributes else ""
        return [name, str(level), attribute, str(level + now.get(attribute, 0))]

    skills = [skill_row(*each) for each in character.skills.items()]
    return Sheet(
        game="Song of Swords",
        title=character.name or "Unnamed",
        tagline=tagline(character),
        numbers=[Fact(name, str(now[name])) for name in CORE],
        facts=[
            *(Fact(label, value) for label, value in facts.items() if value),
            *arms_of(character, rulings),
            *(Fact(arc, arcs.get(arc, "")) for arc in character.open_arcs(rulings)),
            *(
                Fact("Boon" if held.name in BOONS else "Bane", str(held), held.trait.summary)
                for held in character.traits
            ),
            *(Fact(gift.name, gift.summary) for gift in character.gifts),
        ],
        grids=[
            Grid("Skill pools", ["Skill", "Level", "With", "Pool"], [*skills, *[[""] * 4] * 2]),
            Grid(
                f"Arms and armor ({BETA})",
                ["Item", "Numbers"],
                [*([each.name, numbers(each)] for each in kit.items), ["", ""]],
            ),
            Grid("Wounds", ["Place", "Level and type", "Pain", "Bleed"], [[""] * 4] * 4),
        ],
    )
