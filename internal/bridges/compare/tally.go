package compare

import (
	"sync"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
)

// A Tally counts cases for all the pairs of one comparison. The zero value is ready. Read it once they have stopped.
type Tally struct {
	mu sync.Mutex
	// Differences counts the cases that show each symptom, and InBase and InHead those that hit each finding.
	Differences    map[Symptom]int
	InBase, InHead map[string]int
	// Touched holds the findings that some difference belongs to.
	Touched map[string]int
	// Upgrades counts the cases that went on from the base's state.
	Upgrades int
}

// A Symptom is one of a kind of difference.
type Symptom struct{ Kind, Property, Name string }

// SymptomOf returns a hit's.
func SymptomOf(h campaign.Hit) Symptom {
	return Symptom{h.Kind, h.Violation.Property, h.Violation.Symptom}
}

func (t *Tally) has(h campaign.Hit) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.Differences[SymptomOf(h)] > 0
}

func (t *Tally) add(base, head campaign.Outcome, hits []campaign.Hit, upgraded bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var symptoms []Symptom
	var findings []string
	for _, h := range hits {
		symptoms, findings = append(symptoms, SymptomOf(h)), append(findings, h.Violation.Finding)
	}
	t.Differences, t.Touched = countOnce(t.Differences, symptoms), countOnce(t.Touched, findings)
	t.InBase, t.InHead = countOnce(t.InBase, base.Known()), countOnce(t.InHead, append(head.Known(), remaining(base, head)...))
	if upgraded {
		t.Upgrades++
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
