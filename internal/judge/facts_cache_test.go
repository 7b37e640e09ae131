package judge

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
)

func TestASiteGetsItsOwnFactsFromTheCache(t *testing.T) {
	compared := 0
	for index := range 40 {
		c := gen.Search{}.FromSeed(1, index)
		tools := play.Models()
		tools.StepsOnly = true
		steps, err := tools.Case(t.Context(), c)
		if err != nil {
			continue
		}
		for s := range situations(c, steps) {
			if s.preview == nil {
				continue
			}
			for _, at := range append(sitesOf(s.preview.placed), differences(s.preview.root)...) {
				uncached := *s
				uncached.described = nil
				if got, want := s.facts(at), uncached.facts(at); got != want {
					t.Errorf("case %d, step %d, %s: got %v, want %v", index, s.index, at.name(), got.Names(), want.Names())
				}
				compared++
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d sites were compared", compared)
	}
}
