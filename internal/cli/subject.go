package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// SubjectFlags are the flags of a command that turns one case into something to share, such as a smaller case or a test.
type SubjectFlags struct {
	CorpusFlags
	limit CaseLimit
}

// AddTo gives a command the flags.
func (f *SubjectFlags) AddTo(cmd *cobra.Command) {
	f.CorpusFlags.AddTo(cmd)
	f.limit.AddTo(cmd)
}

// A Subject is a judged case with a stand-in for each of its secrets, so all that is made of it can be shared.
type Subject struct {
	Case   *scenario.Case
	Result *props.Result
	Known  *corpus.Corpus
}

// Judge reads and judges a file. It fails if the stand-ins change what the case shows.
func (f *SubjectFlags) Judge(cmd *cobra.Command, file string) (s Subject, err error) {
	if s.Known, err = f.Open(cmd); err != nil {
		return s, err
	}
	original, err := scenario.ReadFile(file)
	if err != nil {
		return s, err
	}
	result, err := f.check(cmd.Context(), original, s.Known)
	if err != nil {
		return s, fmt.Errorf("%s: %w", file, report.Error(original, err))
	}
	if s.Case, s.Result = secret.Of(original).Case(original), result; s.Case != original {
		if s.Result, err = f.check(cmd.Context(), s.Case, s.Known); err != nil || !showsTheSame(original, result, s.Result) {
			return s, fmt.Errorf("%s: %w", file, errSecretMatters)
		}
		s.keepTitle(original, result)
		cmd.PrintErrf("%s has secrets. Each is replaced with a stand-in.\n", file)
	}
	for _, sentence := range props.Unread(s.Case) {
		cmd.PrintErrf("%s: skipped: %s\n", file, sentence)
	}
	return s, nil
}

var errSecretMatters = errors.New("with stand-ins for its secrets the case shows something else, and no secret may be written out; " +
	"put in values that show the same and need not be marked secret")

func (f *SubjectFlags) check(ctx context.Context, c *scenario.Case, known *corpus.Corpus) (*props.Result, error) {
	ctx, cancel := play.Within(ctx, f.limit.Duration)
	defer cancel()
	result, err := check.Checker{Known: known}.Reproduce(ctx, c)
	if err == nil && len(result.Violations) == 0 {
		err = props.Rejected(c, result.Steps)
	}
	return result, err
}

func showsTheSame(c *scenario.Case, original, swapped *props.Result) bool {
	if len(original.Violations) == 0 {
		return len(swapped.Violations) == 0
	}
	return slices.ContainsFunc(swapped.Violations, isLike(store.MainViolation(c, original.Violations)))
}

func isLike(v trace.Violation) func(trace.Violation) bool {
	return func(other trace.Violation) bool {
		return props.SameSymptom(v)(other) && other.Step == v.Step && other.Finding == v.Finding
	}
}

// keepTitle rewrites a title that is a violation's message, since the stand-ins may have changed that message. The title
// tells which violation the case was saved for.
func (s Subject) keepTitle(original *scenario.Case, result *props.Result) {
	if len(result.Violations) == 0 {
		return
	}
	main := store.MainViolation(original, result.Violations)
	if prefix, titled := strings.CutSuffix(original.Title, main.Message); titled {
		s.Case.Title = secret.Of(original).Mask(prefix) + s.Result.Violations[slices.IndexFunc(s.Result.Violations, isLike(main))].Message
	}
}
