package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenSession holds the shapes of signing in and out.
func whenSession() []shape {
	return []shape{
		plain("[<who1>] $login [(to|into|at|on) <noun>] [as <token>|as <who2>] [(with|using|and) <any>]", signIn),
		plain("[<who>] $logout [of <noun>]", signOut),
	}
}

// givenSession holds the shapes that say who acts.
func givenSession() []shape {
	return []shape{
		plain("(nobody|no one|no-one|no user) be $login", asVisitor),
		plain("[<who1>] (be $logout|have no (session|account|token|credentials))", asVisitor),
		polar("<who1> who be $login", signedInAs),
		plain("[there be] no (session|credentials|token|authentication)", asVisitor),
		polar("[<who1>] be $login [(to|into|on) <noun>] [as <who2>]", signedInAs),
		plain("[<who1>] $login as <who2>", signedInAs),
		plain("<who1> (who be $login|$login) [as <who2>]", signedInAs),
		plain("<who> [have (valid|active) (session|token|credentials|api key)|with (valid|active) (session|token|credentials|api key)]", actAs),
		plain("[valid] [api|bearer|access] (token|credentials|session)", actAs),
		plain("browser be (at|on) <path> | "+pageAt+"[be (open|opened|loaded) [in browser]|loaded] | <word> (page|form) be open at <path>", openPath),
		plain("<any> [,] (where <any1>|(which|that) <any2>|with <any3> $seen)", pageThatShows),
		plain(pageAt+"$show <any>", func(d *draft, m sentence.Match) bool { return openPath(d, m) && d.things(m["any"], nil) }),
		plain("<who> (on|at|viewing) <noun>", func(d *draft, m sentence.Match) bool { return d.visit(noun(m, "noun")) }),
		plain("(app|application|service|server|api|site|system|shop|tool|cli|command|target|backend) be (running|up|available|deployed|installed|reachable|online|started)", actAs),
		plain("[<who>] have (forgotten|lost) (her|his|their|my) password | [<who>] (forgotten|lost) (her|his|their|my) password", func(*draft, sentence.Match) bool { return true }),
	}
}

func actAs(*draft, sentence.Match) bool { return true }

func asVisitor(d *draft, m sentence.Match) bool {
	if m.Has("who1") {
		if _, known := d.cast.account(m["who1"], d.actor); !known {
			return false
		}
	}
	d.actor = ""
	return d.become("")
}

func signedInAs(d *draft, m sentence.Match) bool {
	if d.is.Negated {
		return !m.Has("who2") && asVisitor(d, m)
	}
	who := m["who2"]
	if len(who) == 0 {
		who = m["who1"]
	} else if m.Has("who1") && !mayBeActor(m["who1"]) {
		return false
	}
	if m.Has("noun") && !d.isWholeApp(words.Stems(m.Text("noun"))) || !d.takeActor(who) {
		return false
	}
	if d.account == "" {
		if d.cast.test == "" {
			return d.miss("the intake names no Test account to sign in as")
		}
		d.actor = d.cast.test
		d.become(d.actor)
	}
	if d.is.Able { // "can log in": the Given is met by doing so
		d.person = &record{name: action.Literal(d.account), account: true}
		d.entries = slices.Clone(d.entries)
		if last := len(d.entries) - 1; last >= 0 && d.entries[last].Do.Verb == action.SignIn {
			d.entries[last].Do.Verb = action.SignInAfresh
			return true
		}
	}
	return len(d.entries) > 0 || d.add(scout.Become(d.account))
}

func (d *draft) passwordOf(account string) action.Text {
	if account == "" {
		account = d.cast.test
	}
	return action.Ref(action.Password + "." + account)
}

var (
	wrongPassword = grammar.Compile("(wrong|incorrect|invalid|bad) (password|credentials)")
	rightPassword = grammar.Compile("[their|his|her|my] [own|correct|valid|right|usual|old] (password|credentials)")
	newPassword   = grammar.Compile("[their|his|her|my] (new|that) password | it")
	givenPassword = grammar.Compile("[[username|user|email] <name1> (and|with|,)] [password] <val>")
)

// attemptAs reads who signs in, and with which password.
func (d *draft) attemptAs(m sentence.Match) (action.Line, bool) {
	line := action.Line{Verb: action.TrySignIn}
	user, known := d.actor, true
	if m.Has("who1") {
		user, known = d.cast.account(m["who1"], d.actor)
		if n, ok := sentence.ReadNoun(m["who1"]); !known && ok {
			if r := d.resolve(n); r != nil && r.name != "" {
				user, known = r.name.Plain(), true
			}
		} else if m["who1"][0].Is("he", "she") && d.person != nil {
			user = d.person.name.Plain()
		}
	}
	if as := slices.Concat(m["token"], m["who2"]); len(as) > 0 && known {
		if user, known = d.cast.account(as, d.actor); !known && len(as) == 1 && (as[0].IsValue() || as[0].Proper) {
			user, known = as[0].Text, true
		}
	}
	if user == "" {
		user = d.cast.test
	}
	line.Value = action.Literal(user)
	with := m["any"]
	switch given := givenPassword.Match(with); {
	case len(with) == 0 || rightPassword.Match(with) != nil:
		if _, isAccount := d.cast.user(user); !isAccount {
			line.Password = d.lore.passwords[user]
			known = known && (line.Password != "" || d.miss("the intake has no account %q, so its password is not known", user))
		}
	case wrongPassword.Match(with) != nil:
		line.Password = "wrong-{unique}"
	case newPassword.Match(with) != nil:
		var ok bool
		line.Password, ok = d.recall("new password")
		known = known && ok
	case given != nil:
		if line.Password = literal(given["val"][0]); given.Has("name1") {
			line.Value = literal(given["name1"][0])
		}
	default:
		return line, false
	}
	return line, known && line.Value != ""
}

func signIn(d *draft, m sentence.Match) bool {
	line, ok := d.attemptAs(m)
	if !ok || m.Has("noun") && !d.isWholeApp(words.Stems(m.Text("noun"))) || !d.settle() {
		return false
	}
	user, isAccount := d.cast.user(line.Value.Plain())
	if isAccount && line.Password == "" && d.part == given {
		d.actor = user
		return d.become(user)
	}
	return d.trySignIn(line)
}

// trySignIn sends the sign-in form as a visitor. The scout never does, since wrong tries can lock an account.
func (d *draft) trySignIn(line action.Line) bool {
	d.become("")
	d.actor, d.signedIn = "", line.Value.Plain()
	return d.move(scout.Move{Do: line, Unseen: true})
}

// signInByHand turns filling and sending a sign-in form into one line, which the fence knows for a sign-in.
func (d *draft) signInByHand(button outline.Control) bool {
	n := len(d.entries)
	if n < 2 || !button.Submit && !signsIn(button.Name) || !d.page().SignIn {
		return false
	}
	user, password := d.entries[n-2].Do, d.entries[n-1].Do
	if user.Verb != action.Fill || password.Verb != action.Fill || user.Value == "" || password.Value == "" ||
		!slices.Contains(words.Stems(password.Target.Name.Plain()), "password") {
		return false
	}
	before := d.tab().Parent().Parent()
	d.entries = d.entries[: n-2 : n-2]
	d.setTab(before)
	if d.account != "" {
		d.become("")
		d.preparing(func() bool { return d.goTo(before.As("")) })
	}
	return d.trySignIn(action.Line{Verb: action.TrySignIn, Value: user.Value, Password: password.Value})
}

func signOut(d *draft, _ sentence.Match) bool {
	if !d.settle() {
		return false
	}
	if d.blind() {
		d.revisit(d.scout.Start(d.account))
	}
	tab, found := d.tab().Seek(0, func(c outline.Control) int {
		if signsOut(c.Name) || slices.ContainsFunc(c.Hints, signsOut) {
			return 1
		}
		return 0
	})
	if len(found) == 0 {
		return d.miss("%s has no control that signs out", d.whereabouts())
	}
	d.goTo(tab)
	d.leaves = true
	return d.click(found[0]) && d.surveyed("signing out is "+found[0].Target.String())
}

// thenSession holds the shapes that say whether somebody is let in.
func thenSession() []shape {
	const form = "(login|log in|sign in|sign-in|log-in) (page|screen|form|prompt)"
	return []shape{
		polar("[<who>] ($see|land on|end up (on|at)|arrive at|be [back] (on|at)|(stay|remain) on|be (sent|taken|redirected|returned|brought|bounced) [back] to|reach) "+form, signInShown),
		polar(form+" $appear | [page|it] ($show|redirect to|lead to|go to) "+form, signInShown),
		polar("[<who>] be (asked|prompted|required|told) (to $login|for (login|credentials|password)) | [page|it|browser] (ask|prompt|require) [for|them to|to] ($login|credentials)", signInShown),
		polar("[<who>] be $logout", signInShown),
		polar("[<who>] be $login", func(d *draft, _ sentence.Match) bool {
			return d.signedIn != "" && d.check(about(action.SignInPage), action.IsNotShown, nothing)
		}),
		polar("[<who1>] $login [(to|into) <noun>] [as <token>] [(with|using) <any>]", canSignIn),
		plain("[<who1> 's|his|her|their] [next] $login [attempt] (be $refuse|fail) [with [message|error] <text>]", signInRefused),
	}
}

func signInShown(d *draft, _ sentence.Match) bool {
	return d.check(about(action.SignInPage), action.IsShown, nothing)
}

func canSignIn(d *draft, m sentence.Match) bool {
	line, ok := d.attemptAs(m)
	if !ok || !d.is.Able || m.Has("noun") && !d.isWholeApp(words.Stems(m.Text("noun"))) {
		return false
	}
	if _, isAccount := d.cast.user(line.Value.Plain()); d.part == given && isAccount && !d.is.Negated && line.Password == "" {
		return signedInAs(d, m)
	}
	d.freshVisitor()
	return d.trySignIn(line) && d.check(about(action.SignInPage), action.IsNotShown, nothing)
}

// freshVisitor goes to the sign-in form, whatever page the step was on.
func (d *draft) freshVisitor() {
	if d.become(""); !d.tab().IsBlank() {
		d.revisit(d.scout.Start(""))
	}
}

func signInRefused(d *draft, m sentence.Match) bool {
	if d.signedIn == "" {
		if !m.Has("who1") && d.person != nil {
			d.actor = d.person.name.Plain()
		}
		line, ok := d.attemptAs(m)
		if !ok {
			return false
		}
		d.freshVisitor()
		d.trySignIn(line)
	}
	if m.Has("text") {
		d.assert(onPage(named(action.Words, literal(m["text"][0]))), action.IsShown, nothing)
	}
	return d.assert(about(action.SignInPage), action.IsShown, nothing)
}
