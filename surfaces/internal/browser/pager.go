package browser

import (
	"context"
	"fmt"
)

const mostPages = 200

func (a *act) nextPage(ctx context.Context) error {
	turned, err := a.turnPage(ctx)
	if err == nil && !turned {
		return missing("%s has no way to a next page", a.relative(a.URL()))
	}
	return err
}

func (a *act) pageUntil(ctx context.Context) error {
	for pages := 1; ; pages++ {
		if err := a.settle(ctx, rendered, a.patience); err != nil {
			return err
		}
		var seen sight
		err := a.steadily(ctx, func() (err error) {
			seen, err = a.top().look(ctx, probe{Target: a.target})
			return err
		})
		if err != nil || seen.Found > 0 {
			a.done.Note = fmt.Sprintf("found on page %d", pages)
			return err
		}
		if pages == mostPages {
			return unclear("%s is not on the first %d pages; search or filter first", a.target, pages)
		}
		turned, err := a.turnPage(ctx)
		if err != nil {
			return err
		}
		if !turned {
			return missing("there is no %s on any page up to %s, which is page %d and the last", a.target, a.relative(a.URL()), pages)
		}
	}
}

// turnPage shows further records, by the pager or else by scrolling, and reports whether there were any.
func (a *act) turnPage(ctx context.Context) (bool, error) {
	if err := a.settle(ctx, rendered, a.patience); err != nil {
		return false, err
	}
	a.begun = false
	var before, wait string
	hasPager := false
	pressed, err := a.until(ctx, a.patience, func() (_ bool, err error) {
		if err = a.noteBefore(ctx); err != nil {
			return false, err
		}
		if before, err = ask[string](ctx, a.top(), "recordsDigest"); err != nil {
			return false, err
		}
		if hasPager, err = ask[bool](ctx, a.top(), "matchNextPage"); err != nil {
			return false, err
		}
		if !hasPager {
			a.begin()
			return true, order(ctx, a.top(), "scrollToEnd")
		}
		wait, err = a.pressMatch(ctx, a.top(), 1)
		return wait == "", err
	})
	if err != nil {
		return false, err
	}
	if !pressed {
		return false, missing("the pager %s", wait)
	}
	limit := 2 * tick
	if hasPager {
		limit = a.patience
	}
	return a.until(ctx, limit, func() (bool, error) {
		if err := a.settle(ctx, rendered, a.patience); err != nil {
			return false, err
		}
		after, err := ask[string](ctx, a.top(), "recordsDigest")
		return after != before, err
	})
}
