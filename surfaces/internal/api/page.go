package api

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"walkthrough/surfaces/internal/fence"
)

// Page is what can be read from HTML without a browser.
type Page struct {
	Text      string
	Forms     []Form
	Links     []Link
	Scripted  bool
	CSRF      string
	CSRFField string // the form field that carries it
}

// Link is an anchor.
type Link struct {
	Text string
	URL  *url.URL
}

// Form is a form element.
type Form struct {
	Method string // upper case; empty if it names none
	Action *url.URL
	Inputs []Input
}

// Input is an input or a button.
type Input struct {
	Type, Name, Value string
	Checked           bool
}

// OfType gives the form's inputs of the given types.
func (f Form) OfType(types ...string) []Input {
	return slices.DeleteFunc(slices.Clone(f.Inputs), func(in Input) bool { return !slices.Contains(types, in.Type) })
}

// SignInForm gives the form that asks for one user name and one password, if there is one.
func (p *Page) SignInForm() *Form {
	for i, form := range p.Forms {
		if len(form.OfType("password")) == 1 && len(form.OfType("text", "email", "tel")) == 1 {
			return &p.Forms[i]
		}
	}
	return nil
}

func readPage(source string, at *url.URL) *Page {
	page := &Page{}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return page
	}
	page.Text = textOf(root)
	for node := range root.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		switch name := attribute(node, "name"); node.Data {
		case "script":
			page.Scripted = true
		case "a":
			if to, err := at.Parse(attribute(node, "href")); err == nil {
				page.Links = append(page.Links, Link{textOf(node), to})
			}
		case "form":
			if to, err := at.Parse(attribute(node, "action")); err == nil {
				page.Forms = append(page.Forms, Form{strings.ToUpper(attribute(node, "method")), to, inputsOf(node)})
			}
		case "meta":
			if name == "csrf-param" {
				page.CSRFField = attribute(node, "content")
			} else if fence.CSRFName.MatchString(name) && !strings.Contains(name, "header") && !strings.Contains(name, "param") {
				page.CSRF = attribute(node, "content")
			}
		case "input":
			if fence.CSRFName.MatchString(name) {
				if page.CSRFField = name; page.CSRF == "" {
					page.CSRF = attribute(node, "value")
				}
			}
		}
	}
	return page
}

func inputsOf(form *html.Node) []Input {
	var inputs []Input
	for node := range form.Descendants() {
		kind := map[string]string{"input": "text", "button": "submit"}[node.Data]
		if node.Type != html.ElementNode || kind == "" || has(node, "disabled") {
			continue
		}
		if has(node, "type") {
			kind = strings.ToLower(attribute(node, "type"))
		}
		inputs = append(inputs, Input{kind, attribute(node, "name"), attribute(node, "value"), has(node, "checked")})
	}
	return inputs
}

// TextOf gives the words of an HTML document, and the addresses that it links to.
func TextOf(source string) (text string, links []Link) {
	page := readPage(source, &url.URL{})
	return page.Text, page.Links
}

var inline = []string{"a", "b", "strong", "i", "em", "span", "code", "u", "small", "mark", "sub", "sup"}

func textOf(root *html.Node) string {
	var b strings.Builder
	var walk func(*html.Node)
	walk = func(node *html.Node) {
		switch {
		case node.Type == html.TextNode:
			b.WriteString(node.Data)
		case slices.Contains([]string{"script", "style", "template"}, node.Data), has(node, "hidden"):
		case slices.Contains(inline, node.Data):
			for child := range node.ChildNodes() {
				walk(child)
			}
		default:
			b.WriteByte(' ')
			for child := range node.ChildNodes() {
				walk(child)
			}
			b.WriteByte(' ')
		}
	}
	walk(root)
	return strings.Join(strings.Fields(b.String()), " ")
}

func has(node *html.Node, name string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
