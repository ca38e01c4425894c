package claim

import (
	"strings"
	"testing"
)

func describe(claims []Claim) string {
	var parts []string
	for _, c := range claims {
		parts = append(parts, [...]string{"?", "+", "-"}[c.Polarity]+c.Text)
	}
	return strings.Join(parts, " | ")
}

func TestRead(t *testing.T) {
	for then, want := range map[string]string{
		`"a, and b" is shown but "c" isn't shown`:                      `+"a, and b" is shown | -"c" isn't shown`,
		`"a" and "b" are not listed`:                                   `-"a" and "b" are not listed`,
		`the list shows ann, bob and nobody else.`:                     `?the list shows ann, bob and nobody else`,
		`they get a form, and after signing in, they land on the list`: `?they get a form | ?after signing in, they land on the list`,
		`the total is 1,200.50; the count drops by one`:                `+the total is 1,200.50 | ?the count drops by one`,
		`"a" is shown without a reload`:                                `?"a" is shown without a reload`,
		`no "Delete" button is offered`:                                `-no "Delete" button is offered`,
		``:                                                             ``,
	} {
		if got := describe(Read(then)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestARequestNamesAPlaceAndAReasonIsNoValue(t *testing.T) {
	values := Read("`POST /orders` returns `201 Created`")[0].Values
	if len(values) != 2 || !values[0].Names || values[1].Kind != Number || values[1].Text != "201" {
		t.Errorf("values: %+v", values)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("'a' and `b`, isn't 4xx; <id> then \"")
	f.Fuzz(func(t *testing.T, then string) {
		for _, c := range Read(then) {
			if c.Text == "" || !strings.Contains(then, c.Text) {
				t.Errorf("%q is no clause of %q", c.Text, then)
			}
		}
	})
}
