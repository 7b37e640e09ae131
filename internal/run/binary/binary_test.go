package binary_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/confine"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/stub"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestMain(m *testing.M) { testscript.Main(m, stub.Programs(nil)) }

// give returns the stub, whose cells are then the only things in the temporary directory.
func give(t *testing.T, program, config string) (p *binary.Provider, cells string) {
	t.Helper()
	testflag.Needs(t, testflag.Confinement, second(confine.Strongest()))
	path, err := exec.LookPath(program)
	if cells, _ = os.MkdirTemp("", "b"); err == nil { // a socket's path must be short
		t.Setenv("TMPDIR", cells)
		err = binary.Give([]string{path}, binary.Options{ConfigFile: config})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(binary.Give(nil, binary.Options{}), os.RemoveAll(cells)) })
	return binary.Given()[0], cells
}

func second(_ confine.Means, err error) error { return err }

func plan(t *testing.T, p *binary.Provider, resource, config string) error {
	t.Helper()
	r, err := p.Resource(resource)
	if err != nil {
		t.Fatal(err)
	}
	written, _ := scenario.ParseJSON([]byte(config))
	written = values.WithEmptyBlocks(r.Declared, values.Fit(r.Declared.Object(), written))
	_, err = r.Plan(scenario.Value{}, written, written, nil)
	return err
}

func TestBothProtocolsGiveTheResourcesOwnAnswers(t *testing.T) {
	for _, program := range []string{stub.Old, stub.New} {
		p, _ := give(t, program, "")
		r, err := p.Resource("stub_storage_disk")
		if err != nil || r.SDK != scenario.SDKv2 || !r.Schema["class"].Required {
			t.Fatalf("%s: got %+v, %v", program, r, err)
		}
		a := scenario.String("a")
		config := scenario.Object(map[string]scenario.Value{"class": a, "image": a, "range": scenario.List()})
		if problems, _ := errors.AsType[binary.Problems](r.Validate(config)); len(problems) != 1 || problems[0].Path.String() != "class" {
			t.Errorf("%s: the problems are %+v", program, problems)
		}
		if plan, err := r.Plan(scenario.Value{}, config, config, nil); err != nil || plan.Planned.Get("size").Text() != "10" {
			t.Errorf("%s: planned %s, %v", program, plan.Planned, err)
		}
	}
}

func TestABinaryReachesNothingOfTheUsers(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	file := filepath.Join(t.TempDir(), "credentials")
	if err = errors.Join(err, os.WriteFile(file, []byte("x"), 0o644)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	t.Setenv("USERS_TOKEN", "x")
	p, cells := give(t, stub.Old, "")
	try := func(what, target string) error {
		return plan(t, p, "stub_nosy", fmt.Sprintf(`{"try": %q, "target": %q}`, what, target))
	}
	if err := try("variable", "HTTPS_PROXY"); err == nil || !strings.Contains(err.Error(), stub.Reached) {
		t.Fatalf("the stub does not tell what it reaches, so this test cannot fail: %v", err)
	}
	if err := try("variable", "USERS_TOKEN"); err != nil {
		t.Errorf("the environment: %v", err)
	}
	if err := try("api", ""); !errors.Is(err, binary.ErrLost) || !strings.Contains(err.Error(), "403") {
		t.Errorf("a request gave %v, want our refusal", err)
	}
	socket, err := net.Listen("unix", filepath.Join(cells, "users.sock"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.Close() }()
	targets := map[string]string{"file": file, "write": file, "mode": file, "socket": listener.Addr().String(), "unix": socket.Addr().String()}
	for what, target := range targets {
		if err := try(what, target); err != nil {
			t.Errorf("%s: %v", what, err)
		}
	}
	// In a namespace this address is the cell's own.
	if means, _ := confine.Strongest(); means == confine.Landlock && try("udp", listener.Addr().String()) != nil {
		t.Error("it can send a datagram")
	}
}

// This system has namespaces, as GitHub's runners do not.
func TestLandlockHoldsABinaryWhereThereAreNoNamespaces(t *testing.T) {
	testflag.Needs(t, testflag.Confinement, second(confine.Strongest()))
	const tests = "-test.run=ReachesNothing|Home|Death|TimeZones|LongPath|Lent"
	cmd := exec.CommandContext(t.Context(), stub.Without, "namespaces", os.Args[0], "-test.v", tests)
	if printed, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, printed)
	} else if strings.Contains(string(printed), "--- SKIP") {
		t.Skipf("%s", printed)
	}
}

func TestABinaryHasTheSystemsTimeZones(t *testing.T) {
	_, err := os.Stat("/usr/share/zoneinfo/Europe/Paris")
	testflag.Needs(t, testflag.Confinement, err)
	p, _ := give(t, stub.Old, "")
	if err := plan(t, p, "stub_nosy", `{"try": "zone", "target": "Europe/Paris"}`); err == nil || err.Error() != stub.Reached {
		t.Errorf("got %v", err)
	}
}

func TestABinaryReadsWhatItIsLentAfterARestartToo(t *testing.T) {
	p, _ := give(t, stub.Old, "")
	for _, then := range []func(){func() {}, p.Stop} {
		path, err := p.Lend([]byte(rand.Text()))
		if then(); err != nil {
			t.Fatal(err)
		}
		if err := plan(t, p, "stub_nosy", fmt.Sprintf(`{"try": "file", "target": %q}`, path)); err == nil || err.Error() != stub.Reached {
			t.Errorf("got %v", err)
		}
	}
}

func TestABinaryStartsWithALongPathInTMPDIR(t *testing.T) {
	p, cells := give(t, stub.Old, "")
	long := filepath.Join(cells, strings.Repeat("a", 100))
	if t.Setenv("TMPDIR", long); os.Mkdir(long, 0o700) != nil {
		t.Fatal("no folder")
	}
	if _, err := p.Names(); err != nil {
		t.Error(err)
	}
}

func TestEachRunOfABinaryHasItsHomeAtOnePath(t *testing.T) {
	p, _ := give(t, stub.Old, "")
	first := plan(t, p, "stub_nosy", `{"try": "home"}`)
	p.Stop()
	if second := plan(t, p, "stub_nosy", `{"try": "home"}`); first == nil || second == nil || first.Error() != second.Error() {
		t.Errorf("the homes are %v and %v", first, second)
	}
}

func TestADeathOrAHangCostsOneCallAndLeavesNothing(t *testing.T) {
	p, cells := give(t, stub.Old, "")
	if err := plan(t, p, "stub_mortal", `{}`); !errors.Is(err, binary.ErrLost) {
		t.Errorf("a death gave %v", err)
	}
	if err := plan(t, p, "stub_nosy", `{}`); err != nil {
		t.Errorf("after a death: %v", err)
	}
	usual := binary.CallLimit
	binary.CallLimit = 100 * time.Millisecond
	err := plan(t, p, "stub_nosy", `{"try": "hang"}`)
	if binary.CallLimit = usual; !errors.Is(err, binary.ErrLost) {
		t.Errorf("a hang gave %v", err)
	}
	if err := plan(t, p, "stub_steady", `{}`); err != nil {
		t.Errorf("after a hang: %v", err)
	}
	p.Stop()
	if left, _ := os.ReadDir(cells); len(left) > 0 { // a warden removes its folder only once the program has ended
		t.Errorf("left behind: %v", left)
	}
}

func TestABadConfigurationIsNamedAndItsSecretsAreNot(t *testing.T) {
	file := filepath.Join(t.TempDir(), "config.json")
	for config, want := range map[string]string{`{"tokn": "a"}`: "$.tokn", `{"token": "Hunter2-Hunter2"}`: "rejects " + file} {
		if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
		p, _ := give(t, stub.Old, file)
		if _, err := p.Names(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "Hunter2") {
			t.Errorf("%s: got %v, want %s", config, err, want)
		}
	}
}
