# Each target sets up what it needs in .venv. It needs Python 3.11 or later, and `lint` needs npm.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: site test lint

site: .venv/has-core
	$(BIN)/rulebook build --out site

test: .venv/has-test
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup

lint: .venv/has-test .venv/has-lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

node_modules/.installed: package.json
	npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/has-core
