// Package claim reads the clauses that say what a page shows. An action may be read loosely, and a
// check never is: its values and its polarity come from the clause, and the page only says where to look.
// A clause whose check would cover less than its words has no reading.
package claim

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// claim is a clause, and the walk that takes its checks.
type claim struct {
	*walk.Walk
	clause.Clause
}

// hedges make a claim one that no single look at a page can settle.
var hedges = words.NewSet("if unless until sometimes always usually twice every each all either except while whenever whether")

var compares = regexp.MustCompile(`\bsame (?:\w+ ){1,3}as\b|(?:ed|also|just) like \p{Lu}`)

// Read adds the checks of a clause, or reports that it has no reading.
func Read(w *walk.Walk, said clause.Clause) bool {
	for i, t := range said.Source {
		// "A and B are all listed" and "A and B, each with 3" name all of them.
		if t.Is("all", "both") && i > 0 && (said.Source[i-1].Stem == "be" || said.Source[i-1].Is("should", "must")) &&
			len(said.Subjects) > 1 && !said.Negated ||
			t.Is("each") && i > 0 && i+1 < len(said.Source) && said.Source[i+1].Is("with") {
			said, _ = clause.Next(slices.Delete(slices.Clone(said.Source), i, i+1), clause.Context{Part: spec.Then, Lexicon: w.Lexicon,
				IsActor: func(sentence.Tokens) bool { return false }})
			break
		}
	}
	if p := clause.FirstOf(said.Subjects); p.Owner != nil && !slices.ContainsFunc(p.Owner.Words, sentence.Token.IsNaming) {
		if p.Words = p.Words.Without(words.NewSet("own")); counts(p) { // whose they are does not change how many
			p.Owner, p.Only, said.Subjects = nil, p.Only || p.Owner.Only, slices.Clone(said.Subjects)
			said.Subjects[0] = p
		}
	}
	said = withOneNamed(w, said)
	c := claim{w, asSelected(said)}.atFrontedPath().whereWatched().withPlainSubject().withBoxAsPart().withPageAsList().withoutUsual().
		withTitleAsLabel()
	return c.read(said) && c.makesSense()
}

// read tries each kind of claim. Said is the clause as it was before the claim made it plainer.
func (c claim) read(said clause.Clause) bool {
	w := c.Walk
	if w.Any(c.ofEach, c.eachTicked, c.ends, c.followsOn) {
		return true
	}
	if w.Miss.Final || !isSettled(w, said) || slices.ContainsFunc(said.Source, func(t sentence.Token) bool {
		return t.Text == "e.g." || t.Text == "i.e."
	}) {
		return false
	}

	isAttribute := w.Orders && len(said.Aside) > 0 && len(said.Aside) <= 2 && said.Aside[0].IsNaming() && !said.Negated &&
		len(said.Subjects) == 1 && slices.ContainsFunc(said.Phrases(), func(p clause.Phrase) bool { return p.Side != 0 || p.Nth != 0 })
	if isAttribute || slices.ContainsFunc(said.Aside, sentence.Token.IsValue) {
		return w.Missed("no check covers “%s”", said.Aside)
	}
	return w.Any(c.paraphrased, c.session, c.address, c.download, c.countChange, c.nothingMade, c.restated, c.keepsTyped, c.keepsEntry,
		c.amongOptions, c.ofChoice, c.ofStage, c.ofRecord, c.toldByPage, c.ofTheRest, c.onlyOnce, c.choices, c.flagged,
		c.moves, c.givesWay) ||
		!w.Miss.Final && w.Any(func() bool { return c.general() && c.accountsFor(c.phrases()) }, c.ofTheFormItself, c.spelledOutList)
}

// withOneNamed reads the subject "the January one" as the only record with that word among those which checks have just found.
func withOneNamed(w *walk.Walk, said clause.Clause) clause.Clause {
	what := clause.FirstOf(said.Subjects)
	if len(said.Subjects) != 1 || len(what.Source) != 3 || !what.Source[2].Is("one") || !what.Source[1].IsNaming() {
		return said
	}
	rows := slices.DeleteFunc(slices.Clone(w.Rows), func(row action.Target) bool {
		return !words.Holds(row.Name.Plain(), what.Source[1].Text)
	})
	if len(rows) == 1 {
		said.Subjects = []clause.Phrase{route.Phrase(rows[0].Name.Plain(), clause.Thing)}
	}
	return said
}

// whereWatched has a claim that some names are there, or are not, look where the step was just told to look.
func (c claim) whereWatched() claim {
	isThere := c.Verb == clause.Be && (c.State == clause.Shown || c.State == clause.Hidden) || c.Verb == clause.Appear ||
		c.Verb == clause.See
	if isThere && !slices.ContainsFunc(c.phrases(), func(p clause.Phrase) bool {
		return p.Prep != clause.Direct || p.Noun != clause.Thing && p.Noun != clause.Item && !p.Noun.IsControl()
	}) {
		c.Fronted = c.Watched
	}
	return c
}

// withPlainSubject drops the words that only say where a subject stands, and sees the label that a sentence's capital hides.
func (c claim) withPlainSubject() claim {
	if !c.Orders || len(c.Subjects) == 0 || c.Negated {
		return c
	}
	c.Subjects = slices.Clone(c.Subjects)
	if by := c.Subjects[len(c.Subjects)-1]; len(c.Subjects) == 2 && by.Prep == clause.Beside && by.Definite && !by.Pronoun &&
		by.Noun == clause.Thing && !slices.ContainsFunc(by.Words, sentence.Token.IsNaming) && len(c.Tail) > 0 && !c.isLabel(by.Words) &&
		!act.Means(c.Focus, by) && len(by.Words) > 1 {
		c.Doubt("“%s” is taken to say only where to look", by)
		c.Subjects = c.Subjects[:1]
	}
	if by := c.Subjects[len(c.Subjects)-1]; len(c.Subjects) == 2 && strings.EqualFold(c.Subjects[0].Source.Text(), "the line") &&
		by.Noun == clause.List &&
		orders[by.Prep] != "" { // it is none of the list's own
		c.Doubt("“%s” is taken to say only where to look", by)
		c.Subjects = clause.Phrases(sentence.Tokenize("the text", nil))
	}
	if what := &c.Subjects[0]; c.State == clause.Filled && c.Blind() && what.Noun == clause.Thing && len(what.Source) == len(what.Words) {
		what.Noun, what.Said = clause.Field, sentence.Tokenize(" field", nil)
	}
	return c
}

func counts(p clause.Phrase) bool {
	_, _, counted := p.Count()
	return counted
}

// isSettled reports whether one look at a page could settle a claim, and notes what it would leave out.
func isSettled(w *walk.Walk, said clause.Clause) bool {
	switch {
	case slices.ContainsFunc(withoutAllOfCount(said.Source), func(t sentence.Token) bool {
		return t.In(hedges) && !t.Proper && !t.Is("whether", "until", "if")
	}), said.Tail.Has(words.NewSet("if unless until")) && !said.Word.Has(askingFor):
		return w.Missed("it holds on a condition, or for all of something, which no check can say")
	case compares.MatchString(slices.DeleteFunc(slices.Clone(said.Source), clause.IsQuoted).String()):
		return w.Missed("no check compares one thing with another")
	case said.Reverses:
		return w.Missed("no check follows a thing as it comes and goes")
	case said.Negated && said.Tail.Has(words.NewSet("but")):
		return w.Missed("it can be read in two ways")
	case sentence.Read(said.Source).Live:
		w.Doubt("the run reloads nothing, but does not check that the page does not reload itself")
	case len(said.Aside) > 0:
		w.Doubt("“%s” is taken for a remark", said.Aside)
	}
	return true
}

// withoutAllOfCount drops the "all" of "all 3 orders", which a count can check.
func withoutAllOfCount(said sentence.Tokens) sentence.Tokens {
	for i := range len(said) - 1 {
		if _, counts := said[i+1].Count(); counts && said[i].Is("all") {
			return slices.Concat(said[:i], said[i+1:])
		}
	}
	return said
}

// Scene is the page in sight. Behind a held write, a dialog that waits for the answer covers nothing.
func (c claim) Scene() *scene.Scene {
	s := c.Walk.Scene()
	if c.Seen() || s.Dialog == nil {
		return s
	}
	page := *s.Page
	page.Controls = slices.Clone(page.Controls)
	for i := range page.Controls {
		page.Controls[i].Covered = false
	}
	return scene.New(&page, nil)
}

// check adds a check, turned round if denied is set.
func (c claim) check(subject action.Subject, test action.Test, want action.Operand, denied bool) bool {
	if denied {
		if test = opposites[test]; test == "" {
			return c.Missed("no check says the opposite of that")
		}
	}
	return c.add(action.Line{Subject: subject, Test: test, Want: want})
}

func (c claim) add(line action.Line) bool {
	line.Verb, line.Within = action.Check, max(c.Within, c.Patience)
	if c.Tab().IsBlank() {
		c.GoTo(c.Stage.Start(c.Account))
	}
	if t := line.Subject.Target; t != nil && t.Role == action.Words && t.In == nil && smallNumber.MatchString(t.Name.Plain()) &&
		(line.Test == action.IsShown || line.Test == action.IsNotShown) && !words.Quotes(c.Source.String(), t.Name.Plain()) {
		return c.Missed("“%s” by itself may stand for anything on a page", t.Name.Plain())
	}
	if t := line.Subject.Target; t != nil && t.In != nil && t.Name != "" && t.In.Name == t.Name && line.Test.Negative() &&
		t.Role == action.Words {
		return c.uncovered(c.Source) // the record's name has been taken for some part of it
	}
	line = c.inAnyCase(line)
	if t := line.Subject.Target; line.Test == action.IsNotShown && t != nil && (t.Role == action.Row || t.Role == action.Words) {
		line.InSight = line.InSight || c.hasTurnedPage()
	}
	if target := line.Subject.Target; target != nil && !line.Test.Negative() && line.Subject.Kind == action.OnPage && line.Other == nil {
		if len(c.Lines) == 0 {
			c.Together = nil
		}
		c.Subject, c.Found, c.Together = target, target, append(slices.Clip(c.Together), target)
		for in := target.In; in != nil; in = in.In {
			if in.Role == action.Row {
				c.Subject = in
			}
		}
	}
	for _, t := range line.Targets() {
		if name := t.Name.Plain(); c.Orders && !line.Test.Negative() && name != c.Focus.Name && t.Role == action.Row && c.WasRecord(name) &&
			t.Column == "" {
			c.Focus.Name, c.Focus.Own = name, nil
		}
	}
	c.noteRows(line)
	c.Change = c.Change || c.claimsChange(line)
	return c.Add(line)
}

// inAnyCase forgives the letter case of a few words that the clause does not quote, and that the step has not met so.
func (c claim) inAnyCase(line action.Line) action.Line {
	target, value := line.Subject.Target, line.Want.Text.Plain()
	switch {
	case target == nil || line.Subject.Kind != action.OnPage || !c.Stage.Sees() || c.Seen():
		return line
	case line.Test == action.IsShown && (target.Role == action.Words || target.Role == action.Row) && target.Column == "":
		value = target.Name.Plain()
	case line.Test != action.Is:
		return line
	}
	met := c.Typed(value) || c.WasRecord(value) && slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool { return s.IsRecord(value) })
	line.AnyCase = !met && fewWords.MatchString(value) && !words.Quotes(c.Source.String(), value)
	return line
}

var (
	smallNumber = regexp.MustCompile(`^\d\d?$`)
	lowerCase   = regexp.MustCompile(`^\p{Ll}+(?: \p{Ll}+)*$`)
	fewWords    = regexp.MustCompile(`^\pL+(?:(?: [+&/-])? [\pL\d]+){0,2}$|^[\pL\d-]+/[\pL\d-]+$`)
)

// isColumn reports whether a page of the step has had a column of that name.
func (c claim) isColumn(name string) bool {
	return slices.ContainsFunc(append(c.Scenes(), c.Scene()), func(s *scene.Scene) bool {
		_, is := s.Column(sentence.Tokenize(name, nil))
		return is
	})
}

var (
	changing = words.StemSet("now become longer")
)

// claimsChange reports whether a check would prove nothing if it held before the When. That is not so of what
// stays, of what is withheld, of a dialog that the When itself opened, or after the When has backed out.
func (c claim) claimsChange(line action.Line) bool {
	closes := line.Test == action.IsNotShown && line.Subject.Target != nil && line.Subject.Target.Role == action.Dialog
	if c.Still || closes || c.Declined {
		return false
	}
	withheld := line.Test.Negative() || line.Test == action.IsDisabled || line.Test == action.IsNotChecked
	return !withheld || c.Verb == clause.Vanish || c.State == clause.Hidden || c.Source.Has(changing)
}

var opposites = func() map[action.Test]action.Test {
	both := map[action.Test]action.Test{}
	for test, opposite := range map[action.Test]action.Test{
		action.IsShown: action.IsNotShown, action.IsEnabled: action.IsDisabled, action.IsChecked: action.IsNotChecked,
		action.IsSelected: action.IsNotSelected,
		action.IsEmpty:    action.IsNotEmpty, action.Is: action.IsNot, action.Contains: action.Lacks, action.AtLeast: action.LessThan,
		action.MoreThan: action.AtMost,
	} {
		both[test], both[opposite] = opposite, test
	}
	return both
}()

func (c claim) shown(target *action.Target, denied bool) bool {
	return c.check(on(target), action.IsShown, action.Operand{}, denied)
}

func on(target *action.Target) action.Subject {
	return action.Subject{Kind: action.OnPage, Target: target}
}
func text(value string) action.Operand { return action.Operand{Text: action.Literal(value)} }

// finds reports whether a target is on the page, as the run's own locator sees it.
func (c claim) finds(target *action.Target) bool {
	saw, _ := c.Tab().Peek(action.Line{Verb: action.Check, Subject: on(target), Test: action.IsShown})
	return saw.Found > 0
}

// phrases are all of the clause's: its subjects first.
func (c claim) phrases() []clause.Phrase { return slices.Concat(c.Subjects, c.Phrases()) }

// refuse declines a clause that was understood, and that no check would prove.
func (c claim) refuse(format string, args ...any) bool {
	c.Miss.Why, c.Miss.Final = "", true
	return c.Missed(format, args...)
}

// uncovered declines a reading for the words that its checks would leave out.
func (c claim) uncovered(what any) bool { return c.Missed("no check covers “%s”", what) }

var (
	succeeding = words.NewSet("succeed succeeds succeeded successful submits through")
	making     = words.StemSet("create add save submit publish send post update insert apply store accept")
)

// restated reads "the page is saved" after a click on Save. It claims no more than that the When was
// done, which the step's other checks show; the reader leaves it to a person where there are none.
func (c claim) restated() bool {

	if c.State == clause.Done && c.Word[0].Stem == "confirm" && !c.Negated && len(c.Tail) == 0 && len(c.Subjects) == 1 &&
		!slices.ContainsFunc(c.Source, sentence.Token.IsNaming) && c.Orders && !c.Seen() {
		return c.anyMessage(clause.Phrase{}, false)
	}
	if said := c.Source; !c.Negated && c.Orders && len(said) > 1 && said[len(said)-1].In(succeeding) && len(said) <= 5 &&
		!slices.ContainsFunc(said, sentence.Token.IsNaming) && !said.Has(words.NewSet("no not nothing")) {
		return c.Doubt(plan.Restates)
	}
	if c.State != clause.Done || c.Negated || len(c.Subjects) != 1 || len(c.Tail.Without(words.NewSet("again"))) > 0 {
		return false
	}
	verb := c.Word[0].Stem
	if sent := c.Orders && c.Dirty && c.Tab().Last().Do.Value == "Enter"; verb == words.Stem("submit") && sent {
		return c.Doubt(plan.Restates)
	}
	if isNobodyElse(c.Subjects[0]) {
		return making[verb] && (c.Declined || slices.Contains(c.Acts, words.Stem("cancel"))) && c.Doubt(plan.Restates)
	}
	if name, _ := c.Subjects[0].Name(); len(name) > 0 || c.Subjects[0].Negated ||
		!slices.Contains(c.Acts, verb) && (!making[verb] || !slices.ContainsFunc(c.Acts, func(act string) bool { return making[act] })) {
		return false
	}
	return c.Doubt(plan.Restates)
}
