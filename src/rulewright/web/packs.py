"""A table's house packs, whose files are too large for an ordinary command."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.games.packs import LARGEST_PACK
from rulewright.games.packs.pack import file_name
from rulewright.games.packs.starter import starter
from rulewright.tables.house import AddPack
from rulewright.web.access import seated
from rulewright.web.building import download
from rulewright.web.messages import json_response, read_text
from rulewright.web.pages import table_page
from rulewright.web.site import Site

TOML = "application/toml"


async def listing(request: Request) -> Response:
    return table_page(request, "packs.html", "form", "rules")


async def add(request: Request) -> Response:
    seated(request).look().command(AddPack.type)  # so that only a GM's file is read
    body = {"type": AddPack.type, "text": await read_text(request, LARGEST_PACK)}
    sitting, key = seated(request), request.headers.get("idempotency-key") or None
    receipt = await run_in_threadpool(sitting.send, body, key)
    Site.of(request).hub.wake(sitting.table.id)
    return json_response(receipt)


async def file(request: Request) -> Response:
    sitting, name = seated(request), request.query_params.get("name")
    text = sitting.look().pack_text(name) if name else starter(sitting.table.game.id)
    return download(text.encode(), file_name(name or "house-rules"), TOML)


routes = [
    Route("/t/{table}/packs", listing),
    Route("/t/{table}/packs/file", file),
    Route("/api/tables/{table}/packs", add, methods=["POST"]),
]
