package rules

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"walkthrough/critic/internal/claim"
	"walkthrough/critic/internal/review"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
)

var otherAction = review.Rule{
	Name: plan.RuleOtherAction,
	Doc:  "The lines enter another value than the When's, use another control or record, or leave a part of the When undone.",
	Run: func(p *review.Pass) {
		p.Each(func(b *review.Behavior) {
			d := doingOf(p, b)
			for _, fault := range []func() (claim.Line, string){d.otherValue, d.otherField, d.otherRecord, d.otherDeed, d.unfinished,
				d.doneTwice} {
				if l, what := fault(); what != "" {
					p.ReportStep(b.Proof().Step, "%s; the When of %s is: %s", what, b.ID, d.when).At(l.Pos).About(b.ID, "").
						Then("do what the When says, with its own values")
					return
				}
			}
		})
	},
}

// doing is a When beside the lines that are to do it.
type doing struct {
	*review.Behavior
	when     string
	words    []string // the stems of the whole criterion
	mentions []claim.Mention
	// all are the lines of Setup and Action. acts are those of the Action, or of the Setup where the Action does nothing.
	all, acts []claim.Line
	// borrows marks steps that reach a record through what another line or step has captured.
	borrows bool
}

// inBrackets matches what is said in passing of a box, which takes no value.
var inBrackets = regexp.MustCompile(`\(.+\)$`)

func doingOf(p *review.Pass, b *review.Behavior) doing {
	d := doing{Behavior: b, when: review.Text(b.When), words: p.Words(b), mentions: slices.Clone(b.WhenValues)}
	for _, s := range b.Own() {
		d.all, d.acts = append(d.all, s.Leading()...), append(d.acts, review.Acting(s.Action)...)
		d.borrows = d.borrows || len(s.DependsOn) > 0
		if b.Answered {
			d.when, d.mentions = s.When, claim.Mentions(s.When)
		}
		for _, r := range s.Readings { // a check among a tester's steps, or a way out that the next sign-in stands for
			if r.Grade == plan.ByPerson || b.Proof().Linked && r.Doubt == plan.NewSession {
				d.mentions = slices.DeleteFunc(d.mentions, func(m claim.Mention) bool { return strings.Contains(r.Clause, m.Text) })
			}
		}
	}
	for _, s := range b.Own() {
		for _, c := range s.Clauses() {
			if aside := inBrackets.FindString(c.Clause); b.Proof().Linked && len(c.Lines) == 1 && c.Lines[0].Do.Verb == action.Tick {
				d.mentions = slices.DeleteFunc(d.mentions, func(m claim.Mention) bool { return strings.Contains(aside, m.Text) })
			}
			// A figure in a check or a remark among the steps is nothing to enter.
			if b.Proof().Linked && !slices.ContainsFunc(c.Lines, func(l plan.Line) bool { return l.Do.Verb != action.Check }) {
				d.mentions = slices.DeleteFunc(d.mentions, func(m claim.Mention) bool {
					return m.Kind == claim.Number && claim.Holds(c.Clause, m.Text)
				})
			}
		}
	}
	if d.acts = slices.DeleteFunc(d.acts, func(l claim.Line) bool {
		return l.Do.Verb == action.Check || l.Do.Verb == action.Remember
	}); len(d.acts) == 0 {
		d.acts = d.all
	}
	d.borrows = d.borrows || slices.ContainsFunc(d.all, claim.Line.Captures)
	people := accountsOf(p)
	d.mentions = slices.DeleteFunc(d.mentions, func(m claim.Mention) bool {
		return m.Use == claim.Named && people.named(strings.Fields(strings.ToLower(m.Text))) != ""
	})
	return d
}

// standing drops the entries that a later one into the same field replaces before anything is pressed.
func standing(lines []claim.Line) []claim.Line {
	var kept []claim.Line
	for i, l := range lines {
		replaced := false
		for _, later := range lines[i+1:] {
			if later.Do.Verb != action.Fill && later.Do.Verb != action.Select {
				break
			}
			replaced = replaced || l.Do.Verb == action.Fill && reflect.DeepEqual(later.Do.Target, l.Do.Target)
		}
		if !replaced {
			kept = append(kept, l)
		}
	}
	return kept
}

// foreignEntry finds a line of the When that enters a value which the When does not have.
func (d doing) foreignEntry() (claim.Line, bool) {
	for _, l := range d.acts {
		if words := claim.Words(l.Entered()); len(words) > 0 && len(l.Do.Value.Refs()) == 0 &&
			(!claim.Meets(words, claim.Words(d.when)) || d.otherFigure(l)) {
			return l, true
		}
	}
	return claim.Line{}, false
}

// otherFigure reports whether a line enters a number, or a date, with a figure that the Given and the When lack.
func (d doing) otherFigure(l claim.Line) bool {
	told := claim.Line{Used: []string{review.Text(d.Given) + " " + d.when}}
	return len(claim.Content(figures.ReplaceAllString(l.Entered(), ""))) == 0 &&
		slices.ContainsFunc(figures.FindAllString(l.Entered(), -1), func(figure string) bool {
			return len(figure) > 2 && !claim.Value{Kind: claim.Number, Text: figure}.In(told)
		})
}

func (d doing) otherValue() (claim.Line, string) {
	done := standing(slices.Concat(d.all, slices.DeleteFunc(slices.Clone(d.Proof().Lines),
		func(l claim.Line) bool { return l.Check && l.Clause == "" || l.Check && !claim.Holds(d.when, l.Clause) })))
	other, entersOther := d.foreignEntry()
	for _, m := range d.mentions {
		exact := func(l claim.Line) bool {
			return m.In(l) &&
				(l.Entered() == "" || m.Kind != claim.Quoted || len(claim.Beyond(claim.Words(l.Entered()), claim.Words(d.when))) == 0)
		}
		switch {
		case m.Use == claim.Named && !m.Names && !m.In(done...) && entersOther &&
			figures.ReplaceAllString(m.Text, "0") == figures.ReplaceAllString(other.Entered(), "0") && figures.MatchString(m.Text):
			return other, "does `" + other.String() + "`, and does not enter " + shown(m.Value)
		case m.Use == claim.Named && m.Kind == claim.Number && !m.Spelled && !m.Names && !m.In(done...) && !d.borrows &&
			quantity(m, d.when) && slices.ContainsFunc(d.acts, enters):
			return claim.Line{}, "does not enter " + shown(m.Value)
		case (m.Kind == claim.Code || m.Use == claim.Entered && m.Kind == claim.Quoted) && recased(m.Text, done) != nil:
			return *recased(m.Text, done), "does `" + recased(m.Text, done).String() + "`, and does not enter " + shown(m.Value)
		case m.Use == claim.Named, m.Kind == claim.Quoted && m.Text == "", isSecret(m, d.all), isTicked(m, done):
		case m.In(done...) && (m.Use != claim.Entered || m.Kind == claim.Name || slices.ContainsFunc(done, exact) ||
			!slices.ContainsFunc(done, func(l claim.Line) bool { return m.In(l) })):
		case m.Use == claim.Entered && entersOther && (!m.Plain || !claim.Meets(claim.Words(m.Text), speech(d.all))):
			return other, "does `" + other.String() + "`, and does not enter " + shown(m.Value)
		case m.Use == claim.Pressed && (m.Kind == claim.Quoted || !claim.Meets(claim.Words(m.Text), speech(d.all))) &&
			!d.does(action.ConfirmDialog, action.CancelDialog) && (m.Kind == claim.Quoted && !keyName.MatchString(m.Text) ||
			!d.does(action.Press)):
			return claim.Line{}, "does not press " + shown(m.Value)
		case m.Use == claim.Entered && m.Kind != claim.Name && !m.Spelled && !d.borrows:
			return claim.Line{}, "does not enter " + shown(m.Value)
		}
	}
	return claim.Line{}, ""
}

// runsOn matches the end of a label that leads on to the next control: "( ) move to [shelf]".
var runsOn = regexp.MustCompile(` (?:as|to|by|from|with)$`)

func isTicked(m claim.Mention, lines []claim.Line) bool {
	return slices.ContainsFunc(lines, func(l claim.Line) bool {
		return l.Do.Verb == action.Tick && l.Do.Target.Name.Plain() == runsOn.ReplaceAllString(m.Text, "")
	})
}

func enters(l claim.Line) bool { return l.Entered() != "" }

// quantity reports whether a number says how many, as in "an order of 5 boxes".
func quantity(m claim.Mention, when string) bool {
	return m.Counts || strings.Contains(when, " of "+m.Text+" ")
}

// recased finds the line that types a value in other letter case, where none types it as it is.
func recased(value string, lines []claim.Line) *claim.Line {
	types := func(l claim.Line) bool { return l.Do.Verb == action.Fill || l.Do.Verb == action.Type }
	at := slices.IndexFunc(lines, func(l claim.Line) bool { return types(l) && strings.EqualFold(l.Do.Value.Plain(), value) })
	if at < 0 || slices.ContainsFunc(lines, func(l claim.Line) bool { return l.Do.Value.Plain() == value }) {
		return nil
	}
	return &lines[at]
}

// isSecret reports whether a value may be a password, which the lines give by reference.
func isSecret(m claim.Mention, lines []claim.Line) bool {
	return m.Use == claim.Entered && slices.ContainsFunc(lines, func(l claim.Line) bool {
		return l.Do.Verb == action.TrySignIn && l.Do.Password == "" || slices.ContainsFunc(l.Do.Refs(), func(name string) bool {
			return strings.HasPrefix(name, action.Password)
		})
	})
}

func speech(lines []claim.Line) []string {
	var words []string
	for _, l := range lines {
		words = append(words, l.Speaks()...)
	}
	return words
}

var keyName = anyWord(`ctrl|control|cmd|alt|shift|esc|return|del`)

func (d doing) does(verbs ...action.Verb) bool {
	return slices.ContainsFunc(d.all, func(l claim.Line) bool { return slices.Contains(verbs, l.Do.Verb) })
}

var leftEmpty = regexp.MustCompile(`(?i)\b(?:leav\w+|left|keeps?) (?:the |its )?([\w" -]+?)(?: ` +
	`field)? (?:empty|blank)|\bwithout (?:an?|any|entering an?|giving an?) (\w+)|\b(?:no|an empty|a blank) (\w+)`)

// otherField finds a value that goes into the field that the When gives another, or leaves empty.
func (d doing) otherField() (claim.Line, string) {
	for _, l := range standing(d.acts) {
		if l.Entered() == "" || l.Do.Target == nil {
			continue
		}
		label := claim.Content(l.Do.Target.Name.Plain())
		for _, empty := range leftEmpty.FindAllStringSubmatch(d.when, -1) {
			if named := claim.Content(strings.Join(empty[1:], " ")); len(named) > 0 && slices.Equal(named, label) &&
				!slices.ContainsFunc(d.mentions, func(m claim.Mention) bool { return m.Use == claim.Entered && m.In(l) }) {
				return l, "does `" + l.String() + "`, a field that is to stay empty"
			}
		}
		entered := claim.Line{Used: []string{l.Entered()}}
		meant := slices.DeleteFunc(slices.Clone(d.mentions), func(m claim.Mention) bool {
			return m.Use != claim.Entered || len(label) == 0 || claim.Share(label, m.Field) < 1
		})
		// A field may be filled twice, or have a namesake in a later form.
		unmet := slices.ContainsFunc(meant, func(m claim.Mention) bool {
			return !slices.ContainsFunc(d.acts, func(other claim.Line) bool {
				return m.In(other) && other.Do.Target != nil && claim.Meets(claim.Content(other.Do.Target.Name.Plain()), label)
			})
		})
		if unmet && !slices.ContainsFunc(meant, func(m claim.Mention) bool {
			return m.In(entered) || m.Kind == claim.Name
		}) && len(l.Do.Value.Refs()) == 0 {
			return l, "does `" + l.String() + "`, and not with " + shown(meant[0].Value)
		}
	}
	return claim.Line{}, ""
}

var figures = regexp.MustCompile(`\d+`)

// otherRecord finds a line that picks a record which the criterion does not name, where the one that it does name is in no line that leads
// there.
func (d doing) otherRecord() (claim.Line, string) {
	for _, m := range slices.Concat(d.mentions, d.GivenValues) {
		if m.Use != claim.Named || m.Names || m.Counts || m.Spelled || m.In(d.all...) || d.borrows {
			continue
		}
		if visits(m, d.when) && !slices.ContainsFunc(d.all, mayReachRecord) {
			return claim.Line{}, "never goes to " + shown(m.Value)
		}
		numbered := figures.FindString(m.Text)
		for _, l := range d.all {
			for _, t := range l.Do.Targets() {
				name := t.Name.Plain()
				picks := t.Role == action.Row && t.Column == "" || t.Role == action.Link && len(numbered) > 2 && figures.MatchString(name)
				if picks && name != "" && !strings.Contains(name, "{") && len(claim.Beyond(claim.Words(name), d.words)) > 0 &&
					(m.Kind != claim.Name && m.Kind != claim.Number || (numbered != "") == figures.MatchString(name)) && !d.entered(name) {
					return l, "does `" + l.String() + "`, where the criterion is about " + shown(m.Value)
				}
			}
			id := figures.FindString(l.Do.Value.Plain())
			if l.Do.Verb == action.Open && len(numbered) > 2 && len(id) == len(numbered) && !slices.Contains(d.words, id) &&
				m.Kind != claim.Name {
				return l, "does `" + l.String() + "`, where the criterion is about " + shown(m.Value)
			}
		}
	}
	return claim.Line{}, ""
}

func visits(m claim.Mention, when string) bool {
	before, _, found := strings.Cut(when, m.Text)
	return found && toItsPage.MatchString(before)
}

var toItsPage = regexp.MustCompile(`(?i)\b(?:(?:page|profile|record|details) (?:of|for)|opens(?: the \w+)?) "?$`)

// mayReachRecord reports whether a line may lead to a record's page without naming it.
func mayReachRecord(l claim.Line) bool {
	return l.Do.Verb == action.Click || l.Do.Verb == action.Send || isOpen(l) && strings.Count(strings.Trim(l.Do.Value.Plain(), "/"), "/")+
		strings.Count(l.Do.Value.Plain(), "=") > 0
}

func (d doing) entered(name string) bool {
	return slices.ContainsFunc(d.all, func(l claim.Line) bool { return l.Entered() != "" && claim.Holds(name, l.Entered()) })
}

// otherDeed finds a control that does something else to the record than the When says, where no line does that.
func (d doing) otherDeed() (claim.Line, string) {
	asked := claim.Deeds(d.when)
	var done []int
	for _, l := range d.all {
		done = append(done, claim.Deeds(l.String())...)
	}
	undone := slices.ContainsFunc(asked, func(deed int) bool { return !slices.Contains(done, deed) }) || len(asked) == 0 &&
		sends.MatchString(d.when) && !slices.ContainsFunc(d.acts, sendsForm)
	for _, l := range d.acts {
		if deeds := claim.Deeds(pressed(l)); undone && len(deeds) > 0 && !slices.ContainsFunc(deeds, func(deed int) bool {
			return slices.Contains(asked, deed)
		}) &&
			!claim.Meets(claim.Content(pressed(l)), claim.Words(review.Text(d.Given)+" "+d.when)) {
			return l, "does `" + l.String() + "`, which is another deed"
		}
		if l.Do.Verb == action.CancelDialog && !declines.MatchString(d.when+" "+review.Text(d.Then)) || l.Do.Verb == action.ConfirmDialog &&
			backsOut.MatchString(d.when) && !agrees.MatchString(d.when) && !d.does(action.CancelDialog) {
			return l, "gives the dialog the other answer"
		}
	}
	return claim.Line{}, ""
}

// doneTwice finds a Setup that does the When's own deed beforehand, where the Given asks for nothing of the kind.
func (d doing) doneTwice() (claim.Line, string) {
	s := d.Proof().Step
	for _, l := range review.Acting(s.Setup) {
		name := claim.Content(pressed(l))
		if len(name) > 0 && l.Do.Target.Role == action.Button && len(d.Given) > 0 && claim.Meets(name, claim.Words(claim.Verb(d.when))) &&
			!claim.Meets(name, claim.Words(review.Text(d.Given))) &&
			!again.MatchString(d.when) && slices.ContainsFunc(review.Acting(s.Action), same(l)) {
			return l, "does `" + l.String() + "` in its Setup too, which the Given does not ask for"
		}
	}
	return claim.Line{}, ""
}

var again = anyWord(`again|second|another|twice|same`)

// pressed is the name of the button or menu entry that a line clicks, or "".
func pressed(l claim.Line) string {
	if l.Do.Verb != action.Click || !slices.Contains([]action.Role{action.Button, action.MenuItem, action.Control, action.Link},
		l.Do.Target.Role) || len(claim.Words(l.Do.Target.Name.Plain())) > 3 {
		return ""
	}
	return l.Do.Target.Name.Plain()
}

var (
	sends    = anyWord(`submits?|saves?`)
	declines = anyWord(`cancel\w*|dismiss\w*|declin\w+|clos\w+|no|not|backs? out|mind|aborts?|keeps?|refus\w+|rejects?|escape|think\w*`)
	backsOut = anyWord(`(?:cancels?|dismiss(?:es)?|declines?) (?:at |in )?the (?:confirm\w*|dialog|prompt|question)|answers? no|says ` +
		`no|backs? out|changes? \w+ mind|does not confirm`)
	agrees  = anyWord(`then confirms|accepts`)
	reloads = anyWord(`reload\w*|refresh\w*`)
	without = anyWord(`without|no|not|never`)
)

// sendsForm reports whether a line may send a form.
func sendsForm(l claim.Line) bool {
	verb := l.Do.Verb
	return l.Do.MayWrite() && verb != action.Fill && verb != action.Type && verb != action.Select && len(claim.Deeds(pressed(l))) == 0 ||
		verb == action.TrySignIn
}

// unfinished finds a form that is filled and not sent, and a reload that is not done.
func (d doing) unfinished() (claim.Line, string) {
	last := len(d.acts) - 1
	lines := slices.Concat(d.acts, d.Proof().Lines)
	if last >= 0 && d.acts[last].Do.Verb == action.Fill && sends.MatchString(claim.Unquoted(d.when)) && !without.MatchString(d.when) &&
		!slices.ContainsFunc(lines[slices.IndexFunc(lines, func(l claim.Line) bool { return l.Do.Verb == action.Fill }):], sendsForm) {
		return d.acts[last], "fills the form and does not send it"
	}
	if blanks.MatchString(d.when) && !slices.ContainsFunc(d.all, func(l claim.Line) bool {
		return strings.Contains(l.Do.Value.Plain(), " ") && l.Do.Target != nil || l.Do.Request != nil
	}) {
		return claim.Line{}, "types no spaces"
	}
	for _, g := range gestures {
		if word := g.words.FindString(claim.Unquoted(d.when)); word != "" && !without.MatchString(d.when) && !d.does(g.verbs...) &&
			!slices.ContainsFunc(d.all, func(l claim.Line) bool {
				return l.Has(action.Checkbox, action.Element) || l.Do.Verb == action.Send || l.Do.Verb == action.Run
			}) {
			return claim.Line{}, "has no line for “" + word + "”"
		}
	}
	said := claim.Unquoted(d.when + "; " + d.Checked())
	wrote := slices.IndexFunc(lines, func(l claim.Line) bool { return l.Do.MayWrite() })
	loads := slices.ContainsFunc(lines[wrote+1:], func(l claim.Line) bool {
		return l.Do.Verb == action.Reload || l.Do.Verb == action.Open || l.Do.Verb == action.Send || reloads.MatchString(l.String())
	})
	if asksReload.MatchString(said) && !loads {
		return claim.Line{}, "does not load the page again"
	}
	return claim.Line{}, ""
}

var blanks = anyWord(`(?:enters?|types?|with|only|of)(?: \w+){0,2} (?:spaces|whitespace)`)

// gestures are the ways to act that a When may insist on, each with the lines that do it.
var gestures = []struct {
	words *regexp.Regexp
	verbs []action.Verb
}{
	{anyWord(`(?:un)?ticks`), []action.Verb{action.Tick, action.Untick}},
	{anyWord(`clicks`), []action.Verb{action.Click, action.Download, action.Tick, action.Untick, action.Select, action.DoubleClick,
		action.RightClick, action.ConfirmDialog, action.CancelDialog, action.NextPage, action.Upload, action.TrySignIn}},
	{anyWord(`drags`), []action.Verb{action.Drag, action.DragAbove, action.DragBelow, action.Upload}},
	{anyWord(`right-clicks`), []action.Verb{action.RightClick}},
	{anyWord(`double-clicks`), []action.Verb{action.DoubleClick}},
	{anyWord(`uploads`), []action.Verb{action.Upload}},
	{anyWord(`searches for`), []action.Verb{action.Fill, action.Type, action.Select}},
}

var asksReload = anyWord(`(?:after|on|upon|survives) (?:an? |the )?(?:page )?(?:reload|refresh)\w*|(?:reloads?|refresh(?:es)?) the ` +
	`page|(?:and|she|he|they|then) (?:reloads?|refresh(?:es)?)`)
