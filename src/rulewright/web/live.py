"""Keeping viewers current: by WebSocket, or by polling where that is blocked."""

import asyncio
import zlib
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.errors import NotStored
from rulewright.tables import Sitting
from rulewright.web import screens
from rulewright.web.access import seated
from rulewright.web.hub import MOST_WATCHERS, Watcher
from rulewright.web.messages import json_response
from rulewright.web.render import Regions
from rulewright.web.site import Site

SEAT_LOST = 4401
OUTSIDE_CHECK_EVERY = 0.25  # seconds

Message = dict[str, object]


def _entry_feed(sitting: Sitting) -> Iterator[Message | None]:
    """For scripts: the revision, and the entries since the last message."""
    seen = sitting.look().revision
    yield {"revision": seen, "entries": []}
    while True:
        look = sitting.look()
        news, seen = look.log(seen), look.revision
        yield {"revision": seen, "entries": news} if news else None


def _screen_feed(connection: HTTPConnection, sitting: Sitting) -> Iterator[Message | None]:
    """For our pages: what each changed region holds, and the HTML of its new pieces."""
    site, query = Site.of(connection), connection.query_params
    shown: Regions = {}
    revision = -1
    while True:
        look, regions = screens.regions(site, sitting, query.get("screen", ""), query)
        changed = {name: pieces for name, pieces in regions.items() if shown.get(name) != pieces}
        sent = {piece.id for name in changed for piece in shown.get(name, ())}
        html = {
            p.id: str(p.html) for pieces in changed.values() for p in pieces if p.id not in sent
        }
        layout = {name: [piece.id for piece in pieces] for name, pieces in changed.items()}
        is_news = changed or look.revision != revision
        shown, revision = regions, look.revision
        yield {"revision": revision, "regions": layout, "html": html} if is_news else None


async def socket(websocket: WebSocket) -> None:
    site, sitting = Site.of(websocket), seated(websocket)
    table, seat = sitting.table.id, sitting.actor.seat
    if site.hub.is_full(table, seat):
        raise HTTPException(429, f"A seat may have {MOST_WATCHERS} connections at once.")
    screen = websocket.query_params.get("screen")
    feed = _screen_feed(websocket, sitting) if screen else _entry_feed(sitting)
    first = next(feed)  # so that a bad query is refused before the socket opens
    watcher = Watcher(seat, shows_presence=screen == "seats")

    async def push() -> None:
        with suppress(WebSocketDisconnect):
            await websocket.send_text(msgspec.json.encode(first).decode())
            while await watcher.behind.wait():
                watcher.behind.clear()
                if not sitting.table.keys.is_live(sitting.actor.device):
                    await websocket.close(SEAT_LOST)
                    return
                if message := next(feed):
                    await websocket.send_text(msgspec.json.encode(message).decode())

    with site.hub.watching(table, watcher):
        await websocket.accept()
        async with asyncio.TaskGroup() as tasks:
            pushing = tasks.create_task(push())
            while (await websocket.receive())["type"] != "websocket.disconnect":
                pass
            pushing.cancel()


async def poll(request: Request) -> Response:
    sitting = seated(request)
    Site.of(request).hub.polled(sitting.table.id, sitting.actor.seat)
    response = json_response(next(_screen_feed(request, sitting)))
    response.headers["ETag"] = tag = f'"{zlib.crc32(response.body):08x}"'
    return Response(status_code=304) if request.headers.get("if-none-match") == tag else response


async def notice_outside_acts(site: Site) -> None:
    """The command line writes to the same file, and viewers should see that too."""
    seen = None
    while True:
        with suppress(NotStored):  # the next act will report it
            if seen != (seen := site.tables.database.outside_changes):
                site.hub.wake_all()
        await asyncio.sleep(OUTSIDE_CHECK_EVERY)


routes = [WebSocketRoute("/api/tables/{table}/live", socket), Route("/t/{table}/live", poll)]
