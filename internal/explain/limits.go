package explain

import "github.com/bridgefuzz/bridgefuzz/trace"

// A limit is a change that no answer of the bridge can make the engine show. Its condition is asked only of what is
// left on the mended bridge, and speaks only of the violation's own place.
type limit struct {
	finding string
	covers  func(trace.Violation) bool
}

var limits = []limit{
	{"planned-blank-shown", func(v trace.Violation) bool {
		return v.Symptom == "unresolved" && v.Facts.ShowsNothing && v.Facts.HasEntry
	}},
	{"blank-update-invisible", func(v trace.Violation) bool { return v.Symptom == "undisplayable" && v.Facts.ShowsNothing }},
}
