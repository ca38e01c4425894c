package ground

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// fileIs checks a download. The click that the When ended on is what fetched it.
func fileIs(d *draft, m sentence.Match) bool {
	at := slices.IndexFunc(d.entries, func(e entry) bool { return e.Do.Verb == action.Download })
	if last := len(d.entries) - 1; at < 0 && last >= 0 && d.entries[last].Do.Verb == action.Click && (d.is.Tokens.Has(fetching) || d.is.Tokens.Has(fileNouns)) && !d.is.Negated && (m.Has("val") || d.is.Tokens.Has(fetching)) {
		d.entries = slices.Clone(d.entries)
		d.entries[last].Do.Verb, at = action.Download, last
	}
	if at < 0 || m.Has("val") && !d.check(about(action.DownloadName), action.Is, text(literal(m["val"][0]))) {
		return false
	}
	return !m.Has("val1") || d.check(about(action.DownloadText), action.Contains, text(literal(m["val1"][0])))
}

const newWindow = "((new|second|opened) [browser] (tab|window)|(popup|pop-up) window)"

var (
	aNewWindow = grammar.Compile(newWindow)
	popups     = words.NewSet("popup pop-up")
)

// thenWindows holds the shapes about new tabs, popups and downloads.
func thenWindows() []shape {
	const window, opens = "(" + newWindow + "|popup|pop-up) ", "(open|be opened|appear) "
	return []shape{
		plain(window+opens, func(d *draft, _ sentence.Match) bool {
			if d.isOverlay() {
				return !d.blind() && d.check(onPage(named(action.Dialog, "")), action.IsShown, nothing)
			}
			return d.toNewTab() && d.check(about(action.URL), action.IsNotEmpty, nothing)
		}),
		plain(window+opens+"(at|on|with|to) "+pageAt+"| "+pageAt+opens+"in "+window, func(d *draft, m sentence.Match) bool {
			return d.toNewTab() && d.urlIs(m["path"][0])
		}),
		polar(window+"["+opens+"[and|that]] ($show|with) <any>", func(d *draft, m sentence.Match) bool {
			return (d.isOverlay() || d.toNewTab()) && d.things(m["any"], d.overlay())
		}),
		polar("<any> in "+window, func(d *draft, m sentence.Match) bool {
			return !d.isOverlay() && d.toNewTab() && d.checkOn(m["any"])
		}),
		polar("[<who>] (get|receive|download) file [named|called] <val> [(that contain|containing|with|which contain) <val1>]", fileIs),
		polar("[file] [named|called] <val> [file] [(that contain|containing) <val1>] (be (downloaded|saved)|download) [and [it] (contain|include) <val1>]", fileIs),
		polar("(download|downloaded file) (be (named|called)|['s] name be) <val> [and [it] (contain|include) <val1>]", fileIs),
		plain("download of <val> (start|begin)", fileIs),
		polar("([downloaded] file|download|it) (contain|include|have) <val1>", fileIs),
	}
}

// toNewTab goes on in the tab that the page opened, unless the step is there already.
func (d *draft) toNewTab() bool {
	for _, tab := range slices.Backward(d.tab().Since(nil)) {
		if verb := tab.Last().Do.Verb; verb == action.SwitchTab {
			return true
		} else if verb == action.CloseTab {
			break
		}
	}
	return !d.tab().IsBlank() && d.do(action.Line{Verb: action.SwitchTab})
}

// isOverlay reports whether the clause's "popup" is on the page, and not a window of its own.
func (d *draft) isOverlay() bool {
	if d.is.Tokens.Has(words.NewSet("tab window")) || d.tab().IsBlank() || d.tab().Last().Do.Verb == action.SwitchTab {
		return false
	}
	return d.blind() || d.page().Dialog != nil || d.page().Text != d.tab().Parent().Page().Text
}

// overlay is the dialog that the page shows, if it was seen to show one.
func (d *draft) overlay() *action.Target {
	if d.page().Dialog == nil {
		return nil
	}
	return named(action.Dialog, "")
}
