"""Friends who come through a tunnel or a proxy."""

import httpx
import pytest

from tests.support.proxies import free_port, needs_nginx, proxy
from tests.support.servers import bearer, served

pytestmark = needs_nginx


@pytest.fixture
def public():
    return free_port()


@pytest.fixture
def site(data_folder, dice, public):
    with served(data_folder, dice, public_url=f"http://127.0.0.1:{public}") as running:
        yield running


@pytest.fixture
def check(http, api, group):
    return lambda seat="GM": http.post(
        f"{api}/connection", headers=bearer(group.tokens[seat])
    ).json()


def test_the_check_says_why_players_cannot_get_in(check, site, public, tmp_path, dice):
    assert "Nothing is listening" in check()["message"]
    with proxy(tmp_path, public, free_port()):
        assert "cannot reach Rulewright" in check()["message"]
    with served(tmp_path / "other", dice) as other, proxy(tmp_path, public, other.reach.port):
        assert "not this Rulewright" in check()["message"]
    with proxy(tmp_path, public, site.reach.port, websockets=False):
        assert check()["works"] and "WebSockets are blocked" in check()["message"]
    with proxy(tmp_path, public, site.reach.port):
        assert check() == {
            "works": True,
            "message": "Players can get in, and see each act at once.",
        }
    assert "Only the GM" in check("Alice")["message"]


def test_a_friend_joins_by_the_public_link_and_has_only_their_seat(
    send, api, site, public, tmp_path
):
    address = f"http://127.0.0.1:{public}"
    link = send("GM", {"type": "invite", "name": "Cy"}).json()["link"]
    assert link.startswith(address)
    with (
        proxy(tmp_path, public, site.reach.port, websockets=False),
        httpx.Client(base_url=address, trust_env=False, headers={"Origin": address}) as friend,
    ):
        assert friend.get(link, follow_redirects=True).status_code == 200
        assert (
            friend.post(f"{api}/commands", json={"type": "say", "text": "Hello"}).json()["by"]
            == "Cy"
        )
        assert "Hello" in friend.get(api.replace("/api/tables", "/t") + "/live?screen=now").text
        assert friend.get("/api/tables").status_code == 401
        assert friend.post(f"{api}/export").status_code == 401
