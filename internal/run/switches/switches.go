// Package switches turns fixes on and off, for the whole process. A fix to the bridge has its switch only in the
// mended program. A fix to the engine or to a language's SDK is a switch in our model of it.
package switches

import (
	"expvar"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Hook is the name under which the mended bridge publishes a Connect. Going by name lets this package compile
// with any bridge.
const Hook = "bridgefuzz.switches"

// Connect gives the mended bridge a way to ask for a switch and to note that a fix changed something. It returns
// the pinned bridge's own text of each file that a fix edits.
type Connect = func(on func(string) bool, note func(string)) fs.FS

// A setting maps each switch that is on to whether its fix has changed something.
type setting map[string]*atomic.Bool

var current atomic.Pointer[setting]

func flag(name string) *atomic.Bool {
	if s := current.Load(); s != nil {
		return (*s)[name]
	}
	return nil
}

// On reports whether a switch is on.
func On(name string) bool { return flag(name) != nil }

func note(name string) {
	if fired := flag(name); fired != nil {
		fired.Store(true)
	}
}

// Originals returns the unmended files if this program has the mended bridge, and otherwise nil.
var Originals = sync.OnceValue(func() fs.FS {
	if published, ok := expvar.Get(Hook).(expvar.Func); ok {
		return published().(Connect)(On, note)
	}
	return nil
})

// Use turns on the named switches, and no others. Fired tells which of them have since changed something.
func Use(names []string) (fired func(name string) bool) {
	Originals() // connects
	s := make(setting, len(names))
	for _, name := range names {
		s[name] = new(atomic.Bool)
	}
	current.Store(&s)
	return func(name string) bool { return s[name] != nil && s[name].Load() }
}

// InUse returns the switches that are on.
func InUse() []string {
	if s := current.Load(); s != nil {
		return slices.Sorted(maps.Keys(*s))
	}
	return nil
}

const modelSuffix = "@model"

// InModel returns the name of a finding's switch in our models. Its switch in the bridge is named by its id.
func InModel(id string) string { return id + modelSuffix }

// IsInModel reports whether a switch is one of those.
func IsInModel(name string) bool { return strings.HasSuffix(name, modelSuffix) }

// Finding returns the id of the finding that a switch belongs to.
func Finding(name string) string { return strings.TrimSuffix(name, modelSuffix) }

// Mends reports whether a model is to behave as if the finding were fixed. Ask only where that makes a difference.
func Mends(id string) bool {
	note(InModel(id))
	return On(InModel(id))
}
