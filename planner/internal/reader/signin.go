package reader

import (
	"regexp"
	"slices"

	"walkthrough/internal/plan"
	"walkthrough/internal/signout"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/seam"
	"walkthrough/planner/internal/sentence"
)

var (
	sendsSignIn = regexp.MustCompile(
		`(?is)\bpassword\b.*?\b(?:click|press|tap|hit|submit|select|choose)\w*(?: on)?(?: the)? \W?(?:log|sign)[ -]?(?:in|on)\b`)
	hasSession = regexp.MustCompile(`(?i)\b(?:logged|signed)[ -]in\b|\b(?:log|sign)(?:s|ged|ed)?[ -]?(?:out|off|in as)\b`)
	signedOut  = regexp.MustCompile(`(?i)\bnot (?:yet )?(?:logged|signed)[ -]in\b|\b(?:is|am|are) (?:logged|signed)[ -](?:out|off)\b`)
	onlyPlaces = regexp.MustCompile(`(?i)\b(?:is|am|are) (?:on|at)\b|\bopen`)
)

func signsOut(c clause.Clause) bool {
	return c.Verb == clause.SignOut || (c.Verb == clause.Click || c.Verb == clause.Select || c.Verb == clause.Confirm) &&
		signout.Mentioned(c.Tail.Text())
}

// onlyLeaves reports whether a clause is a step on the way out of one session, which a sign-in as another account directly follows.
func (s *step) onlyLeaves(c clause.Clause, left string) bool {
	const mostSteps = 4
	leads := c.Verb == clause.Hover || (c.Verb == clause.Click || c.Verb == clause.Go) &&
		(c.Tail.Has(openers) || c.Tail.Has(words.NewSet("your my")) || words.Holds(c.Tail.Text(), s.Account))
	out := s.leaving
	for rest, n := left+" . "+s.next, 0; n < mostSteps && s.Orders && c.Mood == clause.Does && !c.Negated; n++ {
		switch {
		case c.Verb == clause.SignIn:
			return n > 0 && out && !slices.ContainsFunc(c.Tail, clause.IsQuoted) &&
				slices.ContainsFunc(c.Tail, func(t sentence.Token) bool {
					user, known := s.SpecFacts.User(t.Text)
					return known && user != s.Account
				})
		case signsOut(c):
			out = true
		case out && (c.Verb == clause.Confirm || c.Verb == clause.Click && act.IsSignIn(c.Tail)):
		case n > 0 || out || !leads || clause.IsSpent(sentence.Tokenize(left, nil)):
			return false
		}
		tokens := clause.Tokenize(rest, s.SpecFacts.Directory.Names())
		if clause.IsSpent(tokens) {
			break
		}
		before := c
		c, rest = clause.Next(tokens, s.context(spec.When, &before))
	}
	return false
}

// leave reads such a step. The new session does all that it is for, so it gets no line that is in doubt.
func (s *step) leave(c clause.Clause, reads func() bool) {
	kept := seam.Clause{Part: spec.When, Words: c.Source.String(), By: plan.ByReader}
	if s.leaving || s.Blind() || !s.Try(func() bool { return reads() && len(s.Doubts) == 0 }) {
		kept.Doubt = plan.NewSession
	}
	s.leaving = s.leaving || signsOut(c)
	s.keep(kept)
}

// leaveForSignIn makes the step a visitor's before a sentence, if its When fills in the sign-in form by
// hand: the account's session would never be shown that form. A Given that seeks or makes records keeps the account.
func (s *step) leaveForSignIn(sentences []spec.Placed, at int) {
	seeks := func(said spec.Placed) bool { return said.Part == spec.Given && !onlyPlaces.MatchString(said.Text) }
	if s.acted || slices.ContainsFunc(sentences[at:], seeks) {
		return
	}
	var text string
	for _, said := range sentences {
		if said.Part != spec.Then {
			text += signedOut.ReplaceAllString(said.Text, "") + "\n"
		}
	}
	if sent := sendsSignIn.FindStringIndex(text); sent != nil && !hasSession.MatchString(text[:sent[1]]) {
		s.Become("")
	}
}
