# Every tests/test_*.c is a cmocka program, and every tests/test_*.sh or .py a script that finds
# the programs in $BUILD. `make test` runs them all, and `make test-NAME` runs tests/test_NAME.*.

TEST_FILES = $(sort $(wildcard tests/test_*.c tests/test_*.sh tests/test_*.py))
TESTS = $(filter-out $(SKIP_TESTS:%=test-%),$(patsubst tests/test_%,test-%,$(basename $(TEST_FILES))))
TEST_SUPPORT = $(call objects,$(wildcard tests/support/*.c))

.PHONY: test
test: $(TESTS)
	@echo "All $(words $(TESTS)) test programs passed."

$(BUILD)/obj/tests/%.o: NQ_CFLAGS += -Itests

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(INTERNAL)
	@mkdir -p $(@D)
	$(LINK) -lcmocka $(LIBS)

test-%: export BUILD := $(BUILD)
test-%: $(BUILD)/tests/test_%
	$<
test-%: tests/test_%.sh all
	bash $<
test-%: tests/test_%.py all
	python3 -B $<

.SECONDARY:
