PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
export PYO3_PYTHON := $(BIN)/python

SOURCES := Cargo.toml Cargo.lock pyproject.toml $(wildcard build.rs) \
	$(shell find src python -type f ! -name '*.pyc' ! -name '*.so')

.PHONY: demo test lint bench clean

demo: $(VENV)/installed
	$(BIN)/python docs/demo.py

test: lint
	cargo test --locked
	$(BIN)/pytest

lint: $(VENV)/installed $(VENV)/tools
	cargo fmt --check
	cargo clippy --locked --all-targets --features python -- -D warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest sudoku_hint._core

# BENCH="solve rate" runs only those.
bench: $(VENV)/installed $(VENV)/peers
	$(BIN)/python tests/bench/run.py $(BENCH)

clean:
	rm -rf $(VENV) target tests/bench/peers/target

# Dependency groups need pip 25.1.
$(VENV)/created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet 'pip>=25.1'
	touch $@

$(VENV)/installed: $(VENV)/created $(SOURCES)
	@echo "Building and installing sudoku_hint. The first build takes a few minutes."
	$(BIN)/python -m pip install --quiet .
	touch $@

$(VENV)/tools: $(VENV)/created pyproject.toml
	$(BIN)/python -m pip install --quiet --group test --group lint
	touch $@

$(VENV)/peers: $(VENV)/created pyproject.toml
	$(BIN)/python -m pip install --quiet --group bench
	touch $@
