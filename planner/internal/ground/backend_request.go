package ground

import (
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/result"
	"walkthrough/internal/route"
	"walkthrough/planner/internal/words"
)

// This file turns a request that a probe held back into a line's.

var csrfName = regexp.MustCompile(`(?i)csrf|xsrf|authenticity_token|^_token$|verificationtoken`)

// rewrite puts the refused values in place of the valid ones. It gives nil if one has no place in the request.
func rewrite(held result.Stopped, swaps []swap) *action.Request {
	address, err := url.Parse(held.URL)
	if err != nil || !route.IsMethod(held.Method) {
		return nil
	}
	request := &action.Request{Method: held.Method, Path: action.Literal(address.RequestURI())}
	w := &rewriter{swaps: swaps, body: held.Body, placed: make([]bool, len(swaps))}
	kind, params, _ := mime.ParseMediaType(held.ContentType) // an unreadable type is none
	switch {
	case strings.Contains(kind, "json") && held.Body != "":
		request.JSON = action.JSON(w.json("", decode([]byte(held.Body))))
	case kind == formType:
		request.Form = w.form(encodedPairs(held.Body))
	case kind == multipartType:
		pairs, ok := multipartPairs(held.Body, params["boundary"])
		if !ok {
			return nil
		}
		request.Headers, request.Form = []action.Pair{{Name: "Content-Type", Value: multipartType}}, w.form(pairs)
	case held.Body != "":
		return nil
	}
	for i, s := range swaps {
		if s.restore && !w.placed[i] {
			return nil
		}
	}
	return request
}

const (
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
)

func encodedPairs(body string) (pairs [][2]string) {
	for pair := range strings.SplitSeq(body, "&") {
		values, _ := url.ParseQuery(pair) // a browser encoded it
		for name := range values {
			pairs = append(pairs, [2]string{name, values.Get(name)})
		}
	}
	return pairs
}

// multipartPairs reads a form's fields. No line can send a file, so a form that holds one is not read.
func multipartPairs(body, boundary string) (pairs [][2]string, ok bool) {
	parts := multipart.NewReader(strings.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err != nil {
			return pairs, errors.Is(err, io.EOF)
		}
		value, err := io.ReadAll(part)
		if err != nil || part.FileName() != "" {
			return nil, false
		}
		if part.Header.Get("Content-Type") == "" { // else a file field that was left empty
			pairs = append(pairs, [2]string{part.FormName(), string(value)})
		}
	}
}

type rewriter struct {
	swaps  []swap
	body   string
	placed []bool
}

// swapAt finds the swap that a value of the request came from: by its field's name, or by a value that nothing else has.
func (w *rewriter) swapAt(name, value string) (swap, bool) {
	sent := func(s swap) bool {
		return value == probed(s.valid) || s.toggles() && (value == "true" || value == "on")
	}
	for _, fits := range []func(swap) bool{
		func(s swap) bool { return s.field.Input.Param == name && name != "" },
		func(s swap) bool {
			return (sent(s) || s.field.Role == action.Dropdown) && covers(append(nameStems(s.field), hintStems(s.field)...), words.Stems(name))
		},
		func(s swap) bool { return sent(s) && strings.Count(w.body, value) <= 1 },
	} {
		if at := slices.IndexFunc(w.swaps, fits); at >= 0 {
			w.placed[at] = true
			return w.swaps[at], true
		}
	}
	return swap{}, false
}

func (w *rewriter) form(pairs [][2]string) []action.Pair {
	var fields []action.Pair
	for _, pair := range pairs {
		field := action.Pair{Name: action.Literal(pair[0]), Value: action.Literal(pair[1])}
		switch s, swapped := w.swapAt(pair[0], pair[1]); {
		case csrfName.MatchString(pair[0]):
			field.Value = action.Ref(action.CSRF)
		case s.restore && s.toggles():
			continue
		case s.restore:
			field.Value = action.Literal(s.refused)
		case swapped && pair[1] == probed(s.valid):
			field.Value = s.valid
		}
		fields = append(fields, field)
	}
	return fields
}

func (w *rewriter) json(name string, n node) string {
	switch {
	case n.members != nil:
		var members []jsonField
		for _, key := range n.keys() {
			members = append(members, jsonField{key, w.json(key, decode(n.members[key]))})
		}
		return object(members)
	case n.items != nil:
		items := make([]string, len(n.items))
		for i, item := range n.items {
			items[i] = w.json(name, decode(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case csrfName.MatchString(name):
		return `"{csrf}"`
	}
	value := string(n.raw)
	isText := strings.HasPrefix(value, `"`) && json.Unmarshal(n.raw, &value) == nil
	switch s, swapped := w.swapAt(name, value); {
	case s.restore && s.toggles() && !isText:
		return "false"
	case s.restore && !isText && s.refused == "":
		return "null"
	case s.restore && !isText && json.Valid([]byte(s.refused)):
		return s.refused
	case s.restore:
		return jsonString(s.refused)
	case swapped && isText && value == probed(s.valid) && value != s.valid.Plain():
		return strconv.Quote(string(s.valid)) // a made-up value is plain ASCII
	case isText:
		return jsonString(value)
	}
	return value
}
