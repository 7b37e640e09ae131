package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"regexp"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// ParseJSON reads any JSON text as it stands: arrays become lists and objects become maps, and no
// key has a special meaning. Duplicate keys and invalid UTF-8 are errors, since both lose data.
func ParseJSON(data []byte) (Value, error) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(data))
	v, err := readJSON(dec)
	if err == nil {
		if _, err = dec.ReadToken(); errors.Is(err, io.EOF) {
			return v, nil
		} else if err == nil {
			err = errors.New("bad JSON: more text after the end")
		}
	}
	offset, pointer := dec.InputOffset(), dec.StackPointer()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, pointer = syntax.ByteOffset, syntax.JSONPointer
		err = fmt.Errorf("bad JSON: %w%s", syntax.Err, syntaxHint(data, min(int(offset), len(data))))
	} else if errors.Is(err, io.EOF) {
		err = errors.New("bad JSON: the text is empty")
	}
	return Value{}, located(data, offset, pointer, err)
}

func located(data []byte, offset int64, pointer jsontext.Pointer, err error) error {
	before := data[:min(int(offset), len(data))]
	line, column := bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n')
	return fmt.Errorf("%s (line %d, column %d): %w", pointerPlace(pointer), line, column, err)
}

var (
	yamlStart = regexp.MustCompile(`^(?:\s*#.*\n)*\s*(?:---|%YAML|[\w-]+:\s)`)
	comment   = regexp.MustCompile(`^[\s,]*(?://|/\*|#)`)
	closing   = regexp.MustCompile(`^[\s,]*[\]}]`)
)

// syntaxHint names what people write that looks like JSON and is not.
func syntaxHint(data []byte, offset int) string {
	before, rest := bytes.TrimSpace(data[:offset]), data[offset:]
	switch {
	case yamlStart.Match(data):
		return "; this looks like YAML, and a case must be JSON"
	case comment.Match(rest):
		return `; JSON has no comments, but a case can have a "note"`
	case closing.Match(rest) && (bytes.HasSuffix(before, []byte(",")) || rest[0] == ','):
		return "; JSON allows no trailing comma"
	default:
		return ""
	}
}

func readJSON(dec *jsontext.Decoder) (Value, error) {
	token, err := dec.ReadToken()
	if err != nil {
		return Value{}, err
	}
	if dec.StackDepth() > maxJSONDepth {
		return Value{}, errTooDeep
	}
	switch token.Kind() {
	case 't', 'f':
		return Bool(token.Bool()), nil
	case '"':
		return String(token.String()), nil
	case '0':
		return parseNumber(token.String())
	case '[':
		return readArray(dec)
	case '{':
		return readObject(dec)
	default:
		return Value{}, nil
	}
}

func readArray(dec *jsontext.Decoder) (Value, error) {
	var elems []Value
	for dec.PeekKind() != ']' {
		e, err := readJSON(dec)
		if err != nil {
			return Value{}, err
		}
		elems = append(elems, e)
	}
	_, err := dec.ReadToken()
	return List(elems...), err
}

func readObject(dec *jsontext.Decoder) (Value, error) {
	entries := map[string]Value{}
	for dec.PeekKind() != '}' {
		token, err := dec.ReadToken()
		if err != nil {
			return Value{}, err
		}
		key := token.String()
		if entries[key], err = readJSON(dec); err != nil {
			return Value{}, err
		}
	}
	_, err := dec.ReadToken()
	return Map(entries), err
}

func parseNumber(literal string) (Value, error) {
	// Terraform computes with 512 bits, which hold any number of this length exactly as written.
	const precision, maxLength = 512, 150
	if n, err := strconv.ParseInt(literal, 10, 64); err == nil {
		return Int(n), nil // the same, a hundred times faster
	}
	if len(literal) > maxLength {
		return Value{}, fmt.Errorf("a number can have at most %d characters", maxLength)
	}
	x, _, err := big.ParseFloat(literal, 10, precision, big.ToNearestEven)
	if err == nil {
		if rounded, _ := x.Float64(); !math.IsInf(rounded, 0) && (rounded != 0 || x.Sign() == 0) {
			return Number(x), nil
		}
	}
	return Value{}, errors.New("the number is out of range")
}

func quote(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s) // invalid UTF-8 is reported, but still written as U+FFFD
	return string(quoted)
}
