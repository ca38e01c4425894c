package words

import (
	"slices"
	"strings"

	"walkthrough/internal/signout"
)

var acts = StemSet(`delete remove destroy drop purge erase wipe trash discard clear empty reset revoke unsubscribe subscribe
	cancel approve reject decline accept confirm verify activate deactivate enable disable toggle archive unarchive
	restore publish unpublish send resend pay refund charge checkout buy ban block unblock lock unlock mark star unstar follow unfollow
	watch unwatch like vote upvote downvote close reopen complete run start stop restart trigger execute sync impersonate leave join move
	copy duplicate`)

// LooksLikeAction reports whether a link's name or address suggests that following it changes something.
func LooksLikeAction(text string) bool {
	return signout.Mentioned(text) || slices.ContainsFunc(Split(text), func(word string) bool {
		// "Archived", "Stars" and "Running" name lists; "Archive", "Star" and "Run" act.
		return acts[Stem(word)] && !strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ing")
	})
}
