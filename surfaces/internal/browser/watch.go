package browser

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/action"
	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/miss"
)

// watch follows one check of a step from before its action.
type watch struct {
	check   string
	subject subject
	denies  bool // the check says that its target is not shown
	scanned bool // the page reports what it sees between our looks

	before    []action.Observation // just before each action, the last one last
	document  int                  // the serial of the document that the last action began on
	sightings []sighting           // since the last action
	known     bool                 // the very thing that it names was there before an action
	messages  []standingMessage    // just before each action
}

// sighting is a watched target as a page saw it at some moment.
type sighting struct {
	spoken
	Watch  *int
	Found  int
	Values []string
	Notice bool // it stood in a toast or the like
}

func (s sighting) observation() action.Observation {
	return action.Observation{Found: s.Found, Values: s.Values}
}

const mostSightings = 100

// Watch names the checks that will follow the next actions, so that Check knows
// what was there before, and what came and went. Checks of other surfaces are ignored.
func (t *Tab) Watch(ctx context.Context, checks []action.Line, terms Terms) error {
	var watches []*watch
	probes := []probe{}
	for _, check := range checks {
		s, err := subjectOf(check, terms)
		if check.Verb != action.Check || check.Surface() != "browser" || err != nil {
			continue // a target that a later `find` gives cannot be watched
		}
		w := &watch{check: check.String(), subject: s, denies: check.Test == action.IsNotShown, scanned: mayComeAndGo(check, s)}
		if w.scanned {
			scan := s.probe
			scan.Watch = len(watches)
			probes = append(probes, scan)
		}
		watches = append(watches, w)
	}
	t.setWatches(watches)
	t.story.pressed, t.story.newsFrom = nil, time.Now()
	source := invocation("watch", probes)
	for _, p := range t.allPages() {
		for _, r := range p.allRealms() {
			p.post(r.id, proto.RuntimeEvaluate{Expression: source, ContextID: r.context})
		}
	}
	if len(probes) == 0 {
		source = ""
	}
	if err := t.stand(ctx, watching, source); !errors.Is(err, errDialog) {
		return err
	}
	return nil
}

// mayComeAndGo reports whether a moment's sight of the target could decide the check.
func mayComeAndGo(check action.Line, s subject) bool {
	if s.kind != action.OnPage || s.other != nil {
		return false
	}
	if check.Test == action.IsNotShown || check.Test == action.Lacks {
		return true
	}
	passing := []action.Role{action.Words, action.Message, action.Error, action.Dialog}
	return !check.Test.Negative() && slices.Contains(passing, s.probe.Target.Role)
}

func (t *Tab) setWatches(watches []*watch) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watches = watches
}

// watchOf gives a copy of what is known of a check, which is nothing if it was not watched.
func (t *Tab) watchOf(check action.Line) watch {
	text := check.String()
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, w := range t.watches {
		if w.check == text {
			return *w
		}
	}
	return watch{}
}

// told takes a message from a page's script. Any message is a sign of change.
func (t *Tab) told(e proto.RuntimeBindingCalled) {
	var seen sighting
	if !t.muted && json.Unmarshal([]byte(e.Payload), &seen) == nil && seen.Watch != nil && *seen.Watch >= 0 &&
		*seen.Watch < len(t.watches) {
		w := t.watches[*seen.Watch]
		if len(w.sightings) < mostSightings {
			seen.Values = w.subject.heard(seen.Values, seen.spoken)
			w.sightings = append(w.sightings, seen)
		}
	}
	t.wake()
}

// mute sets aside what pages see while a check looks through a list.
func (t *Tab) mute(muted bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.muted = muted
}

// noteBefore records how each watched check stands as an action is about to begin.
func (t *Tab) noteBefore(ctx context.Context) error {
	for _, w := range t.watches {
		var seen sight
		var err error
		if t.used {
			s := w.subject
			s.probe.Before = true
			seen, err = t.observe(ctx, s)
		}
		if err != nil && miss.OutcomeOf(err) != result.Unclear {
			return err
		}
		now := seen.observation()
		serial := t.page().document().serial
		t.mu.Lock()
		if last := len(w.before) - 1; last < 0 || w.before[last].Found != now.Found || !slices.Equal(w.before[last].Values, now.Values) {
			w.before = append(w.before, now)
		}
		w.messages = append(w.messages, standingMessage{seen.Message, time.Now()})
		w.document, w.known = serial, w.known || seen.Exact
		t.mu.Unlock()
	}
	return nil
}
