package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"walkthrough/internal/action"
)

// Seen is what a check saw.
type Seen struct {
	action.Observation
	Held bool
	Note string // what a reader could not tell from the observation
}

// checking is one check under way.
type checking struct {
	*Tab
	line    action.Line
	subject subject
	holds   func(action.Observation) bool
	terms   Terms
	limit   time.Duration
	last    sight
}

// Check judges a check whose values are filled in. A positive one waits for its
// result. An absence waits for the page to finish, and fails if the thing came
// and went; it is Unclear on a page that could not have shown it.
func (t *Tab) Check(ctx context.Context, line action.Line, holds func(action.Observation) bool, terms Terms) (Seen, error) {
	s, err := subjectOf(line, terms)
	if err != nil {
		return Seen{}, err
	}
	s.probe.Among = s.probe.Read == readPresence
	t.patience = terms.patience()
	c := &checking{Tab: t, line: line, subject: s, holds: holds, terms: terms, limit: t.patience}
	if line.Within > 0 {
		c.limit = line.Within
	}
	const mostDialogs = 5
	for range mostDialogs {
		seen, err := c.judge(ctx)
		if !errors.Is(err, errDialog) {
			c.mark()
			if t.dismissed != "" && !seen.Held && err == nil {
				return seen, unclear("%s", dismissal(t.dismissed))
			}
			return seen, err
		}
		if asked := t.asked(s); asked.Found > 0 {
			return Seen{Observation: asked.observation(), Held: holds(asked.observation()), Note: "in the browser's dialog"}, nil
		}
		t.dismissUnplanned()
	}
	return Seen{}, unclear("the page opens one dialog after another")
}

// asked looks for a subject in the browser's pending dialog.
func (t *Tab) asked(s subject) sight {
	var seen sight
	if dialog := t.page().pendingDialog(); dialog != nil && (s.probe.Target == nil || s.probe.Target.Role != action.Error) {
		seen.addSpoken(s, []string{dialog.Message})
	}
	return seen
}

func (c *checking) judge(ctx context.Context) (Seen, error) {
	if c.page().pendingDialog() != nil {
		return Seen{}, errDialog
	}
	if c.claimsAbsence() {
		return c.absence(ctx)
	}
	return c.presence(ctx)
}

// claimsAbsence reports whether the check would hold on a page that has shown nothing yet.
func (c *checking) claimsAbsence() bool {
	if c.subject.kind == action.CountOf {
		return c.holds(action.Observation{Values: []string{"0"}})
	}
	return c.line.Test.Negative()
}

// calmNeeded is how quiet the page must be for a positive check to mean something.
// What held before the action, on the same document, may be just about to change.
func (c *checking) calmNeeded() calm {
	w := c.watchOf(c.line)
	switch {
	case len(w.before) > 0 && w.document == c.page().document().serial && c.holds(w.before[len(w.before)-1]):
		return finished
	case c.subject.kind == action.CountOf, c.subject.probe.Target.picksRecord() && c.line.Test != action.IsShown:
		return rendered
	}
	return arrived
}

func (c *checking) look(ctx context.Context) (held bool, err error) {
	if c.last, err = c.observe(ctx, c.subject); err != nil {
		return false, err
	}
	return c.holds(c.last.observation()), nil
}

func (c *checking) presence(ctx context.Context) (Seen, error) {
	var passed *sighting
	held, err := c.until(ctx, c.limit, func() (bool, error) {
		if _, err := c.settle(ctx, c.calmNeeded(), c.patience); err != nil {
			return false, err
		}
		held, err := c.look(ctx)
		if !held && err == nil {
			passed = c.passingNotice()
		}
		return held || passed != nil, err
	})
	if err == nil {
		err = c.arrival(ctx)
	}
	switch {
	case err != nil:
		return Seen{}, err
	case passed != nil:
		seen := Seen{Observation: passed.observation(), Held: true, Note: "it showed after the action, and has gone since"}
		seen.Among = strings.Join(passed.Values, " ")
		return seen, nil
	}
	seen := Seen{Observation: c.last.observation(), Held: held}
	if target := c.subject.probe.Target; target != nil && c.last.Found == 0 && !held {
		seen.Note = c.absent(ctx, target, c.last.Lost)
	}
	return seen, c.singleOut(ctx, held)
}

// singleOut refuses a mismatch that is only down to several matches with different values.
func (c *checking) singleOut(ctx context.Context, held bool) error {
	target := c.subject.probe.Target
	if held || c.last.Found < 2 || target == nil || target.picksRecord() && target.Name == "" || c.subject.kind == action.CountOf || target.Role == action.Cell {
		return nil
	}
	fits := func(value string) bool { return c.holds(one(value).observation()) }
	if slices.ContainsFunc(c.last.Values, fits) {
		return ambiguous(ctx, target, c.last)
	}
	return nil
}

// passingNotice gives a toast that satisfied the check and was not there before the action.
func (c *checking) passingNotice() *sighting {
	w := c.watchOf(c.line)
	if len(w.before) > 0 && c.holds(w.before[len(w.before)-1]) {
		return nil
	}
	for _, seen := range w.sightings {
		if seen.Notice && c.holds(seen.observation()) {
			return &seen
		}
	}
	return nil
}

// meantToGo reports whether what the check denies was there before the action.
// A message must have been there just before; a record may have been on an earlier page.
func (c *checking) meantToGo(w watch) bool {
	before := w.before
	if target := c.subject.probe.Target; len(before) > 0 && target != nil && (target.Role == action.Error || target.Role == action.Message) {
		before = before[len(before)-1:]
	}
	return slices.ContainsFunc(before, func(was action.Observation) bool { return was.Found > 0 && !c.holds(was) })
}

// breach gives a moment after the action at which the denied thing showed.
func (c *checking) breach() *sighting {
	w := c.watchOf(c.line)
	if c.meantToGo(w) {
		return nil
	}
	for _, seen := range w.sightings {
		if !c.holds(seen.observation()) {
			return &seen
		}
	}
	return nil
}

func (c *checking) absence(ctx context.Context) (Seen, error) {
	var breach *sighting
	var pending *request
	held := false
	// With `within`, what was not there must stay away for all that time.
	w := c.watchOf(c.line)
	vigil := time.Now()
	if w.scanned && !c.meantToGo(w) {
		vigil = vigil.Add(c.line.Within)
	}
	_, err := c.until(ctx, c.limit, func() (_ bool, err error) {
		if pending, err = c.settle(ctx, finished, c.limit); err != nil {
			return false, err
		}
		held, err = c.look(ctx)
		breach = c.breach()
		return breach != nil || held && !time.Now().Before(vigil), err
	})
	if err == nil {
		err = c.arrival(ctx)
	}
	seen := Seen{Observation: c.last.observation()}
	switch {
	case err != nil:
		return seen, err
	case !held:
		if target := c.subject.probe.Target; target != nil && c.last.Found == 0 {
			seen.Note = c.absent(ctx, target, c.last.Lost)
		}
		return seen, nil
	case breach != nil:
		seen = Seen{Observation: breach.observation(), Note: "it showed after the action, and has gone since"}
		seen.Among = strings.Join(breach.Values, " ")
		return seen, nil
	case pending != nil && pending.method != http.MethodGet:
		return seen, unclear("the page is still waiting for %s, so it is too early to say; allow more time with `within`", pending)
	}
	err = c.steadily(ctx, func() error { return c.couldHaveShown(ctx) })
	seen.Held = err == nil
	return seen, err
}

// couldHaveShown refuses an absence that proves nothing.
func (c *checking) couldHaveShown(ctx context.Context) error {
	if c.dismissed != "" {
		return unclear("%s", dismissal(c.dismissed))
	}
	if lost := c.last.Lost; lost != nil && !mayVanish(lost) {
		return unclear("%s, so nothing can be said of what it holds", c.absent(ctx, lost, nil))
	}
	if c.terms.ErrorPageMeant || c.subject.probe.Target == nil && c.subject.kind != action.SignInPage && c.subject.kind != action.Title {
		return nil
	}
	state, err := ask[pageState](ctx, c.top(), "state")
	shown := c.page().document()
	var what string
	switch {
	case err != nil:
		return err
	case shown.status >= http.StatusBadRequest:
		what = fmt.Sprintf("came with status %d", shown.status)
	case state.Blank:
		what = "is blank"
	case state.SignIn:
		what = "asks to sign in"
	default:
		return nil
	}
	return unclear("%s %s, so an absence there proves nothing; if that page is meant, check for it too", c.relative(shown.url), what)
}

// mayVanish reports whether a scope is of a kind that goes when it has nothing to hold.
func mayVanish(scope *query) bool {
	switch scope.Role {
	case action.Table, action.List:
		return true
	case action.Dialog, action.Menu, action.Message, action.Error:
		return scope.Name == ""
	}
	return false
}

// mark keeps the matches for the screenshot.
func (c *checking) mark() {
	for _, f := range c.last.where {
		f.notify("markMatched")
	}
}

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
	return Seen{Observation: seen.observation()}, err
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
	found, err := t.until(ctx, t.patience, func() (_ bool, err error) {
		if _, err := t.settle(ctx, rendered, t.patience); err != nil {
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
