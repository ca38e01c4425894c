package survey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/internal/result"
	"walkthrough/surfaces"
)

// patience is how long a line of a survey waits for the page.
const patience = 3 * time.Second

// crawler visits one page of each kind as one account.
type crawler struct {
	Config
	guide   guide
	account *Account
	limit   int
	until   time.Time

	queue         []link
	seen, avoided map[string]bool // kinds of page
}

type link struct {
	href string
	rank int // higher for the words of the spec, and for a link that was found early
}

// begin starts a session from which no write leaves.
func (c *crawler) begin() *surfaces.Session {
	return c.Target.Begin(surfaces.Permit{Step: "survey", Hold: surfaces.HoldWrites}, nil)
}

// arrive opens the page at path as the crawler's account.
func (c *crawler) arrive(ctx context.Context, session *surfaces.Session, path string) error {
	if c.account.User != "" {
		if err := do(ctx, session, action.Line{Verb: action.SignIn, Value: action.Literal(c.account.User)}); err != nil {
			return err
		}
	}
	return open(ctx, session, path)
}

func open(ctx context.Context, session *surfaces.Session, path string) error {
	return do(ctx, session, action.Line{Verb: action.Open, Value: action.Literal(path)})
}

func do(ctx context.Context, session *surfaces.Session, line action.Line) error {
	if done := session.Do(ctx, line); done.Outcome != result.Done {
		return fmt.Errorf("%s: %s", line, done.Observed)
	}
	return nil
}

func (c *crawler) crawl(ctx context.Context) {
	start := cmp.Or(c.Intake.StartPage, c.Intake.BaseURL.String())
	c.seen, c.avoided = map[string]bool{kindOf(start): true}, map[string]bool{}
	session := c.begin()
	defer session.Close()
	c.record(ctx, session, 0, c.arrive(ctx, session, start))
	for visited := 1; len(c.queue) > 0 && len(c.account.Pages) < c.limit && time.Now().Before(c.until) && ctx.Err() == nil; visited++ {
		next := c.queue[0]
		c.queue = c.queue[1:]
		c.record(ctx, session, visited, open(ctx, session, next.href))
	}
	c.account.Avoided = slices.DeleteFunc(c.account.Avoided, func(href string) bool {
		return slices.ContainsFunc(c.account.Pages, func(p *Page) bool { return p.Path == href }) // another link to it was safe
	})
	for _, left := range c.queue {
		c.account.Unvisited = append(c.account.Unvisited, left.href)
	}
}

// record notes the page that was just opened, or why it was not, and queues its links.
func (c *crawler) record(ctx context.Context, session *surfaces.Session, visited int, err error) {
	var page outline.Page
	if err == nil {
		page, err = session.Outline(ctx)
	}
	if err != nil && ctx.Err() != nil {
		err = errors.New("a page was still loading when the time ran out")
	}
	if err != nil {
		c.account.Problems = append(c.account.Problems, err.Error())
		return
	}
	if slices.ContainsFunc(c.account.Pages, func(p *Page) bool { return kindOf(p.Path) == kindOf(page.Path) }) {
		return // a redirect to a page that is already there
	}
	c.Progress(cmp.Or(c.account.User, "visitor") + ": " + page.Path)
	c.account.Pages = append(c.account.Pages, &Page{Page: page})
	c.seen[kindOf(page.Path)] = true
	for _, control := range page.Controls {
		kind := linkKind(&page, control)
		switch {
		case !followable(control) || control.Hidden && control.Area == outline.InDialog || c.seen[kind] || !c.underBase(control.Href):
		case c.guide.avoids(&page, control):
			if !c.avoided[kind] {
				c.account.Avoided = append(c.account.Avoided, control.Href)
			}
			c.avoided[kind] = true
		default:
			c.seen[kind] = true
			c.queue = append(c.queue, link{control.Href, c.guide.interest(control.Name)*4 - visited})
		}
	}
	slices.SortStableFunc(c.queue, func(a, b link) int { return b.rank - a.rank })
}

func (c *crawler) underBase(href string) bool {
	return strings.HasPrefix(href, c.Intake.BaseURL.Path)
}
