# Included from the Makefile, which sets BIN and PYTHON.
BAZEL ?= bazel
BAZEL_TESTS ?= //...

.PHONY: bazel check-install test-beam

# Needs Bazel 6, such as: micromamba create -n bazel -c conda-forge bazel=6.6.0
bazel: .venv/installed
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BAZEL) --batch build //...
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BAZEL) --batch run //:stylo-tf -- --help
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BAZEL) --batch test $(BAZEL_TESTS)

check-install: .venv/installed
	$(BIN)/python tests/check_install.py

# Beam needs an older protobuf than constraints.txt has, so it gets an environment of its own.
test-beam: .venv/installed
	$(PYTHON) -m venv .venv/beam
	.venv/beam/bin/python -m pip install --quiet -e ".[test,beam]" "apache-beam[dask]"
	.venv/beam/bin/python -m pytest -q tests/pipeline -k beam
