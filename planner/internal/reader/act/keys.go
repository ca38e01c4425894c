package act

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/words"
	"walkthrough/planner/internal/reader/clause"
	"walkthrough/planner/internal/reader/scene"
	"walkthrough/planner/internal/reader/walk"
)

var (
	keys = map[string]string{
		"enter": "Enter", "return": "Enter", "escape": "Escape", "esc": "Escape", "tab": "Tab", "space": "Space", "spacebar": "Space",
		"space bar": "Space",
		"backspace": "Backspace", "page down": "PageDown", "page up": "PageUp",
		"down arrow": "ArrowDown", "up arrow": "ArrowUp", "left arrow": "ArrowLeft", "right arrow": "ArrowRight",
		"arrow down": "ArrowDown", "arrow up": "ArrowUp", "arrow left": "ArrowLeft", "arrow right": "ArrowRight",
	}
	// These are keys only if the clause says so, since buttons bear the same names.
	labelledKeys = map[string]string{"delete": "Delete", "del": "Delete", "home": "Home", "end": "End", "down": "ArrowDown",
		"up": "ArrowUp"}
	modifiers = map[string]string{"ctrl": "Control", "control": "Control", "cmd": "Meta", "command": "Meta", "meta": "Meta",
		"alt": "Alt", "option": "Alt", "shift": "Shift"}
	functionKey = regexp.MustCompile(`^f\d{1,2}$`)
)

// keyOf reads a key or a chord.
func keyOf(text string, saysKey bool) (string, bool) {
	parts := strings.Split(strings.ToLower(text), "+")
	for i := range parts {
		part, last := strings.TrimSpace(parts[i]), i == len(parts)-1
		switch sure := saysKey || len(parts) > 1; {
		case !last:
			parts[i] = modifiers[part]
		case keys[part] != "":
			parts[i] = keys[part]
		case functionKey.MatchString(part), sure && len(part) == 1:
			parts[i] = strings.ToUpper(part)
		case sure:
			parts[i] = labelledKeys[part]
		default:
			return "", false
		}
	}
	return strings.Join(parts, "+"), !slices.Contains(parts, "")
}

// moveFocus reads "tab out of the field" and "click outside it".
func moveFocus(w *walk.Walk, c clause.Clause) bool {
	away := len(c.Tail) > 0 && (c.Word[0].Is("tab") && c.Tail[0].Is("out", "away") ||
		c.Verb == clause.Click && c.Tail[:min(2, len(c.Tail))].Has(words.NewSet("outside elsewhere")))
	if !away || slices.ContainsFunc(c.Tail, token.IsValue) {
		return false
	}
	key := action.Text("Escape") // what was opened closes
	if verb := w.Tab().Last().Do.Verb; verb == action.Fill || verb == action.Type {
		key = "Tab"
	} else if heading, ok := w.Scene().PlainHeading(); ok && !w.Blind() && c.Verb == clause.Click { // Escape may drop what was picked
		return w.Do(action.Line{Verb: action.Click, Target: scene.Named(action.Heading, heading)}) &&
			w.Doubt("the heading is taken for a spot where nothing happens")
	}
	return w.Do(action.Line{Verb: action.Press, Value: key}) && w.Doubt("it is done with the %s key", key)
}

func pressKey(w *walk.Walk, c clause.Clause) bool {
	c, times := repeated(c)
	phrases := slices.DeleteFunc(c.Phrases(), func(p clause.Phrase) bool { return p.Words.Text() == "keyboard" })
	if len(phrases) == 0 || c.Word[0].Stem == "click" {
		return false
	}
	p := phrases[0]
	said := slices.DeleteFunc(slices.Clone(p.Source), func(t token) bool { return t.Is("the", "key") })
	key, ok := keyOf(said.Text(), p.Noun == clause.Key)
	if isDrawn := len(phrases) > 1 && (phrases[1].Prep != clause.In || phrases[1].Noun == clause.Row); !ok ||
		isDrawn && strings.HasPrefix(key, "Arrow") && p.Noun != clause.Key && !c.Tail.Has(words.NewSet("keyboard")) {
		return false
	}
	line := action.Line{Verb: action.Press, Value: action.Literal(key)}
	if last := w.Tab(); !last.IsBlank() && (last.Last().Do.Verb == action.Fill || last.Last().Do.Verb == action.Type) {
		line.Target = last.Last().Do.Target
	}
	if len(phrases) > 1 && phrases[1].Prep == clause.In {
		want, _ := wantOf(w, scene.ToEnter, phrases[1:])
		if hit, seen := find(w, want, false); seen {
			line.Target = &hit.Aim
		} else if line.Target, ok = spelledOut(w, want, action.Field); !ok {
			return false
		}
	} else if !unread(w, phrases[1:]...) {
		return false
	}
	if key == "Enter" && times == 1 && line.Target == nil && w.Tab() == w.Search && w.Tab().Last().Do.Value == "Enter" {
		return w.Doubt("the search has been sent by it")
	}
	if key == "F5" {
		line = action.Line{Verb: action.Reload}
	}
	w.Pending = nil
	for range times {
		ok = ok && w.Do(line)
	}
	return ok
}
