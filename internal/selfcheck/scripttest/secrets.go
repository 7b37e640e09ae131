package scripttest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const marker = "Pl4nted"

// Leaks reports whether output has a secret of the planted cases. A provider may have stored it in lower case.
func Leaks(output []byte) bool {
	return bytes.Contains(bytes.ToLower(output), []byte(strings.ToLower(marker)))
}

// PlantSecrets writes generated cases that have a marker in each secret, and returns their files. In every other
// one the fields are sensitive, and in the rest the program marks its values.
func PlantSecrets(t *testing.T, dir string, count int) (files []string) {
	t.Helper()
	testflag.Long(t)
	for index := 0; len(files) < count; index++ {
		c := gen.Search{}.FromSeed(1, index)
		if len(files)%4 < 2 {
			plantInFields(c)
		} else {
			plantInProgram(c)
		}
		if _, err := scenario.Decode(c.Encode()); err != nil || !Leaks(c.Encode()) {
			continue
		}
		files = append(files, filepath.Join(dir, fmt.Sprintf("case-%d.json", index)))
		if err := os.WriteFile(files[len(files)-1], c.Encode(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func plantInFields(c *scenario.Case) {
	for _, schema := range edit.Schemas(c) {
		for _, at := range edit.Addresses(schema) {
			if f := at.Field(schema); f.Block == nil {
				f.Sensitive, f.Default = true, planted(f.Default, false)
			}
		}
	}
	for i := range c.Steps {
		edit.SetData(&c.Steps[i], edit.Data(c.Steps[i]).MapParts(func(field scenario.PathStep, v scenario.Value) scenario.Value {
			if field.Name == scenario.TimeoutsName { // they cannot be sensitive
				return v
			}
			return planted(v, false)
		}))
	}
}

func plantInProgram(c *scenario.Case) {
	for i := range c.Steps {
		c.Steps[i].Config, c.Steps[i].Provider = planted(c.Steps[i].Config, true), planted(c.Steps[i].Provider, true)
	}
}

// planted puts the marker in each text, and in each key of a map of scalars.
func planted(v scenario.Value, mark bool) scenario.Value {
	return v.Transform(func(v scenario.Value) scenario.Value {
		if v.Kind() == scenario.KindString {
			return scenario.String(marker + v.Text()).WithSecret(mark || v.IsSecret())
		}
		if v.Kind() != scenario.KindMap || v.Contains(func(part scenario.Value) bool { return part.Kind() == scenario.KindObject }) {
			return v
		}
		entries := map[string]scenario.Value{}
		for key, e := range v.Entries() {
			entries[marker+key] = e
		}
		return scenario.Map(entries).WithSecret(mark || v.IsSecret())
	})
}
