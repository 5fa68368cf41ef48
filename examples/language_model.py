"""Put a small model from Hugging Face through the puzzles and through games. It needs `pip install torch transformers`.

python examples/language_model.py > replies.jsonl
tilesleuth puzzle --score replies.jsonl
tilesleuth arena davinci py:examples.language_model:bot random --games 4 --keep-bots --workers 1 --timeout 120
"""

import json
import os
from collections.abc import Callable

from transformers import pipeline

from tilesleuth.research import LanguageBot, puzzle_set

MODEL = os.environ.get("MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")
LONGEST_REPLY = int(os.environ.get("TOKENS", "24"))


def load() -> Callable[[str], str]:
    generate = pipeline("text-generation", MODEL, dtype="float32")

    def ask(prompt: str) -> str:
        (result,) = generate(
            [{"role": "user", "content": prompt}], max_new_tokens=LONGEST_REPLY, do_sample=False
        )
        return result["generated_text"][-1]["content"]

    return ask


def bot(seed: int) -> LanguageBot:
    return LanguageBot(load(), retries=1, seed=seed, most_events=10)


if __name__ == "__main__":
    ask = load()
    for puzzle in puzzle_set("core-1"):
        print(json.dumps(puzzle | {"reply": ask(puzzle["prompt"])}), flush=True)
