package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// redacted returns a verdict with stand-ins for the user's values. No text is searched for those: each message is made
// anew from the stand-ins, or left out.
func (triager Triager) redacted(ctx context.Context, s Record, v Verdict) Verdict {
	public := Verdict{Answer: v.Answer, Doubt: v.Doubt, Reasons: v.Reasons, Forced: v.Forced, Detailed: v.Detailed}
	if v.draft == nil {
		return public
	}
	policy := triager.policy(v)
	retell := triager.reteller(ctx, s, v, policy)
	if v.failure != nil {
		if public.Doubt = retell(v.Doubt); public.Doubt == triager.withheld() {
			public.Doubt = summary(v.failure) + ": " + public.Doubt
		}
		return public
	}
	var plan trace.Terraform
	public, _ = secret.Redact(policy, func(swap secret.Swap) Verdict {
		standIn := swap.Value
		swap.Value = func(v scenario.Value) scenario.Value {
			if spelling.PrivateData(v) != nil { // which may be secret
				v = v.Without(spelling.MetaKey)
			}
			return standIn(v)
		}
		public.Case = swap.Case(v.Case)
		public.Result = &props.Result{Violations: secret.Each(v.Result.Violations, swap.Violation)}
		swap.Text = retell
		public.Result.Steps, plan = secret.Each(v.Result.Steps, swap.Step), swap.Terraform(v.trial.realPlan(v.Result))
		return public
	})
	reword(public.Result, v.Result.Notes, props.Judge(public.Case, public.Result.Steps))
	public.Result.Steps[planStep].Terraform = plan
	if v.Answer.IsBug() && v.Detailed || v.Answer != CannotTell && triager.Digest == nil {
		public.Minimal, public.Private = v.trial.minimal(ctx, v.Result, policy)
	}
	return public
}

// reword gives the real violations and notes the messages that the judge has for the stand-ins.
func reword(result *props.Result, notes []trace.Note, again *props.Result) {
	for i, v := range result.Violations {
		result.Violations[i].Message = fmt.Sprintf("only the real values show how, at %s", cmp.Or(v.Path.String(), "the resource"))
		if j := slices.IndexFunc(again.Violations, func(other trace.Violation) bool {
			return other.Property == v.Property && other.Symptom == v.Symptom && other.Step == v.Step && slices.Equal(other.Path, v.Path)
		}); j >= 0 {
			result.Violations[i].Message = again.Violations[j].Message
			again.Violations = slices.Delete(again.Violations, j, j+1)
		}
	}
	result.Notes = slices.DeleteFunc(again.Notes, func(n trace.Note) bool {
		return !slices.ContainsFunc(notes, func(own trace.Note) bool {
			return own.Step == n.Step && own.Kind == n.Kind && own.Field == n.Field
		})
	})
}

func (triager Triager) withheld() string {
	if triager.ShowValues {
		return "[left out, since it may quote a secret]"
	}
	return "[left out, since it may quote the user's values; see --show-values]"
}

// summary is the part of a failure that is in our own words.
func summary(failure error) string {
	for _, known := range []error{errTerraformFails, errOtherName, errNoConfiguration, play.ErrAborted} {
		if errors.Is(failure, known) {
			return known.Error()
		}
	}
	if errors.Is(failure, binary.ErrLost) {
		return "the provider died, hung or needed its API"
	} else if errors.Is(failure, play.ErrTooSlow) {
		return "the case ran out of time; raise the limit with --case-timeout"
	}
	return "the case was not judged"
}

// reteller returns the function that gives an error or a warning as the resource has it with stand-ins, if it has the same one.
func (triager Triager) reteller(ctx context.Context, s Record, v Verdict, policy secret.Policy) func(string) string {
	retold := func(policy secret.Policy) map[string]string {
		standIn, redaction := secret.Redact(policy, s.swapped)
		again, texts := triager.judge(ctx, standIn), map[string]string{}
		for _, text := range again.texts() {
			texts[redaction.Restore(text)] = text
		}
		return texts
	}
	plain := sync.OnceValue(func() map[string]string { return retold(policy) })
	fitted := sync.OnceValue(func() map[string]string { return retold(v.draft.fitted(policy, v.Case)) })
	return func(text string) string {
		if text == "" || s.logged != nil && text == s.logged.Error { // which the reader of the log has put in its own words
			return text
		} else if same := plain()[text]; same != "" {
			return same
		} else if !v.Detailed { // fitting them asks the binary hundreds of times
			return triager.withheld()
		}
		return cmp.Or(fitted()[text], triager.withheld())
	}
}

// texts returns the free ones of a verdict.
func (v Verdict) texts() []string {
	all := []string{v.Doubt}
	for _, step := range cmp.Or(v.Result, new(props.Result)).Steps {
		all = append(append(all, step.Terraform.Error, step.Pulumi.Error), step.Pulumi.Warnings...)
	}
	return all
}

func (s Record) swapped(swap secret.Swap) Record {
	if outputs := s.Outputs; !s.onlyCode() {
		s.Outputs = swap.Value(outputs.Without(spelling.MetaKey))
		if version, versioned := storedVersion(outputs); versioned {
			s.Outputs = spelling.WithVersion(s.Outputs, version)
		}
	}
	s.Inputs, s.News, s.checked = swap.Value(s.Inputs), swap.Value(s.News), swap.Value(s.checked)
	s.ID, s.IgnoreChanges, s.settings, s.assets = swap.Name(s.ID), secret.Each(s.IgnoreChanges, swap.Key), scenario.Value{}, nil
	if s.logged != nil {
		swap.Text = func(own string) string { return own }
		s.logged = new(swap.Pulumi(*s.logged))
	}
	return s
}
