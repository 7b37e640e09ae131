package program

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/language"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// PackageDir is where a TypeScript program imports the provider's generated package from.
const PackageDir = "sdk"

// TypeScript is YAML for an index.ts.
func TypeScript(r release.Release, step scenario.Step, importID string) []byte {
	shape := r.Shape()
	inputs, set := language.Written(r, shape, step.Config), map[string]scenario.Value{}
	for _, o := range options(shape, step, importID) {
		set[o.name] = o.value
	}
	out := fmt.Appendf(nil, "import * as pulumi from \"@pulumi/pulumi\";\nimport * as sdk from \"./%s\";\n\n", PackageDir)
	if inputs.Contains(scenario.Value.IsUnknown) {
		out = fmt.Appendf(out, "const %s: any = new pulumi.CustomResource(%q, %[1]q, {%[3]s: undefined});\n",
			unknownName, UnknownToken, unknownOutput)
	}
	class := bridge.Token[strings.LastIndex(bridge.Token, ":")+1:]
	return withVisibleMarks(fmt.Appendf(out, "new sdk.%s(%q, %s, %s);\n", class, Name, script(inputs), script(scenario.Map(set))))
}

func script(v scenario.Value) string {
	var parts []string
	switch {
	case v.IsSecret():
		return "pulumi.secret(" + script(v.WithSecret(false)) + ")"
	case v.IsAsset():
		return "new pulumi.asset.StringAsset(" + jsString(v.Text()) + ")"
	case v.IsNull():
		return "null"
	case v.IsUnknown():
		return unknownName + "." + unknownOutput
	case v.IsSequence():
		for _, e := range v.Elements() {
			parts = append(parts, script(e))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.IsKeyed():
		for _, key := range v.Keys() {
			spelled := jsString(key)
			if key == "__proto__" { // which would set the object's prototype, even in quotes
				spelled = "[" + spelled + "]"
			}
			parts = append(parts, spelled+": "+script(v.Get(key)))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case v.Kind() == scenario.KindString:
		return jsString(v.Text())
	default:
		return v.Text()
	}
}

// jsString quotes a text as JSON does, which JavaScript reads the same.
func jsString(s string) string {
	quoted, _ := json.Marshal(s) // a string cannot fail
	return string(quoted)
}
