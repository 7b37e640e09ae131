package frozen_test

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/explain/frozen"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestTheFactsAreThoseReleased(t *testing.T) {
	const released = "c0159ab4913e056e"
	hash := sha256.New()
	for field := range reflect.TypeFor[trace.Facts]().Fields() {
		_, _ = fmt.Fprintln(hash, field.Name, field.Tag.Get("expr"))
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != released {
		t.Errorf("the names of the facts have the digest %s; none may be added, renamed or removed", got)
	}
}

func TestEveryBuiltInConditionCompiles(t *testing.T) {
	for _, c := range frozen.Builtin() {
		if err := c.Compile(); err != nil {
			t.Errorf("%s: %v", c.ID, err)
		}
	}
}
