# Each target sets up what it needs in .venv.
PYTHON ?= $(firstword $(foreach name,python3.11 python3 python,$(shell $(name) -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' 2>/dev/null)))
# mitmproxy needs Python 3.12.
PEER_PYTHON ?= python3.12
# `make test NER=no` leaves out PyTorch and the model, and their tests then skip.
NER ?= yes
# So does `make test LITELLM=no` for the LiteLLM proxy.
LITELLM ?= yes
BIN := .venv/bin
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
INSTALL := $(BIN)/python $(PIP_INSTALL)

.PHONY: demo environments test lint node-packages bench bench-detection bench-gateway bench-monitor bench-scan bench-notebooks bench-audit bench-images bench-ai constraints clean

demo: .venv/base
	$(BIN)/leakward demo --html build/demo.html

# With `make -j`, they are set up side by side.
environments: .venv/dev $(if $(filter no,$(NER)),,.venv/ner) $(if $(filter no,$(LITELLM)),,.venv-litellm/ready)

test: environments
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -q -n auto --maxprocesses 8 --dist loadgroup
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

bench-detection: .venv/dev .venv-peers/ready
	$(BIN)/python benchmarks/detection $(DATA) --part held-out --peers .venv-peers/bin/python $(ARGS)

bench-gateway: .venv/dev
	$(BIN)/python benchmarks/gateway.py

bench-monitor: .venv/dev
	$(BIN)/python benchmarks/watch.py
	$(BIN)/python benchmarks/drift.py

bench-scan: .venv/dev .venv-semgrep/ready
	$(BIN)/python benchmarks/scan.py $(CODE) .venv-semgrep/bin/semgrep

bench-notebooks: .venv/dev .venv-leaklens/ready
	$(BIN)/python benchmarks/notebooks.py .venv-leaklens/bin/leaklens $(ARGS)

bench-audit: .venv/dev .venv-leaklens/ready
	$(BIN)/python benchmarks/audit.py .venv-leaklens/bin/leaklens

bench-images: .venv/dev
	$(BIN)/python benchmarks/images.py

bench-ai: .venv/dev
	$(BIN)/python -m benchmarks.hypotheses $(DATA)

# Pins the newest versions that pyproject.toml allows. PyTorch keeps its pin, which is raised by hand, and loses
# the name of its build, so that a CPU build and any other both fit.
constraints:
	$(PYTHON) -m venv --clear build/newest
	build/newest/bin/python -m pip install --quiet --editable '.[dev,ner]' $(shell grep '^torch==' constraints.txt)
	build/newest/bin/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt
	$(PYTHON) -m venv --clear build/newest
	build/newest/bin/python -m pip install --quiet --editable '.[litellm]' $$(grep '^coverage==' constraints.txt)
	build/newest/bin/python -m pip freeze --exclude-editable > constraints-litellm.txt

clean:
	rm -rf .venv .venv-* build dist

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

# LiteLLM caps many packages, so it does not share an environment with the other tests.
.venv-litellm/ready: pyproject.toml constraints-litellm.txt .venv/created
	$(BIN)/python -m venv .venv-litellm
	.venv-litellm/bin/python $(PIP_INSTALL) --constraint constraints-litellm.txt --editable '.[litellm]' coverage
	touch $@

.venv-peers/ready: benchmarks/detection/requirements.txt
	$(PEER_PYTHON) -m venv .venv-peers
	.venv-peers/bin/python $(PIP_INSTALL) --requirement $<
	touch $@

.venv-semgrep/ready:
	$(PEER_PYTHON) -m venv .venv-semgrep
	.venv-semgrep/bin/python $(PIP_INSTALL) 'semgrep==1.190.*'
	touch $@

.venv-leaklens/ready:
	$(PYTHON) -m venv .venv-leaklens
	.venv-leaklens/bin/python $(PIP_INSTALL) 'leaklens-ml==0.11.*'
	touch $@

.venv-mitmproxy/ready:
	$(PEER_PYTHON) -m venv .venv-mitmproxy
	.venv-mitmproxy/bin/python -m pip install --quiet 'mitmproxy==12.*'
	touch $@
