package scene

import (
	"slices"
	"strings"

	"walkthrough/internal/outline"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/sentence"
)

// looks pairs what people call an icon with the words and signs by which pages draw or name it.
var looks = []struct{ called, drawn string }{
	{"trash can, trash bin, trashcan, trash, bin, garbage, dustbin", "trash delete del bin remove 🗑"},
	{"pencil, pen", "pencil pen edit ✎ ✏"},
	{"plus, +", "plus add new create +"},
	{"minus", "minus remove collapse − – -"},
	{"gear, cog, cogwheel, wrench", "gear cog setting wrench preference option ⚙"},
	{"three dots, three-dot, three-dots, dots, ellipsis, kebab, meatball, ..., …, ⋮",
		"ellipsis dot more kebab meatball overflow … ... ⋮ ⋯"},
	{"hamburger, burger", "hamburger burger bar menu ☰"},
	{"magnifying glass, magnifier, lens", "search magnify magnifier zoom 🔍"},
	{"cross, x, ×", "close times remove x xmark dismiss clear × ✕"},
	{"star", "star favorite favourite fav ★ ☆ watch bookmark"},
	{"heart", "heart like ♥"},
	{"eye", "eye view preview show visibility"},
	{"bell", "bell notification"},
	{"padlock", "lock"},
	{"paperclip, paper clip", "paperclip attach attachment"},
	{"envelope", "envelope mail email"},
	{"printer", "print printer"},
	{"funnel", "funnel filter"},
	{"house", "home house"},
	{"clock", "clock history time revision"},
	{"checkmark, check mark, tick", "check tick done ✓"},
	{"floppy disk, floppy, disk", "save floppy"},
	{"arrow, chevron, caret, triangle", "arrow chevron caret angle toggle expand"},
	{"avatar", "avatar user profile account"},
	{"question mark", "question help ?"},
}

// byLook fits words such as "the green plus" to a control that is drawn so.
func (w wording) byLook(c outline.Control) fit {
	drawing := strings.Join(slices.Concat(c.Icons, c.Hints), " ")
	if len(words.Split(c.Name)) <= 3 {
		drawing += " " + c.Name
	} else if c.Row > 0 && strings.Contains(c.Name, ` "`) { // Edit "Spring sowing"
		drawing += " " + words.Split(c.Name)[0]
	} else if own, _, ofRecord := strings.Cut(c.Name, " for "); ofRecord && c.Row > 0 { // More options for Spring sowing
		drawing += " " + own
	}
	icons, all := stems(strings.Join(c.Icons, " ")), append(stems(drawing), strings.TrimSpace(c.Name))
	for _, look := range looks {
		for called := range strings.SplitSeq(look.called, ", ") {
			left, found := w.withoutText(called)
			if !found {
				continue
			}
			for i, sign := range strings.Fields(look.drawn) {
				if sign = words.Stem(sign); slices.Contains(icons, sign) {
					return fit{score: bent - 2*i - 4*len(left), name: called, left: left}
				} else if slices.Contains(all, sign) {
					return fit{score: reordered - 2*i - 4*len(left), name: called, left: left, loose: i > 0}
				}
			}
			return fit{}
		}
	}
	return fit{}
}

// Drawn gives the words by which pages name the icon that some words describe, if they say no more than its look.
func Drawn(tokens sentence.Tokens) (string, bool) {
	said := wordingOf(tokens.Without(decor))
	for _, look := range looks {
		for called := range strings.SplitSeq(look.called, ", ") {
			if left, found := said.withoutText(called); found && len(left) == 0 {
				signs := words.Split(look.drawn)
				return strings.Join(signs[:min(len(signs), 4)], " "), true
			}
		}
	}
	return "", false
}

var decor = words.NewSet("little small tiny red green blue yellow grey gray down up round")

func (w wording) withoutText(text string) (sentence.Tokens, bool) {
	if run := stems(text); len(run) > 0 {
		return w.without(run)
	}
	at := slices.IndexFunc(w.tokens, func(t sentence.Token) bool { return t.Text == text })
	if at < 0 {
		return nil, false
	}
	return slices.Concat(w.tokens[:at], w.tokens[at+1:]), true
}
