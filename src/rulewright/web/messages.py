"""JSON in and out."""

from collections.abc import Mapping

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from rulewright.engine import referee
from rulewright.errors import Refusal

LARGEST_BODY = 64 * 1024


async def read_body(request: Request) -> referee.Body:
    return referee.decode(await read_bytes(request, LARGEST_BODY))


async def read_text(request: Request, largest: int) -> str:
    try:
        return (await read_bytes(request, largest)).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That is not UTF-8 text. Save it again as UTF-8.") from None


async def read_bytes(request: Request, largest: int) -> bytes:
    too_large = HTTPException(413, f"That may be {largest // 1024:,} kB at most.")
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > largest:
            raise too_large
    return bytes(data)


def json_response(
    value: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")
