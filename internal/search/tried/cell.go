package tried

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Cell is one kind of edit to one shape of field.
type Cell struct {
	SDK   scenario.SDK
	Shape Shape
	Edit  Edit
}

// MarshalText lets a cell be a key in JSON.
func (c Cell) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%s/%s/%s", c.SDK, c.Shape, c.Edit), nil
}

// UnmarshalText is the inverse of MarshalText.
func (c *Cell) UnmarshalText(text []byte) error {
	for _, sdk := range []scenario.SDK{scenario.SDKv2, scenario.Framework} {
		if parts := strings.Split(string(text), "/"); len(parts) == 3 && parts[0] == sdk.String() {
			*c = Cell{sdk, Shape(parts[1]), Edit(parts[2])}
			return nil
		}
	}
	return fmt.Errorf("%q is not SDK/SHAPE/EDIT", text)
}

// An Edit is what a plan does to a field, or what has happened to the resource before it does.
type Edit string

const (
	set       Edit = "set"
	unset     Edit = "unset"
	changed   Edit = "changed"
	grown     Edit = "grown"
	shrunk    Edit = "shrunk"
	emptied   Edit = "emptied"
	reordered Edit = "reordered"
	unknown   Edit = "made unknown"
	secrecy   Edit = "secrecy changed"
	ignored   Edit = "ignored"

	afterRefresh Edit = "after a refresh"
	afterImport  Edit = "after an import"
	afterUpgrade Edit = "after an upgrade"
	fromOldState Edit = "from an old state"
)

// Edits lists every kind of edit.
var Edits = []Edit{
	set, unset, changed, grown, shrunk, emptied, reordered, unknown, secrecy, ignored, afterRefresh, afterImport, afterUpgrade, fromOldState,
}

// A Shape is a kind of field in a place, or a trait that a field of any kind can have.
type Shape string

type kind string

const (
	scalar    kind = "scalar"
	flattened kind = "one-item collection"
)

type place string

const (
	topLevel place = "at the top"
	inBlock  place = "nested"
	inSet    place = "inside a set"
)

func (k kind) at(where place) Shape { return Shape(string(k) + ", " + string(where)) }

var (
	resizing = []Edit{grown, shrunk, emptied, reordered}

	kinds = []struct {
		kind
		frameworkOnly bool
		impossible    []Edit
	}{
		{kind: scalar, impossible: resizing},
		{kind: "list"},
		{kind: "set"},
		{kind: "map", impossible: []Edit{reordered}},
		{kind: flattened, impossible: []Edit{reordered}},
		{kind: "list of objects"},
		{kind: "set of objects"},
		{kind: "map of objects", frameworkOnly: true, impossible: []Edit{reordered}},
		{kind: "object", frameworkOnly: true, impossible: resizing},
		{kind: "dynamic", frameworkOnly: true},
	}

	traits = []struct {
		shape Shape
		has   func(*scenario.Field) bool
	}{
		{"any that forces replacement", func(f *scenario.Field) bool { return f.ForceNew }},
		{"any optional and computed", func(f *scenario.Field) bool { return f.Optional && f.Computed }},
		{"any with a default", func(f *scenario.Field) bool { return !f.Default.IsNull() }},
		{"any sensitive", func(f *scenario.Field) bool { return f.Sensitive }},
		{"any write-only", func(f *scenario.Field) bool { return f.WriteOnly }},
		{"any with Pulumi overrides", func(f *scenario.Field) bool { return f.Pulumi != scenario.Overrides{} }},
		{"any with provider code", func(f *scenario.Field) bool {
			return f.Suppress != "" || f.LowerState || f.LowerHash || f.HashFields != nil || f.Read != "" || f.UseState != scenario.UseStateNever
		}},
	}
)

// A Row is a shape, and the edits that no case can make to it.
type Row struct {
	Shape      Shape
	Impossible []Edit
}

// Rows lists the shapes that an SDK allows.
func Rows(sdk scenario.SDK) (rows []Row) {
	for _, k := range kinds {
		for _, where := range []place{topLevel, inBlock, inSet} {
			row := Row{k.at(where), k.impossible}
			if where == inSet { // no path leads into a set
				row.Impossible = append(slices.Clip(k.impossible), ignored)
			}
			if (sdk == scenario.Framework || !k.frameworkOnly) && (k.kind != "dynamic" || where != inSet) {
				rows = append(rows, row)
			}
		}
	}
	for _, t := range traits {
		row := Row{Shape: t.shape}
		if scalarsOnly := t.shape == "any with a default" || t.shape == "any write-only"; scalarsOnly && sdk == scenario.SDKv2 {
			row.Impossible = resizing
		}
		rows = append(rows, row)
	}
	return rows
}
