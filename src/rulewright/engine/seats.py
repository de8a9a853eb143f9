"""Who is at a table."""

from typing import Literal

from msgspec import Struct

SeatId = str
Role = Literal["gm", "player", "display"]

GM: SeatId = "gm"
DISPLAY: SeatId = "display"


class Seat(Struct, omit_defaults=True, forbid_unknown_fields=True):
    id: SeatId
    name: str
    role: Role
    bot: str = ""  # the style that it is played in, if no person plays it
    gone: bool = False  # kept, because old entries and characters still name the seat


class Actor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Someone at a seat. Secrets belong to the device that made them, not to the seat."""

    seat: SeatId
    device: int | None = None  # None is the host, at the command line or in Python
    by_link: bool = False  # the token is a link, which whoever made it has seen too
    peeking: bool = False  # the host has told the table that they are opening this seat's secrets

    @property
    def is_gm(self) -> bool:
        return self.seat == GM
