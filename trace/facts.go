package trace

// Facts describe a violation's place and circumstances, so that a known finding can say narrowly
// which violations are its own. "Here" is the value at the violation's path.
type Facts struct {
	// What is here.
	Scalar bool `expr:"scalar"`
	List   bool `expr:"list"`
	Set    bool `expr:"set"`
	Map    bool `expr:"map"`
	Block  bool `expr:"block"` // one element of a list or set of blocks

	// How the schema declares it, or a value that holds it.
	InSet      bool `expr:"in_set"`
	Flattened  bool `expr:"flattened"`
	AttrMode   bool `expr:"attr_mode"`
	Computed   bool `expr:"computed"`
	Default    bool `expr:"default"`
	ForceNew   bool `expr:"force_new"`
	Sensitive  bool `expr:"sensitive"`
	WriteOnly  bool `expr:"write_only"`
	Suppress   bool `expr:"suppress"`
	StateFunc  bool `expr:"state_func"`
	CustomHash bool `expr:"custom_hash"`
	Mirror     bool `expr:"mirror"`

	// What the step asks for.
	Unset   bool `expr:"unset"`   // the configuration has nothing here
	Unknown bool `expr:"unknown"` // the configuration has an unknown value here, inside or around
	Ignored bool `expr:"ignored"` // an ignore_changes path leads here, inside or around

	// What happened since Pulumi last created, updated or replaced the resource.
	AfterRefresh bool `expr:"after_refresh"`
	AfterImport  bool `expr:"after_import"`
	AfterState   bool `expr:"after_state"`
	AfterUpgrade bool `expr:"after_upgrade"`

	// Where the tools had already parted, before the diff.
	InputsDiffer bool `expr:"inputs_differ"` // Pulumi's checked inputs here are not the configuration and its defaults
	StateDiffers bool `expr:"state_differs"` // Pulumi's old outputs here are not Terraform's prior state
}
