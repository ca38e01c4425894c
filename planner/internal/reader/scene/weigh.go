package scene

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/sentence"
)

var shortcut = regexp.MustCompile(` [\[(](?i:(?:ctrl|alt|shift|cmd)[-+])*\w[\])]$`)

// revealing is how an opener's name starts, before the word for what it opens: "Show filters", "More actions".
var revealing = regexp.MustCompile(`(?i)^(?:show|toggle|open|expand|more|other) `)

// WithoutShortcut takes the access key off a name, as in "History [h]".
func WithoutShortcut(name string) string {
	if strings.HasSuffix(name, ")") && !strings.ContainsAny(name, "+-") {
		return name
	}
	return shortcut.ReplaceAllString(name, "")
}

// name scores a candidate by its names, and by the noun that the clause has for it.
func (s *Scene) name(h *Hit, w Want, said, whole wording) bool {
	names := append([]string{h.Name}, h.Aliases...)
	f := better(said.best(100, h.Name), said.best(95, h.Aliases...), said.best(95, WithoutShortcut(h.Name)))
	if head, _, explained := strings.Cut(h.Name, " - "); explained && (h.Role == action.Radio || h.Role == action.Checkbox) {
		f = better(f, said.best(90, head))
	}
	if opened := said.best(90, revealing.ReplaceAllString(h.Name, "")); h.OpensMenu && opened.score >= bent*90/100 {
		opened.loose = true
		f = better(f, opened)
	}
	if h.Input != nil && h.Input.Type == "search" {
		f = better(f, said.best(90, h.Input.Type))
	}
	if h.Role == action.Dropdown && h.Input != nil && len(h.Input.Options) > 0 { // a select is known by what it shows
		if shows := said.best(90, h.Input.Value, h.Input.Options[0]); shows.score >= bent*90/100 && w.Use == ToEnter {
			f = better(f, shows)
		}
	}
	if together := whole.best(100, names...); together.score >= bent && len(w.Object.Words) > 0 {
		f = fit{score: together.score + roleAgrees, name: together.name}
	}
	switch noun := w.Object.Noun; {
	case noun == clause.Title || noun == clause.Text || noun == clause.Address || noun == clause.Message || noun == clause.Heading ||
		noun == clause.Dialog:
		f = better(f, whole.best(100, names...)) // these name a field as often as they say what it is
	case h.Row > 0 && h.Role == action.Link && (w.Row != "" || len(w.Scopes) > 0) && (w.Object.Definite &&
		!slices.ContainsFunc(said.tokens, sentence.Token.IsNaming) || w.Object.Owner != nil) && said.fit(h.Column).score >= bent:
		f = fit{score: spelled + 2*roleAgrees, name: h.Column, loose: true} // "the username" of the record in focus
	case h.Row > 0 && h.Role == action.Link && w.Use == ToClick && w.Object.Definite && len(w.Scopes) > 0 && h.Column != "" &&
		whole.best(100, h.Column, h.Column+" number", h.Column+" link").score >= bent:
		f = fit{score: spelled + 2*roleAgrees, name: h.Column, loose: true} // "the ID" beside a record
	}
	_, quoted := w.Object.Quoted()
	if !h.text && (!quoted || w.Object.Noun == clause.Icon || w.Use == ToClick && len(said.stems) == 0) {
		hinted := said.best(70, slices.Concat(h.Icons, h.Hints)...)
		hinted.loose = true
		f = better(f, hinted, said.byLook(h.Control))
		if w.Object.Noun == clause.Icon {
			f = better(f, said.best(85, h.Icons...))
		}
	}
	if o := w.Object.Words; len(o) == 1 && o[0].Kind == sentence.Number && len(o[0].Text) <= 2 && f.score < bent && h.text {
		return false // a small number is a part of all sorts of texts
	}
	if w.Object.Noun == clause.Page && h.Role == action.Button && f.loose {
		return false // a button of another name acts, where the clause only goes somewhere
	}
	if w.Object.Noun == clause.Tab && (h.Role == action.Button && h.Column != "" || w.Use == ToEnter || h.Role == action.Field) {
		return false // it acts on a record, or takes a value
	}
	if w.Object.Noun == clause.Column && h.Column == "" && (f.loose || !s.HasList()) {
		return false
	}
	agrees := agreement(w.Object.Noun, h)
	if w.Use == ToEnter && !s.takes(h, w, f.score >= bent) || agrees < 0 && w.Object.Noun.IsField() {
		return false
	}
	switch {
	case f.score > 0:
	case h.text:
		return false
	case h.Option != "" || agrees > 0 && (w.Object.Noun.IsField() || w.Object.Bare()) || w.Object.Bare() && w.Object.Noun == clause.Thing &&
		w.Use != ToClick && w.Use != ToPoint:
		f = fit{score: nameless, left: w.Object.Words} // its kind, its options or its neighbours may tell
		if h.Option != "" && w.Object.Bare() {
			f.score += roleAgrees
		}
	default:
		return false
	}
	if h.Score, h.left = f.score+agrees, f.left; f.loose {
		h.doubt("“%s” is taken to mean %s", w.Object, &h.Target)
	}
	if h.text {
		h.Score -= 10
	}
	if h.IsSheet() && w.Object.Said.Has(words.NewSet("area textarea")) {
		h.Score += roleAgrees
	}
	if h.Name == clause.Spelled(w.Object.Words) {
		h.Score += nearTie + 1
	}
	return true
}

var listJoint = regexp.MustCompile(`, | and `)

// takes reports whether a field can be given the value.
func (s *Scene) takes(h *Hit, w Want, named bool) bool {
	if h.Role != action.Dropdown || w.Value == "" {
		return true
	}
	if first := listJoint.Split(w.Value, 2)[0]; h.Input.Multiple && !slices.Contains(h.Input.Options, w.Value) {
		w.Value = first
	}
	for _, option := range h.Input.Options {
		if Plain(option) == Plain(w.Value) && (h.Option == "" || option == w.Value) {
			h.Option = option
		}
	}
	if h.Option == "" {
		f := wordingOf(sentence.Tokenize(w.Value, nil)).best(100, h.Input.Options...)
		if h.Option = f.name; f.score < bent {
			rivals := 0
			for _, option := range h.Input.Options {
				rivals += min(wordingOf(sentence.Tokenize(w.Value, nil)).fit(option).score/max(f.score, 1), 1)
			}
			if f.score < partName+10 || rivals > 1 || slices.ContainsFunc(f.left, sentence.Token.IsNaming) ||
				strings.Contains(w.Value, "=") {
				h.Option = ""
			} else {
				h.doubt("“%s” is taken to mean the option “%s”", w.Value, h.Option)
			}
		}
	}
	// A select that is built by a script makes its options only when it is opened.
	return h.Option != "" || len(h.Input.Options) == 0 ||
		named && (h.Input.Param == "" || slices.ContainsFunc(w.Object.Words, clause.IsQuoted))
}

// agreement is positive if a candidate is what the noun says, and negative if it is plainly something else.
func agreement(noun clause.Noun, h *Hit) int {
	field := h.Input != nil
	var is bool
	switch noun {
	case clause.Button:
		is = h.Role == action.Button
	case clause.Link:
		is = h.Role == action.Link
	case clause.Icon:
		is = len(h.Icons) > 0 && !field
	case clause.Tab:
		is = h.Role == action.Tab || h.Area == outline.InNavigation && !field
	case clause.Item:
		is = h.Role == action.MenuItem || h.Role == action.Option || h.Area == outline.InMenu
	case clause.Menu:
		is = h.OpensMenu
	case clause.Column:
		is = h.Row == 0 && h.Column != ""
	case clause.Row:
		is = h.Row > 0 && h.text
	case clause.Field:
		is = field
	case clause.Text:
		return map[bool]int{true: roleAgrees}[h.IsSheet()]
	case clause.Editor:
		is = h.IsSheet()
	case clause.Dropdown:
		is = h.Role == action.Dropdown || h.OpensMenu
	case clause.Checkbox:
		is = h.Role == action.Checkbox
	case clause.Radio:
		is = h.Role == action.Radio
	default:
		return 0
	}
	switch {
	case is && noun == clause.Tab && h.Role == action.Tab:
		return roleAgrees + nearTie + 1
	case is && (noun == clause.Column || noun == clause.Row):
		return 3 * roleAgrees
	case is:
		return roleAgrees
	case noun.IsField() != field, h.text, noun == clause.Editor:
		return -2 * roleAgrees
	}
	return 0
}

// layer weighs where a candidate stands: what lies behind a modal loses, and what has just appeared wins.
func (s *Scene) layer(h *Hit, w Want) {
	switch {
	case h.Covered:
		h.Score -= behindModal
	case h.Hidden && w.Use != ToUpload:
		h.Score -= outOfSight
	case !h.text && s.Fresh(h.Control):
		h.Score += justCame
	}
	if w.Use == ToClick && h.Input != nil && !w.Object.Noun.IsField() {
		h.Score -= roleAgrees
	}
	if h.Role == action.Control && w.Use == ToClick {
		h.Score -= nearTie + 1 // it may only wrap the real one
	}
	if h.Target.Role == action.Element || h.Target.Nth != 0 {
		h.lean--
	}
	if w.Object.Noun == clause.Column && h.Row == 0 && h.Column != "" {
		h.Aim = *Named(action.Column, h.Column)
	}
	if w.Bulk > 0 && h.Row > 0 && h.List == 1 && h.Record == "" {
		h.Score -= map[bool]int{true: spelled, false: closeness(0)}[w.Bulk > 1] // one record's own does nothing for several
	}
	if here, _, _ := strings.Cut(s.Path, "?"); (w.Object.Noun == clause.Tab || w.Object.Owner != nil) && len(here) > 1 &&
		strings.HasPrefix(h.Href, strings.TrimSuffix(here, "/")+"/") {
		h.Score += nearTie + 1 // it is this page's own
	}
	if h.Disabled {
		h.lean -= 20
	}
	if h.Area == outline.InMain || h.Area == outline.InDialog {
		h.lean++
	}
	if w.Near != nil && w.Near.Node < len(s.Tree) {
		if h.Form > 0 && h.Form == w.Near.Form && h.Submit {
			h.Score += justCame
		}
		if w.Use == ToEnter && h.Form > 0 && h.Form == w.Near.Form {
			h.lean += 2
		}
		// A row of fields is filled to its end.
		if w.Use == ToEnter && h.Row > 0 && (h.List == w.Near.List && h.Row == w.Near.Row || s.Tree[h.Node] == s.Tree[w.Near.Node]) {
			h.Score += justCame + nearTie + 1
		}
		h.lean += closeness(s.apart(h.Node, w.Near.Node)) / 2
	}
}
