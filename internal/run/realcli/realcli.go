// Package realcli plays cases through the real tofu and pulumi programs. The providers are served
// from this process on loopback, and state is local, so it needs no account and no network.
//
// Actions, plans and states are read from what the programs print and store. A tap on each provider
// supplies only what they do not show; docs/self-checks.md lists it.
package realcli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// These are how long one step and one case may take. A step takes about a second on an idle machine.
const (
	hangLimit = 2 * time.Minute
	CaseLimit = 5 * time.Minute
)

// Programs are the real tools, by absolute path.
type Programs struct {
	// Terraform is tofu or terraform.
	Terraform string
	Pulumi    string
	YAMLHost  string
	// Dynamic is the dynamic bridge. Only its cases need it, so it may be empty.
	Dynamic string
	// Evidence, if not empty, is a directory that gets what a user would attach to a report of a case's last plan:
	// StackFile and LogFile.
	Evidence string
	// InProcess, if not nil, takes the place of the program Pulumi. Its error is that program's failure.
	InProcess func(ctx context.Context, dir string, env, args []string) error
}

// The files of Programs.Evidence.
const (
	StackFile = "stack.json"
	LogFile   = "grpc.json"
)

// SmallProvider returns the real provider that `make tools` installs for the tests.
func SmallProvider() (string, error) {
	return exec.LookPath(filepath.Join(toolsDir(), "terraform-provider-random"))
}

// Find looks for each program on PATH, and then where `make tools` installs it. It takes terraform
// only if there is no tofu in either place, since tofu is the one that the model is calibrated with.
func Find() (*Programs, error) {
	var missing []string
	find := func(beside string, names ...string) string {
		path := lookUp(beside, names)
		if path == "" {
			missing = append(missing, strings.Join(names, " or "))
		}
		return path
	}
	p := &Programs{Terraform: find("", "tofu", "terraform"), Pulumi: find("", "pulumi")}
	p.YAMLHost = find(p.Pulumi, "pulumi-language-yaml")
	p.Dynamic, _ = exec.LookPath(filepath.Join(toolsDir(), dynamicName)) // one on PATH would be of another bridge
	if len(missing) > 0 {
		return nil, fmt.Errorf("cannot find %s on PATH or in %s; "+
			"run `make tools` in bridgefuzz's source directory to install the pinned versions", strings.Join(missing, ", "), toolsDir())
	}
	return p, nil
}

// lookUp returns the first of the named programs that it finds, or "". Pulumi's installers put its
// hosts beside it and may link only pulumi itself into PATH, hence the last place.
func lookUp(beside string, names []string) string {
	dirs := []string{"", toolsDir()}
	if target, err := filepath.EvalSymlinks(beside); err == nil && beside != "" {
		dirs = append(dirs, filepath.Dir(target))
	}
	for _, name := range names {
		for _, dir := range dirs {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
				return path
			}
		}
	}
	return ""
}

func toolsDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "bridgefuzz", "bin")
}

// Versions asks the programs which they are, for example "OpenTofu v1.11.5, Pulumi v3.246.0".
func (p *Programs) Versions(ctx context.Context) (string, error) {
	var s sandbox
	if err := s.open(); err != nil {
		return "", err
	}
	terraform, terraformErr := s.run(ctx, terraformEnv, p.Terraform, "version")
	pulumi, pulumiErr := s.run(ctx, []string{"PULUMI_HOME=" + s.path("home"), "PULUMI_SKIP_UPDATE_CHECK=true"}, p.Pulumi, "version")
	first, _, _ := strings.Cut(terraform.text(), "\n")
	return first + ", Pulumi v" + strings.TrimPrefix(pulumi.text(), "v"), errors.Join(terraformErr, pulumiErr, s.close())
}

// Tools returns the programs' drivers, for one case. The function removes the folders that they ran in.
func (p *Programs) Tools() (tools play.Tools, closeAll func() error) {
	var sandboxes []*sandbox
	newSandbox := func() *sandbox {
		sandboxes = append(sandboxes, new(sandbox))
		return sandboxes[len(sandboxes)-1]
	}
	tools = play.Tools{
		Terraform: func(*scenario.Case) play.Driver[trace.Terraform] {
			return &terraform{path: p.Terraform, sandbox: newSandbox()}
		},
		Pulumi: func(c *scenario.Case) play.Driver[trace.Pulumi] {
			return &pulumi{programs: p, sandbox: newSandbox(), accuratePreviews: c.AccuratePreviews}
		},
		Limit: hangLimit,
	}
	return tools, func() (err error) {
		for _, s := range sandboxes {
			err = errors.Join(err, s.close())
		}
		return err
	}
}

// Play plays a case's own steps, after any changes to the tools. An error means that the case is invalid, or wraps
// ErrNoProgram or play.ErrAborted.
func (p *Programs) Play(ctx context.Context, c *scenario.Case, changes ...func(*play.Tools)) ([]trace.Step, error) {
	if err := Refusal(c); err != nil && p.InProcess == nil {
		return nil, err
	}
	tools, closeAll := p.Tools()
	tools.Extras = play.StepsOnly
	for _, change := range changes {
		change(&tools)
	}
	steps, err := tools.Case(ctx, c)
	return steps, errors.Join(err, closeAll())
}

// aborted marks an error as the machinery's, and not a tool's answer. It keeps nil.
func aborted(err error) error {
	if err == nil || errors.Is(err, play.ErrAborted) {
		return err
	}
	return fmt.Errorf("%w: %w", play.ErrAborted, err)
}
