package act

import (
	"slices"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// onList parts "the user list by X" at its preposition, and goes to that list if the step is not on it.
func onList(w *walk.Walk, c clause.Clause, preps ...string) (sentence.Tokens, bool) {
	at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is(preps...) })
	if at < 0 {
		return c.Tail, len(c.Tail) > 0
	}
	list := clause.Phrases(c.Tail[:at])
	there := len(list) == 0 || list[0].Pronoun || list[0].Bare() && len(list) == 1 || !w.Blind() && w.Scene().HasList() &&
		w.Scene().IsAbout(list[len(list)-1].Words)
	return c.Tail[at+1:], at+1 < len(c.Tail) && (there || w.Lead(func() bool { return Visit(w, list) }))
}

// upTo cuts tokens off behind one of their phrases.
func upTo(tokens sentence.Tokens, p clause.Phrase) sentence.Tokens {
	for end := len(p.Source); end <= len(tokens); end++ {
		if slices.Equal(tokens[end-len(p.Source):end], p.Source) {
			return tokens[:end]
		}
	}
	return tokens
}

func search(w *walk.Walk, c clause.Clause) bool {
	if last := w.Tab().Last().Do; len(c.Tail) == 0 && last.Verb == action.Fill { // "and search again"
		ok := w.Do(action.Line{Verb: action.Press, Value: "Enter", Target: last.Target})
		w.Search = w.Tab()
		return ok
	}
	if slices.Concat(c.Tail, c.Aside).Has(words.NewSet("without")) && slices.Concat(c.Tail, c.Aside).Has(words.StemSet("press hit click")) {
		return w.Missed("a search is sent; to only type it, say Type")
	}
	if !Settle(w) {
		return false
	}
	sought, ok := onList(w, c, "for")
	if !ok {
		return false
	}
	if at := slices.IndexFunc(sought, func(t token) bool { return t.Is(":") }); at > 0 && at+1 < len(sought) &&
		!slices.ContainsFunc(sought[:at], token.IsNaming) && strings.HasPrefix(sought[at+1].Raw, " ") {
		sought = sought[at+1:] // "two words: …"
	}
	phrases := clause.Phrases(sought)
	if last := len(phrases) - 1; last > 0 && (phrases[last].Noun.IsField() || phrases[last].Noun == clause.List ||
		phrases[last].Noun == clause.Bar) {
		sought = upTo(sought, phrases[last-1])
		c.Verb, c.Tail = clause.Fill, slices.Concat(sought, sentence.Tokenize(" in", nil), phrases[last].Source)
		if phrases[last].Noun.IsField() && w.Try(func() bool { return enter(w, c) }) {
			return w.Do(action.Line{Verb: action.Press, Value: "Enter", Target: w.Tab().Last().Do.Target})
		}
	}
	for last := len(phrases) - 1; last > 0 &&
		(phrases[last].Side != 0 || phrases[last].Noun != clause.Thing && phrases[last].Bare()); last-- {
		sought = upTo(sought, phrases[last-1])
		w.Doubt("“%s” is taken to say where the search box is", phrases[last])
	}
	if n := len(sought) - 2; n > 0 && sought[n].Is("by") && !sought[n+1].IsNaming() {
		w.Doubt("“%s” is taken to say only what kind of thing is sought", sought[n:])
		sought = sought[:n]
	}
	text, ok := valueOf(w, sought, scene.Field("search"))
	if _, has := route.SearchField(w.LastList().Page()); w.Blind() && w.Orders && !has {
		box := &action.Target{Role: action.Field, Name: "Search", Partial: true}
		return ok && w.Do(action.Line{Verb: action.Fill, Target: box, Value: text}) &&
			w.Do(action.Line{Verb: action.Press, Target: box, Value: "Enter"}) &&
			w.Doubt("%s is sought on a page that planning cannot see", box)
	} else if w.Blind() && w.Stage.Sees() {
		if !w.Revisit(w.LastList()) {
			return false
		}
		w.Doubt("the search is made on %s", w.Whereabouts())
	}
	tab, can := route.Search(w.Tab(), text.Plain())
	if !ok || !can {
		return w.Missed("%s has no search box", w.Whereabouts())
	}
	w.GoTo(tab)
	w.Note("search", text)
	w.Search, w.Focus = tab, walk.Record{Name: text.Plain(), List: tab}
	return true
}

// filter narrows a list: by a field that has the value, or by a link that bears it.
func filter(w *walk.Walk, c clause.Clause) bool {
	by, ok := onList(w, c, "by", "to", "on", "for")
	if !ok {
		return false
	}
	p := clause.Phrases(by)[0]
	name, around := p.Name()
	if p.Pronoun {
		if again, known := w.Recall(p.Words.Text()); known {
			name, around = route.Phrase(again.Plain(), clause.Thing).Words, p.Words
		}
	}
	byField := func(tail sentence.Tokens) func() bool {
		return func() bool {
			found := entries(w, clause.Clause{Verb: clause.Set, Tail: tail})
			return len(found) > 0 && put(w, c, found[0].hit, found[0].value, nil) && leavePending(w, "apply")
		}
	}
	w.Doubt("how the list is filtered is the planner's reading")
	yes := sentence.Tokenize(" to Yes", nil)
	defer func() { w.Search = w.Tab() }()
	return w.Any(byField(slices.Concat(around, name)), byField(by), byField(slices.Concat(p.Words, yes)), func() bool {
		if len(name) == 0 {
			name = p.Words
		}
		hit, ok := find(w, scene.Want{Object: clause.Phrase{Source: name, Words: name}}, false)
		return ok && hit.Role == action.Link && hit.Score >= scene.Whole && press(w, hit)
	})
}

func sortBy(w *walk.Walk, c clause.Clause) bool {
	by, ok := onList(w, c, "by")
	order, by := clause.Direction(slices.Concat(by, c.Aside))
	phrases := clause.Phrases(by)
	if !ok || len(phrases) != 1 {
		return false
	}
	column, ok := w.Scene().Column(phrases[0].Words)
	if name, _ := phrases[0].Name(); w.Blind() && w.Orders && w.Stage.Sees() && order == "" && len(name) > 0 {
		return w.Do(action.Line{Verb: action.Click, Target: scene.Named(action.Column, clause.Spelled(name))}) &&
			w.Doubt("the column “%s” is sought on a page that planning cannot see", name)
	}
	for clicks := 0; ok && clicks < 2; clicks++ {
		if ok = w.Do(action.Line{Verb: action.Click, Target: scene.Named(action.Column, column)}); order == "" {
			return ok
		}
		sorted := action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.OnPage, Target: scene.Named(action.Cell, column)},
			Test: order}
		if saw, seen := w.Tab().Peek(sorted); seen && judge.Holds(sorted, saw) {
			return true
		}
	}
	return false
}

// clickUntilSorted reads "click the Title header until the list is sorted Z to A".
func clickUntilSorted(w *walk.Walk, c clause.Clause) bool {
	until := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("until") })
	if order, _ := clause.Direction(c.Tail); until < 1 || order == "" {
		return false
	}
	header := clause.FirstOf(clause.Phrases(c.Tail[:until])).Words
	_, rest := clause.Direction(c.Tail[until:])
	c.Aside = slices.DeleteFunc(slices.Clone(c.Tail[until:]), func(t token) bool { return slices.Contains(rest, t) })
	c.Tail = slices.Concat(sentence.Tokenize(" by", nil), header)
	return sortBy(w, c) && w.Doubt("it is clicked as often as planning found to be needed")
}

// wait needs no line, since every line waits for what it needs. A text that is waited for is a check.
func wait(w *walk.Walk, c clause.Clause) bool {
	if quote, ok := (clause.Phrase{Words: c.Tail}).Quoted(); ok && len(c.Tail) == 2 {
		return w.ExpectText(quote.Text)
	}
	for i, t := range c.Tail {
		if n, counted := t.Count(); counted && i+1 < len(c.Tail) && c.Tail[i+1].Stem == "second" {
			w.Patience = time.Duration(n+10) * time.Second
			return w.Doubt("no line waits a fixed time, so the next check may take %d seconds", n+10)
		} else if counted || t.In(words.StemSet("minute hour day week month year")) {
			return w.Missed("no action line waits that long")
		}
	}
	if slices.ContainsFunc(c.Tail, clause.IsQuoted) {
		return w.Doubt("nothing is done for it, since each line waits for what it needs")
	}
	return w.Orders || len(c.Tail) == 0
}

var partsOfPage = []clause.Noun{clause.Sidebar, clause.Menu, clause.Bar, clause.Footer, clause.Section}

// look needs no line either. What it names is what later clauses point back to.
func look(w *walk.Walk, c clause.Clause) bool {
	phrases := c.Phrases()
	if c.Word[0].Stem == "check" && w.Orders && len(c.Tail) > 0 && (c.Tail[len(c.Tail)-1].Is("fields", "columns") ||
		len(phrases) == 2 && phrases[1].Prep == clause.Without && !slices.ContainsFunc(c.Tail, token.IsNaming)) {
		return w.Doubt("nothing is done for it")
	}
	if c.Verb == clause.Untick || c.Verb == clause.Tick &&
		(c.Word[0].Stem != "check" || len(phrases) == 0 || phrases[0].Noun == clause.Thing ||
			phrases[0].Noun == clause.Checkbox) {
		return false
	}
	if p := clause.FirstOf(phrases); w.Orders && p.Nth != 0 && len(p.Words) <= 1 && !slices.ContainsFunc(p.Words, token.IsNaming) &&
		(p.Noun == clause.Row || p.Noun == clause.Item || p.Noun == clause.Thing) {
		w.Focus = walk.Record{Nth: p.Nth, List: w.Tab()}
		return w.Doubt("what is then checked is sought in that record")
	}
	if len(phrases) == 2 && phrases[0].Noun == clause.Item && phrases[0].Bare() { // "the choices for Colour"
		phrases = phrases[1:]
		phrases[0].Prep, phrases[0].Noun = clause.Direct, clause.Dropdown
	}
	if p := clause.FirstOf(phrases); w.Orders && slices.Contains(partsOfPage, p.Noun) && c.Word[0].Stem != words.Stem("scroll") {
		p.Prep = clause.In
		defer func() { w.Watched = []clause.Phrase{p} }()
	}
	if p := clause.FirstOf(phrases); p.Noun == clause.Dropdown && !p.Bare() {
		w.Choosing = p.Words.Text()
	}
	if len(phrases) == 0 || phrases[0].Bare() && phrases[0].Noun != clause.Row {
		return w.Orders && unread(w, phrases[min(1, len(phrases)):]...)
	}
	if !w.Orders && c.Word[0].Stem != words.Stem("scroll") {
		return false
	}
	if w.Tab().IsBlank() && w.Orders && w.Stage.Sees() {
		w.GoTo(w.Stage.Start(w.Account))
	}
	want, ok := wantOf(w, scene.ToPoint, phrases)
	if field, found := w.Scene().Find(scene.Want{Use: scene.ToEnter, Object: want.Object, Scopes: want.Scopes}); found && field.Usable() &&
		field.Score >= scene.Whole && want.Object.Noun != clause.Row {
		w.Field, w.Opened = &field.Control, true // a bare value that follows belongs there
		return true
	}
	if name, _, listed := w.Scene().Record(want.Object.Words); listed && ok {
		w.Focus = walk.Record{Name: name, List: w.Tab()}
		if w.Try(func() bool {
			return unread(w, slices.DeleteFunc(slices.Clone(want.Scopes), func(p clause.Phrase) bool { return p.Noun == clause.List })...)
		}) {
			return true
		}
	}

	if name, _ := want.Object.Name(); len(name) > 0 && (want.Object.Noun == clause.Row || !w.Seen() && Made(w, clause.Spelled(name))) {
		w.Focus = walk.Record{Name: clause.Spelled(name), List: w.Tab()}
		if w.Scene().Paged {
			return w.Do(action.Line{Verb: action.PageUntil, Target: scene.Named(action.Row, w.Focus.Name)})
		}
		return !w.Seen()
	}
	if r, named := RecordOf(w, phrases); named && c.Word.Has(words.StemSet("find locate")) && w.Seen() && !w.Scene().Shows(r.Name) {
		_, found := Locate(w, r)
		return found && w.Doubt("the way to “%s” is the planner's reading", r.Name)
	}
	if hits := w.Scene().Rank(want); len(hits) > 0 && hits[0].Score >= scene.Whole {
		w.Field = &hits[0].Control
		return true
	}
	if quote, ok := want.Object.Quoted(); ok {
		w.ExpectText(quote.Text)
		return w.Doubt("it is only checked that “%s” is there", quote.Text)
	}
	return w.Doubt("nothing is done for it")
}
