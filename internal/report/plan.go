package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// plan returns the lines of Terraform's answer to a step.
func plan(mark marker, t trace.Terraform) []string {
	lines := heading("Terraform", t.Outcome)
	if t.Action != scenario.Update && t.Action != scenario.Replace {
		return lines
	}
	prior, planned := mark(t.Prior), mark(t.Planned)
	for _, path := range t.Paths() {
		kind := scenario.DiffUpdate
		if prior.At(path).IsNull() {
			kind = scenario.DiffAdd
		} else if planned.At(path).IsNull() {
			kind = scenario.DiffDelete
		}
		line := change(kind, path.String(), showAt(prior, path), showAt(planned, path))
		if slices.ContainsFunc(t.ReplacePaths, path.Overlaps) {
			line += "  (forces replacement)"
		}
		lines = append(lines, line)
	}
	return lines
}

// preview returns the lines of Pulumi's answer to a step.
func preview(p trace.Pulumi) []string {
	lines := heading("Pulumi", p.Outcome)
	for _, e := range slices.Concat(p.Diff, p.Names) {
		before, after := showAt(p.OldOutputs, e.Path), showAt(p.NewInputs, e.Path)
		lines = append(lines, fmt.Sprintf("%s  (%s)", change(e.Kind.Base(), e.Key, before, after), e.Kind))
	}
	if len(p.Names) > 0 {
		lines = append(lines, "(names only, with no detailed diff)")
	} else if len(p.Diff) == 0 && (p.Action == scenario.Update || p.Action == scenario.Replace) {
		lines = append(lines, "(the detailed diff is empty)")
	}
	for _, warning := range p.Warnings {
		lines = append(lines, "warning: "+oneLine(warning))
	}
	return lines
}

func heading(tool string, o trace.Outcome) []string {
	lines := []string{tool + ": " + cmp.Or(string(o.Action), "done")}
	if o.Failed() {
		lines = append(lines, oneLine(o.Error))
	}
	return lines
}

func change(kind scenario.DiffKind, path, before, after string) string {
	switch {
	case kind == scenario.DiffAdd:
		return fmt.Sprintf("+ %s: %s", path, after)
	case kind == scenario.DiffDelete:
		return fmt.Sprintf("- %s: %s", path, before)
	case before == "null" && after == "null": // an entry with nothing behind it, such as __meta
		return "~ " + path
	default:
		return fmt.Sprintf("~ %s: %s => %s", path, before, after)
	}
}

// beside sets two columns side by side, and wraps the lines that are too long for theirs.
func beside(left, right []string) string {
	left, right = wrap(left), wrap(right)
	width := 0
	for _, line := range left {
		width = max(width, utf8.RuneCountInString(line))
	}
	rows := max(len(left), len(right))
	left, right = append(left, make([]string, rows-len(left))...), append(right, make([]string, rows-len(right))...)
	var b strings.Builder
	for i := range rows {
		fmt.Fprintln(&b, strings.TrimRight(fmt.Sprintf("%-*s | %s", width, left[i], right[i]), " "))
	}
	return b.String()
}

func wrap(lines []string) (wrapped []string) {
	const columnWidth, hanging = 56, "    "
	for _, line := range lines {
		rest := []rune(escapeControls(line))
		for prefix := ""; len(rest) > 0; prefix = hanging {
			end := min(len(rest), columnWidth-len(prefix))
			for i := end; end < len(rest) && i > columnWidth/2; i-- {
				if rest[i-1] == ' ' {
					end = i
					break
				}
			}
			wrapped = append(wrapped, prefix+strings.TrimRight(string(rest[:end]), " "))
			rest = rest[end:]
		}
	}
	return wrapped
}
