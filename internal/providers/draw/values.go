package draw

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var (
	// aboutOtherFields matches a complaint that no value of the field itself can satisfy.
	aboutOtherFields = regexp.MustCompile(
		`(?i)(must|cannot|can) be specified|conflicts with|missing (required|configuration)|Invalid (Attribute Combination|Block)`)
	listed        = regexp.MustCompile(`\[[^\]]*\]`)
	listedInProse = regexp.MustCompile(`(?i)(?:one of|either|values are):? ([^\[\n]+)`)
	quoted        = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	anchored      = regexp.MustCompile(`\^\S*[^\s'",.]`)
	unprintable   = regexp.MustCompile(`[^ -~]`)
	digits        = regexp.MustCompile(`-?\d+`)
)

// Pool returns a few values that the resource takes for the scalars of a field. It is nil where it takes any, and empty
// where every guess fails.
func (s *Subject) Pool(at edit.Address) (pool []scenario.Value, err error) {
	leaf := edit.Leaf(at.Field(s.Schema))
	if leaf.Type != scenario.TypeString && leaf.Type != scenario.TypeFloat && leaf.Type != scenario.TypeInt {
		return nil, nil
	} else if s.Code == nil && leaf.Type == scenario.TypeFloat { // it may well be an int
		return []scenario.Value{scenario.Int(1), scenario.Int(2)}, nil
	} else if known, ok := s.pools[at.Key()]; ok || s.Code == nil || at.Field(s.Schema).ComputedOnly() {
		return known, nil
	}
	p := s.newProber(at)
	if p.probe(); p.err != nil {
		return nil, p.err
	}
	s.Prefer(at, p.pool)
	return p.pool, nil
}

// A prober tries values for one field, in a configuration that has nothing else.
type prober struct {
	*Subject
	at   edit.Address
	leaf *scenario.Field
	// baseline is what the resource says of that configuration whatever the value.
	baseline  binary.Problems
	pool      []scenario.Value
	tried     map[string]bool
	complaint string
	err       error
}

func (s *Subject) newProber(at edit.Address) *prober {
	p := &prober{Subject: s, at: at, leaf: edit.Leaf(at.Field(s.Schema)), pool: []scenario.Value{}, tried: map[string]bool{}}
	p.baseline, p.err = problemsOf(s.Code.Validate(alone(s.Schema, at, scenario.Unknown())))
	return p
}

func (p *prober) probe() {
	const enough, plenty = 2, 4
	if p.leaf.Type != scenario.TypeString {
		p.try(plenty, "1", "2", "0", "1.5")
		for _, text := range digits.FindAllString(p.complaint, -1) {
			n, _ := strconv.Atoi(text)
			p.try(enough, text, strconv.Itoa(n+1))
		}
		p.try(enough, "10", "60", "100", "128", "1000", "3600", "86400")
		return
	}
	if p.try(plenty, "a", "", "b", "A"); p.complaint == "" && p.err == nil {
		p.pool = nil
		return
	}
	complaint := p.complaint
	if p.found() < enough {
		p.try(plenty, listedWords(complaint)...)
	}
	for _, word := range stock.Words(complaint) {
		if strings.Count(word, "/") > 1 { // an example of an id
			p.try(enough, word, word+"2")
		}
	}
	for _, text := range digits.FindAllString(complaint, -1) {
		const longest = 2000
		if n, _ := strconv.Atoi(text); n > 1 && n <= longest { // it may be a length
			p.try(enough, strings.Repeat("a", n), strings.Repeat("b", n))
		}
	}
	p.try(enough, slices.Concat(matching(complaint), stock.CloudFormats, stock.Formats, stock.Words(complaint))...)
}

func (p *prober) found() int {
	return len(slices.DeleteFunc(slices.Clone(p.pool), func(v scenario.Value) bool { return v.Text() == "" }))
}

// try goes on until the pool has that many values.
func (p *prober) try(wanted int, texts ...string) {
	const mostTries = 140
	for _, text := range texts {
		v := values.ParseScalar(p.leaf, text)
		if p.tried[text] || v.IsNull() || p.found() >= wanted || len(p.tried) == mostTries || p.err != nil {
			continue
		}
		p.tried[text] = true
		if complaint := p.complaintOf(v); complaint == "" {
			p.pool = append(p.pool, v)
		} else if p.complaint == "" {
			p.complaint = complaint
		}
	}
}

// complaintOf returns what the resource has against a value of the field, or "".
func (p *prober) complaintOf(v scenario.Value) string {
	problems, err := problemsOf(p.Code.Validate(alone(p.Schema, p.at, v)))
	p.err = cmp.Or(p.err, err)
	for _, problem := range problems {
		if !aboutOtherFields.MatchString(problem.Text) && !p.baseline.Has(problem.Text) {
			return problem.Text
		}
	}
	return ""
}

// Listed returns each value that a field's validator names in a list, and takes.
func (s *Subject) Listed(at edit.Address) (all []scenario.Value, err error) {
	f := at.Field(s.Schema)
	unlisted := values.ParseScalar(edit.Leaf(f), "987654")
	if kind := unlisted.Kind(); s.Code == nil || f.ComputedOnly() || kind != scenario.KindString && kind != scenario.KindNumber {
		return nil, nil
	}
	p := s.newProber(at)
	for _, word := range listedWords(p.complaintOf(unlisted)) {
		if v := values.ParseScalar(p.leaf, word); !values.IsBlank(v) && p.err == nil && p.complaintOf(v) == "" {
			all = append(all, v)
		}
	}
	return all, p.err
}

// listedWords returns those of the lists in a complaint, and some that are only near one.
func listedWords(complaint string) []string {
	lists := strings.Join(listed.FindAllString(complaint, -1), " ")
	if prose := listedInProse.FindStringSubmatch(complaint); prose != nil {
		lists += " " + strings.TrimSuffix(prose[1], ".")
	}
	words := stock.Words(quoted.ReplaceAllString(lists, " "))
	for _, text := range quoted.FindAllString(lists, -1) {
		word, _ := strconv.Unquote(text)
		words = append(words, strings.Trim(word, `"`)) // older validators of the Framework quote twice
	}
	return words
}

// matching returns texts for each regular expression that a complaint seems to name.
func matching(complaint string) (texts []string) {
	const each = 6
	var patterns []string
	for _, text := range quoted.FindAllString(complaint, -1) {
		if pattern, err := strconv.Unquote(text); err == nil && strings.ContainsAny(pattern, `[\+*^$`) {
			patterns = append(patterns, pattern)
		}
	}
	for _, pattern := range append(patterns, anchored.FindAllString(complaint, -1)...) {
		_ = guard.Recover(func() error { // rapid panics if it is none
			for seed := range each {
				text := rapid.StringMatching(pattern).Example(seed)
				if !strings.Contains(pattern, "^") { // it may be only for the end, as with a trailing slash
					texts = append(texts, string(rune('a'+seed))+text)
				}
				texts = append(texts, text)
			}
			return nil
		})
	}
	return slices.DeleteFunc(texts, func(text string) bool { return unprintable.MatchString(text) })
}

// alone returns an object that has one scalar at the address, and only what leads to it.
func alone(schema scenario.Schema, at edit.Address, scalar scenario.Value) scenario.Value {
	f := schema[at[0]]
	if len(at) > 1 {
		scalar = alone(f.Block, at[1:], scalar)
	}
	return scenario.Object(map[string]scenario.Value{at[0]: holding(f, scalar, max(f.MinItems, 1))})
}

// holding wraps a scalar or an object in the collections of a field, the outermost of which has it n times.
func holding(f *scenario.Field, v scenario.Value, n int) scenario.Value {
	switch {
	case f.Type == scenario.TypeMap:
		return values.Zero(f).With("a", holding(f.Element(), v, 1))
	case f.IsSequence():
		return values.Zero(f).WithElements(slices.Repeat([]scenario.Value{holding(f.Element(), v, 1)}, n))
	default:
		return v
	}
}

// least returns a small value for a field, or with the empty address for the resource. The choice picks among the pools.
func (s *Subject) least(at edit.Address, choice int) (scenario.Value, error) {
	f := s.Schema.Object()
	if len(at) > 0 {
		f = at.Field(s.Schema)
	}
	if f.Block == nil {
		pool, err := s.Pool(at)
		if pool = slices.DeleteFunc(slices.Clone(pool), values.IsBlank); len(pool) == 0 {
			pool = plainValues(edit.Leaf(f))
		}
		return holding(f, pool[choice%len(pool)], 1), err
	}
	fields := map[string]scenario.Value{}
	for _, name := range f.Block.Names() {
		if f.Block[name].Required {
			var err error
			if fields[name], err = s.least(append(slices.Clip(at), name), choice); err != nil {
				return scenario.Value{}, err
			}
		}
	}
	return holding(f, scenario.Object(fields), max(f.MinItems, 1)), nil
}

func plainValues(f *scenario.Field) []scenario.Value {
	switch f.Kind() {
	case scenario.KindBool:
		return []scenario.Value{scenario.Bool(true), scenario.Bool(false)}
	case scenario.KindNumber:
		return []scenario.Value{scenario.Int(1), scenario.Int(2)}
	default:
		return []scenario.Value{scenario.String("a"), scenario.String("b")}
	}
}

// Plausible returns a value that the field is likely to take. Each choice gives another, while there are any.
func (s *Subject) Plausible(at edit.Address, choice int) scenario.Value {
	v, _ := s.least(at, choice) // if the binary is lost, so will the case be
	return v
}

// Prefer gives the scalars of a field the values to try.
func (s *Subject) Prefer(at edit.Address, pool []scenario.Value) {
	if s.pools == nil {
		s.pools = map[string][]scenario.Value{}
	}
	s.pools[at.Key()] = pool
}
