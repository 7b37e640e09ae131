package trace

// Facts describe a violation's place and circumstances, so that a known finding can say narrowly
// which violations are its own.
//
// "Here" is the value at the violation's path. "Nearby" is the outermost set, or collection of plain
// values, that holds it, since a difference anywhere in an element changes which element it is. For a
// value that the provider computes or normalises it is the whole top-level field, with the source of a
// mirror. Otherwise it is the value itself, or the flattened field whose element it is.
// For a violation of the resource as a whole, such as a crash, both are the whole resource.
type Facts struct {
	// Framework holds for a resource of the Plugin Framework. A finding covers only its witness's SDK.
	Framework bool `expr:"framework"`
	// The next few hold only there.
	NamesOnly          bool `expr:"names_only"`           // accurate previews are off
	Dynamic            bool `expr:"dynamic"`              // a dynamic field nearby has a value
	DynamicEmptyList   bool `expr:"dynamic_empty_list"`   // and an empty list is in it
	DuplicateElement   bool `expr:"duplicate_element"`    // a set nearby has equal elements in Pulumi's inputs, at least once defaults are filled in
	ObjectType         bool `expr:"object_type"`          // an attribute nearby is of an object type, and no nested attribute
	BlankNotInput      bool `expr:"blank_not_input"`      // Pulumi's inputs for the top-level field lack something, and only what has no content
	SetOrderDiffers    bool `expr:"set_order_differs"`    // Pulumi holds the objects of a set nearby in another order than Terraform
	FlattenedUnset     bool `expr:"flattened_unset"`      // the configuration, or the state given, leaves out an attribute nearby that Pulumi flattens
	SetBlockUnset      bool `expr:"set_block_unset"`      // the configuration leaves out a set of blocks inside an element of a set nearby
	UnknownFlattened   bool `expr:"unknown_flattened"`    // a field nearby that Pulumi flattens is unknown as a whole
	InAttributeList    bool `expr:"in_attribute_list"`    // it is inside an element of a list that is an attribute
	Timeouts           bool `expr:"timeouts"`             // the resource has a value in a field named timeouts
	EntryAround        bool `expr:"entry_around"`         // the detailed diff has an entry for a value that holds this one
	OnlySetsDiffer     bool `expr:"only_sets_differ"`     // all that changes here is inside sets that have elements before and after
	EmptyTupleStored   bool `expr:"empty_tuple_stored"`   // Pulumi's raw state delta records a tuple with no elements
	DynamicDefaultsKey bool `expr:"dynamic_defaults_key"` // a dynamic value nearby has the key __defaults
	MisreadEntry       bool `expr:"misread_entry"`        // an entry lands here because the engine skips an empty key in its path
	DuplicateOutput    bool `expr:"duplicate_output"`     // a set nearby has equal elements in Pulumi's old outputs
	MergedElements     bool `expr:"merged_elements"`      // Terraform plans fewer elements for a set nearby than the configuration has
	IgnoredFlattened   bool `expr:"ignored_flattened"`    // the state at an ignored path nearby leaves out an attribute that Pulumi flattens
	TimeoutsRenamed    bool `expr:"timeouts_renamed"`     // the resource has a field named timeouts, which Pulumi calls something else
	DecomposedConfig   bool `expr:"decomposed_config"`    // the configuration nearby has text in decomposed Unicode
	DecomposedDefault  bool `expr:"decomposed_default"`   // a default nearby has such text
	DecomposedOutput   bool `expr:"decomposed_output"`    // Pulumi's old outputs have such text, nearby or not
	// BlankNotInputAnywhere: blank_not_input holds for some top-level field, nearby or not.
	BlankNotInputAnywhere bool `expr:"blank_not_input_anywhere"`
	// FlattenedUnsetAnywhere: the configuration leaves out an attribute that Pulumi flattens, nearby or not.
	FlattenedUnsetAnywhere bool `expr:"flattened_unset_anywhere"`
	// InexactDefault: a field, nearby or not, is at a default with a fraction that a float64 cannot hold, such as 0.1.
	InexactDefault bool `expr:"inexact_default"`
	// UniformTupleStored: an unchanged dynamic value nearby that can force a replacement is stored with a tuple whose elements have one type.
	UniformTupleStored bool `expr:"uniform_tuple_stored"`

	// What is here.
	Scalar      bool `expr:"scalar"`
	List        bool `expr:"list"`
	Set         bool `expr:"set"`
	Map         bool `expr:"map"`
	Block       bool `expr:"block"` // an object other than the resource, such as one block
	InSet       bool `expr:"in_set"`
	InValueList bool `expr:"in_value_list"` // an element of a list whose elements are not blocks
	Nested      bool `expr:"nested"`        // such an object, or inside one

	// How the schema declares it, or a value that holds it.
	Flattened       bool `expr:"flattened"`
	Computed        bool `expr:"computed"`
	ComputedInside  bool `expr:"computed_inside"`
	Sensitive       bool `expr:"sensitive"`
	SensitiveInside bool `expr:"sensitive_inside"`
	SecretOverride  bool `expr:"secret_override"`
	WriteOnly       bool `expr:"write_only"`
	Mirror          bool `expr:"mirror"`
	Default         bool `expr:"default"` // it has a default, or a field inside it has

	// Which fields force a replacement.
	ForceNew            bool `expr:"force_new"`
	ForceNewHolder      bool `expr:"force_new_holder"` // it is an element of such a collection
	ForceNewAround      bool `expr:"force_new_around"`
	ForceNewInside      bool `expr:"force_new_inside"`
	ForceNewValueInside bool `expr:"force_new_value_inside"` // and one such field is not blank, before or after

	// What happens to it.
	Unset         bool `expr:"unset"`          // the configuration has nothing here
	Secret        bool `expr:"secret"`         // the configuration makes it, or a value nearby, secret
	BlanksOnly    bool `expr:"blanks_only"`    // it differs, but only between null, zero and empty
	Contentless   bool `expr:"contentless"`    // neither side has a scalar other than zero, at any depth
	Unknown       bool `expr:"unknown"`        // the configuration has an unknown value here or inside
	HasEntry      bool `expr:"has_entry"`      // the detailed diff has an entry for all of it
	EntriesInside bool `expr:"entries_inside"` // the detailed diff has entries for parts of it
	ElementEntry  bool `expr:"element_entry"`  // the detailed diff has an entry for one whole element of it
	Lowered       bool `expr:"lowered"`        // it has a StateFunc, which turns its old value into its new one
	ShortestEdit  bool `expr:"shortest_edit"`  // it is in a list whose entries delete and add no more elements than they must
	ShowsNothing  bool `expr:"shows_nothing"`  // Pulumi's old output and new input are both null, zero or empty
	InEmptiedMap  bool `expr:"in_emptied_map"` // it is an entry of a map that is empty in Pulumi's inputs, and not in the configuration
	// ReplaceDisregarded: the provider names a path as forcing a replacement, and Terraform sees that it is unchanged.
	ReplaceDisregarded bool `expr:"replace_disregarded"`

	// What happened since Pulumi last created, updated or replaced the resource.
	AfterRefresh bool `expr:"after_refresh"`
	AfterImport  bool `expr:"after_import"`
	AfterState   bool `expr:"after_state"`
	AfterUpgrade bool `expr:"after_upgrade"`
	OnRefresh    bool `expr:"on_refresh"` // the step itself is a refresh
	// UpgradedWithoutDelta: the schema changed while Pulumi's outputs had no raw state delta.
	UpgradedWithoutDelta bool `expr:"upgraded_without_delta"`

	// Awkward values nearby.
	ReservedKey       bool `expr:"reserved_key"`       // a map key such as __meta
	EmptyKey          bool `expr:"empty_key"`          // the map key ""
	CountKey          bool `expr:"count_key"`          // the map key % or #, which the SDK uses for lengths
	DecomposedText    bool `expr:"decomposed_text"`    // text that Terraform puts in Unicode's composed form
	NullElement       bool `expr:"null_element"`       // a null inside a collection
	NullEntry         bool `expr:"null_entry"`         // a null in a map, in the configuration or in state
	UnknownInSecret   bool `expr:"unknown_in_secret"`  // a secret value with an unknown part
	InexactNumber     bool `expr:"inexact_number"`     // a whole number that a float64 cannot hold
	FlattenedEmpty    bool `expr:"flattened_empty"`    // [] for an attribute that Pulumi flattens, now or when it was stored
	FlattenedUnknown  bool `expr:"flattened_unknown"`  // [unknown] for a field that Pulumi flattens
	FlattenedSequence bool `expr:"flattened_sequence"` // a flattened field whose element is a list or set
	FlattenedOverfull bool `expr:"flattened_overfull"` // a flattened field with several elements in state
	FlattenedSet      bool `expr:"flattened_set"`      // a flattened set, to which the SDK can add a second element
	FlattenedNull     bool `expr:"flattened_null"`     // a flattened field whose element is null
	FlatteningChanged bool `expr:"flattening_changed"` // Pulumi's old outputs were written when a field had another name or shape
	FlattenedArray    bool `expr:"flattened_array"`    // Pulumi's old outputs have an array for a flattened field whose element is none
	// DecomposedKey: its path has a map key that Pulumi holds in another Unicode form.
	DecomposedKey bool `expr:"decomposed_key"`
	// NullEntryChanges: all that changes here is null map entries, which both tools add or remove and the program does not write.
	NullEntryChanges bool `expr:"null_entry_changes"`
	// FlattenedEmptyAnywhere: the configuration, or the one last applied, has [] for a flattened attribute, nearby or not.
	FlattenedEmptyAnywhere bool `expr:"flattened_empty_anywhere"`
	// ReservedKeyAnywhere: the configuration has a map key such as __meta, nearby or not.
	ReservedKeyAnywhere bool `expr:"reserved_key_anywhere"`
	// ReservedKeyKept: one top-level field, nearby or not, has such a key in both the state and the configuration.
	ReservedKeyKept bool `expr:"reserved_key_kept"`

	// Sets nearby.
	BlankSetElement    bool `expr:"blank_set_element"`    // an element has no value at any depth
	EmptyListElement   bool `expr:"empty_list_element"`   // an element is null, or an empty list or set
	UnknownInSet       bool `expr:"unknown_in_set"`       // Terraform plans an unknown value in an element
	UnmatchedElement   bool `expr:"unmatched_element"`    // Terraform plans a new element that is not literally among Pulumi's inputs
	AmbiguousInput     bool `expr:"ambiguous_input"`      // an input leaves a computed field unset, and so fits several planned elements
	IndistinctInput    bool `expr:"indistinct_input"`     // the scalars that a stored input sets fit several elements in state
	DefaultInElement   bool `expr:"default_in_element"`   // an element leaves a default to be filled in
	ComputedInElement  bool `expr:"computed_in_element"`  // the elements have a computed field
	FlattenedInElement bool `expr:"flattened_in_element"` // an input sets a flattened field inside an element
	OutputsReordered   bool `expr:"outputs_reordered"`    // Pulumi's old outputs have the elements in another order than Terraform, or twice
	NestedSetOrder     bool `expr:"nested_set_order"`     // an element holds a set with several elements
	SeveralElements    bool `expr:"several_elements"`     // a set has more than one element
	// Twins are two elements that differ only in what the name says, and in nothing before it in this list.
	BlankTwins      bool `expr:"blank_twins"`       // null, zero or empty fields
	UnknownTwins    bool `expr:"unknown_twins"`     // unknown values, and computed-only fields
	EmptyBlockTwins bool `expr:"empty_block_twins"` // blocks and elements with no content
	UnhashedTwins   bool `expr:"unhashed_twins"`    // what the set's own hash leaves out

	// Where the tools had parted nearby, before any diff.
	StaleDefault   bool `expr:"stale_default"`   // an unset field's checked input is not its default
	DefaultMissing bool `expr:"default_missing"` // the checked inputs lack a default that is not zero
	ZeroDropped    bool `expr:"zero_dropped"`    // Pulumi's inputs lack something, and only values that have no content or are defaults
	InputNotState  bool `expr:"input_not_state"` // an input that Pulumi had stored is not what Terraform's state holds
	OutputKept     bool `expr:"output_kept"`     // the step keeps or re-reads an output that was already in plain text
	// DefaultListed: it is a top-level field, beside one that the last apply left to its default and that still has it.
	DefaultListed bool `expr:"default_listed"`
	// IgnoredMissing: an ignored path leads through a value that the state or the configuration lacks.
	IgnoredMissing bool `expr:"ignored_missing"`
	// IgnoredInRemoved: an ignored path, nearby or not, has a value in state, and the configuration lacks what holds it.
	IgnoredInRemoved bool `expr:"ignored_in_removed"`
	// IgnoredHoldsNull: the state at an ignored path nearby has a null collection inside it.
	IgnoredHoldsNull bool `expr:"ignored_holds_null"`
	// IgnoredFlatElement: in its top-level field, an ignored path ends at a flattened field's element that the state lacks.
	IgnoredFlatElement bool `expr:"ignored_flat_element"`
	// IgnoredNotInput: at an ignored path, Pulumi's old input is not Terraform's state.
	IgnoredNotInput bool `expr:"ignored_not_input"`
	// IgnoredByName: its own path is ignored, and has no map key that Pulumi must quote.
	IgnoredByName bool `expr:"ignored_by_name"`
	// IgnoredQuotedKey: it is at or below an ignored path with a map key that Pulumi must quote.
	IgnoredQuotedKey bool `expr:"ignored_quoted_key"`
	// IgnoredDecomposedKey: an ignored path that leads to it, or through it, has a key in decomposed Unicode.
	IgnoredDecomposedKey bool `expr:"ignored_decomposed_key"`
	// IgnoredUnknownMap: an ignored path nearby ends at a map that the configuration makes unknown.
	IgnoredUnknownMap bool `expr:"ignored_unknown_map"`
	// ReplacedWhileIgnored: Pulumi's last change was a replacement that ignored a nested path nearby.
	ReplacedWhileIgnored bool `expr:"replaced_while_ignored"`
	// IgnoredOnReplace: a path nearby is ignored, and Pulumi replaces the resource.
	IgnoredOnReplace bool `expr:"ignored_on_replace"`
	Ignored          bool `expr:"ignored"`     // a path nearby is ignored
	IgnoresAny       bool `expr:"ignores_any"` // the step ignores a path, nearby or not
}
