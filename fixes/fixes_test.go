package fixes_test

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bridgefuzz/bridgefuzz/fixes"
)

var toyBridge = fstest.MapFS{"pkg/toy.go": {Data: []byte(`package toy

type box struct {
	size int
}

func (b *box) fits(n int) (bool, error) {
	room, err := measure(b, n)
	if err != nil {
		return false, err
	}
	if room > 0 || n == 0 {
		return true, nil
	}
	return false, nil
}

func (b *box) spare(n int) bool { return !b.full() && n-b.used() > 0 }

func empty(boxes map[string]*box) {
	for _, b := range boxes {
		*b = box{size: 0}
	}
}
`)}}

// toyFixes takes each fix's id, and then its source.
func toyFixes(idsAndSources ...string) (fixes.Set, error) {
	folders := fstest.MapFS{}
	for i := 0; i < len(idsAndSources); i += 2 {
		id := idsAndSources[i]
		folders[id+"/pkg/"+id+".go"] = &fstest.MapFile{Data: []byte("package toy\n\n" + idsAndSources[i+1])}
	}
	return fixes.Load(folders)
}

func applied(write func(fs.FS, []*fixes.Fix) (map[string][]byte, error), idsAndSources ...string) (string, error) {
	set, err := toyFixes(idsAndSources...)
	if err != nil {
		return "", err
	}
	series, err := set.Series(set.IDs()...)
	if err != nil {
		return "", err
	}
	files, err := write(toyBridge, series)
	return strings.Join(strings.Fields(string(files["pkg/toy.go"])), " "), err
}

func TestEachEditGoesToItsPlace(t *testing.T) {
	for fix, want := range map[string]string{
		"//fix:before toy.go box.fits\nfunc _() { n++ }":                                   "(bool, error) { n++ room, err :=",
		"//fix:before toy.go box.fits if:room\nfunc _() { room++ }":                        "return false, err } room++ if room > 0",
		"//fix:after toy.go box.fits call:measure\nfunc _() { room-- }":                    "return false, err } room-- if room > 0",
		"//fix:instead toy.go box.fits return#3\nfunc _() { panic(n) }":                    "return true, nil } panic(n) }",
		"//fix:instead toy.go box.fits\nfunc _() { return true, nil }":                     "(bool, error) { return true, nil }",
		"//fix:value toy.go box.fits call:measure/2\nfunc _() int { return original + 1 }": "measure(b, n+1)",
		"//fix:value toy.go box.fits if:room\nfunc _() bool { return original && n < 9 }":  "if (room > 0 || n == 0) && n < 9 {",
		"//fix:fields toy.go box\ntype _ struct{ lid bool }":                               "size int lid bool }",
		"//fix:value toy.go empty field:size\nfunc _() int { return 7 }":                   "box{size: 7}",

		"import \"os\"\n//fix:before toy.go box.fits\nfunc _() { os.Exit(1) }": `import "os"`,
	} {
		got, err := applied(fixes.Plain, "a", fix)
		if err != nil || !strings.Contains(got, want) || strings.Contains(got, fixes.SwitchPackage) {
			t.Errorf("%s\ngot %s, %v\nwant %s", fix, got, err, want)
		}
	}
}

func TestTwoFixesOfOneExpressionNest(t *testing.T) {
	const place = "//fix:value toy.go box.fits call:measure/2\n"
	got, err := applied(fixes.Plain, "a", "//fix:needs b\n\n"+place+"func _() int { return outer(original) }",
		"b", place+"func _() int { return inner(original) }")
	if want := "measure(b, outer(inner(n)))"; err != nil || !strings.Contains(got, want) {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

// The mended bridge has each value in a function of its own, so only a patch could mean something else.
func TestAValueKeepsItsMeaningAmongOperators(t *testing.T) {
	fix := func(anchor, value string) string {
		return "//fix:value toy.go box.spare call:" + anchor + "\nfunc _() T { return " + value + " }"
	}
	for want, sources := range map[string][]string{
		"!(b.full() || n > 9) &&":         {"a", fix("full", "original || n > 9")},
		"!(b == nil) &&":                  {"a", fix("full", "b == nil")},
		"n-(b.used()-1) > 0":              {"a", fix("used", "original - 1")},
		"n-b.used()*2 > 0":                {"a", fix("used", "original * 2")},
		"!((b.full() || n > 9) && n > 0)": {"a", fix("full", "original || n > 9"), "b", fix("full", "original && n > 0")},
	} {
		if got, err := applied(fixes.Plain, sources...); err != nil || !strings.Contains(got, want) {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestASwitchKeepsTheOriginal(t *testing.T) {
	got, err := applied(fixes.Switched, "a", "//fix:instead toy.go box.fits return#3\nfunc _() { panic(n) }")
	if want := `if fixswitch.On("a") { fixswitch.Note("a") panic(n) } else { return false, nil }`; err != nil || !strings.Contains(got, want) {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestALoopOverAMapCanBeGivenAnOrder(t *testing.T) {
	const fix = "//fix:value toy.go empty range:boxes\nfunc _() iter.Seq2[string, *box] { return sorted(original) }"
	if got, err := applied(fixes.Plain, "a", fix); err != nil || !strings.Contains(got, "range sorted(boxes) {") {
		t.Errorf("plain: got %s, %v", got, err)
	}
	got, err := applied(fixes.Switched, "a", fix)
	if err != nil || !strings.Contains(got, "return maps.All(boxes)") || !strings.Contains(got, `"maps"`) {
		t.Errorf("switched: got %s, %v", got, err)
	}
}

func TestAFixWhosePlaceHasGoneSaysSo(t *testing.T) {
	for directive, want := range map[string]string{
		"before gone.go box.fits":                    "the fix a: pkg/gone.go box.fits: ",
		"before toy.go box.gone":                     "the fix a: pkg/toy.go box.gone: there is no such function",
		"before toy.go box.fits call:gone":           "the fix a: pkg/toy.go box.fits call:gone: the function has 0 such places",
		"before toy.go box.fits return":              "the function has 3 such places",
		"before toy.go box.fits call:measure/3":      "there is no such argument",
		"after toy.go box.fits":                      "a/pkg/a.go:4:1: //fix:after needs an anchor",
		"needs gone\n\n//fix:before toy.go box.fits": "the fix a needs gone, which does not exist",
		"needs a\n\n//fix:before toy.go box.fits":    "need each other",
	} {
		if _, err := applied(fixes.Plain, "a", "//fix:"+directive+"\nfunc _() { n++ }"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", directive, err, want)
		}
	}
}

func TestAFlagIsReadFromTheEnvironmentInAPatchAndIsOnInTheMendedBridge(t *testing.T) {
	set, err := toyFixes("my-bug",
		"// It replaces\n// boxes.\n//\n//fix:flag a.json\n\n//fix:before toy.go box.fits\nfunc _() { n++ }")
	if err != nil {
		t.Fatal(err)
	}
	fix := set["my-bug"]
	if want := (fixes.Flag{Variable: "PULUMI_TF_BRIDGE_FIX_MY_BUG", Case: "a.json", Reason: "It replaces boxes."}); *fix.Flag != want {
		t.Errorf("got %+v, want %+v", fix.Flag, want)
	}
	for want, write := range map[string]func(fs.FS, []*fixes.Fix) (map[string][]byte, error){
		`os.Getenv("PULUMI_TF_BRIDGE_FIX_MY_BUG")`:                       fixes.Plain,
		`func MyBug() bool { return !fixswitch.On("my-bug@opted-out") }`: fixes.Switched,
	} {
		files, err := write(toyBridge, []*fixes.Fix{fix})
		if got := string(files["pkg/internal/optin/my_bug.go"]); err != nil || !strings.Contains(got, want) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestOnlyAPatchHasTests(t *testing.T) {
	set, err := fixes.Load(fstest.MapFS{"a/pkg/a_test.go": {Data: []byte("package toy\n\nfunc TestA() {}\n")}})
	if err != nil {
		t.Fatal(err)
	}
	if a := set["a"]; len(a.Tests) != 1 || a.Tests[0] != (fixes.Test{Package: "pkg", Name: "TestA"}) || a.Lines != 0 {
		t.Errorf("got %+v", a)
	}
	patch, _ := fixes.Plain(toyBridge, []*fixes.Fix{set["a"]})
	switched, err := fixes.Switched(toyBridge, []*fixes.Fix{set["a"]})
	if patch["pkg/a_test.go"] == nil || len(switched) > 0 || err != nil {
		t.Errorf("got %q and %q, %v", patch, switched, err)
	}
}

func TestNoLineOfTheBridgeIsStored(t *testing.T) {
	const ownThought = 50 // a shorter line can be the same by chance
	eachLine := func(files fs.FS, visit func(file, line string)) {
		err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" {
				return err
			}
			text, err := fs.ReadFile(files, name)
			for line := range strings.Lines(string(text)) {
				if line = strings.TrimSpace(line); len(line) >= ownThought && !strings.Contains(line, `"github.com/`) {
					visit(name, line)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	ours := map[string]string{}
	eachLine(os.DirFS("."), func(file, line string) { ours[line] = file })
	if len(ours) == 0 {
		t.Fatal("no fix was read")
	}
	eachLine(pinnedBridge(t), func(file, line string) {
		if fix, copied := ours[line]; copied && strings.Contains(fix, "/") { // a fix, and not the code that applies it
			t.Errorf("%s has a line of %s: %s", fix, file, line)
		}
	})
}
