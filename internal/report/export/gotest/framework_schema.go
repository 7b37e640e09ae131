package gotest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// frameworkKinds holds the word that the Framework's types and packages for each kind of value are named by.
var frameworkKinds = map[scenario.Type]string{
	scenario.TypeBool: "Bool", scenario.TypeInt: "Int64", scenario.TypeFloat: "Float64", scenario.TypeString: "String",
	scenario.TypeList: "List", scenario.TypeSet: "Set", scenario.TypeMap: "Map", scenario.TypeObject: "Object",
	scenario.TypeDynamic: "Dynamic",
}

// members returns the Attributes and Blocks of a schema or a nested object, with the types of the named package.
func (s *source) members(pkg string, fields scenario.Schema) []string {
	var attributes, blocks []string
	for _, name := range fields.Names() {
		f := fields[name]
		if member := quote(name) + ": " + s.member(pkg, f); f.IsBlock() || f.IsSingleBlock() {
			blocks = append(blocks, member)
		} else {
			attributes = append(attributes, member)
		}
	}
	return present(only(attributes != nil, "Attributes: "+block("map[string]"+pkg+".Attribute", attributes...)),
		only(blocks != nil, "Blocks: "+block("map[string]"+pkg+".Block", blocks...)))
}

func (s *source) member(pkg string, f *scenario.Field) string {
	kind, isBlock := frameworkKinds[f.Type], f.IsBlock() || f.IsSingleBlock()
	modifier, validator := strings.ToLower(kind)+"planmodifier.", strings.ToLower(kind)+"validator."
	modifiers := present(only(f.UseState == scenario.UseStateFirst, modifier+"UseStateForUnknown()"),
		only(f.ForceNew, modifier+"RequiresReplace()"), only(f.UseState == scenario.UseStateLast, modifier+"UseStateForUnknown()"))
	validators := present(
		only(f.MinItems > 0, fmt.Sprintf("%sSizeAtLeast(%d)", validator, f.MinItems)),
		only(f.MaxItems > 0, fmt.Sprintf("%sSizeAtMost(%d)", validator, f.MaxItems)),
		only(f.Required && isBlock, validator+"IsRequired()"), relation(validator+"ConflictsWith", f.ConflictsWith),
		relation(validator+"AlsoRequires", f.RequiredWith), relation(validator+"ExactlyOneOf", f.ExactlyOneOf),
	)
	if !f.Rejects.IsNull() {
		validators = append(validators, validator+"NoneOf("+nativeLiteral(f, f.Rejects)+")")
	}
	items := present(
		only(f.Required && !isBlock, "Required: true"), only(f.Optional && !isBlock, "Optional: true"), only(f.Computed, "Computed: true"),
		only(f.Sensitive, "Sensitive: true"), only(f.WriteOnly, "WriteOnly: true"), field("Default", s.defaultOf(f)),
		only(f.Deprecated, "DeprecationMessage: "+quote(stock.Deprecation)),
		only(modifiers != nil, "PlanModifiers: "+composite("[]planmodifier."+kind, modifiers...)),
		only(validators != nil, "Validators: "+composite("[]validator."+kind, validators...)),
	)
	member := cmp.Or(only(isBlock, "Block"), "Attribute")
	switch nests := isBlock || f.Nested; {
	case nests && f.Type == scenario.TypeObject:
		kind, items = "SingleNested", append(items, s.members(pkg, f.Block)...)
	case nests:
		kind, items = kind+"Nested", append(items, "NestedObject: "+composite(pkg+".Nested"+member+"Object", s.members(pkg, f.Block)...))
	case f.Type == scenario.TypeObject:
		items = append(items, "AttributeTypes: "+fieldTypesLiteral(f.Block))
	case f.IsCollection():
		items = append(items, "ElementType: "+typeLiteral(f.Element()))
	}
	return composite(pkg+"."+kind+member, items...)
}

// relation calls a validator with paths such as rule.0.port, if there are any.
func relation(validator string, paths []string) string {
	arguments := each(paths, func(path string) string {
		steps := strings.Split(path, ".")
		return "fwpath.MatchRoot(" + quote(steps[0]) + ")" + strings.Join(each(steps[1:], func(step string) string {
			return cmp.Or(only(step == "0", ".AtListIndex(0)"), ".AtName("+quote(step)+")")
		}), "")
	})
	return only(arguments != nil, validator+"("+strings.Join(arguments, ", ")+")")
}

func (s *source) defaultOf(f *scenario.Field) string {
	kind := frameworkKinds[f.Type]
	static := strings.ToLower(kind) + "default.Static"
	if f.Default.IsNull() {
		return ""
	} else if f.IsScalar() && f.Type != scenario.TypeDynamic {
		return static + kind + "(" + nativeLiteral(f, f.Default) + ")"
	}
	s.once(`valueOf := func(typ attr.Type, text string) attr.Value {
		v, err := typ.ValueFromTerraform(ctx, ` + s.fromJSON() + `(typ, text))
		require.NoError(t, err)
		return v
	}`)
	return fmt.Sprintf("%sValue(valueOf(%s, %s).(types.%s))", static, typeLiteral(f), jsonLiteral(5, asStored(f, f.Default)), kind)
}

func typeLiteral(f *scenario.Field) string {
	name := "types." + frameworkKinds[f.Type] + "Type"
	switch {
	case f.IsCollection():
		return composite(name, "ElemType: "+typeLiteral(f.Element()))
	case f.Type == scenario.TypeObject:
		return composite(name, "AttrTypes: "+fieldTypesLiteral(f.Block))
	default:
		return name
	}
}

func fieldTypesLiteral(fields scenario.Schema) string {
	return composite("map[string]attr.Type", keyed(fields.Names(), func(name string) string { return typeLiteral(fields[name]) })...)
}
