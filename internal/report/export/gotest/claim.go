package gotest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A claim is something that is true of a right detailed diff. There can be several right diffs, so a
// failing test claims no more than its violation implies.
type claim interface {
	holds([]trace.Entry) bool
	// write asserts the claim of the variable detailedDiff.
	write(*source)
}

// claims returns what the test asserts of a step's detailed diff.
func (p *plot) claims(i int) ([]claim, error) {
	step := p.seen[i]
	if !p.isAbout(props.Expect) {
		step.Pulumi.Diff = p.host().answer(step.Pulumi)
	}
	var claims []claim
	switch {
	case p.goal == nil && (step.Pulumi.Action == scenario.Update || step.Pulumi.Action == scenario.Replace):
		return []claim{equals(step.Pulumi.DetailedDiff())}, nil
	case p.goal == nil || i < p.last():
		return nil, nil
	case p.shows(props.DetailedDiff):
		claims = []claim{equals(p.Steps[i].Expect.DetailedDiff)}
	case isOfTheDiff(*p.goal) || p.isAbout(props.ReplaceCause):
		claims = corrections(p.shape(), step.Pair, *p.goal)
	default:
		return nil, nil
	}
	if allHold(claims, step.Pulumi.Diff) {
		return nil, inexpressible("%s (%s) names no entry that a right diff must have or lack", p.goal.Property, p.goal.Symptom)
	}
	return claims, nil
}

func allHold(claims []claim, diff []trace.Entry) bool {
	return !slices.ContainsFunc(claims, func(c claim) bool { return !c.holds(diff) })
}

// corrections returns the claims that a violation contradicts.
func corrections(shape *spelling.Shape, seen trace.Pair, v trace.Violation) []claim {
	switch props.SymptomOf(v) {
	case props.HiddenChange, props.BlankPreview:
		path := displayedPath(shape, seen, v.Path)
		return []claim{shows{path, entriesAt(seen.Pulumi.Diff, path)}}
	case props.NoCause:
		var causes blames
		for _, path := range seen.Terraform.ReplacePaths {
			causes = append(causes, toPulumi(shape, path[:1]))
		}
		return []claim{causes}
	}
	entry, ok := accused(seen.Pulumi.Diff, v)
	switch {
	case !ok:
		return nil
	case len(v.Path) > 0 && (props.TooWide.Is(v) || props.WrongKind.Is(v) || props.Undisplayable.Is(v)):
		return []claim{lacks(entry), shows{path: toPulumi(shape, v.Path[:1])}} // dropping the entry is no fix
	default:
		return []claim{lacks(entry)}
	}
}

// accused finds the entry that is to blame for a violation.
func accused(diff []trace.Entry, v trace.Violation) (entry trace.Entry, ok bool) {
	i := slices.IndexFunc(diff, func(e trace.Entry) bool { return e.Key == v.Accused })
	if i < 0 {
		return entry, false
	}
	entry = diff[i]
	for _, e := range diff {
		if len(e.Path) < len(entry.Path) && entry.Path.HasPrefix(e.Path) {
			entry = e // an entry inside another is misread because of that one
		}
	}
	return entry, true
}

func isOfTheDiff(v trace.Violation) bool {
	return props.DiffComplete.Is(v) || props.DiffSound.Is(v) || props.DiffPrecise.Is(v)
}

// displayedPath returns the Pulumi path at which any right diff shows a change. It stops at a list or
// set with several elements, where a diff is free to pair them in more than one way.
func displayedPath(shape *spelling.Shape, seen trace.Pair, path scenario.Path) scenario.Path {
	for i, step := range path {
		holder := toPulumi(shape, path[:i])
		written := len(seen.Pulumi.NewInputs.At(holder).Elements()) // with a set's duplicates
		if step.Kind == scenario.IndexStep && max(seen.Terraform.Prior.At(path[:i]).Len(), seen.Terraform.Planned.At(path[:i]).Len(), written) > 1 {
			return holder
		}
	}
	return toPulumi(shape, path)
}

// toPulumi spells as much of a path as Pulumi has.
func toPulumi(shape *spelling.Shape, path scenario.Path) scenario.Path {
	for ; len(path) > 0; path = path[:len(path)-1] {
		if spelled, ok := shape.PathToPulumi(path); ok {
			return spelled
		}
	}
	return nil
}

type kinds = map[string]scenario.DiffKind

func entriesAt(diff []trace.Entry, paths ...scenario.Path) kinds {
	found := kinds{}
	for _, e := range diff {
		if slices.ContainsFunc(paths, e.Path.Overlaps) {
			found[e.Key] = e.Kind
		}
	}
	return found
}

// callEntriesAt returns the expression that does as entriesAt in the test.
func callEntriesAt(s *source, paths ...scenario.Path) string {
	if s.first("entriesAt") {
		s.line(`// entriesAt returns the entries at the paths, above them and below them.
			entriesAt := func(paths ...resource.PropertyPath) map[string]any {
				entries := map[string]any{}
				for key, entry := range detailedDiff {
					at, err := resource.ParsePropertyPath(key)
					require.NoError(t, err)
					for _, path := range paths {
						if path.Contains(at) || at.Contains(path) {
							entries[key] = entry
						}
					}
				}
				return entries
			}`)
	}
	var literals []string
	for _, path := range paths {
		literals = append(literals, pathLiteral(path))
	}
	return "entriesAt(" + strings.Join(slices.Compact(literals), ", ") + ")"
}

// equals claims the whole diff.
type equals kinds

func (c equals) holds(diff []trace.Entry) bool { return maps.Equal(c, entriesAt(diff, nil)) }

func (c equals) write(s *source) {
	if len(c) == 0 {
		s.line("assert.Empty(t, detailedDiff)")
		return
	}
	s.line("assert.Equal(t, %s, detailedDiff)", diffLiteral(c))
}

// shows claims entries for a path, and other ones than those which are known to miss a change there.
type shows struct {
	path       scenario.Path
	incomplete kinds
}

func (c shows) holds(diff []trace.Entry) bool {
	found := entriesAt(diff, c.path)
	return len(found) > 0 && !maps.Equal(found, c.incomplete)
}

func (c shows) write(s *source) {
	s.line("entries := %s", callEntriesAt(s, c.path))
	s.line(`assert.NotEmpty(t, entries, "the preview should show what Terraform changes here")`)
	if len(c.incomplete) > 0 {
		s.line(`assert.NotEqual(t, %s, entries, "these entries miss one of Terraform's changes")`, diffLiteral(c.incomplete))
	}
}

// blames claims that an entry for one of the paths asks for the replacement.
type blames []scenario.Path

func (c blames) holds(diff []trace.Entry) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(entriesAt(diff, c...))), scenario.DiffKind.Replaces)
}

func (c blames) write(s *source) {
	s.line("assert.Regexp(t, \"kind:[A-Z]+_REPLACE\", %s,\n\"the preview should blame what forces the replacement\")", callEntriesAt(s, c...))
}

// lacks claims that an entry is gone, or has another kind.
type lacks trace.Entry

func (c lacks) holds(diff []trace.Entry) bool { return entriesAt(diff, nil)[c.Key] != c.Kind }

func (c lacks) write(s *source) {
	s.line("assert.NotEqual(t, %s, detailedDiff[%s],\n%s)", kindLiteral(c.Kind), quote(c.Key),
		quote(fmt.Sprintf("%s (%s) does not describe Terraform's plan", c.Key, c.Kind)))
}

func diffLiteral(diff kinds) string {
	var items []string
	for _, key := range slices.Sorted(maps.Keys(diff)) {
		items = append(items, quote(key)+": "+kindLiteral(diff[key]))
	}
	return composite("map[string]any", items)
}

// kindLiteral spells an entry as the harness reads it from the protocol's JSON, which omits ADD.
func kindLiteral(kind scenario.DiffKind) string {
	if kind == scenario.DiffAdd {
		return "map[string]any{}"
	}
	return fmt.Sprintf(`map[string]any{"kind": %q}`, kind)
}

func pathLiteral(path scenario.Path) string {
	var items []string
	for _, step := range path {
		if step.Kind == scenario.IndexStep {
			items = append(items, strconv.Itoa(step.Index))
		} else {
			items = append(items, quote(step.Name))
		}
	}
	return composite("resource.PropertyPath", items)
}
