package page

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const masked = "[secret]"

// secrets are the secret and sensitive values of a case. A report masks values by their place. That
// misses the ones in messages and those that the bridge leaks, so the page also masks them by their text.
type secrets struct {
	found bool
	// texts has each scalar and map key, and literals the numbers and booleans among them.
	texts, literals map[string]bool
	replacer        *strings.Replacer
}

func secretsOf(c *scenario.Case) secrets {
	s := secrets{texts: map[string]bool{}, literals: map[string]bool{}}
	gatherDefaults := func(v *scenario.Value) { s.gather(nil, *v, true) }
	visitSensitiveDefaults(c.Schema.Object(), false, gatherDefaults)
	for i, step := range c.Steps {
		visitSensitiveDefaults(step.Schema.Object(), false, gatherDefaults)
		s.gather(nil, report.Marked(c, i, edit.Data(step)), false)
		if stored := step.Pulumi; stored != nil {
			shape := spelling.Of(c.SDK, c.SchemaAt(i))
			for _, v := range []scenario.Value{stored.Inputs, stored.Outputs} {
				s.gather(nil, v, false)
				s.gather(shape.Field, shape.ToTerraform(v), false)
			}
		}
	}
	s.replacer = replacerOf(s.texts)
	return s
}

func isSensitive(f *scenario.Field) bool { return f != nil && (f.Sensitive || spelling.IsSecret(f)) }

// gather takes in the secret parts of a value. The field may be nil, and the value need not fit it.
func (s *secrets) gather(f *scenario.Field, v scenario.Value, secret bool) {
	secret = secret || v.IsSecret() || isSensitive(f)
	s.found = s.found || secret && !v.IsNull()
	child := func(step scenario.PathStep) *scenario.Field {
		if f == nil {
			return nil
		}
		return f.Child(step)
	}
	switch {
	case v.IsSequence():
		for _, e := range v.Elements() {
			s.gather(child(scenario.PathStep{Kind: scenario.IndexStep}), e, secret)
		}
	case v.IsKeyed():
		for _, key := range v.Keys() {
			step := scenario.PathStep{Kind: scenario.NameStep, Name: key}
			if v.Kind() == scenario.KindMap {
				if step.Kind = scenario.KeyStep; secret && isDistinctive(key) {
					s.texts[key] = true
				}
			}
			s.gather(child(step), v.Get(key), secret)
		}
	case secret && !v.IsNull() && !v.IsUnknown() && v.Text() != "":
		// A provider may store text in lower case, and Terraform composes it.
		for _, text := range []string{v.Text(), strings.ToLower(v.Text())} {
			s.texts[text], s.texts[norm.NFC.String(text)] = true, true
		}
		if v.Kind() != scenario.KindString {
			s.literals[v.Text()] = true
		}
	}
}

// isDistinctive holds for text that is unlikely to be part of an ordinary sentence or name.
func isDistinctive(text string) bool {
	const longWord, shortest = 8, 4
	return len(text) >= longWord || len(text) >= shortest && strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLower(r) })
}

// replacerOf masks each text where it is quoted as a value, and a distinctive one everywhere.
func replacerOf(texts map[string]bool) *strings.Replacer {
	const longestCut = 64 // of a value in a violation's message
	swaps := map[string]string{}
	for text := range texts {
		for _, quoted := range []string{scenario.String(text).String(), strconv.Quote(text)} {
			swaps[quoted] = masked
			if isDistinctive(text) {
				swaps[quoted[1:len(quoted)-1]], swaps[text], swaps[strings.Join(strings.Fields(text), " ")] = masked, masked, masked
			} else {
				swaps[quoted+":"] = quoted + ":" // a field's name
			}
			runes := []rune(quoted)
			for end := 2; end < min(len(runes), longestCut); end++ {
				swaps[string(runes[:end])+"…"], swaps[string(runes[1:end])+"…"] = masked+"…", masked+"…"
			}
		}
	}
	delete(swaps, "")
	var pairs []string
	for _, old := range slices.SortedFunc(maps.Keys(swaps), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, old, swaps[old])
	}
	return strings.NewReplacer(pairs...)
}

// literal matches a number or a boolean with what leads up to it, but not an index in a path.
var literal = regexp.MustCompile(`((?:^|\s)[\[(]*|[:,]\[*)(true|false|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)\b`)

func (s secrets) mask(text string) string {
	return literal.ReplaceAllStringFunc(s.replacer.Replace(text), func(match string) string {
		if parts := literal.FindStringSubmatch(match); s.literals[parts[2]] {
			return parts[1] + masked
		}
		return match
	})
}

func (s secrets) maskAll(lines []string) (safe []string) {
	for _, line := range lines {
		safe = append(safe, s.mask(line))
	}
	return safe
}

// markResult marks the secrets in the values whose differences are shown, where a long text is cut in pieces.
func (s secrets) markResult(result *props.Result) *props.Result {
	mark := func(values ...*scenario.Value) {
		for _, v := range values {
			*v = v.Transform(func(part scenario.Value) scenario.Value {
				return part.WithSecret(part.IsSecret() || part.Kind() == scenario.KindString && s.texts[part.Text()])
			})
		}
	}
	marked := *result
	marked.Steps = slices.Clone(result.Steps)
	for i := range marked.Steps {
		step := &marked.Steps[i]
		mark(&step.Terraform.Cloud, &step.Pulumi.Cloud, &step.Pulumi.Inputs, &step.Pulumi.Outputs)
		if step.Again != nil {
			step.Again = new(*step.Again)
			mark(&step.Again.Outputs)
		}
	}
	return &marked
}

// maskSchemas returns the case without the values that its schemas give to sensitive fields.
func maskSchemas(c *scenario.Case) *scenario.Case {
	c = c.Clone()
	mask := func(v *scenario.Value) { *v = scenario.String(masked) }
	visitSensitiveDefaults(c.Schema.Object(), false, mask)
	for _, step := range c.Steps {
		visitSensitiveDefaults(step.Schema.Object(), false, mask)
	}
	return c
}

// visitSensitiveDefaults visits each default and fill that is sensitive, or has a sensitive part. It
// reports whether the field, or one inside it, is sensitive.
func visitSensitiveDefaults(f *scenario.Field, within bool, visit func(*scenario.Value)) bool {
	within = within || isSensitive(f)
	sensitive := within
	for _, child := range f.Block {
		sensitive = visitSensitiveDefaults(child, within, visit) || sensitive
	}
	if f.Elem != nil {
		sensitive = visitSensitiveDefaults(f.Elem, within, visit) || sensitive
	}
	for _, v := range []*scenario.Value{&f.Default, &f.Fill} {
		if sensitive && !v.IsNull() {
			visit(v)
		}
	}
	return sensitive
}
