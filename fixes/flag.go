package fixes

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
)

// A Flag keeps a fix, or the risky part of it, off until a user of the bridge opts in.
type Flag struct {
	// Variable is the environment variable that turns it on, with a value such as "true".
	Variable string
	// Case is the file, below corpus/, that shows why the fix cannot be on for everyone.
	Case string
	// Reason says so in whole sentences.
	Reason string
}

// OptedOut returns the switch that turns a fix's flag off in the mended bridge, where every flag is otherwise on.
func OptedOut(id string) string { return id + "@opted-out" }

// addFlag gives the fix its flag, and the function that its code asks.
func (f *Fix) addFlag(cited, comment string) error {
	reason := strings.Join(strings.Fields(comment), " ")
	if f.Flag != nil || path.Ext(cited) != ".json" || reason == "" {
		return errors.New("want one " + directivePrefix + "flag CASE.json in a fix, below a comment that gives the reason")
	}
	name := strings.ReplaceAll(f.ID, "-", "_")
	f.Flag = &Flag{Variable: "PULUMI_TF_BRIDGE_FIX_" + strings.ToUpper(name), Case: cited, Reason: reason}
	words := strings.Split(f.ID, "-")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	function := strings.Join(words, "")
	f.files = append(f.files, &file{
		path:     "pkg/internal/optin/" + name + ".go",
		added:    fmt.Appendf(nil, plainFlag, function, strings.ReplaceAll(strings.TrimSpace(comment), "\n", "\n// "), f.Flag.Variable),
		switched: fmt.Appendf(nil, switchedFlag, path.Join(gocmd.Bridge, SwitchPackage), function, SwitchPackage, OptedOut(f.ID)),
	})
	return nil
}

const plainFlag = `package optin

import (
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/common/util/cmdutil"
)

// %[1]s reports whether the user has opted in to this fix.
// %[2]s
func %[1]s() bool {
	return cmdutil.IsTruthy(os.Getenv(%[3]q))
}
`

const switchedFlag = `package optin

import %q

func %s() bool { return !%s.On(%q) }
`
