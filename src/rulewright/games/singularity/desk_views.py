"""What the Cycle desk shows of posts, and of site actions that are to become posts."""

from datetime import datetime

from msgspec import Struct

from rulewright.engine.fields import Option
from rulewright.engine.seats import GM, Actor
from rulewright.games.singularity.headers import Fault, Header, Reading
from rulewright.games.singularity.matching import match
from rulewright.games.singularity.posting import guess_author
from rulewright.games.singularity.settling import fixes
from rulewright.games.singularity.state import Post, State


class DeedView(Struct, frozen=True):
    id: str
    character: str
    header: Header


def site_deeds(state: State, viewer: Actor) -> list[DeedView]:
    """This Cycle's actions that were taken on the site, for posting on the forum."""
    return [
        DeedView(deed.id, character.name, deed.header)
        for deed in state.deeds
        if deed.on_site and viewer.seat in (GM, (character := state.citizen(deed.character)).seat)
    ]


class PostView(Struct, frozen=True, kw_only=True):
    id: str
    author: str | None
    time: datetime | None
    roughly: bool
    status: str
    opening_words: str
    versions: list[str]
    problems: list[Fault]
    fixes: list[Option]
    likely_character: str | None
    note: str


def _post(post: Post, state: State) -> PostView:
    unattributed = any(fault.remedy == "author" for fault in post.faults)
    guess = guess_author(post, state) if unattributed else None
    return PostView(
        id=post.id,
        author=post.reading.author,
        time=post.reading.time,
        roughly=bool(post.reading.slack),
        status=post.status,
        opening_words=post.reading.opening_words,
        versions=list(post.versions),
        problems=list(post.faults),
        fixes=fixes(post) if post.status == "flagged" else [],
        likely_character=guess.id if guess else None,
        note=post.note,
    )


def desk_posts(state: State, viewer: Actor) -> list[PostView]:
    """This Cycle's posts, and any older one that is still flagged."""
    shown = [post for post in state.posts if post.cycle == state.cycle or post.status == "flagged"]
    return [_post(post, state) for post in shown]


def posts_of(state: State, viewer: Actor, readings: list[Reading]) -> list[PostView | None]:
    return [_post(post, state) if post else None for post in match(readings, state).posts]
