# Each target sets up what it needs in .venv.
PYTHON ?= $(firstword $(foreach name,python3.11 python3 python,$(shell $(name) -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' 2>/dev/null)))
# mitmproxy needs Python 3.12.
PEER_PYTHON ?= python3.12
# `make test NER=no` leaves out PyTorch and the model, and their tests then skip.
NER ?= yes
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint node-packages bench constraints clean

demo: .venv/base
	$(BIN)/leakward demo --html build/demo.html

test: .venv/dev $(if $(filter no,$(NER)),,.venv/ner)
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -q -n auto --maxprocesses 8
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report --fail-under 0

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# For the tests of Node's clients, which skip without them.
node-packages:
	npm install --prefix tests/support/node --no-package-lock --ignore-scripts --no-audit --no-fund --silent

bench: .venv/dev .venv-mitmproxy/ready
	$(BIN)/python benchmarks/recorder.py .venv-mitmproxy/bin/mitmdump

# Pins the newest versions that pyproject.toml allows. PyTorch keeps its pin, which is raised by hand, and loses
# the name of its build, so that a CPU build and any other both fit.
constraints:
	$(PYTHON) -m venv --clear build/newest
	build/newest/bin/python -m pip install --quiet --editable '.[dev,ner]' $(shell grep '^torch==' constraints.txt)
	build/newest/bin/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt

clean:
	rm -rf .venv .venv-mitmproxy build dist

.venv/created:
	$(if $(PYTHON),,$(error Python 3.11 or newer was not found. Name one with PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv
	touch $@

.venv/base: pyproject.toml constraints.txt .venv/created
	$(INSTALL) --constraint constraints.txt --editable .
	touch $@

.venv/dev: pyproject.toml constraints.txt .venv/created
	$(INSTALL) --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/base

# The tests have no network, so the default model is fetched here.
.venv/ner: .venv/dev src/leakward/detection/ner/source.py
	$(INSTALL) --constraint constraints.txt --editable '.[ner]'
	$(BIN)/python -m leakward.detection.ner
	touch $@

.venv-mitmproxy/ready:
	$(PEER_PYTHON) -m venv .venv-mitmproxy
	.venv-mitmproxy/bin/python -m pip install --quiet 'mitmproxy==12.*'
	touch $@
