//go:build ignore

package ignorechanges

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:needs ignored-absent-field ignored-after-rename

//fix:value ignorechanges.go Reachable return#1
func _() []resource.PropertyPath {
	return paths
}
