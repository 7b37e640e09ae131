package check

import (
	"context"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/run/transcript"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Record is transcript.Record on the mended bridge, with only the given switches on.
func Record(ctx context.Context, c *scenario.Case, on []string, options transcript.Options) (transcript.Transcript, error) {
	answer, err := askMended(ctx, request{Fixes: fixes.Digest(), Case: c.Encode(), On: on, Recording: &options})
	return answer.Transcript, err
}

// Cured reports whether another run of a case judges the step of a violation, and has nothing left of it.
func Cured(result *props.Result, v trace.Violation) bool {
	left, judged := (&run{Result: result}).left(v, v.Step)
	return judged && len(left) == 0
}
