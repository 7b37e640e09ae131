//go:build ignore

package tfgen

import (
	"slices"
	"strconv"
)

//fix:summary Give nested types of different shapes different names

//fix:fields generate_schema.go schemaNestedTypes
type _ struct {
	// keepers holds the type that keeps each name, should several of one member derive it. It is nil in the
	// survey that finds them.
	keepers  map[string]*schemaNestedType
	isSurvey bool
}

//fix:before generate_schema.go schemaNestedTypes.gatherFromMember
func _() {
	if !nt.isSurvey {
		survey := &schemaNestedTypes{nameToType: map[string]*schemaNestedType{}, isSurvey: true}
		survey.gatherFromMember(member)
		nt.keepers = survey.nameToType
	}
}

//fix:after generate_schema.go schemaNestedTypes.declareType call:Title
func _() {
	typeName = nt.fittingName(typeName, typ)
}

// fittingName numbers a derived name that stands for a type of another shape. The last to derive a name keeps it, since
// that is the one which published SDKs have under it.
func (nt *schemaNestedTypes) fittingName(derived string, typ *propertyType) string {
	if keeper := nt.keepers[derived]; keeper == nil || keeper.typ.hasShapeOf(typ) {
		return derived
	}
	for n := 2; ; n++ {
		name := derived + strconv.Itoa(n)
		if holder := nt.nameToType[name]; nt.keepers[name] == nil && (holder == nil || holder.typ.hasShapeOf(typ)) {
			return name
		}
	}
}

// hasShapeOf reports whether two types take the same values. Unlike equals, it holds between an input and its output.
func (t *propertyType) hasShapeOf(other *propertyType) bool {
	if t == nil || other == nil {
		return t == other
	}
	sameKind := t.kind == other.kind || t.isArray() && other.isArray()
	sameProperty := func(a, b *variable) bool { return a.name == b.name && a.typ.hasShapeOf(b.typ) }
	return sameKind && t.typ == other.typ && (t.asset == nil) == (other.asset == nil) &&
		t.element.hasShapeOf(other.element) && slices.EqualFunc(t.properties, other.properties, sameProperty)
}

func (t *propertyType) isArray() bool { return t.kind == kindList || t.kind == kindSet }
