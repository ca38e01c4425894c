package rules

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"walkthrough/critic/internal/claim"
	"walkthrough/critic/internal/review"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
)

var shortcut = review.Rule{
	Name: plan.RuleShortcut,
	Doc:  "The lines go round the When by an address or by the API, or bring the Then about themselves.",
	Run: func(p *review.Pass) {
		p.Each(func(b *review.Behavior) {
			d := doingOf(p, b)
			byAPI := func() (claim.Line, string) { return d.byAPI(p) }
			for _, fault := range []func() (claim.Line, string){d.byAddress, byAPI, d.byHand, d.goesFurther} {
				if l, what := fault(); what != "" {
					p.ReportStep(b.Proof().Step, "does `%s`, which %s", l, what).At(l.Pos).About(b.ID, "").
						Then("do the When of %s as its user would, and leave the Then to the application: %s", b.ID, d.when)
					return
				}
			}
		})
	},
}

var (
	handWork = anyWord(`click\w*|press\w*|taps?|cho\w+ses?|selects?|picks?|search(?:es)?|filters?|narrows?|sorts?|submits?|saves?|types?|` +
		`enters?|fills?|ticks?|follows?|uses|` +
		`creates?|adds?|edits?|changes?|sets?|marks?|renames?|assigns?|uploads?|books?|moves?|switch(?:es)?|pages|(?:signs?|logs?) ` +
		`out|(?:from|via|through|in) the (?:\w+ )?(?:menu|navigation|sidebar)`)
	narrowing = anyWord(`search\w*|filter\w*|narrow\w*|sort\w*|next page|looks? (?:for|up)`)
	byItsURL  = regexp.MustCompile(
		"(?i)(?:^|[\\s`\"(])(?:https?:/)?/\\w|\\b(?:url|address bar|directly|straight|bookmark\\w*|deep link)\\b")
	unaided = anyWord(`without (?:an? |the )?(?:page )?(?:reload|refresh|leav)\w*`)
)

func onPage(l claim.Line) bool {
	return l.Do.Surface() == string(plan.Browser) && l.Do.Verb != action.Check
}

func isOpen(l claim.Line) bool { return l.Do.Verb == action.Open }

// worksByHand reports whether the When has someone do more than go somewhere and look.
func (d doing) worksByHand() bool {
	when := claim.Unquoted(d.when)
	verbs := slices.DeleteFunc(strings.Fields(strings.ToLower(when)), func(word string) bool { return !strings.HasSuffix(word, "s") })
	opens := len(verbs) > 0 && goesThere.MatchString(verbs[0]) && !strings.Contains(when, " and ") && !strings.Contains(when, " the menu")
	return !opens && (handWork.MatchString(when) || len(claim.Deeds(strings.Join(verbs, " "))) > 0)
}

var goesThere = anyWord(`opens|visits|views|goes|looks|browses|navigates|reads|checks`)

func (d doing) byAddress() (claim.Line, string) {
	if byItsURL.MatchString(d.when) {
		return claim.Line{}, ""
	}
	acts := func(l claim.Line) bool {
		return l.Do.MayWrite() || onPage(l) && !isOpen(l) && l.Do.Verb != action.Reload
	}
	if at := slices.IndexFunc(d.acts, isOpen); at >= 0 && d.worksByHand() && !slices.ContainsFunc(d.acts, acts) &&
		!slices.ContainsFunc(d.all, func(l claim.Line) bool { return acts(l) && l.Clause != "" && claim.Holds(d.when, l.Clause) }) {
		return d.acts[at], "goes round the When by an address"
	}
	for _, l := range slices.Concat(d.acts, d.Proof().Lines) {
		u, err := url.Parse(l.Do.Value.Plain())
		if !isOpen(l) || err != nil || !narrowing.MatchString(d.when) || byItsURL.MatchString(review.Text(d.Then)) {
			continue
		}
		for key, values := range u.Query() {
			if claim.Meets(claim.Content(strings.Join(values, " ")), claim.Content(d.when)) ||
				claim.Meets(claim.Words(key), claim.Words(narrowing.FindString(d.when))) {
				return l, "does by an address what the When has the page do"
			}
		}
	}
	return claim.Line{}, ""
}

func (d doing) byAPI(p *review.Pass) (claim.Line, string) {
	at := slices.IndexFunc(d.acts, func(l claim.Line) bool { return l.Do.Verb == action.Send })
	said := review.Text(d.Given, d.When) + "; " + d.Checked()
	if at < 0 || httpRequest.MatchString(said) || forMachines.MatchString(claim.Unquoted(d.Name+"; "+said)) {
		return claim.Line{}, ""
	}
	byPage := slices.ContainsFunc(d.acts, func(l claim.Line) bool { return onPage(l) && l.Do.MayWrite() })
	meansPage := slices.ContainsFunc(d.Own(), func(s *review.Step) bool { return s.Uses(plan.Browser) }) ||
		pageWords.MatchString(claim.Unquoted(said)) || p.MeetsPages()
	if !meansPage || byPage && !d.acts[at].Do.MayWrite() {
		return claim.Line{}, ""
	}
	return d.acts[at], "goes round the page by the API"
}

var forMachines = anyWord(`api|endpoint|(?:a|the|api) client ` +
	`(?:sends|requests|calls|posts|asks|that)|integration|script|webhook|response|responds|status ` +
	`code|json|payload|graphql|token|backend|server|meanwhile|(?:status|code|returns|answers|gets|with|is)(?: ` +
	`an?| is)? (?:20[014]|30[12]|40[01349]|422|429|500)`)

// byHand finds a line that makes the Then come true: it enters the Then's value, or goes where the Then says that the user is taken.
func (d doing) byHand() (claim.Line, string) {
	told := claim.Words(review.Text(d.Given) + " " + d.when)
	exact := slices.ContainsFunc(d.mentions, func(m claim.Mention) bool { return m.Use == claim.Entered }) || len(claim.Deeds(d.when)) > 0
	looks := review.Acting(d.Proof().Step.Expected)
	for _, f := range d.Facts() {
		if len(f.Serving) == 0 {
			continue
		}
		before := looks[:max(slices.IndexFunc(looks, same(f.Serving[0])), 0)]
		moved := slices.IndexFunc(before, func(l claim.Line) bool { return isOpen(l) || l.Do.Verb == action.Reload })
		last := len(d.acts) - 1
		switch {
		case moved >= 0 && unaided.MatchString(f.Clause):
			return before[moved], "loads the page, where the Then says that there is no need to"
		case !f.Says(takenThere) || f.Polarity != claim.Present || f.Says(thenGoes):
		case moved >= 0 && isOpen(before[moved]) && !byItsURL.MatchString(strings.Split(review.Text(d.Then), f.Clause)[0]):
			return before[moved], "goes where the Then says that the application leads"
		case last > 0 && isOpen(d.acts[last]) && d.acts[last-1].Do.MayWrite() && !goesThere.MatchString(d.when) &&
			!byItsURL.MatchString(d.when):
			return d.acts[last], "goes where the Then says that the application leads"
		}
		for i, l := range slices.Concat(d.acts, before) {
			if makes(l, f, told) && (exact || i > last) {
				return l, "brings about by hand what the Then says that the application does: " + f.Text
			}
		}
	}
	return claim.Line{}, ""
}

// goesFurther finds a button of the drafter's own that is pressed after the When's, and before the Then is checked.
func (d doing) goesFurther() (claim.Line, string) {
	looks, done := review.Acting(d.Proof().Step.Expected), false
	for len(looks) > 0 && looks[len(looks)-1].Do.Verb != action.Check {
		looks = looks[:len(looks)-1]
	}
	spelt := len(d.mentions) > 0 && d.mentions[len(d.mentions)-1].Use == claim.Pressed &&
		strings.HasSuffix(strings.TrimRight(d.when, `".`), d.mentions[len(d.mentions)-1].Text)
	for i, l := range slices.Concat(d.acts, looks) {
		if !pressesButton(l) || l.Has(action.Dialog) {
			done = done && (l.Entered() == "" || spelt) // a form that the When opened goes on
			continue
		}
		name := l.Do.Target.Name.Plain()
		opensMenu := d.Proof().Linked && i+1 < len(d.acts) && d.acts[i+1].Do.Verb == action.Click && len(claim.Deeds(name)) == 0 &&
			claim.Holds(d.when, pressed(d.acts[i+1]))
		if done && !opensMenu && pressed(l) != "" && !claim.Meets(claim.Content(name), claim.Words(review.Text(d.Given, d.When, d.Then))) &&
			!plainButton.MatchString(name) && !onlyShows.MatchString(name) {
			return l, "goes further than the When, and may bring the Then about"
		}
		done = done || slices.ContainsFunc(d.mentions, func(m claim.Mention) bool { return m.Use == claim.Pressed && m.In(l) }) ||
			slices.ContainsFunc(claim.Deeds(name), func(deed int) bool { return slices.Contains(claim.Deeds(d.when), deed) }) ||
			claim.Meets(claim.Words(claim.Verb(d.when)), claim.Content(name))
	}
	return claim.Line{}, ""
}

var onlyShows = anyWord(`close|dismiss|show|view|more|expand|details|back|refresh|reload|history|proceed|got it`)

var (
	takenThere = anyWord(`(?:taken|sent|brought|returned|returns?)(?: back)? to|redirected|lands?|ends? up`)
	thenGoes   = anyWord(`response|status|mail|email`)
	looksUp    = anyWord(`search\w*|filter\w*|find|query|q|show|view`)
)

// makes reports whether a line sets what the fact states, by a value or a deed that only the Then has.
func makes(l claim.Line, f *review.Fact, told []string) bool {
	var stated []string
	for _, check := range f.Serving {
		stated = append(stated, check.Asserted...)
	}
	if entered := l.Entered(); entered != "" {
		return f.Polarity == claim.Present && f.Describes() && slices.Contains(stated, entered) && claim.Holds(f.Text, entered) &&
			!claim.Meets(claim.Words(entered), told) && !looksUp.MatchString(l.Do.Target.Name.Plain()) && f.Is(claim.Changing)
	}
	deeds := claim.Deeds(pressed(l))
	return len(deeds) > 0 && l.Do.Target.Role != action.Link && slices.Contains(claim.Deeds(f.Text), deeds[0]) &&
		!slices.Contains(claim.Deeds(strings.Join(told, " ")), deeds[0]) &&
		!claim.Meets(claim.Content(pressed(l)), told)
}
