package ground

import (
	"strconv"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
)

// This file holds short ways to write the parts of a line.

func named(role action.Role, name action.Text) *action.Target {
	return &action.Target{Role: role, Name: name}
}

func within(t, scope *action.Target) *action.Target {
	inner := *t
	inner.In = scope
	return &inner
}

func onPage(t *action.Target) action.Subject { return action.Subject{Kind: action.OnPage, Target: t} }

func about(kind action.Kind) action.Subject { return action.Subject{Kind: kind} }

func jsonAt(path string) action.Subject {
	return action.Subject{Kind: action.JSONPath, Name: action.Text(path)}
}

func text(t action.Text) action.Operand { return action.Operand{Text: t} }

func number(n int) action.Operand {
	return action.Operand{Text: action.Text(strconv.Itoa(n)), Bare: true}
}

// nothing is the operand of a test that takes none.
var nothing action.Operand

func literal(t sentence.Token) action.Text { return action.Literal(t.Text) }

// operand keeps a number, true, false or null bare, unless it was quoted.
func operand(t sentence.Token) action.Operand {
	if n, ok := t.Count(); ok {
		return number(n)
	}
	if t.Kind == sentence.Number {
		return action.Operand{Text: action.Text(strings.ReplaceAll(t.Text, ",", "")), Bare: true}
	}
	if t.Kind != sentence.Quote {
		if line, err := action.Parse("status is " + t.Text); err == nil && len(line.Refs()) == 0 && line.Within == 0 && line.Test == action.Is {
			return line.Want
		}
	}
	return text(literal(t))
}

func fill(field *action.Target, value action.Text) action.Line {
	return action.Line{Verb: action.Fill, Target: field, Value: value}
}

func press(key action.Text, field *action.Target) action.Line {
	return action.Line{Verb: action.Press, Value: key, Target: field}
}

func get(path action.Text) action.Line {
	return action.Line{Verb: action.Send, Request: &action.Request{Method: "GET", Path: path}}
}

func remember(subject action.Subject, as string) action.Line {
	return action.Line{Verb: action.Remember, Subject: subject, As: as}
}

func quoted(s string) string { return `"` + s + `"` }
