package scenario

import "strings"

// An Identity is a way in which a resource's state says which object it is of.
type Identity string

// The ways. SDKv2 has only the first.
const (
	StringID  Identity = ""
	NumberID  Identity = "number"
	MissingID Identity = "missing"
	NullID    Identity = "null"
)

// Handle is the attribute that names the object where id does not.
const Handle = "handle"

// Holder returns the name of the attribute that names the object.
func (i Identity) Holder() string {
	if i == MissingID || i == NullID {
		return Handle
	}
	return "id"
}

// Fields returns the attributes that the provider adds to a case's own.
func (i Identity) Fields() Schema {
	fields := Schema{i.Holder(): {Type: TypeString, Computed: true, UseState: UseStateLast}}
	switch i {
	case NumberID:
		fields["id"].Type = TypeInt
	case NullID:
		fields["id"] = fields[Handle].Clone()
	case StringID, MissingID:
	}
	return fields
}

// idPrefix comes before the number in the id of each of the cloud's objects.
const idPrefix = "id-"

// ObjectID returns the id of the nth object that a cloud makes.
func ObjectID(n int) string { return idPrefix + Int(int64(n)).text }

// Value returns what the Holder has for an object.
func (i Identity) Value(id string) Value {
	if i == NumberID {
		return Value{kind: KindNumber, text: strings.TrimPrefix(id, idPrefix)}
	}
	return String(id)
}

// Object is the inverse of Value.
func (i Identity) Object(held Value) string {
	if i == NumberID {
		return idPrefix + held.text
	}
	return held.text
}
