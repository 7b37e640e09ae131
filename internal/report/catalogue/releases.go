package catalogue

import (
	_ "embed" // for the table
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"
)

// PresenceFile is where `make releases` writes the table, from the repository's root.
const PresenceFile = "internal/report/catalogue/releases.json"

//go:embed releases.json
var presenceFile []byte

// Presence says, by release and by finding, whether a witness shows the finding there. A finding is
// missing where no witness can run.
type Presence map[string]map[string]bool

// Encode returns the table as its file holds it.
func (p Presence) Encode() []byte {
	data, _ := json.MarshalIndent(p, "", " ") // maps of strings cannot fail
	return append(data, '\n')
}

var recorded = sync.OnceValue(func() (p Presence) {
	if err := json.Unmarshal(presenceFile, &p); err != nil {
		panic(PresenceFile + ": " + err.Error())
	}
	return p
})

// Tested returns the releases on which the witnesses have been replayed, the oldest first.
func Tested() []string { return recorded().releases() }

func (p Presence) releases() []string { return slices.SortedFunc(maps.Keys(p), semver.Compare) }

// Releases says which of the tested releases show the finding, or "" if it was replayed on none.
func (e Entry) Releases() string { return recorded().describe(e.ID) }

func (p Presence) describe(id string) string {
	var shown, unseen []string
	for _, release := range p.releases() {
		switch has, ran := p[release][id]; {
		case has:
			shown = append(shown, release)
		case ran:
			unseen = append(unseen, release)
		}
	}
	switch {
	case len(shown) == 0:
		return ""
	case len(shown) == len(p) && len(p) > 1:
		return "all tested, " + shown[0] + " to " + shown[len(shown)-1]
	case len(unseen) == 0:
		return strings.Join(shown, ", ")
	default:
		return strings.Join(shown, ", ") + "; not seen on " + strings.Join(unseen, ", ")
	}
}
