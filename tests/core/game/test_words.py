import pytest

from sweepctl import Action, Board, Move, Reason, SweepError, name_chance, name_numbers


@pytest.mark.parametrize(
    ("chance", "whole", "finer"),
    [
        (0, "0%", "0%"),
        (1e-12, "1%", "0.1%"),
        (0.5, "50%", "50.0%"),
        (0.9996, "99%", "99.9%"),
        (1, "100%", "100%"),
    ],
)
def test_only_proof_shows_as_0_or_100(chance, whole, finer):
    assert (name_chance(chance, 0), name_chance(chance)) == (whole, finer)


def test_a_long_list_of_numbers_is_cut_short():
    board = Board.from_rows(["12345678"])
    spots = list(board)
    assert name_numbers(board, spots[:2]) == "the 1 at row 1, column 1 and the 2 at row 1, column 2"
    assert name_numbers(board, spots).endswith("the 5 at row 1, column 5 and 3 more numbers")


@pytest.mark.parametrize("because", ["a hunch", "a hunch.", Reason("a hunch"), lambda: "a hunch"])
def test_a_move_and_its_reason_make_one_sentence(because):
    move = Move(Action.OPEN, (2, 4), 0.87, because)
    assert f"{move}: {move.reason}" == "open row 3, column 5 (87% safe): a hunch."


def test_a_reason_that_fails_is_blamed_on_its_tier():
    with pytest.raises(SweepError, match=r"tier 'rogue' failed to explain.*ZeroDivisionError"):
        _ = Move(Action.OPEN, (0, 0), 0.5, lambda: 1 / 0, "rogue").reason
