package program

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestAnyTextStaysTextInHCL(t *testing.T) {
	schema := scenario.Schema{"tags": {Type: scenario.TypeMap, Optional: true}}
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"$", "%", "{", "}", "~", `"`, `\`, "\n", "for", "é", "\x00", "u0024"}))
	rapid.Check(t, func(t *rapid.T) {
		key, value := strings.Join(pieces.Draw(t, "key"), ""), strings.Join(pieces.Draw(t, "value"), "")
		want := scenario.Map(map[string]scenario.Value{key: scenario.String(value)})
		module := HCL(schema, scenario.Object(map[string]scenario.Value{"tags": want}), nil)

		file, problems := hclsyntax.ParseConfig(module, "main.tf", hcl.InitialPos)
		if problems.HasErrors() {
			t.Fatalf("%v in\n%s", problems, module)
		}
		got, problems := file.Body.(*hclsyntax.Body).Blocks[0].Body.Attributes["tags"].Expr.Value(nil)
		if problems.HasErrors() || !got.Type().HasAttribute(key) || got.GetAttr(key).AsString() != value {
			t.Fatalf("got %#v, %v from\n%s", got, problems, module)
		}
	})
}

func TestBothPrograms(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1,
		"schema": {
			"extra": {"type": "set", "optional": true, "block": {"id_of": {"type": "string", "required": true}}},
			"net_rule": {"type": "list", "optional": true, "max_items": 1, "block": {"port": {"type": "int", "optional": true}}},
			"tags": {"type": "map", "optional": true}},
		"steps": [{"op": "plan", "ignore_changes": ["net_rule[0].port"], "config": {
			"extra": {"$unknown": true}, "net_rule": [{"$secret": {"port": 80}}], "tags": {"fn::join": "${a}"}}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	step := c.Steps[0]
	if got := string(HCL(c.Schema, step.Config, step.IgnoreChanges)); got != wantHCL {
		t.Errorf("got\n%s\nwant\n%s", got, wantHCL)
	}
	if got, err := YAML(release.First(c).Shape(), step, ""); err != nil || string(got) != wantYAML {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, wantYAML)
	}
}

func TestFrameworkShapes(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "sdk": "framework",
		"schema": {
			"doc": {"type": "dynamic", "optional": true},
			"net": {"type": "object", "optional": true, "block": {"key_id": {"type": "int", "optional": true}}},
			"rule": {"type": "list", "optional": true, "max_items": 1, "attributes": {
				"for": {"type": "bool", "optional": true}, "key_id": {"type": "int", "optional": true}}}},
		"steps": [{"op": "plan", "config": {
			"doc": {"key_id": ["${a}", 1, null, {}]}, "net": {"key_id": 1}, "rule": [{"key_id": 2}]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	project, err := YAML(release.First(c).Shape(), c.Steps[0], "")
	if err != nil {
		t.Fatal(err)
	}
	for got, want := range map[string]string{
		string(HCL(c.Schema, c.Steps[0].Config, nil)): `{ doc = { "key_id" = ["$${a}", 1, null, {}] } ` +
			`net { key_id = 1 } rule = [{ "for" = null "key_id" = 2 }] }`,
		// A dynamic value keeps its keys, and only a list of blocks is flattened.
		string(project): `properties: "doc": "key_id": - "$${a}" - 1 - null - {} "net": "keyId": 1 "rules": - "keyId": 2`,
	} {
		if !strings.HasSuffix(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("got\n%s\nwant it to end with %s", got, want)
		}
	}
}

const wantHCL = `resource "terraform_data" "unknown" {
}
locals {
  unknown = jsondecode(terraform_data.unknown.id)
}
resource "fuzz_thing" "example" {
  dynamic "extra" {
    for_each = local.unknown
    iterator = each_block
    content {
      id_of = local.unknown
    }
  }
  net_rule {
    port = sensitive(80)
  }
  tags = {
    "fn::join" = "$${a}"
  }
  lifecycle {
    ignore_changes = [net_rule[0].port]
  }
}
`

const wantYAML = `name: bridgefuzz
runtime: yaml
variables:
  empty: ""
resources:
  example:
    type: fuzz:index/thing:Thing
    properties:
      "extras": ${unknown.value}
      "netRule":
        fn::secret:
          "port": 80
      "tags":
        "fn:${empty}:join": "$${a}"
    options:
      ignoreChanges:
        - "netRule.port"
  unknown:
    type: fuzz:index/unknown:Unknown
`

func TestTypeScript(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "language": "nodejs", "null_fields": true,
		"schema": {
			"body": {"type": "string", "optional": true, "pulumi": {"asset": true}},
			"net_rule": {"type": "list", "optional": true, "max_items": 1, "block": {"port": {"type": "int", "optional": true}}},
			"tags": {"type": "map", "optional": true}},
		"steps": [{"op": "plan", "ignore_changes": ["net_rule[0].port"], "replace_on_changes": ["tags"], "config": {
			"body": {"$asset": "a"}, "net_rule": [{"$secret": {}}], "tags": {"__proto__": "\"\u202e", "b": {"$unknown": true}}}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	const want = `import * as pulumi from "@pulumi/pulumi";
import * as sdk from "./sdk";

const unknown: any = new pulumi.CustomResource("fuzz:index/unknown:Unknown", "unknown", {value: undefined});
new sdk.Thing("example", {"body": new pulumi.asset.StringAsset("a"), "netRule": pulumi.secret({"port": null}), ` +
		`"tags": {["__proto__"]: "\"\u202e", "b": unknown.value}}, ` +
		`{"ignoreChanges": ["netRule.port"], "import": "id-1", "replaceOnChanges": ["tags"]});
`
	if got := string(TypeScript(release.First(c), c.Steps[0], "id-1")); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
