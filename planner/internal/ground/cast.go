package ground

import (
	"maps"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/intake"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// cast says which account a spec's "the manager" or "a visitor" is.
type cast struct {
	test     string // "" if steps start as a visitor
	accounts []intake.Account
	roles    map[string][]string // the accounts that the intake or the spec calls by a role's stems
	lead     string              // the stem of the role that the spec mostly acts as, if no account has it
	names    words.Set
}

var (
	actorPronouns = words.NewSet("they he she i we you it someone somebody")
	strangers     = words.StemSet("visitor guest stranger anonymous unauthenticated nobody anyone anybody outsider")
	// anybody are the nouns that say nothing of rights, so that the Test account serves.
	anybody = words.StemSet("user tester client caller person qa account consumer developer")
	people  = words.StemSet(`customer shopper buyer admin administrator manager editor author owner member operator agent viewer reader
		reviewer approver employee staff clerk librarian teacher student patient maintainer moderator auditor analyst superuser
		subscriber seller vendor supervisor assistant engineer colleague contributor collaborator accountant receptionist writer`)
	signedIn = words.StemSet("logged signed in authenticated registered existing any same test api service")
	synonyms = map[string]string{"administrator": "admin", "superuser": "admin"}
)

func roleKey(text string) string {
	stems := words.Stems(text)
	for i, stem := range stems {
		if same := synonyms[stem]; same != "" {
			stems[i] = same
		}
	}
	return strings.Join(stems, " ")
}

func newCast(s *spec.Spec, in *intake.Intake) *cast {
	c := &cast{accounts: in.Accounts, roles: map[string][]string{}, names: words.Set{}}
	if account, ok := in.TestAccount(); ok {
		c.test = account.User
	}
	for _, a := range in.Accounts {
		local, _, _ := strings.Cut(a.User, "@")
		c.names[a.User], c.names[local] = true, true
		c.call(a.User, local)
		c.call(a.User, a.Role)
	}
	c.readRoles(s)
	c.findLead(s)
	return c
}

func (c *cast) call(user, role string) {
	if key := roleKey(role); key != "" && !slices.Contains(c.roles[key], user) {
		c.roles[key] = append(c.roles[key], user)
	}
}

var introduction = grammar.Compile("[<any>] <token> (be|,) <noun> [(,|.|;|and|who|with|for|of) [<any3>]]")

// readRoles learns from sentences such as "`ann` is a manager", and from the Vocabulary.
func (c *cast) readRoles(s *spec.Spec) {
	for _, term := range s.Vocabulary {
		for _, t := range sentence.Tokenize(term.Meaning, nil) {
			if user, ok := c.user(t.Text); ok {
				c.call(user, term.Term)
			}
		}
	}
	for _, said := range splitSentences(s.Preamble) {
		introduction.Each(said, func(m sentence.Match) bool {
			if user, ok := c.user(m.Text("token")); ok && m["noun"][0].In(sentence.Articles) {
				role := noun(m, "noun")
				c.call(user, role.Source.Text())
				c.call(user, role.Source[len(role.Source)-1].Text)
			}
			return false
		})
	}
}

// findLead takes the role that acts most often, and that no account is known by, to be the Test account.
func (c *cast) findLead(s *spec.Spec) {
	counts := map[string]int{}
	for _, b := range s.Behaviors {
		for _, said := range slices.Concat(b.Given, b.When) {
			tokens := sentence.Tokenize(said.Text, nil)
			for _, t := range tokens[:min(len(tokens), 4)] {
				if user, ok := c.user(t.Text); t.In(people) || t.In(anybody) || ok && user == c.test {
					counts[roleKey(t.Text)]++
					break
				}
			}
		}
	}
	most := 0
	for _, role := range slices.Sorted(maps.Keys(counts)) {
		if owners := c.roles[role]; len(owners) > 0 && owners[0] != c.test || anybody[role] {
			continue
		}
		if counts[role] > most {
			c.lead, most = role, counts[role]
		} else if counts[role] == most {
			c.lead = ""
		}
	}
}

func (c *cast) user(name string) (string, bool) {
	for _, a := range c.accounts {
		if local, _, _ := strings.Cut(a.User, "@"); strings.EqualFold(a.User, name) || strings.EqualFold(local, name) {
			return a.User, true
		}
	}
	return "", false
}

func (c *cast) knows(t sentence.Token) bool {
	return t.In(people) || t.In(anybody) || t.In(strangers) || len(c.roles[roleKey(t.Text)]) > 0
}

func mayBeActor(ts sentence.Tokens) bool {
	last := ts[len(ts)-1]
	return !last.In(sentence.Articles) && last.Stem != "be" && !last.IsPath()
}

var (
	loggedOut    = grammar.Compile("[any] ((logged|signed) out|not (logged|signed) in|unauthenticated|anonymous) <word> | <word> [who be] ((logged|signed) out|not (logged|signed) in) | no one | <word> (without|with no) (account|session|token|credentials)")
	somebodyElse = grammar.Compile("(another|second|other|different) <word>")
)

// account reads an actor. A pronoun stands for the one before; "" is a visitor.
func (c *cast) account(ts sentence.Tokens, before string) (account string, known bool) {
	if len(ts) == 0 || len(ts) == 1 && ts[0].In(actorPronouns) {
		return before, true
	}
	if loggedOut.Match(ts) != nil {
		return "", true
	}
	if m := somebodyElse.Match(ts); m != nil && c.knows(m["word"][0]) && len(c.accounts) == 2 {
		return c.accounts[1].User, true
	}
	if ts[0].Is("that", "this") {
		ts = ts[1:]
	}
	ts = ts.Without(sentence.Articles)
	if owners := c.roles[roleKey(ts.Text())]; len(owners) == 1 && !slices.ContainsFunc(ts, sentence.IsGrammar) {
		return owners[0], true
	}
	var rest sentence.Tokens
	for _, t := range ts {
		if user, ok := c.user(t.Text); ok && account == "" {
			account = user
		} else if !t.In(signedIn) && t.Kind != sentence.Mark || t.Is("'s") {
			rest = append(rest, t)
		}
	}
	if account != "" {
		return account, len(rest) == 0 || len(rest) == 1 && c.knows(rest[0])
	}
	if len(rest) != 1 {
		return "", false
	}
	switch role := roleKey(rest[0].Text); {
	case len(c.roles[role]) == 1:
		return c.roles[role][0], true
	case rest[0].In(strangers):
		return "", true
	case rest[0].In(anybody) && len(ts) == 1:
		return before, true
	}
	return c.test, rest[0].In(anybody) || roleKey(rest[0].Text) == c.lead && rest[0].Kind == sentence.Word || c.test == "" && rest[0].In(people) && len(c.accounts) == 0
}

// takeActor makes the clause's actor the one who acts. In a Then, another account first gets to the same page.
func (d *draft) takeActor(who sentence.Tokens) bool {
	if len(who) == 0 {
		return true
	}
	account, known := d.cast.account(who, d.actor)
	if !known {
		if last := who[len(who)-1]; last.In(people) && len(who) <= 3 {
			return d.miss("the intake has no account for “%s”; add `%s=USER` to Other accounts", who, last.Text)
		}
		return false
	}
	if len(who) == 1 && who[0].In(actorPronouns) {
		return true
	}
	if account != "" && account != d.cast.test {
		d.person = &record{name: action.Literal(account), account: true}
	}
	if account != d.account && !d.settle() {
		return false
	}
	d.actor = account
	return d.become(account)
}
