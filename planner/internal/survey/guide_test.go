package survey

import "testing"

func TestKindOfSetsRecordsAside(t *testing.T) {
	for href, want := range map[string]string{
		"/orders/17/edit/?tab=2":         "/orders/*/edit",
		"/api/v2/items/9f8e7d":           "/api/v2/items/*",
		"/#/orders/17?x=1":               "/#/orders/*",
		"/help#returns":                  "/help",
		"/index.php?page=orders&id=4":    "/index.php?page=orders&id=*",
		"/view/vTq8Zk3LmNoPq#attachment": "/view/*",
	} {
		if got := kindOf(href); got != want {
			t.Errorf("%s is of the kind %s, want %s", href, got, want)
		}
	}
}

func TestReliesOnUnopened(t *testing.T) {
	for given, want := range map[string]bool{
		"the note is unread": true, "she has not yet opened the invoice": true, "it hasn't been viewed": true,
		"the invoice is open": false, "the notice was read": false,
	} {
		if ReliesOnUnopened(given) != want {
			t.Errorf("%q: want %v", given, want)
		}
	}
}

func TestExcerptSplitsNoWordAndPassesNoControlCode(t *testing.T) {
	if got := Excerpt("a\x1b[2J token-123456 more", 10); got != "a [2J token-123456 …" {
		t.Errorf("%q", got)
	}
}
