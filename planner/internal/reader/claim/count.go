package claim

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

func (c claim) rows(pl place, test action.Test, n int) bool {
	return c.check(action.Subject{Kind: action.CountOf, Target: &action.Target{Role: action.Row, In: pl.scope}}, test, number(n), false)
}

// columnWith gives the one column in which the step's lists have shown a value, or "".
func (c claim) columnWith(value string) string {
	var columns []string
	for _, s := range append([]*scene.Scene{c.Scene()}, c.Scenes()...) {
		if !s.HasList() {
			continue
		}
		for _, row := range s.Lists[0].Rows {
			if at := slices.Index(row, value); at >= 0 && at < len(s.Lists[0].Columns) &&
				!slices.Contains(columns, s.Lists[0].Columns[at]) {
				columns = append(columns, s.Lists[0].Columns[at])
			}
		}
	}
	if len(columns) != 1 {
		return ""
	}
	return columns[0]
}

// isShared reports whether a list of the step has shown a value in several records.
func (c claim) isShared(value string) bool {
	return slices.ContainsFunc(append(c.Scenes(), c.Scene()), func(s *scene.Scene) bool {
		return s.HasList() &&
			len(slices.DeleteFunc(slices.Clone(s.Lists[0].Rows), func(row []string) bool { return !slices.Contains(row, value) })) > 1
	})
}

// onlyKind checks `only "Paid" invoices`: every record has that value, in the one column in which the list has shown it.
func (c claim) onlyKind(value string, pl place) bool {
	column := cmp.Or(pl.label, c.columnWith(value))
	if column == "" {
		return c.refuse("no one column says which records are “%s”", value)
	}
	cell := scene.Named(action.Cell, column)
	cell.In = pl.scope
	if c.Source.Has(words.StemSet("contain include match mention")) && !c.Word.Has(containing) {
		return c.check(on(cell), action.Contains, text(value), false)
	}
	return c.check(on(cell), action.Is, text(value), false)
}

// quoting verbs give a count in the page's own words.
var quoting = words.StemSet("say report read state")

// counted checks "3 rows", `2 "Remove" buttons` and "50 messages".
func (c claim) counted(n int, p clause.Phrase, pl place, denied bool) bool {
	test := map[bool]action.Test{false: action.Is, true: action.IsNot}[denied]
	said := p.Source.Without(sentence.Articles).String()
	switch {
	case pl.row != nil || len(pl.vague) > 0, p.Owner != nil && p.Owner.Pronoun && !pl.listed && p.Noun != clause.Row:
		return c.uncovered(c.Source)
	case c.Word.Has(quoting) && p.Source[0].Kind == sentence.Number && len(pl.with) == 0:
		return c.shown(&action.Target{Role: action.Words, Name: action.Literal(said), In: pl.scope}, denied) &&
			c.Doubt("“%s” is taken for the page's own words", said)
	case p.Noun.IsControl() && !p.Bare():
		target, ok := c.control(p, pl, true)
		return ok && c.check(action.Subject{Kind: action.CountOf, Target: target}, test, number(n), false)
	case p.Bare() && (p.Noun == clause.Row || p.Noun == clause.Item) && (pl.listed || !c.Scene().Shows(said)):
	case len(p.Words) > 1 || slices.ContainsFunc(p.Words, sentence.Token.IsNaming):
		return c.uncovered(p)
	case !pl.listed && c.Scene().Shows(said) && (len(c.Scene().Lists) == 0 || c.Scene().Lists[0].Count != n):
		return c.shown(scene.Named(action.Words, said), denied) &&
			c.Doubt("“%s” is taken for a text, though it could be a count of rows", said)
	case c.Seen() && !c.Scene().HasList():
		return c.Missed("the page shows no list to count")
	default:
		c.Doubt("“%s” is checked by the list's rows", said)
	}
	if !c.rows(pl, test, n) {
		return false
	}
	for i, has := range pl.with {
		if i > 0 || denied {
			return c.uncovered(has)
		}
		if len(pl.vague) == 0 && !c.one(has, place{listed: true, scope: pl.scope}, false) {
			return false
		}
	}
	return true
}

// sorted checks a list's order: by the column that the clause names, or else by the one that the step clicked.
func (c claim) sorted(subjects []clause.Phrase) bool {
	var pl place
	test, rest := clause.Direction(slices.Concat(c.Tail, c.Aside))
	if test == "" || c.Negated {
		return c.Missed("it does not say in which direction")
	}
	if len(rest) > 1 && rest[0].Is("by", "of") {
		by := clause.Phrases(rest[1:])
		if by[0].Bare() { // "title" names a column here
			by[0].Words, by[0].Noun, by[0].Said = by[0].Said, clause.Thing, nil
		}
		if last := c.Tab().Last().Do.Target; last != nil && last.Role == action.Column &&
			words.Same(last.Name.Plain(), by[0].Words.Text()) {
			pl.label = last.Name.Plain()
		}
		if pl.label == "" && !c.column(&pl, by[0]) || len(by) > 1 {
			return false
		}
	} else if len(rest) > 0 {
		return c.uncovered(rest)
	}
	if pl.label == "" && len(subjects) == 1 && subjects[0].Noun == clause.Column && !subjects[0].Bare() && !c.column(&pl, subjects[0]) {
		return false
	}
	for tab := c.Tab(); pl.label == "" && !tab.IsBlank(); tab = tab.Parent() {
		if clicked := tab.Last().Do.Target; clicked != nil {
			if pl.label, _ = c.Scene().Column(sentence.Tokenize(clicked.Name.Plain(), nil)); clicked.Role == action.Column {
				pl.label = clicked.Name.Plain()
			}
		}
	}
	if header, clicked := c.OfKind("column"); pl.label == "" && clicked {
		pl.label = header
	}
	if pl.label == "" || len(subjects) > 1 {
		return c.Missed("it does not say by which column")
	}
	if sentence.Tokenize(strings.ToLower(pl.label), nil).Has(words.StemSet("priority severity urgency")) {
		return c.refuse("“%s” has an order of its own, and no check knows it", pl.label)
	}
	return c.check(on(scene.Named(action.Cell, pl.label)), test, action.Operand{}, false)
}

var (
	counting = words.StemSet("count counter number total badge")
	rising   = words.StemSet("rise increase grow up")
	falling  = words.StemSet("drop decrease fall down shrink")
)

// countChange reads "the unread count drops by one": the number is remembered before the When, and compared after it.
func (c claim) countChange() bool {
	said := c.Source
	by := slices.IndexFunc(said, func(t sentence.Token) bool { return t.Is("by") })
	verb := slices.IndexFunc(said, func(t sentence.Token) bool { return t.In(rising) || t.In(falling) })
	if by < 0 || by != len(said)-2 || verb < 1 || c.Negated || c.Began == nil {
		return false
	}
	n, ok := said[by+1].Count()
	if said[verb].In(falling) {
		n = -n
	}
	what := said[:verb].Without(sentence.Articles).Without(counting).Without(words.NewSet("of goes go"))
	holder, found := scene.New(c.Began.Page(), nil).NumberHolder(what)
	if !ok || !found {
		return c.Missed("no number on %s is labelled “%s”", c.Began.Page().Path, what)
	}
	subject := action.Subject{Kind: action.NumberIn, Target: holder}
	name := c.Remember(subject, what.Text())
	if c.Tab() != c.Began && !c.finds(holder) && !c.Lead(func() bool { return c.Revisit(c.Began) }) {
		return false
	}
	c.Doubt("“%s” is taken to be the number in %s", said[:verb], holder)
	return c.check(subject, action.Is, action.Operand{Text: action.Ref(name), Bare: true, Plus: n}, false)
}
