"""The `lattice` locator: from repeats, to lines, to the board that a skin sees on them."""
