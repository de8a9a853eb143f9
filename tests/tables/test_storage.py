import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rulewright.errors import Forbidden, KeyReused, NotStored, Refusal, Unknown
from rulewright.tables import Tables
from tests.support.tables import answer

ROLL = {"type": "roll", "notation": "10d20"}


def test_a_half_finished_roll_is_there_when_the_table_is_reopened(group, data_folder):
    group.alice.do("test", ability="Will", open=True, real_dice=True)
    answer(group.alice, successes=2, again=1)
    with Tables(data_folder) as later:
        assert "3 successes" in answer(later.open("agra").seat("Alice"), successes=1, again=0).text


def test_a_repeated_request_gets_its_first_answer_even_after_an_undo_and_a_restart(
    group, data_folder, dice
):
    first = group.alice.send(ROLL, "tap-1")
    group.gm.do("undo")
    with Tables(data_folder, dice=dice) as later:
        assert later.open("Agra").run(group.alice.actor, ROLL, "tap-1") == first
    assert dice.thrown == 10


def test_a_request_key_is_for_one_seat_and_one_command(group):
    first = group.alice.send(ROLL, "tap-1")
    assert group.ben.send(ROLL, "tap-1").number == first.number + 1
    with pytest.raises(KeyReused):
        group.alice.send(ROLL | {"notation": "d6"}, "tap-1")


def test_writers_on_separate_connections_lose_nothing(group, data_folder):
    def add_characters(writer):
        with Tables(data_folder) as own:
            for n in range(15):
                own.open("Agra").gm.do("character", name=f"{writer} {n}", abilities="3")

    with ThreadPoolExecutor() as pool:
        list(pool.map(add_characters, "abc"))
    assert len(group.state.characters) == 2 + 45
    assert [entry.number for entry in group.gm.log()] == list(range(1, 51))


def test_a_full_disk_refuses_the_act_and_keeps_the_table(group, tables):
    before = group.table.now
    tables.database.run(f"PRAGMA max_page_count = {tables.database.value('PRAGMA page_count')}")
    with pytest.raises(NotStored, match="full"):
        group.gm.do("say", text="long " * 2000)
    assert group.table.now is before
    tables.database.run("PRAGMA max_page_count = 100000")
    assert group.gm.do("say", text="Room again").number == before.revision + 1


def test_every_commit_is_synced_to_disk():
    with Tables() as opened:
        assert opened.database.value("PRAGMA journal_mode") == "wal"
        assert opened.database.value("PRAGMA synchronous") == 2  # FULL


def test_no_token_is_stored(group, data_folder):
    on_disk = b"".join(
        file.read_bytes() for file in data_folder.glob("tables.sqlite3*") if "shm" not in file.name
    )
    assert b"Faisal" in on_disk
    assert not any(token.encode() in on_disk for token in group.tokens.values())


def test_a_file_from_a_newer_release_is_left_untouched(tmp_path):
    file = tmp_path / "tables.sqlite3"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(NotStored, match="newer Rulewright"):
        Tables(tmp_path)
    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "tables.sqlite3").write_text("my shopping list " * 20)
    with pytest.raises(NotStored, match=r"tables\.sqlite3"):
        Tables(tmp_path)


def test_a_stored_field_that_the_code_does_not_know_is_refused_not_dropped(
    group, tables, data_folder
):
    tables.database.run(
        "UPDATE tables SET state = ?", group.stored.replace(b'"characters"', b'"cast"')
    )
    with Tables(data_folder) as later, pytest.raises(NotStored, match="cast"):
        later.open("Agra").gm.view()


def test_two_tables_of_one_name_are_told_apart_by_id(tables):
    first, _ = tables.new("be", "Agra"), tables.new("sos", "agra")
    with pytest.raises(Refusal, match=first.id):
        tables.open("Agra")
    assert tables.open(first.id) is first


def test_a_deleted_table_is_shut_and_can_be_brought_back(group, tables):
    tables.set_deleted(group.table.id, True)
    assert tables.keys.find(group.tokens["Alice"]) is None
    with pytest.raises(Unknown):
        tables.open(group.table.id)
    tables.set_deleted(group.table.id, False)
    assert group.sit(group.tokens["Alice"]).view().seat.characters == ["Faisal"]


def test_a_removed_player_is_shut_out_and_their_character_stays(group, tables):
    group.gm.do("unseat", seat="Ben")
    assert tables.keys.find(group.tokens["Ben"]) is None
    with pytest.raises(Forbidden):
        group.ben.do("say", text="Hello?")
    assert "Kessel rolls" in group.gm.do("test", ability="Oratory").text


@pytest.mark.parametrize("name", ["alice", "GM", "display"])
def test_seats_have_names_of_their_own(group, name):
    group.gm.do("rename", name="Morgan")
    with pytest.raises(Refusal, match="already"):
        group.gm.do("invite", name=name)


def test_a_player_makes_links_for_their_own_seat_only(group):
    assert group.alice.do("link").seat == "Alice"
    with pytest.raises(Forbidden):
        group.alice.do("link", seat="GM")
