package ground

import (
	"path"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// This file deals with records that hold others, as a project holds its tasks.

// landmark is a record that the preamble introduces, and that sentences then call by a bare name.
type landmark struct {
	name, kind string
	trait      string // the adjective before the kind, as in "the private repository"
	mentions   int
}

// findLandmarks learns from "the public repository `ann/shop`" that shop is a repository.
func (l *lore) findLandmarks(accounts words.Set) {
	for _, said := range l.prose {
		kind := ""
		for i, t := range said {
			named := (t.Kind == sentence.Code || t.Kind == sentence.Quote) && !t.IsPath() && !strings.ContainsAny(t.Text, "@<{") && !accounts[t.Text]
			if !named || i == 0 {
				continue
			}
			switch before := said[i-1]; {
			case before.Is("one", "and", ","):
			case before.Is("named", "called") && i > 1:
				kind = said[i-2].Text
			case before.Kind == sentence.Word && !sentence.IsGrammar(before) && !strings.HasSuffix(before.Text, "s"):
				kind = before.Text
			case i+1 < len(said) && said[i+1].Kind == sentence.Word && !sentence.IsGrammar(said[i+1]) && before.In(sentence.Articles):
				kind = said[i+1].Text
			default:
				kind = ""
			}
			if name := path.Base(t.Text); kind != "" && !shapes().vocabulary[words.Stem(name)] {
				l.names[name] = true
				l.landmarks = append(l.landmarks, landmark{name, kind, said[max(i-2, 0)].Text, strings.Count(l.text, name)})
			}
		}
	}
	slices.SortStableFunc(l.landmarks, func(a, b landmark) int { return b.mentions - a.mentions })
}

func (l *lore) landmark(name string) *record {
	for _, mark := range l.landmarks {
		if mark.name == name || mark.name == path.Base(name) {
			return &record{kind: mark.kind, name: action.Literal(mark.name)}
		}
	}
	return nil
}

// described finds "the private repository", if the preamble has just one such.
func (l *lore) described(kind string) *record {
	found := slices.DeleteFunc(slices.Clone(l.landmarks), func(mark landmark) bool {
		return len(words.Stems(kind)) != 2 || !words.Same(mark.trait+" "+mark.kind, kind)
	})
	if len(found) != 1 {
		return nil
	}
	return l.landmark(found[0].name)
}

// container is the record within which others are looked for first: the one
// that the behavior names, or else the one that the spec names most.
func (d *draft) container() *record {
	var said sentence.Tokens
	for _, s := range slices.Concat(d.behavior.Given, d.behavior.When, d.behavior.Then) {
		said = append(said, sentence.Tokenize(s.Text, nil)...)
	}
	for _, t := range said {
		if r := d.lore.landmark(t.Text); r != nil && !t.IsPath() {
			return r
		}
	}
	if len(d.lore.landmarks) == 0 {
		return nil
	}
	return d.lore.landmark(d.lore.landmarks[0].name)
}

// linkTo finds a record's page by a link that bears its name, on the Test account's start page.
// Another account takes the same address, whether or not it is offered the link.
func (d *draft) linkTo(r *record) *scout.Tab {
	if r == nil || r.madeBy != "" || d.lore.landmark(r.name.Plain()) == nil {
		return nil
	}
	name := r.name.Plain()
	links := scout.Best(d.scout.Start(d.cast.test).Page(), func(c outline.Control) int {
		if scout.Navigates(c) && !scout.Acts(c) && !d.quest(nil).Avoid(c) && (c.Name == name || strings.HasSuffix(c.Name, "/"+name)) {
			return 1
		}
		return 0
	})
	if len(links) != 1 {
		return nil
	}
	return d.tab().Open(action.Literal(links[0].Href))
}

// beneath reports whether a link leads deeper into the page that it is on.
func beneath(page *outline.Page, c outline.Control) bool {
	parts := strings.Split(strings.Trim(strings.SplitN(page.Path, "?", 2)[0], "/"), "/")
	return parts[0] != "" && strings.HasPrefix(c.Href, "/"+strings.Join(parts[:min(len(parts), 2)], "/")+"/")
}

// pageWithin finds a page that belongs to a record, up to two links below the record's own.
func (d *draft) pageWithin(holder *scout.Tab, stems []string, list bool) *scout.Tab {
	quest, avoid := d.quest(stems), d.quest(nil).Avoid
	quest.Pages = 5
	quest.Avoid = func(c outline.Control) bool { return avoid(c) || c.Href != "" && !beneath(holder.Page(), c) }
	return d.searchPages(append([]*scout.Tab{holder}, d.sections(holder)...), stems, list, quest)
}

// holders are the origins for a record of unknown kind: the container's own pages come before the site's.
func (d *draft) holders() []*scout.Tab {
	holder := d.linkTo(d.container())
	if holder == nil {
		return d.origins()
	}
	return append(d.sections(holder), d.origins()...)
}

// sections are the lists of a record that the spec speaks of.
func (d *draft) sections(holder *scout.Tab) (own []*scout.Tab) {
	for _, c := range holder.Page().Controls {
		name := nameStems(c)
		if len(name) == 1 && d.lore.known[name[0]] && isPlural(c.Name) && scout.Navigates(c) && !scout.Acts(c) && beneath(holder.Page(), c) {
			own = append(own, holder.Follow(c))
		}
	}
	return own
}
