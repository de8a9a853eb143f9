"""A burned world and a cast, ready to play."""

from collections.abc import Mapping

from rulewright.engine.content import read
from rulewright.games.burning_empires.chapters import CHAPTERS


def sample() -> list[Mapping[str, object]]:
    return [*read(__package__, "sample"), *(each for c in CHAPTERS for each in c.sample)]
