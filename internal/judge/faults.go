package judge

import (
	"regexp"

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
	return a.Property == b.Property && a.Symptom == b.Symptom && (!NoCrash.Is(a) || gist(a.Message) == gist(b.Message))
}

// particulars matches the parts of an error that change as its case shrinks: what is quoted or
// bracketed, and the paths and numbers.
var particulars = regexp.MustCompile(`"[^"]*"|'[^']*'|\[.*\]|\{.*\}| in \S+:|\S*(\d|\w\.\w)\S*`)

// gist tells one crash from another by the start of its message.
func gist(message string) string {
	const enough = 160
	general := particulars.ReplaceAllString(message, "")
	return general[:min(len(general), enough)]
}
