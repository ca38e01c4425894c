package action

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var samples = []string{
	`click first link "Edit" in row "zoe" in table "People"`,
	`click 22nd menu item containing "Exp" in {order}`,
	`count of rows is {before} - 1`,
	`count of checkboxes in dialog is at least 2`,
	`error output contains "no such file"`,
	`error "Too short" is not shown`,
	`download name is "a.csv"`,
	`{order} is not shown`,
	`{order.Due date} is "1 May"`,
	`row where "Status" is "Paid" is shown`,
	`json $.items[?@.name == 'a b'].id is 123456789012345678`,
	`count of json $.items is 0`,
	`status is 4xx`,
	`error in dialog says "codes didn't match"`,
	`request is refused with "Too short"`,
	`header "ETag" does not exist`,
	`mail to "a@example.test" with subject "Hi" containing "x" at http://127.0.0.1:1/mail does not arrive within 2.5 seconds`,
	`remember webhook at /hooks as hook`,
	`send POST /a?b={c} with header "K" = "1" with form "a" = "1", "b" = "{csrf}"`,
	`send PUT /a with json {"id": {id}, "name": "x{unique}"}`,
	`fill field "Note" with "say \"hi\"\n\{x} C:\\"`,
	`open "/a b"`,
	`row "A" is before row "B" in table "T" within 3 seconds`,
	`text "Wrong" is after form`,
	`cell "Name" is sorted descending`,
	`tab "History" is not selected`,
	`row with "South", "returned", "74" in table is shown`,
	`fill field in row with "South", "74" with "x"`,
	`click icon "trash" in row with "a"`,
	`click column "Priority"`,
	`if shown, click button "Got it" in dialog`,
	`if shown, confirm dialog`,
	`click control like "Save" in place "Billing"`,
	`click 2nd icon like "trash can"`,
	`fill field like "title" with "x"`,
	`check checkbox like "notify" in dialog`,
	`value of field like "title" is "x" in any case`,
	`row "kale" is shown in any case on this page within 3 seconds`,
}

func TestLinesPrintAsTheyAreWritten(t *testing.T) {
	lines := append([]string{}, samples...)
	for _, f := range forms {
		lines = append(lines, f.example)
	}
	for _, text := range lines {
		line, err := Parse(text)
		if err != nil || line.String() != text {
			t.Errorf("%s\n  read back as %s, error %v", text, line, err)
		}
	}
}

func TestTheLastWithOfAFillGivesItsValue(t *testing.T) {
	line, err := Parse(`fill field in first row with "x"`)
	if err != nil || line.Value != "x" || line.Target.In.With != nil {
		t.Errorf("read %+v, error %v", line, err)
	}
}

func TestLikeAndAnyCaseStandOnlyWhereTheyMeanSomething(t *testing.T) {
	line, err := Parse(`value of field like "title" is "x" in any case`)
	if err != nil || !line.AnyCase || !line.Subject.Target.Like || line.Subject.Target.Name != "title" {
		t.Errorf("read %+v, error %v", line, err)
	}
	for text, want := range map[string]string{
		`control like "Save" is shown`:      "`like` is for an action",
		`count of icons like "trash" is 0`:  "`like` is for an action",
		`click button like "Save"`:          "after `click button`",
		`text "x" is not shown in any case`: "after `text \"x\" is not shown`",
		`row "A" contains "x" in any case`:  "after `row \"A\" contains \"x\"`",
		`title is "x" in any case`:          "after `title is \"x\"`",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		`clik button "Save"`:          "did you mean one like `click button \"Save\"`",
		`click "Save"`:                "after `click` there must be a target",
		`fill field "Name" "x"`:       "after `fill field \"Name\"` there must be \"with\"",
		`status contains "2"`:         "after `status` there must be one of: is, is not",
		`send POST /a with json {a:}`: "valid JSON",
		`row "A" says "x"`:            "is for a message, an error or a dialog",
		`open the orders page`:        "a path that starts with /",
		`remember url as password`:    "other than unique, password and csrf",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestAnyTextSurvivesALine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		line, err := Parse(Line{Verb: Run, Args: []Text{"tool", Literal(text)}}.String())
		if err != nil || len(line.Args) != 2 || line.Args[1].Plain() != text || len(line.Refs()) > 0 {
			t.Fatalf("read back %q, error %v", line.Args, err)
		}
	})
}

func TestValuesAreEscapedForWhereTheyLand(t *testing.T) {
	values := func(name string) (string, bool) {
		value, ok := map[string]string{"v": `a/b "c"&{n}`, "n": "123456789012345678", "link": "/r?t=1&u=2"}[name]
		return value, ok
	}
	for text, want := range map[string]string{
		`open /x/{v}?q={v}`:                            `open /x/a%2Fb%20%22c%22&%7Bn%7D?q=a%2Fb+%22c%22%26%7Bn%7D`,
		`drag row with "{n}" above row "{n}"`:          `drag row with "123456789012345678" above row "123456789012345678"`,
		`open {link}`:                                  `open /r?t=1&u=2`,
		`send PUT /x with json {"a": "{v}", "b": {n}}`: `send PUT /x with json {"a": "a/b \"c\"&\u007bn}", "b": 123456789012345678}`,
	} {
		line, _ := Parse(text)
		if got, err := line.Resolve(values); err != nil || got.String() != want {
			t.Errorf("%s\n  gave %s, error %v", text, got, err)
		}
	}
	line, _ := Parse(`text "{nothing}" is shown`)
	if _, err := line.Resolve(values); err == nil {
		t.Error("an unknown name was resolved")
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line, err := Parse(strings.ToValidUTF8(strings.NewReplacer("\n", " ", "\r", " ").Replace(text), ""))
		if err != nil {
			return
		}
		if again, err := Parse(line.String()); err != nil || !reflect.DeepEqual(line, again) {
			t.Fatalf("%q prints as %q, which reads as %+v, error %v", text, line, again, err)
		}
	})
}
