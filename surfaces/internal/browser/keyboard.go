package browser

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// entry is the script's word on how a value must go into a control.
type entry struct {
	How      string
	Wait     string
	Open     bool // a custom select shows its options already
	Chosen   bool
	CanType  bool // the focus is in a field that filters the options
	TakesNew bool // a tag input, which needs no option for a value
}

// The values of entry.How.
const (
	byKeys   = "keys"
	byEditor = "editor"
	byTags   = "tags"
	bySelect = "select"
	byFill   = "fill"
	byPair   = "pair"
	byScript = "done"
)

func (a *act) fill(ctx context.Context) error {
	isSelect := false
	err := a.withTarget(ctx, func(f *frame) (string, error) {
		way, err := a.enter(ctx, f, a.value)
		isSelect = way.How == bySelect
		return way.Wait, err
	})
	if err == nil && isSelect {
		return a.choose(ctx)
	}
	return err
}

// enter replaces the value of the script's current match.
func (a *act) enter(ctx context.Context, f *frame, value string) (entry, error) {
	way, err := ask[entry](ctx, f, "beginEntry", value, false)
	if err != nil || way.Wait != "" || way.How == bySelect {
		return way, err
	}
	a.begin()
	var events []proto.Request
	switch way.How {
	case byScript:
		return way, nil
	case byKeys:
		return way, a.input(ctx, append(stroke(input.Backspace, 0), strokesFor(value)...)...)
	case byEditor:
		events = selectAll()
	case byTags:
		return way, a.enterTags(ctx, f, value)
	}
	if value == "" {
		return way, a.input(ctx, append(events, stroke(input.Backspace, 0)...)...)
	}
	// Pages that filter on keyup need a key as well; this one changes nothing.
	events = append(append(events, proto.InputInsertText{Text: value}), stroke(input.End, 0)[1])
	return way, a.input(ctx, events...)
}

// enterTags removes a tag input's chips, commits the value as a new one, and sees that it alone is left.
func (a *act) enterTags(ctx context.Context, f *frame, value string) error {
	if err := a.removeChips(ctx, f); err != nil || value == "" {
		return err
	}
	if err := order(ctx, f, "refocus"); err != nil {
		return err
	}
	for _, events := range [][]proto.Request{strokesFor(value), stroke(input.Enter, 0)} {
		if err := a.input(ctx, events...); err != nil {
			return err
		}
		if err := a.settle(ctx, rendered, a.patience); err != nil {
			return err
		}
	}
	taken, err := a.until(ctx, a.patience, func() (bool, error) { return ask[bool](ctx, f, "hasOnlyChips", value) })
	if err == nil && !taken {
		return unclear("%s does not hold just %q after it was filled", a.target, value)
	}
	return err
}

func (a *act) removeChips(ctx context.Context, f *frame) error {
	emptied, err := a.until(ctx, a.patience, func() (bool, error) {
		if err := a.settle(ctx, rendered, a.patience); err != nil {
			return false, err
		}
		if empty, err := ask[bool](ctx, f, "hasOnlyChips", ""); empty || err != nil {
			return true, err
		}
		removable, err := ask[bool](ctx, f, "matchChipRemover")
		if removable {
			_, err = a.pressMatch(ctx, f, 1)
		} else if err == nil {
			err = errors.Join(order(ctx, f, "refocus"), a.input(ctx, stroke(input.Backspace, 0)...))
		}
		return false, err
	})
	if err == nil && !emptied {
		return unclear("the tags that %s holds cannot be removed", a.target)
	}
	return err
}

func (a *act) typeKeys(ctx context.Context) error {
	return a.withTarget(ctx, func(f *frame) (string, error) {
		way, err := ask[entry](ctx, f, "beginEntry", a.value, true)
		if err != nil || way.Wait != "" {
			return way.Wait, err
		}
		if way.How == bySelect {
			return "", unclear("%s takes no typing; use `select`", a.target)
		}
		a.begin()
		var events []proto.Request
		if way.How == byEditor {
			events = append(selectAll(), stroke(input.ArrowRight, 0)...)
		}
		return "", a.input(ctx, append(events, strokesFor(a.value)...)...)
	})
}

func (a *act) press(ctx context.Context) error {
	events, err := chord(a.value)
	if err != nil {
		return err
	}
	if a.target == nil {
		if err := errors.Join(a.ready(ctx), a.beginNow(ctx)); err != nil {
			return err
		}
		return a.input(ctx, events...)
	}
	return a.withTarget(ctx, func(f *frame) (string, error) {
		way, err := ask[entry](ctx, f, "focus")
		if err != nil || way.Wait != "" {
			return way.Wait, err
		}
		a.begin()
		return "", a.input(ctx, events...)
	})
}

var namedKeys = map[string]input.Key{
	"enter": input.Enter, "return": input.Enter, "tab": input.Tab, "escape": input.Escape, "esc": input.Escape, "space": input.Space,
	"backspace": input.Backspace, "delete": input.Delete, "del": input.Delete, "insert": input.Insert,
	"home": input.Home, "end": input.End, "pageup": input.PageUp, "pagedown": input.PageDown,
	"up": input.ArrowUp, "down": input.ArrowDown, "left": input.ArrowLeft, "right": input.ArrowRight,
	"f1": input.F1, "f2": input.F2, "f3": input.F3, "f4": input.F4, "f5": input.F5, "f6": input.F6,
	"f7": input.F7, "f8": input.F8, "f9": input.F9, "f10": input.F10, "f11": input.F11, "f12": input.F12,
	"control": input.ControlLeft, "ctrl": input.ControlLeft, "shift": input.ShiftLeft, "alt": input.AltLeft, "option": input.AltLeft,
	"meta": input.MetaLeft, "cmd": input.MetaLeft, "command": input.MetaLeft,
}

var keySpelling = strings.NewReplacer(" ", "", "arrow", "")

// chord gives the events for a key such as "Enter", or for "Control+Shift+P".
func chord(text string) ([]proto.Request, error) {
	names := strings.Split(text, "+")
	if strings.HasSuffix(text, "++") || text == "+" {
		names = append(names[:len(names)-2], "+")
	}
	var down, up []proto.Request
	modifiers := 0
	for i, name := range names {
		key, known := namedKeys[keySpelling.Replace(strings.ToLower(name))]
		if letter := strings.TrimSpace(name); !known && len(letter) == 1 && isOnKeyboard(rune(letter[0])) {
			if len(names) > 1 {
				letter = strings.ToLower(letter)
			}
			key, known = input.Key(letter[0]), true
		}
		if !known || i < len(names)-1 && key.Modifier() == 0 {
			return nil, unclear("%q is not a key; write one such as Enter, Escape, ArrowDown, a or Control+S", text)
		}
		if shifted, has := key.Shift(); has && modifiers&input.ModifierShift != 0 {
			key = shifted
		}
		modifiers |= key.Modifier()
		events := stroke(key, modifiers)
		down, up = append(down, events[0]), append(events[1:], up...)
	}
	return append(down, up...), nil
}

func isOnKeyboard(r rune) bool { return r >= ' ' && r < utf8.RuneSelf-1 }

// stroke gives a key's down and up events.
func stroke(key input.Key, modifiers int) []proto.Request {
	down := key.Encode(proto.InputDispatchKeyEventTypeKeyDown, modifiers)
	up := key.Encode(proto.InputDispatchKeyEventTypeKeyUp, modifiers)
	if key == input.Enter || key == input.Tab {
		down.Key, up.Key = down.Code, up.Code
	}
	if modifiers&^input.ModifierShift != 0 {
		down.Type, down.Text = proto.InputDispatchKeyEventTypeRawKeyDown, ""
	}
	return []proto.Request{down, up}
}

func strokesFor(text string) []proto.Request {
	var events []proto.Request
	for _, r := range text {
		switch {
		case r == '\n':
			events = append(events, stroke(input.Enter, 0)...)
		case isOnKeyboard(r):
			events = append(events, stroke(input.Key(r), 0)...)
		default:
			events = append(events,
				proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyDown, Key: string(r), Text: string(r)},
				proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyUp, Key: string(r)})
		}
	}
	return events
}

// selectAll is the shortcut that editors listen for, with the command that it stands for.
func selectAll() []proto.Request {
	modifier := input.ModifierControl
	if input.IsMac {
		modifier = input.ModifierMeta
	}
	events := stroke(input.KeyA, modifier)
	events[0].(*proto.InputDispatchKeyEvent).Commands = []string{"selectAll"}
	return events
}
