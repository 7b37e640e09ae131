package scenario

import "strings"

const lineWidth = 110

// A document is JSON waiting to be laid out in lines.
type document struct {
	label       string // `"key": `, in an object
	open, close string // a literal is all in open
	parts       []*document
	width       int // on one line, without the label
	expand      bool
}

func literal(json string) *document { return &document{open: json, width: len(json)} }
func object() *document             { return &document{open: "{", close: "}", width: 2} }
func array() *document              { return &document{open: "[", close: "]", width: 2} }

func (d *document) add(part *document) *document {
	d.parts = append(d.parts, part)
	d.width += len(part.label) + part.width + len(", ")
	return d
}

func (d *document) put(key string, part *document) *document {
	part.label = quote(key) + ": "
	return d.add(part)
}

// expanded gives each part a line of its own, even where they would fit on one.
func (d *document) expanded() *document {
	d.expand = true
	return d
}

func (d *document) line() string {
	var b strings.Builder
	d.writeLine(&b)
	return b.String()
}

func (d *document) lines() string {
	var b strings.Builder
	d.writeLines(&b, "")
	return b.String()
}

func (d *document) writeLine(b *strings.Builder) {
	b.WriteString(d.label + d.open)
	for i, part := range d.parts {
		if i > 0 {
			b.WriteString(", ")
		}
		part.writeLine(b)
	}
	b.WriteString(d.close)
}

func (d *document) writeLines(b *strings.Builder, indent string) {
	if len(d.parts) == 0 || !d.expand && len(indent)+len(d.label)+d.width <= lineWidth {
		d.writeLine(b)
		return
	}
	b.WriteString(d.label + d.open)
	for i, part := range d.parts {
		if i > 0 {
			b.WriteString(",")
		}
		b.WriteString("\n  " + indent)
		part.writeLines(b, indent+"  ")
	}
	b.WriteString("\n" + indent + d.close)
}
