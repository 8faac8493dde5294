# make test-foreign-kernels: what other CPUs would run, on any x86-64 machine with AVX2.

# Each src/kernel/NAME.c defines NAME_ops, and takes its intrinsics from SIMDe if NQ_EMULATE_AVX512.
SIMDE_KERNELS = avx512 avx512_vbmi2

FOREIGN = $(BUILD)/foreign
FOREIGN_TESTS = test-foreign-simde test-foreign-neon test-foreign-choice
.PHONY: test-foreign-kernels $(FOREIGN_TESTS)
test-foreign-kernels: $(FOREIGN_TESTS)

CHECKS = tests/foreign/main.c $(wildcard tests/support/*_checks.c tests/support/*.h)
LINK_CHECKS = $(CC) $(NQ_CFLAGS) $(CFLAGS) -Itests -DFOREIGN_OPS=$*_ops -o $@ $(filter-out %.h,$^)

# $(call counts_right,PROGRAM,KERNELS). verify has no counts by square.
define counts_right
$(1) verify $(VERIFY_FLAGS) > $(FOREIGN)/$@.log
for kernel in $(2); do \
  grep -w "All agree.* $$kernel" $(FOREIGN)/$@.log && \
  squares=$$($(1) 14 --by-square --engine split --kernel $$kernel) && \
  test "$$squares" = "$$($(BUILD)/nq-count 14 --by-square)" || exit; done
endef

# ---- AVX-512, through SIMDe. These objects come before the archive, and so replace its own ----

SIMDE_OBJECTS = $(patsubst %,$(BUILD)/obj/simde/%.o,$(SIMDE_KERNELS) dispatch)
$(BUILD)/obj/simde/dispatch.o: NQ_CFLAGS += '-D__builtin_cpu_supports(feature)=1'
$(SIMDE_OBJECTS): $(BUILD)/obj/simde/%.o: src/kernel/%.c
	@mkdir -p $(@D)
	$(CC) $(NQ_CFLAGS) -DNQ_EMULATE_AVX512 -mavx2 -O1 -Werror -Wno-psabi -MMD -MP -c $< -o $@

SIMDE_CHECKS = $(SIMDE_KERNELS:%=$(FOREIGN)/check-%)
$(SIMDE_CHECKS): $(FOREIGN)/check-%: $(CHECKS) $(BUILD)/obj/simde/%.o $(INTERNAL)
	@mkdir -p $(@D)
	$(LINK_CHECKS)

$(FOREIGN)/nq-count-simde: $(call objects,src/cli/count/main.c) $(SIMDE_OBJECTS) $(COUNT) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

test-foreign-simde: $(FOREIGN)/nq-count-simde $(SIMDE_CHECKS) $(BUILD)/nq-count
	for check in $(SIMDE_CHECKS); do $$check || exit; done
	$(call counts_right,$<,$(SIMDE_KERNELS))

# ---- NEON, in a cross build for arm64, which is installed and then run under qemu ----

ARM = $(FOREIGN)/arm64
ARM_ROOT = $(abspath $(FOREIGN)/arm64-libraries)
ARM_LIBRARIES = $(ARM_ROOT)/usr/lib/aarch64-linux-gnu:$(ARM_ROOT)/lib/aarch64-linux-gnu
ARM_STAGE = $(abspath $(FOREIGN)/arm64-installed)
ARM_CC = aarch64-linux-gnu-gcc
ON_ARM = qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$(ARM_LIBRARIES)

$(ARM_ROOT):
	tests/foreign/arm64-libraries.sh $@

.PHONY: arm64-programs
arm64-programs: $(ARM_ROOT)
	$(MAKE) install $(ARM)/check-neon BUILD=$(ARM) CC=$(ARM_CC) CFLAGS='-O1 -Werror' \
	  DESTDIR=$(ARM_STAGE) PREFIX=/usr \
	  CPPFLAGS='-isystem $(ARM_ROOT)/usr/include -isystem $(ARM_ROOT)/usr/include/aarch64-linux-gnu' \
	  LDFLAGS='-L$(subst :, -L,$(ARM_LIBRARIES)) -Wl,-rpath-link,$(ARM_LIBRARIES)'

$(BUILD)/check-neon: $(BUILD)/check-%: $(CHECKS) $(INTERNAL)
	$(LINK_CHECKS)

test-foreign-neon: arm64-programs $(BUILD)/nq-count
	$(ON_ARM) $(ARM)/check-neon
	$(call counts_right,$(ON_ARM) $(ARM_STAGE)/usr/bin/nq-count,neon)
	readelf -h $(ARM_STAGE)/usr/lib/libnqueens.so | grep -q AArch64
	readelf -h $(ARM_STAGE)/usr/lib/libnqueens.a | grep -q AArch64

# ---- The choice of kernel, on x86-64 CPUs that qemu emulates ----

# qemu has no AVX-512, so this program is told that the CPU has every feature but AVX512VL.
$(FOREIGN)/nq-count-no-vl: src/kernel/dispatch.c $(call objects,src/cli/count/main.c) $(COUNT) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) $(NQ_CFLAGS) '-D__builtin_cpu_supports(feature)=strcmp(feature, "avx512vl")' $(LIBS)

test-foreign-choice: $(BUILD)/nq-count $(FOREIGN)/nq-count-no-vl
	$(FOREIGN)/nq-count-no-vl 13 --json | grep '"kernel": "avx2"'
	for case in qemu64:portable max,-avx2:portable max,-avx512f:avx2; do \
	  qemu-x86_64 -cpu $${case%:*} $< 13 --json | \
	    grep "\"count\": \"73712\".*\"kernel\": \"$${case#*:}\"" || exit; done
