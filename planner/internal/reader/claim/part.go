package claim

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// headed reads the name of a part of the page that stands under a heading of its own, such as a board's column.
func (c claim) headed(pl *place, p clause.Phrase) bool {
	headings := c.Scene().Headings
	heading, ok := scene.Label(p.Words, headings[min(1, len(headings)):])
	region := scene.Named(action.Region, heading)
	if ok = ok && c.finds(region); ok {
		pl.scope = region
	}
	return ok
}

var partRoles = map[clause.Noun]action.Role{clause.Dialog: action.Dialog, clause.Frame: action.Frame, clause.Sidebar: action.Sidebar,
	clause.Menu: action.Menu}

var (
	landmarks    = map[clause.Noun]string{clause.Menu: "menu", clause.Bar: "navigation", clause.Footer: "footer"}
	notLandmarks = words.NewSet("toolbar tool header breadcrumb context")
)

// withBoxAsPart takes a box that lists something, or has a labelled value, for a part of the page, and not for a field.
func (c claim) withBoxAsPart() claim {
	if box := clause.FirstOf(c.Subjects); box.Said.Text() == "box" && !box.Bare() && !c.isLabel(box.Words) &&
		(c.Word.Has(words.StemSet("list say")) || c.Blind() && (c.Word.Has(words.StemSet("read")) || len(c.Phrases()) > 1) ||
			clause.FirstOf(c.Phrases()).Colon > 0) && !box.Has(scene.Searching) {
		c.Subjects = slices.Clone(c.Subjects)
		c.Subjects[0].Noun = clause.Section
	}
	return c
}

// atFrontedPath goes to the address in "In the order list (/orders), …", which says where to look better than the name before it.
func (c claim) atFrontedPath() claim {
	at := slices.IndexFunc(c.Fronted, func(p clause.Phrase) bool { _, isPath := p.Path(); return isPath && len(p.Words) > 1 })
	if at < 0 || !c.Orders || !act.OpenPath(c.Walk, c.Fronted[at:at+1]) {
		return c
	}
	isList := c.Fronted[at].Noun == clause.List
	c.Fronted = slices.Delete(slices.Clone(c.Fronted), at, at+1)
	if isList {
		c.Fronted = append(c.Fronted, clause.Phrases(sentence.Tokenize("in the list", nil))...)
	}
	return c
}

// asksByPage reports whether the question that the last action raised has a page of its own, and no dialog.
func (c claim) asksByPage() bool {
	held := c.Tab().View().Writes
	return c.Scene().Dialog == nil && (c.Scene().Asks() || len(held) > 0 && held[0].Navigation)
}

// inPart reads a dialog, a frame, a menu or a section.
func (c claim) inPart(pl *place, p clause.Phrase) bool {
	if p.Said.Text() == "confirmation" && p.Bare() && c.asksByPage() {
		return true
	}
	name, around := p.Name()
	role, known := partRoles[p.Noun]
	if !known {
		role = action.Region
	}
	part := &action.Target{Role: role, In: pl.scope}
	quoted := len(name) > 0 && clause.IsQuoted(name[0])
	if caption, ok := c.Scene().Caption(p.Words); quoted || ok && role == action.Region {
		if part.Name = action.Literal(caption); quoted {
			part.Name = action.Literal(name[0].Text)
		}
	} else {
		around = p.Words
	}
	if counted := slices.ContainsFunc(c.Scene().Headings, func(h string) bool {
		return strings.HasPrefix(h, clause.Spelled(name)+" (")
	}); counted && role == action.Region {
		part.Name, part.Partial, around = action.Literal(clause.Spelled(name)), true, nil
	}
	sure := role == action.Dialog || quoted && p.Noun != clause.Tab && p.Noun != clause.Menu ||
		c.Blind() && (role == action.Sidebar || role == action.Frame && !p.Said.Has(words.NewSet("preview")))
	if !sure && (c.Blind() || role == action.Region && part.Name == "" || !c.finds(part)) {
		if isTop := p.Side == clause.Top || p.Said.Text() == "header"; isTop && p.Noun == clause.Bar && p.Bare() && c.Orders &&
			c.Stage.Sees() {
			pl.scope = &action.Target{Role: action.Place, Name: "top bar"}
			return c.Doubt("“%s” is taken to be the strip at the top of the page", p)
		}
		if landmark := landmarks[p.Noun]; landmark != "" && c.Orders && !quoted && len(name) == 0 && !p.Said.Has(notLandmarks) &&
			p.Said.Text() != "bar" {
			pl.scope = &action.Target{Role: action.Place, Name: action.Literal(landmark), In: pl.scope}
			return c.Doubt("“%s” is taken to be any %s of the page", p, landmark)
		}
		if p.Noun == clause.Section && c.Blind() && c.Orders && c.Stage.Sees() && len(name) == len(p.Words) && len(name) > 0 {
			pl.scope = &action.Target{Role: action.Region, Name: action.Literal(clause.Spelled(name)), In: pl.scope}
			return c.Doubt("“%s” is sought on a page that planning cannot see", p)
		}
		pl.vague = append(pl.vague, p)
		return true
	}
	if pl.scope = part; len(around) > 0 || c.Blind() && !quoted && role != action.Dialog && p.Said[0].Text != string(role) {
		c.Doubt("“%s” is taken to mean %s", p, part)
	}
	return true
}

// namedList reads "the members table": one of the page's lists, the page's own, or that of another page.
func (c claim) namedList(pl *place, p clause.Phrase) bool {
	s := c.Scene()
	for i, list := range s.Lists {
		if _, ok := scene.Label(p.Words, []string{list.Name}); ok && list.Target != nil {
			if i > 0 {
				pl.scope = list.Target
			}
			return true
		}
	}
	if quote, ok := p.Quoted(); ok && (!c.Stage.Sees() || p.Said[0].Stem == words.Stem("table")) && !s.IsAbout(p.Words) {
		pl.scope = scene.Named(action.Table, quote.Text)
		return true
	}
	lines := len(c.Lines)
	if !c.onPage(p, false) {
		return false
	}
	if name, _ := p.Name(); c.Orders && len(name) > 0 && len(c.Lines) == lines && (c.Blind() || !s.IsAbout(p.Words)) && c.Stage.Sees() {
		pl.scope = &action.Target{Role: action.Place, Name: action.Literal(clause.Spelled(name)), In: pl.scope}
		return c.Doubt("where the page has no list called “%s”, all of it is looked at", name)
	}
	if c.Orders && len(p.Words) == 1 && !p.Words[0].IsNaming() && len(c.Lines) == lines && !s.IsAbout(p.Words) && !p.Words.Has(kinds) {
		// it may stand beside the page's own
		pl.scope = &action.Target{Role: action.Place, Name: action.Literal(p.Words.Text() + " list"), In: pl.scope}
	}
	return true
}

// sawAsPart reports whether a page of the step has had a heading or a caption of these words, below its first.
func (c claim) sawAsPart(said sentence.Tokens) bool {
	return slices.ContainsFunc(c.Scenes(), func(s *scene.Scene) bool {
		names := slices.Clone(s.Headings[min(1, len(s.Headings)):])
		for _, list := range s.Lists {
			names = append(names, list.Name)
		}
		_, ok := scene.Label(said, names)
		return ok
	})
}

// justOpened reports whether a tester's last click was on the link that a phrase names.
func (c claim) justOpened(p clause.Phrase) bool {
	do := c.Tab().Last().Do
	return c.Orders && do.Verb == action.Click && (do.Target.Role == action.Link || do.Target.Role == action.Control) &&
		scene.Plain(do.Target.Name.Plain()) == scene.Plain(p.Words.Text())
}

// onPage brings the step to the page that a phrase names, unless it is there. Unless strict is set,
// words in lower case that name no page are taken to describe the one that the When led to.
func (c claim) onPage(p clause.Phrase, strict bool) bool {
	if _, isPath := p.Path(); isPath {
		return c.lookAt(p)
	}
	if p.Words = p.Words.Without(kinds); p.Bare() || !c.Blind() && c.Scene().IsAbout(p.Words) {
		return true
	}
	if c.justOpened(p) {
		return true
	}
	last := c.LastSeen()
	if c.Blind() && c.Orders && !last.IsBlank() && (scene.New(last.Page(), nil).IsAbout(p.Words) &&
		(p.Noun != clause.List || len(last.Page().Lists) > 0 && last.Page().Lists[0].Count > 0)) {
		return c.Doubt("the When is taken to lead back to “%s”", p)
	}
	name, _ := p.Name()
	// A tester's steps go where the result is, so only a page, or a list that a form has left, may lie elsewhere.
	elsewhere := !c.Orders || len(name) > 0 && p.Noun == clause.Page || p.Noun == clause.List && c.Blind() && !c.sawAsPart(p.Words) &&
		(len(name) == 0 || p.Prep != clause.Direct) && !walk.SceneOf(last).HasList() && c.LastEntry() != nil
	p.Prep = clause.Direct
	if c.Stage.Sees() && elsewhere {
		if tab, ok := route.Page(c.Walk, []clause.Phrase{p}); ok && (p.Noun != clause.List || !c.Orders || walk.SceneOf(tab).HasList() &&
			!walk.SceneOf(tab).Editable() || len(name) > 0) {
			return c.Lead(func() bool { return c.Revisit(tab) }) && c.RestsOn("“%s” is at %s", p, tab.Page().Path)
		}
	}
	if strict || len(name) > 0 && c.Seen() && p.Noun != clause.List || p.Words.Has(looks) {
		return c.Missed("no page that planning could reach answers to “%s”", p)
	}
	return c.Doubt("“%s” is taken to be where the When leads", p)
}

// lookAt opens the address at which a claim holds. What somebody sees there after acting may as well say where they have come to.
func (c claim) lookAt(p clause.Phrase) bool {
	if c.Verb == clause.See && !c.Negated && len(c.Acts) > 0 {
		c.Doubt("the run opens %s, and does not check that the When led there", p)
	}
	return act.OpenPath(c.Walk, []clause.Phrase{p})
}

// neighbour reads what a thing is said to stand above or below.
func (c claim) neighbour(pl *place, p clause.Phrase) bool {
	pl.order = orders[p.Prep]
	switch {
	case p.Noun == clause.Form && c.Field != nil && c.Field.Input != nil:
		fields := slices.DeleteFunc(slices.Clone(c.LastSeen().Page().Controls), func(o outline.Control) bool {
			return o.Input == nil || !o.Usable() || o.Form != c.Field.Form
		})
		if len(fields) == 0 {
			return c.uncovered(p)
		}
		if pl.other = &fields[0].Target; p.Prep == clause.Below {
			pl.other = &fields[len(fields)-1].Target
		}
		return true
	case p.Noun == clause.List && p.Bare():
		pl.other = &action.Target{Role: action.Row, Nth: map[clause.Prep]int{clause.Above: 1, clause.Below: action.Last}[p.Prep]}
		return true
	case p.Pronoun && p.Source.Has(words.NewSet("them")):
		pl.other, pl.others = c.Subject, c.Together
		return c.Subject != nil
	case p.Noun.IsField():
		var beside place
		ok := c.inField(&beside, p)
		pl.other = beside.field
		return ok
	}
	name, ok := c.value(p)
	pl.other = scene.Named(action.Words, name)
	return ok
}
