import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rulewright.tables import Tables
from tests.support.servers import bearer


@pytest.fixture
def watch(site, api):
    def as_seat(headers, query="", **options):
        url = site.reach.local.replace("http", "ws") + f"{api}/live{query}"
        return connect(url, additional_headers=headers, proxy=None, **options)

    return as_seat


def heard(socket):
    return json.loads(socket.recv(timeout=5))


def test_a_viewer_gets_the_revision_on_connecting_and_after_each_change(watch, send, group):
    with watch(bearer(group.tokens["Ben"])) as socket:
        assert heard(socket)["revision"] == group.table.now.revision
        for text in ("one", "two"):
            entry = send("Alice", {"type": "say", "text": text}).json()
            assert heard(socket) == {"revision": entry["number"], "entries": [entry]}


def test_an_act_at_the_command_line_reaches_viewers(watch, group, data_folder):
    with watch(bearer(group.tokens["Ben"])) as socket, Tables(data_folder) as outside:
        heard(socket)
        outside.open("Agra").gm.do("say", text="From the terminal")
        assert heard(socket)["entries"][0]["text"] == "GM: From the terminal (by the host)"


def test_a_screen_is_sent_only_the_pieces_that_it_lacks(watch, send, group):
    with watch(bearer(group.tokens["Ben"]), "?screen=log") as socket:
        heard(socket)
        send("Alice", {"type": "say", "text": "Hello"})
        (html,) = heard(socket)["html"].values()
        assert "Hello" in html


def test_a_wrong_token_or_another_origin_gets_no_socket(watch, group):
    cookie = {"Cookie": f"rulewright-seat-{group.table.id}={group.tokens['Ben']}"}
    for headers, origin, status in [
        (bearer("wrong"), None, 401),
        (cookie, "http://127.0.0.1:1", 403),
    ]:
        with pytest.raises(InvalidStatus) as refused, watch(headers, origin=origin):
            pass
        assert refused.value.response.status_code == status


def test_replacing_a_link_closes_its_socket_before_anything_more_is_sent(watch, send, group):
    with watch(bearer(group.tokens["Ben"])) as socket:
        heard(socket)
        send("GM", {"type": "link", "seat": "Ben", "replace": True})
        with pytest.raises(ConnectionClosed):
            heard(socket)


def test_a_poll_with_nothing_new_is_answered_without_a_body(http, group):
    path, headers = f"/t/{group.table.id}/live?screen=now", bearer(group.tokens["Ben"])
    headers["If-None-Match"] = http.get(path, headers=headers).headers["etag"]
    assert http.get(path, headers=headers).status_code == 304
    group.alice.do("say", text="News")
    assert "News" in http.get(path, headers=headers).text


def test_a_viewer_that_never_reads_holds_up_nobody(watch, send, group, site, api):
    with socket.socket() as deaf, watch(bearer(group.tokens["Alice"])) as listening:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", site.reach.port))
        deaf.sendall(
            f"GET {api}/live HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
            f"Authorization: Bearer {group.tokens['Ben']}\r\n\r\n".encode()
        )
        assert b"101" in deaf.recv(20) and heard(listening)
        for _ in range(300):  # 6 MB, which is more than the system will hold for it
            number = send("GM", {"type": "say", "text": "x" * 10_000}).json()["number"]
            assert heard(listening)["revision"] == number
