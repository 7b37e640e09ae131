# Where `make build` puts the programs, and where searches save what they find.
BIN ?= bin
OUT ?= out
# More arguments for `make fuzz`, such as ARGS='--time 10m --fresh'.
ARGS ?=
# How many inputs `make fuzz-go` gives each target. A duration can fail by itself as it ends.
COUNT ?= 2000
# What `make calibrate` and `make record` run through the real CLIs.
CASES ?= 50
SEED ?= 1

# path makes one shell word of a path, whatever is in it. Some shells hand make a ~ unexpanded.
path = $(subst <start>,',$(subst <start>~/,"$$HOME"'/,<start>$(subst ','\'',$1)))'

.PHONY: build fuzz test lint fuzz-go tools calibrate record

ifdef BRIDGE
$(error BRIDGE is not supported: the build uses the bridge that go.mod names)
endif

build:
	go build -o $(call path,$(BIN)/) ./cmd/...

fuzz: build
	$(call path,$(BIN)/bridgefuzz) fuzz --out $(call path,$(OUT)) $(ARGS)

# lint runs go vet. The smaller vet in go test would analyse every dependency a second time.
test:
	go test -vet=off ./...

lint:
	golangci-lint run ./...
	go vet ./...
	actionlint

# The tests run in their own folder, so they take a relative BRIDGEFUZZ_OUT from the repository's root.
fuzz-go:
	BRIDGEFUZZ_OUT=$(call path,$(OUT)) go test -vet=off ./props -run '^$$' -fuzz '^FuzzGenerated$$' -fuzztime $(COUNT)x
	BRIDGEFUZZ_OUT=$(call path,$(OUT)) go test -vet=off ./props -run '^$$' -fuzz '^FuzzMutated$$' -fuzztime $(COUNT)x

tools:
	tools/install.sh

calibrate:
	go run ./internal/cmd/calibrate --cases $(CASES) --seed $(SEED)

record:
	go run ./internal/cmd/calibrate --cases $(CASES) --seed $(SEED) --record
