// Package outline describes a page as a user meets it: controls, forms and records.
package outline

import (
	"slices"

	"walkthrough/internal/action"
)

// Page is one state of a page, its frames and shadow roots included.
type Page struct {
	Path     string   `json:"path"` // with query and fragment, as `open` takes it
	Title    string   `json:"title"`
	Status   int      `json:"status"`
	SignIn   bool     `json:"sign_in,omitempty"` // it asks the user to sign in
	Headings []string `json:"headings,omitempty"`
	Text     string   `json:"text,omitempty"` // the visible text, a line to a block
	// Details are the labelled values of a record's page, which `cell "Label"` reads.
	Details  [][2]string `json:"details,omitempty"`
	Messages []string    `json:"messages,omitempty"` // toasts, alerts and flash messages
	Errors   []string    `json:"errors,omitempty"`   // failure messages, and the browser's own validation text after a refused submit
	Dialog   *Dialog     `json:"dialog,omitempty"`
	Consent  *Consent    `json:"consent,omitempty"`
	Frames   []string    `json:"frames,omitempty"` // their titles or names; "" for one that has none
	Sidebar  bool        `json:"sidebar,omitempty"`
	Controls []Control   `json:"controls,omitempty"` // in document order
	Forms    []Form      `json:"forms,omitempty"`
	Lists    []List      `json:"lists,omitempty"` // the main one, which a bare `row` means, first
	Paged    bool        `json:"paged,omitempty"` // the main list goes on on a further page
	// Pieces are the page's texts, one for each element that has text of its own.
	Pieces []Piece `json:"pieces,omitempty"`
	// Tree holds the parent of each Position's Node. A parent comes before its children, and the root is 0.
	Tree []int `json:"tree,omitempty"`
}

// DropLayout removes what only the reader needs, from a page that is to be shown to a user.
func (p *Page) DropLayout() {
	p.Pieces, p.Tree = nil, nil
	for i := range p.Controls {
		p.Controls[i].Node = 0
	}
}

// Position is where something stands.
type Position struct {
	Node    int    `json:"node,omitempty"` // into Page.Tree
	Area    Area   `json:"area"`
	List    int    `json:"list,omitempty"`   // from 1, into Page.Lists
	Row     int    `json:"row,omitempty"`    // from 1, into that list's Rows
	Column  string `json:"column,omitempty"` // the header above it, or that it is in
	X       int    `json:"x,omitempty"`      // its middle, in hundredths of the window's width
	Y       int    `json:"y,omitempty"`      // and of its height, from the top of the page
	Framed  bool   `json:"framed,omitempty"`
	Covered bool   `json:"covered,omitempty"` // behind a modal
}

// Piece is a text on a page.
type Piece struct {
	Text    string `json:"text"`
	Heading bool   `json:"heading,omitempty"`
	Position
}

// Dialog is the modal on top, or the browser's own.
type Dialog struct {
	Native bool   `json:"native,omitempty"`
	Text   string `json:"text"`
}

// Consent is the bar, or wall, by which a site asks for consent to its cookies.
type Consent struct {
	Text    string   `json:"text"`
	Buttons []string `json:"buttons"` // the one that commits to least comes first
	Modal   bool     `json:"modal,omitempty"`
}

// Area is the part of the page that a control stands in.
type Area string

// The areas.
const (
	InMain       Area = "main"
	InNavigation Area = "navigation" // also the page's header
	InSidebar    Area = "sidebar"
	InFooter     Area = "footer"
	InDialog     Area = "dialog"
	InMenu       Area = "menu"
)

// Control is something to click or fill.
type Control struct {
	// Target finds this control and no other, by role and name where it can.
	Target action.Target `json:"target"`
	Role   action.Role   `json:"role"` // the most exact one: Checkbox or Dropdown rather than Field
	Name   string        `json:"name"`
	// Aliases are the other names that a target may call it by.
	Aliases []string `json:"aliases,omitempty"`
	Icons   []string `json:"icons,omitempty"` // the words for the pictures on it
	// Hints are further words for its purpose: title, tooltip, icon, id, test id.
	Hints   []string `json:"hints,omitempty"`
	Section string   `json:"section,omitempty"` // the nearest legend, caption or heading above it
	Form    int      `json:"form,omitempty"`    // from 1, into Page.Forms
	Position

	Href      string `json:"href,omitempty"` // a path if on the target's origin, else a URL
	NewTab    bool   `json:"new_tab,omitempty"`
	Download  bool   `json:"download,omitempty"`
	Submit    bool   `json:"submit,omitempty"`
	OpensMenu bool   `json:"opens_menu,omitempty"`
	Hidden    bool   `json:"hidden,omitempty"` // in the document but not shown, as in a closed menu
	Disabled  bool   `json:"disabled,omitempty"`

	Input *Input `json:"input,omitempty"`
}

// Usable reports whether a user could reach the control as the page stands.
func (c Control) Usable() bool { return !c.Hidden && !c.Covered }

// IsSheet reports whether the control takes a text of several lines.
func (c Control) IsSheet() bool {
	return c.Input != nil && (c.Input.Type == "editor" || c.Input.Type == "textarea")
}

// Input describes a control that takes a value.
type Input struct {
	Type        string   `json:"type"`            // the HTML type, or "textarea", "select" or "editor"
	Param       string   `json:"param,omitempty"` // its name in a form's request
	Value       string   `json:"value,omitempty"` // never a password's
	Placeholder string   `json:"placeholder,omitempty"`
	Options     []string `json:"options,omitempty"`
	Required    bool     `json:"required,omitempty"`
	ReadOnly    bool     `json:"read_only,omitempty"`
	Focused     bool     `json:"focused,omitempty"`
	Checked     bool     `json:"checked,omitempty"`
	Multiple    bool     `json:"multiple,omitempty"`
	Min         string   `json:"min,omitempty"`
	Max         string   `json:"max,omitempty"`
	Pattern     string   `json:"pattern,omitempty"`
	MinLength   int      `json:"min_length,omitempty"`
	MaxLength   int      `json:"max_length,omitempty"`
}

// Form is a form element.
type Form struct {
	Name   string `json:"name,omitempty"`
	Method string `json:"method"`
	Action string `json:"action"`
	// Values are what it would send as it stands, hidden fields included and passwords left empty.
	Values [][2]string `json:"-"`
}

// List is a collection of records: a table, a list or a run of cards.
type List struct {
	Target  *action.Target `json:"target,omitempty"` // the scope that holds its rows
	Name    string         `json:"name,omitempty"`
	Columns []string       `json:"columns,omitempty"`
	Rows    [][]string     `json:"rows,omitempty"` // the texts in each; at most the first 200 rows
	Count   int            `json:"count"`
}

// IsEditor reports whether the control is a code or rich-text editor.
func (c Control) IsEditor() bool {
	return c.IsSheet() && (c.Name == "Editor" || slices.Contains(c.Aliases, "Editor"))
}
