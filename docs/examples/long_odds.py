"""Speaks up before each guess, and when a game ends."""

from sweepctl import hookimpl, name_spot
from sweepctl.cli import say
from sweepctl.events import Aiming, Event, GameEnded


@hookimpl
def sweepctl_event(event: Event) -> None:
    match event:
        case Aiming(move=move) if move.is_guess:
            say(f"Fingers crossed: {name_spot(move.cell)} is {move.safety:.0%} safe.")
        case GameEnded(result=result, guesses=guesses):
            say(f"Game {result}. Guesses: {guesses}.")
