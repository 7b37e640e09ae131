// Package triage takes a resource from a user's stack export or gRPC log to a verdict.
package triage

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/explain"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Answer is what a maintainer can tell the user.
type Answer string

// The answers.
const (
	NewBug       Answer = "new-bug"
	KnownBug     Answer = "known-bug"
	TerraformToo Answer = "terraform-too"
	CannotTell   Answer = "cannot-tell"
)

// A Verdict is what became of one resource.
type Verdict struct {
	URN     resource.URN
	Answer  Answer
	Guesses []string
	// Doubt says why the answer is CannotTell.
	Doubt string
	// Case holds the user's secrets, and Result is what it shows. Both are nil if no case could be judged.
	Case   *scenario.Case
	Result *explain.Result
	// Minimal shows the same, and has no secret.
	Minimal *scenario.Case

	trial *trial
}

// A Desk answers reports.
type Desk struct {
	Resources Resources
	// Chosen says that the user has picked them, so that a type's name need not fit.
	Chosen bool
	Known  *corpus.Corpus
	// Bridged, if not nil, gives the true names, and Pulumi's answer where no log does.
	Bridged *bridged.Provider
	// Limit is the time for one run of a case. Zero is no limit.
	Limit time.Duration
}

// Triage judges a resource. An error is no fault of the resource's.
func (desk Desk) Triage(ctx context.Context, s Sighting) (Verdict, error) {
	v, err := desk.judge(ctx, s)
	if v.Result != nil {
		v.Minimal = v.trial.minimal(ctx, v.Result)
	}
	return v, err
}

func (desk Desk) judge(ctx context.Context, s Sighting) (Verdict, error) {
	v := Verdict{URN: s.URN}
	err := desk.fill(ctx, s, &v)
	if errors.Is(err, play.ErrAborted) {
		return v, err
	} else if err != nil {
		v.Case, v.Result, v.Doubt = nil, nil, hidden(s, v.Case, strings.Join(strings.Fields(err.Error()), " "))
	}
	if v.Doubt != "" {
		v.Answer = CannotTell
	}
	return v, nil
}

// hidden masks what the file marks as secret, and what a case does.
func hidden(s Sighting, c *scenario.Case, text string) string {
	if c != nil {
		text = secret.Of(c).Mask(text)
	}
	return secret.Of(&scenario.Case{Steps: []scenario.Step{
		{Pulumi: &scenario.StoredState{Inputs: s.Inputs, Outputs: s.Outputs}}, {Pulumi: &scenario.StoredState{Inputs: s.News}},
	}}).Mask(text)
}

func (desk Desk) fill(ctx context.Context, s Sighting, v *Verdict) error {
	if s.Flaw != nil {
		return s.Flaw
	}
	if desk.Bridged != nil {
		if s.mapped, s.Dynamic = desk.Bridged.Resource(desk.Bridged.Names()[string(s.URN.Type())]), new(false); s.mapped == nil {
			return fmt.Errorf("%s has no resource of the type %s", filepath.Base(desk.Bridged.Path), s.URN.Type())
		}
	}
	subject, guess, err := desk.Resources.find(s, desk.Chosen)
	if err != nil {
		return err
	}
	d, err := newDraft(s, subject)
	if guess != "" {
		d.guess("%s", guess)
	}
	defer func() { v.Guesses = d.guesses }()
	if v.Case = d.stored(d.plain()); err != nil {
		return err
	}
	if desk.Bridged != nil && d.Logged == nil {
		if err := d.ask(ctx, desk.Bridged); err != nil {
			return err
		}
	}
	t, err := d.trial(ctx, desk)
	if err != nil {
		return err
	}
	v.Case, v.trial = t.c, t
	if v.Result, err = t.run(ctx, t.c); err != nil {
		return err
	}
	v.Answer, v.Doubt = answerTo(v.Result), d.doubt
	if v.Doubt == "" {
		v.Doubt = t.decidingGuess(ctx, v.Answer, v.Result.Steps[planStep].Terraform)
	}
	if t.terraform != nil { // the reader is shown the real code's plan
		v.Result.Steps[planStep].Terraform = t.terraform[planStep]
	}
	return nil
}

func answerTo(result *explain.Result) Answer {
	switch (*props.Result)(result).Verdict() {
	case props.Fail:
		return NewBug
	case props.Known:
		return KnownBug
	default:
		return TerraformToo
	}
}
