package play

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Both SDKs validate the fields in the order of a Go map. The wording of a violation, its key and its verdict read these texts.
func TestARefusalHasEveryReasonInOneOrder(t *testing.T) {
	want := strings.Split("abcdefghijkl", "")
	var fields, values []string
	for _, name := range want {
		fields = append(fields, fmt.Sprintf(`%q: {"type": "string", "optional": true, "conflicts_with": ["z"]}`, name))
		values = append(values, fmt.Sprintf(`%q: "x"`, name))
	}
	named := regexp.MustCompile(`"([a-l])"`)
	for _, sdk := range []scenario.SDK{scenario.SDKv2, scenario.Framework} {
		c, err := scenario.Decode(fmt.Appendf(nil, `{"version": 1, "sdk": %q, "schema": {%s, "z": {"type": "string", "optional": true}},
			"steps": [{"op": "apply", "config": {}}, {"op": "plan", "config": {%s, "z": "x"}}]}`,
			sdk, strings.Join(fields, ", "), strings.Join(values, ", ")))
		if err != nil {
			t.Fatal(err)
		}
		steps, err := Tools{Extras: StepsOnly}.Case(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		for tool, refusal := range map[string]string{"Terraform": steps[1].Terraform.Error, "Pulumi": steps[1].Pulumi.Error} {
			var got []string
			for _, quoted := range named.FindAllStringSubmatch(refusal, -1) {
				got = append(got, quoted[1])
			}
			if !slices.Equal(got, want) {
				t.Errorf("on %s, %s names %v:\n%s", sdk, tool, got, refusal)
			}
		}
	}
}
