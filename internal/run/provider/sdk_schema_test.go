package provider

import (
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func nestedFields() schema.InternalMap {
	text := &scenario.Field{Type: scenario.TypeString, Optional: true}
	block := scenario.Schema{"a": text, "b": {Type: scenario.TypeList, Optional: true, Elem: text}}
	return sdkFields(scenario.Schema{"a": text, "b": text, "rule": {Type: scenario.TypeSet, MaxItems: 2, Block: block}})
}

func TestTheSDKsCopyOfASchemaIsEqualAndApart(t *testing.T) {
	original := nestedFields()
	copied := original.DeepCopy()
	if !reflect.DeepEqual(copied, original) {
		t.Fatalf("got %#v", copied)
	}
	inner := copied["rule"].Elem.(*schema.Resource).Schema["b"]
	copied["a"].ForceNew, inner.ForceNew, inner.Elem.(*schema.Schema).ForceNew = true, true, true
	if !reflect.DeepEqual(original, nestedFields()) {
		t.Error("a change to the copy reached the original")
	}
}

func BenchmarkTheSDKsCopyOfASchema(b *testing.B) {
	for fields := nestedFields(); b.Loop(); {
		fields.DeepCopy()
	}
}
