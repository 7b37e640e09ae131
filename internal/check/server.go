package check

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/run/transcript"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Serve is the mended program's side of a Checker.
func Serve() error {
	if switches.Originals() == nil {
		return errors.New("this program does not have the mended bridge")
	}
	known, err := corpus.Load()
	if err != nil {
		return err
	}
	all, err := fixes.Builtin()
	if err != nil {
		return err
	}
	every := newRemedies(known, all, "")
	return child.Serve(func(ctx context.Context, r request) reply {
		remedies := every
		if r.Without != "" {
			remedies = newRemedies(known, all, r.Without)
		}
		answer, err := serve(ctx, remedies, r)
		if err != nil {
			return reply{Error: err.Error(), Lost: errors.Is(err, binary.ErrLost), TooSlow: errors.Is(err, play.ErrTooSlow)}
		}
		return answer
	})
}

func serve(ctx context.Context, known *remedies, r request) (answer reply, err error) {
	if r.Fixes != fixes.Digest() {
		return answer, errors.New("it was built with other fixes than this program; run make build")
	}
	if r.Case == nil {
		answer.Originals = map[string][]byte{}
		return answer, fs.WalkDir(switches.Originals(), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				answer.Originals[name], err = fs.ReadFile(switches.Originals(), name)
			}
			return err
		})
	}
	c, err := scenario.Decode(r.Case)
	if err = cmp.Or(err, binary.Share(r.Binaries)); err != nil {
		return answer, err
	}
	if r.Budget != nil {
		var cancel func()
		ctx, cancel = r.Budget.Start(ctx)
		defer cancel()
	}
	if r.Recording != nil {
		switches.Use(r.On)
		answer.Transcript, err = transcript.Record(ctx, c, *r.Recording)
		return answer, err
	}
	q := &inquiry{ctx: ctx, remedies: known, request: r, c: c, trials: map[string]*trial{}, named: map[string][]string{}}
	answer = q.answer()
	return answer, q.err
}

// Switches returns those of the mended bridge: every fix, and nothing that is intended. With the real engine, the
// fixes that are only in our model of it are left out.
func Switches(known *corpus.Corpus, realEngine bool) (names []string) {
	for _, e := range known.Entries() {
		if f := e.Case.Finding; f != nil && f.Fix != "" && f.When == "" && !slices.Contains(names, f.ID) {
			if names = append(names, f.ID); !realEngine {
				names = append(names, switches.InModel(f.ID))
			}
		}
	}
	return names
}
