# Each target sets up .venv by itself, then calls .venv/bin/bpekata.
SETUP := PYTHON="$(PYTHON)" sh scripts/setup.sh
BIN := .venv/bin
BPEKATA := BPEKATA_VIA_MAKE=1 $(BIN)/bpekata
WHICH := $(if $(KATA),"$(KATA)")

.PHONY: test watch list show hint locate debug explain reset restore review stats mock quiz bench
.PHONY: trace tree typecheck verify peers latency mutate help setup

test: setup ## Grade the katas you have started, or one: make test KATA=4
	@$(BPEKATA) check $(WHICH)

watch: setup ## Grade on every save
	@$(BPEKATA) watch

list: setup ## List the katas and where you stand
	@$(BPEKATA) list

show: setup ## Show a kata's task
	@$(BPEKATA) show $(WHICH)

hint: setup ## Get the next hint
	@$(BPEKATA) hint $(WHICH)

locate: setup ## Find the bug in your own code
	@$(BPEKATA) locate $(WHICH)

debug: setup ## Replay the failing input here, so that print and breakpoint() work
	@$(BPEKATA) debug $(WHICH)

explain: setup ## Read a kata's note, and the reference beside your answer
	@$(BPEKATA) explain $(WHICH)

reset: setup ## Start a kata again, with your code kept: make reset KATA=4
	@$(BPEKATA) reset $(WHICH)

restore: setup ## Bring kept code back: make restore KATA=4 [ATTEMPT=1]
	@$(BPEKATA) restore $(WHICH) $(ATTEMPT)

review: setup ## See which katas to redo today
	@$(BPEKATA) review

stats: setup ## See your times, and the mistakes that keep coming back
	@$(BPEKATA) stats

mock: ## Sit a timed mock interview, or resume one: make mock [ROUND=screen] [SEED=7] [BLIND=1]
	@$(SETUP) typing
	@$(BPEKATA) mock $(if $(ROUND),--round "$(ROUND)") $(if $(SEED),--seed "$(SEED)") $(if $(BLIND),--blind)

quiz: setup ## Answer a few of the spoken questions
	@$(BPEKATA) quiz

bench: setup ## Time naive against incremental training, yours too: make bench [FILE=text.txt]
	@$(BPEKATA) bench $(if $(FILE),--file "$(FILE)") $$($(SETUP) plot && echo --plot bench.png)

# These two read TEXT and WORD from the environment, so that quotes in them stay text.
trace tree: override export TEXT := $(value TEXT)
tree: override export WORD := $(value WORD)
TRAIN_ON = $(if $(FILE),--file "$(FILE)",$(1) "$${TEXT:-low lower lowest slow slower}")

trace: setup ## Watch training, round by round: make trace [TEXT="…" or FILE=…] [INCREMENTAL=1]
	@$(BPEKATA) trace $(if $(INCREMENTAL),--incremental) $(call TRAIN_ON,--)

tree: setup ## Draw how the merges build a word: make tree [WORD=slowest] [TEXT="…" or FILE=…]
	@$(BPEKATA) tree $(call TRAIN_ON,--text) -- "$${WORD:-slowest}"

typecheck: ## Run mypy --strict on your katas
	@$(SETUP) typing
	@$(BIN)/mypy --strict kata

verify: ## Run the project's own linters, type checker and tests; ALL=1 for the slowest too
	@$(SETUP) dev
	$(BIN)/ruff check --extend-exclude kata .
	$(BIN)/ruff format --check --exclude kata .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy --strict src solutions benchmarks
	$(BIN)/pytest -q --solutions-only --numprocesses auto --maxprocesses 4 --dist worksteal \
		$(if $(ALL),,-m "not exhaustive")

peers: ## For maintainers: time the references beside other tokenizers
	@$(SETUP) peers
	@$(BIN)/python -m benchmarks.peers $(CONTESTS)

latency: setup ## For maintainers: time the grader beside a bare pytest run
	@$(BIN)/python -m benchmarks.latency

mutate: ## For maintainers: grade mutants of the references: make mutate [KATA=4]
	@$(SETUP) mutate
	@$(BIN)/python -m benchmarks.mutate $(KATA)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile

setup:
	@$(SETUP)
