package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenAddress holds the shapes that say which page the user is on.
func thenAddress() []shape {
	const (
		lands   = "[<who>|browser|page|it|app|application|site|system] (land (on|at)|end up (on|at)|arrive (at|on)|be [back] (on|at)|(stay|remain) (on|at)|[be] (sent|taken|redirected|returned|brought|navigated|go) [back] to|reach) "
		address = "[page ['s]|browser ['s]|current] (url|address|path|location) "
	)
	return []shape{
		polar(lands+"<noun> [that] (they|he|she|i) [originally] (ask for|request|want|open)", landsWhereAsked),
		polar(lands+pageAt+"| "+pageAt+"(open|load|be (opened|loaded|shown|displayed)) | (app|application|site|system|page) (redirect|send|take) [them|me|him|her|user] to "+pageAt, func(d *draft, m sentence.Match) bool {
			return d.lastSurface() == "browser" && (m["path"][0].Kind != sentence.Quote || !d.is.Tokens.Has(shownWords) || d.is.Tokens.Has(pageNouns)) && d.urlIs(m["path"][0])
		}),
		polar(lands+"<noun>", landsOn),
		polar(address+"($equal|change to) <val>", func(d *draft, m sentence.Match) bool { return d.urlIs(m["val"][0]) }),
		polar(address+"(contain|include|start with|begin with|end with|end in|have) <val>", func(d *draft, m sentence.Match) bool {
			return d.check(about(action.URL), d.textTest(), text(literal(m["val"][0])))
		}),
		polar("[page ['s]|browser|tab|document|window] title ($equal|contain|include|start with|end with) <text> | page (be titled|have title) <text>", titleIs),
		polar("title of (page|tab|window|document) ($equal|contain) <text>", titleIs),
		polar("(browser tab|tab|window) be titled <text>", titleIs),
		polar(address+"change | [<who>|browser] be redirected", staysPut(true)),
		plain(address+"(be|stay|remain) (unchanged|same) | [<who>|browser] (stay|remain|be) on [same|that] page", staysPut(false)),
		polar("[page ['s]|http] status [code] be <n> | <n> [error] page $appear | [<who>] $see <n> [error] page", func(d *draft, m sentence.Match) bool {
			status := count(m, "n")
			return status >= 200 && status < 600 && d.lastSurface() == "browser" && d.is.Tokens.Has(aboutHTTP) && d.check(about(action.PageStatus), action.Is, number(status))
		}),
	}
}

func (d *draft) urlIs(t sentence.Token) bool {
	if !t.IsPath() {
		return false
	}
	if at := parameter.FindStringIndex(t.Text); at != nil && d.it != nil && d.it.posted == nil && at[1] == len(strings.TrimRight(t.Text, "/")) {
		prefix := action.Literal(strings.TrimSuffix(t.Text[:at[0]], "/") + "/") // the id is the server's to choose
		return !d.is.Negated && d.check(about(action.URL), action.StartsWith, text(prefix)) && d.check(about(action.URL), action.IsNot, text(action.Literal(d.lastSeen().Path)))
	}
	path, ok := d.path(t)
	return ok && d.check(about(action.URL), action.Is, text(path))
}

// lastSeen is the last page of the step that the scout could see.
func (d *draft) lastSeen() *outline.Page {
	for _, tab := range slices.Backward(d.tab().Since(nil)) {
		if !tab.View().Blind {
			return tab.Page()
		}
	}
	return &outline.Page{}
}

func landsOn(d *draft, m sentence.Match) bool {
	n := noun(m, "noun")
	if n.Named && n.Name.IsPath() {
		return d.urlIs(n.Name)
	}
	if !n.Words.Has(pageNouns) && (n.Named || !n.Definite) {
		return false
	}
	if n.Owner != nil || n.Words.Has(words.StemSet("new")) && d.it != nil && covers(words.Stems(n.Kind()), d.it.kindStems()) {
		return d.onRecordPage(n)
	}
	tab := d.lookAs(func(probe *draft) *scout.Tab { return probe.pageOf(n) })
	if tab == nil || tab.Page().Path == "" {
		return false
	}
	path, _, _ := strings.Cut(tab.Page().Path, "?")
	d.place, d.listing = tab, true
	return d.check(about(action.URL), action.Is, text(action.Literal(path))) && d.surveyed("“"+n.Source.String()+"” is "+path)
}

// lookAs looks for a page with the rights of whoever the step has signed in as.
func (d *draft) lookAs(find func(*draft) *scout.Tab) *scout.Tab {
	probe := *d
	if user, ok := d.cast.user(d.signedIn); ok {
		probe.account = user
	}
	return find(&probe)
}

// onRecordPage grounds "lands on the new project's page" by the record's name in a heading.
func (d *draft) onRecordPage(n sentence.Noun) bool {
	r := d.it
	if n.Owner != nil {
		r = d.resolve(*n.Owner)
	}
	if r == nil || r.name == "" || d.is.Negated {
		return false
	}
	d.at = r
	return d.check(about(action.Title), action.Contains, text(r.name)) && d.titledByName(r)
}

// titledByName reports whether the page of a record of that kind has the record's name in its title.
func (d *draft) titledByName(r *record) bool {
	probe := *d
	probe.at, probe.part = nil, then
	s, ok := probe.locate(r)
	return ok && s.name != "" && probe.open(r) && strings.Contains(probe.page().Title, s.name) && d.surveyed("such a page has its record's name in its title")
}

func landsWhereAsked(d *draft, m sentence.Match) bool {
	n := noun(m, "noun")
	if d.asked == "" {
		return false
	}
	if len(n.Words.Without(pageNouns)) > 0 {
		tab := d.lookAs(func(probe *draft) *scout.Tab { return probe.pageOf(n) })
		if tab == nil || !strings.HasSuffix(strings.TrimRight(tab.Page().Path, "/"), strings.TrimRight(d.asked.Plain(), "/")) {
			return false
		}
		d.surveyed("")
	}
	return d.check(about(action.URL), action.Is, text(d.asked))
}

func titleIs(d *draft, m sentence.Match) bool {
	test := action.Is
	if d.is.Tokens.Has(containing) {
		test = d.textTest()
	}
	value := literal(m["text"][0])
	if seen := d.page(); test == action.Is && seen.Title != value.Plain() && slices.Contains(seen.Headings, value.Plain()) && !d.is.Tokens.Has(words.NewSet("browser tab document window")) {
		return d.check(onPage(named(action.Heading, value)), action.IsShown, nothing) // people call the heading the title too
	}
	return d.lastSurface() == "browser" && d.check(about(action.Title), test, text(value))
}

var aboutHTTP = words.NewSet("page http code")

// staysPut checks that the page is the one on which the When began.
func staysPut(negated bool) func(*draft, sentence.Match) bool {
	return func(d *draft, _ sentence.Match) bool {
		path := d.asked
		if began := d.whenBegan(); path == "" && began.Last().Do.Verb == action.Open {
			path = began.Last().Do.Value
		}
		d.is.Still = true
		return d.is.Negated == negated && path != "" && d.lastSurface() == "browser" && d.assert(about(action.URL), action.Is, text(path))
	}
}

// shownAt grounds a text on a page that is named by its path. Where the When leads there, that is checked; else the page is opened.
func shownAt(d *draft, m sentence.Match) bool {
	path, ok := d.path(m["path"][0])
	if !ok {
		return false
	}
	typed := slices.ContainsFunc(d.values, func(v labelled) bool { return v.value != "" && strings.Contains(m.Text("any"), v.value.Plain()) })
	sentOn := slices.ContainsFunc(d.tab().View().Writes, func(r result.Stopped) bool { return r.Navigation }) && !typed && !d.is.Negated
	if d.lastSurface() == "browser" && (sentOn || d.lastSeen().Path == path.Plain()) {
		still := d.is.Still
		d.is.Still = true
		d.assert(about(action.URL), action.Is, text(path))
		d.is.Still = still
	} else {
		d.revisit(d.tab().Open(path))
	}
	return d.things(m["any"], nil)
}
