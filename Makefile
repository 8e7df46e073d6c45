PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-full lint

demo: .venv/installed
	$(BIN)/python examples/demo.py

test: .venv/installed
	$(BIN)/python -m pytest -q -m "not slow"

# The parts are independent, so `make -j2 test-full` runs two at a time. The longest come first.
SLOW_FOLDERS := rewriter commands models serving attribution
SLOW_PARTS := $(SLOW_FOLDERS:%=test-slow-%)
.PHONY: $(SLOW_PARTS) test-slow-others

test-full: test-beam $(SLOW_PARTS) test-slow-others

$(SLOW_PARTS): test-slow-%: .venv/installed-dev
	$(BIN)/python -m pytest -q -m slow tests/$*

test-slow-others: .venv/installed-dev
	$(BIN)/python -m pytest -q -m slow $(SLOW_FOLDERS:%=--ignore=tests/%)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[test]"
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[test,dev]"
	touch $@

include packaging.mk
