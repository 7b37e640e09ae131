package provider

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Cloud holds a provider's objects in memory. The zero value is an empty cloud.
type Cloud struct {
	// Watch, if not nil, is told each state that the resource's code returns: that of an upgrader under its schema version,
	// and any other under [Current]. It is null if the code fails, or finds no object.
	Watch func(version int, state scenario.Value)

	mu      sync.Mutex
	objects map[string]scenario.Value
	made    int
	// requests holds what the provider has been asked since they were last taken.
	requests []trace.Request
	lost     error
	fails    scenario.Interruption
}

// Interrupt has each create and update fail from now on, once it has changed the cloud. The empty value ends that.
func (c *Cloud) Interrupt(how scenario.Interruption) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fails = how
}

func (c *Cloud) interruption() scenario.Interruption {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.fails
}

// IsInterruption reports whether a tool's error is the one that Interrupt brings on.
func IsInterruption(err error) bool {
	return err != nil && strings.Contains(err.Error(), stock.Interruption)
}

// Current stands for the schema version of what a create, an update or a read returns.
const Current = -1

func (c *Cloud) returned(version int, state scenario.Value, err error) {
	if err != nil {
		state = scenario.Value{}
	}
	if c != nil && c.Watch != nil {
		c.Watch(version, state)
	}
}

// Create stores a new object and returns its id.
func (c *Cloud) Create(object scenario.Value) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.objects == nil {
		c.objects = map[string]scenario.Value{}
	}
	c.made++
	c.objects[scenario.ObjectID(c.made)] = object
	return scenario.ObjectID(c.made)
}

// Newest returns the id of the object made last, whether or not it is still there.
func (c *Cloud) Newest() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return scenario.ObjectID(c.made)
}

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

// Restore is the inverse of Snapshot.
func (c *Cloud) Restore(snapshot scenario.Value) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.objects, c.made = snapshot.Entries(), 0
	for left := len(c.objects); left > 0; {
		if c.made++; snapshot.Has(scenario.ObjectID(c.made)) {
			left--
		}
	}
}

// Snapshot returns every object, by id.
func (c *Cloud) Snapshot() scenario.Value {
	c.mu.Lock()
	defer c.mu.Unlock()
	return scenario.Map(maps.Clone(c.objects))
}

// note keeps a request, unless it has one of that kind already.
func (c *Cloud) note(call string, describe func() trace.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.ContainsFunc(c.requests, func(r trace.Request) bool { return r.Call == call }) {
		request := describe()
		request.Call = call
		c.requests = append(c.requests, request)
	}
}

func (c *Cloud) noteAll(requests []trace.Request) {
	for _, r := range requests {
		c.note(r.Call, func() trace.Request { return r })
	}
}

// TakeRequests returns the first of each kind that the provider's code was given, and forgets them.
func (c *Cloud) TakeRequests() (taken []trace.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	taken, c.requests = c.requests, nil
	return taken
}

// noteLoss keeps an error that cost a real provider's binary its answer. A tool would pass it on only as text.
func (c *Cloud) noteLoss(err error) error {
	if c != nil && errors.Is(err, binary.ErrLost) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.lost = cmp.Or(c.lost, err)
	}
	return err
}

// Lost returns the first of those errors.
func (c *Cloud) Lost() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lost
}
