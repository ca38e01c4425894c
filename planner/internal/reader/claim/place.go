package claim

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// place is where a claim looks.
type place struct {
	scope   *action.Target // a dialog, a section, a table
	listed  bool           // among a list's records
	row     *action.Target
	label   string         // a column, or the label of a value
	field   *action.Target // its value, or the text beside it
	editor  bool
	beside  bool // the field is only where a text stands
	partly  bool // the value may have further words, as a person's name has
	onePage bool // only the list's page in sight is meant

	order  action.Test // with other, what the thing stands before or after
	other  *action.Target
	others []*action.Target // all of them, where it is said of several
	with   []clause.Phrase  // what the thing has
	vague  []clause.Phrase  // parts of the page that no target names; only a look at the page can bear them out
}

// within gives the innermost scope.
func (pl place) within() *action.Target {
	if pl.row == nil {
		return pl.scope
	}
	row := *pl.row
	if row.Ref == "" {
		row.In = pl.scope
	}
	return &row
}

// locate reads one phrase that says where.
func (c claim) locate(pl *place, p clause.Phrase) bool {
	name, kind := p.Name()
	if p.Owner != nil && p.Noun == clause.Column && !p.Owner.Pronoun {
		if !c.inRow(pl, *p.Owner) {
			return false
		}
	} else if p.Owner != nil && p.Noun != clause.Row && !p.Owner.Pronoun && !c.locate(pl, *p.Owner) {
		return false
	}
	switch {
	case p.Prep == clause.With:
		pl.with = append(pl.with, p)
		return true
	case p.Joined:
		return c.uncovered(p)
	case p.Prep == clause.As &&
		c.Try(func() bool { p := p; p.Prep = clause.Direct; return c.labelled(pl, p) || !c.Orders && c.ofFocus(pl, p) }):
		pl.partly = true
		return true
	case c.Try(func() bool { return c.turnPage(p) }):
		pl.onePage = true
		return true
	case p.Prep == clause.Above || p.Prep == clause.Below:
		return c.neighbour(pl, p)
	case p.Prep == clause.To && c.SpecFacts.IsPerson(p.Source[len(p.Source)-1]):
		account, known := c.SpecFacts.Account(p.Source, c.Account)
		return known && account == c.Account || c.uncovered(p)
	case len(p.Words) > 1 && p.Words[0].Kind == sentence.Number, p.Prep == clause.To && c.State != clause.Listed && c.Verb != clause.Land,
		p.Prep == clause.Without || p.Prep == clause.By && !p.Noun.IsField() || p.Prep == clause.About || p.Prep == clause.As:
		return c.uncovered(p)
	case p.Side != 0 && p.Bare() && p.Noun == clause.Thing:
		pl.vague = append(pl.vague, p)
		return true
	}
	switch p.Noun {
	case clause.Page, clause.Form, clause.Text:
		return p.Bare() || c.onPage(p, false)
	case clause.List:
		pl.listed = true
		return p.Bare() || c.namedList(pl, p)
	case clause.Row:
		return c.inRow(pl, p)
	case clause.Column:
		if p.Owner != nil && p.Owner.Pronoun && pl.row == nil && c.Focus.Name != "" { // "its Tags column"
			pl.row = scene.Named(action.Row, c.Focus.Name)
		}
		return c.Any(func() bool { return c.column(pl, p) }, func() bool { return c.headed(pl, p) })
	case clause.Field, clause.Editor, clause.Dropdown:
		if _, titled := c.Scene().Caption(p.Words); titled && p.Said.Text() == "box" && !c.isLabel(p.Words) { // a part of the page
			p.Noun = clause.Section
			return c.inPart(pl, p)
		}
		pl.beside = p.Prep == clause.Under || p.Prep == clause.Beside || p.Prep == clause.By || c.Source.Has(flagging)
		return c.inField(pl, p)
	case clause.Dialog, clause.Frame, clause.Sidebar, clause.Section, clause.Menu, clause.Bar, clause.Footer, clause.Tab:
		return c.inPart(pl, p)
	case clause.Thing:
	default:
		return c.uncovered(p)
	}
	if _, isPath := p.Path(); isPath {
		return c.lookAt(p)
	}
	if p.Pronoun && p.Bare() {
		pl.listed, pl.onePage = p.Among, p.Among && (!c.Orders || c.Ahead.Has(words.NewSet("page")))
		return true
	}
	s := c.Scene()
	record, _, isRecord := s.Record(p.Words)
	_, filled := c.Recall(p.Words.Text())
	switch beside := p.Prep == clause.Beside || p.Prep == clause.For || p.Prep == clause.Of; {
	case p.Prep == clause.Beside && filled && !isRecord && c.byLabel(pl, p):
		pl.beside = true
		return true
	case p.Prep == clause.In && len(name) > 0 && len(kind) > 0 && c.isLabel(kind) && c.Orders:
		return false // "in the Mint family" gives a value
	case p.Prep == clause.Under && c.Orders && len(p.Words) > 1 && c.isColumn(p.Words[:len(p.Words)-1].Text()) &&
		!c.isColumn(p.Words.Text()):
		return false // and so does "under family Mint"
	case p.Prep == clause.In && (c.State == clause.Listed || c.WasRecord(clause.FirstOf(c.Subjects).Words.Text())) && c.justOpened(p):
		return true
	case p.Prep == clause.In && c.Orders && len(name) > 0 && s.HasList() && s.IsAbout(p.Words) && c.WasRecord(c.Focus.Name) &&
		c.Negated && clause.FirstOf(c.Subjects).Pronoun && !c.Blind():
		pl.listed = true
		return c.Doubt("“%s” is taken to be the page's list", p)
	case beside && (isRecord || !c.Seen() && len(name) > 0 || p.Pronoun):
		return c.inRow(pl, p)
	case c.Blind() && pl.row != nil && len(name) > 0 && c.isColumn(p.Words.Text()):
		pl.label, _ = c.labelFor(p.Words)
		return true
	case c.Try(func() bool {
		return !c.Blind() && !p.Among && c.Verb != clause.Vanish &&
			(c.labelled(pl, p) || (p.Prep == clause.Direct || !isPlural(p)) && c.inField(pl, p))
	}):
		return true
	case len(name) == 0 && p.Prep == clause.Direct && !c.Orders && c.Try(func() bool { return c.ofFocus(pl, p) }):
		return true
	case p.Prep == clause.Direct && c.Try(func() bool { return c.headed(pl, p) }):
		return true
	case isRecord && p.Prep == clause.Direct && len(name) > 0:
		pl.row = scene.Named(action.Row, record)
		return true
	case c.Try(func() bool {
		return p.Prep != clause.Direct && len(name) > 0 && !c.Blind() && c.inPart(pl, p) && len(pl.vague) == 0
	}):
		return true
	case c.Try(func() bool {
		return c.Stage.Sees() && (!c.Orders || len(name) > 0 || c.Scene().IsAbout(p.Words)) &&
			(p.Prep != clause.Direct || c.Verb == clause.Show && (c.Seen() || len(name) == 0)) && c.onPage(p, true)
	}):
		pl.listed = c.Scene().HasList() || isPlural(p)
		return true
	case !c.Seen() && len(name) > 0 || slices.ContainsFunc(name, clause.IsQuoted):
		return c.unseen(pl, p)
	case len(name) == 0 && p.Definite && len(p.Words) == 1 && !p.Words.Has(looks) &&
		(!c.Blind() && s.HasList() && (!c.Orders || isPlural(p)) || p.Among):
		pl.listed = true
		return c.Doubt("“%s” is taken to be the page's list", p)
	}
	if len(name) == 0 && p.Definite && len(p.Words) <= 2 && !p.Words.Has(looks) && !slices.ContainsFunc(p.Words, sentence.IsGrammar) &&
		(p.Prep != clause.Direct || c.Verb == clause.Show) && c.Orders {
		pl.vague = append(pl.vague, p)
		return true
	}
	return c.Missed("the page has no part that answers to “%s”", p)
}

var flagging = words.NewSet("marked flagged")

// ofFocus reads "its city" where the record's own page or its list shows it, and goes there.
func (c claim) ofFocus(pl *place, p clause.Phrase) bool {
	r := c.Focus
	p.Owner = nil
	back := func(to *tab) bool { return to != nil && c.Lead(func() bool { return c.Revisit(to.As(c.Account)) }) }
	onItsPage := func() bool { return r.Was == "" && back(r.Own) && (c.labelled(pl, p) || c.inField(pl, p)) }
	inItsList := func() (ok bool) {
		if ok = r.Name != "" && back(r.List); ok {
			pl.label, ok = c.Scene().Column(p.Words)
			pl.row = scene.Named(action.Row, r.Name)
		}
		return ok
	}
	was := *pl
	if c.Any(onItsPage, inItsList) {
		return c.Doubt("“%s” is looked up at %s", p, c.Whereabouts())
	}
	*pl = was
	return false
}

func isPlural(p clause.Phrase) bool {
	n := len(p.Words) - 1
	return n >= 0 && p.Words[n].Kind == sentence.Word && words.IsPlural(p.Words[n].Text)
}

// unseen reads a name on a page that cannot be seen: as a field, a label or a section, by the clause's grammar.
func (c claim) unseen(pl *place, p clause.Phrase) bool {
	name, around := p.Name()
	if len(around) == 1 && around[0] == c.Source[0] && name[0].Kind == sentence.Word { // the sentence's capital hid the name's first word
		name, around = p.Words, nil
	}
	label := clause.Spelled(name)
	if !clause.IsQuoted(name[0]) {
		c.Doubt("“%s” is sought on a page that planning cannot see", label)
	}
	_, wasFilled := c.Recall(label)
	switch {
	case wasFilled && (c.Still || p.Prep == clause.Under || p.Prep == clause.On), c.State == clause.Selected || c.State == clause.Filled ||
		c.State == clause.Empty:
		pl.field = scene.Named(action.Field, label)
	case p.Prep == clause.Direct && c.Orders && c.WasRecord(label) && !c.isLabel(name) && (!c.equates() || c.wasAmongColumns(label)):
		pl.row = scene.Named(action.Row, label)
	case p.Prep == clause.Direct && c.Orders && c.Stage.Sees() && !c.isLabel(name) && !clause.IsQuoted(name[0]) &&
		c.Word.Has(words.StemSet("show have list")):
		return false // it may be a label, a record or a section
	case p.Prep == clause.Direct:
		pl.label = label
	default:
		pl.scope = scene.Named(action.Region, label)
		c.Doubt("“%s” is taken for a section", label)
	}
	return c.describes(around)
}

// labelled reads a column, or the label of a value.
func (c claim) labelled(pl *place, p clause.Phrase) bool {
	s := c.Scene()
	label, ok := s.Detail(p.Words)
	if column, isColumn := s.Column(p.Words); isColumn && (!ok || pl.row != nil) {
		label, ok = column, true
	}
	if caption, shown := s.Caption(p.Words); !ok && shown && p.Prep == clause.Direct &&
		!slices.Contains(s.Headings[:min(1, len(s.Headings))], caption) && (!s.IsRecord(caption) || p.Definite && c.equates()) {
		field, _ := s.Find(scene.Want{Use: scene.ToEnter, Object: p})
		label, ok = caption, c.finds(scene.Named(action.Cell, caption)) && (!field.Usable() || field.Score < scene.Whole)
	}
	if ok {
		pl.label = label
	}
	return ok
}

func (c claim) column(pl *place, p clause.Phrase) bool {
	name, _ := p.Name()
	var ok bool
	if pl.label, ok = c.Scene().Column(p.Words); ok {
		return true
	}
	if s := c.Scene(); p.Bare() && p.Nth != 0 && s.HasList() && p.Nth <= len(s.Lists[0].Columns) && len(s.Lists[0].Columns) > 0 {
		columns := s.Lists[0].Columns
		if pl.label = columns[len(columns)-1]; p.Nth > 0 {
			pl.label = columns[p.Nth-1]
		}
		return pl.label != "" && c.Doubt("“%s” is taken to be “%s”", p, pl.label)
	}
	if len(name) == 0 || c.Seen() && !clause.IsQuoted(name[0]) {
		return c.Missed("the page has no column “%s”", p)
	}
	pl.label = clause.Spelled(name)
	return clause.IsQuoted(name[0]) || c.Doubt("the column “%s” is sought on a page that planning cannot see", pl.label)
}

func (c claim) inRow(pl *place, p clause.Phrase) bool {
	if p.Owner != nil && p.Bare() {
		p = *p.Owner
	}
	if p.Bare() && p.Pronoun && c.Focus.Nth != 0 {
		p.Nth = c.Focus.Nth
	}
	if p.Bare() && p.Nth != 0 {
		if c.Focus.Nth = p.Nth; p.Guessed {
			c.Doubt("the list is taken to have its newest first")
		}
		pl.row = &action.Target{Role: action.Row, Nth: p.Nth}
		return true
	}
	if c.Focus.Ref != "" && act.Means(c.Focus, p) {
		pl.row = &action.Target{Ref: c.Focus.Ref}
		return true
	}
	name, ok := c.value(p)
	pl.row = scene.Named(action.Row, name)
	if ok && name != c.Focus.Name {
		c.Focus.Name, c.Focus.Own = name, nil
	}
	return ok
}

func (c claim) inField(pl *place, p clause.Phrase) bool {
	if p.Bare() && p.Noun == clause.Field && c.Field != nil && c.Field.Input != nil && c.Field.Role != action.Checkbox &&
		c.Field.Role != action.Radio {
		pl.field = &c.Field.Target
		return c.Doubt("“%s” is taken to be %s", p, pl.field)
	}
	if last := c.LastEntry(); p.Bare() && p.Noun == clause.Field && last != nil && c.Orders {
		pl.field = last
		return c.Doubt("“%s” is taken to be %s", p, last)
	}
	if hit, ok := c.Scene().Find(scene.Want{Use: scene.ToEnter, Object: p}); ok && (hit.Score >= scene.Whole-20 || p.Bare()) &&
		!hit.Hidden {
		c.Take(hit)
		pl.field, pl.editor = &hit.Aim, hit.IsSheet()
		return true
	}
	if p.Bare() && p.Noun == clause.Editor && c.Blind() {
		pl.field, pl.editor = scene.AnyEditor(), true
		return c.Doubt("the editor is sought on a page that planning cannot see")
	}
	name, around := p.Name()
	if len(name) == 0 && p.Noun != clause.Thing {
		name, around = p.Words, nil
	}
	if len(name) == 0 || p.Noun == clause.Thing || c.Seen() && !clause.IsQuoted(name[0]) {
		return p.Noun != clause.Thing && c.Missed("the page has no field that answers to “%s”", p)
	}
	label, _ := c.Spelling(clause.Spelled(name))
	if clause.IsQuoted(name[0]) || label == "" {
		label = clause.Spelled(name)
	}
	pl.field = scene.Named(action.Field, label)
	pl.field.Like = !clause.IsQuoted(name[0]) && c.Stage.Sees() && !c.isLabel(name)
	return (clause.IsQuoted(name[0]) || c.Doubt("the field “%s” is sought on a page that planning cannot see", label)) &&
		c.describes(around)
}
