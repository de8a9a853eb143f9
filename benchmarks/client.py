"""A client that costs less than the server which it times."""

import asyncio
import json
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

from tests.support.servers import bearer


def on_disk():
    """A folder beside the benchmarks, since the usual temporary one may be in memory."""
    return tempfile.TemporaryDirectory(dir=Path(__file__).parent)


class Watched:
    """One table, with a WebSocket for each token."""

    def __init__(self, address, table_id, tokens, query=""):
        self.address, self.id, self.tokens, self.query = address, table_id, tokens, query
        self.api = f"/api/tables/{table_id}"

    async def __aenter__(self):
        url = f"{self.address.replace('http', 'ws')}{self.api}/live{self.query}"
        self.viewers = [
            await connect(url, additional_headers=bearer(token), proxy=None)
            for token in self.tokens
        ]
        host, port = self.address.removeprefix("http://").split(":")
        self.reader, self.writer = await asyncio.open_connection(host, port)
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(viewer.close() for viewer in self.viewers))
        self.writer.close()

    async def post(self, route, body, token=None):
        data = json.dumps(body).encode()
        headers = bearer(token or self.tokens[0]) | {"Host": "timing", "Content-Length": len(data)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.writer.write(f"POST {route} HTTP/1.1\r\n{lines}\r\n".encode() + data)
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        return await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))

    async def act(self, body, token=None):
        """The seconds until the last viewer has it, or None if it is refused."""
        start = time.perf_counter()
        entry = json.loads(await self.post(f"{self.api}/commands", body, token))
        if "number" not in entry:
            return None
        for viewer in self.viewers:
            while json.loads(await viewer.recv())["revision"] < entry["number"]:
                pass
        return time.perf_counter() - start
