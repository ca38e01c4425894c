package browser

import (
	"context"
	"net/http"
	"time"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/surfaces/internal/miss"
)

// This file is about results that come late, or are taken back.

// wroteSince reports whether a page has sent a write, or a message on a socket, since a moment.
func (t *Tab) wroteSince(moment time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sentAt.After(moment)
}

// mayYetChange reports whether the outcome of the last action may still be on its way: it set a long
// timer, or it wrote, and the page polls, holds a stream open or has a timer pending. So may what fills a page
// that has just been opened, or the records of one that listens for them.
func (c *checking) mayYetChange(ctx context.Context) (bool, error) {
	c.mu.Lock()
	left := c.limit - time.Since(c.actedAt)
	wrote, listens := c.sentAt.After(c.actedAt), c.current.traffic.listens()
	c.mu.Unlock()
	switch {
	case left <= 0 || c.subject.probe.Target == nil:
		return false, nil
	case c.story.last.MayWrite() && wrote && listens:
		return true, nil
	case listens:
		if page, err := c.top().health(ctx, nil); err != nil || c.lacksRecords(page) {
			return true, err
		}
	}
	if !c.story.last.MayWrite() {
		return ask[bool](ctx, c.top(), "awaitsFirstTimer", left.Milliseconds())
	}
	return ask[bool](ctx, c.top(), "awaitsTimer", left.Milliseconds(), wrote)
}

// lasts looks again at a record or a field's state once the page's timers have run, since a page
// may show a change before it is stored, or stored records before it has the present ones.
func (c *checking) lasts(ctx context.Context) (bool, error) {
	read := c.subject.probe.Read
	if !c.subject.probe.Target.picksRecord() && read != readValue && read != readChecked {
		return true, nil
	}
	want := rendered
	if c.story.last.MayWrite() && c.line.Within == 0 {
		want.timers = finished.timers
	}
	if err := c.settle(ctx, want, c.patience); err != nil {
		return false, err
	}
	return c.look(ctx)
}

// withdrawn refuses a success that has gone again, where the action's write was turned down.
func (c *checking) withdrawn() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	write, words := c.current.traffic.lastWrite, c.subject.probe.Target.Name+" "+c.subject.probe.Want
	if write == nil || write.status < http.StatusBadRequest || write.began.Before(c.actedAt) ||
		c.subject.probe.Target.Role == action.Error || !judge.Confirms(words) {
		return nil
	}
	return miss.Near("it showed for a moment, but %s got status %d, so a person must say whether that is meant", write, write.status)
}
