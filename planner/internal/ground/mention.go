package ground

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// mention is a control or text as a sentence names it: `the "Save" button in the dialog`.
type mention struct {
	role    action.Role // empty if the sentence does not say
	label   string
	exact   bool // the label was quoted or capitalised, so it is the page's own
	nth     int
	scope   *action.Target
	source  sentence.Tokens
	context sentence.Tokens // English beside a quoted label that is no role: `the total "12"`
}

var roleNouns = func() map[string]action.Role {
	roles := map[string]action.Role{}
	for role, nouns := range map[action.Role]string{
		action.Button: "button", action.Link: "link hyperlink", action.Field: "field input box textbox textarea",
		action.Checkbox: "checkbox toggle switch", action.Radio: "radio", action.Dropdown: "dropdown drop-down select combobox picker selector",
		action.Option: "option", action.Tab: "tab", action.Heading: "heading headline header", action.Image: "image picture logo",
		action.Row: "row", action.Table: "table", action.Dialog: "dialog modal", action.Control: "control icon action menu",
		action.Words: "text label word message notice notification toast banner alert warning error confirmation hint badge status note sentence phrase tooltip snackbar",
	} {
		for noun := range words.StemSet(nouns) {
			roles[noun] = role
		}
	}
	return roles
}()

var (
	ordinals   = map[string]int{"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "last": action.Last, "top": 1}
	numbering  = regexp.MustCompile(`^([1-9]\d{0,3})(?:st|nd|rd|th)$`)
	qualifying = words.StemSet(`success validation error inline warning confirmation flash page main text radio menu item check drop down
		submit form info exact status toast alert notification select input toggle navigation nav browser native modal`)
	scoped = grammar.Compile("<any> (in|on|inside|within|of|for|from|next to|beside|under|below|beneath|underneath|near|at|by) <any2> | <any2> 's <any>")
)

// ordinal reads "second", "2nd" and "last". Anything else is 0.
func ordinal(t sentence.Token) int {
	if digits := numbering.FindStringSubmatch(t.Text); digits != nil && t.Kind == sentence.Symbol {
		n, _ := strconv.Atoi(digits[1]) // the expression admits only digits
		return n
	}
	if t.Kind != sentence.Word {
		return 0
	}
	return ordinals[t.Text]
}

// readMention reads the whole of the tokens as a control or a text, perhaps within a scope.
func (d *draft) readMention(tokens sentence.Tokens) (m mention, ok bool) {
	if m, ok = d.bareMention(tokens); ok {
		return m, true
	}
	scoped.Each(tokens, func(match sentence.Match) bool {
		if m, ok = d.bareMention(match["any"]); ok {
			m.scope, ok = d.readScope(match["any2"])
		}
		// Only "in" and its like lead into a dialog or a table; "under the table" is outside it.
		if ok && len(match["any"]) < len(tokens) && tokens[len(match["any"])].In(adjacent) {
			ok = m.scope != nil && (m.scope.Role == action.Row || m.scope.Role == action.Field || m.scope.Role == action.Region && tokens[len(match["any"])].Is("under"))
		}
		return ok
	})
	return m, ok
}

var adjacent = words.NewSet("next beside under below beneath underneath near by")

// isIt reports whether the tokens are just "it".
func isIt(tokens sentence.Tokens) bool { return len(tokens) == 1 && tokens[0].Is("it") }

func (d *draft) bareMention(tokens sentence.Tokens) (mention, bool) {
	m := mention{source: tokens}
	if len(tokens) > 2 && tokens[0].In(sentence.Articles) && ordinal(tokens[1]) != 0 {
		m.nth, tokens = ordinal(tokens[1]), slices.Concat(tokens[:1], tokens[2:])
	}
	n, ok := sentence.ReadNoun(tokens)
	if !ok || n.Pronoun != "" || n.From != "" || n.Owner != nil && (n.Owner.Pronoun == "" || n.Owner.Pronoun == "it") {
		return m, false
	}
	rest := n.Words
	if k := len(rest) - 2; k >= 0 && rest[k].Is("text") && rest[k+1].Is("area") {
		rest = slices.Concat(rest[:k], sentence.Tokenize(" textarea", nil))
	}
	if k := len(rest) - 1; k >= 0 && (roleNouns[rest[k].Stem] != "" || k > 0 && rest[k].Stem == "item" && rest[k-1].Stem == "menu") {
		m.role, rest = roleNouns[rest[k].Stem], rest[:k]
		switch {
		case m.role == "":
			m.role = action.Control
		case k > 0 && rest[k-1].Stem == "radio":
			m.role = action.Radio
		case k > 0 && rest[k-1].Stem == "check":
			m.role = action.Checkbox
		case k > 0 && rest[k-1].Is("dialog", "modal") && m.role == action.Field: // "the dialog box"
			m.role, rest = action.Dialog, rest[:k-1]
		case k > 0 && rest[k-1].Is("alert", "message", "error") && m.role == action.Field:
			m.role = action.Words
		case k > 0 && rest[k-1].Is("column") && m.role == action.Heading:
			m.role, rest = action.Words, rest[:k-1]
		}
	}
	if n.Named {
		m.label, m.exact, m.context = n.Name.Text, true, rest
		if m.role != "" {
			m.context = rest.Without(qualifying)
		}
		return m, true
	}
	m.label = rest.Text()
	if label, ok := d.lore.label(m.label); ok {
		m.label, m.exact = label, true
	}
	return m, true
}

func sameLabel(a, b string) bool {
	trim := func(s string) string { return strings.Join(strings.Fields(strings.TrimRight(s, ":* …")), " ") }
	return strings.EqualFold(trim(a), trim(b))
}

func roleFits(wanted action.Role, c outline.Control) bool {
	switch wanted {
	case "", action.Words:
		return true
	case action.Control:
		return c.Input == nil || c.Role == action.Checkbox || c.Role == action.Radio
	case action.Field, action.Dropdown:
		return c.Input != nil
	case action.Button, action.Link, action.Tab, action.Option: // people call these by how they look
		return c.Input == nil || wanted == action.Option && c.Role == action.Radio
	}
	return c.Role == wanted
}

// score rates a control as the one that is meant.
func (m mention) score(c outline.Control) int {
	if !roleFits(m.role, c) || m.scope != nil && m.scope.Role == action.Dialog && c.Area != outline.InDialog {
		return 0
	}
	score := 0
	switch stems := words.Stems(m.label); {
	case m.label == "":
		score = 1
	case c.Name == m.label:
		score = 24
	case sameLabel(c.Name, m.label):
		score = 22
	case c.Input != nil && sameLabel(c.Input.Placeholder, m.label), slices.ContainsFunc(c.Hints, func(h string) bool { return m.exact && h == m.label }):
		score = 18
	case m.exact && sameLabel(strings.Trim(c.Name, "0123456789() "), m.label): // a badge
		score = 16
	case !m.exact && fitness(nameStems(c), stems) >= 8:
		score = 2 * fitness(nameStems(c), stems)
	case !m.exact && (c.Input != nil || c.Name == ""):
		score = max(fitness(nameStems(c), stems), min(fitness(hintStems(c), stems), 4))
	}
	if score > 0 && c.Role == m.role {
		score++
	}
	return score
}

// target is the mention as a line would name it, without a look at the page.
func (m mention) target(fallback action.Role) *action.Target {
	role := m.role
	if role == "" || role == action.Words {
		role = fallback
	}
	return &action.Target{Role: role, Name: action.Literal(m.label), Nth: m.nth, In: m.scope}
}
