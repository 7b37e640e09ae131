//go:build ignore

package sdkv2

import (
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

// ReplacePaths returns the attributes that force a replacement, in Terraform's names.
func (d *v2InstanceDiff2) ReplacePaths() (paths []resource.PropertyPath) {
	for key, attribute := range d.tf.Attributes {
		if attribute != nil && attribute.RequiresNew {
			if path := attributeOfFlatKey(key, d.prior.Type()); changesAt(path, d.prior, d.plannedState) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// attributeOfFlatKey returns the path that the SDK reports to Terraform for a key of its flat diff. It ends at an
// attribute, and does not enter a set or a map.
func attributeOfFlatKey(key string, ty cty.Type) resource.PropertyPath {
	var path resource.PropertyPath
	end := 0
	for _, step := range strings.Split(key, ".") {
		index, err := strconv.Atoi(step)
		switch {
		case ty.IsObjectType() && ty.HasAttribute(step):
			path, ty = append(path, step), ty.AttributeType(step)
			end = len(path)
		case ty.IsListType() && err == nil:
			path, ty = append(path, index), ty.ElementType()
		default:
			return path[:end]
		}
	}
	return path[:end]
}

// changesAt reports whether a plan may change the value at the path. A value that only one side has changes.
func changesAt(path resource.PropertyPath, prior, planned cty.Value) bool {
	for _, step := range path {
		if prior.IsNull() || planned.IsNull() || !planned.IsKnown() {
			return true
		}
		switch step := step.(type) {
		case string:
			prior, planned = prior.GetAttr(step), planned.GetAttr(step)
		case int:
			if step >= min(prior.LengthInt(), planned.LengthInt()) {
				return true
			}
			prior, planned = prior.AsValueSlice()[step], planned.AsValueSlice()[step]
		}
	}
	return !planned.IsWhollyKnown() || planned.Equals(prior).False()
}

// disregardUnchanged takes RequiresNew from the entries whose attribute the plan leaves as it is, if within accepts it.
func disregardUnchanged(
	diff *terraform.InstanceDiff, prior, planned cty.Value, within func(resource.PropertyPath) bool,
) {
	if diff == nil {
		return
	}
	for key, attribute := range diff.Attributes {
		if attribute != nil && attribute.RequiresNew {
			path := attributeOfFlatKey(key, prior.Type())
			attribute.RequiresNew = !within(path) || changesAt(path, prior, planned)
		}
	}
}
