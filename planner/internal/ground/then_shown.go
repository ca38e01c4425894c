package ground

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenShown holds the shapes that say what is, or is not, on the page.
func thenShown() []shape {
	return []shape{
		polar("([<who>] $see <any>|<any> $appear) (on|at) "+pageAt+"| "+pageAt+"$show <any>", shownAt),
		polar("[<who>] $see <any> [$in <any1>]", shownOn),
		polar("<any> $appear [(in|on|inside|within|among|at) <any1>] [to <who1>]", shownOn),
		polar("<any> $appear <any2> | [<who>] $see <any> <any2>", shownBeside),
		polar("<any1> (be|become|say|read) <text>", func(d *draft, m sentence.Match) bool { return d.onAPage() && d.messageSays(m["any1"], m["text"]) }),
		polar("<any> exist [on page]", func(d *draft, m sentence.Match) bool {
			named, ok := d.readMention(m["any"])
			return ok && (named.role == action.Button || named.role == action.Field) && shownOn(d, m)
		}),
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

// onAPage reports whether a clause that names no place is about the page.
func (d *draft) onAPage() bool { return d.lastSurface() == "browser" || d.part != then }

func shownOn(d *draft, m sentence.Match) bool {
	if !d.onAPage() && (d.tab().IsBlank() || !m.Has("any1")) {
		return false
	}
	if viewer, known := d.cast.account(m["who1"], d.actor); m.Has("who1") && (!known || viewer != d.account) {
		return false
	}
	var scope *action.Target
	if place := m["any1"]; len(place) > 0 && !isIt(place) {
		var ok bool
		if scope, ok = d.readScope(place); !ok || scope != nil && scope.Role == action.Table && slices.ContainsFunc(m["any"], isCount) {
			return d.messageSays(place, m["any"])
		}
	}
	if name := m.Text("any1"); scope != nil && scope.Role == action.Row && len(m["any1"]) == 1 && rowOf(d.lastSeen(), name) == 0 {
		return false // a name alone may be that of a record with a page of its own
	}
	if scope != nil && scope.Role == action.Field && !m["any"].Has(messageNouns) && !d.is.Tokens.Has(adjacent) {
		return false // it is the field's value
	}
	return d.things(m["any"], scope)
}

var messageNouns = words.StemSet("error warning message hint")

// shownBeside grounds `"Required" is shown next to the "Email" field` as `"Required" next to the "Email" field is shown`.
func shownBeside(d *draft, m sentence.Match) bool {
	where := m["any2"]
	return d.onAPage() && (where[0].In(adjacent) || where[0].Is("for")) && len(listItems(m["any"])) == 1 && d.things(slices.Concat(m["any"], where), nil)
}

// messageSays grounds `a toast says "Saved"` and `the heading reads "Orders"`.
func (d *draft) messageSays(subject, said sentence.Tokens) bool {
	m, ok := d.bareMention(subject)
	if !ok || m.exact || len(said) != 1 || !said[0].IsValue() || len(sentence.Tokenize(m.label, nil).Without(qualifying)) > 0 || d.is.Tokens[len(d.is.Tokens)-1].Raw != said[0].Raw {
		return false
	}
	if m.role != action.Words && m.role != action.Heading && m.role != action.Button || subject[len(subject)-1].Is("status", "badge", "label") && !d.isNews(said[0]) {
		return false
	}
	partial := m.role == action.Heading && !d.is.Tokens.Has(words.StemSet("be read"))
	return d.shownText(&action.Target{Role: m.role, Name: literal(said[0]), Nth: m.nth, Partial: partial})
}

// isNews reports whether a text can stand for a status by itself: the page labels no status, and did not show the text before.
func (d *draft) isNews(said sentence.Token) bool {
	_, labelled := d.detail("status")
	_, listed := column(d.lastSeen(), "status")
	return said.Kind == sentence.Quote && !labelled && !listed && d.it == nil && !d.is.Negated && d.scout.Sees() && !words.Holds(d.whenBegan().Page().Text, said.Text)
}

var (
	neither   = grammar.Compile("(neither|either|both|no|any) <any>")
	separator = words.NewSet(", and or nor")
)

// listItems cuts a list at its commas and conjunctions.
func listItems(tokens sentence.Tokens) []sentence.Tokens {
	var items []sentence.Tokens
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.In(separator) })
		if end < 0 {
			end = len(tokens)
		}
		if end > 0 {
			items = append(items, tokens[:end])
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	return items
}

// things checks that each of a list of things is shown, or that none is.
func (d *draft) things(tokens sentence.Tokens, scope *action.Target) bool {
	if m := neither.Match(tokens); m != nil {
		if d.is.Negated && tokens[0].Is("neither", "no", "both") {
			return d.refuse("it is not plain which of them may be shown")
		}
		if tokens[0].Is("no") && tokens.Has(words.NewSet("and")) {
			return d.refuse("it is not plain whether “no” covers all of the list")
		}
		d.is.Negated, tokens = d.is.Negated || tokens[0].Is("neither", "no"), m["any"]
	}
	if !d.is.Negated && tokens.Has(words.NewSet("or nor")) {
		return d.refuse("either of two results would pass; say which one is right")
	}
	items := listItems(tokens)
	for _, item := range items {
		first := len(d.entries)
		if !d.thing(item, scope) {
			return false
		}
		if len(items) > 1 {
			d.credit(first, item, tokens)
		}
	}
	return len(items) > 0
}

// credit gives the checks from first on the words of their own item, in place of the whole list's.
func (d *draft) credit(first int, item, list sentence.Tokens) {
	own := item.String()
	if lead, ends := strings.CutSuffix(d.words, list.String()); ends && !words.Holds(lead, "both") && !words.Holds(lead, "neither") {
		own = lead + own
	}
	for i := first; i < len(d.entries); i++ {
		if d.entries[i].Clause != "" {
			d.entries[i].Clause = own
		}
	}
}

var (
	telling     = words.StemSet("show display see contain include say read appear hide click only")
	errorNouns  = words.StemSet("error warning")
	noticeNouns = words.StemSet("message toast banner notification snackbar")
)

func (d *draft) thing(tokens sentence.Tokens, scope *action.Target) bool {
	if row := d.readRow(tokens); row != nil && row.Name != "" && tokens.Has(words.StemSet("row")) && (scope == nil || scope.Role != action.Row) {
		return d.check(onPage(within(row, scope)), action.IsShown, nothing)
	}
	m, ok := d.readMention(tokens)
	if !ok || len(tokens) > 1 && isCount(tokens[0]) {
		return false
	}
	if m.scope == nil {
		m.scope = scope
	}
	unnamed := !m.exact && m.role == action.Words && len(m.source.Without(sentence.Articles).Without(qualifying).Without(noticeNouns)) == 0
	switch {
	case unnamed && m.source.Has(errorNouns):
		d.is.Still = d.is.Negated
		return d.check(onPage(within(named(action.Error, ""), m.scope)), action.IsShown, nothing)
	case unnamed && m.source.Has(noticeNouns) && !m.source.Has(words.StemSet("success confirmation validation")):
		return d.check(onPage(within(named(action.Message, ""), m.scope)), action.IsShown, nothing)
	case m.exact && len(m.context) > 0:
		return m.role == "" && d.described(m)
	case m.exact && m.role == action.Dialog:
		return d.shownText(m.target(action.Dialog))
	case m.exact && m.role == "" && words.Holds(d.words, "offered"):
		m.role = action.Control
	case m.exact && (m.role == "" || m.role == action.Words):
		_, isAccount := d.cast.user(m.label)
		if d.is.Negated && m.role == "" && words.LooksLikeAction(m.label) {
			d.deny(m.target(action.Control))
		}
		written := m.source[len(m.source)-1].Kind != sentence.Word || m.role == action.Words || isAccount && !d.listing
		return written && (!d.listing || !words.Holds(d.words, "listed")) && d.shownText(m.target(action.Words))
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
	if m.context.Has(telling) {
		return false // a verb, so more than one clause
	}
	isNumber := strings.Trim(m.label, "0123456789.,$€£% ") == ""
	if label, ok := d.detail(m.context.Text()); ok {
		return d.check(onPage(named(action.Cell, action.Literal(label))), action.Contains, text(action.Literal(m.label))) && d.surveyed("")
	}
	short := isNumber && len(m.label) < 5 || len(m.label) < 3
	if short && (hasRows(d.lastSeen()) || !d.isNews(sentence.Token{Kind: sentence.Quote, Text: m.label})) || m.context.Has(pageNouns) || d.resolvesToListed(m) {
		return false
	}
	return !m.context.Has(looks) && d.shownText(m.target(action.Words))
}

// looks are words about appearance, which no check of a text would cover.
var looks = words.StemSet(`red green blue yellow orange grey gray bold italic large small big highlighted struck underlined blinking
		selected active focused disabled enabled hidden`)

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
	if d.is.Negated && d.comesAndGoes(target) {
		return d.refuse("“%s” shows only for a while after the action, and an absence check would count that; say what is shown in the end", name)
	}
	return strings.TrimSpace(name) != "" && d.check(onPage(target), action.IsShown, nothing)
}

func isCount(t sentence.Token) bool { _, ok := t.Count(); return ok }

var progress = regexp.MustCompile(`(?i)^(?:loading|please wait)|ing\b.*(?:…|\.\.\.)$`)

// comesAndGoes reports whether a text that is to be absent is one that the last action itself brings up.
func (d *draft) comesAndGoes(target *action.Target) bool {
	for _, e := range slices.Backward(d.entries) {
		if e.Do.Verb != action.Check {
			name := target.Name.Plain()
			return d.part == then && progress.MatchString(name) && e.tab != nil && (e.Do.Verb == action.Open || !words.Holds(e.tab.Parent().Page().Text, name))
		}
		if e.part == then && e.Do.Test == action.IsShown && e.Do.Subject.Target.String() == target.String() {
			return true
		}
	}
	return false
}
