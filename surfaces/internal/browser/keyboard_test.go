package browser

import "testing"

func FuzzChord(f *testing.F) {
	for _, seed := range []string{"Enter", "Control+Shift+P", "+", "Control++", "++", "a+b", "", " ", "é", "Shift+1", "~"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if events, err := chord(text); err == nil && (len(events) == 0 || len(events)%2 != 0) {
			t.Errorf("%q leaves a key down: %d events", text, len(events))
		}
	})
}
