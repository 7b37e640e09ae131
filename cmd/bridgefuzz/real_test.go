package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/confine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/stub"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// realTools returns the real programs, and a real provider's binary.
func realTools(t *testing.T) (*realcli.Programs, string) {
	t.Helper()
	testflag.Long(t)
	programs, err := realcli.Find()
	path, missing := realcli.SmallProvider()
	_, unconfined := confine.Strongest()
	testflag.Needs(t, testflag.Tools, errors.Join(err, missing))
	testflag.Needs(t, testflag.Confinement, unconfined)
	if _, err := mended.Program(); err != nil {
		t.Fatal(err)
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
	printed, _ := exec.CommandContext(t.Context(), "bridgefuzz", "fuzz", "--provider", path,
		"--cases=8", "--seed=1", "--json", "--out", t.TempDir()).Output()
	if err := json.Unmarshal(printed, &search); err != nil || search.Cases != 8 || search.Invalid > 1 || search.Reached < 3 {
		t.Errorf("the search gave %s", printed)
	}
	succeed(t, "confirm", "--provider", path, "testdata/random/replaced.json")
}

func TestTriageReadsWhatTheRealPulumiWrites(t *testing.T) {
	programs, path := realTools(t)
	if err := binary.Give([]string{path}, binary.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = binary.Give(nil, binary.Options{}) })
	for name, want := range map[string]string{"replaced": `"answer":"terraform-too"`, "known": `"answer":"known-bug"`} {
		c, err := scenario.ReadFile("testdata/random/" + name + ".json")
		if programs.Evidence = t.TempDir(); err == nil {
			_, err = programs.Play(t.Context(), c)
		}
		in := func(file string) string { return filepath.Join(programs.Evidence, file) }
		if err == nil {
			err = os.WriteFile(in("inputs.json"), scenario.MarshalStored(release.First(c).Shape().ToPulumi(c.Steps[1].Config)), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, evidence := range [][]string{{"--stack", in(realcli.StackFile), "--inputs", in("inputs.json")}, {"--grpc", in(realcli.LogFile)}} {
			flags := []string{"triage", "--json", "--provider", path, "--resource", c.Resource, "--out", t.TempDir()}
			answer := succeed(t, append(flags, evidence...)...)
			if !bytes.Contains(answer, []byte(want)) || bytes.Contains(answer, []byte(`"pulumi":{"action":"no-op"`)) {
				t.Errorf("%s, %s: want %s, got %s", name, evidence[0], want, answer)
			}
		}
	}
}

// markedProgram draws a configuration of the stub's database with a marker in each string, key and large number.
var markedProgram = rapid.Custom(func(t *rapid.T) scenario.Value {
	text := func(label string) scenario.Value {
		secret := rapid.Bool().Draw(t, label)
		marker := map[bool]string{false: "Plain", true: "Hidden"}[secret]
		return scenario.String(marker + rapid.StringMatching(`[a-c]\.[ %"]?`).Draw(t, label) + label).WithSecret(secret)
	}
	return scenario.Object(map[string]scenario.Value{
		"name": text("name"), "note": text("note"), "auth": scenario.String("Hidden" + text("auth").Text()[5:]),
		"size":    scenario.Int(rapid.Int64Range(8675300, 8675309).Draw(t, "size")),
		"pin":     scenario.Int(rapid.Int64Range(47110, 47119).Draw(t, "pin")),
		"network": scenario.String(rapid.StringMatching(`10\.99\.[1-3]\.0/24`).Draw(t, "network")),
		"tags":    scenario.Map(map[string]scenario.Value{rapid.StringMatching(`PlainKey[ab.]`).Draw(t, "key"): text("tag")}),
		"rule":    scenario.Set(scenario.Object(map[string]scenario.Value{"host": text("host")})),
	})
})

func TestTriageShowsNoValueOfWhatTheRealPulumiWrites(t *testing.T) {
	programs, _ := realTools(t)
	path, _ := exec.LookPath(stub.Old) // TestMain has put it there
	if err := binary.Give([]string{path}, binary.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = binary.Give(nil, binary.Options{}) })
	subject, err := draw.Of(binary.Given()[0], "stub_db")
	if err != nil {
		t.Fatal(err)
	}
	anyValue, secret := regexp.MustCompile(`(?i)plain[a-ck]|hidden[a-cn]|86753|4711\d|10\.99\.`), regexp.MustCompile(`(?i)hidden[a-cn]|4711\d`)
	for seed := range 3 {
		next := markedProgram.Example(2*seed + 1)
		// A log has no mark for an old value whose place the program no longer marks.
		old := markedProgram.Example(2 * seed).Transform(func(v scenario.Value) scenario.Value {
			if v.IsSecret() {
				return scenario.String(strings.Replace(v.Text(), "Hidden", "Plain", 1)).WithSecret(true)
			}
			return v
		})
		c := subject.Case(scenario.Step{Op: scenario.Apply, Config: old}, scenario.Step{Op: scenario.Plan, Config: next})
		programs.Evidence = t.TempDir()
		in := func(file string) string { return filepath.Join(programs.Evidence, file) }
		_, err := programs.Play(t.Context(), c)
		inputs := scenario.MarshalStored(release.First(c).Shape().ToPulumi(next))
		if err = errors.Join(err, os.WriteFile(in("inputs.json"), inputs, 0o600)); err != nil {
			t.Fatal(err)
		}
		if log, _ := os.ReadFile(in(realcli.LogFile)); !secret.Match(log) {
			t.Fatal("the log has no secret, so this test cannot fail")
		}
		for _, evidence := range [][]string{{"--stack", in(realcli.StackFile), "--inputs", in("inputs.json")}, {"--grpc", in(realcli.LogFile)}} {
			for flag, hidden := range map[string]*regexp.Regexp{"--json": anyValue, "--json=false": anyValue, "--show-values": secret} {
				args := append([]string{"triage", flag, "--provider", path, "--resource", c.Resource, "--out", "out"}, evidence...)
				cmd := exec.CommandContext(t.Context(), "bridgefuzz", args...)
				cmd.Dir = t.TempDir()
				printed, _ := cmd.CombinedOutput()
				if hidden.Match(printed) || !bytes.Contains(printed, []byte("network")) && !bytes.Contains(printed, []byte("size")) {
					t.Errorf("seed %d, %s %s shows %q, or no plan:\n%s", seed, evidence[0], flag, hidden.Find(printed), printed)
				}
			}
		}
	}
}

func TestConfirmGivesUpOnACaseAfterItsLimit(t *testing.T) {
	realTools(t)
	printed, _ := exec.CommandContext(t.Context(), "bridgefuzz", "confirm", "--case-timeout=1ms",
		"../../corpus/findings/unwanted-replace.json").CombinedOutput()
	if !bytes.Contains(printed, []byte("not judged within the limit of 1ms")) {
		t.Errorf("got %s", printed)
	}
}
