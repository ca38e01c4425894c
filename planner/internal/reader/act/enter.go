package act

import (
	"cmp"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/sentence"
)

type (
	token   = sentence.Token
	control = outline.Control
	tab     = rehearse.Tab
)

// holders are the nouns for what holds fields.
var holders = []clause.Noun{clause.Dialog, clause.Form, clause.Page, clause.Row, clause.Section, clause.Frame, clause.List, clause.Sidebar,
	clause.Bar}

// ofAnyField are the words that tell a field from no other, where the clause says where it stands.
var ofAnyField = words.NewSet("filter value input text")

// entry is a split that the page bears out.
type entry struct {
	split
	hit   scene.Hit
	score int
}

// entries ranks the splits by the fields that the page has for them.
func entries(w *walk.Walk, c clause.Clause) (found []entry) {
	s := w.Scene()
	all := splits(c)
	namesOne := slices.ContainsFunc(all, func(sp split) bool {
		return sp.weight >= 10 && sp.field[0].Prep == clause.Direct && slices.ContainsFunc(sp.field[0].Words, token.IsNaming) &&
			!sp.value[0].Proper
	})
	for _, sp := range all {
		if sp.weight < 0 && namesOne && !w.Awaits() {
			continue // "type kale in Notes" is no text for another field
		}
		phrases := slices.Clone(sp.field)
		if len(phrases) > 0 && phrases[0].Noun == clause.List && c.Verb == clause.Select && isLabel(w, phrases[0].Words) {
			phrases[0].Noun = clause.Dropdown
		}
		if len(phrases) == 0 || slices.Contains(holders, phrases[0].Noun) && !c.Tail.Has(words.NewSet("as")) {
			phrases = slices.Insert(slices.Clone(phrases), 0, clause.Phrase{})
		}
		want, ok := wantOf(w, scene.ToEnter, phrases)
		if want.Object.Pronoun && want.Object.Noun == clause.Thing {
			want.Object = clause.Phrase{}
		} else if o := &want.Object; o.Noun.IsField() && len(o.Words.Without(ofAnyField)) == 0 &&
			(len(want.Scopes) > 0 || w.Field != nil && !isLabel(w, o.Words)) {
			o.Words = nil // "the filter box under Family"
		}
		if o := &want.Object; o.Pronoun && o.Bare() && w.Field != nil && w.Field.Input != nil && w.Field.Name != "" { // "the same dropdown"
			o.Words = route.Phrase(w.Field.Name, o.Noun).Words
		}
		if o := &want.Object; o.Nth != 0 && o.Bare() && o.Noun == clause.Thing && w.Field != nil && w.Field.Input != nil &&
			w.Field.Input.Type == "password" { // "and in the second"
			o.Words, o.Noun = sentence.Tokenize(" password", nil), clause.Field
		}
		want.Value = plainValue(sp.value)
		hit, alone := s.Find(want)
		if want.Object.Bare() && w.Field != nil && (!alone || hit.Option == "") && w.Field.Input != nil &&
			(want.Object.Noun == clause.Thing || want.Object.Pronoun) && w.Awaits() {
			hit, alone = scene.Hit{Control: *w.Field, Aim: w.Field.Target, Score: scene.Whole}, true
		}
		if _, quoted := want.Object.Quoted(); !w.Seen() && hit.Score < scene.Whole &&
			(quoted || len(hit.Doubts) > 0 && wroteOnThisPage(w.Tab())) {
			continue
		}
		if w.Orders && w.Tab().Starved() && hit.Score < scene.Whole && hit.Option == "" && len(want.Object.Words) > 1 &&
			!words.Covers(words.Stems(hit.Name), words.Stems(want.Object.Words.Text())) { // a form that never came may have it
			continue
		}
		bare := want.Object.Bare() && want.Object.Noun == clause.Thing
		switch {
		case !ok || hit.Score == 0, c.Verb == clause.Select && hit.Role != action.Dropdown &&
			(bare || hit.Input.Type == "text" && len(hit.Doubts) > 0):
		case bare && hit.Option == "" && hit.Score < scene.Whole && s.Dialog == nil && (!s.Fresh(hit.Control) || !alone):
		case !alone:
			w.Miss.Choices = hit.Rivals
			w.Missed("%d fields on %s fit “%s”", len(hit.Rivals), w.Whereabouts(), c.Tail)
		default:
			found = append(found, entry{sp, hit, hit.Score + sp.weight - 8*len(hit.Doubts)})
		}
	}
	slices.SortStableFunc(found, func(a, b entry) int { return b.score - a.score })
	return found
}

func plainValue(tokens sentence.Tokens) string {
	p := clause.Phrases(tokens)
	if at := slices.IndexFunc(tokens, clause.IsQuoted); at >= 0 {
		return tokens[at].Text
	} else if len(p) == 1 && p[0].Noun == clause.Item && !p[0].Bare() {
		return clause.Spelled(p[0].Words)
	}
	return clause.Spelled(tokens)
}

// enter gives a field a value.
func enter(w *walk.Walk, c clause.Clause) bool {
	for at := 2; at < len(c.Tail); at++ {
		if at+twiceAt(c.Tail[at:]) == len(c.Tail) {
			c.Tail = c.Tail[:at]
			return enter(w, c) && repeatPassword(w)
		}
	}
	c, was := withoutFormer(c)
	for and := 3; and+2 < len(c.Tail); and++ { // "X in A and in B"
		in := slices.IndexFunc(c.Tail[:and], func(t token) bool { return t.Is("in", "into") })
		if c.Tail[and].Is("and") && c.Tail[and+1].Is("in", "into") && in > 0 {
			first, second := c, c
			first.Tail, second.Tail = c.Tail[:and], slices.Concat(c.Tail[:in], c.Tail[and+1:])
			return enter(w, first) && enter(w, second)
		}
	}
	if len(c.Tail) > 2 && c.Tail[0].Is("both") && c.Verb == clause.Select {
		c.Tail = c.Tail[1:]
	}
	if at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("both") }); at > 0 && c.Tail[at:].Has(words.NewSet("and")) {
		and := at + slices.IndexFunc(c.Tail[at:], func(t token) bool { return t.Is("and") })
		first, second := c, c
		first.Tail, second.Tail = slices.Concat(c.Tail[:at], c.Tail[at+1:and]), slices.Concat(c.Tail[:at], c.Tail[and+1:])
		return enter(w, first) && enter(w, second)
	}
	if found := entries(w, c); len(found) > 0 {
		w.Miss.Choices = nil
		if len(found[0].field) > 0 && found[0].field[0].Both {
			return both(w, c, found[0].split)
		}
		return put(w, c, found[0].hit, found[0].value, was)
	}
	w.Missed("no field on %s takes “%s”", w.Whereabouts(), c.Tail)
	all := splits(c)
	for i, s := range all {
		if w.Orders {
			all[i].weight = s.unseenWeight()
		}
	}
	slices.SortStableFunc(all, func(a, b split) int { return b.weight - a.weight })
	all = slices.DeleteFunc(all, func(s split) bool { return s.weight == 8 && all[0].weight >= 10 }) // the same words, the other way round
	return slices.ContainsFunc(all, func(s split) bool {
		return (s.weight > 0 || s.weight == 0 && (s.value[0].IsNaming() || len(s.value) == 1 && s.field[0].Source[0].Proper &&
			!s.value[0].In(endsLabel)) ||
			w.Blind() && w.Awaits()) && w.Try(func() bool {
			return putUnseen(w, c, s, was)
		})
	})
}

// withPlainEntry rewrites `type this in the box: "A"` as `type "A" in the box`. A "message box" that is typed into is no dialog.
func withPlainEntry(c clause.Clause) clause.Clause {
	if c.Verb != clause.Fill {
		return c
	}
	if at := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("next") }); at > 0 && at+2 < len(c.Tail) && c.Tail[at+1].Is("to") &&
		c.Tail[at+2].IsNaming() && !c.Tail.Has(words.NewSet("in into")) { // a label
		c.Tail = slices.Concat(c.Tail[:at], sentence.Tokenize(" in", nil), c.Tail[at+2:])
	}
	if len(c.Tail) > 2 && c.Tail[0].Is("only", "just") && c.Tail[1].Is("the") { // nothing is done for the other fields
		c.Tail = c.Tail[1:]
	}
	in, last := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("in", "into") }), len(c.Tail)-1
	if in > 0 && in < 3 && c.Tail[in-1].Is("this", "following") && clause.IsQuoted(c.Tail[last]) {
		c.Tail = slices.Concat(c.Tail[last:], c.Tail[in:last].Without(words.NewSet(":")))
	}
	if over := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("over") }); over > 0 &&
		len(c.Tail[over+1:].Without(whatIsThere)) == 0 {
		c.Tail = c.Tail[:over] // to fill a field replaces its text
	}
	for at := 1; at < len(c.Tail); at++ {
		if c.Tail[at-1].Is("message") && c.Tail[at].Is("box") {
			c.Tail = slices.Concat(c.Tail[:at], sentence.Tokenize(" editor", nil), c.Tail[at+1:])
		}
	}
	return c
}

// enterSeen is enter for a field that the page shows.
func enterSeen(w *walk.Walk, c clause.Clause) bool {
	plain, _ := withoutFormer(c)
	return len(entries(w, plain)) > 0 && enter(w, c)
}

// enterAgain reads `change it to "B"` as a new value for the field that was last filled, or that has the focus.
func enterAgain(w *walk.Walk, c clause.Clause) bool {
	if !w.Orders || len(c.Tail) < 3 || !c.Tail[0].Is("it") || !c.Tail[1].Is("to", "with") {
		return false
	}
	if w.Opened && w.Awaits() { // it has just been looked at
		return put(w, c, scene.Hit{Control: *w.Field, Aim: w.Field.Target}, c.Tail[2:], nil)
	}
	field := w.LastEntry()
	if field == nil || !w.Blind() && !isThere(w, field) {
		return inLikeliestField(w, c, split{value: c.Tail[2:]})
	}
	value, ok := valueOf(w, c.Tail[2:], scene.Field(field.Name.Plain()))
	w.Note(field.Name.Plain(), value)
	return ok && w.Do(action.Line{Verb: action.Fill, Target: field, Value: value}) && w.Doubt("“it” is taken to be %s", field)
}

// both gives the same value to the two fields that answer to the words.
func both(w *walk.Walk, c clause.Clause, s split) bool {
	want, _ := wantOf(w, scene.ToEnter, s.field)
	hits := slices.DeleteFunc(w.Scene().Rank(want), func(h scene.Hit) bool {
		return !h.Usable() || !words.Covers(words.Stems(h.Name+" "+h.Input.Type), words.Stems(want.Object.Words.Text()))
	})
	if len(hits) != 2 {
		return w.Missed("%d fields on %s fit “%s”", len(hits), w.Whereabouts(), s.field[0])
	}
	return put(w, c, hits[0], s.value, nil) && put(w, c, hits[1], s.value, nil)
}

// withoutFormer takes the "from A" out of "change it from A to B".
func withoutFormer(c clause.Clause) (clause.Clause, sentence.Tokens) {
	from := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("from") })
	to := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("to") })
	if with := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("with") }); c.Word.Has(words.StemSet("replace")) && with > 2 &&
		c.Tail[0].Is("the") && c.Tail[with-1].IsValue() && c.Tail[with-2].Proper { // "replace the Phone 123 with 456"
		was := c.Tail[with-1 : with]
		c.Tail = slices.Concat(c.Tail[:with-1], c.Tail[with:])
		return c, was
	}
	if with := slices.IndexFunc(c.Tail, func(t token) bool { return t.Is("with") }); c.Word.Has(words.StemSet("replace")) && with > 0 &&
		clause.FirstOf(c.Fronted).Noun == clause.Field && c.Tail[0].IsNaming() { // "in the Town field, replace Leeds with York"
		field := c.Fronted[0].Source
		was := c.Tail[:with]
		c.Tail, c.Fronted = slices.Concat(field, c.Tail[with:]), c.Fronted[1:]
		return c, was
	}
	if c.Verb != clause.Set || from < 1 || to < from+2 {
		return c, nil
	}
	was := c.Tail[from+1 : to]
	c.Tail = slices.Concat(c.Tail[:from], c.Tail[to:])
	return c, was
}

func checkFormer(w *walk.Walk, field *action.Target, was sentence.Tokens) {
	if len(was) > 0 {
		if w.Tab().IsBlank() {
			w.GoTo(w.Stage.Start(w.Account))
		}
		w.Add(action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.ValueOf, Target: field}, Test: action.Is,
			Want: action.Operand{Text: action.Literal(plainValue(was))}})
	}
}

// put gives a field that is in sight its value, in the way that its kind takes one.
func put(w *walk.Walk, c clause.Clause, hit scene.Hit, said, was sentence.Tokens) bool {
	if hit.Hidden && hit.IsSheet() { // a rich editor hides the field that it stands for
		if editor, ok := w.Scene().Find(scene.Want{Use: scene.ToEnter, Object: clause.Phrase{Noun: clause.Editor}}); ok &&
			editor.IsSheet() {
			hit = editor
		}
	}
	if hit.Hidden {
		return w.Missed("%s is not in sight on %s", &hit.Target, w.Whereabouts())
	}
	if last := w.Tab().Last().Do; len(hit.Doubts) > 0 && last.Verb == action.Fill && last.Value != "" &&
		last.Target.String() == hit.Aim.String() {
		return w.Missed("%s has just been filled", &hit.Target)
	}
	w.Take(hit)
	checkFormer(w, &hit.Aim, was)
	line := action.Line{Verb: action.Fill}
	switch {
	case hit.Role == action.Dropdown && (c.Verb != clause.Fill || len(hit.Input.Options) > 0):
		line.Verb = action.Select
	case c.Verb == clause.Append:
		line.Verb = action.Type
	}
	each := []sentence.Tokens{said}
	if list := clause.Phrases(said); line.Verb == action.Select && len(list) > 1 && list[1].Joined && hit.Input.Multiple {
		each = nil
		for _, p := range list {
			each = append(each, p.Source)
		}
	}
	for i, said := range each {
		var ok bool
		if line.Value, ok = valueOf(w, said, hit.Control); !ok {
			return false
		}
		if i == 0 && hit.Option != "" {
			line.Value = action.Literal(hit.Option)
		}
		if !use(w, hit, line) {
			return false
		}
		if w.Note(cmp.Or(hit.Name, hit.Input.Param), line.Value); hit.IsSheet() {
			w.Written = line.Value.Plain()
		}
	}
	if was := w.Focus.Name; w.Orders && was != "" && hit.Input.Value == was && line.Verb == action.Fill && c.Verb == clause.Set &&
		line.Value != "" && len(line.Value.Refs()) == 0 { // the record goes by its new name
		w.Focus.Was, w.Focus.Name = was, line.Value.Plain()
	}
	w.Field, w.Dirty = &hit.Control, true
	return true
}

func putUnseen(w *walk.Walk, c clause.Clause, s split, was sentence.Tokens) bool {
	line := action.Line{Verb: action.Fill}
	label := ""
	if want, named := wantOf(w, scene.ToEnter, s.field); named && want.Object.Both && w.Blind() &&
		want.Object.Has(words.NewSet("password")) {
		value, ok := valueOf(w, s.value, scene.Field("password"))
		return ok && typeTwice(w, value) != nil
	} else if named {
		var ok bool
		if line.Target, ok = spelledOut(w, want, action.Field); !ok || want.Object.Noun == clause.Menu {
			return false
		}
		if label = line.Target.Name.Plain(); want.Object.Noun == clause.Dropdown {
			line.Verb = action.Select
		}
	} else if len(s.field) > 0 || !w.Awaits() {
		return false
	} else {
		line.Target = w.Tab().Last().Do.Target
	}
	line.Verb = cmp.Or(map[clause.Verb]action.Verb{clause.Select: action.Select, clause.Append: action.Type}[c.Verb], line.Verb)
	if s.value.Has(words.NewSet("date")) {
		line.Verb = action.Fill
	}
	checkFormer(w, line.Target, was)
	each := []sentence.Tokens{s.value}
	if list := clause.Phrases(s.value); len(list) > 1 && line.Verb == action.Select && list[1].Joined {
		each = []sentence.Tokens{list[0].Source, list[1].Source}
	}
	for _, said := range each {
		var ok bool
		if line.Value, ok = valueOf(w, said, scene.Field(label)); !ok {
			return false
		}
		if w.Note(label, line.Value); label == scene.AnyEditor().Name.Plain() {
			w.Written = line.Value.Plain()
		}
		w.Move(rehearse.Move{Do: line, Unseen: true})
	}
	w.Field, w.Dirty = nil, true
	return true
}
