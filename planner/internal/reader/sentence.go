package reader

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/calls"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/seam"
	"walkthrough/planner/internal/sentence"
)

// mostTokens bounds the work on one sentence; a longer one needs the glossary.
const mostTokens = 200

// cursor is how far a sentence has been read.
type cursor struct {
	said     spec.Placed
	rest     string
	previous *clause.Clause
}

// turn is the clause at a cursor.
type turn struct {
	clause.Clause
	joints, tokens sentence.Tokens // what joins it to the clause before, and all from its start on
	left           string          // the words after it
	part           spec.Part
	remark         sentence.Tokens // as much of the tokens as may be a remark, if any
}

// sentence reads one sentence, a clause at a time. It reports false at a gap.
func (s *step) sentence(ctx context.Context, said spec.Placed, lastOfPart bool) bool {
	at := &cursor{said: said, rest: said.Text}
	if clause.IsElliptic(sentence.Tokenize(said.Text, nil)) {
		at.previous = s.last
	}
	if said.Part == spec.When && !s.acted {
		s.begin()
	}
	for {
		tokens := clause.Tokenize(at.rest, s.SpecFacts.Directory.Names())
		if clause.IsSpent(tokens) {
			s.last = at.previous
			return !lastOfPart || s.settle(at.said)
		}
		own := sentence.SkipJoints(tokens)
		if n := s.defined(ctx, at.said, own); n > 0 {
			at.rest, at.previous = clause.Raw(own[n:]), nil
			continue
		}
		if len(tokens) > mostTokens {
			s.Missed("it is too long")
			return s.unread(at.said, at.said.Part, tokens)
		}
		whyNoCall, took := s.withoutGrammar(at)
		if took {
			continue
		}
		t := s.turnAt(at, tokens, lastOfPart)
		if !s.closely(at, t, whyNoCall) && !s.otherwise(at, t) && !s.giveUp(at, t) {
			return false
		}
	}
}

// withoutGrammar takes an arrow, a remark in brackets, a request or command, or a tester's shorthand. If it takes none, it tells why the
// words are no call.
func (s *step) withoutGrammar(at *cursor) (whyNoCall string, took bool) {
	plain := sentence.SkipJoints(sentence.Tokenize(at.rest, s.SpecFacts.Directory.Names()))
	if len(plain) > 1 && clause.IsArrow(plain[0]) { // it stands for "then"
		if clause.ShowsResult(plain) && at.said.Part == spec.When {
			at.said.Part, at.previous = spec.Then, nil
		}
		at.rest = clause.Raw(plain[1:])
		return "", true
	}
	if end := slices.IndexFunc(plain, func(t sentence.Token) bool { return t.Is(")") }); s.Orders && at.said.Part == spec.When && end > 2 &&
		plain[0].Is("(") && len(s.done()) > 0 && !clause.StartsAct(plain[1:]) {
		s.keep(seam.Clause{Part: spec.When, Words: plain[:end+1].String(), By: plan.ByReader, Doubt: plan.Remark})
		at.rest = clause.Raw(plain[end+1:])
		return "", true
	}
	call := s.calls.Read(calls.Words{Said: at.said, Tokens: plain, Account: s.Account, Values: s.Values, Done: s.done()})
	if call.Took > 0 {
		s.called(call, plain[:call.Took])
		at.rest, at.previous = clause.Raw(plain[call.Took:]), nil
		return "", true
	}
	if at.said.Part != spec.When || !s.Orders || at.said.Table != nil || at.previous != nil && at.previous.Checks() ||
		clause.Demands(plain) {
		return call.Why, false
	}
	var after clause.Verb
	if at.previous != nil {
		after = cmp.Or(at.previous.Verb, "?")
	}
	n, like := act.Terse(s.Walk, plain, after)
	if n == 0 {
		s.Miss = &walk.Miss{}
		return call.Why, false
	}
	s.keep(seam.Clause{Part: spec.When, Words: plain[:n].String(), By: plan.ByReader})
	at.rest, at.previous = clause.Raw(plain[n:]), &clause.Clause{Verb: like, Word: plain[:1]}
	return "", true
}

// turnAt cuts off the next clause, and tells the walk what lies ahead of it.
func (s *step) turnAt(at *cursor, tokens sentence.Tokens, lastOfPart bool) turn {
	said, from := at.said, len(tokens)-len(sentence.SkipJoints(tokens))
	if said.Doc != "" {
		tokens = append(tokens, sentence.Token{Kind: sentence.Quote, Text: strings.TrimRight(said.Doc, "\n")})
	}
	t := turn{joints: tokens[:from], tokens: tokens[from:]}
	t.Clause, t.left = clause.Next(tokens, s.context(said.Part, at.previous))
	t.Clause = s.withoutApplication(t.Clause)
	after := sentence.Tokenize(t.left, nil)
	s.MoreToDo = s.MoreToDo || said.Part == spec.Then && s.Orders && clause.GoesOnWithOrder(after)
	s.Ahead, s.Behind = sentence.Tokenize(t.left+". "+s.next, nil), strings.Join(s.before, "\n")
	s.OnTrial = said.Part == spec.Then || said.Part == spec.When && lastOfPart && clause.IsSpent(after)
	t.part, t.remark = s.partOf(t.Clause, said.Part), s.narration(said, t.Clause, tokens, at.previous)
	if again, says := s.asBefore(t.Clause); says {
		t.Clause, t.part, t.remark = again, spec.When, nil
		s.Doubt("it is taken to repeat only the step before it")
	} else if s.Orders && said.Part == spec.When && t.Mood != clause.Does && s.startsWithControl(t.tokens) {
		t.part, t.remark = spec.When, nil
	} else if t.joints.Has(words.NewSet("and ,")) && at.previous != nil {
		t.Clause = s.inNextRecord(t.Clause, *at.previous)
	}
	return t
}

// pass keeps a clause, with a doubt if it has no lines of its own, and moves on to the next.
func (s *step) pass(at *cursor, t turn, doubt string) bool {
	s.keep(seam.Clause{Part: t.part, Words: t.Source.String(), By: plan.ByReader, Doubt: doubt})
	at.rest, at.previous = t.left, &t.Clause
	return true
}

// closely reads a clause by its grammar.
func (s *step) closely(at *cursor, t turn, whyNoCall string) bool {
	previous, inWhen := at.previous, at.said.Part == spec.When
	reads := func() bool {
		return s.read(t.Clause, t.part, at.said) &&
			(t.remark == nil || len(s.Doubts) == 0 || slices.ContainsFunc(t.remark, sentence.Token.IsNaming))
	}
	if inWhen && s.onlyLeaves(t.Clause, t.left) {
		s.leave(t.Clause, reads)
		at.rest, at.previous = t.left, &t.Clause
		return true
	}
	s.leaving = false
	inPassing := func(doubt string) bool {
		s.pass(at, t, doubt)
		at.previous = previous
		return true
	}
	switch {
	case s.isOneMoreHad(at, t) && s.onTheSpecsWord(t.Clause):
		return inPassing("")
	case s.onlyDescribes(t.Clause, t.left):
		return s.pass(at, t, "it is taken to describe the name that follows")
	case s.isPurpose(at, t) && t.part == spec.Then:
		return inPassing(plan.Restates)
	case s.isPurpose(at, t):
		return inPassing("it is taken to say only what that is for")
	case whyNoCall != "" && (!s.Orders || !s.onPage()) && (t.part != spec.Given || !s.Try(func() bool { return s.fromEarlier(t.Clause) })):
		s.draft.Surface = cmp.Or(s.draft.Surface, plan.API)
		return s.Missed("%s", whyNoCall)
	}
	return (!s.saysMoreOfRow(t.Clause, previous) && s.Try(reads) || inWhen && s.likeBefore(&t, previous) ||
		t.part == spec.When && s.inNewWindow(t.Clause, reads)) && s.pass(at, t, "")
}

// isOneMoreHad recognises the end of a precondition such as "Ann has the role and access to the shed", which only looks like an order.
func (s *step) isOneMoreHad(at *cursor, t turn) bool {
	return t.part == spec.Given && s.Orders && t.Mood == clause.Does && len(t.Actor) == 0 && at.previous != nil &&
		at.previous.Mood == clause.Says && at.previous.Verb == clause.Show
}

// isPurpose recognises the "so …" after a tester's step. Among the checks, only what is said of a person is one.
func (s *step) isPurpose(at *cursor, t turn) bool {
	if !s.Orders || at.previous == nil || !t.joints.Has(words.NewSet("so")) || slices.ContainsFunc(t.Source, sentence.Token.IsNaming) {
		return false
	}
	ofPerson := at.previous.Mood == clause.Does &&
		slices.ContainsFunc(slices.Concat(t.Actor, clause.FirstOf(t.Subjects).Words), s.SpecFacts.IsPerson)
	return t.Able && !t.Negated || t.Mood == clause.Says && (at.said.Part == spec.When || ofPerson)
}

// otherwise reads a clause that its grammar did not settle: as needing no line, or by its values alone.
func (s *step) otherwise(at *cursor, t turn) bool {
	if t.part == spec.When && s.opensForNext(at.said, t.Clause, t.left) {
		return s.pass(at, t, "the next step opens what holds its control")
	}
	if s.Orders && at.said.Part == spec.When && at.previous != nil && at.previous.Mood == clause.Does && t.Mood == clause.Says &&
		t.joints.Has(words.NewSet("so")) && t.tokens[0].Is("that") { // it says what the step before it is for
		t.remark = t.Source
	}
	if t.remark != nil {
		s.keep(seam.Clause{Part: spec.When, Words: t.remark.String(), By: plan.ByReader, Doubt: plan.Remark})
		at.rest, at.previous = clause.Raw(t.tokens[len(t.remark):]), nil
		return true
	}
	if left, ok := s.loosely(at.said, t.part, t.Clause, t.left, at.previous); ok {
		s.keep(seam.Clause{Part: spec.Then, Words: strings.TrimSpace(t.Source.String() + strings.TrimSuffix(t.left, left)),
			By: plan.ByReader})
		at.rest, at.previous = left, &t.Clause
		return true
	}
	if t.part == spec.Then && !s.titled && !s.Seen() && clause.HasTitle(t.Source) { // it is read once more
		s.titled, s.Miss = true, &walk.Miss{}
		return true
	}
	if t.part == spec.Then && s.leadsIn(t.Clause, t.left) {
		s.pass(at, t, plan.Restates)
		s.Topic = t.Subjects
		return true
	}
	return false
}

// giveUp leaves a clause to a person, or reports false if it is a gap.
func (s *step) giveUp(at *cursor, t turn) bool {
	if t.part == spec.Given && t.Checks() && t.OnlyClaims() { // a first step that only looks
		t.part = spec.Then
		s.Lead(func() bool { return len(s.done()) > 0 || s.GoTo(s.Stage.Start(s.Account)) })
	}
	if t.Mood == clause.Does && t.part == spec.Then && !t.Describes() { // what follows rests on it
		t.Source, t.left = t.tokens, ""
	}
	// it may be a step, which those after it need
	if at.said.Part == spec.When && !t.OnlyClaims() || at.said.Part == spec.Then && s.MoreToDo && t.MayAct() {
		t.part = spec.When
	}
	if name, _ := clause.FirstOf(t.Subjects).Name(); len(name) > 0 { // a later "it" is this, though nothing is checked of it here
		s.Focus, s.Subject = walk.Record{Name: clause.Spelled(name), List: s.Focus.List}, nil
	}
	at.rest, at.previous = t.left, &t.Clause
	return s.unread(at.said, t.part, t.Source)
}
