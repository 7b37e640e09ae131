package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Vet checks a user's own findings. One that is mistyped would be taken for fixed, and one that is too wide hides bugs.
func Vet(ctx context.Context, known *corpus.Corpus) (warnings []string, err error) {
	for _, e := range known.Entries() {
		f := e.Case.Finding
		if f == nil || f.When == "" {
			continue
		}
		if retired := e.Retired(); retired != nil {
			warnings = append(warnings, fmt.Sprintf("%s: $.finding.when: it covers nothing, since it names a retired fact (%s). "+
				"To renew it, run: bridgefuzz keep --finding %s %s DIR",
				e.Name, strings.Join(retired, ", "), shellquote.Join(f.ID), shellquote.Join(e.Name)))
			continue
		}
		if fault := vetFinding(ctx, e); fault != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", e.Name, fault))
		}
		bare := trace.Violation{Property: f.Property, Symptom: f.Symptom}
		if e.Case.SDK == scenario.Framework {
			bare.Tags = []string{props.TagFramework}
		}
		if e.Covers(bare) {
			warnings = append(warnings, fmt.Sprintf("%s: $.finding.when: it needs no tag to hold, so it can hide any bug that shows as %s (%s)",
				e.Name, f.Property, f.Symptom))
		}
	}
	return warnings, err
}

func vetFinding(ctx context.Context, e corpus.Entry) error {
	f := e.Case.Finding
	if err := props.CheckNames(f.Property, f.Symptom); err != nil {
		return fmt.Errorf("$.finding: %w", err)
	}
	for i, also := range f.Also {
		property, symptom, _ := strings.Cut(also, "/")
		if err := props.CheckNames(property, symptom); err != nil {
			return fmt.Errorf("$.finding.also[%d]: %w", i, err)
		}
	}
	if err := play.Validate(e.Case); err != nil || props.IsFatal(trace.Violation{Property: f.Property, Symptom: f.Symptom}) {
		if errors.Is(err, provider.ErrUnsupported) {
			return nil
		}
		return err
	}
	ctx, cancel := play.Within(ctx, play.CaseLimit)
	defer cancel()
	steps, err := play.Tools{}.Case(ctx, e.Case)
	if err != nil {
		return err
	}
	violations := props.Judge(e.Case, steps).Violations
	i := slices.IndexFunc(violations, func(v trace.Violation) bool { return v.Property == f.Property && v.Symptom == f.Symptom })
	if i >= 0 && !slices.ContainsFunc(violations, e.Covers) {
		return fmt.Errorf("$.finding.when: it does not hold for the witness's own %s (%s), whose tags are %s",
			f.Property, f.Symptom, strings.Join(violations[i].Tags, ", "))
	}
	return nil
}
