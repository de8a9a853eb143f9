"""Our rulings on tax and the black market."""

from rulewright.engine.rulings import Ruling

NO_GIFT = Ruling(
    "tax-without-gift",
    "What is the tax when the GM offers no Gift of Kindness?",
    "p. 361",
    {"one": "1D, as for cutting losses", "full": "The full tax"},
)
HELPERS_TAX = Ruling(
    "helpers-tax",
    "How much are the helpers of a failed Resources test taxed?",
    "p. 359",
    {"same": "As much as the roller", "one": "1D each"},
)
LASTING_TAX = Ruling(
    "tax-lasts",
    "Does tax outlast the phase?",
    "pp. 361, 368",
    {"until-recovered": "Yes, until a job recovers it", "phase": "No, it lapses"},
)
BLACK_MARKET = Ruling(
    "black-market",
    "How much regulation does the black market get around?",
    "pp. 365-366",
    {"one-commodity": "All of it on one commodity, and 1 Ob on the others", "all": "All of it"},
)

RULINGS = (NO_GIFT, HELPERS_TAX, LASTING_TAX, BLACK_MARKET)
