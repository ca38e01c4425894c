package browser

import (
	"slices"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/surfaces/internal/miss"
)

// spoken is what a look for `says` tells of the messages beside their texts.
type spoken struct {
	Errors   []string // the values that are errors
	LeftOver []string // the messages that stood there before the action, and are no values
	Unmarked []string // the sentences that the action brought up outside any error
}

func without(texts, others []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(others, text) })
}

// heard gives what counts as a subject's messages: no error if they must tell of a success, and any new sentence if of a fault.
func (s subject) heard(values []string, by spoken) []string {
	if s.probe.Read == readSaid && s.probe.Target.Role == action.Message && judge.Confirms(s.probe.Want) {
		return without(values, by.Errors)
	}
	if s.probe.Read == readSaid && judge.Complains(s.probe.Want) { // a complaint is an error, however it is drawn
		values = slices.Concat(values,
			slices.DeleteFunc(without(by.Unmarked, values), func(text string) bool { return !judge.Says(text, s.probe.Want) }))
	}
	return values
}

// unsaid settles a `says` that does not hold. Whether other words mean the same is for a person to tell.
func (c *checking) unsaid(seen Seen) (Seen, error) {
	said, errors := c.last.Values, c.last.Errors
	for _, passed := range c.watchOf(c.line).sightings {
		said, errors = slices.Concat(said, without(passed.Values, said)), slices.Concat(errors, without(passed.Errors, errors))
	}
	if c.subject.probe.Target.Role == action.Message && !judge.Complains(c.subject.probe.Want) {
		said = without(said, errors)
	}
	switch {
	case len(said) > 0:
		return seen, inOtherWords(said)
	case len(errors) > 0:
		seen.Note = "the page shows only an error: " + inQuotes(errors)
	case slices.ContainsFunc(c.last.LeftOver, func(text string) bool { return c.holds(one(text).observation()) }):
		return seen, miss.Near("the page says %s, as it did before the action; a person must judge whether that is meant",
			inQuotes(c.last.LeftOver))
	case len(c.last.LeftOver) > 0:
		seen.Note = "the page says only what it did before the action: " + inQuotes(c.last.LeftOver)
	}
	return seen, nil
}

func inOtherWords(said []string) error {
	return miss.Near("the page says %s; a person must judge whether that is meant", inQuotes(said))
}

func inQuotes(texts []string) (list string) {
	const most = 4
	for i, text := range texts[:min(len(texts), most)] {
		if i > 0 {
			list += ", "
		}
		list += `"` + text + `"`
	}
	return list
}
