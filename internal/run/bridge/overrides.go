package bridge

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strconv"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func fieldOverrides(r release.Release, schema scenario.Schema) map[string]*tfbridge.SchemaInfo {
	var fields map[string]*tfbridge.SchemaInfo
	for name, f := range schema {
		if info := overrides(r, f); info != nil {
			if fields == nil {
				fields = map[string]*tfbridge.SchemaInfo{}
			}
			fields[name] = info
		}
	}
	return fields
}

// overrides returns nil where there are none, as real providers do.
func overrides(r release.Release, f *scenario.Field) *tfbridge.SchemaInfo {
	info := &tfbridge.SchemaInfo{Name: f.Pulumi.Name, MaxItemsOne: f.Pulumi.MaxItemsOne, Secret: f.Pulumi.Secret}
	addValues(info, f)
	switch fields := fieldOverrides(r, f.Block); {
	case f.Elem != nil:
		info.Elem = overrides(r, f.Elem)
	case fields == nil:
	case f.Type == scenario.TypeObject:
		onObject(r, info, fields)
	case r.SDK == scenario.Framework && !f.IsBlock():
		info.Elem = new(tfbridge.SchemaInfo)
		onObject(r, info.Elem, fields)
	default:
		info.Elem = &tfbridge.SchemaInfo{Fields: fields}
	}
	if info.Elem == nil && f.Pulumi == (scenario.Overrides{}) {
		return nil
	}
	return info
}

// onObject gives a Framework object its fields' overrides. tfgen allows them only on its Elem, and most of the bridge
// looks on the object itself. A provider that skips tfgen has both, so that this bug hides no other.
func onObject(r release.Release, object *tfbridge.SchemaInfo, fields map[string]*tfbridge.SchemaInfo) {
	if object.Elem = (&tfbridge.SchemaInfo{Fields: fields}); !r.Tfgen {
		object.Fields = fields
	}
}

// addValues sets the overrides by which a Pulumi provider adds to what a program says.
func addValues(info *tfbridge.SchemaInfo, f *scenario.Field) {
	const longestName = 255
	if f.Pulumi.AsString {
		info.Type = "string"
	}
	if f.Pulumi.Asset {
		info.Asset = &tfbridge.AssetTranslation{Kind: tfbridge.FileAsset}
	}
	switch {
	case f.Pulumi.AutoName:
		info.Default = tfbridge.AutoName("", longestName, "-").Default
	case f.Pulumi.DefaultFrom == scenario.FromEnv:
		_ = os.Setenv(VariableOf(f), f.Pulumi.Default.Text()) // a valid case's default fits one
		info.Default = &tfbridge.DefaultInfo{EnvVars: []string{VariableOf(f)}}
	case f.Pulumi.DefaultFrom == scenario.FromPreCheck:
		info.MarkAsOptional = new(true) // or generated code would demand what the hook supplies
	case f.Pulumi.Default != nil:
		info.Default = &tfbridge.DefaultInfo{Value: inGo(f, *f.Pulumi.Default)}
	}
}

// VariableOf returns the environment variable that holds a field's Pulumi default. It is named after the value, since
// all the cases in a process share the environment.
func VariableOf(f *scenario.Field) string {
	return fmt.Sprintf("FUZZ_DEFAULT_%.8X", sha256.Sum256([]byte(f.Pulumi.Default.Text())))
}

// inGo returns a scalar as a Pulumi provider's source has it. A valid case's fits its field.
func inGo(f *scenario.Field, v scenario.Value) any {
	switch {
	case f.Type == scenario.TypeBool:
		return v.Text() == "true"
	case f.Type == scenario.TypeFloat:
		x, _ := strconv.ParseFloat(v.Text(), 64)
		return x
	case f.Type == scenario.TypeInt && !f.Pulumi.AsString:
		n, _ := strconv.Atoi(v.Text())
		return n
	default:
		return v.Text()
	}
}
