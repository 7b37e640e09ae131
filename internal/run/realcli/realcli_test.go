package realcli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func decode(t *testing.T, text string) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func script(t *testing.T, path, body string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

// watchTempDir fails the test if it leaves anything in the temporary directory.
func watchTempDir(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Cleanup(func() {
		if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("left behind: %v, %v", left, err)
		}
	})
}

const oneApply = `{"version": 1, "schema": {"name": {"type": "string", "optional": true, "force_new": true}},
	"steps": [{"op": "apply", "config": {"name": "first"}}]}`

func TestFindPrefersTofuAndThenPath(t *testing.T) {
	onPath := t.TempDir()
	t.Setenv("PATH", onPath)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	if _, err := Find(); err == nil || !strings.Contains(err.Error(), "tofu or terraform, pulumi") ||
		!strings.Contains(err.Error(), "make tools") {
		t.Errorf("with no programs: %v", err)
	}
	terraform := script(t, filepath.Join(onPath, "terraform"), "")
	script(t, filepath.Join(toolsDir(), "pulumi"), "")
	want := Programs{
		Terraform: script(t, filepath.Join(toolsDir(), "tofu"), ""),
		Pulumi:    script(t, filepath.Join(onPath, "pulumi"), ""),
		YAMLHost:  script(t, filepath.Join(toolsDir(), "pulumi-language-yaml"), ""),
	}
	if got, err := Find(); err != nil || !reflect.DeepEqual(*got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if err := os.Remove(want.Terraform); err != nil {
		t.Fatal(err)
	}
	if got, err := Find(); err != nil || got.Terraform != terraform {
		t.Errorf("with no tofu: got %v, %v; want %s", got, err, terraform)
	}
}

func TestTheToolsHaveTheExtraPlansAndTheirOwnText(t *testing.T) {
	testflag.Long(t)
	programs, err := Find()
	testflag.Needs(t, testflag.Tools, err)
	watchTempDir(t)
	t.Setenv("TF_CLI_ARGS", "-no-such-flag")
	t.Setenv("PULUMI_PARALLEL", "no number")
	tools, closeAll := programs.Tools()
	steps, err := tools.Case(t.Context(), decode(t, oneApply))
	if err := errors.Join(err, closeAll()); err != nil {
		t.Fatal(err)
	}
	s := steps[0]
	got := []scenario.Action{s.Terraform.Action, s.Pulumi.Action, s.Settled.Terraform.Action, s.Settled.Pulumi.Action, s.Again.Action}
	if want := []scenario.Action{scenario.Create, scenario.Create, scenario.NoOp, scenario.NoOp, scenario.Create}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, text := range []string{s.Terraform.Text, s.Pulumi.Text} {
		if !strings.Contains(text, `"first"`) {
			t.Errorf("the text does not show the plan:\n%s", text)
		}
	}
}

func TestCancelLeavesNothingBehind(t *testing.T) {
	// The program's child is in a process group of its own, as Pulumi's plugins are. It holds a pipe
	// open, so reading that pipe ends only when the child does.
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PIPE", pipe)
	programs := &Programs{Terraform: script(t, filepath.Join(dir, "tofu"), `exec bash -c 'set -m; sleep 3600 >"$PIPE" & wait'`)}
	watchTempDir(t)

	ctx, cancel := context.WithCancel(t.Context())
	childGone := make(chan error)
	go func() {
		held, err := os.Open(pipe) // returns once the child has started
		cancel()
		if err == nil {
			_, _ = held.Read(make([]byte, 1))
			err = held.Close()
		}
		childGone <- err
	}()
	if _, err := programs.Play(ctx, decode(t, oneApply)); !errors.Is(err, play.ErrAborted) {
		t.Errorf("got %v, want %v", err, play.ErrAborted)
	}
	if err := <-childGone; err != nil {
		t.Error(err)
	}
}

func TestAProgramThatBreaksIsNoVerdict(t *testing.T) {
	broken := script(t, filepath.Join(t.TempDir(), "broken"), "echo cannot start >&2; exit 1")
	programs := &Programs{Terraform: broken, Pulumi: broken, YAMLHost: broken}
	for name, onlyOne := range map[string]func(*play.Tools){
		"terraform": func(tools *play.Tools) { tools.Pulumi = nil },
		"pulumi":    func(tools *play.Tools) { tools.Terraform = nil },
	} {
		_, err := programs.Play(t.Context(), decode(t, oneApply), onlyOne)
		if !errors.Is(err, play.ErrAborted) || !strings.Contains(err.Error(), "cannot start") {
			t.Errorf("%s: got %v, want %v with the program's message", name, err, play.ErrAborted)
		}
	}
}
