package rehearse

import (
	"net/http"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
	"walkthrough/surfaces"
)

// Step is what came of a line.
type Step struct {
	result.Line
	// Page is what the browser then shows. It is nil for a line that is no browser action, or if the page cannot be read.
	Page *outline.Page
	// Held is all that was kept from the target, but for pictures and the like. Writes is the part of it that is the line's own.
	Held, Writes []result.Stopped
	// Sent lists the writes that did leave: in a rehearsal, or by a link that turned out to make a record.
	Sent []route.Route
	// Stopped means that a navigation was held, so that the page is still the one before.
	Stopped bool
	// SignsIn and SignsOut mean that a sign-in or a sign-out was held. Neither is a write.
	SignsIn, SignsOut bool
	// landing is where the account's sign-in led.
	landing string

	signedIn bool // a visitor's sign-in went through
	starved  bool // a script waits for the answer to a POST that was held
}

// Hindered reports whether something that the line was meant to do was held back.
func (s Step) Hindered() bool { return len(s.Writes) > 0 || s.SignsIn || s.SignsOut }

// sort takes in what the fence has kept back. What it held before the line began is not the line's.
func (w *Walk) sort(step *Step, line action.Line, begun bool) {
	held := w.session.Withheld(w.stage.ctx)
	for _, one := range held {
		if one.Role == surfaces.OfPage && one.Write && !one.Outside {
			w.stage.noteOwn(one, w.page)
		}
	}
	for _, one := range held {
		if !one.Harmless && (begun || !w.probing) {
			step.Held = append(step.Held, one.Stopped)
		}
		step.starved = step.starved || one.Awaited && one.Method == http.MethodPost && !one.Outside && !one.Harmless
		caused := one.Traced || one.Navigation || line.Surface() != "browser" || !w.stage.isOwn(one.Stopped)
		switch {
		case !begun, one.Outside, one.Role == surfaces.OfPage:
			continue
		case one.Role == surfaces.OfSignIn:
			step.SignsIn = true
		case one.Role == surfaces.OfSignOut:
			step.SignsOut = true
		case one.Write && caused:
			step.Writes = append(step.Writes, one.Stopped)
		default:
			continue
		}
		step.Stopped = step.Stopped || one.Navigation
	}
}

// endsSession settles what came of a control that is called "Sign out", whose script may need no request for it.
func (s *Step) endsSession() {
	if s.Outcome == result.Done && s.Page.Dialog == nil && !slices.ContainsFunc(s.Writes, onRecord) {
		s.SignsOut = true
		s.Writes = slices.DeleteFunc(s.Writes, func(r result.Stopped) bool { return r.Method == http.MethodGet })
	}
}

func onRecord(r result.Stopped) bool { return slices.ContainsFunc(addressOf(r.URL).segments, isID) }
