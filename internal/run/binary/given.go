// Package binary asks a real Terraform provider's own program to validate, to upgrade state and to plan. It has no way
// to ask for an apply, a read or an import, and the program runs confined.
package binary

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// variable carries the binaries that a command was given to the processes that it starts.
const variable = "BRIDGEFUZZ_PROVIDERS"

// A Provider is one binary. Its process starts when it is needed, and again after it is lost.
type Provider struct {
	Path, Name, Version string
	Options
	Config []byte

	mu      sync.Mutex
	process *process
	schemas *schemas
	// recent holds the resources last used. All of a large provider's would take gigabytes.
	recent map[string]*Resource
	// lent holds the files that each process of it finds in its working directory.
	lent map[string][]byte
}

// Options are the user's, for every binary of a run.
type Options struct {
	// ConfigFile holds the provider's configuration, if there is one.
	ConfigFile string
	// Unconfined lets a binary run where this system cannot confine it.
	Unconfined bool
}

// ID is what a case calls the provider.
func (p *Provider) ID() string { return strings.TrimSpace(p.Name + " " + p.Version) }

var given = sync.OnceValue(func() *[]*Provider {
	var inherited []*Provider
	_ = json.Unmarshal([]byte(os.Getenv(variable)), &inherited) // only Give writes it
	for _, p := range inherited {
		p.lent = map[string][]byte{}
	}
	return &inherited
})

// Given returns the binaries of this run.
func Given() []*Provider { return *given() }

// Give makes binaries those of this run, in this process and in any that it starts later.
func Give(paths []string, options Options) error {
	config, err := ReadConfig(options.ConfigFile)
	if err != nil {
		return err
	}
	var all []*Provider
	for _, path := range paths {
		p, err := describe(path)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(all, func(other *Provider) bool { return other.ID() == p.ID() && other.Path != p.Path }) {
			p.Version += fmt.Sprint("+", len(all)+1) // two builds under one name
		}
		p.Options, p.Config, all = options, config, append(all, p)
	}
	for _, p := range Given() {
		p.Stop()
	}
	*given() = all
	text, _ := json.Marshal(all) // strings cannot fail
	return os.Setenv(variable, string(text))
}

var fileName = regexp.MustCompile(`^(?:terraform-provider-)?(.+?)(?:_v(.+?))?(?:_x\d)?$`)

// describe goes by the file's name, as Terraform does. The protocol tells neither a name nor a version.
func describe(path string) (*Provider, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return nil, fmt.Errorf("%s is no program; a provider's is named like terraform-provider-google_v7.33.0", path)
	}
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		target, err = filepath.Abs(target)
	}
	parts := fileName.FindStringSubmatch(filepath.Base(path))
	if other := fileName.FindStringSubmatch(filepath.Base(target)); parts[2] == "" && other[2] != "" {
		parts = other
	}
	return &Provider{Path: target, Name: parts[1], Version: parts[2], lent: map[string][]byte{}}, err
}

// Find returns the binary that a case names. If only another release of it was given, that one runs.
func Find(id string) (*Provider, error) {
	name, _, _ := strings.Cut(id, " ")
	releases := slices.DeleteFunc(slices.Clone(Given()), func(p *Provider) bool { return p.Name != name })
	if i := slices.IndexFunc(releases, func(p *Provider) bool { return p.ID() == id }); i >= 0 {
		return releases[i], nil
	} else if len(releases) == 1 {
		return releases[0], nil
	}
	return nil, Missing(id)
}

// Missing is the error of a case whose binary was not given.
func Missing(id string) error {
	return fmt.Errorf("the case needs the provider %s; give its binary with --provider", id)
}

// Warm starts each binary that is not running, so that no case is charged the time. A failure shows when it is used.
func Warm() {
	for _, p := range Given() {
		_, _ = p.Names()
	}
}

// Stop ends the provider's process, if it has one.
func (p *Provider) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.drop()
}
