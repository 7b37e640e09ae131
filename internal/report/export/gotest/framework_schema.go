package gotest

import (
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// frameworkKinds holds the word that the Framework's types and packages for each kind of value are named by.
var frameworkKinds = map[scenario.Type]string{
	scenario.TypeBool: "Bool", scenario.TypeInt: "Int64", scenario.TypeFloat: "Float64", scenario.TypeString: "String",
	scenario.TypeList: "List", scenario.TypeSet: "Set", scenario.TypeMap: "Map", scenario.TypeObject: "Object", scenario.TypeDynamic: "Dynamic",
}

// memberItems returns the Attributes and Blocks of a schema or a nested object, with the types of the named package.
func memberItems(s *source, pkg string, fields scenario.Schema) (items []string) {
	var attributes, blocks string
	for _, name := range fields.Names() {
		f := fields[name]
		if member := fmt.Sprintf("%s: %s,\n", quote(name), memberLiteral(s, pkg, f)); f.IsBlock() || f.IsSingleBlock() {
			blocks += member
		} else {
			attributes += member
		}
	}
	if attributes != "" {
		items = append(items, "Attributes: map[string]"+pkg+".Attribute{\n"+attributes+"}")
	}
	if blocks != "" {
		items = append(items, "Blocks: map[string]"+pkg+".Block{\n"+blocks+"}")
	}
	return items
}

func memberLiteral(s *source, pkg string, f *scenario.Field) string {
	kind, isBlock := frameworkKinds[f.Type], f.IsBlock() || f.IsSingleBlock()
	var items, modifiers, validators []string
	add := func(to *[]string, applies bool, item string) {
		if applies {
			*to = append(*to, item)
		}
	}
	add(&items, f.Required && !isBlock, "Required: true")
	add(&items, f.Optional && !isBlock, "Optional: true")
	add(&items, f.Computed, "Computed: true")
	add(&items, f.Sensitive, "Sensitive: true")
	add(&items, f.WriteOnly, "WriteOnly: true")
	if !f.Default.IsNull() {
		items = append(items, "Default: "+defaultLiteral(s, f))
	}

	prefix := strings.ToLower(kind)
	add(&modifiers, f.UseState == scenario.UseStateFirst, prefix+"planmodifier.UseStateForUnknown()")
	add(&modifiers, f.ForceNew, prefix+"planmodifier.RequiresReplace()")
	add(&modifiers, f.UseState == scenario.UseStateLast, prefix+"planmodifier.UseStateForUnknown()")
	add(&items, modifiers != nil, "PlanModifiers: "+composite("[]planmodifier."+kind, modifiers))
	add(&validators, f.MinItems > 0, fmt.Sprintf("%svalidator.SizeAtLeast(%d)", prefix, f.MinItems))
	add(&validators, f.MaxItems > 0, fmt.Sprintf("%svalidator.SizeAtMost(%d)", prefix, f.MaxItems))
	add(&validators, f.Required && isBlock, prefix+"validator.IsRequired()")
	add(&validators, len(f.ConflictsWith) > 0, prefix+"validator.ConflictsWith("+expressions(f.ConflictsWith)+")")
	add(&validators, len(f.RequiredWith) > 0, prefix+"validator.AlsoRequires("+expressions(f.RequiredWith)+")")
	add(&validators, len(f.ExactlyOneOf) > 0, prefix+"validator.ExactlyOneOf("+expressions(f.ExactlyOneOf)+")")
	add(&items, validators != nil, "Validators: "+composite("[]validator."+kind, validators))

	member := "Attribute"
	if isBlock {
		member = "Block"
	}
	switch nests := isBlock || f.Nested; {
	case nests && f.Type == scenario.TypeObject:
		kind, items = "SingleNested", append(items, memberItems(s, pkg, f.Block)...)
	case nests:
		kind, items = kind+"Nested", append(items, "NestedObject: "+composite(pkg+".Nested"+member+"Object", memberItems(s, pkg, f.Block)))
	case f.Type == scenario.TypeObject:
		items = append(items, "AttributeTypes: "+fieldTypesLiteral(f.Block))
	case f.IsCollection():
		items = append(items, "ElementType: "+typeLiteral(f.Element()))
	}
	return composite(pkg+"."+kind+member, items)
}

// expressions spells paths such as rule.0.port as the arguments of a validator.
func expressions(paths []string) string {
	var all []string
	for _, path := range paths {
		steps := strings.Split(path, ".")
		calls := []string{"fwpath.MatchRoot(" + quote(steps[0]) + ")"}
		for _, step := range steps[1:] {
			if step == "0" {
				calls = append(calls, "AtListIndex(0)")
			} else {
				calls = append(calls, "AtName("+quote(step)+")")
			}
		}
		all = append(all, strings.Join(calls, "."))
	}
	return strings.Join(all, ", ")
}

func defaultLiteral(s *source, f *scenario.Field) string {
	kind := frameworkKinds[f.Type]
	static := strings.ToLower(kind) + "default.Static"
	if f.IsScalar() && f.Type != scenario.TypeDynamic {
		return static + kind + "(" + nativeLiteral(native(f, f.Default)) + ")"
	}
	return fmt.Sprintf("%sValue(%s(%s, %s).(types.%s))", static, s.closure("valueOf"), typeLiteral(f), quote(stateJSON(f, f.Default)), kind)
}

func typeLiteral(f *scenario.Field) string {
	name := "types." + frameworkKinds[f.Type] + "Type"
	switch {
	case f.IsCollection():
		return composite(name, []string{"ElemType: " + typeLiteral(f.Element())})
	case f.Type == scenario.TypeObject:
		return composite(name, []string{"AttrTypes: " + fieldTypesLiteral(f.Block)})
	default:
		return name
	}
}

func fieldTypesLiteral(fields scenario.Schema) string {
	var items []string
	for _, name := range fields.Names() {
		items = append(items, quote(name)+": "+typeLiteral(fields[name]))
	}
	return composite("map[string]attr.Type", items)
}
