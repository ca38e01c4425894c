package api

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"walkthrough/surfaces/internal/fence"
)

// Page is what can be read from HTML without a browser.
type Page struct {
	Text       string
	Lines      []string // the Text, block by block
	Heading    string
	Forms      []Form
	Links      []Link
	Scripted   bool
	Forward    *url.URL // where a refresh sends the reader on to, if anywhere
	Complaints []string // the texts that are marked as errors; a style sheet may hide them
	CSRF       string
	CSRFField  string // the form field that carries it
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
	Button string // the label of the first submit button
}

// Input is an input, a select or a button.
type Input struct {
	Type, Name, Value string
	Checked           bool
}

// OfType gives the form's inputs of the given types.
func (f Form) OfType(types ...string) []Input {
	return slices.DeleteFunc(slices.Clone(f.Inputs), func(in Input) bool { return !slices.Contains(types, in.Type) })
}

var (
	signInWords = regexp.MustCompile(`(?i)\b(log|sign)[ -]?(in|on)\b`)
	// refreshTarget finds the address in a refresh that is due within seconds.
	refreshTarget = regexp.MustCompile(`(?i)^\s*\d(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)`)
	errorClass    = regexp.MustCompile(`\b(errors?|errorlist|errornote|danger|invalid-feedback)\b`)
	otherWords    = regexp.MustCompile(`(?i)\b(regist\w+|sign[ _-]?up|create|add|save|join|invite|change|update|delete|reset)\b`)
)

// SignInForm gives the form that asks for one user name and one password, and does not say that it is for something else.
// One that says that it signs in may ask for more, such as a server or a database.
func (p *Page) SignInForm() *Form {
	for i, form := range p.Forms {
		other := otherWords.MatchString(form.Button+" "+form.Action.Path) && !signInWords.MatchString(form.Button)
		texts := len(form.OfType("text", "email", "tel"))
		if !other && len(form.OfType("password")) == 1 && (texts == 1 || texts > 1 && signInWords.MatchString(form.Button)) {
			return &p.Forms[i]
		}
	}
	return nil
}

// OffersSignIn reports whether the page has a SignInForm that says what it is.
func (p *Page) OffersSignIn() bool {
	form := p.SignInForm()
	return form != nil && (signInWords.MatchString(form.Button) || fence.IsSignInPage(form.Action))
}

func readPage(source string, at *url.URL) *Page {
	page := &Page{}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return page
	}
	page.Lines = linesOf(root)
	page.Text = strings.Join(page.Lines, " ")
	for node := range root.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		if errorClass.MatchString(attribute(node, "class")) && node.Data != "a" && node.Data != "button" && textOf(node) != "" {
			page.Complaints = append(page.Complaints, textOf(node))
		}
		switch name := attribute(node, "name"); node.Data {
		case "h1", "h2":
			page.Heading = cmp.Or(page.Heading, textOf(node))
		case "script":
			page.Scripted = true
		case "a":
			if to, err := at.Parse(attribute(node, "href")); err == nil {
				page.Links = append(page.Links, Link{textOf(node), to})
			}
		case "form":
			if to, err := at.Parse(attribute(node, "action")); err == nil {
				page.Forms = append(page.Forms, readForm(node, to))
			}
		case "meta":
			if to := refreshTarget.FindStringSubmatch(attribute(node, "content")); to != nil &&
				strings.EqualFold(attribute(node, "http-equiv"), "refresh") {
				page.Forward, _ = at.Parse(to[1]) // nil if it is no address
			} else if name == "csrf-param" {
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

func readForm(element *html.Node, action *url.URL) Form {
	form := Form{Method: strings.ToUpper(attribute(element, "method")), Action: action}
	for node := range element.Descendants() {
		kind := map[string]string{"input": "text", "button": "submit", "select": "select"}[node.Data]
		if node.Type != html.ElementNode || kind == "" || has(node, "disabled") {
			continue
		}
		if has(node, "type") {
			kind = strings.ToLower(attribute(node, "type"))
		}
		if kind == "submit" && form.Button == "" {
			form.Button = cmp.Or(textOf(node), attribute(node, "value"))
		}
		form.Inputs = append(form.Inputs, Input{kind, attribute(node, "name"), attribute(node, "value"), has(node, "checked")})
	}
	return form
}

// TextOf gives the words of an HTML document, and the addresses that it links to.
func TextOf(source string) (text string, links []Link) {
	page := readPage(source, &url.URL{})
	return page.Text, page.Links
}

var inline = []string{"a", "b", "strong", "i", "em", "span", "code", "u", "small", "mark", "sub", "sup"}

func textOf(root *html.Node) string { return strings.Join(linesOf(root), " ") }

func linesOf(root *html.Node) (lines []string) {
	const between = 0 // no parsed text holds this character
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
			b.WriteByte(between)
			for child := range node.ChildNodes() {
				walk(child)
			}
			b.WriteByte(between)
		}
	}
	walk(root)
	for block := range strings.SplitSeq(b.String(), string(rune(between))) {
		if words := strings.Fields(block); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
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
