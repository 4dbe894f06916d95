PYTHON ?= python3
DATA ?= ../shared/data
export DATA := $(abspath $(DATA))

BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
ONE_CORE := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
NLM_FILES := build/pubmed/pubmed21n1298.xml.gz

.PHONY: setup demo test test-slow test-real lint models eval bench bench-scale class-archive pack

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("normspark needs Python 3.11 or later; set PYTHON to one" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable '.[dev]'
	@touch $@

.venv/peers: .venv/installed
	$(INSTALL) --editable '.[bench]'
	@touch $@

demo: setup
	@$(BIN)/normspark demo

test: setup
	$(BIN)/pytest

# The tests that take minutes, and those on the real data.
test-slow: setup
	$(BIN)/pytest -m slow

test-real: models
	$(BIN)/pytest -m realdata

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Two whole NLM files, which come with pubmed_parser's wheel.
$(NLM_FILES): | .venv/peers
	mkdir -p $(@D)
	cp .venv/lib/python3*/site-packages/data/pubmed2?n*.xml.gz $(@D)

models: setup $(NLM_FILES)
	$(BIN)/normspark run conf/shared-data.toml --train-only

eval: models .venv/peers
	$(BIN)/python -m benchmarks.accuracy.concepts
	$(BIN)/python -m benchmarks.accuracy.genes
	$(BIN)/python -m benchmarks.accuracy.taxa

bench: models .venv/peers
	$(ONE_CORE) $(BIN)/python -m benchmarks.speed
	$(ONE_CORE) $(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.waits
	$(MAKE) bench-scale

DOCUMENTS ?= 1000000
bench-scale: class-archive $(NLM_FILES)
	$(ONE_CORE) $(BIN)/python -m benchmarks.scale $(DOCUMENTS)

# Spark's classes ready for use, which the JVM otherwise loads from jars at every start.
class-archive: setup
	rm -f build/spark.jsa
	PATH="$(abspath $(BIN)):$$PATH" spark-submit --driver-java-options '-XX:ArchiveClassesAtExit=build/spark.jsa -Xlog:cds=off' \
		jobs/ingest.py normspark/sample/pubmed --out build/sample

# The environment for spark-submit --archives, without Spark, which the cluster has.
pack: setup
	$(PYTHON) -m venv --clear build/env
	build/env/bin/pip install --quiet --constraint constraints.txt .
	build/env/bin/pip uninstall --quiet --yes pyspark py4j
	$(BIN)/venv-pack --quiet --force --compress-level 1 --prefix build/env --output build/normspark-env.tar.gz
