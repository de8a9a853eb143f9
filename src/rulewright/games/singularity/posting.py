"""One post against the table: it is applied, or flagged with all that stands in its way."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Literal

from msgspec import structs

from rulewright.engine.play import Play
from rulewright.engine.referee import all_or_nothing
from rulewright.engine.seats import Actor
from rulewright.errors import Breach, Refusal
from rulewright.games.singularity.builder import BUILDER
from rulewright.games.singularity.cast import Enrol
from rulewright.games.singularity.headers import ACTIONS, Fault, Header, unusable
from rulewright.games.singularity.matching import may_be_twins
from rulewright.games.singularity.orders import COMMANDS, Order, known_as, whoever
from rulewright.games.singularity.state import Character, Post, State
from rulewright.names import fold, nearest, quote
from rulewright.times import write_time

GUIDE = "“Posting Guide”"
TOO_OLD = "It is from before this table took the game up."


def try_post(post: Post, state: State, play: Play) -> None:
    header = post.reading.header
    assert header
    if note := _needs_nothing(post, header, state):
        mark(post, "story" if note is TOO_OLD else "accepted", note)
        return
    character = (
        state.citizen(post.character) if post.character else whoever(post.reading.author, state)
    )
    faults = [
        *header.faults(),
        *_author_faults(post, character, state),
        *_time_faults(post, header, state),
        *_twin_faults(post, character, state),
    ]
    post.faults = [fault for fault in faults if fault.remedy not in post.remedies]
    unknown = header.action not in ACTIONS and not header.sheet
    if unknown and not any(fault.remedy == "story" for fault in post.faults):
        post.faults.append(unusable("action", f"There is no action {quote(header.action)}."))
    if any(fault.remedy in ("story", "author") for fault in post.faults):
        return
    try:
        _carry_out(post, header, character, state, play)
    except Refusal as refusal:
        problems = refusal.problems if isinstance(refusal, Breach) else []
        post.faults += [unusable("rules", each.message, each.source) for each in problems]
        post.faults += [] if problems else [unusable("table", str(refusal), GUIDE)]
        post.faults += _clashes(post, header, character, state)


def _carry_out(
    post: Post, header: Header, character: Character | None, state: State, play: Play
) -> None:
    run: Callable[[Play], None]
    if header.sheet:
        given = BUILDER.as_form(header.sheet) | {"forum_name": post.reading.author}
        enrol, actor = Enrol.read(given, state, play.actor), play.actor
        run = lambda play: enrol.run(state, play)  # noqa: E731
    else:
        assert character
        order, actor = Order(header, character, state, post.remedies), Actor(character.seat)
        try:
            run = order.prepare()
        finally:
            post.faults += order.faults
    if post.faults:
        return
    deeds, when = len(state.deeds), post.reading.time or play.time
    when = min(when, state.deadline or when)  # lateness has been flagged and settled above
    posts, state.posts = state.posts, []  # so that they are not copied for each attempt
    try:
        all_or_nothing(run, play, actor=actor, time=when, override="override" in post.remedies)
    finally:
        state.posts = posts
    for deed in state.deeds[deeds:]:
        deed.on_site = False
    post.applied, post.character = True, character.id if character else None
    mark(
        post,
        "accepted",
        "Its dice link is kept, unverified." * any(claim.proof for claim in header.dice),
    )


def waits_on_the_table(post: Post) -> bool:
    """Flagged only for how the game stood, which settling an earlier post may change."""
    return bool(post.faults) and all(f.field in ("table", "rules", "clash") for f in post.faults)


def mark(post: Post, status: Literal["accepted", "story"], note: str) -> None:
    post.status, post.note, post.faults = status, note, []
    post.remedies, post.unlike = [], []
    post.reading = structs.replace(post.reading, header=None, opening_words="", likely_author=None)


def _needs_nothing(post: Post, header: Header, state: State) -> str:
    time, author = post.reading.time, whoever(post.reading.author, state)
    if header.sheet:
        known = author and fold(author.name) == fold(header.sheet.name)
        same = author and header.sheet.levels in (author.stats, author.choices.levels)
        return "That character is in the game already." if known and same else ""
    if state.kept_from and time and time < state.kept_from:
        return TOO_OLD
    if header.deed:
        deed = next((deed for deed in state.deeds if deed.id == header.deed), None)
        earlier = header.deed.partition(".")[0]
        if (deed and deed.header.action == header.action) or (
            not deed and earlier.isdecimal() and int(earlier[:18]) < state.opening_entry
        ):
            return "That was done on the site."
    return ""


def _author_faults(post: Post, character: Character | None, state: State) -> Iterator[Fault]:
    reading = post.reading
    if character or (reading.header and reading.header.sheet):
        return
    message = (
        f"Nobody in the game posts as {quote(reading.author)}."
        if reading.author
        else "It has no author."
    )
    guess = guess_author(post, state)
    yield Fault(
        "author",
        message,
        f"Count it as {guess.name}’s" if guess else "Say whose it is",
        "author",
        GUIDE,
    )


def _twin_faults(post: Post, character: Character | None, state: State) -> Iterator[Fault]:
    twins = (
        old for old in state.posts if old.applied and character and old.character == character.id
    )
    if twin := next((old for old in twins if may_be_twins(post, old)), None):
        when = f" of {write_time(twin.reading.time)}" if twin.reading.time else ""
        message = f"It may be the post{when} again, which has been applied."
        yield Fault("twin", message, "Count it as a new action", "distinct", GUIDE)


def guess_author(post: Post, state: State) -> Character | None:
    known, name = known_as(state), post.reading.author or post.reading.likely_author
    return known[near] if name and (near := nearest(name, known)) else None


def _time_faults(post: Post, header: Header, state: State) -> Iterator[Fault]:
    reading, deadline = post.reading, state.deadline
    command = COMMANDS.get(header.action)
    if header.sheet:
        return
    if reading.time is None:
        yield Fault("time", "It has no time.", "Count it as on time", "on-time", GUIDE)
        return
    if not (deadline and state.opened):
        return
    # A Job that was declared before this Cycle opened should have opened with it.
    missed = header.action == "Create Job" and reading.time < state.opened
    if (
        command
        and not command.needs_open_cycle
        and not missed
        and (command.timeless or not state.is_overdue(reading.time))
    ):
        return
    slack, ended = timedelta(minutes=reading.slack), f"the deadline of {write_time(deadline)}"
    late = None
    if reading.time - slack > deadline:
        late = f"It was posted after {ended}."
    elif reading.time + slack < state.opened:
        late = f"It was posted before Cycle {state.cycle} opened."
    elif reading.edited and reading.edited - slack > deadline:
        late = f"It was edited after {ended}, and had not been imported before."
    elif reading.time + slack > deadline or reading.time - slack < state.opened - timedelta(days=2):
        message = "Its time is only rough, and may be outside this Cycle."
        yield Fault("time", message, "Count it as on time", "on-time", GUIDE)
    if late and "override" not in post.remedies:
        yield unusable("time", late, GUIDE)


def _clashes(post: Post, header: Header, character: Character | None, state: State) -> list[Fault]:
    """Acts that are dated after this post but were applied first. They are never run again."""
    time = post.reading.time
    later = [
        deed
        for deed in state.deeds
        if time and deed.time > time and character
        if deed.character == character.id
        or (deed.header.action, deed.header.target) == (header.action, header.target)
    ]
    return [
        unusable(
            "clash",
            f"It may clash with a later act, which stands: {state.citizen(deed.character).name},"
            f" {deed.header}, on {write_time(deed.time)}.",
            GUIDE,
        )
        for deed in later[:3]
    ]
