package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/glossary"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// mostTokens bounds the work on one sentence; a longer one needs the glossary.
const mostTokens = 160

// mostReadings bounds the ways in which one sentence is split, which double with each "and".
const mostReadings = 2000

// sentence grounds one sentence, or gives the gap that it leaves. After a gap the draft holds the clauses before it.
func (d *draft) sentence(p part, said spec.Sentence, last bool) *plan.Question {
	d.part, d.said = p, said
	tokens := sentence.Tokenize(said.Text, d.names)
	d.misses = &misses{rest: tokens, reached: *d}
	defer func() { d.before = append(slices.Clip(d.before), said.Text) }()

	end := func() bool { return !last || d.settle() }
	d.words = said.Text
	if d.attempt(func() bool { return d.fromGlossary(tokens) && end() }) {
		return nil
	}
	d.effort = mostReadings
	if len(tokens) <= mostTokens && d.clauses(d.withBlock(tokens), nil, end) {
		return nil
	}
	missed := d.misses
	*d = missed.reached
	d.misses = missed
	return d.gap()
}

// clauses grounds the tokens as a run of clauses, trying the longest first one first.
func (d *draft) clauses(tokens, previous sentence.Tokens, end func() bool) bool {
	contrast := len(tokens) > 1 && (tokens[0].Is("but") || tokens[1].Is("but"))
	if tokens = sentence.SkipJoints(tokens); len(tokens) == 0 {
		return end()
	}
	d.misses.reach(d, tokens)
	for _, at := range slices.Backward(sentence.Breaks(tokens)) {
		for _, reading := range readings(tokens[:at], previous, contrast) {
			if d.effort--; d.effort < 0 {
				return false
			}
			if d.attempt(func() bool {
				d.words = tokens[:at].String()
				d.misses.trying(tokens)
				return d.clause(reading) && d.clauses(tokens[at:], reading, end)
			}) {
				return true
			}
		}
	}
	return false
}

// readings gives a clause as it stands, then completed by the start of the one
// before it: in `sees "A" and "B"` the second clause is `sees "B"`.
func readings(clause, previous sentence.Tokens, contrast bool) []sentence.Tokens {
	all := []sentence.Tokens{clause}
	if len(previous) == 0 {
		return all
	}
	if whole := completed(clause, previous); whole != nil {
		return []sentence.Tokens{whole}
	}
	if clause[0].Is("not") && len(clause) > 1 && clause[1].IsValue() { // `sees "A" but not "B"`
		if verb := slices.IndexFunc(previous, func(t sentence.Token) bool { return t.In(telling) }); verb > 0 && verb+1 < len(previous) && previous[verb+1].IsValue() {
			return append(all, slices.Concat(previous[:verb], clause[:1], previous[verb:verb+1], clause[1:]))
		}
		if at := slices.IndexFunc(previous, sentence.Token.IsValue); at > 0 {
			return append(all, slices.Concat(clause[:1], previous[:at], clause[1:]))
		} else if at == 0 { // `"A" is shown, not "B"`
			return append(all, slices.Concat(clause, previous[1:]))
		}
	}
	for n := 1; n < len(previous) && n <= 8; n++ {
		if contrast && sentence.Read(previous[:n]).Negated {
			break
		}
		last := previous[n-1]
		parallel := clause[0].IsValue() == previous[n].IsValue() || previous[n].In(sentence.Articles) || clause[0].In(sentence.Articles)
		if parallel && !last.In(sentence.Articles) && (!last.IsValue() || !clause[0].IsValue()) {
			all = append(all, slices.Concat(previous[:n], clause))
		}
	}
	return all
}

func (d *draft) clause(tokens sentence.Tokens) bool {
	if d.attempt(func() bool { return d.fromGlossary(tokens) }) {
		return true
	}
	if d.part == when && d.lastAct != nil && again.Match(tokens) != nil {
		tokens = d.lastAct
	}
	if d.byShapes(tokens) {
		return true
	}
	return slices.ContainsFunc(d.restated(tokens), d.byShapes)
}

func (d *draft) byShapes(tokens sentence.Tokens) bool {
	return !sentence.NegatesLater(tokens) && d.attempt(func() bool {
		if d.part == when && d.lastAct == nil {
			d.lastAct = tokens
		}
		d.is = sentence.Read(tokens)
		switch {
		case len(d.is.Tokens) == 0:
			return false
		case d.part == when:
			return d.act(tokens)
		case d.part == then:
			return d.attempt(func() bool { return d.outcome(tokens) }) || d.lookThenCheck(tokens)
		}
		return d.fit(shapes().givens, d.is.Tokens) || d.attempt(func() bool { return d.act(tokens) }) || d.settle() && d.outcome(tokens)
	})
}

// act grounds a clause in which somebody does something.
func (d *draft) act(tokens sentence.Tokens) bool {
	d.is = sentence.Read(tokens)
	if d.is.Able || len(d.is.Tokens) == 0 {
		return false
	}
	if active := sentence.Active(d.is.Tokens); active != nil && d.fit(shapes().acts, active) {
		return true
	}
	return d.fit(shapes().acts, d.is.Tokens)
}

// outcome grounds a clause that says what is so.
func (d *draft) outcome(tokens sentence.Tokens) bool {
	d.is = sentence.Read(tokens)
	n := len(d.entries)
	return len(d.is.Tokens) > 0 && d.fit(shapes().checks, d.is.Tokens) && len(d.entries) > n
}

var leadIns = words.NewSet("after when on upon once if")

// lookThenCheck grounds a Then that does something first: "opening /x asks for
// a login", "after a reload it is still there", "it is there after reloading".
func (d *draft) lookThenCheck(tokens sentence.Tokens) bool {
	both := func(act, outcome sentence.Tokens) bool {
		outcome = sentence.SkipJoints(outcome)
		return len(act) > 0 && len(outcome) > 0 && d.attempt(func() bool { return d.actAsSubject(outcome) && d.act(act) && d.settle() && d.outcome(outcome) })
	}
	first := tokens
	if first[0].In(leadIns) {
		first = first[1:]
	}
	if len(first) > 1 && (len(first) < len(tokens) || sentence.IsGerund(first[0]) || first.Has(nouned)) {
		for n := len(first) - 1; n > 0; n-- {
			if both(first[:n], first[n:]) {
				return true
			}
		}
	}
	for n := 1; n < len(tokens)-1; n++ {
		if tokens[n].In(leadIns) && !tokens[n].Is("if") && both(tokens[n+1:], tokens[:n]) {
			return true
		}
	}
	return false
}

// nouned are acts that a Then names by a noun: "a search for it finds nothing".
var nouned = words.StemSet("search reload refresh request")

// fromGlossary grounds the tokens by a glossary entry, with or without their actor.
func (d *draft) fromGlossary(tokens sentence.Tokens) bool {
	match, found, err := d.Glossary.Match(tokens.String(), d.before...)
	if err != nil {
		return d.miss("%v", err)
	}
	if !found || !d.settle() {
		return false
	}
	if d.part != then && !picksAccount(match.Lines[0]) {
		d.actAsSubject(tokens)
	}
	d.define(match)
	d.by(plan.ByGlossary)
	return d.restsOn("the glossary's " + quoted(match.Entry))
}

func picksAccount(line action.Line) bool {
	return line.Verb == action.SignIn || line.Verb == action.SignInAfresh || line.Verb == action.Visit
}

// define appends lines that a person wrote. The scout walks them, to learn what they would send.
func (d *draft) define(match glossary.Match) {
	first := len(d.entries)
	for _, line := range match.Lines {
		switch {
		case picksAccount(line):
			d.account, d.at = line.Value.Plain(), nil
			d.add(line)
		case line.Verb == action.Check || line.Verb == action.Remember || line.Surface() != "browser":
			d.add(line)
			d.change = d.change || d.part == then && line.Verb == action.Check && !line.Test.Negative()
		default:
			d.move(scout.Move{Do: line, Probe: line.MayWrite(), Unseen: line.Verb == action.TrySignIn || d.spoils(line)})
			d.leaves = d.leaves || line.Verb == action.Click && signsOut(line.Target.Name.Plain())
		}
		if line.Verb == action.Send {
			d.request = &call{Request: *line.Request}
		}
	}
	for i := first; i < len(d.entries); i++ {
		d.entries[i].writes = match.Writes
	}
	d.undo = slices.Concat(match.Undo, d.undo)
}

// actAsSubject acts as the account that a clause begins with, if it begins with one who acts.
func (d *draft) actAsSubject(tokens sentence.Tokens) bool {
	for n := min(len(tokens)-1, 4); n > 0; n-- {
		if account, known := d.cast.account(tokens[:n], d.actor); known && !tokens[n].Is("'s") && (d.part != then || tokens[n].In(perceiving)) {
			d.actor = account
			return d.become(account)
		}
	}
	return true
}

var perceiving = words.StemSet("see find get can")
