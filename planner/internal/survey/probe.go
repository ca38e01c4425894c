package survey

import (
	"context"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/surfaces"
)

// Probe is what a button did in a tab from which nothing at all could leave.
type Probe struct {
	Control  string   `json:"control"`
	Dialog   string   `json:"dialog,omitempty"`
	Revealed []string `json:"revealed,omitempty"` // the controls that appeared, as in a menu
	Messages []string `json:"messages,omitempty"`
	Requests []string `json:"requests,omitempty"` // what would have been sent
}

// signOut is never probed: a script could end the session without any request.
var signOut = regexp.MustCompile(`(?i)(log|sign)[-_ ]?(out|off)`)

type button struct {
	page    *Page
	control outline.Control
	probe   *Probe
}

// probeAll tries the buttons that the spec speaks of first, each name once.
func (c *crawler) probeAll(ctx context.Context, until time.Time) {
	buttons := c.buttons()
	var group errgroup.Group
	group.SetLimit(sideBySide)
	for _, b := range buttons {
		group.Go(func() error {
			if time.Now().Before(until) && ctx.Err() == nil {
				b.probe = c.probe(ctx, b)
			}
			return nil
		})
	}
	_ = group.Wait() // a probe that fails is listed as not made
	for _, b := range buttons {
		if b.probe != nil {
			b.page.Probes = append(b.page.Probes, b.probe)
		} else {
			c.account.Unprobed = append(c.account.Unprobed, b.control.Target.String())
		}
	}
}

func (c *crawler) buttons() []*button {
	var buttons []*button
	seen := map[[2]string]bool{}
	for _, page := range c.account.Pages {
		for _, control := range page.Controls {
			key := [2]string{control.Name}
			if control.Submit {
				key[1] = page.Path // "Save" sends another request on each page
			}
			usable := !control.Hidden && !control.Covered && !control.Disabled && control.Row <= 1
			if (control.Role == action.Button || control.OpensMenu) && usable && !seen[key] && !signOut.MatchString(control.Name) {
				seen[key] = true
				buttons = append(buttons, &button{page: page, control: control})
			}
		}
	}
	slices.SortStableFunc(buttons, func(a, b *button) int {
		return c.guide.interest(b.control.Name) - c.guide.interest(a.control.Name)
	})
	return buttons[:min(len(buttons), maxProbes)]
}

func (c *crawler) probe(ctx context.Context, b *button) *Probe {
	session := c.begin()
	defer session.Close()
	if err := c.arrive(ctx, session, b.page.Path); err != nil {
		return nil
	}
	before, err := session.Outline(ctx)
	if err != nil {
		return nil
	}
	session.Hold(surfaces.HoldAll)
	session.Patience(patience)
	session.Held()
	clickErr := do(ctx, session, action.Line{Verb: action.Click, Target: &b.control.Target})
	after, _ := session.Outline(ctx) // with its navigation held, the tab may have no page to show
	probe := &Probe{Control: b.control.Target.String()}
	for _, held := range session.Held() {
		if request := held.Method + " " + held.URL; !held.Harmless && !slices.Contains(probe.Requests, request) {
			probe.Requests = append(probe.Requests, request)
		}
	}
	if ctx.Err() != nil || clickErr != nil && len(probe.Requests) == 0 {
		return nil
	}
	if after.Dialog != nil {
		probe.Dialog = after.Dialog.Text
	}
	probe.Revealed = without(shown(after), shown(before))
	if len(probe.Requests) == 0 { // else the page only complains of the request that was held
		probe.Messages = without(slices.Concat(after.Messages, after.Errors), slices.Concat(before.Messages, before.Errors))
	}
	return probe
}

func shown(page outline.Page) []string {
	var names []string
	for _, control := range page.Controls {
		if !control.Hidden && control.Name != "" {
			names = append(names, (&action.Target{Role: control.Role, Name: action.Literal(control.Name)}).String())
		}
	}
	return names
}

func without(texts, others []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return slices.Contains(others, text) })
}
