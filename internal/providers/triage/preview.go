package triage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A preview is the output of `pulumi preview --json`.
type preview struct {
	Config      map[string]any
	Steps       []previewStep
	Diagnostics []struct{ Severity string }
}

type previewStep struct {
	Op                          string
	OldState, NewState          *stored
	DiffReasons, ReplaceReasons []string
	DetailedDiff                map[string]struct{ Kind string }
}

var previewActions = map[string]scenario.Action{"same": scenario.NoOp, "update": scenario.Update, "replace": scenario.Replace}

func (f *File) addPreview(name string, p preview, providers origins, line int) {
	refreshes := slices.ContainsFunc(p.Steps, func(step previewStep) bool { return step.Op == "refresh" })
	for _, step := range p.Steps {
		r := cmp.Or(step.NewState, step.OldState, new(stored))
		// A refresh that finds drift is written as an update, whose new state has an id already.
		compares := previewActions[step.Op] != "" && step.OldState != nil && step.NewState != nil && (!refreshes || r.ID == "")
		switch providers.note(*r); {
		case !r.hasProvider() || step.Op == "create-replacement" || step.Op == "delete-replaced":
		case !compares:
			f.Undiffed++
		default:
			f.add(r.URN, r.Type, line, func() Record { return step.record(p.withConfig(providers.of(r.Provider), *r)) })
		}
	}
	for i, diagnostic := range p.Diagnostics {
		if diagnostic.Severity == "error" { // whose text may quote anything
			f.Gaps = append(f.Gaps, fmt.Sprintf("the preview in %s fails, with the error in $.diagnostics[%d]", name, i))
		}
	}
}

// withConfig gives a default provider the stack's configuration, since a preview leaves out a provider that stays the same.
func (p preview) withConfig(provider origin, r stored) origin {
	if provider.settings.IsNull() && strings.Contains(r.Provider, "::default") {
		own := map[string]any{}
		for key, v := range p.Config {
			if name, ok := strings.CutPrefix(key, packageOf(validURN(r.URN, r.Type))+":"); ok {
				own[strings.TrimPrefix(name, "config:")] = v
			}
		}
		provider.settings, _ = valueOf(own) // null if no case can hold them
	}
	return provider
}

func (step previewStep) record(provider origin) Record {
	s, next := step.OldState.record(provider), step.NewState
	s.News, s.IgnoreChanges, s.options.replaceOnChanges = s.convert(next.Inputs), next.IgnoreChanges, next.ReplaceOnChanges
	kinds := map[string]scenario.DiffKind{}
	for key, d := range step.DetailedDiff {
		kinds[key] = scenario.DiffKind(strings.ToUpper(strings.ReplaceAll(d.Kind, "-", "_")))
	}
	s.logged, s.previewed = answerOf(step.Op != "same", kinds, step.DetailedDiff != nil, step.DiffReasons, step.ReplaceReasons), true
	if step.Op != "replace" {
		s.checked = s.News
	} else { // the inputs are the replacement's, which has drawn its automatic names anew
		for _, property := range append(spelling.Defaults(s.News), "name") {
			if s.Inputs.Has(property) && !slices.Contains(slices.Concat(step.DiffReasons, step.ReplaceReasons), property) {
				s.News = s.News.With(property, s.Inputs.Get(property))
			}
		}
	}
	blamed := len(step.DiffReasons)+len(kinds) > 0
	switch {
	case s.options.tainted || s.options.pendingReplacement || s.options.initErrors && !blamed: // the answer is the engine's
		s.logged = nil
	case step.Op == "replace" && (s.logged.Action != scenario.Replace || !blamed && !slices.ContainsFunc(step.ReplaceReasons, s.News.Has)):
		s.logged, s.troubles = nil, []string{"The preview blames no property for the replacement. " +
			"It may come of --target-replace, of replaceWith or a replacement trigger, or of a change of the provider."}
	}
	return s
}
