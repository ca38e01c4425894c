package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// record is a thing of the business that a spec talks about. A record is never changed; a copy is.
type record struct {
	kind    string      // "order"; empty if the spec does not say
	name    action.Text // what the page shows it by; empty if only its kind is known
	account bool        // it is one of the intake's accounts
	inline  bool        // it is shown on the page of another record, as a comment is
	madeBy  string      // the behavior that makes it, so that the survey cannot see it
	row     string      // the name under which a `find` keeps its row
	sample  string      // the name of the record that the survey sees in its place
	home    *scout.Tab  // the list that holds it, if that is known
	posted  *call       // the request that makes it
}

func (r *record) String() string {
	if r == nil || r.name == "" {
		return "the record"
	}
	return strings.TrimSpace(r.kind + " " + quoted(r.name.Plain()))
}

// kindStems are the words by which to look for the record's list.
func (r *record) kindStems() []string {
	if r.kind == "" && r.account {
		return words.Stems("user")
	}
	return words.Stems(r.kind)
}

// anyKind holds the nouns that do not say what kind a record is.
var anyKind = words.StemSet("record entry item row one details page profile data new existing created same first")

func kindOf(n sentence.Noun) string { return n.Words.Without(anyKind).Text() }

// refer finds the record that a noun phrase means, and makes it "it".
func (d *draft) refer(n sentence.Noun) (*record, bool) {
	r := d.resolve(n)
	if r == nil {
		return nil, false
	}
	if r.madeBy != "" && r.madeBy != d.behavior.ID {
		d.needs = need(d.needs, r.madeBy, r.String())
	}
	return d.mention(r), true
}

func (d *draft) mention(r *record) *record {
	if !r.account || d.it == nil || d.it.account { // "it" is no person
		d.it = r
	}
	if r.account || covers(r.kindStems(), words.Stems("user")) || anyIn(people, r.kindStems()) {
		d.person = r
	}
	d.records = append(slices.Clip(d.records), r)
	return r
}

func (d *draft) resolve(n sentence.Noun) *record {
	n.Words = slices.DeleteFunc(slices.Clone(n.Words), func(t sentence.Token) bool { return d.lore.landmark(t.Text) != nil }) // "the shop issue"
	kind := kindOf(n)
	switch {
	case n.Pronoun == "him" || n.Pronoun == "her":
		if d.person == nil && d.actor != "" {
			return &record{name: action.Literal(d.actor), account: true}
		}
		return d.person
	case n.Pronoun == "me":
		return &record{name: action.Literal(d.account), account: true}
	case n.Pronoun != "":
		return d.it
	case n.From != "":
		return d.from(n.From, kind)
	case n.Owner != nil && kind == "" && !n.Named:
		return d.resolve(*n.Owner) // "sam's record"
	case n.Named:
		return d.byName(n.Name.Text, kind)
	case n.Definite && d.lore.described(kind) != nil:
		return d.lore.described(kind)
	case n.Owner != nil || !n.Definite:
		return nil
	case kind == "":
		return d.it
	}
	if d.at != nil && d.at.kind == "" && !d.at.account && covers(words.Stems(d.lastSeen().Path), words.Stems(kind)) {
		return d.at // the page's address says what kind it is
	}
	for _, r := range slices.Backward(d.records) {
		if covers(r.kindStems(), words.Stems(kind)) || covers(words.Stems(kind), r.kindStems()) && len(n.Words) == 1 {
			return r
		}
	}
	if d.it != nil && d.it.kind == "" && !d.it.account && len(n.Words) == 1 {
		return d.it.ofKind(kind)
	}
	return nil
}

func (r *record) ofKind(kind string) *record {
	if r.kind != "" || kind == "" {
		return r
	}
	known := *r
	known.kind = kind
	return &known
}

func (d *draft) byName(name, kind string) *record {
	for _, r := range slices.Backward(d.records) {
		if r.name == action.Literal(name) && (kind == "" || r.kind == "" || covers(r.kindStems(), words.Stems(kind))) {
			return r.ofKind(kind)
		}
	}
	if made := d.made[name]; made != nil && (kind == "" || made.kind == "" || covers(made.kindStems(), words.Stems(kind))) {
		return made.ofKind(kind)
	}
	if mark := d.lore.landmark(name); mark != nil && (kind == "" || covers(mark.kindStems(), words.Stems(kind))) {
		return mark
	}
	_, isAccount := d.cast.user(name)
	return &record{kind: kind, name: action.Literal(name), account: isAccount}
}

// from finds "the order from B2".
func (d *draft) from(id, kind string) *record {
	if !d.ids[id] {
		return nil
	}
	d.needs = need(d.needs, id, "")
	earlier := d.about[id]
	for _, r := range slices.Backward(earlier) {
		if kind == "" || covers(r.kindStems(), words.Stems(kind)) {
			return r
		}
	}
	if n := len(earlier); n > 0 && earlier[n-1].kind == "" {
		return earlier[n-1].ofKind(kind)
	}
	return &record{kind: kind, madeBy: id}
}

// make notes that the step makes a record.
func (d *draft) make(kind string, name action.Text, home *scout.Tab) *record {
	return d.mention(&record{kind: kind, name: name, madeBy: d.behavior.ID, home: home})
}

// refusals are the words of a Then by which what the When makes does not come to be.
var refusals = words.StemSet("refuse reject deny error fail invalid forbidden unauthorized required already 400 401 403 404 409 422")

func (d *draft) expectsRefusal() bool {
	return anyIn(refusals, words.Stems(joined(d.behavior.Then))) || slices.Contains(words.Split(joined(d.behavior.Then)), "no") && words.Holds(joined(d.behavior.Then), "created")
}

// learn keeps what a behavior dealt with, for the later ones.
func (g *Grounder) learn(d *draft) {
	id := d.behavior.ID
	records := slices.Clone(d.records)
	slices.SortStableFunc(records, func(a, b *record) int { return strings.Compare(a.madeBy, b.madeBy) })
	g.about[id] = records
	for _, r := range records {
		if r.madeBy == id && r.name != "" && !d.expectsRefusal() {
			g.made[r.name.Plain()] = r
		}
		if r.row != "" && d.change {
			g.changed[r.kind]++
		}
	}
}
