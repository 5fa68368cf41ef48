"""Proximal policy optimisation with an entropy bonus, on the advantages that the network of winning chances gives."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from tilesleuth.core.arrays import Floats32, Ints
from tilesleuth.davinci.engine.position import MAX_PLAYERS
from training.davinci.games import NOBODY, Experience
from training.davinci.luck import Luck
from training.davinci.model import Model

POLICY_LAMBDA, VALUE_LAMBDA = 0.5, 0.8
"""The share of each later step's surprise in a return. Leaning on the network keeps most luck out of the advantages."""
CLIP = 0.2
EPOCHS, BATCHES = 2, 6
"""Each decision is used once in each epoch, in one of this many steps."""


def surprises(chances: Floats32, experience: Experience) -> Floats32:
    """By how much the ``chances[decision, seat]`` of winning change from each decision to the next, or to the end."""
    results = np.eye(MAX_PLAYERS, dtype=np.float32)[experience.winners[experience.decisions["game"]]]
    return np.where(_is_last(experience), results, np.roll(chances, -1, axis=0)) - chances


def later_sums(steps: Floats32, experience: Experience, weight: float) -> Floats32:
    """For each decision, the sum of the later ``steps`` of its game, each ``weight`` times less than the one before."""
    kept, total = np.float32(weight) * ~_is_last(experience), np.zeros_like(steps)
    for _ in range(30):
        total = kept * np.roll(steps + total, -1, axis=0)
    return total


def _is_last(experience: Experience) -> NDArray[np.bool_]:
    games = experience.decisions["game"]
    return np.append(games[1:] != games[:-1], True)[:, None]


class Learner:
    def __init__(self, model: Model) -> None:
        self.model, self.luck = model, Luck()
        self.optimiser = torch.optim.AdamW(
            model.parameters(), betas=(0.9, 0.995), weight_decay=0.01, fused=True
        )
        self.rng = np.random.default_rng(0)

    def learn(self, experience: Experience, rate: float, entropy_bonus: float | None) -> None:
        """Improve the model on some games. With no ``entropy_bonus``, only its winning chances.

        The bonus is in wins for each nat, so the policy tends to one that plays a move e times less often for each
        ``entropy_bonus`` of winning chance that it loses.
        """
        decisions, inputs = experience.decisions, torch.from_numpy(experience.value_inputs)
        order = torch.from_numpy(decisions["order"].copy())
        is_out, seats = order == NOBODY, order.clamp(min=0)

        def log_chances(batch: Tensor | slice) -> Tensor:
            return self.model.value(inputs[batch]).masked_fill(is_out[batch], -30).log_softmax(dim=1)

        def by_seat(by_place: Tensor) -> Floats32:
            return torch.zeros(order.shape).scatter_add(1, seats, by_place * ~is_out).numpy()

        def by_place(of_seats: Floats32) -> Tensor:
            return torch.from_numpy(of_seats).gather(1, seats) * ~is_out

        with torch.no_grad():
            chances = log_chances(slice(None)).exp()
        steps, own_steps = self.luck.take_out(by_place(surprises(by_seat(chances), experience)), experience)
        targets = chances + steps + by_place(later_sums(by_seat(steps), experience, VALUE_LAMBDA))
        advantages = own_steps + by_place(later_sums(by_seat(steps), experience, POLICY_LAMBDA))[:, 0]

        self.optimiser.param_groups[0]["lr"] = rate
        shuffled = np.concatenate([self.rng.permutation(len(decisions)) for _ in range(EPOCHS)])
        for batch in map(np.unique, np.array_split(shuffled, EPOCHS * BATCHES)):
            indices = torch.from_numpy(batch)
            loss = -(targets[indices] * ~is_out[indices] * log_chances(indices)).sum()
            lessons = batch[decisions["options"][batch] > 0]
            for phase in np.unique(decisions["phase"][lessons]) if entropy_bonus is not None else ():
                some = lessons[decisions["phase"][lessons] == phase]
                loss += self._policy_loss(experience, some, phase, advantages[some], entropy_bonus)
            self.optimiser.zero_grad()
            (loss / len(batch)).backward()
            self.optimiser.step()

    def check_copy(self, experience: Experience) -> None:
        """Raise unless the model gives the chances with which the compiled policy has played these games."""
        decisions = experience.decisions
        for phase in np.unique(decisions["phase"][decisions["options"] > 0]):
            (lessons,) = np.nonzero((decisions["phase"] == phase) & (decisions["options"] > 0))
            _, ratios = self._log_chances(experience, lessons, phase)
            torch.testing.assert_close(ratios, torch.ones_like(ratios), rtol=0, atol=0.02)

    def _policy_loss(
        self, experience: Experience, lessons: Ints, phase: int, advantages: Tensor, entropy_bonus: float
    ) -> Tensor:
        logs, ratios = self._log_chances(experience, lessons, phase)
        gains = torch.minimum(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
        return entropy_bonus * (logs.exp() * logs).sum() - gains.sum()

    def _log_chances(self, experience: Experience, lessons: Ints, phase: int) -> tuple[Tensor, Tensor]:
        """The model's ``logs[lesson, option]``, and its chance of each chosen option over that at the time."""
        decisions = experience.decisions[lessons]
        columns = np.arange(decisions["options"].max())
        exists = columns < decisions["options"][:, None]
        options = (decisions["first_option"][:, None] + columns)[exists]
        public, private = (
            torch.from_numpy(each[options]) for each in (experience.public, experience.private)
        )
        scores = self.model.policies[phase](public, private)
        logs = (
            torch.full(exists.shape, -1e4).masked_scatter(torch.from_numpy(exists), scores).log_softmax(dim=1)
        )
        chosen = logs[torch.arange(len(lessons)), torch.from_numpy(decisions["chosen"].copy())]
        return logs, chosen.exp() / torch.from_numpy(decisions["chance"].astype(np.float32))
