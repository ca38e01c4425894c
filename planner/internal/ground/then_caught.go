package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenCaught holds the shapes that say what a mail or webhook catcher gets.
func thenCaught() []shape {
	const (
		mail = "[<word>] (email|mail) "
		hook = "(webhook|hook) [receiver|endpoint|delivery|call] "
	)
	return []shape{
		polar("<name> (receive|get|be sent) [no] "+mail+"[<any>] | <who1> (receive|get|be sent) [no] "+mail+"[<any>]", mailArrives),
		polar("[no] "+mail+"[<any1>] (be (sent|delivered|received)|arrive|go [out]|reach) [(to|for|at) (<name>|<who1>)] [<any>]", mailArrives),
		polar("(system|app|application|service|server|api|it) send [no] [<name> (a|an)] "+mail+"[to (<name>|<who1>)] [<any>]", mailArrives),
		polar("[no] "+mail+"(to|for) <name> [<any1>] (be (sent|delivered|received)|arrive|go [out]) [<any>]", mailArrives),
		plain("nothing (be (sent|delivered)|arrive|go) (to|for|at) <name>", func(d *draft, m sentence.Match) bool {
			d.is.Negated = true
			return strings.Contains(m.Text("name"), "@") && mailArrives(d, m)
		}),
		polar("(relay|mail server|smtp server|catcher) (receive|get) it [(for|addressed to) <name>]", func(d *draft, m sentence.Match) bool {
			return d.it != nil && d.it.name != "" && d.caught(action.Mail, action.Caught{To: action.Literal(m.Text("name")), Containing: d.it.name})
		}),
		polar("[no] [<text>] "+hook+"[<any1>] (be (called|sent|delivered|fired|triggered|notified|received)|fire|arrive) [<any>]", hookArrives),
		polar(hook+"(receive|get) [no] [<text>] [delivery|call|request|event|notification] [<any>]", hookArrives),
	}
}

func hookArrives(d *draft, m sentence.Match) bool {
	filter, ok := d.filterOf(slices.Concat(m["any1"], m["any"]))
	texts := slices.DeleteFunc([]action.Text{action.Literal(m.Text("text")), filter.Subject, filter.Containing}, func(t action.Text) bool { return t == "" })
	if len(texts) > 1 {
		return d.miss("a webhook can be picked by one text only")
	}
	return ok && d.denies() && d.caught(action.Webhook, action.Caught{Containing: append(texts, "")[0]})
}

func (d *draft) caught(kind action.Kind, filter action.Caught) bool {
	topic, other := mailing, hooking
	if kind == action.Webhook {
		topic, other = other, topic
	}
	if d.is.Able {
		return false
	}
	var ok bool
	if filter.At, ok = d.lore.catcher(topic, other); !ok {
		return d.miss("the spec does not say at which URL a %s can be read", kind)
	}
	return d.check(action.Subject{Kind: kind, Caught: &filter}, action.Arrives, nothing) && d.surveyed("the catcher at "+filter.At.Plain())
}

var (
	withSubject = grammar.Compile("(with subject [line]|whose subject be|titled|entitled) <val>" + more)
	withWords   = grammar.Compile("([with] body ($about|that include)|$about|about|for|naming|that name) [<word>] <val>" + more)
	withKnown   = grammar.Compile("($about|about|for|naming|that name) <noun>" + more)
)

// filterOf reads what a sentence says a message holds. A catcher's filter takes one text beside the subject.
func (d *draft) filterOf(rest sentence.Tokens) (filter action.Caught, ok bool) {
	for len(rest) > 0 {
		m := withSubject.Match(rest)
		if m != nil {
			filter.Subject, rest = literal(m["val"][0]), m["any"]
			continue
		}
		if filter.Containing != "" {
			return filter, false
		}
		if m = withWords.Match(rest); m != nil {
			filter.Containing, rest = literal(m["val"][0]), m["any"]
			continue
		}
		if !withKnown.Each(rest, func(match sentence.Match) bool {
			m = match
			n := noun(m, "noun")
			value, known := d.recall(n.Kind())
			if r := d.resolve(n); !known && r != nil {
				value = r.name
			} else if !known && n.Owner != nil && anyIn(naming, words.Stems(n.Kind())) {
				if r := d.resolve(*n.Owner); r != nil {
					value = r.name
				}
			}
			filter.Containing = value
			return value != ""
		}) {
			return filter, false
		}
		rest = m["any"]
	}
	return filter, true
}

var tallying = words.NewSet("one two three single second other another further more extra only")

var inSubject = grammar.Compile("(whose subject [line] (contain|include|mention)|with subject [line] (containing|that contain|mentioning)) <val> | with <val> in [its] subject [line]")

// subjectHolds checks a part of a mail's subject, for which a catcher's filter has no words.
func (d *draft) subjectHolds(filter action.Caught, part action.Text) bool {
	filter.Containing = part
	if d.is.Negated || !d.caught(action.Mail, filter) {
		return false
	}
	name := d.capture("mail")
	d.add(remember(d.entries[len(d.entries)-1].Do.Subject, name))
	d.is.Within = 0
	return d.assert(action.Subject{Kind: action.Captured, Name: action.Ref(name + ".subject")}, action.Contains, text(part))
}

func mailArrives(d *draft, m sentence.Match) bool {
	said := slices.Concat(m["any1"], m["any"])
	subject := inSubject.Match(said)
	if subject != nil {
		said = nil
	}
	filter, ok := d.filterOf(said)
	if !ok || !d.denies() {
		return false
	}
	if m.Has("word") && (m["word"][0].In(tallying) || d.is.Negated && filter.Subject+filter.Containing == "" && !m["word"][0].Is("a", "an", "any", "no", "the")) {
		return d.miss("a check can only tell whether such a mail arrives, and “%s” says more", m.Text("word"))
	}
	if m.Has("word") && !m["word"][0].In(sentence.Articles) && !d.is.Negated && subject == nil && filter.Subject+filter.Containing == "" {
		return d.miss("it is not known what marks a mail as “%s”; quote its subject", m.Text("word"))
	}
	user := m.Text("name")
	if m.Has("who1") {
		if user, ok = d.cast.account(m["who1"], d.actor); m["who1"][0].Is("he", "she", "him", "her") && d.person != nil {
			user, ok = d.person.name.Plain(), true
		}
	}
	if ok && (m.Has("name") || m.Has("who1")) {
		filter.To, ok = d.addressOf(user)
	}
	if subject != nil {
		return ok && d.subjectHolds(filter, literal(subject["val"][0]))
	}
	return ok && d.caught(action.Mail, filter)
}
