from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
DUEL = """game = "burning-empires"
kind = "duel"
actions = ["Point"]
[[sides]]
name = "Ana"
body = 1
will = 1
skills = { Oratory = 1 }
[[sides]]
body = 1
will = 1
skills = { Persuasion = 2 }
"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "duel.toml").write_bytes(text.encode())
        return f"'{path}'"

    return save


@pytest.mark.parametrize(
    ("line", "test", "losses"),
    [
        ("duel point=5 rebuttal=1,3", "versus", [3, 4]),
        ("duel dismiss=4 Avoid-the-Topic=3", "independent", [0, 4]),
        ("duel point=5 point=2 --rule duel-unopposed=extra", "independent", [1, 4]),
        ("duel feint rebuttal", "independent", [None, None]),
        ("infection gambit=5 flak=2,3", "independent", [3, 5]),
        ("firefight advance take-cover", "independent", [None, None]),
        ("firefight withdraw=5 direct-fire=1", "independent", [2, 1]),
        ("firefight flank=5 Suppressive-Fire=3", "versus", [0, 2]),
    ],
)
def test_resolve(run_json, line, test, losses):
    found = run_json(f"resolve be {line}")
    assert (found["test"], [side.get("loses") for side in found["sides"]]) == (test, losses)


def test_successes_that_are_not_rolled_are_ignored_with_a_remark(run):
    assert "Avoid is not rolled, so its" in run("resolve be duel dismiss=4 avoid=3").output


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("be duel piont avoid", "Did you mean “Point”"),
        ("be duel point=3 rebuttal=2", "defense, then riposte"),
        ("be duel point=3 avoid", "Avoid is rolled here"),
        ("be duel point=-1 feint", "from 0 to 999"),
        ("be dual point avoid", "Did you mean “duel”"),
        ("sos duel point avoid", "Only Burning Empires"),
        ("be duel point avoid --rule duel-faint=cancels", "duel-feint"),
    ],
)
def test_resolve_refuses(run, line, message):
    result = run(f"resolve {line}")
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    "text", [DUEL, "\ufeff" + DUEL.replace("\n", "\r\n"), DUEL.upper(), DUEL.lower()], ids=range(4)
)
def test_a_duel_file_reads_the_same_however_it_was_saved(run_json, saved, text):
    found = run_json(f"solve {saved(text)}")
    assert [side["win"] for side in found["sides"]] == pytest.approx([1 / 7, 3 / 7])
    assert found["value"] == pytest.approx(-2 / 7) and found["exploitability"] < 1e-6
    assert found["sides"][0]["scripts"] == [{"actions": ["Point"] * 3, "probability": 1}]


def test_a_side_can_be_a_character_file(run_json, saved):
    from_file = f"character = '{EXAMPLES / 'faisal.toml'}'\nskills = {{ Rhetoric = 10 }}"
    text = DUEL.replace("will = 1\nskills = { Persuasion = 2 }", from_file)
    _, faisal = run_json(f"solve {saved(text)}")["sides"]
    assert (faisal["name"], faisal["win"]) == ("Faisal", pytest.approx(1023 / 2047))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Persuasion", "Persuation", "sides.2: The book has no skill “Persuation”. Did you mean"),
        ("will = 1", "wil = 1", "sides.1: There is no field “wil”"),
        ("will = 1", "", "Will is missing"),
        ("will = 1", "character = 'nobody.toml'", "Cannot open"),
        ("body = 1", "body = 500", "Ana’s body must be a whole number from 1 to 30"),
        ('"duel"', '"world"', 'kind = "duel"'),
        ("name = ", "[[sides]]\nname = ", "exactly two"),
        ("name = ", "name ", "not TOML"),
    ],
)
def test_solve_refuses(run, saved, old, new, message):
    result = run(f"solve {saved(DUEL.replace(old, new))}")
    assert result.exit_code == 2 and message in result.stderr
