//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"golang.org/x/text/unicode/norm"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Add helpers that apply ignored paths as Terraform does
//fix:needs value-shape

// SplitIgnoreChanges gives the ignored paths that Terraform has too their Terraform names. It returns the others as
// they are: those that lead into a set or a dynamic value, or have a wildcard for a field. Internal to the bridge.
func SplitIgnoreChanges(
	ignored []string, tfs shim.SchemaMap, ps map[string]*SchemaInfo,
) (translated []resource.PropertyPath, others []string) {
	root := resourceShape(tfs, ps)
	for _, text := range ignored {
		path, err := resource.ParsePropertyPath(text)
		if path = root.toTerraformPath(path); err != nil || path == nil {
			others = append(others, text)
		} else {
			translated = append(translated, path)
		}
	}
	return translated, others
}

func (s *valueShape) toTerraformPath(path resource.PropertyPath) (translated resource.PropertyPath) {
	for _, step := range path {
		for s.isFlattened() && s.is(shim.TypeList) {
			translated, s = append(translated, 0), s.element()
		}
		key, isKey := step.(string)
		switch field := s.fields()[resource.PropertyKey(key)]; {
		case !isKey && s.is(shim.TypeList) && step.(int) >= 0:
			translated, s = append(translated, step), s.element()
		case key == "*" && s.is(shim.TypeList), isKey && s.isMap():
			translated, s = append(translated, norm.NFC.String(key)), s.element()
		case field != nil:
			translated, s = append(translated, field.name), field
		default:
			return nil
		}
	}
	return translated
}
