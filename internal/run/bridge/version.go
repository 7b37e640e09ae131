package bridge

import (
	"net/url"
	"runtime/debug"
	"slices"
	"sync"
)

const modulePath = "github.com/pulumi/pulumi-terraform-bridge/v3"

// chosen is the name of a bridge other than the one in go.mod, escaped as in a URL. The linker sets it.
var chosen string

// Pinned reports whether this program has the bridge that go.mod names, whose bugs the corpus records.
func Pinned() bool { return chosen == "" }

// Version names the bridge that this program was built with: its version, or its directory and commit.
func Version() string {
	if name, err := url.QueryUnescape(chosen); err == nil && name != "" {
		return name
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if module.Path == modulePath {
				return module.Version
			}
		}
	}
	return "unknown"
}

// Unmodified reports whether the program's own record shows that its bridge is the pinned one, with nothing in its
// place. A test binary has no such record.
var Unmodified = sync.OnceValue(func() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && Pinned() && build.Main.Path == "github.com/bridgefuzz/bridgefuzz" &&
		slices.ContainsFunc(build.Deps, func(m *debug.Module) bool { return m.Path == modulePath && m.Replace == nil && m.Sum != "" })
})
