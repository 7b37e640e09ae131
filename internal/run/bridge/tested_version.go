package bridge

import (
	"cmp"
	"os/exec"
	"strings"
)

// TestedVersion is Version for a test binary, which does not record its dependencies. It asks the go command.
func TestedVersion() string {
	if !Pinned() {
		return Version()
	}
	version, _ := exec.Command("go", "list", "-m", "-f", "{{.Version}}", modulePath).Output()
	return cmp.Or(strings.TrimSpace(string(version)), Version())
}
