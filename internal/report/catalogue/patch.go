package catalogue

import (
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/fixes"
)

// Patch says how large the entry's fix to the bridge is, and what it needs and changes. It is "" where there is none.
func (e Entry) Patch() string {
	all, _ := fixes.Builtin() // the mended bridge cannot be built if this fails
	fix := all[e.ID]
	if fix == nil || e.Intended != "" {
		return ""
	}
	series, _ := all.Series(e.ID)
	helpers, needs := 0, []string{}
	for _, other := range series {
		switch {
		case other.IsHelper():
			helpers += other.Lines
		case other != fix:
			needs = append(needs, "`"+other.ID+"`")
		}
	}
	text := fmt.Sprintf("%d lines", fix.Lines)
	if fix.Lines == 1 {
		text = "1 line"
	}
	if helpers > 0 {
		text += fmt.Sprintf(", and %d of shared helpers", helpers)
	}
	if len(needs) > 0 {
		text += ", on top of " + strings.Join(needs, " and ")
	}
	if fix.State == "" {
		return text + ". Stored state stays as it is."
	}
	return text + ". It changes stored state. " + fix.State
}
