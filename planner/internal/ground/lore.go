package ground

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/spec"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// lore is what a spec says beside its behaviors, and across them.
type lore struct {
	known      words.Set // every stem in the spec
	names      words.Set // lower-case words that it quotes as the name of a record
	text       string
	prose      []sentence.Tokens // the preamble and the Vocabulary's meanings
	vocabulary []spec.Term
	fragile    []string // records whose state, such as unread, a Given relies on
	landmarks  []landmark
	anyFragile bool
	passwords  map[string]action.Text // of the users that behaviors make
}

var (
	fragileState = words.NewSet("unread unopened unseen unviewed")
	namingWords  = words.NewSet("named called user username account")
)

func newLore(s *spec.Spec) *lore {
	l := &lore{passwords: map[string]action.Text{}, known: words.Set{}, names: words.Set{}, vocabulary: s.Vocabulary, prose: splitSentences(s.Preamble)}
	texts := []string{s.Title, s.Preamble}
	for _, term := range s.Vocabulary {
		texts = append(texts, term.Term, term.Meaning)
		l.prose = append(l.prose, sentence.Tokenize(term.Term+" : "+term.Meaning, nil))
	}
	for _, b := range s.Behaviors {
		for i, said := range slices.Concat(b.Given, b.When, b.Then) {
			texts = append(texts, said.Text)
			l.study(sentence.Tokenize(said.Text, nil), i < len(b.Given))
		}
	}
	l.text = strings.Join(texts, "\n")
	for _, stem := range words.Stems(l.text) {
		l.known[stem] = true
	}
	return l
}

func (l *lore) study(tokens sentence.Tokens, isGiven bool) {
	fragile := isGiven && tokens.Has(fragileState)
	l.anyFragile = l.anyFragile || fragile
	for i, t := range tokens {
		if t.IsValue() && fragile {
			l.fragile = append(l.fragile, t.Text)
		}
		if t.Kind == sentence.Quote && i > 0 && tokens[i-1].In(namingWords) && !shapes().vocabulary[words.Stem(t.Text)] {
			l.names[t.Text] = true
		}
	}
}

func splitSentences(prose string) []sentence.Tokens {
	var all []sentence.Tokens
	tokens := sentence.Tokenize(prose, nil)
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is(".", ";") }) + 1
		if end == 0 {
			end = len(tokens)
		}
		all, tokens = append(all, tokens[:min(end, mostTokens)]), tokens[end:]
	}
	return all
}

// meaning gives what the Vocabulary says a term is.
func (l *lore) meaning(term string) sentence.Tokens {
	for _, t := range l.vocabulary {
		if words.Same(t.Term, term) {
			return sentence.Tokenize(t.Meaning, nil)
		}
	}
	return nil
}

// label gives the one quoted text by which the Vocabulary explains a term.
func (l *lore) label(term string) (string, bool) {
	labels := slices.DeleteFunc(l.meaning(term), func(t sentence.Token) bool { return t.Kind != sentence.Quote })
	if len(labels) != 1 {
		return "", false
	}
	return labels[0].Text, true
}

// path gives the one path at which the Vocabulary or the preamble says a thing is.
func (l *lore) path(thing string) (action.Text, bool) {
	if paths := slices.DeleteFunc(l.meaning(thing), func(t sentence.Token) bool { return !t.IsPath() }); len(paths) == 1 {
		return literal(paths[0]), true
	}
	for _, said := range l.prose {
		if m := whereabouts.Match(said); m != nil && words.Same(m.Text("noun"), thing) {
			return literal(m["path"][0]), true
		}
	}
	return "", false
}

var whereabouts = grammar.Compile("<noun> (be|live|be found|be served) (at|under|on) <path> [<any>]")

// catcher finds the URL that the spec gives for reading mail, or webhooks. The words nearest before it decide.
func (l *lore) catcher(topic, other words.Set) (action.Text, bool) {
	for _, said := range l.prose {
		onTopic := false
		for _, t := range said {
			switch {
			case t.IsPath() && onTopic && strings.HasPrefix(t.Text, "http"):
				return literal(t), true
			case t.In(topic), t.In(other):
				onTopic = t.In(topic)
			}
		}
	}
	return "", false
}

var addressRule = regexp.MustCompile(`[<{]\w+[>}]@([\w.-]+\w)`)

// address finds a user's mail address, spelled out or given by a rule such as <name>@example.test.
func (l *lore) address(user string) (string, bool) {
	if strings.Contains(user, "@") {
		return user, true
	}
	if own := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(user) + `@[\w.-]+\w`).FindString(l.text); own != "" {
		return own, true
	}
	if rule := addressRule.FindStringSubmatch(l.text); rule != nil {
		return user + "@" + rule[1], true
	}
	return "", false
}

// spoils reports whether doing a line could change the state that a Given relies on.
func (d *draft) spoils(line action.Line) bool {
	if !d.lore.anyFragile || line.Verb != action.Click && line.Verb != action.Open {
		return false
	}
	written := line.String()
	if slices.ContainsFunc(d.lore.fragile, func(name string) bool { return words.Holds(written, name) }) {
		return true
	}
	return d.part != given && len(d.lore.fragile) == 0 && sentence.Tokenize(joined(d.behavior.Given), nil).Has(fragileState)
}

// opens reports whether the spec itself has a record opened, and relies on no state of it.
func (l *lore) opens(name string) bool {
	return !slices.Contains(l.fragile, name) && strings.Contains(l.text, quoted(name)+" is open")
}
