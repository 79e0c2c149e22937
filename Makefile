BIN := .venv/bin
UV := $(or $(shell command -v uv),.tools/bin/uv)
DATA ?= ../shared/data

export RASA_TELEMETRY_ENABLED := false
export TF_CPP_MIN_LOG_LEVEL := 3

.PHONY: run shell setup test lint bench lock

run: setup
	@exec $(BIN)/xiaoda run $(ARGS)

shell: setup
	@exec $(BIN)/xiaoda shell

setup: .venv/installed

test: lint
	$(BIN)/xiaoda train
	$(BIN)/python -m xiaoda.serving.quietly rasa test --fail-on-prediction-errors --no-plot --quiet
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m benchmarks $(DATA) $(PARTS)

lock: | $(UV)
	echo '# The tested versions, used as constraints. `make lock` writes this file.' > .lock.part
	$(UV) pip compile pyproject.toml --extra dev --no-header --no-annotate --quiet >> .lock.part
	mv .lock.part requirements.lock

.venv/installed: pyproject.toml requirements.lock | $(UV)
	@echo "Installing Python 3.10 and the packages into .venv..."
	@test -x $(BIN)/python || $(UV) venv --quiet --clear .venv || { \
		echo "Could not get Python 3.10. Install it (pyenv install 3.10, or conda), or set" \
			"UV_PYTHON_INSTALL_MIRROR to a mirror, and run make again." >&2; exit 1; }
	@$(UV) pip install --quiet --python $(BIN)/python --compile-bytecode \
		--constraints requirements.lock --editable '.[dev]' || { \
		echo "Could not install the packages. Check the network and that 10 GB of disk is free, or" \
			"set UV_DEFAULT_INDEX to a PyPI mirror, and run make again." >&2; exit 1; }
	@# `rasa test` looks for stories in every folder below, and would run Rasa's own samples.
	@rm -rf .venv/lib/*/site-packages/rasa/cli/initial_project/tests
	@touch $@

# Made from another folder: here, pyenv would insist on a 3.10 that may not be there yet.
.tools/bin/uv:
	@(cd / && python3 -m venv "$(CURDIR)/.tools") && .tools/bin/pip install --quiet uv || { \
		echo "Could not install uv. Install python3-venv, or uv itself; behind a slow network," \
			"set PIP_INDEX_URL to a PyPI mirror. Then run make again." >&2; exit 1; }
