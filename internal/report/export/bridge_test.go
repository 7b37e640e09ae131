package export

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/report/export/gotest"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/internal/support/must"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var (
	inBridge = flag.Bool("in-bridge", false, "compile the exported tests in a copy of the bridge, and run them; make exports does")
	sampled  = flag.Int("cases", 100, "how many generated cases to export for that")
)

// switchesVariable names the fixes that are on in a test of the switched bridge.
const switchesVariable = "BRIDGEFUZZ_SWITCHES"

const switchesFromEnvironment = `package fixswitch

import (
	"os"
	"slices"
	"strings"
)

func init() {
	on := strings.Fields(os.Getenv("` + switchesVariable + `"))
	On = func(id string) bool { return slices.Contains(on, id) }
}
`

// A checkout is a copy of the pinned bridge. It is always in the same place, so that Go's build cache applies.
type checkout struct {
	t        *testing.T
	dir      string
	env      []string
	programs map[string]string
}

func newCheckout(t *testing.T, tests []*gotest.Test) *checkout {
	cache, scratch := must.Get(gocmd.CacheDir())(t), t.TempDir()
	c := &checkout{t: t, dir: filepath.Join(cache, "exports"), programs: map[string]string{}}
	c.env = append(os.Environ(), "PULUMI_HOME="+filepath.Join(scratch, "home"), "PULUMI_SKIP_UPDATE_CHECK=true", "GOWORK=off",
		"PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true", "GOFLAGS=-buildvcs=false",
		"PATH="+strings.Join([]string{scratch, filepath.Join(cache, "bin"), os.Getenv("PATH")}, ":"))
	// The bridge's harness calls terraform by that name.
	err := errors.Join(os.Symlink(filepath.Join(cache, "bin", "tofu"), filepath.Join(scratch, "terraform")),
		os.RemoveAll(c.dir), os.CopyFS(c.dir, os.DirFS(must.Get(mended.PinnedDir(t.Context()))(t))))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		c.write(map[string][]byte{path.Join(test.Dir, test.File): test.Source})
	}
	return c
}

func (c *checkout) write(files map[string][]byte) {
	if err := gocmd.WriteFiles(c.dir, files); err != nil {
		c.t.Fatal(err)
	}
}

// run gives a test a process of its own, since many of the bugs are panics. It builds each package's tests once.
func (c *checkout) run(test fixes.Test, env ...string) (passed bool, output string) {
	if c.programs[test.Package] == "" {
		c.programs[test.Package] = filepath.Join(c.t.TempDir(), "bridge.test")
		build := exec.CommandContext(c.t.Context(), "go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", c.programs[test.Package], ".")
		build.Dir, build.Env = filepath.Join(c.dir, test.Package), c.env
		must.Get(gocmd.Output(build))(c.t)
	}
	cmd := exec.CommandContext(c.t.Context(), c.programs[test.Package], "-test.v", "-test.timeout=10m", "-test.run=^"+test.Name+"$")
	cmd.Dir, cmd.Env = filepath.Join(c.dir, test.Package), slices.Concat(c.env, env)
	text, err := cmd.CombinedOutput()
	if verdict := map[bool]string{true: "PASS", false: "FAIL"}[err == nil]; !strings.Contains(string(text), "--- "+verdict+": "+test.Name) {
		c.t.Errorf("%s neither passed nor failed (%v):\n%s", test.Name, err, text)
	}
	return err == nil, string(text)
}

// expect runs tests, and logs how many of them do as they must.
func (c *checkout) expect(where string, pass bool, tests []fixes.Test, env func(fixes.Test) []string) {
	const shownBytes = 3000
	right := 0
	for _, test := range tests {
		var variables []string
		if env != nil {
			variables = env(test)
		}
		if passed, output := c.run(test, variables...); passed == pass {
			right++
		} else {
			c.t.Errorf("%s: %s does not:\n%s", where, test.Name, output[max(0, len(output)-shownBytes):])
		}
	}
	c.t.Logf("%s: %d of %d", where, right, len(tests))
}

func namesOf(tests []*gotest.Test) (names []fixes.Test) {
	for _, test := range tests {
		names = append(names, fixes.Test{Package: test.Dir, Name: test.Func})
	}
	return names
}

type caseTests struct{ passing, unfixed, fixed []*gotest.Test }

// exportsOfCases returns the tests of generated cases and of the witnesses. A witness is exported as if no fix for it were known.
func exportsOfCases(t *testing.T, p *Patcher) (tests caseTests) {
	known := must.Get(corpus.Load())(t)
	cases := slices.DeleteFunc(known.Cases(), func(c *scenario.Case) bool { return c.Finding == nil })
	witnesses, refusals := len(cases), map[string]int{}
	for i := range *sampled {
		cases = append(cases, gen.Search{}.FromSeed(1, i))
	}
	lacksPatch := func(id string) bool { return p.writer.Fixes[id] == nil }
	for i, c := range cases {
		checker := check.Checker{Known: known}
		if i < witnesses {
			checker.Known = nil
		}
		test, err := p.writer.Write(t.Context(), fmt.Sprint("case-", i), c, must.Get(checker.Reproduce(t.Context(), c))(t))
		switch {
		case errors.Is(err, gotest.ErrInexpressible):
			refusals[fmt.Sprint(map[bool]string{true: "witnesses", false: "generated cases"}[i < witnesses], ": ", err)]++
		case err != nil:
			t.Fatalf("%v for\n%s", err, c.Encode())
		case test.Goal == nil:
			tests.passing = append(tests.passing, test)
		case test.Goal.Findings != nil && !slices.ContainsFunc(test.Goal.Findings, lacksPatch):
			tests.fixed = append(tests.fixed, test)
		default:
			tests.unfixed = append(tests.unfixed, test)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(refusals)) {
		t.Logf("no test for %d %s", refusals[reason], reason)
	}
	return tests
}

// The bridge is compiled three times: as it is, after git am, and with each fix behind its switch. The last stands for
// each patch with only what it builds on, which would otherwise take two builds for each.
func TestExportedTestsFailAndPassInTheBridge(t *testing.T) {
	if !*inBridge {
		t.Skip("make exports runs it")
	}
	p := must.Get(NewPatcher(t.Context()))(t)
	patches := must.Get(p.Series(t.Context()))(t)
	var generated []*gotest.Test
	var all, ofChanges []fixes.Test
	owners := map[fixes.Test]*fixes.Fix{}
	for _, fix := range p.series {
		generated, all = append(generated, p.tests[fix.ID]...), append(all, p.testsOf(fix)...)
		for _, test := range p.testsOf(fix) {
			if owners[test] = fix; !fix.IsHelper() {
				ofChanges = append(ofChanges, test)
			}
		}
	}
	t.Logf("%d commits, with %d generated tests and %d unit tests", len(patches), len(generated), len(all)-len(generated))
	cases := sync.OnceValue(func() caseTests { return exportsOfCases(t, p) })

	t.Run("pinned", func(t *testing.T) {
		passing, failing := cases().passing, slices.Concat(cases().unfixed, cases().fixed)
		c := newCheckout(t, slices.Concat(generated, passing, failing))
		c.expect("a patch's generated test fails on the pinned bridge", false, namesOf(generated), nil)
		c.expect("a passing case's test passes on the pinned bridge", true, namesOf(passing), nil)
		c.expect("a failing case's test fails on the pinned bridge", false, namesOf(failing), nil)
	})

	t.Run("series", func(t *testing.T) {
		c := newCheckout(t, cases().fixed)
		commitAll(t, c.dir, p, patches)
		c.expect("a patch's test passes after git am of the series", true, all, nil)
		c.expect("a known bug's test passes after git am of the series", true, namesOf(cases().fixed), nil)
	})

	switches := func(withOwn bool) func(fixes.Test) []string {
		return func(test fixes.Test) []string {
			var on []string
			for _, fix := range must.Get(p.writer.Fixes.Series(owners[test].ID))(t) {
				if withOwn || fix != owners[test] {
					on = append(on, fix.ID)
				}
			}
			return []string{switchesVariable + "=" + strings.Join(on, " ")}
		}
	}
	t.Run("switched", func(t *testing.T) {
		c := newCheckout(t, nil)
		commitAll(t, c.dir, p, patches)
		switched := must.Get(fixes.Switched(p.pinned, p.series))(t)
		maps.DeleteFunc(switched, func(name string, _ []byte) bool { return path.Base(path.Dir(name)) == "optin" }) // the tests set those
		switched[path.Join(fixes.SwitchPackage, "switch.go")] = must.Get(os.ReadFile("../../check/mended/switch.go.txt"))(t)
		switched[path.Join(fixes.SwitchPackage, "environment.go")] = []byte(switchesFromEnvironment)
		switched[path.Join(fixes.SwitchPackage, "_originals", "none")] = nil
		c.write(switched)
		c.expect("a patch's test fails with only what the patch builds on", false, ofChanges, switches(false))
		c.expect("a patch's test passes with that and the patch", true, all, switches(true))
	})
}
