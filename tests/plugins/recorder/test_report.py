"""The HTML report, in Debian's Chromium."""

from selenium.webdriver import Keys

from tests.browser import chromium, find
from tests.core.play.desk import Desk, game

NASTY = "</script><img src=x onerror=\"document.title='owned'\">"
TIER = f"""
from sweepctl import Action, Cell, Decision, Move, hookimpl

def rude(position):
    return Decision((Move(Action.OPEN, position.board.find(Cell.COVERED)[-1], 0.5, {NASTY!r}),))

@hookimpl
def sweepctl_register(registry):
    registry.add_tier("rude", rude, guesses=True)
"""


def test_the_report_steps_through_the_turns_and_keeps_text_as_text(cli, tmp_path):
    Desk(game("beginner", seed=2)).play(record=str(tmp_path / "kept"))
    (tmp_path / "rude.py").write_text(TIER)
    page = tmp_path / "alone.html"
    tiers = "--plugin", tmp_path / "rude.py", "--tiers", "opening,rude"
    assert cli("replay", tmp_path / "kept", "--report", page, *tiers).status == 0

    with chromium(tmp_path) as browser:

        def text(name):
            return find(browser, f"#{name}").text

        browser.get(page.as_uri())
        first = browser.execute_script("return board.src")
        assert text("title") == "Game 1, turn 1: Open row 1, column 1" and not text("changed")
        assert browser.execute_script("return board.decode().then(() => board.naturalWidth)") > 288
        find(browser, "#different").click()
        assert text("title").startswith("Game 1, turn 2")
        assert browser.execute_script("return board.src") != first
        assert "would now open" in text("differences") and NASTY in text("moves")
        find(browser, "#next").click()
        assert text("count").startswith("3 of ")
        find(browser, "#next").send_keys(Keys.LEFT * 2)
        assert text("count").startswith("1 of ")
        assert browser.title == "sweepctl replay"
        assert browser.execute_script("return document.images.length") == 1
