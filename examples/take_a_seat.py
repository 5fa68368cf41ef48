"""Make a table on a running server, and play it to the end with random moves.

python examples/take_a_seat.py http://127.0.0.1:7770
"""

import json
import random
import sys
import uuid
from urllib.request import Request, urlopen

from websockets.sync.client import connect

server = sys.argv[1]
wish = {"game": "davinci", "name": "My program", "bots": ["medium"], "start": True}
with urlopen(
    Request(f"{server}/api/tables", json.dumps(wish).encode(), {"Content-Type": "application/json"})
) as reply:
    seat = json.load(reply)
print(f"Watch at {server}/t/{seat['code']}", flush=True)

with connect(f"{server.replace('http', 'ws', 1)}/api/tables/{seat['code']}/socket") as socket:
    socket.send(json.dumps({"type": "hello", "token": seat["token"]}))
    answered = None
    for text in socket:
        message = json.loads(text)
        if "error" in message:
            sys.exit(message["error"]["message"])
        if message["type"] != "state":
            continue
        if message["status"] == "over":
            print(f"P{message['position']['winner'] + 1} won.")
            break
        if message["legal"] and message["step"] != answered:
            answered, move = message["step"], random.choice(message["legal"])
            socket.send(json.dumps({"type": "move", "id": uuid.uuid4().hex, "step": answered, "move": move}))
