"""Train MaskablePPO on Da Vinci Code, and then enter the arena. It needs `pip install sb3-contrib`.

python examples/maskable_ppo.py
tilesleuth arena davinci py:examples.maskable_ppo:Trained random --games 400 --keep-bots
"""

import argparse

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import tilesleuth.envs.gym  # noqa: F401 (It registers the environments.)
from tilesleuth.envs import PolicyBot, encoding_of

WEIGHTS = "maskable_ppo.zip"
torch.set_num_threads(1)  # The network is small, and the arena runs a process for each core.


class Trained(PolicyBot):
    encoding = encoding_of("davinci", odds=True, history=False)

    def __init__(self) -> None:
        self.model = MaskablePPO.load(WEIGHTS)

    def act(self, observation: np.ndarray, mask: np.ndarray) -> int:
        return int(self.model.predict(observation, action_masks=mask, deterministic=True)[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train MaskablePPO on Da Vinci Code.")
    parser.add_argument("--steps", type=int, default=100_000)
    settings = {"opponent": "random", "odds": True, "history": False}
    env = make_vec_env("tilesleuth/DaVinci-v0", 4, seed=0, env_kwargs=settings)
    MaskablePPO("MlpPolicy", env, n_steps=512, batch_size=256, seed=0, verbose=1).learn(
        parser.parse_args().steps
    ).save(WEIGHTS)
