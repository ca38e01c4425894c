package browser

import (
	"fmt"
	"testing"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

func TestAFrameOutlivesTheBlankThatItsParentReportsLate(t *testing.T) {
	t.Parallel()
	tab := newTab(t, shared, laneTo(site))
	play(t, tab, "open /frames\nbutton \"Far below\" in frame \"Partner\" is shown")
	p := tab.page()
	partner, err := proto.RuntimeEvaluate{Expression: `document.querySelector("[title=Partner]")`}.Call(p.session(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	described, err := proto.DOMDescribeNode{ObjectID: partner.Result.ObjectID}.Call(p.session(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	p.handle(p.id, &cdp.Event{Method: "Runtime.executionContextCreated",
		Params: fmt.Appendf(nil, `{"context":{"id":900,"auxData":{"isDefault":true,"frameId":%q}}}`, described.Node.FrameID)})
	p.handle(p.id, &cdp.Event{Method: "Runtime.executionContextDestroyed", Params: []byte(`{"executionContextId":900}`)})
	play(t, tab, `button "Far below" in frame "Partner" is not shown => mismatch`)
}
