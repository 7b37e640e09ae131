package dump_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const shop = "testdata/shop.json"

var both = []scenario.SDK{scenario.SDKv2, scenario.Framework}

func load(t testing.TB, file string) ([]gen.Resource, []dump.Skipped) {
	t.Helper()
	resources, skipped, err := dump.Load([]string{file}, nil, both)
	if err != nil {
		t.Fatal(err)
	}
	return resources, skipped
}

func write(t testing.TB, data []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "schemas.json")
	if err := os.WriteFile(file, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEachResourceGetsAnSDKOrACause(t *testing.T) {
	want := map[string]string{
		"shop_shelf": "sdkv2", "shop_crate": "sdkv2", "shop_till": "framework", "shop_sign": "framework", "shop_door": "framework",
		"odd_bare": "no field besides id", "odd_group": `all: neither SDK has blocks with the nesting mode "group"`,
		"odd_name": "the Framework rejects this schema", "odd_null": "its schema is missing", "odd_tuple": "pair: a case has no type for a tuple",
	}
	got := map[string]string{}
	resources, skipped := load(t, shop)
	for _, r := range resources {
		got[r.Name] = r.SDK.String()
	}
	for _, s := range skipped {
		got[s.Resource] = s.Cause
	}
	for name, part := range want {
		if !strings.Contains(got[name], part) {
			t.Errorf("%s: got %q, want %q", name, got[name], part)
		}
	}
}

func TestASchemaIsConvertedWhole(t *testing.T) {
	const want = `{"version": 1, "steps": [{"op": "refresh"}], "schema": {
		"aisle": {"type": "string", "required": true},
		"height": {"type": "float", "optional": true},
		"code": {"type": "string", "optional": true, "sensitive": true},
		"labels": {"type": "map", "optional": true, "elem": {"type": "string"}},
		"effective_labels": {"type": "map", "computed": true, "elem": {"type": "string"}},
		"lamp": {"type": "set", "optional": true, "computed": true, "config_mode": "attr", "block": {
			"watts": {"type": "float", "optional": true},
			"colors": {"type": "list", "optional": true, "elem": {"type": "string"}}}},
		"frame": {"type": "list", "required": true, "min_items": 1, "max_items": 1, "block": {
			"steel": {"type": "bool", "optional": true, "computed": true},
			"bolt": {"type": "set", "optional": true, "block": {"gauge": {"type": "float", "required": true}}}}}}}`
	c, err := scenario.Decode([]byte(want))
	if err != nil {
		t.Fatal(err)
	}
	resources, _, err := dump.Load([]string{shop}, []string{"*shelf"}, both)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(c.Schema.String(), resources[0].Schema.String()); diff != "" {
		t.Error(diff)
	}
}

func TestTheEncodingChangesNothing(t *testing.T) {
	plain, err := os.ReadFile(shop)
	if err != nil {
		t.Fatal(err)
	}
	windows := bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := load(t, shop)
	for name, data := range map[string][]byte{"CRLF": windows, "BOM": append([]byte("\ufeff"), plain...), "UTF-16": wide} {
		got, _ := load(t, write(t, data))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAFileThatIsNoDumpSaysWhy(t *testing.T) {
	const start = `{"format_version": "1.0", "provider_schemas": {"p": `
	for text, cause := range map[string]string{
		``:                             "line 1, column 1: unexpected EOF",
		`[]`:                           "the whole file: wrong type",
		"{\n \"provider_schemas\": 1}": "line 2, column 22: /provider_schemas: wrong type",
		`{"version": 1}`:               "format version is missing",
		`{"format_version": "9.0"}`:    "unsupported provider schema format version",
		start + `null}}`:               "no resource",
		start + `{"resource_schemas": {"r": {"block": {"attributes": {"a": {"type": ["object", {}, ["b"]]}}}}}}}}`: "undeclared attribute",
	} {
		if _, _, err := dump.Load([]string{write(t, []byte(text))}, nil, both); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}
