# Each target sets up what it needs in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

VENDOR := src/tilesleuth/web/vendor

API_TYPES := src/tilesleuth/web/js/api.d.ts
GENERATE_TYPES := $(BIN)/python -m tilesleuth.server | npx openapi-typescript \
	--root-types --root-types-no-schema-prefix --default-non-nullable=false \
	| sed '$$a export as namespace Api;'

.PHONY: run test test-slow lint wheels types bench vendor

run: .venv/has-base
	@$(BIN)/tilesleuth serve $(ARGS)

test: MARKS := not slow
test-slow: MARKS := slow
test test-slow: .venv/has-test
	@if command -v npm > /dev/null; then $(MAKE) --no-print-directory -s node_modules; fi
	$(BIN)/pytest -n auto --dist worksteal -rfEs -m "$(MARKS)"

lint: .venv/has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(GENERATE_TYPES) | diff -u $(API_TYPES) - || { echo "The pages' types are out of date: run 'make types'."; exit 1; }
	npx tsc
	npx tsc -p tsconfig.worker.json
	npx biome ci --colors=off
	node .ci/browser-support/index.js src/tilesleuth/web

# Checks that the systems and Pythons that the README names can install from wheels.
wheels: .venv/has-lint
	$(BIN)/python .ci/wheels.py

# Generates the pages' types from the server's OpenAPI description.
types: .venv/has-base node_modules
	$(GENERATE_TYPES) > $(API_TYPES)

bench: .venv/has-bench
	$(BIN)/python -m benchmarks.random_play
	$(BIN)/python -m benchmarks.environments
	$(BIN)/python -m benchmarks.export
	$(BIN)/python -m benchmarks.exploit_gap
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.busy_server
	$(BIN)/python -m benchmarks.players
	$(BIN)/python -m benchmarks.swiss
	$(BIN)/python -m benchmarks.first_turns
	$(BIN)/python -m benchmarks.odds
	$(BIN)/python -m benchmarks.costliest
	$(BIN)/python -m benchmarks.puzzles
	$(BIN)/python -m benchmarks.reviews
	$(BIN)/python -m benchmarks.targets
	$(BIN)/python -m benchmarks.strength
	$(BIN)/python -m benchmarks.margins --game davinci
	$(BIN)/python -m benchmarks.margins --game code777
	$(BIN)/python -m benchmarks.calibration --game davinci
	$(BIN)/python -m benchmarks.calibration --game code777 --effort 10 --share 0.02

# Copies Preact from the version in package.json, so that the pages need no build and no other host.
vendor: node_modules
	sed '/sourceMappingURL/d' node_modules/preact/dist/preact.module.js > $(VENDOR)/preact.js
	sed '/sourceMappingURL/d; s|from"preact"|from"./preact.js"|' node_modules/preact/hooks/dist/hooks.module.js > $(VENDOR)/hooks.js
	cp node_modules/preact/LICENSE $(VENDOR)/LICENSE

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/has-base: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing tilesleuth into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/has-%: .venv/has-base
	@echo "Installing the '$*' tools into .venv ..."
	@$(INSTALL) -e '.[$*]'
	@touch $@
