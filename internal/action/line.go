// Package action is the language of a plan's Setup, Action, Expected and Undo
// lines: their types, and one table of forms that drives parser, printer and reference.
package action

import "time"

// Verb says what a line does.
type Verb string

// The verbs. The forms table gives the spelling and meaning of each.
const (
	SignIn        Verb = "sign in"        // Value: account. Later lines act in its shared session.
	SignInAfresh  Verb = "sign in afresh" // Value: account. A session of the step's own, safe to end.
	TrySignIn     Verb = "try to sign in" // Value: user name; Password, if not the account's own
	Visit         Verb = "act as a visitor"
	Dismiss       Verb = "dismiss" // Value: the consent bar's button, optional. It holds for the rest of the step.
	Open          Verb = "open"    // Value: path or URL
	Reload        Verb = "reload"
	GoBack        Verb = "go back"
	Click         Verb = "click" // Target; Value: keys to hold meanwhile, optional
	DoubleClick   Verb = "double-click"
	RightClick    Verb = "right-click"
	Hover         Verb = "hover"
	Drag          Verb = "drag"       // Target, Other: where it is dropped
	DragAbove     Verb = "drag above" // Target, Other
	DragBelow     Verb = "drag below" // Target, Other
	Fill          Verb = "fill"       // Target, Value
	Type          Verb = "type"       // Target, Value: key by key, after what is there
	Select        Verb = "select"     // Target, Value: the option
	Tick          Verb = "check"
	Untick        Verb = "uncheck"
	Upload        Verb = "upload" // Target, Value: a file beside the plan
	Press         Verb = "press"  // Value: key; Target is optional
	Download      Verb = "download"
	ConfirmDialog Verb = "confirm dialog" // Value: a prompt's answer, optional
	CancelDialog  Verb = "cancel dialog"
	SwitchTab     Verb = "switch tab"
	CloseTab      Verb = "close tab"
	NextPage      Verb = "next page"
	PageUntil     Verb = "page until" // Target
	Find          Verb = "find"       // Target, As
	Send          Verb = "send"       // Request
	Run           Verb = "run"        // Args
	Remember      Verb = "remember"   // Subject, As
	Check         Verb = "assert"     // Subject, Test, Want or Other, Within
)

// Line is one action or check.
type Line struct {
	Verb     Verb
	Target   *Target
	Other    *Target // where a drag ends, or what IsBefore and IsAfter compare with
	Value    Text
	Password Text
	Former   Text // of a Fill: the part of the field's text that Value takes the place of
	Request  *Request
	Args     []Text // the program, then its arguments
	As       string // the name that a captured value takes
	IfShown  bool   // the action is passed over where its Target, or its dialog, is not shown

	Subject Subject
	Test    Test
	Want    Operand
	AnyCase bool          // `in any case`: letter case does not count
	InSight bool          // `on this page`: the further pages of a list do not count
	Within  time.Duration // how long a late result may take; 0 is the run's default
}

// MarshalText writes the line as a plan holds it.
func (l Line) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (l *Line) UnmarshalText(text []byte) (err error) {
	*l, err = Parse(string(text))
	return err
}

// Role is the kind of thing on a page that a Target names.
type Role string

// The roles.
const (
	Button   Role = "button"
	Link     Role = "link"
	Field    Role = "field" // anything that takes a value, selects and checkboxes included
	Checkbox Role = "checkbox"
	Radio    Role = "radio"
	Dropdown Role = "dropdown"
	Option   Role = "option"
	Tab      Role = "tab"
	MenuItem Role = "menu item"
	Control  Role = "control" // anything that can be clicked
	Icon     Role = "icon"    // a control, or a picture that takes clicks; Name is words for what it shows
	Heading  Role = "heading"
	Image    Role = "image"
	Row      Role = "row"    // a record: a table's data row, a list item or a card; Name is text that it holds
	Cell     Role = "cell"   // Name is the column's header
	Column   Role = "column" // a table's header; a click presses whatever sorts it
	Table    Role = "table"
	List     Role = "list"
	Menu     Role = "menu"
	Dialog   Role = "dialog" // a modal, or the browser's own alert, confirm or prompt
	Frame    Role = "frame"
	Form     Role = "form"
	Region   Role = "region"     // a landmark, fieldset or section, by its label or heading
	Place    Role = "place"      // as a scope: whatever the page calls so, or else all that lies round it
	Detail   Role = "detail"     // like Place, for the label of a value; a value under another label proves nothing
	About    Role = "page about" // the page, if its heading, title or address has the words of Name
	Sidebar  Role = "sidebar"
	Main     Role = "main content"
	Message  Role = "message" // a toast, alert, status or flash message; Name is text that it holds
	Error    Role = "error"   // a message of failure, or a field's validation text; Name is text that it holds
	Words    Role = "text"    // visible text, matched as whole words
	Element  Role = "element" // Name is a CSS selector; the last resort
)

// Last is the Nth of the last match.
const Last = -1

// Target names things on a page: `first button "Save" in dialog`.
type Target struct {
	Nth     int // from 1, or Last; with 0, an action needs exactly one match
	Role    Role
	Name    Text   // the accessible name; empty is any
	Partial bool   // `containing`: Name is a part of the name
	Like    bool   // `like`: Name is what a person called it, on a page that was not seen
	Column  Text   // `row where Column is Name`
	With    []Text // `row with "South", "74"`: each is the whole text of a cell, or of a piece of a card
	Ref     string // `{order}`: what an earlier `find` found, in place of Role and Name
	In      *Target
}

// Request is an HTTP call. At most one of JSON, Form and Body is set.
type Request struct {
	Method  string
	Path    Text
	Headers []Pair
	JSON    JSON
	Form    []Pair
	Body    Text
}

// Pair is a header or a form field.
type Pair struct{ Name, Value Text }
