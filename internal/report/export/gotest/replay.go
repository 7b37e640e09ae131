package gotest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// writeReplay writes the body of a test that starts the bridge in process, and sends it the request.
func (x *exchange) writeReplay(s *source) error {
	_, writes := x.call.Returned[provider.Current]
	mergesMaps := func(f *scenario.Field) bool { return s.SDK == scenario.SDKv2 && f.Type == scenario.TypeMap }
	hasHook := func(f *scenario.Field) bool {
		return f.Pulumi.DefaultFrom == scenario.FromPreCheck || f.Pulumi.Formerly != "" || f.Pulumi.ZeroOutput
	}
	switch {
	case edit.Declares(s.Schema, hasHook):
		return inexpressible("its provider has no PreCheckCallback, TransformFromState or TransformOutputs")
	case s.Identity != scenario.StringID:
		return inexpressible("its provider's id is always a string")
	case x.Steps[x.call.Step].Fails != "" && (x.call.Method == "Create" || x.call.Method == "Update"):
		return inexpressible("its provider's writes never fail")
	case s.SDK == scenario.Framework && strings.Contains(x.want.String(), stock.Rejection):
		return inexpressible("its provider's validator has other words than the case's")
	case holdsDecomposedDynamic(s.Schema, x.call.Returned[provider.Current]):
		return inexpressible("its provider returns a dynamic value only with composed text")
	case s.Minor:
		return inexpressible("a minor release needs the history that auto-aliasing keeps of the one before")
	case s.PrivateData && writes && x.call.Method != "Read":
		return inexpressible("its provider does not write private data")
	case edit.Declares(s.Schema, func(f *scenario.Field) bool { return f.IsMirror() && !provider.IsCopy(f) && !mergesMaps(f) }):
		return inexpressible("its provider has a mirror of several sources or of a setting only as an SDKv2 map")
	}
	x.writeServer(s)
	if configure := x.call.Configure; s.Settings != nil && !configure.IsNull() {
		writeCall(s, "Configure", configure, anything)
	} else if !configure.IsNull() {
		s.line("_, err %s= server.Configure(ctx, &pulumirpc.ConfigureRequest{AcceptSecrets: true})", only(!s.usesFrameworkBridge(), ":"))
		s.line("require.NoError(t, err)\n")
	}
	request := x.call.Request.Without("name").Without("type") // the URN has them
	if !s.Dynamic && !edit.Declares(s.Schema, func(f *scenario.Field) bool { return f.Pulumi.AutoName }) {
		request = request.Without("randomSeed")
	}
	if x.want.IsNull() {
		x.claim.write(s, request)
	} else {
		writeCall(s, x.call.Method, request, x.want)
	}
	return nil
}

func writeCall(s *source, method string, request, response scenario.Value) {
	s.line("replay.Replay(t, server, %s)", jsonLiteral(1, scenario.Map(map[string]scenario.Value{
		"method": scenario.String("/pulumirpc.ResourceProvider/" + method), "request": request, "response": response,
	})))
}

func (c claim) write(s *source, request scenario.Value) {
	s.line("var request pulumirpc.DiffRequest\ntext := %s", jsonLiteral(1, request))
	s.line("require.NoError(t, protojson.Unmarshal([]byte(text), &request))\ndiff, err := server.Diff(ctx, &request)\nrequire.NoError(t, err)")
	if c.action == scenario.NoOp {
		s.line("assert.Equal(t, pulumirpc.DiffResponse_DIFF_NONE, diff.Changes)")
	} else if c.action != "" {
		s.line(`assert.Equal(t, pulumirpc.DiffResponse_DIFF_SOME, diff.Changes)
			replaces := len(diff.Replaces) > 0
			for _, entry := range diff.DetailedDiff {
				replaces = replaces || strings.HasSuffix(entry.Kind.String(), "_REPLACE")
			}
			assert.%s(t, replaces, "the action should be: %s")`, capital(fmt.Sprint(c.action == scenario.Replace)), c.action)
	}
	if c.deleteFirst != nil {
		s.line("assert.%s(t, diff.DeleteBeforeReplace)", capital(fmt.Sprint(*c.deleteFirst)))
	}
	if c.kinds != nil {
		s.line("detailedDiff := map[string]string{}\nfor key, entry := range diff.DetailedDiff {\ndetailedDiff[key] = entry.Kind.String()\n}")
		c.writeKinds(s, "map[string]string", func(kind scenario.DiffKind) string { return quote(string(kind)) })
	}
}

// writeKinds asserts the claim of the variable detailedDiff, given its type and the way in which it spells a kind.
func (c claim) writeKinds(s *source, typ string, spell func(scenario.DiffKind) string) {
	items := keyed(slices.Sorted(maps.Keys(c.kinds)), func(key string) string { return spell(c.kinds[key]) })
	switch {
	case c.wrong:
		s.line("// No fix is known yet, so this says only what is wrong. Put the right entries in its place.")
		s.line("assert.NotEmpty(t, detailedDiff)%s", only(items != nil, "\nassert.NotEqual(t, "+composite(typ, items...)+", detailedDiff)"))
	case items == nil:
		s.line("assert.Empty(t, detailedDiff)")
	default:
		s.line("assert.Equal(t, %s, detailedDiff)", composite(typ, items...))
	}
}
