"""The readings of the World Burner that a group may switch."""

from rulewright.engine.rulings import Ruling

GOODS_COUNTS = Ruling(
    "goods-counts",
    "How many goods does a world regulate?",
    "pp. 62-64",
    {
        "advice": "The book’s counts are advice",
        "binding": "The counts must be met",
        "everything": "Tight regulation covers every good",
    },
)

WORLD_RULINGS = (GOODS_COUNTS,)
