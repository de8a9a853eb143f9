"""What the GM can do about a flagged post."""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar

from msgspec import structs

from rulewright.engine.fields import Field, Option, Pick, When
from rulewright.engine.play import Play
from rulewright.engine.seats import Actor
from rulewright.errors import Refusal
from rulewright.games.singularity.acting import pick_character
from rulewright.games.singularity.cycle import GmCommand
from rulewright.games.singularity.posting import guess_author, mark, try_post, waits_on_the_table
from rulewright.games.singularity.state import Post, State

OVERRIDABLE = ("rules", "time", "header", "proof")


def fixes(post: Post) -> list[Option]:
    """What the GM can do about a flagged post. The first is the suggestion."""
    remedies = {fault.remedy for fault in post.faults}
    # A sum of the wrong dice is beside the point.
    faults = [f for f in post.faults if f.remedy != "arithmetic" or "pool" not in remedies]
    story = next((fault.fix for fault in faults if fault.remedy == "story"), None)
    options = (
        [] if story else [Option("suggested", ". ".join(dict.fromkeys(f.fix for f in faults)))]
    )
    options.append(Option("story", story or "Count it as story"))
    if "distinct" in remedies and not story:
        options = [Option("story", "It is the same post: do nothing"), options[0]]
    if waits_on_the_table(post):
        options.append(Option("retry", "Try it again"))
    if "pool" in remedies:
        options.append(Option("blind", "Count it as a Blind Roll"))
    if "blind" in remedies:
        options.append(Option("pool", "Use the pool’s dice"))
    if post.reading.header and story and any(fault.field in OVERRIDABLE for fault in faults):
        options.append(
            Option(
                "override", "Apply the new version as well" if post.applied else "Apply it anyway"
            )
        )
    return options


class Settle(GmCommand, frozen=True):
    title: ClassVar = "Settle a flagged post"

    post: str
    fix: str | None
    character: str | None
    time: datetime | None

    @classmethod
    def barred(cls, state: State, actor: Actor) -> str:
        return (
            "" if any(post.status == "flagged" for post in state.posts) else "No post is flagged."
        )

    @classmethod
    def fields(cls, state: State, actor: Actor) -> Sequence[Field]:
        flagged = [
            Option(p.id, f"{p.id}: {p.versions[-1]}") for p in state.posts if p.status == "flagged"
        ]
        kinds = [
            Option(name, name)
            for name in ("suggested", "story", "blind", "pool", "override", "retry")
        ]
        return [
            Pick("post", "Post", options=flagged),
            Pick("fix", "Fix", optional=True, hint="The suggestion, if left out.", options=kinds),
            pick_character("character", "Whose it is", state.playing, optional=True),
            When("time", "When it was posted", optional=True),
        ]

    def run(self, state: State, play: Play) -> None:
        post = next(post for post in state.posts if post.id == self.post)
        offered = {option.value: option.label for option in fixes(post)}
        fix = self.fix or next(iter(offered))
        if fix not in offered:
            raise Refusal(f"That post can be settled by: {', '.join(offered)}.")
        whose = f"{post.reading.author}’s post" if post.reading.author else "a post"
        play.say(
            f"{play.who} settles {whose} ({post.versions[-1] or post.versions[0]}): {offered[fix]}."
        )
        if fix == "story":
            mark(post, "accepted" if post.applied else "story", f"The GM ruled: {offered[fix]}.")
            return
        if any(fault.remedy == "author" for fault in post.faults):
            self._attribute(post, state)
        others = {"pool": "blind", "blind": "pool"}
        agreed = [
            fault.remedy for fault in post.faults if fault.remedy not in ("story", others.get(fix))
        ]
        post.remedies += [*agreed, fix]
        if self.time:
            post.reading = structs.replace(post.reading, time=self.time, slack=1)
        try_post(post, state, play)
        if post.status == "flagged":
            play.say(f"It is still flagged: {' '.join(fault.message for fault in post.faults)}")

            return
        # A defence may have been waiting for this Strike, or a Foothold for these points.
        since = post.reading.time or play.time
        waiting = [each for each in state.posts if waits_on_the_table(each)]
        for later in sorted(waiting, key=lambda each: each.reading.time or since):
            if (later.reading.time or since) >= since:
                try_post(later, state, play)

    def _attribute(self, post: Post, state: State) -> None:
        character = state.citizen(self.character) if self.character else guess_author(post, state)
        if character is None:
            raise Refusal("Say whose post it is.")
        post.character = character.id
        character.forum_name = character.forum_name or post.reading.author or ""
