package ground

import (
	"cmp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

const pagesToExplore = 16

var (
	// pageNouns say that something is a page, not which.
	pageNouns = words.StemSet("page screen view list listing form tab section overview index table area panel all")
	homes     = words.StemSet("home homepage start main front landing app application site website ui")
	loginPage = grammar.Compile("(login|log in|sign in|sign-in|log-in|signin) (page|screen|form|prompt)")
)

func (d *draft) quest(stems []string) scout.Quest {
	return scout.Quest{Stems: stems, Known: d.lore.known, Pages: pagesToExplore, Avoid: func(c outline.Control) bool {
		path, _, _ := strings.Cut(c.Href, "?")
		return d.lore.anyFragile && (c.List == 1 || strings.ContainsAny(path, "0123456789"))
	}}
}

// origins are the tabs from which to look for something: where the step is, the record that holds it, then the start page.
func (d *draft) origins() []*scout.Tab {
	var near []*scout.Tab
	if here := d.tab(); !here.IsBlank() && !d.blind() {
		near = append(near, here)
	} else if d.place != nil {
		near = append(near, d.place.As(d.account))
	}
	start := d.scout.Start(d.account)
	if holder := d.linkTo(d.container()); holder != nil && !slices.Contains(near, holder) {
		near = append(slices.DeleteFunc(near, func(t *scout.Tab) bool { return t == start }), holder)
	}
	if !slices.Contains(near, start) {
		near = append(near, start)
	}
	return near
}

// titled reports whether a page's first headings name it by the stems. "Order" does not name the list of orders.
func titled(page *outline.Page, stems []string) bool {
	return slices.ContainsFunc(page.Headings[:min(len(page.Headings), 2)], func(heading string) bool {
		name := slices.DeleteFunc(without(pageNouns, words.Stems(heading)), isNumeral)
		return fitness(name, stems) >= 8 && (len(stems) > 1 || !hasRows(page) || endsWith(page.Path, stems) || isPlural(heading))
	})
}

func isPlural(text string) bool {
	return slices.ContainsFunc(words.Split(text), func(w string) bool { return strings.HasSuffix(w, "s") || w == "people" || w == "list" })
}

// listsKind reports whether a page, or the link to it, has the kind in the plural.
func listsKind(page *outline.Page, link string, stems []string) bool {
	path, _, _ := strings.Cut(page.Path, "?")
	names := append([]string{link, path[strings.LastIndex(strings.TrimRight(path, "/"), "/")+1:]}, page.Headings[:min(len(page.Headings), 2)]...)
	return slices.ContainsFunc(names, func(name string) bool {
		return covers(words.Stems(name), stems) && slices.ContainsFunc(words.Split(name), func(w string) bool {
			return isPlural(w) && (w == "list" || covers(stems, words.Stems(w)))
		})
	})
}

// bearsOut reports whether a page that a link only hinted at is the one with those stems.
func bearsOut(page *outline.Page, stems []string) bool {
	heads := words.Stems(page.Title + " " + strings.Join(page.Headings, " "))
	return endsWith(page.Path, stems) && (hasRows(page) || covers(heads, stems)) || titled(page, stems) || len(stems) > 1 && covers(heads, stems)
}

// leadsTo scores a control as the way to the page with those stems.
func leadsTo(from *outline.Page, stems []string) scout.Score {
	return func(c outline.Control) int {
		if c.Input != nil || c.Submit || c.Disabled || scout.Acts(c) && scout.Navigates(c) {
			return 0
		}
		name := without(pageNouns, nameStems(c))
		if anyIn(creating, name) && !anyIn(creating, stems) {
			return 0
		}
		score := 2 * fitness(name, stems)
		path, _, _ := strings.Cut(c.Href, "?")
		address := words.Stems(path)
		if scout.Navigates(c) && covers(slices.Concat(name, address[max(len(address)-len(stems), 0):]), stems) {
			score = max(score+1, 11)
		}
		if len(name) == 0 && fitness(hintStems(c), stems) > 0 {
			score = max(score, 10)
		}
		if score < 10 || !scout.Navigates(c) && (score < 16 && len(name) > 0 || scout.Acts(c) || c.OpensMenu) {
			return 0
		}
		if !scout.Navigates(c) {
			score = min(score, 16) // a real link is the surer way
		}
		if beneath(from, c) {
			score += 2 // the project's own "Issues", not the site's
		}
		return score
	}
}

// findPage finds the page that the stems name. A list must be named in the plural: "Project" may head a project's settings.
func (d *draft) findPage(stems []string, list bool) *scout.Tab {
	return d.searchPages(d.origins(), stems, list, d.quest(stems))
}

// nearPage is findPage within one link of the origins.
func (d *draft) nearPage(stems []string, list bool) *scout.Tab {
	quest := d.quest(stems)
	quest.Pages = len(d.origins())
	return d.searchPages(d.origins(), stems, list, quest)
}

func (d *draft) searchPages(from []*scout.Tab, stems []string, list bool, quest scout.Quest) (found *scout.Tab) {
	scout.Explore(from, quest, func(tab *scout.Tab) bool {
		score := leadsTo(tab.Page(), stems)
		ways := slices.DeleteFunc(slices.Clone(tab.Page().Controls), func(c outline.Control) bool {
			return score(c) == 0 || !scout.Usable(c) && (!scout.Navigates(c) || tab.StoodIn()) || quest.Avoid(c)
		})
		slices.SortStableFunc(ways, func(a, b outline.Control) int { return score(b) - score(a) })
		if titled(tab.Page(), stems) && (!list || listsKind(tab.Page(), "", stems)) && (len(ways) == 0 || score(ways[0]) < 16 || tab == d.tab()) {
			found = tab
		}
		for _, c := range ways[:min(len(ways), 3)] {
			if found != nil {
				break
			}
			next := tab.Follow(c)
			if !scout.Navigates(c) && c.Area != outline.InMain && score(c) >= 16 {
				next = tab.After(scout.Move{Do: scout.Click(c).Do}) // a plain entry of the navigation
			}
			page := next.Page()
			if page.Path != "" && page.Status < 400 && (score(c) >= 16 || bearsOut(page, stems)) && (!list || listsKind(page, c.Name, stems)) {
				found = next
			}
			if found != nil && !scout.Navigates(c) && page.Path == tab.Page().Path && c.Role != action.Tab && !fronts(tab, c) && page.Text == tab.Page().Text {
				found = nil // nothing came of it
			}
			if found != nil && !scout.Navigates(c) && page.Path == tab.Page().Path && slices.EqualFunc(mainList(page).Rows, mainList(tab.Page()).Rows, slices.Equal) && hasRows(page) {
				found = tab // the control names the page that it is on
			}
		}
		return found != nil
	})
	return found
}

// pageOf finds the page that a noun phrase names.
func (d *draft) pageOf(n sentence.Noun) *scout.Tab {
	switch {
	case n.Named && n.Name.IsPath() && !slices.ContainsFunc(n.Words, func(t sentence.Token) bool { return sentence.IsGrammar(t) }):
		if path, ok := d.path(n.Name); ok {
			return d.tab().Open(path)
		}
		return nil
	case d.ownPage(n) != nil:
		return d.ownPage(n)
	case n.Owner != nil && d.lore.landmark(n.Owner.Name.Text) != nil: // the behavior's container, where the search begins anyway
	case n.Pronoun != "" || n.From != "" || n.Owner != nil && n.Owner.Pronoun == "":
		return nil
	case loginPage.Match(n.Words) != nil:
		return d.signInPage()
	}
	stems := without(pageNouns, words.Stems(n.Name.Text+" "+n.Kind()))
	if label, ok := d.lore.label(n.Kind()); ok {
		stems = words.Stems(label)
	}
	if path, ok := d.lore.path(n.Kind()); ok {
		return d.tab().Open(path)
	}
	if len(stems) == 0 {
		return nil
	}
	if len(without(homes, stems)) == 0 {
		return d.scout.Start(d.account)
	}
	list := len(stems) == 1 && (n.Words.Has(listNouns) || isPlural(n.Kind()) && !ownPages[stems[0]])
	tab := d.nearPage(stems, list)
	if tab == nil && d.isWholeApp(stems) {
		return d.scout.Start(d.account)
	}
	if tab == nil && len(stems) == 2 {
		tab = d.narrowed(stems[0], d.listOf(&record{kind: stems[1]}))
	}
	if holder := d.linkTo(d.container()); holder != nil && (tab == nil || !strings.HasPrefix(tab.Page().Path, holder.Page().Path)) && len(stems) == 1 && !covers(d.container().kindStems(), stems) {
		tab = cmp.Or(d.pageWithin(holder, stems, list), tab)
	}
	if tab == nil {
		tab = d.findPage(stems, list)
	}
	if tab == nil {
		d.miss("no page or link of the target is called “%s”%s", n.Source, d.trouble())
		return nil
	}
	d.surveyed("“" + n.Source.String() + "” is " + tab.Page().Path)
	return tab
}

// isWholeApp reports whether the stems name the application itself, as the titles and the preamble do.
func (d *draft) isWholeApp(stems []string) bool {
	if len(without(homes, stems)) == 0 {
		return true
	}
	if path, ok := d.lore.path(strings.Join(stems, " ")); ok && path.Plain() == d.Intake.StartPage {
		return true
	}
	page := d.scout.Start(d.account).Page()
	return words.Covers(words.Stems(page.Title), without(homes, stems))
}

// trouble says why the target cannot be seen, if it cannot.
func (d *draft) trouble() string {
	switch view := d.scout.Start(d.account).View(); {
	case !d.scout.Sees():
		return " (no page was surveyed)"
	case view.Trouble != "":
		return " (" + view.Trouble + ")"
	}
	return ""
}

var signInWords = words.StemSet("login signin logon")

func signsIn(name string) bool {
	stems := words.Stems(strings.NewReplacer(" in", "in", " In", "in", " on", "on", "-in", "in").Replace(name))
	return len(stems) == 1 && signInWords[stems[0]]
}

func signsOut(name string) bool {
	glued := strings.Join(words.Split(name), "")
	return slices.Contains([]string{"logout", "signout", "logoff", "signoff"}, glued)
}

// signInPage makes the step a visitor's, and finds the sign-in form.
func (d *draft) signInPage() *scout.Tab {
	d.become("")
	start := d.scout.Start("")
	if start.Page().SignIn {
		return start
	}
	tab, links := start.Seek(0, func(c outline.Control) int {
		if c.Input == nil && signsIn(c.Name) {
			return 1
		}
		return 0
	})
	if len(links) == 0 {
		d.miss("the start page has no way to sign in%s", d.trouble())
		return nil
	}
	d.surveyed("the start page's " + links[0].Target.String())
	return tab.Follow(links[0])
}

// fronts reports whether a control is an entry of the navigation that may name the very page it is on.
func fronts(tab *scout.Tab, c outline.Control) bool {
	return c.Role != action.Control && c.Area != outline.InMain && hasRows(tab.Page())
}

var ownPages = words.StemSet("settings profile account preferences")

// ownPage finds "her profile" or "his settings": the entry of that name in the acting user's menus.
func (d *draft) ownPage(n sentence.Noun) *scout.Tab {
	stems := without(pageNouns, words.Stems(n.Kind()))
	if n.Owner == nil || n.Owner.Pronoun == "" || n.Owner.Pronoun == "it" || len(stems) != 1 || !ownPages[stems[0]] {
		return nil
	}
	if owner := d.resolve(*n.Owner); n.Owner.Pronoun != "them" && owner != nil && owner.name.Plain() != d.account {
		return nil
	}
	start := d.scout.Start(d.account)
	for _, c := range start.Page().Controls {
		if scout.Navigates(c) && c.Area != outline.InMain && fitness(without(words.NewSet("my your"), nameStems(c)), stems) >= 8 {
			d.surveyed("“" + n.Source.String() + "” is " + c.Href)
			return start.Follow(c)
		}
	}
	return nil
}
