package child

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"time"
)

// partingTime is how long a process has for its last reply, once its input is closed.
const partingTime = time.Second

// Serve is the other side of a Process. It answers requests until the input ends, which it does however
// the asking process ends. It ends its own process if that runs out of memory.
func Serve[Request, Reply any](in io.Reader, out io.Writer, answer func(context.Context, Request) Reply) error {
	go exitBeyond(HeapLimit)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	requests, replies := gob.NewDecoder(in), gob.NewEncoder(out)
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
