PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test check benchmark-tools

demo: .venv/demo
	$(BIN)/solitaire-bot demo $(ARGS)

run: .venv/bot
	$(BIN)/solitaire-bot run

test: .venv/dev
	$(BIN)/pytest -n 2 $(ARGS)

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark-tools: .venv/dev .venv/benchmark

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/bot: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/demo .venv/dev .venv/benchmark: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install -q -c constraints.txt -e '.[$(@F)]'
	@touch $@
