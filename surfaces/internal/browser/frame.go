package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-rod/rod/lib/proto"
)

// frame is a way to the script of one document, valid until that document goes.
type frame struct {
	page    *page
	id      proto.TargetSessionID
	context proto.RuntimeExecutionContextID // 0 for the page's own document
	inner   proto.PageFrameID               // empty for the same; it outlives the document
	parent  *frame
	key     int // the parent's number for this frame's element
	depth   int
}

// Frames may hold themselves.
const deepestFrame = 5

func (p *page) top() *frame { return &frame{page: p, id: p.id} }

func (f *frame) session(ctx context.Context) session { return f.page.sessionOf(ctx, f.id) }

// child gives the frame in one of this frame's elements, or nil if it has no document yet.
func (f *frame) child(ctx context.Context, key int) (*frame, error) {
	if f.depth >= deepestFrame {
		return nil, nil
	}
	element, err := f.evaluate(ctx, fmt.Sprintf("__walkthrough.frame(%d)", key))
	if err != nil {
		return nil, err
	}
	defer f.page.post(f.id, proto.RuntimeReleaseObject{ObjectID: element.ObjectID})
	described, err := proto.DOMDescribeNode{ObjectID: element.ObjectID}.Call(f.session(ctx))
	if err != nil {
		return nil, f.explain(err)
	}
	inner := described.Node.FrameID
	f.page.tab.mu.Lock()
	r, known := f.page.realms.of(inner)
	f.page.tab.mu.Unlock()
	if !known {
		return nil, nil
	}
	return &frame{page: f.page, id: r.id, context: r.context, inner: inner, parent: f, key: key, depth: f.depth + 1}, nil
}

// within visits a child frame, if it is there.
func (f *frame) within(ctx context.Context, key int, visit func(*frame) error) error {
	child, err := f.child(ctx, key)
	if child == nil {
		return err
	}
	return visit(child)
}

// text gives the visible text of a frame and of the frames in it.
func (f *frame) text(ctx context.Context) (string, error) {
	own, err := ask[struct {
		Text   string
		Frames []int
	}](ctx, f, "text")
	for _, key := range own.Frames {
		err = errors.Join(err, f.within(ctx, key, func(child *frame) error {
			inner, err := child.text(ctx)
			own.Text += " " + inner
			return err
		}))
	}
	return own.Text, err
}

// point is where to press, or the reason that there is none yet.
type point struct {
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Wait string  `json:"wait,omitempty"`
}

// onPage turns a point of this frame into one of the page's viewport.
func (f *frame) onPage(ctx context.Context, at point) (point, error) {
	var err error
	for ; f.parent != nil && at.Wait == "" && err == nil; f = f.parent {
		at, err = ask[point](ctx, f.parent, "throughFrame", f.key, at)
	}
	return at, err
}
