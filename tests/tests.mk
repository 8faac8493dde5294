# Every tests/test_*.c is a cmocka program, and every tests/test_*.sh or .py a script that finds
# the programs in $BUILD. `make test` runs them all but SKIP_TESTS; `make test-NAME` runs one.
# `make fuzz` runs each tests/fuzz/NAME.c from the seeds in tests/fuzz/NAME/, and needs a clang
# build with -fsanitize=fuzzer-no-link.

TEST_NAMES = $(patsubst tests/test_%,%,$(basename $(wildcard $(addprefix tests/test_*.,c sh py))))
UNTESTABLE = $(if $(HAVE_MPI),,mpi%) $(if $(HAVE_NCURSES),,watch) $(if $(HAVE_LIBEDIT),,prompt)
SLOW_ONLY = $(if $(NQ_SLOW_TESTS),,slurm)
TESTS = $(addprefix test-,$(sort $(filter-out $(SKIP_TESTS) $(UNTESTABLE) $(SLOW_ONLY),$(TEST_NAMES))))
TEST_SUPPORT = $(call objects,$(wildcard tests/support/*.c))
TEST_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))
FUZZERS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
FUZZ_FLAGS ?= -seed=1 -runs=40000

.PHONY: test check test-dependencies fuzz
check: test
test: $(TESTS)
	@echo "All $(words $(TESTS)) test programs passed."

test-dependencies:
	@: $(call require,cmocka.h,libcmocka-dev)

$(BUILD)/obj/tests/%.o: NQ_CFLAGS += -Itests
$(TEST_SUPPORT) $(call objects,$(wildcard tests/test_*.c)): | test-dependencies

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(INTERNAL)
	@mkdir -p $(@D)
	$(LINK) -lcmocka $(LIBS)

$(BUILD)/tests/test_allocation: private LIBS += \
  $(foreach name,malloc calloc realloc reallocarray aligned_alloc mmap pthread_create,\
    -Xlinker --wrap=$(name))

test-released: $(BUILD)/tests/released/client
test-front_ends: $(BUILD)/tests/client/ask
$(addprefix $(BUILD)/tests/,released/client client/ask): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/$(SONAME)
	@mkdir -p $(@D)
	$(LINK)

# The programs again, with their units in another order.
REORDERED = $(call objects,tests/reordered/scatter.c) $(COUNT) $(COMMON)
test-long_runs: $(BUILD)/tests/reordered/nq-count
test-mpi: $(BUILD)/tests/reordered/nq-count-mpi
$(BUILD)/tests/reordered/nq-count: $(call objects,src/cli/count/main.c) $(REORDERED)
$(BUILD)/tests/reordered/nq-count-mpi: $(call objects,$(wildcard src/cli/mpi/*.c)) $(REORDERED)
$(addprefix $(BUILD)/tests/reordered/,nq-count nq-count-mpi):
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=scattered $(if $(filter %-mpi,$@),$(MPI_LIBS)) $(LIBS)

# And with wrong values, on CPUs that may be made up.
test-bench test-stress: $(BUILD)/tests/faulty/nq-count
$(BUILD)/tests/faulty/nq-count: $(call objects,src/cli/count/main.c tests/faulty/count.c tests/faulty/cpus.c) \
  $(COUNT) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=split_count,--wrap=split_recount,--wrap=topology_pin,--wrap=sched_getcpu $(LIBS)

# And with wrong values for chosen units, every time.
test-suspicion test-random_campaigns: $(BUILD)/tests/faulty/nq-count-units
$(BUILD)/tests/faulty/nq-count-units: $(call objects,src/cli/count/main.c tests/faulty/units.c) $(COUNT) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=plan_count $(LIBS)

test-%: $(BUILD)/tests/test_%
	$(call say,Running,$<)
	BUILD=$(BUILD) $<
test-%: tests/test_%.sh all
	$(call say,Running,$<)
	BUILD=$(BUILD) bash $<
test-%: tests/test_%.py all
	$(call say,Running,$<)
	BUILD=$(BUILD) python3 -B $<

$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(INTERNAL)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $(LIBS)

fuzz: $(addprefix fuzz-,$(notdir $(FUZZERS)))
fuzz-%: $(BUILD)/tests/fuzz/%
	rm -rf $<-corpus && mkdir $<-corpus
	$< -artifact_prefix=$<- $(FUZZ_FLAGS) $<-corpus tests/fuzz/$* 2>$<.log || ! tail -n 60 $<.log
	@echo "$*: $$(tail -n 1 $<.log)"
