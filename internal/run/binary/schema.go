package binary

import (
	"errors"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// schemas holds what a provider declares. Each resource's stays in its wire form, which is a tenth of the size.
type schemas struct {
	kind      protoreflect.MessageType
	resources map[string][]byte
	settings  scenario.Schema
	// mask hides the secrets of the configuration.
	mask func(string) string
}

func (p *Provider) readSchemas() error {
	if p.schemas != nil {
		return nil
	}
	out, err := p.process.invoke(getSchema, []byte("{}"), startLimit)
	if err != nil {
		return fmt.Errorf("%s gives no schema: %w", p.Path, err)
	}
	answer := out.ProtoReflect()
	field := func(name protoreflect.Name) protoreflect.Value {
		return answer.Get(answer.Descriptor().Fields().ByName(name))
	}
	s := &schemas{kind: field("provider").Message().Type(), resources: map[string][]byte{}}
	field("resource_schemas").Map().Range(func(name protoreflect.MapKey, schema protoreflect.Value) bool {
		s.resources[name.String()], err = proto.Marshal(schema.Message().Interface())
		return err == nil
	})
	if err == nil && len(s.resources) == 0 {
		err = errors.New("it has no resource")
	}
	if err == nil {
		s.settings, _, err = readFields(field("provider").Message().Interface())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.Path, err)
	}
	config, err := p.configWith(s.settings, scenario.Value{})
	if err != nil {
		return err
	}
	s.mask = secret.Of(&scenario.Case{Schema: s.settings, Steps: []scenario.Step{{Op: scenario.Plan, Config: config}}}).Mask
	p.schemas = s
	return nil
}

func (s *schemas) fieldsOf(resource string) (scenario.Schema, int64, error) {
	message := s.kind.New().Interface()
	if err := proto.Unmarshal(s.resources[resource], message); err != nil {
		return nil, 0, err
	}
	return readFields(message)
}

func readFields(message proto.Message) (fields scenario.Schema, version int64, err error) {
	schema, err := readMessage[struct {
		Version int64 `json:",string"`
		Block   wireBlock
	}](message)
	if err == nil {
		fields, err = declared.Fields(schema.Block.asDumped())
	}
	return fields, schema.Version, err
}

// A wireBlock is also the type of a nested attribute.
type wireBlock struct {
	Nesting    string
	Attributes []struct {
		Name                                               string
		Type                                               []byte
		NestedType                                         *wireBlock
		Required, Optional, Computed, Sensitive, WriteOnly bool
	}
	BlockTypes []struct {
		TypeName, Nesting  string
		Block              wireBlock
		MinItems, MaxItems uint64 `json:",string"`
	}
}

func (w wireBlock) asDumped() *tfjson.SchemaBlock {
	block := &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{}, NestedBlocks: map[string]*tfjson.SchemaBlockType{}}
	for _, a := range w.Attributes {
		attribute := &tfjson.SchemaAttribute{Required: a.Required, Optional: a.Optional, Computed: a.Computed, Sensitive: a.Sensitive}
		if declared.MarkWriteOnly(attribute, a.WriteOnly); a.NestedType != nil {
			attribute.AttributeNestedType = &tfjson.SchemaNestedAttributeType{
				NestingMode: nesting(a.NestedType.Nesting), Attributes: a.NestedType.asDumped().Attributes,
			}
		} else {
			attribute.AttributeType, _ = ctyjson.UnmarshalType(a.Type) // a bad one is reported as missing
		}
		block.Attributes[a.Name] = attribute
	}
	for _, b := range w.BlockTypes {
		block.NestedBlocks[b.TypeName] = &tfjson.SchemaBlockType{
			NestingMode: nesting(b.Nesting), Block: b.Block.asDumped(), MinItems: b.MinItems, MaxItems: b.MaxItems,
		}
	}
	return block
}

func nesting(name string) tfjson.SchemaNestingMode {
	return tfjson.SchemaNestingMode(strings.ToLower(name))
}
