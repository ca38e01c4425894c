package draft

import (
	"slices"

	"walkthrough/internal/plan"
	"walkthrough/planner/internal/ground"
)

// node is a step before it has its place and id.
type node struct {
	plan.Step
	kept  bool
	needs []plan.Dependency // of a drafted step; each Step holds a behavior's id
	gaps  []plan.Question   // without ids
	after []edge
}

// edge is a dependency on another node.
type edge struct {
	on    *node
	takes string
}

// slot is the place of a step in the spec: its behavior, and whether it is the API step beside the first.
type slot struct {
	behavior string
	beside   bool
}

func slotsOf(step plan.Step) []slot {
	slots := make([]slot, len(step.Behaviors))
	for i, id := range step.Behaviors {
		slots[i] = slot{id, step.Rationale != ""}
	}
	return slots
}

// nodes gives each behavior its steps, in the spec's order.
func (d *Draft) nodes(grounded []ground.Grounded) []*node {
	byBehavior := make(map[string]ground.Grounded, len(grounded))
	for _, g := range grounded {
		byBehavior[g.Behavior] = g
	}
	var nodes []*node
	for _, b := range d.behaviors {
		g := byBehavior[b.ID]
		if len(d.blocks[b.ID]) > 0 {
			nodes = append(nodes, d.waiting(g))
			continue
		}
		for i, step := range g.Steps {
			n := &node{Step: step, needs: g.Needs}
			if i == 0 {
				n.gaps = g.Gaps
			}
			n.Blocks = d.driverBlock(step)
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// waiting is the step of a behavior that gets no action.
func (d *Draft) waiting(g ground.Grounded) *node {
	read := g.Steps[0]
	return &node{needs: g.Needs, Step: plan.Step{
		Name: read.Name, Behaviors: read.Behaviors, Given: read.Given, When: read.When, Then: read.Then,
		Blocks: slices.Concat(d.blocks[g.Behavior], d.driverBlock(read)),
	}}
}

func (d *Draft) driverBlock(step plan.Step) []plan.Block {
	if d.Intake.NoBrowser && UsesBrowser(step) {
		return []plan.Block{{Kind: plan.NoBrowser}}
	}
	return nil
}

// UsesBrowser reports whether a step needs a browser, if only to set up or to look.
func UsesBrowser(step plan.Step) bool {
	return step.Surface == plan.Browser || slices.ContainsFunc(step.Lines(), func(line plan.Line) bool {
		return line.Prose == "" && line.Do.Surface() == string(plan.Browser)
	})
}
