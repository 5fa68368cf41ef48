"""``python -m tilesleuth.server`` prints the OpenAPI description, from which ``make types`` makes the pages' types."""

import json

from tilesleuth.server.app import create_app
from tilesleuth.server.settings import Settings

print(json.dumps(create_app(Settings(":memory:")).openapi(), indent=2))
