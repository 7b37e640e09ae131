package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
)

const (
	// shrinkLimit is far beyond what a shrink needs, unless each attempt hangs.
	shrinkLimit = time.Minute
	// partingTime is how long a worker has for its last reply, once its input is closed.
	partingTime = time.Second
)

// Serve is the process's side of a Worker. It answers requests until the input ends, which it does
// however the Worker's own process ends.
func Serve(in io.Reader, out io.Writer, known *corpus.Corpus) error {
	go exitBeyond(heapLimit)
	return serve(in, out, jobs{known}.do)
}

func serve(in io.Reader, out io.Writer, answer func(context.Context, request) reply) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	requests, replies := gob.NewDecoder(in), gob.NewEncoder(out)
	if err := replies.Encode(reply{}); err != nil { // ready
		return err
	}
	// Requests come one at a time. Each is answered on a goroutine, so that the end of the input is
	// seen even while the bridge hangs.
	idle := make(chan error, 1)
	idle <- nil
	for {
		var r request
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
