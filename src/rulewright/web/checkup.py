"""Trying the public address from here, to say why remote players cannot get in."""

import socket
import ssl
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from rulewright.errors import Forbidden, Stale
from rulewright.web.access import seated
from rulewright.web.messages import json_response
from rulewright.web.site import Site

PATH = "/api/hello"
PATIENCE = 3  # seconds


async def hello(request: Request) -> Response:
    return PlainTextResponse(Site.of(request).name)


async def hello_socket(websocket: WebSocket) -> None:
    await websocket.accept()
    await websocket.close()


def diagnose(url: str, name: str, port: int) -> tuple[bool, str]:
    """Whether players can get in at `url`, and why."""
    parts = urlsplit(url)
    opening = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    connection = opening(parts.netloc, timeout=PATIENCE)
    try:
        connection.request("GET", PATH)
        response = connection.getresponse()
        status, body = response.status, response.read(200)
    except socket.gaierror:
        return False, f"No address is known for {parts.hostname}. Check its spelling, or wait."
    except ssl.SSLCertVerificationError as error:
        return False, f"Browsers will refuse the certificate of {url}: {error.verify_message}."
    except TimeoutError:
        return False, f"{url} does not answer. A firewall may be dropping the connection."
    except ConnectionRefusedError:
        return False, f"Nothing is listening at {url}. Is the tunnel or the proxy running?"
    except (OSError, HTTPException) as error:
        return False, f"{url} cannot be reached: {error}."
    finally:
        connection.close()
    if status >= 500:
        cure = f"Point it at http://127.0.0.1:{port}."
        return False, f"The tunnel or proxy answers ({status}), but cannot reach Rulewright. {cure}"
    if body != name.encode():
        return False, f"Something answers at {url} ({status}), but it is not this Rulewright."
    try:
        with connect(url.replace("http", "ws", 1) + PATH, open_timeout=PATIENCE, proxy=None):
            return True, "Players can get in, and see each act at once."
    except (OSError, WebSocketException):
        return True, "Players can get in. WebSockets are blocked, so they lag by a second or two."


async def check(request: Request) -> Response:
    site = Site.of(request)
    if not seated(request).actor.is_gm:
        raise Forbidden("Only the GM may check the connection.")
    if not site.reach.public_url:
        raise Stale("There is no public address. Start Rulewright with --public-url.")
    works, why = await run_in_threadpool(
        diagnose, site.reach.public_url, site.name, site.reach.port
    )
    return json_response({"works": works, "message": why})


routes = [
    Route(PATH, hello),
    WebSocketRoute(PATH, hello_socket),
    Route("/api/tables/{table}/connection", check, methods=["POST"]),
]
