package ground

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenAddress holds the shapes that say which page the user is on.
func thenAddress() []shape {
	const (
		lands   = "[<who>|browser|page|it] (land (on|at)|end up (on|at)|arrive (at|on)|be [back] (on|at)|(stay|remain) (on|at)|[be] (sent|taken|redirected|returned|brought|navigated|go) [back] to|reach) "
		address = "[page ['s]|browser ['s]|current] (url|address|path|location) "
	)
	return []shape{
		polar(lands+"<noun> [that] (they|he|she|i) [originally] (ask for|request|want|open)", landsWhereAsked),
		polar(lands+"<noun>", landsOn),
		polar(address+"($equal|change to) <val>", func(d *draft, m sentence.Match) bool { return d.urlIs(m["val"][0]) }),
		polar(address+"(contain|include|start with|begin with|end with|end in|have) <val>", func(d *draft, m sentence.Match) bool {
			return d.check(about(action.URL), d.textTest(), text(literal(m["val"][0])))
		}),
		polar("[page ['s]|browser|tab|document|window] title ($equal|contain|include|start with|end with) <text> | page (be titled|have title) <text>", titleIs),
		plain("new (tab|window) open | (popup|pop-up) [window] open", func(d *draft, _ sentence.Match) bool { return d.do(action.Line{Verb: action.SwitchTab}) }),
		plain("(new (tab|window)|popup) open (at|on|with) <path> | <path> open in new (tab|window)", func(d *draft, m sentence.Match) bool {
			return d.do(action.Line{Verb: action.SwitchTab}) && d.urlIs(m["path"][0])
		}),
		polar("(new (tab|window)|popup [window]) [open [and]] ($show|with) <any>", inNewTab),
		polar("[<who>] (get|receive|download) file (named|called) <val> [(that contain|containing|with|which contain) <val1>]", fileIs),
		polar("[file] [named|called] <val> be (downloaded|saved) | download be (named|called) <val> | file (named|called) <val> [(that contain|containing) <val1>] be downloaded", fileIs),
		polar("([downloaded] file|download|it) (contain|include|have) <val1>", fileIs),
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

func inNewTab(d *draft, m sentence.Match) bool {
	if !slices.ContainsFunc(d.entries, func(e entry) bool { return e.Do.Verb == action.SwitchTab }) {
		if d.page().Dialog != nil {
			return d.things(m["any"], named(action.Dialog, ""))
		}
		d.do(action.Line{Verb: action.SwitchTab})
	}
	return d.things(m["any"], nil)
}

// fileIs checks a download. The click that the When ended on is what fetched it.
func fileIs(d *draft, m sentence.Match) bool {
	at := slices.IndexFunc(d.entries, func(e entry) bool { return e.Do.Verb == action.Download })
	if last := len(d.entries) - 1; at < 0 && last >= 0 && d.entries[last].Do.Verb == action.Click && m.Has("val") {
		d.entries = slices.Clone(d.entries)
		d.entries[last].Do.Verb, at = action.Download, last
	}
	if at < 0 || m.Has("val") && !d.check(about(action.DownloadName), action.Is, text(literal(m["val"][0]))) {
		return false
	}
	return !m.Has("val1") || d.check(about(action.DownloadText), action.Contains, text(literal(m["val1"][0])))
}

// thenControls holds the shapes that say what state a control is in.
func thenControls() []shape {
	const is = " (be|become|remain|stay) "
	return []shape{
		polar("<any>"+is+"(disabled|greyed out|grayed out|read-only)", stateIs(action.Control, action.IsDisabled)),
		polar("<any>"+is+"(enabled|clickable|editable)", stateIs(action.Control, action.IsEnabled)),
		polar("<any>"+is+"(checked|ticked|selected|switched on|turned on|on)", stateIs(action.Checkbox, action.IsChecked)),
		polar("<any>"+is+"(unchecked|unticked|switched off|turned off|off)", stateIs(action.Checkbox, action.IsNotChecked)),
		polar("<any>"+is+"(empty|blank|cleared)", valueIs),
		polar("<any> ($equal|contain|hold|keep|have [value]|be (filled|prefilled|pre-filled) with) [value] <val>", valueIs),
		polar("[<who>] [carry on|continue|go on] [to] edit <noun>", canEdit),
		polar("(dialog|modal|popup|confirmation dialog) (open|$appear|be open)", dialogIs(action.IsShown)),
		polar("(dialog|modal|popup|confirmation dialog) (close|$vanish|be closed)", dialogIs(action.IsNotShown)),
	}
}

func dialogIs(test action.Test) func(*draft, sentence.Match) bool {
	return func(d *draft, _ sentence.Match) bool { return d.check(onPage(named(action.Dialog, "")), test, nothing) }
}

// seen is the target for a control that a Then names: the page's own spelling of an unquoted label, or the label as written.
func (d *draft) seen(m mention, fallback action.Role) (*action.Target, bool) {
	if m.exact {
		target := m.target(fallback)
		if target.Role == action.Dropdown {
			target.Role = action.Field
		}
		found := scout.Best(d.lastSeen(), m.score)
		if len(found) > 0 && found[0].Name == m.label && target.Role != action.Field && m.role != action.Link {
			target.Role = found[0].Role
		}
		return target, len(m.context) == 0
	}
	for _, page := range []*outline.Page{d.lastSeen(), d.tab().As(d.cast.test).Page()} {
		if found := scout.Best(page, m.score); len(found) == 1 && m.label != "" && found[0].Name != "" {
			target := named(found[0].Role, action.Literal(found[0].Name))
			target.In = m.scope
			return target, d.surveyed("“" + m.source.String() + "” is " + target.String())
		}
	}
	return nil, d.miss("no control like “%s” was seen", m.source)
}

func stateIs(fallback action.Role, test action.Test) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		target := d.shown
		if !m["any"][0].Is("it") || len(m["any"]) > 1 {
			named, ok := d.readMention(m["any"])
			if !ok || named.role == action.Row || named.role == "" && named.exact && !d.blind() && len(scout.Best(d.page(), named.score)) == 0 {
				return false
			}
			if target, ok = d.seen(named, fallback); !ok {
				return false
			}
		}
		if test == action.IsDisabled && !d.is.Negated {
			d.deny(target)
		}
		return target != nil && d.check(onPage(target), test, nothing)
	}
}

func valueIs(d *draft, m sentence.Match) bool {
	named, ok := d.readMention(m["any"])
	if !ok {
		return false
	}
	saysField := named.role == action.Field || named.role == action.Dropdown
	named.role = action.Field
	if !saysField && (!named.exact || len(scout.Best(d.lastSeen(), named.score)) != 1) {
		return false
	}
	target, ok := d.seen(named, action.Field)
	if !ok {
		return false
	}
	subject := action.Subject{Kind: action.ValueOf, Target: target}
	if !m.Has("val") {
		return d.check(subject, action.IsEmpty, nothing)
	}
	if d.is.Tokens.Has(words.StemSet("keep still remain")) {
		d.is.Still = true
	}
	if d.is.Tokens.Has(containing) {
		return d.check(subject, action.Contains, text(literal(m["val"][0])))
	}
	return d.check(subject, action.Is, text(literal(m["val"][0])))
}

// canEdit grounds "can carry on editing her details": the record's own form is open, and is no longer the one that made it.
func canEdit(d *draft, m sentence.Match) bool {
	r, ok := d.refer(noun(m, "noun"))
	if !ok || !d.is.Able || d.is.Negated || d.form == nil || r.madeBy != d.behavior.ID {
		return false
	}
	probe := *d
	if !probe.open(r) {
		return false
	}
	field, ok := nameField(probe.page(), r.kindStems())
	if !ok {
		return false
	}
	d.assert(action.Subject{Kind: action.ValueOf, Target: &field.Target}, action.Is, text(r.name))
	d.assert(onPage(&field.Target), action.IsEnabled, nothing)
	return d.assert(about(action.URL), action.IsNot, text(action.Literal(d.form.Page().Path)))
}

// thenShown holds the shapes that say what is, or is not, on the page.
func thenShown() []shape {
	return []shape{
		polar("[<who>] $see <any> [$in <any1>]", shownOn),
		polar("<any> $appear [$in <any1>] [to <who1>]", shownOn),
		polar("there be <any> [$in <any1>]", shownOn),
		polar("<any> $vanish [from <any1>]", func(d *draft, m sentence.Match) bool {
			d.is.Negated, d.removes = !d.is.Negated, d.removes || !d.is.Tokens.Has(words.StemSet("hidden absent missing"))
			return shownOn(d, m)
		}),
		polar("[<any1>] ($show|ask|warn|tell [them|her|him]) <any>", shownOn),
		plain("[<any1>|<who>] (be $refuse|fail) [with|because of] <any>", refusedWith),
		plain("[<any1>] (be $refuse|fail)", refusedWith),
	}
}

var refusable = words.StemSet("form it request attempt change submission save they he she")

func refusedWith(d *draft, m sentence.Match) bool {
	subject := m["any1"].Without(sentence.Articles)
	if n, ok := sentence.ReadNoun(m["any1"]); len(subject) > 0 && !subject[len(subject)-1].In(refusable) && (!ok || d.resolve(n) == nil) || d.lastSurface() != "browser" {
		return false
	}
	if !m.Has("any") {
		return d.assert(onPage(named(action.Error, "")), action.IsShown, nothing)
	}
	return d.things(m["any"], nil)
}

func shownOn(d *draft, m sentence.Match) bool {
	if d.lastSurface() != "browser" && (d.tab().IsBlank() || !m.Has("any1")) && d.part == then || m.Has("who1") {
		return false
	}
	var scope *action.Target
	if place := m["any1"]; len(place) > 0 && (len(place) > 1 || !place[0].Is("it")) {
		var ok bool
		if scope, ok = d.readScope(place); !ok || scope != nil && scope.Role == action.Table && slices.ContainsFunc(m["any"], isCount) {
			return d.messageSays(place, m["any"])
		}
	}
	return d.things(m["any"], scope)
}

// messageSays grounds `a toast says "Saved"` and `the heading reads "Orders"`.
func (d *draft) messageSays(subject, said sentence.Tokens) bool {
	m, ok := d.bareMention(subject)
	if !ok || m.exact || len(said) != 1 || !said[0].IsValue() || len(sentence.Tokenize(m.label, nil).Without(qualifying)) > 0 || d.is.Tokens[len(d.is.Tokens)-1].Raw != said[0].Raw {
		return false
	}
	if m.role != action.Words && m.role != action.Heading && m.role != action.Button || subject[len(subject)-1].Is("status", "badge", "label") {
		return false
	}
	return d.shownText(named(m.role, literal(said[0])))
}

var (
	neither   = grammar.Compile("(neither|either|both|no|any) <any>")
	separator = words.NewSet(", and or nor")
)

// things checks that each of a list of things is shown, or that none is.
func (d *draft) things(tokens sentence.Tokens, scope *action.Target) bool {
	if m := neither.Match(tokens); m != nil {
		if tokens[0].Is("neither", "no") {
			if d.is.Negated {
				return false
			}
			d.is.Negated = true
		}
		tokens = m["any"]
	}
	if !d.is.Negated && tokens.Has(words.NewSet("or nor")) {
		return d.miss("either of two results would pass; say which one is right")
	}
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.In(separator) })
		if end < 0 {
			end = len(tokens)
		}
		if end > 0 && !d.thing(tokens[:end], scope) {
			return false
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	return true
}

var errorNouns = words.StemSet("error warning")

func (d *draft) thing(tokens sentence.Tokens, scope *action.Target) bool {
	m, ok := d.readMention(tokens)
	if !ok || len(tokens) > 1 && isCount(tokens[0]) {
		return false
	}
	if m.scope == nil {
		m.scope = scope
	}
	bare := tokens.Without(sentence.Articles).Without(qualifying)
	switch {
	case !m.exact && tokens.Has(errorNouns) && len(bare.Without(errorNouns).Without(words.StemSet("message toast banner"))) == 0:
		d.is.Still = d.is.Negated
		return d.check(onPage(within(named(action.Error, ""), m.scope)), action.IsShown, nothing)
	case m.exact && len(m.context) > 0:
		return m.role == "" && d.described(m)
	case m.exact && m.role == action.Dialog:
		return d.shownText(within(named(action.Words, action.Literal(m.label)), named(action.Dialog, "")))
	case m.exact && m.role == "" && words.Holds(d.words, "offered"):
		m.role = action.Control
	case m.exact && (m.role == "" || m.role == action.Words):
		_, isAccount := d.cast.user(m.label)
		written := tokens[len(tokens)-1].Kind != sentence.Word || m.role == action.Words || isAccount && !d.listing
		return written && !(d.listing && words.Holds(d.words, "listed")) && d.shownText(m.target(action.Words))
	case m.role == "" || m.role == action.Words || m.role == action.Row && !m.exact:
		return false
	}
	target, ok := d.seen(m, action.Control)
	if !ok {
		return false
	}
	if d.is.Negated && (target.Role == action.Button || target.Role == action.Link || target.Role == action.Control) {
		// A "button" may be a styled link, and "Save" is still offered by "Save changes".
		target.Role, target.Partial = action.Control, words.Holds(d.words, "offered")
		d.deny(target)
	}
	return d.check(onPage(target), action.IsShown, nothing)
}

// described grounds `the tracking number ZX-1` by its value, if that is distinctive enough to stand for itself.
func (d *draft) described(m mention) bool {
	isNumber := strings.Trim(m.label, "0123456789.,$€£% ") == ""
	if label, ok := d.detail(m.context.Text()); ok {
		return d.check(onPage(named(action.Cell, action.Literal(label))), action.Contains, text(action.Literal(m.label))) && d.surveyed("")
	}
	if isNumber && len(m.label) < 5 || len(m.label) < 3 || m.context.Has(pageNouns) || d.resolvesToListed(m) {
		return false
	}
	return !m.context.Has(looks) && d.shownText(m.target(action.Words))
}

// looks are words about appearance, which no check of a text would cover.
var looks = words.StemSet("red green blue yellow orange grey gray bold italic large small highlighted struck underlined")

// resolvesToListed reports whether `the user "zoe"` names a record, which the shapes for records deal with.
func (d *draft) resolvesToListed(m mention) bool {
	return slices.ContainsFunc(d.records, func(r *record) bool { return r.name.Plain() == m.label && r.kind != "" }) && d.part == then && d.listing
}

var blankSlot = regexp.MustCompile(`<([a-zA-Z][\w -]*)>`)

// shownText checks a text. A <placeholder> in it has no value to check, unless the behavior itself types it.
func (d *draft) shownText(target *action.Target) bool {
	name := target.Name.Plain()
	if slot := blankSlot.FindStringSubmatch(name); slot != nil && atom.Lookup([]byte(strings.Fields(slot[1])[0])) == 0 && !strings.Contains(joined(d.behavior.When), slot[0]) {
		value, known := d.recall(slot[1])
		if r := d.it; !known && r != nil && r.row != "" {
			value, known = d.cellOf(r, slot[1])
		}
		if !known {
			return d.miss("nothing gives a value to %s", slot[0])
		}
		before, after, _ := strings.Cut(name, slot[0])
		target.Name = action.Literal(before) + value + action.Literal(after)
	}
	return strings.TrimSpace(name) != "" && d.check(onPage(target), action.IsShown, nothing)
}

func isCount(t sentence.Token) bool { _, ok := t.Count(); return ok }
