package browser

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"math"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/result"
)

// Shot is a picture of the viewport.
type Shot struct {
	PNG           []byte
	URL           string
	Width, Height int
	Marks         []result.Box // the elements that checks have looked at
}

type box struct{ X, Y, Width, Height float64 }

// layout is where a frame shows checked elements and secrets.
type layout struct {
	Marks, Secrets []box
	Frames         []struct {
		Key    int
		Origin spot
	}
}

// Screenshot pictures the page, scrolled to the checked elements, with every
// secret that shows in text or in a field painted over. An open confirm is dismissed first.
func (t *Tab) Screenshot(ctx context.Context, secrets []string) (Shot, error) {
	t.dismissUnplanned()
	ctx, cancel := context.WithTimeoutCause(ctx, t.answerLimit(), errHung)
	defer cancel()
	shot := Shot{Width: viewportWidth, Height: viewportHeight}
	err := t.steadily(ctx, func() error { return t.capture(ctx, &shot, secrets) })
	return shot, err
}

// capture looks for secrets both before and after the picture, since the page goes on meanwhile.
func (t *Tab) capture(ctx context.Context, shot *Shot, secrets []string) error {
	p := t.page()
	if len(t.allPages()) > 1 {
		p.post(p.id, proto.PageBringToFront{})
	}
	before, err := p.top().survey(ctx, secrets, true)
	if err != nil {
		return err
	}
	picture, err := proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatPng, OptimizeForSpeed: true}.Call(p.session(ctx))
	if err != nil {
		return p.top().explain(err)
	}
	var after layout
	if len(secrets) > 0 {
		if after, err = p.top().survey(ctx, secrets, false); err != nil {
			return err
		}
	}
	shot.URL, shot.Marks = p.document().url, nil
	for _, mark := range before.Marks {
		area := mark.pixels()
		shot.Marks = append(shot.Marks, result.Box{X: area.Min.X, Y: area.Min.Y, Width: area.Dx(), Height: area.Dy()})
	}
	shot.PNG, err = paintOver(picture.Data, append(before.Secrets, after.Secrets...))
	return err
}

// survey gives the layout of a frame and of those in it, in this frame's viewport.
func (f *frame) survey(ctx context.Context, secrets []string, scroll bool) (layout, error) {
	shown, err := f.secretsShown(ctx, secrets)
	if err != nil {
		return layout{}, err
	}
	own, err := ask[layout](ctx, f, "survey", shown, scroll)
	for _, inner := range own.Frames {
		if err != nil {
			break
		}
		err = f.within(ctx, inner.Key, func(child *frame) error {
			more, err := child.survey(ctx, secrets, false)
			own.Marks = append(own.Marks, shifted(more.Marks, inner.Origin)...)
			own.Secrets = append(own.Secrets, shifted(more.Secrets, inner.Origin)...)
			return err
		})
	}
	return own, err
}

// secretsShown picks the secrets that a frame holds already, so that no page is handed any other.
func (f *frame) secretsShown(ctx context.Context, secrets []string) ([]string, error) {
	shown := []string{}
	if len(secrets) == 0 {
		return shown, nil
	}
	text, err := ask[string](ctx, f, "readable")
	for _, secret := range secrets {
		if secret != "" && strings.Contains(text, secret) {
			shown = append(shown, secret)
		}
	}
	return shown, err
}

func shifted(boxes []box, by spot) []box {
	for i := range boxes {
		boxes[i].X += by.X
		boxes[i].Y += by.Y
	}
	return boxes
}

func (b box) pixels() image.Rectangle {
	return image.Rect(int(math.Floor(b.X)), int(math.Floor(b.Y)), int(math.Ceil(b.X+b.Width)), int(math.Ceil(b.Y+b.Height)))
}

func paintOver(picture []byte, secrets []box) ([]byte, error) {
	if len(secrets) == 0 {
		return picture, nil
	}
	decoded, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	for _, secret := range secrets {
		draw.Draw(canvas, secret.pixels().Inset(-2), image.Black, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}
