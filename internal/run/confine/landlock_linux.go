package confine

import (
	"fmt"
	"net/netip"
	"os"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

// lockIn leaves this process its home, the program, the system's files, and connections to the refuser's port. It needs
// no namespace, but Linux 6.7, where Landlock first has rules for TCP.
func lockIn(dir Dir, program, refuser string) error {
	rules := []landlock.Rule{
		landlock.RWDirs(dir.home()), landlock.RWFiles("/dev/null"),
		landlock.ConnectTCP(netip.MustParseAddrPort(refuser).Port()), landlock.BindTCP(0),
	}
	for _, path := range append(systemFiles, program) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	// The second adds what later kernels have, such as that no signal reaches another process.
	for _, config := range []landlock.Config{landlock.V4, landlock.V9.BestEffort()} {
		if err := config.Restrict(rules...); err != nil {
			return err
		}
	}
	for _, calls := range beyondLandlock {
		calls.Action = seccomp.ActionErrno
		policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{calls}}
		if err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: policy}); err != nil {
			return fmt.Errorf("seccomp: %w", err)
		}
	}
	return nil
}

// beyondLandlock holds the system calls that would get past it.
var beyondLandlock = []seccomp.SyscallGroup{
	{Names: []string{"io_uring_setup", "fchmodat", "fchownat", "utimensat"}},
	// Only TCP and Unix streams are left: no UDP, raw sockets or multipath TCP.
	when("socket", is(0, seccomp.NotEqual, unix.AF_UNIX), is(0, seccomp.NotEqual, unix.AF_INET)),
	when("socket", is(1, seccomp.BitsSet, 0xf&^unix.SOCK_STREAM)),
	when("socket", is(2, seccomp.NotEqual, 0), is(2, seccomp.NotEqual, unix.IPPROTO_TCP)),
	// A program may serve on a Unix socket, but not call one, such as Docker's. A filter sees only an address's length.
	when("connect", is(2, seccomp.NotEqual, unix.SizeofSockaddrInet4)),
	// TCP Fast Open connects without that call.
	when("sendto", is(3, seccomp.BitsSet, unix.MSG_FASTOPEN)),
	when("sendmsg", is(2, seccomp.BitsSet, unix.MSG_FASTOPEN)),
	when("sendmmsg", is(3, seccomp.BitsSet, unix.MSG_FASTOPEN)),
}

func when(call string, all ...seccomp.Condition) seccomp.SyscallGroup {
	return seccomp.SyscallGroup{NamesWithCondtions: []seccomp.NameWithConditions{{Name: call, Conditions: all}}}
}

func is(argument uint32, operation seccomp.Operation, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: operation, Value: value}
}
