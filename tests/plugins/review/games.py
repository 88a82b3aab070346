"""Replays of made-up games, as RAWVF."""


def rawvf(board, clicks, settings=""):
    """`board` is rows of 0 and *. A click is like `l 0,1`, a second on unless `+n` follows."""
    rows, lines, seconds = board.split(), [], 0
    for click in clicks.split(";"):
        button, cell, *wait = click.split()
        row, column = map(int, cell.split(","))
        seconds += float(wait[0]) if wait else 1
        kinds = {"l": "lc lr", "r": "rc rr", "m": "mc mr", "both": "rc lc lr rr"}[button]
        lines += [f"{seconds:.2f} {kind} ({16 * column + 8} {16 * row})" for kind in kinds.split()]
    size = f"Width: {len(rows[0])}\nHeight: {len(rows)}\nMines: {board.count('*')}"
    return "\n".join([size, settings, "Board:", *rows, "Events:", *lines, ""])


# The first click shows 11211 along a wall, where the second is a mine.
WALL = "00000 0*0*0 00000 00000 00000"
LOST_AT_THE_WALL = rawvf(WALL, "l 4,0; l 1,1 +4")
