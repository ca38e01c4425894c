package scout

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/outline"
	"walkthrough/planner/internal/words"
)

// Quest steers an exploration.
type Quest struct {
	Stems []string                   // of what is sought
	Known words.Set                  // the stems of the whole spec
	Avoid func(outline.Control) bool // links that must not be followed
	Pages int                        // how many to visit at most
}

type lead struct {
	tab    *Tab
	depth  int
	weight int
}

// Explore offers pages to visit until it takes one: the given ones, then those
// behind the links that the quest's words point to most, one page of each kind.
func Explore(from []*Tab, quest Quest, visit func(*Tab) bool) bool {
	var leads []lead
	for _, tab := range from {
		leads = append(leads, lead{tab, 0, 1000})
	}
	seen := map[string]bool{}
	for visited := 0; len(leads) > 0 && visited < quest.Pages; visited++ {
		next := leads[0]
		leads = leads[1:]
		if next.depth > 0 && !next.tab.scout.affords(next.tab, next.weight) {
			continue
		}
		page := next.tab.Page()
		if page.Path == "" || page.Status >= 400 {
			continue
		}
		if visit(next.tab) {
			return true
		}
		seen[kindOf(page.Path)] = true
		here, _, _ := strings.Cut(page.Path, "?")
		for _, c := range page.Controls {
			weight := quest.weigh(c, here) - 4*next.depth
			if weight <= 0 || seen[kindOf(c.Href)] || c.Hidden && next.tab.StoodIn() {
				continue
			}
			seen[kindOf(c.Href)] = true
			leads = append(leads, lead{next.tab.Follow(c), next.depth + 1, weight})
		}
		slices.SortStableFunc(leads, func(a, b lead) int { return b.weight - a.weight })
	}
	return false
}

// A plan may load this many pages in the mere hope of finding something, and twice as many more that the quest's words point to.
const (
	idlePages = 12
	pointed   = 10
)

func (s *Scout) affords(tab *Tab, weight int) bool {
	if !s.explored[tab] && (len(s.explored) >= 3*idlePages || len(s.explored) >= idlePages && weight < pointed) {
		return false
	}
	s.explored[tab] = true
	return true
}

var (
	hubs   = words.StemSet("settings admin administration manage management explore dashboard account profile configuration preferences")
	notDoc = regexp.MustCompile(`\.(?:rss|atom|xml|json|zip|gz|csv|pdf|png|jpe?g|svg|txt|js|css|bundle)(?:$|\?)`)
	idLike = regexp.MustCompile(`\d`)
)

func (q Quest) weigh(c outline.Control, here string) int {
	if !Navigates(c) || Acts(c) || c.Hidden && c.Area == outline.InMain || c.Hidden && c.Area == outline.InDialog || c.NewTab || notDoc.MatchString(c.Href) || q.Avoid(c) {
		return 0
	}
	name := words.Stems(c.Name)
	path, query, _ := strings.Cut(c.Href, "?")
	weight := pointed * words.Shared(append(words.Stems(path[strings.LastIndex(strings.TrimRight(path, "/"), "/")+1:]), name...), q.Stems)
	if query != "" && path == here || slices.Contains(words.Split(path+" "+c.Name), "new") && !slices.Contains(q.Stems, "new") {
		return 0 // the same page in another state, or an empty form
	}
	if len(name) > 0 && !slices.ContainsFunc(name, func(s string) bool { return !q.Known[s] }) {
		weight += 7
	}
	if slices.ContainsFunc(name, func(s string) bool { return hubs[s] }) {
		weight += 5
	}
	switch {
	case c.Area == outline.InFooter, c.Row > 0 && c.Area == outline.InMain:
	case c.Area == outline.InMain:
		weight += 3
	default:
		weight += 5
	}
	return weight
}

// kindOf reduces an address to what pages of one kind share.
func kindOf(href string) string {
	address, err := url.Parse(href)
	if err != nil {
		return href
	}
	parts := strings.Split(strings.TrimSuffix(address.Path+"/"+address.Fragment, "/"), "/")
	for i, part := range parts {
		if idLike.MatchString(part) {
			parts[i] = "*"
		}
	}
	if address.RawQuery != "" {
		parts = append(parts, "?"+idLike.ReplaceAllString(address.RawQuery, ""))
	}
	return strings.Join(parts, "/")
}
