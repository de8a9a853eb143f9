"""House packs: files that add to a game's lists, or replace their entries."""

from rulewright.games.packs.combining import Combined, combine, content_of, of_game
from rulewright.games.packs.pack import KIND, LARGEST_PACK, MOST_PACKS, Pack

__all__ = [
    "KIND",
    "LARGEST_PACK",
    "MOST_PACKS",
    "Combined",
    "Pack",
    "combine",
    "content_of",
    "of_game",
]
