import pytest

from tests.support.packs import ASHFALL
from tests.support.servers import bearer

BUILD = "/build/burning-empires/character"
SEFA = {"name": "Sefa", "lifepaths": "Born to Freeman\nAsh Diver"}


@pytest.fixture
def upload(http, api, group):
    return lambda text, seat="GM": http.post(
        f"{api}/packs", content=text, headers=bearer(group.tokens[seat])
    )


def test_only_the_gm_uploads_and_within_the_limit(upload):
    assert upload(ASHFALL, "Alice").status_code == 403
    assert upload(ASHFALL + "#" * 1024**2).status_code == 413
    assert "skill.1.roots" in upload(ASHFALL.replace("roots =", "# ")).json()["message"]
    assert upload(ASHFALL + "# Longer than a command may be.\n" * 4000).status_code == 200


def test_one_table_sees_it_and_nobody_else_on_the_same_connection(http, upload, group, group_for):
    upload(ASHFALL)
    other, asked = group_for("be"), {"kind": "everything", "name": "slag"}
    for who, sees in [(group, True), (other, False), (group, True)]:
        table, alice = who.table.id, bearer(who.tokens["Alice"])
        report = http.post(f"{BUILD}/report?table={table}", json=SEFA, headers=alice).text
        found = http.post(f"/t/{table}/lookup", json=asked, headers=alice).text
        form = http.get(f"/t/{table}/do/world", headers=bearer(who.tokens["GM"])).text
        assert ["Ashfall" in each for each in (report, found, form)] == [sees] * 3
        assert "Slag Hook" not in http.post("/lookup/be", json=asked).text
    assert "Ashfall" not in http.post(f"{BUILD}/report?table={group.table.id}", json=SEFA).text


def test_a_saved_file_names_the_packs_and_an_opened_one_reads_no_other(
    http, upload, group, tmp_path
):
    upload(ASHFALL)
    alice = bearer(group.tokens["Alice"])
    saved = http.post(f"/api{BUILD}/file?table={group.table.id}", json=SEFA, headers=alice).text
    assert "format = 1" in saved and '"ashfall.toml"' in saved
    (real := tmp_path / "ashfall.toml").write_text("This would be refused, if it were read.")
    opened = http.post(f"/api{BUILD}/open", content=saved.replace("ashfall.toml", real.as_posix()))
    assert opened.json()["name"] == "Sefa"
    assert "pack" in opened.headers["Builder-Note"]
