"""Learning on the in-memory desktop, with the practice game in looks that no skin has."""

import json
from random import Random

import numpy as np
import pytest
from PIL import Image

import sweepctl
from sweepctl import Board, Cell, Level
from sweepctl.skin import load_skin
from sweepctl_plugins.practice import memory
from tests.pictures import DRAWN, draw, every_digit, on_desktop, solved


def runes():
    """Tiles whose marks are random blots, so that no font or colour could give a number away."""
    random = np.random.default_rng(7)
    tiles = np.zeros((len(DRAWN), 16, 16, 3), np.uint8)
    for cell, tile in zip(DRAWN, tiles, strict=True):
        tile[1:, 1:] = (150, 60, 160) if cell.is_covered else (240, 230, 190)
        if cell not in (Cell.ZERO, Cell.COVERED):
            blots = random.random((4, 4)).repeat(2, axis=0).repeat(2, axis=1) < 0.5
            tile[4:12, 4:12][blots] = random.integers(0, 130, 3)
    return tiles


@pytest.fixture
def desk(monkeypatch, home):
    """Puts a game on the desktop that the commands will use."""
    (home / "config.toml").write_text('desktop = "memory"\nwait = 3')
    real = memory.MemoryDesktop

    def show(level="16x16x40", seed=1, kind=real):
        desktop = kind(Level.parse(level), seed)
        desktop.cabinet._tiles = runes()
        monkeypatch.setattr(memory, "MemoryDesktop", lambda: desktop)
        return desktop.cabinet

    return show


def templates(folder):
    return {path.name: path.read_bytes() for path in (folder / "templates").iterdir()}


def test_it_learns_runes_from_the_rules_alone_and_wins(cli, desk, tmp_path):
    desk()
    skin = tmp_path / "runes"
    done = cli("skin", "learn", skin, "--mines", 40)
    assert done.status == 0, done.err
    assert done.err.index("lose on purpose") < done.err.index("Game 1")
    assert (skin / "contact-sheet.png").exists()
    habits = load_skin(skin).spec.habits
    assert (habits.restart, habits.rule) == ("face", "safe")

    cabinet = desk("30x16x57", seed=2)
    assert sweepctl.read(on_desktop(cabinet.draw(), 7, 9), skin=skin).counter == 57
    results = [
        json.loads(line)
        for line in cli("run", "--skin", skin, "--games", 4, "--json").out.splitlines()
    ]
    assert "won" in [result["result"] for result in results]
    assert results[-1]["result"] == cabinet.field.status


@pytest.mark.slow
def test_a_digit_never_met_is_unknown_until_a_denser_game_adds_it(cli, desk, tmp_path):
    desk("16x16x25")
    skin = tmp_path / "runes"
    assert "Never met, and so read as unknown: " in cli("skin", "learn", skin, "--mines", 25).err
    before = templates(skin)
    assert "6.png" not in before

    board, cabinet = every_digit(1), desk()
    unmet = {
        spot
        for spot in board
        if board[spot].is_number and f"{board[spot].symbol}.png" not in before
    }
    sparse = board.with_cells(dict.fromkeys(sorted(unmet)[3:], Cell.COVERED))
    cabinet.field._shown[:] = sparse.cells
    seen = sweepctl.read(on_desktop(cabinet.draw()), skin=skin).board
    assert seen == sparse.with_cells(dict.fromkeys(sorted(unmet)[:3], Cell.UNKNOWN))

    with (skin / "skin.toml").open("a") as file:
        file.write("# my own remark\n")
    desk("16x16x70")
    assert cli("skin", "learn", skin, "--mines", 70).status == 0
    assert before.items() < templates(skin).items()
    assert "# my own remark" in (skin / "skin.toml").read_text()


class Deaf(memory.MemoryDesktop):
    def click(self, *buttons):
        pass


class Flagless(memory.MemoryDesktop):
    def click(self, *buttons):
        if buttons == ("left",):
            super().click(*buttons)


class Impatient(memory.MemoryDesktop):
    def click(self, *buttons):
        super().click(*buttons)
        self.hotkeys["esc"]()


@pytest.mark.parametrize(
    ("kind", "mines", "reason"),
    [
        (Deaf, 40, "a click does not open a tile"),
        (Flagless, 40, "a right click does not put a flag"),
        (Impatient, 40, "stop key"),
        (memory.MemoryDesktop, 999, "does not fit"),
    ],
)
def test_failure_gives_the_reason_and_leaves_nothing(cli, desk, tmp_path, kind, mines, reason):
    desk(kind=kind)
    (tmp_path / "out").mkdir()
    done = cli("skin", "learn", tmp_path / "out/skin", "--mines", mines)
    assert done.status != 0
    assert reason in done.err
    assert not list((tmp_path / "out").iterdir())


def test_it_overwrites_no_folder_that_is_not_its_own(cli, desk, tmp_path):
    cabinet = desk()
    (tmp_path / "skin.toml").write_text("precious")
    done = cli("skin", "learn", tmp_path, "--mines", 40)
    assert (done.status, (tmp_path / "skin.toml").read_text()) == (2, "precious")
    assert cabinet.field.board.is_fresh


def shot(folder, name, board, typed=None):
    Image.fromarray(on_desktop(draw(board, "95"), *Random(name).sample(range(9, 60), 2))).save(
        folder / f"{name}.png"
    )
    (folder / f"{name}.txt").write_text(str(typed or board))
    return folder / f"{name}.png"


def test_offline_from_typed_boards(cli, tmp_path):
    pictures = shot(tmp_path, "a", every_digit(1)), shot(tmp_path, "b", Board.covered(9, 9))
    done = cli("skin", "learn", tmp_path / "skin", *pictures)
    assert done.status == 0, done.err
    other = every_digit(2, 30, 16)
    assert sweepctl.read(on_desktop(draw(other, "95")), skin=tmp_path / "skin").board == other


def test_offline_with_nothing_typed_and_digits_never_met(cli, tmp_path):
    few = solved(9, 9, {(0, 0), (0, 1), (0, 2), (4, 4), (8, 7)}).with_cells({(4, 4): Cell.FLAG})
    picture = shot(tmp_path, "a", few.with_cells({(8, 8): Cell.COVERED}))
    picture.with_suffix(".txt").unlink()
    done = cli("skin", "learn", tmp_path / "skin", picture)
    assert "read by their shapes: 4, 5, 6, 7, 8" in done.err
    other = solved(9, 9, {(3, 3), (3, 4), (3, 5), (5, 3), (5, 5), (8, 8)})
    assert other[4, 4] is Cell.FIVE
    assert sweepctl.read(on_desktop(draw(other, "95")), skin=tmp_path / "skin").board == other


def test_offline_a_typing_slip_is_pointed_out(cli, tmp_path):
    board = every_digit(1)
    slip = board.with_cells({board.find(Cell.TWO)[-1]: Cell.THREE})
    done = cli("skin", "learn", tmp_path / "skin", shot(tmp_path, "a", board, slip))
    assert done.status == 2
    assert "is typed as 3, but looks just like a cell typed as 2" in done.err
    assert not (tmp_path / "skin").exists()
