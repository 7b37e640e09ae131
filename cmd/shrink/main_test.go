package main

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"shrink": main}) }

func TestScripts(t *testing.T) { scripttest.Run(t) }

func TestNoSecretOutlivesItsMark(t *testing.T) {
	t.Parallel()
	shrunk := 0
	for _, file := range scripttest.PlantSecrets(t, t.TempDir(), 8) {
		printed, _ := exec.CommandContext(t.Context(), "shrink", "--fresh", file).CombinedOutput() // 1 is a failure's status
		if scripttest.Leaks(printed) {
			t.Errorf("a secret shows:\n%s", printed)
		}
		shrunk += bytes.Count(printed, []byte(`"steps"`))
	}
	if shrunk == 0 {
		t.Error("no case was shrunk")
	}
}
