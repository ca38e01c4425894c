package action

import (
	"fmt"
	"slices"
	"strings"
)

// form is one way to write a line. In a pattern, <slot> names an entry of
// slots, and a last part in [brackets] may be left out.
type form struct {
	verb    Verb
	pattern string
	example string
	doc     string
}

var forms = []form{
	{SignInAfresh, "sign in afresh as <text>", `sign in afresh as "ann"`,
		"Act as that account in a session of the step's own, which it may end."},
	{SignIn, "sign in as <text>", `sign in as "ann"`, "Act as that account, in the session that all steps share."},
	{TrySignIn, "try to sign in as <text> [with password <password>]", `try to sign in as "ann" with password "wrong"`,
		"Send the sign-in form and leave the outcome to a check."},
	{Visit, "act as a visitor", "act as a visitor", "Go on with no session and no credentials."},
	{Dismiss, "dismiss any consent bar [with <text>]", `dismiss any consent bar with "Reject all"`,
		"From here on, press that button of a cookie bar whenever one shows; with no name, its least committing one."},
	{Open, "open <path>", "open /orders/{order.id}", "Load a page."},
	{Reload, "reload", "reload", "Load the page again."},
	{GoBack, "go back", "go back", "Use the browser's Back button."},
	{NextPage, "go to the next page", "go to the next page", "Use the list's pager."},
	{PageUntil, "page until <target> is shown", `page until row "1042" is shown`, "Use the pager until the thing is there."},
	{Click, "click <target> [holding <text>]", `click button "Save"`,
		"Click, once the control is visible, enabled and uncovered. Add `holding \"Control\"` or `\"Shift\"` to hold a key."},
	{DoubleClick, "double-click <target>", `double-click text "Draft"`, "Click twice."},
	{RightClick, "right-click <target>", `right-click row "1042"`, "Open the page's context menu there."},
	{Drag, "drag <target> to <other>", `drag row "Fix login" to region "Done"`,
		"Drag it, by its handle if it has one, and drop it there. A label stands for the drop zone under it."},
	{DragAbove, "drag <target> above <other>", `drag row "Low" above row "High"`, "Drop it just before the other."},
	{DragBelow, "drag <target> below <other>", `drag row "High" below row "Low"`, "Drop it just after the other."},
	{Hover, "hover over <target>", `hover over row "1042"`, "Move the pointer there."},
	{Fill, "fill <target> with <text> [in place of <former>]", `fill field "Name" with "Team {unique}"`,
		"Replace a field's value. With `in place of \"old\"`, replace only that part, which must stand in it once."},
	{Type, "type <text> into <target>", `type "urgent" into field "Tags"`, "Type key by key, after what is there."},
	{Select, "select <text> in <target>", `select "Gold" in field "Plan"`, "Choose an option of a native or custom select."},
	{Tick, "check <target>", `check checkbox in row "1042"`, "Turn a checkbox, switch or radio on."},
	{Untick, "uncheck <target>", `uncheck checkbox "Active"`, "Turn a checkbox or switch off."},
	{Upload, "upload <text> to <target>", `upload "logo.png" to field "Logo"`, "Choose a file that lies beside the plan."},
	{Press, "press <text> [in <target>]", `press "Enter" in field "Search"`, "Press a key, or a chord such as Control+S."},
	{Download, "download <target>", `download link "Export"`, "Click, and keep the file for `download name` and `download content`."},
	{ConfirmDialog, "confirm dialog [with <text>]", "confirm dialog",
		"Say yes to the open dialog, the browser's or the page's, or to a page that asks."},
	{CancelDialog, "cancel dialog", "cancel dialog", "Say no to it."},
	{SwitchTab, "switch to the new tab", "switch to the new tab", "Go on in the tab or popup that the page opened."},
	{CloseTab, "close the tab", "close the tab", "Go back to the tab that opened this one."},
	{Find, "find <target> as <name>", `find row where "Status" is "Pending" as order`,
		"Name a row: `{order}` is then a target, and `{order.Total}` a cell's text."},
	{Send, "send <request>",
		`send POST /api/orders with json {"qty": 2}`, "Call the API. Add `with header \"A\" = \"1\"`, then one of `with json …`, " +
			"`with form \"a\" = \"1\", \"b\" = \"2\"` and `with body \"…\"`. A form is multipart if the Content-Type header is " +
			"`multipart/form-data`."},
	{Run, "run <command>", `run shop export --since "1 May"`, "Start an allowed program, without a shell."},
	{Remember, "remember <subject> as <name>", "remember json $.id as id", "Keep a value for later lines and steps."},
	{Check, "<check> [within <seconds> seconds]", `text "Saved" is shown within 30 seconds`,
		"A check: a subject, a test and, for most tests, a value. After it, `in any case` forgives letter case, and `on this page` " +
			"leaves out a list's further pages."},
}

// subjectForm is one way to write a Subject.
type subjectForm struct {
	kind    Kind
	pattern string
	tests   []Test
	doc     string
}

var (
	textTests   = []Test{Is, IsNot, Contains, Lacks, StartsWith, EndsWith, IsEmpty, IsNotEmpty}
	numberTests = []Test{Is, IsNot, AtLeast, AtMost, MoreThan, LessThan}
	valueTests  = append(append([]Test{}, textTests...), AtLeast, AtMost, MoreThan, LessThan)
	fieldTests  = append([]Test{Exists, DoesNotExist}, valueTests...)
	stateTests  = []Test{IsShown, IsNotShown, IsEnabled, IsDisabled, IsChecked, IsNotChecked, IsSelected, IsNotSelected}
	orderTests  = []Test{IsBefore, IsAfter, IsAscending, IsDescending}
	catchTests  = []Test{Arrives, DoesNotArrive}
)

var subjectForms = []subjectForm{
	{JSONCount, "count of json <query>", numberTests, "The number of matches, or of items in the one array matched."},
	{CountOf, "count of <target>", numberTests, "How many are shown."},
	{ValueOf, "value of <target>", valueTests, "A field's value, or a select's chosen option."},
	{NumberIn, "number in <target>", numberTests, "The one number in its text."},
	{URL, "url", textTests, "The page's path and query. `is` ignores the query unless the value has one."},
	{Title, "title", textTests, "The page's title."},
	{PageStatus, "page status", numberTests, "The HTTP status that the page came with."},
	{SignInPage, "sign-in page", []Test{IsShown, IsNotShown},
		"A form or an HTTP challenge that asks to sign in. After the step signs in or out, a mere link to one goes to a person."},
	{DownloadName, "download name", textTests, "The last download's file name."},
	{DownloadText, "download content", textTests, "Its content."},
	{Status, "status", numberTests, "The last response's status; `4xx` stands for a class."},
	{Header, "header <label>", fieldTests, "One of its headers."},
	{Body, "body", textTests, "Its body."},
	{JSONPath, "json <query>", fieldTests, "What an RFC 9535 JSONPath finds in its body."},
	{Response, "request",
		[]Test{IsRefused, IsRefusedWith,
			IsRefusedOrSays}, "Refused is a 4xx about the request itself. `with` asks for a text in the answer, which may then be a 200; " +
			"`or says` takes either sign."},
	{ExitCode, "exit code", numberTests, "The last command's exit code."},
	{Output, "output", valueTests, "Its standard output."},
	{ErrorOutput, "error output", textTests, "Its standard error."},
	{AllOutput, "all output", textTests, "Its standard output, and then its standard error."},
	{Mail, "mail <caught>",
		catchTests, "New mail in a catcher: `mail to \"a@example.test\" with subject \"Hi\" containing \"x\" at URL`. Remembered as `m`, " +
			"it gives `{m.link}`, `{m.subject}` and `{m.body}`."},
	{Webhook, "webhook <caught>", catchTests, "A new delivery in a catcher: `webhook containing \"x\" at URL`."},
	{Captured, "<value>", valueTests, "A remembered value, such as `{total}`."},
	{OnPage, "<target>",
		slices.Concat(stateTests, orderTests, valueTests,
			[]Test{Says}), "Something on the page: its state, its place, or its text. `is before` and `is after` take a second target. " +
			"`says` is for a `message`, `error` or `dialog`, or a line of the `main content`."},
}

// tests lists every test, each before any that it starts with.
var tests = []Test{
	IsNotShown, IsShown, IsEnabled, IsDisabled, IsNotChecked, IsChecked, IsNotEmpty, IsEmpty, Exists, DoesNotExist,
	IsNotSelected, IsSelected, IsBefore, IsAfter, IsAscending, IsDescending,
	Arrives, DoesNotArrive, IsRefusedWith, IsRefusedOrSays, IsRefused, AtLeast, AtMost, MoreThan, LessThan, IsNot, Is, Contains, Lacks,
	StartsWith, EndsWith, Says,
}

// roles lists every role, each before any that it starts with.
var roles = []Role{
	Button, Link, Field, Checkbox, Radio, Dropdown, Option, Tab, MenuItem, Control, Icon, Heading, Image, Row, Cell, Column, Table, List,
	Menu, Dialog, Frame, Form, Region, Place, Detail, About, Sidebar, Main, Message, Error, Words, Element,
}

// TakesValue reports whether an Operand follows the test.
func (t Test) TakesValue() bool {
	switch t {
	case Is, IsNot, Says, Contains, Lacks, StartsWith, EndsWith, AtLeast, AtMost, MoreThan, LessThan, IsRefusedWith, IsRefusedOrSays:
		return true
	}
	return false
}

// TakesTarget reports whether a second target, Line.Other, follows the test.
func (t Test) TakesTarget() bool { return t == IsBefore || t == IsAfter }

// Reference is the language's reference, in Markdown.
func Reference() string {
	var b strings.Builder
	b.WriteString("## Lines\n\n| Example | Meaning |\n|---|---|\n")
	for _, f := range forms {
		fmt.Fprintf(&b, "| `%s` | %s |\n", f.example, f.doc)
	}
	fmt.Fprintf(
		&b, "| `%sclick button \"Got it\"` | In Setup only: pass a click, check or uncheck over if the page comes to rest without its "+
			"control. `%[1]sconfirm dialog` may also stand in an Action whose criterion says \"if\". |\n", ifShown)
	b.WriteString("\n## Subjects of a check\n\n| Subject | Meaning | Tests |\n|---|---|---|\n")
	for _, f := range subjectForms {
		fmt.Fprintf(&b, "| `%s` | %s | %s |\n", f.pattern, f.doc, join(f.tests))
	}
	fmt.Fprintf(&b, "\n## Roles of a target\n\n%s.\n", join(roles))
	return b.String()
}

func join[T ~string](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return strings.Join(words, ", ")
}
