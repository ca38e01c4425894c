package rules

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/critic/internal/claim"
	"walkthrough/critic/internal/review"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
)

var weakCheck = review.Rule{
	Name: plan.RuleWeakCheck,
	Doc:  `A check drops the row or the column that its clause names, or its "only", "every", order or page.`,
	Run: func(p *review.Pass) {
		p.Each(func(b *review.Behavior) {
			for _, f := range b.Facts() {
				if len(f.Serving) == 0 || p.Faulted(b.Proof().Step, f.Clause) {
					continue
				}
				if lack, fix := weakness(b, f, accountsOf(p)); lack != "" {
					l := f.Serving[0]
					p.ReportStep(b.Proof().Step, "checks `%s`, which %s, where the Then of %s says: %s", l, lack, b.ID,
						f.Text).At(l.Pos).About(b.ID, f.Clause).Then("%s", fix)
				}
			}
		})
	},
}

func weakness(b *review.Behavior, f *review.Fact, people accounts) (lack, fix string) {
	all := func(is func(claim.Line) bool) bool {
		return !slices.ContainsFunc(f.Serving, func(l claim.Line) bool { return !is(l) })
	}
	bounded := slices.ContainsFunc(b.Proof().Lines, func(l claim.Line) bool {
		return l.Check && (l.Counts() && l.Do.Test != action.AtLeast && l.Do.Test != action.MoreThan || l.Polarity == claim.Absent ||
			coversColumn(l))
	})
	record, inList := recordOf(b, f)
	switch {
	case f.Polarity == claim.Absent && f.Is(claim.Listing) && !aPage.MatchString(claim.Unquoted(b.Checked())) &&
		all(func(l claim.Line) bool { return l.Do.InSight }):
		return "leaves out the list's further pages", "take `on this page` off it"
	case f.Polarity == claim.Absent && (!f.Says(both) || leftOut(b, f) == ""):
	case f.Is(claim.Only) && f.Is(claim.Listing, claim.Seeing) && !bounded:
		return "does not rule out others", "count the rows, or check a whole column"
	case f.Is(claim.Every) && f.Says(everyOne) && f.Is(claim.Listing) && !bounded && (!f.NamesThing() || len(f.Asserted()) > 0) &&
		all(picksOne) && (len(f.Serving) == 1 || len(recordsOf(b)) != len(f.Serving)):
		return "is content with some", "check the whole column, as in `cell \"Status\" is \"Open\"`"
	case f.Is(claim.Refusal) && because.MatchString(f.Clause) && !slices.ContainsFunc(b.Proof().Lines, func(l claim.Line) bool {
		return l.Check && len(l.Asserted) > 0
	}):
		return "a refusal for any other reason would satisfy", "check what the error says"
	case f.Says(both) && leftOut(b, f) != "" && (!b.Proof().Linked || len(f.Serving) < 2):
		return "leaves out " + leftOut(b, f), "check it for each of them"
	case all(func(l claim.Line) bool { return namesTheUser(l, people) }) && len(f.Asserted()) == 0 && !f.Says(inTheFrame):
		return "the user's name at the top of every page would satisfy", "say where it must stand"
	case f.Is(claim.Ranking) && !f.Is(claim.Sorting) && !f.Says(partOfName) && !slices.ContainsFunc(f.Serving, claim.Line.Orders) &&
		!slices.ContainsFunc(b.Proof().Lines, func(l claim.Line) bool {
			return l.Orders() && l.Clause != "" && l.Clause == f.Serving[0].Clause
		}):
		return "does not say where it stands", "use `first row`, `last row` or `is before`"
	case f.Is(claim.Sorting) && len(f.Serving) == 1 && f.Serving[0].Do.Test.TakesTarget():
		return "compares only two of the rows", "use `is sorted ascending` or `is sorted descending` on the column"
	case inList && all(func(l claim.Line) bool {
		return anywhere(l, record) && (!l.Orders() || !f.Is(claim.Ranking, claim.Sorting))
	}):
		return "any record could satisfy", "name the record, as in `cell \"Status\" in row \"" + record + "\"`"
	case f.Label != "" && f.Says(aColumn) && !slices.ContainsFunc(b.Proof().Lines, func(l claim.Line) bool {
		return l.Has(action.Cell, action.Column, action.Detail, action.Place, action.Element) || hasLabel(l, f.Label)
	}):
		return "any column could satisfy", "name the column, as in `cell \"" + f.Label + "\"`"
	case f.Says(seenThere) && b.Proof().Step.Uses(plan.Browser) && all(func(l claim.Line) bool {
		return l.Do.Surface() == string(plan.API)
	}):
		return "asks the API and not the page", "check it in the browser"
	}
	return "", ""
}

var (
	because   = anyWord(`because|due to|since|on account of`)
	both      = anyWord(`both|each|all of them|the two`)
	twoOf     = anyWord(`both|the two`)
	everyOne  = regexp.MustCompile(`^(?:all|every|each) [a-z]`)
	aPage     = anyWord(`page`)
	aColumn   = anyWord(`column`)
	seenThere = anyWord(`sees?|page|screen|displayed|visible`)
)

// namesTheUser reports whether a check is content with an account's name anywhere on the page.
func namesTheUser(l claim.Line, people accounts) bool {
	t := l.Do.Subject.Target
	if t == nil || t.Role != action.Words || t.In != nil || l.Polarity != claim.Present {
		return false
	}
	_, isAccount := people.Account(strings.ToLower(t.Name.Plain()))
	return isAccount
}

var inTheFrame = anyWord(`header|top|corner|nav\w*|bar|menu|signed|logged|greet\w*`)

// leftOut names a record of the When that has no check, where another has one.
func leftOut(b *review.Behavior, f *review.Fact) string {
	records, first := recordsOf(b), f.Serving[0].Do
	alike := slices.DeleteFunc(slices.Clone(b.Proof().Lines), func(l claim.Line) bool {
		return l.Do.Test != first.Test || l.Do.Want != first.Want
	})
	unchecked := slices.DeleteFunc(slices.Clone(records), func(record string) bool {
		return claim.Value{Kind: claim.Code, Text: record}.In(slices.Concat(f.Serving, alike)...) &&
			(first.Test.TakesValue() || len(f.Asserted()) == 0 || claim.Value{Kind: claim.Code, Text: record}.In(f.Serving...))
	})
	if len(unchecked) == 0 || len(unchecked) == len(records) || len(records)-len(unchecked) == 2 && f.Says(twoOf) {
		return ""
	}
	return unchecked[0]
}

// coversColumn reports whether a check is about every cell of a column, or every item of an array.
func coversColumn(l claim.Line) bool {
	t := l.Do.Subject.Target
	inOneRow := slices.ContainsFunc(l.Do.Targets(), func(t *action.Target) bool {
		return t.Nth != 0 || t.Role == action.Row || t.Ref != ""
	})
	return l.Do.Test != action.Contains && l.Do.Test.TakesValue() &&
		(t != nil && t.Role == action.Cell && !inOneRow || strings.Contains(l.Do.Subject.Name.Plain(), "*"))
}

func picksOne(l claim.Line) bool {
	return l.Do.Subject.Target != nil && !coversColumn(l) && !l.Counts()
}

func hasLabel(l claim.Line, label string) bool {
	return len(claim.Beyond(claim.Content(label), l.Speaks())) == 0
}

// anywhere reports whether a page check is tied to no record at all.
func anywhere(l claim.Line, record string) bool {
	named := claim.Value{Kind: claim.Name, Text: record}.In(l)
	return l.Do.Subject.Target != nil && !named && !l.Captures() && !l.Counts() && !coversColumn(l) &&
		!l.Has(action.Element, action.Message, action.Dialog) &&
		!slices.ContainsFunc(l.Do.Targets()[1:], func(t *action.Target) bool { return t.Role == action.Row })
}

// recordOf names the record of which a fact gives a value, as the step's lines or the criterion spell it.
// It reports whether the fact has the record in a list.
func recordOf(b *review.Behavior, f *review.Fact) (record string, inList bool) {
	if f.Is(claim.Telling, claim.Arrival, claim.Refusal, claim.Every, claim.Only) || f.Says(both) || !f.Describes() {
		return "", false
	}
	var candidates []string
	for _, v := range f.Subject.Values {
		if !strings.EqualFold(v.Text, f.Label) && !v.Counts {
			candidates = append(candidates, v.Text)
		}
	}
	if len(candidates) == 0 {
		for _, name := range recordsOf(b) {
			if claim.Holds(strings.Join(f.Subject.Words, " "), name) || f.IsOfIt(b.Context()) &&
				!slices.ContainsFunc(f.Asserted(), func(v claim.Value) bool { return claim.Holds(name, v.Text) }) {
				candidates = append(candidates, name)
			}
		}
	}
	if len(candidates) != 1 {
		return "", false
	}
	return candidates[0], f.Says(inAList)
}

var inAList = anyWord(
	`(?:in|on) (?:the|its|her|his|their) (?:[\w#-]+ ){0,3}(?:list|table|results|grid|queue)|listed|row|(?:list|table) shows`)

// recordsOf lists the values of the Given and the When that the step takes for records: rows, links, and a name that it typed.
func recordsOf(b *review.Behavior) []string {
	var rows, others []string
	for _, m := range slices.Concat(b.GivenValues, b.WhenValues) {
		asRow := slices.ContainsFunc(slices.Concat(b.Proof().Prepared, b.Proof().Lines), func(l claim.Line) bool {
			return slices.ContainsFunc(l.Do.Targets(), func(t *action.Target) bool {
				return t.Role == action.Row && t.Column == "" && claim.Holds(t.Name.Plain(), m.Text)
			})
		})
		switch {
		case asRow && !slices.Contains(rows, m.Text):
			rows = append(rows, m.Text)
		case (m.Kind == claim.Quoted || m.Kind == claim.Code && !strings.Contains(m.Text, "/")) && !m.Names && m.Use != claim.Pressed &&
			m.Use != claim.Labels && !slices.Contains(others, m.Text):
			others = append(others, m.Text)
		}
	}
	if len(rows) > 0 {
		return rows
	}
	return others
}

var partOfName = anyWord(`(?:first|last) name`)
