// Package frozen matches violations by conditions over their facts, as released. It serves users' own findings, and
// says what a violation looks like where no fix can be tried. A condition names what is near a bug, not what causes
// it, so neither a fact nor a built-in condition is ever added.
package frozen

import (
	_ "embed" // for the built-in conditions
	"encoding/json"
	"slices"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Condition says which violations belong to a finding.
type Condition struct {
	ID        string `json:"id"`
	Framework bool   `json:"framework"`
	// Symptoms lists those that it covers, each as "property/symptom".
	Symptoms []string `json:"symptoms"`
	When     string   `json:"when"`

	compiled func() (*vm.Program, error)
}

// environment is what a condition can speak of.
type environment struct {
	trace.Facts
	Message string `expr:"message"`
}

func (c *Condition) prepare() {
	// The built-in functions are off: some have the names of facts, and a condition needs none.
	c.compiled = sync.OnceValues(func() (*vm.Program, error) {
		return expr.Compile(c.When, expr.Env(environment{}), expr.AsBool(), expr.DisableAllBuiltins())
	})
}

// Compile makes a condition ready, and returns what is wrong with it.
func (c *Condition) Compile() error {
	c.prepare()
	_, err := c.compiled()
	return err
}

// Covers reports whether the violation belongs to the finding. A condition that fails to evaluate covers nothing, so
// the violation is reported.
func (c *Condition) Covers(v trace.Violation) bool {
	if v.Facts.Framework != c.Framework || !slices.Contains(c.Symptoms, v.Property+"/"+v.Symptom) {
		return false
	}
	program, err := c.compiled()
	if err != nil {
		return false
	}
	holds, err := expr.Run(program, environment{v.Facts, v.Message})
	return err == nil && holds == true
}

//go:embed conditions.json
var builtinFile []byte

// Builtin returns the conditions that the built-in findings were released with, under their present ids.
var Builtin = sync.OnceValue(func() (conditions []*Condition) {
	if err := json.Unmarshal(builtinFile, &conditions); err != nil {
		panic("conditions.json: " + err.Error())
	}
	for _, c := range conditions {
		c.prepare()
	}
	return conditions
})

// Resembled returns the ids of the built-in findings that the violation looks like.
func Resembled(v trace.Violation) (ids []string) {
	for _, c := range Builtin() {
		if !slices.Contains(ids, c.ID) && c.Covers(v) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}
