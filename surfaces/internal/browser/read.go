package browser

import (
	"context"
	"errors"
	"slices"

	"walkthrough/internal/action"
)

// Peek observes a check's subject as it is now, without waiting or judging.
func (t *Tab) Peek(ctx context.Context, line action.Line, terms Terms) (Seen, error) {
	s, err := subjectOf(line, terms)
	if err != nil {
		return Seen{}, err
	}
	var seen sight
	err = t.steadily(ctx, func() (err error) {
		seen, err = t.observe(ctx, s)
		return err
	})
	if errors.Is(err, errDialog) {
		seen, err = t.asked(s), nil
	}
	return Seen{Observation: seen.observation(), Near: seen.Found == 0 && seen.Doubt != ""}, err
}

// Already is Peek, for telling whether a check holds before the action. It also seeks
// a record in the rest of its list, where that needs no click on the page.
func (t *Tab) Already(ctx context.Context, line action.Line, terms Terms) (Seen, error) {
	seen, err := t.Peek(ctx, line, terms)
	s, _ := subjectOf(line, terms)
	if err != nil || seen.Found > 0 || s.probe.Read != readPresence || s.probe.Target == nil || s.probe.Target.Role != action.Row ||
		t.page().pendingDialog() != nil {
		return seen, err
	}
	t.patience = terms.patience()
	c := &checking{Tab: t, line: line, subject: s, terms: terms, gently: true, holds: func(action.Observation) bool { return false }}
	if where, _ := c.seek(ctx); where != "" {
		seen.Observation = c.last.observation()
	}
	return seen, nil
}

// Read gives the value of a subject for `remember`, once the page has settled and there is just one.
func (t *Tab) Read(ctx context.Context, what action.Subject, terms Terms) (action.Observation, error) {
	s, err := subjectOf(action.Line{Subject: what}, terms)
	if err != nil {
		return action.Observation{}, err
	}
	t.patience = terms.patience()
	t.dismissUnplanned()
	var seen sight
	found, err := t.patiently(ctx, t.patience, func() (_ bool, err error) {
		if err := t.settle(ctx, rendered, t.patience); err != nil {
			return false, err
		}
		seen, err = t.observe(ctx, s)
		return seen.Found > 0 || s.kind == action.CountOf, err
	})
	switch {
	case err != nil || s.kind == action.CountOf:
	case !found && s.probe.Target != nil:
		err = missing("%s", t.absent(ctx, s.probe.Target, seen.Lost))
	case !found:
		err = missing("there is no %s", s.kind)
	case seen.Found > 1 && len(slices.Compact(slices.Clone(seen.Values))) > 1:
		err = ambiguous(ctx, s.probe.Target, seen)
	case seen.Found > 1:
		seen = one(seen.Values[0])
	}
	return seen.observation(), err
}
