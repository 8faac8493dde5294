# make bench [BENCH_FLAGS=--benchmark_filter=kernel]. The figures also go to $(BUILD)/bench.json.

COMMIT := $(or $(shell git describe --always --dirty 2>/dev/null),unknown)

# Remade with the library, so that the commit is that of the code that is timed.
$(BUILD)/obj/bench/main.o: private NQ_CFLAGS += -DNQ_COMMIT='"$(COMMIT)"'
$(BUILD)/obj/bench/main.o: $(INTERNAL)

$(BUILD)/obj/bench/shim.o: bench/shim.cc bench/shim.h
	@mkdir -p $(@D)
	$(CXX) -std=c++14 -fPIC -Wall -Wextra $(filter -Werror,$(CFLAGS)) $(CPPFLAGS) $(CXXFLAGS) -c $< -o $@

$(BUILD)/nq-bench: $(call objects,$(wildcard bench/*.c)) $(BUILD)/obj/bench/shim.o $(COMMON)
	$(LINK) -lbenchmark -lstdc++ $(LIBS)

.PHONY: bench
bench: $(BUILD)/nq-bench
	$< $(BENCH_FLAGS) --benchmark_out=$(BUILD)/bench.json
