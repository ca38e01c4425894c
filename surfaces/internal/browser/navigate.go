package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

func (a *act) open(ctx context.Context) error {
	// Leaving at once would cut off a write that the last action began.
	if a.used {
		if err := a.settle(ctx, calm{}, a.patience); err != nil {
			return err
		}
	}
	if err := a.beginNow(ctx); err != nil {
		return err
	}
	a.used = true
	return a.navigate(ctx, a.value)
}

// navigate loads an address, and returns once its document has replaced the last.
func (t *Tab) navigate(ctx context.Context, address string) error {
	limited, cancel := context.WithTimeoutCause(ctx, t.answerLimit(),
		fmt.Errorf("%s did not answer within %s", t.relative(address), t.answerLimit()))
	defer cancel()
	p := t.page()
	before, download := p.document(), t.lastDownload()
	answer, err := proto.PageNavigate{URL: address}.Call(p.session(limited))
	if err != nil {
		p.post(p.id, proto.PageStopLoading{})
		return err
	}
	if answer.ErrorText == aborted {
		if began, err := t.until(ctx, 3*tick, func() (bool, error) { return t.lastDownload() != download, nil }); began || err != nil {
			return err
		}
		return missing("%s gave no page to show", t.relative(address))
	}
	// With no loader, only the fragment has changed.
	for answer.LoaderID != "" && p.document().serial == before.serial && err == nil {
		err = t.pause(limited, tick)
	}
	return err
}

// arrival reports a page that the network did not deliver.
func (t *Tab) arrival(ctx context.Context) error {
	p := t.page()
	if shown := p.document(); shown.failure != "" {
		return fmt.Errorf("%s could not be loaded: %s", t.relative(shown.url), shown.failure)
	}
	if p.pendingDialog() != nil {
		return nil
	}
	return t.seed(ctx)
}

// reload asks for the page anew. A page that came from a form is not posted again.
func (a *act) reload(ctx context.Context) error {
	if err := errors.Join(a.ready(ctx), a.beginNow(ctx)); err != nil {
		return err
	}
	shown := a.page().document()
	if shown.method != http.MethodGet && shown.method != "" {
		address, _, _ := strings.Cut(shown.url, "#")
		return a.navigate(ctx, address)
	}
	return a.travel(ctx, proto.PageReload{})
}

func (a *act) goBack(ctx context.Context) error {
	if err := errors.Join(a.ready(ctx), a.beginNow(ctx)); err != nil {
		return err
	}
	history, err := proto.PageGetNavigationHistory{}.Call(a.page().session(ctx))
	if err != nil {
		return err
	}
	if history.CurrentIndex < 1 || history.Entries[history.CurrentIndex-1].URL == blankURL {
		return missing("there is no page to go back to")
	}
	return a.travel(ctx, proto.PageNavigateToHistoryEntry{EntryID: history.Entries[history.CurrentIndex-1].ID})
}

// travel sends a command that navigates, and waits for the page to follow.
func (a *act) travel(ctx context.Context, command proto.Request) error {
	p := a.page()
	before := p.document()
	p.post(p.id, command)
	moved, err := a.until(ctx, a.patience, func() (bool, error) {
		navigating, _, _, _ := a.traffic(0)
		return navigating || p.document() != before, nil
	})
	if err == nil && !moved {
		return missing("the page stayed as it was")
	}
	return err
}

func (t *Tab) newest() *page {
	pages := t.allPages()
	return pages[len(pages)-1]
}

func (a *act) switchTab(ctx context.Context) error {
	var newest *page
	opened, err := a.until(ctx, a.patience, func() (bool, error) {
		newest = a.newest()
		return newest != a.page(), nil
	})
	if err != nil {
		return err
	}
	if !opened {
		return missing("the page opened no new tab")
	}
	a.mu.Lock()
	a.current = newest
	a.mu.Unlock()
	// A popup starts blank, and may stay so if a script writes into it.
	_, err = a.until(ctx, a.patience, func() (bool, error) {
		if newest.document().url != blankURL {
			return true, nil
		}
		state, err := ask[pageState](ctx, newest.top(), "state")
		return !state.Blank, err
	})
	return err
}

func (a *act) closeTab(context.Context) error {
	p := a.page()
	if p == a.allPages()[0] {
		return missing("there is no new tab to close")
	}
	a.closePage(p)
	return nil
}

// relative gives an address as `open` takes it: a path if it is under the base URL.
func (t *Tab) relative(address string) string {
	base := t.lane.Base
	parsed, err := url.Parse(address)
	if err != nil || base == nil || parsed.Scheme != base.Scheme || !strings.EqualFold(parsed.Hostname(), base.Hostname()) ||
		portOf(parsed) != portOf(base) {
		return address
	}
	if prefix := strings.TrimSuffix(base.Path, "/"); !strings.HasPrefix(parsed.Path+"/", prefix+"/") {
		return address
	}
	if _, fragment, has := strings.Cut(address, "#"); has {
		return parsed.RequestURI() + "#" + fragment
	}
	return parsed.RequestURI()
}

func portOf(address *url.URL) string {
	if port := address.Port(); port != "" {
		return port
	}
	return map[string]string{"http": "80", "https": "443"}[address.Scheme]
}
