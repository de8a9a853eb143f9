from axe_playwright_python.sync_playwright import Axe


def fits_and_passes_axe(device):
    device.page.wait_for_selector("[data-shows]:empty", state="detached")
    assert device.page.evaluate("document.documentElement.scrollWidth") <= 360, device.page.url
    found = Axe().run(device.page)
    assert found.violations_count == 0, device.page.url + found.generate_report()


def test_from_building_a_character_to_luck_and_arc(open_device, group_for, dice):
    group = group_for("sos")
    phone = open_device(bypass_csp=True).join(group.tokens["Alice"])
    phone.tap("link", "Build my character")
    phone.page.get_by_label("Open a file").set_input_files("examples/ilse.toml")
    phone.sees("Legal, and finished")
    phone.choose("PCP in race", "1")
    phone.sees("Dwarf needs 2 PCP in race")
    phone.choose("PCP in race", "2")
    phone.sees("Legal, and finished")
    fits_and_passes_axe(phone)
    phone.tap("button", "Bring them in")

    phone.tap("link", "Climbing 2")
    phone.tap("radio", "Some holds 2 RS per 10 feet")
    phone.page.get_by_label("How many feet").fill("20")
    phone.page.get_by_label("Tools").select_option("Climbing tools")
    phone.sees("76.8% to pass")  # 3 or more of 9 dice
    fits_and_passes_axe(phone)
    dice.show(7, 8, *[1] * 7, 9, 1, 1, 1)
    phone.tap("button", "Roll")
    phone.sees("Ilse has 2 successes against 3 RS")
    fits_and_passes_axe(phone)
    phone.tap("button", "Lucky Break")
    phone.sees("Passed 3 successes", "latest")

    group.gm.do("award", characters="Ilse", arc="Glory", points=4)
    phone.tap("link", "Sheet")
    phone.page.get_by_text("Spend arc").click()
    phone.tap("button", "STR 6 for 4")
    phone.sees("CAR 13", "sheet")
    fits_and_passes_axe(phone)
    (ilse,) = group.state.characters
    assert (ilse.luck, ilse.arc, ilse.arc_spent) == (3, 0, 4)

    group.gm.do("call", seats="Alice", ability="WIL", rs=4)
    phone.tap("link", "Now 1 waiting for you")
    phone.tap("checkbox", "Brave: against ordinary fear passes")
    phone.tap("button", "Roll")
    phone.sees("Passed 4 successes", "latest")
