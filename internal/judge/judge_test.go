package judge_test

import (
	"testing"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
)

func texts(values ...string) action.Observation {
	return action.Observation{Found: len(values), Values: values}
}

func nodes(values ...string) action.Observation {
	return action.Observation{Found: len(values), Values: values, JSON: true}
}

func parse(t *testing.T, text string) action.Line {
	t.Helper()
	line, err := action.Parse(text)
	if err == nil {
		line, err = line.Resolve(func(name string) (string, bool) {
			return map[string]string{"before": "60", "word": "many"}[name], true
		})
	}
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return line
}

func TestHolds(t *testing.T) {
	for _, c := range []struct {
		check string
		saw   action.Observation
		want  bool
	}{
		{`json $.id is 123456789012345678`, nodes(`123456789012345678`), true},
		{`json $.id is 123456789012345678`, nodes(`123456789012345679`), false},
		{`json $.total is 12.50`, nodes(`12.5`), true},
		{`json $.total is 12.50`, nodes(`"12.5"`), true},
		{`json $.total is 0.3`, nodes(`0.30000000000000004`), false},
		{`json $.total is more than 1000`, nodes(`1e3`), false},
		{`json $.total is at least 1000`, nodes(`1e3`), true},
		{`json $.total is less than 5`, nodes(`null`), false},
		{`json $.zip is "01234"`, nodes(`"1234"`), false},
		{`json $.ok is true`, nodes(`true`), true},
		{`json $.ok is true`, nodes(`"true"`), false},
		{`json $.gone is null`, nodes(`null`), true},
		{`json $.gone is null`, nodes(), false},
		{`json $.name is "a b"`, nodes(`"a  b"`), false},
		{`json $.name is "Canceled"`, nodes(`"Cancelled"`), false},
		{`json $.name is not "x"`, nodes(), false},
		{`json $.items[*].name does not contain "x"`, nodes(), true},
		{`json $.items[*].name does not contain "x"`, nodes(`"a"`, `"x"`), false},
		{`json $.items[*].state is "paid"`, nodes(`"paid"`, `"due"`), false},
		{`json $.items[*].state contains "paid"`, nodes(`"paid"`, `"due"`), true},
		{`json $.ids contains 1`, nodes(`[11, 21]`), false},
		{`json $.ids contains 21`, nodes(`[11, 21]`), true},
		{`json $.tags contains "bill"`, nodes(`["billing"]`), false},
		{`json $.items does not contain "Lamp"`, nodes(`[{"name": "Lamp"}]`), false},
		{`json $.items is empty`, nodes(`[]`), true},
		{`json $.items is empty`, nodes(), false},
		{`json $.items is not empty`, nodes(`null`), false},
		{`count of json $.items is 0`, action.Observation{}, true},
		{`status is 4xx`, texts("422"), true},
		{`status is 4xx`, texts("500"), false},
		{`status is not 2xx`, texts("204"), false},
		{`count of row is {before} - 1`, action.Observation{Found: 59}, true},
		{`count of row is {before} - 1`, action.Observation{Found: 60}, false},
		{`count of row is not {word} - 1`, action.Observation{Found: 60}, false},
		{`output contains "1 note"`, texts("11 notes"), false},
		{`output contains "1 note"`, texts("11 notes, 1 notebook"), true},
		{`first row contains "$20.00"`, texts("Ann -$20.00"), false},
		{`first row contains "20"`, texts("pages 10-20"), true},
		{`first row contains "Active"`, texts("Ann Not Active"), false},
		{`first row contains "Active"`, texts("Ann No Active"), true},
		{`first row contains "ann@x.test"`, texts("jo.ann@x.test"), false},
		{`first row contains "ann@x.test"`, texts("Jo. ann@x.test"), true},
		{`first row does not contain "Overdue"`, texts("Ann OVERDUE"), false},
		{`first row does not contain "due"`, texts("Ann OVERDUE"), true},
		{`first row contains "1 item"`, texts("11 items"), false},
		{`first row contains "it's  here"`, texts("so it’s\nhere."), true},
		{`first row contains "saved"`, texts("Saved"), false},
		{`dialog does not contain "x"`, texts(), false},
		{`cell "State" is "Paid"`, texts("Paid", "Due"), false},
		{`cell "State" is "paid"`, texts("PAID"), false},
		{`cell "State" is "paid up" in any case`, texts("PAID  UP", "Paid up"), true},
		{`cell "State" is "paid" in any case`, texts("PAID", "Due"), false},
		{`cell "State" is "paid" in any case`, texts("Partially Paid"), false},
		{`cell "State" is "paid" in any case`, texts(), false},
		{`cell "Count" is {before} + 1 in any case`, texts("60"), false},
		{`button "Save" is disabled`, texts("false"), true},
		{`button "Save" is disabled`, texts(), false},
		{`checkbox "On" is checked`, texts("true", "false"), false},
		{`text "x" is not shown`, texts("x"), false},
		{`url is "/a"`, texts("/a/?page=2"), true},
		{`url is "/a"`, texts("/login?next=/a"), false},
		{`url is "/a?x=1&y=2"`, texts("/a?y=2&x=1"), true},
		{`url is "/a?x=1;y=2"`, texts("/a?x=5;y=2"), false},
		{`url is "/a?x=1"`, texts("/a?x=11"), false},
		{`url contains "name=Oak+tree"`, texts("/a?name=Oak%20tree"), true},
		{`url contains "name=Oak tree"`, texts("/a?name=Oak+tree"), true},
		{`url contains "name=Oak+tree"`, texts("/a?name=Oak%2Btrees"), false},
		{`output contains "ok"`, texts("status=ok\n"), true},
	} {
		if got := judge.Holds(parse(t, c.check), c.saw); got != c.want {
			t.Errorf("%s of %v: got %v", c.check, c.saw.Values, got)
		}
	}
}

func TestHasWords(t *testing.T) {
	for _, c := range []struct {
		text, words string
		want        bool
	}{
		{"11 items, 1 item", "1 item", true},
		{"Total: 112.50", "12.50", false},
		{"Total: 12.50", "12", false},
		{"1,200 users", "200 users", false},
		{"Page 12.", "Page 12", true},
		{"unsaved", "saved", false},
		{"(saved)", "saved", true},
		{"注文を保存しました", "保存", true},
		{"anything", " ", false},
	} {
		if got := judge.HasWords(c.text, c.words); got != c.want {
			t.Errorf("%q in %q: got %v", c.words, c.text, got)
		}
	}
}

func TestProve(t *testing.T) {
	for _, c := range []struct {
		check   string
		saw     action.Observation
		canFail bool
	}{
		{`json $.id is 123456789012345678`, nodes(`123456789012345678`), true},
		{`json $.n is not 4`, nodes(`5`), true},
		{`json $.n is at most 9`, nodes(`5`, `7`), true},
		{`json $.tags does not contain "a"`, nodes(`["b"]`), true},
		{`status is 4xx`, texts("400"), true},
		{`url is "/a"`, texts("/a"), true},
		{`text "Saved" is shown`, texts("Saved"), true},
		{`text "Error" is not shown`, action.Observation{Among: "Orders"}, true},
		{`request is refused with "short"`, texts("too short"), true},
		{`text "Error" is not shown`, action.Observation{}, false},
		{`body does not contain "x"`, texts(""), false},
		{`body contains ""`, texts("x"), false},
		{`count of row is at least 0`, action.Observation{Found: 3}, false},
	} {
		check := parse(t, c.check)
		if !judge.Holds(check, c.saw) {
			t.Errorf("%s does not hold to begin with", c.check)
		}
		if got := judge.Prove(check, c.saw); got != c.canFail {
			t.Errorf("%s of %v: can fail = %v", c.check, c.saw.Values, got)
		}
	}
}
