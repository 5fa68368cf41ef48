"""A bot for either game that speaks the bot protocol. It stops when it may, and otherwise moves at random.

tilesleuth arena davinci "cmd:python examples/my_bot.py" novice
"""

import json
import random
import sys

for line in sys.stdin:
    request = json.loads(line)  # also has "seat" and "record"
    legal = request["legal"]
    move = "stop" if "stop" in legal else random.Random(line).choice(legal)
    print(json.dumps({"move": move}), flush=True)
