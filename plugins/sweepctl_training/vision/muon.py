"""The Muon optimiser, with AdamW for the weights that are no matrix.

PyTorch's own Muon works in bfloat16, which most processors are very slow at.
"""

from typing import Any

import torch

_MOMENTUM = 0.95
_DECAY = 0.03
_LEAST_SIDE = 24  # of a matrix; the first and last layers are narrower, and do better with AdamW


class Muon:
    """Moves each matrix along its gradient, with every direction of that made equally strong."""

    def __init__(self, network: Any) -> None:
        self._network = network
        self._matrices = [each for each in network.parameters() if _is_matrix(each)]
        self._momenta = [torch.zeros_like(each) for each in self._matrices]
        others = [each for each in network.parameters() if not _is_matrix(each)]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0, foreach=True)

    def step(self, rate: float) -> None:
        """Apply the gradients, and clear them."""
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            ahead = matrix.grad.lerp(momentum, _MOMENTUM).reshape(len(matrix), -1)
            # This scale makes a step about as long as AdamW's.
            change = _orthogonal(ahead) * 0.2 * max(ahead.shape) ** 0.5
            matrix.data.mul_(1 - rate * _DECAY).sub_(change.reshape(matrix.shape), alpha=rate)
        self._network.zero_grad()


def _is_matrix(weights: Any) -> bool:
    return bool(weights.dim() > 1 and min(len(weights), weights[0].numel()) >= _LEAST_SIDE)


def _orthogonal(matrix: Any) -> Any:
    """Nearly the closest orthogonal matrix, by five steps of Newton and Schulz's iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        square = matrix @ matrix.T
        factor = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, factor, matrix, beta=3.4445)
    return matrix
