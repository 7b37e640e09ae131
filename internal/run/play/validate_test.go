package play

import (
	"os"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A provider that cannot be built is a mistake in the case, and no failure of the bridge.
func TestWhatTfgenRejectsIsInvalid(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "steps": [{"op": "plan", "config": {}}],
		"schema": {"a": {"type": "string", "optional": true, "pulumi": {"name": "pulumi"}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	if err := Validate(c); err != nil {
		t.Fatalf("without tfgen: %v", err)
	}
	c.Tfgen = true
	if err := Validate(c); err == nil || !strings.HasPrefix(err.Error(), "$.schema: tfgen rejects this provider") {
		t.Errorf("got %v, want tfgen's objection", err)
	}
}

func TestTfgenLeavesNothingOpen(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "tfgen": true, "schema": {}, "steps": [{"op": "plan", "config": {}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	const builds = 30
	open := func() int {
		files, err := os.ReadDir("/dev/fd")
		if err != nil {
			t.Skip(err)
		}
		return len(files)
	}
	before := open()
	for range builds {
		if err := Validate(c); err != nil {
			t.Fatal(err)
		}
	}
	if more := open() - before; more >= builds {
		t.Errorf("%d builds left %d more files open", builds, more)
	}
}
