"""The page as one file, in Chromium."""

from ligretto import cues
from ligretto_core.rules import WASTE
from tests.browser.rig import LAPTOP

HEARING = """
    window.heard = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (hertz, at) {
      heard.push(hertz);
      return set.call(this, hertz, at);
    };
"""
GAMEPAD = """
    window.pad = { index: 0, mapping: 'standard', axes: [0, 0], timestamp: 0, polls: 0 };
    pad.buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
    navigator.getGamepads = () => (pad.polls++, [null, pad]);
"""
# Playwright's tabs are never hidden, so this does to one what a browser does to a hidden tab.
HIDING = """
    Object.defineProperty(document, 'hidden', { value: true });
    window.requestAnimationFrame = window.setTimeout = window.setInterval = () => 0;
    document.dispatchEvent(new Event('visibilitychange'));
"""


def play_a_move(tab):
    cards, fitting = tab.cards()
    if not cards:
        tab.page.wait_for_timeout(100)
        return
    tab.tap_card(fitting[0]) if fitting else tab.tap_hand()
    for _ in range(10):  # a rival may have been quicker
        if tab.cards()[0] != cards:
            break


def test_a_child_taps_in_a_name_and_plays_a_round_that_outlasts_a_reload(visit, page_file):
    tab = visit(page_file + "?LOG=1&BOTS=1&BOT_LEVEL=expert", script=HEARING)
    tab.wait_for("Your name?")
    for x, y in ((35, 80), (55, 110), (15, 80)):
        tab.tap(x, y)
    tab.wait_for("Ligretto: Play")
    tab.tap(100, 105)
    tab.wait_for("Fox: Start")
    tab.tap(100, 40)
    deal = tab.wait_for_log("open")["deal"]
    tab.tap_hand()
    tab.page.wait_for_timeout(1500)  # a round is saved twice a second
    before = tab.cards()[0]

    tab.page.reload()
    assert tab.wait_for_log("open", 2)["deal"] == deal
    assert tab.wait_until(lambda: tab.cards()[0]) == before and WASTE in before
    assert tab.page.inner_text("#owner") == "An"
    for number in range(1, 4):  # a deal may give us nothing to play
        while len(tab.log("score")) < number:
            play_a_move(tab)
        if tab.log("score")[-1]["totals"][0] > -20 * number:
            break
        tab.wait_until(lambda: tab.tap(120, 230) or tab.cards()[0])
    assert set(cues.PLAY[1::2]) <= set(tab.page.evaluate("heard"))
    tab.wait_for(f"Round {number}")
    assert {url.partition(":")[0] for url in tab.requests} <= {"file", "blob", "data"}


def test_two_tabs_are_two_players_and_a_hidden_referee_holds_nobody_up(visit, page_file):
    address = page_file + "?SEATS=2&LOG=1"
    referee = visit(address + "&NAME=Anna")
    referee.wait_for("Fox: Waiting")
    referee.page.evaluate(HIDING)
    guest = visit(address + "&NAME=<b>Ben", beside=referee)
    assert guest.wait_for_log("open") == referee.wait_for_log("open")
    assert guest.page.inner_text("#owner") == "<b>Ben"
    for _ in range(12):  # more than a guest may have unjudged
        before = guest.cards()[0]
        guest.tap_hand()
        guest.wait_until(lambda before=before: guest.cards()[0] != before)
    guest.page.tap("#menu")
    guest.wait_for("Paused")
    assert referee.words().startswith("Fox")


def test_it_fits_every_way_up_with_buttons_that_a_thumb_can_hit(visit, page_file):
    tab = visit(page_file + "?NAME=Väinö&LANGUAGE=fi")
    tab.wait_for("Pelaa")
    assert tab.page.inner_text("#menu") == "Tauko"
    for width, height in ((320, 480), (568, 270), (844, 340), (768, 950), (1366, 650), (390, 664)):
        tab.page.set_viewport_size({"width": width, "height": height})
        parts = tab.page.locator("#screen, #handheld button, #handheld > a").all()
        for box in (part.bounding_box() for part in parts):
            assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
            assert min(box["width"], box["height"]) >= 34
        assert parts[0].bounding_box()["width"] >= 0.7 * min(width, height)


def test_keyboard_and_gamepad_work_as_in_the_window(visit, page_file):
    tab = visit(page_file, LAPTOP, script=GAMEPAD)
    tab.wait_for("Your name?")
    tab.page.keyboard.type("Bam x")
    for key in ("Backspace", "Backspace", "Enter", "ArrowDown"):
        tab.page.keyboard.press(key)
    tab.wait_for("Learn to play")
    tab.page.evaluate("dispatchEvent(new Event('gamepadconnected')); pad.axes[1] = 0.9")
    tab.wait_for("Settings")  # the stick is held, so it repeats
    tab.page.evaluate("pad.axes[1] = 0")
    tab.page.reload()
    tab.wait_for("Ligretto: Play")
    assert tab.page.inner_text("#owner") == "Bam"
    tab.page.keyboard.press("ArrowDown")
    tab.page.evaluate("dispatchEvent(new Event('gamepadconnected')); pad.buttons[0].pressed = true")
    tab.wait_for("No turns!")
    tab.page.keyboard.press("Space")
    tab.wait_for("This is your stack")
    tab.page.keyboard.press("m")
    tab.wait_for("Ligretto: Play")


def test_a_bad_setting_gets_the_usual_message_as_text(visit, page_file):
    tab = visit(page_file + "?TABLE=<i>Owl")
    tab.page.wait_for_selector("#stopped")
    assert tab.page.inner_text("#cause").startswith(
        'LIGRETTO_TABLE can\'t be "<i>Owl". Did you mean'
    )
    assert tab.said == [tab.page.inner_text("#cause")]
    tab.page.tap("#again")
    tab.wait_for("Your name?")
