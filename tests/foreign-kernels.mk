# make test-foreign-kernels: AVX-512 through SIMDe and NEON under qemu, on any x86-64 machine.

FOREIGN_SOURCES = tests/foreign/main.c $(wildcard tests/support/*_checks.c) src/kernel/portable.c \
  src/base/buffer.c src/kernel/cells.c
FOREIGN_HEADERS = $(wildcard src/kernel/*.h tests/support/*.h)

$(BUILD)/foreign/avx512: FOREIGN_CC = $(CC) -DNQ_EMULATE_AVX512 -Wno-psabi
$(BUILD)/foreign/neon: FOREIGN_CC = aarch64-linux-gnu-gcc -static
$(BUILD)/foreign/%: src/kernel/%.c $(FOREIGN_SOURCES) $(FOREIGN_HEADERS)
	@mkdir -p $(@D)
	$(FOREIGN_CC) -std=c11 -D_GNU_SOURCE -O1 -Isrc -Itests $(WARNINGS) -Werror -DFOREIGN_OPS=$*_ops -o $@ \
	  $(filter %.c,$^)

.PHONY: test-foreign-kernels
test-foreign-kernels: $(BUILD)/foreign/avx512 $(BUILD)/foreign/neon
	$(BUILD)/foreign/avx512
	qemu-aarch64 $(BUILD)/foreign/neon
