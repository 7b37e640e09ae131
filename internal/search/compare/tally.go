package compare

import (
	"sync"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
)

// A Tally counts cases for all the pairs of one comparison. The zero value is ready.
type Tally struct {
	mu sync.Mutex
	// differences counts the cases that show each symptom, and inBase and inHead those that hit each finding.
	differences    map[symptom]int
	inBase, inHead map[string]int
	// touched holds the findings that some difference belongs to.
	touched map[string]int
	// upgrades counts the cases that went on from the base's state.
	upgrades int
}

type symptom struct{ kind, property, symptom string }

func symptomOf(h campaign.Hit) symptom {
	return symptom{h.Kind, h.Violation.Property, h.Violation.Symptom}
}

func (t *Tally) has(h campaign.Hit) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.differences[symptomOf(h)] > 0
}

func (t *Tally) add(base, head worker.Outcome, hits []campaign.Hit, upgraded bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var symptoms []symptom
	var findings []string
	for _, h := range hits {
		symptoms, findings = append(symptoms, symptomOf(h)), append(findings, h.Violation.Finding)
	}
	t.differences, t.touched = countOnce(t.differences, symptoms), countOnce(t.touched, findings)
	t.inBase, t.inHead = countOnce(t.inBase, base.Known()), countOnce(t.inHead, append(head.Known(), remaining(base, head)...))
	if upgraded {
		t.upgrades++
	}
}

func countOnce[K comparable](counts map[K]int, keys []K) map[K]int {
	if counts == nil {
		counts = map[K]int{}
	}
	seen := map[K]bool{}
	for _, key := range keys {
		if !seen[key] {
			seen[key] = true
			counts[key]++
		}
	}
	return counts
}
