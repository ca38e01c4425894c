package surfaces

import (
	"context"
	"net/url"
	"path/filepath"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/internal/secret"
	"walkthrough/internal/words"
	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/browser"
	"walkthrough/surfaces/internal/fence"
	"walkthrough/surfaces/internal/miss"
)

var signInShown = action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.SignInPage}, Test: action.IsShown}

func (s *Session) terms() browser.Terms {
	return browser.Terms{Patience: s.patience, Values: s.lookup}
}

// browse makes sure that the seat is signed in and has its tab.
func (st *seat) browse(ctx context.Context) error {
	if err := st.enter(ctx, account.ForPages); err != nil {
		return err
	}
	if st.tab == nil {
		if err := st.openTab(ctx); err != nil {
			return err
		}
		if err := st.equip(ctx); err != nil {
			return err
		}
	}
	return st.arm(ctx)
}

// arm has the tab watch for what must not show.
func (st *seat) arm(ctx context.Context) error {
	checks := st.watched
	if st.watched = nil; len(checks) == 0 {
		return nil
	}
	return st.tab.Watch(ctx, checks, st.step.terms())
}

// onPage opens the start page, or the one that a sign-in of the step's own led to, if the tab is still blank.
func (s *Session) onPage(ctx context.Context) error {
	st := s.acting
	if st.tab != nil && !st.tab.Blank() {
		return st.browse(ctx)
	}
	// What is on a page that the step only starts from was there before the action.
	watched := st.watched
	st.watched = nil
	if err := st.browse(ctx); err != nil {
		return err
	}
	first := s.target.start
	if st.private && st.session.Landing != nil {
		first = st.session.Landing
	}
	if st.tab.Blank() {
		if _, err := s.open(ctx, first); err != nil {
			return err
		}
	}
	st.watched = watched
	return st.arm(ctx)
}

// act does a browser action.
func (s *Session) act(ctx context.Context, line action.Line) (seen, error) {
	if line.Verb == action.Open {
		to, err := s.target.config.Intake.Resolve(line.Value.Plain())
		if err != nil {
			return seen{}, miss.Unclear("%v", err)
		}
		return s.open(ctx, to)
	}
	if err := s.onPage(ctx); err != nil {
		return seen{}, err
	}
	if line.IfShown && line.Target != nil {
		if shown, err := s.shows(ctx, line.Target); err != nil || !shown {
			return seen{note: "passed over: it is not shown"}, err
		}
	}
	if line.Verb == action.Upload {
		file, err := s.uploadPath(line.Value.Plain())
		if err != nil {
			return seen{}, err
		}
		line.Value = action.Literal(file)
	}
	if line.MayWrite() || line.Verb == action.Reload {
		s.guard.SetActing(line.MayWrite())
	}
	if line.MayWrite() && (line.Verb != action.Click || line.Target.Role != action.Link ||
		words.LooksLikeAction(line.Target.Name.Plain())) {
		s.guard.Operate()
	}
	s.acting.expectSignIn(ctx, line)
	done, err := s.acting.tab.Do(ctx, line, s.terms())
	for name, value := range done.Captured {
		s.captured[name] = value
	}
	if done.Altered != "" && err == nil {
		if done.Note = done.Altered; s.guard.Hold() == HoldNothing && !slices.ContainsFunc(s.checks, judgesEntry) {
			err = miss.New(result.Obstructed, "%s; if that is meant, check the field's value", done.Altered)
		}
	}
	return seen{note: done.Note}, err
}

// shows reports whether a target is on the page once that has come to rest.
func (s *Session) shows(ctx context.Context, target *action.Target) (bool, error) {
	tab := s.acting.tab
	if err := tab.Settle(ctx, s.patience); err != nil {
		return false, err
	}
	saw, err := tab.Peek(ctx, target.Check(action.IsShown), s.terms())
	return saw.Found > 0, err
}

// judgesEntry reports whether a check is about what a field made of its value.
func judgesEntry(check action.Line) bool { return check.Subject.Kind == action.ValueOf }

func (s *Session) uploadPath(name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", miss.Unclear("%s is outside the walkthrough's folder; put the file to upload beside the plan", name)
	}
	return filepath.Abs(filepath.Join(s.target.config.Intake.Dir, name))
}

// open loads a page, and signs in again if the shared session proves to be over.
func (s *Session) open(ctx context.Context, to *url.URL) (seen, error) {
	st := s.acting
	if err := st.browse(ctx); err != nil {
		return seen{}, err
	}
	found, err := s.load(ctx, to)
	unbrowsed := st.session.Facts().Unbrowsed && !st.switched()
	// A sign-in page is shown to anybody, unless no way in has been found so far.
	anybodys := fence.IsSignInPage(to) && st.session.Method != account.Guess
	if (st.mayRenew() || unbrowsed) && !anybodys && s.guard.Reads(s.target.fence, "GET", to, nil, nil) && st.asksSignIn(ctx) {
		if err := st.renew(ctx, account.Attempt{Need: account.ForPages, Hint: to, InBrowser: unbrowsed}); err != nil {
			return seen{}, err
		}
		s.guard.Forgive()
		found, err = s.load(ctx, to)
	}
	if err == nil && !fence.IsSignInPage(to) {
		st.session.Learn(func(facts *account.Facts) { facts.Unbrowsed = false })
	}
	st.met, st.atSignIn = st.met || err == nil, fence.IsSignInPage(to)
	return found, err
}

func (s *Session) load(ctx context.Context, to *url.URL) (seen, error) {
	s.guard.SetActing(false)
	_ = s.guard.Turned() // one that was stopped earlier is not this line's
	done, err := s.acting.tab.Do(ctx, action.Line{Verb: action.Open, Value: action.Literal(to.String())}, s.terms())
	switch refusal := s.guard.Turned(); {
	case refusal == nil || err == nil && !s.acting.tab.Blank() && refusal.URL != to.String():
		return seen{note: done.Note}, err
	case refusal.Held:
		return seen{note: refusal.Error()}, nil
	default:
		return seen{}, refusal
	}
}

// Outline describes the page once it has settled. On a blank tab that is the start page.
func (s *Session) Outline(ctx context.Context) (outline.Page, error) {
	mask := s.target.config.Vault.MaskPage
	err := s.onPage(ctx)
	var page outline.Page
	if err == nil {
		page, err = s.acting.tab.Outline(ctx)
	}
	if err != nil {
		return outline.Page{}, miss.New(outcomeOf(err), "%s", mask(err.Error()))
	}
	page.Consent = s.acting.tab.Consent(ctx)
	for _, form := range page.Forms {
		for _, field := range form.Values {
			s.target.fence.Collect(field[0], field[1])
		}
	}
	s.acting.tab.LearnSecrets(ctx, s.target.config.Vault)
	secret.LearnAll(&page, s.target.config.Vault)
	secret.MaskAll(&page, s.target.config.Vault.Fields())
	return page, nil
}
