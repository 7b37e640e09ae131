package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"selfcheck": main}) }

func TestScripts(t *testing.T) { scripttest.RunAlone(t) }
