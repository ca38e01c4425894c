package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

// equates reports whether the clause says that one thing is another, as in `the "Total" is "$5"`.
func (c claim) equates() bool {
	return c.Verb == clause.Be && c.State == clause.Stateless && len(c.Subjects) == 1
}

// ofOneAmongMany reports whether the clause gives one value to the name of a column that has several.
func (c claim) ofOneAmongMany(column string) bool {
	if !c.equates() || !c.Seen() {
		return false
	}
	named, _ := c.Scene().Column(c.Subjects[0].Words)
	return named == column && slices.ContainsFunc(c.Scene().Lists, func(l outline.List) bool {
		return l.Count > 1 && slices.Contains(l.Columns, column)
	})
}

// wasAmongColumns reports whether a name has stood in a table with headers, where it is a record and no label of the value beside it.
func (c claim) wasAmongColumns(name string) bool {
	return slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool {
		return s.HasList() && len(s.Lists[0].Columns) > 2 && slices.ContainsFunc(s.Pieces, func(p outline.Piece) bool {
			return p.List == 1 && p.Row > 0 && p.Text == name
		})
	})
}

// withPageAsList reads the subject of "Top shelf lists Kale" as the list, where that is what a page of the step calls itself.
func (c claim) withPageAsList() claim {
	what := clause.FirstOf(c.Subjects)
	if !c.Orders || len(c.Subjects) != 1 || what.Noun != clause.Thing || what.Bare() || !c.Word.Has(words.StemSet("list")) ||
		c.Verb != clause.Show || c.wasAmongColumns(what.Words.String()) ||
		!slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool { return s.HasList() && s.IsAbout(what.Words) }) {
		return c
	}
	what.Noun, what.Said = clause.List, sentence.Tokenize(" list", nil)
	c.Subjects = []clause.Phrase{what}
	return c
}

var onlyAValue = words.StemSet("value text number figure amount")

// namesUnseenRecord reports whether what was taken for a label is a record, since the thing has a label of its own:
// `trip "T-3" has the fare "$5"`, where no page has shown T-3.
func (c claim) namesUnseenRecord(p clause.Phrase, pl place) bool {
	label, _ := c.pair(p)
	return pl.row == nil && len(label) > 0 && !label.Has(onlyAValue) && c.Word.Has(words.NewSet("has have")) && !c.Scene().Shows(pl.label)
}

func (c claim) ofUnseenRecord(p clause.Phrase, pl place, denied bool) bool {
	label, value := c.pair(p)
	pl.row, pl.label = scene.Named(action.Row, pl.label), c.captionOf(label)
	if pl.label == "" {
		return c.Missed("no page has shown where a record has its “%s”", label)
	}
	return c.cell(value, pl, denied)
}

var (
	endsInLabel = regexp.MustCompile(`(\pL+): *$`)
	endsInWord  = regexp.MustCompile(`(\pL+):? *$`)
)

// isOfAnother reports whether a record has a value only as something else than the label says: under another
// label, on a button, or in one of several columns of such values. To find it in the record would then prove nothing.
func (c claim) isOfAnother(record *action.Target, label sentence.Tokens, value string) bool {
	s := c.Scene()
	at := slices.IndexFunc(s.Pieces, func(p outline.Piece) bool { return p.Row > 0 && p.Text == record.Name.Plain() })
	if at < 0 || !c.Seen() {
		return false
	}
	home, lead := s.Pieces[at].Position, endsInLabel
	if strings.Trim(value, "0123456789.,") == "" {
		lead = endsInWord
	}
	var columns []string
	var mentions, foreign int
	for i, p := range s.Pieces {
		before, _, has := strings.Cut(p.Text, value)
		if p.List == home.List && p.Row > 0 && p.Text == value && !slices.Contains(columns, p.Column) {
			columns = append(columns, p.Column)
		}
		if !has || p.List != home.List || p.Row != home.Row {
			continue
		}
		if before == "" && i > 0 { // the piece before may be the line that holds this one
			if line, _, _ := strings.Cut(s.Pieces[i-1].Text, value); endsInLabel.MatchString(line) {
				before = line
			}
		}
		word := lead.FindStringSubmatch(before)
		isButton := func(o outline.Control) bool {
			return o.Target.Role == action.Button && !o.OpensMenu && o.Name == p.Text && o.List == p.List && o.Row == p.Row
		}
		isLabel := func(t sentence.Token) bool { return scene.Akin(t.Stem, sentence.Tokenize(word[1], nil)[0].Stem) }
		if mentions++; word != nil && !slices.ContainsFunc(label, isLabel) || slices.ContainsFunc(s.Controls, isButton) {
			foreign++
		}
	}
	return mentions > 0 && (foreign == mentions || len(label) > 0 && len(columns) > 1)
}
