package report

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Of returns the report on a case that has been judged. Every report of a user's case is made here, and holds none of its
// secrets, so nothing that is written from one can show them.
func Of(c *scenario.Case, result *props.Result) Report {
	r := Report{Case: c, Result: result, Skipped: props.Unread(c)}
	if len(result.Violations) == 0 {
		r.Err = props.Rejected(c, result.Steps)
	}
	s := secret.Of(c)
	if s.None() {
		return r
	}
	shown := s.Shown()
	r.Case, r.Err, r.Skipped = shown.Case(c), maskedError(s, r.Err), secret.Each(r.Skipped, s.Mask)
	r.Result = &props.Result{
		Steps:      secret.Each(result.Steps, shown.Step),
		Violations: secret.Each(result.Violations, shown.Violation),
		Notes: secret.Each(result.Notes, func(n trace.Note) trace.Note {
			n.Message = s.Mask(n.Message)
			return n
		}),
	}
	return r
}

// Error returns an error about a case, without the case's secrets.
func Error(c *scenario.Case, err error) error { return maskedError(secret.Of(c), err) }

func maskedError(s *secret.Secrets, err error) error {
	if err == nil {
		return nil
	}
	return guard.Restated(s.Mask(err.Error()), err)
}
