package trail

import (
	"walkthrough/internal/diag"
	"walkthrough/internal/effect/syntax"
)

// Script traces a file of the folder as a command with arguments. Any other path gives no sends.
func (c *Code) Script(path string, arguments []string) Handler {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := c.machine
	f := m.byPath[path]
	if f == nil {
		return Handler{}
	}
	at := site{pos: diag.Pos{File: path, Line: 1}}
	t := &trace{Handler: Handler{Pos: at.pos}, request: request{argv: append([]string{path}, arguments...)}}
	m.record(t, at, func() { m.invoke(at, m.script(f)) })
	return t.Handler
}

// script gives a file's top level as a function.
func (m *machine) script(f *file) value {
	return one(&thing{kind: function, scope: m.load(f), node: &syntax.Node{Kind: syntax.Func, Kids: f.parsed().Body}})
}
