package stub

import (
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
)

func without() {
	denied := map[string]seccomp.SyscallGroup{
		"landlock": {Names: []string{"landlock_create_ruleset"}},
		"namespaces": {NamesWithCondtions: []seccomp.NameWithConditions{
			{Name: "clone", Conditions: []seccomp.Condition{{Operation: seccomp.BitsSet, Value: syscall.CLONE_NEWUSER}}},
		}},
	}
	program, err := exec.LookPath(os.Args[2])
	for name := range strings.SplitSeq(os.Args[1], ",") {
		if calls := denied[name]; err == nil {
			calls.Action = seccomp.ActionErrno
			policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{calls}}
			err = seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: policy})
		}
	}
	if err == nil {
		err = syscall.Exec(program, os.Args[2:], os.Environ())
	}
	log.New(os.Stderr, "", 0).Fatal(err)
}
