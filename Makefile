# Every target installs what it needs first. Tools go in the user's cache folder, so clones share them.

VENV := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/fabricalc/venv
PYTHON := $(VENV)/bin/python
PYTHON_TOOLS := $(VENV)/installed-$(firstword $(shell cksum scripts/requirements.txt))
NODE_TOOLS := node_modules/.package-lock.json
# Prefix for a command that needs the Rust with the wasm target.
WITH_RUST := path="$$(node scripts/toolchain.mjs)" && PATH="$$path"
MATURIN := $(WITH_RUST) VIRTUAL_ENV="$(VENV)" "$(VENV)/bin/maturin"
TEST_PYTHON := $(WITH_RUST) "$(PYTHON)" -m pytest --ignore tests/packaging
# With the machine's own Rust, as a user's pip or npm would find it.
TEST_PACKAGING := "$(PYTHON)" -m pytest tests/packaging

export PYTHONPATH := $(CURDIR)/python

.NOTPARALLEL:
.PHONY: demo test bench generate format python npm npm-dev test-tools \
	lint test-rust test-wasm test-node test-python test-packaging test-python-and-packaging

demo: npm ## Build the calculator and serve it on localhost
	npm run --silent serve

test: lint test-rust test-wasm test-node test-python-and-packaging ## Every linter, type checker and test

bench: npm test-tools $(PYTHON_TOOLS) ## Every script in bench/, on release builds
	$(MATURIN) develop --skip-install --release
	"$(PYTHON)" -m pip install --quiet --no-deps -r bench/requirements.txt
	@status=0; \
	for script in $(wildcard bench/*.mjs); do echo "== $$script"; PYTHON="$(PYTHON)" node $$script || status=1; done; \
	for script in $(wildcard bench/*.py); do echo "== $$script"; "$(PYTHON)" $$script || status=1; done; \
	exit $$status

generate: $(PYTHON_TOOLS) $(NODE_TOOLS) ## JSON Schema, TypeScript and Python types, from the Rust types
	$(WITH_RUST) "$(PYTHON)" -m scripts.generate

format: $(PYTHON_TOOLS) $(NODE_TOOLS) ## Format every source file
	$(WITH_RUST) cargo fmt --all
	"$(PYTHON)" -m ruff check --fix-only --quiet
	"$(PYTHON)" -m ruff format --quiet
	npx biome check --write

python: $(PYTHON_TOOLS) ## A debug build of the extension, in place: use it with PYTHONPATH=python
	$(MATURIN) develop --skip-install

npm: $(NODE_TOOLS) ## The npm package, in dist/
	npm run --silent build

npm-dev: $(NODE_TOOLS) ## The same without optimisation: quick to build, large and slow
	FABRICALC_UNOPTIMISED=1 npm run --silent build

lint: npm $(PYTHON_TOOLS)
	$(WITH_RUST) cargo fmt --all --check
	$(WITH_RUST) cargo clippy --workspace --all-targets --all-features -- -D warnings
	"$(PYTHON)" -m ruff check
	"$(PYTHON)" -m ruff format --check
	"$(PYTHON)" -m mypy
	npx biome ci
	npx tsc

test-rust: test-tools
	$(WITH_RUST) cargo test -p fabricalc

test-wasm:
	$(WITH_RUST) CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER=wasm-bindgen-test-runner \
		cargo test -p fabricalc-wasm --target wasm32-unknown-unknown

test-python: python npm test-tools
	$(TEST_PYTHON)

test-node: npm test-tools
	node --test --test-concurrency=1 $(wildcard tests/*/*.test.*)

test-packaging: npm $(PYTHON_TOOLS)
	$(TEST_PACKAGING)

# Side by side, since each leaves a core idle for much of its time.
test-python-and-packaging: python npm test-tools
	@mkdir -p target
	$(TEST_PACKAGING) >target/packaging.log 2>&1 & packaging=$$!; \
	$(TEST_PYTHON); status=$$?; \
	wait $$packaging || status=1; \
	cat target/packaging.log; \
	exit $$status

test-tools:
	scripts/install-test-tools.sh

$(PYTHON_TOOLS):
	test -x "$(PYTHON)" || python3 -m venv "$(VENV)"
	"$(PYTHON)" -m pip install --quiet -r scripts/requirements.txt
	touch "$@"

$(NODE_TOOLS): package-lock.json
	npm ci --ignore-scripts
