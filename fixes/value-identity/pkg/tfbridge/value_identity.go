//go:build ignore

package tfbridge

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"golang.org/x/text/unicode/norm"
)

//fix:summary Add a helper that compares values as Terraform does
//fix:needs value-shape

// identity returns a text that two values share if Terraform takes them for equal. They must hold no secrets.
func (s *valueShape) identity(v resource.PropertyValue) string {
	return s.identityWithout(v, func(field *valueShape, v resource.PropertyValue) bool {
		return v.IsNull() || field.isBlocks() && field.isEmpty(v) && isFrameworkSchema(field.tfs)
	})
}

// identityWithout leaves out the fields of objects that skip chooses.
func (s *valueShape) identityWithout(
	v resource.PropertyValue, skip func(*valueShape, resource.PropertyValue) bool,
) string {
	var parts []string
	switch {
	case v.IsNull():
		return "null"
	case v.IsComputed():
		return "unknown"
	case s.isSequence() || v.IsArray():
		for _, e := range s.elementsOf(v) {
			parts = append(parts, s.element().identityWithout(e, skip))
		}
		if s.isSet() {
			slices.Sort(parts)
			parts = slices.Compact(parts)
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.IsObject():
		for key, e := range v.ObjectValue() {
			child := s.child(key)
			if !s.isObject() || child.tfs != nil && !skip(child, e) {
				parts = append(parts, strconv.Quote(norm.NFC.String(string(key)))+":"+child.identityWithout(e, skip))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	case v.IsString() && strings.HasPrefix(filepath.Base(v.StringValue()), "pulumi-asset-"): // stored as its file
		return "asset " + strings.TrimPrefix(filepath.Base(v.StringValue()), "pulumi-asset-")
	case v.IsString():
		return strconv.Quote(norm.NFC.String(v.StringValue()))
	case v.IsAsset():
		return "asset " + v.AssetValue().Hash
	case v.IsArchive():
		return "archive " + v.ArchiveValue().Hash
	default:
		return fmt.Sprint(v.V)
	}
}
