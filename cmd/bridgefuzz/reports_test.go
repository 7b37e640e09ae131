package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each file of testdata/reports is of a kind that is easy to answer wrongly. Its first word is its provider.
func TestEachReportGetsItsAnswer(t *testing.T) {
	_, random := realTools(t)
	shopPath, _ := exec.LookPath(shop) // TestMain has put it there
	providers := map[string][]string{"random": {"--provider", random, "--resource", "random_pet"}, "shop": {"--provider", shopPath}}
	secrets := regexp.MustCompile(`LEAK|Hunter2`)
	for file, want := range map[string]struct {
		status int
		// answers has one for each entry, with Terraform's and Pulumi's last action.
		answers, says string
	}{
		"random-create-crashes.log":        {2, "cannot-tell replace replace", "Create fails"},
		"random-preview-then-refresh.log":  {0, "terraform-too replace replace; not-reproduced no-op no-op", `"refresh":true`},
		"random-secret.log":                {0, "terraform-too replace replace", "because of keepers"},
		"random-tainted.stack.json":        {0, "terraform-too replace replace", "is tainted"},
		"random-unanswered-diff.log":       {2, "cannot-tell replace replace", "has no answer"},
		"shop-check-fails.log":             {1, "not-reproduced update update; new-bug update error", ""},
		"shop-encrypted-nulls.stack.json":  {0, "not-reproduced no-op no-op", ""},
		"shop-old-version.stack.json":      {0, "not-reproduced no-op no-op", ""},
		"shop-part-in-an-error.stack.json": {2, "cannot-tell", "Terraform fails"},
		"shop-preview.json":                {2, "cannot-tell no-op update", "encrypted value of env"},
		"shop-redacted-urn.log":            {1, "not-reproduced update update; new-bug update replace", ""},
		"shop-secret-elsewhere.stack.json": {0, "not-reproduced no-op no-op", ""},
		"shop-token-in-an-error.log":       {2, "cannot-tell update error", "its error is on line 2"},
		"shop-two-fences.log":              {1, "not-reproduced update update; new-bug update replace", ""},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			flag := "--stack"
			if filepath.Ext(file) == ".log" {
				flag = "--grpc"
			}
			provider, _, _ := strings.Cut(file, "-")
			args := []string{"triage", "--json", "--out", t.TempDir(), flag, filepath.Join("testdata", "reports", file)}
			cmd, stderr := exec.CommandContext(t.Context(), "bridgefuzz", append(args, providers[provider]...)...), new(bytes.Buffer)
			cmd.Stderr = stderr
			printed, _ := cmd.Output() // the status is checked below
			if diff := cmp.Diff(want.answers, answersIn(t, printed)); diff != "" || cmd.ProcessState.ExitCode() != want.status {
				t.Errorf("%s, want the status %d\n%s%s", cmd.ProcessState, want.status, diff, stderr)
			}
			if !bytes.Contains(printed, []byte(want.says)) || secrets.Match(printed) || secrets.Match(stderr.Bytes()) {
				t.Errorf("want %q and no secret in\n%s%s", want.says, printed, stderr)
			}
		})
	}
}

func answersIn(t *testing.T, lines []byte) string {
	t.Helper()
	var answers []string
	for line := range bytes.Lines(lines) {
		var entry struct {
			Answer string
			Steps  []struct{ Terraform, Pulumi struct{ Action string } }
		}
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		if last := len(entry.Steps) - 1; last >= 0 {
			entry.Answer += " " + entry.Steps[last].Terraform.Action + " " + entry.Steps[last].Pulumi.Action
		}
		answers = append(answers, entry.Answer)
	}
	return strings.Join(answers, "; ")
}
