package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/output/markdown"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Advice is what a reader needs to know of a known bug.
type Advice struct {
	Finding string `json:"finding"`
	Cause   string `json:"cause,omitempty"`
	// Link is the public report, or else the entry in the catalogue.
	Link       string `json:"link,omitempty"`
	Fix        string `json:"fix,omitempty"`
	Workaround string `json:"workaround,omitempty"`
}

// workarounds go by the harm, since that is what a user must get around.
var workarounds = map[harm.Level]string{
	harm.UnwantedReplacement: "Do not confirm this update, and set `protect` on the resource. Write %s in the program just as the stack's outputs have it.",
	harm.MissedChange:        "Pulumi may not apply %s as it is written. Check it in the cloud after `pulumi up`; `pulumi up --replace URN` makes the resource anew.",
	harm.Leak:                "Name the top-level property of %s in `additionalSecretOutputs`, and change any secret that the state or a log has shown.",
	harm.Crash:               "Write %s in another way: leave out null and empty values, or set it just as the stack's outputs have it.",
	harm.HiddenChange:        "The update changes %s, though the preview does not show it. Review the program's own diff before you confirm.",
	harm.SpuriousChange:      "Write %s in the program just as the stack's outputs have it, or name it in `ignoreChanges` while it stays the same.",
	harm.Wording:             "The action is right, and only what the preview says of %s is not. Nothing needs to change.",
}

var builtin = sync.OnceValue(func() *corpus.Corpus {
	known, _ := corpus.Load() // a finding that is missing is only named
	return known
})

// Advice returns that for each finding which the violations take, in their order.
func (r Report) Advice() (all []Advice) {
	if r.Result == nil {
		return nil
	}
	for _, v := range r.Result.Violations {
		for _, id := range v.Findings {
			if !slices.ContainsFunc(all, func(a Advice) bool { return a.Finding == id }) {
				all = append(all, r.advice(id, v))
			}
		}
	}
	return all
}

func (r Report) advice(id string, v trace.Violation) Advice {
	place := "the value"
	if v.Step >= 0 && len(v.Path) > 0 {
		if top := release.ShapeAt(r.Case, v.Step).Step(v.Path[0]); top != nil {
			place = "`" + top.PulumiName + "`"
		}
	}
	a := Advice{Finding: id, Workaround: fmt.Sprintf(workarounds[judge.Harm(v).Start()], place)}
	if judge.SameRequest.Is(v) {
		a.Workaround = fmt.Sprintf("None is needed, unless the provider's own code looks at what it is given for %s.", place)
	} else if judge.Repeatable.Is(v) {
		a.Workaround = fmt.Sprintf("Leave Pulumi no choice: write %s out in the program, and put no wildcard in `ignoreChanges`.", place)
	}
	for _, c := range append(builtin().Cases(), r.Case) {
		if f := c.Finding; f != nil && f.ID == id && f.Cause != "" && a.Cause == "" {
			a.Cause, a.Fix, a.Link = f.Cause, cmp.Or(f.Fix, f.Intended), cmp.Or(c.Source, "docs/catalogue.md#"+id)
		}
	}
	return a
}

// Parts returns each that it has, with its label.
func (a Advice) Parts() [][2]string {
	return slices.DeleteFunc([][2]string{{"Cause", a.Cause}, {"Link", a.Link}, {"Fix", a.Fix}, {"Workaround", a.Workaround}}, func(part [2]string) bool { return part[1] == "" })
}

// Markdown returns a paragraph and a list.
func (a Advice) Markdown() string {
	lines := []string{"Known as " + markdown.Code(a.Finding) + ":\n"}
	for _, part := range a.Parts() {
		lines = append(lines, "- **"+part[0]+":** "+markdown.Prose(part[1]))
	}
	return strings.Join(lines, "\n") + "\n"
}
