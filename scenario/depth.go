package scenario

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

// maxJSONDepth leaves room for MaxDepth levels of blocks, each wrapped in $secret.
const maxJSONDepth = 4*MaxDepth + 16

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels of blocks", MaxDepth)

// A level is an open object or array of a case's text.
type level struct {
	// holdsFields marks a schema or a block, and isField one of their fields.
	holdsFields, isField bool
	blocks               int
}

// checkDepth refuses a case that is nested too deep. It builds nothing, so it takes a fraction of the time that
// reading does, and leaves any other error to that.
func checkDepth(data []byte) error {
	const stepDepth = 3
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	open, key := []level{{}}, jsontext.Value(nil)
	for {
		kind := dec.PeekKind()
		if kind != '{' && kind != '[' && kind != '}' && kind != ']' {
			text, err := dec.ReadValue()
			if err != nil {
				return nil // the end of the text, or an error for ParseJSON
			}
			key = append(key[:0], text[:min(len(text), len(`"attributes"`))]...)
			continue
		}
		if _, err := dec.ReadToken(); err != nil {
			return nil
		}
		if kind == '}' || kind == ']' {
			open = open[:len(open)-1]
			continue
		}
		outer := open[len(open)-1]
		inner := level{blocks: outer.blocks, isField: outer.holdsFields || outer.isField && string(key) == `"elem"`}
		if outer.isField && (string(key) == `"block"` || string(key) == `"attributes"`) {
			inner.holdsFields, inner.blocks = true, outer.blocks+1
		} else if depth := len(open) - 1; !outer.holdsFields && !outer.isField && (depth == 1 || depth == stepDepth) {
			inner.holdsFields = string(key) == `"schema"`
		}
		if open = append(open, inner); inner.blocks > MaxDepth || dec.StackDepth() > maxJSONDepth {
			return located(data, dec.InputOffset(), dec.StackPointer(), errTooDeep)
		}
	}
}
