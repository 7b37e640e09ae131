package openstack_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A provider's maintainers can give bridgefuzz the very binary that they ship. This one is built as theirs are.
func TestTheShippedBinary(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	run := func(program string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		if strings.Contains(program, "tfgen") { // it writes beside where it runs
			cmd.Dir = dir
		}
		printed, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s %s: %v\n%s", program, args, err, printed)
		}
		return string(printed)
	}
	write := func(name, text string) string {
		if err := os.WriteFile(in(name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return in(name)
	}
	run("go", "build", "-o", in("pulumi-tfgen-openstack"), "./cmd")
	run(in("pulumi-tfgen-openstack"), "schema", "--skip-docs", "--skip-examples", "--out", dir)
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {"cmd/schema.json": in("schema.json")}})
	run("go", "build", "-overlay", write("overlay.json", string(overlay)), "-o", in("pulumi-resource-openstack"), "./cmd")
	run("cp", in("pulumi-resource-openstack"), in("terraform-provider-openstack"))

	both := []string{
		"--pulumi-provider", in("pulumi-resource-openstack"), "--provider", in("terraform-provider-openstack"),
		"--provider-config", "testdata/config.json", "--out", in("out"), "--json",
	}
	const network = `{"name": "net", "shared": false, "valueSpecs": {"a": "%s"}}`
	const urn = "urn:pulumi:dev::cloud::openstack:index/networkingNetworkV2:NetworkingNetworkV2::net"
	stack := write("stack.json", fmt.Sprintf(`{"urn": %q, "id": "n", "inputs": %s, "outputs": %[2]s}`, urn, fmt.Sprintf(network, "a")))
	inputs := write("new.json", fmt.Sprintf(network, "b"))
	answer := run("../../bin/bridgefuzz", append([]string{"triage", "--stack", stack, "--inputs", inputs}, both...)...)
	if !strings.Contains(answer, `"answer":"terraform-too"`) || !strings.Contains(answer, `"pulumi":{"action":"replace"`) {
		t.Errorf("a change that replaces the network in both tools gave %s", answer)
	}
	t.Log(run("../../bin/bridgefuzz", append([]string{"fuzz", "--cases=110", "--seed=1"}, both...)...))
}
