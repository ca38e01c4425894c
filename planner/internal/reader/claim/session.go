package claim

import (
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/sentence"
)

var (
	signInPage = action.Subject{Kind: action.SignInPage}
	signInKind = words.StemSet("login log in sign signin sign-in log-in page screen form prompt for to a the again instead back")
)

// session reads whether somebody is let in.
func (c claim) session() bool {
	switch {
	case c.State == clause.SignedOut, c.State == clause.SignedIn:
		return len(c.Tail) == 0 && c.check(signInPage, action.IsShown, action.Operand{}, c.Negated != (c.State == clause.SignedIn))
	case c.State == clause.Refused && len(c.Subjects) == 1 && act.IsSignIn(c.Subjects[0].Source):
		return c.refusedSignIn()
	}
	all := c.phrases()
	at := slices.IndexFunc(all, func(p clause.Phrase) bool {
		return act.IsSignIn(p.Source) && (p.Noun == clause.Page || p.Noun == clause.Form || p.Noun == clause.Dialog ||
			p.Noun == clause.Thing && (c.Word.Has(askingFor) || c.Verb == clause.Land))
	})
	if at < 0 || len(sentence.Tokenize(all[at].Source.Text(), nil).Without(signInKind)) > 0 || c.Verb == clause.Show &&
		at < len(c.Subjects) {
		return false
	}
	for _, p := range slices.Delete(slices.Clone(all), at, at+1) {
		if !isWholePage(p) {
			return false
		}
	}
	return c.check(signInPage, action.IsShown, action.Operand{}, c.denies(all[at]))
}

var askingFor = words.StemSet("ask prompt")

func isWholePage(p clause.Phrase) bool {
	return p.Bare() && (p.Noun == clause.Page || p.Pronoun && p.Noun == clause.Thing)
}

// denies reports whether the clause says that a thing is not there.
func (c claim) denies(p clause.Phrase) bool {
	return c.Negated != (c.Verb == clause.Vanish || c.State == clause.Hidden) != p.Negated
}

// refusedSignIn reads "sam's next login attempt is refused with …", and makes that attempt if the When has not.
func (c claim) refusedSignIn() bool {
	if c.Negated {
		return false
	}
	if c.Tried == "" {
		user := c.Focus.Name
		if owner := c.Subjects[0].Owner; owner != nil && !owner.Pronoun {
			user = owner.Words.Text()
		}
		account, known := c.SpecFacts.User(user)
		if !known || !act.TrySignIn(c.Walk, action.Line{Verb: action.TrySignIn, Value: action.Literal(account)}) {
			return false
		}
	}
	for _, p := range c.Phrases() {
		if quote, ok := p.Quoted(); !ok || !c.shown(scene.Named(action.Words, quote.Text), false) {
			return c.uncovered(p)
		}
	}
	return c.check(signInPage, action.IsShown, action.Operand{}, false)
}

var urlTests = map[string]action.Test{"contain": action.Contains, words.Stem("include"): action.Contains, "end": action.EndsWith,
	"start": action.StartsWith, "begin": action.StartsWith}

// address reads where the browser is, and with what status.
func (c claim) address() bool {
	all := c.phrases()
	if len(all) == 0 {
		return false
	}
	url := action.Subject{Kind: action.URL}
	last := all[len(all)-1]
	popup := all[0].Noun == clause.Dialog && all[0].Said.Has(words.NewSet("popup pop-up")) && c.Seen() && c.Scene().Dialog == nil &&
		!c.denies(all[0])
	if popup {
		all[0] = clause.Phrase{Noun: clause.Window, Words: sentence.Tokenize("new", nil)}
	}
	if isNewTab(all[0]) || isNewTab(last) {
		return c.inNewTab(all)
	}
	if status, ok := statusIn(all); ok {
		return c.check(action.Subject{Kind: action.PageStatus}, action.Is,
			action.Operand{Text: action.Text(strconv.Itoa(status)), Bare: true}, c.Negated)
	}
	if all[0].Noun == clause.Address && all[0].Bare() && len(all) == 2 && len(last.Words) == 1 && last.Words[0].IsValue() &&
		last.Prep != clause.Under && last.Prep != clause.In && c.State != clause.Listed {
		test := urlTests[c.Word[0].Stem]
		if test == "" {
			test = action.Is
		}
		return c.check(url, test, text(last.Words[0].Text), c.Negated)
	}
	if stays := last.Pronoun && last.Noun == clause.Page && c.Still && !c.Negated || all[0].Noun == clause.Address &&
		c.Verb == clause.Become && c.Negated && len(all) == 1; stays {
		c.Still = true
		here := c.WherePath()
		// `is` passes over a query that the value lacks, such as a form's that was sent.
		return here != "" && c.check(url, action.Is, text(here), false) &&
			(all[0].Noun != clause.Address || strings.Contains(here, "?") || c.check(url, action.Lacks, text("?"), false))
	}
	path, ok := last.Path()
	there := c.Verb == clause.Land || c.Verb == clause.Be && c.State == clause.Stateless ||
		len(all) == 1 && (c.Verb == clause.Appear || c.State == clause.Shown)
	if !ok || !there || slices.ContainsFunc(all[:len(all)-1], func(p clause.Phrase) bool {
		return p.Noun != clause.Page || slices.ContainsFunc(p.Words, clause.IsQuoted) && c.Verb != clause.Land
	}) {
		return false
	}
	if len(all) > 1 && all[len(all)-2].Joined {
		return false
	}
	return c.check(url, action.Is, text(path), c.Negated != last.Negated)
}

var statusWords = words.StemSet("status code http error forbidden not found unauthorized")

// statusIn reads "answers 403", "the page status is 404" and "a 403 page".
func statusIn(all []clause.Phrase) (status int, ok bool) {
	for _, p := range all {
		for _, t := range p.Words {
			if n, isCount := t.Count(); isCount && t.Kind == sentence.Number && n >= 400 && n < 600 && status == 0 {
				status = n
			} else if !t.In(statusWords) && !t.Is("page") {
				return 0, false
			}
		}
		ok = ok || p.Noun == clause.Page || p.Noun == clause.Error || p.Words.Has(words.NewSet("page")) || len(all) == 1
	}
	return status, ok && status > 0
}

func isNewTab(p clause.Phrase) bool {
	return (p.Noun == clause.Tab || p.Noun == clause.Window) && p.Words.Text() == "new" || p.Said.Text() == "popup window"
}

// inNewTab reads what a tab that the action opened shows.
func (c claim) inNewTab(all []clause.Phrase) bool {
	if c.Negated || !c.Do(action.Line{Verb: action.SwitchTab}) {
		return false
	}
	if !isNewTab(all[0]) {
		if all[0].Noun.IsControl() {
			return c.refuse("no check covers where “%s” opens", all[0])
		}
		c.Tail = c.Tail[:max(len(c.Tail)-len(all[len(all)-1].Source)-1, 0)]
		return c.Any(c.address, c.general)
	}
	c.Subjects = []clause.Phrase{{Noun: clause.Page}}
	if path, ok := all[len(all)-1].Path(); ok && len(all) == 2 {
		return c.check(action.Subject{Kind: action.URL}, action.Is, text(path), false)
	}
	if len(c.Tail) == 0 {
		return c.check(action.Subject{Kind: action.URL}, action.IsEmpty, action.Operand{}, true)
	}
	return c.general()
}

// download reads what is said of a downloaded file: its name, and what it holds.
func (c claim) download() bool {
	all := c.phrases()
	at := slices.IndexFunc(all, func(p clause.Phrase) bool { return p.Noun == clause.File })
	if c.State != clause.Downloaded && (at < 0 || !c.Downloaded && !strings.Contains(c.Source.Text(), "download")) {
		return false
	}
	if !c.KeepDownload() {
		return c.Missed("no click of the When gives a file")
	}
	checks := 0
	for i, p := range all {
		holds := c.Verb == clause.Show && i >= len(c.Subjects)
		if c.Verb == clause.Show && !holds && c.Word[0].Text == c.Source[0].Text {
			continue // its name is the clause before's to check
		}
		for _, t := range p.Words {
			kind, test := action.DownloadName, action.Is
			if holds {
				kind, test = action.DownloadText, action.Contains
			}
			switch {
			case t.IsValue() && !holds && strings.HasPrefix(t.Text, "."):
				c.check(action.Subject{Kind: kind}, action.EndsWith, text(t.Text), c.Negated)
				checks++
			case t.IsValue():
				c.check(action.Subject{Kind: kind}, test, text(t.Text), c.Negated)
				checks++
			case t.Is("contains", "containing"):
				holds = true
			case !t.Is("downloaded", "that", "which"):
				return c.uncovered(t.Text)
			}
		}
	}
	return checks > 0 || c.check(action.Subject{Kind: action.DownloadName}, action.IsNotEmpty, action.Operand{}, c.Negated)
}
