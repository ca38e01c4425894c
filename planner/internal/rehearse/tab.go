package rehearse

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
)

// Move is a line of the plan, and what the stage does for it.
type Move struct {
	Do action.Line
	// StandIn is done in place of Do, where Do names something that only the run will make.
	StandIn *action.Line
	// On is an earlier tab on which the stage does the line, where it cannot see the run's page and takes it to be like that one.
	On *Tab
	// Unseen marks a line that the stage must not or cannot do.
	Unseen bool
}

// Tab is the state of an account's browser tab after some moves. It is a value
// in a tree: a move gives a new Tab, and nothing is loaded until View asks.
type Tab struct {
	stage    *Stage
	account  string
	parent   *Tab // nil for a blank tab
	move     Move
	children map[string]*Tab

	view      *View
	live      *View      // what the stage itself saw, which is view unless that is recalled
	kept      *Tab       // what Keep gave
	pageState *pageState // set with view: where the browser is, or last was
	consent   *Consent   // the bar that was dismissed for the move
	// diverged means that the run will have done something by now that the stage has not.
	diverged bool
}

// Blank is an account's tab before any page is opened. A visitor's account is "".
func (s *Stage) Blank(account string) *Tab {
	if s.blanks[account] == nil {
		s.blanks[account] = &Tab{stage: s, account: account}
	}
	return s.blanks[account]
}

// StartAt makes a page the start page, in place of the intake's.
func (s *Stage) StartAt(path string) { s.start = action.Literal(path) }

// SignInAt names the sign-in page, for a target whose start page does not lead to it.
func (s *Stage) SignInAt(path string) { s.door = action.Literal(path) }

// Start is an account's tab on the start page. Where that offers a sign-in to
// everybody, or turns the account away, an account starts on the page that its sign-in led to.
func (s *Stage) Start(account string) *Tab {
	start := s.Blank(account).Open(s.start)
	if account != "" && s.browser && s.door != "" && start.Page().Path != "" && start.Landing() == "" {
		if door := s.Blank(account).Open(s.door); door.Landing() != "" {
			s.start = action.Literal(door.Landing())
			return s.Blank(account).Open(s.start)
		}
	}
	if account != "" && s.browser && (start.Page().SignIn || isDenial(start.Page())) && start.pageState.step.landing != "" {
		landing := s.Blank(account).Open(action.Literal(start.pageState.step.landing))
		if landing.view == nil {
			s.unseat(account) // a sign-in page may end the session of whoever opens it
		}
		return landing
	}
	return start
}

var denial = regexp.MustCompile(`(?i)\b(?:access|permission) denied\b|\bforbidden\b|\bnot (?:authori[sz]ed|permitted|allowed)\b`)

// isDenial reports whether a page only says that the account may not see it.
func isDenial(page *outline.Page) bool {
	return page.Status == http.StatusForbidden || len(page.Text) < 400 && denial.MatchString(page.Text)
}

// Landing gives the address that a sign-in led to while the page was opened, or "".
func (t *Tab) Landing() string {
	if t.Page().Path == "" {
		return ""
	}
	return t.pageState.step.landing
}

// IsBlank reports whether no page has been opened.
func (t *Tab) IsBlank() bool { return t.parent == nil }

// After is the tab after one more move. A check is no move, and gives the same tab.
func (t *Tab) After(m Move) *Tab {
	if m.Do.Verb == action.Check || m.Do.Verb == action.Remember {
		return t
	}
	if t.IsBlank() && m.Do.Verb != action.Open {
		t = t.stage.Start(t.account)
	}
	key := fmt.Sprintf("%d %t %s %p", t.stage.epoch, m.Unseen, m.Do, m.On)
	if m.StandIn != nil {
		key += m.StandIn.String()
	}
	if t.children == nil {
		t.children = map[string]*Tab{}
	}
	if t.children[key] == nil {
		t.children[key] = &Tab{stage: t.stage, account: t.account, parent: t, move: m}
	}
	return t.children[key]
}

// Open is the tab after opening a path.
func (t *Tab) Open(path action.Text) *Tab {
	return t.After(Move{Do: action.Line{Verb: action.Open, Value: path}})
}

// Parent is the tab before the last move. A blank tab, which has had none, is its own.
func (t *Tab) Parent() *Tab { return cmp.Or(t.parent, t) }

// Last is the move that led here.
func (t *Tab) Last() Move { return t.move }

// Since lists the tabs that lead from an earlier one to this, or else from the last `open`.
func (t *Tab) Since(earlier *Tab) []*Tab {
	var path []*Tab
	for ; t != earlier && !t.IsBlank(); t = t.parent {
		path = append(path, t)
	}
	for i, step := range path {
		if t != earlier && step.move.Do.Verb == action.Open {
			path = path[:i+1]
			break
		}
	}
	slices.Reverse(path)
	return path
}

// As is the tab that another account gets by the same moves.
func (t *Tab) As(account string) *Tab {
	other := t.stage.Blank(account)
	for _, step := range t.Since(nil) {
		other = other.After(step.move)
	}
	return other
}

// StoodIn reports whether the stage sees another record than the run will.
func (t *Tab) StoodIn() bool {
	return slices.ContainsFunc(t.Since(nil), func(step *Tab) bool {
		return step.move.StandIn != nil || step.move.Do.Verb == action.Find
	})
}

// Page is what the tab shows; it is empty if the stage is blind there.
func (t *Tab) Page() *outline.Page {
	if view := t.View(); !view.Blind {
		return &view.Page
	}
	return &outline.Page{}
}
