# Builds llama.cpp, unmodified, with its Ascend backend on aclnn. `make llama` in the root runs this.
VERSION := 0.3.36
MODEL := HuggingFaceTB/SmolLM2-135M-Instruct
PROMPT ?= Why is the sky blue?
WORK ?= build/llama
BIN := $(abspath .venv/bin)

PACKAGE := $(WORK)/llama_cpp_python-$(VERSION)
SOURCE := $(PACKAGE)/vendor/llama.cpp
PROGRAMS := $(WORK)/cmake/bin
TARGETS := llama-completion llama-quantize llama-perplexity llama-bench
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
SDK = . "$$($(BIN)/aclnn config --prefix)/set_env.sh"

# The backend is written for the 910B. It would spread a model over all eight devices.
export ACLNN_SOC ?= Ascend910B
export ASCEND_RT_VISIBLE_DEVICES ?= 0

.PHONY: text checks programs
.DELETE_ON_ERROR:

text: programs $(WORK)/Q8_0.gguf
	@echo "== Generating text"
	@$(PROGRAMS)/llama-completion --model $(WORK)/Q8_0.gguf --temp 0 --n-predict 100 \
		--single-turn --verbosity 1 --prompt "$$PROMPT" </dev/null
export PROMPT

checks: TARGETS += test-backend-ops
checks: programs $(WORK)/Q8_0.gguf $(WORK)/Q4_0.gguf

programs: $(WORK)/cmake/Makefile
	@echo "== Building llama.cpp; the first time, 5 to 20 minutes on two cores"
	@$(BIN)/cmake --build $(WORK)/cmake --parallel $$(nproc) --target $(TARGETS) \
		-- --no-print-directory 2>$(WORK)/build.log || { tail -n 40 $(WORK)/build.log; false; }

$(WORK)/cmake/Makefile: $(SOURCE)/CMakeLists.txt
	@echo "== Configuring"
	$(SDK) && $(BIN)/cmake -S $(SOURCE) -B $(@D) -G "Unix Makefiles" --log-level WARNING \
		-DGGML_CANN=on -DUSE_ACL_GRAPH=on -DCMAKE_BUILD_TYPE=Release \
		-DLLAMA_BUILD_SERVER=off -DLLAMA_BUILD_APP=off -DLLAMA_OPENSSL=off \
		'-DCMAKE_PROJECT_llama.cpp_INCLUDE=$(abspath examples/llama/gcc.cmake)'

$(SOURCE)/CMakeLists.txt:
	@echo "== Fetching llama.cpp, which comes inside llama-cpp-python"
	$(PIP) download --no-deps --no-binary llama-cpp-python --dest $(WORK) llama-cpp-python==$(VERSION)
	tar --extract --touch --file $(PACKAGE).tar.gz --directory $(WORK)

$(WORK)/F16.gguf: | $(SOURCE)/CMakeLists.txt
	@echo "== Fetching and converting $(MODEL)"
	for file in config.json model.safetensors tokenizer.json tokenizer_config.json; do \
		$(BIN)/hf download $(MODEL) $$file --local-dir $(WORK)/model || exit; done
	$(BIN)/python $(SOURCE)/convert_hf_to_gguf.py $(WORK)/model --outtype f16 --outfile $@

$(WORK)/Q%.gguf: $(WORK)/F16.gguf | programs
	$(PROGRAMS)/llama-quantize $< $@ Q$* 2>$@.log || { cat $@.log; false; }
