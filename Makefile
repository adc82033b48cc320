# For Linux and macOS, or WSL on Windows. Each target makes the environment that it needs, and
# nothing is installed outside this folder.

PYTHON ?= python3
MODEL ?= hf/HuggingFaceTB/SmolLM2-360M-Instruct
# The last PyTorch for Intel Macs, 2.2, is too old for transformers.
INTEL_MAC := $(filter Darwin-x86_64,$(shell uname -s)-$(shell uname -m))
TORCH = $(if $(INTEL_MAC),$(error PyTorch has no recent build for Intel Macs, so hf/ models and \
	the tests can't run here. Use a served model, as in: make demo MODEL=ollama/qwen3),torch==2.13.0)

PREMISE := Suppose there is a closed system of 3 variables, rain, sprinklers and mud. \
All the statistical relations among these 3 variables are as follows: rain correlates with mud. \
sprinklers correlates with mud. However, rain is independent of sprinklers.
HYPOTHESIS := rain directly causes mud.

# A model behind a server needs no PyTorch.
DEMO_ENV := $(if $(filter hf/%,$(MODEL)),.venv-local,.venv-core)

.PHONY: demo test lint bench

## A question answered twice: exactly, and then by a language model. Try MODEL=ollama/qwen3.
demo: $(DEMO_ENV)/ready
	@$(DEMO_ENV)/bin/pcsubq ask "$(PREMISE)" "$(HYPOTHESIS)" --model $(MODEL) \
		$(if $(BASE_URL),--base-url $(BASE_URL))

test: .venv/ready
	.venv/bin/pytest -n auto --maxprocesses 4 --dist loadfile

lint: .venv/ready
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

## Every comparison in benchmarks/, or just some: make bench ONLY="verdicts solver".
bench: .venv/ready
	.venv/bin/python -m benchmarks $(ONLY)

.venv-core/ready: INSTALL := -e .
.venv-local/ready: INSTALL = $(TORCH) -e ".[local]"
.venv/ready: INSTALL = $(TORCH) -e ".[local,train,inspect,mcp,notebook,dev]"

%/ready: pyproject.toml
	@echo "Installing into $*." $(if $(findstring torch,$(INSTALL)),\
		"PyTorch is about 0.2 GB to download as a CPU build and 3 GB with CUDA.")
	@$(PYTHON) -m venv $*
	@$*/bin/pip install --quiet --disable-pip-version-check $(INSTALL)
	@touch $@
