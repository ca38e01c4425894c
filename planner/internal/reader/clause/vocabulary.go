package clause

import (
	"slices"
	"strings"

	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// Verb is a family of verbs.
type Verb string

// The families of verbs that do something. Any other verb is sought among the page's own controls.
const (
	Other       Verb = ""
	Go          Verb = "go"
	Back        Verb = "back"
	Reload      Verb = "reload"
	Click       Verb = "click"
	RightClick  Verb = "right-click"
	DoubleClick Verb = "double-click"
	Hover       Verb = "hover"
	Drag        Verb = "drag"
	Fill        Verb = "fill"
	Append      Verb = "append"
	Set         Verb = "set"
	Clear       Verb = "clear"
	Leave       Verb = "leave"
	Select      Verb = "select"
	Tick        Verb = "tick"
	Untick      Verb = "untick"
	Upload      Verb = "upload"
	Download    Verb = "download"
	Search      Verb = "search"
	Filter      Verb = "filter"
	Sort        Verb = "sort"
	Submit      Verb = "submit"
	Confirm     Verb = "confirm"
	Cancel      Verb = "cancel"
	Create      Verb = "create"
	Rename      Verb = "rename"
	SignIn      Verb = "sign in"
	SignOut     Verb = "sign out"
	Wait        Verb = "wait"
	Look        Verb = "look"
)

// The families of verbs that say what is so.
const (
	Be      Verb = "be"
	Show    Verb = "show"   // the subject holds the objects
	See     Verb = "see"    // somebody finds the objects
	Appear  Verb = "appear" // the subjects are there
	Vanish  Verb = "vanish"
	Become  Verb = "become" // the subject changes to the object
	Replace Verb = "replace"
	Land    Verb = "land" // somebody comes to a page
)

var acts = newTable(map[Verb]string{
	Go: `go to, go back to, go into, go, navigate to, navigate back to, navigate, browse to, browse, visit, open, reopen, re-open, load,
		access, return to, head to, head over to, head back to, get back to, back to, switch to, switch back to, move to, move on to, ` +
		`view, list, bring up,
		pull up, launch, start on, start at`,
	Back:   "go back, navigate back",
	Reload: "reload, refresh",
	Click: "click on, click again on, flip, click, press, tap on, tap, hit, push, follow, expand, collapse, unfold, toggle, use, " +
		"left-click, single-click",
	RightClick:  "right-click on, right-click, right click on, right click",
	DoubleClick: "double-click on, double-click, double click on, double click",
	Hover: "hover over, hover on, hover, hover the mouse over, move the mouse over, move the mouse to, mouse over, point at, " +
		"put the mouse on, put the mouse over, rest the mouse on, move the pointer over",
	Drag: "drag and drop, drag-and-drop, drag",
	Fill: "type in, type, start typing, enter, re-enter, retype, input, write, fill in, fill out, fill, paste, key in, provide, supply, " +
		"specify, put",
	Append:   "append",
	Set:      "set, change, update, replace, swap, overwrite, modify, edit, switch, correct, fix, amend, adjust, alter",
	Clear:    "clear, clear out, empty, erase, wipe",
	Leave:    "leave, keep",
	Select:   "select, choose, pick, highlight",
	Tick:     "check, tick, enable, turn on, switch on, turn",
	Untick:   "uncheck, untick, deselect, unselect, disable, turn off, switch off",
	Upload:   "upload, attach",
	Download: "download",
	Search:   "search, look up",
	Filter:   "filter, narrow",
	Sort:     "sort",
	Submit:   "submit, save",
	Confirm:  "confirm, accept, answer, ok, agree to",
	Cancel:   "cancel, dismiss, decline, close",
	Create:   "create, add, place, file, report, register, compose, raise",
	Rename:   "rename, title, name, retitle, call",
	SignIn:   "sign in, log in, login, log on, sign on, signin, log into, sign into, log back in, sign back in",
	SignOut:  "sign out, log out, logout, log off, sign off",
	Wait:     "wait, let the, let it, give it a second, give it a moment, give it a couple of seconds, give it a few seconds",
	Look: "look at, have a look at, a look at, take a look at, look through, look over, look, observe, scroll down to, scroll up to, " +
		"scroll to, scroll down, scroll up, " +
		"scroll, read, find, locate, inspect, review, examine, note, watch, stop on, stop at, stop here, stop there, stay on",
})

var claims = newTable(map[Verb]string{
	Be: "be, stay, remain, equal, become, belong, sit, revert",
	Show: "show, display, contain, list, include, have, say, read, state, mention, offer, present, hold, keep, give, ask, return, tell, " +
		"answer, report, come back with, find, carry, end with, end in, narrow to, narrow down to, shrink to, start with, begin with, " +
		"quote, warn, name, default to, be narrowed down to, " +
		"be narrowed to, be filtered down to",
	See: `see, get, notice, receive, be told, be offered, be given, be asked, be warned, be presented with, be greeted with,
		be greeted by, be prompted, be informed`,
	Appear: "appear, show up, pop up, come up, turn up, open, open up, load, reload, exist, start, expand, come back, reappear, " +
		"come first, come last, match",
	Vanish: "disappear, vanish, close, go away, leave, left, drop out, drop off, collapse",
	Become: "change to, change from, go from, change, drop, rise, increase, decrease, fall, grow, go up, go down, drop to, rise to, " +
		"update to, switch to, move to, turn into, turn to, went from, flip to, jump to, be changed to, be updated to, be renamed to, " +
		"move from, be replaced by, be replaced with",
	Replace: "replace, take the place of, taken the place of",
	Land: `land, arrive, end up, redirect, go, navigate, return to, be redirected, be taken, be returned, be sent back, be brought,
		be forwarded, be navigated, be directed`,
})

// State is what a claim says of its subject.
type State string

// The states.
const (
	Stateless  State = ""
	Shown      State = "shown"
	Listed     State = "listed"
	Hidden     State = "hidden"
	Enabled    State = "enabled"
	Disabled   State = "disabled"
	Checked    State = "checked"
	Unchecked  State = "unchecked"
	Selected   State = "selected"
	Empty      State = "empty"
	Filled     State = "filled" // with the object
	Titled     State = "titled"
	Sorted     State = "sorted"
	Downloaded State = "downloaded"
	Refused    State = "refused"
	SignedIn   State = "signed in"
	SignedOut  State = "signed out"
	Done       State = "done" // any other participle, which Clause.Word has
)

var states = newTable(map[State]string{
	Shown:     "shown, displayed, visible, present, rendered, seen, there, found, available, open, loaded",
	Listed:    "listed, included",
	Hidden:    "hidden, gone, absent, missing, removed, dismissed, closed, invisible, deleted, filtered out",
	Enabled:   "enabled, clickable",
	Disabled:  "disabled, greyed out, grayed out, greyed, grayed, greyed-out, grayed-out",
	Checked:   "checked, ticked, switched on, turned on",
	Unchecked: "unchecked, unticked, switched off, turned off",
	Selected:  "selected, chosen, preselected, pre-selected",
	Empty:     "empty, blank, cleared, emptied",
	Filled: "prefilled with, pre-filled with, filled with, filled in with, populated with, pre-populated with, prepopulated with, " +
		"set to, preset to, pre-set to, equal to",
	Titled:     "titled, named, called, entitled, headed",
	Sorted:     "sorted, ordered",
	Downloaded: "downloaded",
	Refused:    "refused, rejected, denied, turned away, blocked, prevented",
	SignedIn:   "signed in, logged in, logged on, authenticated",
	SignedOut:  "signed out, logged out, logged off",
})

// Noun is a kind of thing that pages have.
type Noun string

// The nouns.
const (
	Thing    Noun = ""
	Button   Noun = "button"
	Link     Noun = "link"
	Icon     Noun = "icon"
	Tab      Noun = "tab"
	Item     Noun = "item" // of a menu, a dropdown or a list
	Field    Noun = "field"
	Editor   Noun = "editor"
	Dropdown Noun = "dropdown"
	Checkbox Noun = "checkbox"
	Radio    Noun = "radio"
	Key      Noun = "key"
	Row      Noun = "row"
	Column   Noun = "column"
	List     Noun = "list"
	Dialog   Noun = "dialog"
	Menu     Noun = "menu"
	Bar      Noun = "bar" // navigation, a toolbar, the page's header
	Sidebar  Noun = "sidebar"
	Footer   Noun = "footer"
	Section  Noun = "section"
	Frame    Noun = "frame"
	Form     Noun = "form"
	Page     Noun = "page"
	Window   Noun = "window"
	Heading  Noun = "heading"
	Title    Noun = "title"
	Address  Noun = "address"
	Message  Noun = "message"
	Error    Noun = "error"
	Text     Noun = "text"
	Image    Noun = "image"
	File     Noun = "file"
)

var nouns = newTable(map[Noun]string{
	Button: "button, btn, icon button, tool",
	Link:   "link, hyperlink, action link, row action, action",
	Icon:   "icon, symbol",
	Tab:    "tab",
	Item:   "menu item, menu entry, menu option, option, choice, item, entry",
	Field:  "field, input, box, textbox, text box, text field, input field, input box, text area, textarea, text input, filter",
	Editor: "editor, text editor, edit area, edit box, editor area, editing area",
	Dropdown: "dropdown, drop-down, drop down, select, selector, picker, combo box, combobox, select box, dropdown list, drop-down list, " +
		"dropdown menu, drop-down menu",
	Checkbox: "checkbox, check box, tick box, tickbox, switch, toggle, toggle switch",
	Radio:    "radio, radio button, radio option",
	Key:      "key",
	Row:      "row, table row, line, card, record, result, hit, search result, search hit",
	Column:   "column, column header, column heading, cell",
	List:     "list, table, grid, listing, results, search results, results table, result table, result list, results list",
	Dialog: `dialog, dialogue, modal, popup, pop-up, dialog box, modal dialog, modal window, popup dialog, prompt, confirmation,
		confirm dialog, confirmation dialog, confirmation popup, confirmation pop-up, confirmation modal, confirmation prompt,
		confirmation window, confirmation box, confirm box, message box, alert box, dialog window, modal box, browser alert, drawer,
		browser dialog, browser confirmation, browser prompt, overlay`,
	Menu: "menu, submenu, sub-menu, context menu, navigation panel, navigation pane, navigation tree, nav panel",
	Bar: "navigation, nav, navbar, navigation bar, nav bar, toolbar, tool bar, menu bar, tab bar, bar, header, navigation menu, " +
		"main menu, " +
		"breadcrumb",
	Sidebar: "sidebar, side bar, side panel, side menu, sidebar menu",
	Footer:  "footer",
	Section: "section, panel, pane, area, widget, block, fieldset, pager, pagination",
	Frame:   "frame, iframe, preview",
	Form:    "form",
	Page:    "page, screen, view, app, application, system, site, browser",
	Window:  "window, browser tab, browser window, popup window",
	Heading: "heading, headline, page heading, page header",
	Title:   "title, page title",
	Address: "url, address, path, address bar",
	Message: `message, msg, toast, notification, notice, banner, alert, flash, flash message, snackbar, toast message, success message,
		confirmation message, status message, success notice, success toast, success banner, success notification, info message, tooltip,
		toast notification`,
	Error: "error, error message, validation error, validation message, warning, warning message, error toast, error banner, " +
		"error notice, error notification",
	Text:  "text, word, label, value, content, string, caption, sentence, badge, ribbon, pill, chip",
	Image: "image, picture, logo, thumbnail",
	File:  "file, download",
})

// IsControl reports whether the noun is one for something to click.
func (n Noun) IsControl() bool { return slices.Contains([]Noun{Button, Link, Icon, Tab, Item}, n) }

// IsField reports whether the noun is one for something that takes a value.
func (n Noun) IsField() bool {
	return slices.Contains([]Noun{Field, Editor, Dropdown, Checkbox, Radio}, n)
}

// Prep is a family of prepositions.
type Prep string

// The prepositions.
const (
	Direct  Prep = ""
	In      Prep = "in"
	On      Prep = "on"
	Under   Prep = "under"
	Above   Prep = "above"
	Below   Prep = "below"
	Beside  Prep = "next to"
	From    Prep = "from"
	To      Prep = "to"
	For     Prep = "for"
	Of      Prep = "of"
	With    Prep = "with"
	Without Prep = "without"
	As      Prep = "as"
	By      Prep = "by"
	About   Prep = "about"
	Between Prep = "between"
)

var preps = newTable(map[Prep]string{
	In: "in, into, in to, inside, within, among, in the middle of", On: "on, at, onto, on top of", Under: "under, beneath, underneath",
	Above: "above, just above, directly above, before, ahead of", Below: "below, just below, directly below, after",
	Beside: "next to, beside, near, to the right of, to the left of, on the right of, on the left of, right of, left of, in front of, " +
		"alongside", From: "from", To: "to, back to", For: "for",
	Of:   "of",
	With: "with, using, showing, via, including", Without: "without", As: "as", By: "by", About: "about", Between: "between",
})

// StartsAct reports whether the tokens start with a verb that does something, or with a "verify that".
func StartsAct(tokens sentence.Tokens) bool {
	_, act := acts.at(tokens)
	_, check := leadIns.spelledAt(tokens)
	return act+check > 0 && !tokens[0].Proper
}

// StartsOrder is StartsAct for the verbs that are not also the names of fields.
func StartsOrder(tokens sentence.Tokens) bool {
	verb, _ := acts.at(tokens)
	return StartsAct(tokens) && verb != Rename && verb != SignIn && !tokens[0].Is("type", "note", "file")
}

// GoesOnWithOrder is StartsOrder behind any conjunctions and words such as "just".
func GoesOnWithOrder(tokens sentence.Tokens) bool {
	for tokens = sentence.SkipJoints(tokens); len(tokens) > 0 && tokens[0].In(asides) && !tokens[0].In(auxiliaries); {
		tokens = tokens[1:]
	}
	return acts.starts(tokens) && StartsOrder(tokens) || leadIns.starts(tokens)
}

// StartsGrammar reports whether the tokens start with a word that makes a clause of what stands before it.
func StartsGrammar(tokens sentence.Tokens) bool {
	t := tokens[0]
	_, claim := claims.at(tokens)
	noun, _ := nouns.at(tokens)
	return t.Kind == sentence.Word && !t.Proper && (isFunctionWord(t) || t.In(auxiliaries) || t.In(pronouns) || t.In(qualifying) ||
		claim > 0 || noun.IsField() || noun.IsControl() || noun == Column)
}

// Knows reports whether the tokens start with a word that this package has a meaning for.
func Knows(tokens sentence.Tokens) bool {
	_, act := acts.at(tokens)
	_, claim := claims.at(tokens)
	_, noun := nouns.at(tokens)
	_, state := states.spelledAt(tokens)
	_, prep := preps.spelledAt(tokens)
	return act+claim+noun+state+prep > 0 || isFunctionWord(tokens[0]) || tokens[0].In(asides) || tokens[0].In(possessives) ||
		tokens[0].In(pronouns)
}

// table finds the longest of its phrases at the start of some tokens.
type table[T comparable] map[string][]entry[T] // by the first stem

type entry[T comparable] struct {
	words []string
	value T
}

func newTable[T comparable](phrases map[T]string) table[T] {
	t := table[T]{}
	for value, list := range phrases {
		for phrase := range strings.SplitSeq(list, ",") {
			e := entry[T]{strings.Fields(phrase), value}
			first := words.Stem(e.words[0])
			t[first] = append(t[first], e)
		}
	}
	for _, entries := range t {
		slices.SortFunc(entries, func(a, b entry[T]) int { return slices.Compare(a.words, b.words) })
	}
	return t
}

// at gives the phrase that the tokens start with, in any of its forms, and its length. Its own spelling wins a tie.
func (t table[T]) at(tokens sentence.Tokens) (value T, n int) { return t.match(tokens, false) }

func (t table[T]) starts(tokens sentence.Tokens) bool {
	_, n := t.spelledAt(tokens)
	return n > 0
}

// spelledAt is at for words that do not bend.
func (t table[T]) spelledAt(tokens sentence.Tokens) (value T, n int) { return t.match(tokens, true) }

func (t table[T]) match(tokens sentence.Tokens, strict bool) (value T, n int) {
	if len(tokens) == 0 || tokens[0].Kind != sentence.Word {
		return value, 0
	}
	for _, e := range t[tokens[0].Stem] {
		fits, spelled := len(e.words) <= len(tokens), true
		for i := 0; fits && i < len(e.words); i++ {
			same := tokens[i].Is(e.words[i])
			bends := !strict && (i == 0 || i == len(e.words)-1 && e.words[0] != "be") && !words.IsPlural(e.words[i])
			fits, spelled = same || bends && tokens[i].Kind == sentence.Word && tokens[i].Stem == words.Stem(e.words[i]), spelled && same
			fits = fits && (i == 0 || !tokens[i].Proper || tokens[0].Proper || tokens[i].Is("in", "out"))
		}
		// "Filled" and "filed" share a stem.
		if fits && (len(e.words) > n || len(e.words) == n && (spelled || strings.HasPrefix(strings.ToLower(tokens[0].Text), e.words[0]))) {
			value, n = e.value, len(e.words)
		}
	}
	return value, n
}
