package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenMail holds the shapes of flows that pass through a mail, such as a forgotten password.
func whenMail() []shape {
	return []shape{
		plain("[<who>] (ask for|request) [password] reset [link|email|mail] [of (her|his|their) password] [(for|with) <name>]", askForReset),
		plain("[<who>] (follow|open|click|use|visit) [on] [<word>] link (in|from) [<word1>] (email|mail|message) [[that] (she|he|they) (receive|get)]", followMailLink),
		plain("[<who>] (choose|set|pick|enter) ([new] password <val>|<val> [as [her|his|their] [new] password])", choosePassword),
	}
}

// addressOf finds the mail address of the user whom the step is about.
func (d *draft) addressOf(user string) (action.Text, bool) {
	if address, ok := d.lore.address(user); ok && user != "" {
		return action.Literal(address), true
	}
	if user != "" && d.cast.test != "" {
		probe := d.newDraft(d.behavior)
		if value, ok := probe.attribute(&record{name: action.Literal(user), account: true}, "email"); ok {
			return action.Literal(value), d.surveyed("the address of " + user)
		}
	}
	return "", d.miss("the mail address of %q is not known; give it in the spec", user)
}

// subjectUser is the account that the behavior is about, though the step may act as a visitor.
func (d *draft) subjectUser() string {
	if d.person != nil {
		return d.person.name.Plain()
	}
	return d.cast.test
}

var forgetting = words.StemSet("forgot forget reset lost recover")

func askForReset(d *draft, m sentence.Match) bool {
	user := d.subjectUser()
	if m.Has("name") {
		user = m.Text("name")
	}
	page := d.signInPage()
	if page == nil {
		return false
	}
	links := scout.Best(page.Page(), func(c outline.Control) int {
		if c.Input == nil && anyIn(forgetting, nameStems(c)) {
			return 1
		}
		return 0
	})
	if len(links) != 1 {
		return d.miss("the sign-in page has %d links for a forgotten password", len(links))
	}
	// The link only leads to a form, whatever its name says.
	d.preparing(func() bool { return d.goTo(page.After(scout.Move{Do: scout.Click(links[0]).Do})) })
	all := slices.DeleteFunc(fields(d.page()), func(c outline.Control) bool { return !takesText(c) })
	if len(all) != 1 {
		return d.miss("the form at %s has %d fields", d.page().Path, len(all))
	}
	value := action.Literal(user)
	if said := append(nameStems(all[0]), all[0].Input.Type); covers(said, words.Stems("email")) {
		var ok bool
		if value, ok = d.addressOf(user); !ok {
			return false
		}
		d.note("address", value)
	}
	d.put(all[0], value)
	return d.submit(&pending{form: all[0].Form, asIs: true, verb: words.Stems("reset send"), enter: &all[0].Target})
}

func followMailLink(d *draft, _ sentence.Match) bool {
	at, ok := d.lore.catcher(mailing, hooking)
	if !ok {
		return d.miss("the spec does not say at which URL mail can be read")
	}
	to, ok := d.recall("address")
	if !ok {
		if to, ok = d.recall("email"); !ok {
			if to, ok = d.addressOf(d.subjectUser()); !ok {
				return false
			}
		}
	}
	if !d.settle() {
		return false
	}
	name := d.capture("mail")
	d.add(remember(action.Subject{Kind: action.Mail, Caught: &action.Caught{At: at, To: to}}, name))
	d.note("mail link", action.Ref(name+".link"))
	return d.move(scout.Move{Do: action.Line{Verb: action.Open, Value: action.Ref(name + ".link")}, Unseen: true}) && d.surveyed("the mail catcher at "+at.Plain())
}

func choosePassword(d *draft, m sentence.Match) bool {
	if _, afterLink := d.recall("mail link"); !afterLink || !d.blind() {
		return false
	}
	d.putPassword(literal(m["val"][0]))
	return d.move(scout.Move{Do: press("Enter", d.tab().Last().Do.Target), Probe: true})
}
