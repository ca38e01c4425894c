package review

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/critic/internal/claim"
	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
)

// Fact is a fact of the Then, and the checks that bear on it. They are found by what they say, not by the clause that they name.
type Fact struct {
	claim.Fact

	Serving, Opposing []claim.Line

	lines []claim.Line // those that stand late enough to bear on it
}

// Facts lists the facts of a behavior's Then, less those that are left to a person. There are none where a step is in prose or will not
// run.
func (b *Behavior) Facts() []*Fact {
	proof := b.Proof()
	if b.facts != nil || proof == nil || slices.ContainsFunc(b.Steps, (*Step).HasProse) {
		return b.facts
	}
	b.facts = []*Fact{}
	context := b.Context()
	var leaning []*Fact
	for _, one := range claim.Facts(b.forChecks().Left()) {
		f := &Fact{Fact: one}
		f.lines = b.linesFor(one)
		for _, l := range f.lines {
			switch f.Fit(l, context) {
			case claim.Serves:
				f.Serving = append(f.Serving, l)
			case claim.Opposes:
				f.Opposing = append(f.Opposing, l)
			}
			if defines(b.vocabulary, f, l) {
				f.Serving = append(f.Serving, l)
			}
		}
		if b.facts = append(b.facts, f); len(f.Serving) == 0 {
			leaning = append(leaning, f)
		}
	}
	shareOut(leaning, b.facts, proof.Lines, context)
	if !proof.Linked {
		return b.facts
	}
	for _, f := range leaning {
		// Another clause's check is about that clause.
		f.Opposing = slices.DeleteFunc(f.Opposing, func(l claim.Line) bool { return !isOfClause(f, l) })
		if len(f.Serving)+len(f.Opposing) == 0 {
			f.Serving = slices.DeleteFunc(slices.Clone(f.lines), func(l claim.Line) bool { return !echoes(f, l, b.facts) })
		}
	}
	return b.facts
}

// echoes reports whether a check that stands for just the fact's clause has one of its words, or counts what it counts.
// Any will do for a fact with no value, if the clause has a check for each of its facts, since a person has accepted how that is shown.
func echoes(f *Fact, l claim.Line, all []*Fact) bool {
	facts := len(slices.DeleteFunc(slices.Clone(all), func(other *Fact) bool { return other.Clause != f.Clause }))
	checks := len(slices.DeleteFunc(slices.Clone(f.lines), func(l claim.Line) bool { return !l.Check || !isOfClause(f, l) }))
	isSole := len(f.Asserted()) == 0 && checks >= facts

	agrees := f.Polarity == l.Polarity || f.Polarity == claim.Unsure || l.Polarity == claim.Unsure
	return l.Check && isOfClause(f, l) && (isSole || l.Counts() && numeral.MatchString(f.Text) ||
		agrees && claim.Meets(claim.Content(f.Text), claim.Words(strings.Join(l.Used, " "))))
}

func isOfClause(f *Fact, l claim.Line) bool {
	return claim.Holds(l.Clause, f.Clause) || claim.Holds(f.Clause, l.Clause) && !strings.ContainsAny(f.Clause, ".,;") ||
		claim.Holds(l.Clause, f.Text)
}

var numeral = regexp.MustCompile(`(?i)\b(?:\d+|no|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|only|both)\b`)

var meanwhile = regexp.MustCompile(`(?i)\b(?:until|before|first|while|during|once|asked|asks?|prompt\w*|confirm\w*|initially)\b`)

// linesFor leaves out the checks that come before the When is done, unless the criterion has the fact hold midway.
func (b *Behavior) linesFor(f claim.Fact) []claim.Line {
	lines, s := b.proof.Lines, b.proof.Step
	sentences := b.InOrder()
	lastWhen := -1
	for i, sentence := range sentences {
		if sentence.Part == spec.When {
			lastWhen = i
		}
	}
	final := slices.IndexFunc(sentences[lastWhen+1:], func(p spec.Placed) bool { return strings.Contains(p.Text, f.Clause) })
	if lastWhen < 0 || final < 0 || meanwhile.MatchString(claim.Unquoted(sentences[lastWhen+1+final].Text)) {
		return lines
	}
	when := claim.Content(sentences[lastWhen].Text)
	acts := Acting(s.Action)
	begun := slices.IndexFunc(acts, func(l claim.Line) bool {
		return l.Do.MayWrite() && claim.Meets(claim.Content(strings.Join(l.Used, " ")), when)
	})
	for i, early := range acts {
		unsent := early.Do.Subject.Kind == action.ValueOf && slices.ContainsFunc(acts[i:], func(l claim.Line) bool {
			return l.Do.Verb == action.Click && l.Has(action.Button)
		})
		if at := slices.IndexFunc(lines, func(l claim.Line) bool { return l.Check && l.String() == early.String() }); at >= 0 &&
			(i < begun || unsent) && len(b.Own()) == 1 {
			lines = lines[at+1:]
		}
	}
	return lines
}

// defines reports whether a check expects what the spec's Vocabulary gives as the meaning of a fact's word.
func defines(vocabulary []spec.Term, f *Fact, l claim.Line) bool {
	said := claim.Content(strings.Join(l.Asserted, " "))
	return l.Check && len(said) > 0 && (l.Polarity == f.Polarity || l.Polarity == claim.Unsure) &&
		slices.ContainsFunc(vocabulary, func(t spec.Term) bool {
			return claim.Share(claim.Words(t.Term), claim.Words(f.Text)) == 1 && len(claim.Beyond(said, claim.Words(t.Meaning))) == 0
		})
}

// shareOut gives each fact that only refers to a value a check of its own: one for "the new status" does not show "the new date" too.
func shareOut(facts, all []*Fact, lines []claim.Line, context claim.Context) {
	left := make([]int, len(lines))
	for i, l := range lines {
		if left[i] = max(len(l.Asserted), 1); l.Do.Test.TakesValue() && l.Has(action.Row) {
			left[i]++ // it shows that the record is there, too
		}
		if slices.ContainsFunc(all, func(f *Fact) bool {
			return slices.ContainsFunc(f.Serving, func(other claim.Line) bool { return other.String() == l.String() })
		}) {
			left[i]--
		}
	}
	hinted := func(f *Fact, l claim.Line) bool {
		return claim.Meets(claim.Content(f.Label), l.Speaks()) || l.Clause != "" && claim.Holds(f.Text, l.Clause)
	}
	anyLine := func(*Fact, claim.Line) bool { return true }
	for _, prefers := range []func(*Fact, claim.Line) bool{hinted, anyLine} {
		for _, f := range facts {
			for i, l := range lines {
				if len(f.Serving) == 0 && i >= len(lines)-len(f.lines) && (left[i] > 0 || f.Label == "" && len(f.Subject.Names()) == 0) &&
					prefers(f, l) && f.Fit(l, context) == claim.Refers {
					f.Serving, left[i] = append(f.Serving, l), left[i]-1
				}
			}
		}
	}
}

// Context is what the behavior's Then may lean on.
func (b *Behavior) Context() claim.Context {
	if b.context != nil {
		return *b.context
	}
	c := claim.Context{Told: claim.Words(Text(b.Given, b.When)), Done: claim.Words(Text(b.When))}
	figure := func(text string) {
		if number, ok := judge.NumberIn(text); ok {
			n, _ := strconv.ParseFloat(number, 64)
			c.Figures = append(c.Figures, n)
		}
	}
	for _, m := range slices.Concat(b.GivenValues, b.WhenValues) {
		if figure(m.Text); m.Use != claim.Pressed && m.Use != claim.Labels {
			c.Referents = append(c.Referents, strings.ToLower(m.Text))
		}
	}
	for _, s := range b.Own() {
		for i, l := range s.Leading() {
			if entered := l.Entered(); entered != "" {
				if c.Referents = append(c.Referents, entered); i >= len(s.Setup) {
					c.Typed = append(c.Typed, entered)
				}
			}
			for _, t := range l.Do.Targets() {
				if name := strings.ToLower(t.Name.Plain()); name != "" &&
					(t.Role == action.Row || t.Role == action.Link && claim.Holds(Text(b.Given, b.When), name)) {
					c.Referents = append(c.Referents, name)
				}
			}
			if l.Do.Verb == action.Check {
				figure(l.Do.Want.Text.Plain())
				c.Told = append(c.Told, claim.Words(l.Do.Want.Text.Plain())...)
			}
			if r := l.Do.Request; r != nil {
				for _, m := range claim.Mentions(strings.Join(l.Used, " ")) {
					c.Referents = append(c.Referents, m.Text)
				}
			}
		}
	}
	b.context = &c
	return c
}

func mentions(sentences []spec.Sentence) []claim.Mention {
	var all []claim.Mention
	for _, s := range sentences {
		all = append(all, claim.Mentions(s.Text)...)
	}
	return all
}

// Own lists the behavior's steps, less the API step that stands beside one.
func (b *Behavior) Own() []*Step { return slices.DeleteFunc(slices.Clone(b.Steps), (*Step).Beside) }

// Leading gives the lines of a step's Setup and Action.
func (s *Step) Leading() []claim.Line { return Acting(slices.Concat(s.Setup, s.Action)) }

// Acting reads lines for what they use.
func Acting(lines []plan.Line) []claim.Line {
	read := make([]claim.Line, len(lines))
	for i, l := range lines {
		read[i] = claim.Acting(l)
	}
	return read
}

// Words lists the stems of all that the behavior says, its name and the spec's preamble included.
func (p *Pass) Words(b *Behavior) []string {
	if b.words == nil {
		b.words = slices.Clip(append(claim.Words(b.Name+" "+Text(b.Given, b.When)+" "+b.Checked()), p.preamble...))
	}
	return b.words
}

// Runs reports whether a behavior is carried out by lines alone, so that what they do can be held against it.
func (b *Behavior) Runs() bool {
	return b.Proof() != nil && !slices.ContainsFunc(b.Steps, (*Step).HasProse)
}
