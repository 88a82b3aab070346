"""Makes the weights of the skin `any` again. It needs the `train` extra, and the fonts it names."""

import os
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path

import click

from sweepctl.files import write_atomically
from sweepctl_plugins.vision.general.train import fonts
from sweepctl_plugins.vision.general.train.recipes import RECIPES
from sweepctl_plugins.vision.general.train.training import train


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=0, show_default=True)
@click.option(
    "--effort", type=click.FloatRange(0.001), default=1.0, help="A share of the full run."
)
@click.option("--force", is_flag=True, help="Replace the weights that are there.")
def main(folder: Path, seed: int, effort: float, force: bool) -> None:
    """Train the networks on two cores, and write them into the folder."""
    paths = {recipe: folder / f"{recipe.name}.onnx" for recipe in RECIPES}
    if not force and any(path.exists() for path in paths.values()):
        raise click.UsageError(f"{folder} holds weights already; give --force to replace them")
    if missing := fonts.missing(fonts.TRAINING | fonts.PICTURES):
        raise click.ClickException(f"fonts are missing: apt-get install {' '.join(missing)}")
    # One thread each. And glibc would hand back every batch's memory, only to ask for it again.
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "MALLOC_TOP_PAD_": str(1 << 28)}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        jobs = {pool.submit(train, recipe, seed, effort): path for recipe, path in paths.items()}
        for job in as_completed(jobs):
            write_atomically(jobs[job], job.result(), overwrite=force)


if __name__ == "__main__":
    main()
