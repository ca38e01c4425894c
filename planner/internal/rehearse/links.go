package rehearse

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/signout"
	"walkthrough/internal/words"
)

var (
	fileName = regexp.MustCompile(`(?i)\.(rss|atom|xml|json|zip|gz|csv|pdf|png|jpe?g|gif|svg|txt|js|css|ics|eml|xlsx?|docx?|bundle)$`)
	// These verbs begin the names of pages as often: "Tag cloud", "Release notes".
	alsoNouns = words.NewSet("tag label release order review schedule report stock invoice request return transfer")
	listings  = words.NewSet("list cloud index overview")
	// These verbs drop what was typed or picked, if their address does nothing.
	leaving = words.NewSet("cancel clear reset close apply")
)

// Follows reports whether a control of the page may be followed in a search for a page:
// it is a link to a page of the target, of a kind known to read.
func Follows(page *outline.Page, link outline.Control) bool {
	return IsPageLink(link) && reads(page, link)
}

// IsPageLink reports whether a control links to a page of the target, whatever following it may do.
func IsPageLink(link outline.Control) bool {
	local := strings.HasPrefix(link.Href, "/") && !strings.HasPrefix(link.Href, "//")
	return local && !link.Download && !link.Disabled && !fileName.MatchString(addressOf(link.Href).path())
}

// reads reports whether a link is of a kind known to read.
func reads(page *outline.Page, link outline.Control) bool {
	to, here := addressOf(link.Href), addressOf(page.Path)
	name := words.Split(link.Name)
	if to.acts() || signout.Named(link.Name) || signout.Mentioned(to.path()+" "+strings.Join(to.operation(), "")) {
		return false
	}
	above := len(to.segments) <= len(here.segments) && slices.Equal(to.segments, here.segments[:len(to.segments)])
	switch {
	case above && len(to.query) == 0: // a breadcrumb, or a place on this page
		return true
	case len(name) > 1 && name[0] == "add" && name[1] == "to":
		return false
	case len(name) > 0 && isVerb(name[0]) && !formWords[name[0]] && to.leadsToForm() &&
		(destroying[name[0]] || here.leadsToForm() && above):
		return false // a form's own address may do more than show the form
	case to.leadsToForm(), len(name) > 0 && to.spellsForm(name[0]):
		return true
	case isTitle(page, link, to):
		return true
	case len(name) > 1 && len(to.query) == 0 && !to.namesRecord() && (alsoNouns[name[0]] && link.Area == outline.InNavigation ||
		len(name) == 2 && isListing(name[1], to)):
		return true
	case len(name) > 0 && isVerb(name[0]) && (!leaving[name[0]] || !above && to.namesRecord()):
		return false
	case len(to.segments) == 1 && len(to.query) == 0 && strings.HasSuffix(link.Href, "/") && !to.echoes(link.Name): // a section's index
		return true
	case link.Role == action.Tab, link.Area == outline.InNavigation, link.Area == outline.InSidebar, link.Area == outline.InFooter:
		return true
	case link.Area == outline.InMenu && link.Row == 0 && !to.namesRecord():
		return true
	// a pager, a sort or a filter
	case above && (len(to.operation()) == 0 || slices.Equal(to.operation(), address{segments: to.segments}.operation())):
		return !(address{query: to.query}).echoes(link.Name)
	}
	return namesPage(page, link, to) || slices.ContainsFunc(page.Controls, func(other outline.Control) bool {
		return other.Href == link.Href && other.Area == outline.InNavigation
	})
}

// isListing reports whether the word after a link's verb makes a noun of that, and the address is that of a view: "Ban list", at /bans.
func isListing(word string, to address) bool {
	asked := to.operation()
	return listings[word] && len(asked) == 1 && (words.IsPlural(asked[0]) || asked[0] == word && len(to.segments) > 1 &&
		words.IsPlural(to.segments[len(to.segments)-2]))
}

// isTitle reports whether the link is what a row is called. A row's actions follow its title, and recur in other rows.
func isTitle(page *outline.Page, link outline.Control, to address) bool {
	if link.List == 0 || link.Row == 0 || link.Row > len(page.Lists[link.List-1].Rows) || link.Name == "" {
		return false
	}
	if slices.ContainsFunc(page.Controls, func(other outline.Control) bool {
		return other.List == link.List && other.Row != link.Row && other.Name == link.Name
	}) {
		return false
	}
	name := words.Split(link.Name)
	if len(name) > 0 && len(name) <= 2 && isVerb(name[0]) && !to.endsInID() {
		return false
	}
	cells := page.Lists[link.List-1].Rows[link.Row-1]
	first := slices.IndexFunc(cells, func(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) })
	leads := first >= 0 && strings.HasPrefix(cells[first], link.Name)
	if !to.echoes(link.Name) {
		return leads || len(name) > 2 || to.endsInID() && (len(name) == 0 || !isVerb(name[0]))
	}
	return leads && (len(name) > 1 || inCollection(to))
}

// namesPage reports whether the link names a thing, a collection or a view, rather than something to do.
func namesPage(page *outline.Page, link outline.Control, to address) bool {
	name, asked := words.Split(link.Name), to.operation()
	switch {
	case len(asked) == 0, isNoun(asked[len(asked)-1]) && !(address{query: to.query}).echoes(link.Name):
		return true
	case to.echoes(link.Name):
		whole := len(asked) > 2 || len(to.query) == 0 && (len(to.segments) == 1 || inCollection(to))
		return link.Row == 0 && whole && standsAlone(page, link)
	}
	return len(name) > 0 && (viewWords[name[0]] || formWords[name[0]] && len(to.query) == 0 && !to.endsInID() ||
		isNoun(name[len(name)-1])) ||
		to.endsInID() && (strings.ContainsFunc(link.Name, unicode.IsDigit) || isProperName(link.Name))
}

// inCollection reports whether the last segment is a member of a collection, not an operation on a member.
func inCollection(to address) bool {
	n := len(to.segments)
	return n >= 2 && words.IsPlural(to.segments[n-2]) && !to.namesRecord() && (n == 2 || !words.IsPlural(to.segments[n-3]))
}

func isProperName(name string) bool {
	parts := strings.Fields(name)
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !unicode.IsUpper([]rune(part)[0]) })
}

// standsAlone reports whether the link has a line to itself, or shares it only with other links.
func standsAlone(page *outline.Page, link outline.Control) bool {
	for line := range strings.Lines(page.Text) {
		if !words.Holds(line, link.Name) {
			continue
		}
		for _, other := range page.Controls {
			if other.Href != "" && words.Holds(line, other.Name) {
				line = strings.Replace(line, other.Name, "", 1)
			}
		}
		if !strings.ContainsFunc(line, unicode.IsLetter) {
			return true
		}
	}
	return false
}
