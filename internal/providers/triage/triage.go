// Package triage takes a resource from a user's stack export or gRPC log to a verdict.
package triage

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/corpus"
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
	// Case is the user's, and Result is what it shows. Both are nil if no case could be judged.
	Case   *scenario.Case
	Result *props.Result
	// Minimal shows the same, and has no secret. Private says that it has other values of the user's.
	Minimal *scenario.Case
	Private bool

	draft *draft
	trial *trial
	// failure is why no case could be judged. It may quote any value.
	failure error
}

// A Triager answers reports.
type Triager struct {
	Resources Resources
	// Chosen says that the user has picked them, so that a type's name need not fit.
	Chosen bool
	Known  *corpus.Corpus
	// Bridged, if not nil, gives the true names, and Pulumi's answer where no log does.
	Bridged *bridged.Provider
	// Limit is the time for one run of a case. Zero is no limit.
	Limit time.Duration
	// Secrets are those of the user's whole file. ShowValues lets an answer have their other values.
	Secrets    *secret.Index
	ShowValues bool
}

// Triage judges a resource, and returns a verdict that others may see. An error is no fault of the resource's.
func (triager Triager) Triage(ctx context.Context, e *Entry, news scenario.Value) (Verdict, error) {
	s := e.Record()
	if !news.IsNull() {
		s.News = news
	}
	v := triager.judge(ctx, s)
	public := triager.redacted(ctx, s, v)
	if errors.Is(v.failure, play.ErrAborted) {
		return Verdict{}, errors.New(public.Doubt)
	}
	public.URN, public.Guesses = e.URN, slices.Concat(s.guesses, v.Guesses)
	if public.Answer == NewBug {
		public.Guesses = append(public.Guesses, s.Troubles...)
	} else if s.Troubles != nil {
		public.Answer, public.Doubt = CannotTell, strings.TrimSpace(strings.Join(s.Troubles, " ")+" "+public.Doubt)
	}
	return public, nil
}

// judge returns a verdict that holds the user's values and secrets.
func (triager Triager) judge(ctx context.Context, s Record) Verdict {
	v := Verdict{URN: s.URN}
	if v.failure = triager.fill(ctx, s, &v); v.failure != nil {
		v.Result, v.Doubt = nil, oneLine(v.failure.Error())
	}
	if v.Doubt != "" {
		v.Answer = CannotTell
	}
	return v
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// draft finds the resource. Without a draft, the error holds none of the user's values.
func (triager Triager) draft(s Record) (*draft, error) {
	if s.Flaw != nil {
		return nil, s.Flaw
	}
	if triager.Bridged != nil {
		if s.mapped, s.Dynamic = triager.Bridged.Resource(triager.Bridged.Names()[string(s.URN.Type())]), new(false); s.mapped == nil {
			return nil, fmt.Errorf("%s has no resource of the type %s", filepath.Base(triager.Bridged.Path), s.URN.Type())
		}
	}
	subject, guess, err := triager.Resources.find(s, triager.Chosen)
	if err != nil {
		return nil, err
	}
	d, err := newDraft(s, subject)
	if guess != "" {
		d.guess("%s", guess)
	}
	return d, err
}

func (triager Triager) fill(ctx context.Context, s Record, v *Verdict) error {
	d, err := triager.draft(s)
	if v.draft = d; d == nil {
		return err
	}
	defer func() { v.Guesses = d.guesses }()
	if v.Case = d.stored(d.plain()); err != nil {
		return err
	}
	if triager.Bridged != nil && d.Logged == nil {
		if err := d.ask(ctx, triager.Bridged); err != nil {
			return err
		}
	}
	t, err := d.trial(ctx, triager)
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
	return nil
}

func answerTo(result *props.Result) Answer {
	switch result.Verdict() {
	case props.Fail:
		return NewBug
	case props.Known:
		return KnownBug
	default:
		return TerraformToo
	}
}
