import json
import re

import httpx
import pytest

from rulewright.errors import Refusal
from rulewright.web import reach
from rulewright.web.app import make_app
from tests.support.servers import bearer, served

SAY = {"type": "say", "text": "Hello"}


def test_every_route_of_a_table_refuses_a_wrong_token(http, site, group, tables):
    elsewhere = tables.gm_token(tables.new("be", "Elsewhere"))
    before, tried = group.table.now, 0
    for route in make_app(site).routes:
        if "{table}" not in route.path or not hasattr(route, "methods"):
            continue
        path = route.path.format(
            table=group.table.id,
            command="say",
            number=1,
            character="c",
            format="pdf",
            kind="digest",
            screen="now",
        )
        for method in route.methods - {"HEAD"}:
            for headers in ({}, bearer("0" * 32), bearer(elsewhere)):
                response = http.request(method, path, json=SAY, headers=headers)
                assert (response.status_code, "Agra" in response.text) == (401, False), path
                tried += 1
    assert tried > 40 and group.table.now is before


def test_neither_the_gms_token_nor_being_on_this_machine_makes_a_host(http, api, group):
    for headers in ({}, bearer(group.tokens["GM"])):
        assert http.get("/api/tables", headers=headers).status_code == 401
        assert http.post("/api/tables", json={}, headers=headers).status_code == 401
        assert http.delete(api, headers=headers).status_code == 401
        assert "Agra" not in http.get("/", headers=headers).text
    assert http.get("/host/guess").status_code == 401


def test_a_link_is_traded_for_a_cookie_of_the_devices_own(http, api, group):
    joined = http.get(f"/join/{group.tokens['Alice']}")
    cookie = joined.headers["set-cookie"]
    assert joined.headers["location"] == f"/t/{group.table.id}"
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "Secure" not in cookie
    assert group.tokens["Alice"] not in cookie
    assert http.get(api).json()["seat"]["name"] == "Alice"


def test_a_link_preview_that_keeps_no_cookie_leaves_no_trace(site, group):
    before = group.table.now
    httpx.get(f"{site.reach.local}/join/{group.tokens['Alice']}", trust_env=False)
    assert group.table.now is before


def test_scanning_again_or_opening_the_display_keeps_the_device(http, api, group):
    http.get(f"/join/{group.tokens['Alice']}")
    for seat in ("Alice", "Display"):
        assert "set-cookie" not in http.get(f"/join/{group.tokens[seat]}").headers
    assert http.get(api).json()["seat"]["name"] == "Alice"


def test_a_replaced_link_and_its_devices_are_dead(http, api, group, send):
    http.get(f"/join/{group.tokens['Alice']}")
    new = send("GM", {"type": "link", "seat": "Alice", "replace": True}).json()
    assert http.get(api).status_code == send("Alice", SAY).status_code == 401
    assert http.get(f"/join/{group.tokens['Alice']}").status_code == 401
    assert http.get(new["link"], follow_redirects=True).status_code == 200


def test_another_site_cannot_act_with_our_cookie(http, api, group, site):
    http.get(f"/join/{group.tokens['Alice']}")
    for origin, status in [("http://127.0.0.1:1", 403), ("null", 403), (site.reach.local, 200)]:
        response = http.post(f"{api}/commands", json=SAY, headers={"Origin": origin})
        assert response.status_code == status


def test_the_gms_own_browser_shows_a_display_without_secrets(http, group):
    group.gm.do("roll", notation="d6", reason="the ambush", secret=True)
    http.get(f"/join/{group.tokens['GM']}")
    assert "ambush" in http.get(f"/t/{group.table.id}").text
    assert "ambush" not in http.get(f"/t/{group.table.id}/display").text


def test_seats_shows_a_link_only_to_the_device_that_made_it(http, group, send):
    token = send("GM", {"type": "invite", "name": "Cy"}).json()["token"]
    for seat, shown in [("GM", True), ("Alice", False)]:
        page = http.get(f"/t/{group.table.id}/seats", headers=bearer(group.tokens[seat])).text
        assert (token in page) == shown


def test_every_command_has_a_page_on_which_users_text_stays_text(http, group_for, game):
    group, hostile = group_for(game), '"><script>x</script>'
    group.gm.do("rename", seat="Ben", name=hostile)
    group.gm.do("character", name=hostile, abilities=f"{hostile} 3")
    group.gm.do("sealed-choice", question=hostile, options=f"{hostile}, b")
    group.gm.do("say", text=hostile)
    if game == "singularity":
        group.gm.do("enrol", name=hostile, home=8, ability=hostile, forum_name=hostile, player="GM")
        group.gm.do("declare-job", level=1, description=hostile)
        group.gm.do("open-cycle")
        group.gm.do(
            "import-posts", posts=json.dumps([{"author": hostile, "header": {"action": hostile}}])
        )
    home = f"/t/{group.table.id}"
    forms = [
        f"/do/{command.type}?name={hostile}&ability={hostile}"
        for command in group.gm.view().commands
    ]
    desk = ["/desk", "/desk/opening", "/desk/closing-preview", f"/character?character={hostile}"]
    desk *= game == "singularity"
    for path in ["", "/log", "/seats", "/display", "/rules", "/undo", *desk, *forms]:
        response = http.get(home + path, headers=bearer(group.tokens["GM"]))
        assert response.status_code == 200, path
        assert re.findall("<script[^>]*>", response.text)[1:] == [], path
        assert "script-src 'self'" in response.headers["content-security-policy"]


def test_invitations_carry_the_public_address(tables, group, data_folder, dice):
    with served(data_folder, dice, public_url="https://Table.example/") as site:
        url = f"{site.reach.local}/api/tables/{group.table.id}/commands"
        invite = {"type": "invite", "name": "Cy"}
        made = httpx.post(
            url, json=invite, headers=bearer(group.tokens["GM"]), trust_env=False
        ).json()
    assert made["link"] == f"https://table.example/join/{made['token']}"
    assert tables.address == "https://table.example"


@pytest.mark.parametrize(
    "url", ["table.example", "ftp://table.example", "https://x.example/play", "http://["]
)
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(Refusal):
        reach.checked_public_url(url)


def test_links_lead_to_the_wifi_before_a_virtual_network(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only": "192.168.56.1",
        "eth0": "169.254.3.3",
        "Wi-Fi": "10.0.0.7",
    }
    found = [
        reach.ifaddr.Adapter(name, name, [reach.ifaddr.IP(ip, 24, name)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(reach.ifaddr, "get_adapters", lambda: found)
    room = reach.Reach(8750, lan=True)
    assert room.address == "http://10.0.0.7:8750"
    room.notice("10.0.0.7")
    assert not room.reached
    room.notice("10.0.0.9")
    assert room.reached
