package page

import (
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A triedMap is one SDK's table of shapes by edits.
type triedMap struct {
	SDK   scenario.SDK
	Edits []tried.Edit
	Rows  []triedRow
	// Possible counts the cells that a case can try, and Gaps those of them that none has.
	Possible, Gaps int
}

type triedRow struct {
	Shape tried.Shape
	Cells []triedCell
}

type triedCell struct {
	Plans      int
	Impossible bool
}

// Shade goes from 1 to 4, by the count's digits.
func (c triedCell) Shade() int { return min(len(strconv.Itoa(c.Plans)), 4) }

func mapsOf(counts tried.Counts) (all []triedMap) {
	for _, sdk := range []scenario.SDK{scenario.SDKv2, scenario.Framework} {
		m := triedMap{SDK: sdk, Edits: tried.Edits}
		for _, row := range tried.Rows(sdk) {
			m.add(row, counts)
		}
		all = append(all, m)
	}
	return all
}

func (m *triedMap) add(row tried.Row, counts tried.Counts) {
	cells := make([]triedCell, len(m.Edits))
	for i, edit := range m.Edits {
		plans := max(counts[tried.Cell{SDK: m.SDK, Shape: row.Shape, Edit: edit}], 0)
		if plans == 0 && slices.Contains(row.Impossible, edit) {
			cells[i].Impossible = true
			continue
		}
		cells[i].Plans = plans
		m.Possible++
		if plans == 0 {
			m.Gaps++
		}
	}
	m.Rows = append(m.Rows, triedRow{row.Shape, cells})
}

// triedBy counts what the cases' apply and plan steps try.
func triedBy(cases []corpus.Entry) tried.Counts {
	counts := tried.Counts{}
	for _, s := range cases {
		var plans []int
		for i, step := range s.Case.Steps {
			if step.Op.Plans() {
				plans = append(plans, i)
			}
		}
		counts.Add(tried.Plans(s.Case, plans))
	}
	return counts
}
