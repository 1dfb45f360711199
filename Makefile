PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run activity test test-browser test-unpinned check benchmark-tools

demo: .venv/demo
	$(BIN)/solitaire-bot demo $(ARGS)

run: .venv/bot
	$(BIN)/solitaire-bot run

activity: web/page/discord-sdk.js

# The tests' many processes share compiled code, and keep their databases in memory where they can.
# None dials out, so none spends its start reading the system's certificates.
test: export PYTHONDONTWRITEBYTECODE :=
test: export PYTEST_DEBUG_TEMPROOT ?= $(wildcard /dev/shm)
test: .venv/dev
	SSL_CERT_FILE=/dev/null $(BIN)/pytest -n 4 --maxschedchunk 1 $(ARGS)

test-browser: .venv/dev .venv/browser activity
	$(BIN)/pytest -n 2 tests/browser $(ARGS)

# This installs the extras as a newcomer does, at their newest versions, and starts the demo on them.
test-unpinned: .venv/dev
	$(PYTHON) -m venv --clear .venv/unpinned
	.venv/unpinned/bin/pip install -q '.[demo,postgres]'
	DEMO_PYTHON=$(CURDIR)/.venv/unpinned/bin/python $(BIN)/pytest tests/process/test_demo.py

check: .venv/dev web/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.catalogues
	cd web && npm run --silent check

benchmark-tools: .venv/dev .venv/benchmark

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/bot: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/demo .venv/dev .venv/browser .venv/benchmark: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -q -c constraints.txt -e '.[$(@F)]'
	@touch $@

web/node_modules/.installed: web/package.json
	cd web && npm install --silent --ignore-scripts
	@touch $@

web/page/discord-sdk.js: web/discord-sdk.js web/node_modules/.installed
	cd web && npm run --silent activity
