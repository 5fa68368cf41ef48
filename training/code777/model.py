"""The engine's networks in PyTorch, and the losses that train them."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tilesleuth.code777.engine.networks import NETWORKS, VALUE, Networks
from tilesleuth.code777.engine.policy import MAX_OPTIONS
from training.code777.games import Experience

PPO_CLIP = 0.2
NEVER = -1e4
"""The score of an option or a seat that is not there."""


class Model(nn.Module):
    """`Networks`, with a parameter for each of its fields."""

    def __init__(self, start: Networks) -> None:
        super().__init__()
        for name in Networks.dtype.names:
            self.register_parameter(name, nn.Parameter(torch.tensor(start[name])))

    def randomise(self) -> None:
        """Give the hidden layers random weights. While the last layer is zero, that changes no output."""
        with torch.no_grad():
            self.first.normal_(0, 0.2)
            self.second.normal_(0, 0.15)

    def forward(self, which: int, inputs: Tensor) -> Tensor:
        first = torch.relu(inputs @ self.first[which] + self.first_bias[which])
        second = torch.relu(first @ self.second[which] + self.second_bias[which])
        return second @ self.last[which] + inputs @ self.direct[which] + self.bias[which]

    def arrays(self) -> dict[str, Any]:
        return {name: parameter.detach().numpy() for name, parameter in self.named_parameters()}


def _field(records: Any, name: str) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(records[name]))


def value_loss(model: Model, situations: Any) -> Tensor:
    """The cross-entropy between the value network's chances and their targets."""
    is_in = _field(situations, "chances") > 0
    scores = torch.full(is_in.shape, NEVER).masked_scatter(
        is_in, model(VALUE, _field(situations, "inputs")[is_in])
    )
    return -(_field(situations, "target") * scores.log_softmax(1)).sum(1).mean()


def curve_loss(model: Model, sightings: Any) -> Tensor:
    """How badly the curve foretells the learner's calls."""
    log_odds = (_field(sightings, "features") @ model.curve * _field(sightings, "terms")).sum(1)
    return nn.functional.binary_cross_entropy_with_logits(log_odds, _field(sightings, "has_called").float())


def policy_loss(model: Model, experience: Experience, decisions: Any, entropy_bonus: float) -> Tensor:
    """PPO's clipped loss. An advantage is in winning chances, and is not rescaled."""
    at = decisions["situation"], decisions["seat"]
    advantages = experience.situations["target"][at] - experience.situations["chances"][at]
    loss = torch.zeros(())
    for phase in range(NETWORKS - 1):
        is_in_phase = decisions["phase"] == phase
        if not is_in_phase.any():
            continue
        some, advantage = decisions[is_in_phase], torch.from_numpy(advantages[is_in_phase])
        log_chances = log_chances_of(model, phase, experience, some)
        ratio = log_chances[torch.arange(len(some)), _field(some, "picked")].exp() / _field(some, "chance")
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - PPO_CLIP, 1 + PPO_CLIP) * advantage)
        entropy = -(log_chances.exp() * log_chances).sum(1)
        loss = loss - (gain + entropy_bonus * entropy).sum()
    return loss / len(decisions)


def log_chances_of(model: Model, phase: int, experience: Experience, decisions: Any) -> Tensor:
    """For each decision, the logarithm of the chance of each option, as `weigh_options` finds it."""
    options = np.arange(MAX_OPTIONS)
    is_offered = options < decisions["count"][:, None]
    is_scored = is_offered & (options >= decisions["has_pass"][:, None])
    inputs = torch.from_numpy(experience.rows[(decisions["first_row"][:, None] + options)[is_scored]])
    scores = torch.from_numpy(np.where(is_offered, 0, NEVER).astype(np.float32))
    return scores.masked_scatter(torch.from_numpy(is_scored), model(phase, inputs)).log_softmax(1)
