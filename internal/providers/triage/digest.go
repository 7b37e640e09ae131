package triage

import "fmt"

// A Digest admits to detail the first verdict of each kind, and only a few for each answer. The zero value is ready.
type Digest struct {
	seen   map[string]bool
	counts map[Answer]int
}

// mostDetailed keeps a whole stack's answer within one comment, and its minimal cases within half a minute.
const mostDetailed = 4

// admits is true of every verdict for a nil digest.
func (d *Digest) admits(v Verdict) bool {
	if d == nil {
		return true
	} else if d.seen == nil {
		d.seen, d.counts = map[string]bool{}, map[Answer]int{}
	}
	var faults []string
	if v.Result != nil {
		for _, violation := range v.Result.Violations {
			faults = append(faults, violation.Symptom, violation.Finding)
		}
	}
	kind := fmt.Sprint(v.URN.Type(), v.Answer, v.Doubt, v.Reasons, faults)
	if v.Quiet() || d.seen[kind] || d.counts[v.Answer] == mostDetailed {
		return false
	}
	d.seen[kind] = true
	d.counts[v.Answer]++
	return true
}
