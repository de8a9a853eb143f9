import time

from tests.support.servers import bearer


def test_only_the_host_compares_and_a_stranger_cannot_practise(http, group):
    alice = bearer(group.tokens["Alice"])
    assert http.post("/api/compare/infinity/fight", json={}, headers=alice).status_code == 401
    assert http.get("/api/compare", headers=alice).status_code == 401
    assert http.post("/api/practice", json={"lesson": "first-duel"}).status_code == 401


def test_a_campaign_gives_no_hints_and_no_replays(http, group, send):
    asked = http.post(f"/t/{group.table.id}/advice", headers=bearer(group.tokens["GM"]))
    assert asked.status_code == 400 and send("GM", {"type": "replay"}).status_code == 400


def test_a_long_comparison_shows_progress_leaves_the_table_free_and_stops(http, site, send):
    host = bearer(site.host_token)
    absurd = http.post("/api/compare/infinity/fight", json={"games": 10**9}, headers=host)
    assert "100,000" in absurd.json()["message"] and site.comparing is None
    http.post("/api/compare/infinity/fight", json={"games": 100_000}, headers=host)
    try:
        while not (news := http.get("/api/compare", headers=host).json())["done"]:
            assert news["running"]
            time.sleep(0.05)
        assert send("Alice", {"type": "say", "text": "Still here."}).status_code == 200
    finally:
        http.post("/api/compare/stop", headers=host)
    site.comparing.wait()
    assert site.comparing.news.done < site.comparing.news.total
    assert "It was stopped" in http.get("/compare/result", headers=host).text
