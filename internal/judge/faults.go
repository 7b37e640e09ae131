package judge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Attempts is how often a case must keep a property before a bug in it counts as gone. Some show only now and then.
func Attempts(property string) int {
	if Property(property) == Repeatable {
		return 32
	}
	return 1
}

// SameFault reports whether two violations have one symptom and, if they are crashes, are the same crash.
func SameFault(a, b trace.Violation) bool {
	return a.Property == b.Property && a.Symptom == b.Symptom && (!NoCrash.Is(a) || sameCrash(a.Message, b.Message))
}

// particulars matches the parts of an error that change as its case shrinks: what is quoted or
// bracketed, and the paths and numbers.
var particulars = regexp.MustCompile(`"[^"]*"|\B'[^']*'|\[.*\]|\{.*\}| in \S+:|\S*(\d|\w\.\w)\S*`)

// sameCrash tells one crash from another by the start of its message. One with the same words is the same too, since
// a Go map can decide the order of several errors.
func sameCrash(a, b string) bool {
	const enough = 160
	a, b = particulars.ReplaceAllString(a, ""), particulars.ReplaceAllString(b, "")
	words := func(message string) []string { return slices.Sorted(strings.FieldsSeq(message)) }
	return a[:min(len(a), enough)] == b[:min(len(b), enough)] || slices.Equal(words(a), words(b))
}
