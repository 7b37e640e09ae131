// Package triage takes a resource from a user's stack export, gRPC log, preview or code to a verdict.
package triage

import (
	"context"
	"errors"
	"fmt"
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
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An Answer is what a maintainer can tell the user.
type Answer string

// The answers. With the last two the tools agree, on something surprising or on nothing that is.
const (
	NewBug        Answer = "new-bug"
	CannotTell    Answer = "cannot-tell"
	KnownBug      Answer = "known-bug"
	TerraformToo  Answer = "terraform-too"
	NotReproduced Answer = "not-reproduced"
)

// Answers holds them all, the gravest first.
var Answers = []Answer{NewBug, CannotTell, KnownBug, TerraformToo, NotReproduced}

// IsBug reports whether the answer blames Pulumi.
func (a Answer) IsBug() bool { return a == NewBug || a == KnownBug }

// A Verdict is what became of one resource.
type Verdict struct {
	URN     resource.URN
	Answer  Answer
	Guesses []string
	// Doubt says why the answer is CannotTell, and what would settle it.
	Doubt string
	// Reasons say why the tools do what they agree on. Forced is set if Pulumi's engine overrules the provider.
	Reasons []string
	Forced  bool
	// Refresh says that the diff is the one which follows a refresh.
	Refresh bool
	// WantsLog says that what the user saw is not in the file, and was not reproduced.
	WantsLog bool
	// Case is the user's, and Result is what it shows. Both are nil if no case could be judged.
	Case   *scenario.Case
	Result *props.Result
	// Detailed says that the verdict is worth showing in full. Any other has no Minimal, and fewer of the schema's words.
	Detailed bool
	// Minimal shows the same, and has no secret. Private says that it has other values of the user's.
	Minimal *scenario.Case
	Private bool

	draft *draft
	trial *trial
	// failure is why no case could be judged. It may quote any value.
	failure error
}

// Quiet reports whether there is nothing to tell: neither tool changes anything, as a user expects.
func (v Verdict) Quiet() bool {
	return v.Answer == NotReproduced && v.Result.Steps[planStep].Pulumi.Action == scenario.NoOp
}

// A Triager answers reports.
type Triager struct {
	Resources Resources
	// Chosen says that the user has picked them, so that a type's name need not fit.
	Chosen  bool
	Mapping Mapping
	Known   *corpus.Corpus
	// Bridged, if not nil, gives Pulumi's answer where the file has none.
	Bridged *bridged.Provider
	// Fits is the user's word that the Terraform provider is the release which the file's Pulumi provider bridges.
	Fits bool
	// Limit is the time for one run of a case. Zero is no limit.
	Limit time.Duration
	// Secrets are those of the user's whole file. ShowValues lets an answer have their other values.
	Secrets    *secret.Index
	ShowValues bool
	// Digest, if not nil, chooses among a file's many verdicts the few that are worth their detail.
	Digest *Digest
}

// Triage judges a resource, with new inputs unless those are null. It returns a verdict that others may see. An error is
// no fault of the resource's.
func (triager Triager) Triage(ctx context.Context, e *Entry, news scenario.Value) (Verdict, error) {
	s := e.Record()
	if !news.IsNull() { // then the file's answer is to another question
		s.News, s.checked, s.logged = news, scenario.Value{}, nil
	}
	v := triager.judge(ctx, s)
	if v.Answer == NewBug {
		v.Guesses = append(v.Guesses, s.troubles...)
	} else if s.troubles != nil {
		v.Answer = CannotTell
	}
	var step trace.Step
	if v.Result != nil {
		step = v.Result.Steps[planStep]
		step.Terraform = v.trial.realPlan(v.Result)
		step.Terraform.Action = step.Terraform.Effect() // a state has no secret marks, which Terraform would add
	}
	if forcing := s.options.apply(&step); forcing != nil {
		if v.Reasons, v.Forced = append(forcing, v.Reasons...), true; v.Answer == NotReproduced {
			v.Answer = TerraformToo
		}
	}
	v.Detailed = triager.Digest.admits(v)
	public := triager.redacted(ctx, s, v)
	if errors.Is(v.failure, play.ErrAborted) {
		return Verdict{}, errors.New(public.Doubt)
	}
	if public.Result != nil {
		shown := &public.Result.Steps[planStep]
		shown.Terraform.Action, shown.Pulumi.Action = step.Terraform.Action, step.Pulumi.Action
	}
	if errors.Is(v.failure, errTerraformFails) && len(v.draft.names.lost()) > 0 {
		public.Doubt += ". A property maps to no field. " + s.howToMap()
	}
	if v.Answer == CannotTell {
		public.Doubt = strings.TrimSpace(strings.Join(s.troubles, " ") + " " + public.Doubt)
	}
	public.URN, public.Refresh, public.Guesses = e.URN, s.refresh, slices.Concat(s.guesses, v.Guesses)
	public.WantsLog = s.logged == nil && (v.Answer == NotReproduced || v.Answer == CannotTell && s.onlyCode())
	return public, nil
}

// judge returns a verdict that holds the user's values and secrets.
func (triager Triager) judge(ctx context.Context, s Record) Verdict {
	v := Verdict{URN: s.URN}
	if v.failure = triager.fill(ctx, s, &v); v.failure != nil {
		v.Result, v.Doubt = nil, strings.Join(strings.Fields(v.failure.Error()), " ")
	}
	if v.draft != nil {
		v.Guesses = v.draft.guesses
	}
	if v.Doubt != "" {
		v.Answer, v.Reasons = CannotTell, nil
	}
	return v
}

func (triager Triager) fill(ctx context.Context, s Record, v *Verdict) error {
	d, err := triager.draft(s)
	if v.draft = d; d == nil {
		return err
	}
	if v.Case = d.stored(d.plain(d.config)); err != nil {
		return err
	}
	if triager.Bridged != nil && d.logged == nil && !d.onlyCode() {
		if d.mapped == nil {
			return fmt.Errorf("the Pulumi provider that was given has no resource of the type %s", s.URN.Type())
		} else if err := d.ask(ctx, triager.Bridged); err != nil {
			return err
		}
	}
	t, err := triager.trial(ctx, d)
	if err != nil {
		return err
	}
	v.Case, v.trial = t.c, t
	if v.Result, err = t.run(ctx, t.c); err != nil {
		return err
	}
	if v.Answer = answerTo(v.Result); !v.Answer.IsBug() {
		if v.Reasons = t.reasons(v.Result); len(v.Reasons)+len(v.Result.Notes) > 0 {
			v.Answer = TerraformToo
		}
	}
	v.Doubt = t.doubt(ctx, v.Result)
	return nil
}

// answerTo does not tell the two ways of agreeing apart.
func answerTo(result *props.Result) Answer {
	switch result.Verdict() {
	case props.Fail:
		return NewBug
	case props.Known:
		return KnownBug
	default:
		return NotReproduced
	}
}
