package browser

import (
	"context"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/miss"
)

// One browser serves every test that does not end it.
var (
	shared  *Browser
	site    *httptest.Server
	foreign *httptest.Server // the same pages on another site
)

func TestMain(m *testing.M) {
	if os.Getenv(holdBrowser) != "" {
		holdUntilKilled()
	}
	site, foreign = httptest.NewServer(fixtures()), httptest.NewServer(fixtures())
	var err error
	if shared, err = Launch(context.Background(), Options{}); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	code := m.Run()
	shared.Close()
	os.Exit(code)
}

// fixtures serves testdata/pages, and the few answers that those pages need of a server.
func fixtures() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		page, err := os.ReadFile(filepath.Join("testdata/pages", filepath.Base(r.URL.Path)+".html"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		markup, _, _ := strings.Cut(string(page), casesBegin)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, strings.ReplaceAll(markup, "FOREIGN", strings.Replace(foreign.URL, "127.0.0.1", "localhost", 1)))
	})
	// /say answers with ?text= and ?status=, after ?ms=.
	mux.HandleFunc("/say", func(w http.ResponseWriter, r *http.Request) {
		delay, _ := strconv.Atoi(r.FormValue("ms"))
		select {
		case <-time.After(time.Duration(delay) * time.Millisecond):
		case <-r.Context().Done():
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if status, err := strconv.Atoi(r.FormValue("status")); err == nil {
			w.Header().Set("Cache-Control", "no-store")
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(status)
		}
		fmt.Fprint(w, html.EscapeString(strings.ReplaceAll(r.FormValue("text"), "METHOD", r.Method)))
	})
	// /markup answers with ?is= as a page.
	mux.HandleFunc("/markup", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, "<!doctype html>", r.FormValue("is"))
	})
	// /json answers with ?body= as it is.
	mux.HandleFunc("/json", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, r.FormValue("body"))
	})
	mux.HandleFunc("/stream", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	mux.HandleFunc("/report.csv", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="may.csv"`)
		fmt.Fprint(w, "item,amount\nlamp,84.00\n")
	})
	return mux
}

func laneTo(server *httptest.Server) Lane {
	base, _ := url.Parse(server.URL)
	return Lane{Base: base}
}

func newTab(t testing.TB, b *Browser, lane Lane) *Tab {
	t.Helper()
	tab, err := b.NewTab(t.Context(), lane)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

// Tabs are reused from test to test, as a run reuses them.
var idle struct {
	sync.Mutex
	tabs []*Tab
}

func borrowTab(t testing.TB) *Tab {
	t.Helper()
	idle.Lock()
	defer idle.Unlock()
	if len(idle.tabs) == 0 {
		tab, err := shared.NewTab(t.Context(), laneTo(site))
		if err != nil {
			t.Fatal(err)
		}
		idle.tabs = append(idle.tabs, tab)
	}
	tab := idle.tabs[0]
	idle.tabs = idle.tabs[1:]
	t.Cleanup(func() {
		if err := tab.Reset(context.Background()); err != nil {
			t.Errorf("Reset: %v", err)
			return
		}
		idle.Lock()
		defer idle.Unlock()
		idle.tabs = append(idle.tabs, tab)
	})
	return tab
}

// play does lines as a step would. Each must be done, unless it ends in
// "=> outcome", which may be followed by words that its report must hold.
// A line that is to go wrong, or ends in a bare "=> done", gets little patience.
func play(t testing.TB, tab *Tab, script string) {
	t.Helper()
	p := player{tab: tab, values: map[string]string{}}
	var texts, wants []string
	var checks []action.Line
	for text := range strings.Lines(strings.TrimSpace(script)) {
		text, want, _ := strings.Cut(strings.TrimSpace(text), " => ")
		texts, wants = append(texts, text), append(wants, want)
		checks = append(checks, parse(t, text))
	}
	if err := tab.Watch(t.Context(), checks, Terms{}); err != nil {
		t.Fatal(err)
	}
	for i, text := range texts {
		wantOutcome, wantWords, _ := strings.Cut(wants[i], " ")
		terms := Terms{Patience: 20 * time.Second, Values: p.lookup}
		if wantOutcome == "" {
			wantOutcome = string(result.Done)
		} else if wantOutcome != string(result.Done) || wantWords == "" {
			terms.Patience = 200 * time.Millisecond
		}
		outcome, report := p.do(t.Context(), checks[i], terms)
		if string(outcome) != wantOutcome || !strings.Contains(report, wantWords) {
			t.Fatalf("%s\n got: %s %s\nwant: %s %s", text, outcome, report, wantOutcome, wantWords)
		}
	}
}

func parse(t testing.TB, text string) action.Line {
	t.Helper()
	line, err := action.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return line
}

type player struct {
	tab    *Tab
	values map[string]string
}

func (p player) lookup(name string) (string, bool) {
	value, ok := p.values[name]
	return value, ok
}

func (p player) do(ctx context.Context, line action.Line, terms Terms) (result.Outcome, string) {
	line, err := line.Resolve(p.lookup)
	var report string
	switch {
	case err != nil:
	case line.Verb == action.Check:
		var seen Seen
		seen, err = p.tab.Check(ctx, line, func(saw action.Observation) bool { return judge.Holds(line, saw) }, terms)
		report = fmt.Sprintf("%s %q", seen.Note, seen.Values)
		if err == nil && seen.Held != judge.Holds(line, seen.Observation) {
			return "inconsistent", report
		}
		if err == nil && !seen.Held {
			return result.Mismatch, report
		}
	case line.Verb == action.Remember:
		var saw action.Observation
		saw, err = p.tab.Read(ctx, line.Subject, terms)
		p.values[line.As] = strings.Join(saw.Values, ", ")
	default:
		var done Done
		done, err = p.tab.Do(ctx, p.placed(line), terms)
		maps.Copy(p.values, done.Captured)
		if report = done.Note; done.Altered != "" && err == nil {
			return "altered", done.Altered
		}
	}
	if err != nil {
		report = err.Error()
	}
	return miss.OutcomeOf(err), report
}

// placed makes a line's path or file absolute.
func (p player) placed(line action.Line) action.Line {
	switch value := line.Value.Plain(); {
	case line.Verb == action.Open && strings.HasPrefix(value, "/"):
		line.Value = action.Literal(p.tab.lane.Base.String() + value)
	case line.Verb == action.Upload:
		path, _ := filepath.Abs(filepath.Join("testdata", value))
		line.Value = action.Literal(path)
	}
	return line
}
