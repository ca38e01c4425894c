package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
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
		action.Words: "text label word message notice notification toast banner alert warning error confirmation hint badge status note sentence phrase",
	} {
		for noun := range words.StemSet(nouns) {
			roles[noun] = role
		}
	}
	return roles
}()

var (
	ordinals   = map[string]int{"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": action.Last, "top": 1}
	qualifying = words.StemSet("success validation error inline warning confirmation flash page main text radio menu item check drop down submit form info exact")
	scoped     = grammar.Compile("<any> (in|on|inside|within|of|for|from|next to|beside|under) <any2>")
	rowScope   = grammar.Compile("row [of|for|with|containing] <any> | <name> ['s] row | (that|this|its) row | <name>")
)

// readMention reads the whole of the tokens as a control or a text, perhaps within a scope.
func (d *draft) readMention(tokens sentence.Tokens) (m mention, ok bool) {
	if m, ok = d.bareMention(tokens); ok {
		return m, true
	}
	scoped.Each(tokens, func(match sentence.Match) bool {
		if m, ok = d.bareMention(match["any"]); ok {
			m.scope, ok = d.readScope(match["any2"])
		}
		return ok
	})
	return m, ok
}

func (d *draft) bareMention(tokens sentence.Tokens) (mention, bool) {
	m := mention{source: tokens}
	if len(tokens) > 2 && tokens[0].In(sentence.Articles) && ordinals[tokens[1].Text] != 0 {
		m.nth, tokens = ordinals[tokens[1].Text], slices.Concat(tokens[:1], tokens[2:])
	}
	n, ok := sentence.ReadNoun(tokens)
	if !ok || n.Pronoun != "" || n.From != "" || n.Owner != nil && (n.Owner.Pronoun == "" || n.Owner.Pronoun == "it") {
		return m, false
	}
	rest := n.Words
	if k := len(rest) - 1; k >= 0 && (roleNouns[rest[k].Stem] != "" || k > 0 && rest[k].Stem == "item" && rest[k-1].Stem == "menu") {
		m.role, rest = roleNouns[rest[k].Stem], rest[:k]
		switch {
		case m.role == "":
			m.role = action.Control
		case k > 0 && rest[k-1].Stem == "radio":
			m.role = action.Radio
		case k > 0 && rest[k-1].Stem == "check":
			m.role = action.Checkbox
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

var (
	dialogs   = words.StemSet("dialog modal popup pop-up prompt")
	frames    = words.StemSet("frame iframe preview")
	sidebars  = words.StemSet("sidebar")
	wholePage = words.StemSet("page screen form window browser app application site ui view")
)

// readScope reads where on a page something is. The page itself is a nil scope.
func (d *draft) readScope(tokens sentence.Tokens) (*action.Target, bool) {
	if m := rowScope.Match(tokens); m != nil {
		n, _ := sentence.ReadNoun(slices.Concat(m["any"], m["name"]))
		r := d.it
		if !n.Empty() {
			r = d.resolve(n)
		}
		if r != nil && r.name != "" {
			return named(action.Row, r.name), true
		}
	}
	n, ok := sentence.ReadNoun(tokens)
	if !ok || len(n.Words) == 0 {
		return nil, false
	}
	head, name := n.Words[len(n.Words)-1], action.Text("")
	if n.Named && n.Name.Kind == sentence.Quote {
		name = literal(n.Name)
	}
	switch {
	case head.In(dialogs):
		return named(action.Dialog, ""), true
	case head.In(frames) && (d.blind() || len(d.page().Frames) > 0):
		return named(action.Frame, ""), true
	case head.In(sidebars):
		return named(action.Sidebar, ""), true
	case head.In(wholePage) && len(n.Words) == 1 && !n.Named:
		return nil, true
	case name != "" && head.Is("section", "panel", "area", "region", "card", "fieldset"):
		return named(action.Region, name), true
	case name != "" && head.Is("table", "form"):
		return named(action.Role(strings.ToLower(head.Text)), name), true
	case n.Named && len(n.Words) == 1 && !head.In(pageNouns) && roleNouns[head.Stem] == "" && (d.blind() || rowOf(d.page(), n.Name.Text) > 0):
		return named(action.Row, literal(n.Name)), true
	}
	return nil, false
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

// pick finds the control that a When names, and adds the lines that bring it into sight. A quoted
// label that the page lacks is left as it is, for the run to find missing or to find after an earlier step.
func (d *draft) pick(m mention, fallback action.Role) (outline.Control, bool) {
	if len(m.context) > 0 {
		return outline.Control{}, false
	}
	if m.role == "" || m.role == action.Words {
		m.role = fallback
	}
	if m.scope != nil && m.scope.Role == action.Row {
		return d.pickInRow(m, fallback)
	}
	tab, found := d.tab().Seek(0, m.score)
	asWritten := outline.Control{Name: m.label, Role: m.role, Target: *m.target(fallback)}
	switch {
	case len(found) > 1 && m.nth == 0 && m.scope == nil:
		if found = d.narrow(found); len(found) > 1 {
			return asWritten, d.ambiguous("“"+m.source.String()+"”", found)
		}
	case len(found) == 0 && !m.exact && (m.label == "" || !d.blind() || m.role != action.Field && d.scout.Sees()):
		return asWritten, d.miss("%s has no control like “%s”", d.whereabouts(), m.source)
	case len(found) != 1:
		if len(found) == 0 && (m.role == action.Button || m.role == action.Link) {
			asWritten.Target.Role = action.Control
		}
		return asWritten, true
	}
	if !m.exact {
		d.surveyed("“" + m.source.String() + "” is " + found[0].Target.String())
	}
	if m.scope != nil && found[0].Target.In == nil {
		found[0].Target.In = m.scope
	}
	if tab != d.tab() {
		d.goTo(tab)
	}
	return found[0], true
}

// narrow keeps, of controls with one name, those that belong to what the step is doing:
// the form that it has been filling, or the row of the record that it is about.
func (d *draft) narrow(found []outline.Control) []outline.Control {
	keep := func(test func(outline.Control) bool) {
		if kept := slices.DeleteFunc(slices.Clone(found), func(c outline.Control) bool { return !test(c) }); len(kept) > 0 {
			found = kept
		}
	}
	if form := d.formInUse(); form > 0 {
		keep(func(c outline.Control) bool { return c.Form == form })
		if !slices.ContainsFunc(found, func(c outline.Control) bool { return !c.Submit || c.Form != form }) {
			return found[:1] // one form's submit button, above and below it
		}
	}
	if d.it != nil && d.at == nil {
		row := rowOf(d.page(), d.it.name.Plain())
		keep(func(c outline.Control) bool { return c.List == 1 && c.Row == row })
	}
	return found
}

func (d *draft) pickInRow(m mention, fallback action.Role) (outline.Control, bool) {
	row := rowOf(d.page(), m.scope.Name.Plain())
	tab, found := d.tab().Seek(row, func(c outline.Control) int {
		if row == 0 || c.Area != outline.InMenu && (c.List != 1 || c.Row != row) {
			return 0
		}
		return m.score(c)
	})
	c := outline.Control{Name: m.label, Role: m.role, Target: *m.target(fallback)}
	if len(found) == 1 {
		if c = found[0]; tab != d.tab() {
			d.goTo(tab)
		} else if c.Name != "" {
			c.Target = *within(named(c.Role, action.Literal(c.Name)), m.scope)
		}
	}
	return c, len(found) == 1 || m.exact || m.label == ""
}

func (d *draft) whereabouts() string {
	if d.blind() {
		return "the page that the step is on by then, which the survey cannot see,"
	}
	return "the page at " + d.page().Path
}

// click uses a control, and notes what that means for the step.
func (d *draft) click(c outline.Control) bool {
	if d.signInByHand(c) {
		return true
	}
	move := scout.Click(c)
	move.Unseen = d.spoils(move.Do) || signsOut(c.Name) && scout.Navigates(c)
	d.leaves = d.leaves || signsOut(c.Name)
	d.removes = d.removes || anyIn(deleting, words.Stems(c.Name)) || anyIn(declining, words.Stems(c.Name))
	d.pending, d.listing = nil, false
	if d.move(move); d.it == nil && len(d.values) > 0 && c.Submit && len(d.tab().View().Writes) > 0 {
		d.make("", d.values[0].value, nil)
	}
	return true
}
