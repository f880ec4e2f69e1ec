PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# One more than there are cores, since many tests wait for another program.
JOBS ?= $(shell $(PYTHON) -c "import os; print(os.cpu_count() + 1)")
DEMO := XDG_CACHE_HOME="$(CURDIR)/.demo/cache" $(BIN)/reconcile --state desired-state --home .demo/home --offline

.PHONY: demo test soak lint tools train bench bench-year bench-proxy bench-fleet bench-tasks clean

demo: $(VENV)/.product  ## Plan, apply and plan again, into a scratch home
	rm -rf .demo
	$(DEMO) --plan
	$(DEMO) --apply
	$(DEMO) --plan --exit-code

test: $(VENV)/.dev  ## Tests whose prerequisites are missing skip; `make tools` installs them
	$(if $(wildcard .tools),RECONCILE_TEST_TOOLS="$${RECONCILE_TEST_TOOLS:-$(CURDIR)/.tools}") \
		$(BIN)/pytest --numprocesses $(JOBS) --dist loadfile --no-loadscope-reorder $(ARGS)

soak: $(VENV)/.dev  ## A kill at every step, and then 10,000 seeded faults, in about an hour on two cores
	RECONCILE_TEST_EVERY_STEP=1 $(BIN)/pytest --numprocesses auto tests/contract/test_kills.py tests/faults tests/targets
	$(BIN)/python -m tests.soak $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

tools: $(VENV)/.dev  ## Hermes, Claude Code, Codex, a container engine, Chromium and the checkers, into .tools
	TOOLS="$${RECONCILE_TEST_TOOLS:-$(CURDIR)/.tools}" PYTHON="$(abspath $(BIN))/python" UV="$(abspath $(BIN))/uv" \
		bash .ci/tools

train: $(VENV)/.product  ## The classifier's weights, from the passages and the pinned corpus, in about two minutes
	$(BIN)/python -m pip install --quiet --editable '.[train]'
	$(BIN)/python -m benchmarks.audit.train .corpus

bench: $(VENV)/.dev  ## Speed beside pollen and APM; SKILLS=a clone of google/skills
	$(BIN)/python -m benchmarks.speed $(if $(SKILLS),--skills "$(SKILLS)") $(ARGS)

bench-year: $(VENV)/.dev  ## Disk use over 2,000 applies, and old pins in a long history; AGAINST=another reconcile
	$(BIN)/python -m benchmarks.year $(if $(AGAINST),--against "$(AGAINST)") $(ARGS)

bench-proxy: $(VENV)/.dev  ## What the proxy adds to a call of an MCP server
	$(BIN)/python -m benchmarks.proxy

bench-fleet: $(VENV)/.dev  ## Reading 10,000 reports, and the load of a host on a Git server
	$(BIN)/python -m benchmarks.fleet $(ARGS)

bench-tasks: $(VENV)/.dev  ## Listing, totals and starting a task, with 1,000 and 100,000 stored tasks
	$(BIN)/python -m benchmarks.tasks

clean:
	rm -rf $(VENV) .tools .corpus .demo build dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.product
