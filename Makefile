# Another bridge than the one in go.mod: a directory, a version from v3.101.0 on, or "series" for ours with every patch.
BRIDGE ?=
# The opt-in flags that `make compare` turns on in BRIDGE: "all", or the ids of fixes with commas between them.
FLAGS ?=
# Where `make build` puts the programs, `make dist` the archive, and searches what they find.
BIN ?= bin
DIST ?= dist
OUT ?= out
# More arguments for the command behind a target, such as ARGS='--time 10m --fresh'.
ARGS ?=
# A directory of your own cases and findings, for the targets that search.
CORPUS ?=
# How long `make shard` and `make cover` search, and the directory that holds the shards for `make join`.
TIME ?= 10m
SHARDS ?=
# How many inputs `make fuzz-go` gives each target. A duration can fail by itself as it ends.
COUNT ?= 2000
# How many cases `make calibrate` runs through the real CLIs, and the seed of those or of a shard.
CASES ?= 50
SEED ?=
# The versions that `make releases` replays the witnesses on, if not those of the last time.
RELEASES ?=

# path makes one shell word of a path, whatever is in it but a $, which make expands. Some shells hand make a ~ unexpanded.
path = $(subst <start>,',$(subst <start>~/,"$$HOME"'/,<start>$(subst ','\'',$1)))'
# need stops make unless the variable is set.
need = $(if $($1),,$(error make $@ needs $1=$2))

corpus = $(if $(CORPUS),--corpus $(call path,$(CORPUS)))
bridgefuzz = $(call path,$(BIN)/bridgefuzz)
workbench = go run ./internal/bridges/cmd/workbench
go = $(if $(BRIDGE),$(workbench) go $(call path,$(BRIDGE)),go)
module = github.com/bridgefuzz/bridgefuzz
bridge_module = github.com/pulumi/pulumi-terraform-bridge/v3
version := $(shell git --git-dir=.git describe --tags --match 'v[0-9]*' --always --dirty 2>/dev/null)
stamp = $(call path,-ldflags=-X=$(module)/internal/cli.version=$(version) -X=$(module)/internal/check/mended.shipped=yes)

.PHONY: build install dist fuzz shard join newest test lint fuzz-go compare bisect mutants bench cover
.PHONY: pin effects patches tools calibrate record releases reach catalogue exports example

# The compiler spends a quarter of a first build on its own garbage.
build install dist: export GOGC ?= 400
build install dist: export GOMEMLIMIT ?= 2GiB

build:
	$(go) build $(stamp) -o $(call path,$(BIN)/) ./cmd/...
	$(workbench) mend $(call path,$(BIN))

install:
	$(go) install $(stamp) ./cmd/...
	$(workbench) mend "$$(dirname "$$(go list -f '{{.Target}}' ./cmd/bridgefuzz)")"

dist: name = bridgefuzz-$(or $(version),devel)-$(shell go env GOOS)-$(shell go env GOARCH)
dist:
	rm -rf $(call path,$(DIST)/$(name))
	$(go) build $(stamp) -o $(call path,$(DIST)/$(name)/) ./cmd/...
	$(workbench) mend $(call path,$(DIST)/$(name))
	cp -R LICENSE README.md CHANGELOG.md docs $(call path,$(DIST)/$(name)/)
	cd $(call path,$(DIST)) && tar -czf $(call path,$(name).tar.gz) $(call path,$(name)) && rm -r $(call path,$(name))
	@echo $(call path,$(DIST)/$(name).tar.gz)

fuzz: build
	$(bridgefuzz) fuzz --out $(call path,$(OUT)) $(corpus) $(ARGS)

# A shard goes on from what OUT holds, and mutates those cases too. New failures are for the join to report.
shard: build
	mkdir -p $(call path,$(OUT))
	$(bridgefuzz) fuzz --resume --time $(call path,$(TIME)) $(if $(SEED),--seed $(SEED)) --out $(call path,$(OUT)) --corpus $(call path,$(OUT)) $(corpus) $(ARGS) || [ $$? = 1 ]

join: build
	$(call need,SHARDS,<the directory that holds the shards>)
	@mkdir -p $(call path,$(OUT)) && rm -f $(call path,$(OUT)/summary.md)
	@summary=$$($(bridgefuzz) join --markdown --out $(call path,$(OUT)) $(corpus) $(ARGS) $(call path,$(SHARDS))); status=$$?; \
	[ -n "$$summary" ] && printf '%s\n' "$$summary" | tee $(call path,$(OUT)/summary.md) && \
	$(bridgefuzz) report --out $(call path,$(OUT)/report.html) $(corpus) $(call path,$(OUT)) && exit $$status

newest:
	@go list -m -f '{{.Version}}' $(bridge_module)@latest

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

# go test -fuzz would take coverage from every dependency, where nearly any input reaches something new. Giving
# the flag to the test itself leaves it to us to say what counts: the bridge's diff code.
guiding = pkg/tfbridge pkg/tfshim/sdk-v2 pkg/pf/tfbridge pkg/convert unstable/propertyvalue
# The tests run in their own folder, so they take a relative BRIDGEFUZZ_OUT from the repository's root.
fuzz_go = BRIDGEFUZZ_OUT=$(call path,$(OUT)) $(go) test -vet=off -count=1 -timeout=0 -v \
	$(foreach package,$(guiding),-gcflags=$(bridge_module)/$(package)=-d=libfuzzer) ./props -run '^$$' \
	-args -test.fuzztime=$(COUNT)x -test.fuzzcachedir="$$(go env GOCACHE)/fuzz/bridgefuzz" $(ARGS)

fuzz-go:
	$(fuzz_go) -test.fuzz='^FuzzGenerated$$'
	$(fuzz_go) -test.fuzz='^FuzzMutated$$'

# Standard output is the Markdown alone, so the command is not echoed.
compare:
	$(if $(BASE)$(BRIDGE),,$(error make compare needs BASE=, BRIDGE= or both, each a directory or a version))
	@$(workbench) compare $(call path,$(BASE)) $(call path,$(BRIDGE)) --out $(call path,$(OUT)) $(corpus) \
		$(if $(filter series,$(BRIDGE)),$(addprefix --corpus ,$(wildcard fixes/accepted))) $(if $(FLAGS),--flags $(call path,$(FLAGS))) $(ARGS)

bisect:
	$(call need,CASE,<a case file>) $(call need,GOOD,<a version that passes it>) $(call need,BAD,<a version that fails it>)
	@$(workbench) bisect --good $(call path,$(GOOD)) --bad $(call path,$(BAD)) $(ARGS) -- $(call path,$(CASE))

mutants:
	go run ./internal/selfcheck/cmd/selfcheck mutants $(if $(BRIDGE),--bridge $(call path,$(BRIDGE))) $(ARGS)

# The profile is of the search in one process, and leaves out the mended program's share.
bench:
	mkdir -p $(call path,$(OUT))
	$(go) test -vet=off ./props -run '^$$' -bench . -benchmem -o $(call path,$(OUT)/props.test) -cpuprofile $(call path,$(OUT)/cpu.pprof) $(ARGS)

cover:
	$(workbench) cover $(call path,$(BRIDGE)) $(call path,$(OUT)) --time $(call path,$(TIME)) $(corpus) $(ARGS)

# The replay names each witness whose bug has gone, and fails for what the release or a fix now gets wrong.
pin:
	$(call need,VERSION,<a release of the bridge>)
	tools/move-pin $(call path,$(VERSION))
	$(MAKE) build tools
	go test -vet=off ./props -run '^TestCorpusReplays$$'

tools:
	tools/install.sh

calibrate:
	$(go) run ./internal/selfcheck/cmd/selfcheck calibrate --cases $(CASES) $(if $(SEED),--seed $(SEED)) $(ARGS)

record:
	go run ./internal/selfcheck/cmd/selfcheck calibrate --record

releases:
	$(workbench) releases $(RELEASES)

reach:
	$(workbench) reach $(call path,$(OUT))

catalogue:
	go test -vet=off ./props ./internal/report/catalogue -run TestTheDocsAreCurrent -update

effects: build
	$(bridgefuzz) effects fixes/effects.json

# A fix that brings a bug of its own must not reach a maintainer.
patches: build
	$(bridgefuzz) fuzz --mended --out $(call path,$(OUT)/mended) $(ARGS)
	$(bridgefuzz) export --fixes $(call path,$(OUT)/patches)

exports: tools
	go test -vet=off -count=1 -timeout=0 -v ./internal/report/export -run '^TestExportedTests' -in-bridge $(ARGS)

# providertest on every resource of a real provider, which is a module of its own, and a search of its bridged binary.
example: build
	go -C examples/openstack test -vet=off -v -timeout 30m .
