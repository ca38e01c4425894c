package browser

import (
	"errors"
	"fmt"
	"html"
	"net/url"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

func TestAClickInAFrameKeepsItsFrameWhateverFollows(t *testing.T) {
	t.Parallel()
	b, err := Launch(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	b.options.Headed = true // for the script that follows a person
	const twin, named, unnamed = "<button>Ring</button>", ` in frame "Door"`, " in frame"
	const answered = `text "Answered" is shown`
	for name, c := range map[string]struct{ outside, onClick, until, meanwhile, scope string }{
		"no namesake":           {},
		"nothing":               {outside: twin, scope: named},
		"the page is busy":      {outside: twin, meanwhile: "for (const end = Date.now() + 1200; Date.now() < end;);", scope: named},
		"the frame moves on":    {outside: twin, onClick: "location = '/say?text=Answered'", until: answered, scope: named},
		"the frame goes":        {outside: twin, onClick: "frameElement.replaceWith('Answered')", until: answered, scope: unnamed},
		"the browser is asking": {outside: twin, onClick: "confirm('Sure?')", scope: unnamed},
	} {
		t.Run(name, func(t *testing.T) {
			tab := newTab(t, b, laneTo(site))
			door := fmt.Sprintf(`<button style="position: fixed; inset: 0" onclick="%s">Ring</button>`, c.onClick)
			frames := fmt.Sprintf(`<iframe title="Door" srcdoc="%s"></iframe><iframe title="Gate"></iframe>`, html.EscapeString(door))
			play(t, tab, "open /markup?is="+url.QueryEscape(frames+c.outside))
			heard := make(chan struct{}, 1)
			if err := tab.Follow(t.Context(), Following{Mode: Acts, Heard: heard, Acting: func(bool) {}}); err != nil {
				t.Fatal(err)
			}
			play(t, tab, `hover over button "Ring" in frame "Door"`)
			down := proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMousePressed, X: 20, Y: 20,
				Button: "left", ClickCount: 1}
			up := down
			up.Type = proto.InputDispatchMouseEventTypeMouseReleased
			if err := tab.input(t.Context(), down, up); err != nil && !errors.Is(err, errDialog) {
				t.Fatal(err)
			}
			select {
			case <-heard:
			case <-time.After(time.Minute):
				t.Fatal("the click was not heard")
			}
			if c.until != "" {
				play(t, tab, c.until)
			}
			tab.page().post(tab.page().id, proto.RuntimeEvaluate{Expression: c.meanwhile})
			var got []string
			for _, g := range tab.Gestures(t.Context()) {
				got = append(got, g.Line.String())
			}
			if want := `click button "Ring"` + c.scope; len(got) != 1 || got[0] != want {
				t.Errorf("got %q, want %s", got, want)
			}
		})
	}
}
