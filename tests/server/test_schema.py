"""Schemathesis sends what the OpenAPI description suggests, good and bad."""

import subprocess
import sys

from tests.server.harness import TOKENS, on_both_databases, seed_table
from tests.server.test_tables import davinci_game

AT_A_REAL_TABLE = """
[[operations]]
include-path-regex = "code"
parameters = { code = "SEEDED", number = 1 }
"""


@on_both_databases
def test_no_request_causes_a_server_error(serve, database, tmp_path):
    finished = davinci_game("P1 holds B1; P2 holds B0; P1 draws W4; P1 places 2; P1 guesses P2 1 0 hit")
    seed_table(database, finished)
    (tmp_path / "schemathesis.toml").write_text("" if "://" in database else AT_A_REAL_TABLE)
    server = serve(table_rate=1e6)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"http://{server.address}/api/openapi.json"]
    command += ["--checks=not_a_server_error", "--max-examples=15", "--seed=1", "--phases=coverage,fuzzing"]
    command += ["--suppress-health-check=all", "--header", f"Authorization: Bearer {TOKENS[0]}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert server.metric('tilesleuth_refusals_total{code="malformed"}') > 20
