from tests.support.accessible import assert_fits_and_passes_axe


def test_a_fight_from_the_builder_to_the_victory(open_device, laptop, group_for, dice):
    group = group_for("infinity")
    group.gm.do("character", name="Thug", abilities="6")
    alice = open_device(bypass_csp=True).join(group.tokens["Alice"])
    alice.tap("link", "Build a character", alice.page.locator("[data-region=own]"))
    alice.type("Name", "Odile")
    alice.choose("Ready-made", "Cautious Duelist")
    alice.type("Skill points", "Melee 2\nDodge 2\nTaunt 2\nTrick 2\nStealth 1")
    alice.tap("button", "Stealth 1 Raise to 2")
    alice.sees("Legal, and finished.")
    alice.tap("button", "Bring them in")
    alice.sees("Cautious Duelist", "own")

    gm = laptop.join(group.tokens["GM"])
    gm.tap("link", "Start a fight")
    gm.tap("button", "Start")
    alice.sees("Odile is up", "turn")
    alice.taps = 0
    alice.tap("link", "Attack")
    alice.sees("To hit 99%")  # Melee 14 against 6 misses only on a Bonus of -9
    assert_fits_and_passes_axe(alice)
    dice.show(4, 4, 1, 2)
    alice.tap("button", "Attack")
    gm.sees("Thug takes 2 Wounds and 3 Shock, and is Impaired. A point to Heroes.", "latest")
    assert alice.taps == 2
    alice.tap("button", "End turn")
    gm.sees("Thug is up", "turn")
    gm.tap("button", "End turn")
    alice.sees("has the Initiative", "roster")
    assert_fits_and_passes_axe(alice)

    alice.tap("link", "Attack")
    alice.tap("button", "Real dice")
    for faces, then in (("45", "rolls damage"), ("67", "Victory to Heroes")):
        alice.page.get_by_label("Die 1, a d10").click()
        alice.page.keyboard.type(faces)
        alice.tap("button", "Enter")
        alice.sees(then, "roster" if "Victory" in then else "prompts")
    gm.sees("dying", "own")
    assert group.state.characters[0].wounds == 6

    gm.tap("link", "Award experience")
    gm.choose("Points each", "1")
    gm.tap("button", "Award experience")
    alice.tap("link", "Odile’s sheet")
    alice.tap("button", "Medicine, for 1")
    alice.tap("link", "Roll")
    alice.tap("link", "Medicine 4")
    alice.tap("button", "Roll")
    gm.sees("Odile rolls Medicine, rating 4", "latest")
