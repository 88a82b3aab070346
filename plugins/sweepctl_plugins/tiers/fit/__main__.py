"""Rounds of self-play and fitting, starting from nothing."""

from pathlib import Path

import click
import numpy as np

from sweepctl.files import write_atomically
from sweepctl_plugins.tiers.fit.selfplay import Lessons, SelfPlay
from sweepctl_plugins.tiers.fit.training import Matrix, train, untrained
from sweepctl_plugins.tiers.value import Network

# Each round: thousands of games, trust in later events, and how many rounds' lessons to fit to.
_ROUNDS = [(10, 1.0, 1), (15, 0.95, 1), (25, 0.9, 1), (50, 0.8, 2), (100, 0.7, 2), (100, 0.7, 3)]
_SEED = 0x5EED  # with the round and the game, so none of these boards is one that bench deals


def play_round(number: int, games: int, trust: float, network: Network) -> tuple[Matrix, Matrix]:
    """Play one round of games, and return what they teach the network."""
    player, worths, steps, expert = SelfPlay(network, trust), [], [], []
    for start in range(0, games, 1000):
        lessons = Lessons()
        for game in range(start, min(start + 1000, games)):
            player.play(np.random.default_rng([_SEED, number, game]), lessons)
        worths.append(np.array(lessons.worths, np.float32))
        steps.append(np.array(lessons.steps, np.float32))
        expert += lessons.expert
    rate, doubt = np.mean(expert), 1.96 * np.std(expert) / len(expert) ** 0.5
    click.echo(f"round {number}: {games:,} games, expert about {rate:.2%} +- {doubt:.2%}")
    return np.concatenate(worths), np.concatenate(steps)


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@click.option(
    "--scale", type=click.FloatRange(0.002, 100), default=1.0, help="Times as many games."
)
def main(out: Path, scale: float) -> None:
    """Fit the look-ahead's network, and write it to OUT. To use it, replace value.npz."""
    if out.exists() or not out.parent.is_dir():
        raise click.UsageError(f"{out} must be a new file in a folder that exists")
    network, rounds = untrained(), []
    for number, (thousands, trust, kept) in enumerate(_ROUNDS, start=1):
        rounds.append(play_round(number, round(1000 * thousands * scale), trust, network))
        worths, steps = (np.concatenate(part) for part in zip(*rounds[-kept:], strict=True))
        network = train(worths, steps, network, np.random.default_rng([_SEED, number]))
    write_atomically(out, network.to_bytes())


if __name__ == "__main__":
    main()
