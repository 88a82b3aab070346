"""The HTML report, in Debian's Chromium."""

import json
import re
import subprocess
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.core.play.desk import Desk, game
from tests.live.stage import need

NASTY = "</script><img src=x onerror=\"document.title='owned'\">"
TIER = f"""
from sweepctl import Action, Cell, Decision, Move, hookimpl

def rude(position):
    return Decision((Move(Action.OPEN, position.board.find(Cell.COVERED)[-1], 0.5, {NASTY!r}),))

@hookimpl
def sweepctl_register(registry):
    registry.add_tier("rude", rude, guesses=True)
"""


@pytest.fixture
def browser(tmp_path):
    """Sends a WebDriver command to a browser of our own."""
    need("chromium", "chromedriver")
    with subprocess.Popen(
        ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
    ) as driver:
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"

            def command(path="", method="POST", **body):
                request = Request(address + path, json.dumps(body).encode(), method=method)
                return json.load(build_opener(ProxyHandler({})).open(request, timeout=90))["value"]

            flags = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
            session = command(capabilities={"alwaysMatch": {"goog:chromeOptions": {"args": flags}}})
            address += f"/{session['sessionId']}"
            yield command
            command(method="DELETE")
        finally:
            driver.terminate()


def test_the_report_steps_through_the_turns_and_keeps_text_as_text(cli, tmp_path, browser):
    Desk(game("beginner", seed=2)).play(record=str(tmp_path / "kept"))
    (tmp_path / "rude.py").write_text(TIER)
    page = tmp_path / "alone.html"
    tiers = "--plugin", tmp_path / "rude.py", "--tiers", "opening,rude"
    assert cli("replay", tmp_path / "kept", "--report", page, *tiers).status == 0

    def value(expression):
        return browser("/execute/sync", script=f"return {expression}", args=[])

    def element(name):
        (found,) = browser("/element", using="css selector", value=f"#{name}").values()
        return f"/element/{found}"

    def text(name):
        return browser(f"{element(name)}/text", "GET")

    browser("/url", url=page.as_uri())
    first = value("board.src")
    assert text("title") == "Game 1, turn 1: Open row 1, column 1" and not text("changed")
    assert value("board.decode().then(() => board.naturalWidth)") > 9 * 32
    browser(f"{element('different')}/click")
    assert text("title").startswith("Game 1, turn 2") and value("board.src") != first
    assert "would now open" in text("differences") and NASTY in text("moves")
    browser(f"{element('next')}/click")
    assert text("count").startswith("3 of ")
    browser(f"{element('next')}/value", text="\ue012\ue012")  # the left arrow, twice
    assert text("count").startswith("1 of ")
    assert value("[document.title, document.images.length]") == ["sweepctl replay", 1]
