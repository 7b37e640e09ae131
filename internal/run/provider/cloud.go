package provider

import (
	"fmt"
	"maps"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Cloud holds a provider's objects in memory. The zero value is an empty cloud.
type Cloud struct {
	mu      sync.Mutex
	objects map[string]scenario.Value
	made    int
}

// Create stores a new object and returns its id.
func (c *Cloud) Create(object scenario.Value) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.objects == nil {
		c.objects = map[string]scenario.Value{}
	}
	c.made++
	c.objects[objectID(c.made)] = object
	return objectID(c.made)
}

// Newest returns the id of the object made last, whether or not it is still there.
func (c *Cloud) Newest() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return objectID(c.made)
}

func objectID(n int) string { return fmt.Sprintf("id-%d", n) }

// Get returns an object, or null.
func (c *Cloud) Get(id string) scenario.Value {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.objects[id]
}

// Update replaces an object, if it exists.
func (c *Cloud) Update(id string, object scenario.Value) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, exists := c.objects[id]; exists {
		c.objects[id] = object
	}
}

// Delete removes an object, if it exists.
func (c *Cloud) Delete(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.objects, id)
}

// Reset empties the cloud and starts its ids again.
func (c *Cloud) Reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.objects, c.made = nil, 0
}

// Snapshot returns every object, by id.
func (c *Cloud) Snapshot() scenario.Value {
	c.mu.Lock()
	defer c.mu.Unlock()
	return scenario.Map(maps.Clone(c.objects))
}
