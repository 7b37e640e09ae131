package oracle

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func (b *block) encodeJSON(v scenario.Value) ([]byte, error) {
	typed, err := ctyvalue.To(v, b.ty)
	if err != nil {
		return nil, err
	}
	typed, _ = typed.UnmarkDeep()
	return ctyjson.Marshal(typed, b.ty)
}

// encode prepares values for a request, in the order given.
func (b *block) encode(vs ...scenario.Value) ([]*tfprotov6.DynamicValue, error) {
	encoded := make([]*tfprotov6.DynamicValue, len(vs))
	for i, v := range vs {
		typed, err := ctyvalue.To(v, b.ty)
		if err != nil {
			return nil, err
		}
		if v.Contains(scenario.Value.IsSecret) {
			typed, _ = typed.UnmarkDeep()
		}
		packed, err := msgpack.Marshal(typed, b.ty)
		if err != nil {
			return nil, err
		}
		encoded[i] = &tfprotov6.DynamicValue{MsgPack: packed}
	}
	return encoded, nil
}

func (b *block) decode(encoded *tfprotov6.DynamicValue) (scenario.Value, error) {
	typed := cty.NullVal(b.ty)
	if encoded != nil {
		var err error
		if typed, err = msgpack.Unmarshal(encoded.MsgPack, b.ty); err != nil {
			return scenario.Value{}, fmt.Errorf("the provider's answer does not fit its schema: %w", err)
		}
	}
	return ctyvalue.FromAs(typed, b.ty), nil
}
