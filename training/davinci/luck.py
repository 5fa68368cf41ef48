"""Control variates for the luck of a guess.

Whether a guess hits moves the winning chances far more than the choice of that guess does. Small networks learn what a
hit is worth, and that, times the hit less its chance, is taken out of each step. Its mean is 0, so only noise goes.
"""

import numpy as np
import torch
from torch import Tensor, nn

from tilesleuth.davinci.engine.features import CHANCE, PRIVATE_FEATURES
from tilesleuth.davinci.engine.options import PUBLIC_FEATURES
from tilesleuth.davinci.engine.position import GUESS, MAX_PLAYERS
from tilesleuth.davinci.engine.value import VALUE_INPUTS
from training.davinci.games import Experience
from training.davinci.model import layers_of

RATE, STEPS = 0.002, 4


class Luck(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.by_truth = layers_of(VALUE_INPUTS, 32, 16, MAX_PLAYERS + 1)
        """What a hit is worth to each seat, and what it is worth to the mover to be likelier to hit than it thinks."""
        self.by_view = layers_of(PUBLIC_FEATURES + PRIVATE_FEATURES, 32, 16, 1)
        """What a hit of the chosen guess is worth to the mover. It is told only what the mover knows."""
        self._optimiser = torch.optim.Adam(self.parameters(), RATE, fused=True)

    def take_out(self, steps: Tensor, experience: Experience) -> tuple[Tensor, Tensor]:
        """The ``steps[decision, place]`` without their luck, and then learn from them.

        The first result also lacks what the mover's choice did to its chance of a hit, so it serves for later steps
        and for values. The second has the mover's own step, in which that is kept.
        """
        (guesses,) = np.nonzero(experience.decisions["phase"] == GUESS)
        of_all, own = steps.clone(), steps[:, 0].clone()
        with torch.no_grad():
            of_all[guesses], own[guesses] = self._residuals(steps, experience, guesses)
        for step in range(STEPS):
            loss = sum(
                each.square().sum() for each in self._residuals(steps, experience, guesses[step::STEPS])
            )
            self._optimiser.zero_grad()
            loss.backward()
            self._optimiser.step()
        return of_all, own

    def _residuals(self, steps: Tensor, experience: Experience, guesses: np.ndarray) -> tuple[Tensor, Tensor]:
        decisions = experience.decisions[guesses]
        hit, true, believed, is_lesson = (
            torch.from_numpy(each.astype(np.float32))
            for each in (
                decisions["hit"],
                decisions["true_hit_chance"],
                decisions["believed_hit_chance"],
                decisions["options"] > 0,
            )
        )
        chosen = np.where(decisions["options"] > 0, decisions["first_option"] + decisions["chosen"], 0)
        public, private = (torch.from_numpy(each[chosen]) for each in (experience.public, experience.private))
        worth = self.by_truth(torch.from_numpy(experience.value_inputs[guesses]))
        own_worth = self.by_view(torch.hstack([public, private]))[:, 0]
        # The seats' chances sum to 1, so what a hit gives to some it must take from the others.
        is_in = torch.from_numpy(decisions["order"] >= 0)
        mean = (worth[:, :-1] * is_in).sum(dim=1, keepdim=True) / is_in.sum(dim=1, keepdim=True)
        of_all = steps[guesses] - (worth[:, :-1] - mean) * is_in * (hit - true)[:, None]
        own = steps[guesses, 0] - own_worth * (hit - private[:, CHANCE]) + worth[:, -1] * (true - believed)
        return of_all, own * is_lesson
