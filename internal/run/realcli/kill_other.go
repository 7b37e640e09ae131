//go:build !unix

package realcli

import "os/exec"

// killWithChildren keeps the default, which kills the command alone. Pulumi's plugins leave by
// themselves once they find it gone.
func killWithChildren(*exec.Cmd) {}
