// Package walk is a step in the making: where it stands on the target, what it
// remembers, and the lines and doubts of the clause that is being read.
package walk

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/plan"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/rehearse"
	"walkthrough/planner/internal/seam"
)

// Walk is copied to try a reading and put back if that fails, so its slices and maps are never changed in place.
type Walk struct {
	Stage    *rehearse.Stage
	Behavior string // its id
	Account  string // "" is a visitor
	Memory
	Notes

	SpecFacts *SpecFacts
	Miss      *Miss
	Targets   map[action.Text]action.Target // the task's
	tabs      map[string]*rehearse.Tab
}

// Notes are what has been made of the current clause.
type Notes struct {
	Lines    []seam.Line
	Doubts   []string
	Rests    []string
	Change   bool // it claims a change
	Fleeting bool // it checks a message, which another page would no longer show
	Spent    bool // one check stands for all the things that it lists
	// Before holds the lines that must be done before the When, and Download asks that the When's last click keep its file.
	Before    []action.Line
	Downloads bool
}

// Miss is why the current clause has no reading. It outlives the attempts that fail.
type Miss struct {
	Why     string
	Choices []outline.Control // those that fit alike
	Final   bool              // the clause was understood, and a looser reading would only hide that
}

// New starts a step.
func New(stage *rehearse.Stage, facts *SpecFacts, behavior string) *Walk {
	account := facts.Test
	return &Walk{Behavior: behavior, Stage: stage, Account: account, SpecFacts: facts, Miss: &Miss{}, tabs: map[string]*rehearse.Tab{},
		Memory: newMemory(account)}
}

// Try keeps what f does only if it succeeds.
func (w *Walk) Try(f func() bool) bool {
	saved := *w
	if f() {
		return true
	}
	*w = saved
	return false
}

// Any tries each reading in turn.
func (w *Walk) Any(readings ...func() bool) bool { return slices.ContainsFunc(readings, w.Try) }

// ExpectText adds a check that the page shows a text.
func (w *Walk) ExpectText(text string) bool {
	shown := action.Subject{Kind: action.OnPage, Target: scene.Named(action.Words, text)}
	return w.Add(action.Line{Verb: action.Check, Subject: shown, Test: action.IsShown})
}

// Missed declines a reading and notes why, in case no other works.
func (w *Walk) Missed(format string, args ...any) bool {
	if w.Miss.Why == "" {
		w.Miss.Why = fmt.Sprintf(format, args...)
	}
	return false
}

// Doubt makes the clause a proposal.
func (w *Walk) Doubt(format string, args ...any) bool {
	if text := fmt.Sprintf(format, args...); !slices.Contains(w.Doubts, text) {
		w.Doubts = append(slices.Clip(w.Doubts), text)
	}
	return true
}

// RestsOn notes what was seen on the target.
func (w *Walk) RestsOn(format string, args ...any) bool {
	w.Rests = append(slices.Clip(w.Rests), fmt.Sprintf(format, args...))
	return true
}

// Tab is the acting account's.
func (w *Walk) Tab() *rehearse.Tab {
	if tab := w.tabs[w.Account]; tab != nil {
		return tab
	}
	return w.Stage.Blank(w.Account)
}

func (w *Walk) setTab(account string, tab *rehearse.Tab) {
	w.tabs = maps.Clone(w.tabs)
	w.tabs[account] = tab
}

// Blind reports whether the page that the run will be on cannot be seen.
func (w *Walk) Blind() bool { return w.Tab().View().Blind }

// Seen reports whether the run will see just what the stage does.
func (w *Walk) Seen() bool { return !w.Blind() && !w.Tab().View().Behind }

// Scene is the page in sight. It is empty where the stage is blind.
func (w *Walk) Scene() *scene.Scene { return SceneOf(w.Tab()) }

// SceneOf is the page of a tab, and what its last move brought up.
func SceneOf(tab *rehearse.Tab) *scene.Scene {
	var before *outline.Page
	if on := tab.Last().On; on != nil {
		before = on.Page()
	} else if !tab.IsBlank() && tab.Last().Do.Verb != action.Open && !tab.Parent().IsBlank() {
		before = tab.Parent().Page()
	}
	return scene.New(tab.Page(), before)
}

// Whereabouts names the page for a message.
func (w *Walk) Whereabouts() string {
	if path := w.Tab().Page().Path; path != "" {
		return path
	}
	return "a page that planning cannot see"
}

// Add appends lines that leave the page as it is.
func (w *Walk) Add(lines ...action.Line) bool {
	for _, line := range lines {
		added := seam.Line{Do: w.aim(line), Account: w.Account}
		if line.Surface() == string(plan.Browser) {
			added.Tab = w.Tab()
		}
		w.Lines = append(slices.Clip(w.Lines), added)
	}
	return true
}

// Do appends a line that acts on the page. It fails if the stage tried the line in vain.
func (w *Walk) Do(line action.Line) bool { return w.Move(rehearse.Move{Do: line}) }

// Move is Do for a line that the stage does in another way, or not at all.
func (w *Walk) Move(m rehearse.Move) bool {
	if aimed := w.aim(m.Do); aimed.String() != m.Do.String() {
		return w.GoTo(w.Tab().After(rehearse.Move{Do: aimed, Unseen: w.SpecFacts.Spoils(aimed)}))
	}
	m.Unseen = m.Unseen || w.SpecFacts.Spoils(m.Do)
	next, couldSee := w.Tab().After(m), m.Do.Verb != action.Open && !w.Blind()
	if trouble := next.View().Trouble; trouble != "" && couldSee && !next.View().Obstructed {
		return w.Missed("`%s` did not work: %s", m.Do, trouble)
	}
	return w.GoTo(next)
}

// GoTo appends the lines that lead to a tab. The way to the tab that the step is on is not gone again.
func (w *Walk) GoTo(tab *rehearse.Tab) bool {
	for _, step := range tab.Since(w.Tab()) {
		line := step.Last().Do
		if last := len(w.Lines) - 1; last >= 0 && line.Verb == action.Open && w.Lines[last].Do.Verb == action.Open {
			w.Lines = w.Lines[:last:last] // nothing was done on that page
		}
		if line.Verb == action.Open && !w.Tab().IsBlank() {
			w.Field, w.Dirty = nil, false
		}
		if line.Verb == action.Click && line.Target.Like { // a later clause may speak of it again
			w.add(line.Target.Name.Plain(), name{})
		}
		if line.Verb != action.Open || !w.Tab().IsBlank() {
			w.Watched = nil
		}
		w.Rows, w.Counted, w.Choosing = nil, 0, ""
		w.Subject, w.Opened, w.Downloaded = nil, false, w.Downloaded || line.Verb == action.Download
		if line.MayWrite() || line.Verb == action.CancelDialog {
			w.Declined = line.Verb == action.CancelDialog || !step.Parent().IsBlank() && step.Parent().Page().Dialog != nil &&
				step.Page().Dialog == nil && !step.View().Blind && len(step.View().Writes) == 0
		}
		w.Lines = append(slices.Clip(w.Lines), seam.Line{Do: line, Account: w.Account, Tab: step})
	}
	w.setTab(w.Account, tab)
	return true
}

// Undo takes back the clause's last move.
func (w *Walk) Undo() {
	w.Lines = w.Lines[: len(w.Lines)-1 : len(w.Lines)-1]
	w.setTab(w.Account, w.Tab().Parent())
}

// Revisit is GoTo with the page loaded anew, as it must be after a write. It never does a write again.
func (w *Walk) Revisit(tab *rehearse.Tab) bool {
	way := tab.Since(nil)
	if at := slices.IndexFunc(way, wrote); at >= 0 && slices.Contains(w.Tab().Since(nil), way[at]) {
		return tab == w.Tab() && w.Do(action.Line{Verb: action.Reload}) || w.Missed("the way there would do `%s` again", way[at].Last().Do)
	}
	for _, step := range way {
		w.GoTo(w.Tab().After(step.Last()))
	}
	return true
}

// wrote reports whether a tab's last move presses a button that writes, or may do so unseen.
func wrote(tab *rehearse.Tab) bool {
	move := tab.Last()
	presses := move.Do.Verb == action.ConfirmDialog || move.Do.Verb == action.Click && move.Do.Target.Role != action.Link
	return presses && (move.Unseen && move.StandIn == nil || len(tab.View().Writes) > 0)
}

// Return goes to a tab: on from where the step is if it lies that way, else from its own beginning.
func (w *Walk) Return(tab *rehearse.Tab) bool {
	if tab == w.Tab() || slices.Contains(tab.Since(nil), w.Tab()) {
		return w.GoTo(tab)
	}
	return w.Revisit(tab)
}

// Download turns the last line, if it is a click, into one that keeps the file that it gives.
func (w *Walk) Download() bool {
	n := len(w.Lines) - 1
	if n < 0 || w.Lines[n].Do.Verb != action.Click {
		return false
	}
	w.Lines = slices.Clone(w.Lines)
	w.Lines[n].Do.Verb, w.Downloaded = action.Download, true
	return true
}

// KeepDownload asks that the When's last click keep the file that it gives, unless one does.
func (w *Walk) KeepDownload() bool {
	if !w.Downloaded {
		w.Downloads = true
		w.Downloaded = !w.Tab().IsBlank() && w.Tab().Last().Do.Verb == action.Click
	}
	return w.Downloaded
}

// Remember has a subject's value kept before the When, and gives the name under which it is.
func (w *Walk) Remember(subject action.Subject, what string) string {
	name := strings.Join(words.Split("before "+what+" "+w.Behavior), "_")
	w.Before = append(slices.Clip(w.Before), action.Line{Verb: action.Remember, Subject: subject, As: name})
	return name
}

// BackToPage acts again as the one account that has a page open, after another has called the API.
func (w *Walk) BackToPage() {
	if accounts := slices.Collect(maps.Keys(w.tabs)); len(accounts) == 1 {
		w.Actor = accounts[0]
		w.Become(accounts[0])
	}
}

// Led reports whether the clause has gone to another page by itself.
func (w *Walk) Led() bool {
	return slices.ContainsFunc(w.Lines, func(l seam.Line) bool { return l.Leads && l.Tab != nil })
}

// SignIn is Become with a line of its own, and in a new session after a sign-out.
func (w *Walk) SignIn(account string) bool {
	line := rehearse.Become(account)
	if w.Left {
		w.setTab(account, nil)
		w.Left = false
	}
	w.Account, w.Actor, w.Field = account, account, nil
	w.Lines = append(slices.Clip(w.Lines), seam.Line{Do: line, Account: account, Leads: true})
	return true
}

// Lead runs f, whose lines only lead to where the clause takes place.
func (w *Walk) Lead(f func() bool) bool {
	from := len(w.Lines)
	if !f() {
		return false
	}
	w.Lines = slices.Clone(w.Lines)
	for i := min(from, max(len(w.Lines)-1, 0)); i < len(w.Lines); i++ {
		w.Lines[i].Leads = w.Lines[i].Leads || i >= from || w.Lines[i].Do.Verb == action.Open
	}
	return true
}

// Become makes later lines act as an account, or as a visitor for "".
func (w *Walk) Become(account string) bool {
	if account != w.Account {
		w.Account, w.Field = account, nil
		w.Lines = append(slices.Clip(w.Lines), seam.Line{Do: rehearse.Become(account), Account: account, Leads: true})
	}
	return true
}

// Finish ends the clause: its moves are kept, the pages that it met are remembered, and its notes are handed over.
func (w *Walk) Finish() Notes {
	notes := w.Notes
	notes.Lines = slices.Clone(notes.Lines)
	kept := map[*rehearse.Tab]*rehearse.Tab{}
	for i, line := range notes.Lines {
		tab := line.Tab
		if tab == nil || tab.IsBlank() {
			continue
		}
		if kept[tab] == nil && line.Do.Verb != action.Check && line.Do.Verb != action.Remember {
			if kept[tab] = tab; kept[tab.Parent()] != nil {
				kept[tab] = kept[tab.Parent()].After(tab.Last())
			}
			kept[tab] = kept[tab].Keep()
		}
		if kept[tab] != nil {
			if notes.Lines[i].Tab = kept[tab]; w.tabs[line.Account] == tab {
				w.setTab(line.Account, kept[tab])
			}
		}
		w.learn(notes.Lines[i].Tab)
	}
	w.Notes, w.Miss = Notes{}, &Miss{}
	return notes
}

// Take notes what the finding of a control left in doubt, and makes its row the record in focus.
func (w *Walk) Take(hit scene.Hit) {
	for _, doubt := range hit.Doubts {
		w.Doubt("%s", doubt)
	}
	if hit.Record != "" && hit.Record != w.Focus.Name {
		w.Focus = Record{Name: hit.Record, List: w.Tab()}
	}
}
