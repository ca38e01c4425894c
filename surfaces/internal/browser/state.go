package browser

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// State is a signed-in session, in the shape of Playwright's storage state.
type State struct {
	Cookies []Cookie `json:"cookies"`
	Origins []Origin `json:"origins"`
}

// Cookie is one cookie. A Domain without a leading dot is for that host alone.
type Cookie struct {
	Name         string  `json:"name"`
	Value        string  `json:"value"`
	Domain       string  `json:"domain"`
	Path         string  `json:"path"`
	Expires      float64 `json:"expires"` // Unix seconds; 0 or -1 lasts for the session
	HTTPOnly     bool    `json:"httpOnly"`
	Secure       bool    `json:"secure"`
	SameSite     string  `json:"sameSite,omitempty"`
	PartitionKey string  `json:"partitionKey,omitempty"` // the top-level site of a partitioned cookie
}

// Origin is what one origin keeps in the browser.
type Origin struct {
	Origin         string `json:"origin"`
	LocalStorage   []Item `json:"localStorage"`
	SessionStorage []Item `json:"sessionStorage,omitempty"`
}

// Item is one entry of a storage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Cookies gives all the tab's cookies.
func (t *Tab) Cookies(ctx context.Context) ([]Cookie, error) {
	held, err := proto.StorageGetCookies{BrowserContextID: t.context}.Call(t.browser.session(ctx))
	if err != nil {
		return nil, err
	}
	cookies := make([]Cookie, len(held.Cookies))
	for i, c := range held.Cookies {
		cookies[i] = Cookie{c.Name, c.Value, c.Domain, c.Path, float64(c.Expires), c.HTTPOnly, c.Secure, string(c.SameSite), ""}
		if c.PartitionKey != nil {
			cookies[i].PartitionKey = c.PartitionKey.TopLevelSite
		}
	}
	return cookies, nil
}

// SetCookies adds or replaces cookies. One that has expired is removed.
func (t *Tab) SetCookies(ctx context.Context, cookies []Cookie) error {
	if len(cookies) == 0 {
		return nil
	}
	params := make([]*proto.NetworkCookieParam, len(cookies))
	for i, c := range cookies {
		params[i] = &proto.NetworkCookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: proto.TimeSinceEpoch(max(c.Expires, 0)),
			HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: proto.NetworkCookieSameSite(c.SameSite),
		}
		if c.PartitionKey != "" {
			params[i].PartitionKey = &proto.NetworkCookiePartitionKey{TopLevelSite: c.PartitionKey}
		}
	}
	return proto.StorageSetCookies{Cookies: params, BrowserContextID: t.context}.Call(t.browser.session(ctx))
}

// storage follows what each origin keeps. Only a document of an origin can read
// or write that, so an import waits in a script for the first such document.
type storage struct {
	known   map[string]Origin // as last read or imported
	waiting map[string]bool   // the origins that have not yet been given theirs
}

func newStorage() storage { return storage{map[string]Origin{}, map[string]bool{}} }

func (s *storage) visit(origin string) {
	if _, ok := s.known[origin]; !ok && strings.HasPrefix(origin, "http") {
		s.known[origin] = Origin{Origin: origin}
	}
	delete(s.waiting, origin)
}

// Export gives the tab's session. The storage of an origin is as it was when the tab last rested on it.
func (t *Tab) Export(ctx context.Context) (State, error) {
	if err := t.keepStorage(ctx); err != nil {
		return State{}, err
	}
	cookies, err := t.Cookies(ctx)
	state := State{Cookies: cookies, Origins: []Origin{}}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(t.storage.known)) {
		if origin := t.storage.known[name]; len(origin.LocalStorage)+len(origin.SessionStorage) > 0 {
			state.Origins = append(state.Origins, origin)
		}
	}
	return state, err
}

func (t *Tab) keepStorage(ctx context.Context) error {
	if p := t.page(); !strings.HasPrefix(p.document().url, "http") || p.pendingDialog() != nil {
		return nil
	}
	return t.steadily(ctx, func() error {
		origin, err := ask[*Origin](ctx, t.top(), "storage")
		if origin != nil {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.storage.known[origin.Origin] = *origin
		}
		return err
	})
}

// Import replaces the tab's session. A page that is open keeps its storage until the next one loads.
func (t *Tab) Import(ctx context.Context, state State) error {
	if err := (proto.StorageClearCookies{BrowserContextID: t.context}).Call(t.browser.session(ctx)); err != nil {
		return err
	}
	p := t.page()
	t.mu.Lock()
	for name := range t.storage.known {
		p.post(p.id, proto.StorageClearDataForOrigin{Origin: name, StorageTypes: "indexeddb,cache_storage,service_workers"})
		t.storage.known[name], t.storage.waiting[name] = Origin{Origin: name}, true
	}
	for _, origin := range state.Origins {
		t.storage.known[origin.Origin], t.storage.waiting[origin.Origin] = origin, true
	}
	t.mu.Unlock()
	if err := t.seed(ctx); err != nil {
		return err
	}
	return t.SetCookies(ctx, state.Cookies)
}

// seed keeps the script that fills the storage in step with the origins that still wait for it.
func (t *Tab) seed(ctx context.Context) error {
	t.mu.Lock()
	var origins []Origin
	for _, name := range slices.Sorted(maps.Keys(t.storage.waiting)) {
		origins = append(origins, t.storage.known[name])
	}
	t.mu.Unlock()
	if len(origins) == 0 {
		return t.stand(ctx, seeding, "")
	}
	return t.stand(ctx, seeding, invocation("seedStorage", origins))
}

// CSRF gives the token that the page holds in a hidden field or a meta tag, or "".
func (t *Tab) CSRF(ctx context.Context) (token string, err error) {
	if !t.used || t.page().pendingDialog() != nil {
		return "", nil
	}
	err = t.steadily(ctx, func() (err error) {
		token, err = ask[string](ctx, t.top(), "csrfToken")
		return err
	})
	return token, err
}
