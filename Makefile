# diverge builds its own parts on first use; this file is for testing, measuring and installing.
.POSIX:

CC = cc
CFLAGS = -O2
PREFIX = /usr/local
DESTDIR =
BUILD = .build

STRICT = -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Iscripts/engine -Igen
BASE = scripts/engine/base/*.c
TOOLS = $(BUILD)/tools/gen $(BUILD)/tools/duel $(BUILD)/tools/kit

GEN_PARTS = gen/*/*.c
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_SECONDS = 600

all: tools $(BUILD)/problems

tools: $(TOOLS)

$(BUILD)/tools/gen: gen/main.c gen/*/* scripts/engine/base/*
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(CFLAGS) -o $@ gen/main.c gen/*/*.c $(BASE)

$(BUILD)/tools/duel: scripts/duel/* scripts/engine/base/*
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(CFLAGS) -o $@ scripts/duel/*.c $(BASE)

$(BUILD)/tools/kit: scripts/kit/* scripts/engine/base/*
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(CFLAGS) -o $@ scripts/kit/*.c $(BASE)

$(BUILD)/problems: brute/*.c solvers/*.c
	@mkdir -p $(BUILD)/brute $(BUILD)/solvers
	for file in brute/*.c solvers/*.c; do $(CC) $(CFLAGS) -o $(BUILD)/$${file%.c} $$file || exit; done
	@touch $@

$(BUILD)/property: tests/property.c gen/main.c gen/*/* scripts/engine/base/*
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(CFLAGS) -o $@ tests/property.c $(GEN_PARTS) $(BASE)

test:
	@$(MAKE) -s -j3 tools $(BUILD)/property
	@DIVERGE_TOOLS=`cd $(BUILD)/tools && pwd` tests/run `ls tests/*.sh | grep -v lib.sh`

test-long: tools
	@tests/run tests/long/*.sh

test-sanitized:
	@$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)'

fuzz: tools
	@mkdir -p $(BUILD)/fuzz
	clang $(STRICT) $(SANITIZE) -fsanitize=fuzzer -o $(BUILD)/fuzz/fuzzer tests/fuzz.c $(GEN_PARTS) $(BASE)
	tests/fuzz $(BUILD)/fuzz $(FUZZ_SECONDS)

lint:
	@tests/lint

bench: tools
	@scripts/bench/run $(PARTS)

install: tools
	@DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" scripts/package install $(BUILD)

uninstall:
	@DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" scripts/package uninstall

dist:
	@scripts/package dist $(BUILD)

clean:
	rm -rf $(BUILD)

.PHONY: all tools test test-long test-sanitized fuzz lint bench install uninstall dist clean
