"""The three networks: their layers, what they learn from, and for how long."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sweepctl_plugins.vision.general.inputs import COVERED, INSIDE, Border
from sweepctl_plugins.vision.general.train import examples
from sweepctl_plugins.vision.general.train.examples import UNSAID


@dataclass(frozen=True)
class Recipe:
    """How one network is trained. `loss` gives a figure for each example of a batch."""

    name: str
    layers: Callable[[], list[Any]]
    examples: Callable[[Random], tuple[Any, Any]]
    loss: Callable[[Any, Any], Any]
    scenes: int
    steps: int
    batch: int
    free_axes: tuple[int, ...] = (0,)
    """Those of its input that may have any length."""


def _conv(before: int, after: int, size: int, stride: int = 1, spread: int = 1) -> list[Any]:
    padding = spread * ((size - 1) // 2)
    conv = nn.Conv2d(before, after, size, stride, padding, spread, bias=False)
    return [conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]


def _head(before: int, middle: int, after: int) -> list[Any]:
    hidden = [nn.Linear(before, middle, bias=False), nn.BatchNorm1d(middle), nn.ReLU(inplace=True)]
    return [nn.Flatten(), *hidden, nn.Linear(middle, after)]


def _tile_layers() -> list[Any]:
    return [
        *_conv(3, 24, 4, 2),
        *_conv(24, 32, 3),
        nn.MaxPool2d(2),
        *_conv(32, 64, 3),
        nn.MaxPool2d(3, 2),
        *_conv(64, 96, 3),
        *_head(96 * 3 * 3, 128, INSIDE + 1),
    ]


def _tile_loss(answers: Any, labels: Any) -> Any:
    marks, facts = labels[:, 0].long(), labels[:, 1:]
    loss = cross_entropy(answers[:, :COVERED], marks, ignore_index=UNSAID, reduction="none")
    more = binary_cross_entropy_with_logits(answers[:, COVERED:], facts.float(), reduction="none")
    return loss + 0.3 * (more * (facts != UNSAID)).sum(dim=1)


def _border_layers() -> list[Any]:
    return [
        *_conv(4, 16, 4, 2),
        *_conv(16, 32, 3, 2),
        *_conv(32, 32, 3),
        *_conv(32, 48, 3, 2),
        *_head(48 * 5 * 5, 64, len(Border)),
    ]


def _border_loss(answers: Any, labels: Any) -> Any:
    return cross_entropy(answers, labels.long(), reduction="none")


def _grid_layers() -> list[Any]:
    return [
        *_conv(2, 16, 4, 2),
        *_conv(16, 24, 4, 2),
        *_conv(24, 24, 3),
        *_conv(24, 24, 3, spread=2),
        *_conv(24, 24, 3),
        nn.Conv2d(24, 4, 1),
    ]


def _grid_loss(answers: Any, phases: Any) -> Any:
    return (answers - phases / examples.SCALE).square().mean(dim=(1, 2, 3))


# The first takes one core for as long as the others take the second.
RECIPES = (
    Recipe("tiles", _tile_layers, examples.tile_examples, _tile_loss, 16_000, 33_000, 64),
    Recipe("borders", _border_layers, examples.border_examples, _border_loss, 11_000, 16_000, 64),
    Recipe("grid", _grid_layers, examples.grid_examples, _grid_loss, 4_000, 11_000, 16, (0, 2, 3)),
)
