package surfaces

import (
	"context"
	"net/url"
	"path/filepath"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/account"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/miss"
	browser "walkthrough/surfaces/internal/pending"
)

var signInShown = action.Line{Verb: action.Check, Subject: action.Subject{Kind: action.SignInPage}, Test: action.IsShown}

func (s *Session) terms() browser.Terms {
	meant := slices.ContainsFunc(s.checks, func(check action.Line) bool {
		kind := check.Subject.Kind
		return kind == action.PageStatus && !check.Test.Negative() || kind == action.SignInPage && check.Test == action.IsShown ||
			kind == action.URL && !check.Test.Negative() && api.IsSignInPath(check.Want.Text.Plain())
	})
	return browser.Terms{Patience: s.patience, Values: s.lookup, ErrorPageMeant: meant}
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
	done, err := s.acting.tab.Do(ctx, line, s.terms())
	for name, value := range done.Captured {
		s.captured[name] = value
	}
	return seen{note: done.Note}, s.acting.explain(ctx, err)
}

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
	if st.mayRenew() && !api.IsSignInPath(to.Path) && s.guard.Reads(s.target.fence, "GET", to, nil, nil) && st.asksSignIn(ctx) {
		if err := st.renew(ctx, account.Attempt{Need: account.ForPages, Hint: to}); err != nil {
			return seen{}, err
		}
		s.guard.Forgive()
		found, err = s.load(ctx, to)
	}
	st.met, st.opened = st.met || err == nil, to
	return found, err
}

func (s *Session) load(ctx context.Context, to *url.URL) (seen, error) {
	s.guard.SetActing(false)
	s.guard.Turned()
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

// asksSignIn reports whether the tab shows a sign-in page, or was on its way to an identity host.
func (st *seat) asksSignIn(ctx context.Context) bool {
	if st.tab.lane.Sighted().ToIdentity {
		return true
	}
	saw, err := st.tab.Peek(ctx, signInShown, st.step.terms())
	return err == nil && saw.Found > 0
}

// explain turns a miss on a sign-in page into what it is, if the account should have been past that page.
func (st *seat) explain(ctx context.Context, err error) error {
	if outcome := outcomeOf(err); outcome != result.Mismatch && outcome != result.Missing || st.account == nil || st.switched() {
		return err
	}
	proven := st.session.Facts().Proven
	if proven && (st.fresh || st.step.Wrote()) || st.step.terms().ErrorPageMeant || !st.asksSignIn(ctx) {
		return err
	}
	if at, _ := url.Parse(st.tab.URL()); at != nil && st.opened != nil && st.opened.Path == at.Path && api.IsSignInPath(at.Path) {
		return err
	}
	if method := st.session.Method; !st.fresh && (method == account.ByForm || method == account.Saved) {
		st.account.End(st.session, true)
		return miss.Environment("the session of %s has ended; the next attempt signs in again (%v)", st.account.User, err)
	}
	if proven {
		return err
	}
	return st.unproven("the page")
}

func (s *Session) checkPage(ctx context.Context, check action.Line, now bool) (seen, error) {
	if err := s.onPage(ctx); err != nil {
		return seen{}, err
	}
	st := s.acting
	holds := func(saw action.Observation) bool { return judge.Holds(check, saw) }
	if check.Subject.Kind == action.URL && (check.Test == action.Is || check.Test == action.IsNot || check.Test == action.StartsWith) {
		check.Want.Text = s.asPageURL(check.Want.Text)
	}
	var saw browser.Seen
	var err error
	if now {
		saw, err = st.tab.Peek(ctx, check, s.terms())
		saw.Held = holds(saw.Observation)
	} else {
		saw, err = st.tab.Check(ctx, check, holds, s.terms())
	}
	if err != nil {
		return seen{}, err
	}
	found := seen{note: saw.Note, saw: &saw.Observation}
	if found.note == "" {
		found.note = describe(check.Subject, saw.Observation)
	}
	switch {
	case saw.Held:
		return found, nil
	case now:
		return found, miss.New(result.Mismatch, "%s", found.note)
	}
	return found, st.explain(ctx, miss.New(result.Mismatch, "%s", found.note))
}

// asPageURL spells an expected address as the browser reports it: with the Base URL's prefix, and without its origin.
func (s *Session) asPageURL(want action.Text) action.Text {
	u, err := s.target.config.Intake.Resolve(want.Plain())
	if err != nil || u.Host != s.target.config.Intake.BaseURL.Host {
		return want
	}
	u.Scheme, u.Host = "", ""
	return action.Literal(u.String())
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
	for _, form := range page.Forms {
		for _, field := range form.Values {
			s.target.fence.Collect(field[0], field[1])
		}
	}
	maskAll(&page, mask)
	return page, nil
}
