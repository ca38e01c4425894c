package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/miss"
)

// Seen is what a check saw.
type Seen struct {
	action.Observation
	Held bool
	Note string // what a reader could not tell from the observation
	// Near means that a look found nothing but what may be meant, which settles neither a presence nor an absence.
	Near bool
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

	began    time.Time // when it first found the page at rest
	gently   bool      // it may not press a pager
	bothTabs bool      // it is being judged in the tab that the action opened, too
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
	s.probe.Claim.Thorough, s.probe.Claim.Known = true, t.watchOf(line).known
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
			if line.Test == action.Says && !holds(asked.observation()) {
				return Seen{}, inOtherWords(asked.Values)
			}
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
	target := c.subject.probe.Target
	if err := c.disturbed(target.picksRecord(), c.subject.kind == action.CountOf || target != nil && target.Nth < 0); err != nil {
		return Seen{}, err
	}
	opened := c.newTab(ctx)
	if opened == nil {
		seen, err := c.judgeHere(ctx)
		if opened = c.newTab(ctx); opened == nil && errors.Is(err, errNewTab) {
			c.bothTabs = true // it has closed again
			return c.judgeHere(ctx)
		} else if opened == nil {
			return seen, err
		}
	}
	return c.acrossTabs(ctx, opened)
}

func (c *checking) judgeHere(ctx context.Context) (Seen, error) {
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

// lookSteadily is look, where no wait surrounds it.
func (c *checking) lookSteadily(ctx context.Context) (held bool, err error) {
	err = c.steadily(ctx, func() (err error) {
		held, err = c.look(ctx)
		return err
	})
	return held, err
}

// seek looks for what the check is about in the rest of its list.
func (c *checking) seek(ctx context.Context) (where string, err error) {
	if c.last.Found > 0 {
		return "", nil
	}
	if err := c.settle(ctx, rendered, c.patience); err != nil {
		return "", err
	}
	c.began = time.Now()
	return c.elsewhere(ctx, func() (bool, error) {
		_, err := c.lookSteadily(ctx)
		return c.last.Found > 0, err
	})
}

func (c *checking) presence(ctx context.Context) (Seen, error) {
	var passed *sighting
	var where string
	wait := c.patiently
	if c.line.Within > 0 {
		wait = c.until // the time is a part of the claim
	}
	// The rest of a list is searched once the page has had a moment, and again when the time is up.
	seekAt, stale := time.Now().Add(min(c.limit/2, 5*tick)), false
	done, err := wait(ctx, c.limit, func() (bool, error) {
		if err := c.settle(ctx, c.calmNeeded(), c.patience); err != nil {
			return false, err
		}
		held, err := c.look(ctx)
		if held && err == nil {
			held, err = c.lasts(ctx)
		}
		if stale = held && c.leftOver(); err != nil || held && !stale {
			return held, err
		}
		if passed = c.passingNotice(); passed == nil && !c.bothTabs && c.newTab(ctx) != nil {
			return false, errNewTab
		}
		if passed == nil && c.began.IsZero() && time.Now().After(seekAt) {
			if where, err = c.seek(ctx); miss.OutcomeOf(err) == result.Unclear {
				where, err = "", nil
			}
		}
		return passed != nil || where != "", err
	})
	if err == nil && !done {
		where, err = c.seek(ctx)
	}
	held := c.holds(c.last.observation())
	if err == nil && held && c.ofWholeColumn() {
		where, err = c.refute(ctx)
		held = where == ""
	}
	if err == nil && (held || c.last.Found > 0) {
		err = c.countedAll(ctx)
	}
	if err == nil {
		err = c.arrival(ctx)
	}
	switch {
	case err != nil:
		return Seen{}, err
	case passed != nil:
		seen := Seen{Observation: passed.observation(), Held: true, Note: "it showed after the action, and has gone since"}
		seen.Among = strings.Join(passed.Values, " ")
		return seen, c.withdrawn()
	case stale:
		return Seen{}, unclear("the message %q is left over from an earlier action, so it proves nothing about this one",
			strings.Join(c.last.Values, " "))
	}
	seen := c.report(ctx, held, where)
	if held {
		return seen, nil
	}
	if c.line.Test == action.Says && c.tooEarly() == nil {
		return c.unsaid(seen)
	}
	return seen, cmp.Or(c.tooEarly(), c.doubt(), c.undecided(), c.singleOut(ctx))
}

// report puts the last look into words. where is the part of a list in which it was taken, if not the one in sight.
func (c *checking) report(ctx context.Context, held bool, where string) Seen {
	seen := Seen{Observation: c.last.observation(), Held: held, Note: c.standing()}
	switch target := c.subject.probe.Target; {
	case where != "":
		seen.Note = fmt.Sprintf("found %q %s", strings.Join(c.last.Values[:min(len(c.last.Values), 10)], ", "), where)
	case target == nil || c.last.Found > 0 || held:
	case c.last.Near != "":
		seen.Note = fmt.Sprintf("there is no %s on %s; %s", target, c.relative(c.URL()), c.last.Near)
	default:
		seen.Note = c.absent(ctx, target, c.last.Lost)
		if c.last.Lost != nil {
			seen.LostScope = target.depth() - c.last.Lost.depth()
		}
	}
	return seen
}

// doubt refuses a verdict that hangs on whether a near match is what was meant.
func (c *checking) doubt() error {
	if c.last.Found > 0 || c.last.Doubt == "" {
		return nil
	}
	return miss.Near("%s, so a person must say whether that is meant", c.last.Doubt)
}

// singleOut refuses a mismatch that is only down to several matches with different values.
func (c *checking) singleOut(ctx context.Context) error {
	target := c.subject.probe.Target
	if c.last.Found < 2 || target == nil || target.picksRecord() && target.Name == "" || c.subject.kind == action.CountOf ||
		target.Role == action.Cell {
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

// mark keeps the matches for the screenshot.
func (c *checking) mark() {
	for _, f := range c.last.where {
		f.notify("markMatched")
	}
}
