package browser

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/action"
)

// Mode is what a person's input to a window means.
type Mode string

// The modes.
const (
	Driven Mode = ""       // the driver does the lines, and no input is followed
	Acts   Mode = "acts"   // input reaches the page, and is told as gestures
	Points Mode = "points" // a click only says what is meant
	Shut   Mode = "shut"   // no input reaches the page
)

// Following is how a person's use of a tab is followed.
type Following struct {
	Mode  Mode   `json:"mode"`
	Words string `json:"words"` // the criterion's, by which a record is best named
	// Heard is signalled when there are gestures to take, and when a dialog opens.
	Heard chan<- struct{} `json:"-"`
	// Acting hears at once whether what the page sends next follows from an action, or from being opened.
	Acting func(bool) `json:"-"`
}

// heard is a gesture as it arrived. Those of a page's script are in the form of script/gestures.js.
type heard struct {
	Verb          action.Verb
	Key, Value    string
	Target, Other *query
	Secret        bool
	File          []byte
	Pointed       *pointed

	page  *page
	frame proto.PageFrameID // empty for the page's own document
	at    time.Time
}

// The verbs of gestures that are no lines.
const (
	stir         action.Verb = "stir"
	withdraw     action.Verb = "withdraw"
	pointOut     action.Verb = "point"
	stopPointing action.Verb = "stop pointing"
)

// follower is a tab's state while it is followed. The tab's mutex guards it.
type follower struct {
	Following
	queue     []heard
	stirred   time.Time // when the person last began an input on a page
	requested time.Time // when a page last asked for a navigation itself
	before    string    // the address before the current one
}

// A page's own navigation, or its closing, follows the input that caused it within this time.
const consequence = time.Second

// mostHeard bounds the queue, against a page that makes gestures up.
const mostHeard = 1000

// Follow sets what a person's input to the tab means from now on. It needs a browser with windows.
func (t *Tab) Follow(ctx context.Context, how Following) error {
	if how.Mode == Acts && t.mode() == Driven {
		// What the person does is one action, to the checks that are watched.
		if err := (&act{Tab: t}).beginNow(ctx); err != nil && !errors.Is(err, errDialog) {
			return err
		}
	}
	t.mu.Lock()
	t.follower.Following = how
	t.mu.Unlock()
	source := invocation("follow", how)
	for _, p := range t.allPages() {
		for _, r := range p.allRealms() {
			p.post(r.id, proto.RuntimeEvaluate{Expression: source, ContextID: r.context})
		}
	}
	// A page with an open dialog takes the script once that is answered.
	if err := t.stand(ctx, following, source); !errors.Is(err, errDialog) {
		return err
	}
	return nil
}

func (t *Tab) mode() Mode {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.follower.Mode
}

// Asks gives the question of the browser's own dialog, while one is open.
func (t *Tab) Asks() (question string, open bool) {
	if dialog := t.page().pendingDialog(); dialog != nil {
		return dialog.Message, true
	}
	return "", false
}

func (f *follower) listens() bool { return f.Mode == Acts || f.Mode == Points }

func (f *follower) hear(h heard) {
	if h.at = f.stirred; h.Target == nil && h.Key == "" {
		h.at = time.Now()
	}
	if f.listens() && len(f.queue) < mostHeard {
		f.queue = append(f.queue, h)
		f.signal()
	}
}

func (f *follower) signal() {
	select {
	case f.Heard <- struct{}{}:
	default:
	}
}

// startedNavigating stands in for an event that rod's types lack.
type startedNavigating struct {
	FrameID             proto.PageFrameID
	URL, NavigationType string
}

func (startedNavigating) ProtoEvent() string { return "Page.frameStartedNavigating" }

// follow takes a person's gestures from a page's events.
func (p *page) follow(id proto.TargetSessionID, event *cdp.Event) {
	f := &p.tab.follower
	if !f.listens() || p.tab.muted {
		return
	}
	on(event, func(e proto.RuntimeBindingCalled) {
		var told struct{ Gesture *heard }
		if json.Unmarshal([]byte(e.Payload), &told) != nil || told.Gesture == nil {
			return
		}
		if told.Gesture.Verb == stir {
			f.stirred = time.Now()
			f.Acting(true)
			return
		}
		told.Gesture.page = p
		if frame := p.realms.frameOf(realm{id, e.ExecutionContextID}); frame != p.main {
			told.Gesture.frame = frame
		}
		f.hear(*told.Gesture)
	})
	on(event, func(proto.PageJavascriptDialogOpening) { f.signal() })
	on(event, func(e proto.PageJavascriptDialogClosed) {
		switch {
		case p.dialog == nil: // an alert, which the driver lets pass
		case !e.Result:
			f.hear(heard{Verb: action.CancelDialog, page: p})
		default:
			f.hear(heard{Verb: action.ConfirmDialog, Value: e.UserInput, page: p})
		}
	})
	on(event, func(proto.PageFrameRequestedNavigation) { f.requested = time.Now() })
	on(event, func(e startedNavigating) {
		if e.FrameID == p.main {
			p.followNavigation(e)
		}
	})
}

// followNavigation hears the browser's own bar: an address that was typed, Back and Reload.
func (p *page) followNavigation(e startedNavigating) {
	f := &p.tab.follower
	before := f.before
	f.before = p.shown.url
	reloads := strings.HasPrefix(e.NavigationType, "reload")
	if reloads {
		f.before = before
	}
	// A key such as F5 is an input to the page too, but no page asks for what follows from it.
	byPage := time.Since(f.requested) < consequence/4 || strings.HasPrefix(e.NavigationType, "history") &&
		time.Since(f.stirred) < consequence/4
	if byPage || p.shown.url == blankURL || !strings.HasPrefix(e.URL, "http") {
		return
	}
	f.Acting(false)
	switch {
	case reloads:
		f.hear(heard{Verb: action.Reload, page: p})
	case strings.HasPrefix(e.NavigationType, "history") && e.URL == before:
		f.hear(heard{Verb: action.GoBack, page: p})
	default:
		f.hear(heard{Verb: action.Open, Value: p.tab.relative(e.URL), page: p})
	}
}

// followClosing hears that the person has closed the popup that they were in.
func (t *Tab) followClosing(p *page) {
	if t.current == p && time.Since(t.follower.stirred) > consequence {
		t.follower.hear(heard{Verb: action.CloseTab})
	}
}

// Gestures gives what the person has done since it was last called.
func (t *Tab) Gestures(ctx context.Context) []Gesture {
	t.mu.Lock()
	queue := t.follower.queue
	t.follower.queue = nil
	t.mu.Unlock()
	var gestures []Gesture
	for _, h := range queue {
		if verb := t.turnTo(h); verb != "" {
			gestures = append(gestures, Gesture{Line: action.Line{Verb: verb}, At: h.at})
		}
		gestures = append(gestures, h.gesture(t.scopeOf(ctx, h)))
	}
	return gestures
}

// turnTo makes the page of a gesture the current one, and gives the verb of the line that would.
func (t *Tab) turnTo(h heard) action.Verb {
	pages, current := t.allPages(), t.page()
	switch at := slices.Index(pages, h.page); {
	case h.page == nil || h.page == current || h.Verb == withdraw || h.Verb == stopPointing:
		return ""
	case at >= 0 && at < slices.Index(pages, current):
		t.mu.Lock()
		t.current = h.page
		t.mu.Unlock()
		t.closePage(current)
		return action.CloseTab
	case at >= 0:
		t.mu.Lock()
		t.current = h.page
		t.mu.Unlock()
		return action.SwitchTab
	}
	return ""
}

// scopeOf names the frame of a gesture, unless the page shows that a search of all of it would find no other target.
// A frame that has gone, or that a dialog keeps us from naming, is any frame.
func (t *Tab) scopeOf(ctx context.Context, h heard) *action.Target {
	if h.Target == nil || h.frame == "" {
		return nil
	}
	var scope *action.Target
	hasNamesake := false
	err := t.steadily(ctx, func() error {
		seen, err := h.page.top().look(ctx, probe{Target: h.Target, Acting: true})
		hasNamesake = slices.ContainsFunc(seen.where, func(f *frame) bool { return f.inner != h.frame })
		if err == nil && hasNamesake {
			scope, err = h.page.top().scopeOf(ctx, h.frame, nil)
		}
		return err
	})
	if scope == nil && (err != nil || hasNamesake) {
		return &action.Target{Role: action.Frame}
	}
	return scope
}

func (f *frame) scopeOf(ctx context.Context, sought proto.PageFrameID, outer *action.Target) (*action.Target, error) {
	frames, err := ask[[]innerSearch](ctx, f, "frameTargets")
	for _, one := range frames {
		var found *action.Target
		err = f.within(ctx, one.Key, func(child *frame) (err error) {
			if found = one.Target.target(outer); child.inner != sought {
				found, err = child.scopeOf(ctx, sought, found)
			}
			return err
		})
		if found != nil || err != nil {
			return found, err
		}
	}
	return nil, err
}
