package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/explain/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// realTools returns the real programs, and a real provider's binary.
func realTools(t *testing.T) (*realcli.Programs, string) {
	t.Helper()
	testflag.Long(t)
	programs, err := realcli.Find()
	path, missing := realcli.SmallProvider()
	if err = errors.Join(err, missing); err != nil && os.Getenv("BRIDGEFUZZ_NEED_TOOLS") == "" {
		t.Skip(err)
	}
	if _, failed := mended.Program(); err != nil || failed != nil {
		t.Fatal(err, failed)
	}
	return programs, path
}

func succeed(t *testing.T, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "bridgefuzz", args...)
	cmd.Stderr = &stderr
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", args, err, printed, &stderr)
	}
	return printed
}

func TestARealProviderRunsFromEndToEnd(t *testing.T) {
	_, path := realTools(t)
	var search struct{ Cases, Invalid, Reached int }
	// A generator may come to meet a bug, so the verdict is not what gates the merge.
	printed, _ := exec.CommandContext(t.Context(), "bridgefuzz", "fuzz", "--provider", path, "--cases=8", "--seed=1", "--json", "--out", t.TempDir()).Output()
	if err := json.Unmarshal(printed, &search); err != nil || search.Cases != 8 || search.Invalid > 1 || search.Reached < 3 {
		t.Errorf("the search gave %s", printed)
	}
	succeed(t, "confirm", "--provider", path, "testdata/random/replaced.json")
}

func TestTriageReadsWhatTheRealPulumiWrites(t *testing.T) {
	programs, path := realTools(t)
	if err := binary.Give([]string{path}, ""); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = binary.Give(nil, "") })
	for name, want := range map[string]string{"replaced": `"answer":"terraform-too"`, "known": `"answer":"known-bug"`} {
		c, err := scenario.ReadFile("testdata/random/" + name + ".json")
		if programs.Evidence = t.TempDir(); err == nil {
			_, err = programs.PlayWith(t.Context(), c, func(tools *play.Tools) { tools.StepsOnly = true })
		}
		in := func(file string) string { return filepath.Join(programs.Evidence, file) }
		if err == nil {
			err = os.WriteFile(in("inputs.json"), scenario.MarshalStored(release.First(c).Shape().ToPulumi(c.Steps[1].Config)), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, evidence := range [][]string{{"--stack", in(realcli.StackFile), "--inputs", in("inputs.json")}, {"--grpc", in(realcli.LogFile)}} {
			answer := succeed(t, append([]string{"triage", "--json", "--provider", path, "--resource", c.Resource, "--out", t.TempDir()}, evidence...)...)
			if !bytes.Contains(answer, []byte(want)) || bytes.Contains(answer, []byte(`"pulumi":{"action":"no-op"`)) {
				t.Errorf("%s, %s: want %s, got %s", name, evidence[0], want, answer)
			}
		}
	}
}
