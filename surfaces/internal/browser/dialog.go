package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/action"
)

// dialogOpens lets an alert or a warning about leaving pass, and keeps a question for the next line.
func (p *page) dialogOpens(e proto.PageJavascriptDialogOpening) {
	switch e.Type {
	case proto.PageDialogTypeConfirm, proto.PageDialogTypePrompt:
		p.dialog = &e
		p.hold(errDialog)
	case proto.PageDialogTypeAlert:
		p.tab.alerts = append(p.tab.alerts, e.Message)
		fallthrough
	default:
		p.post(p.id, proto.PageHandleJavaScriptDialog{Accept: true})
	}
	p.tab.wake()
}

// dialogCloses frees the page. In a window, a person may have been the one to answer.
func (p *page) dialogCloses() {
	if p.dialog != nil {
		p.dialog = nil
		p.free, p.hold = context.WithCancelCause(p.life)
	}
}

func (p *page) pendingDialog() *proto.PageJavascriptDialogOpening {
	p.tab.mu.Lock()
	defer p.tab.mu.Unlock()
	return p.dialog
}

// answer closes the pending dialog. The page may open another at once.
func (p *page) answer(reply proto.PageHandleJavaScriptDialog) {
	p.tab.mu.Lock()
	p.dialogCloses()
	p.tab.mu.Unlock()
	p.post(p.id, reply)
}

// dismissUnplanned says no to a dialog that no line answers, and gives a note of it.
func (t *Tab) dismissUnplanned() string {
	var note string
	for _, p := range t.allPages() {
		if dialog := p.pendingDialog(); dialog != nil {
			p.answer(proto.PageHandleJavaScriptDialog{})
			t.dismissed = dialog.Message
			note = dismissal(dialog.Message)
		}
	}
	return note
}

func dismissal(message string) string {
	return fmt.Sprintf("the browser asked %q and was told no, since no `confirm dialog` follows", message)
}

const noDialog = "no dialog is open"

// answerDialog answers the browser's dialog or presses a button of the page's, whichever comes.
func (a *act) answerDialog(ctx context.Context) error {
	yes := a.line.Verb == action.ConfirmDialog
	wait := noDialog
	rested := false
	answered, err := a.until(ctx, a.patience, func() (bool, error) {
		if a.answerNative(yes) {
			return true, nil
		}
		var err error
		wait, err = a.answerModal(ctx, yes, rested)
		if wait == noDialog && err == nil && rested && a.line.IfShown {
			a.done.Note = "passed over: nothing was asked"
			return true, nil
		}
		if wait != "" && err == nil && !rested {
			rested, err = true, a.settle(ctx, rendered, a.patience)
			a.wake()
		}
		if errors.Is(err, errDialog) && !a.begun {
			return false, nil
		}
		return wait == "", err
	})
	if err == nil && !answered {
		if strings.Contains(wait, " is covered by ") {
			return obstructed("%s", wait)
		}
		return missing("%s", wait)
	}
	return err
}

func (a *act) answerNative(yes bool) bool {
	p := a.page()
	dialog := p.pendingDialog()
	if dialog == nil {
		return false
	}
	reply := proto.PageHandleJavaScriptDialog{Accept: yes, PromptText: dialog.DefaultPrompt}
	if a.line.Value != "" {
		reply.PromptText = a.value
	}
	a.begin()
	p.answer(reply)
	a.done.Note = fmt.Sprintf("the browser asked %q", dialog.Message)
	return true
}

// answerModal takes a page that only asks a question for a dialog, if orPage says that no real one is coming.
func (a *act) answerModal(ctx context.Context, yes, orPage bool) (wait string, err error) {
	f := a.top()
	if err := a.noteBefore(ctx); err != nil {
		return "", err
	}
	if a.line.Value != "" {
		has, err := ask[bool](ctx, f, "matchDialogField")
		if err != nil || !has {
			return "no dialog with one field is open", err
		}
		if way, err := a.enter(ctx, f, a.value); err != nil || way.Wait != "" {
			return "the dialog's field " + way.Wait, err
		}
	}
	modal, err := ask[struct {
		Open    bool
		Buttons []string
	}](ctx, f, "matchDialogButton", yes, orPage)
	switch {
	case err != nil:
		return "", err
	case !modal.Open && len(a.alerted()) > 0:
		return "", nil // an alert has only one answer, and has had it
	case !modal.Open:
		return noDialog, nil
	case len(modal.Buttons) == 0:
		return "the dialog has no button that says so", nil
	case len(modal.Buttons) > 1:
		return "", unclear("the dialog offers %s; click the one that is meant", strings.Join(modal.Buttons, " and "))
	}
	a.done.Note = "pressed " + modal.Buttons[0]
	if wait, err = a.pressMatch(ctx, f, 1); wait != "" {
		wait = modal.Buttons[0] + " " + wait
	}
	return wait, err
}

// alerted gives the texts of the alerts since the last action.
func (t *Tab) alerted() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.alerts
}
