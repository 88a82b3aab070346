import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from sweepctl import Cell
from tests.pictures import draw, every_digit, solved

ONE_TWO_ONE = "mines: 2\n###\n121\n"
BOARD = solved(9, 9, {(0, 0), (0, 1), (4, 4)}).with_cells({(1, 0): Cell.COVERED})


@pytest.fixture
def text(tmp_path):
    def write(content):
        (tmp_path / "position.txt").write_text(content)
        return tmp_path / "position.txt"

    return write


@pytest.fixture
def shot(tmp_path):
    Image.fromarray(draw(BOARD, counter=3)).save(tmp_path / "shot.png")
    return tmp_path / "shot.png"


def sweepctl(*arguments, **options):
    return subprocess.run(
        [sys.executable, "-m", "sweepctl", *arguments], capture_output=True, **options
    )


def test_solve_keeps_the_contract(cli, text):
    answer = json.loads(cli("solve", text(ONE_TWO_ONE), "--json").out)
    assert (answer["p"], answer["exact"], answer["warnings"]) == ([[1, 0, 1], [0, 0, 0]], True, [])
    moves = {(move["action"], *move["cell"], move["safety"]) for move in answer["moves"]}
    assert ("open", 0, 1, 1) in moves
    assert all(move["why"] and move["tier"] for move in answer["moves"])


def test_mines_flag_beats_the_file(cli, text):
    answer = json.loads(cli("solve", text("mines: 1\n####"), "--mines", 2, "--json").out)
    assert answer["p"] == [[0.5] * 4]


@pytest.mark.parametrize(
    ("content", "arguments", "complaint"),
    [
        ("mines: 1\n#3\n11", (), "row 1, column 2"),
        ("mines: 1\n##\n#", (), "row 2 has 1 cells"),
        ("mines: many\n##", (), "line 1"),
        ("", (), "no rows"),
        ("#" * 257, (), "the limit is 256x256"),
        ("#" * 2**20 + "#", (), "larger than the limit of 1 MiB"),
        (ONE_TWO_ONE, ("--tiers", "singel"), "did you mean 'single'?"),
        (ONE_TWO_ONE, ("--preset", "fats"), "did you mean 'fast'?"),
        (ONE_TWO_ONE, ("--cell", "9,9"), "off the board, which has 2 rows and 3 columns"),
        (ONE_TWO_ONE, ("--cell", "B2"), "a row and a column"),
        (ONE_TWO_ONE, ("--clipboard",), "give one of"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_exits_2_with_the_cause(cli, text, content, arguments, complaint):
    done = cli("solve", text(content), "--json", *arguments)
    assert (done.status, done.out) == (2, "")
    assert complaint in done.err


def test_standard_input_takes_text_or_a_picture(shot):
    for data, cell in ((ONE_TWO_ONE.encode(), [0, 1]), (shot.read_bytes(), [1, 0])):
        moves = json.loads(sweepctl("solve", "-", "--json", input=data).stdout)["moves"]
        assert [move["cell"] for move in moves if move["action"] == "open"] == [cell]


def test_stream_answers_each_line_at_once_and_outlives_errors():
    line = [sys.executable, "-m", "sweepctl", "solve", "--stream"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as stream:

        def ask(request):
            stream.stdin.write(request + b"\n")
            stream.stdin.flush()
            return json.loads(stream.stdout.readline())

        bad = [
            b"{",
            b"[]",
            b'{"rows": [1]}',
            b'{"rows": ["8#"], "mines": 1}',
            b"\xff",
            b"x" * 2**21,
        ]
        for request in [*bad, b'{"rows": ["1#"], "mines": true}', b"[" * 10**5]:
            assert list(ask(request)) == ["error"]
        assert ask(b'{"rows": ["###", "121"], "mines": 2}')["p"][0] == [1, 0, 1]
        assert ask(b'{"rows": ["#1", "11"]}')["p"][0][0] == 1
        assert ask(b'{"rows": ["#1", "11"], "cut_off": ["right"]}')["p"][0][0] == 1
        assert ask(b'{"rows": ["#1", "##"], "cut_off": ["right"]}')["p"][0][0] < 1 / 4
        stream.stdin.close()
        assert stream.wait() == 0


def test_read_keeps_the_contract(cli, shot):
    answer = json.loads(cli("read", shot, "--skin", "win31", "--json").out)
    wanted = {"skin": "win31", "rows": BOARD.rows, "counter": 3, "status": "playing"}
    assert wanted.items() <= answer.items()


def test_what_read_prints_is_a_position(cli, shot):
    assert cli("read", shot).out == f"mines: 3\n{BOARD}\n"


def test_a_picture_with_no_board_exits_1(cli, tmp_path):
    Image.new("RGB", (300, 200), "teal").save(tmp_path / "empty.png")
    done = cli("read", tmp_path / "empty.png")
    assert (done.status, done.err) == (1, "error: no grid of tiles looks like Minesweeper\n")


def test_region_chooses_between_boards(cli, tmp_path):
    large, small = draw(every_digit(1)), draw(BOARD)
    picture = Image.new("RGB", (600, 400), "teal")
    picture.paste(Image.fromarray(large), (10, 10))
    picture.paste(Image.fromarray(small), (380, 50))
    picture.save(tmp_path / "two.png")
    assert "2 boards are in view" in cli("read", tmp_path / "two.png").err
    chosen = cli("read", tmp_path / "two.png", "--json", "--region", "340,0,260,400")
    assert json.loads(chosen.out)["rows"] == BOARD.rows


def test_nothing_is_called_safe_by_assuming_that_a_cut_edge_is_the_end(cli, tmp_path):
    mines = {(2, 9), (5, 9), (8, 9), (0, 0)}
    hidden = dict.fromkeys([(3, 8), (3, 7)], Cell.COVERED)
    pixels = draw(solved(14, 10, mines).with_cells(hidden))[:, : 12 + 16 * 9 + 6]
    Image.fromarray(pixels).save(tmp_path / "cut.png")
    answer = json.loads(cli("solve", tmp_path / "cut.png", "--json").out)
    assert not answer["exact"]
    assert "partial view" in answer["warnings"][0]
    assert [m["cell"] for m in answer["moves"] if m["action"] == "flag"] == [[0, 0]]


def test_advice_is_drawn_on_the_picture_and_overwrites_nothing(cli, shot, tmp_path):
    out = tmp_path / "out.png"
    assert cli("solve", shot, "--image", out).status == 0
    drawn = np.asarray(Image.open(out))
    red, green, _ = drawn[30 + 32 + 7, (400 - 9 * 32) // 2 + 16].astype(int)
    assert green > red + 80 and drawn.shape[1] == 400
    out.write_bytes(b"precious")
    assert cli("solve", shot, "--image", out).status == 2
    assert out.read_bytes() == b"precious"
    assert cli("solve", shot, "--image", out, "--force").status == 0
    assert np.array_equal(Image.open(out), drawn)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "pydantic", "cv2", "rich", "numba", "pynput", "tkinter"}),
        (["plugins"], {"numba", "pynput"}),
        (["config"], {"numba", "pynput"}),
        (["skin", "show", "win31"], {"numba", "pynput"}),
        (["read", "SHOT"], {"numba", "pynput"}),
    ],
)
def test_heavy_imports_wait_until_they_are_needed(shot, arguments, unwanted):
    code = "import sys; from sweepctl.cli import main; s = main(); print(*sys.modules); exit(s)"
    arguments = [shot if word == "SHOT" else word for word in arguments]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 0
    assert not unwanted & set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(("asked", "threads"), [({}, 1), ({"OPENCV_FOR_THREADS_NUM": "3"}, 3)])
def test_opencv_has_one_thread_unless_asked_for_more(shot, asked, threads):
    code = "from sweepctl.cli import main; main(); import cv2; exit(cv2.getNumThreads())"
    env = {key: value for key, value in os.environ.items() if "THREADS" not in key} | asked
    done = subprocess.run([sys.executable, "-c", code, "read", shot], capture_output=True, env=env)
    assert (done.returncode, done.stdout[:6]) == (threads, b"mines:")


def test_an_unknown_command_gets_a_suggestion(cli):
    done = cli("slove")
    assert (done.status, done.err) == (2, "error: unknown command 'slove'; did you mean 'solve'?\n")
