// Package harm grades what a violation costs a user.
package harm

// A Level is lower the more harmful it is. Adding a little to one orders the symptoms of its class.
type Level int

const classWidth = 100

// The level at which each class starts.
const (
	UnwantedReplacement Level = iota * classWidth
	MissedChange
	Leak
	Crash
	HiddenChange
	SpuriousChange
	Wording
	// Least is that of a symptom which no property has.
	Least = Wording + classWidth - 1
)

// A Class is a kind of harm, as a user would name it.
type Class struct{ Name, Meaning string }

// Classes lists the kinds, the most harmful first.
var Classes = []Class{
	{"unwanted replacement", "Pulumi replaces what Terraform would keep."},
	{"missed change", "A change is not made, or the cloud ends up with other values."},
	{"leak", "A secret is shown or stored as it should not be."},
	{"crash", "Pulumi panics, fails or warns where Terraform succeeds."},
	{"hidden change", "The change is made, but the preview does not show it."},
	{"spurious change", "Pulumi shows or makes a change that Terraform does not."},
	{"wording", "The preview is right, but vague, or blames the wrong property."},
}

// Rank returns the index of the level's class.
func (l Level) Rank() int { return int(l / classWidth) }

// Class returns the level's.
func (l Level) Class() Class { return Classes[l.Rank()] }

// Start returns the level at which its class starts.
func (l Level) Start() Level { return l - l%classWidth }
