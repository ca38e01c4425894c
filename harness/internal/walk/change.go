package walk

import (
	"context"
	"maps"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/result"
)

// change follows a clause that claims a change through one attempt.
type change struct {
	plan.Change
	// apart is set where a session of its own made the clause's look before the When, and held is what that found.
	apart, held bool
	// heldAt says, for each page that the When passed before it wrote, whether the checks held each time that it was there.
	// They may be about another page than the one that the When starts on, so only their own page counts.
	heldAt map[string]bool
	place  string // where the step checked them
}

func (c *change) has(line action.Line) bool {
	return slices.ContainsFunc(c.Checks, func(check action.Line) bool { return check.String() == line.String() })
}

// within reports whether all of the clause's checks are among the lines.
func (c *change) within(lines []plan.Line) bool {
	return !slices.ContainsFunc(c.Checks, func(check action.Line) bool {
		return !slices.ContainsFunc(lines, func(l plan.Line) bool { return l.String() == check.String() })
	})
}

// look is the lines less the checks of other clauses.
func (c *change) look(lines []plan.Line) []plan.Line {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l plan.Line) bool { return l.Do.Verb == action.Check && !c.has(l.Do) })
	for !c.has(lines[len(lines)-1].Do) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func (c *change) onPage() bool {
	return !c.apart && !slices.ContainsFunc(c.Checks, func(check action.Line) bool { return check.Surface() != string(plan.Browser) })
}

func (c *change) heldSomewhere() bool {
	return slices.Contains(slices.Collect(maps.Values(c.heldAt)), true)
}

// glance notes, before a line of the When, which of the changes the page shows already.
func (a *attempt) glance(ctx context.Context, next action.Line) {
	last := len(a.planned) - 1
	typed := last >= 0 && (a.planned[last].Do.Verb == action.Fill || a.planned[last].Do.Verb == action.Type)
	// Once the When has written, a glance can only clear a clause: what does not hold then is brought about by a later line.
	wrote := a.session.Wrote()
	if onlyLooks(next) || typed || !slices.ContainsFunc(a.changes, func(c *change) bool {
		return c.onPage() && (!wrote || c.heldSomewhere())
	}) {
		return
	}
	place := a.session.Place(ctx)
	for _, c := range a.changes {
		if held, seen := c.heldAt[place]; c.onPage() && place != "" && (held || !seen && !wrote) {
			c.heldAt[place] = a.session.HoldAlready(ctx, c.Checks)
		}
	}
}

// placeChanges notes where a check that has just held was made, if that can matter.
func (a *attempt) placeChanges(ctx context.Context, check action.Line) {
	for _, c := range a.changes {
		if c.has(check) && c.heldSomewhere() {
			c.place = a.session.Place(ctx)
		}
	}
}

// sawChange reports whether some clause held after the When, on a page where it had not held before.
// That outweighs the page that the When started on, which the checks may not be about at all.
func (a *attempt) sawChange() bool {
	return slices.ContainsFunc(a.changes, func(c *change) bool {
		held, seen := c.heldAt[c.place]
		return seen && !held
	})
}

// stale lists the findings for the clauses that held after the When, and before it too.
func (a *attempt) stale() []raised {
	var found []raised
	for _, c := range a.changes {
		missed := false
		for i, line := range a.lines {
			missed = missed || c.has(a.planned[i].Do) && line.Outcome != result.Done
		}
		if !missed && (c.held || c.heldAt[c.place]) {
			found = append(found, raised{Dispute: c.Dispute()})
		}
	}
	return found
}
