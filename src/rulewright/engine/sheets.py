"""What goes on a sheet. `rulewright.sheets` lays it out as PDF, Markdown or BBCode."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct


class Fact(Struct, frozen=True):
    label: str
    value: str
    detail: str = ""


class Grid(Struct, frozen=True):
    """An empty cell is for writing in."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


Stroke = Literal["solid", "hashed", "arrow"]


class Node(Struct, frozen=True):
    name: str
    detail: str


class Link(Struct, frozen=True):
    start: Node
    end: Node
    stroke: Stroke
    label: str = ""


class Diagram(Struct, frozen=True):
    title: str
    left: Sequence[Node]
    right: Sequence[Node]
    links: Sequence[Link]
    legend: Mapping[Stroke, str]


class Sheet(Struct, frozen=True, kw_only=True):
    game: str
    title: str
    picture: str = ""  # a link. It is shown or posted, and never fetched.
    numbers: Sequence[Fact] = ()  # the few that head the sheet
    tagline: Sequence[str] = ()
    facts: Sequence[Fact] = ()
    grids: Sequence[Grid] = ()  # for paper, and left out of a forum post
    diagrams: Sequence[Diagram] = ()  # for paper only
