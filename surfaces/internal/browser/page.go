package browser

import (
	"context"
	"net/http"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

const blankURL = "about:blank"

// page is one top-level document's target. Its tab's mutex guards what events change.
type page struct {
	tab   *Tab
	id    proto.TargetSessionID
	main  proto.PageFrameID
	life  context.Context
	end   context.CancelCauseFunc
	scale float64 // at which it is drawn

	// free ends when a dialog opens, and with it every call that the dialog would hold up.
	free    context.Context
	hold    context.CancelCauseFunc
	dialog  *proto.PageJavascriptDialogOpening
	realms  realms
	shown   document
	traffic traffic
	scripts map[string]proto.PageScriptIdentifier // the tab's standing scripts, by purpose
	chooser *fileChooser
	drag    *proto.InputDragData // of an HTML5 drag that the page has just begun
}

// document is what the page shows, and how it came.
type document struct {
	serial  int // counts the documents of a page
	url     string
	method  string
	status  int
	failure string // the network's error, if the browser shows its own error page
}

func newPage(t *Tab, e proto.TargetAttachedToTarget) *page {
	p := &page{
		tab: t, id: e.SessionID, main: proto.PageFrameID(e.TargetInfo.TargetID), shown: document{url: blankURL}, scale: 1,
		realms: realms{}, traffic: newTraffic(), scripts: map[string]proto.PageScriptIdentifier{},
	}
	p.life, p.end = context.WithCancelCause(t.browser.conn.life)
	p.free, p.hold = context.WithCancelCause(p.life)
	return p
}

// prepare sets up the page's session, or that of a frame in a process of its own, and lets it start.
func (p *page) prepare(id proto.TargetSessionID) {
	noBuffer := 0
	p.post(id,
		proto.PageEnable{},
		proto.RuntimeEnable{},
		proto.NetworkEnable{MaxTotalBufferSize: &noBuffer, MaxResourceBufferSize: &noBuffer, MaxPostDataSize: new(1)},
		proto.RuntimeAddBinding{Name: binding},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: unlessIdle + p.tab.browser.script()},
		proto.PageSetInterceptFileChooserDialog{Enabled: !p.tab.browser.options.Headed},
		proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true,
			Filter: proto.TargetTargetFilter{{Type: "iframe"}, {Type: "worker"}}},
	)
	if size := p.tab.viewport(); id == p.id {
		p.post(id,
			// Headless Chromium's own screen is so small that pages take it for a phone's.
			proto.EmulationSetDeviceMetricsOverride{Width: size.Width, Height: size.Height, DeviceScaleFactor: 1,
				ScreenWidth: &size.Width, ScreenHeight: &size.Height},
			proto.EmulationSetFocusEmulationEnabled{Enabled: true},
		)
	}
	if locale := p.tab.lane.Device.Locale; locale != "" {
		p.post(id, proto.EmulationSetLocaleOverride{Locale: locale}, proto.EmulationSetUserAgentOverride{AcceptLanguage: locale})
	}
	if zone := p.tab.lane.Device.TimeZone; zone != "" {
		p.post(id, proto.EmulationSetTimezoneOverride{TimezoneID: zone})
	}
	if p.tab.lane.Transport != nil {
		p.post(id, proto.FetchEnable{}, proto.NetworkSetBypassServiceWorker{Bypass: true})
	}
	p.tab.mu.Lock()
	sources := []string{p.tab.standing[watching], p.tab.standing[following]}
	p.tab.mu.Unlock()
	for _, source := range sources {
		if source != "" {
			p.post(id, proto.PageAddScriptToEvaluateOnNewDocument{Source: source})
		}
	}
	p.post(id, proto.RuntimeRunIfWaitingForDebugger{})
}

// prepareWorker has a worker report its calls as the page's own, and lets it start.
func (p *page) prepareWorker(id proto.TargetSessionID) {
	p.post(id,
		proto.RuntimeEnable{},
		proto.NetworkEnable{MaxTotalBufferSize: new(0), MaxResourceBufferSize: new(0), MaxPostDataSize: new(1)},
		proto.RuntimeAddBinding{Name: binding},
		proto.RuntimeEvaluate{Expression: workerScript(), Silent: true},
		proto.RuntimeRunIfWaitingForDebugger{},
	)
}

func (p *page) post(id proto.TargetSessionID, requests ...proto.Request) {
	p.tab.browser.conn.post(id, requests...)
}

// sessionOf gives a client whose calls give up when a dialog opens.
func (p *page) sessionOf(ctx context.Context, id proto.TargetSessionID) session {
	p.tab.mu.Lock()
	defer p.tab.mu.Unlock()
	life := p.free
	if p.life.Err() != nil {
		life = p.life
	}
	return session{conn: p.tab.browser.conn, id: id, ctx: ctx, life: life}
}

func (p *page) session(ctx context.Context) session { return p.sessionOf(ctx, p.id) }

func (p *page) document() document {
	p.tab.mu.Lock()
	defer p.tab.mu.Unlock()
	return p.shown
}

func (p *page) allRealms() []realm {
	p.tab.mu.Lock()
	defer p.tab.mu.Unlock()
	return p.realms.all()
}

func (p *page) handle(id proto.TargetSessionID, event *cdp.Event) {
	t := p.tab
	t.mu.Lock()
	defer t.mu.Unlock()
	p.follow(id, event)
	on(event, t.panel.hear)
	p.realms.handle(id, event)
	on(event, func(proto.InspectorTargetCrashed) {
		if id == p.id {
			p.end(errCrashed)
		}
	})
	on(event, p.navigated)
	on(event, func(e proto.PageNavigatedWithinDocument) {
		if e.FrameID == p.main {
			p.shown.url = e.URL
			t.wake()
		}
	})
	on(event, p.dialogOpens)
	on(event, func(proto.PageJavascriptDialogClosed) { p.dialogCloses() })
	on(event, func(e proto.PageFileChooserOpened) {
		p.chooser = &fileChooser{id, e.BackendNodeID}
		t.wake()
	})
	on(event, func(e proto.InputDragIntercepted) { p.drag = e.Data })
	on(event, func(e proto.FetchRequestPaused) { go p.relay(id, e) })
	on(event, t.told)
	on(event, p.toldOfAnswer)
	t.problems.handle(event)
	p.handleTraffic(event)
}

func (p *page) navigated(e frameNavigated) {
	p.traffic.committed(e.Frame.ID, e.Frame.LoaderID, e.Frame.ID == p.main)
	if e.Frame.ID != p.main {
		return
	}
	p.shown = document{serial: p.shown.serial + 1, url: e.Frame.URL + e.Frame.URLFragment, method: http.MethodGet}
	if came := p.traffic.lastPage; came != nil && came.loader == e.Frame.LoaderID {
		p.shown.method, p.shown.status = came.method, came.status
		p.shown.failure = came.failure
	}
	if e.Frame.UnreachableURL != "" {
		p.shown.url = e.Frame.UnreachableURL
		if p.shown.failure == "" {
			p.shown.failure = "the page could not be loaded"
		}
	}
	if p.shown.status >= http.StatusBadRequest {
		p.shown.failure = "" // the browser's stand-in for an error with no body
	}
	p.tab.storage.visit(e.Frame.SecurityOrigin)
	p.tab.wake()
}

// The purposes of a tab's standing scripts.
const (
	watching  = "watching"
	seeding   = "seeding"
	following = "following"
)

// stand replaces the script that each new document runs for a purpose. An empty source removes it.
func (t *Tab) stand(ctx context.Context, purpose, source string) error {
	t.mu.Lock()
	unchanged := t.standing[purpose] == source
	t.standing[purpose] = source
	t.mu.Unlock()
	if unchanged {
		return nil
	}
	for _, p := range t.allPages() {
		if old, ok := p.scripts[purpose]; ok {
			p.post(p.id, proto.PageRemoveScriptToEvaluateOnNewDocument{Identifier: old})
			delete(p.scripts, purpose)
		}
		if source == "" {
			continue
		}
		limited, cancel := context.WithTimeoutCause(ctx, t.answerLimit(), errHung)
		added, err := proto.PageAddScriptToEvaluateOnNewDocument{Source: source}.Call(p.session(limited))
		cancel()
		if err != nil {
			return err
		}
		p.scripts[purpose] = added.Identifier
	}
	return nil
}
