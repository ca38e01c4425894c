package walk

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/actors"
	"walkthrough/planner/internal/sentence"
)

// SpecFacts is what a spec says beside its behaviors, and what holds across them.
type SpecFacts struct {
	*actors.Directory
	Prose []sentence.Tokens // the sentences of the preamble, and the Vocabulary's terms with their meanings
	// About holds the record that each behavior dealt with, and Made the behavior that makes a record, by its name.
	About map[string]Record
	Made  map[string]string
	// Passwords are those of the users that behaviors make.
	Passwords map[string]action.Text

	ids        words.Set
	vocabulary []spec.Term
	quoted     words.Set // what the behaviors put in quotes
	// begun holds the words with which quoted texts begin, each with the texts that have no others.
	begun   map[string][]string
	fragile []string // the records whose state, such as unread, a Given relies on
}

var unopened = words.NewSet("unread unopened unseen unviewed")

// NewSpecFacts reads a spec.
func NewSpecFacts(s *spec.Spec, people *actors.Directory) *SpecFacts {
	l := &SpecFacts{Directory: people, About: map[string]Record{}, Made: map[string]string{}, Passwords: map[string]action.Text{},
		vocabulary: s.Vocabulary, quoted: words.Set{}, ids: words.Set{}}
	l.begun = map[string][]string{}
	for tokens := sentence.Tokenize(s.Preamble, nil); len(tokens) > 0; {
		end := slices.IndexFunc(tokens, func(t sentence.Token) bool { return t.Is(".") }) + 1
		if end == 0 {
			end = len(tokens)
		}
		l.Prose, tokens = append(l.Prose, tokens[:end]), tokens[end:]
	}
	for _, term := range s.Vocabulary {
		l.Prose = append(l.Prose, sentence.Tokenize(term.Term+" is "+term.Meaning, nil))
	}
	for _, b := range s.Planned() {
		l.ids[b.ID] = true
		for _, said := range b.InOrder() {
			tokens := sentence.Tokenize(said.Text, nil)
			for _, t := range tokens {
				if t.Kind == sentence.Quote && said.Part != spec.Then && !l.quoted[t.Text] {
					l.quote(t.Text)
				}
				if t.Kind == sentence.Quote && said.Part == spec.Given && tokens.Has(unopened) {
					l.fragile = append(l.fragile, t.Text)
				}
			}
		}
	}
	return l
}

func (l *SpecFacts) quote(text string) {
	key := ""
	for _, word := range words.Split(text) {
		if key += word + " "; l.begun[key] == nil {
			l.begun[key] = []string{}
		}
	}
	l.quoted[text], l.begun[key] = true, append(l.begun[key], text)
}

// Bearing gives what the behaviors' words say that matters to one that says so much:
// the quoted texts and the ids that are among its words, and the records that must stay unopened.
func (l *SpecFacts) Bearing(said string) []string {
	bearing, all := slices.Concat(l.fragile, l.begun[""]), words.Split(said)
	for _, id := range words.Symbols(said) {
		if l.ids[id] {
			bearing = append(bearing, "#"+id)
		}
	}
	for from := range all {
		key := ""
		for _, word := range all[from:] {
			if key += word + " "; l.begun[key] == nil {
				break
			}
			bearing = append(bearing, l.begun[key]...)
		}
	}
	slices.Sort(bearing)
	return slices.Compact(bearing)
}

var afresh = regexp.MustCompile(`(?i)\b(fresh|new|clean) (sign.?in|log.?in|session|browser)\b`)

// StartsAfresh reports whether the spec says that each behavior begins with a session of its own.
func (l *SpecFacts) StartsAfresh() bool {
	return slices.ContainsFunc(l.Prose, func(said sentence.Tokens) bool { return afresh.MatchString(said.String()) })
}

var starting = regexp.MustCompile(
	`(?i)\b(?:each|every|all|unless|cases?|tests?|scenarios?)\b.*\b(?:start|begin)s? (?:\S+ ){0,8}(?:on|at|from|in) `)

// StartPage gives the address at which the spec says that each behavior begins.
func (l *SpecFacts) StartPage() (string, bool) {
	for _, said := range l.Prose {
		paths := slices.DeleteFunc(slices.Clone(said), func(t sentence.Token) bool { return !t.IsPath() || t.Text[0] != '/' })
		if before, _, _ := strings.Cut(said.String(), "/"); len(paths) == 1 && starting.MatchString(before) {
			return paths[0].Text, true
		}
	}
	return "", false
}

var startsOn = regexp.MustCompile(`(?i)\b(?:start|begin|land)s? (?:\S+ ){0,8}?(?:on|at|in) the "?(\pL+)\b([^.;]*)`)

// StartName gives what the spec calls the page on which each behavior begins, and any path that it spells without slashes.
func (l *SpecFacts) StartName() (name string, slugs []string) {
	for _, said := range l.Prose {
		if m := startsOn.FindStringSubmatch(said.String()); m != nil {
			return m[1], slices.DeleteFunc(strings.Fields(m[2]), func(word string) bool { return !slug.MatchString(word) })
		}
	}
	return "", nil
}

var slug = regexp.MustCompile(`^[a-z]+(?:[-_][a-z]+)+$`)

var signingIn = regexp.MustCompile(
	"(?i)\\b(?:log|sign)[ -]?(?:in|on)(?: page| form| screen| as \\S+)? (?:at|is at|is|via|on):? `?(/[^\\s`,;)]*[^\\s`,;).])")

// SignInPage gives the address at which the spec says to sign in.
func (l *SpecFacts) SignInPage() (string, bool) {
	for _, said := range l.Prose {
		if m := signingIn.FindStringSubmatch(said.String()); m != nil {
			return m[1], true
		}
	}
	return "", false
}

var addressRule = regexp.MustCompile(`^[<{]\w+[>}]@([\w.-]+\w)$`)

// Address finds a user's mail address, spelled out or given by a rule such as <name>@example.test.
func (l *SpecFacts) Address(user string) (string, bool) {
	for _, t := range slices.Concat(l.Prose...) {
		if rule := addressRule.FindStringSubmatch(t.Text); rule != nil {
			return user + "@" + rule[1], true
		} else if strings.HasPrefix(t.Text, user+"@") {
			return t.Text, true
		}
	}
	return user, strings.Contains(user, "@")
}

// Has reports whether the spec has a behavior of that id.
func (l *SpecFacts) Has(id string) bool { return l.ids[id] }

var refusing = words.StemSet("try attempt refuse reject error invalid fail cannot")

// SpeaksOfRefusal reports whether a sentence expects that what is done may come to nothing.
func SpeaksOfRefusal(text string) bool { return sentence.Tokenize(text, nil).Has(refusing) }

// Names reports whether some Given or When quotes the text.
func (l *SpecFacts) Names(text string) bool { return l.quoted[text] }

// Spoils reports whether doing a line could use up what a Given relies on, as opening an unread message does.
func (l *SpecFacts) Spoils(line action.Line) bool {
	return (line.Verb == action.Click || line.Verb == action.DoubleClick) && slices.ContainsFunc(l.fragile, func(name string) bool {
		return words.Holds(line.String(), name)
	})
}

// Label gives the one quoted text by which the Vocabulary explains a term.
func (l *SpecFacts) Label(term string) (sentence.Token, bool) {
	for _, t := range l.vocabulary {
		labels := slices.DeleteFunc(sentence.Tokenize(t.Meaning, nil), func(t sentence.Token) bool { return t.Kind != sentence.Quote })
		if words.Same(t.Term, term) && len(labels) == 1 {
			return labels[0], true
		}
	}
	return sentence.Token{}, false
}

// Path gives the path at which the Vocabulary or the preamble says that a thing is.
func (l *SpecFacts) Path(thing string) (string, bool) {
	for _, said := range l.Prose {
		verb := slices.IndexFunc(said, func(t sentence.Token) bool { return t.Stem == "be" || t.Is("lives", "live") })
		paths := slices.DeleteFunc(slices.Clone(said), func(t sentence.Token) bool {
			return !t.IsPath() || !strings.HasPrefix(t.Text, "/")
		})
		if verb > 0 && len(paths) == 1 && words.Same(said[:verb].Text(), thing) {
			return paths[0].Text, true
		}
	}
	return "", false
}
