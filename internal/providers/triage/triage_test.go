package triage

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestFindsTheResourceOfAType(t *testing.T) {
	triager := Triager{Resources: Resources{}}
	for name, field := range map[string]string{
		"aws_vpc": "cidr", "aws_default_vpc": "cidr", "aws_instance": "ami", "aws_db_instance": "engine",
		"aws_lambda_permission": "function_name", "google_project_iam_member": "member", "google_folder_iam_member": "member",
		"google_iap_web_iam_member": "member", "google_service_account": "account_id", "google_project_service": "service",
	} {
		schema := scenario.Schema{field: {Type: scenario.TypeString, Required: true}}
		triager.Resources[name] = func() (*draw.Subject, error) {
			return &draw.Subject{Resource: gen.Resource{Name: name, Schema: schema}}, nil
		}
	}
	for _, test := range []struct{ token, property, want string }{
		{"aws:ec2/vpc:Vpc", "cidr", "aws_vpc"},
		{"aws:ec2/defaultVpc:DefaultVpc", "cidr", "aws_default_vpc"},
		{"aws:ec2/instance:Instance", "ami", "aws_instance"},
		{"aws:rds/instance:Instance", "engine", "aws_db_instance"},
		{"aws:lambda/permission:Permission", "function", "aws_lambda_permission"},
		{"gcp:projects/iAMMember:IAMMember", "member", "google_project_iam_member"},
		{"gcp:serviceaccount/account:Account", "accountId", "google_service_account"},
		{"gcp:betaonly/iAMMember:IAMMember", "member", ""},
		{"gcp:servicedirectory/service:Service", "namespace", ""},
	} {
		inputs := scenario.Map(nil).With(test.property, scenario.String("a"))
		s := Record{Question: bridged.Question{URN: resource.NewURN("a", "b", "", tokens.Type(test.token), "c"), Inputs: inputs}}
		subject, _, err := triager.find(s)
		if err != nil && test.want != "" || err == nil && (subject.Name != test.want || len(triager.namesOf(subject, s).lost()) > 0) {
			t.Errorf("%s: got %v and %v, want %q with a field for %s", test.token, subject, err, test.want, test.property)
		}
	}
}

func TestReadsInputsAsPeopleWriteThem(t *testing.T) {
	const want = `{"day": "2024-01-01", "list": [1, true, "2"], "script": "a\n"}`
	const yaml = "day: 2024-01-01\nlist: [1, True, '2']\nscript: |\n  a\n"
	for text, outcome := range map[string]string{
		want: want, yaml: want, "\ufeff" + strings.ReplaceAll(yaml, "\n", "\r\n"): want,
		"Mine:\r\n```json\r\n" + want + "\r\n```\r\nThanks": want, "~~~\n" + yaml + "~~~\n": want,
		"Code:\n\n```yaml\n" + yaml + "```\n":  want,
		"note: |\n  ```\n  a: 1\n  ```\n":      `{"note": "` + "```\\na: 1\\n```\\n" + `"}`,
		"```\na: 1\n```\n```\na: 2\n```\n":     "2 fenced blocks",
		"Mine\n```\nhidden: 1\nhidden: 2\n```": "bad YAML line 4",
		"{\"a\": hidden}":                      "line 1, column",
		"- hidden":                             "want an object",
		"":                                     "want an object",
	} {
		name := filepath.Join(t.TempDir(), "inputs")
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := ReadInputs(name)
		if wanted, isError := scenario.ParseJSON([]byte(outcome)); isError == nil && (err != nil || !got.Equal(wanted)) {
			t.Errorf("%q: got %s and %v, want %s", text, got, err, outcome)
		} else if isError != nil && (err == nil || !strings.Contains(err.Error(), outcome) || strings.Contains(err.Error(), "hidden")) {
			t.Errorf("%q: got %s and %v, want an error with %q", text, got, err, outcome)
		}
	}
}
