# Each target sets up .venv by itself, then calls .venv/bin/bpekata.
# A Mac ships GNU Make 3.81, so this file uses nothing newer.
SETUP := sh scripts/setup.sh
BIN := .venv/bin
BPEKATA := BPEKATA_VIA_MAKE=1 $(BIN)/bpekata
# The set-up compiles nothing, so Python must be allowed to keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

# A Mac's shell, zsh, does not expand the ~ in FILE=~/text.txt, so this does.
expand_home = $(subst <start>,,$(subst <start>~/,$(HOME)/,<start>$(1)))

# What you type stays text, quotes and $ included: `value` stops make from expanding it, and a
# recipe reads it from the environment, as "$$KATA", so the shell does not parse it either.
override AGAINST := $(value AGAINST)
override ATTEMPT := $(value ATTEMPT)
override CALL := $(value CALL)
override CONTESTS := $(value CONTESTS)
override FILE := $(call expand_home,$(value FILE))
override IN := $(value IN)
override KATA := $(value KATA)
override PORT := $(value PORT)
override PYTHON := $(call expand_home,$(value PYTHON))
override ROUND := $(value ROUND)
override SEED := $(value SEED)
override TEXT := $(value TEXT)
override TOLD := $(value TOLD)
override WORD := $(value WORD)
export AGAINST ATTEMPT CALL CONTESTS FILE IN KATA PORT PYTHON ROUND SEED TEXT TOLD WORD

WHICH := $(if $(KATA),"$$KATA")
MODEL_EXTRA := $(if $(value BPEKATA_MODEL),model)

.PHONY: test watch list show hint locate debug explain reset restore review stats mock quiz bench
.PHONY: run today pad trace tree typecheck verify peers latency locating mutate learn help setup

### Start here

test: setup ## Grade the katas you have started, or one [KATA=4]
	@$(BPEKATA) check $(WHICH)

pad: ## Practise, sit a mock and watch BPE learn, in a browser [PORT=0]
	@$(SETUP) pad $(MODEL_EXTRA)
	@$(BPEKATA) pad $(if $(PORT),--port "$$PORT")

today: setup ## See what to do now [IN=5] [TOLD=bpe]
	@$(BPEKATA) today $(if $(IN),--in "$$IN") $(if $(TOLD),--told "$$TOLD")

watch: setup ## Grade on every save
	@$(BPEKATA) watch

hint: setup ## Get the next hint
	@$(BPEKATA) hint $(WHICH)

mock: ## Sit a timed interview [ROUND=screen] [SEED=7] [BLIND=1]
	@$(SETUP) $(MODEL_EXTRA)
	@$(BPEKATA) mock $(if $(ROUND),--round "$$ROUND") $(if $(SEED),--seed "$$SEED") $(if $(BLIND),--blind)

### When you are stuck

show: setup ## Show a kata's task
	@$(BPEKATA) show $(WHICH)

run: setup ## Run your file and its tests, or a call [KATA=4] [CALL='train("aab", 2)'] [STEPS=1]
	@$(BPEKATA) run $(if $(STEPS),--steps) -- "$$KATA" "$$CALL"

locate: setup ## Find the bug in your own code
	@$(BPEKATA) locate $(WHICH)

debug: setup ## Replay the failing call, so that print and breakpoint() work
	@$(BPEKATA) debug $(WHICH)

explain: setup ## Read a kata's note, and the reference beside your answer
	@$(BPEKATA) explain $(WHICH)

typecheck: ## Run mypy --strict on your katas
	@$(SETUP) typing
	@$(BIN)/mypy --strict kata

### Practise again

list: setup ## List the katas and where you stand
	@$(BPEKATA) list

review: setup ## See which katas to redo today
	@$(BPEKATA) review

quiz: setup ## Answer a few of the spoken questions
	@$(BPEKATA) quiz

stats: setup ## See your times, and the mistakes that keep coming back
	@$(BPEKATA) stats

reset: setup ## Start a kata again; your code is kept [KATA=4]
	@$(BPEKATA) reset $(WHICH)

restore: setup ## Bring kept code back [KATA=4] [ATTEMPT=1]
	@$(BPEKATA) restore $(if $(KATA),"$$KATA" $(if $(ATTEMPT),"$$ATTEMPT"))

### See how BPE works

bench: setup ## Time naive against incremental training [FILE=text.txt]
	@$(BPEKATA) bench $(if $(FILE),--file "$$FILE") $$($(SETUP) plot && echo --plot bench.png)

TRAIN_ON = $(if $(FILE),--file "$$FILE",$(1) "$${TEXT:-low lower lowest slow slower}")

trace: setup ## Watch each round [TEXT=…] [FILE=…] [INCREMENTAL=1]
	@$(BPEKATA) trace $(if $(INCREMENTAL),--incremental) $(call TRAIN_ON,--)

tree: setup ## Draw how merges build a word [WORD=…] [TEXT=…] [FILE=…]
	@$(BPEKATA) tree $(call TRAIN_ON,--text) -- "$${WORD:-slowest}"

### For maintainers

verify: ## Run the project's linters and tests; ALL=1 adds the slow ones
	@$(SETUP) dev $(if $(ALL),browser)
	$(BIN)/ruff check --extend-exclude kata .
	$(BIN)/ruff format --check --exclude kata .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy --strict src solutions benchmarks
	$(BIN)/pytest -q --solutions-only --numprocesses auto --maxprocesses 4 --dist worksteal \
		$(if $(ALL),,-m "not exhaustive")
	@$(if $(ALL),:,echo "Skipped: the slow tests, and the pad's tests in a browser. ALL=1 runs them.")

latency: ## Time the verdicts, or the long waits [AGAINST=commit]
	@$(SETUP) pad
	@$(BIN)/python -m benchmarks.$(if $(AGAINST),against "$$AGAINST",latency)

locating: setup ## Score locate on wrong answers that it was not tuned on
	@$(BIN)/python -m benchmarks.locating

peers: ## Time the references beside other tokenizers
	@$(SETUP) peers
	@$(BIN)/python -m benchmarks.peers $$CONTESTS

mutate: ## Grade mutants of the references [KATA=4]
	@$(SETUP) mutate
	@$(BIN)/python -m benchmarks.mutate $$KATA

learn: ## Fit the interviewer to its examples again, and score it
	@$(SETUP) learn
	@OMP_NUM_THREADS=1 $(BIN)/python -m benchmarks.learn
	@$(BIN)/python tests/project/utterances.py

help: ## List these targets
	@awk -F ':.*## ' '/^### / { printf "%s%s\n", gap, substr($$0, 5); gap = "\n" } \
		/^[a-z]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

setup:
	@$(SETUP)
