# Another bridge than the one in go.mod: a directory, or a version from v3.101.0 on.
BRIDGE ?=
# Where `make build` puts the programs, `make dist` the archive, and searches what they find.
BIN ?= bin
DIST ?= dist
OUT ?= out
# More arguments for `make fuzz`, `compare` and `mutants`, such as ARGS='--time 10m --fresh'.
ARGS ?=
# How many inputs `make fuzz-go` gives each target. A duration can fail by itself as it ends.
COUNT ?= 2000
# What `make calibrate` and `make record` run through the real CLIs.
CASES ?= 50
SEED ?= 1

# path makes one shell word of a path, whatever is in it. Some shells hand make a ~ unexpanded.
path = $(subst <start>,',$(subst <start>~/,"$$HOME"'/,<start>$(subst ','\'',$1)))'
# need stops make unless the variable is set.
need = $(if $($1),,$(error make $@ needs $1=$2))

workbench = go run ./internal/cmd/workbench
go = $(if $(BRIDGE),$(workbench) go $(call path,$(BRIDGE)),go)
version := $(shell git --git-dir=.git describe --tags --match 'v[0-9]*' --always --dirty 2>/dev/null)
stamp = $(call path,-ldflags=-X=github.com/bridgefuzz/bridgefuzz/internal/cli.version=$(version))

.PHONY: build install dist fuzz test lint fuzz-go compare bisect mutants tools calibrate record example

build:
	$(go) build $(stamp) -o $(call path,$(BIN)/) ./cmd/...

install:
	$(go) install $(stamp) ./cmd/...

dist: name = bridgefuzz-$(or $(version),devel)-$(shell go env GOOS)-$(shell go env GOARCH)
dist:
	rm -rf $(call path,$(DIST)/$(name))
	$(go) build $(stamp) -o $(call path,$(DIST)/$(name)/) ./cmd/...
	cp -R LICENSE README.md docs $(call path,$(DIST)/$(name)/)
	cd $(call path,$(DIST)) && tar -czf $(call path,$(name).tar.gz) $(call path,$(name)) && rm -r $(call path,$(name))
	@echo $(call path,$(DIST)/$(name).tar.gz)

fuzz: build
	$(call path,$(BIN)/bridgefuzz) fuzz --out $(call path,$(OUT)) $(ARGS)

# Another bridge gets the tests that judge a bridge. The rest judge bridgefuzz, by the bugs of the one in
# go.mod. -bench runs nothing, but lets the findings that are fixed be printed.
judging = ./props -run '^(Fuzz|TestCorpusReplays|Test.*ShowNothingNew)' -bench '^$$'

# lint runs go vet. The smaller vet in go test would analyse every dependency a second time.
test:
	$(go) test -vet=off $(if $(BRIDGE),$(judging),./...)

# golangci-lint shares no work between modules, so the example gets only its formatters.
lint:
	golangci-lint run ./...
	go vet ./...
	cd examples/openstack && golangci-lint fmt --diff && go vet ./...
	actionlint

# The tests run in their own folder, so they take a relative BRIDGEFUZZ_OUT from the repository's root.
fuzz-go:
	BRIDGEFUZZ_OUT=$(call path,$(OUT)) $(go) test -vet=off ./props -run '^$$' -fuzz '^FuzzGenerated$$' -fuzztime $(COUNT)x
	BRIDGEFUZZ_OUT=$(call path,$(OUT)) $(go) test -vet=off ./props -run '^$$' -fuzz '^FuzzMutated$$' -fuzztime $(COUNT)x

# Standard output is the Markdown alone, so the command is not echoed.
compare:
	$(if $(BASE)$(BRIDGE),,$(error make compare needs BASE=, BRIDGE= or both, each a directory or a version))
	@$(workbench) compare $(call path,$(BASE)) $(call path,$(BRIDGE)) --out $(call path,$(OUT)) $(ARGS)

bisect:
	$(call need,CASE,<a case file>) $(call need,GOOD,<a version that passes it>) $(call need,BAD,<a version that fails it>)
	@$(workbench) bisect --good $(call path,$(GOOD)) --bad $(call path,$(BAD)) $(ARGS) -- $(call path,$(CASE))

mutants:
	go run ./internal/cmd/mutants $(if $(BRIDGE),--bridge $(call path,$(BRIDGE))) $(ARGS)

tools:
	tools/install.sh

calibrate:
	$(go) run ./internal/cmd/calibrate --cases $(CASES) --seed $(SEED)

record:
	go run ./internal/cmd/calibrate --cases $(CASES) --seed $(SEED) --record

# providertest on every resource of a real provider, which is a module of its own.
example:
	go -C examples/openstack test -vet=off -v -timeout 30m .
