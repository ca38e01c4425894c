package act

import (
	"regexp"
	"slices"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/reader/walk"
	"walkthrough/planner/internal/sentence"
)

var saysTwice = regexp.MustCompile(`^(?:\((?:typed |entered )?twice\)|(?:typed |entered )?twice$)`)

// twiceAt counts the tokens of the "(typed twice)" that some tokens start with.
func twiceAt(tokens sentence.Tokens) int {
	return len(sentence.Tokenize(saysTwice.FindString(tokens.String()), nil))
}

// repetition reads the words that have the value just typed go into a second field: "twice", "repeat it in Once more", or that
// field's label alone. It counts the tokens that it took.
func repetition(w *walk.Walk, tokens sentence.Tokens) int {
	last := w.Tab().Last().Do
	if last.Verb != action.Fill {
		return 0
	}
	if n := twiceAt(tokens); n > 0 {
		return taken(n, repeatPassword(w))
	}
	end := sentence.Breaks(tokens)[0]
	label := tokens[:end]
	if end > 3 && label[0].Is("repeat", "retype", "re-enter") && label[1].Is("it") && label[2].Is("in", "under") {
		label = label[3:]
	} else if !isLabel(w, label) || isButton(w, tokens) || end < len(tokens) && tokens[end].Is(":") {
		return 0
	}
	same := sentence.Tokens{{Kind: sentence.Quote, Text: last.Value.Plain()}}
	return taken(end, len(last.Value.Refs()) == 0 && setField(w, label, same))
}

// repeatPassword types the password that was just typed into the password field after it.
func repeatPassword(w *walk.Walk) bool {
	controls := w.Scene().Controls
	at := slices.IndexFunc(controls, func(o control) bool {
		return w.Field != nil && o.Node > w.Field.Node && o.Usable() && o.Input != nil && o.Input.Type == "password"
	})
	return at >= 0 && w.Do(action.Line{Verb: action.Fill, Target: &controls[at].Target, Value: w.Tab().Last().Do.Value})
}
