package judge

import (
	"testing"

	"walkthrough/internal/action"
)

func TestSays(t *testing.T) {
	for _, c := range []struct {
		words string
		shown []string
		holds bool
	}{
		{"shelf was added successfully", []string{"Successful: adding the Shelf “Oak”."}, true},
		{"add a shelf", []string{"Welcome", "Shelves: your shelf's been added"}, true},
		{"the codes didn't match", []string{"Codes do not match."}, true},
		{"can't be empty", []string{"Name cannot be empty"}, true},
		{"2 shelves for ann@a.test", []string{"For ann@a.test: 2 shelves."}, true},
		{"state changed from open to closed", []string{"State changed from 'open' to 'closed'"}, true},
		{"state changed from open to closed", []string{"State changed from 'closed' to 'open'"}, false},
		{"shelf was added", []string{"Shelf saved", "Box added"}, false},
		{"shelf was added", []string{"The shelf wasn’t added"}, false},
		{"shelf was added", []string{"Adding the shelf failed"}, false},
		{"shelf was added", []string{"Unable to add the shelf"}, false},
		{"shelf was not added", []string{"Shelf added"}, false},
		{"shelf was not added", []string{"Shelf added. Mail was not sent."}, false},
		{"shelf was deleted", []string{"The shelf will be deleted.", "Are you sure you want to delete the shelf?"}, false},
		{"shelf was deleted", []string{"The shelf was deleted and will be archived."}, true},
		{"shelf will be deleted", []string{"The shelf will be deleted."}, true},
		{"boxes deleted", []string{"0 boxes deleted"}, false},
		{"2 boxes", []string{"2.5 boxes", "-2 boxes", "12 boxes", "2,000 boxes"}, false},
		{"Oak already exists and another name should be chosen", []string{"Oak already exists, please choose another name."}, true},
		{"the shelf should be saved", []string{"Shelf saved"}, false},
		{"is valid", []string{"It is invalid"}, false},
		{"that was the", []string{"That was the end"}, false},
	} {
		check := action.Line{Subject: action.Subject{Kind: action.OnPage, Target: &action.Target{Role: action.Message}}, Test: action.Says,
			Want: action.Operand{Text: action.Literal(c.words)}}
		saw := action.Observation{Found: len(c.shown), Values: c.shown}
		if Holds(check, saw) != c.holds || c.holds && !Prove(check, saw) {
			t.Errorf("%q of %q: want %t, and a proof", c.words, c.shown, c.holds)
		}
	}
}
