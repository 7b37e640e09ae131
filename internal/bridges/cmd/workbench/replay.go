package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/bisect"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A caseFile is a case that is being bisected.
type caseFile struct {
	name string
	// onlySDKv2 is set if it never needs the Framework's bridge.
	onlySDKv2 bool
}

// readCase reads the case before any build is spent on it. A witness names the symptom, if none is given.
func readCase(name string, symptom *bisect.Symptom) (caseFile, error) {
	c, err := scenario.ReadFile(name)
	if err != nil {
		return caseFile{}, err
	}
	if *symptom == "" && c.Finding != nil {
		*symptom = bisect.SymptomOf(trace.Violation{Property: c.Finding.Property, Symptom: c.Finding.Symptom})
	}
	return caseFile{name, !slices.ContainsFunc(release.All(c), func(r release.Release) bool { return !r.Shape().UsesSDKv2Bridge() })}, nil
}

// replay returns all of a case's violations on a bridge, known or not.
func (c caseFile) replay(ctx context.Context, spec string) ([]trace.Violation, error) {
	b, err := workbench.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	if c.onlySDKv2 {
		b.LeaveOutFramework()
	}
	program, err := build(b, ctx)
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, "replay", "--fresh", "--json", "--", c.name)
	cmd.Stderr = &stderr
	stdout, failure := cmd.Output()
	var report struct {
		Error      string
		Violations []struct{ Property, Symptom, Message string }
	}
	// A print that someone added to the bridge may come before the report.
	lines := bytes.Split(bytes.TrimSpace(stdout), []byte("\n"))
	if err := json.Unmarshal(lines[len(lines)-1], &report); err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		return []trace.Violation{props.Death.At(0, fmt.Sprintf("replay ended with %v: %s", failure, cause))}, nil
	}
	if report.Error != "" {
		return nil, fmt.Errorf("on bridge %s: %s", b.Name, report.Error)
	}
	var violations []trace.Violation
	for _, v := range report.Violations {
		violations = append(violations, trace.Violation{Property: v.Property, Symptom: v.Symptom, Message: v.Message})
	}
	return violations, nil
}
