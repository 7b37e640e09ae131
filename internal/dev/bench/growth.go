package bench

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Size is that of a case: its top-level fields, the elements of each collection, and its steps.
type Size struct{ Fields, Elements, Steps int }

// Usual is about the size of a generated case.
var Usual = Size{Fields: 6, Elements: 2, Steps: 4}

// A Cost is that of checking one case: CPU time in nanoseconds, and the bytes allocated.
type Cost struct{ Time, Memory Share }

// CostOf checks the case again and again, for long enough that the profiles can be trusted.
func CostOf(ctx context.Context, c *scenario.Case, check Check, atLeast time.Duration) (cost Cost, err error) {
	run := func() (runs int64, err error) {
		for start := CPUTime(); err == nil && (runs == 0 || CPUTime()-start < atLeast); runs++ {
			_, err = check(ctx, c)
			err = errors.Join(err, ctx.Err())
		}
		return runs, err
	}
	var runs int64
	if cost.Time, _, err = ProfileTime(func() (err error) { runs, err = run(); return err }); err != nil {
		return cost, err
	}
	cost.Time = Share{cost.Time.Own / runs, cost.Time.Tested / runs}

	// The memory profiler costs time, so it gets runs of its own.
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate, atLeast = 64<<10, atLeast/10
	before, beforeErr := allocated()
	runs, err = run()
	after, afterErr := allocated()
	cost.Memory = Share{(after.Own - before.Own) / runs, (after.Tested - before.Tested) / runs}
	return cost, errors.Join(beforeErr, err, afterErr)
}

// Case returns a case of the size. Its fields take the common shapes in turn, and every step edits them all.
func (s Size) Case(sdk scenario.SDK) *scenario.Case {
	text := &scenario.Field{Type: scenario.TypeString}
	block := scenario.Schema{"name": {Type: scenario.TypeString, Optional: true}, "port": {Type: scenario.TypeInt, Optional: true}}
	shapes := []scenario.Field{
		*text, {Type: scenario.TypeList, Elem: text}, {Type: scenario.TypeSet, Elem: text}, {Type: scenario.TypeMap, Elem: text},
		{Type: scenario.TypeList, Block: block}, {Type: scenario.TypeSet, Block: block},
	}
	c := &scenario.Case{SDK: sdk, AccuratePreviews: new(true), Schema: scenario.Schema{}}
	for i := range s.Fields {
		f := shapes[i%len(shapes)].Clone()
		f.Optional, c.Schema[fmt.Sprint("field", i)] = true, f
	}
	for step := range s.Steps {
		config := map[string]scenario.Value{}
		for name, f := range c.Schema {
			config[name] = s.value(f, step)
		}
		op := []scenario.Op{scenario.Apply, scenario.Plan}[step%2]
		c.Steps = append(c.Steps, scenario.Step{Op: op, Config: scenario.Object(config)})
	}
	return c
}

// value gives a collection a run of elements, which moves on by one with each step.
func (s Size) value(f *scenario.Field, first int) scenario.Value {
	name := scenario.String(fmt.Sprint("v", first))
	switch {
	case f.IsScalar():
		return name
	case f.Type == scenario.TypeObject:
		return scenario.Object(map[string]scenario.Value{"name": name, "port": scenario.Int(int64(first + 1))})
	}
	var elements []scenario.Value
	entries := map[string]scenario.Value{}
	for i := first; i < first+s.Elements; i++ {
		element := s.value(f.Element(), i)
		elements, entries[fmt.Sprint("k", i)] = append(elements, element), element
	}
	if f.Type == scenario.TypeMap {
		return scenario.Map(entries)
	}
	return values.Zero(f).WithElements(elements)
}
