package ground

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// part is the part of a behavior that a sentence, or a line, belongs to.
type part int

const (
	given part = iota
	when
	then
)

func (p part) String() string { return [...]string{"Given", "When", "Then"}[p] }

// entry is a line of the step being drafted.
type entry struct {
	plan.Line
	part    part
	account string
	tab     *scout.Tab   // the tab after a browser move
	opens   bool         // it only opens a record, which the survey saw it do
	writes  *plan.Writes // what the glossary declares for it
}

// draft is a step in the making. It is copied to try a reading and put back if
// that fails, so its slices and maps are never changed in place.
type draft struct {
	*Grounder
	behavior *spec.Behavior
	misses   *misses

	part   part
	said   spec.Sentence   // the sentence being read
	before []string        // the sentences before it
	words  string          // the clause being read, as written
	is     sentence.Clause // its qualifiers

	lastAct  sentence.Tokens // what "does it again" stands for
	counted  *gauge          // what the Given has somebody take note of
	entries  []entry
	undo     []action.Line
	account  string // "" is a visitor
	actor    string // the account that "they" stands for
	signedIn string // the user name that the visitor tried to sign in with
	tabs     map[string]*scout.Tab
	pending  *pending

	it       *record        // what "it" stands for
	person   *record        // what "him" and "her" stand for
	records  []*record      // all that were mentioned
	at       *record        // the record whose page is open
	atName   string         // the name of the record that the scout sees there
	parent   *record        // the record within which a new one may have to be made
	form     *scout.Tab     // the form on which the step made a record
	place    *scout.Tab     // the list or page last named
	listing  bool           // the page shows a list that the step just searched, filtered or opened by name
	values   []labelled     // what the step typed or sent
	searched *search        // the last search
	request  *call          // the last request
	staged   parts          // the headers and body that the Given prepares
	asked    action.Text    // the last path that the When opened
	shown    *action.Target // the last thing on a page that the Then named

	needs   []plan.Dependency
	routes  []plan.Route
	rests   []string
	change  bool // some clause of the Then claims a change
	removes bool // the When takes something away
	unsure  bool // a line takes the shape of an answer for granted
	leaves  bool // the step ends its session
	pause   int  // how many lines had been done when a dialog was cancelled: "the first time"
	denied  []denial
}

// labelled is a value, with the words that the spec used for it.
type labelled struct {
	label string
	value action.Text
}

// attempt keeps what f does to the draft only if f succeeds.
func (d *draft) attempt(f func() bool) bool {
	saved := *d
	if f() {
		return true
	}
	*d = saved
	return false
}

func (d *draft) tab() *scout.Tab {
	if tab := d.tabs[d.account]; tab != nil {
		return tab
	}
	return d.scout.Blank(d.account)
}

func (d *draft) setTab(tab *scout.Tab) {
	d.tabs = maps.Clone(d.tabs)
	d.tabs[d.account] = tab
}

func (d *draft) page() *outline.Page { return d.tab().Page() }

// blind reports whether the page that the run will be on could not be seen.
func (d *draft) blind() bool { return d.tab().View().Blind }

// add appends a line that leaves the page as it is.
func (d *draft) add(lines ...action.Line) bool {
	for _, line := range lines {
		e := entry{Line: plan.Line{Do: line}, part: d.part, account: d.account}
		if line.Verb == action.Check && d.part != given || d.part == then {
			e.Clause = d.words
		}
		d.entries = append(slices.Clip(d.entries), e)
	}
	return true
}

// move appends a line that acts on the page.
func (d *draft) move(m scout.Move) bool { return d.goTo(d.tab().After(m)) }

// do appends a line that acts on the page and cannot change the target.
func (d *draft) do(line action.Line) bool { return d.move(scout.Move{Do: line}) }

// goTo appends the lines that lead to a tab. The way to a tab that the step is already on is not gone again.
func (d *draft) goTo(tab *scout.Tab) bool {
	for _, step := range tab.Since(d.tab()) {
		if last := len(d.entries) - 1; last >= 0 && d.part == given && step.Last().Do.Verb == action.Open && d.entries[last].Do.Verb == action.Open {
			d.entries = d.entries[:last:last] // nothing was done on that page
		}
		d.add(step.Last().Do)
		d.entries[len(d.entries)-1].tab = step
		if step.Last().Do.Verb == action.Open {
			d.at, d.listing = nil, false
		}
	}
	d.setTab(tab)
	return true
}

// revisit is goTo with the page loaded anew, as it must be after a write.
func (d *draft) revisit(tab *scout.Tab) bool {
	d.setTab(d.scout.Blank(d.account))
	return d.goTo(tab)
}

// preparing runs f, whose lines only lead to where the When takes place, as
// part of the Setup if the When has not begun.
func (d *draft) preparing(f func() bool) bool {
	if d.part != when || slices.ContainsFunc(d.entries, func(e entry) bool { return e.part != given }) {
		return f()
	}
	d.part = given
	defer func() { d.part = when }()
	return f()
}

// become makes later lines act as an account, or as a visitor for "".
func (d *draft) become(account string) bool {
	if account != d.account {
		d.account, d.at, d.listing = account, nil, false
		if last := len(d.entries) - 1; last >= 0 && (d.entries[last].Do.Verb == action.SignIn || d.entries[last].Do.Verb == action.Visit) {
			d.entries = d.entries[:last:last] // nothing was done as that account
		}
		d.preparing(func() bool { return d.add(scout.Become(account)) })
	}
	return true
}

// check appends a check, negated if the clause is.
func (d *draft) check(subject action.Subject, test action.Test, want action.Operand) bool {
	if d.is.Negated {
		if test = opposites[test]; test == "" {
			return false
		}
	}
	return d.assert(subject, test, want)
}

// assert appends a check as it is given.
func (d *draft) assert(subject action.Subject, test action.Test, want action.Operand) bool {
	line := action.Line{Verb: action.Check, Subject: subject, Test: test, Want: want, Within: d.is.Within}
	if d.part == when || d.part == then && line.Surface() == string(plan.Browser) && d.tab().IsBlank() {
		return false // this account has no page to look at
	}
	if d.part == then && !d.is.Still && !d.backedOut() && (!test.Negative() || d.removes || words.Holds(d.words, "no longer")) {
		d.change = true
	}
	if subject.Kind == action.OnPage {
		d.shown = subject.Target
	}
	d.add(line)
	if at := d.shownEarlier(line); at > 0 {
		last := len(d.entries) - 1
		d.entries = slices.Concat(d.entries[:at], d.entries[last:], d.entries[at:last])
	}
	return true
}

// shownEarlier serves a When that opens one page and then another: a thing that
// only the earlier page shows is checked there. It gives the place for the check, or 0.
func (d *draft) shownEarlier(check action.Line) int {
	target := check.Subject.Target
	if d.part != then || check.Test != action.IsShown || target == nil || target.Name == "" {
		return 0
	}
	var opened []int
	for i, e := range d.entries {
		if e.part == when && e.Do.Verb == action.Open {
			opened = append(opened, i)
		}
	}
	shows := func(tab *scout.Tab) bool { return words.Holds(tab.Page().Text, target.Name.Plain()) }
	if len(opened) < 2 || d.tab() != d.entries[opened[len(opened)-1]].tab || d.blind() || shows(d.tab()) {
		return 0
	}
	for _, i := range slices.Backward(opened) {
		if shows(d.entries[i].tab) {
			return i + 1
		}
	}
	return 0
}

var opposites = func() map[action.Test]action.Test {
	pairs := map[action.Test]action.Test{
		action.IsShown: action.IsNotShown, action.IsEnabled: action.IsDisabled, action.IsChecked: action.IsNotChecked,
		action.IsEmpty: action.IsNotEmpty, action.Exists: action.DoesNotExist, action.Arrives: action.DoesNotArrive,
		action.Is: action.IsNot, action.Contains: action.Lacks, action.AtLeast: action.LessThan, action.AtMost: action.MoreThan,
	}
	for test, opposite := range maps.Clone(pairs) {
		pairs[opposite] = test
	}
	return pairs
}()

// surveyed notes that the step rests on something seen on the target.
func (d *draft) surveyed(what string) bool {
	d.by(plan.BySurvey)
	return d.restsOn(what)
}

func (d *draft) restsOn(what string) bool {
	if what != "" && !slices.Contains(d.rests, what) {
		d.rests = append(slices.Clip(d.rests), what)
	}
	return true
}

func (d *draft) by(route plan.Route) {
	if !slices.Contains(d.routes, route) {
		d.routes = append(slices.Clip(d.routes), route)
	}
}

// note keeps a value for a later "that subject" or "the new password".
func (d *draft) note(label string, value action.Text) {
	d.values = append(slices.Clip(d.values), labelled{label, value})
}

// recall finds the last value noted under a label.
func (d *draft) recall(label string) (action.Text, bool) {
	for _, v := range slices.Backward(d.values) {
		if words.Covers(words.Stems(v.label), words.Stems(label)) && strings.HasPrefix(v.label, "old ") == strings.HasPrefix(label, "old ") {
			return v.value, true
		}
	}
	return "", false
}

// capture names a captured value so that no other step's has the same name.
func (d *draft) capture(what string) string {
	base := strings.Join(append(words.Split(what), words.Split(d.behavior.ID)...), "_")
	if base[0] >= '0' && base[0] <= '9' {
		base = "_" + base
	}
	name := base
	for n := 2; slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.As == name }); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return name
}
