# Each target does its own set-up, in .venv.
PYTHON ?= python3
# The release that the published figures were measured against; any recent one works.
TORCH ?= torch==2.13.0
TORCH_NPU ?= torch_npu==2.13.0
# `make test-torch-npu MODELS=small` downloads no model.
MODELS ?= all

# The tests start hundreds of interpreters, and each would compile the packages again.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check
EDITABLE := $(INSTALL) --no-build-isolation --editable
C_SOURCES = $(shell find $(1) -name '*.c' -o -name '*.h' -o -name '*.cpp')
# `import torch` loads the wheel wherever it is on the path, so it has a folder of its own.
WHEEL := $(CURDIR)/.venv/torch_npu
ON_WHEEL := PYTHONPATH='$(WHEEL)' $(BIN)/aclnn run --torch-npu real

.PHONY: demo test test-arm test-install test-torch-npu census-torch-npu llama test-llama sanitize lint format generate bench build torch clean

demo: build
	$(BIN)/python examples/demo.py

test: build .venv/.dev
	$(BIN)/python -m pytest --numprocesses auto

test-arm: build .venv/.dev
	$(BIN)/python -m tests.cross

test-install: build .venv/.dev
	$(BIN)/python -m tests.install wheel

test-torch-npu: build .venv/.dev .venv/.wheel
	@OMP_NUM_THREADS=1 $(MAKE) --no-print-directory --jobs 2 --output-sync \
		wheel-starting wheel-as-Ascend950 wheel-as-Ascend910B

wheel-starting:
	$(ON_WHEEL) -m pytest tests/wheel/test_starting.py

wheel-as-%:
	ACLNN_SOC=$* $(ON_WHEEL) -m pytest tests/wheel --ignore=tests/wheel/test_starting.py \
		$(if $(filter all,$(MODELS)),-m '')

census-torch-npu: build .venv/.dev .venv/.wheel
	$(ON_WHEEL) -m tests.wheel.census $(ONLY)

llama: build .venv/.llama
	@$(MAKE) --no-print-directory -f examples/llama/Makefile

test-llama: build .venv/.dev .venv/.llama
	@$(MAKE) --no-print-directory -f examples/llama/Makefile checks
	$(BIN)/python -m pytest tests/llama

sanitize: build .venv/.dev
	$(BIN)/python -m tests.aclnn.host.sanitize

lint: build .venv/.dev
	$(BIN)/ruff check --quiet
	$(BIN)/ruff format --check --quiet
	@$(BIN)/clang-format --dry-run --Werror $(call C_SOURCES,benchmarks examples kernels_c tests)
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: .venv/.dev
	$(BIN)/ruff format --quiet
	@$(BIN)/clang-format -i $(call C_SOURCES,benchmarks examples kernels_c tests)
	$(BIN)/ruff check --quiet --fix

generate: build .venv/.dev
	$(BIN)/python -m aclnn.codegen
	$(MAKE) build

bench: build .venv/.bench .venv/.wheel
	$(BIN)/python -m benchmarks $(ONLY)

build: kernels_c/libaclnn.so

torch: .venv/.base
	$(INSTALL) '$(TORCH)' transformers

clean:
	rm -rf .venv build dist *.egg-info kernels_c/*.so

kernels_c/libaclnn.so: $(call C_SOURCES,kernels_c) $(wildcard kernels_c/kernels/*/) kernels_c/opapi \
		kernels_c/library.py .venv/.installed
	$(BIN)/python setup.py --quiet build_ext --inplace

.venv/.base:
	$(PYTHON) -m venv .venv
	$(INSTALL) --upgrade pip setuptools cffi
	touch $@

.venv/.installed: pyproject.toml | .venv/.base
	$(EDITABLE) .
	touch $@

.venv/.dev: pyproject.toml | .venv/.installed
	$(EDITABLE) '.[dev]'
	touch $@

.venv/.llama: pyproject.toml | .venv/.installed
	$(EDITABLE) '.[llama]' '$(TORCH)'
	touch $@

.venv/.bench: pyproject.toml | .venv/.installed
	$(EDITABLE) '.[bench]' '$(TORCH)'
	touch $@

.venv/.wheel: | .venv/.base
	$(INSTALL) '$(TORCH)' pyyaml transformers
	$(INSTALL) --no-deps --upgrade --target '$(WHEEL)' '$(TORCH_NPU)' expecttest
	touch $@
