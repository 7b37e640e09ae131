package gotest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// schemaLiteral returns the SDK's declaration of the fields.
func schemaLiteral(fields scenario.Schema) string {
	return block("map[string]*schema.Schema", keyed(fields.Names(), func(name string) string { return fieldLiteral(fields[name]) })...)
}

func fieldLiteral(f *scenario.Field) string {
	required := f.Required || f.DefaultFunc == scenario.DefaultFuncRequired
	items := []string{
		"Type: schema.Type" + capital(string(f.Type)), only(required, "Required: true"), only(f.Optional && !required, "Optional: true"),
		only(f.Computed, "Computed: true"), only(f.Sensitive, "Sensitive: true"), only(f.WriteOnly, "WriteOnly: true"),
		only(f.ForceNew, "ForceNew: true"), only(f.AttrMode, "ConfigMode: schema.SchemaConfigModeAttr"),
		only(f.MinItems > 0, fmt.Sprint("MinItems: ", f.MinItems)), only(f.MaxItems > 0, fmt.Sprint("MaxItems: ", f.MaxItems)),
		only(!f.Default.IsNull() && f.DefaultFunc == "", "Default: "+nativeLiteral(f, f.Default)),
		only(f.DefaultFunc != "", "DefaultFunc: func() (any, error) {\nreturn "+nativeLiteral(f, f.Default)+", nil\n}"),
		only(f.Deprecated, "Deprecated: "+quote(stock.Deprecation)),
		only(f.ConflictsWith != nil, "ConflictsWith: "+stringsLiteral(f.ConflictsWith)),
		only(f.RequiredWith != nil, "RequiredWith: "+stringsLiteral(f.RequiredWith)),
		only(f.ExactlyOneOf != nil, "ExactlyOneOf: "+stringsLiteral(f.ExactlyOneOf)),
	}
	if !f.Rejects.IsNull() {
		items = append(items, fmt.Sprintf(`ValidateFunc: func(v any, key string) (_ []string, errs []error) {
			if v == %s {
				errs = append(errs, errors.New(key + %q))
			}
			return nil, errs
		}`, nativeLiteral(f, f.Rejects), ": "+stock.Rejection))
	}
	if f.Suppress != "" {
		items = append(items, "DiffSuppressFunc: "+code.Source("Suppressors", string(f.Suppress)))
	}
	if f.LowerState {
		items = append(items, "StateFunc: "+code.Source("StateFuncs", "lower"))
	}
	if f.LowerHash {
		items = append(items, "Set: "+code.Source("Hashes", "lower"))
	} else if f.HashFields != nil {
		items = append(items, "Set: "+hashLiteral(f))
	}
	if f.Block != nil {
		items = append(items, "Elem: &schema.Resource{Schema: "+schemaLiteral(f.Block)+"}")
	} else if f.Elem != nil {
		items = append(items, "Elem: &schema.Schema"+fieldLiteral(f.Elem))
	}
	return composite("", items...)
}

var hashed = map[scenario.Type]struct{ verb, goType string }{
	scenario.TypeString: {"%q-", "string"}, scenario.TypeInt: {"%d-", "int"}, scenario.TypeBool: {"%t-", "bool"},
}

// hashLiteral returns a function with the same hashes as the case's, since they decide a set's order.
func hashLiteral(f *scenario.Field) string {
	var writes strings.Builder
	var zeros []string
	for _, name := range f.HashFields {
		zero, declared := nativeLiteral(f.Block[name], scenario.Value{}), "&schema.Schema"+fieldLiteral(f.Block[name])
		if simple, ok := hashed[f.Block[name].Type]; ok {
			fmt.Fprintf(&writes, "fmt.Fprintf(&buf, %q, fields[%s].(%s))\n", simple.verb, quote(name), simple.goType)
		} else {
			zero = "(" + declared + ").ZeroValue()"
			fmt.Fprintf(&writes, "schema.SerializeValueForHash(&buf, fields[%s], %s)\n", quote(name), declared)
		}
		zeros = append(zeros, quote(name)+": "+zero)
	}
	return "func(v any) int {\nfields := " + composite("map[string]any", zeros...) + `
		given, _ := v.(map[string]any) // nil for an empty block
		maps.Copy(fields, given)
		var buf bytes.Buffer
		` + writes.String() + "return schema.HashString(buf.String())\n}"
}

// nativeLiteral spells a value as ResourceData.Set takes it, with a zero for each null.
func nativeLiteral(f *scenario.Field, v scenario.Value) string {
	if v.IsNull() {
		v = values.Zero(f)
	}
	part := func(key string) string { return nativeLiteral(cmp.Or(f.Block[key], f.Element()), v.Get(key)) }
	switch {
	case f.IsSequence():
		return composite("[]any", each(v.Elements(), func(e scenario.Value) string { return nativeLiteral(f.Element(), e) })...)
	case f.Type == scenario.TypeMap:
		return composite("map[string]any", keyed(v.Keys(), part)...)
	case f.Type == scenario.TypeObject:
		return composite("map[string]any", keyed(f.Block.Names(), part)...)
	case v.Kind() == scenario.KindString:
		return quote(v.Text())
	default:
		return v.Text() + only(f.Type == scenario.TypeFloat && !strings.ContainsAny(v.Text(), ".e"), ".0")
	}
}
