package program

import (
	"fmt"
	"slices"
	"strings"

	"walkthrough/internal/diag"
)

// Known returns an id that the user typed as the plan spells it. One that is
// not among known is a *diag.Error; kind names them, as in "a step".
func Known(id string, pos diag.Pos, kind string, known []string) (string, error) {
	if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, strings.TrimSpace(id)) }); i >= 0 {
		return known[i], nil
	}
	refusal := diag.At(pos, "%q is not %s of this plan", id, kind)
	if len(known) == 0 {
		return "", refusal.Then("the plan has none, so leave it out")
	}
	return "", refusal.Then("name one of %s", List(known))
}

// List joins ids for a message, and cuts a long list short.
func List(ids []string) string {
	const most = 12
	if len(ids) <= most {
		return strings.Join(ids, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(ids[:most], ", "), len(ids)-most)
}

// IDs lists the ids of steps.
func IDs(steps []*Step) []string {
	ids := make([]string, len(steps))
	for i, step := range steps {
		ids[i] = step.ID
	}
	return ids
}
