"""The game itself, with no screen and no strategy: boards, positions, moves and rules."""
