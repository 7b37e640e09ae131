//go:build !linux

package confine

import (
	"errors"
	"syscall"
)

func askForNamespaces(*syscall.SysProcAttr) {}

func isolate(Dir, string) (string, error) { return "", errors.New("only Linux has namespaces") }

func unmount(Dir) error { return nil }

func lockIn(Dir, string, string) error { return errors.New("only Linux has Landlock") }
