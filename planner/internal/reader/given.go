package reader

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/spec"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/act"
	"walkthrough/planner/internal/reader/claim"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/route"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

// given meets a clause that says how things stand: by acting as somebody, by going somewhere, by an
// earlier behavior, by finding the record or by checking the page. It is never assumed in silence.
func (s *step) given(c clause.Clause) bool {
	for _, read := range []func(clause.Clause) bool{s.whoActs, s.whereAt, s.onThePage, s.hasRecords, s.recordLacks, s.recordExists,
		s.onTheSpecsWord} {
		if s.Try(func() bool { return read(c) }) {
			return true
		}
	}
	return false
}

var (
	running = words.StemSet("running up available deployed installed reachable online")
	tool    = words.StemSet("service server api shop tool cli command backend target")
)

func (s *step) whoActs(c clause.Clause) bool {
	phrases := c.Phrases()
	if c.Mood == clause.Mentions || c.Verb == clause.Be && c.State == clause.SignedIn && len(c.Actor) == 0 && len(c.Subjects) > 0 {
		for n := len(c.Source); n > 0; n-- {
			account, known := s.SpecFacts.Account(c.Source[:n], s.Actor)
			if rest := clause.Phrases(c.Source[n:]); known && (len(rest) == 0 || rest[0].Prep == clause.On) {
				s.Actor = account
				return s.Become(account) && (len(rest) == 0 || s.visit(rest))
			}
		}
	}
	switch {
	case len(c.Actor) == 0 && len(c.Subjects) > 0:
		return len(c.Subjects) == 1 && (c.Subjects[0].Noun == clause.Page || c.Subjects[0].Has(tool)) && !c.Negated &&
			c.Source[len(c.Source)-1].In(running)
	case c.State == clause.SignedOut, c.State == clause.SignedIn && (c.Negated || s.Actor == "" && c.Actor.Has(words.NewSet("nobody no"))):
		s.Actor = ""
		return len(phrases) == 0 && s.Become("")
	case c.State != clause.SignedIn:
		return false
	}
	line, ok := act.Attempt(s.Walk, c)
	user, known := s.SpecFacts.User(line.Value.Plain())
	return ok && known && line.Password == "" && s.SignIn(user) || s.Missed("the intake names no such account to sign in as")
}

func (s *step) visit(phrases []clause.Phrase) bool {
	return s.Any(
		func() bool { return act.OpenPath(s.Walk, phrases) },
		func() bool { return act.OpenSignIn(s.Walk, phrases) },
		func() bool { return act.Visit(s.Walk, phrases) },
	)
}

// whereAt reads "is on the user list", "has the order open" and "`/cart` is open".
func (s *step) whereAt(c clause.Clause) bool {
	phrases := c.Phrases()
	switch n := len(c.Tail) - 1; {
	case c.Negated:
		return false
	case c.Mood == clause.Mentions:
		return act.OpenPath(s.Walk, phrases)
	case c.Verb == clause.Show && n > 0 && c.Tail[n].Is("open") && len(c.Subjects) == 0:
		return s.visit(clause.Phrases(c.Tail[:n]))
	case c.Verb == clause.Be && c.State == clause.Stateless && len(phrases) > 0 &&
		(phrases[0].Prep == clause.On || phrases[0].Prep == clause.In):
		return (len(c.Subjects) == 0 || c.Subjects[0].Noun == clause.Page && c.Subjects[0].Bare()) && s.visit(phrases)
	case c.Word.Has(words.StemSet("open load")) && len(c.Subjects) > 0:
		return s.visit(slices.Concat(c.Subjects,
			slices.DeleteFunc(phrases, func(p clause.Phrase) bool { return p.Noun == clause.Page && p.Bare() })))
	}
	return false
}

// fromEarlier reads "the order from B2". That the behavior must pass first is for the plan to say.
func (s *step) fromEarlier(c clause.Clause) bool {
	at := slices.IndexFunc(c.Source, func(t sentence.Token) bool { return t.Kind == sentence.Symbol && sentence.IsID(t.Text) })
	if at < 1 || at != len(c.Source)-1 || !s.SpecFacts.Has(c.Source[at].Text) || !c.Source[at-1].Is("from", "in", "of", "by") {
		return false
	}
	if s.Focus = s.SpecFacts.About[c.Source[at].Text]; s.Focus.Kind == "" && at > 1 {
		s.Focus.Kind = c.Source[1].Text
	}
	if s.Focus.Own = nil; s.Focus.New && s.Focus.Name != "" {
		s.SpecFacts.Made[s.Focus.Name] = c.Source[at].Text
	}
	return true
}

// onThePage checks what the Given says of the page that the step is on, or that it names by its address.
func (s *step) onThePage(c clause.Clause) bool {
	if s.Tab().IsBlank() && c.Checks() {
		s.GoTo(s.Stage.Start(s.Account))
	}
	if s.Tab().IsBlank() && !slices.ContainsFunc(c.Source, sentence.Token.IsPath) || c.Mood == clause.Mentions ||
		c.Word.Has(words.StemSet("exist")) {
		return false
	}
	return claim.Read(s.Walk, c) && len(s.Lines) > 0
}

var free = words.NewSet("free unused")

// recordLacks reads `no group named "X" exists`, and checks that in the list of that kind.
func (s *step) recordLacks(c clause.Clause) bool {
	phrases := slices.DeleteFunc(slices.Concat(c.Subjects, c.Phrases()), func(p clause.Phrase) bool {
		return p.Source[0].Is("there", "yet")
	})
	if len(phrases) != 1 || phrases[0].Negated == c.Negated || c.Verb != clause.Appear && c.Verb != clause.Be ||
		c.State != clause.Stateless || !s.Stage.Sees() {
		return false
	}
	r, named := act.RecordOf(s.Walk, phrases)
	list, listed := route.List(s.Walk, r.Kind)
	if !named || !listed || !walk.SceneOf(list).HasList() || !s.Revisit(list) {
		return false
	}
	s.Add(action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.OnPage, Target: scene.Named(action.Row, r.Name)},
		Test: action.IsNotShown})
	return !s.Orders || s.Revisit(s.Stage.Start(s.Account))
}

var existing = words.StemSet("there exist be already a an the named called titled have test existing one least at")

// recordExists finds the record that a Given names or describes, and checks that it is there.
func (s *step) recordExists(c clause.Clause) bool {
	phrases := slices.Concat(slices.DeleteFunc(slices.Clone(c.Subjects),
		func(p clause.Phrase) bool { return strings.EqualFold(p.Source.Text(), "there") }), c.Phrases())
	if len(phrases) == 0 || c.Negated || c.Source.Has(free) || phrases[0].Negated || !s.Stage.Sees() || len(c.Actor) > 0 &&
		c.Verb != clause.Show {
		return false
	}
	at := slices.IndexFunc(phrases, func(p clause.Phrase) bool { _, quoted := p.Quoted(); return quoted && p.Prep != clause.With })
	if at < 0 {
		at = 0
	}
	r, named := act.RecordOf(s.Walk, phrases[at:])
	if !named || len(phrases[0].Words) > 0 && phrases[0].Words[0].Kind == sentence.Number {
		return c.Mood == clause.Mentions && s.recordLike(phrases)
	}
	rest := slices.DeleteFunc(slices.Clone(c.Source), func(t sentence.Token) bool {
		return t.In(existing) || t.Kind == sentence.Mark || words.Holds(r.Name, t.Text) ||
			words.Covers(words.Stems(r.Kind), words.Stems(t.Text))
	})
	if len(rest) > 0 {
		s.Doubt("that “%s” is there is checked, but not “%s”", r.Name, rest.Text())
	}
	if s.Focus = r; r.New {
		return true
	}
	if s.Orders { // the steps begin on the start page, so the look takes a tab of its own
		look := walk.New(s.Stage, s.SpecFacts, s.Behavior)
		if look.Account = s.Account; !witness(look, r) {
			s.owed[len(s.draft.Clauses)] = r.Name
			return s.Doubt("no list was found to check “%s” in; the steps meet it", r.Name)
		}
		s.Lines, s.Focus = slices.Concat(s.Lines, look.Lines), walk.Record{}
		return s.Tab().IsBlank() || s.Revisit(s.Tab())
	}
	return witness(s.Walk, r)
}

func witness(w *walk.Walk, r walk.Record) bool {
	found, ok := act.Locate(w, r)
	if ok && !found.Row && found.Link.Role == action.Row { // only a menu has it
		return w.GoTo(found.Open()) &&
			w.ExpectText(r.Name)
	}
	if found.Row {
		found.Link = *scene.Named(action.Row, r.Name)
	}
	return ok &&
		w.Add(action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.OnPage, Target: &found.Link}, Test: action.IsShown})
}

// recordLike reads "a pending order" and `an order with the status "Pending"`.
func (s *step) recordLike(phrases []clause.Phrase) bool {
	kind := slices.Concat(phrases[0].Words, phrases[0].Said)
	var column, value sentence.Tokens
	switch {
	case len(phrases) == 2 && len(kind) == 1 && (phrases[1].Prep == clause.With || phrases[1].Prep == clause.In):
		value, column = phrases[1].Name()
	case len(phrases) == 1 && len(kind) == 2:
		value, kind = kind[:1], kind[1:]
	default:
		return false
	}
	list, ok := route.List(s.Walk, kind.Text())
	if !ok {
		return s.Missed("no list of that kind was found")
	}
	row, ok := route.Like(list, column, clause.Spelled(value))
	if !ok {
		return s.Missed("no record at %s is like that", list.Page().Path)
	}
	name := strings.Join(words.Split(kind.Text()+" "+s.Behavior), "_")
	ok = s.Revisit(list) && s.Do(action.Line{Verb: action.Find, Target: row, As: name})
	s.Focus = walk.Record{Kind: kind.Text(), Ref: name, List: s.Tab()}
	return ok && s.RestsOn("the list at %s", list.Page().Path)
}

var rights = words.StemSet("role permission rights privilege access admin administrator account credentials password")

// onTheSpecsWord proposes to believe what is said of an account, where no page would show it and the spec's own introduction bears it out.
func (s *step) onTheSpecsWord(c clause.Clause) bool {
	said := slices.DeleteFunc(slices.Clone(c.Tail), sentence.IsGrammar)
	introduced := slices.ContainsFunc(s.SpecFacts.Prose, func(prose sentence.Tokens) bool {
		return slices.ContainsFunc(prose, func(t sentence.Token) bool { return strings.EqualFold(t.Text, s.Actor) }) &&
			words.Shared(words.Stems(prose.Text()), words.Stems(said.Text())) > 0
	})
	counts := slices.ContainsFunc(c.Tail, func(t sentence.Token) bool { _, isCount := t.Count(); return isCount })
	if s.Orders {
		return s.Doubt("it is taken on the case's word, and not checked")
	}
	if len(c.Subjects) > 0 || c.Mood != clause.Says || counts || !introduced && !c.Tail.Has(rights) {
		return false
	}
	if name, _ := (clause.Phrase{Words: c.Tail, Definite: true}).Name(); len(name) > 0 && c.Tail[len(c.Tail)-1].Kind == sentence.Word &&
		!c.Tail[len(c.Tail)-1].Proper {
		s.Focus = walk.Record{Name: slices.DeleteFunc(slices.Clone(name), func(t sentence.Token) bool { return !t.Proper }).Text(),
			Kind: c.Tail[len(c.Tail)-1].Text}
	}
	return s.Doubt("it is taken on the spec's word, and not checked")
}

func asksAbout(thens []spec.Sentence) bool {
	return len(thens) > 0 && sentence.Tokenize(thens[0].Text, nil).Has(words.StemSet("ask confirm confirmation sure dialog prompt"))
}
