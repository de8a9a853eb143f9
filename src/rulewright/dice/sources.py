"""Where faces come from when nobody types them in."""

import os
import random
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from rulewright.errors import Impossible

T = TypeVar("T")
Source = Callable[[int], int]
"""Given a die's number of sides, gives a face."""


def _words() -> Iterator[int]:
    """Asking the system once for each die would cost more than all the rest of a roll."""
    return chain.from_iterable(iter(lambda: array("I", os.urandom(1024)), None))


_unused = [_words()]
_WORD = 256 ** array("I").itemsize
if hasattr(os, "register_at_fork"):  # or a child process would throw its parent's next dice
    os.register_at_fork(after_in_child=lambda: _unused.insert(0, _words()))


def system_dice(sides: int) -> int:
    """The operating system's randomness, which nobody at the table can predict."""
    word = next(_unused[0])
    while word >= _WORD - _WORD % sides:  # those would favour the low faces
        word = next(_unused[0])
    return word % sides + 1


def seeded(seed: int) -> Source:
    """The same faces for the same seed."""
    # Python promises that random() keeps its sequence across versions; randrange() may not.
    draw = random.Random(seed).random
    return lambda sides: int(draw() * sides) + 1


def one_of(dice: Source, options: Sequence[T]) -> T:
    if not options:  # which only house content can bring about
        raise Impossible("These lists leave nothing to choose at random. Choose by hand.")
    return options[dice(len(options)) - 1]
