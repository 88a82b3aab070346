"""Reports live play on the terminal."""

from dataclasses import asdict

import click

from sweepctl.cli.output import print_json, say
from sweepctl.events import Event, GameEnded, Located, Notice, Started


class Tally:
    def __init__(self, games: int, *, as_json: bool) -> None:
        self._games = games
        self._as_json = as_json
        self._played = self._won = 0

    def hear(self, event: Event) -> None:
        match event:
            case Started(config=config):
                if config.desktop == "screen":
                    say(f"Press {config.stop_key} to stop. Moving the mouse pauses play.")
            case Notice(text=text):
                say(text)
            case Located():
                say(_whereabouts(event))
            case GameEnded() if self._as_json:
                print_json(asdict(event) | {"seconds": round(event.seconds, 3)})
            case GameEnded():
                click.echo(self._line(event))

    def _line(self, game: GameEnded) -> str:
        number = self._played + 1
        self._played += game.result != "stopped"
        self._won += game.result == "won"
        line = (
            f"Game {number} of {self._games}: {game.result} after {game.seconds:.1f} s, "
            f"{game.clicks} click{'s' * (game.clicks != 1)}, "
            f"{game.guesses} guess{'es' * (game.guesses != 1)}"
        )
        if game.result == "lost" and game.last_safety is not None and game.last_safety < 1:
            line += f" (the last was {min(game.last_safety, 0.99):.0%} safe)"
        if self._games > 1 and self._played:
            line += f". Won {self._won} of {self._played} ({self._won / self._played:.0%})"
        return line + "."


def _whereabouts(found: Located) -> str:
    grid = found.grid
    window = f" in {found.window.title!r}" if found.window else ""
    line = (
        f"Found a {grid.width}x{grid.height} board{window} at {grid.rect.left},{grid.rect.top}: "
        f"skin {found.skin}, {grid.pitch:.3g} px tiles."
    )
    if found.others:
        line += f" {found.others} more in view; --window or --region chooses."
    return line
