package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"walkthrough/internal/action"
)

// Done is what an action leaves to say.
type Done struct {
	Note     string
	Captured map[string]string // what `find` found, by full names such as "order.Total"
	// Altered says that a field, though it was typed into as a person would, holds something else than its value.
	Altered string
}

// act is one action under way.
type act struct {
	*Tab
	line   action.Line
	target *query
	other  *query // where a drag ends
	value  string
	begun  bool
	coded  bool // a one-time code has been typed
	done   Done
}

var verbs = map[action.Verb]func(*act, context.Context) error{
	action.Open:          (*act).open,
	action.Reload:        (*act).reload,
	action.GoBack:        (*act).goBack,
	action.Click:         (*act).click,
	action.DoubleClick:   (*act).doubleClick,
	action.RightClick:    (*act).rightClick,
	action.Drag:          (*act).drag,
	action.DragAbove:     (*act).drag,
	action.DragBelow:     (*act).drag,
	action.Hover:         (*act).hover,
	action.Fill:          (*act).fill,
	action.Type:          (*act).typeKeys,
	action.Select:        (*act).choose,
	action.Tick:          (*act).tick,
	action.Untick:        (*act).tick,
	action.Upload:        (*act).upload,
	action.Press:         (*act).press,
	action.Download:      (*act).downloadFile,
	action.ConfirmDialog: (*act).answerDialog,
	action.CancelDialog:  (*act).answerDialog,
	action.SwitchTab:     (*act).switchTab,
	action.CloseTab:      (*act).closeTab,
	action.NextPage:      (*act).nextPage,
	action.PageUntil:     (*act).pageUntil,
	action.Find:          (*act).find,
}

// Do does an action whose values are filled in. The value of `open` must be a
// whole URL, and that of `upload` an absolute path. It returns once a
// navigation or write that the action set off at once has been answered.
func (t *Tab) Do(ctx context.Context, line action.Line, terms Terms) (Done, error) {
	verb, known := verbs[line.Verb]
	if !known {
		return Done{}, unclear("%q is not something that a browser does", line.Verb)
	}
	target, err := queryFor(line.Target, terms.Values)
	if err != nil {
		return Done{}, err
	}
	other, err := queryFor(line.Other, terms.Values)
	if err != nil {
		return Done{}, err
	}
	a := &act{Tab: t, line: line, target: target, other: other, value: line.Value.Plain()}
	t.patience, t.dismissed = terms.patience(), ""
	if err := t.disturbed(target.picksRecord(), false); err != nil {
		return Done{}, err
	}
	t.recount(line)
	if line.Verb != action.ConfirmDialog && line.Verb != action.CancelDialog {
		a.done.Note = t.dismissUnplanned()
	}
	err = a.perform(ctx, func(ctx context.Context) error { return verb(a, ctx) })
	return a.done, err
}

func (a *act) perform(ctx context.Context, do func(context.Context) error) error {
	if slow := a.browser.options.SlowMo; slow > 0 {
		select {
		case <-time.After(slow):
		case <-ctx.Done():
		}
	}
	err := do(ctx)
	if errors.Is(err, errDialog) && !a.begun {
		// A dialog came between the last line and this one.
		a.done.Note = a.dismissUnplanned()
		err = do(ctx)
	}
	if err != nil && !errors.Is(err, errDialog) {
		return err
	}
	if err := a.settle(ctx, calm{}, a.patience); err != nil {
		return err
	}
	return a.arrival(ctx)
}

// ready waits for the page to be as quiet as the target needs.
func (a *act) ready(ctx context.Context) error {
	want := arrived
	if a.target.picksRecord() {
		want = rendered
	}
	// What is still on its way would show after the action, and be taken for its result.
	if !a.begun && slices.ContainsFunc(a.watches, func(w *watch) bool { return w.denies }) {
		want.reads, want.frame = finished.reads, true
	}
	return a.settle(ctx, want, a.patience)
}

// attempt does something with the one match of the target, which is the script's
// current match in that frame. It gives the reason if that cannot be done yet.
type attempt func(f *frame) (wait string, err error)

// withTarget waits until the target has exactly one match and the attempt on it succeeds.
func (a *act) withTarget(ctx context.Context, try attempt) error {
	if err := a.ready(ctx); err != nil {
		return err
	}
	var seen sight
	var wait string
	reveals, settled := 0, false
	done, err := a.patiently(ctx, a.patience, func() (done bool, err error) {
		if !a.begun {
			if err := a.noteBefore(ctx); err != nil {
				return false, err
			}
		}
		if seen, err = a.lookToAct(ctx); err != nil {
			return false, err
		}
		switch {
		case seen.Found == 1:
			wait, err = try(seen.where[0])
			return wait == "", err
		case seen.Found > 1 && settled:
			return false, ambiguous(ctx, a.target, seen)
		case seen.Found > 1:
			settled = true
			err = a.settle(ctx, rendered, a.patience)
			a.wake()
		case a.target.Like && a.page() != a.newest(): // planning could not see that the page opens a window
			err = a.switchTab(ctx)
			a.done.Note = "it is sought in the tab that the page opened"
			a.wake()
		case reveals < mostReveals:
			var pointed bool
			if pointed, err = a.reveal(ctx, a.top(), a.target, reveals == 0); pointed {
				reveals++
				a.wake()
			}
		}
		return false, err
	})
	switch {
	case done || err != nil:
		return err
	case seen.Found > 1:
		return ambiguous(ctx, a.target, seen)
	case seen.Found == 1:
		return unusable(a.target, wait)
	}
	return missing("%s", a.absent(ctx, a.target, seen.Lost))
}

func (a *act) lookToAct(ctx context.Context) (sight, error) {
	seen, err := a.top().look(ctx, probe{Target: a.target, Acting: true, Dragged: a.other != nil})
	if err == nil && seen.Found == 0 && a.line.Verb == action.Upload {
		return a.top().look(ctx, probe{Target: a.target, Acting: true, Hidden: true})
	}
	if err == nil && seen.Found == 0 && a.line.Verb == action.Select && a.target.Like { // the choices may be radios or buttons
		label := &query{Role: action.Place, Name: a.target.Name, Like: true, In: a.target.In}
		choice := &query{Role: action.Control, Name: a.value, In: label}
		return a.top().look(ctx, probe{Target: choice, Acting: true})
	}
	if err == nil && seen.Found != 1 && a.line.Verb == action.Fill && a.target.In == nil {
		if boxed, err := ask[bool](ctx, a.top(), "matchFirstBox", a.line.Target.Name.Plain()); boxed || err != nil {
			seen.Found, seen.where = 1, []*frame{a.top()}
			return seen, err
		}
	}
	return seen, err
}

// begin marks the moment of the action: checks look at what happens from here on.
func (a *act) begin() {
	if a.begun {
		return
	}
	a.begun = true
	a.mu.Lock()
	defer a.mu.Unlock()
	a.epoch++
	a.actedAt, a.alerts = time.Now(), nil
	for _, w := range a.watches {
		w.sightings = nil
	}
}

// beginNow is begin for an action that has no target to wait for.
func (a *act) beginNow(ctx context.Context) error {
	err := a.steadily(ctx, func() error { return a.noteBefore(ctx) })
	if err == nil {
		a.begin()
	}
	return err
}

func (a *act) find(ctx context.Context) error {
	return a.withTarget(ctx, func(f *frame) (string, error) {
		found, err := ask[struct {
			Text   string
			Cells  [][2]string
			Target *query
		}](ctx, f, "capture", a.target)
		if err != nil {
			return "", err
		}
		name := a.line.As
		a.done.Captured = map[string]string{}
		for _, cell := range found.Cells {
			a.done.Captured[name+"."+cell[0]] = cell[1]
		}
		a.done.Captured[name], a.done.Captured[name+".text"] = found.Text, found.Text
		a.done.Captured[name+foundTarget] = found.Target.String()
		a.done.Note = fmt.Sprintf("found %s", found.Target)
		return "", nil
	})
}
