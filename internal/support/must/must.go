// Package must ends a test at an error.
package must

import "testing"

// Get takes the results of a call, as in must.Get(os.ReadFile(name))(t). Go lets no other argument stand beside them.
func Get[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}
