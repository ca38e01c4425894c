package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenRecords holds the shapes that say where a record is listed, and what it holds.
func thenRecords() []shape {
	const only = " and (nobody|no one|nothing) else"
	return []shape{
		plain("<noun> [only] $appear [only] on ((next|second) page|page <n>)", onLaterPage),
		plain("<any> be only (result|row|match|one [listed|shown]|item|entry) | only <any> ($appear|remain|be left)", onlyThese),
		plain("[<noun1>] ($show|find|return) (only <any>|just <any>|<any> only|<any>"+only+") | [<who>] see only <any>", onlyThese),
		plain("<any> $appear [$in <noun1>]"+only, onlyThese),
		plain("(both|<n>) [of] [them|<word>] (show|have|carry|list) <val> [$in <noun1>]", soManyShow),
		plain("[<who>] (land|end up|arrive) (on|at) <noun>", landsOnRecord),
		plain("[page|it] (list|show) <word>", func(d *draft, m sentence.Match) bool {
			return isPlural(m.Text("word")) && d.lastSeen().Path != "" && d.lists(m["word"]) && d.assert(rowCount(), action.AtLeast, number(1))
		}),
		plain("<noun> [be|come|$appear] (on top|at top|first) [of <noun1>] | (first|top) (row|result|item|entry) be <noun>", onTop),
		polar("<noun> be (shown|listed|displayed) as [its] <word>", isShownAs),
		polar("<noun> ($appear|be) [$in <noun1>]", isListed),
		polar("[<noun1>] ($show|find|return) <any>", listShows),
		polar("[<who>] $see <noun> [$in <noun1>]", isListed),
		polar("<noun> (exist|be (created|added|saved|stored|kept)) [(in|to) <noun1>]", isListed),
		plain("(no such <word>|no <noun>) (exist|$appear|be (created|added|saved|stored)) | there be no (such <word>|<noun>)", noSuchRecord),
		polar("<noun> ($vanish|be deleted) [from <noun1>] | <noun> (leave|drop out of|drop off) <noun1>", isGone),
		polar("[<who>] ($see|read) <noun>", readsAttribute),
		polar("<noun> [(of|for) <noun1>] $equal <val> | <noun> [(of|for) <noun1>] be (shown|displayed|listed) as <val>", attributeIs),
		polar("<noun1> (have|get|carry|show) <noun>", hasAttribute),
		polar("<noun> (be|become|be (marked|shown|listed|displayed|flagged) [as]|show as|appear as) <token>", isInState),
		polar("[<noun1>] $show <any> | <any> $appear $in <noun1> | [<who>] $see <any> $in <noun1>", shownThere),
	}
}

// lookIn brings into sight the list in which a record's presence or absence is to be judged.
func (d *draft) lookIn(place sentence.Noun, r *record) bool {
	if d.tab().IsBlank() && d.tabs[d.cast.test] != nil {
		d.become(d.cast.test) // the one who has a page open is the one who looks
	}
	here := !d.tab().IsBlank() && (place.Empty() || isJustList(place))
	watching := d.is.Live && !d.tab().IsBlank()
	unknown := r.kind == "" && r.home == nil && !r.account && d.place == nil
	if watching || here && (d.listing && d.lastSurface() == "browser" || unknown || !d.surveyedSoFar() && d.at == nil && !d.is.Tokens.Has(existing)) {
		return true
	}
	var list *scout.Tab
	if state := without(pageNouns, words.Stems(place.Name.Text+" "+place.Kind())); len(state) == 1 && r.kind != "" && !covers(r.kindStems(), state) {
		list = d.narrowed(state[0], d.listOf(r)) // "the open list", "under Closed"
	}
	if list != nil {
		d.surveyed("“" + place.Source.String() + "” is " + list.Page().Path)
	} else if !place.Empty() && !isJustList(place) {
		if list = d.lookAs(func(probe *draft) *scout.Tab { return probe.pageOf(place) }); list == nil {
			return d.namedPlace(place)
		}
		d.surveyed("“" + place.Source.String() + "” is " + list.Page().Path)
	} else if list = d.listOf(r); list == nil {
		return d.miss("no list of the target holds %s%s", r, d.trouble())
	}
	tab := d.wouldShow(list, r)
	if tab == nil && !d.is.Negated {
		tab = list.After(scout.Move{Do: action.Line{Verb: action.PageUntil, Target: named(action.Row, r.name)}, Unseen: true})
	}
	if tab == nil && rowOf(list.Page(), r.name.Plain()) > 0 {
		tab = list
	}
	if tab == nil {
		return d.miss("the list at %s has several pages and no search, so an absence cannot be proved", list.Page().Path)
	}
	d.revisit(tab)
	d.place = list
	return true
}

var existing = words.StemSet("exist created added saved stored")

func (d *draft) surveyedSoFar() bool { return len(d.rests) > 0 }

// namedPlace goes to a place that the Then names by its label although the target has none such. The run finds it missing.
func (d *draft) namedPlace(place sentence.Noun) bool {
	if !place.Named || len(place.Words.Without(pageNouns)) > 0 || d.is.Negated || d.part != then || d.place == nil || place.Name.IsPath() {
		return false
	}
	d.revisit(d.place.As(d.account))
	return d.move(scout.Move{Do: action.Line{Verb: action.Click, Target: &action.Target{Role: action.Control, Name: literal(place.Name), Partial: true}}, Unseen: true})
}

func (d *draft) named(n sentence.Noun) (*record, bool) {
	r, ok := d.refer(n)
	if ok && r.name == "" {
		return nil, d.miss("it is not known by which name the page shows %s", r)
	}
	return r, ok
}

func isListed(d *draft, m sentence.Match) bool {
	place := noun(m, "noun1")
	if !m.Has("noun1") && d.is.Tokens[len(d.is.Tokens)-1].Stem == "be" || d.is.Tokens.Has(words.NewSet("on at")) && !place.Words.Has(pageNouns) && !d.is.Tokens.Has(shownWords) {
		return false
	}
	r, ok := d.named(noun(m, "noun"))
	if !ok {
		return false
	}
	if holder := d.resolve(place); holder != nil && holder != r && holder.name != "" && (!place.Named || len(place.Words.Without(pageNouns)) > 0) && !isJustList(place) && !isPlural(place.Kind()) && d.lore.landmark(holder.name.Plain()) == nil {
		return d.reopen(holder) && d.check(onPage(named(action.Words, r.name)), action.IsShown, nothing) // "the comment is on the ticket"
	}
	if len(place.Words) > 0 && place.Words[len(place.Words)-1].In(sidebars) {
		if home := (sentence.Noun{Words: place.Words[:len(place.Words)-1], Source: place.Source}); len(home.Words) > 0 {
			tab := d.pageOf(home)
			if tab == nil {
				return false
			}
			d.revisit(tab)
		}
		return d.check(onPage(within(named(action.Words, r.name), named(action.Sidebar, ""))), action.IsShown, nothing)
	}
	if scope, ok := d.readScope(m["noun1"]); ok && m.Has("noun1") && (scope == nil || scope.Role != action.Row) {
		return d.check(onPage(within(named(action.Words, r.name), scope)), action.IsShown, nothing)
	}
	if !m.Has("noun1") && r.inline {
		return d.check(onPage(named(action.Words, r.name)), action.IsShown, nothing)
	}
	if !m.Has("noun1") && r.home != nil && !hasRows(r.home.Page()) && d.form == r.home && !d.is.Tokens.Has(existing) {
		return d.check(onPage(named(action.Words, r.name)), action.IsShown, nothing) // it was added in place, as a comment is
	}
	return d.lookIn(place, r) && d.check(onPage(named(action.Row, r.name)), action.IsShown, nothing)
}

var shownWords = words.StemSet("show appear list display see visible")

func hasRows(page *outline.Page) bool { return mainList(page).Count > 0 }

func isGone(d *draft, m sentence.Match) bool {
	d.is.Negated, d.removes = !d.is.Negated, true
	r, ok := d.named(noun(m, "noun"))
	d.listing = d.listing && !d.blind()
	return ok && d.lookIn(noun(m, "noun1"), r) && d.check(onPage(named(action.Row, r.name)), action.IsShown, nothing)
}

func noSuchRecord(d *draft, m sentence.Match) bool {
	r, kind := d.it, m.Text("word")
	if n := noun(m, "noun"); n.Named {
		r = d.resolve(n)
	} else if m.Has("noun") {
		kind = kindOf(n)
	}
	if r == nil || r.name == "" {
		name, ok := d.recallAny(naming)
		if r = (&record{name: name}); !ok || name == "" {
			return d.countHolds(kind)
		}
	}
	if r = r.ofKind(kind); kind != "" && !covers(r.kindStems(), words.Stems(kind)) {
		return !noun(m, "noun").Named && d.countHolds(kind)
	}
	d.is.Negated, d.is.Still, d.listing = true, true, false
	d.is.Tokens = sentence.Tokenize("exists", nil)
	return d.lookIn(sentence.Noun{}, r) && d.check(onPage(named(action.Row, r.name)), action.IsShown, nothing)
}

// recordsIn reads a list of records: `marta and "vera"`.
func (d *draft) recordsIn(tokens sentence.Tokens) ([]*record, bool) {
	var all []*record
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is(",", "and") })
		if end < 0 {
			end = len(tokens)
		}
		if end > 0 {
			n, ok := sentence.ReadNoun(tokens[:end])
			if !ok {
				return nil, false
			}
			r, ok := d.named(n)
			if !ok {
				return nil, false
			}
			all = append(all, r)
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	return all, len(all) > 0
}

func listShows(d *draft, m sentence.Match) bool {
	place := noun(m, "noun1")
	if m.Has("noun1") && !isJustList(place) && !place.Words.Has(listNouns) || !m.Has("noun1") && !d.listing {
		return false
	}
	all, ok := d.recordsIn(m["any"])
	for _, r := range all {
		ok = ok && d.lookIn(place, r) && d.check(onPage(named(action.Row, r.name)), action.IsShown, nothing)
	}
	return ok
}

// inList brings a list into sight: the one named, or the one at hand.
func (d *draft) inList(place sentence.Noun) bool {
	if place.Empty() || isJustList(place) {
		return d.lastSurface() == "browser"
	}
	if r := d.resolve(place); r != nil && r.name != "" && (place.Owner != nil || !place.Words.Has(pageNouns)) && d.lore.landmark(r.name.Plain()) == nil {
		d.listing = d.reopen(r) // the records that it holds
		return d.listing
	}
	tab := d.pageOf(place)
	if tab == nil {
		return false
	}
	if d.lastSurface() != "browser" || tab != d.tab() && (!d.blind() || d.lastSeen().Path != tab.Page().Path) {
		d.revisit(tab)
	}
	d.place, d.listing = tab, true
	return true
}

func onlyThese(d *draft, m sentence.Match) bool {
	all, ok := d.recordsIn(slices.Concat(m["noun"], m["any"]))
	if !ok || !d.inList(noun(m, "noun1")) {
		return false
	}
	for _, r := range all {
		d.assert(onPage(named(action.Row, r.name)), action.IsShown, nothing)
	}
	d.listing = true
	return d.assert(rowCount(), action.Is, number(len(all)))
}

func onTop(d *draft, m sentence.Match) bool {
	r, ok := d.named(noun(m, "noun"))
	return ok && d.inList(noun(m, "noun1")) && d.assert(onPage(&action.Target{Role: action.Row, Nth: 1}), action.Contains, text(r.name))
}

func onLaterPage(d *draft, m sentence.Match) bool {
	r, ok := d.named(noun(m, "noun"))
	if !ok || d.lastSurface() != "browser" {
		return false
	}
	row := onPage(named(action.Row, r.name))
	if words.Holds(d.words, "only") {
		d.assert(row, action.IsNotShown, nothing)
	}
	return d.toPage(m) && d.assert(row, action.IsShown, nothing)
}

// shownThere grounds a text on a page that the Then names: `the dashboard shows "3 open"`.
func shownThere(d *draft, m sentence.Match) bool {
	if !m.Has("noun1") {
		return false
	}
	place := noun(m, "noun1")
	if r := d.resolve(place); r != nil && d.at != nil && d.at.name == r.name && d.lastSurface() == "browser" {
		return d.things(m["any"], nil)
	}
	probe := *d
	probe.at = nil
	if !probe.visit(place) {
		return false
	}
	tab := probe.tab()
	if tab != d.tab() || d.lastSurface() != "browser" {
		if d.is.Live {
			return d.things(m["any"], nil)
		}
		if d.lastSeen().Path == tab.Page().Path && d.lastSurface() == "browser" {
			d.check(about(action.URL), action.Is, text(action.Literal(tab.Page().Path))) // a message would not outlast a reload
			return !d.is.Negated && d.things(m["any"], nil)
		}
		d.revisit(tab)
	}
	d.needs = probe.needs
	return d.things(m["any"], nil) && d.surveyed("“"+place.Source.String()+"” is "+tab.Page().Path)
}

// soManyShow grounds `both issues show "x"` by the number of rows that hold the value.
func soManyShow(d *draft, m sentence.Match) bool {
	n, place := 2, noun(m, "noun1")
	if m.Has("n") {
		n = count(m, "n")
	}
	if place.Empty() && m.Has("word") {
		place = sentence.Noun{Words: m["word"], Source: m["word"]}
	}
	return d.inList(place) && d.assert(action.Subject{Kind: action.CountOf, Target: named(action.Row, literal(m["val"][0]))}, action.Is, number(n))
}

func landsOnRecord(d *draft, m sentence.Match) bool {
	r := d.resolve(noun(m, "noun"))
	return r != nil && d.onRecordPage(sentence.Noun{Owner: &sentence.Noun{Pronoun: "it"}}) && r.name == d.it.name
}
