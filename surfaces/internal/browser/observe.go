package browser

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
)

// pageState is what the script says of a page as a whole.
type pageState struct {
	Title         string
	Blank, SignIn bool
}

// subject is what a check looks at, with its target ready for the script.
type subject struct {
	kind  action.Kind
	probe probe  // its Target is nil for a subject that has none
	other *query // what its place is compared with
}

func subjectOf(line action.Line, terms Terms) (subject, error) {
	target, err := queryFor(line.Subject.Target, terms.Values)
	s := subject{kind: line.Subject.Kind, probe: probe{Target: target, Read: readText, Want: line.Want.Text.Plain(),
		AnyCase: line.AnyCase && line.Test == action.IsShown}}
	switch {
	case s.kind == action.CountOf:
		s.probe.Read = ""
	case s.kind == action.ValueOf:
		s.probe.Read = readValue
	case s.kind == action.NumberIn:
		s.probe.Read = readNumber
	case line.Test == action.IsShown, line.Test == action.IsNotShown:
		s.probe.Read = readPresence
	case line.Test == action.Says:
		s.probe.Read = readSaid
	case line.Test == action.IsEnabled, line.Test == action.IsDisabled:
		s.probe.Read = readEnabled
	case line.Test == action.IsChecked, line.Test == action.IsNotChecked:
		s.probe.Read = readChecked
	case line.Test == action.IsSelected, line.Test == action.IsNotSelected:
		s.probe.Read = readSelected
	case line.Test.TakesTarget() && err == nil:
		s.probe.Read = readPlace
		s.other, err = queryFor(line.Other, terms.Values)
	}
	if line.Verb == action.Check {
		s.probe.Claim = &claim{Absent: line.Test == action.IsNotShown, Holds: line.Test == action.Contains}
	}
	return s, err
}

func one(value string) sight { return sight{Found: 1, Values: []string{value}} }

func (s sight) observation() action.Observation {
	return action.Observation{Found: s.Found, Values: s.Values, Among: s.Among}
}

// observe looks at a subject as it is now.
func (t *Tab) observe(ctx context.Context, s subject) (sight, error) {
	shown := t.page().document()
	switch s.kind {
	case action.OnPage, action.ValueOf, action.CountOf, action.NumberIn:
		return t.observeTarget(ctx, s)
	case action.URL:
		return one(t.relative(shown.url)), nil
	case action.PageStatus:
		if shown.status == 0 {
			return sight{}, nil
		}
		return one(strconv.Itoa(shown.status)), nil
	case action.DownloadName, action.DownloadText:
		return t.observeDownload(s.kind)
	case action.Title:
		state, err := ask[pageState](ctx, t.top(), "state")
		return one(state.Title), err
	case action.SignInPage:
		state, err := ask[pageState](ctx, t.top(), "state")
		if state.SignIn || shown.status == http.StatusUnauthorized {
			return one(t.relative(shown.url)), err
		}
		return sight{}, err
	}
	return sight{}, unclear("%q is not something that a browser shows", s.kind)
}

func (t *Tab) observeDownload(kind action.Kind) (sight, error) {
	file := t.lastDownload()
	switch {
	case file.id == "":
		return sight{}, nil
	case kind == action.DownloadName:
		return one(file.name), nil
	case file.state != proto.BrowserDownloadProgressStateCompleted && t.downloads != "":
		return sight{}, nil
	}
	content, err := t.readDownload(file)
	return one(content), err
}

func (t *Tab) observeTarget(ctx context.Context, s subject) (sight, error) {
	if s.probe.Claim != nil {
		informed := *s.probe.Claim
		informed.Typed, informed.Loose = t.story.typed, t.story.loose
		s.probe.Claim = &informed
	}
	if s.other != nil {
		return t.observeOrder(ctx, s)
	}
	seen, err := t.top().look(ctx, s.probe)
	if err != nil {
		return seen, err
	}
	seen.Values = s.heard(seen.Values, seen.spoken)
	if s.probe.Read == readSaid {
		seen.Found = max(seen.Found, len(seen.Values))
	}
	seen.addSpoken(s, t.alerted())
	switch s.kind {
	case action.CountOf:
		seen.Values = []string{strconv.Itoa(seen.Found)}
	case action.NumberIn:
		for i, text := range seen.Values {
			number, isOne := judge.NumberIn(text)
			if !isOne && strings.ContainsAny(text, "0123456789") {
				return seen, unclear("%s says %q, which is not one number", s.probe.Target, text)
			}
			if isOne {
				seen.Values[i] = number
			}
		}
	}
	return seen, nil
}

// addSpoken counts the browser's own dialogs as text, as messages and as dialogs.
func (s *sight) addSpoken(about subject, texts []string) {
	q := about.probe.Target
	if q == nil || about.kind != action.OnPage || about.other != nil || q.In != nil && q.In.Role != action.Dialog {
		return
	}
	for _, text := range texts {
		named := q.Name != "" && judge.HasWords(text, q.Name)
		switch q.Role {
		case action.Words, action.Message, action.Dialog:
			named = named || q.Name == ""
		case action.Error:
			named = named || q.Name == "" && !soundsCalm(text)
		default:
			return
		}
		if s.Among = strings.TrimSpace(text + " " + s.Among); named {
			s.Found++
			s.Values, s.Lost, s.Message = append(s.Values, text), nil, stamp{}
		}
	}
}

// soundsCalm reports whether an alert announces a success. Any other may be an error.
func soundsCalm(text string) bool {
	text = strings.ToLower(text)
	has := func(words ...string) bool {
		for _, word := range words {
			if judge.HasWords(text, word) {
				return true
			}
		}
		return false
	}
	return has("saved", "success", "successful", "successfully", "done", "thanks", "thank you", "created", "added", "updated", "deleted",
		"sent") &&
		!has("not", "cannot", "can't", "couldn't", "failed", "error", "already")
}
