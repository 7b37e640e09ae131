package scenario

import (
	"bytes"
	"encoding/binary"
	"io"
)

// GobEncode lets a value, and so a trace, pass between two processes of one build. The encoding may change.
func (v Value) GobEncode() ([]byte, error) { return v.appendTo(nil), nil }

func (v Value) appendTo(data []byte) []byte {
	head := byte(v.kind) << 2
	if v.asset {
		head += 2
	}
	if v.secret {
		head++
	}
	data = binary.AppendUvarint(append(data, head), uint64(len(v.text)+v.Len()))
	for _, e := range v.elems {
		data = e.appendTo(data)
	}
	for key, e := range v.entries {
		data = e.appendTo(String(key).appendTo(data))
	}
	return append(data, v.text...)
}

// GobDecode is the inverse of GobEncode.
func (v *Value) GobDecode(data []byte) error { return v.readFrom(bytes.NewBuffer(data)) }

func (v *Value) readFrom(data *bytes.Buffer) error {
	head, _ := data.ReadByte() // the next read fails too
	size, err := binary.ReadUvarint(data)
	if err != nil || size > uint64(data.Len()) {
		return io.ErrUnexpectedEOF
	}
	if *v = (Value{kind: Kind(head >> 2), asset: head&2 == 2, secret: head&1 == 1}); v.IsKeyed() {
		v.entries = make(map[string]Value, size)
	} else if !v.IsSequence() {
		v.text, size = string(data.Next(int(size))), 0
	}
	for ; size > 0 && err == nil; size-- {
		var first, entry Value
		if err = first.readFrom(data); v.IsSequence() {
			v.elems = append(v.elems, first)
		} else if err == nil {
			err = entry.readFrom(data)
			v.entries[first.text] = entry
		}
	}
	return err
}
