"""The page in real Chromium. Each test leaves screenshots in its temporary folder."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from sweepctl import Board, Cell, Level, Minefield, Rule
from tests.browser import chromium, find
from tests.core.play.desk import Desk, game
from tests.live.stage import until
from tests.material import shared
from tests.pictures import draw
from tests.plugins.review.games import LOST_AT_THE_WALL

BOARD = Board.from_rows(
    ["#10000000", "#31001110", "#F3112F20", "#F4F12F20", "###323231", *["#########"] * 4]
)
NASTY = "<img src=x onerror=\"document.title='owned'\">"
HAND_OVER = """
const [kind, name, content] = arguments, transfer = new DataTransfer();
const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
if (name) transfer.items.add(new File([bytes], name));
else transfer.setData("text/plain", new TextDecoder().decode(bytes));
document.body.dispatchEvent(kind === "drop"
  ? new DragEvent(kind, {dataTransfer: transfer, bubbles: true})
  : new ClipboardEvent(kind, {clipboardData: transfer, bubbles: true}));
"""


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def __getitem__(self, selector):
        return find(self.browser, selector)

    def press(self, label):
        path = f"//button[normalize-space()='{label}' or @aria-label='{label}']"
        self.browser.find_element("xpath", path).click()

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def hand_over(self, kind, content, name=None):
        content = content if isinstance(content, bytes) else content.encode()
        self.browser.execute_script(HAND_OVER, kind, name, base64.b64encode(content).decode())

    def says(self, selector, words):
        until(lambda: words in self[selector].text, 60, f"{words!r} in {selector}")

    def cell(self, row, column):
        return self[f"#board tr:nth-child({row + 2}) td:nth-child({column + 2})"]

    def rows(self, table="board"):
        symbols = "row => [...row.cells].map(each => each.dataset.cell).join('')"
        return self.browser.execute_script(f"return [...{table}.rows].slice(1).map({symbols})")

    def count(self, selector):
        return len(self.browser.find_elements("css selector", selector))

    def resize(self, width, height, theme="light"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        scheme = {"features": [{"name": "prefers-color-scheme", "value": theme}]}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", scheme)

    def shoot(self, name):
        root = "document.documentElement"
        assert self.browser.execute_script(f"return {root}.scrollWidth <= {root}.clientWidth")
        self.browser.save_screenshot(self.folder / f"{name}.png")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("chromium")) as browser:
        browser.execute_cdp_cmd(
            "Browser.grantPermissions",
            {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]},
        )
        yield browser


@pytest.fixture
def page(browser, address, tmp_path):
    page = Page(browser, tmp_path)
    page.resize(1280, 760)
    browser.get(address)
    browser.execute_script("localStorage.clear()")
    browser.refresh()
    yield page
    assert [each for each in browser.get_log("browser") if each["source"] != "network"] == []


def png(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_hints_come_by_grade_and_nothing_is_spoiled_before(page):
    page.shoot("empty")
    page.press("Try an example")
    page.says("#advice", "Nothing is given away")
    page.press("Is there a safe move?")
    page.says("#advice", "There is a safe move.")
    assert page.count("#board :is(.number, .target, .odds, .known)") == 0
    page.press("Where should I look?")
    page.says("#advice", "Look for a 1-2-1")
    assert (page.count("#board .number"), page.count("#board :is(.target, .known)")) == (3, 0)
    page.press("The move, and why")
    page.says("#advice", "the 2-3-2 at row 5, columns 5 to 7 reduces to a 1-2-1")
    assert page["#pattern"].text == "1-2-1" and page.count("#board .known") == 2
    assert page["#board .target"].accessible_name.startswith("row 6, column 4: covered, the cell")
    page.press("All the odds")
    assert (page.cell(5, 3).text, page.cell(5, 4).text) == ("✓", "✕")
    assert page.cell(8, 8).text.isdecimal()
    page.shoot("odds")


def test_a_screenshot_is_shown_beside_its_reading_and_corrected(page):
    pixels = draw(BOARD, counter=9).copy()
    smudge = np.random.default_rng(1).integers(0, 256, (3, 3, 3)).repeat(4, 0).repeat(4, 1)
    pixels[55 + 16 * 4 + 2 :, 12 + 16 * 5 + 2 :][:12, :12] = smudge
    (page.folder / "shot.png").write_bytes(png(pixels))
    page["#file"].send_keys(str(page.folder / "shot.png"))
    page.says("#notes", "1 of the cells could not be read")
    assert page.rows() == BOARD.with_cells({(4, 5): Cell.UNKNOWN}).rows
    assert page["#picture"].location["y"] == pytest.approx(page.cell(0, 0).location["y"], abs=8)
    page["#mines"].send_keys("14")
    page["#board .doubtful"].click()
    page.shoot("doubtful")
    page.press("The move, and why")
    page.press("8")
    page.says("#advice", "The position is impossible")
    assert "doubtful" in page.cell(4, 5).accessible_name
    page.shoot("impossible")
    page.press("3")
    page.says("#advice", "1-2-1")
    assert not page["#notes"].text
    page.shoot("move")  # which is docs/page.png
    page.press("Undo")
    page.says("#advice", "impossible")
    page.press("Redo")
    page.says("#advice", "1-2-1")
    page.browser.refresh()
    assert page.rows() == BOARD.rows and page["#picture"].is_displayed()
    page.says("#advice", "Nothing is given away")


def test_a_board_is_entered_and_asked_about_by_keyboard_alone(page):
    page["[name=width]"].send_keys(Keys.DELETE, "3", Keys.TAB, "2", Keys.ENTER)
    for _ in range(6):
        if page.browser.switch_to.active_element.tag_name != "td":
            page.type(Keys.TAB)
    page.type(Keys.DOWN, "1", Keys.RIGHT, "2", Keys.RIGHT, "1", Keys.UP, "f")
    assert page.rows() == ["##F", "121"]
    ActionChains(page.browser).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    page.type(Keys.ENTER)
    page.says("#advice", "so row 1, column 3 is a mine")
    page.type("hhh")
    page.says("#advice", "Open row 1, column 2 (1-2-1)")


def test_clicks_correct_cells_and_the_total_and_sides_change_the_advice(page):
    page.hand_over("paste", "##\n1#")
    page.says("#study", "Select a cell")
    page.cell(1, 1).click()
    for _ in range(3):
        page.cell(1, 1).click()
    assert page.rows() == ["##", "11"]
    page.press("Is there a safe move?")
    page.says("#advice", "a guess is forced")
    page["#mines"].send_keys("2")
    page.says("#advice", "no layout of 2 mines")
    page["[value=top]"].click()
    page.says("#advice", "Nothing in view")
    page.press("Copy as text")
    page.says("#status", "Copied the text")
    copied = page.browser.execute_script("return navigator.clipboard.readText()")
    assert copied == "mines: 2\ncut off: top\n##\n11\n"
    page.press("Copy as picture")
    page.says("#status", "Copied the picture")
    script = "return navigator.clipboard.read().then(([item]) => item.types)"
    assert page.browser.execute_script(script) == ["image/png"]


def test_a_lost_screenshot_says_why(page):
    field = Minefield.seeded(Level(16, 16, 40), Rule.ZERO, 2)
    field.open((8, 8))
    before, mine = field.board.rows, max(field.mines)
    field.open(mine)
    page.hand_over("paste", png(draw(field.board, counter=40)), "image.png")
    page.says("#notes", f"Lost on a needless guess: row {mine[0] + 1}, column {mine[1] + 1}")
    assert page.rows() == before and page["#mines"].get_property("value") == "40"
    page.shoot("lost")


def test_a_dropped_replay_is_stepped_through(page):
    page.hand_over("drop", LOST_AT_THE_WALL, "game.rawvf")
    page.says("#summary", "Lost on a needless guess")
    assert page.rows("replay")[1:3] == ["#####", "11211"] and "1-2-1" in page["#comment"].text
    page.type(Keys.RIGHT)
    assert page.rows("replay")[1] == "#*#*#" and "the end" in page["#moment"].text
    page["#guesses button"].click()
    page.press("Study this position")
    assert page.rows()[2] == "11211"
    page.resize(1280, 760, "dark")
    page.hand_over("drop", shared("replays/expert-01.avf").read_bytes(), "expert.avf")
    page.says("#figures", "47.21 s")
    page["#pauses button"].click()
    page.shoot("review")
    page.resize(360, 1200)
    page.shoot("review-phone")


def test_a_recording_is_reviewed_game_by_game(page):
    played = Desk(game("beginner", seed=2)).play(2, record=str(page.folder / "kept"))
    folder = {"items": [], "files": [str(page.folder / "kept")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": 300, "y": 300, "data": folder}
        page.browser.execute_cdp_cmd("Input.dispatchDragEvent", event)
    page.says("#summary", played[-1].result.capitalize())
    assert page.count("#game option") == 2


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_fits_a_phone_in_either_theme(page, theme):
    page.resize(360, 1100, theme)
    page.shoot("empty")
    field = Minefield.seeded(Level(30, 16, 99), Rule.ZERO, 4)
    field.open((8, 22))
    page.hand_over("drop", str(field.position()))
    page.says("#study", "Select a cell")
    page.press("All the odds")
    page.says("#advice", "Open row")
    assert 0 < page["#board .target"].location["x"] < 340
    page.shoot("phone")
    before = page["body"].value_of_css_property("background-color")
    page["#theme"].click()
    page.browser.refresh()
    assert page["body"].value_of_css_property("background-color") != before


def test_every_failure_has_its_message_and_text_stays_text(page):
    page.hand_over("drop", b"not a replay", f"{NASTY}.avf")
    page.says("#failure", f"Cannot read {NASTY}.avf as AVF: it is damaged")
    page.shoot("failure")
    page.hand_over("paste", png(draw(BOARD)[:40] * 0), "image.png")
    page.says("#failure", "No grid of tiles")
    page.hand_over("paste", f"<b>My</b> hard board\n{BOARD}")
    page.says("#notes", "<b>My</b> hard board")
    assert page.count("main b, #failure img") == 0 and not page["#failure"].is_displayed()
    page.browser.set_network_conditions(offline=True, latency=0, throughput=0)
    page.cell(0, 0).click()
    page.type("f")
    page.says("#advice", "There is no answer from sweepctl")
    page.browser.delete_network_conditions()
    page.press("Is there a safe move?")
    page.says("#advice", "There is a safe move")
