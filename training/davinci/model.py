"""The engine's networks in PyTorch. `Model.networks` gives the same weights as the engine takes them."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from tilesleuth.davinci.engine import features
from tilesleuth.davinci.engine.features import PRIVATE_FEATURES
from tilesleuth.davinci.engine.networks import NO_CUTOFF, Networks
from tilesleuth.davinci.engine.options import PUBLIC_FEATURES
from tilesleuth.davinci.engine.policy import COEFFICIENTS, CONSTANT, DIRECT, OFFSETS, OUTPUTS, UNITS
from tilesleuth.davinci.engine.position import GUESS, MAX_PLAYERS, OVER, REVEAL
from tilesleuth.davinci.engine.value import VALUE_INPUTS

POLICY_WIDTHS, VALUE_WIDTHS = (64, 32), (128, 64)
GAIN = 4.0
"""Scores are this multiple of what the optimiser adjusts, since a sharp policy needs large ones."""


def layers_of(*widths: int) -> nn.Sequential:
    first, second, third = (nn.Linear(*pair) for pair in pairwise(widths))
    return nn.Sequential(first, nn.ReLU(inplace=True), second, nn.ReLU(inplace=True), third)


def _matrices(layers: nn.Sequential) -> list[Tensor]:
    return [torch.vstack([layer.weight.T, layer.bias]) for layer in layers[::2]]


def _load_matrices(layers: nn.Sequential, matrices: list[Tensor]) -> None:
    for layer, matrix in zip(layers[::2], matrices, strict=True):
        layer.weight.copy_(matrix[:-1].T)
        layer.bias.copy_(matrix[-1])


class Policy(nn.Module):
    """The policy of one phase."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = layers_of(PUBLIC_FEATURES, *POLICY_WIDTHS, COEFFICIENTS)
        self.mixing = nn.Parameter(torch.randn(UNITS, PRIVATE_FEATURES))
        self.gains = torch.full([COEFFICIENTS], GAIN)
        self.gains[OFFSETS:OUTPUTS] = 1
        with torch.no_grad():
            self.layers[-1].weight *= 0.1
            self.layers[-1].bias.zero_()
            self.layers[-1].bias[OFFSETS:OUTPUTS] = -0.3 * self.mixing.sum(dim=1)

    def forward(self, public: Tensor, private: Tensor) -> Tensor:
        """The score of each option."""
        direct, offsets, outputs, constant = (self.layers(public) * self.gains).tensor_split(
            [OFFSETS, OUTPUTS, CONSTANT], dim=1
        )
        units = torch.relu(offsets + private @ self.mixing.T)
        return constant[:, 0] + (direct * private + outputs * units).sum(dim=1)


class Model(nn.Module):
    """A policy for each phase, which at first guesses loosely by the odds, and the network of winning chances."""

    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.policies = nn.ModuleList(Policy() for _ in range(OVER))
        self.value = layers_of(VALUE_INPUTS, *VALUE_WIDTHS, MAX_PLAYERS)
        with torch.no_grad():
            for phase, feature, weight in [
                (GUESS, features.CHANCE, 6),
                (GUESS, features.RELATIVE_CHANCE, 2.5),
                (GUESS, features.IS_BLUFF, 0.5),
                (REVEAL, features.KNOWN, 4),
            ]:
                self.policies[phase].layers[-1].bias[DIRECT + feature] = weight / GAIN

    @torch.no_grad()
    def networks(self) -> Networks:
        first, second, third = map(
            torch.stack, zip(*(_matrices(p.layers) for p in self.policies), strict=True)
        )
        mixing = torch.stack([policy.mixing for policy in self.policies])
        tensors = first, second, third * self.policies[0].gains, mixing, *_matrices(self.value)
        return Networks(*(np.array(tensor.numpy(), order="C") for tensor in tensors), cutoff=NO_CUTOFF)

    @torch.no_grad()
    def load(self, networks: Networks) -> None:
        first, second, third, mixing, *value = map(torch.from_numpy, networks.weights().values())
        for phase, policy in enumerate(self.policies):
            _load_matrices(policy.layers, [first[phase], second[phase], third[phase] / policy.gains])
            policy.mixing.copy_(mixing[phase])
        _load_matrices(self.value, value)
