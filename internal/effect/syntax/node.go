// Package syntax reads source code of seven languages into one small tree. It
// keeps what it takes to follow calls, passes over the rest, and never fails:
// whatever it does not understand is still searched for calls.
package syntax

import (
	"path"
	"strings"
)

// Language is a family of source files.
type Language string

// The languages. JavaScript includes TypeScript.
const (
	Go         Language = "Go"
	JavaScript Language = "JavaScript"
	Python     Language = "Python"
	Ruby       Language = "Ruby"
	Java       Language = "Java"
	CSharp     Language = "C#"
	PHP        Language = "PHP"
)

var byExtension = map[string]Language{
	".go": Go, ".py": Python, ".rb": Ruby, ".ru": Ruby, ".java": Java, ".cs": CSharp, ".php": PHP,
	".js": JavaScript, ".mjs": JavaScript, ".cjs": JavaScript, ".jsx": JavaScript,
	".ts": JavaScript, ".mts": JavaScript, ".cts": JavaScript, ".tsx": JavaScript,
}

// LanguageOf tells a file's language by its name. It is empty for any other file.
func LanguageOf(name string) Language { return byExtension[path.Ext(name)] }

// Kind is what a Node is.
type Kind uint8

// The kinds, with the fields that each uses.
const (
	Block    Kind = iota // Kids, run in order
	Name                 // Text
	String               // Text; also a number or a symbol
	Regex                // Text
	Binary               // Text is the operator; Kids are the two sides
	Not                  // X
	Member               // X.Text
	Index                // X[Kids]; Text is ":" for a slice
	Call                 // X(Kids); Type lists the type arguments
	New                  // new X(Kids), or Go's X{Kids}
	List                 // Kids; an array, or with Keys an object
	Func                 // Text(Params) Type { Kids }; X is a Go method's receiver
	Param                // Text Type = X; Kids if it takes its argument apart
	Class                // Text, with Params as its bases and Kids as its body
	Assign               // X Type = Kids[0]; with no Kids, only a declaration
	Return               // X, which may be nil
	If                   // if X Kids[0] else Kids[1]
	Maybe                // Kids, which may or may not run: a loop, or a catch
	Each                 // an item of X, a loop's collection; Text names the variable that takes its key
	Import               // Key names Type from the module Text; an empty Type is the module, "*" all of it
	Spread               // ...X
	Receives             // Go's <-X
)

// Node is a statement or an expression.
type Node struct {
	Kind   Kind
	Line   int
	Text   string
	Key    string // its name as an argument or as an object's entry
	Type   string
	X      *Node
	Kids   []*Node
	Params []*Node
	Tags   []*Node // decorators, annotations or attributes

	Declares bool // an Assign that makes a new variable
	Abstract bool // an interface, an abstract class, or a function with no body
}

// File is a parsed source file.
type File struct {
	Namespace string // its package or namespace, with dots
	Body      []*Node
}

// Parse reads a file's text.
func Parse(lang Language, text string) *File {
	file := &File{}
	tokens := group(lang, lex(lang, text, 1, 0))
	if lang == Python {
		tokens = indent(tokens, 0)
	}
	file.Body = (&parser{lang: lang, file: file, tokens: tokens}).statements()
	return file
}

// Walk visits n and all below it, but for what lies below a node for which visit is false.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	n.X.Walk(visit)
	for _, nodes := range [][]*Node{n.Tags, n.Params, n.Kids} {
		for _, kid := range nodes {
			kid.Walk(visit)
		}
	}
}

// Dotted spells a chain of names without its arguments: a.b(x).c is "a.b.c".
func (n *Node) Dotted() string {
	switch {
	case n == nil:
		return ""
	case n.Kind == Name:
		return n.Text
	case n.Kind == Member:
		return strings.TrimPrefix(n.X.Dotted()+"."+n.Text, ".")
	case n.Kind == Call || n.Kind == New || n.Kind == Index:
		return n.X.Dotted()
	}
	return ""
}

// Last is the last name in a dotted one.
func Last(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }
