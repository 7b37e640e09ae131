package realcli

import (
	"context"
	_ "embed" // for the host
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/language"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ErrNoProgram marks a case that the real pulumi cannot be given.
var ErrNoProgram = errors.New("the real programs cannot run this case")

// Refusal returns an ErrNoProgram for a case in Python.
func Refusal(c *scenario.Case) error {
	if c.Language == scenario.Python {
		return fmt.Errorf(`$.language: %w: Python is only modelled, from its SDK's source; use replay, or try "nodejs"`, ErrNoProgram)
	}
	return nil
}

//go:embed host.js
var host []byte

const hostFile, schemaFile, sourceFile = "host.js", "schema.json", "index.ts"

// thrown matches the error of a generated constructor, in what pulumi prints.
var thrown = regexp.MustCompile(language.Missing + ` '[^']*'|` + language.ReadsNull)

func (p *pulumi) usesNode() bool {
	return p.provider.Language == scenario.NodeJS && p.programs.InProcess == nil
}

// nodeTool returns the path of one that `make tools` installs. Those on PATH would be of other versions.
func nodeTool(elements ...string) (string, error) {
	path := filepath.Join(toolsDir(), filepath.Join(elements...))
	if _, err := os.Stat(path); err != nil {
		return "", aborted(fmt.Errorf("cannot find %s; run `make tools` in bridgefuzz's source directory", path))
	}
	return path, nil
}

// generatePackage has tfgen write the provider's schema, and Pulumi's generator the package for that.
func (p *pulumi) generatePackage(ctx context.Context) error {
	noPackage := func(why string) error {
		return guard.Restated("$.language: no TypeScript package can be generated for this provider: "+why, aborted(ErrNoProgram))
	}
	schema, err := bridge.PackageSchema(p.provider.Release)
	if err != nil {
		return noPackage(err.Error())
	}
	generator, err := nodeTool("generate-nodejs")
	if err = errors.Join(err, p.sandbox.remove(program.PackageDir), p.sandbox.write(schemaFile, schema)); err != nil {
		return err
	}
	if result, err := p.sandbox.run(ctx, nil, generator, schemaFile, program.PackageDir); err != nil {
		return err
	} else if result.failed {
		return noPackage(result.text())
	}
	// A version would give the resource another default provider than the one that an import and a given state have.
	manifest := p.sandbox.write(filepath.Join(program.PackageDir, "package.json"), []byte(`{"version": ""}`))
	return errors.Join(manifest, p.sandbox.write(hostFile, host))
}

// startNode serves the program until the context ends, and returns its address and a function that waits for that end.
func (p *pulumi) startNode(ctx context.Context) (address string, wait func(), err error) {
	node, nodeErr := nodeTool("node")
	modules, err := nodeTool("..", "node-sdk", "node_modules")
	if err = errors.Join(nodeErr, err); err != nil {
		return "", nil, err
	}
	cmd := exec.CommandContext(ctx, node, hostFile)
	cmd.Dir, cmd.Env = p.sandbox.dir, append(inheritedEnv(), "NODE_PATH="+modules, "TMPDIR="+p.sandbox.dir)
	return startServer(cmd)
}
