PYTHON ?= python3
BIN := .venv/bin

.PHONY: site serve test lint bench clean

site: .venv/has-site
	$(BIN)/mazesite build

serve: .venv/has-site
	$(BIN)/mazesite serve

test: .venv/has-test
	$(BIN)/pytest -q -n auto

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

clean: .venv/has-site
	$(BIN)/mazesite clean

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-site: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	$(BIN)/python -m compileall -q site_builder
	touch $@

.venv/has-%: .venv/has-site
	$(BIN)/pip install -q -c constraints.txt -e '.[$*]'
	touch $@
