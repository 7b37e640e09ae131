package main

import (
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/scripttest"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/stub"
)

func TestMain(m *testing.M) {
	testscript.Main(m, stub.Programs(map[string]func(){"bridgefuzz": main, "mortal-replayer": mortalReplayer, shop: serveShop}))
}

func TestScripts(t *testing.T) {
	old, _ := exec.LookPath(stub.Old) // TestMain has put them there
	next, _ := exec.LookPath(stub.New)
	bridged, _ := exec.LookPath(stub.Bridged)
	scripttest.Run(t, "BRIDGED="+bridged, "STUB="+old, "NEXT_STUB="+next)
}
