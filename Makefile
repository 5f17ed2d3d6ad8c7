PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Outside data for `make acceptance`, which is not part of the project.
DATA ?= ../shared
# The Linux 6.1 documentation sources, for `make bench`.
MANUALS ?= build/linux-doc/usr/share/doc/linux-doc-6.1/html/_sources
# A translation memory made of LibreOffice's help, for the same.
MEMORY ?= build/memories/en-de

.PHONY: install demo test lint lowest acceptance bench docs browser pooler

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

bench: $(VENV)/.developing $(MANUALS) $(MEMORY) build/jate build/eflomal build/flashtext build/release
	$(BIN)/python -m scripts.bench --manuals "$(MANUALS)" --jate build/jate/bin/python \
		--memory "$(MEMORY)" --eflomal build/eflomal/bin/eflomal-align \
		--flashtext build/flashtext/bin/python --release build/release/bin/compdb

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

build/linux-doc/%:
	mkdir -p build && cd build && apt-get download linux-doc-6.1
	dpkg --extract build/linux-doc-6.1_*.deb build/linux-doc

build/jate:
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet jate==3.2.0

build/flashtext:
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet flashtext==2.7

# Release 0.2.0, from this repository's history.
build/release:
	$(PYTHON) -m venv $@
	git archive --format=tar.gz --prefix=compdb/ --output=$@/compdb.tar.gz 9f73bfa
	$@/bin/pip install --quiet $@/compdb.tar.gz

build/memories/en-%: | $(VENV)/.developing
	mkdir -p build/libreoffice && cd build/libreoffice \
		&& apt-get download libreoffice-help-en-us libreoffice-help-$* libreoffice-l10n-$* \
		&& for package in *.deb; do dpkg --extract "$$package" .; done
	$(BIN)/python -m scripts.suggestions.libreoffice build/libreoffice $* $@

# eflomal is under the GPL, so it is only run, from an environment of its own.
build/eflomal:
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet eflomal==2.0.0
