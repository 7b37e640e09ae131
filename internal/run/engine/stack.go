package engine

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Stack is what a stack's file holds of the resource and its provider, which an engine with another bridge can go on from.
type Stack struct {
	// ID is empty if there is no resource.
	ID                        string
	Inputs, Outputs, Settings scenario.Value
	IgnoreChanges             []string
	SecretOutputs             []string
	Unfinished, Deleted       bool
}

// Export is `pulumi stack export`.
func (e *Engine) Export() Stack {
	c := e.state
	if c == nil {
		return Stack{}
	}
	s := Stack{
		ID: string(c.id), Inputs: c.inputs, Outputs: c.outputs,
		IgnoreChanges: c.ignoreChanges, SecretOutputs: c.secretOutputs, Unfinished: c.unfinished, Deleted: c.deleted,
	}
	if c.settings != nil {
		s.Settings = FromProperties(c.settings)
	}
	return s
}

// Load is Use for an engine that starts from a stack, whose stored settings can get the provider replaced.
func (e *Engine) Load(ctx context.Context, p provider.Provider, s Stack) error {
	e.provider, e.shape = p, p.Shape()
	c := e.newCheckpoint(resource.ID(s.ID), s.Inputs, s.Outputs)
	c.ignoreChanges, c.secretOutputs, c.unfinished, c.deleted, c.settings = s.IgnoreChanges, s.SecretOutputs, s.Unfinished, s.Deleted, nil
	if !s.Settings.IsNull() {
		c.settings = ToProperties(s.Settings)
	}
	e.state = &c
	return e.Use(ctx, p)
}
