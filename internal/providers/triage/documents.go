package triage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/bridgefuzz/bridgefuzz/internal/support/textfile"
)

// A document is one JSON value of a file.
type document struct {
	json.RawMessage
	line int
}

var fence = regexp.MustCompile("^(```+|~~~+) *[\\w-]*\\s*$")

// documents returns those of a file, in which people also paste arrays of them, commas and other lines. It names each
// stretch that it passes over, and never its text, which may be secret.
func documents(name string) (all []document, gaps []string, err error) {
	text, err := textfile.Read(name, MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	inText := false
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
			all, inText = append(all, document{raw, line}), false
		case errors.Is(err, io.ErrUnexpectedEOF) && start[0] == '{':
			return all, append(gaps, fmt.Sprintf("%s is cut off in the entry that starts on line %d", name, line)), nil
		case start[0] == '{':
			if end = bytes.Index(start, []byte("\n{")); end < 0 {
				end = len(start)
			}
			if next := bytes.Index(start[:end], []byte("\n```")); next >= 0 {
				end = next
			}
			at := line
			if ok {
				at += bytes.Count(start[:min(int(syntax.Offset), end)], []byte("\n"))
			}
			gaps = append(gaps, fmt.Sprintf("%s has an entry that is cut off, or is no JSON, on line %d", name, at))
		default:
			first, _, _ := bytes.Cut(start, []byte("\n"))
			isText := !fence.Match(first)
			if isText && !inText {
				gaps = append(gaps, fmt.Sprintf("%s has text that is no JSON, from line %d", name, line))
			}
			end, inText = len(first), isText
		}
		line, rest = line+bytes.Count(start[:end], []byte("\n")), start[end:]
	}
}
