package child

import (
	"os"
	"syscall"
)

// steadyMonitor is a GODEBUG setting. Each time that an idle process wakes, the runtime's monitor thread polls some sixty
// times in quick succession, which costs a search a twentieth of its time. With a trace due, however far off, that
// thread keeps to its slowest pace.
const steadyMonitor = "memprofilerate=0,schedtrace=2000000000"

// pollableInput returns standard input as a file whose reader gives up the only processor at once, and does not wait
// for the monitor to take it. The programs that this process starts do not get steadyMonitor from it.
func pollableInput() (*os.File, error) {
	if os.Getenv("GODEBUG") == steadyMonitor {
		if err := os.Unsetenv("GODEBUG"); err != nil {
			return nil, err
		}
	}
	err := syscall.SetNonblock(syscall.Stdin, true)
	return os.NewFile(uintptr(syscall.Stdin), os.Stdin.Name()), err
}
