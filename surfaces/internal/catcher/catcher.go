// Package catcher reads what a mail or webhook catcher has received.
package catcher

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/judge"
	"walkthrough/surfaces/internal/api"
	"walkthrough/surfaces/internal/miss"
)

// Fetch reads a URL, and fails unless it is answered with success.
type Fetch func(ctx context.Context, u *url.URL) ([]byte, error)

// Inbox is a catcher as one step sees it: what was there at the start does not count.
type Inbox struct {
	fetch Fetch
	list  *url.URL
	old   map[string]int // how many entries had each key at the start
	whole map[string]Message
}

// object is a JSON object as encoding/json decodes it, with json.Number for numbers.
type object = map[string]any

// wellKnown are the lists of Mailpit and MailHog, for a URL that names only the catcher's web page.
var wellKnown = []string{"api/v1/messages", "api/v2/messages"}

// Open finds the catcher's list and notes what it holds.
func Open(ctx context.Context, at *url.URL, fetch Fetch) (*Inbox, error) {
	in := &Inbox{fetch: fetch, list: at, old: map[string]int{}, whole: map[string]Message{}}
	entries, err := in.entries(ctx)
	for _, path := range wellKnown {
		if _, notList := errors.AsType[notAList](err); notList {
			in.list = at.JoinPath("/", path)
			if found, failed := in.entries(ctx); failed == nil {
				entries, err = found, nil
			}
		}
	}
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		in.old[key(entry)]++
	}
	return in, nil
}

type notAList struct{ error }

func (n notAList) Unwrap() error { return n.error }

func (in *Inbox) entries(ctx context.Context) ([]any, error) {
	body, err := in.fetch(ctx, in.list)
	if err != nil {
		return nil, err
	}
	root, _ := decode(body)
	if wrapper, ok := root.(object); ok {
		root = member(wrapper, "messages", "items", "data", "results", "requests", "deliveries", "mail", "mails", "emails", "hooks", "webhooks", "events")
	}
	entries, ok := root.([]any)
	if !ok {
		return nil, notAList{miss.Unclear("%s does not answer with a JSON list of messages; name the catcher's list", in.list.Redacted())}
	}
	return entries, nil
}

func decode(text []byte) (node any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return node, json.Valid(text) && decoder.Decode(&node) == nil
}

// key tells entries apart, whether or not one has been read or tagged meanwhile.
func key(entry any) string {
	if fields, ok := entry.(object); ok {
		if id := member(fields, "id", "uuid"); id != nil {
			return api.Encode(id)
		}
	}
	return api.Encode(entry)
}

// member gives the first of the named members that is there, whatever the case of its name.
func member(fields object, names ...string) any {
	for _, name := range names {
		for candidate, value := range fields {
			if value != nil && strings.EqualFold(candidate, name) {
				return value
			}
		}
	}
	return nil
}

// Arrived gives the mail, or the webhook deliveries, that have come since Open.
func (in *Inbox) Arrived(ctx context.Context, kind action.Kind) ([]Message, error) {
	entries, err := in.entries(ctx)
	if err != nil {
		return nil, err
	}
	var arrived []Message
	seen := map[string]int{}
	for _, entry := range entries {
		k := key(entry)
		if seen[k]++; seen[k] <= in.old[k] {
			continue
		}
		message := readDelivery(entry)
		if kind == action.Mail {
			if message, err = in.readMail(ctx, k, entry); err != nil {
				return nil, err
			}
		}
		arrived = append(arrived, message)
	}
	return arrived, nil
}

// readMail fetches the whole message where the list, as Mailpit's does, holds only its beginning.
func (in *Inbox) readMail(ctx context.Context, key string, entry any) (Message, error) {
	if message, ok := in.whole[key]; ok {
		return message, nil
	}
	fields, ok := entry.(object)
	if !ok {
		return readMail(object{"raw": entry}), nil
	}
	if id, ok := fields["ID"].(string); ok && fields["Snippet"] != nil {
		raw, err := in.fetch(ctx, in.list.ResolveReference(&url.URL{Path: "message/" + id + "/raw"}))
		if err != nil {
			return Message{}, err
		}
		fields["raw"] = string(raw)
	}
	in.whole[key] = readMail(fields)
	return in.whole[key], nil
}

// Matching keeps the messages that pass a resolved line's filters.
func Matching(messages []Message, want *action.Caught) []Message {
	to, subject, words := want.To.Plain(), want.Subject.Plain(), want.Containing.Plain()
	return slices.DeleteFunc(slices.Clone(messages), func(m Message) bool {
		return to != "" && !slices.ContainsFunc(m.To, func(address string) bool { return strings.EqualFold(address, to) }) ||
			subject != "" && judge.Normalize(m.Subject) != judge.Normalize(subject) ||
			words != "" && !judge.HasWords(m.searchable, words)
	})
}
