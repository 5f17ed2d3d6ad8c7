PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Outside data for `make acceptance`, which is not part of the project.
DATA ?= ../shared
# Where `make bench` keeps its inputs and peers.
BUILD ?= build
# The Linux 6.1 documentation sources, and a translation memory made of LibreOffice's help.
MANUALS ?= $(BUILD)/linux-doc/usr/share/doc/linux-doc-6.1/html/_sources
MEMORY ?= $(BUILD)/memories/en-de
RELEASE := $(BUILD)/release/bin/compdb
EFLOMAL := $(BUILD)/eflomal/bin/eflomal-align
BENCH := $(BIN)/python -m scripts.bench
BENCH_PARTS := $(addprefix bench-,manuals growth memory dictionary checking corrections peers)

.PHONY: install demo test lint lowest acceptance bench $(BENCH_PARTS) docs browser pooler
# The parts of the benchmark would disturb each other.
.NOTPARALLEL:

install: $(VENV)/.installed

demo: install
	@sh examples/demo.sh $(BIN)/compdb
	@echo "Next: $(BIN)/compdb --corpus demo review"

test: $(VENV)/.developing browser pooler
	$(BIN)/pytest -n 2 --dist loadfile

lint: $(VENV)/.developing
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# The demo with every dependency at the lowest version that pyproject.toml allows.
lowest: $(VENV)/.developing
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python build/lowest --resolution lowest-direct --editable .
	export COMPDB_HOME="$$(mktemp -d)" COMPDB_URL=; \
		trap 'build/lowest/bin/compdb db stop; rm -rf "$$COMPDB_HOME"' EXIT; \
		sh examples/demo.sh build/lowest/bin/compdb

acceptance: $(VENV)/.developing
	COMPDB_DATA="$(DATA)" $(BIN)/pytest tests/acceptance/test_*.py

# Each part takes a few minutes, and can be run alone. They compare wall times, on an idle machine.
bench: $(BENCH_PARTS)

$(BENCH_PARTS): $(VENV)/.developing

bench-manuals: $(MANUALS) $(RELEASE)
	$(BENCH).manuals "$(MANUALS)" $(RELEASE)

bench-growth: $(MANUALS)
	$(BENCH).growth "$(MANUALS)"

bench-memory: $(MEMORY)/labels.tsv $(RELEASE) $(EFLOMAL)
	$(BENCH).memories "$(MEMORY)" --release $(RELEASE) --eflomal $(EFLOMAL)

bench-dictionary: $(MANUALS) $(RELEASE)
	$(BENCH).against_release $(RELEASE) --texts "$(MANUALS)"

bench-checking: $(MEMORY)/labels.tsv $(RELEASE) $(BUILD)/flashtext/.installed
	$(BENCH).checking "$(MEMORY)" --release $(RELEASE) --flashtext $(BUILD)/flashtext/bin/python

bench-corrections: $(MEMORY)/labels.tsv
	$(BENCH).corrections "$(MEMORY)"

bench-peers: $(MANUALS) $(BUILD)/jate/.installed
	$(BENCH).peers "$(MANUALS)" --jate $(BUILD)/jate/bin/python

docs: $(VENV)/.developing
	$(BIN)/python -m scripts.write_reference

# The review page's tests need Chromium: the system's, or else Playwright's own.
browser: $(VENV)/.developing
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium

# The tests of connection pools need PgBouncer.
pooler:
	@PATH="$$PATH:/usr/sbin" command -v pgbouncer \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq pgbouncer; } \
		|| echo "Install PgBouncer, or the tests of connection pools will fail."

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.developing: $(VENV)/.installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

$(BUILD)/linux-doc/%:
	mkdir -p $(BUILD) && cd $(BUILD) && rm -f linux-doc-6.1_*.deb && apt-get download linux-doc-6.1
	dpkg --extract $(BUILD)/linux-doc-6.1_*.deb $(BUILD)/linux-doc

$(BUILD)/memories/en-%/labels.tsv: | $(VENV)/.developing
	mkdir -p $(BUILD)/libreoffice && cd $(BUILD)/libreoffice \
		&& apt-get download libreoffice-help-en-us libreoffice-help-$* libreoffice-l10n-$* \
		&& for package in *.deb; do dpkg --extract "$$package" .; done
	$(BIN)/python -m scripts.suggestions.libreoffice $(BUILD)/libreoffice $* $(@D)

# Release 0.2.0, from this repository's history.
$(RELEASE):
	$(PYTHON) -m venv $(BUILD)/release
	git archive --format=tar.gz --prefix=compdb/ --output=$(BUILD)/release/compdb.tar.gz 9f73bfa
	$(BUILD)/release/bin/pip install --quiet $(BUILD)/release/compdb.tar.gz

# eflomal is under the GPL, so it is only run, from an environment of its own.
$(EFLOMAL):
	$(PYTHON) -m venv $(BUILD)/eflomal
	$(BUILD)/eflomal/bin/pip install --quiet eflomal==2.0.0

$(BUILD)/jate/.installed: PEER := jate==3.2.0
$(BUILD)/flashtext/.installed: PEER := flashtext==2.7
$(BUILD)/jate/.installed $(BUILD)/flashtext/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet $(PEER)
	touch $@
