package effort_test

import (
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
)

// A stopped process gets no CPU, as on the busiest of machines.
func TestTheClockStandsStillWhileTheProcessWaitsForItsTurn(t *testing.T) {
	testflag.Long(t)
	busy := exec.Command("sh", "-c", `kill -STOP "$0"; sleep 2; kill -CONT "$0"`, strconv.Itoa(os.Getpid()))
	start, watch := time.Now(), effort.Start()
	if err := busy.Run(); err != nil {
		t.Fatal(err)
	}
	if counted, passed := watch.Elapsed(), time.Since(start); counted > passed/2 {
		t.Errorf("it counted %s of %s", counted, passed)
	}
}

func TestALimitEndsBothALoopAndADeadlock(*testing.T) {
	for _, spins := range []bool{true, false} {
		over := make(chan struct{})
		effort.Start().AfterFunc(150*time.Millisecond, func() { close(over) })
		for spins {
			select {
			case <-over:
				spins = false
			default:
			}
		}
		<-over // or the test runs out of time
	}
}

func TestWaitingForAnotherProcessIsNoDeadlock(t *testing.T) {
	watch := effort.Start()
	done := effort.Waiting()
	time.Sleep(600 * time.Millisecond)
	if done(); watch.Elapsed() > 300*time.Millisecond {
		t.Errorf("it counted %s", watch.Elapsed())
	}
}
