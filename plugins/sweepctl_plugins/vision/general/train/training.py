"""Trains one network."""

import io
import time
from random import Random
from typing import Any

import click
import cv2
import numpy as np
import torch

from sweepctl_plugins.vision.general.train.examples import SCALE
from sweepctl_plugins.vision.general.train.recipes import Recipe

_ROUND = 500  # steps for which examples are picked at once


def train(recipe: Recipe, seed: int, effort: float) -> bytes:
    """The trained network, as an ONNX file."""
    start, random = time.process_time(), Random(f"{recipe.name} {seed}")
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # the tiny gradients of easy examples are slow to work with
    cv2.setNumThreads(1)
    drawn = [recipe.examples(random) for _ in range(round(recipe.scenes * effort))]
    inputs, targets = (torch.from_numpy(np.concatenate(part)) for part in zip(*drawn, strict=True))
    del drawn
    network = torch.nn.Sequential(*recipe.layers()).to(memory_format=torch.channels_last)
    steps = round(recipe.steps * effort)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, steps, pct_start=0.1, anneal_strategy="linear"
    )
    # Most examples soon teach nothing, so those that it last got wrong are picked more often.
    losses = torch.ones(len(inputs))
    for done in range(0, steps, _ROUND):
        picks = torch.multinomial(0.15 + losses, min(_ROUND, steps - done) * recipe.batch, True)
        for some in picks.split(recipe.batch):
            batch = (inputs[some] / SCALE).contiguous(memory_format=torch.channels_last)
            loss = recipe.loss(network(batch), targets[some])
            losses[some] = loss.detach().clamp(max=0.7)
            optimiser.zero_grad()
            loss.mean().backward()
            optimiser.step()
            schedule.step()
        minutes = (time.process_time() - start) / 60
        click.echo(
            f"{recipe.name}: {done / steps:.0%}, loss {losses.mean():.3f}, {minutes:.1f} min"
        )
    return _exported(network, batch, recipe)


def _exported(network: Any, batch: Any, recipe: Recipe) -> bytes:
    file, axes = io.BytesIO(), {"x": {axis: f"axis{axis}" for axis in recipe.free_axes}}
    torch.onnx.export(
        network.eval(), (batch,), file, input_names=["x"], dynamic_axes=axes, dynamo=False
    )
    return file.getvalue()
