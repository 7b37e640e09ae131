package gotest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// schemaLiteral returns the SDK's declaration of the fields.
func schemaLiteral(fields scenario.Schema) string {
	var b strings.Builder
	for _, name := range fields.Names() {
		fmt.Fprintf(&b, "\n%s: %s,", quote(name), fieldLiteral(fields[name]))
	}
	if len(fields) > 0 {
		b.WriteString("\n")
	}
	return "map[string]*schema.Schema{" + b.String() + "}"
}

func fieldLiteral(f *scenario.Field) string {
	items := []string{"Type: schema.Type" + capital(string(f.Type))}
	add := func(applies bool, item string) {
		if applies {
			items = append(items, item)
		}
	}
	add(f.Required, "Required: true")
	add(f.Optional, "Optional: true")
	add(f.Computed, "Computed: true")
	add(f.Sensitive, "Sensitive: true")
	add(f.WriteOnly, "WriteOnly: true")
	add(f.ForceNew, "ForceNew: true")
	add(f.MinItems > 0, "MinItems: "+strconv.Itoa(f.MinItems))
	add(f.MaxItems > 0, "MaxItems: "+strconv.Itoa(f.MaxItems))
	add(!f.Default.IsNull(), "Default: "+nativeLiteral(native(f, f.Default)))
	add(f.AttrMode, "ConfigMode: schema.SchemaConfigModeAttr")
	add(len(f.ConflictsWith) > 0, "ConflictsWith: "+stringsLiteral(f.ConflictsWith))
	add(len(f.RequiredWith) > 0, "RequiredWith: "+stringsLiteral(f.RequiredWith))
	add(len(f.ExactlyOneOf) > 0, "ExactlyOneOf: "+stringsLiteral(f.ExactlyOneOf))
	if f.Suppress != "" {
		items = append(items, "DiffSuppressFunc: "+code.Source("Suppressors", string(f.Suppress)))
	}
	if f.LowerState {
		items = append(items, "StateFunc: "+code.Source("StateFuncs", "lower"))
	}
	if f.LowerHash {
		items = append(items, "Set: "+code.Source("Hashes", "lower"))
	}
	if f.HashFields != nil {
		items = append(items, "Set: "+hashLiteral(f))
	}
	switch {
	case f.Block != nil:
		items = append(items, "Elem: "+composite("&schema.Resource", []string{"Schema: " + schemaLiteral(f.Block)}))
	case f.Elem != nil:
		items = append(items, "Elem: &schema.Schema"+fieldLiteral(f.Elem))
	}
	return composite("", items)
}

var hashed = map[scenario.Type]struct{ verb, goType, zero string }{
	scenario.TypeString: {"%q-", "string", `""`}, scenario.TypeInt: {"%d-", "int", "0"}, scenario.TypeBool: {"%t-", "bool", "false"},
}

// hashLiteral returns a function with the same hashes as the case's, since they decide a set's order.
func hashLiteral(f *scenario.Field) string {
	var writes strings.Builder
	zeros, declared := map[string]string{}, scenario.Schema{}
	for _, name := range f.HashFields {
		key := quote(name)
		if simple, ok := hashed[f.Block[name].Type]; ok {
			zeros[name] = simple.zero
			fmt.Fprintf(&writes, "fmt.Fprintf(&buf, %q, fields[%s].(%s))\n", simple.verb, key, simple.goType)
		} else {
			zeros[name], declared[name] = "declared["+key+"].ZeroValue()", f.Block[name]
			fmt.Fprintf(&writes, "schema.SerializeValueForHash(&buf, fields[%s], declared[%[1]s])\n", key)
		}
	}
	var items []string
	for _, name := range slices.Sorted(maps.Keys(zeros)) {
		items = append(items, quote(name)+": "+zeros[name])
	}
	opening := "func(v any) int {\n"
	if len(declared) > 0 {
		opening += "declared := " + schemaLiteral(declared) + "\n"
	}
	return opening + "fields := " + composite("map[string]any", items) + `
		given, _ := v.(map[string]any) // nil for an empty block
		maps.Copy(fields, given)
		var buf bytes.Buffer
		` + writes.String() + "return schema.HashString(buf.String())\n}"
}
