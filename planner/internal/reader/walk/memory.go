package walk

import (
	"slices"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/calls"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

// Memory is what a step has seen and done, for the clauses that point back.
type Memory struct {
	Values     []calls.Value    // what it typed or chose
	Focus      Record           // what "it" stands for
	Field      *outline.Control // the field last used
	Opened     bool             // and it has been opened, but not given a value
	Choosing   string           // the dropdown whose options were last looked at
	Into       bool             // the last click was into a field
	Dirty      bool             // a form has been filled by hand
	Pending    *Pending
	Search     *rehearse.Tab // the results of the last search
	Actor      string        // the account that "they" stands for
	Began      *rehearse.Tab // where the When began
	Declined   bool          // the last thing done was to back out of a dialog
	Downloaded bool
	Person     string           // the last account that the behavior named, though it may now act as a visitor
	Asked      string           // the last address that the spec spelled out
	Clicked    string           // the last button that it pressed
	Picked     []string         // the records whose boxes it has ticked
	Written    string           // what it last wrote into an editor
	Watched    []clause.Phrase  // the part of the page that the step was last told to look at
	Topic      []clause.Phrase  // what the next "it" stands for, where that is no record
	Subject    *action.Target   // the record, or else the thing, that the last check was about
	Found      *action.Target   // what that check itself found
	Together   []*action.Target // all that its clause found
	Rows       []action.Target  // the records that checks have found since the last action
	Counted    int              // and how many they have counted
	Left       bool             // the acting account has signed out
	Ahead      sentence.Tokens  // what follows the clause, as far as the end of the next sentence
	Behind     string           // the behavior's sentences before this one
	MoreToDo   bool             // a later clause is of the When
	OnTrial    bool             // nothing more of the When follows the clause, so a sign-in in it is what is tested
	Patience   time.Duration    // how long the next check may take, if the spec says to wait
	Tried      string           // the user name that a visitor tried to sign in with
	Orders     bool             // the behavior's steps are orders, so they spell out their own way
	Acts       []string         // the stems of the When's verbs, and of the buttons that it pressed
	kinds      [][2]string      // the stem and the name of each "the role Auditor" that it spoke of

	// What pages showed is true whichever reading is kept, so these are shared between attempts.
	names  map[string]name
	learnt map[*rehearse.Tab]bool
	pages  *[]*rehearse.Tab
}

// Record is a thing that the application keeps.
type Record struct {
	Name string
	Nth  int           // its place in the list, if that is all that is known of it
	Was  string        // its name before the step renamed it
	Kind string        // in the spec's words
	Ref  string        // the name under which a `find` keeps it, if the spec gives it none
	List *rehearse.Tab // where it is listed
	Own  *rehearse.Tab // its own page, if that has been opened
	New  bool          // only the run will make it
}

// Pending is what a business verb leaves open, in case the next clause says how it ends.
type Pending struct {
	Verb    string // its stem, which may name the button
	Confirm bool   // a dialog or page asks whether to go on; otherwise a form waits to be sent
}

type name struct {
	spellings                []string
	control, record, heading bool
	title                    bool // it tells a table's record from the others
}

func newMemory(actor string) Memory {
	return Memory{Actor: actor, Person: actor, names: map[string]name{}, learnt: map[*rehearse.Tab]bool{}, pages: new([]*rehearse.Tab)}
}

func (m *Memory) learn(tab *rehearse.Tab) {
	if m.learnt[tab] || tab.IsBlank() || tab.View().Blind {
		return
	}
	m.learnt[tab], *m.pages = true, append(*m.pages, tab)
	page := tab.Page()
	scene.New(page, nil).Texts(func(text string, control bool) { m.add(text, name{control: control}) })
	for _, piece := range page.Pieces {
		m.add(piece.Text, name{record: piece.Row > 0, heading: piece.Heading})
	}
	for _, list := range page.Lists {
		for column := range list.Columns {
			for _, key := range keysIn(list, column) {
				m.add(key, name{title: true})
			}
		}
	}
}

// keysIn gives a column's texts, if they tell its records apart.
func keysIn(list outline.List, column int) (keys []string) {
	for _, row := range list.Rows {
		if column >= len(row) || row[column] == "" {
			continue
		} else if slices.Contains(keys, row[column]) {
			return nil
		}
		keys = append(keys, row[column])
	}
	return keys
}

func (m *Memory) add(text string, as name) {
	key := scene.Plain(text)
	if key == "" {
		return
	}
	known := m.names[key]
	if !slices.Contains(known.spellings, text) {
		known.spellings = append(known.spellings, text)
	}
	known.control, known.record = known.control || as.control, known.record || as.record
	known.heading, known.title = known.heading || as.heading, known.title || as.title
	m.names[key] = known
}

// Note keeps a value for a later "that subject".
func (m *Memory) Note(label string, value action.Text) {
	m.Values = append(slices.Clip(m.Values), calls.Value{Label: label, Text: value})
	m.add(value.Plain(), name{})
}

// Recall finds the last value that was noted under a label, or else under one that has its words.
func (m *Memory) Recall(label string) (action.Text, bool) {
	sought := words.Stems(label)
	for _, v := range slices.Backward(m.Values) {
		if len(sought) > 0 && slices.Equal(sought, words.Stems(v.Label)) {
			return v.Text, true
		}
	}
	for _, v := range slices.Backward(m.Values) {
		has := words.Stems(v.Label)
		if len(sought) > 0 && !slices.ContainsFunc(sought, func(s string) bool {
			return !slices.ContainsFunc(has, func(h string) bool { return scene.Akin(s, h) })
		}) {
			return v.Text, true
		}
	}
	return "", false
}

// Lexicon reports whether the step has met a text, in any case, and whether as the name of a control.
func (w *Walk) Lexicon(text string) (known, control bool) {
	w.learn(w.Tab())
	if w.Orders && w.Tab().IsBlank() && w.Stage.Sees() { // a tester's first step is taken on the start page
		w.learn(w.Stage.Start(w.Account))
	}
	n, known := w.names[scene.Plain(text)]
	return known || w.SpecFacts.Names(text), n.control
}

// Spelling gives a text as the step has met it: as it stands if it has, or else in a page's case.
func (w *Walk) Spelling(text string) (string, bool) {
	w.learn(w.Tab())
	n, known := w.names[scene.Plain(text)]
	switch {
	case w.SpecFacts.Names(text) || slices.ContainsFunc(n.spellings, func(s string) bool { return words.Holds(s, text) }):
		return text, true
	case slices.ContainsFunc(*w.pages, func(t *rehearse.Tab) bool { return words.Holds(t.Page().Text, text) }) &&
		(!known || len(words.Split(text)) > 1):
		return text, true
	case known:
		return n.spellings[0][:min(len(text), len(n.spellings[0]))], len(n.spellings[0]) >= len(text)
	}
	return "", false
}

// Saw reports whether one of the step's pages showed the text, in any case.
func (m *Memory) Saw(text string) bool {
	return slices.ContainsFunc(*m.pages, func(t *rehearse.Tab) bool {
		return words.Holds(scene.Plain(t.Page().Text+" "+t.Page().Path), scene.Plain(text))
	})
}

// SawWithin reports whether a page has shown the text as a part of a longer one, and never by itself.
func (m *Memory) SawWithin(text string) bool {
	_, alone := m.names[scene.Plain(text)]
	return !alone && slices.ContainsFunc(*m.pages, func(t *rehearse.Tab) bool { return words.Holds(t.Page().Text, text) })
}

// WasRecord reports whether a page has shown the text in a row.
func (m *Memory) WasRecord(text string) bool { return m.names[scene.Plain(text)].record }

// WasTitle reports whether a table has called a record by just that text.
func (m *Memory) WasTitle(text string) bool {
	n := m.names[scene.Plain(text)]
	return n.title && slices.Contains(n.spellings, text)
}

// WasHeading reports whether a page has shown the text as a heading.
func (m *Memory) WasHeading(text string) bool { return m.names[scene.Plain(text)].heading }

// Pages lists the tabs that the step has seen, the latest first.
func (m *Memory) Pages() []*rehearse.Tab {
	pages := slices.Clone(*m.pages)
	slices.Reverse(pages)
	return pages
}

// LastSeen is the latest tab on the way here that could be seen.
func (w *Walk) LastSeen() *rehearse.Tab {
	tab := w.Tab()
	for !tab.IsBlank() && tab.View().Blind {
		tab = tab.Parent()
	}
	return tab
}

// LastList is the list of the record in focus, or else the latest page that showed one, or else the start page.
func (w *Walk) LastList() *rehearse.Tab {
	if w.Focus.List != nil {
		return w.Focus.List.As(w.Account)
	}
	if list, known := w.ListOfForm(); known {
		return list
	}
	for _, tab := range w.Pages() {
		if SceneOf(tab).HasList() && tab.Page().Dialog == nil {
			return tab.As(w.Account)
		}
	}
	return w.Stage.Start(w.Account)
}

// ListOfForm is the list that the last page in sight links to as the one above it, if that page is a form.
func (w *Walk) ListOfForm() (*rehearse.Tab, bool) {
	form := w.LastSeen()
	if form.IsBlank() || !SceneOf(form).Editable() || SceneOf(form).HasList() {
		return nil, false
	}
	above := ""
	for _, c := range form.Page().Controls {
		if href := strings.TrimSuffix(c.Href, "/"); len(c.Href) > len(above) && href != "" &&
			strings.HasPrefix(form.Page().Path, href+"/") &&
			c.Href != form.Page().Path && rehearse.Follows(form.Page(), c) && SceneOf(form.Open(action.Literal(c.Href))).HasList() {
			above = c.Href
		}
	}
	if above == "" {
		return nil, false
	}
	return w.Stage.Blank(w.Account).Open(action.Literal(above)), true
}

// Awaits reports whether the last thing done was to enter, open or clear a field, so that a bare value belongs there.
func (w *Walk) Awaits() bool {
	if w.Tab().IsBlank() {
		return false
	}
	last := w.Tab().Last().Do
	return last.Verb == action.Fill && last.Value == "" || w.Field != nil && w.Field.Input != nil &&
		(w.Opened || last.Verb == action.Click && last.Target.Role == action.Field)
}

// Untouched reports whether the step has not begun.
func (w *Walk) Untouched() bool { return len(w.tabs) == 0 }

// LastEntry is the field that the step last typed into, since it opened a page.
func (w *Walk) LastEntry() *action.Target {
	for _, step := range slices.Backward(w.Tab().Since(nil)) {
		if do := step.Last().Do; (do.Verb == action.Fill || do.Verb == action.Type) && do.Target.Name != ":focus" {
			return do.Target
		}
	}
	return nil
}

// NoteKinds keeps what the phrases call the things that they name, for a later "the role".
func (m *Memory) NoteKinds(phrases []clause.Phrase) {
	for _, p := range phrases {
		if name, around := p.Name(); len(name) > 0 && len(around) == 1 && p.Noun == clause.Thing {
			m.kinds = append(slices.Clip(m.kinds), [2]string{around[0].Stem, clause.Spelled(name)})
		} else if len(name) > 0 && p.Noun == clause.Column {
			m.kinds = append(slices.Clip(m.kinds), [2]string{"column", clause.Spelled(name)})
		} else if len(name) > 0 && p.Noun == clause.Row {
			m.kinds = append(slices.Clip(m.kinds), [2]string{p.Said[len(p.Said)-1].Stem, clause.Spelled(name)})
		}
	}
}

// OfKind gives the name of the last thing that the step called so.
func (m *Memory) OfKind(stem string) (string, bool) {
	for _, kind := range slices.Backward(m.kinds) {
		if kind[0] == stem {
			return kind[1], true
		}
	}
	return "", false
}

// Typed reports whether the step has entered the text.
func (m *Memory) Typed(text string) bool {
	return slices.ContainsFunc(m.Values, func(v calls.Value) bool { return v.Text.Plain() == text })
}

// GivenName gives what the step has last typed into a field that has one of the words for a name.
func (m *Memory) GivenName(naming words.Set) (string, bool) {
	for _, v := range slices.Backward(m.Values) {
		if sentence.Tokenize(v.Label, nil).Has(naming) && len(v.Text.Refs()) == 0 && v.Text != "" {
			return v.Text.Plain(), true
		}
	}
	return "", false
}

// Entered is Typed in any letter case.
func (m *Memory) Entered(text string) bool {
	return slices.ContainsFunc(m.Values, func(v calls.Value) bool { return strings.EqualFold(v.Text.Plain(), text) })
}

// Scenes are the pages that the step has seen, the latest first.
func (m *Memory) Scenes() (all []*scene.Scene) {
	for _, tab := range m.Pages() {
		all = append(all, scene.New(tab.Page(), nil))
	}
	return all
}

// WherePath is the address of the page on which the step last acted.
func (w *Walk) WherePath() string {
	for tab := w.Tab(); !tab.IsBlank(); tab = tab.Parent() {
		if !tab.Parent().IsBlank() && tab.Parent().Page().Path != "" && tab == w.Tab() && tab.Last().Do.Verb != action.Open {
			return tab.Parent().Page().Path
		}
		if do := tab.Last().Do; do.Verb == action.Open {
			return do.Value.Plain()
		}
	}
	return ""
}
