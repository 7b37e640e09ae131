package scenario

import (
	"slices"
)

// A Schema is the fields of a resource or of a nested block, by Terraform name.
type Schema map[string]*Field

// A Type is the type of a field.
type Type string

// The types. TypeObject is also the type of a block's elements and of the resource itself. Only the
// Framework has fields of that type, or of TypeDynamic.
const (
	TypeBool    Type = "bool"
	TypeInt     Type = "int"
	TypeFloat   Type = "float"
	TypeString  Type = "string"
	TypeList    Type = "list"
	TypeSet     Type = "set"
	TypeMap     Type = "map"
	TypeObject  Type = "object"
	TypeDynamic Type = "dynamic"
)

// A Field describes one attribute or block.
type Field struct {
	Type Type

	Required, Optional, Computed   bool
	Sensitive, WriteOnly, ForceNew bool
	MinItems, MaxItems             int

	Default Value
	// DefaultFunc has SDKv2 get the Default from a function.
	DefaultFunc DefaultFunc
	// Rejects is the value that the field's validator refuses.
	Rejects    Value
	Deprecated bool
	// Fill is what the cloud puts in a computed field that the configuration leaves unset.
	Fill Value

	// A collection has either Elem or Block. An empty, non-nil Block is a block with no fields.
	Elem  *Field
	Block Schema
	// AttrMode makes a block an attribute, so that an empty list differs from an absent one. With the
	// Framework its fields then have nothing but a type.
	AttrMode bool
	// Nested makes Block the fields of a nested attribute, which only the Framework has.
	Nested bool
	// UseState gives a Framework attribute the plan modifier UseStateForUnknown.
	UseState UseState

	Suppress Suppress
	// LowerState gives the field a StateFunc that stores it in lower case.
	LowerState bool
	// LowerHash hashes a set's strings in lower case; HashFields hashes only those block fields.
	LowerHash  bool
	HashFields []string
	Read       Read
	// Mirrors names the top-level fields that this computed field is planned as a copy of. Any of them can be one of the
	// provider's, as provider.FIELD.
	Mirrors []string
	Pulumi  Overrides

	// These hold paths as the SDK spells them, such as rule.0.port.
	ConflictsWith, RequiredWith, ExactlyOneOf []string
	Write                                     Write
	// Always is what the cloud stores under WriteAlways.
	Always   Value
	PlanHook PlanHook
	// Timeouts marks the block that a case's "timeouts" key stands for, and the fields in it.
	Timeouts bool
}

// DefaultFunc names the way in which a provider declares a field that has one. To Terraform the field is optional either way.
type DefaultFunc string

// The ways.
const (
	DefaultFuncOptional DefaultFunc = "optional"
	DefaultFuncRequired DefaultFunc = "required"
)

// Write names what the cloud makes of a field in a create or an update.
type Write string

// The ways in which it can depart from what it is sent.
const (
	WriteLower     Write = "lower"
	WriteDropBlank Write = "drop_blank"
	WriteAlways    Write = "always"
)

// PlanHook names a part of a CustomizeDiff or a ModifyPlan.
type PlanHook string

// The hooks.
const (
	ReplaceIfSmaller PlanHook = "replace_if_smaller"
	ReplaceIfChanged PlanHook = "replace_if_changed"
	UnknownOnUpdate  PlanHook = "unknown_on_update"
)

// UseState says when UseStateForUnknown runs, if it does.
type UseState uint8

// The places that it can have among an attribute's plan modifiers.
const (
	UseStateNever UseState = iota
	UseStateLast           // after RequiresReplace
	UseStateFirst
)

// Suppress names a DiffSuppressFunc.
type Suppress string

// The differences that a provider can suppress.
const (
	SuppressCase     Suppress = "case"
	SuppressBasename Suppress = "basename"
	SuppressJSON     Suppress = "json"
	SuppressRemoval  Suppress = "removal"
)

// Read names the way a provider's Read reports a field.
type Read string

// The ways in which Read can depart from what the cloud holds.
const (
	ReadReversed    Read = "reversed"
	ReadZero        Read = "zero"
	ReadNever       Read = "never"
	ReadManagedKeys Read = "managed_keys"
)

// Overrides are the bridge's settings for one field. The zero value overrides nothing.
type Overrides struct {
	Name        string
	MaxItemsOne *bool
	Secret      *bool
	// Default and AutoName give a value to a field that the program leaves unset.
	Default  *Value
	AutoName bool
	// DefaultFrom, unless it is empty, is where Default comes from.
	DefaultFrom DefaultSource
	// Formerly is a name that the stored state may have the field under. A TransformFromState moves it.
	Formerly string
	// ZeroOutput has a TransformOutputs put the zero value in place of a null.
	ZeroOutput bool
	// AsString has Pulumi write an int as a string, and Asset lets it write a string as an asset.
	AsString, Asset bool
}

// A DefaultSource is a way to give a Pulumi default other than as a value.
type DefaultSource string

// The sources: an environment variable, and the resource's PreCheckCallback.
const (
	FromEnv      DefaultSource = "env"
	FromPreCheck DefaultSource = "pre_check"
)

// Names returns the field names in order.
func (s Schema) Names() []string { return sortedKeys(s) }

// Object returns the field whose values are objects of this schema.
func (s Schema) Object() *Field { return &Field{Type: TypeObject, Block: s} }

// Clone returns a deep copy.
func (s Schema) Clone() Schema {
	if s == nil {
		return nil
	}
	clone := make(Schema, len(s))
	for name, f := range s {
		clone[name] = f.Clone()
	}
	return clone
}

// Clone returns a deep copy.
func (f *Field) Clone() *Field {
	if f == nil {
		return nil
	}
	clone := *f
	clone.Elem = f.Elem.Clone()
	clone.Block = f.Block.Clone()
	for _, names := range []*[]string{&clone.HashFields, &clone.Mirrors, &clone.ConflictsWith, &clone.RequiredWith, &clone.ExactlyOneOf} {
		*names = slices.Clone(*names)
	}
	return &clone
}

func (f *Field) holdsSecrets() bool {
	return f.Sensitive || f.WriteOnly || f.Pulumi.Secret != nil && *f.Pulumi.Secret
}

// IsMirror reports whether the field is planned as a copy of others.
func (f *Field) IsMirror() bool { return len(f.Mirrors) > 0 }

// IsSequence reports whether the field is a list or a set.
func (f *Field) IsSequence() bool { return f.Type == TypeList || f.Type == TypeSet }

// IsCollection reports whether the field is a list, a set or a map.
func (f *Field) IsCollection() bool { return f.IsSequence() || f.Type == TypeMap }

// IsScalar reports whether the schema gives the field's values no parts. That holds for a dynamic
// field too, whatever is in it.
func (f *Field) IsScalar() bool { return !f.IsCollection() && f.Type != TypeObject }

// ComputedOnly reports whether only the provider can set the field.
func (f *Field) ComputedOnly() bool { return f.Computed && !f.Optional }

// IsBlock reports whether Terraform sees nested blocks here, and not an attribute that holds
// objects. A block is never null: leaving it out makes it empty.
func (f *Field) IsBlock() bool {
	return f.IsSequence() && f.Block != nil && !f.AttrMode && !f.Nested && !f.ComputedOnly()
}

// IsSingleBlock reports whether a named field is one nested block, which is null when left out.
func (f *Field) IsSingleBlock() bool { return f.Type == TypeObject && !f.AttrMode && !f.Nested }

// Element returns the field that describes a collection's elements.
func (f *Field) Element() *Field {
	switch {
	case f.Block != nil:
		return f.Block.Object()
	case f.Elem != nil:
		return f.Elem
	case f.Type == TypeDynamic:
		return &Field{Type: TypeDynamic}
	default: // the SDK's rule for a map that names no element type
		return &Field{Type: TypeString}
	}
}

// Child returns the field one path step below f, or nil if there is none.
func (f *Field) Child(step PathStep) *Field {
	switch {
	case f.Type == TypeObject && step.Kind == NameStep:
		return f.Block[step.Name]
	case f.Type == TypeMap && step.Kind == KeyStep, f.IsSequence() && step.Kind == IndexStep:
		return f.Element()
	default:
		return nil
	}
}

// Kind returns the kind of the field's known, non-null values. For a dynamic field it is KindUnknown.
func (f *Field) Kind() Kind { return kindOfType[f.Type] }

var kindOfType = map[Type]Kind{
	TypeBool: KindBool, TypeInt: KindNumber, TypeFloat: KindNumber, TypeString: KindString,
	TypeList: KindList, TypeSet: KindSet, TypeMap: KindMap, TypeObject: KindObject, TypeDynamic: KindUnknown,
}
