package realcli

import (
	"errors"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func withNode(t *testing.T) *Programs {
	t.Helper()
	testflag.Long(t)
	programs, err := Find()
	_, missing := nodeTool("node")
	testflag.Needs(t, testflag.Tools, errors.Join(err, missing))
	return programs
}

func pulumiOnly(tools *play.Tools) { tools.Terraform = nil }

func TestTheRealNodeSDKRunsAGeneratedPackage(t *testing.T) {
	programs := withNode(t)
	watchTempDir(t)
	t.Setenv("NODE_OPTIONS", "--no-such-flag")
	c := decode(t, `{"version": 1, "language": "nodejs", "schema": {
		"name": {"type": "string", "required": true},
		"key": {"type": "string", "optional": true, "sensitive": true},
		"tags": {"type": "map", "optional": true}},
		"steps": [
			{"op": "apply", "config": {"name": "\"); process.exit(1); //", "key": "",
				"tags": {"${a}\u2028\\": "\u202e\n</script>\u0060\ud83d\ude00"}}},
			{"op": "plan", "config": {}}]}`)
	steps, err := programs.Play(t.Context(), c, pulumiOnly)
	if err != nil {
		t.Fatal(err)
	}
	inputs, config := steps[0].Pulumi.Inputs, c.Steps[0].Config
	if !inputs.Get("name").Equal(config.Get("name")) || !inputs.Get("tags").Equal(config.Get("tags")) {
		t.Errorf("the text has changed on its way to %s", inputs)
	}
	if inputs.Has("key") {
		t.Errorf("generated code no longer drops an empty sensitive input: %s", inputs)
	}
	if got := steps[1].Pulumi; got.Failure != trace.Rejected || !strings.Contains(got.Error, "Missing required property 'name'") {
		t.Errorf("with no name: %s", got.Error)
	}
}

func TestACaseWithNoRealProgramIsRefused(t *testing.T) {
	for cause, keys := range map[string]string{
		"Python is only modelled": `"language": "python", "schema": {}`,
		"no TypeScript package":   `"language": "nodejs", "schema": {"a": {"type": "int", "optional": true, "pulumi": {"default": 2147483648}}}`,
	} {
		_, err := withNode(t).Play(t.Context(), decode(t, `{"version": 1, `+keys+`, "steps": [{"op": "apply", "config": {}}]}`), pulumiOnly)
		if !errors.Is(err, ErrNoProgram) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
