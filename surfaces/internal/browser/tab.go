package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/action"
	"walkthrough/internal/intake"
)

// Lane is the way from one Tab to the network.
type Lane struct {
	Proxy     string            // host:port
	Transport http.RoundTripper // serves the requests instead, for a remote browser
	Base      *url.URL          // addresses on its origin are reported as paths
	Device    intake.Device
}

// Terms are the conditions under which a line is done.
type Terms struct {
	Patience       time.Duration // how long to wait for a control or a result
	Values         action.Lookup // what `find` captured, for targets such as {order}
	ErrorPageMeant bool          // an absence may be judged on an error or sign-in page
	FailureMeant   bool          // and on one whose data did not load
	// HoldWrites keeps writes from the target until release, while a check pages through a list.
	HoldWrites func() (release func())
}

const defaultPatience = 5 * time.Second

func (terms Terms) patience() time.Duration {
	if terms.Patience <= 0 {
		return defaultPatience
	}
	return terms.Patience
}

// Tab is a page and its popups, with cookies and storage that no other Tab
// shares. Different Tabs may be used at the same time, but one Tab by one goroutine.
type Tab struct {
	browser *Browser
	lane    Lane
	context proto.BrowserBrowserContextID
	woken   chan struct{}

	patience  time.Duration
	used      bool   // a page has been opened since the last Reset
	dismissed string // the text of a dialog that the last action raised and no line answered
	story     story
	closing   sync.Once

	// mu guards the rest, and the pages' state, against the goroutine that reads events.
	mu         sync.Mutex
	pages      []*page // the first is the tab's own
	current    *page
	epoch      int // counts actions and finished requests
	actedAt    time.Time
	sentAt     time.Time // when a page last sent a write, or a message on a socket
	wroteAfter time.Time // the actedAt of the last action that a write followed at once
	muted      bool      // what pages see is not the action's doing
	alerts     []string  // since the last action
	download   *download
	problems   problems
	watches    []*watch
	storage    storage
	standing   map[string]string // scripts for every new document, by purpose
	downloads  string            // the folder, if the browser is ours
	follower   follower
	panel      *Panel // if the tab is one
}

// NewTab opens a blank tab in a context of its own.
func (b *Browser) NewTab(ctx context.Context, lane Lane) (*Tab, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, launchLimit, errHung)
	defer cancel()
	create := proto.TargetCreateBrowserContext{DisposeOnDetach: true}
	if b.process == nil && lane.Transport != nil {
		// What the Fetch domain does not see, such as a WebSocket, finds no way out.
		create.ProxyServer, create.ProxyBypassList = deadProxy, noBypass
	} else if lane.Transport = nil; lane.Proxy != "" {
		create.ProxyServer, create.ProxyBypassList = lane.Proxy, noBypass
	}
	created, err := create.Call(b.session(ctx))
	if err != nil {
		return nil, fmt.Errorf("cannot open a tab: %w", err)
	}
	t := &Tab{browser: b, lane: lane, context: created.BrowserContextID, woken: make(chan struct{}, 1), standing: map[string]string{},
		storage: newStorage()}
	b.mu.Lock()
	b.tabs[t.context] = t
	b.mu.Unlock()
	t.allowDownloads()
	if err := t.openFirstPage(ctx); err != nil {
		t.Close()
		return nil, fmt.Errorf("cannot open a tab: %w", err)
	}
	return t, nil
}

func (t *Tab) openFirstPage(ctx context.Context) error {
	_, err := proto.TargetCreateTarget{URL: blankURL, BrowserContextID: t.context}.Call(t.browser.session(ctx))
	for err == nil && t.page() == nil {
		err = t.pause(ctx, tick)
	}
	if err != nil {
		return err
	}
	if zone := t.lane.Device.TimeZone; zone != "" { // prepare hears of no refusal
		if err := (proto.EmulationSetTimezoneOverride{TimezoneID: zone}).Call(t.page().session(ctx)); err != nil {
			return fmt.Errorf("cannot set the Time zone %s: %w", zone, err)
		}
	}
	_, err = t.top().evaluate(ctx, "0") // the page has taken in all that prepare sent
	return err
}

// adopt takes in the tab's first page, or a popup.
func (t *Tab) adopt(e proto.TargetAttachedToTarget) *page {
	t.mu.Lock()
	defer t.mu.Unlock()
	p := newPage(t, e)
	t.pages = append(t.pages, p)
	if t.current == nil {
		t.current = p
	}
	t.wake()
	return p
}

// lose goes back to the page before one that has closed.
func (t *Tab) lose(p *page) {
	t.mu.Lock()
	defer t.mu.Unlock()
	p.end(errClosed)
	if at := slices.Index(t.pages, p); at > 0 {
		t.followClosing(p)
		t.pages = slices.Delete(t.pages, at, at+1)
		if t.current == p {
			t.current = t.pages[at-1]
		}
	}
	t.wake()
}

func (t *Tab) page() *page {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.current
}

func (t *Tab) top() *frame { return t.page().top() }

func (t *Tab) allPages() []*page {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.pages)
}

func (t *Tab) viewport() intake.Viewport { return t.lane.Device.Viewport.OrDefault() }

// Alive reports whether the tab can still be used. After a crash, make a new one.
func (t *Tab) Alive() bool {
	pages := t.allPages()
	return len(pages) > 0 && pages[0].life.Err() == nil
}

// Blank reports whether no page has been opened since the tab was made or Reset.
func (t *Tab) Blank() bool { return !t.used }

// URL is the address of the current page.
func (t *Tab) URL() string { return t.page().document().url }

// Close discards the tab with its cookies and storage.
func (t *Tab) Close() {
	t.closing.Do(func() {
		for _, p := range t.allPages() {
			p.end(errClosed)
		}
		t.browser.conn.post("", proto.TargetDisposeBrowserContext{BrowserContextID: t.context})
		t.browser.mu.Lock()
		defer t.browser.mu.Unlock()
		delete(t.browser.tabs, t.context)
	})
}

// Reset readies the tab for another step: one blank page, and nothing
// remembered of the last step but its cookies and storage.
func (t *Tab) Reset(ctx context.Context) error {
	t.dismissUnplanned()
	pages := t.allPages()
	for _, popup := range pages[1:] {
		t.closePage(popup)
	}
	t.setWatches(nil)
	err := t.stand(ctx, watching, "")
	if t.used && err == nil {
		err = t.blankOut(ctx)
	}
	t.used, t.dismissed, t.story = false, "", story{}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.alerts, t.download, t.problems = nil, nil, problems{}
	return err
}

func (t *Tab) blankOut(ctx context.Context) error {
	if err := t.keepStorage(ctx); err != nil {
		return err
	}
	if err := t.navigate(ctx, blankURL); err != nil {
		return err
	}
	p := t.page()
	p.post(p.id, proto.PageResetNavigationHistory{})
	p.post(p.id, moveTo(offPage)) // or the pointer would rest on the next step's page
	return nil
}

func (t *Tab) closePage(p *page) {
	t.browser.conn.post("", proto.TargetCloseTarget{TargetID: proto.TargetTargetID(p.main)})
	t.lose(p)
}

// The longest pause between two looks at a page that gives no sign.
const tick = 100 * time.Millisecond

func (t *Tab) wake() {
	select {
	case t.woken <- struct{}{}:
	default:
	}
}

// pause waits until something happens in the tab, or for the limit.
func (t *Tab) pause(ctx context.Context, limit time.Duration) error {
	life := t.browser.conn.life
	if pages := t.allPages(); len(pages) > 0 {
		life = pages[0].life
	}
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-t.woken:
	case <-timer.C:
	case <-life.Done():
		return context.Cause(life)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}

// until tries again, at each sign of change, until try is done or the time is up.
func (t *Tab) until(ctx context.Context, limit time.Duration, try func() (done bool, err error)) (bool, error) {
	deadline := time.Now().Add(limit)
	for tries := 0; ; tries++ {
		started := time.Now()
		done, err := try()
		moved := errors.Is(err, errMoved)
		if done && err == nil || err != nil && !moved {
			return err == nil, err
		}
		// A try that was cut short, or began before the deadline and ran long, is not the last word.
		if started.After(deadline) && (!moved || started.After(deadline.Add(t.answerLimit()))) {
			return false, err
		}
		if tries > 3 {
			// A page that changes without end must not have us looking without end.
			time.Sleep(min(time.Since(started)+5*time.Millisecond, tick))
		}
		if err := t.pause(ctx, min(tick, time.Until(deadline))); err != nil {
			return false, err
		}
	}
}

// steadily repeats a reading that a navigation cut short.
func (t *Tab) steadily(ctx context.Context, read func() error) error {
	_, err := t.until(ctx, 0, func() (bool, error) { return true, read() })
	return err
}

// answerLimit is how long a page may take to load, or to answer a call.
func (t *Tab) answerLimit() time.Duration { return max(20*time.Second, 2*t.patience) }
