package act

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var (
	vague      = words.NewSet("a an any some valid random unique")
	own        = words.NewSet("the their his her my your own correct valid right usual current")
	someOf     = words.NewSet("only just a few some several one two three four five")
	mentioning = words.StemSet("word term text phrase keyword string value")
	wrong      = words.NewSet("wrong incorrect invalid bad")
	harmful    = words.StemSet(
		"long short huge invalid wrong incorrect bad special existing duplicate weak empty large negative past future")
)

// valueOf reads what is to be entered into a field. A value that is only described is made up, and so proposed.
func valueOf(w *walk.Walk, said sentence.Tokens, field outline.Control) (action.Text, bool) {
	p := clause.Phrases(said)
	if len(p) == 0 {
		return action.Literal(clause.Spelled(said)), true
	}
	if quote, ok := p[0].Quoted(); ok {
		if _, around := p[0].Name(); len(around) > 0 &&
			!words.Covers(words.Stems(field.Name+" "+field.Input.Type+" new date"), words.Stems(around.Text())) {
			w.Doubt("“%s” is left over", around)
		}
		return action.Literal(quote.Text), true
	}
	last := said[len(said)-1]
	switch {
	case len(said) == 1 && last.Is("nothing"):
		return "", true
	case len(said) == 1 && last.Is("blank", "empty") && !last.Proper && field.Role != action.Dropdown:
		return "", true
	case sized.MatchString(said.String()):
		return ofLength(w, sized.FindStringSubmatch(said.String()))
	case described.MatchString(said.String()):
		return "", w.Missed("“%s” describes a value, and none is given", said)
	case field.Input.Type == "number" && len(said) == 2 && said[0].Kind == sentence.Number:
		return action.Literal(said[0].Text), w.Doubt("the field is taken to count in %s", last.Text)
	case len(said) > 2 && said[len(said)-2].Is("in") && !last.Proper && letterCases[last.Text] != nil:
		value, ok := valueOf(w, said[:len(said)-2], field)
		return action.Literal(letterCases[last.Text](value.Plain())), ok && len(value.Refs()) == 0
	case last.Is("space", "spaces", "whitespace", "blanks") && len(said) <= 4 && !slices.ContainsFunc(said, func(t token) bool {
		return t.Proper
	}) &&
		(len(said) == 1 || said.Has(someOf) || said[0].Kind == sentence.Number):
		n, counted := said[max(len(said)-2, 0)].Count()
		return action.Literal(strings.Repeat(" ", min(map[bool]int{true: n, false: 3}[counted], 80))), counted ||
			w.Doubt("it is done with three spaces")
	case last.Is("password") && !takesPassword(field):
		if len(said) > 1 {
			return "", w.Missed("a password is typed only into a field for one")
		}
	case last.Is("password") && said.Has(wrong):
		return "wrong-{unique}", true
	case last.Is("password") && (w.Scene().SignIn || w.Blind() || !said[0].In(vague)) &&
		len(said[:len(said)-1].Without(own).Without(w.SpecFacts.Directory.Names())) <= 1:
		return ownPassword(w), true
	case p[0].Pronoun && len(p) == 1:
		if again, ok := w.Recall(p[0].Words.Text() + " " + p[0].Said.Text()); ok {
			return again, true
		}
		return action.Literal(w.Focus.Name), w.Focus.Name != "" && w.Doubt("“%s” is taken to be “%s”", said, w.Focus.Name)
	case said[0].In(vague) && !said[0].Proper && len(said) > 1, len(said) == 1 && last.Is("something", "anything"):
		if said.Has(harmful) || len(said) > 4 {
			return "", w.Missed("“%s” describes a value, and none is given", said)
		}
		made := sample(field)
		return made, w.Doubt("“%s” is made up for “%s”", made.Plain(), said)
	case field.Input.Type == "date":
		for _, layout := range []string{"2 January 2006", "January 2, 2006", "2 Jan 2006", "Jan 2, 2006"} {
			if day, err := time.Parse(layout, said.String()); err == nil {
				return action.Literal(day.Format(time.DateOnly)), true
			}
		}
	case said[0].Is("the") && len(said) > 2 && said[1].In(mentioning) && !sentence.IsPreposition(said[2]):
		said = said[2:]
	case said[0].Is("the") && len(p) == 1 && (p[0].Noun == clause.Text || p[0].Noun == clause.Item) && !p[0].Bare():
		said = p[0].Words
	case said[0].Is("the") && !said[0].Proper:
		return "", w.Missed("“%s” describes a value, and none is given", said)
	}
	if len(said) > 1 && !said[0].Proper && !said[0].IsValue() && field.Role != action.Dropdown {
		w.Doubt("“%s” is taken to be the very text to enter", said)
	}
	return action.Literal(clause.Spelled(said)), true
}

var (
	sized = regexp.MustCompile(`^(?:an? )?(?:(?:string|text|value|name) (?:of|with) )?(?:exactly )?(more than |over )?(\d{1,4})[ -]` +
		`(char|letter|digit)\w*(?: long)?(?: (?:string|text|value|name|number))?$`)
	described = regexp.MustCompile(`^(?:the |its )?(?:(?:original|previous|old)(?: value)?$|same as |` +
		`(?:more|less) than |something else$|[a-z -]*(?:characters|letters|digits|numbers|symbols)$)`)
	letterCases = map[string]func(string) string{"lowercase": strings.ToLower, "uppercase": strings.ToUpper, "capitals": strings.ToUpper}
)

// ofLength makes up the value for the parts of "more than 50 characters".
func ofLength(w *walk.Walk, parts []string) (action.Text, bool) {
	n, _ := strconv.Atoi(parts[2])
	if parts[1] != "" {
		n++
	}
	each := "a"
	if parts[3] == "digit" {
		each = "5"
	}
	return action.Literal(strings.Repeat(each, n)), w.Doubt("“%s” is made up for “%s”", each+"…", parts[0])
}

var passwords = words.StemSet("password passphrase passcode pwd")

// takesPassword reports whether a field hides what is typed, or its label asks for a password.
func takesPassword(field outline.Control) bool {
	return field.Input.Type == "password" || sentence.Tokenize(field.Name, nil).Has(passwords)
}

// ownPassword is that of the user whose name was last typed, or else of the one who acts.
func ownPassword(w *walk.Walk) action.Text {
	for _, v := range slices.Backward(w.Values) {
		if user, ok := w.SpecFacts.User(v.Text.Plain()); ok {
			return action.Ref(action.Password + "." + user)
		}
	}
	return action.Ref(action.Password)
}

var numeric = words.StemSet("quantity qty amount price count age number hours")

// sample makes up a valid value for a field. Text takes {unique}, so that a plan can run twice.
func sample(c outline.Control) action.Text {
	in := c.Input
	says := sentence.Tokenize(c.Name+" "+in.Type, nil)
	byType := map[string]action.Text{"password": "Wt-{unique}-pass9", "date": "2031-01-15", "datetime-local": "2031-01-15T10:00",
		"time": "10:00", "tel": "5550100100"}
	switch low, _ := strconv.ParseFloat(in.Min, 64); {
	case byType[in.Type] != "":
		return byType[in.Type]
	case len(in.Options) > 0:
		return action.Literal(in.Options[min(1, len(in.Options)-1)])
	case low > 1:
		return action.Literal(in.Min)
	case says.Has(numeric):
		return "1"
	case says.Has(words.NewSet("email")):
		return "wt{unique}@example.test"
	case says.Has(words.NewSet("url")):
		return "https://example.test/{unique}"
	}
	return "wt{unique}"
}
