//go:build unix

package realcli

import (
	"os/exec"
	"syscall"

	"github.com/mitchellh/go-ps"
)

// killWithChildren makes a cancelled command take its children with it. Pulumi gives each plugin a
// process group of its own, so killing the command's group is not enough.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error {
		killTree(cmd.Process.Pid)
		return nil
	}
}

// killTree ignores errors, which mean that a process has already gone or leads no group.
func killTree(pid int) {
	_ = syscall.Kill(pid, syscall.SIGSTOP) // so that it starts no child after the list is made
	processes, _ := ps.Processes()
	for _, p := range processes {
		if p.PPid() == pid {
			killTree(p.Pid())
		}
	}
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	_ = syscall.Kill(pid, syscall.SIGKILL)
}
