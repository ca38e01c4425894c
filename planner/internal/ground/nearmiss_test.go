package ground

import (
	"testing"

	"walkthrough/internal/action"
	"walkthrough/internal/outline"
	"walkthrough/planner/internal/words"
)

func TestAFieldIsNamedClosely(t *testing.T) {
	page := &outline.Page{}
	for _, name := range []string{"External task tracker URL", "Due date (optional)", "Password", "Password confirmation", "Leave a comment"} {
		page.Controls = append(page.Controls, outline.Control{Role: action.Field, Name: name, Area: outline.InMain, Input: &outline.Input{Type: "text"}})
	}
	for label, want := range map[string]string{"task": "", "due date": "Due date (optional)", "password": "Password", "comment": "Leave a comment"} {
		got := ""
		for _, c := range fieldFor(page, label) {
			got += c.Name
		}
		if got != want {
			t.Errorf("%q names the field %q, want %q", label, got, want)
		}
	}
}

func TestAListIsNamedInThePlural(t *testing.T) {
	for _, c := range []struct {
		path, heading, link string
		want                bool
	}{
		{"/explore/projects", "", "Explore", true},
		{"/p", "", "Projects", true},
		{"/shop/settings", "Project", "Project", false},
		{"/project/create", "New project", "New project", false},
	} {
		page := &outline.Page{Path: c.path, Headings: []string{c.heading}}
		if got := listsKind(page, c.link, words.Stems("project")); got != c.want {
			t.Errorf("%s is the list of projects: %v, want %v", c.path, got, c.want)
		}
	}
}

func TestAFieldWithNoFormIsNotSentByAnotherButton(t *testing.T) {
	assigning := &pending{verb: words.Stems("assign")}
	for _, c := range []struct {
		name string
		form int
		want bool
	}{{"Save", 0, true}, {"Assign", 0, true}, {"Add time", 0, false}, {"Save", 2, false}, {"Delete", 0, false}} {
		button := outline.Control{Role: action.Button, Name: c.name, Form: c.form, Area: outline.InMain}
		if got := submits(button, assigning) > 0; got != c.want {
			t.Errorf("%q of form %d sends it: %v, want %v", c.name, c.form, got, c.want)
		}
	}
}

func TestARowThatMentionsARecordIsNotItsOwn(t *testing.T) {
	link := func(row int, name string) outline.Control {
		return outline.Control{Role: action.Link, Name: name, Href: "/x", List: 1, Row: row}
	}
	page := &outline.Page{
		Lists:    []outline.List{{Count: 2, Rows: [][]string{{"ann opened", "#7", "Lamp is dim"}, {"Door sticks", "ann"}}}},
		Controls: []outline.Control{link(1, "ann"), link(1, "#7"), link(2, "Door sticks"), link(2, "ann")},
	}
	if isRowOf(page, "Lamp is dim") || !isRowOf(page, "Door sticks") {
		t.Error("only the row that links to a record by its name is that record's")
	}
}
