package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"walkthrough/critic/internal/claim"
	"walkthrough/critic/internal/review"
	"walkthrough/internal/action"
	"walkthrough/internal/intake"
	"walkthrough/internal/plan"
	"walkthrough/internal/signout"
)

var otherActor = review.Rule{
	Name: plan.RuleOtherActor,
	Doc:  "The When is done, or what its user sees is checked, as another user than the criterion names.",
	Run: func(p *review.Pass) {
		people := accountsOf(p)
		p.Each(func(b *review.Behavior) {
			s := b.Proof().Step
			meant, acting := people.doerOf(b), people.acting(s.Lines())
			last := len(s.Setup) + len(s.Action) - 1
			for last >= 0 && !acts(s.Lines()[last].Do) {
				last--
			}
			if last >= 0 && differ(meant, acting[last]) && !changesUser(s, last, meant, acting) {
				p.ReportStep(s, "does the When of %s as %s, and the criterion has %s do it", b.ID, acting[last],
					meant).At(s.Lines()[last].Pos).About(b.ID, "").Then("%s", become(meant))
				return
			}
			for _, f := range b.Facts() {
				if l, as, seer := people.otherSeer(s, f, meant, acting); seer != "" {
					p.ReportStep(s, "checks `%s` as %s, and the Then of %s is about what %s sees", l, as, b.ID, seer).At(l.Pos).About(b.ID,
						f.Clause).Then("%s", become(seer))
					return
				}
			}
		})
	},
}

// changesUser reports whether the When's last act only signs out, for its user to sign in.
func changesUser(s *review.Step, last int, meant string, acting []string) bool {
	target, end := s.Lines()[last].Do.Target, len(s.Setup)+len(s.Action)-1
	return target != nil && signout.Named(target.Name.Plain()) && end > last && acting[end] == meant
}

const visitor = "a visitor"

func differ(meant, acting string) bool { return meant != "" && acting != "" && meant != acting }

func become(user string) string {
	if user == visitor {
		return "put `act as a visitor` before it"
	}
	return "put `sign in as \"" + user + "\"` before it"
}

func acts(l action.Line) bool {
	return l.Surface() != "" && l.Surface() != string(plan.CLI) && l.Verb != action.Check && l.Verb != action.Remember
}

// accounts tells which of the intake's accounts some words mean.
type accounts struct {
	*intake.Intake
	preamble string
}

func accountsOf(p *review.Pass) accounts { return accounts{p.Intake, strings.ToLower(p.Spec.Preamble)} }

var beforeMark = regexp.MustCompile(`^[^.@_-]+`)

// named gives the user that the words name: by name or role, or else by what the spec's opening says of just one user.
func (c accounts) named(words []string) string {
	var described []string
	for _, a := range c.Accounts {
		user := strings.ToLower(a.User)
		for _, word := range words {
			if word = strings.TrimSuffix(word, "."); word == user || word == beforeMark.FindString(user) ||
				a.Role != "" && word == strings.ToLower(a.Role) {
				return a.User
			}
		}
		if said := c.description(user); len(words) == 1 && len(claim.Content(words[0])) == 1 && claim.Holds(said, words[0]) {
			described = append(described, a.User)
		}
	}
	if len(described) == 1 && strings.Count(c.preamble, words[0]) == 1 {
		return described[0]
	}
	return ""
}

var descriptionEnd = regexp.MustCompile("[;.,`]| and | who | with | of | in ")

func (c accounts) description(user string) string {
	_, after, _ := strings.Cut(c.preamble, "`"+user+"`")
	return descriptionEnd.Split(after, 2)[0]
}

var (
	unknownVisitor = anyWord(`visitor|anonymous\w*|unauthenticated|(?:not|n't|never) (?:yet )?(?:signed|logged) in|(?:is|am|are|a) ` +
		`(?:signed|logged)[- ]out|without (?:signing|logging) in|no(?:body| one) is (?:signed|logged) in`)
	signsIn    = anyWord(`(?:signs?|logs?|signing|logging) ?(?:in|out|on)|password`)
	samePerson = []string{"she", "he", "they", "i", "user"}
	nextDoer   = regexp.MustCompile(`[;,] (?:and |then )*| and (?:then )?| then `)
)

// doerOf gives the user who does the last of the When, as far as the criterion tells.
func (c accounts) doerOf(b *review.Behavior) string {
	doer := ""
	for i, sentence := range slices.Concat(b.Given, b.When) {
		inWhen := i >= len(b.Given)
		for j, part := range nextDoer.Split(sentence.Text, -1) {
			words := claim.Doer(part)
			switch user := c.named(words); {
			case j > 0 && strings.HasPrefix(part, "which "): // it tells of a thing, and of nobody who acts
			case user != "":
				doer = user
			case unknownVisitor.MatchString(claim.Unquoted(part)) && c.named([]string{"visitor"}) == "":
				doer = visitor
			case signsIn.MatchString(claim.Unquoted(part)) && (inWhen || doer == visitor):
				doer = ""
			case inWhen && j == 0 && len(words) > 0 && !slices.Contains(samePerson, words[0]) && (doer != visitor || words[0] != "it"):
				doer = ""
			}
		}
	}
	return doer
}

// acting says who does each of the lines. It is "" after the lines have signed in or out by themselves.
func (c accounts) acting(lines []plan.Line) []string {
	test, _ := c.TestAccount()
	as := cmp.Or(test.User, visitor)
	all := make([]string, len(lines))
	for i, l := range lines {
		switch do := l.Do; do.Verb {
		case action.SignIn, action.SignInAfresh:
			account, _ := c.Account(do.Value.Plain())
			as = account.User
		case action.Visit:
			as = visitor
		}
		all[i] = as
		if do := l.Do; do.Verb == action.TrySignIn || do.Request != nil && len(do.Request.Headers) > 0 {
			all[i], as = "", ""
		} else if do.MayWrite() && signsIn.MatchString(l.String()) {
			as = ""
		}
	}
	return all
}

// otherSeer finds a fact about what one user sees whose checks are all made as another. doer is the When's.
func (c accounts) otherSeer(s *review.Step, f *review.Fact, doer string, acting []string) (l claim.Line, as, seer string) {
	who := strings.Fields(strings.ToLower(f.Text))
	if len(who) > 1 && who[0] == "the" {
		who = who[1:]
	}
	if seer = c.named([]string{strings.TrimSuffix(who[0], "'s")}); slices.Contains(samePerson, who[0]) || who[0] == "her" ||
		who[0] == "his" {
		seer = doer
	}
	perceives := f.Says(perceiving)
	if strings.HasSuffix(who[0], "'s") || who[0] == "her" || who[0] == "his" {
		perceives = len(who) > 1 && ownPage.MatchString(who[1])
	}
	if seer == "" || len(f.Serving) == 0 || !perceives {
		return l, "", ""
	}
	for i, line := range s.Lines() {
		if at := slices.IndexFunc(f.Serving, same(claim.Line{Line: line})); at >= 0 && i >= len(s.Setup) {
			if l, as = f.Serving[at], acting[i]; !differ(seer, as) {
				return l, "", ""
			}
		}
	}
	if as == "" {
		seer = ""
	}
	return l, as, seer
}

var (
	perceiving = anyWord(
		`sees?|finds?|(?:is|are) (?:not |never |no longer )?(?:offered|told|asked|taken|refused|redirected)|can|cannot|lands?`)
	ownPage = anyWord(`dashboard|inbox|menu|navigation`)
)
