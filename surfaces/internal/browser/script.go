package browser

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

//go:embed script/*.js
var scriptFiles embed.FS

// scriptOrder lists the files so that each constant is set before another is built from it.
var scriptOrder = []string{
	"dom", "visible", "text", "signs", "roles", "names", "regions", "messages", "records", "grids", "spans", "pinned", "asides", "details",
	"panels", "icons",
	"fit", "identity", "veils", "undeclared", "claims", "sections", "leaf", "unseen", "health",
	"labelled", "about", "like", "locate", "observe", "standing", "aim", "hover", "drag", "fields", "editors", "options",
	"calendar", "entry", "consent",
	"idioms", "signin", "hints", "targets", "layout", "outline", "activity", "watch", "cover", "sketch", "storage", "held", "answers",
	"api",
}

// binding is the function through which a page's script reaches us.
const binding = "__walkthroughTell"

// What every document runs before its own scripts. One in a window can also follow a person.
var (
	pageScript   = sync.OnceValue(func() string { return joined(scriptOrder) })
	windowScript = sync.OnceValue(func() string { return joined(slices.Concat(scriptOrder, []string{"lasting", "pointing", "gestures"})) })
)

// unlessIdle spares the blank page between two steps the script, which ask brings along if it is wanted there after all.
// A blank frame or popup is a page's to write into.
const unlessIdle = "location.href === 'about:blank' && window === top && !opener || "

func (b *Browser) script() string {
	if b.options.Headed {
		return windowScript()
	}
	return pageScript()
}

func joined(names []string) string {
	var source strings.Builder
	source.WriteString("window.__walkthrough || (() => {'use strict';\n")
	for _, name := range names {
		source.WriteString(scriptFile(name))
	}
	source.WriteString("})();\n")
	return source.String()
}

// workerScript is what every worker runs before its own script.
func workerScript() string { return scriptFile("answers") }

func scriptFile(name string) string {
	text, err := scriptFiles.ReadFile("script/" + name + ".js")
	if err != nil {
		panic(err)
	}
	return string(text)
}

// invocation is the source text of a call to one of the functions in script/api.js.
func invocation(name string, args ...any) string {
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		panic(err) // the arguments are our own plain types
	}
	return fmt.Sprintf("window.__walkthrough?.call(%q, %s)", name, encoded)
}

// ask calls the script of a frame.
func ask[T any](ctx context.Context, f *frame, name string, args ...any) (T, error) {
	var answer struct {
		Value   T
		Unclear string
	}
	source := invocation(name, args...)
	object, err := f.evaluate(ctx, source)
	if err == nil && object.Type != proto.RuntimeRemoteObjectTypeString {
		object, err = f.evaluate(ctx, f.page.tab.browser.script()+source)
	}
	if err == nil {
		err = json.Unmarshal([]byte(object.Value.Str()), &answer)
	}
	if err == nil && answer.Unclear != "" {
		err = unclear("%s", answer.Unclear)
	}
	return answer.Value, err
}

// order calls a function of the script that gives no answer.
func order(ctx context.Context, f *frame, name string, args ...any) error {
	_, err := ask[struct{}](ctx, f, name, args...)
	return err
}

func (f *frame) evaluate(ctx context.Context, source string) (*proto.RuntimeRemoteObject, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, f.page.tab.answerLimit(), errHung)
	defer cancel()
	answer, err := proto.RuntimeEvaluate{Expression: source, ContextID: f.context, Silent: true}.Call(f.session(ctx))
	if err != nil {
		return nil, f.explain(err)
	}
	if thrown := answer.ExceptionDetails; thrown != nil {
		return nil, unclear("the page cannot be read: %s", describeException(thrown))
	}
	return answer.Result, nil
}

// explain sorts out the errors that only mean that a document has been replaced.
func (f *frame) explain(err error) error {
	var refused *cdp.Error
	if errors.As(err, &refused) && strings.Contains(refused.Message, "crashed") {
		return errCrashed
	}
	if refused != nil || errors.Is(err, errClosed) && f.page.tab.Alive() {
		return errMoved
	}
	return err
}

func describeException(thrown *proto.RuntimeExceptionDetails) string {
	if thrown.Exception == nil {
		return thrown.Text
	}
	line, _, _ := strings.Cut(describeObject(thrown.Exception), "\n")
	return line
}

func describeObject(object *proto.RuntimeRemoteObject) string {
	if object.Description != "" {
		return object.Description
	}
	return object.Value.Str()
}

// notify calls a function of the script without waiting for it.
func (f *frame) notify(name string) {
	f.page.post(f.id, proto.RuntimeEvaluate{Expression: invocation(name), ContextID: f.context, Silent: true})
}
