# Each target sets up what it needs in .venv. PYTHON must be 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint bench

run: .venv/has-base
	@$(BIN)/tilesleuth play davinci

test: .venv/has-test
	$(BIN)/pytest -n auto

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m benchmarks.random_play
	$(BIN)/python -m benchmarks.odds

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
