"""Boons, banes, and the money that they change (pp. 47-60)."""

from collections.abc import Iterator, Mapping

from rulewright.errors import Problem, Refusal
from rulewright.games.song_of_swords.arms.money import WEALTH_POINT
from rulewright.games.song_of_swords.character import Character
from rulewright.games.song_of_swords.creation.choices import ANYONE_POOR, CRIPPLED_ASCENDANTS, Build
from rulewright.games.song_of_swords.creation.remarks import Remarks
from rulewright.games.song_of_swords.lists import BANES, BOONS, Trait
from rulewright.games.song_of_swords.rulings import BANE_LIMIT, RICH_AND_POOR
from rulewright.games.song_of_swords.traits import ALLOW_NO_CRIPPLING, Held, conflicts
from rulewright.names import counted, series

MOST_FROM_BANES, DIRE_PAST, ESTATE = 15, 10, 2


class BoonPoints:
    def __init__(self, build: Build, remarks: Remarks) -> None:
        self.build, self._remarks = build, remarks
        self.held: list[Held] = []
        self.places: dict[str, str] = {}  # the field of the last line with each name
        self._take("boons", build.boons, BOONS)
        self._take("banes", build.banes, BANES)
        bought = build.bought("boons_banes")
        self.left = self._balance(bought.boon_points) if bought else None

    def _take(self, field: str, lines: list[str], among: Mapping[str, Trait]) -> None:
        for place, line in enumerate(lines, 1):
            at = f"{field}.{place}"
            try:
                held = Held.read(line, among, field[:-1])
            except Refusal as refusal:
                self._remarks.fault(at, str(refusal), "pp. 47-60")
                continue
            for problem in dict.fromkeys(self.bars(held)):
                self._remarks.fault(at, problem.message, problem.source)
            trait = held.trait
            if not held.detail and (trait.kinds or trait.detail):
                wanted = trait.detail or series(trait.kinds, "or")
                self._remarks.todo.append(f"After “{held}:”, write {wanted}.")
            self.held.append(held)
            self.places[held.name] = at

    def bars(self, held: Held) -> Iterator[Problem]:
        """Why this could not be added."""
        build, trait = self.build, held.trait
        yield from conflicts(held, self.held, build.race)
        if trait.play_only:
            yield Problem(f"{held.name} is only gained in play.", trait.source)
        if self._is_halved(held) and CRIPPLED_ASCENDANTS not in build.campaign:
            message = f"A {build.race} starts with {held.name} only by the GM’s leave."
            yield Problem(message, ALLOW_NO_CRIPPLING[build.race])
        rank = build.pcp.get("wealth")
        poor = held.name == "Poor" and ANYONE_POOR not in build.campaign
        if poor and rank and rank < held.cost // 2:
            yield Problem(f"{held} needs {held.cost // 2} PCP in class and wealth.", "p. 58")

    def _is_halved(self, held: Held) -> bool:
        return held.trait.crippling and self.build.race in ALLOW_NO_CRIPPLING

    def _balance(self, base: int) -> int:
        banes = [held for held in self.held if held.name in BANES]
        earned = sum(held.cost // (2 if self._is_halved(held) else 1) for held in banes)
        flat = BANE_LIMIT.of(self.build.house_rules) == "flat"
        limit = MOST_FROM_BANES + (0 if flat else max(-base, 0))
        if earned > limit:
            wasted = (
                f"Banes give {limit} points at most, so {earned - limit} of these give nothing."
            )
            self._remarks.warn("banes", wasted, "p. 47")
        funds = base + min(earned, limit)
        spent = sum(held.cost for held in self.held if held.name in BOONS)
        if "Dire Past" in self.places:
            spent -= DIRE_PAST
            self._remarks.warn("banes", "The GM adds the banes of a Dire Past.", "p. 55")
        if funds < 0:  # which a Dire Past cannot make up
            left = funds - max(spent, 0)
            short = f"Boons and banes are {counted(-left, 'point')} short. Take banes, or more PCP."
            self._remarks.fault("banes", short, "p. 47")
            return left
        self._remarks.balance("boons", funds - spent, "boon point", "p. 47")
        return funds - spent

    def fund(self, character: Character) -> None:
        """Give them the cash, wealth and debt of their class."""
        rank = self.build.bought("wealth")
        if rank is None:
            return
        percent = max(100 + character.total("cash_percent"), 0)
        character.copper, character.wealth = rank.copper * percent // 100, rank.wealth
        if percent < 100 and RICH_AND_POOR.of(self.build.house_rules) == "wealth-too":
            character.wealth = rank.wealth * percent // 100
        estates = ESTATE * sum(held.name == "Estate" for held in self.held)
        character.wealth += estates
        if estates > rank.wealth:
            over = f"Estates add {estates} W, and a {rank.social_class} may add {rank.wealth}."
            self._remarks.fault(self.places["Estate"], over, "p. 50")
        if debt := character.holds("Debt"):
            cash, assets = character.copper, character.wealth * WEALTH_POINT
            character.debt = {2: cash, 4: cash * 3 // 2, 8: 2 * (cash + assets)}[debt.cost]
            if not character.debt:
                self._remarks.fault(self.places["Debt"], "Debt needs some wealth.", "p. 55")
