package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// givenPlaces holds the shapes that say where a step begins.
func givenPlaces() []shape {
	arrive := func(d *draft, m sentence.Match) bool { return d.settle() && visitPlace(d, m) }
	const at = "<noun> [(of|for|in|at) <noun1>]"
	return []shape{
		plain("[<who>] [be] (on|at|in) [<noun2> (at|,)] <path> [page]", func(d *draft, m sentence.Match) bool { return openPath(d, m) }),
		plain("[<who>] [be] (on|at|in) "+at, arrive),
		plain("[<who>] have "+at+" open", arrive),
		plain("[<who>] read <noun>", func(d *draft, m sentence.Match) bool { return words.Holds(d.words, "reading") && arrive(d, m) }),
		plain(at+" be (open|opened|loaded)", arrive),
		plain("[after] <id> [(pass|be (done|complete|completed)|run|succeed|complete)] | [state|result|outcome] (after|of|from) <id>", func(d *draft, m sentence.Match) bool {
			r := d.from(m.Text("id"), "")
			return r != nil && d.mention(r) != nil
		}),
	}
}

// givenRecords holds the shapes that say which records there are. Each is met by an earlier step, by finding a record or by making one.
func givenRecords() []shape {
	return []shape{
		plain("(there be|<noun1> (hold|have|contain|list)) "+howMany+"<noun> [$in <noun1>] | "+howMany+"<noun> exist", thereAreSoMany),
		plain("[<who>] (noted|counted|know|checked|seen) (how many|number of) <word> [be <word1>|there be] [$in <noun1>|<noun1> have]", noted),
		plain("<name> (have|hold|contain) <noun>", func(d *draft, m sentence.Match) bool {
			return d.lore.landmark(m.Text("name")) != nil && noun(m, "noun").Named && thereIs(d, sentence.Match{"noun": m["noun"]})
		}),
		plain("<noun> [,] (number|no|id) <n>", func(d *draft, m sentence.Match) bool {
			return thereIs(d, sentence.Match{"noun": m["noun"]}) && d.assert(onPage(named(action.Row, d.it.name)), action.Contains, text(literal(m["n"][0])))
		}),
		plain("<n> <any> ((carry|have|be in|belong to) <noun1>|be <word> <name>)", soManyCarry),
		plain("<text> be (a|an) [open|active|existing] <word>", func(d *draft, m sentence.Match) bool {
			return thereIs(d, sentence.Match{"noun": slices.Concat(sentence.Tokenize("the", nil), m["word"], m["text"])})
		}),
		plain("<who> <word> <noun>", recounts),
		plain("<noun> (belong to|be in|be member of) <noun1>", belongsTo),
		plain("<noun> [exist|be (listed|available|present)] [$in <noun1>] | there be <noun> [$in <noun1>] | <who> have <noun>", thereIs),
		plain("<noun> (with|in|whose) (status|state) [be] <name> [exist] | <noun> (that|which) be <token> | <noun> in <name> (status|state)", thereIsInState),
		plain("<noun1> (have|hold|contain) [some] <word>", func(d *draft, m sentence.Match) bool {
			return strings.HasSuffix(m.Text("word"), "s") && d.inList(noun(m, "noun1")) && d.lists(m["word"]) && d.assert(rowCount(), action.AtLeast, number(1))
		}),
	}
}

func thereIs(d *draft, m sentence.Match) bool {
	n := noun(m, "noun")
	if m.Has("noun1") && !d.visit(noun(m, "noun1")) {
		return false
	}
	if n.From != "" {
		_, ok := d.refer(n)
		return ok
	}
	if !n.Named {
		return !n.Definite && n.Pronoun == "" && d.anyRecord(n.Words.Without(words.StemSet("existing")), "")
	}
	r, _ := d.refer(n)
	if r.madeBy != "" || r.account {
		return true
	}
	if d.attempt(func() bool { return d.require(r) }) {
		return true
	}
	if d.attempt(func() bool { return d.requireByAPI(r) }) {
		return true
	}
	// One that the target lacks is made, if the sentence only asks for one.
	return !n.Definite && len(n.Words) > 0 && d.listOf(r) != nil && d.asTester(func() bool {
		return create(d, sentence.Frame{Verb: sentence.Tokenize("create", nil)[0], Object: n}) && d.settle()
	})
}

// require checks that a record is there.
func (d *draft) require(r *record) bool {
	s, ok := d.locate(r)
	if !ok {
		return false
	}
	found := *r
	found.home = d.listOf(r)
	d.mention(&found)
	return d.goTo(s.tab) && d.assert(onPage(s.row), action.IsShown, nothing)
}

func (d *draft) requireByAPI(r *record) bool {
	for _, l := range d.listings(r.kindStems()) {
		if _, key := l.find(r.name.Plain()); key != "" {
			path := l.items + "[?" + member("@", key) + "==" + pathString(r.name.Plain()) + "]"
			return d.asTester(func() bool { return d.add(get(l.path)) && d.assert(jsonAt(path), action.Exists, nothing) }) && d.surveyed("GET "+l.path.Plain())
		}
	}
	return false
}

func thereIsInState(d *draft, m sentence.Match) bool {
	n := noun(m, "noun")
	return !n.Named && !n.Definite && d.anyRecord(n.Words, m.Text("name")+m.Text("token"))
}

// anyRecord finds, at run time, a record of a kind: "an order", or "a pending order" by the column that holds that word.
func (d *draft) anyRecord(kind sentence.Tokens, state string) bool {
	if len(kind) == 0 {
		return false
	}
	list := d.listOf(&record{kind: kind.Text()})
	if list == nil && len(kind) > 1 && state == "" {
		state, kind = kind[0].Text, kind[1:]
		list = d.listOf(&record{kind: kind.Text()})
	}
	if list == nil {
		return d.miss("no list of the target holds “%s”%s", kind, d.trouble())
	}
	if label, ok := d.lore.label(state); ok {
		state = label
	}
	records := mainList(list.Page())
	target, seen := &action.Target{Role: action.Row, Nth: 1 + d.changed[kind.Text()]}, d.changed[kind.Text()]
	if state != "" {
		seen = slices.IndexFunc(records.Rows, func(row []string) bool { return stateCell(row, state) >= 0 })
		if seen < 0 || len(records.Columns) != len(records.Rows[seen]) {
			return d.miss("no %s at %s is shown as “%s”", kind, list.Page().Path, state)
		}
		at := stateCell(records.Rows[seen], state)
		target.Nth, target.Column, target.Name = 1, action.Literal(records.Columns[at]), action.Literal(records.Rows[seen][at])
	}
	if seen >= len(records.Rows) {
		return d.asTester(func() bool {
			return create(d, sentence.Frame{Verb: sentence.Tokenize("create", nil)[0], Object: sentence.Noun{Words: kind}}) && d.settle()
		})
	}
	r := &record{kind: kind.Text(), row: d.capture(kind.Text()), sample: rowName(list.Page(), seen+1), home: list}
	r.name = action.Ref(r.row + ".text")
	if at := slices.Index(records.Rows[seen], r.sample); at >= 0 && at < len(records.Columns) && records.Columns[at] != "" {
		r.name = action.Ref(r.row + "." + records.Columns[at])
	}
	d.goTo(list)
	d.add(action.Line{Verb: action.Find, Target: target, As: r.row})
	d.place = list
	return d.mention(r) != nil
}

func stateCell(row []string, state string) int {
	return slices.IndexFunc(row, func(cell string) bool { return strings.EqualFold(cell, state) })
}

// thereAreSoMany counts a list's rows, over as many pages as it takes.
func thereAreSoMany(d *draft, m sentence.Match) bool {
	kind, want, test := noun(m, "noun").Words.Without(rowNouns), count(m, "n"), d.comparison()
	if noun(m, "noun").Named {
		return false
	}
	var list *scout.Tab
	if holder := noun(m, "noun1"); m.Has("noun1") && d.lore.landmark(holder.Name.Text) == nil {
		if list = d.pageOf(holder); list == nil || !d.goTo(list) {
			return false
		}
		if d.place = list; !d.lists(kind) {
			return false
		}
	} else if list = d.listNarrowed(kind); list == nil {
		return false
	}
	d.goTo(list)
	d.place = list
	for range mostPages {
		rows := mainList(d.page()).Count
		next := nextPage(d.tab())
		if next == nil || want < rows {
			return d.assert(rowCount(), test, number(want)) && d.surveyed("")
		}
		if test == action.AtMost || test == action.LessThan {
			return false
		}
		d.assert(rowCount(), action.Is, number(rows))
		d.goTo(next)
		want -= rows
	}
	return false
}

// belongsTo is met if the record is among those that its list shows when filtered by the other.
func belongsTo(d *draft, m sentence.Match) bool {
	holder, ok := d.refer(noun(m, "noun1"))
	if member := d.resolve(noun(m, "noun")); ok && member != nil && d.ties[[2]action.Text{member.name, holder.name}] != "" {
		d.needs = need(d.needs, d.ties[[2]action.Text{member.name, holder.name}], "")
		return d.mention(member) != nil
	}
	if !ok || holder.name == "" || holder.kind == "" {
		return false
	}
	r, ok := d.named(noun(m, "noun"))
	if !ok {
		return false
	}
	list := d.listOf(r)
	return list != nil && d.filter(list, holder.kind, holder.name.Plain()) && d.assert(onPage(named(action.Row, r.name)), action.IsShown, nothing)
}

func soManyCarry(d *draft, m sentence.Match) bool {
	mark := noun(m, "noun1")
	if m.Has("word") { // `are labelled "x"`
		mark = sentence.Noun{Words: sentence.Tokenize(strings.TrimSuffix(m["word"][0].Stem, "ed"), nil), Name: m["name"][0], Named: true}
	}
	if !mark.Named {
		return false
	}
	list := d.listNarrowed(m["any"])
	if list == nil {
		return false
	}
	d.mention(&record{kind: mark.Kind(), name: literal(mark.Name)})
	return d.filter(list, mark.Kind(), mark.Name.Text) && d.assert(rowCount(), action.Is, number(count(m, "n")))
}

// listNarrowed finds the list of "issues", or of "open issues".
func (d *draft) listNarrowed(kind sentence.Tokens) *scout.Tab {
	kind = slices.DeleteFunc(slices.Clone(kind), func(t sentence.Token) bool { return d.lore.landmark(t.Text) != nil })
	if len(kind) == 2 {
		if list := d.narrowed(kind[0].Stem, d.listOf(&record{kind: kind[1].Text})); list != nil {
			return list
		}
	}
	return d.listOf(&record{kind: kind.Text()})
}

// recounts grounds a Given that tells what an earlier behavior did: "ben wrote the comment in B6".
func recounts(d *draft, m sentence.Match) bool {
	n := noun(m, "noun")
	if n.From == "" || !sentence.IsParticiple(m["word"][0]) && !m["word"][0].In(makers) {
		return false
	}
	_, ok := d.refer(n)
	return ok
}
