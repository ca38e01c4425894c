package ground

import (
	"regexp"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/scout"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

var keys = words.NewSet("enter return escape esc tab space backspace delete home end arrowup arrowdown arrowleft arrowright pageup pagedown")

func pressKey(d *draft, m sentence.Match) bool {
	key := m.Text("token")
	chord := strings.Contains(key, "+") && len(key) > 2 && modifier.MatchString(key)
	saysKey := words.Holds(d.words, "key")
	if !keys[strings.ToLower(key)] && !chord && !saysKey {
		return false
	}
	button := mention{label: key, exact: true, role: action.Control}
	if m["token"][0].Kind == sentence.Word && len(key) > 1 && !keys[strings.ToLower(key)] {
		return false // "presses any key"
	}
	if !saysKey && (len(scout.Best(d.page(), button.score)) > 0 || slices.Contains([]string{"Delete", "Home", "End"}, key)) {
		return false
	}
	line := press(action.Literal(keyName(key)), nil)
	if m.Has("any") {
		field, ok := d.field(m["any"])
		if !ok {
			return false
		}
		line.Target = &field.Target
	} else if last := d.tab().Last().Do; last.Verb == action.Fill {
		line.Target = last.Target
	}
	if line.Value == "Enter" && d.signInByHand(outline.Control{Submit: true}) {
		return true
	}
	d.pending, d.removes = nil, d.removes || line.Value == "Escape"
	return d.move(scout.Move{Do: line, Probe: true})
}

func keyName(key string) string {
	key = strings.NewReplacer("Ctrl", "Control", "ctrl", "Control", "Cmd", "Meta").Replace(key)
	if full := map[string]string{"return": "Enter", "esc": "Escape"}[strings.ToLower(key)]; full != "" {
		return full
	}
	if len(key) == 1 {
		return key
	}
	return strings.ToUpper(key[:1]) + key[1:]
}

func whenKeys() []shape {
	return []shape{
		plain("[<who>] (tab (out|away) [of field]|leave field)", func(d *draft, _ sentence.Match) bool {
			last := d.tab().Last().Do
			return last.Verb == action.Fill && d.move(scout.Move{Do: press("Tab", last.Target), Probe: true})
		}),
		plain("[<who>] (press|hit) [key] <token> [key] [on keyboard] [$into <any>]", pressKey),
		plain("[<who>] (press|hit) (<word> arrow|arrow <word>) [key] [$into <any>]", func(d *draft, m sentence.Match) bool {
			way := strings.ToLower(m.Text("word"))
			return keys["arrow"+way] && pressKey(d, sentence.Match{"token": sentence.Tokenize("Arrow"+keyName(way), nil), "any": m["any"]})
		}),
	}
}

var modifier = regexp.MustCompile(`(?i)^(?:ctrl|control|alt|shift|cmd|meta) ?\+`)
