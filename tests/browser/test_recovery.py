"""Phones sleep, networks drop, fingers bounce, and other people act while one is typing."""

from playwright.sync_api import expect

from tests.support.servers import server_process


def test_a_double_tap_rolls_once(phone_of, dice):
    alice = phone_of("Alice")
    alice.tap("link", "Will 4")
    alice.find("button", "Roll").dblclick()
    alice.sees("Faisal rolls Will", "latest")
    assert dice.thrown == 4


def test_a_roll_whose_answer_is_lost_is_sent_again_and_rolls_once(phone_of, dice, site):
    alice, lost = phone_of("Alice"), []

    def lose_the_first_answer(route):
        if lost:
            route.continue_()
            return
        headers = route.request.all_headers() | {"origin": site.reach.local}
        url = site.reach.local + "/api/" + route.request.url.partition("/api/")[2]
        lost.append(route.fetch(url=url, headers=headers).status)
        route.abort()

    alice.page.route("**/commands", lose_the_first_answer)
    alice.tap("link", "Will 4")
    alice.tap("button", "Roll")
    alice.sees("Faisal rolls Will", "latest")
    assert (lost, dice.thrown) == ([200], 4)


def test_an_abandoned_roll_neither_changes_nor_swallows_the_next(phone_of, dice):
    alice = phone_of("Alice")
    alice.tap("link", "Will 4")
    alice.choose("Disadvantage", "2")
    alice.choose("Ob", "3")
    alice.tap("link", "Now")
    alice.tap("link", "Will 4")
    alice.tap("button", "Roll")
    alice.sees("Faisal rolls Will, 4D against Ob 1", "latest")
    assert dice.thrown == 4


def test_other_peoples_acts_leave_a_form_and_its_focus_alone(phone_of, group):
    group.gm.do("sealed-choice", question="Who?")
    alice = phone_of("Alice")
    alice.type("Your choice", "the Forg")
    group.ben.do("answer", choice="nobody")
    group.gm.do("call", seats="Alice")
    group.gm.do("edit-character", character="Faisal", abilities="Will 6")
    alice.sees("Will 6", "own")
    alice.page.keyboard.type("ed Lord")
    expect(alice.page.get_by_role("textbox", name="Your choice")).to_have_value("the Forged Lord")


def test_a_phone_that_slept_for_an_hour_catches_up_with_its_draft_intact(open_device, group):
    alice = open_device()
    alice.page.clock.install()
    alice.page.route_web_socket("**/live*", lambda socket: None)  # open, and dead
    alice.join(group.tokens["Alice"])
    alice.type("Say something", "I draw my")
    group.ben.do("say", text="While you were out")
    alice.page.clock.fast_forward("01:00:00")
    alice.sees("While you were out", "latest", timeout=3000)
    box = alice.page.get_by_role("textbox", name="Say something")
    expect(box).to_have_value("I draw my")
    alice.page.reload()  # as when the phone has thrown the tab away
    expect(box).to_have_value("I draw my")


def test_play_goes_on_where_sockets_are_blocked(open_device, group):
    alice = open_device()
    alice.page.route_web_socket("**/live*", lambda socket: socket.close())
    alice.join(group.tokens["Alice"])
    group.gm.do("call", seats="Alice", ability="Will")
    alice.tap("button", "Roll")
    alice.sees("Faisal rolls Will", "latest")


def test_a_phone_carries_on_after_the_server_is_killed_and_started_again(
    open_device, group, data_folder
):
    group.gm.do("sealed-choice", question="Who?", seats="Alice,Ben")
    with server_process(data_folder) as (_, address):
        alice = open_device().visit(f"{address}/join/{group.tokens['Alice']}")
        alice.type("Your choice", "the Forged Lord")
        alice.tap("button", "Lock")
        alice.sees("Alice is ready", "waiting")
    alice.sees("Out of touch with the table")
    with server_process(data_folder, port=address.rpartition(":")[2]):
        group.ben.do("answer", choice="nobody")
        alice.sees("Alice the Forged Lord", "latest")
        expect(alice.page.locator("#offline")).to_be_hidden()
