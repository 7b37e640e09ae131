// Package code holds the provider code that a case names. Our provider runs it, and an exported test gets its source,
// so each function must stand alone.
package code

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"
)

// Suppressors, StateFuncs and Hashes hold it by its word in a case.
var (
	Suppressors = map[string]schema.SchemaDiffSuppressFunc{
		"case": func(_, before, after string, _ *schema.ResourceData) bool {
			return strings.EqualFold(before, after)
		},
		"basename": func(_, before, after string, _ *schema.ResourceData) bool {
			return before[strings.LastIndex(before, "/")+1:] == after[strings.LastIndex(after, "/")+1:]
		},
		"json": structure.SuppressJsonDiff,
		"removal": func(key, _, after string, _ *schema.ResourceData) bool {
			isCount := strings.HasSuffix(key, ".#") || strings.HasSuffix(key, ".%")
			return after == "" || isCount && after == "0"
		},
	}
	StateFuncs = map[string]schema.SchemaStateFunc{
		"lower": func(v any) string { return strings.ToLower(v.(string)) },
	}
	Hashes = map[string]schema.SchemaSetFunc{
		"lower": func(v any) int { return schema.HashString(strings.ToLower(v.(string))) },
	}
)
