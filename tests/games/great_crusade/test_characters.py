import pytest

from rulewright.games import lookup
from rulewright.games.documents import Document


def check(text):
    return Document.read(f'game = "great-crusade"\nkind = "character"\n{text}').check()


def faults(text):
    return [problem.field for problem in check(text).problems]


def test_the_lists_are_whole():
    skills = lookup.lookup("great-crusade", "skill")
    counts = [
        sum(s.primary == p and s.special >= star for s in skills) for p in (1, 0) for star in (0, 1)
    ]
    assert counts == [32, 8, 37, 6]
    kinds = [boost.kind for boost in lookup.lookup("great-crusade", "boosts")]
    assert sorted(kinds) == ["Augmentation"] * 5 + ["Implant"] * 5 + ["Talent"] * 5


@pytest.mark.parametrize(
    ("scores", "actions", "boxes"),
    [
        ([10], 4, [4, 4, 4, 2]),
        ([7, 8, 9], 3, [3, 3, 3, 1]),
        ([4, 5, 6], 2, [2, 2, 2, 1]),
        ([1, 2, 3], 1, [1, 1, 1, 0]),
    ],
)
def test_the_tables_for_speed_and_endurance(scores, actions, boxes):
    for score in scores:
        derived = check(f"attributes = {{ Speed = {score}, End = {score} }}").derived
        assert (derived["actions"], derived["damage_boxes"]) == (actions, boxes)


def test_a_draft_derives_only_what_it_can():
    report = check("attributes = { Strength = 10, Dexterity = 9 }")
    assert report.legal and report.todo
    assert (report.derived["actions"], report.derived["damage_boxes"]) == (None, None)


def test_an_illegal_build_lists_all_its_problems():
    assert faults(
        """attributes = { Int = 11, Str = 10, Dex = 10, Pre = 10 }
        skills = { Brawl = 6, Strategy = 5, Science = 1, "Craft (Smith)" = 1, Stelth = 1 }
        dichotomies = { Duty = 6, Ambition = 5, Technocult = 1 }
        boosts = ["Vocalizer", "Weapon mastery", "Attribute boost"]"""
    ) == [
        "attributes.Intelligence",
        "skills.Brawl",
        *["dichotomies"] * 2,
        *["skills.Science", "skills.Craft (Smith)", "skills.Stelth"],
        *["boosts.1", "boosts.2", "boosts.3"],
        *["attributes", "skills", "dichotomies"],
    ]


def test_special_levels_count_double_and_disciplines_are_bought_singly():
    left = check(
        'skills = ["6th Sense 2", "Brawl 3", "science (medicine) 2", "Science (Optics) 1",'
        ' "Craft (Smith/Str) 1", "Infosphere 1"]'
    ).derived["left"]
    assert (left["primary_levels"], left["secondary_levels"]) == (30 - 7, 8 - 6)


def test_a_savants_skill_loses_its_cap_and_its_star_to_the_other_three():
    report = check(
        "skills = { Analysis = 7, Memory = 2 }\ndichotomies = { Humanity = 1 }\n"
        'boosts = ["Autistic savant: analysis"]'
    )
    assert report.legal and report.derived["left"]["primary_levels"] == 30 - 7 - 4
    assert faults('boosts = ["Autistic savant: Brawl"]') == ["boosts.1"]


def test_boosts_change_the_numbers_and_the_dichotomy():
    report = check(
        """attributes = { Speed = 9, Endurance = 6 }
        skills = { Implants = 2, Vitality = 2, Augmentations = 2, Reflex = 1 }
        dichotomies = { Humanity = 6 }
        boosts = ["Homeworld virtue", "Skill group boost: Speed", "Skill group boost: Spd",
          "Attribute boost: Speed", "Iron gut (Augmentation): Endurance +1"]"""
    )
    assert report.legal
    assert (report.derived["actions"], report.derived["damage_boxes"]) == (4, [3, 3, 3, 1])
    assert (report.derived["skills"]["Reflex"], report.derived["skills"]["Momentum"]) == (3, 2)
    assert report.derived["dichotomies"] == {"Humanity": 4, "Transhumanism": 6}


def test_an_enrolled_sheet_can_be_edited_and_printed(table):
    table.gm.do("enrol", name="Ishan", skills="6th Sense 2", Duty=3, Ambition=2, override=True)
    numbers = ", ".join(f"{each.name} {each.rating}" for each in table["Ishan"].abilities)
    table.gm.do("edit-character", character="Ishan", abilities=f"{numbers}, Lore 1")
    assert table["Ishan"].levels(["6th Sense", "Lore"]) == {"6th Sense": 2, "Lore": 1}
    tracks = table.gm.look().sheet("Ishan").grids[1].rows
    assert (len(tracks), tracks[0]) == (5, ["Ambition 2", "■ ■ □ □ □ □ □ ● ● ●", "Duty 3"])
