package child

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"time"
)

// partingTime is how long a process has for its last reply, once its input is closed.
const partingTime = time.Second

// Serve is the other side of a Process. It answers requests until standard input ends, which it does however
// the asking process ends. It ends its own process if that runs out of memory.
func Serve[Request, Reply any](answer func(context.Context, Request) Reply) error {
	go exitBeyond(HeapLimit)
	input, err := pollableInput()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	requests, replies := gob.NewDecoder(input), gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr                              // a print in the code under test must not get among the replies
	if err := replies.Encode(new(Reply)); err != nil { // ready
		return err
	}
	// Requests come one at a time. Each is answered on a goroutine, so that the end of the input is
	// seen even while the bridge hangs.
	idle := make(chan error, 1)
	idle <- nil
	for {
		var r Request
		if err := requests.Decode(&r); err != nil {
			cancel()
			select {
			case <-idle:
			case <-time.After(partingTime):
			}
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		if err := <-idle; err != nil {
			return err
		}
		go func() { idle <- replies.Encode(answer(ctx, r)) }()
	}
}
