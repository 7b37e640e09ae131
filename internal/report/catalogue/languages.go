package catalogue

import (
	_ "embed" // for the table
	"strings"
)

// languagesFile has a line for each finding: its id, a colon, and the languages in which a witness shows it. `make catalogue`
// measures that.
//
//go:embed languages.txt
var languagesFile string

// Languages names those in which the finding shows, or is "" if its witnesses were not replayed for that.
func (e Entry) Languages() string {
	for line := range strings.Lines(languagesFile) {
		if languages, ok := strings.CutPrefix(line, e.ID+":"); ok {
			return strings.TrimSpace(languages)
		}
	}
	return ""
}
