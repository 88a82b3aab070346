"""Other people's screenshots, mostly of looks with no skin. Their boards are model-labelled."""

import csv
from collections import Counter

import pytest

import sweepctl
from sweepctl import Cell, parse_position
from sweepctl.vision import NoBoardError, load_picture
from tests.material import picture_of, shared
from tests.pictures import scaled


def look_of(label):
    return label.stem.rpartition("-")[0]


def facts():
    rows = {}
    for path in shared("screens/wild").glob("SOURCES*.tsv"):
        with path.open(encoding="utf-8") as file:
            rows |= {row["file"]: row for row in csv.DictReader(file, delimiter="\t")}
    return rows


def verdict(label, known, *scale):
    """`exact`, `doubtful`, `refused` or `wrong`, and whether the counter was read."""
    typed, picture = parse_position(label.read_text()), picture_of(label)
    board, fact = typed.board, known.get(picture.name, {})
    try:
        reading = sweepctl.read(scaled(load_picture(picture).pixels, *scale) if scale else picture)
    except NoBoardError:
        return "refused", False
    seen, cut_off = reading.board, set(fact.get("cut_off", "-").split(",")) - {"-"}
    counter = fact.get("counter") or str(typed.mines - board.count(Cell.FLAG))
    is_counted = reading.counter is not None
    if (seen.width, seen.height) != (board.width, board.height) or cut_off - reading.grid.cut_off:
        return "wrong", is_counted
    slips = {
        seen[spot].symbol for spot in board if board[spot].symbol not in ("x", seen[spot].symbol)
    }
    if slips - {"x"} or (is_counted and str(reading.counter) != counter):
        return "wrong", is_counted
    return "doubtful" if slips else "exact", is_counted


def every_label():
    folders = (shared(f"screens/{name}") for name in ("wild", "web"))
    return [label for folder in folders for label in sorted(folder.glob("*.txt"))]


@pytest.mark.slow
def test_most_are_exact_at_other_scales():
    ways, known = [(0.8, "LANCZOS"), (1.25, "BILINEAR"), (1.5, "NEAREST")], facts()
    found = {(n.stem, way): verdict(n, known, *way)[0] for n in every_label() for way in ways}
    tally = Counter(found.values())
    print(dict(tally), *(each for each in found.items() if each[1] != "exact"), sep="\n")
    assert tally["exact"] >= 0.8 * len(found) and tally["wrong"] <= 0.03 * len(found)


def test_nine_in_ten_are_exact_and_none_is_misread():
    labels = every_label()
    known, held_out = facts(), sorted({look_of(label) for label in labels})[2::3]
    verdicts = {label: verdict(label, known) for label in labels}
    for name, is_held_out in (("developed on", False), ("held out", True)):
        part = [
            each for label, each in verdicts.items() if (look_of(label) in held_out) == is_held_out
        ]
        print(
            name,
            dict(Counter(each[0] for each in part)),
            "counters:",
            sum(each[1] for each in part),
        )
    amiss = {label.stem: each[0] for label, each in verdicts.items() if each[0] != "exact"}
    assert "wrong" not in amiss.values(), amiss
    assert len(amiss) <= len(labels) / 10, amiss
