package triage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/bridgefuzz/bridgefuzz/internal/support/textfile"
)

// A document is one JSON value of a file.
type document struct {
	json.RawMessage
	line int
}

// documents returns those of a file, in which people also paste arrays of them, commas and other lines. It names each
// stretch that it passes over, and never its text, which may be secret.
func documents(name string) (all []document, gaps []string, err error) {
	text, err := textfile.Read(name, MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	for line, rest := 1, text; ; {
		start := bytes.TrimLeft(rest, " \t\r\n,[]")
		if line += bytes.Count(rest[:len(rest)-len(start)], []byte("\n")); len(start) == 0 {
			return all, gaps, nil
		}
		var raw json.RawMessage
		err := json.NewDecoder(bytes.NewReader(start)).Decode(&raw)
		end := len(raw)
		switch syntax, ok := errors.AsType[*json.SyntaxError](err); {
		case err == nil && start[0] == '{':
			all = append(all, document{raw, line})
		case errors.Is(err, io.ErrUnexpectedEOF):
			return all, append(gaps, fmt.Sprintf("%s is cut off in the entry that starts on line %d", name, line)), nil
		default:
			if end = bytes.Index(start, []byte("\n{")); end < 0 {
				end = len(start)
			}
			at := line
			if ok {
				at += bytes.Count(start[:min(int(syntax.Offset), end)], []byte("\n"))
			}
			if !bytes.HasPrefix(start, []byte("```")) {
				gaps = append(gaps, fmt.Sprintf("%s has text that is cut off, or is no JSON, on line %d", name, at))
			}
		}
		line, rest = line+bytes.Count(start[:end], []byte("\n")), start[end:]
	}
}
