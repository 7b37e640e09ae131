package mutants

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

const toyMain = `package main // a comment

import (
	"expvar"
	"fmt"
)

type flag bool

type box[T any] struct{ full flag }

func (b *box[T]) describe(n int) (text string) {
	if b.full {
		text += "full "
	}
	for i := 0; i < n && len(text) < 100; i++ {
		text += "."
	}
	switch {
	case n < 0, n > 9:
		if b.full {
			text += "odd"
		}
	default:
	}
	switch n {
	case 2:
		text += "two"
	}
	if func() bool { if n == 3 { return true }; return false }() &&
		text != "" {
		text += "three"
	}
	return text
}

func main() {
	if true {
		fmt.Println((&box[int]{}).describe(2), expvar.Get("` + evaluatedName + `"))
	}
}
`

func plantToy(t *testing.T, targets ...Target) (scratch string, mutants []Mutant, missing []string) {
	t.Helper()
	source, scratch := t.TempDir(), t.TempDir()
	err := os.CopyFS(source, fstest.MapFS{
		"go.mod": {Data: []byte("module example.com/toy\n\ngo 1.22\n")}, "main.go": {Data: []byte(toyMain)},
		"plain.go": {Data: []byte("package main\n\nfunc plain() {}\n")},
	})
	if err == nil {
		err = os.WriteFile(filepath.Join(scratch, "left_over.go"), []byte("not Go"), 0o666)
	}
	if err == nil {
		mutants, missing, err = Plant(source, scratch, targets)
	}
	if err != nil {
		t.Fatal(err)
	}
	if after, _ := os.ReadFile(filepath.Join(source, "main.go")); string(after) != toyMain {
		t.Error("the source changed")
	}
	return scratch, mutants, missing
}

func TestPlantNamesEachCondition(t *testing.T) {
	_, mutants, missing := plantToy(t, Target{File: "main.go", Functions: []string{"box.describe", "gone"}}, Target{File: "gone.go"})
	var got []string
	for _, m := range mutants {
		got = append(got, fmt.Sprint(m.ID, " ", m.Line, " ", m.Name))
	}
	want := []string{
		"1 13 main.go box.describe: b.full",
		"2 16 main.go box.describe: i < n && len(text) < 100",
		"3 20 main.go box.describe: n < 0",
		"4 20 main.go box.describe: n > 9",
		"5 21 main.go box.describe: b.full #2",
		"6 30 main.go box.describe: func() bool { if n == 3 { return true };…ce71bf",
		"7 30 main.go box.describe: n == 3",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"main.go gone", "gone.go"}, missing); diff != "" {
		t.Error(diff)
	}
}

func TestOneBuildHoldsEveryMutant(t *testing.T) {
	scratch, _, _ := plantToy(t, Target{File: "main.go"}, Target{File: "plain.go"})
	build := exec.Command("go", "build", "-o", "toy", ".")
	build.Dir, build.Env = scratch, append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for id, want := range map[int]string{
		unmutated: "..two [1,2,3,4,6,7,8]",
		1:         "full ..two [1,2,3,4,6,7,8]",
		2:         "two [1,2,3,4,6,7,8]",
		3:         "..two [1,2,3,5,6,7,8]",
		5:         "..two [1,2,3,4,6,7,8]",
		7:         "..twothree [1,2,3,4,6,7,8]",
		8:         "",
	} {
		toy := exec.Command(filepath.Join(scratch, "toy"))
		toy.Env = []string{fmt.Sprintf("%s=%d", Variable, id)}
		if output, err := toy.Output(); err != nil || strings.TrimSpace(string(output)) != want {
			t.Errorf("mutant %d printed %q, %v; want %q", id, output, err, want)
		}
	}
}
