package critic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"walkthrough/critic"
	"walkthrough/internal/action"
	"walkthrough/internal/plan"
	"walkthrough/internal/spec"
	wt "walkthrough/internal/walktest"
)

// testersCase is a criterion in a tester's words, and a fair reading of it in which every line names its clause.
type testersCase struct {
	text string
	step wt.Step
}

var testersCases = []testersCase{
	{"1. Go to /orders\n2. Click on New - a popup opens\n3. Type 'Blue mug' into Name\n4. Verify that the Save button is not disabled\n\n" +
		"Expected: Popup closes. Blue mug is in the table with the state Open.",
		wt.S(1, "open /orders — Go to /orders", `click link "New" — Click on New`, "dialog is shown — a popup opens",
			`fill field "Name" with "Blue mug" — Type 'Blue mug' into Name`,
			`button "Save" is enabled — Verify that the Save button is not disabled`).
			Expect("dialog is not shown — Popup closes",
				`row with "Blue mug", "Open" is shown — Blue mug is in the table with the state Open`)},
	{"1. Open /orders\n2. Verify that Red mug and Green mug are listed\n3. Pick Paid from the State dropdown\n4. " +
		"Make sure Red mug is gone from the table and Green mug is still there",
		wt.S(1, "open /orders — Open /orders", `row "Red mug" is shown — Red mug and Green mug are listed`,
			`row "Green mug" is shown — Red mug and Green mug are listed`,
			`select "Paid" in dropdown "State" — Pick Paid from the State dropdown`).
			Expect(`row "Red mug" is not shown — Make sure Red mug is gone from the table`,
				`row "Green mug" is shown — Green mug is still there`)},
	{"1. Go to /orders\n2. Right-click the Red mug row\n3. Drag Red mug above Green mug\n4. Click the Name column header\n\nExpected: " +
		"The list is sorted A to Z, Green mug is above Red mug and the All tab is selected.",
		wt.S(1, "open /orders — Go to /orders", `right-click row "Red mug" — Right-click the Red mug row`,
			`drag row "Red mug" above row "Green mug" — Drag Red mug above Green mug`,
			`click column "Name" — Click the Name column header`).
			Expect(`cell "Name" is sorted ascending — The list is sorted A to Z`,
				`row "Green mug" is before row "Red mug" — Green mug is above Red mug`,
				`tab "All" is selected — the All tab is selected`)},
	{"1. Go to /orders\n2. Enter \"mug\" in Find\n3. Click the lens icon\n\nExpected: " +
		"\"2 orders\" must be shown and the \"Total\" badge is green, with 3 stripes.",
		wt.S(1, "open /orders — Go to /orders", `fill field "Find" with "mug" — Enter "mug" in Find`,
			`click icon "lens" — Click the lens icon`).
			Expect(`text "2 orders" is shown — "2 orders" must be shown`).Leaving(`the "Total" badge is green, with 3 stripes`)},
	{"1. Go to /orders\n2. Enter \"Gift\" in Note\n\nExpected: Note contains \"Gift\"; after she reloads the page, \"Gift\" is not shown.",
		wt.S(1, "open /orders — Go to /orders", `fill field "Note" with "Gift" — Enter "Gift" in Note`).
			Expect(`value of field "Note" is "Gift" — Note contains "Gift"`, "reload — she reloads the page",
				`text "Gift" is not shown — "Gift" is not shown`)},
	{"1. Go to /orders\n2. Click Save\n\nExpected: the order is saved and \"Sent\" is shown",
		restating("the order is saved",
			wt.S(1, "open /orders — Go to /orders", `click button "Save" — Click Save`).Expect(`text "Sent" is shown — "Sent" is shown`))},

	{"- **When** she does nothing\n- **Then** the page looks tidy", wt.S(1).Proposing("she does nothing").Leaving("the page looks tidy")},
	{"- **Then** The orders page shows \"Open orders\"",
		wt.S(1).After(`open /orders — The orders page shows "Open orders"`).
			Expect(`text "Open orders" is shown — The orders page shows "Open orders"`)},
}

func restating(clause string, step wt.Step) wt.Step {
	step.Readings = append(step.Readings, plan.Reading{Grade: plan.Proposed, Clause: clause, Doubt: plan.Restates})
	return step
}

func (c testersCase) input() critic.Input {
	in := shop("step-plan.md")
	in.Spec = must(spec.Parse("spec.md", "## Behaviors\n\n### B1 — A case\n"+c.text+"\n"))
	step := c.step.Step
	step.Surface, step.Routes = plan.Browser, []plan.Route{plan.ByReader}
	step.Drafted = step.Fingerprint()
	in.Plan = must(plan.Parse(plan.FileName, string((&plan.Plan{Steps: []plan.Step{step}}).Markdown())))
	return in
}

var turned = map[action.Test]action.Test{
	action.IsShown: action.IsNotShown, action.IsNotShown: action.IsShown, action.IsBefore: action.IsAfter,
	action.IsAscending: action.IsDescending,
}

func TestATestersCaseIsJudgedByItsLinksAndValues(t *testing.T) {
	mutants := 0
	for _, c := range testersCases {
		in := c.input()
		for _, f := range material(in) {
			t.Errorf("false finding: %s\n%s", f.Text, c.text)
		}
		good := in.Plan
		expect := func(what string, mutate func(*plan.Step)) {
			for _, edited := range []bool{false, true} { // an edited step is judged without its links
				if edited && strings.HasSuffix(what, "under other words") {
					continue
				}
				mutants++
				in.Plan = clone(good)
				step := &in.Plan.Steps[0]
				if mutate(step); !edited {
					step.Drafted = step.Fingerprint()
				}
				if !slices.ContainsFunc(material(in), func(f plan.Finding) bool { return plan.BarOf(f.Rule) != plan.BarsNothing }) {
					t.Errorf("%s, edited %v: no finding\n%s", what, edited, c.text)
				}
			}
		}
		if good.Steps[0].Readings != nil {
			expect("nothing left to a person", func(s *plan.Step) { s.Readings = nil })
		}
		for i, l := range good.Steps[0].Expected {
			if l.Do.Verb != action.Check {
				continue
			}
			expect(fmt.Sprint(l, " dropped"), func(s *plan.Step) { s.Expected = slices.Delete(s.Expected, i, i+1) })
			expect(fmt.Sprint(l, " under other words"), func(s *plan.Step) { s.Expected[i].Clause = "all is well with it" })
			if strings.Contains(l.Clause, `"`) {
				misspelled := line(strings.NewReplacer(`t"`, `zz"`, `s"`, `zz"`).Replace(l.String())).Do
				expect(fmt.Sprint(l, " misspelled"), func(s *plan.Step) { s.Expected[i].Do = misspelled })
			}
			if target := l.Do.Subject.Target; turned[l.Do.Test] != "" && target.Name != "" {
				expect(fmt.Sprint(l, " turned round"), func(s *plan.Step) { s.Expected[i].Do.Test = turned[l.Do.Test] })
			}
		}
	}
	if mutants < 60 {
		t.Errorf("only %d mutants were made", mutants)
	}
}

func TestFairLinesForIndirectWordsRaiseNothing(t *testing.T) {
	const atTheTop = "Red mug is at the top of the table with 4 in stock (the list refreshes every 5 seconds)"
	for _, c := range []testersCase{
		{"- **When** she adds the user \"kim\"\n- **Then** no such user is created",
			wt.S(1, "open /users", `fill field "Name" with "kim"`, `click button "Add"`).Expect(`row "kim" is not shown`)},
		{"- **When** she opens the orders\n- **Then** \"A-7\" is not among them, and it is found on page 2",
			wt.S(1, "open /orders").Expect(`text "A-7" is not shown on this page`, "go to the next page", `text "A-7" is shown`)},
		{"- **When** she sets the password \"Tall-pine-4\"\n- **Then** she can log in with the new password",
			wt.S(1, "open /password", `fill field "Password" with "Tall-pine-4"`, `click button "Save"`).
				Expect(`try to sign in as "kim" with password "Tall-pine-4"`, "sign-in page is not shown")},
		{"- **When** she opens the orders\n- **Then** \"A-7\" is listed along with \"A-8\"",
			wt.S(1, "open /orders").Expect(`row "A-7" is shown`, `row "A-8" is shown`)},
		{"- **When** she clicks \"Retry\"\n- **Then** the number of orders does not change",
			wt.S(1, `click button "Retry"`).After("open /orders", "remember count of rows as before").Expect("count of rows is {before}")},
		{"1. Go to /orders\n\nExpected: Red mug is at the top of the table with 4 in stock (the list refreshes every 5 seconds)",
			wt.S(1, "open /orders — Go to /orders").Expect(`text "Red mug" in first row is shown — `+atTheTop,
				`cell "Stock" in row "Red mug" is "4" — `+atTheTop)},
		{"1. Enter Leek in Name\n2. Click Add\n\nExpected: A message says that it was added, " +
			"and Leek is at the bottom of the list, below Press pot.",
			wt.S(1, `fill field "Name" with "Leek" — Enter Leek in Name`, `click button "Add" — Click Add`).
				Expect(`message says "it was added" — A message says that it was added`,
					`text "Leek" in last row is shown — Leek is at the bottom of the list`,
					`last row is after row "Press pot" — below Press pot`)},
		{"1. Go to /users\n\nExpected: kim is in the list with last name Novak",
			wt.S(1, "open /users — Go to /users").
				Expect(`cell "Last name" in row "kim" is "Novak" — kim is in the list with last name Novak`)},
		{"1. Go to /orders\n\nExpected: \"A-7\", which is closed, is not in the list",
			wt.S(1, "open /orders — Go to /orders").Expect(`row "A-7" is not shown — "A-7", which is closed, is not in the list`)},
		{"1. Click Add\n\nExpected: The page of the new order, Red mug, opens",
			wt.S(1, `click button "Add" — Click Add`).Expect(`page about "Red mug" is shown — The page of the new order Red mug opens`)},
		{"1. Choose \"hand to\"\n2. Click Save\n\nExpected: \"Sent\" is shown",
			wt.S(1, `check radio "hand" — Choose "hand to"`,
				`click button "Save" — Click Save`).Expect(`text "Sent" is shown — "Sent" is shown`)},
		{"1. Go to /orders\n2. Scroll down to \"Notes\"\n\nExpected: \"Sent\" is shown",
			wt.S(1, "open /orders").Expect(`text "Sent" is shown`)},
		{"1. Go to /users\n\nExpected: Kim Novak is listed, and Ann Ruiz, an admin, is not",
			wt.S(1, "open /users — Go to /users").Expect(`row "Kim Novak" is shown — Kim Novak is listed`,
				`row "Ann Ruiz" is not shown — Ann Ruiz, an admin, is not`)},
		{"1. Enter Ridge in Name\n2. Click Save\n\nExpected: The page of the new plot is displayed",
			wt.S(1, `fill field "Name" with "Ridge" — Enter Ridge in Name`, `click button "Save" — Click Save`).
				Expect(`page about "Ridge" is shown — The page of the new plot is displayed`)},
		{"1. Go to /orders\n2. On the Notes tab, verify that \"Gift\" is shown",
			wt.S(1, "open /orders — Go to /orders").Expect(`click tab "Notes" — On the Notes tab, verify that "Gift" is shown`,
				`text "Gift" is shown — On the Notes tab, verify that "Gift" is shown`)},
		{"1. Go to /orders\n2. Check Gift wrap\n3. Click Save\n\nExpected: \"Sent\" is shown",
			wt.S(1, "open /orders — Go to /orders", `check checkbox "Gift wrap" — Check Gift wrap`, `click button "Save" — Click Save`).
				Expect(`text "Sent" is shown — "Sent" is shown`)},
	} {
		for _, f := range material(c.input()) {
			if plan.BarOf(f.Rule) != plan.BarsNothing {
				t.Errorf("false finding: %s\n%s", f.Text, c.text)
			}
		}
	}
}

func TestAValueThatIsOnlyTypedIsNotChecked(t *testing.T) {
	c := testersCase{"1. Enter \"Gift\" in Note\n2. Verify that \"Gift\" is shown",
		wt.S(1, `fill field "Note" with "Gift" — Enter "Gift" in Note`).Expect(`text "Note" is shown — "Gift" is shown`)}
	if found := material(c.input()); len(found) != 1 || found[0].Rule != plan.RuleUncheckedValue {
		t.Errorf("findings: %v", found)
	}
}
