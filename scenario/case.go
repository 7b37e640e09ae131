// Package scenario defines a case: a resource schema, and the steps that a user takes with that
// resource. A case is plain data with one JSON spelling, described in docs/format.md. Generators
// make it, the shrinker reduces it, and both tools play it.
//
// Values are immutable. Schemas and steps are not, so Clone a case before editing it.
package scenario

import (
	"maps"
	"slices"
	"strings"
)

// Version is the newest format version that this package reads, and the one it writes.
const Version = 1

// Limits on a case file.
const (
	MaxBytes = 32 << 20
	MaxDepth = 64 // levels of blocks
)

// A Case is a resource schema and what happens to the resource.
type Case struct {
	Title, Source, Note string
	// Resource names the real resource that the case was made from, if there is one.
	Resource string
	SDK      SDK
	// AccuratePreviews sets the bridge's flag of that name. Nil leaves it as shipped.
	AccuratePreviews *bool
	// Finding makes the case the witness of a known bug.
	Finding *Finding
	Schema  Schema
	Steps   []Step
	// SchemaVersion is the resource's in the first release. Each Upgrader raises it by one.
	SchemaVersion int
	// SavedFor is the "property/symptom" of the violation that a failure was saved for.
	SavedFor string
	// Accepted is the reason why make compare is to let that violation pass.
	Accepted string
	// DynamicBridge sends the provider through the dynamic bridge, whatever its SDK.
	DynamicBridge bool
	// Provider holds the fields of the provider's own configuration.
	Provider Schema
	// PrivateData has a Framework resource keep some, which SDKv2 does unasked.
	PrivateData bool
	// Tfgen builds the provider as a real one is built: tfgen checks its overrides and makes its package schema, and the muxer is in front.
	Tfgen bool
	// Binary names the real provider that validates, upgrades and plans the Resource, such as "google 7.33.0".
	Binary string
	// Language is that of the Pulumi program.
	Language Language
	// NullFields has that program write null for each optional field that it leaves unset.
	NullFields bool
	// Identity says where a Framework resource keeps its object's id. ComputeID has the Pulumi provider take it from the Handle.
	Identity  Identity
	ComputeID bool
}

// An SDK is a library that providers are written with. Each has a bridge of its own.
type SDK uint8

// The SDKs.
const (
	SDKv2 SDK = iota
	Framework
)

// String returns the SDK's name in a case.
func (s SDK) String() string {
	if s == Framework {
		return "framework"
	}
	return "sdkv2"
}

// Title returns its name in prose.
func (s SDK) Title() string { return [...]string{"SDKv2", "Framework"}[s] }

// A Finding describes the violations that one known bug causes.
type Finding struct {
	// ID names the root cause. A cause with several symptoms has a witness for each, under one ID.
	ID                string
	Property, Symptom string
	// Also lists further symptoms that the same condition covers, each as "property/symptom".
	Also []string
	// When is a condition over the violation's tags. A built-in finding has a fix in its place.
	When string
	// One of an ID's witnesses has the explanation.
	Explanation
}

// Lists reports whether the symptom is the finding's own, or one of Also.
func (f *Finding) Lists(property, symptom string) bool {
	return f.Property == property && f.Symptom == symptom || slices.Contains(f.Also, property+"/"+symptom)
}

// An Explanation is what a maintainer needs to know of a finding. It plays no part in matching.
type Explanation struct {
	Cause, Fix string
	// Where lists places in the bridge, each as a file, a space, and Function or Type.Method.
	Where []string
	// Owner says whose code is at fault, unless it is the bridge's.
	Owner string
	// Intended, if not empty, says why the difference is no bug.
	Intended string
	// Design, if not empty, says which deliberate choice the bug follows from.
	Design string
	// Contrived, if not empty, says what the witness needs that real providers or programs seldom have.
	Contrived string
	// Formerly lists the IDs under which earlier releases of the corpus had its witnesses.
	Formerly []string
	// Upstream says what of it the bridge's maintainers have fixed since the pinned release.
	Upstream string
}

// An Op is the kind of a step.
type Op string

// The kinds of step.
const (
	Apply   Op = "apply"
	Plan    Op = "plan"
	Drift   Op = "drift"
	Refresh Op = "refresh"
	Import  Op = "import"
	State   Op = "state"
	Upgrade Op = "upgrade"
)

// Plans reports whether the step has a configuration, and so an action.
func (op Op) Plans() bool { return op == Apply || op == Plan }

// A Step is one thing that a user, or the cloud, does. Each Op uses only some of the fields.
type Step struct {
	Op Op

	Config        Value   // apply, plan
	IgnoreChanges []Path  // apply, plan
	Expect        *Expect // apply, plan

	// Remote holds the top-level fields that drift and import put in the cloud. Null unsets one.
	Remote map[string]Value

	Values Value        // state
	Pulumi *StoredState // state

	Schema Schema // upgrade

	// SDK, unless it is nil, is the SDK that an upgrade's release is written with.
	SDK *SDK
	// Upgrader, unless it is nil, is an upgrade's state upgrader. Its keys are fields of the new schema, such as rule.days.
	Upgrader map[string]Move
	// Minor makes an upgrade one in which auto-aliasing keeps the old names and flattening.
	Minor bool

	// Provider, unless it is null, is the provider's configuration from this apply or plan on.
	Provider Value
	// PulumiIgnoreChanges holds further paths for an apply or a plan to ignore, as a Pulumi program writes them.
	PulumiIgnoreChanges []string
	// Import, unless it is nil, has an apply adopt the cloud's object. It changes the object as Remote would.
	Import map[string]Value
	// Binary names the real provider that an upgrade goes to.
	Binary string
	// ReplaceOnChanges is that option of an apply or a plan, as a Pulumi program writes it.
	ReplaceOnChanges []string
	// Fails, unless it is empty, has an apply's create or update fail once it has changed the cloud.
	Fails Interruption
}

// An Interruption says which state a provider returns with its error.
type Interruption string

// The state that it has written, or the one from before. Before a create there is none.
const (
	WithNewState Interruption = "with_new_state"
	WithOldState Interruption = "with_old_state"
)

// StoredState is a resource as a Pulumi stack holds it, in Pulumi's names and shapes.
type StoredState struct {
	Inputs, Outputs Value
}

// Expect pins the answer to a step.
type Expect struct {
	// Action is what both tools must decide, unless it is empty.
	Action Action
	// DetailedDiff is the whole of the bridge's answer, unless it is nil.
	DetailedDiff map[string]DiffKind
}

// An Action is what a tool decides to do with the resource.
type Action string

// The actions. Error stands for a step that failed.
const (
	Create  Action = "create"
	NoOp    Action = "no-op"
	Update  Action = "update"
	Replace Action = "replace"
	Error   Action = "error"
)

// A DiffKind is the kind of an entry in Pulumi's detailed diff, as the protocol spells it.
type DiffKind string

// The kinds of entry.
const (
	DiffAdd           DiffKind = "ADD"
	DiffAddReplace    DiffKind = "ADD_REPLACE"
	DiffDelete        DiffKind = "DELETE"
	DiffDeleteReplace DiffKind = "DELETE_REPLACE"
	DiffUpdate        DiffKind = "UPDATE"
	DiffUpdateReplace DiffKind = "UPDATE_REPLACE"
)

// Base returns the kind without its _REPLACE suffix.
func (k DiffKind) Base() DiffKind { return DiffKind(strings.TrimSuffix(string(k), "_REPLACE")) }

// Replaces reports whether the entry asks for a replacement.
func (k DiffKind) Replaces() bool { return k != k.Base() }

// SchemaAt returns the schema in force once the given step has run.
func (c *Case) SchemaAt(step int) Schema {
	for _, s := range slices.Backward(c.Steps[:step+1]) {
		if s.Op == Upgrade {
			return s.Schema
		}
	}
	return c.Schema
}

// SDKAt returns the SDK in force once the given step has run.
func (c *Case) SDKAt(step int) SDK {
	for _, s := range slices.Backward(c.Steps[:step+1]) {
		if s.SDK != nil {
			return *s.SDK
		}
	}
	return c.SDK
}

// Clone returns a copy whose schemas and steps can be edited. A step's Expect and Pulumi are shared.
func (c *Case) Clone() *Case {
	clone := *c
	clone.Schema, clone.Provider = c.Schema.Clone(), c.Provider.Clone()
	clone.Steps = slices.Clone(c.Steps)
	for i := range clone.Steps {
		s := &clone.Steps[i]
		s.IgnoreChanges = slices.Clone(s.IgnoreChanges)
		s.PulumiIgnoreChanges, s.ReplaceOnChanges = slices.Clone(s.PulumiIgnoreChanges), slices.Clone(s.ReplaceOnChanges)
		s.Remote, s.Import, s.Upgrader = maps.Clone(s.Remote), maps.Clone(s.Import), maps.Clone(s.Upgrader)
		s.Schema = s.Schema.Clone()
	}
	return &clone
}
