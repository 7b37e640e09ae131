package realcli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/mitchellh/go-ps"
)

// A sandbox is a temporary folder in which one tool runs, one command at a time. Its errors are aborted.
type sandbox struct {
	dir string
	// busy lets close wait for a command that the player has given up on.
	busy sync.Mutex
}

func (s *sandbox) isOpen() bool { return s.dir != "" }

func (s *sandbox) open() (err error) {
	s.dir, err = os.MkdirTemp("", "bridgefuzz-")
	return aborted(err)
}

func (s *sandbox) close() error {
	s.busy.Lock()
	defer s.busy.Unlock()
	return aborted(os.RemoveAll(s.dir))
}

func (s *sandbox) path(name string) string { return filepath.Join(s.dir, name) }

func (s *sandbox) write(name string, data []byte) error {
	return aborted(os.WriteFile(s.path(name), data, 0o600))
}

// read returns nothing for a file that does not exist.
func (s *sandbox) read(name string) ([]byte, error) {
	data, err := os.ReadFile(s.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, aborted(err)
}

func (s *sandbox) remove(name string) error { return aborted(os.RemoveAll(s.path(name))) }

// An exit is how a command ended by itself.
type exit struct {
	stdout, stderr string
	failed         bool
}

func (e exit) text() string { return strings.TrimSpace(e.stdout + e.stderr) }

func (s *sandbox) run(ctx context.Context, env []string, program string, args ...string) (exit, error) {
	s.busy.Lock()
	defer s.busy.Unlock()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, &stdout, &stderr
	// The programs live for less than a second, so collecting their garbage early is wasted work.
	cmd.Env = slices.Concat(inheritedEnv(), []string{"TMPDIR=" + s.dir, "GOGC=off", "GOMEMLIMIT=512MiB"}, env)
	cmd.WaitDelay = 5 * time.Second
	killWithChildren(cmd)
	err := cmd.Run()
	if ctx.Err() != nil {
		return exit{}, aborted(context.Cause(ctx))
	}
	if failure, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !failure.Exited()) {
		return exit{}, aborted(fmt.Errorf("%s: %w", program, err))
	}
	return exit{stdout.String(), stderr.String(), err != nil}, nil
}

// startServer starts a program that prints its port on loopback, and that ends with the command's context.
func startServer(cmd *exec.Cmd) (address string, wait func(), err error) {
	var stderr bytes.Buffer
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	killWithChildren(cmd)
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", nil, aborted(err)
	}
	port, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		err = cmd.Wait()
		return "", nil, aborted(fmt.Errorf("%s printed no port: %w", cmd.Path, errors.Join(err, errors.New(stderr.String()))))
	}
	return "127.0.0.1:" + strings.TrimSpace(port), func() { _ = cmd.Wait() }, nil // it is killed
}

// inheritedEnv leaves out whatever would change a tool's behaviour, or make it report to a server.
func inheritedEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc([]string{"TF_", "TOFU_", "TERRAFORM_", "PULUMI_", "OTEL_", "NODE_", "TS_NODE_"}, func(prefix string) bool {
			return strings.HasPrefix(variable, prefix)
		})
	})
}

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
