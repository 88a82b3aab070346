"""The skin `any`, on games in looks that training never drew, and on grids that are no game."""

import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from PIL import Image

import sweepctl
from sweepctl import Action, Board, Cell
from sweepctl.vision import NoBoardError
from sweepctl_plugins.vision.general.train import marks
from tests.decoys import DECOYS
from tests.made_up import cells_of, judge, shot
from tests.pictures import draw, every_digit, on_desktop, read, scaled, solved

BOARD = every_digit(1)
LEFT, TOP = 12, 55  # of the board in its picture


def outcome(seed, is_obstructed):
    made = shot(seed, is_obstructed=is_obstructed)
    try:
        reading = read(made.scene.pixels)
    except NoBoardError as error:
        return "refused", str(error), None
    total = None if reading.mines is None else reading.mines == made.mines.sum()
    return (*judge(made, reading.grid, cells_of(reading.board)), total)


@pytest.mark.parametrize(
    ("seeds", "is_obstructed", "least_exact", "most_wrong"),
    [
        (range(100, 115), False, 0.85, 0),
        (range(5020, 5030), True, 0.6, 0),
        pytest.param(range(10_000, 11_000), False, 0.93, 0.01, marks=pytest.mark.slow),
        pytest.param(range(15_000, 15_300), True, 0.75, 0.035, marks=pytest.mark.slow),
    ],
)
def test_made_up_looks(seeds, is_obstructed, least_exact, most_wrong):
    outcomes = {seed: outcome(seed, is_obstructed) for seed in seeds}
    verdicts, totals = (Counter(each[n] for each in outcomes.values()) for n in (0, 2))
    print(dict(verdicts), f"totals read: {totals[True]}, and wrongly: {totals[False]}")
    print(
        *(f"{seed}: {each[1]}" for seed, each in outcomes.items() if each[0] == "wrong"), sep="\n"
    )
    assert verdicts["wrong"] + totals[False] <= most_wrong * len(seeds)
    assert verdicts["exact"] >= least_exact * len(seeds)


@pytest.mark.parametrize(
    "seeds", [range(15), pytest.param(range(20_000, 20_400), marks=pytest.mark.slow)]
)
def test_no_move_called_safe_in_a_crop_is_a_mine(seeds):
    safe = solved = 0
    for seed in seeds:
        made, random = shot(seed), Random(seed)
        scene, spans = made.scene, []
        for lines in (scene.ys, scene.xs):
            pitch, count = lines[1] - lines[0], random.randint(3, len(lines))
            start = lines[0] + pitch * random.randint(-1, len(lines) - count)
            # People crop on a line as often as anywhere else.
            ends = (
                end + pitch * random.choice([0, random.random()])
                for end in (start, start + count * pitch)
            )
            spans.append(slice(*(max(round(end), 0) for end in ends)))
        pixels = np.ascontiguousarray(scene.pixels[tuple(spans)])
        try:
            reading = sweepctl.read(pixels)
            moves = sweepctl.solve(str(reading.position()), preset="fast").moves
        except sweepctl.SweepError:
            continue
        solved += 1
        for move in moves:
            x, y = np.add(reading.grid.centre(move.cell), (spans[1].start, spans[0].start))
            spot = np.searchsorted(scene.ys, y) - 1, np.searchsorted(scene.xs, x) - 1
            if move.action is Action.OPEN and move.safety == 1:
                safe += 1
                assert not made.mines[spot], (seed, move)
    print(f"{solved} of {len(seeds)} crops were solved, with {safe} safe moves")
    assert min(2 * solved, safe) > len(seeds)


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(100, 140), marks=pytest.mark.slow)])
@pytest.mark.parametrize("decoy", DECOYS)
def test_other_grids_are_refused_with_what_was_seen(cli, tmp_path, decoy, seeds):
    for seed in seeds:
        Image.fromarray(decoy(Random(seed))).save(tmp_path / "decoy.png")
        done = cli("read", tmp_path / "decoy.png")
        assert (done.status, done.out) == (1, ""), seed
        assert "grid" in done.err


@pytest.mark.parametrize("pitch", [10, 13.3, 37.5, 100, 250])
def test_any_pitch(pitch):
    board = Board.from_rows(["001##", "001F#", "0012#", "0001#", "1101#", "#112#", "#####"])
    reading = read(on_desktop(scaled(draw(board), pitch / 16, "BICUBIC")), "any")
    assert (reading.board, reading.grid.cut_off) == (board, frozenset())


@pytest.mark.parametrize("size", [(400, 300), (300, 400)])
def test_cells_need_not_be_square(size):
    pixels = np.asarray(
        Image.fromarray(draw(BOARD)[TOP - 12 :]).resize(size, Image.Resampling.BICUBIC)
    )
    assert read(on_desktop(pixels)).board == BOARD


def test_a_crop_of_three_by_three():
    board = Board.from_rows(["#####", "#12##", "#12##", "#F3F#", "#####"])
    crop = draw(board)[TOP + 16 : TOP + 64, LEFT + 16 : LEFT + 64]
    reading = read(scaled(crop, 3, "BICUBIC"))
    assert reading.board.rows == ["12#", "12#", "F3F"]
    assert len(reading.grid.cut_off) == 4


@pytest.mark.parametrize(("sliver", "columns"), [(0, 10), (5, 10), (11, 11)])
def test_a_column_counts_if_more_than_half_shows(sliver, columns):
    reading = read(scaled(draw(BOARD)[:, : LEFT + 16 * 10 + sliver], 2))
    assert (reading.board.width, reading.grid.cut_off) == (columns, {"right"})
    assert all(reading.board[spot] in (BOARD[spot], Cell.UNKNOWN) for spot in reading.board)


@pytest.mark.parametrize("seed", range(20))
def test_an_outer_line_of_ruled_blanks_belongs_to_the_board(seed):
    spots = [(row, column) for row in range(9) for column in range(2, 9)]
    board = solved(9, 9, set(Random(seed).sample(spots, 10)))
    pixels = draw(board).copy()
    cells = pixels[TOP : TOP + 9 * 16 + 1, LEFT : LEFT + 9 * 16 + 1]
    cells[::16] = cells[:, ::16] = 0
    reading = read(np.pad(scaled(pixels, 21 / 16), ((20, 300), (5, 300), (0, 0))), "any")
    assert (reading.board, reading.grid.cut_off) == (board, frozenset())


@pytest.mark.parametrize("gain", [0.45, 1.25])
def test_a_screen_may_be_too_bright_or_too_dim(gain):
    assert sweepctl.read((draw(BOARD) * gain).clip(0, 255).astype(np.uint8)).board == BOARD


@pytest.mark.parametrize("seed", range(10))
def test_a_pointer_is_never_a_flag(seed):
    random, picture = Random(seed), Image.fromarray(scaled(draw(BOARD), 2))
    row, column = random.choice(BOARD.find(Cell.COVERED, Cell.ZERO))
    arrow = marks.pointer(random, random.randint(12, 34))
    picture.paste(
        arrow, (2 * LEFT + 32 * column + random.randint(4, 14), 2 * TOP + 32 * row + 4), arrow
    )
    seen = read(np.asarray(picture), "any").board
    assert all(seen[spot] in (BOARD[spot], Cell.UNKNOWN) for spot in BOARD)
    assert seen.count(Cell.UNKNOWN) <= 3


def test_a_fresh_board_and_a_lost_one():
    assert read(draw(Board.covered(9, 9)), "any").board == Board.covered(9, 9)
    mines = {(0, 0), (0, 1), (4, 4), (7, 2), (8, 8)}
    lost = solved(9, 9, mines).with_cells(dict.fromkeys(mines, Cell.MINE) | {(1, 0): Cell.COVERED})
    reading = read(draw(lost), "any")
    assert (reading.board, reading.status) == (lost, "lost")


def test_read_carries_the_cut_off_sides_to_solve(cli, tmp_path):
    Image.fromarray(draw(BOARD)[:, : LEFT + 16 * 10 + 5]).save(picture := tmp_path / "crop.png")
    direct = json.loads(cli("solve", picture, "--json").out)
    assert direct["cut_off"] == ["right"]
    cli("read", picture, "--save", tmp_path / "saved.txt")
    (tmp_path / "printed.txt").write_text(cli("read", picture).out)
    (tmp_path / "printed.json").write_text(cli("read", picture, "--json").out)
    for name in ("saved.txt", "printed.txt", "printed.json"):
        answer = json.loads(cli("solve", tmp_path / name, "--json").out)
        assert (answer["p"], answer["moves"]) == (direct["p"], direct["moves"])
    done = cli("read", picture, "--save", tmp_path / "saved.mine")
    assert (done.status, "cut off" in done.err) == (2, True)


def test_a_board_beyond_the_limit_is_refused():
    with pytest.raises(NoBoardError, match="the limit is 256x256"):
        read(draw(Board.covered(300, 8)))
