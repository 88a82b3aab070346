"""The layers of the networks that find a grid and read a board."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional

from sweepctl_plugins.vision.general.views import FACTS, MINIATURE, OUTSIDE, Mark

WIDTH = 96
"""How many numbers describe a cell."""

_HEADS = 4


def grid_network() -> Any:
    """From a picture's edges to where in its cell each part lies."""
    return nn.Sequential(
        *_conv(2, 16, 4, 2),
        *_conv(16, 24, 4, 2),
        *_conv(24, 24, 3),
        *_conv(24, 24, 3, spread=2),
        *_conv(24, 24, 3),
        nn.Conv2d(24, 4, 1),
    )


class TileNetwork(nn.Module):
    """Describes each tile in `WIDTH` numbers, and adds the logits of its `Mark`."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *_conv(4, 24, 4, 2),
            *_conv(24, 48, 3, 2),
            *_conv(48, 48, 3),
            *_conv(48, 96, 3, 2),
            nn.Flatten(),
            nn.Linear(96 * 3 * 3, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, WIDTH + len(Mark)),
        )

    def forward(self, views: Any) -> Any:
        return self.layers(views)


class BoardNetwork(nn.Module):
    """From every tile's description to the logits of what each cell is, by row and column."""

    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(WIDTH + FACTS + _HEADS - 1, WIDTH)
        self.blocks = nn.ModuleList(_Block(attends) for attends in (False, True, False, True, True))
        self.exit = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, OUTSIDE + 1))
        sides = torch.arange(3 * MINIATURE**2) // 3 % MINIATURE
        self.register_buffer("sides", ((sides < 2) | (sides >= MINIATURE - 2)).float())

    def forward(self, described: Any, miniatures: Any) -> Any:
        """`described` has the tile network's numbers and then the facts, by row and column."""
        likeness = self._likeness(miniatures)
        twins = torch.log(torch.exp(likeness[:-1]).sum(dim=2)).transpose(0, 1) / 3
        cells = self.entry(torch.cat([described, _as_grid(twins, described)], dim=2))
        for block in self.blocks:
            cells = block(cells, likeness)
        return self.exit(cells)

    def _likeness(self, miniatures: Any) -> Any:
        """For each head of attention, the log of how much each cell looks like each other.

        Whether a bare tile is covered often shows only on a twin of it far away, so three heads
        start out looking at twins: exact ones, near ones, and those with the same ground.
        """
        centred = miniatures - miniatures.mean(dim=0, keepdim=True)
        whole = _squared_distances(centred)
        ground = 2 * _squared_distances(centred * self.sides)
        gaps = torch.stack([whole / 3, whole / 40, ground / 10, whole * 0])
        return -2 * torch.log(1 + gaps)


class _Block(nn.Module):
    """Lets each cell hear from its neighbours, its row and column, and perhaps every cell."""

    def __init__(self, attends: bool) -> None:
        super().__init__()
        self.attention = _Attention() if attends else None
        self.norm = nn.LayerNorm(WIDTH)
        self.neighbours = nn.Conv2d(WIDTH, WIDTH, 3, padding=1, groups=WIDTH)
        self.row = nn.Linear(WIDTH, WIDTH, bias=False)
        self.column = nn.Linear(WIDTH, WIDTH, bias=False)
        self.mix = nn.Sequential(
            nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, cells: Any, likeness: Any) -> Any:
        if self.attention:
            cells = cells + _as_grid(self.attention(cells.reshape(-1, WIDTH), likeness), cells)
        own = self.norm(cells)
        near = self.neighbours(own[None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)[0]
        lines = self.row(own.mean(dim=1, keepdim=True)) + self.column(own.mean(dim=0, keepdim=True))
        return cells + self.mix(own + near + lines)


class _Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.parts = nn.Linear(WIDTH, 3 * WIDTH)
        self.exit = nn.Linear(WIDTH, WIDTH)

    def forward(self, cells: Any, likeness: Any) -> Any:
        parts = self.parts(self.norm(cells)).reshape(1, -1, 3 * _HEADS, WIDTH // _HEADS)
        query, key, value = parts.transpose(1, 2).split(_HEADS, dim=1)
        heard = functional.scaled_dot_product_attention(query, key, value, likeness[None])
        return self.exit(heard.transpose(1, 2).reshape(-1, WIDTH))


def _as_grid(cells: Any, like: Any) -> Any:
    return cells.reshape(like.shape[0], like.shape[1], cells.shape[1])


def _squared_distances(rows: Any) -> Any:
    """The mean squared difference between each pair of miniatures."""
    squares = (rows * rows).sum(dim=1, keepdim=True)
    sums = squares + squares.transpose(0, 1) - 2 * rows @ rows.transpose(0, 1)
    return torch.relu(sums) / (3 * MINIATURE**2)


def _conv(before: int, after: int, size: int, stride: int = 1, spread: int = 1) -> list[Any]:
    padding = spread * ((size - 1) // 2)
    conv = nn.Conv2d(before, after, size, stride, padding, spread, bias=False)
    return [conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]
