package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ReplaceCause is the property replace-cause.
var ReplaceCause = &Property{
	Name:     "replace-cause",
	Doc:      "The preview blames a replacement on a property that causes it, and on no other.",
	Example:  "A block in a `ForceNew` set gains a size. Both tools replace, and no property in the preview is marked as the reason.",
	Witness:  "findings/replace-without-cause.json",
	Symptoms: []*Symptom{WrongCause, NoCause},

	check: replaceCause, compares: (*situation).compared, applies: (*situation).agreed,
}

// Its symptoms.
var (
	WrongCause = symptom("wrong-cause", harm.Wording+2, "A property is blamed that Terraform does not replace for.")
	NoCause    = symptom("no-cause", harm.Wording+2, "No property is blamed.")
)

func replaceCause(s *situation) {
	p := s.preview
	if p == nil || p.Terraform.Action != scenario.Replace || p.Pulumi.Action != scenario.Replace {
		return
	}
	blamed := p.blamed()
	for _, e := range blamed {
		if !slices.ContainsFunc(p.Terraform.ReplacePaths, e.at.path.Overlaps) {
			s.accuse(e, WrongCause, "the preview blames the replacement on %s, but Terraform replaces because of %s",
				e.Key, p.Terraform.ReplacePaths)
		}
	}
	if len(blamed) == 0 {
		for _, at := range p.causes() {
			s.report(at, NoCause, "Terraform replaces because it changes %s, but the preview blames no property", at.change())
		}
	}
}

// blamed returns the entries that ask for a replacement.
func (p *preview) blamed() []placed {
	return slices.DeleteFunc(slices.Clone(p.placed), func(e placed) bool { return !e.Kind.Replaces() })
}

// causes returns the sites that Terraform replaces the resource for. There is always one.
func (p *preview) causes() []*site {
	var causes []*site
	for _, path := range p.Terraform.ReplacePaths {
		causes = append(causes, p.root.down(path))
	}
	return causes
}

// forcesBySchema reports whether the schema gives the site's change a reason to replace the resource.
func (s *site) forcesBySchema() bool {
	return !sameButForBlanks(s.before, s.after) && (s.ForceNew || s.inForceNewCollection() || s.holdsForceNewValue())
}

func (s *site) inForceNewCollection() bool {
	return s.parent != nil && s.parent.IsCollection() && s.parent.ForceNew
}

func (s *site) holdsForceNewValue() bool {
	return anyPart(s.Field, func(f *scenario.Field, v scenario.Value) bool {
		return f != s.Field && f.ForceNew && !values.IsBlank(v)
	}, s.before, s.after)
}
